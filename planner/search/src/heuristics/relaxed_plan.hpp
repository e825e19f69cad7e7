#pragma once

#include "engine/problem.hpp"

namespace ploy::detail {

/// Estimates for finding some plan, in a world where nothing is used up and each threshold is reached by repeating one
/// column (the subgoaling relaxation). None is admissible.
class RelaxedPlan {
public:
    enum class Estimate {
        /// The cost of one plan for that world, with each column counted at its most repeats.
        plan_cost,
        /// The sum of the costs of reaching each of the goal's thresholds on its own.
        sum_of_goals,
        /// The cost of the next step towards whichever of them is nearest. The relaxed plan is for that one alone.
        nearest_goal,
    };

    explicit RelaxedPlan(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// Each action counts as its cost plus `bias` times the mean cost. A large bias looks for short plans.
    void reset(const Problem& problem, double bias);
    /// Infinite only where there is no plan.
    double evaluate(const Problem& problem, const Word* state, Estimate estimate);
    /// How many times in a row that state's relaxed plan takes the action to have enough for what follows. 0 if it
    /// does not take it.
    [[nodiscard]] double repeats(ActionId action) const { return repeats_[action.index()]; }
    /// What the last steps to each of the goal's thresholds cost in that state, without the steps that lead up to them.
    [[nodiscard]] double gap() const { return gap_; }
    /// What is added to each action's cost.
    [[nodiscard]] double surcharge() const { return surcharge_; }
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

private:
    struct Reached {
        double cost = infinity;
        double deficit = 0;
        double repeats = 0;
        /// What the relaxed plan uses up of it after the first time.
        double further = 0;
        ColumnId supporter;
        bool settled = false;
        bool in_plan = false;
    };
    struct Pending {
        double cost_of_needs = 0;
        /// How many times the relaxed plan takes it.
        double count = 0;
        std::uint32_t unmet = 0;
        bool may_spoil = false;
    };

    void fire(const Problem& problem, const Word* state, ColumnId column);
    void settle(const Problem& problem, const Word* state, ThresholdId threshold);
    /// False if it cannot be reached.
    [[nodiscard]] bool settle_up_to(const Problem& problem, const Word* state, ThresholdId wanted);
    /// What a change whose size depends on the state would add in this one.
    [[nodiscard]] double present_gain(const Problem& problem, const Word* state, const Change& change);
    double extract(const LinearTask& task, std::span<const ThresholdId> goal);
    /// Puts `Query::via` and the steps up to it in the relaxed plan, and returns what they add to its cost.
    double extract_via(const Problem& problem, const Word* state);

    std::pmr::memory_resource* memory_;
    IdArray<ColumnId, double> costs_{memory_};
    IdArray<ThresholdId, Reached> reached_{memory_};
    IdArray<ColumnId, Pending> pending_{memory_};
    IdArray<ColumnId, Pending> first_pending_{memory_};
    Array<std::pair<double, ThresholdId>> heap_{memory_};
    Array<ThresholdId> stack_{memory_};
    Array<Word> after_{memory_};
    /// By action id, and the actions for which that is not 0.
    Array<double> repeats_{memory_};
    Array<ActionId> helpful_{memory_};
    double surcharge_ = 0;
    double gap_ = 0;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
