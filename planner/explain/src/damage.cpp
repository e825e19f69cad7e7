#include "ploy/explain/damage.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "budgeted_search.hpp"
#include "common.hpp"
#include "known_things.hpp"
#include "ploy/search/search.hpp"
#include "scenario.hpp"

namespace ploy::explain {
namespace {

std::optional<Impact> impact_between(const Prospect& before, const Prospect& after) {
    if (before.status == PlanStatus::out_of_budget || after.status == PlanStatus::out_of_budget) return Impact::unknown;
    if (before.has_plan() != after.has_plan()) return after.has_plan() ? Impact::gained : Impact::lost;
    if (!after.has_plan() || detail::same_cost(before.cost, after.cost)) return std::nullopt;
    if (after.lower_bound > before.cost) return Impact::dearer;
    return after.cost < before.lower_bound ? Impact::cheaper : Impact::unknown;
}

std::optional<Expression> death_condition(const Domain& domain) {
    const BodyDescription& body = domain.body_description();
    for (const model::Component& component : domain.agent().body) {
        const Value& condition = component.parameters[body.fatal_parameter];
        if (component.kind != body.fatal_kind || !condition.is_text()) continue;
        if (auto when = domain.compile(condition.text(), ExpressionType::condition)) return *when;
    }
    return std::nullopt;
}

State damaged(const Domain& domain, StateView start, std::span<const SlotState> damage) {
    State state(start);
    for (const SlotState& one : damage)
        domain.set(state, domain[one.slot].fact, static_cast<double>(one.state.index()));
    return state;
}

/// One goal's plans under each kind of damage. Most kinds need no search of their own.
class GoalSurvey {
public:
    GoalSurvey(const Domain& domain, const Query& query, GoalId goal, Thing thing, Search& search)
        : domain_(domain), query_(query), search_(search), spare_(8 * std::min(query.max_nodes, unlimited / 8)) {
        query_.goal = goal;
        query_.goal_thing = thing;
        const auto pin = [this](const Expression& used) { pinned_.insert(used.reads().begin(), used.reads().end()); };
        std::ranges::for_each(domain[goal].conditions, pin);
        pin(domain.travel_cost());
        for (std::size_t i = 0; i < domain.actions().size(); ++i) {
            const ActionInfo& action = domain.actions()[i];
            if (!domain.can_serve(ActionId(i), goal)) continue;
            std::ranges::for_each(action.preconditions, pin);
            pin(action.cost);
            for (const EffectInfo& effect : action.effects) {
                pin(effect.value);
                pinned_.insert(effect.fact);
            }
            if (action.slot.valid()) enabled_by_[domain[action.slot].fact].push_back(&action.enabled);
        }
        // A count can read any slot.
        counts_ = std::ranges::any_of(pinned_, [&](FactId fact) { return domain[fact].kind == FactKind::count; });
    }

    Prospect under(std::span<const SlotState> damage) {
        const State state = damaged(domain_, query_.start, damage);
        if (!domain_[query_.goal].enabled.holds(state)) return {.goal = query_.goal, .enabled = false};
        Query query = query_;
        query.start = state;
        const bool met = domain_.met(query_.goal, state_after(domain_, query, {}, query_.goal_thing));
        const Finding& found = finding_for(damage);
        return {query_.goal, true, found.status, found.cost, met, found.lower_bound, query_.goal_thing};
    }

private:
    struct Finding {
        PlanStatus status = PlanStatus::out_of_budget;
        double cost = 0;
        double lower_bound = 0;
        std::shared_ptr<const std::vector<ThingAction>> steps;
    };

    /// Whether all that the damage does for this goal is to take actions away, so that no plan gets cheaper.
    [[nodiscard]] bool only_disables(const SlotState& damage) const {
        const FactId fact = domain_[damage.slot].fact;
        if (pinned_.contains(fact) || counts_ || detail::reads_any_fact(query_)) return false;
        const State state = damaged(domain_, query_.start, {&damage, 1});
        const auto tests = enabled_by_.find(fact);
        return tests == enabled_by_.end() || std::ranges::none_of(tests->second, [&](const Expression* enabled) {
                   return enabled->holds(state) && !enabled->holds(query_.start);
               });
    }

    const Finding& finding_for(std::span<const SlotState> damage) {
        const State state = damaged(domain_, query_.start, damage);
        const auto [entry, added] = known_.try_emplace(detail::relevant_part(domain_, query_, state));
        Finding& finding = entry->second;
        if (!added) return finding;
        Query query = query_;
        query.start = state;
        // What is known without one part of the damage bounds the answer from above, and may from below.
        for (std::size_t i = 0; i < damage.size(); ++i) {
            const Finding& milder = finding_for(i == 0 ? damage.subspan(1) : damage.first(1));
            const auto cost = milder.steps ? detail::replay(domain_, query, *milder.steps) : std::nullopt;
            if (cost && (!finding.steps || *cost < finding.cost)) {
                finding = {PlanStatus::approximate, *cost, finding.lower_bound, milder.steps};
            }
            if (!only_disables(damage[i])) continue;
            if (cost || milder.status == PlanStatus::no_plan) return finding = milder;
            finding.lower_bound = std::max(finding.lower_bound, milder.lower_bound);
        }
        search(query, finding);
        return finding;
    }

