#pragma once

#include "execution/plan_execution.hpp"
#include "goals/situation.hpp"

namespace ploy::detail {

/// The search that goes on while an agent follows a plan that is not proved cheapest.
class Refinement {
public:
    enum class Outcome : std::uint8_t {
        searching,
        proved,
        /// Its budget has run out.
        exhausted,
        /// It has ended, but the agent has since gone another way, so its answer says little about the present.
        overtaken,
    };

    [[nodiscard]] bool begun() const { return bool(search_); }
    /// Null until it has begun.
    [[nodiscard]] const PendingSearch* search() const { return search_ ? &*search_ : nullptr; }
    /// `present` is the query for the current goal. With `after_run`, the search starts from after the running action.
    void begin(const Situation& agent, Workspace& workspace, Query present, bool after_run);
    /// Gives the nodes used.
    NodeCount run(const Situation& agent, NodeCount budget) {
        search_->search().heed(agent.claim_table());
        return search_->run(budget);
    }
    /// Whether it has a plan that it has not offered yet, or has ended.
    [[nodiscard]] bool has_news() const;
    /// Fits its plan to what the agent has done since it began. If that beats `current`, it is left in the workspace's
    /// `steps`, and else those are empty.
    Outcome offer(const Situation& agent, Workspace& workspace, const Query& present,
                  std::span<const ThingAction> current, bool must_follow_run);
    void note_step_finished(const ThingAction& action) {
        if (search_) search_->progress().taken.push_back(action);
    }
    void end(Workspace& workspace) {
        if (search_) workspace.pool().give(std::move(search_));
    }
    void drop() { search_.reset(); }

    void fields(Archive& archive, std::pmr::memory_resource* memory);
    /// As `PendingSearch::repeat`.
    void repeat(const Situation& agent);

private:
    Box<PendingSearch> search_;
};

}  // namespace ploy::detail
