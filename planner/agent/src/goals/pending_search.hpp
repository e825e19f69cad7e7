#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

#include "clock.hpp"
#include "execution/action_history.hpp"
#include "ploy/search/search.hpp"

namespace ploy::detail {

/// A search that has held more than this gives its memory back when it ends.
inline constexpr std::size_t most_pooled_bytes = std::size_t{128} << 10U;

/// A search that can pause between ticks. It is saved as its query and its effort so far.
class PendingSearch {
public:
    /// For a refinement, what has happened since it began.
    struct Progress {
        /// The action whose end it starts from, if any.
        ThingAction first;
        std::pmr::vector<ThingAction> taken;
        /// The cost of the last plan that the agent was offered.
        double offered = never;
    };

    explicit PendingSearch(std::pmr::memory_resource* memory)
        : search_(memory),
          start_(memory),
          held_(memory),
          places_(memory),
          terms_(memory),
          waits_(memory),
          rival_(memory),
          progress_{.taken = std::pmr::vector<ThingAction>(memory)} {}

    [[nodiscard]] Search& search() { return search_; }
    /// Gives the effort used, which is at least 1.
    NodeCount run(NodeCount budget) { return note_spent(std::max<NodeCount>(1, search_.run(budget))); }
    NodeCount run_until_plan(NodeCount budget) { return note_spent(search_.run_until_plan(budget)); }
    [[nodiscard]] NodeCount spent() const { return spent_; }
    [[nodiscard]] std::size_t bytes() const { return search_.bytes(); }
    [[nodiscard]] Progress& progress() { return progress_; }
    /// Frees what a large search has left, before this is kept for another.
    void trim();
    /// Keeps the query that the search began with, and the plan that it must beat, as it first pauses.
    void pause(const Query& query, std::span<const ThingAction> rival, NodeCount spent, double now = 0);
    /// The agent's time then. It is not saved, since only searches among things need it, and those start again.
    [[nodiscard]] double paused_at() const { return paused_at_; }
    [[nodiscard]] ThingGoal goal() const { return {goal_, goal_thing_}; }
    /// It was read from a save, which does not hold the things or the ways that it was among. It must start again.
    [[nodiscard]] bool is_lost() const { return is_lost_; }
    [[nodiscard]] std::span<const ThingAction> rival() const { return rival_; }

    void fields(Archive& archive);
    /// After `fields` has read it, runs it again as far as it had got. A search is deterministic, so that gives the
    /// same open list, which can be megabytes. `rules` holds the code, and `most_nodes` bounds what any bytes can cost.
    void repeat(const Domain& domain, const Overlay& rules, NodeCount most_nodes);

private:
    NodeCount note_spent(NodeCount used) {
        spent_ += used;
        return used;
    }

    Search search_;
    GoalId goal_;
    Thing goal_thing_ = Thing::none;
    bool needs_world_ = false;
    bool is_lost_ = false;
    State start_;
    std::pmr::vector<GoalId> held_;
    Point origin_{};
    std::pmr::vector<Place> places_;
    std::pmr::vector<OverlayTerm> terms_;
    std::pmr::vector<Overlay::Wait> waits_;
    std::pmr::vector<ThingAction> rival_;
    Progress progress_;
    NodeCount max_nodes_ = 0;
    std::uint64_t max_bytes_ = UINT64_MAX;
    double weight_ = 1;
    TableUse tables_ = TableUse::build_first;
    NodeCount spent_ = 0;
    double paused_at_ = 0;
};

}  // namespace ploy::detail
