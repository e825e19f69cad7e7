#include <algorithm>

#include "ploy/core/text.hpp"
#include "state.hpp"

// A world's things: the scene's own, and the agents and items that are things too.
namespace ploy::sim::detail {
namespace {

Point point_of(Vec position) { return {position.x, position.y, position.z}; }

/// Keeps all its digits, which a body's position does not.
Result<Point> to_point(const WorldState& state, const model::Coordinates& coordinates, const Path& path) {
    if (const auto sound = to_position(state, coordinates, path); !sound) return sound.error();
    const bool deep = coordinates.size() == 3 && state.content->dimensions == 3;
    return Point{coordinates[0], coordinates[1], deep ? coordinates[2] : 0};
}

Result<> place_thing(const WorldState& state, Things& things, PlacedThing thing, const Path& path) {
    const auto position = to_point(state, {thing.position.begin(), thing.position.end()}, path / "position");
    if (!position) return position.error();
    thing.position = *position;
    return placed(thing.add_to(things).error(), path);
}

/// A `nearest` target with such a tag must go on finding agents, which only the Stage can.
bool is_tag_of_agents(const WorldState& state, std::string_view tag) {
    const auto has_it = [&](const model::Spawn& spawn) { return spawn.name == tag || spawn.team == tag; };
    const model::Document& document = state.content->species_cache->document();
    return std::ranges::any_of(state.content->scene.spawns, has_it) || text::item_named(document.agents, tag) ||
           (document.agents.empty() && tag == "agent");
}

/// True if it has been added. `type` may refer to nothing.
bool enter(Things& things, const body::Presence& presence, ThingTypeId type, const std::string& name) {
    const Thing thing = body::to_thing(presence.handle);
    if (things.contains(thing) && things.type_of(thing) != type) things.remove(thing);
    return type.valid() && !things.contains(thing) && things.add(thing, type, point_of(presence.body.position), name);
}

ThingTypeId type_named(const Things& things, std::string_view name) {
    const auto types = things.domain().thing_types();
    const auto found = std::ranges::find(types, name, &ThingTypeInfo::name);
    return found == types.end() ? ThingTypeId()
                                : things.domain().id_of(ThingTypeId(static_cast<std::size_t>(found - types.begin())));
}

Result<std::vector<Thing>> things_named(const Things& things, const std::string& name) {
    std::vector<Thing> meant = things.all();
    std::erase_if(meant, [&](Thing thing) {
        const std::string own = things.name(thing);
        return own != name && std::string_view(own).substr(0, own.rfind('#')) != name;
    });
    if (meant.empty()) return things.find(name).error();
    return meant;
}

}  // namespace

Result<WorldState> empty_state(const std::shared_ptr<const Content>& content) {
    const std::vector<model::Spawn>& spawns = content->scene.spawns;
    // Any of the file's agents will do, and one of the scene's is compiled anyway.
    const auto species = content->species_cache->species(spawns.empty() ? "" : spawns.front().agent.value_or(""));
    if (!species) return placed(species.error(), spawns.empty() ? Path() : content->path / "spawns" / 0 / "agent");
    WorldState state{content, Things(species->blueprint().domain())};
    survey_ways(state);
    return state;
}

Result<> add_due_things(WorldState& state) {
    const Content& content = *state.content;
    Result<> result;
    for (; state.next_thing < content.things.size(); ++state.next_thing) {
        const DueThing& due = content.things[state.next_thing];
        if (due.tick > state.tick) break;
        PlacedThing thing = due.placed;
        thing.written = &content.scene.things[due.index];
        const Result<> added = place_thing(state, state.things, thing, content.path / "things" / due.index);
        if (added) add_doors(state, thing.thing, *thing.written);
        if (result) result = added;
    }
    return result;
}

void enter_as_thing(WorldState& state, const Character& character) {
    const Agent& mind = character.actor.mind();
    const body::Physique& self = character.actor.physique();
    const std::optional<std::string>& is = mind.domain().agent().thing_type;
    const ThingTypeId type = is && !self.destroyed ? type_named(state.things, *is) : ThingTypeId();
    if (!enter(state.things, self, type, character.name)) return;
    // Its own ticks keep these in line, but others may plan before its first.
    const Domain& domain = state.things.domain();
    for (const FactId fact : domain[type].facts) {
        const FactInfo& info = domain[fact];
        const auto own = mind.domain().find_fact(info.name.substr(domain[type].name.size() + 1));
        if (!own || mind.domain()[*own].type != info.type || mind.domain()[*own].values != info.values) continue;
        state.things.set(body::to_thing(self.handle), fact, std::clamp(mind.get(*own), info.min, info.max));
    }
}

void enter_as_thing(WorldState& state, const Item& item) {
    if (!item.presence.handle.valid()) return;
    const std::string& tag = state.scenery->heaps[item.heap].tag;
    ThingTypeId type = type_named(state.things, tag);
    if (type.valid() && state.things.domain()[type].is_tag && is_tag_of_agents(state, tag)) type = {};
    enter(state.things, item.presence, type, item.name);
}

Result<> move_thing(WorldState& state, Thing thing, const model::Coordinates& position, const Path& path) {
    const auto point = to_point(state, position, path);
    if (!point) return point.error();
    if (Result<> moved = state.things.move(thing, *point); !moved) return moved;
    const Vec place((*point)[0], (*point)[1], (*point)[2]);
    const Handle handle = body::to_handle(thing);
    if (Character* character = state.character(handle)) character->actor.teleport(place);
    if (const auto item = state.index_in(Location::List::items, handle)) {
        state.items[*item].presence.body.position = place;
        state.scratch.surroundings.note_change(handle);
    }
    return {};
}

Result<> remove_thing(WorldState& state, Thing thing) {
    if (Result<> removed = state.things.remove(thing); !removed) return removed;
    const Handle handle = body::to_handle(thing);
    if (const auto item = state.index_in(Location::List::items, handle)) hide_item(state, state.items[*item]);
    if (state.character(handle)) remove_characters(state, [&](const Character& one) { return one.handle() == handle; });
    return {};
}

Result<> change_things(WorldState& state, const model::SceneEvent& event, const Path& path) {
    if (!event.thing) return {};
    const auto meant = things_named(state.things, *event.thing);
    if (!meant) return placed(meant.error(), path / "thing");
    if (const auto sound = to_point(state, event.teleport.value_or(model::Coordinates{0, 0}), path / "teleport");
        !sound)
        return sound.error();
    Things changed = state.things;
    for (const Thing thing : *meant) {
        for (const model::Assignment& assignment : event.set) {
            if (const Result<> set = changed.set(thing, assignment); !set)
                return placed(set.error(), path / "set" / assignment.fact);
        }
    }
    state.things = std::move(changed);
    for (const Thing thing : *meant) {
        if (event.teleport) move_thing(state, thing, *event.teleport, path);
        if (event.leave.value_or(false)) remove_thing(state, thing);
    }
    return {};
}

}  // namespace ploy::sim::detail

