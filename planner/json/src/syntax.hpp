#pragma once

#include <limits>
#include <string>
#include <string_view>

#include "tree.hpp"

namespace ploy::json::detail {

/// Parses bytes in any Unicode encoding. True where the tree now holds the whole text, which it can do despite slips
/// such as a trailing comma or a repeated key.
[[nodiscard]] bool parse(std::string bytes, std::string name, Tree& tree, Mistakes& mistakes);

[[nodiscard]] std::string too_large_message();

/// What a number that overflows is read as, with its sign.
inline constexpr double largest_real = std::numeric_limits<double>::max();
/// Whether a JSON number is written with neither a point nor an exponent.
[[nodiscard]] inline bool is_whole(std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
}
/// Whether a word is a JSON number that is too large for a double.
[[nodiscard]] bool overflows(std::string_view word);

/// The text with its comments blanked and its common slips reported and put right, so that one run can find the
/// mistakes that follow them. Every value stays at its offset.
[[nodiscard]] std::string mend_slips(Tree& tree, Mistakes& mistakes);

/// Where parsing stopped, and what would have been right there.
struct Stumble {
    /// The start of the token that does not fit.
    Offset at = 0;
    /// The list or object that is open, if any.
    const Node* inside = nullptr;
    bool wants_key = false;
    bool after_root = false;
};

/// Says in a designer's words what is wrong with the text there.
void report_stumble(const Tree& tree, std::string_view text, const Stumble& stumble, Mistakes& mistakes);

[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Part of a number, of `true`, `false` or `null`, or of a word that lacks its quotes.
[[nodiscard]] constexpr bool is_word(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || c == '-' ||
           c == '+' || c == '$';
}

/// Appends the text in quotes, with JSON's escapes. Bytes that are not UTF-8 become replacement characters.
void append_quoted(std::string& out, std::string_view text);

}  // namespace ploy::json::detail
