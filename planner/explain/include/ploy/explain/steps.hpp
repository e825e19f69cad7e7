#pragma once

#include <string>
#include <vector>

#include "ploy/search/query.hpp"

namespace ploy::explain {

/// A fact going from one value to another. Values are as `Domain::get` gives them.
struct Change {
    FactId fact;
    double from = 0;
    double to = 0;
    bool operator==(const Change&) const = default;
};

/// For each step of a plan that was found for this query, the stored facts and slots that it changes.
[[nodiscard]] std::vector<std::vector<Change>> changes_by_step(const Domain& domain, const Query& query,
                                                               const Plan& plan);

/// A warning for each action that is passed over because it divides by zero, overflows or has a negative cost,
/// either in the query's start or where the plan's search met it. Each has the path of the expression at fault.
[[nodiscard]] Diagnostics arithmetic_faults(const Domain& domain, const Query& query, const Plan& plan);

/// A warning for each action of the plan whose `while` condition is false where it would start. The planner reads only
/// preconditions, so it plans a step that an agent cannot run.
[[nodiscard]] Diagnostics doomed_steps(const Domain& domain, const Query& query, const Plan& plan);

/// A fact's value as a file would write it.
[[nodiscard]] std::string value_text(const Domain& domain, FactId fact, double value);

}  // namespace ploy::explain
