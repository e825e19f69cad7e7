#include "ploy/core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <locale>
#include <nlohmann/json.hpp>
#include <numeric>

#include "ploy/core/basics.hpp"
#include "ploy/core/detail/characters.hpp"

namespace ploy::text {
namespace {

template <class... Format>
std::string print(double value, Format... format) {
    std::array<char, 40> digits{};
    // Adding zero turns -0 into 0.
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0, format...).ptr};
}

bool prints_whole(double value) { return std::abs(value) <= limits::largest_int && value == std::floor(value); }

char fold(char letter) {
    if (letter == '-' || letter == ' ') return '_';
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

Character first_character(std::string_view text) {
    std::array<char8_t, 4> bytes{};
    const std::size_t size = std::min(text.size(), bytes.size());
    std::copy_n(text.begin(), size, bytes.begin());
    std::mbstate_t state{};
    char32_t code = 0;
    const char8_t* read = nullptr;
    char32_t* written = nullptr;
    std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic())
        .in(state, bytes.data(), bytes.data() + size, read, &code, &code + 1, written);
    return {code, static_cast<std::size_t>(read - bytes.data())};
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::array<std::array<std::size_t, longest_quote + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const bool same = fold(from[i - 1]) == fold(to[j - 1]);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (swapped) row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

std::string number(double value) { return prints_whole(value) ? print(value, std::chars_format::fixed) : print(value); }

std::string rounded(double value) {
    if (std::abs(value) >= 1e5) return number(std::round(value));
    return print(value, std::chars_format::general, 6);
}

double nearest_double(std::string_view text) {
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    // `strtod` would also take spaces, hexadecimal and `inf`. `from_chars` reads no doubles in libc++ 19.
    if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return not_a_number;
    // It also wants the locale's decimal point, so the point goes into the exponent: 1.25e3 becomes 125e1.
    std::string local(text);
    if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
        const std::size_t end_of_digits = std::min(text.find_first_not_of("0123456789", point + 1), text.size());
        long long exponent = 0;
        if (end_of_digits < text.size()) {
            char* rest = nullptr;
            exponent = std::strtoll(&local[end_of_digits + 1], &rest, 10);
            const bool is_exponent = text[end_of_digits] == 'e' || text[end_of_digits] == 'E';
            if (!is_exponent || *rest != '\0' || rest == &local[end_of_digits + 1]) return not_a_number;
        }
        constexpr long long past_any_double = 1'000'000'000;
        const auto places = static_cast<long long>(end_of_digits - point - 1);
        local.erase(end_of_digits).erase(point, 1);
        local += 'e' + std::to_string(std::clamp(exponent, -past_any_double, past_any_double) - places);
    }
    char* end = nullptr;
    const double value = std::strtod(local.c_str(), &end);
    return *end == '\0' ? value : not_a_number;
}

std::optional<double> parse_number(std::string_view text) {
    const double value = nearest_double(text);
    const bool underflows = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    return std::isfinite(value) && !underflows ? std::optional(value) : std::nullopt;
}

void append_json_string(std::string& out, std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

std::string quote(std::string_view name) {
    std::size_t length = std::min(name.size(), longest_quote);
    while (length > 0 && length < name.size() && continues_character(name[length])) --length;
    std::string shown(name.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return '`' + shown + (length < name.size() ? "...`" : "`");
}

std::string list(std::span<const std::string_view> names, std::string_view last) {
    return list_phrases(names.size(), last, [&](std::size_t index) { return quote(names[index]); });
}

std::string list_phrases(std::size_t count, std::string_view last,
                         const std::function<std::string(std::size_t)>& phrase, std::size_t most) {
    const std::size_t shown = count > most ? most - 1 : count;
    const std::string joint = ' ' + std::string(last) + ' ';
    std::string joined;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) joined += i + 1 == count ? joint : ", ";
        joined += phrase(i);
    }
    if (shown < count) joined += joint + std::to_string(count - shown) + " more";
    return joined;
}

std::optional<std::string_view> nearest(std::string_view name, std::span<const std::string_view> known) {
    if (name.size() > longest_quote) return std::nullopt;
    std::optional<std::string_view> best;
    std::size_t best_distance = (name.size() + 1) / 3 + 1;
    for (const std::string_view candidate : known) {
        const std::size_t gap = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
        if (candidate == name || gap >= best_distance || candidate.size() > longest_quote) continue;
        if (const std::size_t distance = edit_distance(name, candidate); distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    if (best || name.empty()) return best;
    // A name written without its slot, such as `cells` for `left_arm.cells`.
    const std::string ending = '.' + std::string(name);
    const auto found = std::ranges::find_if(known, [&](std::string_view full) { return full.ends_with(ending); });
    return found == known.end() ? std::nullopt : std::optional(*found);
}

std::string suggest(std::string_view name, std::span<const std::string_view> known, std::string_view otherwise) {
    if (const auto near = nearest(name, known)) {
        const auto lower = [](char letter) { return letter == '-' || letter == ' ' ? letter : fold(letter); };
        const bool by_case = std::ranges::equal(name, *near, {}, lower, lower);
        return "; did you mean " + quote(*near) + (by_case ? "? Names are case-sensitive" : "?");
    }
    if (!known.empty() && (otherwise.empty() || known.size() <= 4)) {
        return "; use " + list(known, "or") + (otherwise.empty() ? "" : ", or " + std::string(otherwise));
    }
    return otherwise.empty() ? "" : "; " + std::string(otherwise);
}

std::string too_many_mistakes() {
    return "there are over " + std::to_string(limits::mistakes) +
           " mistakes, so checking stopped here; mend those first";
}

}  // namespace ploy::text
