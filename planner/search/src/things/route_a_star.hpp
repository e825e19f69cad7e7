#pragma once

#include "things/route_tree.hpp"

namespace ploy::detail {

/// A* over a forgetful RouteTree. Its first route to a goal costs no more than any plan, but may not be one.
class RouteAStar {
public:
    explicit RouteAStar(std::pmr::memory_resource* memory)
        : tree_(memory), open_(memory), steps_(memory), first_arrivals_(memory), arrivals_(memory), options_(memory) {}

    /// The graph and the map must not change while it runs.
    void begin(ThingProblem& problem);
    /// One short step. Gives a route if that has reached a goal, or the edge of an open graph.
    RouteId advance(ThingProblem& problem);
    /// No route that is yet to reach a goal will cost less.
    [[nodiscard]] double lower_bound() const { return open_.empty() ? infinity : open_.top().estimate; }

    [[nodiscard]] RouteTree& tree() { return tree_; }
    [[nodiscard]] NodeCount take_expanded() { return std::exchange(expanded_, 0); }
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0) + tree_.take_effort(); }
    [[nodiscard]] std::size_t bytes() const { return tree_.bytes() + 56 * steps_.size() + 8 * arrivals_.size(); }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Most steps are never taken, so each waits with an estimate of its cost, and is worked out when its turn comes.
    struct Waiting {
        double cost = 0;
        /// The route itself, where `action` refers to nothing.
        RouteId parent;
        ActionId action;
        SiteId site;
        /// Its position in `arrivals_`.
        std::uint32_t arrival = none;
    };

    struct Open {
        double estimate = 0;
        std::uint32_t step = 0;
        /// Among equals the latest comes first, which is usually the furthest on.
        bool operator<(const Open& other) const {
            return estimate != other.estimate ? estimate < other.estimate : step > other.step;
        }
    };

    void push(double estimate, const Waiting& step);
    void expand(ThingProblem& problem, RouteId route);
    /// Lists the offers of an edge that travels. `arrival` is the position of the first in `arrivals_`.
    void expand_offers(ThingProblem& problem, RouteId route, const PlacelessGraph::Edge& edge, std::uint32_t arrival);

    RouteTree tree_;
    OpenHeap<Open> open_;
    Array<Waiting> steps_;
    IdArray<LayerId, std::uint32_t> first_arrivals_;
    /// For each offer of each edge out of a layer, the cheapest cost with it so far. Many routes of one layer could go
    /// to each, and this turns most of them away.
    Array<double> arrivals_;
    Array<RouteOption> options_;
    NodeCount expanded_ = 0;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
