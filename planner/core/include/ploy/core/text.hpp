#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Wording shared by every layer's messages.
namespace ploy::text {

/// The shortest text that reads back as the same number, in any locale. Whole numbers have no point.
[[nodiscard]] std::string number(double value);
/// A number for people to read, rounded to six significant digits.
[[nodiscard]] std::string rounded(double value);
/// The double nearest to a decimal number that fills the whole text, in any locale. It is infinite or 0 for a number
/// out of range, and NaN for any other text.
[[nodiscard]] double nearest_double(std::string_view text);
/// The same, but nothing unless the text is a number in range.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Appends the text in quotes, with JSON's escapes. Bytes that are not UTF-8 become replacement characters.
void append_json_string(std::string& out, std::string_view text);
/// In backticks, on one line, and cut short if it is very long.
[[nodiscard]] std::string quote(std::string_view name);
/// "`a`, `b` and `c`", with `last` as the final joining word. A long list ends in a count.
[[nodiscard]] std::string list(std::span<const std::string_view> names, std::string_view last = "and");
/// The same for `count` phrases that are taken as they are. `phrase` gives each by its position.
[[nodiscard]] std::string list_phrases(std::size_t count, std::string_view last,
                                       const std::function<std::string(std::size_t)>& phrase, std::size_t most = 12);

/// The `name` of each item, or the items themselves if they are texts.
template <class Items>
[[nodiscard]] std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        if constexpr (requires { item.name; }) {
            names.emplace_back(item.name);
        } else {
            names.emplace_back(item);
        }
    }
    return names;
}
/// The first item with that `name`, or null.
template <class Items, class Name>
[[nodiscard]] const typename Items::value_type* item_named(const Items& items, const Name& name) {
    for (const auto& item : items) {
        if (item.name == name) return &item;
    }
    return nullptr;
}

/// The `words` of each item, with `joint` between them.
template <class Items, class Words = std::identity>
[[nodiscard]] std::string join(const Items& items, std::string_view joint, Words words = {}) {
    std::string joined;
    for (const auto& item : items) joined.append(joined.empty() ? "" : joint).append(words(item));
    return joined;
}

/// The known name that `name` is most likely a misspelling of.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view name, std::span<const std::string_view> known);
/// The fix that ends a message about an unknown name: "; did you mean `x`?", or the choices, or `otherwise`.
[[nodiscard]] std::string suggest(std::string_view name, std::span<const std::string_view> known,
                                  std::string_view otherwise = {});

/// Takes the place of the first error past `limits::mistakes`.
[[nodiscard]] std::string too_many_mistakes();

}  // namespace ploy::text
