#include <algorithm>
#include <array>
#include <optional>

#include "ploy/core/detail/characters.hpp"
#include "ploy/core/text.hpp"
#include "syntax.hpp"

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

/// Recognises a trailing or missing comma, curly or single quotes, and an invisible space.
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

/// Recognises a curly or single quote that was meant to close the string that starts at `start`.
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

constexpr std::string_view not_utf8 = "this is not UTF-8 text; save the file with the encoding UTF-8";

/// Rewords nlohmann_json's complaint about the string at `error.at`, if that is what it complained of.
std::optional<Diagnosis> fault_in_string(std::string_view text, const SyntaxError& error) {
    // The rest of its message quotes the file.
    const std::string complaint = error.library_message.substr(0, error.library_message.find("last read"));
    if (complaint.find("invalid string") == std::string::npos) return std::nullopt;
    const std::size_t last = error.last_read;
    if (complaint.find("UTF-8") != std::string::npos) {
        std::size_t at = error.at;
        while (const std::size_t bytes = text::first_character(text.substr(at, last - at)).bytes) at += bytes;
        return Diagnosis{at, std::string(not_utf8)};
    }
    if (complaint.find("control character") == std::string::npos) {
        const bool surrogate = complaint.find("surrogate") != std::string::npos;
        return Diagnosis{text.rfind('\\', last - 1),
                         surrogate ? "this escape is half of a character; write the character itself"
                                   : "this backslash starts no valid escape; write a backslash as `\\\\`"};
    }
    if (last < text.size() && text[last] != '\n' && text[last] != '\r') {
        return Diagnosis{last, "text in quotes cannot hold a tab or other control character; write a tab as `\\t`"};
    }
    return find_wrong_closing_quote(text, error.at)
        .value_or(Diagnosis{error.at,
                            "this text has no closing quote on its line; add a `\"`, and write a line break as `\\n`"});
}

std::optional<std::string> fault_in_word(std::string_view word, bool wants_key, bool after_digit_comma) {
    const std::string shown = text::quote(word);
    if (wants_key && after_digit_comma && is_digit(word.front())) {
        return "a number cannot hold a comma; write a fraction with a point, and thousands with nothing between";
    }
    if (wants_key) return "the key " + shown + " needs double quotes round it";
    std::string lower(word);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (lower == "none" || lower == "nil") lower = "null";
    if (lower == "true" || lower == "false" || lower == "null") {
        return lower == word ? std::nullopt : std::optional(shown + " is not JSON; write `" + lower + "`");
    }
    if (lower == "nan" || lower.ends_with("infinity") || lower == "inf" || lower == "-inf") {
        return shown + " is not a JSON number; write a finite one, or leave the key out";
    }
    if (!is_digit(word.front()) && std::string_view("+-.").find(word.front()) == std::string_view::npos) {
        return shown + " is not a JSON value; put text in double quotes";
    }
    return shown + " is not a JSON number; write it like `2`, `0.5` or `-1e3`";
}

/// Words the error from the tokens on either side of it.
class UnexpectedToken {
public:
    UnexpectedToken(const Tree& tree, const SyntaxError& error)
        : tree_(tree),
          error_(error),
          rest_(std::string_view(tree.source).substr(error.at)),
          before_(std::string_view(tree.source).substr(0, error.previous_end)) {}

    [[nodiscard]] std::string message() const {
        if (rest_.empty() && error_.inside) return "the file ends too soon; " + unclosed();
        if (rest_.empty()) return "the file is empty; the least it needs is {\"ploy\": 1}";
        if (character().empty()) return std::string(not_utf8);
        if (rest_.starts_with("<<<<<<<")) return "this is a merge conflict; resolve it and remove its markers";
        if (rest_.starts_with("/*")) return "this comment never ends; close it with `*/`";
        if (rest_.starts_with('#') && !before_.empty()) return "a comment starts with `//`, not `#`";
        if (!error_.inside && !before_.empty())
            return "unexpected " + token() + " after the end of the JSON; remove it, or an earlier `}`";
        if (!error_.inside) return "this is not JSON: it starts with " + token() + " and not with `{`";
        return message_inside();
    }

private:
    [[nodiscard]] std::string message_inside() const {
        const bool in_object = error_.inside->type == Type::object;
        const bool separated = std::string_view(",:[{").find(before_.back()) != std::string_view::npos;
        const bool wants_value = !error_.wants_key && (separated || !in_object);
        if (rest_.front() == (in_object ? ']' : '}') && before_.back() != ':') {
            return "unexpected " + token() + "; " + unclosed();
        }
        if (!separated && in_object && !error_.wants_key) return "expected `:` after the key, not " + token();
        if (!separated && rest_.front() == ':' && !in_object) {
            return "a list cannot hold keys; use `{` and `}` for an object, or see whether " + unclosed();
        }
        if (!separated) {
            return std::string("expected `,` or `") + (in_object ? '}' : ']') + "`, not " + token() +
                   (before_.back() == '"' && is_word(rest_.front()) ? "; inside text, write a quote as `\\\"`" : "");
        }
        if (is_word(rest_.front())) {
            const bool after_digit_comma = before_.size() > 1 && before_.size() == error_.at &&
                                           is_digit(before_[before_.size() - 2]) && before_.back() == ',';
            if (auto fault = fault_in_word(first_word(rest_), error_.wants_key, after_digit_comma)) return *fault;
        }
        if (rest_.front() == ',' && before_.back() != ':') return "this comma follows no item; remove it";
        if (wants_value) return "expected a value, not " + token();
        return "expected a key in double quotes, not " + token() + "; see whether " + unclosed();
    }

    [[nodiscard]] std::string unclosed() const {
        const Node& inside = *error_.inside;
        const bool object = inside.type == Type::object;
        const SourceLocation place = LineCounter(tree_).move_to(inside.at);
        return std::string(object ? "the `{`" : "the `[`") + " at line " + std::to_string(place.line) + ", column " +
               std::to_string(place.column) + (object ? " lacks its `}`" : " lacks its `]`");
    }

    /// Empty where the text is not UTF-8.
    [[nodiscard]] std::string_view character() const { return rest_.substr(0, text::first_character(rest_).bytes); }

    [[nodiscard]] std::string token() const {
        if (static_cast<unsigned char>(rest_.front()) < ' ') return "a control character";
        if (rest_.front() == '"') return "text in quotes";
        return text::quote(is_word(rest_.front()) ? first_word(rest_) : character());
    }

    const Tree& tree_;
    const SyntaxError& error_;
    std::string_view rest_;
    /// Up to the end of the last token.
    std::string_view before_;
};

}  // namespace

Diagnosis diagnose(const Tree& tree, const SyntaxError& error) {
    if (auto mistake = find_common_mistake(tree.source, error)) return *mistake;
    if (auto fault = fault_in_string(tree.source, error)) return *fault;
    return {error.at, UnexpectedToken(tree, error).message()};
}

}  // namespace ploy::json::detail
