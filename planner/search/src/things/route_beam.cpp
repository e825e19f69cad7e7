#include "things/route_beam.hpp"

namespace ploy::detail {

void RouteBeam::begin(ThingProblem& problem, std::size_t width) {
    tree_.restart(problem, RouteTree::Memory::exact);
    width_ = width;
    level_.assign(1, RouteTree::root);
    candidates_.clear();
    is_choosing_ = is_detouring_ = false;
    detours_left_ = 8 + 2 * std::size_t{problem.graph[PlacelessGraph::start].steps};
}

void RouteBeam::consider(ThingProblem& problem, RouteId parent, const RouteOption& option, SiteId place) {
    const PlacelessGraph::State& from = problem.graph[tree_.placeless(tree_[parent].layer)];
    const PlacelessGraph::State& to = problem.graph[option.to];
    if (option.cost + to.estimate >= problem.best.cutoff()) return;
    const double bound = option.cost + problem.bound.estimate(problem.map, to, place);
    if (bound >= problem.best.cutoff() && problem.best.has_plan()) return;
    const bool is_detour = std::pair(to.estimate, to.steps) >= std::pair(from.estimate, from.steps);
    candidates_.push({is_detour, bound, {}, parent, option.action, option.site});
    effort_ += 30;
}

void RouteBeam::list_candidates(ThingProblem& problem, RouteId route) {
    tree_.list_options(problem, route, options_);
    const Route& from = tree_[route];
    for (const RouteOption& option : options_) {
        const bool travels = option.site.valid() && problem.space.domain().actions[option.action.index()].travels;
        consider(problem, route, option, travels ? option.site : from.place);
    }
    const PlacelessId state = tree_.placeless(from.layer);
    for (const PlacelessGraph::Edge& edge : problem.graph.edges(state)) {
        if (!edge.variant.valid() || !problem.space.variants()[edge.variant].travels ||
            problem.graph[edge.to].estimate == infinity) {
            continue;
        }
        // Only the best few of each kind of step could be chosen, but some may turn out to be claimed or walled off.
        options_.clear();
        const double cost = from.cost + edge.cost + problem.space.wait_for(edge.action, from.cost);
        for (const Offer& offer : problem.map.offers(edge.variant)) {
            const double travel =
                travel_over(distance_to(offer, problem.map[from.place].position), problem.graph[state].travel_rate);
            if (cost + travel + offer.excess + problem.graph[edge.to].estimate < problem.best.cutoff() &&
                !tree_.has_changed(offer.site))
                options_.push_back({edge.action, offer.site, edge.to, cost + travel + offer.excess});
        }
        effort_ += 10 * options_.size();
        const std::size_t kept = std::min(options_.size(), 4 + width_);
        std::ranges::nth_element(options_, options_.begin() + static_cast<std::ptrdiff_t>(kept), {},
                                 [](const RouteOption& one) { return std::pair(one.cost, one.site); });
        for (const RouteOption& option : std::span(options_).first(kept)) consider(problem, route, option, option.site);
    }
}

void RouteBeam::offer_plan(ThingProblem& problem, RouteId route) {
    if (tree_[route].cost >= problem.best.cutoff()) return;
    steps_.clear();
    for (; route != RouteTree::root; route = tree_[route].parent) steps_.push_back(tree_[route].step);
    std::ranges::reverse(steps_);
    problem.best.take(steps_);
}

void RouteBeam::take_candidate(ThingProblem& problem) {
    Candidate next = candidates_.pop();
    effort_ += 40;
    if (!next.route.valid()) {
        const std::optional<Route> route = tree_.extend(problem, next.parent, next.action, next.site);
        next.route = route ? tree_.add(*route) : RouteId();
        if (!next.route.valid()) return;
        const PlacelessGraph::State& state = problem.graph[tree_.placeless(route->layer)];
        if (state.estimate == infinity) return;
        const double estimate = route->cost + problem.bound.estimate(problem.map, state, route->place);
        if (std::exchange(next.estimate, estimate) < estimate * (1 - cost_precision)) return candidates_.push(next);
    }
    if (problem.graph[tree_.placeless(tree_[next.route].layer)].is_goal) {
        offer_plan(problem, next.route);
    } else {
        level_.push_back(next.route);
    }
}

bool RouteBeam::advance(ThingProblem& problem) {
    if (!is_choosing_) {
        list_candidates(problem, level_.back());
        level_.pop_back();
        is_choosing_ = level_.empty();
        return true;
    }
    // Detours are taken only where nothing else can be, and not for long.
    const bool is_stuck = !candidates_.empty() && candidates_.top().is_detour;
    const bool may_go_on =
        !is_stuck || (detours_left_ > 0 && !problem.best.has_plan() && (level_.empty() || is_detouring_));
    if (!candidates_.empty() && level_.size() < width_ && may_go_on) {
        is_detouring_ = is_stuck;
        take_candidate(problem);
        return true;
    }
    if (std::exchange(is_detouring_, false)) --detours_left_;
    candidates_.clear();
    is_choosing_ = false;
    return !level_.empty();
}

SiteId RouteBeam::replay(ThingProblem& problem, const RouteTree& other, RouteId route) {
    other.list_routes_to(route, path_);
    tree_.restart(problem, RouteTree::Memory::exact);
    RouteId last = RouteTree::root;
    SiteId flaw;
    for (const RouteId id : path_) {
        const Route& hoped = other[id];
        const std::optional<Route> real = tree_.extend(problem, last, hoped.step.action, hoped.site);
        if (!flaw.valid() && (!real || real->cost * (1 - cost_precision) > hoped.cost)) flaw = hoped.site;
        if (!real) return flaw;
        last = tree_.append(*real);
    }
    if (problem.graph[tree_.placeless(tree_[last].layer)].is_goal) offer_plan(problem, last);
    return flaw;
}

}  // namespace ploy::detail
