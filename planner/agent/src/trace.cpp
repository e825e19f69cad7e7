#include "ploy/agent/trace.hpp"

#include "ploy/model/text.hpp"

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
        case Cause::effects_impossible: return {"effects_impossible", "an effect would leave its range"};
        case Cause::replaced: return {"replaced", "there is something better to do"};
        case Cause::goal_met: return {"goal_met", "its goal is met"};
        case Cause::goal_dropped: return {"goal_dropped", "its goal is dropped"};
        case Cause::halted: return {"halted", "it was told to stop"};
        case Cause::unreachable: return {"unreachable", "no actions lead there"};
        case Cause::out_of_budget: return {"out_of_budget", "the search ran out of budget"};
        case Cause::undefined: return {"undefined", "it divides by zero or overflows"};
        case Cause::negative_cost: return {"negative_cost", "its cost is negative"};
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

std::string headline(const Agent& agent, const Event& event) {
    const Domain& domain = agent.domain_of(event);
    const std::string action = event.action.valid() ? text::quote(domain[event.action].name) : "";
    const std::string goal = event.goal.valid() ? text::quote(domain[event.goal].name) : "";
    switch (event.kind) {
        case EventKind::plan: {
            std::vector<std::string_view> steps;
            for (const ActionId step : agent.steps_of(event)) steps.emplace_back(domain[step].name);
            return "plans for " + goal + ": " + text::list(steps, "then");
        }
        case EventKind::no_plan: return "has no plan for " + goal;
        case EventKind::start: return "starts " + action;
        case EventKind::finish: return "finishes " + action;
        case EventKind::fail: return "fails at " + action;
        case EventKind::cancel: return "cancels " + action;
        case EventKind::part:
            return "has its " + text::quote(domain[event.slot].name) + " become " +
                   text::quote(state_name(domain, event));
        case EventKind::commit: return "commits to " + action;
        case EventKind::give_up: return "gives up on " + action + ": its effects keep not coming true";
        case EventKind::passed_over: return "passes over " + goal;
        case EventKind::idle: return "idles";
        case EventKind::loop: {
            const std::string other = text::quote(domain[event.other_goal].name);
            return "goes back and forth between " + goal + " and " + other + "; give " + other +
                   " `\"hold\": true` to stop that";
        }
        case EventKind::fault: return "cannot plan with " + action;
        case EventKind::rebuilt: return "is rebuilt";
    }
    return {};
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
    }
    return {};
}

std::string_view to_string(Cause cause) { return words_for(cause).name; }

std::string describe(const Agent& agent, const Event& event) {
    std::string words = headline(agent, event);
    if (event.cause != Cause::none) words.append(": ").append(words_for(event.cause).sentence);
    return words;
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
        if (event.kind == EventKind::loop || event.kind == EventKind::fault) {
            append_member(trace, "warning", describe(agent, event));
        }
        trace += "}\n";
    }
}

}  // namespace ploy
