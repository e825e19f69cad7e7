#include "deliberation.hpp"

#include <algorithm>

#include "changes.hpp"
#include "goals.hpp"
#include "plan_walk.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

/// Costs closer than this fraction are equal: they differ only by the order in which they were summed.
constexpr double cost_tolerance = 1e-9;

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

void abandon_goal(Mind& mind, Cause cause) {
    forget_plan(mind);
    mind.thought.goal = {};
    mind.thought.abandoned = cause;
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
    thought.second_try = false;
    thought.waited = 0;
}

/// Whether a plan for the goal has to begin with the running action.
bool must_follow_run(const Mind& mind, GoalId goal) {
    if (!mind.action().valid()) return false;
    return mind.locked() || (goal == mind.thought.goal && (mind.run.committed || mind.thought.second_try));
}

/// Returns the query, which lasts until the workspace is next used.
Query start_search(Mind& mind, Workspace& workspace, GoalId goal, bool build_tables) {
    Query query = query_for(mind, workspace, goal);
    query.build_tables = build_tables;
    mind.thought.projected = must_follow_run(mind, goal);
    if (mind.thought.projected) {
        project_run(mind, workspace.before, query.origin);
        query.start = workspace.before;
        mind.thought.assumed_finish = true;
    }
    if (!workspace.inquiry) workspace.inquiry = workspace.pool().take();
    workspace.inquiry->search.start(mind.domain(), query);
    mind.goals[goal.index()].stale = false;
    mind.goals[goal.index()].drifted = false;
    ++mind.counters.searches;
    return query;
}

void report_fault(Mind& mind, const Fault& fault) {
    if (!fault.action.valid()) return;
    ActionRecord& record = record_of(mind, fault.action);
    if (record.fault_reported) return;
    record.fault_reported = true;
    const Cause cause = fault.attempt.verdict == Verdict::negative_cost ? Cause::negative_cost : Cause::undefined;
    mind.emit({.kind = EventKind::fault, .cause = cause, .action = fault.action});
}

/// One finished search, and what comes of it.
class Finding {
public:
    Finding(Mind& mind, Workspace& workspace, GoalId goal, bool resumed)
        : mind_(mind), workspace_(workspace), query_(query_for(mind, workspace, goal)), resumed_(resumed) {}

    /// True if that ends the round.
    bool take(const Plan& plan) {
        if (plan.fault) report_fault(mind_, *plan.fault);
        if (plan.status != PlanStatus::found) return take_failure(plan.status);
        list_steps(plan);
        const bool exact = !resumed_ && !mind_.thought.projected;
        const std::optional<double> cost = exact ? plan.cost : fit_to_present();
        if (!cost) return resumed_ ? keep_if_current() : take_failure(PlanStatus::no_plan);
        if (!is_current() || beats_current_plan(*cost)) return adopt_steps();
        return keep_plan();
    }

private:
    [[nodiscard]] bool is_current() const { return query_.goal == mind_.thought.goal && !mind_.plan.empty(); }

    void list_steps(const Plan& plan) {
        auto& steps = workspace_.steps;
        steps.clear();
        const bool begins_with_run =
            !mind_.thought.projected && !plan.steps.empty() && plan.steps[0].action == mind_.action();
        const bool follows_run = mind_.thought.projected ? mind_.action().valid() : must_follow_run(mind_, query_.goal);
        if (follows_run && !begins_with_run) steps.push_back(mind_.action());
        for (const Step& step : plan.steps) steps.push_back(step.action);
    }

    /// The search saw an older state, since when the agent may have taken the plan's first steps already.
    std::optional<double> fit_to_present() {
        auto& steps = workspace_.steps;
        const bool fixed_start = must_follow_run(mind_, query_.goal);
        while (!steps.empty()) {
            if (const auto cost = price_plan(mind_, workspace_, query_, steps)) return cost;
            if (fixed_start && steps.size() == 1) break;
            steps.erase(steps.begin() + (fixed_start ? 1 : 0));
        }
        return std::nullopt;
    }

