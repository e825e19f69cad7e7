#include <algorithm>

#include "ploy/core/text.hpp"
#include "state.hpp"

// Obstacles, markers and pickups that come and go.
namespace ploy::sim::detail {

Result<std::shared_ptr<const body::Scenery>> scenery_after(const WorldState& state, const model::SceneEvent& event,
                                                           const Path& path) {
    if (event.add_objects.empty() && event.remove_objects.empty()) return state.scenery;
    const auto scenery = std::make_shared<body::Scenery>(*state.scenery);
    for (const bool present : {false, true}) {
        const std::vector<std::string>& names = present ? event.add_objects : event.remove_objects;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (const Result<> set = scenery->set_present(names[i], present); !set)
                return placed(set.error(), path / (present ? "add_objects" : "remove_objects") / i);
        }
    }
    return std::shared_ptr<const body::Scenery>(scenery);
}

void set_scenery(WorldState& state, std::shared_ptr<const body::Scenery> scenery) {
    if (scenery == state.scenery) return;
    const std::shared_ptr<const body::Scenery> old =
        std::exchange(state.scenery, with_doors_open(state, std::move(scenery)));
    for (std::size_t i = 0; i < state.items.size(); ++i) {
        Item& item = state.items[i];
        const bool absent = state.scenery->heaps[item.heap].absent;
        if (absent != old->heaps[item.heap].absent) absent ? hide_item(state, item) : show_item(state, i);
    }
    add_items(state, old->heaps.size());
    if (state.scenery->obstacles != old->obstacles) survey_ways(state);
}

void survey_ways(WorldState& state) {
    const Content& content = *state.content;
    if (!content.distances.is_straight()) {
        state.ways = body::Ways(content.distances);
    } else if (content.path_finder) {
        state.ways = body::Ways(content.path_finder, content.dimensions);
    } else {
        state.ways = body::Ways(state.scenery->obstacles, content.dimensions);
    }
    state.things.set_distances(state.ways.distances());
}

const Distances& distances_for(const WorldState& state, const body::Actor& actor) {
    float widest = 0;
    for (const Character& character : state.characters) {
        const body::Physique& self = character.actor.physique();
        if (!self.destroyed) widest = std::max(widest, self.body.radius);
    }
    for (const Item& item : state.items) {
        if (item.presence.handle.valid()) widest = std::max(widest, item.presence.body.radius);
    }
    body::Walker walker = actor.walker(widest);
    walker.can_move = actor.stage_state().could_move;
    return state.ways.distances(walker);
}

}  // namespace ploy::sim::detail

namespace ploy {

Result<> World::add_object(const model::Component& object) {
    const Registry& registry = state_->content->species_cache->library().registry();
    model::Document alone;
    alone.scenes.push_back({.name = "scene", .objects = {object}});
    Validation validation = validate(alone, {.registry = &registry});
    const auto more = has_errors(validation.diagnostics) ? Error(std::move(validation.diagnostics))
                                                         : body::load_scenery({&object, 1}, registry, {}, dimensions());
    if (!more) {
        // Their paths are not the world's document's.
        Error error = more.error();
        for (Diagnostic& diagnostic : error.diagnostics) diagnostic.path = {};
        return error;
    }
    if (!more->routes.empty() && state_->scenery->route(more->routes[0]->name))
        return Error("this scene already has a route " + text::quote(more->routes[0]->name) + "; use another name");
    const auto scenery = std::make_shared<body::Scenery>(*state_->scenery);
    scenery->append(*more);
    sim::detail::set_scenery(*state_, scenery);
    return {};
}

Result<> World::set_object_present(std::string_view name, bool present) {
    const auto scenery = std::make_shared<body::Scenery>(*state_->scenery);
    if (Result<> set = scenery->set_present(name, present); !set) return set;
    sim::detail::set_scenery(*state_, scenery);
    return {};
}

}  // namespace ploy
