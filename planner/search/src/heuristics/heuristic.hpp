#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/frontier.hpp"
#include "heuristics/pdb_sum_builder.hpp"

namespace ploy::detail {

/// One search's heuristic: the maximum of several PdbSums. It is admissible, since each of them is.
///
/// It starts with the Domain's tables, if they are built, and improves as the search proves hard: each round spends
/// about as much on tables for this search's start as the search has spent so far. No one heuristic suits every domain,
/// and this way none costs much where it does not help.
class Heuristic {
public:
    /// The data and the task must outlive the search.
    void reset(const SearchData& search_data, const Task& task, const PdbSum* shared, std::size_t most_bytes);

    [[nodiscard]] PLOY_ALWAYS_INLINE double estimate(const Word* state) const {
        double best = shared_ ? shared_->estimate(state) : 0;
        for (const auto& sum : own_) best = std::max(best, sum->estimate(state));
        return best;
    }
    /// Changes whenever estimates may have risen.
    [[nodiscard]] std::uint8_t version() const { return version_; }

    [[nodiscard]] Effort estimate_effort() const { return estimate_effort_; }
    /// Its own tables, and the room to build the next.
    [[nodiscard]] std::size_t bytes() const { return own_bytes_ + (builder_ ? builder_bytes() : 0); }

    /// Accounts for work other than expansions.
    void count_other(Effort effort) { searched_ += effort; }
    /// Accounts for one expansion.
    void count(std::size_t successors) { searched_ += 100 + successors * (50 + own_effort_); }
    [[nodiscard]] bool is_due_to_improve() const { return searched_ >= next_round_; }
    /// One short step of improving. `usable` has a bit for each action that the search may take.
    Effort improve(StateView start, std::span<const Word> usable, const NodeStore& nodes);
    /// Whether the goal is unreachable even in the delete relaxation, which proves that there is no plan.
    [[nodiscard]] bool no_plan_exists(StateView start, std::span<const Word> usable);
    [[nodiscard]] bool has_proved_no_plan() const { return no_plan_exists_; }

private:
    void begin_sum(StateView start, const NodeStore& nodes);
    void end_sum(StateView start, const NodeStore& nodes);
    void end_round();
    [[nodiscard]] std::size_t table_bytes() const { return 200'000 + 8 * largest_table_ * sizeof(Distance); }
    [[nodiscard]] std::size_t scratch_bytes() const { return std::min(most_bytes_ / 8, default_scratch_bytes); }
    [[nodiscard]] std::size_t builder_bytes() const {
        return table_bytes() + std::min(3 * scratch_bytes(), 512 * largest_table_);
    }
    void measure_own();
    /// Drops the sums that rarely give the highest estimate on the sample states. True if the newest is kept.
    bool keep_useful(std::span<const Word* const> probes);

    const SearchData* search_data_ = nullptr;
    const Task* task_ = nullptr;
    const PdbSum* shared_ = nullptr;
    std::vector<std::shared_ptr<const PdbSum>> own_;
    /// The actions and values that are reachable from the start. Null until they have been worked out.
    std::shared_ptr<const PdbSumOptions> reachable_;
    std::optional<PdbSumBuilder> builder_;
    Effort searched_ = 0;
    Effort next_round_ = 0;
    Effort round_effort_ = 0;
    /// What it takes to look a state up in its own tables, and in all.
    Effort own_effort_ = 0;
    Effort estimate_effort_ = 0;
    std::size_t own_bytes_ = 0;
    std::size_t most_bytes_ = 0;
    std::size_t largest_table_ = 0;
    /// How many more small sums may prove useless before this round ends. 0 while its large sum is being built.
    int small_tries_ = 0;
    bool round_helped_ = false;
    std::uint8_t sums_built_ = 0;
    /// Rounds in a row that did not improve the estimates.
    std::uint8_t idle_rounds_ = 0;
    std::uint8_t version_ = 0;
    bool no_plan_exists_ = false;
};

}  // namespace ploy::detail
