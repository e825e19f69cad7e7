#include <algorithm>

#include "body_system.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "values.hpp"

// What a Stage checks of the game's input, so that one actor's bad number reaches no other.
namespace ploy::body {
namespace {

/// Actors are found by their handle's index in an array.
constexpr std::uint32_t most_indices = 1U << 24U;
constexpr std::size_t most_faults_reported = 8;

std::string_view fault_in(const Physique& self) {
    if (is_sound(self) && is_sound(self.home)) [[likely]]
        return {};
    if (!is_sound(self.body.position) || !is_sound(self.home)) return "its position is not finite, or is beyond 1e15";
    if (!is_sound(self.body.velocity)) return "its velocity is not finite, or is beyond 1e15";
    return "its facing, spin, radius or rank is not finite, or its radius is negative";
}

}  // namespace

Result<> check_step(const Surroundings& world, float dt) {
    constexpr float longest = 1e6F;
    if (dt > 0 && dt <= longest) return check_obstacles(world);
    return Error("a time step must be above 0 and at most 1e6 seconds, not " + text::rounded(dt));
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

std::string_view BodySystem::index_actor(Actor& actor) {
    const Handle handle = actor.physique().handle;
    if (!handle.valid() || handle.index >= most_indices) {
        return "its handle needs a generation above 0 and an index below 16777216";
    }
    const bool was_removed = is_wreck(actor.mind()) && (actor.species().data().is_thing || actor.physique().destroyed);
    if (actor.mind().thing() != to_thing(handle) && !was_removed) return "its mind's `thing` is no longer its handle";
    if (actor.mind().domain() != actor.species().data().blueprint.domain()) {
        return "its mind has adopted another Domain; use `Stage::rebuild` for that";
    }
    if (handle.index >= by_index_.size()) by_index_.resize(handle.index + 1);
    if (by_index_[handle.index]) return "it is listed twice, or another actor's handle has the same index";
    by_index_[handle.index] = &actor;
    indexed_.push_back(handle.index);
    return {};
}

void BodySystem::clear_index() {
    for (const std::uint32_t index : indexed_) by_index_[index] = nullptr;
    indexed_.clear();
}

void BodySystem::admit(Actor& actor, Diagnostics& faults) {
    std::string_view fault = index_actor(actor);
    if (fault.empty()) fault = fault_in(actor.physique());
    if (!fault.empty()) [[unlikely]] {
        forget_last_step(actor);
        return report_fault(actor, "was left out of the step", fault, faults);
    }
    actors_.push_back(&actor);
    any_has_channels_ = any_has_channels_ || actor.species().data().has_channels;
    minds_.push_back(&actor.mind());
    if (!actor.species().data().batches.empty()) batched_.push_back(&actor);
    if (actor.species().data().footsteps) audible_.push_back(&actor);
}

void BodySystem::report_fault(Actor& actor, std::string_view what, std::string_view why, Diagnostics& faults) {
    ploy::detail::noted(actor.mind(), Error("the actor " + std::string(what) + ": " + std::string(why)));
    if (faults.size() >= most_faults_reported) return;
    faults.push_back({.message = "actor " + std::to_string(actor.physique().handle.index) + ", a " +
                                 text::quote(actor.mind().domain().agent().name) + ", " + std::string(what) + ": " +
                                 std::string(why)});
}

}  // namespace ploy::body
