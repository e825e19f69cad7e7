#include "channels/side_planning.hpp"

#include <algorithm>

#include "channels/lower_goals.hpp"
#include "channels/rehearsal.hpp"
#include "channels/runs.hpp"
#include "things/claiming.hpp"
#include "things/watching.hpp"

namespace ploy::detail {
namespace {

SideRun* side_run_of(AgentCore& agent, const ThingAction& step) {
    const auto does_it = [&](const SideRun& run) { return run.planned() == step && !run.committed(); };
    const auto found = std::ranges::find_if(agent.sides->runs, does_it);
    return found == agent.sides->runs.end() ? nullptr : &*found;
}

/// Whether a step of the plan has to wait for channels, rather than take them from a lower goal.
bool must_wait(AgentCore& agent, const ThingAction& step) {
    const PlanExecution& plan = agent.planner.plan();
    return agent.find_run([&](const ActionChannel& run) {
        const SideRun* side = agent.as_side(run);
        if (!clashes(agent, step, run)) return false;
        if (!side || run.locked(agent.domain())) return true;
        return side->goal == agent.planner.goals().current() &&
               (run.committed() || (side->is_early_step && plan.find(run.planned()) < plan.size()));
    });
}

void keep_early_step(AgentCore& agent, SideRun& run) {
    run.goal = agent.planner.goals().current();
    run.is_kept = true;
    if (!std::exchange(run.is_early_step, true) && agent.near) agent.near->are_claims_stale = true;
}

void start_later_steps(AgentCore& agent) {
    const PlanExecution& plan = agent.planner.plan();
    for (std::size_t index = 1; index < std::min(plan.size(), channel_look_ahead) && !agent.stopping(); ++index) {
        const ThingAction step = plan[index];
        if (agent.domain()[step.action].uses == Channels::whole_agent || plan.find(step) != index) continue;
        if (SideRun* run = side_run_of(agent, step)) {
            if (Rehearsal(agent).can_start_early(index)) keep_early_step(agent, *run);
            continue;
        }
        ActionHub hub(agent);
        if (must_wait(agent, step) || hub.cooling(step.action) || awaits_room(agent, step) || !hub.applies(step) ||
            !Rehearsal(agent).can_start_early(index)) {
            continue;
        }
        make_way(agent, step);
        start_beside(agent, step, agent.planner.goals().current(), true);
    }
}

Cause reason_to_drop(AgentCore& agent, const SideRun& run) {
    const Domain& domain = agent.domain();
    if (!run.goal.goal.valid()) return Cause::replaced;
    const Bidding* bidding = agent.planner.bidding();
    if (bidding && std::ranges::count(bidding->lost, run.goal, &Bidding::Lost::goal) > 0) return Cause::outbid;
    const auto& goals = agent.frame->workspace.channels->goals;
    const auto listed = std::ranges::find(goals, run.goal, &Ranking::Candidate::goal);
    if (listed != goals.end() && listed->standing == GoalStatus::waiting)
        return agent.planner.goals().lacks_plan(run.goal) ? Cause::goal_dropped : Cause::replaced;
    State& state = agent.frame->workspace.before;
    state.assign(agent.facts.state());
    const bool exists =
        run.goal.thing == Thing::none || (agent.things() && agent.things()->bind(run.goal.thing, domain, state));
    return exists && domain.met(run.goal.goal, state) ? Cause::goal_met : Cause::goal_dropped;
}

void cancel_the_rest(AgentCore& agent) {
    for (SideRun& run : agent.sides->runs) {
        if (!run.live() || run.is_kept) continue;
        run.is_early_step = false;
        if (run.locked(agent.domain()) || run.committed()) continue;
        bind_thing_of(agent, run);
        ActionHub(agent, run).cancel(reason_to_drop(agent, run));
        bind_thing_of(agent, agent.channel);
    }
}

}  // namespace

void set_first_run_aside(AgentCore& agent) {
    swap_with_first(agent, agent.sides->free_run());
    agent.planner.note_run_ended(agent.situation(), agent.frame->workspace, Ending::cancelled, Trigger::action);
}

bool may_start_first_step(AgentCore& agent) {
    PlanExecution& plan = agent.planner.plan();
    SideRun* run = side_run_of(agent, plan.front());
    if (!run) return !must_wait(agent, plan.front());
    run->goal = agent.planner.goals().current();
    swap_with_first(agent, *run);
    plan.note_run_started(true);
    return false;
}

void use_spare_channels(AgentCore& agent) {
    SideRuns& sides = *agent.sides;
    if (!sides.review_due(agent.time) || agent.stopping()) return;
    sides.has_changed = false;
    Planner& planner = agent.planner;
    Workspace& workspace = agent.frame->workspace;
    planner.rank(agent.situation(), workspace);
    workspace.channels.ensure(workspace.steps.get_allocator().resource()).goals = workspace.ranking.candidates;
    for (SideRun& run : sides.runs) run.is_kept = false;
    if (planner.plan().works()) start_later_steps(agent);
    work_on_lower_goals(agent);
    cancel_the_rest(agent);
}

}  // namespace ploy::detail
