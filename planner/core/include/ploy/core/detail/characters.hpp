#pragma once

#include <cstddef>
#include <string_view>

namespace ploy::text {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

/// It has no bytes where the text is empty or does not start with UTF-8.
[[nodiscard]] Character first_character(std::string_view text);

[[nodiscard]] constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Longer names are cut short in messages, and are not compared.
inline constexpr std::size_t longest_quote = 80;

/// Insertions, deletions, changes and swaps of neighbours that turn one text into the other, ignoring case.
/// `to` is no longer than `longest_quote`.
[[nodiscard]] std::size_t edit_distance(std::string_view from, std::string_view to);

}  // namespace ploy::text
