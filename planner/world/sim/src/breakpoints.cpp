#include "ploy/sim/breakpoints.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim {
namespace {

using On = Breakpoint::On;

bool any_or(std::string_view wanted, std::string_view name) { return wanted.empty() || wanted == name; }

bool concerns(const Breakpoint& breakpoint, std::string_view agent) {
    return any_or(breakpoint.agent, agent) || agent.substr(0, agent.rfind('#')) == breakpoint.agent;
}

bool follows_state(const Breakpoint& breakpoint) { return breakpoint.on == On::goal || breakpoint.on == On::condition; }

bool stops_at(const Breakpoint& breakpoint, const Domain& domain, const Event& event) {
    const auto is_subject = [&](auto id) {
        return breakpoint.subject.empty() || (id.valid() && domain[id].name == breakpoint.subject);
    };
    switch (event.kind) {
        case EventKind::start: return breakpoint.on == On::start && is_subject(event.action);
        case EventKind::finish:
        case EventKind::cancel: return breakpoint.on == On::end && is_subject(event.action);
        case EventKind::fail:
            return (breakpoint.on == On::end || breakpoint.on == On::fail) && is_subject(event.action);
        case EventKind::no_plan: return breakpoint.on == On::no_plan && is_subject(event.goal);
        case EventKind::part:
            return breakpoint.on == On::part && is_subject(event.slot) &&
                   any_or(breakpoint.state, name_in(domain, event, EventField::state));
        default: return false;
    }
}

Result<> suits_a_part(const Breakpoint& breakpoint, const Domain& domain) {
    if (!breakpoint.subject.empty()) {
        const auto slot = domain.find_slot(breakpoint.subject);
        if (!slot || breakpoint.state.empty()) return slot.error();
        return domain.find_value(domain[*slot].fact, breakpoint.state).error();
    }
    const auto has_state = [&](const SlotInfo& slot) {
        return breakpoint.state.empty() || domain.find_value(slot.fact, breakpoint.state);
    };
    if (std::ranges::any_of(domain.slots(), has_state)) return {};
    return Error(breakpoint.state.empty() ? "the agent has no parts"
                                          : "no part has the state " + text::quote(breakpoint.state));
}

}  // namespace

Result<> Breakpoint::suits(const Domain& domain) const {
    if (on == On::condition) return domain.compile(subject, ExpressionType::condition).error();
    if (on == On::part) return suits_a_part(*this, domain);
    if (subject.empty()) return {};
    if (on == On::goal || on == On::no_plan) return domain.find_goal(subject).error();
    return domain.find_action(subject).error();
}

Breakpoints::Breakpoints(std::vector<Breakpoint> list) : list_(std::move(list)) {}

std::optional<Breakpoints::Hit> Breakpoints::test(const World& world) {
    std::optional<Hit> first;
    const auto keep = [&](std::optional<Hit> hit) {
        if (!first) first = std::move(hit);
    };
    for (std::size_t i = 0; i < world.agent_count() && !list_.empty(); ++i) {
        const AgentView agent = world.agent_at(i);
        for (const Event& event : agent.mind->events()) keep(test(agent.name, agent.mind->domain_of(event), event));
        keep(test(agent.name, *agent.domain, agent.facts, agent.goal));
    }
    return first;
}

std::optional<Breakpoints::Hit> Breakpoints::test(std::string_view agent, const Domain& domain,
                                                  const Event& event) const {
    for (std::size_t i = 0; i < list_.size(); ++i) {
        if (concerns(list_[i], agent) && stops_at(list_[i], domain, event)) return Hit{i, std::string(agent)};
    }
    return std::nullopt;
}

std::optional<Breakpoints::Hit> Breakpoints::test(std::string_view agent, const Domain& domain, StateView facts,
                                                  GoalId goal) {
    const auto watches = [&](const Breakpoint& one) { return follows_state(one) && concerns(one, agent); };
    if (std::ranges::none_of(list_, watches)) return std::nullopt;
    auto known = seen_.find(agent);
    if (known == seen_.end()) known = seen_.emplace(agent, Seen{{}, std::vector<bool>(list_.size())}).first;
    Seen& seen = known->second;
    const std::string_view pursued = goal.valid() ? domain[goal].name : std::string_view();
    const std::vector<Expression>& conditions = conditions_for(domain);

    std::optional<Hit> first;
    for (std::size_t i = 0; i < list_.size(); ++i) {
        const Breakpoint& one = list_[i];
        if (!watches(one)) continue;
        const bool holds = conditions[i].holds(facts);
        const bool turned = one.on == On::goal
                                ? pursued != seen.goal && (any_or(one.subject, pursued) || one.subject == seen.goal)
                                : holds && !seen.held[i];
        seen.held[i] = holds;
        if (turned && !first) first = Hit{i, std::string(agent)};
    }
    seen.goal = pursued;
    return first;
}

const std::vector<Expression>& Breakpoints::conditions_for(const Domain& domain) {
    for (const auto& [known, conditions] : conditions_) {
        if (known == domain) return conditions;
    }
    std::vector<Expression> conditions(list_.size());
    for (std::size_t i = 0; i < list_.size(); ++i) {
        if (list_[i].on != On::condition) continue;
        if (auto compiled = domain.compile(list_[i].subject, ExpressionType::condition)) conditions[i] = *compiled;
    }
    return conditions_.emplace_back(domain, std::move(conditions)).second;
}

}  // namespace ploy::sim
