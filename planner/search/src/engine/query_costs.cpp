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
    step.wait = std::max(0.0, whole_wait - wait_credit * spent);
    step.cost += step.wait;
}

}  // namespace

Attempt add_travel(const DomainData& domain, double distance, StateView before, Step& step) {
    if (distance == 0) return {};
    if (std::isinf(distance)) return refused;
    const double rate = domain.travel_cost.evaluate(before);
    // `1 / max_speed` with no legs is no mistake: the agent cannot go there.
    if (std::isnan(rate)) return {.verdict = Verdict::precondition_false, .culprit = &domain.travel_cost};
    if (rate < 0) return {.verdict = Verdict::negative_cost, .culprit = &domain.travel_cost};
    step.travel = distance * rate;
    step.cost += step.travel;
    return {};
}

const Distances& distances_of(const Query& query) {
    static const Distances straight;
    if (query.among.distances) return *query.among.distances;
    return query.among.things ? query.among.things->distances() : straight;
}

const Place* place_of(const DomainData& domain, std::span<const Place> places, ActionId action) {
    const std::size_t target = domain.actions[action.index()].target.index();
    static constexpr Place kept_out{Place::Status::missing};
    if (target >= places.size()) return nullptr;
    if (places[target].claimed && domain.actions[action.index()].claim) return &kept_out;
    return places[target].status != Place::Status::unknown ? &places[target] : nullptr;
}

Attempt add_overlay_costs(const DomainData& domain, const Overlay* overlay, StateView before, double spent,
                          Step& step) {
    if (const Overlay::Entry* entry = overlay ? overlay->find(step.action) : nullptr) {
        if (const Attempt attempt = add_overlay(*entry, before, step); !attempt) return attempt;
    }
    if (overlay && !overlay->waits().empty()) add_wait(overlay->wait(step.action) * domain.wait_cost(), spent, step);
    return std::isfinite(step.cost) ? Attempt{.cost = step.cost} : Attempt{.verdict = Verdict::undefined};
}

Attempt add_query_costs(const DomainData& domain, const Overlay* overlay, std::span<const Place> places,
                        const Distances& distances, StateView before, double spent, Point& position, Step& step) {
    if (const Attempt attempt = add_overlay_costs(domain, overlay, before, spent, step); !attempt) return attempt;
    if (const Place* place = places.empty() ? nullptr : place_of(domain, places, step.action)) {
        if (place->status == Place::Status::missing) return refused;
        const double distance = distances.between(position, place->position);
        if (const Attempt attempt = add_travel(domain, distance, before, step); !attempt) return attempt;
        position = place->position;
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
    if (domain[action].thing_type.valid()) return std::nullopt;
    const Attempt attempt = domain.apply(action, state, after);
    if (!attempt) return std::nullopt;
    if (!std::ranges::all_of(query.held, [&](GoalId goal) { return domain.met(goal, after); })) return std::nullopt;
    Step step{.action = action, .cost = attempt.cost};
    Point reached = position;
    if (!detail::add_query_costs(domain.data(), query.overlay, query.places, detail::distances_of(query), state, spent,
                                 reached, step))
        return std::nullopt;
    position = reached;
    return step;
}

}  // namespace ploy
