#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/search/plan.hpp"

// For showing long plans.
namespace ploy {

/// Steps in a row of one action.
struct StepRun {
    ActionId action;
    /// The position of its first step.
    std::size_t first = 0;
    std::size_t count = 0;
    bool operator==(const StepRun&) const = default;
};

[[nodiscard]] std::vector<StepRun> runs_of(std::span<const ActionId> steps);
[[nodiscard]] std::vector<StepRun> runs_of(std::span<const Step> steps);
/// "mine stone ×8", or the name alone for one step.
[[nodiscard]] std::string describe(const Domain& domain, const StepRun& run);

}  // namespace ploy
