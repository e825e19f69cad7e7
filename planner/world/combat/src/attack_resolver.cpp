#include "ploy/body/detail/attack_resolver.hpp"

#include <algorithm>

#include "ploy/core/detail/jobs.hpp"

namespace ploy::body {
namespace {

using Shot = AttackResolver::Shot;
using Impact = AttackResolver::Impact;

/// Seconds for which an attack that is over can still be seen.
constexpr float fade_time = 0.2F;
/// Seconds of its flight that a projectile's trail shows.
constexpr float trail_time = 0.04F;

bool can_hit(const Shot& shot, const Presence& other) {
    return other.is_agent() && other.handle != shot.owner.handle &&
           (shot.attack.payload.friendly_fire || other.team != shot.owner.team);
}

/// What a shot meets first within `length` of where it is.
Impact sweep(const AttackResolver::Tick& tick, const Shot& shot, float length) {
    const Attack& attack = shot.attack;
    Impact impact{length};
    if (const auto wall =
            steering::raycast(tick.world.obstacles(), attack.position, attack.position + attack.direction * length)) {
        impact = {wall->distance, {}, true};
    }
    const Vec end = attack.position + attack.direction * impact.distance;
    const float reach = impact.distance / 2 + attack.radius + tick.widest;
    tick.world.each_near((attack.position + end) / 2.0F, reach, [&](const Presence& other) {
        if (!can_hit(shot, other)) return;
        const Obstacle ball = steering::rock(other.body.position, other.body.radius);
        const auto touch = steering::raycast<3>({&ball, 1}, attack.position, end, attack.radius);
        const bool inside = steering::clearance(ball, attack.position).distance <= attack.radius;
        const float distance = inside ? 0 : touch.value_or(steering::Hit<3>{unbounded}).distance;
        if (distance < impact.distance) impact = {distance, other.handle, true};
    });
    return impact;
}

void find_impact(const AttackResolver::Tick& tick, Shot& shot) {
    const Attack& attack = shot.attack;
    if (attack.shape == Attack::Shape::ray) shot.impact = sweep(tick, shot, attack.range);
    if (attack.shape == Attack::Shape::projectile)
        shot.impact = sweep(tick, shot, std::min(attack.speed * tick.dt, attack.range));
}

}  // namespace

void AttackResolver::advance(const Tick& tick) {
    for (ShotView& old : fading_) old.strength -= tick.dt / fade_time;
    std::erase_if(fading_, [](const ShotView& old) { return old.strength <= 0; });
    for (SwingHit& hit : swing_hits_) hit.live = false;
    constexpr std::size_t least_per_job = 128;
    ploy::detail::share_out(tick.parallel_for, ploy::detail::job_count(tick.parallel_for, shots_.size(), least_per_job),
                            shots_.size(), [&](std::size_t /*job*/, std::size_t first, std::size_t end) {
                                for (Shot& shot : std::span(shots_).subspan(first, end - first))
                                    find_impact(tick, shot);
                            });
    std::size_t kept = 0;
    for (Shot& shot : shots_) {
        if (!resolve(tick, shot)) continue;
        if (&shot != &shots_[kept]) shots_[kept] = std::move(shot);
        ++kept;
    }
    shots_.resize(kept);
    std::erase_if(swing_hits_, [](const SwingHit& hit) { return !hit.live; });
}

bool AttackResolver::resolve(const Tick& tick, Shot& shot) {
    Attack& attack = shot.attack;
    switch (attack.shape) {
        case Attack::Shape::projectile: return fly(tick, shot);
        case Attack::Shape::ray: {
            const Impact& impact = shot.impact;
            if (impact.victim.valid()) tick.hit(shot, impact.victim, attack.direction);
            const Vec end = attack.position + attack.direction * impact.distance;
            show(shot, ShotView::Shape::ray, attack.position, end, 0);
            return false;
        }
        case Attack::Shape::hitbox:
            hit_all(tick, shot, attack.position, attack.radius, shot.owner.body.position);
            show(shot, ShotView::Shape::hitbox, shot.owner.body.position, attack.position, attack.radius);
            return false;
        case Attack::Shape::area:
            hit_all(tick, shot, attack.position, attack.radius, attack.position);
            attack.seconds -= tick.dt;
            if (attack.seconds > 0) return true;
            show(shot, ShotView::Shape::area, attack.position, attack.position, attack.radius);
            return false;
    }
    return false;
}

bool AttackResolver::fly(const Tick& tick, Shot& shot) {
    Attack& attack = shot.attack;
    const Impact& impact = shot.impact;
    attack.position += attack.direction * impact.distance;
    attack.range -= impact.distance;
    if (!impact.blocked && attack.range > 0) return true;
    if (attack.blast > 0) {
        // From just short of a wall that it hit, so that the blast stays on this side.
        const Vec centre = attack.position - attack.direction * 0.01F;
        hit_all(tick, shot, centre, attack.blast, centre);
        show(shot, ShotView::Shape::area, centre, centre, attack.blast);
    } else if (impact.victim.valid()) {
        tick.hit(shot, impact.victim, attack.direction);
    }
    return false;
}

void AttackResolver::hit_all(const Tick& tick, const Shot& shot, Vec centre, float radius, Vec source) {
    for (SwingHit& hit : swing_hits_) {
        if (hit.owner == shot.owner.handle && hit.swing == shot.attack.swing) hit.live = true;
    }
    tick.world.each_near(centre, radius + tick.widest, [&](const Presence& other) {
        const Vec there = other.body.position;
        if (!can_hit(shot, other) || steering::distance(centre, there) > radius + other.body.radius) return;
        if (!steering::is_clear(tick.world.obstacles(), source, there) || !is_first_hit(shot, other.handle)) return;
        tick.hit(shot, other.handle, steering::direction(there - source, shot.attack.direction));
    });
}

bool AttackResolver::is_first_hit(const Shot& shot, Handle victim) {
    if (shot.attack.swing == 0) return true;
    const bool known = std::ranges::any_of(swing_hits_, [&](const SwingHit& hit) {
        return hit.owner == shot.owner.handle && hit.swing == shot.attack.swing && hit.victim == victim;
    });
    if (!known) swing_hits_.push_back({shot.owner.handle, shot.attack.swing, victim});
    return !known;
}

void AttackResolver::show(const Shot& shot, ShotView::Shape shape, Vec from, Vec to, float radius) {
    // A hitbox that lasts is shown once, where it is now.
    if (shot.attack.swing != 0)
        std::erase_if(fading_,
                      [&](const ShotView& old) { return old.owner == shot.owner.handle && old.shape == shape; });
    fading_.push_back({shape, shot.owner.handle, shot.team_index, from, to, radius});
}

std::vector<ShotView> AttackResolver::views() const {
    std::vector<ShotView> all = fading_;
    for (const auto& [attack, owner, team, impact] : shots_) {
        if (attack.shape == Attack::Shape::area) {
            all.push_back({ShotView::Shape::area, owner.handle, team, attack.position, attack.position, attack.radius});
        } else if (attack.shape == Attack::Shape::projectile) {
            const float length =
                std::min(attack.speed * trail_time, steering::distance(attack.position, owner.body.position));
            all.push_back({ShotView::Shape::projectile, owner.handle, team, attack.position - attack.direction * length,
                           attack.position, attack.radius});
        }
    }
    return all;
}

void AttackResolver::hash(Digest& digest) const {
    for (const auto& [attack, owner, team, impact] : shots_) {
        const Payload& load = attack.payload;
        digest(attack.shape, attack.position, attack.direction, attack.radius, attack.range, attack.speed, attack.blast,
               attack.seconds, attack.swing);
        digest(load.damage, load.slot, load.precision, load.knockback, load.effect, load.friendly_fire);
        digest(owner.handle, owner.body);
    }
    for (const SwingHit& hit : swing_hits_) digest(hit.owner, hit.swing, hit.victim);
}

}  // namespace ploy::body
