#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/frontier.hpp"
#include "heuristics/sum_builder.hpp"

namespace ploy::detail {

/// One search's estimate of the cost that remains. It starts with the Domain's tables, if they are built, and
/// improves as the search proves hard: each round spends on tables for this very start about as much as the search
/// has spent so far. No one estimate suits every domain, and this way none costs much where it does not help.
class Heuristic {
public:
    /// The planning and the task must outlive the search.
    void reset(const Planning& planning, const Task& task, const TableSum* shared);

    [[nodiscard]] double estimate(const Word* state) const {
        double best = shared_ ? shared_->estimate(state) : 0;
        for (const auto& sum : own_) best = std::max(best, sum->estimate(state));
        return best;
    }
    [[nodiscard]] bool has_shared_tables() const { return shared_ != nullptr; }
    /// Changes whenever estimates may have risen.
    [[nodiscard]] std::uint8_t version() const { return version_; }

    /// Accounts for one expansion.
    void count(std::size_t successors) { searched_ += 100 + successors * successor_effort_; }
    [[nodiscard]] bool wants_turn() const { return searched_ >= next_round_; }
    /// One short step of improving. `usable` has a bit for each action that the search may take.
    Effort improve(StateView start, std::span<const Word> usable, const NodeStore& nodes);
    /// Whether the goal is out of reach even if no value were ever lost.
    [[nodiscard]] bool hopeless(StateView start, std::span<const Word> usable);
    [[nodiscard]] bool known_hopeless() const { return hopeless_; }

private:
    void begin_sum(StateView start, const NodeStore& nodes);
    void end_sum(StateView start, const NodeStore& nodes);
    void end_round();
    /// Drops the sums that add little on the probes, and says whether the newest is still there.
    bool keep_useful(std::span<const Word* const> probes);

    const Planning* planning_ = nullptr;
    const Task* task_ = nullptr;
    const TableSum* shared_ = nullptr;
    std::vector<std::shared_ptr<const TableSum>> own_;
    /// What can be reached from the start, once that is known.
    std::shared_ptr<const SumRecipe> reachable_;
    std::optional<SumBuilder> builder_;
    Effort searched_ = 0;
    Effort next_round_ = 0;
    Effort round_effort_ = 0;
    Effort successor_effort_ = 0;
    std::size_t largest_table_ = 0;
    /// How many more small sums may prove useless before this round ends. 0 while its large sum is being built.
    int small_tries_ = 0;
    bool round_helped_ = false;
    std::uint8_t sums_built_ = 0;
    /// Rounds in a row that brought nothing.
    std::uint8_t idle_rounds_ = 0;
    std::uint8_t version_ = 0;
    bool hopeless_ = false;
};

}  // namespace ploy::detail
