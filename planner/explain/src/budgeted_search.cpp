#include "budgeted_search.hpp"

#include <algorithm>

namespace ploy::explain::detail {

SearchOutcome run_search(Search& search, const Domain& domain, const Query& query, Wanted wanted) {
    /// `Search::run` may use about this many nodes for each of `max_nodes`.
    constexpr NodeCount work_per_expansion = 20;
    constexpr NodeCount slice = 4000;
    if (!search.start(domain, query)) return {};
    NodeCount work = 0;
    while (!search.finished() && !(wanted == Wanted::any_plan && search.plan().reaches_goal())) {
        if (query.cancelled != nullptr && (*query.cancelled)()) return {.used = query.max_nodes};
        work += wanted == Wanted::any_plan ? search.run_until_plan(slice) : search.run(slice);
    }
    return {search.plan(), std::max(search.plan().expanded, work / work_per_expansion)};
}

const Plan& BudgetedSearch::search(Query query, Wanted wanted) {
    // An expansion takes longer the more actions there are, and an answer should come in seconds even with very many.
    const NodeCount price = 1 + domain_.actions().size() / 1000;
    query.max_nodes = std::min(left_, share_) / price;
    query.cancelled = cancelled_;
    SearchOutcome outcome = exhausted() ? SearchOutcome() : run_search(search_, domain_, query, wanted);
    left_ -= std::min(left_, std::min(outcome.used, query.max_nodes) * price);
    charge_pass();
    answer_ = std::move(outcome.plan);
    return answer_;
}

void BudgetedSearch::charge_pass() {
    left_ -= std::min<NodeCount>(left_, 10 + domain_.actions().size() / 2 + things_ / 8);
    if (cancelled_ != nullptr && (*cancelled_)()) left_ = 0;
}

}  // namespace ploy::explain::detail
