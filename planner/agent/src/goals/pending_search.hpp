#pragma once

#include <memory_resource>
#include <vector>

#include "execution/action_history.hpp"
#include "ploy/search/search.hpp"

namespace ploy::detail {

/// A search that can pause between ticks. It is saved as its query and its effort so far.
class PendingSearch {
public:
    explicit PendingSearch(std::pmr::memory_resource* memory)
        : search_(memory),
          start_(memory),
          held_(memory),
          places_(memory),
          terms_(memory),
          waits_(memory),
          rival_(memory) {}

    [[nodiscard]] Search& search() { return search_; }
    /// Gives the effort used, which is at least 1.
    NodeCount run(NodeCount budget);
    /// Keeps the query that the search began with, and the plan that it must beat, as it first pauses.
    void pause(const Query& query, std::span<const ActionId> rival, NodeCount spent);
    [[nodiscard]] GoalId goal() const { return goal_; }
    [[nodiscard]] std::span<const ActionId> rival() const { return rival_; }

    void fields(Archive& archive);
    /// After `fields` has read it, runs it again as far as it had got. A search is deterministic, so that gives the
    /// same open list, which can be megabytes. `rules` holds the code, and `most_nodes` bounds what any bytes can cost.
    void repeat(const Domain& domain, const Overlay& rules, NodeCount most_nodes);

private:
    Search search_;
    GoalId goal_;
    State start_;
    std::pmr::vector<GoalId> held_;
    Point origin_{};
    std::pmr::vector<Place> places_;
    std::pmr::vector<OverlayTerm> terms_;
    std::pmr::vector<Overlay::Wait> waits_;
    std::pmr::vector<ActionId> rival_;
    NodeCount max_nodes_ = 0;
    double weight_ = 1;
    bool build_tables_ = false;
    NodeCount spent_ = 0;
};

}  // namespace ploy::detail
