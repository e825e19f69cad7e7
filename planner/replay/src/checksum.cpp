#include "checksum.hpp"

#include <array>

namespace ploy::detail {
namespace {

constexpr std::size_t crc_stride = 8;

/// Row `n` gives what a byte adds to the sum when `n` more follow it, so that several can be looked up at once.
constexpr auto crc_rows = [] {
    constexpr std::uint32_t polynomial = 0xEDB88320U;
    std::array<std::array<std::uint32_t, 256>, crc_stride> rows{};
    for (std::uint32_t value = 0; value < 256; ++value) {
        std::uint32_t sum = value;
        for (auto& row : rows) {
            for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ (sum % 2 * polynomial);
            row[value] = sum;
        }
    }
    return rows;
}();

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t before) {
    std::uint32_t sum = ~before;
    for (; bytes.size() >= crc_stride; bytes = bytes.subspan(crc_stride)) {
        const std::uint64_t carried = sum;
        sum = 0;
        for (std::size_t i = 0; i < crc_stride; ++i) {
            sum ^=
                crc_rows[crc_stride - 1 - i][(std::to_integer<std::uint64_t>(bytes[i]) ^ carried >> (8 * i)) & 0xFFU];
        }
    }
    for (const std::byte next : bytes) sum = (sum >> 8U) ^ crc_rows[0][(sum ^ std::to_integer<unsigned>(next)) & 0xFFU];
    return ~sum;
}

}  // namespace ploy::detail