    void search(Query query, Finding& finding) {
        if (spare_ == 0) query.max_nodes /= 100;
        const auto [plan, used] = detail::run_search(search_, domain_, query, detail::Wanted::cheapest);
        spare_ -= std::min(spare_, used);
        finding.lower_bound = std::max(finding.lower_bound, plan.lower_bound);
        if (plan.status == PlanStatus::out_of_budget) return;
        if (plan.status == PlanStatus::approximate && finding.steps && finding.cost <= plan.cost) return;
        finding = {
            plan.status, plan.cost, finding.lower_bound,
            plan.reaches_goal() ? std::make_shared<const std::vector<ThingAction>>(detail::steps_of(plan)) : nullptr};
    }

    const Domain& domain_;
    Query query_;
    Search& search_;
    /// What is left for searches with the whole budget.
    NodeCount spare_;
    /// Facts that the goal's plans read or write other than through `enables`.
    std::set<FactId> pinned_;
    bool counts_ = false;
    std::map<FactId, std::vector<const Expression*>> enabled_by_;
    /// By the part of the start that matters.
    std::map<std::vector<std::uint64_t>, Finding> known_;
};

/// Each of the agent's own, and each of a type's for the things that would rank first. Wanted or not.
std::vector<ThingGoal> goals_to_survey(const Domain& domain, const Query& query) {
    if (query.goal.valid())
        return {{domain.id_of(query.goal), domain[query.goal].thing_type.valid() ? query.goal_thing : Thing::none}};
    const std::vector<RankedGoal> ranked = detail::candidates_of(domain, query);
    std::vector<ThingGoal> goals;
    for (std::size_t i = 0; i < domain.goals().size(); ++i) {
        const GoalId goal = domain.id_of(GoalId(i));
        if (!domain[goal].thing_type.valid()) goals.push_back({goal});
        const std::size_t end = goals.size() + detail::most_listed_things;
        const auto add = [&](Thing thing) {
            if (goals.size() < end && std::ranges::count(goals, ThingGoal{goal, thing}) == 0)
                goals.push_back({goal, thing});
        };
        for (const RankedGoal& one : ranked) {
            if (one.goal == goal && !one.met) add(one.thing);
        }
        std::ranges::for_each(detail::known_things(domain, query, domain[goal].thing_type), add);
    }
    return goals;
}

/// The cases, with no goals yet.
std::vector<DamageCase> kinds_of_damage(const Domain& domain, StateView start) {
    const std::optional<Expression> death = death_condition(domain);
    std::vector<DamageCase> cases;
    const auto add = [&](std::vector<SlotState> slots) {
        const bool fatal = death && death->holds(damaged(domain, start, slots));
        cases.push_back({std::move(slots), {}, fatal});
    };
    std::vector<SlotState> breakable;
    for (std::size_t i = 0; i < domain.slots().size(); ++i) {
        const FactId fact = domain.slots()[i].fact;
        const std::size_t states = domain[fact].values.size();
        for (std::size_t state = 0; state < states; ++state) {
            if (static_cast<double>(state) == domain.get(start, fact)) continue;
            add({{domain.id_of(SlotId(i)), domain.id_of(fact, EnumValue(state))}});
            if (state + 1 == states && !cases.back().fatal) breakable.push_back(cases.back().slots.front());
        }
    }
    for (std::size_t a = 0; a < breakable.size(); ++a) {
        for (std::size_t b = a + 1; b < breakable.size(); ++b) add({breakable[a], breakable[b]});
    }
    return cases;
}

}  // namespace

std::string_view to_string(Impact impact) {
    constexpr std::array<std::string_view, 5> names{"lost", "dearer", "cheaper", "gained", "unknown"};
    return names[static_cast<std::size_t>(impact)];
}

Result<DamageReport> damage_report(const Domain& domain, const Query& query) {
    if (const auto valid = detail::check_query(domain, query); !valid) return valid.error();
    const detail::Scenario scenario(domain, query);
    Query exact = scenario.query();
    // Only cheapest plans can be compared.
    exact.weight = 1;
    DamageReport report{.cases = kinds_of_damage(domain, exact.start)};
    Search search;
    for (const auto& [goal, thing] : goals_to_survey(domain, exact)) {
        GoalSurvey survey(domain, exact, goal, thing, search);
        const Prospect before = report.baseline.emplace_back(survey.under({}));
        for (DamageCase& one : report.cases) {
            if (query.cancelled != nullptr && (*query.cancelled)()) break;
            const Prospect after = one.fatal ? Prospect{.goal = goal, .thing = thing} : survey.under(one.slots);
            if (const auto impact = impact_between(before, after)) one.goals.push_back({*impact, before, after});
        }
    }
    return report;
}

}  // namespace ploy::explain
