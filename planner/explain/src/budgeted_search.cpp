#include "budgeted_search.hpp"

#include <algorithm>

namespace ploy::explain::detail {

const Plan& BudgetedSearch::search(Query query) {
    // An expansion takes longer the more actions there are, and an answer should come in seconds even with very many.
    const NodeCount price = 1 + domain_.actions().size() / 1000;
    query.max_nodes = std::min(left_, share_) / price;
    query.cancelled = cancelled_;
    answer_ = {.status = PlanStatus::out_of_budget};
    // With nothing to plan for, `find_plan` would choose a goal.
    if (exhausted() || (!query.goal.valid() && query.conditions.empty())) return answer_;
    if (auto plan = find_plan(domain_, query, search_)) answer_ = *std::move(plan);
    left_ -= std::min(left_, answer_.expanded * price);
    charge_pass();
    return answer_;
}

void BudgetedSearch::charge_pass() {
    left_ -= std::min<NodeCount>(left_, 10 + domain_.actions().size() / 2);
    if (cancelled_ != nullptr && (*cancelled_)()) left_ = 0;
}

}  // namespace ploy::explain::detail
