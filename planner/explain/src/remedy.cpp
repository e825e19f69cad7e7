#include "trace.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common.hpp"
#include "ploy/search/detail/reach.hpp"

namespace ploy::explain::detail {
namespace {

/// Every set of facts is tried up to this size, as far as the budget goes.
constexpr std::size_t largest_tried_set = 3;
constexpr int most_fixing_rounds = 16;

using Changes = std::vector<Change>;

/// Fixes the root causes, which nearly always gives some remedy, and then tries all smaller sets of facts.
class RemedySearch {
public:
    RemedySearch(const Analysis& analysis, const Query& query, GoalId goal, BudgetedSearch& searcher)
        : analysis_(analysis), domain_(analysis.domain()), query_(query), goal_(goal), searcher_(searcher) {}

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
        const State state = changed(best_->changes);
        Query query = query_;
        query.start = state;
        Plan cheapest = find_plan(domain_, GoalQuery(domain_, query, goal_)).value();
        if (cheapest.reaches_goal()) best_->plan = std::move(cheapest);
        return std::move(best_);
    }

private:
    [[nodiscard]] State changed(const Changes& changes) const {
        State state(query_.start);
        for (const Change& change : changes) domain_.set(state, change.fact, change.to);
        return state;
    }

    [[nodiscard]] Changes changes_to(StateView state) const {
        Changes changes;
        for (std::size_t i = 0; i < domain_.facts().size(); ++i) {
            if (!domain_.facts()[i].writable()) continue;
            const Change change{domain_.id_of(FactId(i)), domain_.get(query_.start, FactId(i)),
                                domain_.get(state, FactId(i))};
            if (change.from != change.to) changes.push_back(change);
        }
        return changes;
    }

    /// If the changes give a plan with something left to do, they become the best remedy so far.
    bool accept(const Changes& changes) {
        const State state = changed(changes);
        searcher_.charge_pass();
        if (domain_.met(goal_, state) || (!query_.goal.valid() && !domain_.wanted(goal_, state))) return false;
        if (!Reach(domain_, state, query_.overlay).may_all_hold(domain_[goal_].conditions)) return false;

        Query query = query_;
        query.start = state;
        const Plan& plan = searcher_.search(GoalQuery(domain_, query, goal_));
        certain_ &= plan.status != PlanStatus::out_of_budget;
        if (plan.reaches_goal()) best_ = Remedy{changes, plan};
        return plan.reaches_goal();
    }

    void gather_candidates(const Trace& trace) {
        std::map<FactId, std::vector<Expression>> uses;
        const auto note = [&](const Expression& expression) {
            for (const FactId fact : expression.reads()) uses[fact].push_back(expression);
        };
        for (std::size_t i = 0; i < domain_.goals().size(); ++i) {
            const GoalInfo& goal = domain_.goals()[i];
            if (GoalId(i) != goal_ && !goal.hold && std::ranges::count(query_.held, GoalId(i)) == 0) continue;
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
            if (auto entry = uses.extract(fact))
                candidates_.push_back(analysis_.candidates(fact, query_.start, entry.mapped()));
        };
        for (const Blocker& blocker : trace.blockers) take(blocker.fact);
        for (const auto& reason : std::views::reverse(trace.reasons)) take(reason.fact);
        while (!uses.empty()) take(uses.begin()->first);
    }

    [[nodiscard]] bool has_held_goals() const {
        return !query_.held.empty() || (!query_.goal.valid() && std::ranges::any_of(domain_.goals(), &GoalInfo::hold));
    }

    /// Makes a condition true by the least change. False where it is true already or cannot be.
    bool satisfy(const Expression& condition, State& state, bool may_meet_goal) const {
        for (const Changes& fix : analysis_.fixes(condition, state)) {
            State next = state;
            for (const Change& change : fix) domain_.set(next, change.fact, change.to);
            if (fix.empty() || (!may_meet_goal && domain_.met(goal_, next))) continue;
            state = next;
            return true;
        }
        return false;
    }

    void fix_roots(const Trace& trace) {
        State state(query_.start);
        std::vector<Expression> lacking = trace.lacking;
        for (int round = 0; round < most_fixing_rounds && !searcher_.exhausted(); ++round) {
            bool progress = false;
            for (const Expression& condition : lacking) progress |= satisfy(condition, state, false);
            if (!progress) return;
            if (accept(changes_to(state))) return drop_needless();
            Query from_here = query_;
            from_here.start = state;
            lacking = trace_goal(analysis_, from_here, goal_, searcher_).lacking;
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
                chosen.push_back({dial.fact, dial.values.front(), value});
                if (try_sets(chosen, i + 1, size)) return true;
                chosen.pop_back();
            }
        }
        return false;
    }

    /// Setting the goal's own facts explains little, so a remedy of the same size that avoids them is better.
    void avoid_giving_the_goal() {
        const Needs needs = analysis_.split(domain_[goal_].conditions, {});
        const State state = changed(best_->changes);
        const auto given = [&](const Need& need) { return !need.test.holds(query_.start) && need.test.holds(state); };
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
    [[nodiscard]] std::optional<Remedy> meet_outright() const {
        State state(query_.start);
        for (const Expression& condition : domain_[goal_].conditions) satisfy(condition, state, true);
        if (!query_.goal.valid() || query_.via.valid() || !domain_.met(goal_, state)) return std::nullopt;
        return Remedy{changes_to(state), Plan{.status = PlanStatus::found, .goal = goal_}};
    }

    const Analysis& analysis_;
    const Domain& domain_;
    const Query& query_;
    GoalId goal_;
    BudgetedSearch& searcher_;
    std::vector<Candidates> candidates_;
    std::optional<Remedy> best_;
    /// True while every set of facts that was skipped is known to give no plan.
    bool certain_ = true;
};

}  // namespace

std::optional<Remedy> find_remedy(const Analysis& analysis, const Query& query, GoalId goal, const Trace& trace,
                                  BudgetedSearch& searcher) {
    return RemedySearch(analysis, query, goal, searcher).run(trace);
}

}  // namespace ploy::explain::detail
