#pragma once

#include <memory_resource>
#include <mutex>
#include <vector>

#include "box.hpp"
#include "goals/goal_selection.hpp"
#include "goals/pending_search.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::detail {

/// Searches that no agent is using, kept for their memory. Any thread may take and give.
class SearchPool {
public:
    explicit SearchPool(std::pmr::memory_resource* memory) : spare_(memory) {}

    [[nodiscard]] Box<PendingSearch> take() {
        const std::scoped_lock lock(mutex_);
        Box<PendingSearch> pending;
        if (spare_.empty()) {
            pending.emplace(spare_.get_allocator().resource());
        } else {
            pending = std::move(spare_.back());
            spare_.pop_back();
        }
        return pending;
    }
    void give(Box<PendingSearch> pending) {
        constexpr std::size_t most_spare = 32;
        pending->trim();
        const std::scoped_lock lock(mutex_);
        if (spare_.size() < most_spare) spare_.push_back(std::move(pending));
    }

private:
    std::mutex mutex_;
    std::pmr::vector<Box<PendingSearch>> spare_;
};

/// What only agents with channels need of a Workspace.
struct ChannelWorkspace {
    explicit ChannelWorkspace(std::pmr::memory_resource* memory)
        : base(memory), one(memory), other(memory), goals(memory), things(memory), actions(memory) {}

    PlanWalk base;
    PlanWalk one;
    PlanWalk other;
    Overlay overlay;
    std::pmr::vector<Ranking::Candidate> goals;
    // A lower goal's plan.
    std::pmr::vector<Thing> things;
    std::pmr::vector<ActionId> actions;
};

/// Scratch memory for one thread. Nothing in it outlasts one agent's turn.
struct Workspace {
    explicit Workspace(std::pmr::memory_resource* memory)
        : own_pool(memory),
          before(memory),
          after(memory),
          ranking(memory),
          places(memory),
          steps(memory),
          rival(memory),
          current(memory),
          avoided(memory),
          claims(memory),
          walk(memory),
          nearest(memory) {}

    [[nodiscard]] SearchPool& pool() { return shared_pool ? *shared_pool : own_pool; }

    SearchPool own_pool;
    SearchPool* shared_pool = nullptr;
    /// For `Query::max_bytes`.
    std::size_t most_search_bytes = Query().max_bytes;
    Box<PendingSearch> pending;
    State before;
    State after;
    Ranking ranking;
    std::pmr::vector<Place> places;
    std::pmr::vector<ThingAction> steps;
    /// During a second try, the plan that would drop the running action, if there is one.
    std::pmr::vector<ThingAction> rival;
    /// The agent's own plan.
    std::pmr::vector<ThingAction> current;
    std::pmr::vector<ThingAction> avoided;
    std::pmr::vector<ThingClaim> claims;
    PlanWalk walk;
    NearestFirst nearest;
    Box<ChannelWorkspace> channels;
};

}  // namespace ploy::detail
