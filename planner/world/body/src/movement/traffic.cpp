#include "movement/traffic.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "mind_runs.hpp"
#include "movement/travel.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

using steering::direction;
using steering::distance;
using steering::dot;

/// Seconds between a stalled agent's looks at who is in its way.
constexpr float look_interval = 0.25F;
/// Seconds for which one that gives way may be hindered itself before it counts as trapped.
constexpr float trapped_after = 2;
/// After this many tries it gives way no more, so that two who can never pass end by failing.
constexpr float most_traps = 3;
/// The room that is left for another to pass, as a share of their summed radii.
constexpr float passing_room = 1.15F;
/// A game's own agents, which are no actors, are noticed up to this many times an agent's own radius.
constexpr float widest_neighbour = 8;
constexpr std::size_t most_blockers = 512;

bool keeps_apart(const Physique& self) { return self.solid || self.avoidance->horizon > 0; }

Vec heading_of(const Physique& self) {
    const auto& attempt = self.journey.headway.attempt;
    return attempt ? direction(attempt->waypoint - self.body.position) : Vec(0.0F);
}

/// Whether both are on the last stretch to one place.
bool share_a_goal(const Physique& one, const Physique& other) {
    const auto is_last_stretch = [](const Journey& journey) {
        return journey.headway.attempt && journey.detour->route.corners.size() <= 1;
    };
    return is_last_stretch(one.journey) && is_last_stretch(other.journey) &&
           distance(one.journey.headway.attempt->waypoint, other.journey.headway.attempt->waypoint) < one.body.radius;
}

bool goes_before(const Physique& one, const Physique& other) {
    const auto rank = [same_goal = share_a_goal(one, other)](const Physique& self) {
        const RightOfWay& right = self.journey.detour->right_of_way;
        const float nearness = same_goal ? -distance(self.body.position, self.journey.headway.attempt->waypoint) : 0;
        return std::tuple(right.trapped, self.avoidance->priority, nearness, self.journey.seniority);
    };
    return rank(one) != rank(other) ? rank(one) > rank(other) : one.handle < other.handle;
}

/// The one whose way it is keeping clear, or else itself.
const Physique& leader_of(const Traffic::Tick& tick, const Physique& self) {
    const Actor* leader = tick.find(self.journey.detour->right_of_way.yields_to);
    return leader ? leader->physique() : self;
}

/// Whether Ploy may move it for another's sake: a player's agent goes only where the player says.
bool may_be_moved(const Actor& actor) {
    return actor.physique().can_move() && actor.mind().controller() != ControllerKind::player;
}

bool is_on_its_way(const Physique& self) {
    return self.journey.headway.attempt || self.journey.detour->right_of_way.yields_to.valid();
}

/// Whether one that is going nowhere would step aside for `passer`.
bool would_step_aside(const Actor* actor, const Physique& passer) {
    return actor && may_be_moved(*actor) && !run_with_legs(actor->mind()) &&
           actor->physique().journey.detour->right_of_way.trapped == 0 &&
           actor->physique().avoidance->priority <= passer.avoidance->priority;
}

bool is_blocker(const Traffic::Tick& tick, const Presence& other, const Physique& passer) {
    const Actor* actor = tick.find(other.handle);
    const bool standing = steering::length(other.body.velocity) < passer.stat(Stat::max_speed) / 10;
    return standing && !would_step_aside(actor, passer) && !(actor && is_on_its_way(actor->physique()));
}

void start_yielding(Actor& actor, const Physique& leader) {
    Journey& journey = actor.physique().journey;
    if (!may_be_moved(actor) || journey.detour->right_of_way.trapped >= most_traps) return;
    journey.detour.edit().right_of_way.yields_to = leader.handle;
    journey.headway.gain = journey.headway.stalled = 0;
}

/// Visits the other agents whose edges are within `gap` of a disc's.
template <class Visit>
void each_beside(const Traffic::Tick& tick, const Presence& self, Vec centre, float radius, float gap,
                 const Visit& visit) {
    const float widest = std::max(tick.largest_radius, widest_neighbour * self.body.radius);
    tick.world.some_near(centre, radius + gap + widest, self.handle.index, [&](const Presence& other) {
        if (!other.is_agent() || other.handle == self.handle || !is_sound(other)) return;
        if (distance(other.body.position, centre) < radius + gap + other.body.radius) visit(other);
    });
}

