#include <algorithm>

#include "state.hpp"

// Resolves attacks against the SceneSurroundings, in the order in which they were made.
namespace ploy::sim::detail {
namespace {

using body::Attack;
using body::Presence;

/// Seconds for which an attack that is over can still be seen.
constexpr float afterglow = 0.2F;

bool can_hit(const Shot& shot, const Presence& other) {
    return other.is_agent() && other.handle != shot.owner.handle &&
           (shot.attack.payload.friendly_fire || other.team != shot.owner.team);
}

void hit(WorldState& state, const Shot& shot, const Presence& victim, Vec direction) {
    Resident& resident = *state.resident(victim.handle);
    const auto taken = resident.actor.hurt(shot.attack.payload, direction, shot.owner);
    if (!taken) return;
    const body::Actor::Wound& wound = *taken;
    const std::string_view slot =
        wound.slot.valid() ? resident.actor.mind().domain()[wound.slot].name : std::string_view();
    state.report(Incident::Kind::hit, resident, slot, wound.amount, shot.owner.handle);
}

/// True only the first time for each victim of a swing.
bool first_blow(WorldState& state, const Shot& shot, Handle victim) {
    if (shot.attack.swing == 0) return true;
    const bool known = std::ranges::any_of(state.struck, [&](const Struck& struck) {
        return struck.owner == shot.owner.handle && struck.swing == shot.attack.swing && struck.victim == victim;
    });
    if (!known) state.struck.push_back({shot.owner.handle, shot.attack.swing, victim, state.tick});
    return !known;
}

/// Hits all that touch a ball and have no obstacle between themselves and `source`.
void hit_all(WorldState& state, const Shot& shot, Vec centre, float radius, Vec source) {
    for (Struck& struck : state.struck) {
        if (struck.owner == shot.owner.handle && struck.swing == shot.attack.swing) struck.live_at = state.tick;
    }
    const SceneSurroundings& field = state.scratch.field;
    field.each_near(centre, radius + field.widest(), [&](const Presence& other) {
        const Vec there = other.body.position;
        if (!can_hit(shot, other) || steering::distance(centre, there) > radius + other.body.radius) return;
        if (!steering::is_clear(field.obstacles(), source, there) || !first_blow(state, shot, other.handle)) return;
        hit(state, shot, other, steering::direction(there - source, shot.attack.direction));
    });
}

struct Impact {
    float distance = 0;
    const Presence* victim = nullptr;
    bool blocked = false;
};

/// What a shot meets first within `length` of where it is.
Impact sweep(const WorldState& state, const Shot& shot, float length) {
    const Attack& attack = shot.attack;
    const SceneSurroundings& field = state.scratch.field;
    Impact impact{length};
    if (const auto wall =
            steering::raycast(field.obstacles(), attack.position, attack.position + attack.direction * length)) {
        impact = {wall->distance, nullptr, true};
    }
    const Vec end = attack.position + attack.direction * impact.distance;
    field.each_near((attack.position + end) / 2.0F, impact.distance / 2 + attack.radius + field.widest(),
                    [&](const Presence& other) {
                        if (!can_hit(shot, other)) return;
                        const body::Obstacle ball = steering::rock(other.body.position, other.body.radius);
                        const auto touch = steering::raycast<3>({&ball, 1}, attack.position, end, attack.radius);
                        const bool inside = steering::clearance(ball, attack.position).distance <= attack.radius;
                        const float distance = inside ? 0 : touch.value_or(steering::Hit<3>{body::unbounded}).distance;
                        if (distance < impact.distance) impact = {distance, &other, true};
                    });
    return impact;
}

void flash(WorldState& state, const Shot& shot, ShotView::Shape shape, Vec from, Vec to, float radius) {
    // A hitbox that lasts is shown once, where it is now.
    if (shot.attack.swing != 0) {
        std::erase_if(state.flashes,
                      [&](const ShotView& old) { return old.owner == shot.owner.handle && old.shape == shape; });
    }
    state.flashes.push_back({shape, shot.owner.handle, shot.team, from, to, radius});
}

/// False once it is spent.
bool fly(WorldState& state, Shot& shot) {
    Attack& attack = shot.attack;
    const Impact impact = sweep(state, shot, std::min(attack.speed * state.dt(), attack.range));
    attack.position += attack.direction * impact.distance;
    attack.range -= impact.distance;
    if (!impact.blocked && attack.range > 0) return true;
    if (attack.blast > 0) {
        // From just short of a wall that it hit, so that the blast stays on this side.
        const Vec centre = attack.position - attack.direction * 0.01F;
        hit_all(state, shot, centre, attack.blast, centre);
        flash(state, shot, ShotView::Shape::area, centre, centre, attack.blast);
    } else if (impact.victim) {
        hit(state, shot, *impact.victim, attack.direction);
    }
    return false;
}

/// False once it is spent.
bool resolve(WorldState& state, Shot& shot) {
    Attack& attack = shot.attack;
    switch (attack.shape) {
        case Attack::Shape::projectile: return fly(state, shot);
        case Attack::Shape::ray: {
            const Impact impact = sweep(state, shot, attack.range);
            if (impact.victim) hit(state, shot, *impact.victim, attack.direction);
            const Vec end = attack.position + attack.direction * impact.distance;
            flash(state, shot, ShotView::Shape::ray, attack.position, end, 0);
            return false;
        }
        case Attack::Shape::hitbox:
            hit_all(state, shot, attack.position, attack.radius, shot.owner.body.position);
            flash(state, shot, ShotView::Shape::hitbox, shot.owner.body.position, attack.position, attack.radius);
            return false;
        case Attack::Shape::area:
            hit_all(state, shot, attack.position, attack.radius, attack.position);
            attack.seconds -= state.dt();
            if (attack.seconds > 0) return true;
            flash(state, shot, ShotView::Shape::area, attack.position, attack.position, attack.radius);
            return false;
    }
    return false;
}

}  // namespace

void resolve_shots(WorldState& state) {
    for (ShotView& old : state.flashes) old.strength -= state.dt() / afterglow;
    std::erase_if(state.flashes, [](const ShotView& old) { return old.strength <= 0; });
    std::size_t kept = 0;
    for (Shot& shot : state.shots) {
        if (resolve(state, shot)) state.shots[kept++] = shot;
    }
    state.shots.resize(kept);
    std::erase_if(state.struck, [&](const Struck& struck) { return struck.live_at != state.tick; });
}

}  // namespace ploy::sim::detail
