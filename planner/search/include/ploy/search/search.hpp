#pragma once

#include <memory>
#include <memory_resource>

#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

namespace ploy {

using NodeId = Id<struct NodeTag>;

/// One state that a search has reached. The first node is the start.
struct SearchNode {
    NodeId parent;
    /// The action that leads here from the parent.
    ActionId action;
    /// g: the cost of the cheapest known way here.
    double cost = 0;
    /// h: at most the cost that remains. Infinite where the goal is known to be out of reach.
    double estimate = 0;
    /// Waiting to be expanded.
    bool open = false;
    /// Valid until the search next runs.
    StateView state;
};

/// A search that can pause and resume. A copy goes on exactly as the original would. Reuse one Search for
/// many queries: it keeps its memory, so it allocates only for a search larger than any before, or for one so hard
/// (thousands of expansions) that it builds estimates of its own.
class Search {
public:
    explicit Search(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Search(const Search& other);
    Search(Search&& other) noexcept;
    Search& operator=(const Search& other);
    Search& operator=(Search&& other) noexcept;
    ~Search();

    /// Drops any search under way. Refuses a query with a foreign id or state, a bad weight or a position
    /// that is not finite; the Search is then finished, with no plan.
    Result<> start(const Domain& domain, const Query& query);
    /// Works for about `budget` nodes and returns how many it used. Here a node is an amount of work, of about an
    /// eighth of a microsecond, whatever it is spent on.
    NodeCount run(NodeCount budget = unlimited);
    /// As `run`, but also stops as soon as it first has a plan.
    NodeCount run_until_plan(NodeCount budget = unlimited);
    [[nodiscard]] bool finished() const;
    /// Whether it chooses among things. Such a search has no nodes to show.
    [[nodiscard]] bool is_among_things() const;
    /// The answer once it has finished, and until then the best so far: `approximate` or `out_of_budget`.
    [[nodiscard]] const Plan& plan() const;
    /// The memory that this search needs now, counted in the same way on every machine.
    [[nodiscard]] std::size_t bytes() const;

    // For showing a search: start it as `observed`, and call `expand_one` in place of `run`.
    /// Returns the node that it expanded, or at the end the goal's node or none.
    NodeId expand_one();
    [[nodiscard]] std::size_t node_count() const;
    [[nodiscard]] SearchNode node(NodeId id) const;

    /// For the library. A query's `claim_table` is not copied, so a search that goes on in a later tick needs that
    /// tick's.
    void heed(const detail::ClaimTable* claims);

private:
    struct Methods;
    std::unique_ptr<Methods> methods_;
};

}  // namespace ploy