/// Where the rest of an agent's way passes nearest a point.
struct Passing {
    Vec point{0.0F};
    Vec heading{0.0F};
    /// The first corner that is well beyond it, if there is one.
    std::optional<Vec> onward;
};

Passing passing_of(const Physique& leader, Vec point) {
    std::span<const Vec> corners = leader.journey.detour->route.corners;
    if (corners.empty()) corners = {&leader.journey.headway.attempt->waypoint, 1};
    Passing nearest{leader.body.position, heading_of(leader)};
    std::size_t next = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec from = i == 0 ? leader.body.position : corners[i - 1];
        const Vec foot = nearest_on_leg(from, corners[i], point);
        if (distance(foot, point) >= distance(nearest.point, point)) continue;
        nearest = {foot, direction(corners[i] - from, nearest.heading)};
        next = i;
    }
    while (next < corners.size() && distance(corners[next], nearest.point) < leader.body.radius) ++next;
    if (next < corners.size()) nearest.onward = corners[next];
    return nearest;
}

/// Where to go to leave the leader's way: to one side if there is room, and else along it. Nothing if it is trapped.
std::optional<Vec> find_refuge(const Traffic::Tick& tick, const Context& context, const Physique& leader,
                               const Passing& passing) {
    const Physique& self = context.self;
    const Vec here = self.body.position;
    const float room = passing_room * (self.body.radius + leader.body.radius);
    if (distance(here, passing.point) >= room) return here;

    const auto reachable = [&](Vec place) { return context.can_walk(here, place, 0.9F * self.body.radius); };
    Vec side = steering::left_of(passing.heading);
    if (dot(here - passing.point, side) < 0) side = -side;
    for (const Vec aside : {side, -side}) {
        const Vec place = passing.point + aside * (room + self.body.radius / 4);
        bool vacant = reachable(place);
        if (vacant) each_beside(tick, self, place, self.body.radius, 0, [&](const Presence&) { vacant = false; });
        if (vacant) return place;
    }
    if (passing.onward) return passing.onward;
    const Vec further = here + passing.heading * self.body.radius;
    return reachable(further) ? std::optional(passing.point + passing.heading * (2 * room)) : std::nullopt;
}

/// Whether it should let `senior` go first once the one whom both have let by has passed.
bool defers_to(const Physique& self, const Physique& senior) {
    constexpr float seconds_senior = 5;
    constexpr float radii_near = 24;
    return senior.journey.seniority > self.journey.seniority + seconds_senior &&
           distance(self.body.position, senior.body.position) < radii_near * self.body.radius;
}

/// `senior` has been on its way the longest of those who give way to the same agent.
void keep_yielding(const Traffic::Tick& tick, Actor& actor, const Physique& senior) {
    Physique& self = actor.physique();
    RightOfWay& right = self.journey.detour.edit().right_of_way;
    Headway& headway = self.journey.headway;
    const Physique& leader = leader_of(tick, self);
    const auto carry_on = [&] {
        right.yields_to = {};
        headway.gain = headway.stalled = 0;
    };
    if (&leader == &self || !leader.journey.headway.attempt || leader.journey.detour->right_of_way.yields_to.valid())
        return carry_on();
    const Passing passing = passing_of(leader, self.body.position);
    const bool passed = distance(passing.point, leader.body.position) <= least_gap(passing.point) &&
                        dot(self.body.position - passing.point, passing.heading) < 0;
    if (passed && (!headway.attempt || !defers_to(self, senior))) return carry_on();
    // Otherwise those who were let by first would always be the first back into a passage.
    if (passed && !senior.journey.detour->right_of_way.yields_to.valid()) right.yields_to = senior.handle;

    Context context = tick.context(actor);
    const auto refuge = passed ? self.body.position : find_refuge(tick, context, leader, passing);
    if (refuge) head_for(context, *refuge, unbounded);
    if (refuge == self.body.position) headway.stalled = 0;
    if (!refuge || seconds_hindered(self) > trapped_after) {
        right.trapped = std::floor(right.trapped) + 1;
        return carry_on();
    }
    context.notes().line("gives way to", self.body.position, leader.body.position);
    right.refuge = refuge;
    headway.waited = 0;
}

