#pragma once

#include "movement/headway.hpp"
#include "ploy/body/context.hpp"

namespace ploy::body {

struct TravelOptions {
    /// The gap at which it has got there.
    float within = 0;
    float speed = unbounded;
    /// Where it cannot get within that, it is done once it is as near as it can get.
    bool as_near_as_possible = false;
    float patience = usual_patience;
};

/// The room between the agent and a target: from edge to edge, or for a plain place from the agent's centre.
[[nodiscard]] float gap_to(const Context& context, const Sighting& target);
/// Where the agent would stand to leave at most `gap` to the target, on the line between them.
[[nodiscard]] Vec place_beside(const Context& context, const Sighting& target, float gap);
/// The point of a straight leg that is nearest `point`.
[[nodiscard]] Vec nearest_on_leg(Vec from, Vec to, Vec point);
/// Whether the agent can go straight from where it is, past obstacles and those whom it has found in its way.
[[nodiscard]] bool is_open(const Context& context, Vec to);

/// It has no top, since agents give way to each other on the plane.
[[nodiscard]] inline Obstacle as_obstacle(const Blocker& blocker) {
    return {blocker.position, blocker.position, blocker.radius, true};
}

/// Drops the route, unless it is another strategy's.
void forget_route(Context& context);
/// Asks the Stage for a way, which `Journey::route` has in a later tick.
void ask_for_route(Context& context, Vec to, float within, bool as_near_as_possible);

/// One tick of going round obstacles to a target, slowing as it gets there. It is done once the gap is at most
/// `within`, or as small as an obstacle beside the target allows. It fails with `no_path` or `no_progress`.
[[nodiscard]] Outcome travel(Context& context, const Sighting& target, const TravelOptions& options);

}  // namespace ploy::body
