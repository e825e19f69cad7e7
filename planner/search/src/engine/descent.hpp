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
        scratch_.resize(2 * start.size());
        for (std::size_t i = 0; i < start.size(); ++i) scratch_[i] = start[i];
        cost_ = 0;
        estimate_ = estimate(problem, scratch_.data());
        problem.best.prove(estimate_);
    }

    /// Goes on until `used` reaches `budget`, and gives up once the search has expanded `most_nodes`. `Words` is the
    /// length of a state, or 0 for any.
    template <std::size_t Words>
    Outcome run(Problem& problem, NodeCount most_nodes, NodeCount budget, NodeCount& used) {
        // Allows for rounding in the estimate's unit.
        constexpr double slack = 1 + 1e-12;
        StateSpace& space = problem.space;
        const std::size_t words = Words > 0 ? Words : space.words();
        Word* const state = scratch_.data();
        Word* const next = state + words;
        for (bool moved = true; moved;) {
            if (estimate_ == 0 && space.is_goal(state)) {
                problem.best.cost = cost_;
                problem.best.prove(cost_);
                return Outcome::arrived;
            }
            if (used >= budget) return Outcome::paused;
            moved = false;
            Effort effort = 0;
            if (estimate_ > 0 && estimate_ != dead_end && problem.expanded < most_nodes) {
                ++problem.expanded;
                space.set_spent(cost_);
                space.for_each_step<Words>(state, next, [&](const Step& step) {
                    const double remaining = estimate(problem, next);
                    effort += 15;
                    moved = step.cost + remaining <= estimate_ * slack && remaining < estimate_;
                    if (!moved) return true;
                    problem.best.steps.push_back(step);
                    cost_ += step.cost;
                    estimate_ = remaining;
                    return false;
                });
            }
            used += to_nodes(effort + space.take_effort());
            for (std::size_t i = 0; i < words; ++i) state[i] = next[i];
        }
        problem.best.steps.clear();
        return Outcome::stuck;
    }

private:
    [[nodiscard]] double estimate(const Problem& problem, const Word* state) const {
        const double cost = tables_->estimate(state);
        return cost == dead_end ? cost : cost * problem.space.cost_floor();
    }

    const PdbSum* tables_ = nullptr;
    /// The present state, and then its successor.
    Array<Word> scratch_;
    double cost_ = 0;
    double estimate_ = 0;
};

}  // namespace ploy::detail
