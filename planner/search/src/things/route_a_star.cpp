#include "things/route_a_star.hpp"

namespace ploy::detail {

void RouteAStar::begin(ThingProblem& problem) {
    tree_.restart(problem, RouteTree::Memory::forgetful);
    // Such a thing offers less as it began than it may later.
    for (const SiteId site : problem.map.hindered()) tree_.remember(site);
    open_.clear();
    steps_.clear();
    first_arrivals_.clear();
    arrivals_.clear();
    const PlacelessGraph::State& start = problem.graph[PlacelessGraph::start];
    if (start.estimate < infinity)
        push(problem.bound.estimate(problem.map, start, SiteId(0)), {.parent = RouteTree::root});
}

void RouteAStar::push(double estimate, const Waiting& step) {
    open_.push({estimate, static_cast<std::uint32_t>(steps_.size())});
    steps_.push_back(step);
    effort_ += 25;
}

void RouteAStar::expand_offers(ThingProblem& problem, RouteId route, const PlacelessGraph::Edge& edge,
                               std::uint32_t arrival) {
    const Route& from = tree_[route];
    const Site& here = problem.map[from.place];
    const PlacelessGraph::State& to = problem.graph[edge.to];
    const double rate = problem.graph[edge.from].travel_rate;
    const double base = from.cost + edge.cost + problem.space.wait_for(edge.action, from.cost);
    const double cutoff = problem.best.cutoff();
    const double most = cutoff - to.estimate;
    if (base >= most) return;
    // Two sites are at least as far apart as their distances from the origin differ.
    const double reach = rate > 0 && most < infinity ? (most - base) / rate + 1e-9 * here.distance : infinity;
    const double squared_rate = rate * rate * (1 - 1e-9);
    const bool is_exact = problem.map.distances().is_straight();
    const std::span<const Offer> offers = problem.map.offers(edge.variant);
    const auto first = std::ranges::lower_bound(offers, here.distance - reach, {}, &Offer::distance);
    auto offer = first;
    for (; offer != offers.end() && offer->distance <= here.distance + reach; ++offer) {
        const auto index = arrival + static_cast<std::uint32_t>(offer - offers.begin());
        // Most are turned away here, with no square root.
        const double spare = std::min(most, arrivals_[index]) - base - offer->excess;
        if (squared_distance(*offer, here.position) * squared_rate > spare * std::abs(spare)) continue;
        const double cost = base + travel_over(distance_to(*offer, here.position), rate) + offer->excess;
        if (cost >= std::min(most, arrivals_[index]) || tree_.has_changed(offer->site)) continue;
        if (is_exact) arrivals_[index] = cost;
        const double estimate = cost + problem.bound.estimate(problem.map, to, offer->site);
        effort_ += 10;
        if (estimate < cutoff) {
            push(estimate, {cost, route, edge.action, offer->site, index});
        } else {
            arrivals_[index] = estimate < infinity ? std::min(arrivals_[index], cutoff - (estimate - cost)) : 0;
        }
    }
    effort_ += 20 + 2 * static_cast<Effort>(offer - first);
}

void RouteAStar::expand(ThingProblem& problem, RouteId route) {
    ++expanded_;
    tree_.list_options(problem, route, options_);
    const LayerId layer = tree_[route].layer;
    for (const RouteOption& option : options_) {
        const PlacelessGraph::State& to = problem.graph[option.to];
        if (option.cost + to.estimate >= problem.best.cutoff()) continue;
        const bool travels = option.site.valid() && problem.space.domain().actions[option.action.index()].travels;
        const double estimate =
            option.cost + problem.bound.estimate(problem.map, to, travels ? option.site : tree_[route].place);
        if (estimate < problem.best.cutoff()) push(estimate, {option.cost, route, option.action, option.site});
    }

    first_arrivals_.resize(tree_.layer_count(), none);
    if (first_arrivals_[layer] == none) first_arrivals_[layer] = static_cast<std::uint32_t>(arrivals_.size());
    std::uint32_t arrival = first_arrivals_[layer];
    for (const PlacelessGraph::Edge& edge : problem.graph.edges(tree_.placeless(layer))) {
        if (!edge.variant.valid() || !problem.space.variants()[edge.variant].travels ||
            problem.graph[edge.to].estimate == infinity) {
            continue;
        }
        const auto count = static_cast<std::uint32_t>(problem.map.offers(edge.variant).size());
        if (arrival == arrivals_.size()) {
            arrivals_.resize(arrivals_.size() + count, infinity);
            effort_ += count;
        }
        expand_offers(problem, route, edge, arrival);
        arrival += count;
    }
}

RouteId RouteAStar::advance(ThingProblem& problem) {
    const Open next = open_.pop();
    const Waiting step = steps_[next.step];
    effort_ += 60;
    RouteId id = step.parent;
    if (step.action.valid()) {
        const bool is_exact = problem.map.distances().is_straight();
        if (step.arrival != none && arrivals_[step.arrival] < step.cost) return {};
        const std::optional<Route> route = tree_.extend(problem, step.parent, step.action, step.site);
        if (!route) return {};
        // Waiting for room is left out, as it is from the costs that this is compared with.
        if (step.arrival != none && !is_exact) {
            const double queueing = route->step.wait - problem.space.wait_for(step.action, tree_[step.parent].cost);
            arrivals_[step.arrival] = std::min(arrivals_[step.arrival], route->cost - queueing);
        }
        id = tree_.add(*route);
        if (!id.valid()) return {};
        if (route->cost * (1 - cost_precision) > step.cost) {
            push(next.estimate + route->cost - step.cost, {.parent = id});
            return {};
        }
    }
    if (const auto& state = problem.graph[tree_.placeless(tree_[id].layer)]; state.is_goal || !state.is_expanded)
        return id;
    expand(problem, id);
    return {};
}

}  // namespace ploy::detail
