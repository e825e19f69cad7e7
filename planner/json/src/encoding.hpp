#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ploy::json::detail {

/// Turns UTF-16 or UTF-32 into UTF-8, and drops a byte order mark. Where the bytes are damaged, it returns false
/// and leaves the text that came before the damage.
[[nodiscard]] bool convert_to_utf8(std::string& bytes);

[[nodiscard]] constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The size of the UTF-8 character that starts the text, or 0 where there is no valid one.
[[nodiscard]] std::size_t character_size(std::string_view text);
/// The code point of the valid character that starts the text.
[[nodiscard]] char32_t first_character(std::string_view text);
[[nodiscard]] constexpr std::size_t utf8_size(char32_t point) {
    if (point < 0x800) return point < 0x80 ? 1 : 2;
    return point < 0x10000 ? 3 : 4;
}
[[nodiscard]] constexpr bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }

}  // namespace ploy::json::detail
