#include "planner.hpp"

#include <algorithm>

#include "changes.hpp"
#include "cooling.hpp"
#include "deliberation.hpp"
#include "goals.hpp"
#include "hub.hpp"
#include "places.hpp"

namespace ploy::detail {
namespace {

/// Each pass can be undone by a lost claim or by a stop that changes the facts. Any more wait for the next tick.
constexpr int most_passes = 4;

void announce_plan(Mind& mind) {
    Deliberation& thought = mind.thought;
    mind.emit({.kind = EventKind::plan,
               .goal = thought.goal,
               .first_step = static_cast<std::uint32_t>(mind.event_steps.size()),
               .step_count = static_cast<std::uint32_t>(mind.plan.size())});
    mind.event_steps.insert(mind.event_steps.end(), mind.plan.begin(), mind.plan.end());
    if (thought.goal != thought.announced) watch_for_loops(mind);
    thought.announced = thought.goal;
    thought.no_plan_reported = false;
    thought.fresh_plan = false;
}

bool lacks_plan(const GoalRecord& goal) { return goal.standing == GoalStatus::waiting && goal.hopeless != Cause::none; }

void report_passed_over(Mind& mind) {
    for (std::size_t index = 0; index < mind.goals.size(); ++index) {
        GoalRecord& goal = mind.goals[index];
        if (!lacks_plan(goal) || goal.reported) continue;
        goal.reported = true;
        mind.emit({.kind = EventKind::passed_over, .cause = goal.hopeless, .goal = GoalId(index)});
    }
}

void report_no_plan(Mind& mind) {
    Deliberation& thought = mind.thought;
    if (std::ranges::none_of(mind.goals, lacks_plan)) {
        thought.no_plan_reported = false;
        return;
    }
    if (thought.no_plan_reported) return;
    rank_candidates(mind, mind.frame->workspace);
    for (const Candidate& candidate : mind.frame->workspace.ranked) {
        GoalRecord& goal = mind.goals[candidate.goal.index()];
        if (!lacks_plan(goal)) continue;
        thought.no_plan_reported = true;
        goal.reported = true;
        return mind.emit({.kind = EventKind::no_plan, .cause = goal.hopeless, .goal = candidate.goal});
    }
}

/// Cancels an action that the plan no longer begins with. A locked one is left until it ends or unlocks.
void cancel_stray_action(Mind& mind) {
    Deliberation& thought = mind.thought;
    if (!mind.run.in_plan && mind.locked()) return;
    const Cause abandoned = std::exchange(thought.abandoned, Cause::none);
    if (!mind.action().valid() || mind.run.in_plan) return;
    cancel_run(mind, abandoned == Cause::none ? Cause::replaced : abandoned);
}

void pass_on_decision(Mind& mind) {
    Deliberation& thought = mind.thought;
    thought.decided = false;
    if (thought.fresh_plan && !settle_claims(mind)) {
        forget_plan(mind);
        locate(mind);
        thought.changed = true;
        return;
    }
    cancel_stray_action(mind);
    if (!thought.goal.valid()) return report_no_plan(mind);
    report_passed_over(mind);
    if (thought.fresh_plan) announce_plan(mind);
}

void decide(Mind& mind) {
    Deliberation& thought = mind.thought;
    Frame& frame = *mind.frame;
    for (int pass = 0; pass < most_passes && !mind.stopping(); ++pass) {
        if (thought.decided) pass_on_decision(mind);
        if (review_due(mind)) review(mind, frame.workspace);
        if (thought.deciding && frame.budget > 0) {
            frame.budget -= std::min(frame.budget, deliberate(mind, frame.workspace, frame.budget, frame.build_tables));
        }
        if (!thought.decided) break;
    }
    if (thought.decided && !mind.stopping()) pass_on_decision(mind);
    cancel_stray_action(mind);
}

void start_next_step(Mind& mind) {
    if (mind.plan.empty() || mind.action().valid() || mind.stopping()) return;
    if (!plan_still_works(mind, mind.frame->workspace)) {
        mind.thought.changed = true;
        return forget_plan(mind);
    }
    // `idle` is for having no plan, so it ends even if the step has to wait.
    cancel_run(mind, Cause::replaced);
    if (cooldown_left(mind, mind.plan.front()) > 0 || start_action(mind, mind.plan.front(), true)) return;
    forget_plan(mind);
    mind.thought.changed = true;
}

}  // namespace

void control_by_plan(Mind& mind) {
    const Deliberation& thought = mind.thought;
    if (thought.deciding || thought.decided || review_due(mind)) decide(mind);
    if (!mind.action().valid()) start_next_step(mind);
}

void note_run_ended(Mind& mind, Ending ending) {
    Deliberation& thought = mind.thought;
    if (thought.assumed_finish) mark_all_stale(mind);
    thought.assumed_finish = false;
    thought.abandoned = Cause::none;
    if (thought.second_try) drop_search(mind, mind.frame->workspace);
    if (mind.run.in_plan) {
        thought.changed = true;
        if (ending != Ending::finished) return forget_plan(mind);
        mind.run.in_plan = false;
        mind.plan.erase(mind.plan.begin());
    }
    if (waits_have_changed(mind)) mark_stale(mind, thought.goal);
}

void note_run_unlocked(Mind& mind) {
    if (mind.thought.assumed_finish) mark_all_stale(mind);
    mind.thought.changed = true;
}

void reset_planner(Mind& mind) {
    forget_plan(mind);
    mind.paused.reset();
    mind.thought = {.no_plan_reported = mind.thought.no_plan_reported};
    mark_all_stale(mind);
}

}  // namespace ploy::detail
