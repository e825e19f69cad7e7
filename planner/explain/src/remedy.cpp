#include "trace.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/search/detail/reach.hpp"
#include "restrictions.hpp"
#include "scenario.hpp"

namespace ploy::explain::detail {
namespace {

/// Every set of facts is tried up to this size, as far as the budget goes.
constexpr std::size_t largest_tried_set = 3;
constexpr int most_fixing_rounds = 16;
/// Of one type, the facts of this many things are tried.
constexpr std::size_t most_tried_things = 6;

using Changes = std::vector<Change>;

/// The changes of both in order of fact, where the later go on from the earlier.
Changes merged(const Domain& domain, Changes changes, const Changes& later) {
    for (const Change& change : later) {
        const auto same = std::ranges::find_if(
            changes, [&](const Change& one) { return one.fact == change.fact && one.thing == change.thing; });
        if (same == changes.end()) {
            changes.push_back({domain.id_of(change.fact), change.from, change.to, change.thing});
        } else {
            same->to = change.to;
        }
    }
    std::erase_if(changes, [](const Change& one) { return one.from == one.to; });
    std::ranges::stable_sort(changes, {}, [](const Change& one) { return one.fact.index(); });
    return changes;
}

/// The goal's own thing, then the nearest of each kind that the agent may use, and then other near ones.
std::vector<Thing> things_to_try(const Domain& domain, const Query& query, ThingTypeId type, Thing of_goal) {
    constexpr std::size_t most_looked_at = 40;
    std::vector<Thing> near = known_things(domain, query, type);
    near.resize(std::min(near.size(), most_looked_at));
    const std::vector<Thing> unlike = unlike_things(domain, query, type);
    std::ranges::stable_partition(near, [&](Thing one) { return std::ranges::count(unlike, one) > 0; });
    std::ranges::stable_partition(near, [&](Thing one) {
        return std::ranges::any_of(domain[type].actions,
                                   [&](ActionId action) { return !bar_to(domain, query, {action, one}, {}); });
    });
    std::erase(near, of_goal);
    if (query.among.things != nullptr && query.among.things->type_of(of_goal) == type)
        near.insert(near.begin(), of_goal);
    near.resize(std::min(near.size(), most_tried_things));
    return near;
}

/// Fixes the root causes, which nearly always gives some remedy, and then tries all smaller sets of facts.
class RemedySearch {
public:
    RemedySearch(const Analysis& analysis, const Query& query, const ThingGoal& goal, BudgetedSearch& searcher)
        : analysis_(analysis),
          domain_(analysis.domain()),
          query_(query),
          goal_(goal.goal),
          thing_(goal.thing),
          searcher_(searcher) {}

    std::optional<Remedy> run(const Trace& trace) && {
        gather_candidates(trace);
        fix_roots(trace);
        const std::size_t known = best_ ? best_->changes.size() : SIZE_MAX;
        certain_ = std::ranges::all_of(candidates_, &Candidates::complete);
        std::size_t size = 1;
        Changes chosen;
        while (size < known && size <= largest_tried_set && !try_sets(chosen, 0, size)) ++size;
        if (!best_) return meet_outright();
        const bool smallest = best_->changes.size() == 1 || (certain_ && best_->changes.size() == size);
        avoid_giving_the_goal();
        move_numbers_closer();
        best_->smallest = smallest;
        // So far any plan would do, but the one to show is the one that the agent would take.
        const Scenario mended = changed(best_->changes);
        Plan cheapest = find_plan(domain_, GoalQuery(domain_, mended.query(), goal_, thing_)).value();
        if (cheapest.reaches_goal()) best_->plan = std::move(cheapest);
        return std::move(best_);
    }

private:
    [[nodiscard]] Scenario changed(const Changes& changes) const {
        Scenario scenario(domain_, query_);
        scenario.apply(changes);
        return scenario;
    }

    [[nodiscard]] State state_with(const Changes& changes, Thing thing) const {
        return start_with(domain_, changed(changes).query(), thing);
    }

    const std::vector<Thing>& tried_things(ThingTypeId type) {
        const auto [entry, added] = tried_things_.try_emplace(type);
        if (added) entry->second = things_to_try(domain_, query_, type, thing_);
        return entry->second;
    }

