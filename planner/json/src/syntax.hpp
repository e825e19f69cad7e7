#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

#include "tree.hpp"

namespace ploy::json::detail {

/// Turns UTF-16 or UTF-32 into UTF-8, and drops a byte order mark. Where the bytes are damaged, it returns false
/// and leaves the text that came before the damage.
[[nodiscard]] bool convert_to_utf8(std::string& bytes);

/// Parses bytes in any Unicode encoding, and stops at the first syntax error. True where the tree now holds the whole
/// text. A repeated key is reported, but does not stop it.
[[nodiscard]] bool parse(std::string bytes, std::string name, Tree& tree);

[[nodiscard]] std::string too_large_message();

/// False unless the digits fill the whole text, and the number fits.
template <class Number>
bool parse_digits(std::string_view digits, Number& number, int base = 10) {
    const char* const first = digits.data();
    const char* const end = first + digits.size();
    const auto [stop, error] = std::from_chars(first, end, number, base);
    return error == std::errc{} && stop == end;
}

/// What a number that overflows is read as, with its sign.
inline constexpr double largest_real = std::numeric_limits<double>::max();
/// Whether a JSON number is written with neither a point nor an exponent.
[[nodiscard]] inline bool is_whole(std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
}

/// Where parsing stopped, and what would have been right there.
struct SyntaxError {
    /// The start of the token that does not fit.
    std::size_t at = 0;
    /// The end of the token before it, or 0 if there is none.
    std::size_t previous_end = 0;
    /// The last byte that nlohmann_json read, and its own message.
    std::size_t last_read = 0;
    std::string library_message;
    /// The list or object that is open, if any.
    const Node* inside = nullptr;
    bool wants_key = false;
};

/// What is wrong and how to fix it, in a designer's words.
struct Diagnosis {
    std::size_t at = 0;
    std::string message;
};

[[nodiscard]] Diagnosis diagnose(const Tree& tree, const SyntaxError& error);

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Part of a number, of `true`, `false` or `null`, or of a word that lacks its quotes.
[[nodiscard]] constexpr bool is_word(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || c == '-' ||
           c == '+' || c == '$';
}
[[nodiscard]] constexpr std::string_view first_word(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_word)};
}

}  // namespace ploy::json::detail
