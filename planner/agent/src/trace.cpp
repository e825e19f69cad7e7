#include "ploy/agent/trace.hpp"

#include <algorithm>
#include <cmath>

#include "event_words.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "records.hpp"

namespace ploy {
namespace {

struct CauseWords {
    std::string_view name;
    std::string_view sentence;
};

CauseWords words_for(Cause cause) {
    switch (cause) {
        case Cause::none: break;
        case Cause::strategy_failed: return {"strategy_failed", "its strategy failed"};
        case Cause::no_strategy: return {"no_strategy", "nothing runs its strategy"};
        case Cause::timeout: return {"timeout", "it timed out"};
        case Cause::while_failed: return {"while_failed", "a `while` condition no longer holds"};
        case Cause::part_disabled: return {"part_disabled", "its part no longer enables it"};
        case Cause::withdrawn: return {"withdrawn", "the agent no longer has it"};
        case Cause::target_lost: return {"target_lost", "its target is gone"};
        case Cause::out_of_reach: return {"out_of_reach", "it can no longer get to its target"};
        case Cause::effects_impossible: return {"effects_impossible", "an effect would leave its range"};
        case Cause::replaced: return {"replaced", "there is something better to do"};
        case Cause::goal_met: return {"goal_met", "its goal is met"};
        case Cause::goal_dropped: return {"goal_dropped", "its goal is dropped"};
        case Cause::halted: return {"halted", "it was told to stop"};
        case Cause::unreachable: return {"unreachable", "nothing that it may do now leads there"};
        case Cause::out_of_budget: return {"out_of_budget", "the search ran out of budget"};
        case Cause::undefined: return {"undefined", "it divides by zero or overflows"};
        case Cause::negative_cost: return {"negative_cost", "its cost is negative"};
        case Cause::no_progress: return {"no_progress", "it is stuck or cannot move"};
        case Cause::no_path: return {"no_path", "there is no way there"};
    }
    return {"none", ""};
}

/// The JSON layer is above this one, and a game that records a trace need not link it.
void append_string(std::string& out, std::string_view value) {
    constexpr std::string_view hex = "0123456789abcdef";
    out += '"';
    for (const char letter : value) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x20) {
            out.append("\\u00").append({hex[byte >> 4U], hex[byte & 15U]});
            continue;
        }
        if (letter == '"' || letter == '\\') out += '\\';
        out += letter;
    }
    out += '"';
}

void append_member(std::string& out, std::string_view key, std::string_view value) {
    out.append(", \"").append(key).append("\": ");
    append_string(out, value);
}

void append_steps(std::string& out, const Domain& domain, std::span<const ActionId> steps) {
    out += ", \"steps\": [";
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index > 0) out += ", ";
        append_string(out, domain[steps[index]].name);
    }
    out += ']';
}

const std::string& state_name(const Domain& domain, const Event& event) {
    return domain[domain[event.slot].fact].values[event.state.index()];
}

std::string headline(const Domain& domain, const Event& event, std::span<const ActionId> plan) {
    const std::string action = event.action.valid() ? text::quote(domain[event.action].name) : "";
    const std::string goal = event.goal.valid() ? text::quote(domain[event.goal].name) : "";
    switch (event.kind) {
        case EventKind::plan: {
            std::vector<std::string_view> steps;
            for (const ActionId step : plan) steps.emplace_back(domain[step].name);
            return "plans for " + goal + ": " + text::list(steps, "then");
        }
        case EventKind::no_plan: return "has no plan for " + goal;
        case EventKind::start: return "starts " + action;
        case EventKind::finish: return "finishes " + action;
        case EventKind::fail: return "fails at " + action;
        case EventKind::cancel: return "cancels " + action;
        case EventKind::part:
            return "finds its " + text::quote(domain[event.slot].name) + " now " +
                   text::quote(state_name(domain, event));
        case EventKind::commit: return "commits to " + action;
        case EventKind::give_up: return "gives up on " + action + ": its effects keep not coming true";
        case EventKind::passed_over: return "passes over " + goal;
        case EventKind::idle: return event.cause == Cause::none ? "idles" : "is held up while it idles";
        case EventKind::loop: {
            const std::string other = text::quote(domain[event.other_goal].name);
            return "goes back and forth between " + goal + " and " + other + "; give " + other +
                   " `\"hold\": true` to stop that";
        }
        case EventKind::fault: return "cannot plan with " + action;
        case EventKind::rebuilt: return "is rebuilt";
        case EventKind::refused: return "refuses a call";
    }
    return {};
}

/// Why the agent's searches leave the action out, or nothing if they do not.
std::string why_left_out(const detail::Mind& mind, ActionId action) {
    const ActionInfo& info = mind.domain()[action];
    const std::string name = text::quote(info.name);
    if (const detail::ActionRecord* record = detail::find_record(mind, action)) {
        if (record->disabled) return name + " is switched off";
        if (record->avoided) return "it is backing off from " + name + ", which failed";
        if (record->barred) return "it is backing off from " + name + ", which failed on that target";
        if (record->unsustained) return "a `while` condition of " + name + " is false";
    }
    if (!mind.extras || info.target.index() >= mind.extras->targets.size()) return {};
    const detail::TargetRecord& target = mind.extras->targets[info.target.index()];
    if (target.effective().place.status != Place::Status::missing) return {};
    if (target.given.stranded) return "it cannot get to the target of " + name;
    return "the target of " + name + (target.taken ? " is claimed by another agent" : " is missing");
}

