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

/// What a plan would need more of among things.
struct Shortage {
    /// Empty if nothing was found.
    std::string words;
    FactId fact;
};

/// Proves needs out of reach from one state: by relaxed reachability where that is enough, else by searching. Needs
/// that read the facts of a thing are about `thing` or, with none, about any that the agent knows of.
class Obstacles {
public:
    /// Only the query's start, overlay, places and things count, and which things the agent knows of.
    Obstacles(const Analysis& analysis, const Query& query, BudgetedSearch& searcher);

    [[nodiscard]] const Query& query() const { return query_; }
    /// The start with a thing bound whose facts the needs could mean.
    [[nodiscard]] State start_for(std::span<const Need> needs, Thing thing);
    [[nodiscard]] Obstacle examine(Needs needs, Thing thing);
    /// The result is cached, and valid as long as this object.
    [[nodiscard]] const Obstacle& of(const ThingAction& step);
    /// For a need that stays out of reach although the steps in `able` can meet it and can all be taken.
    [[nodiscard]] std::string why_not_enough(const Need& need, Thing thing, std::span<const ThingAction> able);
    /// Whether a search meets the needs from another start, or among other things.
    [[nodiscard]] bool can_meet(const Query& query, std::span<const Need> needs, Thing thing) {
        return search_for(query, needs, thing).reaches_goal();
    }
    /// For needs that are out of reach, a stock or a type of thing with more of which a search met them.
    [[nodiscard]] Shortage shortage_for(std::span<const Need> needs, Thing thing);

private:
    /// The things that the needs could mean, which is `Thing::none` alone if they read no thing's facts.
    [[nodiscard]] std::vector<Thing> subjects(std::span<const Need> needs, Thing thing);
    /// Its `goal_thing` is the thing for which they are met.
    Plan search_for(Query query, std::span<const Need> needs, Thing thing, Wanted wanted = Wanted::any_plan);
    bool out_of_reach(std::span<const Need> needs, Thing thing) {
        return search_for(query_, needs, thing).status == PlanStatus::no_plan;
    }
    [[nodiscard]] Overlay::Entry change_to(ActionId action) const;
    /// Why the step has nowhere to be taken, if it has not.
    [[nodiscard]] std::string why_nowhere(const ThingAction& step);
    [[nodiscard]] bool must_travel(const ThingAction& step);
    [[nodiscard]] const std::vector<Thing>& unlike(ThingTypeId type);
    [[nodiscard]] std::string stock_that_runs_out(FactId fact, std::span<const Need> needs, Thing thing);
    [[nodiscard]] bool are_too_few(ThingTypeId type, std::span<const Need> needs, Thing thing);

    const Analysis& analysis_;
    const Domain& domain_;
    Query query_;
    BudgetedSearch& searcher_;
    Reach reach_;
    std::map<std::pair<ActionId, Thing>, Obstacle> known_;
    std::map<ThingTypeId, std::vector<Thing>> unlike_;
};

/// Such as "`north.dig` and `rest`".
[[nodiscard]] std::string names_of(const Domain& domain, const Things* things, std::span<const ThingAction> steps);

}  // namespace ploy::explain::detail
