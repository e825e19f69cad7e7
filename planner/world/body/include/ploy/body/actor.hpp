#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ploy/body/context.hpp"
#include "ploy/body/species.hpp"

namespace ploy::body {

/// A handle as the agent layer holds it, and back.
[[nodiscard]] Thing to_thing(Handle handle);
[[nodiscard]] Handle to_handle(Thing thing);

/// An agent with a body. It is a value: a copy goes on as the original would.
class Actor {
public:
    /// `presence` must have a valid handle with a small index, as into an array, and a team.
    Actor(const Species& species, const Presence& presence, steering::Random random = steering::Random());

    [[nodiscard]] const Species& species() const { return species_; }
    [[nodiscard]] Agent& mind() { return mind_; }
    [[nodiscard]] const Agent& mind() const { return mind_; }
    [[nodiscard]] Physique& physique() { return physique_; }
    [[nodiscard]] const Physique& physique() const { return physique_; }

    /// Of the part in one slot, or of them all if `slot` is invalid.
    [[nodiscard]] Health health(SlotId slot) const;
    /// The same by name. Both numbers are 0 if the agent has no such slot.
    [[nodiscard]] Health health(Tag slot_name) const;

    struct Wound {
        /// Invalid where no part was hit.
        SlotId slot;
        float amount = 0;
    };
    // Each of these refuses, and changes nothing, if a number is not finite or an amount is negative.
    /// Takes a hit that came along `direction`. It is part of the combat module.
    Result<Wound> hurt(const Payload& payload, Vec direction, const Presence& attacker);
    Result<> affect(const Effect& effect);
    /// It arrives at rest, and looks for its way afresh.
    Result<> teleport(Vec position);

    /// Whether it records the vectors and targets behind its steering.
    void annotate(bool on) { annotating_ = on; }

private:
    friend class Context;
    friend class Digest;
    friend class BodySystem;
    friend class SavedBody;

    /// The search for one of its targets.
    struct TargetQuery {
        /// This tick's nearest, heeding no claims, if that has been worked out.
        std::optional<Target> candidate;
        /// Ticks until it may again search past things that others have claimed.
        std::uint32_t rest = 0;
    };

    void read_stats();
    [[nodiscard]] SlotId slot(Tag name) const;

    Species species_;
    Agent mind_;
    Physique physique_;
    /// The index of the action whose strategy runs, or the count of actions for `idle`.
    std::optional<std::uint32_t> binding_;
    /// This tick's result from that strategy, once worked out.
    std::optional<Outcome> outcome_;
    /// What that strategy has given to `Context::fail`.
    Cause failure_ = Cause::strategy_failed;
    /// By TargetId.
    std::vector<TargetQuery> queries_;
    /// Why a value from the game was ignored in this step. The text is a literal.
    std::string_view fault_;
    bool placed_ = false;
    bool inactive_ = false;
    bool annotating_ = false;
};

}  // namespace ploy::body
