#include "changes.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

enum class Impact { none, drift, decisive };

bool differs_within(const Mind& mind, const Mask& mask) {
    const StateView now = mind.state;
    const StateView then = mind.seen;
    for (std::size_t word = 0; word < mask.size(); ++word) {
        if (((now[word] ^ then[word]) & mask[word]) != 0) return true;
    }
    return false;
}

Impact impact_on(const Mind& mind, const Sensitivity& goal) {
    if (differs_within(mind, goal.exact)) return Impact::decisive;
    if (!differs_within(mind, goal.compared)) return Impact::none;
    // Undefined is a third truth value, as neither a comparison nor its opposite then holds.
    const auto crossed = [&](const Expression& threshold) {
        const double now = threshold.evaluate(mind.state);
        const double then = threshold.evaluate(mind.seen);
        return (now > 0) != (then > 0) || (now == 0) != (then == 0);
    };
    if (std::ranges::any_of(goal.thresholds, crossed)) return Impact::decisive;
    return differs_within(mind, goal.drifting) ? Impact::drift : Impact::none;
}

/// A game's rule can read any fact.
Impact impact_on_rules(const Mind& mind) {
    const Mask& floats = mind.analysis().sensitivities.floats;
    for (std::size_t word = 0; word < floats.size(); ++word) {
        if (((mind.state.words()[word] ^ mind.seen.words()[word]) & ~floats[word]) != 0) return Impact::decisive;
    }
    return Impact::drift;
}

/// Only the current goal, the one being searched for and those with no plan have an answer that can go stale.
bool has_answer(const Mind& mind, GoalId goal) {
    return goal == mind.thought.goal || goal == mind.thought.searching ||
           mind.goals[goal.index()].hopeless != Cause::none;
}

void mark_drifted(Mind& mind, GoalId goal) {
    mind.goals[goal.index()].drifted = true;
    mind.thought.wake_at = std::min(mind.thought.wake_at, mind.thought.drift_allowed_at);
}

bool has_rules(const Mind& mind) { return mind.extras && !mind.extras->rules.empty(); }

/// Whether something that a goal's own actions may use can matter to `goal`: its search also uses what keeps a held
/// goal met, and under a rule it skips nothing.
template <class Uses>
bool matters_to(const Mind& mind, GoalId goal, Uses uses) {
    return has_rules(mind) || uses(goal) || std::ranges::any_of(mind.analysis().holds, uses);
}

bool uses_target(const Mind& mind, GoalId goal, TargetId target) {
    return matters_to(mind, goal, [&](GoalId user) {
        return std::ranges::binary_search(mind.analysis().sensitivities.goals[user.index()].targets, target);
    });
}

}  // namespace

bool can_matter(const Mind& mind, ActionId action, GoalId goal) {
    return goal.valid() && matters_to(mind, goal, [&](GoalId user) { return mind.domain().can_serve(action, user); });
}

void mark_stale(Mind& mind, GoalId goal) {
    if (!goal.valid()) return;
    mind.goals[goal.index()].stale = true;
    mind.thought.changed = true;
    if (goal == mind.thought.goal) mind.thought.plan_unchecked = true;
}

void mark_all_stale(Mind& mind) {
    for (std::size_t goal = 0; goal < mind.goals.size(); ++goal) mark_stale(mind, GoalId(goal));
}

void note_fact_changes(Mind& mind) {
    if (mind.state == mind.seen) return;
    const auto& sensitivities = mind.analysis().sensitivities.goals;
    Impact on_all = has_rules(mind) ? impact_on_rules(mind) : Impact::none;
    for (const GoalId hold : mind.analysis().holds) {
        if (mind.goals[hold.index()].standing != GoalStatus::met) continue;
        on_all = std::max(on_all, impact_on(mind, sensitivities[hold.index()]));
    }
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        const GoalId goal(index);
        if (!has_answer(mind, goal)) continue;
        const Impact impact = std::max(on_all, impact_on(mind, sensitivities[index]));
        if (impact == Impact::decisive) mark_stale(mind, goal);
        if (impact != Impact::drift) continue;
        mark_drifted(mind, goal);
        if (goal == mind.thought.goal) mind.thought.plan_unchecked = true;
    }
    mind.seen = mind.state;
}

void note_action_changed(Mind& mind, ActionId action) {
    mind.touch();
    for (std::size_t goal = 0; goal < mind.goals.size(); ++goal) {
        if (can_matter(mind, action, GoalId(goal))) mark_stale(mind, GoalId(goal));
    }
}

void note_target_changed(Mind& mind, TargetId target) {
    mind.touch();
    for (std::size_t goal = 0; goal < mind.goals.size(); ++goal) {
        if (uses_target(mind, GoalId(goal), target)) mark_stale(mind, GoalId(goal));
    }
}

void note_target_moved(Mind& mind, TargetId target) {
    // Distances change what plans cost, but never whether there is one.
    const GoalId goal = mind.thought.goal;
    if (goal.valid() && uses_target(mind, goal, target)) mark_drifted(mind, goal);
}

void note_step_taken(Mind& mind) {
    mind.seen = mind.state;
    mark_stale(mind, mind.thought.searching);
    if (mind.analysis().holds.empty()) return;
    // The step may be one that a hold forbids to another goal, whose search therefore never came this way.
    for (GoalRecord& goal : mind.goals) {
        if (goal.hopeless != Cause::none) goal.stale = true;
    }
}

void release_drift(Mind& mind) {
    Deliberation& thought = mind.thought;
    if (std::ranges::none_of(mind.goals, [](const GoalRecord& goal) { return goal.drifted; })) return;
    if (mind.options().drift_interval == never) return;
    if (mind.time < thought.drift_allowed_at) {
        thought.wake_at = std::min(thought.wake_at, thought.drift_allowed_at);
        return;
    }
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        if (mind.goals[index].drifted) mark_stale(mind, GoalId(index));
        mind.goals[index].drifted = false;
    }
    thought.drift_allowed_at = mind.time + nearly(mind.options().drift_interval);
}

}  // namespace ploy::detail
