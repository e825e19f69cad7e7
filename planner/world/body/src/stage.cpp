#include "ploy/body/stage.hpp"

#include <algorithm>

#include "body_system.hpp"
#include "ploy/agent/detail/rebinding.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/reload.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/core/text.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

Result<> check_step(const Surroundings& world, float dt, const LevelOfDetail& detail) {
    constexpr float longest = 1e6F;
    if (Result<> checked = detail.check(); !checked) return checked;
    if (dt > 0 && dt <= longest) return check_obstacles(world);
    return Error("a time step must be above 0 and at most 1e6 seconds, not " + text::rounded(dt));
}

std::span<Actor* const> addresses_of(std::span<Actor> actors, std::vector<Actor*>& addresses) {
    addresses.clear();
    for (Actor& actor : actors) addresses.push_back(&actor);
    return addresses;
}

}  // namespace

Stage::Stage() : system_(std::make_unique<BodySystem>()) {}
Stage::Stage(const Stage& other) : Stage() { *this = other; }
Stage::~Stage() = default;

Stage& Stage::operator=(const Stage& other) {
    if (this == &other) return *this;
    options() = other.system_->minds.options;
    path_work_per_tick() = other.system_->paths.work_per_tick;
    level_of_detail() = other.system_->level_of_detail;
    return *this;
}

LevelOfDetail& Stage::level_of_detail() { return system_->level_of_detail; }
SchedulerOptions& Stage::options() { return system_->minds.options; }
steering::Work& Stage::path_work_per_tick() { return system_->paths.work_per_tick; }

Result<> Stage::step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things) {
    if (Result<> checked = check_step(world, dt, system_->level_of_detail); !checked)
        return system_->refuse(actors, checked);
    return system_->step(actors, world, dt, things);
}

Result<> Stage::step(std::span<Actor> actors, const Surroundings& world, float dt, Things* things) {
    return step(addresses_of(actors, system_->addresses), world, dt, things);
}

std::span<const std::size_t> Stage::eventful() const { return system_->eventful; }

Result<> Stage::make_noises(std::span<Actor* const> actors, const Surroundings& world, std::span<const Noise> noises) {
    return system_->make_noises(actors, world, noises);
}

Result<> Stage::make_noises(std::span<Actor> actors, const Surroundings& world, std::span<const Noise> noises) {
    return make_noises(addresses_of(actors, system_->addresses), world, noises);
}

void Stage::place(Actor& actor, const Surroundings& world, float dt) {
    if (std::exchange(actor.stage_state().placed, true)) return;
    actor.physique().joints.clear();
    Context context(actor, world, dt);
    for (const Hook& hook : actor.species().data().place_hooks) hook(context);
}

Result<> Stage::rebuild(Actor& actor, const Species& species, const Surroundings& world) {
    return system_->rebuild(addresses_of({&actor, 1}, system_->addresses), {&species, 1}, world);
}

Result<> Stage::reload(std::span<Actor* const> actors, SpeciesCache& species, const Surroundings& world) {
    std::vector<std::pair<Species, Species>> known;
    std::vector<Actor*> present;
    std::vector<Species> successors;
    for (Actor* actor : actors) {
        if (!actor) continue;
        auto found = std::ranges::find(known, actor->species(), &std::pair<Species, Species>::first);
        if (found == known.end()) {
            const Blueprint& old = actor->species().blueprint();
            const Result<Blueprint> build = reloaded_build(old.domain(), species.builds());
            const Result<Species> next = species.get(build ? Result<Blueprint>(build->inheriting(old)) : build);
            if (!next) return detail::noted(actor->mind(), next.error());
            found = known.insert(found, {actor->species(), *next});
        }
        const Blueprint& next = found->second.blueprint();
        if (Result<> bound = detail::check_still_bound(actor->mind(), next, detail::Unbound::host); !bound)
            return bound;
        present.push_back(actor);
        successors.push_back(found->second);
    }
    return system_->rebuild(present, successors, world);
}

Result<> Stage::reload(std::span<Actor> actors, SpeciesCache& species, const Surroundings& world) {
    return reload(addresses_of(actors, system_->addresses), species, world);
}

Result<> check_obstacles(const Surroundings& world) {
    const std::span<const Obstacle> obstacles = world.obstacles();
    const auto bad = std::ranges::find_if(obstacles, [](const Obstacle& obstacle) {
        return !is_sound(obstacle.from) || !is_sound(obstacle.to) || !is_amount(obstacle.radius);
    });
    if (bad == obstacles.end()) return {};
    return Error("obstacle " + std::to_string(bad - obstacles.begin()) +
                 " has a point that is not finite, or a radius that is negative or not finite");
}

}  // namespace ploy::body
