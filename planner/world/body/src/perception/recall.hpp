#pragma once

#include "ploy/agent/memory.hpp"
#include "ploy/body/actor.hpp"

// Between what bodies see and what minds remember.
namespace ploy::body {

[[nodiscard]] inline Subject subject_of(const Presence& other, Side side) {
    return {to_thing(other.handle),
            {Label{other.tags[0].value()}, Label{other.tags[1].value()}, Label{other.team.value()}},
            other.is_agent() ? side : Side::neither};
}

/// As it is while it is in sight, and otherwise at rest where it was last known to be.
[[nodiscard]] inline Sighting recall(const Context& context, const Memory& memory) {
    const Presence* other =
        memory.subject.thing == Thing::none ? nullptr : context.find(to_handle(memory.subject.thing));
    if (other && memory.in_sight()) return Sighting::of(*other);
    const Vec place = context.flat(Vec(memory.position[0], memory.position[1], memory.position[2]));
    return {other ? other->handle : Handle(),
            {.position = place, .radius = other ? other->body.radius : 0},
            memory.in_sight()};
}

}  // namespace ploy::body
