#pragma once

#include "channels/runs.hpp"
#include "rebuild.hpp"
#include "things/locating.hpp"

// One tick of one agent, in phases. A Scheduler takes all its agents through each phase, and searches between
// `perceive` and `choose_action`. What a quiet agent goes through is inline.
namespace ploy::detail {

inline void lend(Frame* frame, AgentCore& agent) {
    agent.frame = frame;
    agent.events.borrow_from(frame ? frame->events : nullptr);
}
inline void open_tick(AgentCore& agent, Frame& frame) {
    lend(&frame, agent);
    agent.events.begin_tick();
}
/// False if `perceive` would find nothing to do.
[[nodiscard]] inline bool has_news(const AgentCore& agent) {
    return agent.targets || agent.history || agent.sides || agent.channel.disturbed() || agent.planner.thinking() ||
           agent.planner.wants_refining() || agent.must_review();
}
// The three parts of `perceive`.
/// Finds where it is, and brings the thing that it is, if any, up to date.
void take_place(AgentCore& agent);
/// Takes in what has changed. Only for its targets does it look at the claims of others.
void observe(AgentCore& agent);
/// Cancels an action that may not go on, and reviews the goals.
void respond(AgentCore& agent);
inline void perceive(AgentCore& agent) {
    take_place(agent);
    observe(agent);
    respond(agent);
}
/// Whether a planner is in the middle of an action or has no plan, and nothing has changed, so that `choose_action` has
/// nothing to do.
[[nodiscard]] inline bool carries_on(const AgentCore& agent) {
    const ActionChannel& channel = agent.channel;
    if (channel.disturbed() || agent.sides || agent.controls.chosen() != ControllerKind::planner ||
        agent.planner.round() != Planner::Round::none || agent.must_review() || agent.stopping())
        return false;
    return channel.phase() == ActionChannel::Phase::acting ||
           (agent.planner.plan().empty() && (channel.busy() || !agent.analysis().has_idle));
}
/// For an agent that ticks by itself, looks for a cheaper plan than the one that it follows.
void refine_alone(AgentCore& agent);
/// Lets the controller start and cancel actions.
void choose_action(AgentCore& agent);
/// Applies the effects of an action that the caller runs itself, as a report has asked.
void commit_early(AgentCore& agent);
/// Cancels whatever runs, and drops the plan and its claims.
void stop_everything(AgentCore& agent);
/// Brings the cooldowns up to the agent's clock.
void count_down(AgentCore& agent);
inline void advance_clock(AgentCore& agent, double dt) {
    agent.time += dt;
    agent.controls.count_tick();
    if (agent.history) count_down(agent);
    // What other agents do to this one from here on is reported with the next tick, which answers it.
    agent.events.publish();
}
/// Runs the action, and advances the agent's clock. `report` may be null.
inline void run_action(AgentCore& agent, const RunReport* report, std::span<const SideReport> beside = {}) {
    // These go first, since they were found harmless to the first run as it stands now.
    if (agent.sides) advance_side_runs(agent, beside);
    ActionHub(agent).advance(report);
    if (agent.stopping()) stop_everything(agent);
    if (agent.targets) settle_claims(agent);
    advance_clock(agent, agent.frame->dt);
}
/// Does what the game asked for during the tick.
inline void finish_tick(AgentCore& agent) {
    if (agent.next && !agent.orphaned()) {
        rebuild(agent);
        agent.events.publish();
    }
    if (agent.controls.halt_due() || agent.orphaned()) {
        stop_everything(agent);
        agent.events.publish();
    }
}
/// Calls none of the game's code. Deletes the agent if its handle is gone.
inline void close_tick(AgentCore& agent) {
    lend(nullptr, agent);
    if (!agent.orphaned()) return;
    const Agent last_owner = std::move(agent.guardian);
}

/// Lends a Frame to one agent, and takes it back even if the game's code throws.
class SoloFrame {
public:
    SoloFrame(AgentCore& agent, Host* host, double dt);
    SoloFrame(const SoloFrame&) = delete;
    SoloFrame& operator=(const SoloFrame&) = delete;
    ~SoloFrame() { close_tick(agent_); }

    [[nodiscard]] Frame& frame() { return frame_; }

private:
    AgentCore& agent_;
    Host plain_host_;
    Frame frame_;
};

}  // namespace ploy::detail
