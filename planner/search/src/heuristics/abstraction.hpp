#pragma once

#include <vector>

#include "engine/effort.hpp"
#include "heuristics/pattern.hpp"

namespace ploy::detail {

/// One way in which an action moves between a pattern's entries: from some lanes of some blocks, by a fixed offset.
struct Transition {
    ActionId action;
    /// It applies in `first_block` plus each of a range of `Abstraction::offsets`: the blocks with this signature.
    std::uint32_t first_block = 0;
    std::uint32_t first_offset = 0;
    std::uint32_t offset_count = 0;
    Word signature_mask = 0;
    Word signature = 0;
    std::int32_t block_change = 0;
    std::int32_t entry_change = 0;
    /// A lane's cost is `cost` plus its entry in the block of `Abstraction::lane_costs` that starts at `lanes`.
    std::uint32_t lanes = 0;
    Distance cost = 0;
    /// When a sweep last took it, on the clock of `Abstraction::changed_`.
    std::uint32_t last_run = 1;
};

/// A task seen through a pattern, and its distances.
///
/// Distances are found by sweeping every transition over the table until nothing falls (Bellman-Ford, in place).
/// That does several times the arithmetic of Dijkstra's algorithm, but on whole blocks with vector instructions,
/// with no queue and no search for the actions that apply; and it can stop anywhere and resume.
class Abstraction {
public:
    Abstraction() = default;
    explicit Abstraction(Pattern seen_through);

    /// Sets to zero the entries where the transitions apply, and removes the transitions. They come from the goal.
    void mark_goal();
    /// Sweeps for a short while.
    Effort sweep();
    [[nodiscard]] bool solved() const { return solved_; }
    /// Raises `needed[action]` to the least cost at which the transition would leave all distances as they are.
    Effort saturate(const Transition& transition, std::span<Distance> needed) const;
    [[nodiscard]] Distance distance(std::size_t entry) const { return distances_[pattern.block_size() + entry]; }
    [[nodiscard]] Table take_table();

    Pattern pattern;
    std::vector<Transition> transitions;
    std::vector<std::uint32_t> offsets;
    /// Starts with a block of zeros, for transitions that treat all lanes alike.
    std::vector<Distance> lane_costs;

private:
    Effort relax(Transition& transition);
    void settle();

    /// With a spare block at each end, which lanes that do not apply may read.
    std::vector<Distance> distances_;
    /// By block, when an entry last fell. A transition skips blocks that it has seen since.
    std::vector<std::uint32_t> changed_;
    std::uint32_t clock_ = 1;
    std::size_t next_ = 0;
    std::size_t quiet_run_ = 0;
    bool solved_ = false;
};

}  // namespace ploy::detail
