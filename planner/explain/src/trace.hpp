#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis.hpp"
#include "budgeted_search.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain::detail {

/// One step of a full trace, in which every way to each need is followed.
struct Line {
    enum class Kind {
        /// The lines below it say why.
        branch,
        root,
        /// The same need as `same_as`, which has been explained.
        repeat,
        /// The same need as `same_as`, which this line is part of explaining.
        circle,
    };

    Reason reason;
    Kind kind = Kind::root;
    std::size_t same_as = SIZE_MAX;
    std::vector<FactId> facts;
    /// What a remedy would make true.
    std::vector<Expression> lacking;
    /// The line that it explains.
    std::size_t parent = SIZE_MAX;
};

/// A condition that does not hold, and the thing whose facts it reads, if it is about just one.
struct Lack {
    Expression condition;
    Thing thing = Thing::none;
};

struct Trace {
    std::vector<Reason> reasons;
    std::vector<Blocker> blockers;
    /// The conditions at the roots.
    std::vector<Lack> lacking;
};

/// Cuts a full trace, given depth first, down to the root causes and one reason for each action that it names.
[[nodiscard]] Trace summarise(const Domain& domain, const Query& query, std::vector<Line> lines);

/// Follows a goal down to what keeps it out of reach from the start of a Scenario's query. It is empty unless
/// that is proved. Held goals, claims, avoided things and walls play no part.
[[nodiscard]] Trace trace_goal(const Analysis& analysis, const Query& query, const ThingGoal& goal,
                               BudgetedSearch& searcher);
/// The same for an action that can never be taken.
[[nodiscard]] Trace trace_action(const Analysis& analysis, const Query& query, const ThingAction& step,
                                 BudgetedSearch& searcher);

/// "`ammo` is 0 and no action changes it", for a condition that no action gives. `values` is its start.
[[nodiscard]] std::string why_nothing_gives(const Analysis& analysis, const Expression& condition,
                                            std::span<const FactId> culprits, StateView state,
                                            const std::string& values);

/// Looks for the fewest facts to change so that the goal has a plan, starting with those that the trace blames.
[[nodiscard]] std::optional<Remedy> find_remedy(const Analysis& analysis, const Query& query, const ThingGoal& goal,
                                                const Trace& trace, BudgetedSearch& searcher);

}  // namespace ploy::explain::detail
