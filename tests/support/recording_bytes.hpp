#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The framing of a recording, worked from docs/recordings.md and sharing no code with the library.
namespace ploy::test {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t recording_header_bytes = 12;
inline constexpr std::size_t entry_head_bytes = 13;

inline std::uint32_t plain_crc32(std::span<const std::byte> bytes, std::uint32_t before = 0) {
    std::uint32_t sum = ~before;
    for (const std::byte next : bytes) {
        sum ^= std::to_integer<std::uint32_t>(next);
        for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ (sum % 2 * 0xEDB88320U);
    }
    return ~sum;
}

inline std::size_t word_at(const Bytes& bytes, std::size_t at) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::to_integer<std::size_t>(bytes[at + i]) << (8 * i);
    return value;
}

inline void put_word(Bytes& bytes, std::size_t at, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<std::byte>(value >> (8 * i) & 0xFFU);
}

struct EntrySpan {
    enum Kind { behaviour = 1, build, tick, end_mark, names };
    int kind = 0;
    std::size_t start = 0;
    std::size_t end = 0;
};

/// An entry that claims to pass the last byte ends there.
inline std::vector<EntrySpan> entries_of(const Bytes& bytes) {
    std::vector<EntrySpan> entries;
    for (std::size_t at = recording_header_bytes; at + entry_head_bytes <= bytes.size(); at = entries.back().end) {
        const std::size_t body = at + entry_head_bytes;
        entries.push_back(
            {std::to_integer<int>(bytes[at]), at, body + std::min(word_at(bytes, at + 1), bytes.size() - body)});
    }
    return entries;
}

/// Makes every length and checksum right, so that what is inside the entries gets read.
inline Bytes resealed(Bytes bytes) {
    const std::span<const std::byte> all = bytes;
    std::uint32_t heads = plain_crc32(all.first(std::min(all.size(), recording_header_bytes)));
    for (const EntrySpan& entry : entries_of(bytes)) {
        const auto body = all.first(entry.end).subspan(entry.start + entry_head_bytes);
        put_word(bytes, entry.start + 1, body.size());
        put_word(bytes, entry.start + 5, plain_crc32(body));
        heads = plain_crc32(all.subspan(entry.start, 9), heads);
        put_word(bytes, entry.start + 9, heads);
    }
    return bytes;
}

}  // namespace ploy::test
