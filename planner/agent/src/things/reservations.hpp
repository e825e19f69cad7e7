#pragma once

#include <memory_resource>

#include "ploy/agent/strategy.hpp"
#include "ploy/search/detail/free_things.hpp"

namespace ploy::detail {

/// Who holds what, for one tick of a Scheduler. It is built afresh from the agents each tick, so no claim can outlive
/// its plan or its agent. A `handle` is the game's for the claimant.
class Reservations {
public:
    explicit Reservations(std::pmr::memory_resource* memory) : of_targets_(memory), of_things_(memory), free_(memory) {
        of_things_.free_things = &free_;
    }
    Reservations(const Reservations&) = delete;
    Reservations& operator=(const Reservations&) = delete;
    ~Reservations() = default;

    void clear() {
        of_targets_.clear();
        of_things_.clear();
        free_.clear();
    }

    // What targets stand for.

    /// False if another holds the thing.
    bool take(Thing thing, Claimant claimant, Thing handle) {
        if (const auto held = of_targets_.on(thing); !held.empty()) return held.front().claimant == claimant;
        of_targets_.add({thing, ThingClaim::Kind::target, claimant, handle});
        return true;
    }
    [[nodiscard]] bool taken(Thing thing, Claimant asker) const {
        const auto held = of_targets_.on(thing);
        return !held.empty() && held.front().claimant != asker;
    }
    [[nodiscard]] Thing holder_of(Thing thing) const {
        const auto held = of_targets_.on(thing);
        return held.empty() ? Thing::none : held.front().holder;
    }

    // Things that were chosen.

    [[nodiscard]] static ThingClaim held_by(ThingClaim claim, Claimant claimant, Thing handle) {
        claim.claimant = claimant;
        claim.holder = handle;
        return claim;
    }
    void add(const ThingClaim& held) { of_things_.add(held); }
    void add(std::span<const ThingClaim> claims, Claimant claimant, Thing handle) {
        for (const ThingClaim& claim : claims) add(held_by(claim, claimant, handle));
    }
    /// `old` is what it has claimed so far.
    void replace(std::span<const ThingClaim> old, std::span<const ThingClaim> claims, Claimant claimant, Thing handle) {
        for (const ThingClaim& gone : old) of_things_.remove(gone.thing, claimant);
        add(claims, claimant, handle);
    }

    [[nodiscard]] FreeThings& free_things() { return free_; }
    [[nodiscard]] const ClaimTable& claims() const { return of_things_; }
    [[nodiscard]] std::span<const ThingClaim> claims_on(Thing thing) const { return of_things_.on(thing); }

private:
    ClaimTable of_targets_;
    ClaimTable of_things_;
    FreeThings free_;
};

}  // namespace ploy::detail
