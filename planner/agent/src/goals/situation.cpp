#include "goals/situation.hpp"

#include <cmath>

#include "agent_core.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

void claim_stocks(const Situation& agent, const ThingAction& step, StateView before, StateView after,
                  std::pmr::vector<ThingClaim>& claims) {
    for (const auto& [fact, position] : agent.shared.analysis->things.contested(step.action)) {
        const double amount = decimal::subtract(agent.domain().get(after, fact), agent.domain().get(before, fact));
        if (amount == 0) continue;
        const auto same = std::ranges::find_if(claims, [&, position = position](const ThingClaim& claim) {
            return claim.thing == step.thing && claim.fact == position && (claim.amount < 0) == (amount < 0);
        });
        if (same == claims.end())
            claims.push_back({.thing = step.thing, .fact = position, .amount = amount});
        else
            same->amount = decimal::add(same->amount, amount);
    }
}

std::optional<Point> believed_position(const Query& query, Thing thing) {
    const std::span<const Belief> beliefs = query.among.awareness.beliefs.things;
    const auto belief = std::ranges::find(beliefs, thing, &Belief::thing);
    return belief != beliefs.end() ? belief->position : query.among.things->position(thing);
}

/// Starts the workspace's walk after the running action, which is not asked for its preconditions again.
bool walk_past_run(const Situation& agent, Workspace& workspace, const Query& query) {
    const Domain& domain = agent.domain();
    const ActionChannel& run = agent.channel;
    Query after = query;
    agent.project_run(after, workspace.after);
    const bool avoidable = !run.committed() && !agent.locked();
    if (avoidable && !std::ranges::all_of(query.held, [&](GoalId goal) { return domain.met(goal, after.start); }))
        return false;
    const double length = avoidable && query.among.distances
                              ? query.among.distances->between(query.origin, after.origin)
                              : straight_distance(query.origin, after.origin);
    if (std::isinf(length)) return false;
    const double travel = length * domain.travel_cost().evaluate(agent.state);
    workspace.walk.start(domain, after, run.cost() + (travel > 0 ? travel : 0));
    return true;
}

bool walk_past_early_step(const Situation& agent, Workspace& workspace, const Query& query, const ThingAction& step) {
    const auto runs_it = [&](const SideRun& run) { return run.is_early_step && run.planned() == step; };
    const auto run = std::ranges::find_if(agent.side_runs, runs_it);
    return run != agent.side_runs.end() && !run->target_lost() &&
           agent.force_run(workspace.walk, query, *run, workspace.after);
}

}  // namespace

bool Situation::force_run(PlanWalk& walk, Query query, const ActionChannel& run, State& scratch) const {
    const ActionInfo& action = domain()[run.action()];
    const StateView before = walk.state_with(run.planned().thing);
    scratch.assign(before);
    for (const EffectInfo& effect : action.effects) {
        const bool predicts = is_prediction(domain(), effect);
        if (run.committed() && !predicts) continue;
        const auto value = effect_value(domain(), effect, before);
        if (!(value && domain().set(scratch, effect.fact, *value)) && !predicts) return false;
    }
    query.start = scratch;
    query.origin = walk.position();
    if (action.thing_type.valid()) query.among.bound = run.step().thing;
    if (action.travels && run.step().chosen && query.among.things) {
        query.origin = query.among.things->position(run.step().thing).value_or(query.origin);
    } else if (action.target.valid() && targets->place(action.target).status == Place::Status::at_position) {
        query.origin = targets->place(action.target).position;
    }
    const double travel = straight_distance(walk.position(), query.origin) * domain().travel_cost().evaluate(before);
    walk.start(domain(), query, walk.cost() + run.cost() + (travel > 0 ? travel : 0));
    return true;
}

ThingClaim claim_for(const Domain& domain, const ThingGoal& goal) {
    const std::size_t first = domain[domain[goal.goal].thing_type].goals.front().index();
    return {.thing = goal.thing,
            .kind = ThingClaim::Kind::goal,
            .fact = static_cast<std::uint32_t>(goal.goal.index() - first)};
}

std::uint32_t rivals_for(const Domain& domain, const Surroundings& among, const ThingGoal& goal) {
    const auto claims = among.claims_on(goal.thing);
    return static_cast<std::uint32_t>(std::ranges::count_if(claims, [&](const ThingClaim& claim) {
        return claim.kind == ThingClaim::Kind::goal && claim.claimant != among.asker &&
               claim.fact == claim_for(domain, goal).fact;
    }));
}

