#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

/// An action with the thing that it is done to, if there is one. This is what runs, fails and is backed off from.
struct PlanStep {
    ActionId action;
    Thing thing = Thing::none;
    bool operator==(const PlanStep&) const = default;

    void fields(Archive& archive) {
        archive("action", action);
        archive("thing", thing);
    }
};

}  // namespace ploy::detail
