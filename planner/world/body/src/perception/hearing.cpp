#include <algorithm>

#include "body_system.hpp"
#include "perception/recall.hpp"
#include "values.hpp"

// Footsteps, the game's noises, and the walls that muffle them.
namespace ploy::body {

std::optional<Noise> footsteps_of(const Actor& actor) {
    const std::optional<Quantity>& per_speed = actor.species().data().footsteps;
    const Physique& self = actor.physique();
    if (!per_speed || self.destroyed) return std::nullopt;
    const double loudness = double{value_of(*per_speed, actor.mind().state())} * steering::length(self.body.velocity);
    if (!(loudness > 0)) return std::nullopt;
    return Noise{to_point(self.body.position), loudness, subject_of(self, Side::enemy), actor.mind().team(), false};
}

double BodySystem::walls_between(const Point& noise, const Point& listener) {
    const Vec from(noise[0], noise[1], setting_->planar ? 0 : noise[2]);
    const Vec to(listener[0], listener[1], setting_->planar ? 0 : listener[2]);
    const steering::ObstacleTree& obstacles = paths.obstacles();
    if (obstacles.obstacles().empty() || !is_sound(from)) return 0;
    double walls = 0;
    obstacles.each_along(from, to, 0, [&](std::uint32_t index) {
        if (!steering::is_clear<3>(obstacles.obstacles().subspan(index, 1), from, to)) ++walls;
        return 1.0F;
    });
    return walls;
}

void BodySystem::identify(const Agent& agent, Subject& subject) {
    if (is_wreck(agent)) return;
    const Label type = subject.tags[1];
    subject = subject_of(actor_of(agent).physique(), Side::enemy);
    subject.tags.back() = type;
}

void BodySystem::list_listeners(std::span<Actor* const> actors) {
    earshot_.clear();
    for (Actor* actor : actors) {
        if (actor && actor->species().data().perceives && !actor->physique().destroyed)
            earshot_.add(*actor->mind().core(), to_point(actor->physique().body.position));
    }
}

void BodySystem::sound_footsteps() {
    const auto has_footsteps = [](const SpeciesData& species) { return species.footsteps.has_value(); };
    if (!roster_.has(has_footsteps)) return;
    const ploy::detail::Zones zones(minds.options.profiler, TickPhase::sense);
    list_listeners(roster_.pick([](const SpeciesData& species) { return species.perceives; }));
    for (const Actor* actor : roster_.pick(has_footsteps)) {
        if (const auto noise = footsteps_of(*actor)) earshot_.make(*noise, this);
    }
}

Result<> BodySystem::make_noises(std::span<Actor* const> actors, const Surroundings& world,
                                 std::span<const Noise> noises) {
    if (Result<> checked = check_obstacles(world); !checked) return checked;
    for (const Noise& noise : noises) {
        if (Result<> checked = ploy::detail::check_noise(noise); !checked) return checked;
    }
    set_scene(world, setting_ ? setting_->dt : 0);
    list_listeners(actors);
    for (const Noise& noise : noises) earshot_.make(noise, this);
    return {};
}

}  // namespace ploy::body
