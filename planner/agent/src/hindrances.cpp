#include "hindrances.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "records.hpp"

namespace ploy {
namespace {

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

}  // namespace

std::string detail::hindrances_in_words(const Agent& agent, const Event& event) {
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

}  // namespace ploy
