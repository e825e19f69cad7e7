#include <algorithm>
#include <array>

#include "syntax.hpp"

namespace ploy::json::detail {
namespace {

constexpr std::array<std::string_view, 8> wrong_quotes{"“", "”", "„", "‘", "’", "'", "«", "»"};
/// No-break, thin, zero-width and ideographic spaces, and a stray byte order mark.
constexpr std::array<std::string_view, 6> odd_spaces{"\u00A0", "\u2009", "\u202F", "\u200B", "\u3000", "\uFEFF"};

std::size_t match_size(std::string_view text, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find_if(choices, [&](std::string_view one) { return text.starts_with(one); });
    return found == choices.end() ? 0 : found->size();
}

class Mender {
public:
    Mender(Tree& tree, Mistakes& mistakes) : tree_(tree), mistakes_(mistakes), text_(tree.source) {}

    std::string run() && {
        while (at_ < text_.size() && !mistakes_.full() && step()) {
        }
        return std::move(text_);
    }

private:
    enum class Last { other, value, comma, colon };

    /// False where the text is past mending, which the parser then reports.
    bool step() {
        const char c = text_[at_];
        if (is_space(c)) return skip(1);
        if (c == '"') return string(1);
        if (c == '/') return comment();
        if (is_word(c)) return word();
        if (c == ',' || c == ':' || c == '{' || c == '[' || c == '}' || c == ']') return punctuation(c);
        if (const std::size_t size = match_size(rest(at_), wrong_quotes)) return string(size);
        if (const std::size_t size = match_size(rest(at_), odd_spaces)) {
            report_once(told_of_spaces_, at_,
                        "this is a no-break or invisible space, which JSON does not allow; use plain spaces");
            return blank(size);
        }
        return false;
    }

    bool punctuation(char c) {
        if (c == '{' || c == '[') {
            begin_value();
            open_ += c;
        }
        if (c == '}' || c == ']') {
            if (last_ == Last::comma) {
                report(last_end_ - 1, std::string("trailing comma before `") + c + "`; remove it");
                text_[last_end_ - 1] = ' ';
            }
            if (!open_.empty()) open_.pop_back();
            return end_token(at_ + 1, Last::value);
        }
        if (c == ':') return end_token(at_ + 1, Last::colon);
        return end_token(at_ + 1, c == ',' && last_ == Last::value ? Last::comma : Last::other);
    }

    bool comment() {
        const std::string_view text = rest(at_);
        std::size_t size = 0;
        if (text.starts_with("//")) {
            size = std::min(text.find_first_of("\r\n"), text.size());
        } else if (text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos) {
            size = text.find("*/", 2) + 2;
        }
        tree_.has_comments |= size > 0;
        return size > 0 && blank(size);
    }

    bool word() {
        std::size_t end = at_;
        while (end < text_.size() && is_word(text_[end])) ++end;
        const std::string_view word = rest(at_).substr(0, end - at_);
        const bool is_value = is_digit(word.back()) || word == "true" || word == "false" || word == "null";
        if (is_value) begin_value();
        // The parser would stop at such a number, which a game's own data may hold.
        if (overflows(word)) text_.replace(at_, word.size(), "0." + std::string(word.size() - 2, '0'));
        return end_token(end, is_value ? Last::value : Last::other);
    }

    bool string(std::size_t opener) {
        const bool straight = text_[at_] == '"';
        std::size_t end = closing_quote(at_ + opener, !straight);
        if (end == std::string::npos && straight) end = closing_quote(at_ + opener, true);
        if (end == std::string::npos) return false;
        begin_value();
        const std::size_t closer = std::max<std::size_t>(match_size(rest(end), wrong_quotes), 1);
        straighten(at_, opener);
        straighten(end, closer);
        // A curly quote is longer than a straight one; the spare bytes move out to after the string.
        if (opener > 1) std::rotate(&text_[at_ + 1], &text_[at_ + opener], &text_[end + 1]);
        const bool is_key = open_.ends_with('{') && last_ != Last::colon;
        return end_token(end + closer, is_key ? Last::other : Last::value);
    }

    /// A wrong quote closes a string only where the string could end, since it may be an apostrophe.
    [[nodiscard]] std::size_t closing_quote(std::size_t at, bool wrong_too) const {
        for (; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; ++at) {
            if (text_[at] == '"') return at;
            if (text_[at] == '\\') {
                ++at;
            } else if (const std::size_t size = wrong_too ? match_size(rest(at), wrong_quotes) : 0) {
                const std::size_t next = text_.find_first_not_of(" \t", at + size);
                if (next == std::string::npos || std::string_view(",:]}\r\n").find(text_[next]) != std::string::npos) {
                    return at;
                }
            }
        }
        return std::string::npos;
    }

    void straighten(std::size_t at, std::size_t size) {
        if (text_[at] == '"') return;
        const std::string kind = text_[at] == '\'' ? "single quotes (" : "curly quotes (";
        report_once(told_of_quotes_, at,
                    kind + text_.substr(at, size) + ") are not JSON; use straight double quotes (\") here and below");
        text_.replace(at, size, size, ' ');
        text_[at] = '"';
    }

    void begin_value() {
        if (last_ != Last::value || open_.empty() || !is_space(text_[last_end_])) return;
        report(last_end_, "a comma is missing here; put one between any two items");
        text_[last_end_] = ',';
    }

    bool end_token(std::size_t end, Last kind) {
        at_ = last_end_ = end;
        last_ = kind;
        return true;
    }
    bool skip(std::size_t size) {
        at_ += size;
        return true;
    }
    bool blank(std::size_t size) {
        text_.replace(at_, size, size, ' ');
        return skip(size);
    }
    [[nodiscard]] std::string_view rest(std::size_t at) const { return std::string_view(text_).substr(at); }
    void report(std::size_t at, std::string message) { mistakes_.add(static_cast<Offset>(at), std::move(message)); }
    void report_once(bool& told, std::size_t at, std::string message) {
        if (!told) report(at, std::move(message));
        told = true;
    }

    Tree& tree_;
    Mistakes& mistakes_;
    std::string text_;
    std::size_t at_ = 0;
    /// The brackets that are open.
    std::string open_;
    Last last_ = Last::other;
    std::size_t last_end_ = 0;
    bool told_of_quotes_ = false;
    bool told_of_spaces_ = false;
};

}  // namespace

std::string mend_slips(Tree& tree, Mistakes& mistakes) { return Mender(tree, mistakes).run(); }

}  // namespace ploy::json::detail