    /// If the changes give a plan with something left to do, they become the best remedy so far.
    bool accept(const Changes& changes) {
        const Scenario scenario = changed(changes);
        const State state = start_with(domain_, scenario.query(), thing_);
        searcher_.charge_pass();
        if (domain_.met(goal_, state) || (!query_.goal.valid() && !is_wanted(domain_, query_, {goal_, thing_}, state)))
            return false;
        if (!Reach(domain_, state, query_.overlay).may_all_hold(domain_[goal_].conditions)) return false;

        const Plan& plan = searcher_.search(GoalQuery(domain_, scenario.query(), goal_, thing_));
        certain_ &= plan.status != PlanStatus::out_of_budget;
        if (plan.reaches_goal()) best_ = Remedy{changes, plan};
        return plan.reaches_goal();
    }

    void note_uses(const Expression& expression, std::map<FactId, std::vector<Expression>>& uses) const {
        for (const FactId fact : expression.reads()) {
            if (const Counted* count = analysis_.counted(fact)) {
                note_uses(count->test, uses);
            } else {
                uses[fact].push_back(expression);
            }
        }
    }

    void add_candidates(FactId fact, std::span<const Expression> uses) {
        const ThingTypeId type = domain_[fact].thing_type;
        if (!type.valid()) return candidates_.push_back(analysis_.candidates(fact, query_.start, uses));
        for (const Thing thing : tried_things(type)) {
            Candidates& dial =
                candidates_.emplace_back(analysis_.candidates(fact, start_with(domain_, query_, thing), uses));
            dial.thing = thing;
            dial.complete &= tried_things(type).size() == query_.among.things->count(type);
        }
    }

    void gather_candidates(const Trace& trace) {
        std::map<FactId, std::vector<Expression>> uses;
        const auto note = [&](const Expression& expression) { note_uses(expression, uses); };
        note(domain_.travel_cost());
        for (std::size_t i = 0; i < domain_.goals().size(); ++i) {
            const GoalInfo& goal = domain_.goals()[i];
            const bool is_held = goal.hold || std::ranges::count(query_.held, GoalId(i)) > 0 ||
                                 std::ranges::count(query_.among.held, GoalId(i), &ThingGoal::goal) > 0;
            if (GoalId(i) != goal_ && !is_held) continue;
            std::ranges::for_each(goal.conditions, note);
            std::ranges::for_each(goal.when, note);
            note(goal.enabled);
            note(goal.priority);
        }
        for (std::size_t i = 0; i < domain_.actions().size(); ++i) {
            const ActionInfo& action = domain_.actions()[i];
            if (!domain_.can_serve(ActionId(i), goal_) && !has_held_goals()) continue;
            std::ranges::for_each(action.preconditions, note);
            for (const EffectInfo& effect : action.effects) note(effect.value);
            note(action.enabled);
            note(action.cost);
        }
        const auto take = [&](FactId fact) {
            if (auto entry = uses.extract(fact)) add_candidates(fact, entry.mapped());
        };
        for (const Blocker& blocker : trace.blockers) take(blocker.fact);
        for (const auto& reason : std::views::reverse(trace.reasons)) take(reason.fact);
        while (!uses.empty()) take(uses.begin()->first);
    }

    [[nodiscard]] bool has_held_goals() const {
        return holds_goals(query_) || (!query_.goal.valid() && std::ranges::any_of(domain_.goals(), &GoalInfo::hold));
    }

    /// Makes a condition true by the least change. False where it is true already or cannot be.
    bool satisfy(const Lack& lack, Changes& changes, bool may_meet_goal) {
        const ThingTypeId type = analysis_.type_read(lack.condition);
        Thing thing = lack.thing;
        if (type.valid() && thing == Thing::none) {
            if (tried_things(type).empty()) return false;
            thing = tried_things(type).front();
        }
        for (Changes& fix : analysis_.fixes(lack.condition, state_with(changes, thing))) {
            const auto can_be_set = [&](const Change& change) { return domain_[change.fact].writable(); };
            if (fix.empty() || !std::ranges::all_of(fix, can_be_set)) continue;
            for (Change& change : fix) change.thing = domain_[change.fact].thing_type.valid() ? thing : Thing::none;
            Changes next = merged(domain_, changes, fix);
            if (!may_meet_goal && domain_.met(goal_, state_with(next, thing_))) continue;
            changes = std::move(next);
            return true;
        }
        return false;
    }

