#include "ploy/core/text.hpp"
#include "state.hpp"

// Things that take objects out of the scene and put them back.
namespace ploy::sim::detail {

Result<> check_door(const WorldState& state, const model::SceneThing& thing, const Path& path) {
    if (thing.opens.empty()) return {};
    const Domain& domain = state.things.domain();
    const auto open = domain.find_fact(thing.type + ".open");
    if (!open || domain[*open].type != model::FactType::boolean) {
        return Error(Diagnostic{"a door needs a bool fact `open`; add it to the type " + text::quote(thing.type),
                                path / "opens"});
    }
    body::Scenery scenery = *state.scenery;
    for (std::size_t i = 0; i < thing.opens.size(); ++i) {
        if (const Result<> set = scenery.set_present(thing.opens[i], true); !set)
            return placed(set.error(), path / "opens" / i);
    }
    return {};
}

void add_doors(WorldState& state, Thing thing, const model::SceneThing& written) {
    for (const std::string& object : written.opens) state.doors.push_back({thing, object});
}

void swing_doors(WorldState& state) {
    std::shared_ptr<body::Scenery> changed;
    for (Door& door : state.doors) {
        // One that has gone leaves its objects as they are.
        if (!state.things.contains(door.thing)) continue;
        const bool is_open = state.things.get(door.thing, "open") == 1;
        if (std::exchange(door.was_open, is_open) == is_open) continue;
        if (!changed) changed = std::make_shared<body::Scenery>(*state.scenery);
        changed->set_present(door.object, !is_open);
    }
    if (changed) set_scenery(state, changed);
}

std::shared_ptr<const body::Scenery> with_doors_open(const WorldState& state,
                                                     std::shared_ptr<const body::Scenery> scenery) {
    std::shared_ptr<body::Scenery> cleared;
    for (const Door& door : state.doors) {
        if (door.was_open != true || !state.things.contains(door.thing)) continue;
        if (!cleared) cleared = std::make_shared<body::Scenery>(*scenery);
        cleared->set_present(door.object, false);
    }
    if (cleared) return cleared;
    return scenery;
}

}  // namespace ploy::sim::detail

ploy::sim::DoorStates ploy::sim::door_states(std::span<const model::Assignment> set) {
    constexpr std::string_view suffix = ".open";
    DoorStates doors;
    for (const auto& [fact, value] : set) {
        if (const bool* open = std::get_if<bool>(&value); open && fact.ends_with(suffix))
            doors[fact.substr(0, fact.size() - suffix.size())] = *open;
    }
    return doors;
}
