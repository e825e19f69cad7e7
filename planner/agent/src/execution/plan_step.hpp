#pragma once

#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

class Archive;

/// An action with the thing that it is done to, if there is one. This is what runs, fails and is backed off from.
struct PlanStep {
    ActionId action;
    Thing thing = Thing::none;
    bool operator==(const PlanStep&) const = default;
};

void serialize(Archive& archive, PlanStep& step);

}  // namespace ploy::detail
