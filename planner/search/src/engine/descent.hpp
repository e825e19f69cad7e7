#pragma once

#include "engine/problem.hpp"
#include "heuristics/pattern_database.hpp"

namespace ploy::detail {

/// From the start, follows any step that lowers the tables' estimate by exactly its cost, with no open list and no
/// table of states. If that reaches the goal, the plan costs what the start's estimate said, so it is a cheapest one.
/// With good tables most searches end this way.
class Descent {
public:
    enum class Outcome { paused, arrived, stuck };

    explicit Descent(std::pmr::memory_resource* memory) : scratch_(memory) {}

    /// The steps go straight to the incumbent, and are taken away again if it gets stuck.
    void begin(Problem& problem, const PdbSum& tables) {
        const StateView start = problem.space.start();
        tables_ = &tables;
        if (scratch_.size() < 2 * start.size()) scratch_.resize(2 * start.size());
        scratch_[0] = start[0];
        for (std::size_t i = 1; i < start.size(); ++i) scratch_[i] = start[i];
        cost_ = 0;
        estimate_ = estimate(tables, problem.space.cost_floor(), start.data());
        problem.best.prove(estimate_);
    }

    /// Goes on until `used` reaches `budget`, and gives up once the search has expanded `most_nodes`. The template's
    /// arguments are those of `StateSpace::specialise`.
    template <std::size_t Words, bool Packed>
    Outcome run(Problem& problem, NodeCount most_nodes, NodeCount budget, NodeCount& used) {
        StateSpace& space = problem.space;
        const std::size_t words = Words > 0 ? Words : space.words();
        Word* const state = scratch_.data();
        Word* const next = state + words;
        while (estimate_ > 0 && estimate_ < dead_end && problem.expanded < most_nodes) {
            if (used >= budget) return Outcome::paused;
            ++problem.expanded;
            Effort effort = 0;
            const bool moved = step<Words, Packed>(problem, state, next, effort);
            used += to_nodes(effort + space.take_effort());
            if (!moved) return give_up(problem);
            for (std::size_t i = 0; i < words; ++i) state[i] = next[i];
        }
        if (estimate_ == 0 && space.is_goal(state)) {
            problem.best.cost = cost_;
            problem.best.prove(cost_);
            return Outcome::arrived;
        }
        if (used >= budget) return Outcome::paused;
        used += to_nodes(space.take_effort());
        return give_up(problem);
    }

private:
    [[nodiscard]] PLOY_ALWAYS_INLINE static double estimate(const PdbSum& tables, double scale, const Word* state) {
        const double cost = tables.estimate(state);
        return cost < dead_end ? cost * scale : cost;
    }

    /// Takes the first step that lowers the estimate by its cost, and says whether there was one.
    template <std::size_t Words, bool Packed>
    PLOY_ALWAYS_INLINE bool step(Problem& problem, const Word* state, Word* next, Effort& effort) {
        // Allows for rounding in the estimate's unit.
        constexpr double slack = 1 + 1e-12;
        const PdbSum& tables = *tables_;
        const double before = estimate_;
        const double most = before * slack;
        bool moved = false;
        if (!Packed) problem.space.set_spent(cost_);
        problem.space.for_each_step<Words, Packed>(state, next, [&](const Step& step) PLOY_INLINED_LAMBDA {
            if (step.cost > most) return true;
            const double remaining =
                Packed ? tables.estimate(next) : estimate(tables, problem.space.cost_floor(), next);
            effort += 15;
            if (step.cost + remaining > most || remaining >= before) return true;
            // A copy, so that `step` need not be in memory for the steps that are passed over.
            problem.best.steps.push_back({step.action, step.cost, step.travel, step.wait});
            cost_ += step.cost;
            estimate_ = remaining;
            moved = true;
            return false;
        });
        return moved;
    }

    static Outcome give_up(Problem& problem) {
        problem.best.steps.clear();
        return Outcome::stuck;
    }

    const PdbSum* tables_ = nullptr;
    /// The present state, and then its successor.
    Array<Word> scratch_;
    double cost_ = 0;
    double estimate_ = 0;
};

}  // namespace ploy::detail
