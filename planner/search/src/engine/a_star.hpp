#pragma once

#include "counting/count_program.hpp"
#include "engine/frontier.hpp"
#include "engine/problem.hpp"
#include "heuristics/heuristic.hpp"
#include "ploy/search/search.hpp"

namespace ploy::detail {

/// A* that can pause after any expansion. Its estimates are admissible, so the least total on its open list is a lower
/// bound, and it drops whatever cannot beat the incumbent.
///
/// Pattern databases estimate each state as it is reached. Where there are counts or travel, a CountProgram also
/// bounds each state as its turn comes, for as long as that proves worth its time.
class AStar {
public:
    explicit AStar(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// `shared` may be null.
    void begin(const Problem& problem, const PdbSum* shared);
    /// The problem's counts must be ready.
    void use_counts(const Problem& problem);
    /// Takes one short step, and then more until it has spent `turn` or the problem has expanded `last_node`.
    Effort advance(Problem& problem, Effort turn, NodeCount last_node);
    /// Ends with a plan if that takes no further expansion.
    void take_goal_if_next(Problem& problem);
    /// Its open list is empty or its memory is full.
    [[nodiscard]] bool finished() const { return finished_; }
    /// Whether the goal is out of reach even in the delete relaxation.
    [[nodiscard]] bool no_plan_exists(const Problem& problem) {
        return heuristic_.no_plan_exists(problem.space.start(), problem.space.usable());
    }
    [[nodiscard]] std::size_t bytes() const {
        return nodes_.bytes() + open_.bytes() + heuristic_.bytes() + (counting_ ? program_.bytes() : 0);
    }

    /// The node that was last expanded, or the goal's.
    [[nodiscard]] NodeIndex selected() const { return selected_; }
    [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }
    [[nodiscard]] SearchNode node(const Problem& problem, NodeIndex index) const;

private:
    [[nodiscard]] double estimate(const Problem& problem, const Word* state) const;
    void push(const Problem& problem, NodeIndex index);
    /// Takes the best node off the open list, and says whether it is to be expanded.
    bool select(Problem& problem);
    /// Gives the selected node the programme's bound, and says whether it is still the best.
    bool take_bound(const Problem& problem);
    // The templates' arguments are those of `StateSpace::specialise`.
    template <std::size_t Words, bool Packed>
    Effort take_turn(Problem& problem, Effort turn, NodeCount last_node);
    template <std::size_t Words, bool Packed>
    Effort take_step(Problem& problem);
    template <std::size_t Words, bool Packed>
    Effort expand(Problem& problem);
    /// Starts to solve the programme for the selected node.
    Effort begin_bound(const Problem& problem);
    /// What the programme says of the cost that remains after a step from the selected node.
    [[nodiscard]] double bound_after(const Problem& problem, const Step& step) const;
    void trace_back(Problem& problem);

    std::pmr::memory_resource* memory_;
    Heuristic heuristic_;
    NodeStore nodes_{memory_};
    OpenList open_{memory_};
    /// The state being expanded, and then its successor.
    Array<Word> scratch_{memory_};
    Array<Step> path_{memory_};
    NodeIndex selected_ = no_node;
    /// Up to this many nodes and entries of the open list, together, are sure to fit its memory.
    std::size_t sure_room_ = 0;
    bool finished_ = true;

    CountProgram program_{memory_};
    /// By action id. None for an action that has several.
    Array<ColumnId> columns_{memory_};
    bool counting_ = false;
    bool solving_ = false;
    /// Over the latest nodes: how many, and by how many steps' cost the programme beat the tables in all.
    std::uint32_t trials_ = 0;
    double advantage_ = 0;
    double step_cost_ = 0;
};

}  // namespace ploy::detail
