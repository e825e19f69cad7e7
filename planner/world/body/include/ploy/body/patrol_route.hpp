#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ploy/body/surroundings.hpp"

namespace ploy::body {

struct Waypoint {
    Vec position{0.0F};
    /// Seconds for which the agent stands there.
    float pause = 0;
    /// The way that it faces meanwhile, in degrees anticlockwise from +x.
    std::optional<float> heading;
    bool operator==(const Waypoint&) const = default;
};

/// What the `patrol` strategy walks. Any number of agents can share one.
struct PatrolRoute {
    enum class Order : std::uint8_t { loop, back_and_forth };

    std::string name;
    std::vector<Waypoint> waypoints;
    Order order = Order::loop;
    bool operator==(const PatrolRoute&) const = default;

    /// The visits in one round. Back and forth, each waypoint between the ends has two.
    [[nodiscard]] std::size_t stops() const {
        return order == Order::loop || waypoints.size() < 2 ? waypoints.size() : 2 * waypoints.size() - 2;
    }
    /// Counts on into later rounds. The route must have a waypoint.
    [[nodiscard]] const Waypoint& stop(std::size_t index) const {
        index %= stops();
        return waypoints[index < waypoints.size() ? index : stops() - index];
    }
};

/// An agent's route, and how far it has come. It outlasts any action.
struct Patrol {
    /// Null for an agent that has none.
    std::shared_ptr<const PatrolRoute> route;
    /// Equal for equal routes.
    std::uint64_t fingerprint = 0;
    /// The stop that it is making for or pausing at. Nothing until it first patrols.
    std::optional<std::uint32_t> stop;
    /// Seconds of its pause so far. Nothing while it is on its way.
    std::optional<float> paused;
    /// Seconds for which it has had to stand and let others go first, on its way to that stop.
    float held = 0;
    /// How many stops in a row it could not get near.
    std::uint32_t missed = 0;
    /// The speed that it wanted in the last step, or 0 if it did not patrol or does not spread out.
    float speed = 0;
    /// The most that those ahead of it allow in this step.
    float allowed_speed = unbounded;
    /// The way that it faced at first, and faces at its post if it has no route.
    std::optional<Vec> post_facing;
};

}  // namespace ploy::body
