#include "plan_walk.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::detail {
namespace {

double distance_between(const Point& from, const Point& to) {
    double squares = 0;
    for (std::size_t axis = 0; axis < from.size(); ++axis) squares += (to[axis] - from[axis]) * (to[axis] - from[axis]);
    return std::sqrt(squares);
}

std::optional<double> price_run(const Mind& mind, const Query& query, State& after, Point& position) {
    const Domain& domain = mind.domain();
    if (!mind.run.committed) {
        if (const auto step = take_step(domain, query, mind.run.action, mind.state, after, position)) return step->cost;
    }
    project_run(mind, after, position);
    const bool avoidable = !mind.run.committed && !mind.locked();
    if (avoidable && !std::ranges::all_of(query.held, [&](GoalId goal) { return domain.met(goal, after); })) {
        return std::nullopt;
    }
    const double travel = distance_between(query.origin, position) * domain.travel_cost().evaluate(mind.state);
    return mind.run.cost + (travel > 0 ? travel : 0);
}

}  // namespace

Query present_query(const Mind& mind, Workspace& workspace) {
    Query query{.start = mind.state};
    if (!mind.extras) return query;
    workspace.places.clear();
    for (const TargetRecord& target : mind.extras->targets) workspace.places.push_back(target.effective().place);
    query.overlay = &mind.extras->overlay;
    query.origin = mind.extras->position;
    query.places = workspace.places;
    return query;
}

bool try_effect(const Domain& domain, const EffectInfo& effect, StateView before, State& after) {
    const double value = effect.value.evaluate(before);
    const FactInfo& fact = domain[effect.fact];
    // Checked here because a refusal from the Domain would allocate its message.
    return value >= fact.min && value <= fact.max && domain.set(after, effect.fact, value);
}

void project_run(const Mind& mind, State& after, Point& position) {
    const Domain& domain = mind.domain();
    const ActionInfo& action = domain[mind.run.action];
    after.assign(mind.state);
    for (const EffectInfo& effect : action.effects) {
        if (!mind.run.committed || is_prediction(domain, effect)) try_effect(domain, effect, mind.state, after);
    }
    if (!action.target.valid() || mind.run.target_lost) return;
    const Place place = mind.extras->targets[action.target.index()].effective().place;
    if (place.status == Place::Status::at_position) position = place.position;
}

std::optional<double> price_plan(const Mind& mind, Workspace& workspace, const Query& query,
                                 std::span<const ActionId> steps) {
    if (steps.empty()) return std::nullopt;
    const Domain& domain = mind.domain();
    State* state = &workspace.before;
    State* next = &workspace.after;
    Point position = query.origin;
    double cost = 0;
    const bool begun = steps.front() == mind.action();
    if (begun) {
        const auto price = price_run(mind, query, *state, position);
        if (!price) return std::nullopt;
        cost = *price;
    } else {
        state->assign(mind.state);
    }
    for (const ActionId action : steps.subspan(begun ? 1 : 0)) {
        const auto step = take_step(domain, query, action, *state, *next, position, cost);
        if (!step) return std::nullopt;
        cost += step->cost;
        std::swap(state, next);
    }
    const GoalInfo& goal = domain[query.goal];
    const bool reached = goal.endless ? std::ranges::find(goal.perform, steps.back()) != goal.perform.end()
                                      : domain.met(query.goal, *state);
    return reached ? std::optional(cost) : std::nullopt;
}

}  // namespace ploy::detail
