#pragma once

#include <vector>

#include "engine/effort.hpp"
#include "heuristics/pattern.hpp"
#include "heuristics/tie_breaker.hpp"

namespace ploy::detail {

/// An abstract transition: one way in which an action moves between a pattern's entries, by a fixed offset. See Pattern
/// for blocks and lanes.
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
    /// The value of `Abstraction::clock_` when a sweep last relaxed it.
    std::uint32_t last_run = 1;
};

/// The projection of a task onto a pattern, and each abstract state's distance to the goal. Those distances are
/// admissible, since every real plan is also an abstract one.
///
/// They are found by sweeping every transition over the table until no distance falls (Bellman-Ford, in place). That
/// does several times the arithmetic of Dijkstra's algorithm, but on whole blocks with vector instructions, with no
/// queue and no search for the actions that apply; and it can stop anywhere and resume.
class Abstraction {
public:
    Abstraction() = default;
    explicit Abstraction(Pattern projected_onto);

    /// Takes the transitions so far as the goal's: sets the distance to zero where they apply, and removes them.
    void mark_goal();
    /// Does a bounded amount of sweeping. Call it until `solved`.
    Effort sweep();
    [[nodiscard]] bool solved() const { return solved_; }
    /// Raises `needed[action]` to the least cost at which the transition would leave all distances as they are.
    Effort saturate(const Transition& transition, std::span<Distance> needed) const;
    [[nodiscard]] Distance distance(std::size_t entry) const { return distances_[pattern.block_size() + entry]; }
    [[nodiscard]] PatternDatabase take_table();

    Pattern pattern;
    std::vector<Transition> transitions;
    std::vector<std::uint32_t> offsets;
    /// Starts with a block of zeros, for transitions that treat all lanes alike.
    std::vector<Distance> lane_costs;

private:
    Effort relax(Transition& transition);
    void cap_distances();

    /// With a spare block at each end, which lanes that do not apply may read.
    std::vector<Distance> distances_;
    /// By block, the clock when a distance in it last fell. A transition skips blocks unchanged since it last ran.
    std::vector<std::uint32_t> changed_;
    std::uint32_t clock_ = 1;
    std::size_t next_ = 0;
    std::size_t relaxed_without_change_ = 0;
    bool solved_ = false;
};

/// Finds flaws, for counterexample-guided refinement. It replays the abstraction's cheapest path from a real state, and
/// adds to `votes`, by fact, wherever a fact outside the pattern makes a step inapplicable or costlier. The facts with
/// most votes are the ones worth adding to the pattern.
Effort vote_for_flaws(const SearchData& search_data, const Condition& goal, const Abstraction& abstraction,
                      StateView start, TieBreaker& random, std::span<double> votes);

}  // namespace ploy::detail
