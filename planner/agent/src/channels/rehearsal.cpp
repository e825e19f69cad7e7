#include "channels/rehearsal.hpp"

#include <algorithm>

#include "goals/plan_choice.hpp"

namespace ploy::detail {
namespace {

bool costs_same(double one, double other) { return !is_cheaper(one, other) && !is_cheaper(other, one); }

bool agree_on_effects(const Domain& domain, const ThingAction& step, PlanWalk& one, PlanWalk& other) {
    const StateView first = one.state_with(step.thing);
    const StateView second = other.state_with(step.thing);
    return std::ranges::all_of(domain[step.action].effects, [&](const EffectInfo& effect) {
        return domain.get(first, effect.fact) == domain.get(second, effect.fact);
    });
}

/// As opposed to changing the world, as by felling the enemy that it flees from.
bool changes_own_mind(const Domain& domain, const ActionInfo& action, const GoalInfo& goal) {
    return std::ranges::any_of(action.effects, [&](const EffectInfo& effect) {
        const auto reads_it = [&](const Expression& when) { return std::ranges::count(when.reads(), effect.fact) > 0; };
        return !is_prediction(domain, effect) && !domain[effect.fact].thing_type.valid() &&
               std::ranges::any_of(goal.when, reads_it);
    });
}

}  // namespace

Rehearsal::Rehearsal(AgentCore& agent)
    : agent_(agent),
      domain_(agent.domain()),
      plan_(agent.planner.plan()),
      walks_(agent.frame->workspace.channels.ensure(agent.frame->workspace.steps.get_allocator().resource())),
      situation_(agent.situation()),
      query_(agent.planner.goals().has_current()
                 ? agent.planner.query_for(situation_, agent.frame->workspace, agent.planner.goals().current())
                 : situation_.query(agent.frame->workspace)) {}

const ActionChannel* Rehearsal::run_of(std::size_t index) const {
    if (index == 0 && plan_.started()) return &agent_.channel;
    const ActionChannel* run = run_like(index);
    return run && agent_.as_side(*run)->is_early_step ? run : nullptr;
}

const ActionChannel* Rehearsal::run_like(std::size_t index) const {
    if (plan_.find(plan_[index]) != index) return nullptr;
    return agent_.find_run([&](const ActionChannel& run) {
        return &run != &agent_.channel && run.planned() == plan_[index] && !run.committed();
    });
}

std::optional<double> Rehearsal::take(PlanWalk& walk, const ThingAction& step, const ActionChannel* run) {
    if (!run || !run->committed()) {
        if (const std::optional<Step> taken = walk.take(step)) return taken->cost - taken->wait;
    }
    const double before = walk.cost();
    if (!run || !situation_.force_run(walk, query_, *run, agent_.frame->workspace.after)) return std::nullopt;
    return walk.cost() - before;
}

bool Rehearsal::is_sustained(PlanWalk& walk, const ThingAction& step) const {
    const std::vector<Expression>& conditions = domain_[step.action].sustain;
    return conditions.empty() || all_hold(conditions, walk.state_with(step.thing));
}

bool Rehearsal::commute(std::size_t earlier, std::size_t later) {
    const ThingAction first = plan_[earlier];
    const ThingAction second = plan_[later];
    PlanWalk& planned = walks_.one = walks_.base;
    PlanWalk& swapped = walks_.other = walks_.base;
    const bool first_was_sustained = is_sustained(planned, first);
    // Only a step whose preconditions have lapsed already may do without them.
    const ActionChannel* lapsed = run_of(earlier);
    auto first_cost = lapsed && lapsed->committed() ? std::nullopt : take(planned, first, nullptr);
    if (first_cost) lapsed = nullptr;
    if (lapsed) first_cost = take(planned, first, lapsed);
    if (!first_cost || !is_sustained(planned, second)) return false;
    const auto second_cost = take(planned, second, run_like(later));
    const auto early_cost = take(swapped, second, run_like(later));
    if (!second_cost || !early_cost || (first_was_sustained && !is_sustained(swapped, first))) return false;
    const auto late_cost = take(swapped, first, lapsed);
    return late_cost && costs_same(*first_cost, *late_cost) && costs_same(*second_cost, *early_cost) &&
           planned.position() == swapped.position() && agree_on_effects(domain_, first, planned, swapped) &&
           agree_on_effects(domain_, second, planned, swapped);
}

bool Rehearsal::can_start_early(std::size_t index) {
    walks_.base.start(domain_, query_);
    if (!is_sustained(walks_.base, plan_[index])) return false;
    for (std::size_t passed = 0; passed < index; ++passed) {
        if (!commute(passed, index) || !take(walks_.base, plan_[passed], run_of(passed))) return false;
    }
    return true;
}

std::optional<double> Rehearsal::finish_plan(PlanWalk& walk, std::size_t first, bool must_meet_goal) {
    double cost = 0;
    for (std::size_t index = first; index < plan_.size(); ++index) {
        const std::optional<double> own = take(walk, plan_[index], run_of(index));
        if (!own) return std::nullopt;
        cost += *own;
        // With help, it may need fewer steps.
        if (must_meet_goal && !domain_[query_.goal].endless && walk.has_reached_goal(plan_[index])) return cost;
    }
    return !must_meet_goal || walk.has_reached_goal(plan_[plan_.size() - 1]) ? std::optional(cost) : std::nullopt;
}

bool Rehearsal::spares_runs(const ThingAction& step, const ActionChannel* own) {
    PlanWalk& after = walks_.one = walks_.base;
    // One that cannot apply its effects harms nothing.
    if (!take(after, step, own)) return true;
    return !agent_.find_run([&](const ActionChannel& run) {
        const SideRun* side = agent_.as_side(run);
        if (&run == own || (side && !side->is_kept)) return false;
        if (is_sustained(walks_.base, run.planned()) && !is_sustained(after, run.planned())) return true;
        // The plan's own steps are taken with the rest of it.
        return side && !side->is_early_step && !take(after, run.planned(), &run);
    });
}

bool Rehearsal::spares_plan_from(std::size_t first, const ThingAction& step, const ActionChannel* own) {
    PlanWalk& without = walks_.one = walks_.base;
    const std::optional<double> usual = finish_plan(without, first, false);
    if (!usual) return own != nullptr;
    const bool meets_goal = without.has_reached_goal(plan_[plan_.size() - 1]);

    PlanWalk& with = walks_.other = walks_.base;
    const bool was_wanted = domain_.wanted(query_.goal, with.state_with(query_.goal_thing));
    for (const SideRun& run : agent_.sides->runs) {
        if (run.live() && run.is_kept && !run.is_early_step && &run != own) take(with, run.planned(), &run);
    }
    if (!take(with, step, own)) {
        if (own) return true;
        // By then it will be running, and need no preconditions.
        ActionChannel supposed;
        supposed.start({step.action, step.thing, step.thing != Thing::none}, nullptr, 0, true);
        if (!take(with, step, &supposed)) return true;
    }
    const GoalInfo& goal = domain_[query_.goal];
    const StateView state = with.state_with(query_.goal_thing);
    if (was_wanted && !goal.until_met && !domain_.wanted(query_.goal, state))
        return !changes_own_mind(domain_, domain_[step.action], goal);
    if (!goal.endless && domain_.met(query_.goal, state)) return true;
    const std::optional<double> cost = finish_plan(with, first, meets_goal);
    return cost && !is_cheaper(*usual, *cost);
}

bool Rehearsal::is_harmless(const ThingAction& step) {
    const ActionInfo& action = domain_[step.action];
    const ActionChannel* own = agent_.find_run([&](const ActionChannel& run) { return run.planned() == step; });
    const std::size_t ahead = std::min(plan_.size(), channel_look_ahead);
    for (std::size_t index = 0; index < ahead; ++index) {
        if (overlap(action.uses, Channels::legs) && domain_[plan_[index].action].travels) return false;
        if (!action.interruptible && agent_.analysis().channels.clash(step, plan_[index])) return false;
    }
    walks_.base.start(domain_, query_);
    if (!spares_runs(step, own)) return false;
    if (plan_.empty()) return true;
    // One that can be cancelled is looked at again after each step.
    const std::size_t last = action.interruptible ? 1 : ahead;
    for (std::size_t first = 0; first <= last; ++first) {
        if (!spares_plan_from(first, step, own)) return false;
        if (first < last && !take(walks_.base, plan_[first], run_of(first))) return own != nullptr;
    }
    return true;
}

}  // namespace ploy::detail
