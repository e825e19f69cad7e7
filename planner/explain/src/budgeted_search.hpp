#pragma once

#include <optional>
#include <string>

#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"

namespace ploy::explain::detail {

enum class Wanted { any_plan, cheapest };

/// What a search has found, and how much of its `max_nodes` that took.
struct SearchOutcome {
    Plan plan{.status = PlanStatus::out_of_budget};
    NodeCount used = 0;
};

/// For a query that names its goal or its conditions, and is known to be valid.
[[nodiscard]] SearchOutcome run_search(Search& search, const Domain& domain, const Query& query, Wanted wanted);

/// Runs the many small searches that one explanation takes, out of one budget.
class BudgetedSearch {
public:
    /// The query gives the budget, and the way to cancel.
    BudgetedSearch(const Domain& domain, const Query& query)
        : domain_(domain),
          cancelled_(query.cancelled),
          left_(query.max_nodes),
          share_(left_ / 4),
          things_(query.among.things != nullptr ? query.among.things->size() : 0) {}

    /// The result is `out_of_budget` where it cannot tell, and lasts until the next call.
    const Plan& search(Query query, Wanted wanted = Wanted::any_plan);
    /// Counts work that takes about as long as a pass over the actions and the things.
    void charge_pass();
    [[nodiscard]] bool exhausted() const { return left_ == 0; }

private:
    const Domain& domain_;
    const std::function<bool()>* cancelled_;
    Search search_;
    NodeCount left_;
    /// The most for one search, so that a hard question leaves something for the rest.
    NodeCount share_;
    std::size_t things_;
    Plan answer_;
};

/// For a comparison with a number that cannot be met, how far the other side gets and what stops it, such as
/// "`gold` gets no higher than 15". Nothing for any other condition, or where the budget does not settle it.
/// The condition may read the facts of the query's `goal_thing`.
[[nodiscard]] std::optional<std::string> describe_limit(const Domain& domain, const Query& query,
                                                        const Expression& condition, BudgetedSearch& searcher);

}  // namespace ploy::explain::detail
