#pragma once

#include "engine/frontier.hpp"
#include "engine/state_space.hpp"
#include "heuristics/heuristic.hpp"
#include "ploy/search/search.hpp"

namespace ploy::detail {

/// A* that can pause after any expansion. The heuristic is admissible, so with a weight of 1 the plan is a cheapest
/// one.
///
/// It first tries a greedy descent: from the start it follows any step that lowers the estimate by exactly the step's
/// cost, with no open list and no table of states. If that reaches the goal, the plan costs what the start's estimate
/// said, so it is a cheapest one. With good tables most searches end this way; the rest start again as plain A*.
class Engine {
public:
    explicit Engine(std::pmr::memory_resource* memory)
        : space_(memory), nodes_(memory), open_(memory), scratch_(memory) {}

    [[nodiscard]] std::pmr::memory_resource* memory() const { return scratch_.get_allocator().resource(); }
    Result<> start(const Domain& domain, const Query& query);
    NodeCount run(NodeCount budget);
    NodeId expand_one();
    [[nodiscard]] bool finished() const { return phase_ == SearchPhase::finished; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] std::size_t node_count() const { return has_nodes_ ? nodes_.size() : 0; }
    [[nodiscard]] SearchNode node(NodeId id) const;

private:
    enum class SearchPhase { greedy, searching, finished };

    // `Words` is the length of a state, or 0 for any.
    template <std::size_t Words>
    NodeCount run_sized(NodeCount budget);
    template <std::size_t Words>
    NodeCount descend_greedily(NodeCount budget);
    template <std::size_t Words>
    void expand(NodeIndex parent);

    [[nodiscard]] double estimate(const Word* state) const;
    void open_start();
    void push(NodeIndex index);
    /// The next node to expand, or none if the search has ended instead.
    NodeIndex select();
    void trace_back(NodeIndex goal);
    void finish(PlanStatus status);

    StateSpace space_;
    Heuristic heuristic_;
    NodeStore nodes_;
    OpenList open_;
    /// The state being expanded, and then its successor.
    std::pmr::vector<Word> scratch_;
    Plan plan_;
    SearchPhase phase_ = SearchPhase::finished;
    double greedy_cost_ = 0;
    double greedy_estimate_ = 0;
    double weight_ = 1;
    NodeCount max_nodes_ = 0;
    NodeIndex selected_ = no_node;
    bool has_nodes_ = false;
    bool builds_tables_ = false;
};

}  // namespace ploy::detail
