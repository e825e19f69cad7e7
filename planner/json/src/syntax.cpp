#include "syntax.hpp"

#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"

namespace ploy::json::detail {
namespace {

/// Fifty for each action of the largest agent. A file of nothing but `0,` would otherwise take gigabytes to hold.
constexpr std::size_t most_values = 50 * limits::actions_per_agent;

/// How far nlohmann_json has read. It keeps no positions of its own.
struct Cursor {
    const char* next = nullptr;
    /// The zero byte that follows the text.
    const char* end = nullptr;
    /// The start of the next token if that is a number, or else `end`.
    const char* number = nullptr;
    /// The library reads slowly, so it is spared the blanks before the next token and, if that is a string with nothing
    /// to check or unescape, what is between its quotes.
    std::string_view blanks;
    std::string_view plain;
};

/// Feeds nlohmann_json the text and a final newline, and moves the Cursor.
class CursorIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    explicit CursorIterator(Cursor& cursor) : cursor_(&cursor) {}

    /// The library would take a zero byte for the end of the text.
    char operator*() const {
        if (*cursor_->next != '\0') return *cursor_->next;
        return cursor_->next == cursor_->end ? '\n' : '\1';
    }
    /// The library refuses a number that overflows, which a game's own data may hold. So it sees two digits of each
    /// run, enough to check a number's form, and the Parser takes the value from the text.
    CursorIterator& operator++() {
        const char* const read = cursor_->next++;
        if (cursor_->next == cursor_->blanks.data()) {
            cursor_->next += cursor_->blanks.size();
        } else if (cursor_->next == cursor_->plain.data()) {
            cursor_->next += cursor_->plain.size();
        } else if (read > cursor_->number && is_digit(read[0]) && is_digit(read[-1])) {
            while (is_digit(*cursor_->next)) ++cursor_->next;
        }
        return *this;
    }
    /// The library only ever compares an iterator with the end.
    bool operator==(const CursorIterator& /*end*/) const { return cursor_->next > cursor_->end; }

private:
    Cursor* cursor_;
};

std::string significant_digits(std::string_view number) {
    std::string digits;
    std::ranges::copy_if(number.substr(0, number.find_first_of("eE")), std::back_inserter(digits), is_digit);
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

/// Whether printing the double gives the number that was written, in whatever spelling.
bool double_keeps(std::string_view written, double number) {
    // An integer gets here only if it is past 64 bits, and a game would not take `1e+20` for one.
    if (is_whole(written) || std::isinf(number)) return false;
    if (written.size() <= std::numeric_limits<double>::digits10 && std::isnormal(number)) return true;
    return significant_digits(written) == significant_digits(text::number(number));
}

/// Reports a mistake, and gives the false that stops the parser.
bool refuse(Tree& tree, std::size_t at, std::string message) {
    tree.report(static_cast<Offset>(at), {std::move(message)});
    return false;
}

/// The handler of nlohmann_json's SAX interface, which adds each token to the tree with its offset.
class Parser {
public:
    explicit Parser(Tree& tree)
        : text_(tree.source), cursor_{text_.data(), text_.data() + text_.size()}, tree_(tree), builder_(tree) {}

    bool run() {
        // Room for a typical file, so that the arrays are not copied as they grow.
        tree_.strings.reserve(text_.size());
        tree_.nodes.reserve(text_.size() / 8);
        find_next_token(0, no_separator);
        const bool whole = nlohmann::json::sax_parse(CursorIterator(cursor_), CursorIterator(cursor_), this,
                                                     nlohmann::json::input_format_t::json, /*strict=*/true,
                                                     /*ignore_comments=*/true);
        if (whole) builder_.finish();
        return whole;
    }

    bool null() { return literal(Type::null, 0); }
    bool boolean(bool flag) { return literal(Type::flag, flag ? 1 : 0); }
    bool number_integer(std::int64_t /*shortened*/) { return number(); }
    bool number_unsigned(std::uint64_t /*shortened*/) { return number(); }
    bool number_float(double /*shortened*/, const std::string& /*text*/) { return number(); }
    bool string(const std::string& text) {
        builder_.text(token_, text.empty() ? cursor_.plain : text);
        return end_value(bytes_read());
    }
    bool key(const std::string& text) {
        builder_.text(token_, text.empty() ? cursor_.plain : text);
        wants_key_ = false;
        find_next_token(bytes_read(), ':');
        return true;
    }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
        return fail(error.what());
    }

private:
    /// Never found, since blanks have been passed.
    static constexpr char no_separator = ' ';

    [[nodiscard]] std::size_t bytes_read() const { return static_cast<std::size_t>(cursor_.next - text_.data()); }

    /// The library has no event for a comma or a colon, so the one that may follow the last token is passed here.
    void find_next_token(std::size_t end, char separator) {
        std::size_t at = after_blanks(end);
        if (tree_.source[at] == separator) {
            end = at + 1;
            at = after_blanks(end);
        }
        previous_end_ = end;
        token_ = static_cast<Offset>(at);
        const char* const token = tree_.source.c_str() + at;
        cursor_.number = is_digit(*token) || *token == '-' ? token : cursor_.end;
        cursor_.blanks = {text_.data() + end, token};
        cursor_.plain = {};
        if (*token != '"') return;
        const char* last = token + 1;
        while (*last >= ' ' && *last <= '~' && *last != '"' && *last != '\\') ++last;
        if (*last == '"') cursor_.plain = {token + 1, last};
    }

    /// Passes spaces and comments.
    std::size_t after_blanks(std::size_t at) {
        // A std::string has a zero byte at its size.
        const std::string& text = tree_.source;
        while (true) {
            while (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') ++at;
            if (text[at] != '/') return at;
            if (text[at + 1] == '/') {
                at = std::min(text.find_first_of("\r\n", at), text.size());
            } else if (text[at + 1] == '*' && text.find("*/", at + 2) != std::string::npos) {
                at = text.find("*/", at + 2) + 2;
            } else {
                return at;
            }
            tree_.has_comments = true;
        }
    }

    // In `truex`, `007` or `2x` the library sees a good token and then a bad one. A person sees one bad word.
    bool literal(Type type, std::uint64_t bits) {
        if (token_ + first_word(text_.substr(token_)).size() != bytes_read()) return fail();
        builder_.scalar(type, token_, bits);
        return end_value(bytes_read());
    }

    bool number() {
        const std::string_view written = first_word(text_.substr(token_));
        // The library has read one byte past what it takes for the number.
        if (token_ + written.size() >= bytes_read()) return fail();
        if (std::int64_t integer = 0; parse_digits(written, integer)) {
            builder_.scalar(Type::integer, token_, std::bit_cast<std::uint64_t>(integer));
        } else if (std::uint64_t natural = 0; parse_digits(written, natural)) {
            builder_.scalar(Type::natural, token_, natural);
        } else if (const double real = text::nearest_double(written); double_keeps(written, real)) {
            builder_.scalar(Type::real, token_, std::bit_cast<std::uint64_t>(real));
        } else {
            builder_.numeral(token_, {std::string(written), std::clamp(real, -largest_real, largest_real)});
        }
        return end_value(token_ + written.size());
    }

    bool end_value(std::size_t end) {
        const Node* inside = builder_.inside();
        wants_key_ = inside != nullptr && inside->type == Type::object;
        find_next_token(end, inside == nullptr ? no_separator : ',');
        return ++values_ <= most_values ||
               refuse(tree_, end,
                      "here the file passes the limit of " + std::to_string(most_values) + " values; split it");
    }

    bool open(Type type) {
        if (builder_.depth() == limits::nesting) {
            return refuse(tree_, token_,
                          "this is past the limit of " + std::to_string(limits::nesting) +
                              " levels of nesting in JSON; flatten the data");
        }
        builder_.open(type, token_);
        wants_key_ = type == Type::object;
        find_next_token(bytes_read(), no_separator);
        return true;
    }

    bool close() {
        const Node whole = builder_.close();
        if (whole.type == Type::object) report_repeated_keys(whole);
        return end_value(bytes_read());
    }

    void report_repeated_keys(const Node& object) {
        const auto pairs = tree_.children(object);
        keys_.clear();
        for (std::size_t i = 0; i < pairs.size(); i += 2) keys_.push_back(&pairs[i]);
        // Keys mostly differ in length, which is the quickest thing to compare.
        std::ranges::sort(keys_, [this](const Node* a, const Node* b) {
            if (a->size() != b->size()) return a->size() < b->size();
            return std::pair(tree_.text(*a), a->at) < std::pair(tree_.text(*b), b->at);
        });
        for (std::size_t i = 1; i < keys_.size() && !tree_.has_too_many_mistakes(); ++i) {
            const std::string_view key = tree_.text(*keys_[i]);
            if (key != tree_.text(*keys_[i - 1])) continue;
            refuse(tree_, keys_[i]->at,
                   "the key " + text::quote(key) + " is repeated in this object; keep one, or merge the two");
        }
    }

    bool fail(std::string library_message = {}) {
        const SyntaxError error{
            token_, previous_end_, bytes_read() - 1, std::move(library_message), builder_.inside(), wants_key_};
        auto [at, message] = diagnose(tree_, error);
        return refuse(tree_, at, std::move(message));
    }

    std::string_view text_;
    Cursor cursor_;
    /// The start of the token that the library reports next, and the end of the one before it.
    Offset token_ = 0;
    std::size_t previous_end_ = 0;
    bool wants_key_ = false;
    std::size_t values_ = 0;
    Tree& tree_;
    TreeBuilder builder_;
    std::vector<const Node*> keys_;
};

}  // namespace

std::string too_large_message() {
    return "the file is past the limit of " + std::to_string(limits::file_bytes >> 20U) + " MiB; split it";
}

bool parse(std::string bytes, std::string name, Tree& tree) {
    tree.name = std::move(name);
    if (bytes.size() > limits::file_bytes) return refuse(tree, 0, too_large_message());
    tree.source = std::move(bytes);
    if (convert_to_utf8(tree.source)) return Parser(tree).run();
    return refuse(tree, tree.source.size(),
                  "the file looks like UTF-16 or UTF-32 but is damaged here; save it again as UTF-8");
}

}  // namespace ploy::json::detail
