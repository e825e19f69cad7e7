#include "deliberation.hpp"

#include <algorithm>

#include "changes.hpp"
#include "finding.hpp"
#include "goals.hpp"
#include "plan_walk.hpp"

namespace ploy::detail {
namespace {

/// Needs the goals freshly ranked.
void check_plan(Mind& mind, Workspace& workspace) {
    Deliberation& thought = mind.thought;
    thought.plan_unchecked = false;
    thought.plan_works = price_plan(mind, workspace, query_for(mind, workspace, thought.goal), mind.plan).has_value();
    if (!thought.plan_works) mind.goals[thought.goal.index()].stale = true;
}

/// Only between rounds, or facts that change each tick would keep a round from ever reaching the lower goals.
void forget_stale_verdicts(Mind& mind) {
    Deliberation& thought = mind.thought;
    for (GoalRecord& goal : mind.goals) {
        if (!goal.stale) continue;
        if (goal.hopeless == Cause::out_of_budget && mind.time < thought.exhausted_until) {
            thought.wake_at = std::min(thought.wake_at, thought.exhausted_until);
        } else {
            goal.hopeless = Cause::none;
        }
    }
}

void review_current_goal(Mind& mind, Workspace& workspace) {
    const GoalId goal = mind.thought.goal;
    if (!goal.valid()) return;
    const GoalRecord& record = mind.goals[goal.index()];
    if (follows_through(mind)) {
        mind.plan.resize(1);
        mind.goals[goal.index()].stale = true;
    } else if (record.standing != GoalStatus::waiting) {
        abandon_goal(mind, record.standing == GoalStatus::met ? Cause::goal_met : Cause::goal_dropped);
    } else if (mind.thought.plan_unchecked && !record.stale) {
        check_plan(mind, workspace);
    }
}

/// The goal to search for next, or none if the round is over. Needs the goals freshly ranked.
GoalId next_to_search(const Mind& mind, const Workspace& workspace) {
    for (const Candidate& candidate : workspace.ranked) {
        const GoalRecord& record = mind.goals[candidate.goal.index()];
        const bool current = candidate.goal == mind.thought.goal;
        if (current && follows_through(mind)) return {};
        if (record.standing != GoalStatus::waiting || record.hopeless != Cause::none) continue;
        if (current && mind.thought.plan_works && !mind.plan.empty() && !record.stale) return {};
        return candidate.goal;
    }
    return {};
}

void end_round(Mind& mind, Workspace& workspace) {
    drop_search(mind, workspace);
    Deliberation& thought = mind.thought;
    thought.deciding = false;
    thought.decided = true;
    thought.preempted = false;
    thought.waited = 0;
}

/// Returns the query, which lasts until the workspace is next used.
Query start_search(Mind& mind, Workspace& workspace, GoalId goal, bool build_tables) {
    Query query = query_for(mind, workspace, goal);
    query.build_tables = build_tables;
    const bool second_try = mind.thought.second_try;
    mind.thought.projected = second_try || must_follow_run(mind, goal);
    if (mind.thought.projected) {
        project_run(mind, workspace.before, query.origin);
        query.start = workspace.before;
        if (!second_try) mind.thought.assumed_finish = true;
    }
    if (!workspace.pending) workspace.pending = workspace.pool().take();
    workspace.pending->search.start(mind.domain(), query);
    if (!second_try) {
        mind.goals[goal.index()].stale = false;
        mind.goals[goal.index()].drifted = false;
    }
    ++mind.counters.searches;
    return query;
}

/// A better goal cuts in on a paused search only once a round, so that goals which keep trading places cannot starve
/// it.
bool resumes(Mind& mind, Workspace& workspace, GoalId best) {
    if (!mind.paused) return false;
    Deliberation& thought = mind.thought;
    const bool still_wanted = mind.goals[thought.searching.index()].standing == GoalStatus::waiting;
    if (best == thought.searching || (still_wanted && thought.preempted)) return true;
    thought.preempted = true;
    drop_search(mind, workspace);
    return false;
}

void pause_search(Mind& mind, Workspace& workspace, const Query& query) {
    mind.paused = std::move(workspace.pending);
    mind.paused->remember(query);
    mind.paused->rival.clear();
    if (mind.thought.second_try) mind.paused->rival.assign(workspace.rival.begin(), workspace.rival.end());
    mind.thought.searching = query.goal;
}

/// Adds its effort to `used`, and gives nothing if it has to pause. It goes on with the paused search if there is one.
std::optional<Sequel> search_for(Mind& mind, Workspace& workspace, GoalId goal, NodeCount budget, NodeCount& used,
                                 bool build_tables) {
    const bool resumed = bool(mind.paused);
    const Query query = resumed ? Query() : start_search(mind, workspace, goal, build_tables);
    Search& search = (resumed ? mind.paused : workspace.pending)->search;
    // A second try begins even with no budget left, since only a paused search can keep its rival.
    const NodeCount spent = std::max<NodeCount>(1, search.run(used < budget ? budget - used : 1));
    used += spent;
    mind.counters.nodes += spent;
    if (!search.finished()) {
        if (!resumed) pause_search(mind, workspace, query);
        mind.paused->spent += spent;
        return std::nullopt;
    }
    if (resumed) workspace.rival.assign(mind.paused->rival.begin(), mind.paused->rival.end());
    const Sequel sequel = take_finding(mind, workspace, goal, search.plan(), resumed);
    mind.thought.searching = {};
    drop_search(mind, workspace);
    return sequel;
}

}  // namespace

void review(Mind& mind, Workspace& workspace) {
    Deliberation& thought = mind.thought;
    thought.wake_at = never;
    note_fact_changes(mind);
    release_drift(mind);
    rank_candidates(mind, workspace);
    review_current_goal(mind, workspace);
    if (!thought.deciding) {
        forget_stale_verdicts(mind);
        thought.changed = false;
    }
    thought.deciding = true;
    if (!next_to_search(mind, workspace).valid()) end_round(mind, workspace);
}

NodeCount deliberate(Mind& mind, Workspace& workspace, NodeCount budget, bool build_tables) {
    note_fact_changes(mind);
    rank_candidates(mind, workspace);
    NodeCount used = 0;
    GoalId goal;
    for (Sequel sequel = Sequel::next_goal; sequel != Sequel::round_over;) {
        if (sequel == Sequel::next_goal) {
            goal = next_to_search(mind, workspace);
            if (!goal.valid()) break;
            if (used >= budget) return used;
            if (resumes(mind, workspace, goal)) goal = mind.thought.searching;
        }
        if (!mind.paused) mind.thought.second_try = sequel == Sequel::second_try;
        const std::optional<Sequel> next = search_for(mind, workspace, goal, budget, used, build_tables);
        if (!next) return used;
        sequel = *next;
    }
    end_round(mind, workspace);
    return used;
}

bool plan_still_works(Mind& mind, Workspace& workspace) {
    if (mind.thought.plan_unchecked) {
        rank_candidates(mind, workspace);
        check_plan(mind, workspace);
    }
    return mind.thought.plan_works;
}

void abandon_goal(Mind& mind, Cause cause) {
    forget_plan(mind);
    mind.thought.goal = {};
    mind.thought.abandoned = cause;
}

void forget_plan(Mind& mind) {
    mind.plan.clear();
    mind.run.in_plan = false;
    mind.thought.plan_works = false;
    mind.thought.plan_unchecked = false;
    mind.thought.fresh_plan = false;
    mind.thought.weighed_waits = false;
}

void drop_search(Mind& mind, Workspace& workspace) {
    // The goal's answer is still owed.
    if (mind.thought.searching.valid()) mind.goals[mind.thought.searching.index()].stale = true;
    mind.thought.searching = {};
    mind.thought.second_try = false;
    if (!mind.paused) return;
    workspace.pool().give(std::move(mind.paused));
}

}  // namespace ploy::detail
