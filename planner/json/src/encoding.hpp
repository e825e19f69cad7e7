#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ploy::json::detail {

/// Turns UTF-16 or UTF-32 into UTF-8, and drops a byte order mark. Where the bytes are damaged, it returns false
/// and leaves the text that came before the damage.
[[nodiscard]] bool convert_to_utf8(std::string& bytes);

/// The size in bytes of the text's first `characters`, or of fewer if it ends or stops being UTF-8 sooner.
[[nodiscard]] std::size_t utf8_prefix_size(std::string_view text, std::size_t characters);

[[nodiscard]] constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace ploy::json::detail
