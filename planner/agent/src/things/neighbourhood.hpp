#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

class Archive;

/// What one agent knows of the world's things, how far it has followed their changes, and what it has reserved.
struct Neighbourhood {
    /// Where it stands with the `capacity` of the thing that it works at.
    enum class Seat : std::uint8_t {
        none,
        /// It has got there and found no room.
        awaited,
        taken,
    };

    explicit Neighbourhood(std::pmr::memory_resource* memory)
        : remembered(memory), claims(memory), exceptions(memory), mirrored(memory) {}

    /// `self` is the thing that the agent is, if any.
    [[nodiscard]] Awareness awareness(Thing self) const {
        return {.knows_all = knows_all, .exceptions = exceptions, .remembered = remembered, .self = self};
    }
    /// False if that changes nothing.
    bool know(Thing thing, bool known);
    [[nodiscard]] Seat seat_at(Thing thing) const { return thing == seat_thing ? seat : Seat::none; }
    [[nodiscard]] bool claims_seat() const { return !claims.empty() && claims.back().kind == ThingClaim::Kind::seat; }
    void forget_rivals() {
        queue_seen = 0;
        kept_from = Thing::none;
        kept_by = 0;
    }
    /// Its claims and its mirrored facts go by positions, which may have changed.
    void note_new_domain() {
        is_behind = are_claims_stale = true;
        claims.resize(claims.size() - std::ranges::remove(claims, ThingClaim::Kind::stock, &ThingClaim::kind).size());
        mirrored.clear();
    }
    /// Whether it says no more than having none would.
    [[nodiscard]] bool empty() const;

    void fields(Archive& archive);

    // What a quiet tick reads comes first.
    bool knows_all = true;
    /// It has to look at them all afresh.
    bool is_behind = true;
    /// The game has changed which of them it knows of.
    bool has_learnt = false;
    /// The running action has started, committed or ended since its claims were worked out.
    bool are_claims_stale = false;
    Seat seat = Seat::none;
    /// The number of changes to things that it has seen. Its own last step made those from `own_begin` to `own_end`.
    std::uint64_t changes_seen = 0;
    std::uint64_t own_begin = 0;
    std::uint64_t own_end = 0;
    /// Of the things that its goal's plans can go to.
    std::uint64_t moves_seen = 0;
    /// Of all things, when it last bound the running action's. It only spares work, and is not saved.
    std::uint64_t moves_when_bound = UINT64_MAX;
    /// What the rest of the plan cost when its claims were worked out.
    double plan_cost = 0;
    /// Of the running action's thing.
    Point thing_position{};
    /// The things of its goal, its plan and its running action, in ascending order.
    SmallVector<Thing, 4> remembered;
    /// Their `claimant` and `holder` are filled in only in a tick's Reservations.
    SmallVector<ThingClaim, 1> claims;

    /// In ascending order.
    std::pmr::vector<Thing> exceptions;
    /// A hash of the things that are within its `awareness`.
    std::uint64_t in_range = 0;
    Thing seat_thing = Thing::none;
    /// On its way to a thing, the longest queue that it has seen there.
    std::uint32_t queue_seen = 0;
    /// What last left a goal without a plan, and how many claims others had on it.
    Thing kept_from = Thing::none;
    std::uint64_t kept_by = 0;
    /// The values that the agent and the thing that it is last agreed on. Empty until they first do.
    std::pmr::vector<double> mirrored;
};

}  // namespace ploy::detail
