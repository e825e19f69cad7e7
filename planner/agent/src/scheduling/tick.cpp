#include "scheduling/tick.hpp"

#include "execution/action_hub.hpp"
#include "rebuild.hpp"
#include "things/locating.hpp"

namespace ploy::detail {
namespace {

void stop_everything(AgentCore& agent) {
    ActionHub(agent).cancel(Cause::halted);
    agent.planner.reset(agent.frame->workspace);
    settle_claims(agent);
    agent.channel.forget_idle();
    agent.controls.note_halted();
}

void count_down(AgentParts& agent) {
    agent.history->count_down(agent.time,
                              [&](ActionId action) { agent.planner.note_cooled(agent.situation(), action); });
}

}  // namespace

void perceive(AgentCore& agent) {
    if (agent.stopping()) return;
    ActionHub hub(agent);
    if (agent.targets) locate(agent);
    if (agent.history) hub.judge_predictions();
    hub.watch();
    if (agent.history) agent.planner.lift_back_offs(agent.situation());
    hand_over(agent);
    if (agent.controls.in_charge() == ControllerKind::planner && agent.planner.goals().review_due(agent.time)) {
        agent.planner.review(agent.situation(), agent.frame->workspace);
    }
}

void choose_action(AgentCore& agent) {
    ActionHub hub(agent);
    // Other agents' strategies may have changed this one since it perceived.
    if (agent.channel.disturbed() && !agent.stopping()) hub.watch();
    if (!agent.stopping()) control(agent);
    if (agent.stopping()) return hub.cancel(Cause::halted);
    if (!agent.channel.busy() && agent.planner.plan().empty() && agent.analysis().has_idle) hub.start_idle();
}

void commit_early(AgentCore& agent) {
    if (agent.channel.busy() && !agent.channel.strategy() && !agent.stopping()) ActionHub(agent).commit();
}

void run_action(AgentCore& agent, const RunReport* report) {
    ActionHub(agent).advance(report);
    if (agent.stopping()) stop_everything(agent);
    if (agent.targets) settle_claims(agent);
    agent.time += agent.frame->dt;
    if (agent.history) count_down(agent);
    // What other agents do to this one from here on is reported with the next tick, which answers it.
    agent.events.publish();
}

void finish_tick(AgentCore& agent) {
    if (agent.next && !agent.orphaned()) {
        rebuild(agent);
        agent.events.publish();
    }
    if (agent.controls.halt_due() || agent.orphaned()) {
        stop_everything(agent);
        agent.events.publish();
    }
}

void close_tick(AgentCore& agent) {
    agent.frame = nullptr;
    if (!agent.orphaned()) return;
    const Agent last_owner = std::move(agent.guardian);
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
