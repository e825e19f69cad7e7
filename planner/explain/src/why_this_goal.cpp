#include <algorithm>
#include <array>
#include <map>

#include "analysis.hpp"
#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"
#include "scenario.hpp"

namespace ploy::explain {
namespace {

GoalFate fate_of_unwanted(const detail::Analysis& analysis, GoalId goal, double priority, StateView state) {
    const Domain& domain = analysis.domain();
    const GoalInfo& info = domain[goal];
    GoalFate fate{goal, priority, Fate::not_wanted};
    if (!info.enabled.holds(state)) {
        fate.fate = Fate::disabled;
        fate.fact = domain[info.slot].fact;
        fate.message = "not enabled while " + detail::values_of(domain, {&fate.fact, 1}, state);
        return fate;
    }
    const auto unmet = std::ranges::find_if_not(info.when, [&](const Expression& one) { return one.holds(state); });
    const std::vector<FactId> culprits = analysis.culprits(*unmet, state);
    fate.message = "wanted only when " + text::quote(unmet->text());
    if (!culprits.empty()) {
        fate.fact = culprits.front();
        fate.message += ", and " + detail::values_of(domain, culprits, state);
    }
    return fate;
}

GoalFate fate_of_tried(const RankedGoal& goal, const Plan& plan) {
    if (plan.status == PlanStatus::no_plan) return {goal.goal, goal.priority, Fate::no_plan, "has no plan"};
    if (plan.status == PlanStatus::out_of_budget) {
        return {goal.goal, goal.priority, Fate::out_of_budget,
                "its search ran out of budget; there may still be a plan"};
    }
    return {goal.goal, goal.priority, Fate::chosen, "chosen, at cost " + cost_text(plan)};
}

GoalFate fate_of_met(const Domain& domain, const RankedGoal& goal) {
    if (domain[goal.goal].hold)
        return {goal.goal, goal.priority, Fate::held, "already met, and held against lower goals"};
    return {goal.goal, goal.priority, Fate::met, "already met"};
}

/// Lists the fates of goals, and counts those of things once enough like them are listed.
class FateList {
public:
    FateList(const Domain& domain, const Query& query) : domain_(domain), query_(query), analysis_(domain) {}

    void add_named(const Plan& plan) {
        const Thing thing = domain_[query_.goal].thing_type.valid() ? query_.goal_thing : Thing::none;
        const State state = detail::start_with(domain_, query_, thing);
        const RankedGoal named{query_.goal, priority(query_.goal, state), domain_.met(query_.goal, state)};
        add(named.met ? fate_of_met(domain_, named) : fate_of_tried(named, plan), thing);
    }

    void add_wanted(const Plan& plan) {
        std::vector<GoalId> held(query_.held.begin(), query_.held.end());
        std::vector<ThingGoal> held_of_things(query_.among.held.begin(), query_.among.held.end());
        std::optional<RankedGoal> chosen;
        for (const RankedGoal& goal : detail::candidates_of(domain_, query_)) {
            if (goal.met) {
                add(fate_of_met(domain_, goal), goal.thing);
                if (domain_[goal.goal].hold && goal.thing == Thing::none) held.push_back(goal.goal);
                if (domain_[goal.goal].hold && goal.thing != Thing::none)
                    held_of_things.push_back({goal.goal, goal.thing});
            } else if (chosen) {
                add(fate_of_outranked(goal, *chosen), goal.thing);
            } else if (plan.status == PlanStatus::no_plan ||
                       (plan.goal == goal.goal && plan.goal_thing == goal.thing)) {
                add(fate_of_tried(goal, plan), goal.thing);
                if (plan.reaches_goal()) chosen = goal;
            } else {
                add(fate_of_passed_over(goal, held, held_of_things), goal.thing);
            }
        }
    }

    void add_the_rest() {
        for (std::size_t i = 0; i < domain_.goals().size(); ++i) {
            const GoalId goal(i);
            if (detail::is_switched_off(query_, goal)) {
                add({goal, priority(goal, query_.start), Fate::disabled, "switched off by the game"}, Thing::none);
            } else if (domain_[goal].thing_type.valid()) {
                add_unwanted_of_things(goal);
            } else if (!domain_.wanted(goal, query_.start)) {
                add(fate_of_unwanted(analysis_, goal, priority(goal, query_.start), query_.start), Thing::none);
            }
        }
    }

