#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "domain/bit_field.hpp"

namespace ploy::detail {

/// A set of the encoded values of a narrow fact, which is one that fits in a byte.
using ValueSet = std::bitset<byte_values>;

[[nodiscard]] inline ValueSet first_values(std::size_t count) { return ~ValueSet() >> (byte_values - count); }

// A set of actions is an array of words, with a bit for each action.
[[nodiscard]] inline std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }
[[nodiscard]] inline Word bit_in_word(std::size_t bit) { return Word{1} << (bit % word_bits); }
[[nodiscard]] inline bool has_bit(std::span<const Word> row, std::size_t bit) {
    return (row[bit / word_bits] & bit_in_word(bit)) != 0;
}
inline void set_bit(std::span<Word> row, std::size_t bit) { row[bit / word_bits] |= bit_in_word(bit); }
inline void clear_bit(std::span<Word> row, std::size_t bit) { row[bit / word_bits] &= ~bit_in_word(bit); }

}  // namespace ploy::detail
