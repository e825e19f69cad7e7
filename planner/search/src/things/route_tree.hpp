#pragma once

#include "engine/problem.hpp"
#include "things/travel_bound.hpp"

namespace ploy::detail {

/// What the methods of one search among things share.
struct ThingProblem {
    explicit ThingProblem(std::pmr::memory_resource* memory)
        : space(memory), map(memory), graph(memory), bound(memory), best(memory) {}

    ThingSpace space;
    SiteMap map;
    PlacelessGraph graph;
    TravelBound bound;
    Incumbent best;
    /// The claim that has stopped a route nearest to the goal, and the estimate there.
    std::optional<ThingClaim> kept_out;
    double left_when_kept_out = 0;
    bool was_cut_off = false;
};

/// An agent's facts, with the things that it is remembered to have changed.
using LayerId = Id<struct LayerTag>;
using RouteId = Id<struct RouteTag>;

/// Some steps from the start, each with its thing.
struct Route {
    RouteId parent;
    /// The last step, and the site of its thing or its target.
    Step step;
    SiteId site;
    LayerId layer;
    /// Where the agent stands.
    SiteId place;
    /// The profile of the thing there, if it has changed in a way that is forgotten on leaving.
    ProfileId here;
    double cost = 0;
};

/// A step that a route might take next.
struct RouteOption {
    ActionId action;
    SiteId site;
    PlacelessId to;
    /// At most the cost of the route with it.
    double cost = 0;
};

/// Routes from one start. It may forget what a route took from a thing once that has been left, which merges routes
/// that differ only in where they have been, and lets some of them take what is no longer there.
class RouteTree {
public:
    enum class Memory : std::uint8_t { exact, forgetful };

    static constexpr RouteId root{0};

    explicit RouteTree(std::pmr::memory_resource* memory);

    /// Leaves only the route with no steps. A forgetful tree goes on remembering the sites that it was told to.
    void restart(ThingProblem& problem, Memory memory);
    void forget_all() { remembered_.clear(); }
    /// False if it does already.
    bool remember(SiteId site);
    [[nodiscard]] bool remembers(SiteId site) const {
        return memory_ == Memory::exact || (site.index() < remembered_.size() && remembered_[site] != 0);
    }

    [[nodiscard]] const Route& operator[](RouteId route) const { return routes_[route]; }
    [[nodiscard]] PlacelessId placeless(LayerId layer) const { return placeless_[layer]; }
    [[nodiscard]] std::size_t layer_count() const { return placeless_.size(); }
    /// Nothing if the step cannot be taken, or leads to no state of the graph.
    [[nodiscard]] std::optional<Route> extend(ThingProblem& problem, RouteId parent, ActionId action, SiteId site);
    /// Refers to nothing if another has reached the same state as cheaply.
    RouteId add(const Route& route);
    /// With no regard for others.
    RouteId append(const Route& route) { return routes_.add(route); }
    /// First to last, without the root.
    void list_routes_to(RouteId route, Array<RouteId>& routes) const;

    /// Whether the route has changed the thing, as far as it remembers. Only for the last that `list_options` saw.
    [[nodiscard]] bool has_changed(SiteId site) const {
        return !changed_.empty() && std::ranges::count(changed_, site) > 0;
    }
    /// Lists the steps that do not travel, and those on things that the route has changed. Going to any other thing is
    /// left to the caller, which has the map's offers for that.
    void list_options(ThingProblem& problem, RouteId route, Array<RouteOption>& options);

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }
    [[nodiscard]] std::size_t bytes() const { return layers_.bytes() + states_.bytes() + 104 * routes_.size(); }

private:
    using StateKey = Id<struct RouteStateTag>;

    /// Puts the layer in `state_`, `sites_` and `altered_`.
    void load(const ThingProblem& problem, LayerId layer);
    /// `row_` must hold the agent's words.
    LayerId add_layer(ThingProblem& problem, SiteId site, ProfileId profile);
    bool add_costs(ThingProblem& problem, const Route& parent, ProfileId profile, Route& route);
    void list_from_afar(ThingProblem& problem, const Route& route, const PlacelessGraph::Edge& edge,
                        Array<RouteOption>& options);

    Memory memory_ = Memory::exact;
    IdArray<SiteId, std::uint8_t> remembered_;
    RowTable<LayerId> layers_;
    IdArray<LayerId, PlacelessId> placeless_;
    IdArray<RouteId, Route> routes_;
    RowTable<StateKey> states_;
    IdArray<StateKey, double> least_costs_;
    LayerId loaded_;
    Array<Word> state_;
    Array<SiteId> sites_;
    Array<Alteration> altered_;
    Array<SiteId> changed_;
    Array<Alteration> lasting_;
    Array<Word> row_;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
