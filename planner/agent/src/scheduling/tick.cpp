#include "scheduling/tick.hpp"

#include "perception/perceiving.hpp"
#include "teams/fact_board.hpp"
#include "things/claiming.hpp"
#include "things/watching.hpp"

namespace ploy::detail {

void stop_everything(AgentCore& agent) {
    ActionHub(agent).cancel(Cause::halted);
    if (agent.sides) cancel_side_runs(agent, Cause::halted);
    agent.planner.reset(agent.frame->workspace);
    settle_claims(agent);
    agent.channel.forget_idle();
    agent.controls.note_halted();
}

void take_place(AgentCore& agent) {
    if (!agent.targets) return;
    const bool is_thing = agent.near && agent.analysis().own_type.valid() && !agent.orphaned();
    if (is_thing || !agent.stopping()) find_position(agent);
    if (is_thing) mirror(agent);
}

void observe(AgentCore& agent) {
    if (agent.perceiver) update_memory(agent);
    if (agent.stopping()) return;
    if (agent.targets) {
        if (agent.shared_values && (!agent.frame->shared_facts || agent.team == Team::none)) sense_alone(agent);
        locate(agent);
        agent.planner.goals().retry_cut_off();
    }
    if (agent.history) ActionHub(agent).judge_predictions();
    if (agent.near) watch_things(agent);
}

void respond(AgentCore& agent) {
    if (agent.stopping()) return;
    if (agent.near) watch_claims(agent);
    ActionHub(agent).watch();
    if (agent.sides) watch_side_runs(agent);
    if (agent.history) agent.planner.lift_back_offs(agent.situation());
    hand_over(agent);
    if (agent.controls.in_charge() != ControllerKind::planner || agent.rests()) return;
    if (agent.targets && agent.planner.bidding()) agent.planner.watch_bids(agent.situation(), agent.frame->workspace);
    if (agent.must_review()) agent.planner.review(agent.situation(), agent.frame->workspace);
}

void refine_alone(AgentCore& agent) {
    if (!agent.planner.wants_refining() || agent.stopping()) return;
    NodeCount& budget = agent.frame->budget;
    budget -=
        std::min(budget, agent.planner.refine(agent.situation(), agent.frame->workspace, refining_budget(budget)));
}

void choose_action(AgentCore& agent) {
    ActionHub hub(agent);
    // Other agents' strategies may have changed this one since it perceived.
    if (agent.channel.disturbed() && !agent.stopping()) {
        if (agent.sides) watch_side_runs(agent);
        hub.watch();
    }
    if (!agent.stopping() && (!agent.rests() || agent.planner.round() != Planner::Round::none)) control(agent);
    if (agent.stopping()) {
        hub.cancel(Cause::halted);
        if (agent.sides) cancel_side_runs(agent, Cause::halted);
        return;
    }
    const bool has_work =
        agent.channel.busy() || !agent.planner.plan().empty() || (agent.sides && agent.sides->any_live());
    if (!has_work && agent.analysis().has_idle) hub.start_idle();
}

void commit_early(AgentCore& agent) {
    if (agent.channel.busy() && !agent.channel.strategy() && !agent.stopping()) ActionHub(agent).commit();
}

void count_down(AgentCore& agent) {
    const auto cooled = [&](ActionId action) { agent.planner.note_cooled(agent.situation(), action); };
    agent.history->count_down(agent.time, cooled);
}

SoloFrame::SoloFrame(AgentCore& agent, Host* host, double dt)
    : agent_(agent),
      frame_{.world = host ? *host : plain_host_,
             .host = host ? *host : plain_host_,
             .workspace = agent.workspace.ensure(agent.memory()),
             .dt = dt,
             .budget = agent.shared().options.nodes_per_tick} {
    agent.frame = &frame_;
}

}  // namespace ploy::detail
