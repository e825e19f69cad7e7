#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/search/plan.hpp"

// For showing long plans.
namespace ploy {

/// Steps in a row of one action, on one thing.
struct StepRun {
    ActionId action;
    /// The position of its first step.
    std::size_t first = 0;
    std::size_t count = 0;
    Thing thing = Thing::none;
    bool operator==(const StepRun&) const = default;
};

/// `things` is empty, or has one for each step.
[[nodiscard]] std::vector<StepRun> runs_of(std::span<const ActionId> steps, std::span<const Thing> things = {});
[[nodiscard]] std::vector<StepRun> runs_of(std::span<const Step> steps);
/// "mine stone ×8", or the name alone for one step. With `things`, "north.dig" or "chop at oak".
[[nodiscard]] std::string describe(const Domain& domain, const StepRun& run, const Things* things = nullptr);

}  // namespace ploy
