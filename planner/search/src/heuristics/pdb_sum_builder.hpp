#pragma once

#include <vector>

#include "engine/search_data.hpp"
#include "heuristics/projector.hpp"
#include "heuristics/tie_breaker.hpp"

namespace ploy::detail {

inline constexpr std::size_t default_scratch_bytes = std::size_t{8} << 20U;

/// What a PdbSumBuilder builds for, and its limits.
struct PdbSumOptions {
    /// The actions that searches may use, nearest to the goal first, and the values that facts may take.
    std::vector<ActionId> actions;
    std::vector<Interval> ranges;
    /// The states for which the tables should be most accurate.
    std::vector<State> samples;
    /// Entries in one table, and memory for all.
    std::size_t largest_table = 0;
    std::size_t bytes = 0;
    /// For the transitions of one table while it is being built.
    std::size_t scratch_bytes = default_scratch_bytes;
    /// Searches will start from other states too, so spare memory goes to facts that no sample shows a need for.
    bool any_start = false;
    std::uint64_t seed = 0;
};

/// Builds an admissible PdbSum in short steps.
///
/// Each pattern starts from one fact of the goal and grows by the facts that make its abstract plans fail
/// (counterexample-guided refinement). Its table then keeps only the share of each action's cost that it needs, and
/// leaves the rest to the next (saturated cost partitioning), until every fact of the goal is in a table.
class PdbSumBuilder {
public:
    /// The data and the task must outlive it.
    PdbSumBuilder(const SearchData& search_data, const Task& task, PdbSumOptions options);

    Effort step();
    [[nodiscard]] bool finished() const { return phase_ == BuildPhase::finished; }
    [[nodiscard]] PdbSum take() { return std::move(sum_); }

private:
    enum class BuildPhase { seed, project, sweep, find_flaws, saturate, finished };

    Effort seed_pattern();
    Effort start_candidate(bool may_grow);
    Effort project();
    Effort sweep();
    Effort find_flaws();
    Effort saturate();
    bool grow_pattern();
    Effort close_pattern();
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] double combinations() const;

    const SearchData* search_data_;
    const Task* task_;
    PdbSumOptions options_;
    TieBreaker random_;
    std::vector<Variable> variables_;
    /// Positions in `variables_`: the goal's facts that no table has yet, and the pattern being tried.
    std::vector<std::size_t> uncovered_;
    std::vector<std::size_t> chosen_;
    /// Facts of the goal that were added to another fact's pattern, perhaps too late for the facts that they depend on
    /// to fit. At the end each gets a small table of its own, with the costs that are left.
    std::vector<std::size_t> leftover_goals_;
    bool covering_leftovers_ = false;
    Projector projector_;
    /// The abstraction being solved, and the last that was.
    Abstraction candidate_;
    Abstraction solved_;
    /// How many of `chosen_` are in `solved_`.
    std::size_t solved_choice_ = 0;
    Effort candidate_effort_ = 0;
    double scale_ = 1;
    /// Finding flaws needs distances that fall along a path, so while a pattern may still grow, free actions are given
    /// a small cost. These are the candidate's multiplier, and whether `solved_` had one and so must be solved again.
    int multiplier_ = 0;
    bool solved_is_inflated_ = false;
    bool may_grow_ = false;
    /// By action: the units that finished tables have taken, and those that this one needs.
    std::vector<Distance> spent_;
    std::vector<Distance> needed_;
    std::vector<Word> writes_pattern_;
    std::vector<double> votes_;
    PdbSum sum_;
    BuildPhase phase_ = BuildPhase::seed;
    bool tried_everything_ = false;
    /// Progress within the phase.
    std::size_t cursor_ = 0;
};

/// States that searches for the task might start from: the initial state, and variations on it.
[[nodiscard]] std::vector<State> sample_states(const SearchData& search_data, const Task& task);

}  // namespace ploy::detail
