#include "ploy/body/detail/digest.hpp"

#include <bit>

#include "actor_fields.hpp"
#include "ploy/body/actor.hpp"

namespace ploy::body {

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
    detail::Archive archive(detail::Archive::Mode::hash);
    // An archive that hashes changes nothing.
    actor_fields(archive, const_cast<Physique&>(actor.physique()), const_cast<StageState&>(actor.stage_state()));
    add(archive.hash());
}

}  // namespace ploy::body
