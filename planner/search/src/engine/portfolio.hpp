#pragma once

#include <array>
#include <numeric>

#include "counting/count_planner.hpp"
#include "engine/a_star.hpp"
#include "engine/greedy_search.hpp"
#include "engine/plan_polisher.hpp"

namespace ploy::detail {

/// When to stop.
struct Allowance {
    NodeCount nodes = 0;
    Effort effort = 0;
    /// The last of it is for finding a better plan, since a proof is unlikely by then.
    bool ends_greedily = true;
};

/// Runs the methods in turns on one Problem, until its incumbent is proved or the allowance is spent. No one method
/// suits every task, so each gets a share of the effort that depends on the kind of task and on whether there is a plan
/// yet. The turns depend only on the effort spent, so the result does not depend on how the work is sliced.
class Portfolio {
public:
    explicit Portfolio(std::pmr::memory_resource* memory)
        : a_star_(memory), counts_(memory), greedy_(memory), polisher_(memory) {}

    /// `shared` may be null. `only_a_star` is for a search that is being shown.
    void begin(Problem& problem, const PdbSum* shared, Allowance allowance, bool only_a_star);
    /// One short step of one method. Only while it has not finished.
    Effort advance(Problem& problem);
    [[nodiscard]] bool finished() const { return finished_; }
    /// The most that each method has held since `forget_bytes`, added up. They keep their memory for later use.
    [[nodiscard]] std::size_t bytes() const { return std::accumulate(bytes_.begin(), bytes_.end(), task_bytes_); }
    void forget_bytes() {
        bytes_ = {};
        task_bytes_ = 0;
    }
    [[nodiscard]] const AStar& a_star() const { return a_star_; }
    /// For work on the plan once this has finished.
    [[nodiscard]] PlanPolisher& polisher() { return polisher_; }

private:
    enum class Method : std::uint8_t { a_star, counts, greedy, polish };
    static constexpr std::size_t method_count = 4;
    struct Account {
        /// The method with the lowest goes next. It rises faster for those with a smaller share.
        Effort clock = 0;
        Effort spent = 0;
        bool begun = false;
    };

    [[nodiscard]] Account& account(Method method) { return accounts_[static_cast<std::size_t>(method)]; }
    /// How fast the method's clock runs.
    [[nodiscard]] Effort pace(const Problem& problem, Method method);
    Effort run(Problem& problem, Method method);
    Effort run_a_star(Problem& problem);
    [[nodiscard]] std::size_t bytes_of(Method method) const;
    void retire(Method method);

    AStar a_star_;
    CountPlanner counts_;
    GreedySearch greedy_;
    PlanPolisher polisher_;
    std::array<Account, method_count> accounts_{};
    std::array<std::size_t, method_count> bytes_{};
    std::size_t task_bytes_ = 0;
    const PdbSum* shared_ = nullptr;
    Allowance allowance_;
    NodeCount first_node_ = 0;
    Effort spent_ = 0;
    /// The task has numbers or travel, which the integer programme is for.
    bool countable_ = false;
    bool has_counts_ = false;
    bool a_star_counts_ = false;
    bool only_a_star_ = false;
    bool finished_ = true;
};

}  // namespace ploy::detail
