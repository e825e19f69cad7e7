#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "../../planner/replay/src/checksum.hpp"
#include "ploy/json/load.hpp"

namespace ploy::test {

using SavedBytes = std::vector<std::byte>;

/// The file that the kept saved agents of version 1 belong to.
inline model::Document saved_agents_document() {
    return json::load_file("tests/integration/compatibility/v1/saved.ploy.json").document;
}

inline SavedBytes kept_save(const std::string& name) {
    const std::string text = json::read_bytes("tests/integration/compatibility/v1/" + name + ".ploysave").value();
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

/// Puts the checksum right, so that changed bytes reach the parser.
inline void reseal(SavedBytes& bytes) {
    constexpr std::size_t width = 4;
    if (bytes.size() < width) return;
    const std::size_t end = bytes.size() - width;
    const std::uint32_t sum = detail::crc32(std::span(bytes).first(end));
    for (std::size_t i = 0; i < width; ++i) bytes[end + i] = static_cast<std::byte>(sum >> (8 * i) & 0xFFU);
}

}  // namespace ploy::test
