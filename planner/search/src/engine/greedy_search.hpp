#pragma once

#include <array>

#include "engine/frontier.hpp"
#include "heuristics/relaxed_plan.hpp"

namespace ploy::detail {

/// Finds plans with no proof that they are cheapest: greedy best-first search until there is one, and then weighted A*
/// with falling weights, restarted for each. A state is estimated only when its turn comes. The steps of its relaxed
/// plan have a queue of their own, and are also tried as one jump of several repeats. A third queue is for the steps
/// from novel states, in which some fact has a value that no state as near the goal has had. That leads out of dips in
/// the estimate, as when a bucket has been emptied.
class GreedySearch {
public:
    explicit GreedySearch(std::pmr::memory_resource* memory) : memory_(memory) {}

    void begin(Problem& problem);
    Effort advance(Problem& problem);
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] std::size_t bytes() const {
        return nodes_.bytes() + 64 * edges_.size() + 4 * least_with_value_.size();
    }

private:
    /// Steps that have not been taken yet.
    struct Edge {
        NodeIndex parent = no_node;
        std::uint32_t action = 0;
        std::uint16_t repeats = 0;
        bool taken = false;
    };

    struct Queue {
        OpenList edges;
        /// The one that has had fewest turns goes next.
        std::int64_t turns = 0;
    };
    enum QueueKind : std::size_t { helpful_steps, novel_steps, all_steps };

    void start_pass(Problem& problem);
    void end_pass(Problem& problem);
    /// Nothing if all queues are empty.
    [[nodiscard]] std::optional<NodeIndex> next_edge();
    /// The node that it leads to, unless that is of no interest.
    [[nodiscard]] NodeIndex follow(Problem& problem, NodeIndex edge);
    void visit(Problem& problem, NodeIndex node);
    void push(NodeIndex parent, const Step& step, double repeats, double estimate, bool helpful, bool novel);
    [[nodiscard]] bool note_values(const Problem& problem, const Word* state, double estimate);
    void take_plan(Problem& problem, NodeIndex goal);

    std::pmr::memory_resource* memory_;
    RelaxedPlan relaxed_{memory_};
    /// Here a node's `parent` is the edge that led to it, and its `estimate` the least gap on the way.
    NodeStore nodes_{memory_};
    Array<Edge> edges_{memory_};
    std::array<Queue, 3> queues_{{{OpenList(memory_)}, {OpenList(memory_)}, {OpenList(memory_)}}};
    /// By a hash of a fact and its value, the least estimate of a state that had it.
    Array<float> least_with_value_{memory_};
    Array<Word> scratch_{memory_};
    Walk walk_{memory_};
    Array<Edge> path_{memory_};

    /// Passes so far, and those of them since there has been a plan.
    std::size_t passes_ = 0;
    std::size_t improving_passes_ = 0;
    /// Infinite for a greedy pass.
    double weight_ = infinity;
    RelaxedPlan::Estimate estimate_ = RelaxedPlan::Estimate::plan_cost;
    double least_estimate_ = infinity;
    Effort pass_effort_ = 0;
    Effort pass_limit_ = 0;
    Effort effort_ = 0;
    bool had_plan_ = false;
    bool finished_ = true;
};

}  // namespace ploy::detail
