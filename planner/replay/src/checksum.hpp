#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ploy::detail {

/// The CRC-32 of zlib and PNG. Pass the sum of the bytes that came before to go on from them.
[[nodiscard]] std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t before = 0);

}  // namespace ploy::detail
