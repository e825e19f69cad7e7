#pragma once

#include <algorithm>
#include <memory_resource>
#include <tuple>
#include <vector>

#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

class Targets;

/// Who holds what, for one tick of a Scheduler. It is built afresh from the agents each tick, so no claim can outlive
/// its plan or its agent.
class Reservations {
public:
    using Holder = const Targets*;

    explicit Reservations(std::pmr::memory_resource* memory) : entries_(memory), claims_(memory) {}

    void clear() {
        entries_.clear();
        claims_.clear();
    }

    // What an agent brings into the tick. `handle` is the game's for it.
    /// Of two claims on one target's thing, the first stands.
    void add(Thing thing, Holder holder, Thing handle) { entries_.push_back({thing, entries_.size(), holder, handle}); }
    void add(std::span<const ThingClaim> claims, Claimant claimant, Thing handle) {
        for (const ThingClaim& claim : claims) claims_.push_back(held_by(claim, claimant, handle));
    }

    /// Follows the last `add`.
    void sort() {
        std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.thing, entry.order); });
        std::ranges::sort(claims_, goes_before);
    }

    // What targets stand for.

    /// False if another holds the thing.
    bool take(Thing thing, Holder holder, Thing handle) {
        const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
        if (found != entries_.end() && found->thing == thing) return found->holder == holder;
        entries_.insert(found, {thing, 0, holder, handle});
        return true;
    }

    [[nodiscard]] bool taken(Thing thing, Holder asker) const {
        const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
        return found != entries_.end() && found->thing == thing && found->holder != asker;
    }

    [[nodiscard]] Thing holder_of(Thing thing) const {
        const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
        return found != entries_.end() && found->thing == thing ? found->handle : Thing::none;
    }

    // Things that were chosen.

    [[nodiscard]] std::span<const ThingClaim> claims() const { return claims_; }
    [[nodiscard]] std::span<const ThingClaim> claims_on(Thing thing) const {
        return std::ranges::equal_range(claims_, thing, {}, &ThingClaim::thing);
    }

    /// `old` is what it has claimed so far.
    void replace(std::span<const ThingClaim> old, std::span<const ThingClaim> claims, Claimant claimant, Thing handle) {
        for (const ThingClaim& gone : old) {
            const auto on_thing = std::ranges::equal_range(claims_, gone.thing, {}, &ThingClaim::thing);
            const auto own = std::ranges::find(on_thing, claimant, &ThingClaim::claimant);
            if (own != on_thing.end()) claims_.erase(own);
        }
        for (const ThingClaim& claim : claims) {
            const ThingClaim held = held_by(claim, claimant, handle);
            claims_.insert(std::ranges::upper_bound(claims_, held, goes_before), held);
        }
    }

private:
    struct Entry {
        Thing thing = Thing::none;
        std::size_t order = 0;
        Holder holder = nullptr;
        Thing handle = Thing::none;
    };

    static ThingClaim held_by(ThingClaim claim, Claimant claimant, Thing handle) {
        claim.claimant = claimant;
        claim.holder = handle;
        return claim;
    }

    /// Those who wait for a thing are in the order in which they will get there.
    static bool goes_before(const ThingClaim& one, const ThingClaim& other) {
        if (one.thing != other.thing) return one.thing < other.thing;
        return std::tie(one.from, one.claimant, one.kind, one.fact, one.amount) <
               std::tie(other.from, other.claimant, other.kind, other.fact, other.amount);
    }

    std::pmr::vector<Entry> entries_;
    std::pmr::vector<ThingClaim> claims_;
};

}  // namespace ploy::detail
