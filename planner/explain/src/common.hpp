#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/explain/why.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::explain::detail {

/// Of the things that have one goal, an answer lists this many that are alike.
inline constexpr std::size_t most_listed_things = 5;

[[nodiscard]] StateView start_of(const Domain& domain, const Query& query);
/// Refuses a query that a search would refuse, such as one with an id or a state of another Domain.
[[nodiscard]] Result<> check_query(const Domain& domain, const Query& query, const ThingGoal& goal = {});
/// The query for one goal. The goals that must stay met are the query's and, if the agent is choosing, the `hold`
/// goals above that one.
struct GoalQuery : Query {
    GoalQuery(const Domain& domain, const Query& query, GoalId wanted, Thing thing = Thing::none);
    GoalQuery(const GoalQuery&) = delete;

private:
    std::vector<GoalId> held_;
    std::vector<ThingGoal> held_of_things_;
};
[[nodiscard]] bool holds_goals(const Query& query);

[[nodiscard]] std::vector<ThingAction> steps_of(const Plan& plan);
/// The cost of these steps in turn, if they can be taken and end by reaching the query's goal.
[[nodiscard]] std::optional<double> replay(const Domain& domain, const Query& query,
                                           std::span<const ThingAction> steps);
/// Equal but for the rounding of sums taken in another order.
[[nodiscard]] bool same_cost(double a, double b, double tolerance = 1e-9);

/// The state with only the bits that can affect the plans for the query's goal.
[[nodiscard]] std::vector<std::uint64_t> relevant_part(const Domain& domain, const Query& query, StateView state);
/// Whether the query brings in code or goals that can read any fact.
[[nodiscard]] bool reads_any_fact(const Query& query);

/// "a, b and c".
[[nodiscard]] std::string joined(std::span<const std::string> phrases, std::string_view last = "and");
[[nodiscard]] std::string names_of(const Domain& domain, std::span<const ActionId> actions);
/// "`ammo` is 0 and `door` is `shut`".
[[nodiscard]] std::string values_of(const Domain& domain, std::span<const FactId> facts, StateView state);

/// The wanted goals that the query leaves to choose from, in the order in which they are tried.
[[nodiscard]] std::vector<RankedGoal> candidates_of(const Domain& domain, const Query& query);
[[nodiscard]] bool is_switched_off(const Query& query, GoalId goal);

/// Ties the reasons' ids to their names, so that ids a game keeps stay valid when the agent is rebuilt.
void give_keys(const Domain& domain, std::span<Reason> reasons);

}  // namespace ploy::explain::detail