namespace ploy {

Result<Things> sim::things_at_start(const model::Document& document, const std::string& scene,
                                    const std::shared_ptr<const body::Library>& library, std::string_view agent,
                                    const DoorStates& doors) {
    using detail::SharedSpeciesCache;
    const auto cache = std::make_shared<SharedSpeciesCache>(document, library, SharedSpeciesCache::Tables::lazy);
    const auto content = detail::load_content(cache, {.scene = scene});
    const auto state = content ? detail::first_state(*content) : content.error();
    if (!state) return state.error();
    const auto species = cache->species(agent);
    if (!species) return species.error();
    for (const auto& [name, open] : doors) {
        // Whoever sets the facts reports a wrong name.
        if (const auto door = (*state)->things.find(name)) (void)(*state)->things.set(*door, {"open", open});
    }
    detail::swing_doors(**state);
    Things things = (*state)->things;
    things.set_distances(detail::distances_for(**state, body::Actor(*species, {})));
    return things;
}

const Things& World::things() const { return state_->things; }

Result<Thing> World::add_thing(const model::SceneThing& thing) {
    // Past any scene's own.
    constexpr std::uint64_t first_added = static_cast<std::uint64_t>(first_scene_thing) + (std::uint64_t{1} << 40U);
    if (thing.name.empty()) return Error("a thing needs a name");
    const auto has_name = [&](const sim::detail::DueThing& due) {
        return scene().things[due.index].name == thing.name;
    };
    if (sim::detail::things_named(things(), thing.name) ||
        std::ranges::any_of(std::span(state_->content->things).subspan(state_->next_thing), has_name)) {
        return Error("the world already has " + text::quote(thing.name) + "; give the thing another name");
    }
    if (thing.count.value_or(1) < 0 || !(thing.spread.value_or(0) >= 0))
        return Error("a thing's `count` and `spread` must be 0 or more");
    if (const auto sound = sim::detail::to_point(*state_, thing.position.value_or(model::Coordinates{0, 0}), {});
        !sound)
        return sound.error();

    if (const Result<> sound = sim::detail::check_door(*state_, thing, {}); !sound) return sound.error();

    model::Scene alone;
    alone.things.push_back(thing);
    Things changed = things();
    std::uint64_t next = first_added + state_->added_things;
    const Thing first = thing.count == 0 ? Thing::none : Thing{next};
    for (PlacedThing& member : scene_things(alone)) {
        member.thing = Thing{next++};
        if (const Result<> added = sim::detail::place_thing(*state_, changed, member, {}); !added) return added.error();
    }
    state_->things = std::move(changed);
    for (std::uint64_t added = first_added + state_->added_things; added < next; ++added)
        sim::detail::add_doors(*state_, Thing{added}, thing);
    state_->added_things = next - first_added;
    return first;
}

Result<> World::move_thing(Thing thing, sim::Vec position) {
    return sim::detail::move_thing(*state_, thing, {position.x, position.y, position.z}, {});
}

Result<> World::set_thing(Thing thing, const model::Assignment& assignment) {
    return state_->things.set(thing, assignment);
}

Result<> World::remove_thing(Thing thing) { return sim::detail::remove_thing(*state_, thing); }

}  // namespace ploy
