#include "ploy/body/detail/digest.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "journey_fields.hpp"
#include "ploy/body/actor.hpp"

namespace ploy::body {
namespace {

/// A strategy's memory has no types, but -0 is a lone sign bit in half of a word, for a float and a double alike.
std::uint64_t without_negative_zeros(std::uint64_t word) {
    auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(word);
    std::ranges::replace(halves, std::bit_cast<std::uint32_t>(-0.0F), std::uint32_t{0});
    return std::bit_cast<std::uint64_t>(halves);
}

}  // namespace

void Digest::add(std::uint64_t word) {
    // SplitMix64's finaliser, so that every bit of every word reaches every bit of the result.
    std::uint64_t mixed = (value_ ^ word) + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
    value_ = mixed ^ mixed >> 31U;
}

// Adding 0 turns -0 into 0. Which of them `-v` gives depends on the version of GLM.
void Digest::add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }

void Digest::add(const Kinematics& body) {
    (*this)(body.position, body.velocity, body.forward, body.spin, body.radius);
}

void Digest::add(const Effect& effect) {
    (*this)(effect.tag, effect.seconds, std::uint64_t{effect.stats.to_ullong()}, effect.scale, effect.add, effect.stun);
}

void Digest::add(const Actor& actor) {
    add(actor.mind().hash());
    const Physique& self = actor.physique();
    (*this)(self.handle, self.team, self.body, self.home, self.random.state(), self.attacker, self.since_hit,
            self.hull.left, self.destroyed, std::uint64_t{self.swings});
    if (self.enemy) (*this)(self.enemy->handle, self.enemy->body, self.enemy_unseen, self.enemy_review);
    for (const Actor::TargetQuery& query : actor.queries_) add(std::uint64_t{query.rest});
    for (const Effect& effect : self.effects) add(effect);
    const Route& route = self.journey.route;
    for (const Vec corner : route.corners) add(corner);
    (*this)(route.query.to, route.age);
    pass_movement(self, *this);
    for (const std::uint64_t word : self.cells) add(without_negative_zeros(word));
    for (const float knob : self.knobs) add(knob);
}

}  // namespace ploy::body
