#pragma once

#include <vector>

#include "heuristics/projector.hpp"
#include "heuristics/random.hpp"

namespace ploy::detail {

struct SumRecipe {
    /// The actions that searches may use, nearest to the goal first, and the values that facts may take.
    std::vector<ActionId> actions;
    std::vector<Interval> ranges;
    /// The states for which the tables should be most accurate.
    std::vector<State> samples;
    /// Entries in one table, and memory for all.
    std::size_t largest_table = 0;
    std::size_t bytes = 0;
    /// Searches will start from other states too, so spare room goes to facts that no sample asks for.
    bool any_start = false;
    std::uint64_t seed = 0;
};

/// Builds a sum of tables in short steps.
///
/// Each table starts from one fact of the goal and grows by the facts that its own plans trip over
/// (counterexample-guided refinement). It then keeps only the share of each action's cost that it needs, and leaves
/// the rest to the next table (saturated cost partitioning), until every fact of the goal is in a table.
class SumBuilder {
public:
    /// The planning and the task must outlive it.
    SumBuilder(const Planning& planning, const Task& task, SumRecipe recipe);

    Effort step();
    [[nodiscard]] bool finished() const { return phase_ == Phase::finished; }
    [[nodiscard]] TableSum take() { return std::move(sum_); }

private:
    enum class Phase { seed, project, sweep, walk, saturate, finished };

    Effort seed_pattern();
    Effort start_trial(bool may_grow);
    Effort project();
    Effort sweep();
    Effort walk();
    Effort saturate();
    bool grow_pattern();
    Effort close_pattern();
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] double combinations() const;

    const Planning* planning_;
    const Task* task_;
    SumRecipe recipe_;
    TieBreaker random_;
    std::vector<Variable> variables_;
    /// Positions in `variables_`: the goal's facts that no table has yet, and the pattern being tried.
    std::vector<std::size_t> uncovered_;
    std::vector<std::size_t> chosen_;
    /// Facts of the goal that joined another's table, perhaps too late to bring what they depend on. At the end
    /// each gets a small table of its own, for the costs that are left.
    std::vector<std::size_t> passengers_;
    bool mopping_up_ = false;
    Projector projector_;
    /// The abstraction being solved, and the last that was.
    Abstraction trial_;
    Abstraction solved_;
    /// How many of `chosen_` the solved one has.
    std::size_t solved_choice_ = 0;
    Effort trial_effort_ = 0;
    double scale_ = 1;
    /// A walk cannot find its way over actions that cost nothing, so while a pattern may still grow they are given
    /// a small cost. `stretch_` is for the trial's prices, and `stretched_` says that the solved one had such.
    int stretch_ = 0;
    bool stretched_ = false;
    bool may_grow_ = false;
    /// By action: the units that finished tables have taken, and those that this one needs.
    std::vector<Distance> spent_;
    std::vector<Distance> needed_;
    std::vector<Word> writes_pattern_;
    std::vector<double> votes_;
    TableSum sum_;
    Phase phase_ = Phase::seed;
    bool tried_everything_ = false;
    /// Progress within the phase.
    std::size_t cursor_ = 0;
};

}  // namespace ploy::detail
