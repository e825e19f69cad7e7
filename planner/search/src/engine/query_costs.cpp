#include "engine/state_space.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/model/detail/built_in_kinds.hpp"

namespace ploy {
namespace detail {
namespace {

constexpr Attempt refused{.verdict = Verdict::precondition_false};

Attempt add_overlay(const Overlay::Entry& entry, StateView before, Step& step) {
    if (!entry.enabled) return refused;
    step.cost = step.cost * entry.scale + entry.extra;
    if (!entry.rule) return {};
    const std::optional<double> added = entry.rule(before);
    if (!added) return refused;
    if (*added < 0) return {.verdict = Verdict::negative_cost};
    step.cost += *added;
    return {};
}

/// The cost of the earlier steps stands in for the time that they take, and shortens the wait. A costlier path to a
/// state then never leads to a cheaper plan, so states need not include a clock.
void add_wait(double whole_wait, double spent, Step& step) {
    // Just under 1, or a needless step would be free while there is a wait to fill.
    constexpr double credit = 1 - 0x1p-20;
    step.wait = std::max(0.0, whole_wait - credit * spent);
    step.cost += step.wait;
}

Attempt add_travel(const DomainData& domain, const Place& place, StateView before, Point& position, Step& step) {
    if (place.status == Place::Status::missing) return refused;
    const double distance = straight_distance(position, place.position);
    if (distance == 0) return {};
    const double rate = domain.travel_cost.evaluate(before);
    // `1 / max_speed` with no legs is no mistake: the agent cannot go there.
    if (std::isnan(rate)) return {.verdict = Verdict::precondition_false, .culprit = &domain.travel_cost};
    if (rate < 0) return {.verdict = Verdict::negative_cost, .culprit = &domain.travel_cost};
    step.travel = distance * rate;
    step.cost += step.travel;
    position = place.position;
    return {};
}

}  // namespace

double straight_distance(const Point& from, const Point& to) {
    double squared = 0;
    for (std::size_t i = 0; i < from.size(); ++i) squared += (to[i] - from[i]) * (to[i] - from[i]);
    return std::sqrt(squared);
}

const Place* place_of(const DomainData& domain, std::span<const Place> places, ActionId action) {
    const std::size_t target = domain.actions[action.index()].target.index();
    return target < places.size() && places[target].status != Place::Status::unknown ? &places[target] : nullptr;
}

Attempt add_query_costs(const DomainData& domain, const Overlay* overlay, std::span<const Place> places,
                        StateView before, double spent, Point& position, Step& step) {
    if (const Overlay::Entry* entry = overlay ? overlay->find(step.action) : nullptr) {
        if (const Attempt attempt = add_overlay(*entry, before, step); !attempt) return attempt;
    }
    if (overlay && !overlay->waits().empty()) add_wait(overlay->wait(step.action) * domain.wait_cost(), spent, step);
    if (const Place* place = places.empty() ? nullptr : place_of(domain, places, step.action)) {
        if (const Attempt attempt = add_travel(domain, *place, before, position, step); !attempt) return attempt;
    }
    return std::isfinite(step.cost) ? Attempt{.cost = step.cost} : Attempt{.verdict = Verdict::undefined};
}

}  // namespace detail

std::vector<Place> fixed_places(const Domain& domain) {
    std::vector<Place> places;
    for (const TargetInfo& target : domain.targets()) {
        Place& place = places.emplace_back();
        const std::span<const Value> coordinates = model::fixed_position(target.component);
        if (coordinates.empty()) continue;
        place.status = Place::Status::at_position;
        for (std::size_t i = 0; i < std::min(coordinates.size(), place.position.size()); ++i) {
            place.position[i] = coordinates[i].number();
        }
    }
    return places;
}

std::optional<Step> take_step(const Domain& domain, const Query& query, ActionId action, StateView state, State& after,
                              Point& position, double spent) {
    action = domain.id_of(action);
    const Attempt attempt = domain.apply(action, state, after);
    if (!attempt) return std::nullopt;
    if (!std::ranges::all_of(query.held, [&](GoalId goal) { return domain.met(goal, after); })) return std::nullopt;
    Step step{.action = action, .cost = attempt.cost};
    Point reached = position;
    if (!detail::add_query_costs(domain.data(), query.overlay, query.places, state, spent, reached, step))
        return std::nullopt;
    position = reached;
    return step;
}

}  // namespace ploy