/// `actor` is stalled, and `other` is ahead of it and going somewhere too.
void settle_meeting(const Traffic::Tick& tick, Actor& actor, Actor& other) {
    Physique& self = actor.physique();
    const Physique& met = other.physique();
    const Physique& own_leader = leader_of(tick, self);
    const Physique& their_leader = leader_of(tick, met);
    self.journey.headway.waited = std::min(self.journey.headway.waited, met.journey.headway.waited + look_interval);
    if (&own_leader == &their_leader) return;

    const bool facing = dot(heading_of(met), self.body.position - met.body.position) > 0;
    const bool head_on = facing && dot(heading_of(met), heading_of(self)) < -0.5F;
    const bool yielder = &own_leader != &self || &their_leader != &met;
    if (!head_on && !yielder && !(facing && seconds_hindered(met) > 0)) return;
    if (may_be_moved(other) && (goes_before(own_leader, their_leader) || !may_be_moved(actor))) {
        start_yielding(other, own_leader);
    } else {
        start_yielding(actor, their_leader);
    }
}

}  // namespace

Actor* Traffic::Tick::find(Handle handle) const {
    const Member* member = actors.find(handle);
    return member ? member->actor : nullptr;
}

void Traffic::direct(const Tick& tick) {
    std::ranges::sort(yielding_, {}, [](const Actor* actor) {
        const Journey& journey = actor->physique().journey;
        return std::tuple(journey.detour->right_of_way.yields_to, -journey.seniority, actor->physique().handle);
    });
    Handle leader;
    const Physique* senior = nullptr;
    for (Actor* actor : yielding_) {
        const Physique& self = actor->physique();
        if (self.journey.detour->right_of_way.yields_to != leader) senior = &self;
        leader = self.journey.detour->right_of_way.yields_to;
        keep_yielding(tick, *actor, *senior);
    }
    for (Actor* actor : stalled_) {
        Physique& self = actor->physique();
        const float hindered = seconds_hindered(self);
        const bool due =
            hindered >= 0 && std::floor(hindered / look_interval) > std::floor((hindered - tick.dt) / look_interval);
        if (!due || !self.journey.headway.attempt || self.journey.detour->route.status == Route::Status::asked)
            continue;
        // It may have cut a corner that it does not fit past, or have been turned off its way.
        if (hindered < tick.dt) self.journey.detour.edit().route.status = Route::Status::unknown;
        self.journey.headway.careful = true;
        if (keeps_apart(self)) clear_the_way(tick, *actor);
    }
    yielding_.clear();
    stalled_.clear();
}

void Traffic::clear_the_way(const Tick& tick, Actor& actor) {
    constexpr std::size_t most_ahead = 12;
    Physique& self = actor.physique();
    const Vec heading = heading_of(self);
    ahead_.clear();
    // Avoidance stops a body short of another, by what it would cover within the horizon at a crawl.
    const float gap = self.body.radius * (0.25F + self.avoidance->horizon / 2);
    each_beside(tick, self, self.body.position, self.body.radius, gap, [&](const Presence& other) {
        if (ahead_.size() < most_ahead && dot(other.body.position - self.body.position, heading) > 0)
            ahead_.push_back(&other);
    });
    for (const Presence* other : ahead_) {
        Actor* met = tick.find(other->handle);
        const Physique& leader = leader_of(tick, self);
        if (met && is_on_its_way(met->physique())) {
            settle_meeting(tick, actor, *met);
        } else if (would_step_aside(met, leader)) {
            start_yielding(*met, leader);
        } else if (&leader == &self && is_blocker(tick, *other, self)) {
            add_blockers(tick, self, *other);
        }
    }
}

/// With `first` come all who stand too close to it, or to each other, to pass between.
void Traffic::add_blockers(const Tick& tick, Physique& self, const Presence& first) {
    std::vector<Blocker>& blockers = self.journey.detour.edit().blockers;
    const auto add = [&](const Presence& other) {
        if (blockers.size() == most_blockers || !is_blocker(tick, other, self)) return;
        if (std::ranges::find(blockers, other.handle, &Blocker::handle) != blockers.end()) return;
        // A little wider than it is, since avoidance keeps bodies a little apart.
        blockers.push_back(
            {other.handle, other.body.position, other.body.radius + 0.05F * (other.body.radius + self.body.radius)});
        self.journey.detour.edit().route.status = Route::Status::unknown;
    };
    std::size_t next = blockers.size();
    add(first);
    for (; next < blockers.size() && blockers.size() < most_blockers; ++next) {
        each_beside(tick, self, blockers[next].position, blockers[next].radius, 2.2F * self.body.radius, add);
    }
}

}  // namespace ploy::body
