#include "finding.hpp"

#include <algorithm>

#include "changes.hpp"
#include "cooling.hpp"
#include "deliberation.hpp"
#include "goals.hpp"
#include "plan_walk.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

/// Costs closer than this fraction are equal: they differ only by the order in which they were summed.
constexpr double cost_tolerance = 1e-9;

bool is_cheaper(double cost, double other) { return cost < other * (1 - cost_tolerance); }

void report_fault(Mind& mind, const Fault& fault) {
    if (!fault.action.valid()) return;
    ActionRecord& record = record_of(mind, fault.action);
    if (record.fault_reported) return;
    record.fault_reported = true;
    const Cause cause = fault.attempt.verdict == Verdict::negative_cost ? Cause::negative_cost : Cause::undefined;
    mind.emit({.kind = EventKind::fault, .cause = cause, .action = fault.action});
}

class Finding {
public:
    Finding(Mind& mind, Workspace& workspace, GoalId goal, bool resumed)
        : mind_(mind), workspace_(workspace), query_(query_for(mind, workspace, goal)), resumed_(resumed) {}

    Sequel take(const Plan& plan) {
        if (plan.fault) report_fault(mind_, *plan.fault);
        std::optional<double> cost;
        if (plan.status == PlanStatus::found) {
            list_steps(plan);
            const bool exact = !resumed_ && !mind_.thought.projected;
            cost = exact ? plan.cost : fit_to_present();
        }
        if (mind_.thought.second_try) {
            cost = weigh_against_rival(cost, workspace_.steps.size() > 1 ? plan.cost : 0);
        } else if (overlooks_finishing(plan.status, cost)) {
            workspace_.rival.clear();
            if (cost) workspace_.rival.assign(workspace_.steps.begin(), workspace_.steps.end());
            return Sequel::second_try;
        }
        return settle(plan.status, cost) ? Sequel::round_over : Sequel::next_goal;
    }

private:
    [[nodiscard]] bool is_current() const { return query_.goal == mind_.thought.goal && !mind_.plan.empty(); }
    [[nodiscard]] bool follows_run() const { return mind_.thought.second_try || must_follow_run(mind_, query_.goal); }

    /// True if that ends the round.
    bool settle(PlanStatus status, std::optional<double> cost) {
        if (cost) return !is_current() || beats_current_plan(*cost) ? adopt_steps() : keep_plan();
        if (status != PlanStatus::found) return take_failure(status);
        return resumed_ ? keep_if_current() : take_failure(PlanStatus::no_plan);
    }

    void list_steps(const Plan& plan) {
        auto& steps = workspace_.steps;
        steps.clear();
        const ActionId run = mind_.action();
        const bool begins_with_run = !mind_.thought.projected && !plan.steps.empty() && plan.steps[0].action == run;
        if ((mind_.thought.projected ? run.valid() : follows_run()) && !begins_with_run) {
            steps.push_back(run);
            if (std::ranges::count(mind_.domain()[query_.goal].perform, run) > 0) return;
        }
        for (const Step& step : plan.steps) steps.push_back(step.action);
    }

    /// A search from the present cannot go on with an action whose preconditions have lapsed, and among equal plans
    /// it has no liking for the one that does. So before an action is dropped, finishing it gets a search of its own.
    bool overlooks_finishing(PlanStatus status, std::optional<double> cost) {
        const ActionId run = mind_.action();
        if (!run.valid() || mind_.thought.projected || !can_matter(mind_, run, query_.goal)) return false;
        if (cost) return workspace_.steps.front() != run && (!is_current() || beats_current_plan(*cost));
        return status == PlanStatus::no_plan && run_is_past_its_start() && !current_plan_works();
    }

    /// Leaves the winner in the workspace's `steps`, and gives its cost. `rest` is the cost after the running action.
    std::optional<double> weigh_against_rival(std::optional<double> finishing, double rest) {
        const auto& rival = workspace_.rival;
        const auto dropping = price_plan(mind_, workspace_, query_, rival);
        if (!dropping || must_follow_run(mind_, query_.goal)) return finishing;
        // An action that costs nothing ties with dropping it even when it is of no use.
        const bool useful = is_cheaper(rest, *dropping) || std::ranges::count(rival, mind_.action()) > 0;
        if (finishing && useful && !is_cheaper(*dropping, *finishing)) return finishing;
        workspace_.steps.assign(rival.begin(), rival.end());
        return dropping;
    }

    /// The search saw an older state, since when the agent may have taken the plan's first steps already.
    std::optional<double> fit_to_present() {
        auto& steps = workspace_.steps;
        const bool fixed_start = follows_run();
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
        if (!current || is_cheaper(cost, *current)) return true;
        return !is_cheaper(*current, cost) && workspace_.steps.size() < mind_.plan.size();
    }

    bool keep_plan() {
        mind_.thought.plan_works = true;
        mind_.thought.plan_unchecked = false;
        mind_.thought.weighed_waits = waits_matter(mind_, query_.goal);
        return true;
    }

    bool current_plan_works() { return is_current() && price_plan(mind_, workspace_, query_, mind_.plan); }

    bool keep_if_current() {
        if (!is_current()) return false;
        if (current_plan_works()) return keep_plan();
        mind_.thought.plan_works = false;
        return false;
    }

    bool adopt_steps() {
        mind_.plan.assign(workspace_.steps.begin(), workspace_.steps.end());
        mind_.run.in_plan = mind_.plan.front() == mind_.action();
        if (query_.goal != mind_.thought.goal) mind_.run.borrowed = mind_.locked();
        mind_.thought.goal = query_.goal;
        mind_.thought.fresh_plan = true;
        mind_.goals[query_.goal.index()].reported = false;
        return keep_plan();
    }

    bool take_failure(PlanStatus status) {
        if (keep_if_current()) return true;
        Deliberation& thought = mind_.thought;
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

}  // namespace

bool must_follow_run(const Mind& mind, GoalId goal) {
    if (!mind.action().valid()) return false;
    return mind.locked() || (goal == mind.thought.goal && mind.run.committed && !mind.run.borrowed);
}

Sequel take_finding(Mind& mind, Workspace& workspace, GoalId goal, const Plan& plan, bool resumed) {
    return Finding(mind, workspace, goal, resumed).take(plan);
}

}  // namespace ploy::detail
