#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ploy/agent/strategy.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/core/detail/lazy.hpp"
#include "ploy/steering/path_finder.hpp"

// The library's own state in each actor, mostly about getting somewhere. It is installed only because an Actor holds it
// by value.
namespace ploy::body {

using ploy::detail::Lazy;
using ploy::detail::LazyVector;

/// The way that an agent is following, or has asked the Stage for.
struct Route {
    enum class Status : std::uint8_t {
        /// There is no answer that still holds.
        unknown,
        /// It waits for its share of the budget for paths.
        asked,
        found,
        /// It ends near a goal that cannot be reached.
        falls_short,
        no_path,
    };

    Status status = Status::unknown;
    /// Those still to pass. The last is the end. They are kept while a new way is looked for.
    std::vector<Vec> corners;
    steering::PathQuery query;
    /// Seconds since it asked or, once answered, since then.
    float age = 0;
    /// What its paused search has had.
    steering::Work spent = 0;

    void become(Status next) {
        status = next;
        age = 0;
        spent = 0;
        if (next == Status::no_path) corners.clear();
    }
    void forget() {
        corners.clear();
        status = Status::unknown;
    }
};

/// Someone who stands in the way, and whom paths go round until they move.
struct Blocker {
    /// A place to keep away from has none.
    Handle handle;
    Vec position{0.0F};
    float radius = 0;
    bool operator==(const Blocker&) const = default;
};

/// Whether a movement is getting anywhere.
struct Headway {
    /// What it is trying to do in this tick.
    struct Attempt {
        Vec from{0.0F};
        Vec waypoint{0.0F};
        /// Units/s.
        float speed = 0;
    };

    std::optional<Attempt> attempt;
    /// Units that it has got nearer since it last counted as moving on.
    float gain = 0;
    /// Seconds by which it has fallen behind a crawl.
    float stalled = 0;
    /// Seconds since it, or a queue that it stands in, moved on.
    float waited = 0;
    /// It has stalled, and so cuts a corner only where its whole body fits.
    bool careful = false;
    /// It finds its own way round obstacles, so swerving from them would only hinder it.
    bool finds_way = false;
};

/// Its part in settling who goes first where two cannot pass.
struct RightOfWay {
    /// Whose way it is keeping clear.
    Handle yields_to;
    /// Where it is making for meanwhile, in this tick.
    std::optional<Vec> refuge;
    /// How often it has found no room to give way. It wears off while the agent is going nowhere.
    float trapped = 0;
};

/// The way out of a `flee` that cannot run straight on.
struct Escape {
    enum class Status : std::uint8_t { straight, searching, running };

    Status status = Status::straight;
    /// Where the threat was when it chose, and the seconds since then.
    Vec threat{0.0F};
    float age = 0;
    /// The best place that it has found, and how good that is.
    Vec refuge{0.0F};
    float score = 0;
    /// That place is far enough away, and not only the furthest.
    bool way_out = false;
    std::uint32_t searches = 0;
};

/// How things stood when an action got to its target.
struct Arrival {
    Vec target{0.0F};
    float gap = 0;
    /// The action's `do` has moved the agent since.
    bool roamed = false;
};

/// What a movement needs only where it cannot simply go straight on.
struct Detour {
    Route route;
    std::vector<Blocker> blockers;
    /// No way leads round the blockers, so the route ignores them.
    bool hemmed_in = false;
    /// Where its target was when an obstacle came between them. A straight chase is measured against that.
    std::optional<Vec> blocked_goal;
    RightOfWay right_of_way;
    Escape escape;
};

/// The movement of the running action.
struct Journey {
    Lazy<Detour> detour;
    Lazy<std::optional<Arrival>> arrival;
    Headway headway;
    /// Seconds for which it has been on its way. The longest goes first, so that everyone has a turn.
    float seniority = 0;
    /// An `idle` that cannot get there goes on trying, and says so only once.
    bool failure_reported = false;

    void forget_route() {
        if (Detour* way = detour.made()) way->route.forget();
    }
    /// All but the arrival. Keeps the lists' memory.
    void forget_way() {
        headway = {};
        seniority = 0;
        Detour* way = detour.made();
        if (!way) return;
        way->route.forget();
        way->blockers.clear();
        way->hemmed_in = false;
        way->blocked_goal.reset();
        way->right_of_way = {};
        way->escape = {};
    }
    void forget() {
        forget_way();
        if (*arrival) arrival.edit().reset();
        failure_reported = false;
    }
};

/// An action that was cancelled while it got nowhere. If it starts again there, it has only its patience that was left.
struct Stall {
    std::uint32_t binding = 0;
    Vec position{0.0F};
    float waited = 0;
};

/// What a strategy's own `target` has chosen and the agent could not get to.
struct Unreached {
    std::vector<Handle> things;
    /// Until it forgets them. This runs down only while it is not on its way, so that it does not turn back.
    float seconds_left = 0;
};

/// How far an unfinished `follow_path` has come. It outlasts the action, so that the next can go on from there.
struct PathBookmark {
    /// Stands for the path's points.
    Tag path;
    std::uint32_t segment = 0;
};

/// What a Stage keeps in each actor.
struct StageState {
    /// The search for one of its targets.
    struct TargetQuery {
        /// This tick's nearest, heeding no claims, if that has been worked out.
        std::optional<Target> candidate;
        /// Ticks until it may again search past things that others have claimed.
        std::uint32_t rest = 0;
    };

    /// The strategy of an action that leaves the legs to others.
    struct Gesture {
        std::uint32_t binding = 0;
        std::uint32_t run = 0;
    };

    bool placed = false;
    bool inactive = false;
    bool annotating = false;
    bool could_move = true;
    /// It has been teleported, or found itself inside an obstacle, so other places may be in reach once it is clear.
    bool is_displaced = false;
    /// It was destroyed when its last step ended.
    bool was_wreck = false;
    /// It has taken a step, and `obstacles_seen` is a hash of those that its plan and its route were checked against.
    bool has_seen_obstacles = false;
    std::uint64_t obstacles_seen = 0;
    /// Seconds until it heeds them again.
    float obstacles_rest = 0;
    /// Seconds for which its `think_interval` has spared it from sensing.
    float unsensed = 0;
    /// The index of the action that has the legs and whose strategy the body runs, or the count of actions for `idle`.
    std::optional<std::uint32_t> binding;
    /// The serial number of the mind's run that this was started for.
    std::uint32_t run = 0;
    LazyVector<Gesture> gestures;
    /// By TargetId. Empty until it first searches.
    LazyVector<TargetQuery> queries;
    /// Why a value from the game was ignored, until the step reports it. It is a literal.
    const char* fault = nullptr;
};

}  // namespace ploy::body
