#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

/// Whether it happens at a target or to a thing.
[[nodiscard]] inline bool has_place(const ActionInfo& action) {
    return action.target.valid() || action.thing_type.valid();
}

/// Whether a plan may choose its thing.
[[nodiscard]] inline bool may_choose_thing(const Domain& domain, ActionId action) {
    return domain[action].thing_type.valid() || domain[domain[action].target].among.valid();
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
        if (!archive.reading()) return;
        // The bytes may be damaged, or of a file in which the action had another target.
        const Domain& domain = archive.domain();
        chosen = may_choose_thing(domain, action) && (chosen || !domain[action].target.valid());
    }
};

}  // namespace ploy::detail