const ClaimTable* Situation::claim_table() const {
    return in_tick && in_tick->frame->reservations ? &in_tick->frame->reservations->claims() : nullptr;
}

Query Situation::query(Workspace& workspace) const {
    Query present{.start = state};
    if (history) present.overlay = &history->overlay();
    if (!targets) return present;
    workspace.places.clear();
    for (std::size_t id = 0; id < targets->size(); ++id) workspace.places.push_back(targets->place(TargetId(id)));
    present.origin = targets->position();
    present.places = workspace.places;
    if (!in_tick) return present;

    const Frame& frame = *in_tick->frame;
    Surroundings& among = present.among;
    among.distances = targets->distances || !frame.things ? targets->distances : &frame.things->distances();
    among.things = in_tick->things();
    if (!among.things) return present;
    among.awareness = in_tick->awareness();
    among.claim_table = claim_table();
    among.asker = targets->claimant;
    workspace.avoided.clear();
    if (history) history->setbacks().list_avoided(workspace.avoided);
    among.avoided = workspace.avoided;
    return present;
}

void Situation::project_run(Query& query, State& after) const {
    const ActionInfo& action = domain()[channel.action()];
    after.assign(state);
    for (const EffectInfo& effect : action.effects) {
        if (channel.committed() && !is_prediction(domain(), effect)) continue;
        if (const auto value = effect_value(domain(), effect, state)) domain().set(after, effect.fact, *value);
    }
    query.start = after;
    if (action.thing_type.valid()) query.among.bound = channel.step().thing;
    if (!action.travels || channel.target_lost()) return;
    if (channel.step().chosen) {
        if (query.among.things) query.origin = believed_position(query, channel.step().thing).value_or(query.origin);
    } else if (const Place place = targets->usable_by(action).place; place.status == Place::Status::at_position) {
        query.origin = place.position;
    }
}

std::optional<double> Situation::take_steps(Workspace& workspace, const Query& query,
                                            std::span<const ThingAction> steps,
                                            std::pmr::vector<ThingClaim>* claims) const {
    PlanWalk& walk = workspace.walk;
    walk.start(domain(), query);
    for (const ThingAction& step : steps) {
        const bool is_running = &step == steps.data() && step == channel.planned();
        const bool is_done = is_running && channel.committed();
        const bool takes_stock = claims && !is_done && !shared.analysis->things.contested(step.action).empty();
        if (takes_stock) workspace.before.assign(walk.state_with(step.thing));
        const bool is_taken = !is_done && walk.take(step);
        if (!is_taken && !(is_running ? walk_past_run(*this, workspace, query)
                                      : walk_past_early_step(*this, workspace, query, step)))
            return std::nullopt;
        if (takes_stock) claim_stocks(*this, step, workspace.before, walk.state_with(step.thing), *claims);
    }
    return walk.cost();
}

std::optional<double> Situation::price(Workspace& workspace, const Query& query,
                                       std::span<const ThingAction> steps) const {
    if (steps.empty()) return std::nullopt;
    const std::optional<double> cost = take_steps(workspace, query, steps, nullptr);
    return cost && workspace.walk.has_reached_goal(steps.back()) ? cost : std::nullopt;
}

bool Situation::is_cut_off(Workspace& workspace, const Plan& plan) const {
    const Query present = query(workspace);
    if (plan.was_cut_off || !present.among.distances || present.among.distances->is_straight()) return plan.was_cut_off;
    return std::ranges::any_of(shared.analysis->sensitivities.goals[plan.goal.index()].targets, [&](TargetId id) {
        const Place& place = present.places[id.index()];
        return place.status == Place::Status::at_position &&
               present.among.distances->between(present.origin, place.position) == never;
    });
}

std::optional<ThingClaim> Situation::kept_out(const Plan& plan) const {
    if (plan.kept_out || !in_tick || !in_tick->frame->reservations) return plan.kept_out;
    for (const TargetId id : shared.analysis->sensitivities.goals[plan.goal.index()].targets) {
        if (targets->claim(id) != Claim::others) continue;
        return ThingClaim{.thing = targets->given(id).thing,
                          .kind = ThingClaim::Kind::target,
                          .holder = targets->holder_of(id, *in_tick->frame->reservations)};
    }
    return std::nullopt;
}

}  // namespace ploy::detail
