#include "syntax.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "encoding.hpp"
#include "ploy/core/limits.hpp"
#include "ploy/core/text.hpp"

namespace ploy::json::detail {
namespace {

/// Fifty for each action of the largest agent. A file of nothing but `0,` would otherwise take gigabytes to hold.
constexpr std::size_t most_values = 50 * limits::actions_per_agent;

/// nlohmann_json keeps no positions, so it reads through this, which moves a cursor that the handler can see.
class CountingIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    explicit CountingIterator(const char** cursor) : cursor_(cursor) {}
    reference operator*() const { return **cursor_; }
    CountingIterator& operator++() {
        ++*cursor_;
        return *this;
    }
    bool operator==(const CountingIterator& other) const { return *cursor_ == *other.cursor_; }

private:
    const char** cursor_;
};

std::string significant_digits(std::string_view number) {
    std::string digits;
    std::ranges::copy_if(number.substr(0, number.find_first_of("eE")), std::back_inserter(digits), is_digit);
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

/// Whether printing the double gives the number that was written, in whatever spelling.
bool comes_back(std::string_view written, double number) {
    // An integer gets here only if it is past 64 bits, and a game would not take `1e+20` for one.
    if (is_whole(written)) return false;
    if (written.size() <= std::numeric_limits<double>::digits10 && std::isnormal(number)) return true;
    return significant_digits(written) == significant_digits(text::number(number));
}

/// The handler of nlohmann_json's SAX interface.
class Parser {
public:
    Parser(std::string_view text, Tree& tree, Mistakes& mistakes)
        : text_(text), cursor_(text.data()), tree_(tree), builder_(tree), mistakes_(mistakes) {}

    bool run() {
        tree_.strings.clear();
        tree_.nodes.clear();
        tree_.numerals.clear();
        // Room for a typical file, so that the arrays are not copied as they grow.
        tree_.strings.reserve(text_.size());
        tree_.nodes.reserve(text_.size() / 8);
        const char* end = text_.data() + text_.size();
        if (!nlohmann::json::sax_parse(CountingIterator(&cursor_), CountingIterator(&end), this)) return false;
        // The library takes a zero byte for the end of the text.
        if (text_.find_first_not_of(" \t\r\n", consumed_) != std::string_view::npos) return stumble();
        builder_.finish();
        return true;
    }

    [[nodiscard]] const std::optional<Stumble>& stumbled() const { return stumble_; }

    bool null() { return scalar(Type::null, 0); }
    bool boolean(bool flag) { return scalar(Type::flag, flag ? 1 : 0); }
    bool number_integer(std::int64_t number) { return scalar(Type::integer, std::bit_cast<std::uint64_t>(number)); }
    bool number_unsigned(std::uint64_t number) {
        return scalar(number > INT64_MAX ? Type::natural : Type::integer, number);
    }
    bool number_float(double number, const std::string& /*text*/) {
        const std::size_t start = token_start();
        const std::string_view parsed = text_.substr(start, word_end(start) - start);
        const std::string_view written = std::string_view(tree_.source).substr(start, parsed.size());
        // The library converts by the C locale, whose decimal point can be more than it allows for.
        number = text::parse_number(parsed).value_or(number);
        // Only a number that overflows has been given a stand-in.
        if (parsed != written) number = written.starts_with('-') ? -largest_real : largest_real;
        if (parsed == written && comes_back(written, number))
            return scalar(Type::real, std::bit_cast<std::uint64_t>(number));
        if (!take_word(Type::real)) return stumble();
        builder_.numeral(static_cast<Offset>(start), {std::string(written), number});
        return value_ended();
    }
    bool string(const std::string& text) {
        builder_.text(take_token(), text);
        return value_ended();
    }
    bool key(const std::string& text) {
        builder_.text(take_token(), text);
        wants_key_ = false;
        return true;
    }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const nlohmann::json::exception& /*error*/) {
        return stumble();
    }

private:
    /// The first byte after the last token and its separator.
    [[nodiscard]] std::size_t token_start() const {
        std::size_t at = after_spaces(consumed_);
        const char separator = wants_key_ || open_.empty() || open_.back().type == Type::list ? ',' : ':';
        const bool separated = !open_.empty() && open_.back().at + 1 != consumed_;
        return separated && at < text_.size() && text_[at] == separator ? after_spaces(at + 1) : at;
    }
    [[nodiscard]] std::size_t after_spaces(std::size_t at) const {
        while (at < text_.size() && is_space(text_[at])) ++at;
        return at;
    }
    [[nodiscard]] std::size_t word_end(std::size_t at) const {
        while (at < text_.size() && is_word(text_[at])) ++at;
        return at;
    }
    Offset take_token() {
        const std::size_t start = token_start();
        consumed_ = static_cast<std::size_t>(cursor_ - text_.data());
        return static_cast<Offset>(start);
    }

    bool take_word(Type type) {
        const std::size_t end = word_end(token_start());
        const auto read = static_cast<std::size_t>(cursor_ - text_.data());
        // In `007` or `2x` the library sees a good token and then a bad one; a person sees one bad word.
        const bool is_number = type != Type::null && type != Type::flag;
        if (end > read || (is_number && end == read && end < text_.size())) return false;
        consumed_ = end;
        return true;
    }

    bool scalar(Type type, std::uint64_t bits) {
        const std::size_t start = token_start();
        if (!take_word(type)) return stumble();
        builder_.scalar(type, static_cast<Offset>(start), bits);
        return value_ended();
    }

    bool value_ended() {
        wants_key_ = !open_.empty() && open_.back().type == Type::object;
        if (++values_ <= most_values) return true;
        mistakes_.add(static_cast<Offset>(consumed_),
                      "here the file passes the limit of " + std::to_string(most_values) + " values; split it");
        return false;
    }

    bool open(Type type) {
        const Offset at = take_token();
        if (open_.size() == limits::nesting) {
            mistakes_.add(at, "this is past the limit of " + std::to_string(limits::nesting) +
                                  " levels of nesting in JSON; flatten the data");
            return false;
        }
        builder_.open(type, at);
        open_.push_back({.type = type, .at = at});
        wants_key_ = type == Type::object;
        return true;
    }

    bool close() {
        take_token();
        open_.pop_back();
        const Node whole = builder_.close();
        if (whole.type == Type::object) report_repeated_keys(whole);
        return value_ended();
    }

    void report_repeated_keys(const Node& object) {
        const auto pairs = tree_.children(object);
        keys_.clear();
        for (std::size_t i = 0; i < pairs.size(); i += 2) keys_.emplace_back(tree_.text(pairs[i]), pairs[i].at);
        // Keys mostly differ in length, which is the quickest thing to compare.
        std::ranges::sort(keys_, [](const auto& a, const auto& b) {
            return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a < b;
        });
        for (std::size_t i = 1; i < keys_.size() && !mistakes_.full(); ++i) {
            if (keys_[i].first != keys_[i - 1].first) continue;
            mistakes_.add(keys_[i].second, "the key " + text::quote(keys_[i].first) +
                                               " is repeated in this object; keep one, or merge the two");
        }
    }

    bool stumble() {
        stumble_ = Stumble{.at = static_cast<Offset>(token_start()),
                           .inside = open_.empty() ? nullptr : &open_.back(),
                           .wants_key = wants_key_,
                           .after_root = open_.empty() && consumed_ > 0};
        return false;
    }

    std::string_view text_;
    const char* cursor_;
    /// The end of the last token that was handled.
    std::size_t consumed_ = 0;
    bool wants_key_ = false;
    std::size_t values_ = 0;
    Tree& tree_;
    TreeBuilder builder_;
    Mistakes& mistakes_;
    std::vector<Node> open_;
    std::vector<std::pair<std::string_view, Offset>> keys_;
    std::optional<Stumble> stumble_;
};

}  // namespace

