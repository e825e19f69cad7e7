#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace ploy::detail {

using Word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;
inline constexpr std::size_t byte_values = 256;

/// Where a value sits in a packed state. A whole value is stored as its distance from `base`, its code.
/// A narrow field lies within one byte, so that a table indexed by that byte can answer for it.
struct BitField {
    Word mask = 0;
    std::int64_t base = 0;
    std::uint32_t word = 0;
    std::uint8_t shift = 0;
    bool real = false;

    [[nodiscard]] bool narrow() const { return mask < byte_values; }
    [[nodiscard]] std::size_t byte() const { return word * sizeof(Word) + shift / 8U; }
    [[nodiscard]] Word bits() const { return mask << shift; }
    [[nodiscard]] Word code(const Word* state) const { return state[word] >> shift & mask; }
    /// The code of a narrow field, given the value of its byte.
    [[nodiscard]] Word code_in_byte(std::size_t value) const { return value >> (shift % 8U) & mask; }

    [[nodiscard]] double decode(Word code) const {
        return real ? std::bit_cast<double>(code) : static_cast<double>(static_cast<std::int64_t>(code) + base);
    }
    [[nodiscard]] Word encode(double value) const {
        // Adding zero turns -0 into 0, so that equal states have equal bits.
        return real ? std::bit_cast<Word>(value + 0.0) : static_cast<Word>(static_cast<std::int64_t>(value) - base);
    }
    [[nodiscard]] double read(const Word* state) const { return decode(code(state)); }
    void write_code(Word* state, Word code) const { state[word] = (state[word] & ~bits()) | code << shift; }
    void write(Word* state, double value) const { write_code(state, encode(value)); }
};

[[nodiscard]] inline std::size_t byte_of(const Word* state, std::size_t byte) {
    if constexpr (std::endian::native == std::endian::little) {
        return reinterpret_cast<const std::uint8_t*>(state)[byte];
    } else {
        return state[byte / sizeof(Word)] >> (byte % sizeof(Word) * 8U) & 0xFFU;
    }
}

/// Hands out fields one after another.
class Packer {
public:
    BitField whole(double min, double max) {
        const auto base = static_cast<std::int64_t>(min);
        const auto span = static_cast<Word>(static_cast<std::int64_t>(max) - base);
        BitField field = take(span == 0 ? 1 : static_cast<std::size_t>(std::bit_width(span)));
        field.base = base;
        return field;
    }
    BitField real() {
        BitField field = take(word_bits);
        field.real = true;
        return field;
    }
    /// The next field starts a word.
    void align() { next_bit_ = words() * word_bits; }

    [[nodiscard]] std::size_t words() const { return (next_bit_ + word_bits - 1) / word_bits; }

private:
    BitField take(std::size_t width) {
        const std::size_t cell = width <= 8 ? 8 : word_bits;
        if (next_bit_ % cell + width > cell) next_bit_ += cell - next_bit_ % cell;
        const BitField field{.mask = ~Word{0} >> (word_bits - width),
                             .word = static_cast<std::uint32_t>(next_bit_ / word_bits),
                             .shift = static_cast<std::uint8_t>(next_bit_ % word_bits)};
        next_bit_ += width;
        return field;
    }

    std::size_t next_bit_ = 0;
};

}  // namespace ploy::detail