    std::vector<GoalFate> take() && { return std::move(fates_); }

private:
    struct Alike {
        std::size_t listed = 0;
        std::size_t last = 0;
    };

    [[nodiscard]] double priority(GoalId goal, StateView state) const {
        return priority_of(domain_, goal, state, query_.goal_weights);
    }

    [[nodiscard]] GoalFate fate_of_outranked(const RankedGoal& goal, const RankedGoal& chosen) const {
        const std::string name =
            text::quote(name_of(domain_, query_.among.things, ThingGoal{chosen.goal, chosen.thing}));
        return {
            goal.goal, goal.priority, Fate::outranked,
            goal.priority == chosen.priority ? "ties with " + name + ", which comes first" : "outranked by " + name};
    }

    /// Only a search for it alone shows whether it has no plan or ran out of budget.
    GoalFate fate_of_passed_over(const RankedGoal& goal, std::span<const GoalId> held,
                                 std::span<const ThingGoal> held_of_things) {
        Query own = query_;
        own.goal = goal.goal;
        own.goal_thing = goal.thing;
        own.held = held;
        own.among.held = held_of_things;
        const bool none = find_plan(domain_, own, search_)->status == PlanStatus::no_plan;
        return fate_of_tried(goal, {.status = none ? PlanStatus::no_plan : PlanStatus::out_of_budget});
    }

    void add_unwanted_of_things(GoalId goal) {
        const ThingTypeId type = domain_[goal].thing_type;
        const std::vector<Thing> known = detail::known_things(domain_, query_, type);
        if (known.empty()) {
            add({goal, priority(goal, query_.start), Fate::not_wanted, detail::why_none(domain_, query_, type)},
                Thing::none);
        }
        const auto reads_count_of_self = [&](const Expression& when) {
            return std::ranges::any_of(when.reads(), [&](FactId fact) {
                return analysis_.counted(fact) != nullptr && analysis_.counted(fact)->self.valid();
            });
        };
        const bool recounts = std::ranges::any_of(domain_[goal].when, reads_count_of_self);
        State state(query_.start);
        for (const Thing thing : known) {
            detail::bind_as_known(domain_, query_, thing, state);
            if (recounts) state = detail::start_with(domain_, query_, thing);
            if (domain_.wanted(goal, state) || count_if_enough(goal, Fate::not_wanted)) continue;
            state = detail::start_with(domain_, query_, thing);
            GoalFate fate = fate_of_unwanted(analysis_, goal, priority(goal, state), state);
            fate.message = detail::with_name_of(domain_, query_.among.things, thing, std::move(fate.message));
            add(std::move(fate), thing);
        }
    }

    bool count_if_enough(GoalId goal, Fate fate) {
        const Alike& alike = alike_[{goal.index(), fate}];
        if (alike.listed < detail::most_listed_things) return false;
        ++fates_[alike.last].more;
        return true;
    }

    void add(GoalFate fate, Thing thing) {
        fate.thing = thing;
        if (thing != Thing::none) {
            if (count_if_enough(fate.goal, fate.fate)) return;
            Alike& alike = alike_[{fate.goal.index(), fate.fate}];
            alike = {alike.listed + 1, fates_.size()};
        }
        fates_.push_back(std::move(fate));
    }

    const Domain& domain_;
    Query query_;
    detail::Analysis analysis_;
    Search search_;
    std::vector<GoalFate> fates_;
    std::map<std::pair<std::size_t, Fate>, Alike> alike_;
};

}  // namespace

std::string_view to_string(Fate fate) {
    constexpr std::array<std::string_view, 9> names{"chosen",  "met",           "held",      "disabled", "not_wanted",
                                                    "no_plan", "out_of_budget", "outranked", "taken"};
    return names[static_cast<std::size_t>(fate)];
}

Result<Choice> why_this_goal(const Domain& domain, const Query& query, const HolderNames& /*holders*/) {
    const auto plan = find_plan(domain, query);
    if (!plan) return plan.error();
    const detail::Scenario scenario(domain, query);
    FateList fates(domain, scenario.query());
    if (query.goal.valid()) {
        fates.add_named(*plan);
    } else {
        fates.add_wanted(*plan);
        fates.add_the_rest();
    }
    return Choice{*plan, std::move(fates).take()};
}

}  // namespace ploy::explain
