#include <algorithm>
#include <array>
#include <charconv>

#include "encoding.hpp"
#include "ploy/core/text.hpp"
#include "syntax.hpp"

namespace ploy::json::detail {
namespace {

constexpr std::string_view not_utf8 = "this is not UTF-8 text; save the file with the encoding UTF-8";

struct Finding {
    std::size_t at = 0;
    std::string message;
};

/// The unit that a `\uXXXX` at the start of the text gives, if there is one.
std::optional<char32_t> unicode_escape(std::string_view text) {
    std::uint32_t unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
    const char* const end = &text[5] + 1;
    return std::from_chars(&text[2], end, unit, 16).ptr == end ? std::optional<char32_t>(unit) : std::nullopt;
}

/// The size of the valid escape that starts the text, or 0.
std::size_t escape_size(std::string_view text) {
    if (text.size() > 1 && std::string_view("\"\\/bfnrt").find(text[1]) != std::string_view::npos) return 2;
    const auto unit = unicode_escape(text);
    if (!unit) return 0;
    if (!is_surrogate(*unit)) return 6;
    return *unit >> 10U == 0x36 && unicode_escape(text.substr(6)).value_or(0) >> 10U == 0x37 ? 12 : 0;
}

std::optional<Finding> fault_in_string(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '\n' && text[at] != '\r') {
        if (text[at] == '"') return std::nullopt;
        if (static_cast<unsigned char>(text[at]) < ' ') {
            return Finding{at, "text in quotes cannot hold a tab or other control character; write a tab as `\\t`"};
        }
        const bool escape = text[at] == '\\';
        const std::size_t size = escape ? escape_size(text.substr(at)) : character_size(text.substr(at));
        if (size == 0 && !escape) return Finding{at, std::string(not_utf8)};
        if (size == 0 && unicode_escape(text.substr(at))) {
            return Finding{at, "this escape is half of a character; write the character itself"};
        }
        if (size == 0) return Finding{at, "this backslash starts no valid escape; write a backslash as `\\\\`"};
        at += size;
    }
    return Finding{start, "this text has no closing quote on its line; add a `\"`, and write a line break as `\\n`"};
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

class StumbleReader {
public:
    StumbleReader(const Tree& tree, std::string_view text, const Stumble& stumble)
        : tree_(tree), text_(text), stumble_(stumble), rest_(text.substr(stumble.at)) {
        const std::size_t last = text.substr(0, stumble.at).find_last_not_of(" \t\r\n");
        if (last != std::string_view::npos) before_ = text.substr(0, last + 1);
    }

    [[nodiscard]] Finding explain() const {
        if (rest_.starts_with('"')) {
            if (auto fault = fault_in_string(text_, stumble_.at)) return *fault;
        }
        return {stumble_.at, message()};
    }

private:
    [[nodiscard]] std::string message() const {
        if (rest_.empty() && stumble_.inside == nullptr)
            return "the file is empty; the least it needs is {\"ploy\": 1}";
        if (rest_.empty()) return "the file ends too soon; " + unclosed();
        if (character_size(rest_) == 0) return std::string(not_utf8);
        if (rest_.starts_with("<<<<<<<")) return "this is a merge conflict; resolve it and remove its markers";
        if (rest_.starts_with("/*")) return "this comment never ends; close it with `*/`";
        if (rest_.starts_with('#') && !before_.empty()) return "a comment starts with `//`, not `#`";
        if (stumble_.after_root)
            return "unexpected " + token() + " after the end of the JSON; remove it, or an earlier `}`";
        if (stumble_.inside == nullptr) return "this is not JSON: it starts with " + token() + " and not with `{`";
        return message_inside();
    }

    [[nodiscard]] std::string message_inside() const {
        const bool in_object = stumble_.inside->type == Type::object;
        const bool separated = std::string_view(",:[{").find(before_.back()) != std::string_view::npos;
        const bool wants_value = !stumble_.wants_key && (separated || !in_object);
        if (rest_.front() == (in_object ? ']' : '}') && before_.back() != ':') {
            return "unexpected " + token() + "; " + unclosed();
        }
        if (!separated && in_object && !stumble_.wants_key) return "expected `:` after the key, not " + token();
        if (!separated && rest_.front() == ':' && !in_object) {
            return "a list cannot hold keys; use `{` and `}` for an object, or see whether " + unclosed();
        }
        if (!separated) {
            return std::string("expected `,` or `") + (in_object ? '}' : ']') + "`, not " + token() +
                   (before_.back() == '"' && is_word(rest_.front()) ? "; inside text, write a quote as `\\\"`" : "");
        }
        if (is_word(rest_.front())) {
            const bool after_digit_comma = before_.size() > 1 && before_.size() == stumble_.at &&
                                           is_digit(before_[before_.size() - 2]) && before_.back() == ',';
            if (auto fault = fault_in_word(word(), stumble_.wants_key, after_digit_comma)) return *fault;
        }
        if (rest_.front() == ',' && before_.back() != ':') return "this comma follows no item; remove it";
        if (wants_value) return "expected a value, not " + token();
        return "expected a key in double quotes, not " + token() + "; see whether " + unclosed();
    }

    [[nodiscard]] std::string unclosed() const {
        const bool object = stumble_.inside->type == Type::object;
        const SourceLocation place = locate_offsets(tree_, std::array{stumble_.inside->at}).front();
        return std::string(object ? "the `{`" : "the `[`") + " at line " + std::to_string(place.line) + ", column " +
               std::to_string(place.column) + (object ? " lacks its `}`" : " lacks its `]`");
    }

    [[nodiscard]] std::string_view word() const {
        return rest_.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word) - rest_.begin()));
    }

    [[nodiscard]] std::string token() const {
        if (static_cast<unsigned char>(rest_.front()) < ' ') return "a control character";
        if (rest_.front() == '"') return "text in quotes";
        return text::quote(is_word(rest_.front()) ? word() : rest_.substr(0, character_size(rest_)));
    }

    const Tree& tree_;
    std::string_view text_;
    const Stumble& stumble_;
    std::string_view rest_;
    /// Up to the end of the last token.
    std::string_view before_;
};

}  // namespace

void report_stumble(const Tree& tree, std::string_view text, const Stumble& stumble, Mistakes& mistakes) {
    Finding finding = StumbleReader(tree, text, stumble).explain();
    mistakes.add(static_cast<Offset>(finding.at), std::move(finding.message));
}

}  // namespace ploy::json::detail
