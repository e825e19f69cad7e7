#pragma once

#include "ploy/body/context.hpp"

// Noticing that a movement gets nowhere.
namespace ploy::body {

/// Seconds without progress after which a movement fails, unless its file says otherwise.
inline constexpr float usual_patience = 5;

/// Seconds for which any body may be stalled without being hindered.
inline constexpr float stall_grace = 0.25F;

/// Whether it goes at under a quarter of `speed`, or of its `max_speed` if that is less.
[[nodiscard]] bool is_crawling(const Physique& self, float speed = unbounded);
/// Says that in this tick the agent is trying to get nearer `waypoint`, at up to `speed`.
void head_for(Context& context, Vec waypoint, float speed);
/// Once the body has moved, measures what came of that.
void measure_headway(Physique& self, float dt);

/// Seconds by which it has been stalled for longer than its own limits explain. Negative until then.
[[nodiscard]] float seconds_hindered(const Physique& self);
/// Whether it has waited in vain for `patience` seconds, besides the time that it takes to turn round.
[[nodiscard]] bool is_stuck(const Context& context, float patience);

/// A gap of this many units counts as none, since rounding may never close it.
[[nodiscard]] float least_gap(Vec position);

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

/// Whether no obstacle's surface is nearer the place than `room`.
[[nodiscard]] bool is_clear_by(const steering::ObstacleTree& obstacles, Vec place, float room);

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

/// For a strategy that steers straight for a place that it wants to hold. It gives `push`, that strategy's own
/// acceleration, until an obstacle has stalled the agent. Then it finds a way round, to as near `station` as it can
/// get.
[[nodiscard]] std::optional<Vec> keep_station(Context& context, Vec station, std::optional<Vec> push, float speed);

struct EscapeOptions {
    /// The distance from the threat at which it is safe. Without, it runs for ever and never fails.
    std::optional<float> beyond;
    float speed = unbounded;
    /// Seconds ahead that it predicts the threat, while it can run straight.
    float horizon = 0;
    float patience = usual_patience;
};

/// One tick of running from a threat: straight away where it can, else by the best way out that it finds, and
/// with none to the furthest corner. It is `underway` until it fails with `no_path` or `no_progress`.
[[nodiscard]] Outcome escape(Context& context, const Sighting& threat, const EscapeOptions& options);

}  // namespace ploy::body
