#include <algorithm>
#include <cmath>

#include "ploy/body/library.hpp"
#include "ploy/core/text.hpp"

namespace ploy::body {
namespace {

float narrowed(const Settings& settings, std::string_view name, double number) {
    if (std::abs(number) <= largest) return static_cast<float>(number);
    settings.refuse(name, text::quote(name) + " holds " + text::rounded(number) + ", which is too large to simulate; " +
                              "keep it within " + text::number(largest));
    return 0;
}

Vec read_point(const Settings& settings, std::string_view name, const Value& value) {
    Vec point(0.0F);
    const auto count = static_cast<int>(std::min<std::size_t>(value.items().size(), 3));
    for (int i = 0; i < count; ++i) point[i] = narrowed(settings, name, value.items()[i].number());
    return point;
}

}  // namespace

const ParameterSpec* Settings::find_spec(std::string_view name) const { return ploy::text::item_named(specs_, name); }

const ParameterSpec& Settings::spec(std::string_view name) const {
    if (const ParameterSpec* found = find_spec(name)) return *found;
    refuse({}, "this component's code reads " + text::quote(name) + ", which its description lacks");
    static const ParameterSpec none;
    return none;
}

const Value& Settings::value(std::string_view name) const { return has(name) ? (*values_)[name] : spec(name).fallback; }

float Settings::number(std::string_view name, float absent) const {
    const Value& given = value(name);
    return given.is_number() ? narrowed(*this, name, given.number()) : absent;
}

std::vector<float> Settings::numbers(std::string_view name) const {
    std::vector<float> all;
    for (const Value& item : value(name).items()) all.push_back(narrowed(*this, name, item.number()));
    return all;
}

std::size_t Settings::choice(std::string_view name) const {
    const auto& choices = spec(name).choices;
    const auto found = std::ranges::find(choices, text(name));
    return found == choices.end() ? 0 : static_cast<std::size_t>(found - choices.begin());
}

Vec Settings::point(std::string_view name) const { return read_point(*this, name, value(name)); }

std::vector<Vec> Settings::points(std::string_view name) const {
    std::vector<Vec> all;
    for (const Value& item : value(name).items()) all.push_back(read_point(*this, name, item));
    return all;
}

std::vector<Settings> Settings::entries(std::string_view name) const {
    std::vector<Settings> all;
    all.reserve(value(name).items().size());
    for (const Value& item : value(name).items())
        all.emplace_back(item, spec(name).fields, path_ / name / all.size(), *diagnostics_);
    return all;
}

void Settings::refuse(std::string_view name, std::string message) const {
    Diagnostic diagnostic{.message = std::move(message), .path = has(name) ? path_ / name : path_};
    // A part in two slots is loaded twice.
    if (std::ranges::find(*diagnostics_, diagnostic) == diagnostics_->end()) {
        diagnostics_->push_back(std::move(diagnostic));
    }
}

void Settings::needs(std::string_view name, std::string_view needed) const {
    if (!has(name) || has(needed)) return;
    refuse(name, text::quote(name) + " does nothing without " + text::quote(needed) + "; add that, or remove it");
}

void Settings::either(std::string_view first, std::string_view second, std::string_view what) const {
    if (!has(first) || !has(second)) return;
    refuse(second, text::quote(first) + " and " + text::quote(second) + " both say " + std::string(what) +
                       "; keep one of them");
}

}  // namespace ploy::body
