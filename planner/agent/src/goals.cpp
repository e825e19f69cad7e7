#include "goals.hpp"

#include <algorithm>
#include <cmath>

#include "changes.hpp"
#include "hasher.hpp"
#include "plan_walk.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {
namespace {

GoalStatus standing_of(const Mind& mind, GoalId goal) {
    if (mind.goals[goal.index()].disabled) return GoalStatus::disabled;
    if (!mind.domain().wanted(goal, mind.state)) return GoalStatus::unwanted;
    return mind.domain().met(goal, mind.state) ? GoalStatus::met : GoalStatus::waiting;
}

Candidate candidate_for(const Mind& mind, GoalId goal) {
    double priority = priority_of(mind.domain(), goal, mind.state, mind.goal_weights());
    if (std::isnan(priority)) priority = -never;
    const double margin = goal == mind.thought.goal ? mind.domain().agent().commitment.value_or(0) : 0;
    return {goal, priority, priority + margin, margin > 0};
}

bool goes_before(const Candidate& one, const Candidate& other) {
    if (one.rank != other.rank) return one.rank > other.rank;
    return one.favoured != other.favoured ? one.favoured : one.goal < other.goal;
}

/// Commitment plays no part here: it must not let a lower goal break a hold.
void list_held(const Mind& mind, Workspace& workspace, const Candidate& lower) {
    workspace.held.clear();
    for (const Candidate& other : workspace.ranked) {
        const bool higher =
            other.priority != lower.priority ? other.priority > lower.priority : other.goal < lower.goal;
        if (higher && mind.goals[other.goal.index()].standing == GoalStatus::met && mind.domain()[other.goal].hold) {
            workspace.held.push_back(other.goal);
        }
    }
    std::ranges::sort(workspace.held);
}

void note_holds(Mind& mind, Workspace& workspace) {
    for (const Candidate& candidate : workspace.ranked) {
        GoalRecord& record = mind.goals[candidate.goal.index()];
        if (record.standing != GoalStatus::waiting) continue;
        list_held(mind, workspace, candidate);
        Hasher hasher;
        for (const GoalId goal : workspace.held) hasher.id(goal);
        const auto held = static_cast<std::uint32_t>(hasher.value());
        if (std::exchange(record.held, held) != held) mark_stale(mind, candidate.goal);
    }
}

void note_achieved(Mind& mind, GoalId goal) {
    for (GoalRecord& other : mind.goals) {
        if (other.undone_by != goal) continue;
        other.undone_by = {};
        other.restored = false;
    }
}

bool plan_disturbs(const Mind& mind, const GoalInfo& goal) {
    for (const ActionId step : mind.plan) {
        for (const EffectInfo& effect : mind.domain()[step].effects) {
            const auto reads = [&](const Expression& each) {
                return std::ranges::binary_search(each.reads(), effect.fact);
            };
            if (std::ranges::any_of(goal.conditions, reads)) return true;
        }
    }
    return false;
}

}  // namespace

bool follows_through(const Mind& mind) {
    if (!mind.thought.goal.valid() || !mind.run.live || !mind.run.in_plan || !mind.run.committed) return false;
    const GoalStatus standing = mind.goals[mind.thought.goal.index()].standing;
    return standing == GoalStatus::met || standing == GoalStatus::unwanted;
}

void rank_candidates(Mind& mind, Workspace& workspace) {
    workspace.ranked.clear();
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        const GoalId goal(index);
        GoalRecord& record = mind.goals[index];
        const GoalStatus standing = standing_of(mind, goal);
        if (standing == GoalStatus::met && record.standing != GoalStatus::met) note_achieved(mind, goal);
        record.standing = standing;
        if (standing != GoalStatus::waiting) record.reported = false;
        const bool held = standing == GoalStatus::met && mind.domain()[goal].hold;
        if (standing == GoalStatus::waiting || held || (goal == mind.thought.goal && follows_through(mind))) {
            workspace.ranked.push_back(candidate_for(mind, goal));
        }
    }
    std::ranges::sort(workspace.ranked, goes_before);
    if (!mind.analysis().holds.empty()) note_holds(mind, workspace);
}

Query query_for(const Mind& mind, Workspace& workspace, GoalId goal) {
    Query query = present_query(mind, workspace);
    query.goal = goal;
    query.max_nodes = mind.options().max_nodes;
    query.weight = mind.options().weight;
    if (!mind.analysis().holds.empty()) {
        list_held(mind, workspace, candidate_for(mind, goal));
        query.held = workspace.held;
    }
    return query;
}

void watch_for_loops(Mind& mind) {
    const GoalId goal = mind.thought.goal;
    GoalRecord& own = mind.goals[goal.index()];
    if (own.undone_by.valid() && own.undone_by == mind.thought.announced) own.restored = true;
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        GoalRecord& other = mind.goals[index];
        if (other.standing != GoalStatus::met || other.loop_reported) continue;
        if (!plan_disturbs(mind, mind.domain().goals()[index])) continue;
        if (other.undone_by == goal && other.restored) {
            other.loop_reported = true;
            mind.emit({.kind = EventKind::loop, .goal = goal, .other_goal = GoalId(index)});
        }
        other.undone_by = goal;
        other.restored = false;
    }
}

}  // namespace ploy::detail
