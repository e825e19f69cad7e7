#include "ploy/sim/world.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "ploy/body/detail/digest.hpp"
#include "ploy/core/text.hpp"
#include "state.hpp"

namespace ploy {
namespace {

using sim::Handle;
using sim::detail::Character;

/// Seconds, for a scene without a `duration`.
constexpr double usual_duration = 30;
constexpr double most_ticks = 1e15;

Error stale_handle() { return Error("that handle is stale: its agent has left the world, or was never in it"); }

}  // namespace

World::World(std::unique_ptr<sim::detail::WorldState> state) : state_(std::move(state)) {}
World::World(const World& other) : state_(std::make_unique<sim::detail::WorldState>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (this != &other) state_ = std::make_unique<sim::detail::WorldState>(*other.state_);
    return *this;
}

Result<World> World::load(const model::Document& document, const WorldOptions& options) {
    const auto species_cache = sim::detail::validated_cache(document, options.library);
    auto state = species_cache ? sim::detail::load_state(*species_cache, options) : species_cache.error();
    if (!state) return state.error();
    return World(*std::move(state));
}

Result<> World::step(const ParallelFor& parallel_for, Profiler* profiler) {
    return sim::detail::step(*state_, parallel_for, profiler);
}
std::int64_t World::ticks() const { return state_->tick; }
double World::tick_rate() const { return state_->content->tick_rate; }
int World::dimensions() const { return state_->content->dimensions; }
const model::Scene& World::scene() const { return state_->content->scene; }
const model::Document& World::document() const { return state_->content->species_cache->document(); }

std::int64_t World::length() const {
    if (scene().duration) return std::llround(std::min(*scene().duration * tick_rate(), most_ticks));
    // Long enough for the last thing that the scene plans to have its effect.
    std::int64_t last = 0;
    for (const model::SceneEvent& event : scene().events) last = std::max(last, event.tick);
    for (const model::Spawn& spawn : scene().spawns) last = std::max(last, spawn.tick.value_or(0));
    for (const model::SceneThing& thing : scene().things) last = std::max(last, thing.tick.value_or(0));
    const double usual = usual_duration * tick_rate();
    return std::llround(std::min(std::max(usual, static_cast<double>(last) + usual / 3), most_ticks));
}

bool World::decided() const {
    const auto standing = std::ranges::count_if(state_->teams, [](const auto& team) { return team.living > 0; });
    const bool all_here = state_->next_spawn == scene().spawns.size();
    return state_->any_destroyed && all_here && state_->teams.size() > 1 && standing <= 1;
}

std::optional<std::string_view> World::winner() const {
    const auto found = std::ranges::find_if(state_->teams, [](const auto& team) { return team.living > 0; });
    if (!decided() || found == state_->teams.end()) return std::nullopt;
    return found->name;
}

std::uint64_t World::hash() const {
    body::Digest digest;
    digest(static_cast<std::uint64_t>(state_->tick), state_->streams);
    for (const Character& character : state_->characters) digest(character.actor);
    for (const sim::detail::Item& item : state_->items) {
        digest(item.presence.handle, item.presence.body, static_cast<std::uint64_t>(item.back_at.value_or(-1)));
    }
    if (state_->things.size() > 0) digest(state_->things.hash(), state_->added_things);
    if (state_->scenery != state_->content->scenery) {
        for (const body::Obstacle& obstacle : state_->scenery->obstacles)
            digest(obstacle.from, obstacle.to, obstacle.radius);
    }
    for (const Noise& noise : state_->due_noises) {
        digest(sim::Vec(noise.position[0], noise.position[1], noise.position[2]),
               std::bit_cast<std::uint64_t>(noise.loudness), static_cast<std::uint64_t>(noise.maker.tags[0]));
    }
    for (const sim::Vec focus : state_->level_of_detail.foci) digest(focus);
    for (const auto& band : state_->level_of_detail.bands)
        digest(band.beyond, static_cast<std::uint32_t>(band.think_interval));
    state_->attacks.hash(digest);
    return digest.value();
}

Result<sim::AgentView> World::agent(Handle handle) const {
    const auto place = state_->index_in(sim::detail::Location::List::agents, handle);
    if (!place) return stale_handle();
    return agent_at(*place);
}

Result<Distances> World::distances(Handle agent) const {
    const Character* character = state_->character(agent);
    if (!character) return stale_handle();
    return sim::detail::distances_for(*state_, character->actor);
}

Result<Handle> World::find(std::string_view name) const {
    const auto found = std::ranges::find(state_->characters, name, &Character::name);
    if (found != state_->characters.end()) return found->handle();
    return Error("there is no agent " + text::quote(name) + text::suggest(name, text::names_of(state_->characters)));
}

void World::annotate(bool on) {
    state_->annotating = on;
    for (Character& character : state_->characters) character.actor.annotate(on);
}

Result<> World::annotate(Handle agent, bool on) {
    Character* character = state_->character(agent);
    if (!character) return stale_handle();
    character->actor.annotate(on);
    return {};
}

const body::LevelOfDetail& World::level_of_detail() const { return state_->level_of_detail; }

Result<> World::set_level_of_detail(const body::LevelOfDetail& detail) {
    if (Result<> checked = detail.check(); !checked) return checked;
    if (detail.bands.empty() && !state_->level_of_detail.bands.empty()) {
        for (Character& character : state_->characters) character.actor.mind().set_think_interval(1);
    }
    state_->level_of_detail = detail;
    return {};
}

Result<Handle> World::add(const model::Spawn& spawn) {
    if (std::ranges::find(state_->characters, body::Tag(spawn.name), &Character::group) != state_->characters.end()) {
        return Error("the world already has " + text::quote(spawn.name) + "; give the spawn another name");
    }
    return sim::detail::add_spawn(*state_, spawn, {});
}

Result<> World::remove(Handle agent) {
    if (!state_->character(agent)) return stale_handle();
    sim::detail::remove_characters(*state_, [&](const Character& character) { return character.handle() == agent; });
    return {};
}

Result<> World::teleport(Handle agent, sim::Vec position) {
    Character* character = state_->character(agent);
    if (!character) return stale_handle();
    const auto checked = sim::detail::to_position(*state_, {position.x, position.y, position.z}, {});
    if (!checked) return checked.error();
    character->actor.teleport(*checked);
    return {};
}

std::span<const std::shared_ptr<const body::PatrolRoute>> World::routes() const { return state_->scenery->routes; }

Result<> World::set_route(Handle agent, std::string_view route) {
    Character* character = state_->character(agent);
    if (!character) return stale_handle();
    if (route.empty()) return character->actor.set_route(nullptr);
    const auto found = state_->scenery->route(route);
    return found ? character->actor.set_route(*found) : found.error();
}

Result<> World::apply(Handle agent, const model::SceneEvent& event) {
    Character* character = state_->character(agent);
    if (!character) return stale_handle();
    if (event.thing) return Error("an event is about an agent or a `thing`, not both; apply it without the agent");
    const auto scenery = sim::detail::scenery_after(*state_, event, {});
    if (!scenery) return scenery.error();
    const auto noise = sim::detail::noise_of(*state_, event, {});
    if (!noise) return noise.error();
    state_->scratch.surroundings.publish(*state_);
    Character changed = *character;
    if (auto made = sim::detail::change(*state_, changed, event, {}); !made) return made;
    *character = std::move(changed);
    sim::detail::set_scenery(*state_, *scenery);
    if (*noise) state_->due_noises.push_back(**noise);
    return event.leave.value_or(false) ? remove(agent) : Result<>();
}

Result<> World::apply(const model::SceneEvent& event) {
    model::SceneEvent usable{.tick = event.tick,
                             .notes = event.notes,
                             .thing = event.thing,
                             .add_objects = event.add_objects,
                             .remove_objects = event.remove_objects,
                             .noise = event.noise};
    if (event.thing)
        std::tie(usable.set, usable.teleport, usable.leave) = std::tie(event.set, event.teleport, event.leave);
    if (usable != event) {
        return Error(
            "without an agent, an event can only make a `noise`, add and remove objects, and `set`, `teleport` or "
            "`leave` a `thing`");
    }
    const auto scenery = sim::detail::scenery_after(*state_, event, {});
    if (!scenery) return scenery.error();
    const auto noise = sim::detail::noise_of(*state_, event, {});
    if (!noise) return noise.error();
    if (auto made = sim::detail::change_things(*state_, event, {}); !made) return made;
    sim::detail::set_scenery(*state_, *scenery);
    if (*noise) state_->due_noises.push_back(**noise);
    return {};
}

Agent* World::mind(Handle agent) {
    Character* character = state_->character(agent);
    return character ? &character->actor.mind() : nullptr;
}

}  // namespace ploy
