#include "ploy/agent/trace.hpp"

#include <algorithm>
#include <cmath>

#include "agent_core.hpp"
#include "event_words.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"

namespace ploy {
namespace {

/// Why the agent's searches leave the action out, or nothing if they do not.
std::string why_left_out(const detail::AgentParts& agent, ActionId action) {
    const ActionInfo& info = agent.domain()[action];
    const std::string name = text::quote(info.name);
    switch (agent.history.or_empty().exclusion(action)) {
        case detail::Exclusion::disabled: return name + " is switched off";
        case detail::Exclusion::backing_off: return "it is backing off from " + name + ", which failed";
        case detail::Exclusion::backing_off_from_thing:
            return "it is backing off from " + name + ", which failed on that target";
        case detail::Exclusion::unsustained: return "a `while` condition of " + name + " is false";
        case detail::Exclusion::none: break;
    }
    if (!info.target.valid() || !detail::is_missing(agent.targets->usable_by(info))) return {};
    if (agent.targets->given(info.target).stranded) return "it cannot get to the target of " + name;
    const bool taken = agent.targets->claim(info.target) == detail::Claim::others;
    return "the target of " + name + (taken ? " is claimed by another agent" : " is missing");
}

bool outranks_goal(const detail::AgentParts& agent, GoalId one, GoalId other) {
    const auto priority = [&](GoalId goal) {
        const double value = priority_of(agent.domain(), goal, agent.facts.state(), agent.planner.goals().weights());
        return std::isnan(value) ? -detail::never : value;
    };
    return priority(one) != priority(other) ? priority(one) > priority(other) : one < other;
}

/// What narrows the agent's choice among the actions that could serve the goal.
std::vector<std::string> hindrances_to(const detail::AgentParts& agent, GoalId goal) {
    const Domain& domain = agent.domain();
    const Reach reach(domain, agent.facts.state());
    if (!domain[goal].endless && !reach.may_all_hold(domain[goal].conditions)) return {};
    std::vector<ActionId> useful;
    for (std::size_t index = 0; index < domain.actions().size(); ++index) {
        if (domain.can_serve(ActionId(index), goal) && reach.may_apply(ActionId(index))) useful.emplace_back(index);
    }
    std::vector<std::string> found;
    for (std::size_t index = 0; index < domain.goals().size(); ++index) {
        const GoalInfo& other = domain.goals()[index];
        const bool held = other.hold && agent.planner.goals().standing({GoalId(index)}) == GoalStatus::met;
        if (held && outranks_goal(agent, GoalId(index), goal) && detail::disturbs(domain, useful, other))
            found.push_back("the held goal " + text::quote(other.name) + " must stay met");
    }
    for (const ActionId action : useful) {
        if (std::string why = why_left_out(agent, action); !why.empty()) found.push_back(std::move(why));
    }
    return found;
}

/// Whether it could act on things, and has never been in a tick that had any.
bool lacks_things(const detail::AgentCore& agent) {
    const auto offers_actions = [](const ThingTypeInfo& type) { return type.known && !type.actions.empty(); };
    return agent.near && agent.near->is_behind && agent.near->changes_seen == 0 &&
           std::ranges::any_of(agent.domain().thing_types(), offers_actions);
}

}  // namespace

std::string describe(const Agent& agent, const Event& event, const ThingNames& names) {
    constexpr std::size_t most_named = 3;
    const Domain& domain = agent.domain_of(event);
    if (event.kind == EventKind::rebuilt) {
        const Domain& before = agent.domain_of({.era = static_cast<std::uint16_t>(event.era - 1)});
        if (before != domain) return detail::rebuild_in_words(before, domain);
    }
    std::string words = detail::event_in_words(domain, event, agent.steps_of(event), agent.refusal_of(event),
                                               agent.things_of(event), names);
    if (event.cause == Cause::unreachable && lacks_things(*agent.core()))
        return words + "; its tick was lent no things, so pass a Host that has them";
    if ((event.cause != Cause::unreachable && event.cause != Cause::claimed) || domain[event.goal].thing_type.valid() ||
        !event.goal.valid() || &domain != &agent.domain())
        return words;
    const std::vector<std::string> hindrances = hindrances_to(*agent.core(), event.goal);
    for (std::size_t index = 0; index < std::min(hindrances.size(), most_named); ++index) {
        words.append("; ").append(hindrances[index]);
    }
    if (hindrances.size() > most_named) words += "; and " + std::to_string(hindrances.size() - most_named) + " more";
    return words;
}

}  // namespace ploy
