#include "things/claiming.hpp"

#include <cmath>

namespace ploy::detail {
namespace {

using Seat = Neighbourhood::Seat;

bool needs_seat(const Domain& domain, ActionId action) {
    return domain[action].claim && domain[domain[action].thing_type].capacity.has_value();
}

/// The one whose action has `claim`, or else the first.
const ActionChannel& claiming_run(const AgentCore& agent) {
    const auto claims = [&](const ActionChannel& run) { return agent.domain()[run.action()].claim; };
    const ActionChannel* run = agent.sides ? agent.find_run(claims) : nullptr;
    return run ? *run : agent.channel;
}

/// Its step or, between two, the one that is about to run.
ThingAction present_step(const AgentCore& agent) {
    if (const ActionChannel& run = claiming_run(agent); run.action().valid()) return run.planned();
    return agent.planner.plan().empty() ? ThingAction() : agent.planner.plan().front();
}

/// Times are in cost, as a search counts them. Its `amount` is 1 while it has the seat.
void time_seat(const AgentCore& agent, ThingClaim& claim) {
    const Neighbourhood& near = *agent.near;
    const ActionChannel& run = claiming_run(agent);
    const ActionInfo& action = agent.domain()[present_step(agent).action];
    const Seat seat = near.seat_at(claim.thing);
    const double travel = straight_distance(agent.targets->position(), agent.thing_position(run)) *
                          agent.domain().travel_cost().evaluate(agent.facts.state());
    const double whole = run.action().valid() ? run.cost() : action.cost.evaluate(agent.facts.state());
    const double share = run.action().valid() && action.duration > 0 ? 1 - run.worked() / *action.duration : 1;
    const auto sound = [](double cost) { return cost > 0 ? std::min(cost, 1e150) : 0; };
    claim.amount = seat == Seat::taken ? 1 : 0;
    claim.from = seat == Seat::none && action.travels ? sound(travel) : 0;
    claim.until = claim.from + sound(whole * share);
    if (&run != &agent.channel) return;
    // It keeps the seat for the steps that follow on the same thing.
    const PlanExecution& plan = agent.planner.plan();
    for (std::size_t i = 1; i < plan.things().size() && plan.things()[i] == claim.thing; ++i)
        claim.until += sound(agent.domain()[plan.steps()[i]].cost.evaluate(agent.facts.state()));
}

void add_present_claim(AgentCore& agent, std::pmr::vector<ThingClaim>& claims) {
    Neighbourhood& near = *agent.near;
    const ThingAction step = present_step(agent);
    const ActionInfo& action = agent.domain()[step.action];
    const bool has_seat = step.thing != Thing::none && needs_seat(agent.domain(), step.action);
    // With no step for a moment, as while it plans again, it has not left the queue.
    const bool keeps_waiting =
        !step.action.valid() && near.seat == Seat::awaited && !agent.stopping() &&
        (agent.planner.goals().current().goal.valid() || agent.controls.in_charge() != ControllerKind::planner);
    if (!keeps_waiting && (!has_seat || near.seat_thing != step.thing)) {
        near.seat_thing = Thing::none;
        near.seat = Seat::none;
    }
    if (keeps_waiting && near.claims_seat()) {
        claims.push_back(near.claims.back());
    } else if (has_seat && (claiming_run(agent).action().valid() || near.seat != Seat::none)) {
        time_seat(agent, claims.emplace_back(ThingClaim{step.thing, ThingClaim::Kind::seat}));
    } else if (step.thing != Thing::none && action.claim && action.target.valid()) {
        claims.push_back({step.thing, ThingClaim::Kind::target});
    }
}

void remember_things(AgentCore& agent) {
    auto& things = agent.near->remembered;
    const auto remember = [&](Thing thing) {
        if (thing != Thing::none && std::ranges::count(things, thing) == 0) things.emplace_back(thing);
    };
    things.clear();
    std::ranges::for_each(agent.planner.plan().things(), remember);
    remember(agent.planner.goals().current().thing);
    agent.each_run([&](const ActionChannel& run) { remember(run.planned().thing); });
    std::ranges::sort(things);
}

/// Adds to the workspace's claims the stocks of those that are no steps of the plan.
void claim_for_side_runs(AgentCore& agent) {
    Workspace& workspace = agent.frame->workspace;
    const Situation situation = agent.situation();
    for (const SideRun& run : agent.sides->runs) {
        if (!run.live() || run.is_early_step || run.committed()) continue;
        Query query = situation.query(workspace);
        query.among.claim_table = nullptr;
        const ThingAction step = run.planned();
        situation.take_steps(workspace, query, {&step, 1}, &workspace.claims);
    }
}

void replace_claims(AgentCore& agent, std::span<const ThingClaim> claims) {
    if (Reservations* reservations = agent.frame->reservations)
        reservations->replace(agent.near->claims, claims, agent.targets->claimant, agent.thing);
    agent.near->claims.assign(claims);
}

std::uint64_t claims_by_others(const AgentCore& agent, Thing thing) {
    if (!agent.frame->reservations) return 0;
    return static_cast<std::uint64_t>(
        std::ranges::count_if(agent.frame->reservations->claims_on(thing), [&](const ThingClaim& claim) {
            return claim.claimant != agent.targets->claimant &&
                   (claim.kind == ThingClaim::Kind::stock || claim.kind == ThingClaim::Kind::target);
        }));
}

/// How many more will be at the thing when the agent gets there than it has room for, counting the agent.
std::uint32_t queue_ahead(const AgentCore& agent, const ThingClaim& own) {
    int ahead = 1 - agent.domain()[agent.domain()[present_step(agent).action].thing_type].capacity.value_or(0);
    bool is_passed = false;
    for (const ThingClaim& claim : agent.frame->reservations->claims_on(own.thing)) {
        if (claim.kind != ThingClaim::Kind::seat) continue;
        is_passed = is_passed || claim.claimant == agent.targets->claimant;
        if ((!is_passed || claim.amount > 0) && claim.until > own.from) ++ahead;
    }
    return static_cast<std::uint32_t>(std::max(ahead, 0));
}

/// Others' later steps reserve no seats, so a queue shows only once they are on their way.
void watch_queue(AgentCore& agent) {
    Neighbourhood& near = *agent.near;
    const bool is_on_way =
        agent.frame->reservations && agent.planner.plan().started() && near.seat == Seat::none && near.claims_seat();
    if (!is_on_way) {
        near.queue_seen = 0;
        return;
    }
    const std::uint32_t queue = queue_ahead(agent, near.claims.back());
    if (queue <= near.queue_seen) return;
    near.queue_seen = queue;
    agent.planner.goals().mark_stale(agent.planner.goals().current(), Trigger::claim);
}

}  // namespace

bool settle_thing_claims(AgentCore& agent) {
    Neighbourhood& near = *agent.near;
    PlanExecution& plan = agent.planner.plan();
    const bool has_new_steps = plan.take_change();
    if (!std::exchange(near.are_claims_stale, false) && !has_new_steps) return true;
    remember_things(agent);
    Workspace& workspace = agent.frame->workspace;
    workspace.claims.clear();
    bool is_allowed = true;
    // An action that a controller has started is a plan of one step.
    const bool runs_alone = plan.empty() && agent.channel.action().valid();
    if (runs_alone) workspace.current.assign(1, agent.channel.planned());
    if (agent.things() && (runs_alone || !plan.empty())) {
        const Situation situation = agent.situation();
        Query query = situation.query(workspace);
        if (!plan.unannounced()) query.among.claim_table = nullptr;
        const auto cost = situation.take_steps(
            workspace, query, runs_alone ? workspace.current : plan.list(workspace.current), &workspace.claims);
        is_allowed = cost || !workspace.walk.kept_out();
        near.plan_cost = std::min(cost.value_or(never), std::numeric_limits<double>::max());
    }
    if (agent.sides && agent.things()) claim_for_side_runs(agent);
    const ThingGoal goal = agent.planner.goals().current();
    const auto claims_it = [&](const ThingAction& step) {
        return step.thing == goal.thing && agent.domain()[step.action].claim;
    };
    if (goal.thing != Thing::none && std::ranges::any_of(plan.list(workspace.current), claims_it))
        workspace.claims.push_back(claim_for(agent.domain(), goal));
    add_present_claim(agent, workspace.claims);
    if (!is_allowed) workspace.claims.clear();
    replace_claims(agent, workspace.claims);
    return is_allowed;
}

void list_thing_claims(AgentCore& agent, Reservations& reservations) {
    auto& claims = agent.near->claims;
    if (agent.near->claims_seat() && present_step(agent).action.valid()) time_seat(agent, claims.back());
    reservations.add(claims, agent.targets->claimant, agent.thing);
}

const ThingClaim* lack_of_room(const AgentCore& agent, const ThingAction& step) {
    const Domain& domain = agent.domain();
    if (!agent.frame || !agent.frame->reservations || !needs_seat(domain, step.action) ||
        agent.near->seat_at(step.thing) == Seat::taken) {
        return nullptr;
    }
    int room = domain[domain[step.action].thing_type].capacity.value_or(0);
    for (const ThingClaim& claim : agent.frame->reservations->claims_on(step.thing)) {
        if (claim.kind == ThingClaim::Kind::seat && claim.amount > 0 && claim.claimant != agent.targets->claimant &&
            --room == 0)
            return &claim;
    }
    return nullptr;
}

bool take_seat(AgentCore& agent, const ActionChannel& run) {
    const ThingAction step = run.planned();
    Neighbourhood& near = *agent.near;
    if (!needs_seat(agent.domain(), step.action) || near.seat_at(step.thing) == Seat::taken) return true;
    near.seat = lack_of_room(agent, step) ? Seat::awaited : Seat::taken;
    near.seat_thing = step.thing;
    near.are_claims_stale = true;
    settle_thing_claims(agent);
    return near.seat == Seat::taken;
}

bool awaits_room(const AgentCore& agent, const ThingAction& step) {
    return agent.near && agent.near->seat_at(step.thing) == Seat::awaited && lack_of_room(agent, step);
}

bool heeds_claims(const AgentCore& agent) {
    const Neighbourhood& near = *agent.near;
    return near.claims_seat() || near.seat != Seat::none || agent.planner.goals().kept_from() != Thing::none;
}

void watch_claims(AgentCore& agent) {
    Neighbourhood& near = *agent.near;
    GoalSelection& goals = agent.planner.goals();
    watch_queue(agent);
    // The queue may be shorter elsewhere by now.
    if (near.seat == Seat::awaited && goals.current().goal.valid()) goals.mark_drifted(goals.current());
    const Thing thing = goals.kept_from();
    const std::uint64_t count = thing == Thing::none ? 0 : claims_by_others(agent, thing);
    const bool is_freed = count == 0 || (thing == near.kept_from && count < near.kept_by);
    near.kept_from = thing;
    near.kept_by = count;
    if (thing != Thing::none) goals.retry_claimed(is_freed);
}

}  // namespace ploy::detail
