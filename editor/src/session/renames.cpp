#include "session/renames.hpp"

#include <algorithm>
#include <array>

#include "document/names_in_scope.hpp"

namespace ploy::editor {
namespace {

struct PlacedName {
    std::string name;
    /// The indices of its slot, of the part there and of itself, which a rename leaves alone.
    std::array<std::size_t, 3> place;
};

constexpr std::size_t no_place = SIZE_MAX;

template <class Item>
void add_names(std::vector<PlacedName>& names, const std::vector<Item>& items, const std::string& prefix = {},
               std::size_t slot = no_place, std::size_t part = no_place) {
    for (const Item& item : items) names.push_back({prefix + item.name, {slot, part, index_in(items, item)}});
}

template <class Owner>
void add_behaviour(std::vector<PlacedName>& names, const Owner& owner, ItemKind kind, const auto&... place) {
    if (kind == ItemKind::fact) add_names(names, owner.facts, place...);
    if (kind == ItemKind::action) add_names(names, owner.actions, place...);
    if (kind == ItemKind::goal) add_names(names, owner.goals, place...);
}

void add_things(std::vector<PlacedName>& names, const model::Document& document, const model::Scene& scene,
                ItemKind kind) {
    if (kind == ItemKind::thing) return add_names(names, scene.things);
    for (const model::SceneThing& thing : scene.things) {
        if (const model::ThingType* type = find_named(document.thing_types, thing.type))
            add_behaviour(names, *type, kind, thing.name + '.', no_place - 1, index_in(scene.things, thing));
    }
}

std::vector<PlacedName> placed_names(const NameScope& scope, ItemKind kind) {
    const model::Document& document = scope.document;
    std::vector<PlacedName> names;
    if (kind == ItemKind::agent) add_names(names, document.agents);
    if (kind == ItemKind::scene) add_names(names, document.scenes);
    add_behaviour(names, document, kind);
    for (const model::ThingType& type : document.thing_types)
        add_behaviour(names, type, kind, type.name + '.', no_place, index_in(document.thing_types, type));
    if (scope.scene && *scope.scene < document.scenes.size())
        add_things(names, document, document.scenes[*scope.scene], kind);
    const model::Agent* agent = find_named(document.agents, scope.agent);
    if (agent == nullptr) return names;
    for (const model::Slot& slot : agent->slots) {
        const std::size_t index = index_in(agent->slots, slot);
        if (kind == ItemKind::fact) names.push_back({slot.name, {index, no_place, no_place}});
        if (const model::Part* part = slot.part ? find_named(document.parts, *slot.part) : nullptr)
            add_behaviour(names, *part, kind, slot.name + '.', index, index_in(document.parts, *part));
    }
    return names;
}

}  // namespace

std::string name_after_edit(const NameScope& before, const NameScope& after, ItemKind kind, const std::string& name) {
    if (name.empty()) return name;
    const std::vector<PlacedName> were = placed_names(before, kind);
    const std::vector<PlacedName> are = placed_names(after, kind);
    const PlacedName* old = find_named(were, name);
    if (old == nullptr || were.size() != are.size() || find_named(are, name) != nullptr) return name;
    const auto successor = std::ranges::find(are, old->place, &PlacedName::place);
    return successor != are.end() && find_named(were, successor->name) == nullptr ? successor->name : name;
}

}  // namespace ploy::editor
