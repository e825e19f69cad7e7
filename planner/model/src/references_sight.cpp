#include "references_sight.hpp"

#include <numeric>

#include "ploy/core/text.hpp"
#include "ploy/model/families.hpp"

namespace ploy::model::detail {
namespace {

std::vector<Path> value_among(const std::vector<std::string>& values, std::string_view value, const Path& holder) {
    const auto found = std::ranges::find(values, value);
    if (found == values.end()) return {};
    return {holder / "values" / static_cast<std::size_t>(found - values.begin())};
}

}  // namespace

Sight::Sight(const Document& document) : document_(document) {
    const auto add_fittings = [&](const std::vector<SceneEvent>& events) {
        for (const SceneEvent& event : events) fitted_.insert(fitted_.end(), event.fit.begin(), event.fit.end());
    };
    for (const Scene& one : document.scenes) add_fittings(one.events);
    for (const Check& check : document.checks) add_fittings(check.events);
    see_all_agents();
}

void Sight::see_all_agents() {
    agents.resize(document_.agents.size());
    std::iota(agents.begin(), agents.end(), 0);
}

void Sight::see_agent(const std::optional<std::string>& name) {
    const auto index = name ? index_named(document_.agents, *name) : std::optional<std::size_t>(0);
    if (index && *index < document_.agents.size()) {
        agents = {*index};
    } else {
        see_all_agents();
    }
}

void Sight::see_wearers_of(const Part& worn) {
    see_all_agents();
    std::erase_if(agents, [&](std::size_t agent) {
        return std::ranges::none_of(document_.agents[agent].slots,
                                    [&](const Slot& slot) { return slot.part == worn.name; });
    });
    if (agents.empty()) see_all_agents();
}

Owner Sight::file() const { return {{}, &document_.facts, &document_.actions, &document_.goals}; }

Owner Sight::part_owner(std::size_t index) const {
    const Part& one = document_.parts[index];
    return {Path() / "parts" / index, &one.facts, &one.actions, &one.goals};
}

std::vector<Owner> Sight::type_named(std::string_view name) const {
    const auto index = index_named(document_.thing_types, name);
    if (!index) return {};
    const ThingType& one = document_.thing_types[*index];
    return {{Path() / "thing_types" / *index, &one.facts, &one.actions, &one.goals}};
}

std::vector<Owner> Sight::own() const {
    if (part) return {part_owner(*part)};
    return type ? type_named(*type) : std::vector<Owner>();
}

std::vector<Path> Sight::slots_named(std::string_view name) const {
    std::vector<Path> slots;
    for (const std::size_t agent : agents)
        append(slots, paths_named(document_.agents[agent].slots, name, Path() / "agents" / agent / "slots"));
    return slots;
}

std::vector<std::size_t> Sight::parts_in(std::string_view slot_name) const {
    if (slot_name == "self" && part) return {*part};
    std::vector<std::size_t> parts;
    for (const std::size_t agent : agents) {
        for (const Slot& slot : document_.agents[agent].slots) {
            if (slot.name != slot_name || !slot.part) continue;
            if (const auto index = index_named(document_.parts, *slot.part)) parts.push_back(*index);
        }
    }
    for (const Fitting& fit : fitted_) {
        const auto index = fit.slot == slot_name ? index_named(document_.parts, fit.part) : std::nullopt;
        if (index) parts.push_back(*index);
    }
    return parts;
}

std::optional<OwnedName> Sight::thing_named(std::string_view name) const {
    if (!scene) return std::nullopt;
    const Scene& around = document_.scenes[*scene];
    const Path path = Path() / "scenes" / *scene;
    for (const std::string_view whole : {name, name.substr(0, name.rfind('#'))}) {
        if (const auto thing = index_named(around.things, whole))
            return OwnedName{whole.size(), {path / "things" / *thing}, type_named(around.things[*thing].type)};
        const auto spawn = index_named(around.spawns, whole);
        if (!spawn || document_.agents.empty()) continue;
        const std::optional<std::string>& kind = around.spawns[*spawn].agent;
        const Agent* agent = kind ? text::item_named(document_.agents, *kind) : document_.agents.data();
        if (agent && agent->thing_type)
            return OwnedName{whole.size(), {path / "spawns" / *spawn}, type_named(*agent->thing_type)};
    }
    return std::nullopt;
}

std::vector<Path> Sight::objects_named(std::string_view name) const {
    if (!scene) return {};
    std::vector<Path> objects;
    const std::vector<Component>& all = document_.scenes[*scene].objects;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].parameters["name"].text() == name) objects.push_back(Path() / "scenes" / *scene / "objects" / i);
    }
    return objects;
}

OwnedName Sight::split(std::string_view name, bool is_of_types) const {
    const std::size_t first = name.find('.');
    if (first == std::string_view::npos) return {.owners = {file()}};
    const std::string_view head = name.substr(0, first);
    if (head == "self") return {.owners = own(), .member = first + 1};
    if (head == "it" && !counted.empty()) return {.owners = type_named(counted.back()), .member = first + 1};
    OwnedName of_slot{first, slots_named(head), {}, first + 1};
    for (const std::size_t index : parts_in(head)) of_slot.owners.push_back(part_owner(index));
    if (!of_slot.head_meanings.empty()) return of_slot;
    // The names of things and their types may hold dots.
    for (std::size_t dot = first; dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        const std::vector<Owner> types = type_named(name.substr(0, dot));
        if (auto thing = is_of_types && !types.empty() ? std::nullopt : thing_named(name.substr(0, dot))) {
            thing->member = dot + 1;
            return *std::move(thing);
        }
        if (!types.empty()) return {dot, {types.front().path}, types, dot + 1};
    }
    return of_slot;
}

OwnedName Sight::split_fact(std::string_view name) const {
    return is_in_thing ? OwnedName{.owners = own()} : split(name);
}

std::vector<Path> Sight::list_value(const std::optional<std::string>& list, std::string_view value) const {
    const auto index = list ? index_named(document_.lists, *list) : std::nullopt;
    return index ? value_among(document_.lists[*index].values, value, Path() / "lists" / *index) : std::vector<Path>();
}

std::vector<Path> Sight::values_in(const Owner& owner, std::string_view fact, std::string_view value) const {
    const auto index = index_named(*owner.facts, fact);
    if (!index) return {};
    const Fact& found = (*owner.facts)[*index];
    return found.of ? list_value(found.of, value) : value_among(found.values, value, owner.path / "facts" / *index);
}

std::vector<Path> Sight::values_of(std::string_view fact, std::string_view value) const {
    if (fact == each) return list_value(each, value);
    fact = split_subscript(fact).family;
    std::vector<Path> meanings;
    for (const std::size_t index : is_in_thing ? std::vector<std::size_t>() : parts_in(fact))
        append(meanings, paths_named(document_.parts[index].states, value, Path() / "parts" / index / "states"));
    const OwnedName name = split_fact(fact);
    for (const Owner& owner : name.owners) append(meanings, values_in(owner, fact.substr(name.member), value));
    return meanings;
}

std::vector<Path> Sight::indices_of(std::string_view family, std::string_view value) const {
    std::vector<Path> meanings;
    const OwnedName name = split_fact(family);
    for (const Owner& owner : name.owners) {
        if (const Fact* fact = text::item_named(*owner.facts, family.substr(name.member)))
            append(meanings, list_value(fact->each, value));
    }
    return meanings;
}

}  // namespace ploy::model::detail
