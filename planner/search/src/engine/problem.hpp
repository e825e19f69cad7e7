#pragma once

#include "counting/count_task.hpp"
#include "engine/state_space.hpp"

namespace ploy::detail {

/// Costs closer than this fraction are equal.
inline constexpr double cost_precision = 1e-10;

/// The best that any method has found and proved so far.
struct Incumbent {
    explicit Incumbent(std::pmr::memory_resource* memory) : steps(memory) {}

    Array<Step> steps;
    /// Infinite while there is no plan.
    double cost = infinity;
    /// No plan costs less. Infinite once it is proved that there is none.
    double lower_bound = 0;
    /// Changes with `steps`.
    std::uint32_t version = 0;

    [[nodiscard]] bool has_plan() const { return cost < infinity; }
    /// Only a plan that costs less than this is any better.
    [[nodiscard]] double cutoff() const { return cost * (1 - cost_precision); }
    void prove(double bound) { lower_bound = std::max(lower_bound, bound); }
    void take(std::span<const Step> plan) {
        steps.assign(plan.begin(), plan.end());
        cost = 0;
        for (const Step& step : steps) cost += step.cost;
        ++version;
    }
};

/// What the methods of one search share.
struct Problem {
    explicit Problem(std::pmr::memory_resource* memory) : space(memory), counts(memory), best(memory) {}

    StateSpace space;
    /// Made only once a method needs it.
    CountTask counts;
    Incumbent best;
    /// Nodes of every method's search.
    NodeCount expanded = 0;
    /// No plan may have more steps.
    std::size_t most_steps = 0;
    /// All methods together keep within this.
    std::size_t most_bytes = 0;
    /// A plan may cost this many times the cheapest.
    double weight = 1;
};

/// Whether nothing can beat the incumbent by more than the problem's weight, or there is proved to be no plan.
[[nodiscard]] inline bool is_settled(const Problem& problem) {
    return problem.best.lower_bound * problem.weight >= problem.best.cutoff();
}

/// Steps taken one after another from a search's start.
class Walk {
public:
    explicit Walk(std::pmr::memory_resource* memory) : state_(memory), next_(memory), steps_(memory) {}

    void restart(const StateSpace& space) {
        state_.assign(space.start().begin(), space.start().end());
        next_.resize(state_.size());
        steps_.clear();
        cost_ = 0;
    }
    /// Works out a step without taking it. Nothing if the action does not apply.
    std::optional<Step> peek(StateSpace& space, ActionId action) {
        Step step{.action = action};
        return space.try_step(state_.data(), cost_, next_.data(), step) ? std::optional(step) : std::nullopt;
    }
    /// The state after that step.
    [[nodiscard]] const Word* peeked() const { return next_.data(); }
    void commit(const Step& peeked_step) {
        state_.swap(next_);
        steps_.push_back(peeked_step);
        cost_ += peeked_step.cost;
    }
    bool take(StateSpace& space, ActionId action) {
        const std::optional<Step> step = peek(space, action);
        if (step) commit(*step);
        return step.has_value();
    }
    /// Goes back to where it was after `length` steps.
    void rewind(std::size_t length, double cost, const Word* state) {
        steps_.resize(length);
        cost_ = cost;
        std::copy_n(state, state_.size(), state_.begin());
    }

    [[nodiscard]] StateView state() const { return state_; }
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    [[nodiscard]] double cost() const { return cost_; }
    [[nodiscard]] std::size_t bytes() const { return 64 * steps_.size(); }

private:
    Array<Word> state_;
    Array<Word> next_;
    Array<Step> steps_;
    double cost_ = 0;
};

}  // namespace ploy::detail
