#include <algorithm>
#include <array>
#include <map>

#include "analysis.hpp"
#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/detail/goal_weigher.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"
#include "restrictions.hpp"
#include "scenario.hpp"

namespace ploy::explain {
namespace {

using ploy::detail::Contender;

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
    return {.goal = goal.goal,
            .priority = goal.priority,
            .fate = Fate::chosen,
            .message = "chosen, at cost " + cost_text(plan),
            .cost = plan.cost};
}

GoalFate fate_of_met(const Domain& domain, const RankedGoal& goal) {
    if (domain[goal.goal].hold)
        return {goal.goal, goal.priority, Fate::held, "already met, and held against lower goals"};
    return {goal.goal, goal.priority, Fate::met, "already met"};
}

/// Lists the fates of goals, and counts those of things once enough like them are listed.
class FateList {
public:
    FateList(const Domain& domain, const Query& query)
        : domain_(domain), query_(query), analysis_(domain), weigher_(domain) {}

    void add_named(const Plan& plan) {
        const Thing thing = domain_[query_.goal].thing_type.valid() ? query_.goal_thing : Thing::none;
        State state = detail::start_with(domain_, query_, thing);
        RankedGoal named{query_.goal, priority(query_.goal, state), domain_.met(query_.goal, state)};
        if (const GoalId goal = domain_.id_of(query_.goal); plan.reaches_goal() && weigher_.reads_cost(goal))
            named.priority = weigher_.priority_at(domain_, query_, {goal, thing}, plan.cost, state);
        add(named.met ? fate_of_met(domain_, named) : fate_of_tried(named, plan), thing);
    }

    void add_wanted(const Plan& plan, std::span<const Contender> contenders, const HolderNames& holders) {
        const auto chosen = std::ranges::find(contenders, Contender::Trial::planned, &Contender::trial);
        for (const Contender& one : contenders) {
            RankedGoal goal = one.ranked;
            goal.priority = one.merit.rank;
            if (goal.met) {
                add(fate_of_met(domain_, goal), goal.thing);
            } else if (ploy::detail::find_taken(query_, {goal.goal, goal.thing})) {
                if (goal.thing == Thing::none || !count_if_enough(goal.goal, Fate::taken))
                    add(fate_of_taken(goal, holders), goal.thing);
            } else if (one.trial == Contender::Trial::no_plan) {
                add(fate_of_tried(goal, {.status = PlanStatus::no_plan}), goal.thing);
            } else if (one.trial == Contender::Trial::out_of_budget) {
                add(fate_of_tried(goal, {.status = PlanStatus::out_of_budget}), goal.thing);
            } else {
                add(&one == &*chosen ? fate_of_tried(goal, plan) : fate_of_outranked(one, *chosen), goal.thing);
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
            } else if (!is_wanted(domain_, query_, {goal}, query_.start)) {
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

    [[nodiscard]] std::string why_outranked(const Contender& one, const Contender& chosen) const {
        if (one.trial == Contender::Trial::unlisted) {
            return "not searched for: " + std::to_string(ploy::detail::most_weighed_things) +
                   " other things with this goal looked cheaper";
        }
        const std::string name =
            text::quote(name_of(domain_, query_.among.things, ThingGoal{chosen.ranked.goal, chosen.ranked.thing}));
        const bool is_priced = one.trial == Contender::Trial::planned;
        const std::string cost = (is_priced ? "" : "at least ") + text::rounded(one.cost);
        if (one.merit.rank != chosen.merit.rank) {
            if (!weigher_.reads_cost(one.ranked.goal)) return "outranked by " + name;
            return "outranked by " + name +
                   (is_priced || one.cost > 0 ? ", as its plan costs " + cost : ", whatever its plan costs");
        }
        if (chosen.merit.favoured) return "ties with " + name + ", which is its job already";
        if (one.merit.cost == chosen.merit.cost || !weigher_.breaks_ties(chosen.ranked.goal))
            return "ties with " + name + ", which comes first";
        return "ties with " + name + ", which is cheaper: " + text::rounded(chosen.cost) + " against " + cost;
    }

    [[nodiscard]] GoalFate fate_of_outranked(const Contender& one, const Contender& chosen) const {
        GoalFate fate{one.ranked.goal, one.merit.rank, Fate::outranked, why_outranked(one, chosen)};
        if (one.trial == Contender::Trial::planned) fate.cost = one.cost;
        return fate;
    }

    GoalFate fate_of_taken(const RankedGoal& goal, const HolderNames& holders) {
        const TakenGoal& taken = *ploy::detail::find_taken(query_, {goal.goal, goal.thing});
        const std::string holder = detail::holder_of({.holder = taken.holder}, query_.among.things, holders);
        const int places = domain_[goal.goal].max_agents.value_or(1);
        GoalFate fate{goal.goal, goal.priority, Fate::taken};
        fate.message = places == 1 ? holder + " has it"
                                   : std::to_string(places) + " others have it, and it is dearest for " + holder;
        fate.message += ", at cost " + text::rounded(taken.cost);
        const Plan plan = *find_plan(domain_, detail::GoalQuery(domain_, query_, goal.goal, goal.thing), search_);
        if (plan.status == PlanStatus::no_plan) fate.message += "; this agent has no plan for it";
        if (!plan.reaches_goal()) return fate;
        fate.cost = plan.cost;
        fate.message += "; for this agent it costs " + cost_text(plan);
        if (plan.cost < taken.cost) fate.message += ", which has not been enough to take it over";
        return fate;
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
            if (is_wanted(domain_, query_, {goal, thing}, state) || count_if_enough(goal, Fate::not_wanted)) continue;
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
    ploy::detail::GoalWeigher weigher_;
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

Result<Choice> why_this_goal(const Domain& domain, const Query& query, const HolderNames& holders) {
    Search search;
    std::vector<Contender> contenders;
    const bool chooses = !query.goal.valid() && query.conditions.empty();
    const auto plan =
        chooses ? ploy::detail::choose_goal(domain, query, search, contenders) : find_plan(domain, query, search);
    if (!plan) return plan.error();
    const detail::Scenario scenario(domain, query);
    FateList fates(domain, scenario.query());
    if (query.goal.valid()) {
        fates.add_named(*plan);
    } else {
        fates.add_wanted(*plan, contenders, holders);
        fates.add_the_rest();
    }
    return Choice{*plan, std::move(fates).take()};
}

}  // namespace ploy::explain
