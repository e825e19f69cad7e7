#pragma once

#include "engine/descent.hpp"
#include "engine/portfolio.hpp"

namespace ploy::detail {

/// One search, from its Query to its Plan, which can pause after any short step.
///
/// Its answer must not depend on whether the goal's tables happen to be built, and yet a goal that is searched for
/// once should not have to wait for them. So it makes up to two attempts: a short one without the tables, and a long
/// one with. Whichever can begin at once goes first, and the other follows only if that proves nothing.
class Engine {
public:
    explicit Engine(std::pmr::memory_resource* memory)
        : memory_(memory), problem_(memory), descent_(memory), portfolio_(memory), earlier_(memory) {}

    [[nodiscard]] std::pmr::memory_resource* memory() const { return memory_; }
    Result<> start(const Domain& domain, const Query& query);
    /// With `until_plan`, it also stops once it first has a plan.
    NodeCount run(NodeCount budget, bool until_plan);
    NodeId expand_one();
    [[nodiscard]] bool finished() const { return phase_ == Phase::finished; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::size_t node_count() const { return observed_ ? portfolio_.a_star().node_count() : 0; }
    [[nodiscard]] SearchNode node(NodeId id) const {
        return portfolio_.a_star().node(problem_, static_cast<NodeIndex>(id.index()));
    }

private:
    enum class Phase { building_tables, descending, searching, grouping, finished };
    enum class Attempt { only, without_tables, with_tables };

    void begin_attempt(Attempt attempt);
    [[nodiscard]] Allowance allowance() const;
    void descend(NodeCount budget, NodeCount& used);
    void end_attempt();
    /// Keeps like steps together in a plan with counts.
    void begin_grouping();
    /// Brings `plan_` up to date.
    void publish();
    void finish();

    std::pmr::memory_resource* memory_;
    Problem problem_;
    Descent descent_;
    Portfolio portfolio_;
    /// What the first attempt found, during the second.
    Incumbent earlier_;
    Plan plan_;
    const PdbSum* tables_ = nullptr;
    Phase phase_ = Phase::finished;
    Attempt attempt_ = Attempt::only;
    NodeCount max_nodes_ = 0;
    /// The nodes that had been expanded when this attempt began.
    NodeCount first_node_ = 0;
    Effort grouping_left_ = 0;
    bool is_second_attempt_ = false;
    bool has_searched_ = false;
    bool observed_ = false;
};

}  // namespace ploy::detail