    bool beats_current_plan(double cost) {
        if (workspace_.steps == mind_.plan) return false;
        const auto current = price_plan(mind_, workspace_, query_, mind_.plan);
        if (!current || cost < *current * (1 - cost_tolerance)) return true;
        return cost <= *current * (1 + cost_tolerance) && workspace_.steps.size() < mind_.plan.size();
    }

    bool keep_plan() {
        mind_.thought.plan_works = true;
        mind_.thought.plan_unchecked = false;
        return true;
    }

    bool keep_if_current() {
        if (!is_current()) return false;
        if (price_plan(mind_, workspace_, query_, mind_.plan)) return keep_plan();
        mind_.thought.plan_works = false;
        return false;
    }

    bool adopt_steps() {
        mind_.plan.assign(workspace_.steps.begin(), workspace_.steps.end());
        mind_.run.in_plan = mind_.plan.front() == mind_.action();
        mind_.thought.goal = query_.goal;
        mind_.thought.fresh_plan = true;
        mind_.goals[query_.goal.index()].reported = false;
        return keep_plan();
    }

    bool take_failure(PlanStatus status) {
        if (keep_if_current()) return true;
        Deliberation& thought = mind_.thought;
        // The running step may have left its own preconditions behind, and still be the way to the goal.
        if (status == PlanStatus::no_plan && is_current() && !thought.projected && !thought.second_try &&
            run_is_past_its_start()) {
            thought.second_try = true;
            return false;
        }
        if (is_current() && lift_after_detour()) return false;
        const bool exhausted = status == PlanStatus::out_of_budget;
        mind_.goals[query_.goal.index()].hopeless = exhausted ? Cause::out_of_budget : Cause::unreachable;
        if (exhausted) thought.exhausted_until = mind_.time + nearly(mind_.options().out_of_budget_interval);
        if (query_.goal == thought.goal) abandon_goal(mind_, Cause::goal_dropped);
        return false;
    }

    /// With the detour gone, an action whose back-off it had prolonged is worth another try.
    bool lift_after_detour() {
        if (!mind_.extras) return false;
        const std::size_t shunned = mind_.extras->shunned;
        lift_back_offs(mind_);
        return mind_.extras->shunned < shunned;
    }

    bool run_is_past_its_start() {
        Point position = query_.origin;
        return mind_.action().valid() &&
               !take_step(mind_.domain(), query_, mind_.run.action, mind_.state, workspace_.after, position);
    }

    Mind& mind_;
    Workspace& workspace_;
    Query query_;
    bool resumed_;
};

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
    bool over = false;
    while (!over) {
        GoalId goal = next_to_search(mind, workspace);
        if (!goal.valid()) break;
        if (used >= budget) return used;
        const bool resumed = resumes(mind, workspace, goal);
        if (resumed) goal = mind.thought.searching;
        const Query query = resumed ? Query() : start_search(mind, workspace, goal, build_tables);
        Search& search = (resumed ? mind.paused : workspace.inquiry)->search;
        const NodeCount spent = std::max<NodeCount>(1, search.run(budget - used));
        used += spent;
        mind.counters.nodes += spent;
        if (!search.finished()) {
            if (!resumed) {
                mind.paused = std::move(workspace.inquiry);
                mind.paused->remember(query);
            }
            mind.paused->spent += spent;
            mind.thought.searching = goal;
            return used;
        }
        over = Finding(mind, workspace, goal, resumed).take(search.plan());
        mind.thought.searching = {};
        drop_search(mind, workspace);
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

void forget_plan(Mind& mind) {
    mind.plan.clear();
    mind.run.in_plan = false;
    mind.thought.plan_works = false;
    mind.thought.plan_unchecked = false;
    mind.thought.fresh_plan = false;
}

void drop_search(Mind& mind, Workspace& workspace) {
    // The goal's answer is still owed.
    if (mind.thought.searching.valid()) mind.goals[mind.thought.searching.index()].stale = true;
    mind.thought.searching = {};
    if (!mind.paused) return;
    workspace.pool().give(std::move(mind.paused));
}

}  // namespace ploy::detail
