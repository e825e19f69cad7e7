#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

/// Whether it happens at a target or to a thing.
[[nodiscard]] inline bool has_place(const ActionInfo& action) {
    return action.target.valid() || action.thing_type.valid();
}

/// An action with the thing that it is done to, if there is one. This is what runs, fails and is backed off from.
struct PlanStep {
    ActionId action;
    Thing thing = Thing::none;
    /// The thing is one of the world's `Things`, and was chosen for this step. Otherwise a target stands for it.
    bool chosen = false;

    /// As a plan has it.
    [[nodiscard]] ThingAction planned() const { return {action, chosen ? thing : Thing::none}; }
    bool operator==(const PlanStep&) const = default;

    void fields(Archive& archive) {
        archive("action", action);
        archive("thing", thing);
        if (archive.reading() || chosen) archive("chosen", chosen);
    }
};

}  // namespace ploy::detail
