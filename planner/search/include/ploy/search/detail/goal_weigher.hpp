#pragma once

#include <cstdint>
#include <vector>

#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// Of the things that have one goal, a choice searches for this many at most: those that promise most.
inline constexpr std::size_t most_weighed_things = 8;

/// Where a goal stands in a choice. The members decide in their order.
struct Merit {
    double rank = 0;
    /// The agent has it already, and it wins a tie.
    bool favoured = false;
    /// 0 unless cost breaks this goal's ties.
    double cost = 0;
    /// 0 for the agent's own goals, and then by when the things were added.
    std::uint64_t order = 0;
    std::size_t goal = 0;

    [[nodiscard]] bool beats(const Merit& other) const {
        if (rank != other.rank) return rank > other.rank;
        if (favoured != other.favoured) return favoured;
        if (cost != other.cost) return cost < other.cost;
        return order != other.order ? order < other.order : goal < other.goal;
    }
};

/// What can be said of a goal before its search.
struct Prospect {
    double least_cost = 0;
    double highest_priority = 0;
};

/// Says how the cost of a goal's plan bears on the choice of goal, for agents and `find_plan` alike. Both go down the
/// goals by their prospects, and stop at the first that cannot beat a plan in hand.
///
/// Each `state` is the agent's, with its counts up to date, and may be left with the goal's thing bound.
class GoalWeigher {
public:
    explicit GoalWeigher(const Domain& domain);

    [[nodiscard]] bool weighs_any() const { return !terms_.empty(); }
    [[nodiscard]] bool weighs(GoalId goal) const { return reads_cost(goal) || breaks_ties(goal); }
    [[nodiscard]] bool reads_cost(GoalId goal) const { return weighs_any() && terms_[goal.index()].reads_cost; }
    /// Under `"ties": "cheapest"`, and always for a thing's goal with `max_agents`.
    [[nodiscard]] bool breaks_ties(GoalId goal) const { return weighs_any() && terms_[goal.index()].breaks_ties; }

    /// For a goal that it weighs, and that is not met. `priority` is as `priority_of` gives it. If the plan
    /// `has_begun`, it may cost anything.
    [[nodiscard]] Prospect prospect(const Domain& domain, const Query& query, const ThingGoal& goal, double priority,
                                    bool has_begun, State& state) const;
    /// For a goal that `reads_cost`. The lowest number where it is undefined.
    [[nodiscard]] double priority_at(const Domain& domain, const Query& query, const ThingGoal& goal, double cost,
                                     State& state) const;

private:
    /// A condition that only a step at the goal's own thing can meet.
    struct Visit {
        std::size_t condition = 0;
        /// The least that such a step costs, without travel.
        double work = 0;
    };
    struct Terms {
        bool reads_cost = false;
        bool breaks_ties = false;
        /// Its type has a `count` that reads `self`.
        bool recounts = false;
        /// Every plan has a step at its thing, which costs at least this.
        std::optional<double> sure_work;
        /// Without that, those of its conditions that would need one.
        std::vector<Visit> visits;
    };

    static void find_visits(const Domain& domain, const GoalInfo& goal, Terms& terms);
    void bind(const Domain& domain, const Query& query, const ThingGoal& goal, State& state) const;
    [[nodiscard]] double least_cost(const Domain& domain, const Query& query, const ThingGoal& goal,
                                    StateView state) const;

    /// By goal, or empty.
    std::vector<Terms> terms_;
    /// Set if a plan can change the agent's `travel_cost`.
    std::optional<double> least_rate_;
};

/// One wanted goal, and what `find_plan` made of it.
struct Contender {
    enum class Trial : std::uint8_t {
        /// It is met, or could not have won.
        none,
        taken,
        /// `most_weighed_things` others promised more.
        unlisted,
        planned,
        no_plan,
        out_of_budget,
    };

    RankedGoal ranked;
    Trial trial = Trial::none;
    /// Unless it was planned for, these are at their best.
    Merit merit;
    double cost = 0;
};

/// As `find_plan` for a query without a goal. `contenders` is left with the best first.
[[nodiscard]] Result<Plan> choose_goal(const Domain& domain, Query query, Search& search,
                                       std::vector<Contender>& contenders);

/// The query's entry for the goal, or null.
[[nodiscard]] const TakenGoal* find_taken(const Query& query, const ThingGoal& goal);

}  // namespace ploy::detail
