#include "goals/situation.hpp"

#include <algorithm>
#include <cmath>

#include "facts/facts.hpp"

namespace ploy::detail {
namespace {

double distance_between(const Point& from, const Point& to) {
    double squares = 0;
    for (std::size_t axis = 0; axis < from.size(); ++axis) squares += (to[axis] - from[axis]) * (to[axis] - from[axis]);
    return std::sqrt(squares);
}

std::optional<double> price_run(const Situation& agent, const Query& query, State& after, Point& position) {
    const Domain& domain = agent.domain();
    const ActionChannel& run = agent.channel;
    if (!run.committed()) {
        if (const auto step = take_step(domain, query, run.action(), agent.state, after, position)) return step->cost;
    }
    agent.project_run(after, position);
    const bool avoidable = !run.committed() && !agent.locked();
    if (avoidable && !std::ranges::all_of(query.held, [&](GoalId goal) { return domain.met(goal, after); })) {
        return std::nullopt;
    }
    const double travel = distance_between(query.origin, position) * domain.travel_cost().evaluate(agent.state);
    return run.cost() + (travel > 0 ? travel : 0);
}

}  // namespace

Query Situation::query(Workspace& workspace) const {
    Query present{.start = state};
    if (history) present.overlay = &history->overlay();
    if (!targets) return present;
    workspace.places.clear();
    for (std::size_t id = 0; id < targets->size(); ++id)
        workspace.places.push_back(targets->usable(TargetId(id)).place);
    present.origin = targets->position();
    present.places = workspace.places;
    return present;
}

void Situation::project_run(State& after, Point& position) const {
    const ActionInfo& action = domain()[channel.action()];
    after.assign(state);
    for (const EffectInfo& effect : action.effects) {
        if (channel.committed() && !is_prediction(domain(), effect)) continue;
        if (const auto value = effect_value(domain(), effect, state)) domain().set(after, effect.fact, *value);
    }
    if (!action.target.valid() || channel.target_lost()) return;
    const Place place = targets->usable(action.target).place;
    if (place.status == Place::Status::at_position) position = place.position;
}

std::optional<double> Situation::price(Workspace& workspace, const Query& query,
                                       std::span<const ActionId> steps) const {
    if (steps.empty()) return std::nullopt;
    State* before = &workspace.before;
    State* after = &workspace.after;
    Point position = query.origin;
    double cost = 0;
    const bool begun = steps.front() == channel.action();
    if (begun) {
        const auto running_cost = price_run(*this, query, *before, position);
        if (!running_cost) return std::nullopt;
        cost = *running_cost;
    } else {
        before->assign(state);
    }
    for (const ActionId action : steps.subspan(begun ? 1 : 0)) {
        const auto step = take_step(domain(), query, action, *before, *after, position, cost);
        if (!step) return std::nullopt;
        cost += step->cost;
        std::swap(before, after);
    }
    const GoalInfo& goal = domain()[query.goal];
    const bool reached = goal.endless ? std::ranges::find(goal.perform, steps.back()) != goal.perform.end()
                                      : domain().met(query.goal, *before);
    return reached ? std::optional(cost) : std::nullopt;
}

}  // namespace ploy::detail
