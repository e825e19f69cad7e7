#pragma once

#include "counting/count_program.hpp"
#include "counting/sequencer.hpp"
#include "counting/tour_bound.hpp"

namespace ploy::detail {

/// Plans by an integer programme over how often each action is used, solved by branch and bound, whose answer the
/// Sequencer puts in order. If that order costs what the programme said, the plan is a cheapest one.
///
/// The programme cannot see that a recipe needs a second trip home, or some logs cut by hand before the axe exists.
/// Where its counts have no order, a draft keeps the steps that worked and solves again from there.
class CountPlanner {
public:
    explicit CountPlanner(std::pmr::memory_resource* memory) : memory_(memory) {}

    void begin(Problem& problem);
    Effort advance(Problem& problem);
    [[nodiscard]] bool finished() const { return stage_ == Stage::finished; }
    [[nodiscard]] std::size_t bytes() const {
        return program_.bytes() + prefix_.bytes() + 96 * nodes_.size() +
               (activity_ == Activity::sequencing ? sequencer_.bytes()
                : activity_ == Activity::touring  ? tour_.bytes()
                                                  : 0);
    }

private:
    enum class Stage {
        /// Any plan, soon: it leaves travel out, and takes the first whole counts.
        quick_draft,
        /// The best counts without the moves, and the TourBound for those.
        tour,
        proof,
        /// After a proof that fell short: a draft from the best counts that it can find each time.
        good_draft,
        finished,
    };
    enum class Activity { choosing, solving, touring, sequencing };

    /// A node of the branch and bound: its parent's limits and one more.
    struct Node {
        NodeIndex parent = no_node;
        Limit limit;
        double bound = 0;
    };

    void enter(Problem& problem, Stage stage);
    void plant_tree(Problem& problem);
    /// Counts that cost this much or more are of no interest.
    [[nodiscard]] double cutoff(const Problem& problem) const;
    void choose(Problem& problem);
    void solve(Problem& problem, NodeIndex node);
    void take_solution(Problem& problem);
    void sequence(Problem& problem);
    void take_order(Problem& problem);
    void end_stage(Problem& problem) { enter(problem, static_cast<Stage>(static_cast<int>(stage_) + 1)); }

    std::pmr::memory_resource* memory_;
    CountProgram program_{memory_};
    Pseudocosts pseudocosts_{memory_};
    Sequencer sequencer_{memory_};
    TourBound tour_{memory_};
    /// The steps that a draft has settled on. The tree is for the state after them.
    Walk prefix_{memory_};
    Array<Node> nodes_{memory_};
    OpenList open_{memory_};
    Array<Limit> limits_{memory_};
    /// The cheapest whole counts of this tree, and their cost.
    Array<Use> counts_{memory_};
    double counts_cost_ = infinity;
    /// What the moves add to every bound of this tree, if it leaves them out.
    double least_travel_ = 0;
    /// The least bound of a leaf that was neither ruled out nor made into a plan as cheap.
    double unsettled_ = infinity;
    std::size_t unsettled_leaves_ = 0;

    Stage stage_ = Stage::finished;
    Activity activity_ = Activity::choosing;
    NodeIndex current_ = no_node;
    /// The child to go on with before any other node.
    NodeIndex plunge_ = no_node;
    std::size_t plunge_depth_ = 0;
    std::size_t solved_nodes_ = 0;
    /// The rounds of this draft so far, and how many in a row have not lowered the bound on what remains.
    std::size_t idle_rounds_ = 0;
    double least_remaining_ = infinity;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
