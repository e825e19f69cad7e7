#include "ploy/sim/breakpoints.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"
#include "ploy/sim/world.hpp"
#include "world_condition.hpp"

namespace ploy::sim {
namespace {

using On = Breakpoint::On;

bool any_or(std::string_view wanted, std::string_view name) { return wanted.empty() || wanted == name; }

bool concerns(const Breakpoint& breakpoint, std::string_view agent) {
    return any_or(breakpoint.agent, agent) || agent.substr(0, agent.rfind('#')) == breakpoint.agent;
}

bool follows_state(const Breakpoint& breakpoint) { return breakpoint.on == On::goal || breakpoint.on == On::condition; }

/// A thing that is not there may come later, so any name will do.
Result<std::string> type_among(const Things* things, std::string_view name) {
    const Result<Thing> thing = things ? things->find(name) : Result<Thing>(Thing::none);
    return things && thing ? things->domain()[things->type_of(*thing)].name : std::string();
}

bool stops_at(const Breakpoint& breakpoint, const Domain& domain, const Event& event, const Things* things) {
    const auto is_subject = [&](auto id) {
        return breakpoint.subject.empty() ||
               (id.valid() && detail::is_meant(breakpoint.subject, domain[id].name, things, event.thing));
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
    const auto type_of = [](std::string_view name) { return type_among(nullptr, name); };
    if (on == On::condition) return detail::WorldCondition::read(subject, domain, type_of).error();
    if (on == On::part) return suits_a_part(*this, domain);
    if (subject.empty()) return {};
    const std::string name = detail::by_type(domain, subject, type_of);
    if (on == On::goal || on == On::no_plan) return domain.find_goal(name).error();
    return domain.find_action(name).error();
}

/// By breakpoint. One never holds where there is no condition, or it does not suit the Domain.
struct Breakpoints::Conditions {
    Domain domain;
    std::vector<detail::WorldCondition> among_things;
    /// For a caller that has no things.
    std::vector<Expression> plain;
};

Breakpoints::Breakpoints(std::vector<Breakpoint> list) : list_(std::move(list)) {}
Breakpoints::Breakpoints(const Breakpoints& other) = default;
Breakpoints::Breakpoints(Breakpoints&& other) noexcept = default;
Breakpoints& Breakpoints::operator=(const Breakpoints& other) = default;
Breakpoints& Breakpoints::operator=(Breakpoints&& other) noexcept = default;
Breakpoints::~Breakpoints() = default;

std::optional<Breakpoints::Hit> Breakpoints::test(const World& world) {
    std::optional<Hit> first;
    const auto keep = [&](std::optional<Hit> hit) {
        if (!first) first = std::move(hit);
    };
    forget_things();
    for (std::size_t i = 0; i < world.agent_count() && !list_.empty(); ++i) {
        const AgentView agent = world.agent_at(i);
        for (const Event& event : agent.mind->events())
            keep(test(agent.name, agent.mind->domain_of(event), event, &world.things()));
        keep(test_state(agent.name, *agent.domain, agent.facts, agent.goal, &world.things(), agent.mind->goal_thing()));
    }
    return first;
}

std::optional<Breakpoints::Hit> Breakpoints::test(std::string_view agent, const Domain& domain, const Event& event,
                                                  const Things* things) const {
    for (std::size_t i = 0; i < list_.size(); ++i) {
        if (concerns(list_[i], agent) && stops_at(list_[i], domain, event, things)) return Hit{i, std::string(agent)};
    }
    return std::nullopt;
}

std::optional<Breakpoints::Hit> Breakpoints::test(std::string_view agent, const Domain& domain, StateView facts,
                                                  GoalId goal, const Things* things, Thing goal_thing) {
    forget_things();
    return test_state(agent, domain, facts, goal, things, goal_thing);
}

std::optional<Breakpoints::Hit> Breakpoints::test_state(std::string_view agent, const Domain& domain, StateView facts,
                                                        GoalId goal, const Things* things, Thing goal_thing) {
    const auto watches = [&](const Breakpoint& one) { return follows_state(one) && concerns(one, agent); };
    if (std::ranges::none_of(list_, watches)) return std::nullopt;
    auto known = seen_.find(agent);
    if (known == seen_.end()) known = seen_.emplace(agent, Seen{.held = std::vector<bool>(list_.size())}).first;
    Seen& seen = known->second;
    const std::string_view pursued = goal.valid() ? domain[goal].name : std::string_view();
    const bool has_new_goal = pursued != seen.goal || goal_thing != seen.goal_thing;
    Conditions& conditions = conditions_for(domain, things);

    std::optional<Hit> first;
    for (std::size_t i = 0; i < list_.size(); ++i) {
        const Breakpoint& one = list_[i];
        if (!watches(one) || (one.on == On::goal && !has_new_goal)) continue;
        const bool held = seen.held[i];
        if (one.on == On::goal) {
            seen.held[i] = one.subject.empty() || detail::is_meant(one.subject, pursued, things, goal_thing);
        } else {
            seen.held[i] = things ? conditions.among_things[i].holds(facts, *things) : conditions.plain[i].holds(facts);
        }
        const bool turned = one.on == On::goal ? held || seen.held[i] : !held && seen.held[i];
        if (turned && !first) first = Hit{i, std::string(agent)};
    }
    seen.goal = pursued;
    seen.goal_thing = goal_thing;
    return first;
}

void Breakpoints::forget_things() {
    for (Conditions& conditions : conditions_) {
        for (detail::WorldCondition& one : conditions.among_things) one.forget_things();
    }
}

Breakpoints::Conditions& Breakpoints::conditions_for(const Domain& domain, const Things* things) {
    const auto known = std::ranges::find(conditions_, domain, &Conditions::domain);
    if (known != conditions_.end()) return *known;
    Conditions conditions{domain, std::vector<detail::WorldCondition>(list_.size()),
                          std::vector<Expression>(list_.size())};
    const auto type_of = [&](std::string_view name) { return type_among(things, name); };
    for (std::size_t i = 0; i < list_.size(); ++i) {
        if (list_[i].on != On::condition) continue;
        if (auto compiled = domain.compile(list_[i].subject, ExpressionType::condition))
            conditions.plain[i] = *compiled;
        if (auto read = detail::WorldCondition::read(list_[i].subject, domain, type_of))
            conditions.among_things[i] = *read;
    }
    return conditions_.emplace_back(std::move(conditions));
}

}  // namespace ploy::sim
