#include <algorithm>
#include <array>

#include "syntax_error.hpp"

namespace ploy::json::detail {
namespace {

constexpr std::array<std::string_view, 8> wrong_quotes{"“", "”", "„", "‘", "’", "'", "«", "»"};
/// No-break, thin, zero-width and ideographic spaces, and a stray byte order mark.
constexpr std::array<std::string_view, 6> odd_spaces{"\u00A0", "\u2009", "\u202F", "\u200B", "\u3000", "\uFEFF"};

/// The choice that the text starts with. Empty if there is none.
std::string_view prefix_among(std::string_view text, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find_if(choices, [&](std::string_view one) { return text.starts_with(one); });
    return found == choices.end() ? std::string_view() : *found;
}

Diagnosis wrong_quote(std::size_t at, std::string_view quote) {
    return {at, (quote == "'" ? "single quotes (" : "curly quotes (") + std::string(quote) +
                    ") are not JSON; use straight double quotes (\") here and below"};
}

bool starts_value(std::string_view text) {
    const std::string_view word = first_word(text);
    if (word.empty()) return text.starts_with('"') || text.starts_with('{') || text.starts_with('[');
    return is_digit(word.back()) || word == "true" || word == "false" || word == "null";
}

}  // namespace

std::optional<Diagnosis> find_common_mistake(std::string_view text, const SyntaxError& error) {
    const std::string_view rest = text.substr(error.at);
    // In `1'000` the apostrophe opens no string.
    const bool in_word = error.at > 0 && is_word(text[error.at - 1]);
    if (const auto quote = prefix_among(rest, wrong_quotes); !quote.empty() && !in_word)
        return wrong_quote(error.at, quote);
    if (!prefix_among(rest, odd_spaces).empty()) {
        return Diagnosis{error.at,
                         "this is a no-break or invisible space, which JSON does not allow; use plain spaces"};
    }
    if (!error.inside) return std::nullopt;

    const char previous = text[error.previous_end - 1];
    if (previous == ',' && (rest.starts_with('}') || rest.starts_with(']'))) {
        return Diagnosis{error.previous_end - 1,
                         std::string("trailing comma before `") + rest.front() + "`; remove it"};
    }
    const bool after_item = (error.wants_key || error.inside->type == Type::list) && previous != ',' &&
                            error.previous_end != error.inside->at + 1;
    // With no space between the two, a stray quote is the likelier cause.
    if (after_item && error.at > error.previous_end && starts_value(rest)) {
        return Diagnosis{error.previous_end, "a comma is missing here; put one between any two items"};
    }
    return std::nullopt;
}

std::optional<Diagnosis> find_wrong_closing_quote(std::string_view text, std::size_t start) {
    text = text.substr(0, text.find_first_of("\r\n", start));
    for (std::size_t at = start; at < text.size(); ++at) {
        const std::string_view quote = prefix_among(text.substr(at), wrong_quotes);
        if (quote.empty()) continue;
        // It may be an apostrophe, so it counts only where the string could end.
        const std::size_t next = text.find_first_not_of(" \t", at + quote.size());
        if (next == std::string_view::npos || text.find_first_of(",:]}", next) == next) return wrong_quote(at, quote);
    }
    return std::nullopt;
}

}  // namespace ploy::json::detail
