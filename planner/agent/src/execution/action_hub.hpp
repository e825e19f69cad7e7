#pragma once

#include "agent_core.hpp"

namespace ploy::detail {

/// The one place where strategies start and stop, whichever controller decides. It works on one run of an agent
/// that is in a tick, holds nothing itself, and may call the game's code.
class ActionHub {
public:
    explicit ActionHub(AgentCore& agent) : agent_(agent), channel_(agent.channel) {}
    ActionHub(AgentCore& agent, ActionChannel& run) : agent_(agent), channel_(run), side_(agent.as_side(run)) {}

    /// Whether the action could start now if nothing were running and it were not cooling.
    [[nodiscard]] bool applies(const ThingAction& step) { return try_action(step).has_value(); }
    [[nodiscard]] bool cooling(ActionId action) const {
        return agent_.history && agent_.history->cooldown_left(action) > 0;
    }
    /// Cancels what this run has, and starts the action in it, if that applies.
    bool start(const ThingAction& step, bool is_first_step);
    void start_idle();
    /// Cancels what this run has, interruptible or not.
    void cancel(Cause cause);
    /// Cancels the running action if it may not go on.
    void watch();
    /// Gives whatever runs its tick. `report`, if there is one, stands in for the Host.
    void advance(const RunReport* report);
    /// Does the same, and is true, only if that changes nothing but the run's clock and calls no code of the game's.
    /// It needs no Frame.
    bool coast(const RunReport* report, double dt);
    /// The running strategy's own say on whether anything may cut in.
    void lock(bool locked);
    /// Applies the running action's effects, once.
    bool commit();
    /// Counts a try against each action that finished in the last tick, if its predictions have not come true.
    void judge_predictions();

private:
    [[nodiscard]] const Domain& domain() const { return agent_.domain(); }
    [[nodiscard]] const ActionInfo& info() const { return agent_.analysis().actions[channel_.step().action.index()]; }
    [[nodiscard]] ActionHistory& history() { return agent_.history.ensure(agent_.memory()); }
    [[nodiscard]] bool checks_predictions(ActionId action) const;
    /// Leaves the workspace's `walk` after the action.
    std::optional<Step> try_action(const ThingAction& step);
    /// Whether the thing that is bound still allows the running action.
    [[nodiscard]] bool thing_allows() const;
    /// Binds the running action's thing as it is now. False if the action can no longer be done to it.
    bool refresh_thing();
    /// Gives the run that is about to start the agent's next serial.
    void take_serial();
    void call_start();
    Progress take_report(const RunReport& report);
    Progress call_run(const RunReport* report);
    Cause reason_to_cancel();
    void apply_effects();
    /// Tells the planner of a side run's effects.
    void note_side_effects(bool as_planned);
    void conclude(Progress progress);
    /// `now` is the start of the tick for an action that has not run in it, and else the end.
    void end(Ending ending, Cause cause, double now);
    void record_end(Ending ending, Cause cause, double now);
    void back_off(const PlanStep& step, Cause cause, double now);

    AgentCore& agent_;
    ActionChannel& channel_;
    /// The same run, unless that is the agent's first.
    SideRun* side_ = nullptr;
};

/// Puts the controller that the game has chosen in charge.
void hand_over(AgentCore& agent);
/// Acts on what the planner has decided for as long as that needs no search. False if one is due.
[[nodiscard]] bool decide_without_search(AgentCore& agent);
/// Lets the agent's controller start and cancel actions.
void control(AgentCore& agent);

}  // namespace ploy::detail
