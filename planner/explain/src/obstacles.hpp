#pragma once

#include <map>
#include <string>

#include "analysis.hpp"
#include "budgeted_search.hpp"
#include "ploy/search/detail/reach.hpp"

namespace ploy::explain::detail {

/// What keeps a list of needs from holding at once.
struct Obstacle {
    /// Each is out of reach by itself.
    Needs unreachable;
    /// If `unreachable` is empty: a smallest set that is out of reach together.
    Needs conflict;
    /// If both are empty: some other cause, in words.
    std::string other;

    explicit operator bool() const { return !unreachable.empty() || !conflict.empty() || !other.empty(); }
};

/// Proves needs out of reach from one state: by relaxed reachability where that is enough, else by searching.
class Obstacles {
public:
    /// Only the query's start, overlay and places count.
    Obstacles(const Analysis& analysis, const Query& query, BudgetedSearch& searcher);

    [[nodiscard]] const Query& query() const { return query_; }
    [[nodiscard]] Obstacle examine(Needs needs);
    /// The result is cached, and valid as long as this object.
    [[nodiscard]] const Obstacle& of(ActionId action);
    /// For a need that stays out of reach although the actions in `able` can meet it and can all be taken.
    [[nodiscard]] std::string why_not_enough(const Need& need, std::span<const ActionId> able);

private:
    const Plan& search_for(std::span<const Need> needs);
    bool out_of_reach(std::span<const Need> needs) { return search_for(needs).status == PlanStatus::no_plan; }
    [[nodiscard]] Overlay::Entry change_to(ActionId action) const;

    const Analysis& analysis_;
    const Domain& domain_;
    Query query_;
    BudgetedSearch& searcher_;
    Reach reach_;
    std::map<ActionId, Obstacle> known_;
};

}  // namespace ploy::explain::detail
