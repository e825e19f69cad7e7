#pragma once

#include <cstdint>
#include <vector>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

using Mask = std::vector<std::uint64_t>;

/// Which changes of the facts can change one goal's plan.
struct Sensitivity {
    /// Any change here matters.
    Mask exact;
    /// Numbers that matter when one of `thresholds` changes its truth.
    Mask compared;
    std::vector<Expression> thresholds;
    /// Floats that also feed a cost or a planned value. They may move each tick, so they matter only now and then.
    Mask drifting;
    /// The targets of the actions that can serve the goal, in ascending order.
    std::vector<TargetId> targets;
};

struct Sensitivities {
    std::vector<Sensitivity> goals;
    /// The bits of every float.
    Mask floats;
    Mask own_bits;
};

/// Only `own_bits` count: the facts of things are watched where the things are.
[[nodiscard]] Sensitivities find_sensitivities(const Domain& domain, StateView own_bits);

}  // namespace ploy::detail