bool outranks_goal(const detail::Mind& mind, GoalId one, GoalId other) {
    const auto priority = [&](GoalId goal) {
        const double value = priority_of(mind.domain(), goal, mind.state, mind.goal_weights());
        return std::isnan(value) ? -detail::never : value;
    };
    return priority(one) != priority(other) ? priority(one) > priority(other) : one < other;
}

bool writes_what_goal_reads(const ActionInfo& action, const GoalInfo& goal) {
    return std::ranges::any_of(action.effects, [&](const EffectInfo& effect) {
        return std::ranges::any_of(goal.conditions, [&](const Expression& condition) {
            return std::ranges::binary_search(condition.reads(), effect.fact);
        });
    });
}

/// What narrows the agent's choice among the actions that could serve the goal.
std::vector<std::string> hindrances_to(const detail::Mind& mind, GoalId goal) {
    const Domain& domain = mind.domain();
    const Reach reach(domain, mind.state);
    if (!domain[goal].endless && !reach.may_all_hold(domain[goal].conditions)) return {};
    std::vector<ActionId> useful;
    for (std::size_t index = 0; index < domain.actions().size(); ++index) {
        if (domain.can_serve(ActionId(index), goal) && reach.may_apply(ActionId(index))) useful.emplace_back(index);
    }
    std::vector<std::string> found;
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        const GoalInfo& other = domain.goals()[index];
        const auto disturbs = [&](ActionId action) { return writes_what_goal_reads(domain[action], other); };
        const bool held = other.hold && mind.goals[index].standing == GoalStatus::met;
        if (held && outranks_goal(mind, GoalId(index), goal) && std::ranges::any_of(useful, disturbs))
            found.push_back("the held goal " + text::quote(other.name) + " must stay met");
    }
    for (const ActionId action : useful) {
        if (std::string why = why_left_out(mind, action); !why.empty()) found.push_back(std::move(why));
    }
    return found;
}

std::string hindrances_in_words(const Agent& agent, const Event& event) {
    constexpr std::size_t most_named = 3;
    const detail::Mind& mind = *detail::Mind::of(agent);
    std::string words;
    if (event.cause != Cause::unreachable || !event.goal.valid() || event.era != mind.era) return words;
    const std::vector<std::string> hindrances = hindrances_to(mind, event.goal);
    for (std::size_t index = 0; index < std::min(hindrances.size(), most_named); ++index) {
        words.append("; ").append(hindrances[index]);
    }
    if (hindrances.size() > most_named) words += "; and " + std::to_string(hindrances.size() - most_named) + " more";
    return words;
}

}  // namespace

std::string_view to_string(EventKind kind) {
    switch (kind) {
        case EventKind::plan: return "plan";
        case EventKind::no_plan: return "no_plan";
        case EventKind::start: return "start";
        case EventKind::finish: return "finish";
        case EventKind::fail: return "fail";
        case EventKind::cancel: return "cancel";
        case EventKind::part: return "part";
        case EventKind::commit: return "commit";
        case EventKind::give_up: return "give_up";
        case EventKind::passed_over: return "passed_over";
        case EventKind::idle: return "idle";
        case EventKind::loop: return "loop";
        case EventKind::fault: return "fault";
        case EventKind::rebuilt: return "rebuilt";
        case EventKind::refused: return "refused";
    }
    return {};
}

std::string_view to_string(Cause cause) { return words_for(cause).name; }

std::string detail::event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                   std::string_view refusal) {
    std::string words = headline(domain, event, steps);
    if (!refusal.empty()) words.append(": ").append(refusal);
    if (event.cause != Cause::none) words.append(": ").append(words_for(event.cause).sentence);
    return words;
}

std::string describe(const Agent& agent, const Event& event) {
    if (event.kind == EventKind::rebuilt) {
        const Domain& before = agent.domain_of({.era = static_cast<std::uint16_t>(event.era - 1)});
        if (before != agent.domain_of(event)) return detail::rebuild_in_words(before, agent.domain_of(event));
    }
    return detail::event_in_words(agent.domain_of(event), event, agent.steps_of(event), agent.refusal_of(event)) +
           hindrances_in_words(agent, event);
}

void append_trace(std::string& trace, const Agent& agent, std::string_view name, std::int64_t tick) {
    for (const Event& event : agent.events()) {
        const Domain& domain = agent.domain_of(event);
        trace.append("{\"tick\": ").append(std::to_string(tick));
        append_member(trace, "agent", name);
        append_member(trace, "event", to_string(event.kind));
        if (event.action.valid()) append_member(trace, "action", domain[event.action].name);
        if (event.goal.valid()) append_member(trace, "goal", domain[event.goal].name);
        if (event.other_goal.valid()) append_member(trace, "other_goal", domain[event.other_goal].name);
        if (event.kind == EventKind::plan) append_steps(trace, domain, agent.steps_of(event));
        if (event.slot.valid()) {
            append_member(trace, "slot", domain[event.slot].name);
            append_member(trace, "state", state_name(domain, event));
        }
        if (event.cause != Cause::none) append_member(trace, "cause", to_string(event.cause));
        if (event.kind == EventKind::loop || event.kind == EventKind::fault || event.kind == EventKind::refused) {
            append_member(trace, "warning", describe(agent, event));
        }
        trace += "}\n";
    }
}

}  // namespace ploy