std::string too_large_message() {
    return "the file is past the limit of " + std::to_string(limits::file_bytes >> 20U) + " MiB; split it";
}

bool overflows(std::string_view word) {
    if (!is_digit(word.back()) || text::parse_number(word) || nlohmann::json::accept(word)) return false;
    // With each run of digits cut to two, only a fault in its form is left.
    std::string small;
    for (std::size_t i = 0; i < word.size(); ++i) {
        if (i < 2 || !std::ranges::all_of(word.substr(i - 2, 3), is_digit)) small += word[i];
    }
    return nlohmann::json::accept(small);
}

bool parse(std::string bytes, std::string name, Tree& tree, Mistakes& mistakes) {
    tree.name = std::move(name);
    if (bytes.size() > limits::file_bytes) {
        mistakes.add(0, too_large_message());
        return false;
    }
    tree.source = std::move(bytes);
    if (!convert_to_utf8(tree.source)) {
        mistakes.add(static_cast<Offset>(tree.source.size()),
                     "the file looks like UTF-16 or UTF-32 but is damaged here; save it again as UTF-8");
        return false;
    }
    // Most files are plain JSON, and pay for only this pass.
    Parser plain(tree.source, tree, mistakes);
    if (plain.run()) return true;
    if (!plain.stumbled()) return false;

    mistakes.keep_first(0);
    const std::string mended = mend_slips(tree, mistakes);
    if (mistakes.full()) return false;
    Parser again(mended, tree, mistakes);
    if (again.run()) return true;
    if (again.stumbled()) report_stumble(tree, mended, *again.stumbled(), mistakes);
    return false;
}

void append_quoted(std::string& out, std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

}  // namespace ploy::json::detail
