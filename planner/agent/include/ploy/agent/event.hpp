#pragma once

#include <cstdint>
#include <string_view>

#include "ploy/search/ids.hpp"

namespace ploy {

enum class EventKind : std::uint8_t {
    /// A new plan for `goal`. `Agent::steps_of` lists it.
    plan,
    /// No goal that is wanted and unmet has a plan; `goal` is the highest. Reported once, until there is a plan again.
    no_plan,
    start,
    finish,
    fail,
    cancel,
    /// `slot` has entered `state`.
    part,
    /// `action` has applied its effects ahead of finishing.
    commit,
    /// `action` has finished `max_tries` times in a row without its predicted effects, so the agent backs off from it.
    give_up,
    /// `goal` has no plan, so the agent works on a lower one.
    passed_over,
    /// The agent's `idle` strategy has started or, with a cause, cannot get where it is going.
    idle,
    /// A warning: working on `goal` un-meets `other_goal`, and the agent goes back and forth. `hold` is the cure.
    loop,
    /// A warning: a search skipped `action` because its arithmetic went wrong.
    fault,
    /// The agent has moved to another Domain.
    rebuilt,
    /// A warning: the agent refused one of the game's calls. `Agent::refusal_of` says why.
    refused,
};

/// Why an action failed or was cancelled, why a goal has no plan, or what a fault was.
enum class Cause : std::uint8_t {
    none,
    // Failures, after which the agent backs off from the action.
    strategy_failed,
    /// Neither a binding nor the host runs the action's strategy.
    no_strategy,
    timeout,
    // Cancellations.
    while_failed,
    part_disabled,
    /// The game disabled the action, or the agent's new Domain lacks it.
    withdrawn,
    target_lost,
    /// The facts have changed so that an effect would leave its range.
    effects_impossible,
    /// Another plan, or a controller's other choice, has cut in.
    replaced,
    goal_met,
    /// Its goal is no longer wanted, or no longer has a plan.
    goal_dropped,
    /// The game or its controller said so.
    halted,
    // Goals.
    unreachable,
    out_of_budget,
    // Faults.
    undefined,
    negative_cost,
    /// A cancellation: the target is still there, but the agent can no longer get to it.
    out_of_reach,
    // Failures that a strategy gives to `ActionContext::fail`.
    /// It got no nearer: it is stuck.
    no_progress,
    /// There is no way there.
    no_path,
};

/// Something that happened to an agent. Ids that its kind does not use refer to nothing; the others belong to
/// `Agent::domain_of(event)`.
struct Event {
    EventKind kind = EventKind::plan;
    Cause cause = Cause::none;
    /// For `Agent::domain_of`.
    std::uint16_t era = 0;
    ActionId action;
    GoalId goal;
    GoalId other_goal;
    SlotId slot;
    EnumValue state;
    /// For `Agent::steps_of` and `Agent::refusal_of`.
    std::uint32_t first_step = 0;
    std::uint32_t step_count = 0;
    bool operator==(const Event&) const = default;
};

/// The names that a trace uses.
[[nodiscard]] std::string_view to_string(EventKind kind);
[[nodiscard]] std::string_view to_string(Cause cause);

}  // namespace ploy
