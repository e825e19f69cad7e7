#include "ploy/model/detail/built_in_kinds.hpp"

#include <algorithm>

#include "ploy/core/detail/characters.hpp"

namespace ploy::model {
namespace {

using Words = std::vector<std::string_view>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<BuiltInKind> list_built_in_kinds() {
    const Words arrival{"within", "as_near_as_possible"};
    const Words aim{"position", "target"};
    const Words sieve{"tag", "team", "range", "visible"};
    const Words instinct{"fear", "range", "clusters", "commitment"};
    const Words reading{"above", "below", "bands", "step", "margin"};
    return {
        {Role::target, "point", {"position"}, arrival},
        {Role::target, "nearest", {}, sieve + arrival},
        {Role::target, "enemy", {}, arrival},
        {Role::target, "attacker", {}, arrival},
        {Role::target, "home", {}, arrival},
        {Role::target, "game", {}, Words{"name"} + arrival},
        {Role::target, "prey", {}, instinct + arrival},
        {Role::target, "threat", {}, instinct + arrival},
        {Role::sense, "distance", {}, aim + reading},
        {Role::sense, "bearing", {}, aim + reading},
        {Role::sense, "exists", {}, {"target"}},
        {Role::sense, "sees", {}, aim},
        {Role::sense, "count", {}, sieve + reading},
        {Role::sense, "health", {}, Words{"target", "slot", "fraction"} + reading},
        {Role::sense, "affected", {"name"}, reading},
        {Role::sense, "since_hit", {}, reading},
        {Role::sense, "speed", {}, reading},
        {Role::sense, "clock", {}, Words{"period"} + reading},
        {Role::sense, "intent", {}, Words{"is", "gather"} + instinct},
        {Role::sense, "food", {}, instinct + reading},
        {Role::sense, "danger", {}, instinct + reading},
    };
}

bool lists(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

bool is_within(std::size_t edits, std::string_view written, std::string_view meant) {
    const auto [shorter, longer] = std::minmax({written.size(), meant.size()});
    return longer - shorter <= edits && text::edit_distance(written, meant) <= edits;
}

/// In a short name, another consonant usually makes another word, as in `gate`, `hole` and `mood`.
bool changes_a_consonant(std::string_view written, std::string_view meant) {
    if (meant.size() > 4 || written.size() != meant.size() || std::ranges::is_permutation(written, meant)) return false;
    const auto is_vowel = [](char letter) { return std::string_view("aeiouy").find(letter) != std::string_view::npos; };
    for (std::size_t i = 0; i < meant.size(); ++i) {
        if (text::edit_distance(written.substr(i, 1), meant.substr(i, 1)) > 0 && !is_vowel(written[i])) return true;
    }
    return false;
}

/// For a name that comes with the parameters of `meant`. A long name is known by the rest, even with two edits.
bool is_slip_for(std::string_view written, std::string_view meant) {
    return is_within(meant.size() >= 7 ? 2 : 1, written, meant);
}

/// For a name that is all there is to go by.
bool is_plain_slip_for(std::string_view written, std::string_view meant) {
    static const Words other_words{"anger",   "beaming", "beating", "block",   "court",   "dagger", "dancer", "exits",
                                   "fearing", "flock",   "flood",   "healthy", "hearing", "hearth", "heath",  "intend",
                                   "invent",  "lock",    "mount",   "nearing", "pray",    "ranger", "seeds",  "spend",
                                   "steed",   "tearing", "thread",  "treat",   "wealth",  "wearing"};
    return is_within(1, written, meant) && !changes_a_consonant(written, meant) && !lists(other_words, written);
}

Words parameters_of(const Component& component) {
    Words keys;
    for (const Member& member : component.parameters.members()) {
        if (member.key != "description" && member.key != "extras") keys.emplace_back(member.key);
    }
    return keys;
}

bool is_meant_as(const BuiltInKind& built_in, std::string_view kind, const Words& given) {
    const auto is_taken = [&](std::string_view key) {
        return lists(built_in.required, key) || lists(built_in.optional, key);
    };
    const auto is_given = [&](std::string_view key) { return lists(given, key); };
    if (!std::ranges::all_of(given, is_taken) || !std::ranges::all_of(built_in.required, is_given)) return false;
    return given.empty() ? is_plain_slip_for(kind, built_in.kind) : is_slip_for(kind, built_in.kind);
}

/// Only a required one, since a game that runs a built-in kind itself may give it parameters of its own.
std::optional<Misspelling> misspelt_parameter(const BuiltInKind& built_in, const Words& given) {
    for (const std::string_view meant : built_in.required) {
        if (lists(given, meant)) continue;
        for (const std::string_view key : given) {
            if (is_plain_slip_for(key, meant)) return Misspelling{key, meant};
        }
    }
    return std::nullopt;
}

}  // namespace

std::span<const Value> fixed_position(const Component& target) {
    if (target.kind != "point") return {};
    return target.parameters["position"].items();
}

std::string_view open_tag(const Component& target) {
    const Value& given = target.parameters;
    const bool is_narrowed = !given["team"].is_null() || !given["range"].is_null() || given["visible"].flag();
    return target.kind == "nearest" && !is_narrowed ? given["tag"].text() : std::string_view();
}

bool holds_target(std::string_view parameter) { return parameter == "target" || parameter == "protect"; }

std::span<const BuiltInKind> built_in_kinds() {
    static const std::vector<BuiltInKind> kinds = list_built_in_kinds();
    return kinds;
}

std::optional<Misspelling> find_misspelling(const Component& component, Role role) {
    const Words given = parameters_of(component);
    for (const BuiltInKind& one : built_in_kinds()) {
        if (one.role == role && one.kind == component.kind) return misspelt_parameter(one, given);
    }
    for (const BuiltInKind& one : built_in_kinds()) {
        if (one.role == role && is_meant_as(one, component.kind, given)) return Misspelling{.meant = one.kind};
    }
    return std::nullopt;
}

bool mentions_self(const Value& parameters) {
    return parameters.text().find("self") != std::string_view::npos ||
           std::ranges::any_of(parameters.items(), mentions_self) ||
           std::ranges::any_of(parameters.members(), mentions_self, &Member::value);
}

}  // namespace ploy::model
