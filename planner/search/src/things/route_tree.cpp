#include "things/route_tree.hpp"

namespace ploy::detail {

RouteTree::RouteTree(std::pmr::memory_resource* memory)
    : remembered_(memory),
      layers_(memory),
      placeless_(memory),
      routes_(memory),
      states_(memory),
      least_costs_(memory),
      state_(memory),
      sites_(memory),
      altered_(memory),
      changed_(memory),
      lasting_(memory),
      row_(memory) {}

void RouteTree::restart(ThingProblem& problem, Memory memory) {
    memory_ = memory;
    layers_.clear();
    layers_.add(problem.space.stepper().start());
    placeless_.assign(1, PlacelessGraph::start);
    routes_.clear();
    states_.clear();
    least_costs_.clear();
    loaded_ = {};
    add({.layer = LayerId(0), .place = SiteId(0)});
    effort_ += 100;
}

bool RouteTree::remember(SiteId site) {
    remembered_.resize(std::max(remembered_.size(), site.index() + 1));
    return std::exchange(remembered_[site], 1) == 0;
}

void RouteTree::load(const ThingProblem& problem, LayerId layer) {
    if (std::exchange(loaded_, layer) == layer) return;
    const std::span<const Word> row = layers_[layer];
    const std::size_t words = problem.space.words();
    state_.assign(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(words));
    sites_.clear();
    altered_.clear();
    for (const Word word : row.subspan(words))
        altered_.push_back({problem.map[sites_.emplace_back(word >> 32U)].profile, ProfileId(word & UINT32_MAX)});
}

/// The loaded layer's things, with `site` given `profile`, or left out if that refers to nothing.
LayerId RouteTree::add_layer(ThingProblem& problem, SiteId site, ProfileId profile) {
    const std::size_t words = row_.size();
    for (std::size_t i = 0; i < sites_.size(); ++i) {
        if (sites_[i] != site) row_.push_back(Word{sites_[i].index()} << 32U | altered_[i].to.index());
    }
    if (profile.valid()) {
        const Word word = Word{site.index()} << 32U | profile.index();
        row_.insert(std::upper_bound(row_.begin() + static_cast<std::ptrdiff_t>(words), row_.end(), word), word);
    }
    const auto [layer, is_new] = layers_.add(row_);
    effort_ += 20 + 6 * row_.size();
    if (!is_new) return layer;
    lasting_.clear();
    for (const Word word : std::span(row_).subspan(words)) {
        const ProfileId first = problem.map[SiteId(word >> 32U)].profile;
        const ProfileId now = problem.space.without_stocks(first, ProfileId(word & UINT32_MAX));
        if (now != first) lasting_.push_back({first, now});
    }
    effort_ += 40 + 15 * row_.size();
    return placeless_.add(problem.graph.find(row_.data(), lasting_));
}

/// Travel, and waiting for room. False if there is no way, or if another agent's claim rules the step out.
bool RouteTree::add_costs(ThingProblem& problem, const Route& parent, ProfileId profile, Route& route) {
    Stepper& stepper = problem.space.stepper();
    Step& step = route.step;
    const double work = step.cost - step.wait;
    if (route.place != parent.place) {
        const double distance = problem.map.distance(parent.place, route.place);
        problem.was_cut_off = problem.was_cut_off || distance == infinity;
        const Attempt attempt = add_travel(stepper.domain(), distance, stepper.bound(), step);
        stepper.note_fault(step.action, attempt);
        if (!attempt) return false;
    }
    if (!route.site.valid() || !problem.map[route.site].is_claimed) return true;
    const std::span<const ThingClaim> claims = problem.map.claims(route.site);
    effort_ += 100;
    if (const ThingClaim* claim = stepper.obstacle(claims, state_.data(), altered_, step.action, profile)) {
        const double left = problem.graph[placeless_[parent.layer]].estimate;
        if (!problem.kept_out || left < problem.left_when_kept_out) {
            problem.kept_out = *claim;
            problem.left_when_kept_out = left;
        }
        return false;
    }
    const double wait = stepper.wait_for_room(claims, step.action, parent.cost + step.wait + step.travel, work);
    step.wait += wait;
    step.cost += wait;
    return true;
}

std::optional<Route> RouteTree::extend(ThingProblem& problem, RouteId parent, ActionId action, SiteId site) {
    const Route& from = routes_[parent];
    const ActionInfo& info = problem.space.domain().actions[action.index()];
    load(problem, from.layer);
    effort_ += 40;
    Route route{.parent = parent, .step = {.action = action}, .site = site, .place = from.place, .here = from.here};
    if (site.valid()) route.step.thing = problem.map[site].thing;
    if (site.valid() && info.travels && site != from.place) {
        route.place = site;
        route.here = {};
    }

    const ProfileId first = site.valid() ? problem.map[site].profile : ProfileId();
    const auto known = std::ranges::find(sites_, site);
    const ProfileId before = known != sites_.end() ? altered_[static_cast<std::size_t>(known - sites_.begin())].to
                             : site == from.place && from.here.valid() ? from.here
                                                                       : first;
    ProfileId after = before;
    row_.resize(state_.size());
    if (!problem.space.take(state_.data(), altered_, from.cost, route.step, after, row_.data()) ||
        !add_costs(problem, from, info.thing_type.valid() ? before : ProfileId(), route)) {
        return std::nullopt;
    }
    route.cost = from.cost + route.step.cost;

    bool is_kept = after != first;
    if (is_kept && !remembers(site)) {
        after = problem.space.without_slack(first, after);
        is_kept = problem.space.without_stocks(first, after) != first;
    }
    if (site == route.place) route.here = is_kept || after == first ? ProfileId() : after;
    route.layer = add_layer(problem, site, is_kept ? after : ProfileId());
    return placeless_[route.layer].valid() && route.cost < infinity ? std::optional(route) : std::nullopt;
}

RouteId RouteTree::add(const Route& route) {
    const std::array<Word, 2> row{Word{route.layer.index()} << 32U | route.place.index(), route.here.index()};
    const auto [key, is_new] = states_.add(row);
    effort_ += 40;
    if (is_new) least_costs_.push_back(infinity);
    if (route.cost >= least_costs_[key] * (1 - cost_precision)) return {};
    least_costs_[key] = route.cost;
    return append(route);
}

void RouteTree::list_routes_to(RouteId route, Array<RouteId>& routes) const {
    routes.clear();
    for (; route != root; route = routes_[route].parent) routes.push_back(route);
    std::ranges::reverse(routes);
}

/// Things that differ only in where they are need only one try, unless the agent may later go to one.
void RouteTree::list_from_afar(ThingProblem& problem, const Route& route, const PlacelessGraph::Edge& edge,
                               Array<RouteOption>& options) {
    const Variant& variant = problem.space.variants()[edge.variant];
    const double cost = route.cost + edge.cost + problem.space.wait_for(edge.action, route.cost);
    if (!variant.profile.valid()) return options.push_back({edge.action, {}, edge.to, cost});
    const auto travels = [&](ActionId action) { return problem.space.domain().actions[action.index()].travels; };
    const bool tries_all =
        (variant.is_single || memory_ == Memory::exact) &&
        std::ranges::any_of(problem.space.actions_on(problem.space.stepper().type_of(variant.profile)), travels);
    const Offer* cheapest = nullptr;
    for (const Offer& offer : problem.map.offers(edge.variant)) {
        effort_ += 4;
        if (has_changed(offer.site)) continue;
        const Site& site = problem.map[offer.site];
        const bool stands_out = site.is_claimed || offer.site == route.place || problem.map.is_avoided(site.thing) ||
                                (memory_ == Memory::forgetful && remembers(offer.site));
        if (tries_all || stands_out) {
            options.push_back({edge.action, offer.site, edge.to, cost + offer.excess});
        } else if (!cheapest || offer.excess < cheapest->excess) {
            cheapest = &offer;
        }
    }
    if (cheapest) options.push_back({edge.action, cheapest->site, edge.to, cost + cheapest->excess});
}

void RouteTree::list_options(ThingProblem& problem, RouteId id, Array<RouteOption>& options) {
    const Route route = routes_[id];
    load(problem, route.layer);
    changed_.assign(sites_.begin(), sites_.end());
    if (route.here.valid()) changed_.push_back(route.place);
    options.clear();
    for (const PlacelessGraph::Edge& edge : problem.graph.edges(placeless_[route.layer])) {
        if (edge.variant.valid() && !problem.space.variants()[edge.variant].travels &&
            problem.graph[edge.to].estimate < infinity) {
            list_from_afar(problem, route, edge, options);
        }
    }
    for (const SiteId site : changed_) {
        const Site& changed = problem.map[site];
        for (const ActionId action : problem.space.actions_on(problem.space.stepper().type_of(changed.profile))) {
            if (problem.map.is_avoided(action, changed.thing)) continue;
            if (const std::optional<Route> next = extend(problem, id, action, site))
                options.push_back({action, site, placeless_[next->layer], next->cost});
        }
    }
}

}  // namespace ploy::detail