    void fix_roots(const Trace& trace) {
        Changes changes;
        std::vector<Lack> lacking = trace.lacking;
        for (int round = 0; round < most_fixing_rounds && !searcher_.exhausted(); ++round) {
            bool progress = false;
            for (const Lack& lack : lacking) progress |= satisfy(lack, changes, false);
            if (!progress) return;
            if (accept(changes)) return drop_needless();
            lacking = trace_goal(analysis_, changed(changes).query(), {goal_, thing_}, searcher_).lacking;
        }
    }

    void drop_needless() {
        for (std::size_t i = best_->changes.size(); i-- > 0 && best_->changes.size() > 1 && !searcher_.exhausted();) {
            Changes fewer = best_->changes;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            accept(fewer);
        }
    }

    bool try_sets(Changes& chosen, std::size_t first, std::size_t size) {
        if (chosen.size() == size) return accept(chosen);
        for (std::size_t i = first; i < candidates_.size(); ++i) {
            const Candidates& dial = candidates_[i];
            for (const double value : std::span(dial.values).subspan(1)) {
                certain_ &= !searcher_.exhausted();
                if (searcher_.exhausted()) return false;
                chosen.push_back({dial.fact, dial.values.front(), value, dial.thing});
                if (try_sets(chosen, i + 1, size)) return true;
                chosen.pop_back();
            }
        }
        return false;
    }

    /// Setting the goal's own facts explains little, so a remedy of the same size that avoids them is better.
    void avoid_giving_the_goal() {
        const Needs needs = analysis_.split(domain_[goal_].conditions, {});
        const State start = state_with({}, thing_);
        const State state = state_with(best_->changes, thing_);
        const auto given = [&](const Need& need) { return !need.test.holds(start) && need.test.holds(state); };
        if (best_->changes.size() > largest_tried_set || std::ranges::none_of(needs, given)) return;
        std::erase_if(candidates_, [&](const Candidates& dial) {
            return std::ranges::any_of(
                needs, [&](const Need& need) { return std::ranges::binary_search(need.test.reads(), dial.fact); });
        });
        Changes chosen;
        try_sets(chosen, 0, best_->changes.size());
    }

    /// Halves the way back to each int's present value for as long as there is still a plan.
    void move_numbers_closer() {
        for (std::size_t i = 0; i < best_->changes.size(); ++i) {
            if (domain_[best_->changes[i].fact].type != model::FactType::integer) continue;
            double too_little = best_->changes[i].from;
            while (std::abs(best_->changes[i].to - too_little) > 1 && !searcher_.exhausted()) {
                Changes closer = best_->changes;
                closer[i].to = too_little + std::trunc((closer[i].to - too_little) / 2);
                if (!accept(closer)) too_little = closer[i].to;
            }
        }
    }

    /// An agent that chooses passes over a goal that is met, so this helps only where the goal is named.
    [[nodiscard]] std::optional<Remedy> meet_outright() {
        Changes changes;
        for (const Expression& condition : domain_[goal_].conditions) satisfy({condition, thing_}, changes, true);
        if (!query_.goal.valid() || query_.via.valid() || !domain_.met(goal_, state_with(changes, thing_)))
            return std::nullopt;
        return Remedy{changes, Plan{.status = PlanStatus::found, .goal = goal_, .goal_thing = thing_}};
    }

    const Analysis& analysis_;
    const Domain& domain_;
    const Query& query_;
    GoalId goal_;
    Thing thing_;
    BudgetedSearch& searcher_;
    std::vector<Candidates> candidates_;
    std::map<ThingTypeId, std::vector<Thing>> tried_things_;
    std::optional<Remedy> best_;
    /// True while every set of facts that was skipped is known to give no plan.
    bool certain_ = true;
};

}  // namespace

std::optional<Remedy> find_remedy(const Analysis& analysis, const Query& query, const ThingGoal& goal,
                                  const Trace& trace, BudgetedSearch& searcher) {
    return RemedySearch(analysis, query, goal, searcher).run(trace);
}

}  // namespace ploy::explain::detail
