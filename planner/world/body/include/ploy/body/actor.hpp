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

/// What a Stage keeps in each actor. Not for games.
struct StageState {
    /// The search for one of its targets.
    struct TargetQuery {
        /// This tick's nearest, heeding no claims, if that has been worked out.
        std::optional<Target> candidate;
        /// Ticks until it may again search past things that others have claimed.
        std::uint32_t rest = 0;
    };

    /// The index of the action whose strategy the body runs, or the count of actions for `idle`.
    std::optional<std::uint32_t> binding;
    /// The serial number of the mind's run that this was started for.
    std::uint32_t run = 0;
    bool placed = false;
    bool inactive = false;
    bool annotating = false;
    /// By TargetId.
    std::vector<TargetQuery> queries;
    /// Why a value from the game was ignored in this step. The text is a literal.
    std::string_view fault;
};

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
    void annotate(bool on) { stage_state_.annotating = on; }

    // For the library.
    [[nodiscard]] StageState& stage_state() { return stage_state_; }
    [[nodiscard]] const StageState& stage_state() const { return stage_state_; }
    /// The mind and the cells must suit it already.
    void set_species(const Species& species) { species_ = species; }
    /// Brings `Physique::stats` up to date with the facts, the knobs and the timed effects.
    void read_stats();

private:
    [[nodiscard]] SlotId slot(Tag name) const;

    Species species_;
    Agent mind_;
    Physique physique_;
    StageState stage_state_;
};

}  // namespace ploy::body
