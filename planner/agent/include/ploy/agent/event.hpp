#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "ploy/search/state.hpp"

// Each kind of event and each cause is an enumerator and a row in the table below its enum. Add new ones at the end,
// since the C API uses the same numbers. The enumerators' comments are copied into docs/agents.md.
namespace ploy {

class Domain;

/// What an event can carry, in the order in which a trace lists them.
enum class EventField : std::uint8_t { action, goal, other_goal, steps, slot, state, cause, reason };

[[nodiscard]] constexpr std::string_view to_string(EventField field) {
    constexpr std::array names{"action", "goal", "other_goal", "steps", "slot", "state", "cause", "reason"};
    const auto index = static_cast<std::size_t>(field);
    return index < names.size() ? names[index] : "";
}

class EventFields {
public:
    constexpr EventFields(std::initializer_list<EventField> fields) {
        for (const EventField field : fields) bits_ |= 1U << static_cast<unsigned>(field);
    }
    [[nodiscard]] constexpr bool has(EventField field) const {
        return (bits_ >> static_cast<unsigned>(field) & 1U) != 0;
    }

private:
    unsigned bits_ = 0;
};

/// How much attention an event deserves.
enum class EventLevel : std::uint8_t {
    /// Left out of the command's story and the editor's timeline.
    verbose,
    info,
    /// The agent could not do what it wanted.
    setback,
    /// A likely mistake in the behaviour or the game. A trace includes its sentence.
    warning,
};

struct EventInfo {
    /// As traces and recordings give it.
    std::string_view name;
    EventLevel level = EventLevel::info;
    EventFields fields = {};
    /// Follows the agent's name. `{field}` stands for that field's value. `describe` appends the reason and the cause.
    std::string_view sentence = {};
    /// If not empty, it replaces `sentence` for an event that has a cause.
    std::string_view sentence_with_cause = {};
};

enum class EventKind : std::uint8_t {
    /// There is a new plan.
    plan,
    /// No wanted, unmet goal has a plan, and `goal` is the highest. Reported once, until there is a plan again.
    no_plan,
    /// An action has started.
    start,
    /// An action has finished.
    finish,
    /// An action has failed, so the agent backs off from it.
    fail,
    /// An action was stopped before its end.
    cancel,
    /// A part has changed state.
    part,
    /// An action has applied its effects before finishing.
    commit,
    /// An action has finished `max_tries` times in a row without its predicted effects, so the agent backs off from it.
    give_up,
    /// A goal has no plan, so the agent works on a lower one. The causes are those of `no_plan`.
    passed_over,
    /// The `idle` strategy has started. With one of the causes of `fail`, it cannot get where it is going.
    idle,
    /// Working on `goal` keeps un-meeting `other_goal`, which may want `hold`. Reported once.
    loop,
    /// A search skipped an action because its arithmetic went wrong. Reported once.
    fault,
    /// `adopt` has moved the agent to another Domain. `describe` says what was fitted, detached, gained or lost.
    rebuilt,
    /// The agent refused one of the game's calls.
    refused,
    /// A search has found no plan better than the one that the agent has.
    confirm,
    /// It works on a lower goal too, with the channels that are free.
    plan_beside,
    /// It has had a first sign of `thing`, or of something that it cannot name.
    suspect,
    /// Its awareness of `thing` has reached 1.
    notice,
    /// It no longer knows where `thing` is.
    forget,
};

/// The table of events. The name is empty for a number that is not an EventKind.
[[nodiscard]] constexpr EventInfo info_of(EventKind kind) {
    using enum EventKind;
    using enum EventLevel;
    using enum EventField;
    switch (kind) {
        case plan: return {"plan", info, {goal, steps, cause}, "plans for {goal}: {steps}"};
        case no_plan: return {"no_plan", setback, {goal, cause}, "has no plan for {goal}"};
        case start: return {"start", info, {action}, "starts {action}"};
        case finish: return {"finish", info, {action}, "finishes {action}"};
        case fail: return {"fail", setback, {action, cause}, "fails at {action}"};
        case cancel: return {"cancel", info, {action, cause}, "cancels {action}"};
        case part: return {"part", info, {slot, state}, "finds its {slot} now {state}"};
        case commit: return {"commit", verbose, {action}, "commits to {action}"};
        case give_up: return {"give_up", setback, {action}, "gives up on {action}: its effects keep not coming true"};
        case passed_over: return {"passed_over", info, {goal, cause}, "passes over {goal}"};
        case idle: return {"idle", info, {cause}, "idles", "is held up while it idles"};
        case loop:
            return {
                "loop",
                warning,
                {goal, other_goal},
                "goes back and forth between {goal} and {other_goal}; give {other_goal} `\"hold\": true` to stop that"};
        case fault: return {"fault", warning, {action, cause}, "cannot plan with {action}"};
        case rebuilt: return {"rebuilt", info, {}, "is rebuilt"};
        case refused: return {"refused", warning, {reason}, "refuses a call"};
        case confirm: return {"confirm", verbose, {goal}, "keeps its plan for {goal}"};
        case plan_beside: return {"plan_beside", info, {goal, steps}, "also works on {goal}: {steps}"};
        case suspect: return {"suspect", info, {cause}, "grows suspicious"};
        case notice: return {"notice", info, {cause}, "notices something"};
        case forget: return {"forget", info, {}, "forgets something"};
    }
    return {};
}

struct CauseInfo {
    /// As traces and recordings give it.
    std::string_view name;
    /// The kind of event that reports it.
    EventKind kind = EventKind::fail;
    /// Follows the event's sentence and a colon.
    std::string_view sentence = {};
};

/// Why an action failed or was cancelled, why a goal has no plan, what a fault was, or what a plan lacks.
enum class Cause : std::uint8_t {
    none,
    strategy_failed,
    /// The action has no binding, and the host does not run it.
    no_strategy,
    timeout,
    while_failed,
    part_disabled,
    /// The game disabled the action, or the agent's new Domain lacks it.
    withdrawn,
    target_lost,
    /// The facts have changed since the action started.
    effects_impossible,
    /// Another plan, or a controller's other choice, has cut in.
    replaced,
    goal_met,
    /// The goal is no longer wanted, or no longer has a plan.
    goal_dropped,
    /// By the game or the agent's controller.
    halted,
    unreachable,
    out_of_budget,
    undefined,
    negative_cost,
    /// The target is still there.
    out_of_reach,
    /// Given by a strategy to `ActionContext::fail`.
    no_progress,
    /// Given by a strategy to `ActionContext::fail`.
    no_path,
    /// The search has not proved that no plan is cheaper.
    approximate,
    /// Its thing has changed, and no longer allows it.
    thing_changed,
    /// The agent has got to its thing, and others take up all of its `capacity`.
    no_room,
    /// What it needs is claimed by another agent.
    claimed,
    /// As many of its team as `max_agents` allows work on the goal, and it is no dearer for them.
    taken,
    /// Another of its team has taken the goal over, since it is cheaper for that one.
    outbid,
    seen,
    heard,
    /// By another of its team.
    told,
};

/// The table of causes. The name is empty for a number that is not a Cause.
[[nodiscard]] constexpr CauseInfo info_of(Cause cause) {
    using enum Cause;
    using enum EventKind;
    switch (cause) {
        case none: return {"none"};
        case strategy_failed: return {"strategy_failed", fail, "its strategy failed"};
        case no_strategy: return {"no_strategy", fail, "nothing runs its strategy"};
        case timeout: return {"timeout", fail, "it timed out"};
        case while_failed: return {"while_failed", cancel, "a `while` condition no longer holds"};
        case part_disabled: return {"part_disabled", cancel, "its part no longer enables it"};
        case withdrawn: return {"withdrawn", cancel, "the agent no longer has it"};
        case target_lost: return {"target_lost", cancel, "its target is gone"};
        case effects_impossible: return {"effects_impossible", cancel, "an effect would leave its range"};
        case replaced: return {"replaced", cancel, "there is something better to do"};
        case goal_met: return {"goal_met", cancel, "its goal is met"};
        case goal_dropped: return {"goal_dropped", cancel, "its goal is dropped"};
        case halted: return {"halted", cancel, "it was told to stop"};
        case unreachable: return {"unreachable", no_plan, "nothing that it may do now leads there"};
        case out_of_budget: return {"out_of_budget", no_plan, "the search ran out of budget"};
        case undefined: return {"undefined", fault, "it divides by zero or overflows"};
        case negative_cost: return {"negative_cost", fault, "its cost is negative"};
        case out_of_reach: return {"out_of_reach", cancel, "it can no longer get to its target"};
        case no_progress: return {"no_progress", fail, "it is stuck or cannot move"};
        case no_path: return {"no_path", fail, "there is no way there"};
        case approximate: return {"approximate", plan, "there may be a cheaper way"};
        case thing_changed: return {"thing_changed", cancel, "its thing no longer allows it"};
        case no_room: return {"no_room", cancel, "there is no room"};
        case claimed: return {"claimed", no_plan, "what it needs is claimed"};
        case taken: return {"taken", no_plan, "others of its team have it"};
        case outbid: return {"outbid", cancel, "its goal is cheaper for another of its team"};
        case seen: return {"seen", notice, "it saw it"};
        case heard: return {"heard", notice, "it heard it"};
        case told: return {"told", notice, "it was told"};
    }
    return {};
}

/// What caused a search.
enum class Trigger : std::uint8_t {
    none,
    /// The goal has come to the top, or its last plan has ended.
    goal,
    /// A fact that its plans read has changed.
    facts,
    /// A thing has come, gone or changed, or the ways have.
    things,
    /// A target has come, gone or become another.
    target,
    /// Another agent has claimed something, or let it go.
    claim,
    /// An action has ended other than as planned, or has become usable or unusable.
    action,
    /// Something has moved, or a float has changed: see `AgentOptions::drift_interval`.
    drift,
    /// The game has asked for it, or has changed the agent.
    game,
};

[[nodiscard]] constexpr std::string_view to_string(Trigger trigger) {
    constexpr std::array names{"none", "goal", "facts", "things", "target", "claim", "action", "drift", "game"};
    const auto index = static_cast<std::size_t>(trigger);
    return index < names.size() ? names[index] : "";
}

[[nodiscard]] constexpr std::string_view to_string(EventKind kind) { return info_of(kind).name; }
[[nodiscard]] constexpr std::string_view to_string(Cause cause) { return info_of(cause).name; }

/// Every EventKind, Cause, Trigger or EventField, in order.
template <class Enum>
inline constexpr auto all_values = [] {
    constexpr std::size_t count = [] {
        std::size_t named = 0;
        while (!to_string(static_cast<Enum>(named)).empty()) ++named;
        return named;
    }();
    std::array<Enum, count> values{};
    for (std::size_t index = 0; index < count; ++index) values[index] = static_cast<Enum>(index);
    return values;
}();

/// Something that happened to an agent. Ids that its kind does not carry are invalid; the others belong to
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
    /// For the events that follow a search: `plan`, `confirm`, `no_plan` and `passed_over`.
    Trigger trigger = Trigger::none;
    /// That of its action or, if it has none, of its goal. For `suspect`, `notice` and `forget`, what they are about.
    Thing thing = Thing::none;
    /// For the causes `claimed`, `no_room`, `taken` and `outbid`: what is claimed, and the game's handle for an agent
    /// that holds it.
    Thing claimed = Thing::none;
    Thing holder = Thing::none;
    bool operator==(const Event&) const = default;
};

/// The name of the event's action, goal, slot, state or cause. Empty if it has none, and for `steps` and `reason`,
/// which `Agent::steps_of` and `Agent::refusal_of` give.
[[nodiscard]] std::string_view name_in(const Domain& domain, const Event& event, EventField field);

}  // namespace ploy
