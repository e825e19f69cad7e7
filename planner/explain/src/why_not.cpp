#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/search/detail/goal_weigher.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/plan_walk.hpp"
#include "restrictions.hpp"
#include "scenario.hpp"
#include "trace.hpp"

namespace ploy::explain {
namespace {

bool is_case_of(const ThingAction& asked, const Step& step) {
    return step.action == asked.action && (asked.thing == Thing::none || step.thing == asked.thing);
}

/// Asked of any thing of a type, a need is unmet if it holds for none.
std::vector<Reason> unmet_needs(const detail::Analysis& analysis, const Query& query, const ThingAction& step) {
    const Domain& domain = analysis.domain();
    const ActionInfo& action = domain[step.action];
    const Thing thing = action.thing_type.valid() ? step.thing : Thing::none;
    std::vector<State> starts;
    for (const Thing one : action.thing_type.valid() && thing == Thing::none
                               ? detail::unlike_things(domain, query, action.thing_type)
                               : std::vector{thing})
        starts.push_back(detail::start_with(domain, query, one));
    if (starts.empty()) return {};

    const auto named = [&](std::string words) {
        return detail::with_name_of(domain, query.among.things, thing, std::move(words));
    };
    std::vector<Reason> unmet;
    for (const detail::Need& need : analysis.needs_of(step.action)) {
        if (std::ranges::any_of(starts, [&](const State& start) { return need.test.holds(start); })) continue;
        const std::vector<FactId> facts = analysis.culprits(need.test, starts.front());
        const std::string now = facts.empty() ? "" : ", but " + detail::values_among(domain, query, facts, thing);
        unmet.push_back({named(text::quote(action.name) + " needs " + need.words) + now, 0,
                         facts.empty() ? FactId() : facts.front(), step.action, need.path, false, thing});
    }
    State after;
    if (const Attempt attempt = domain.apply(step.action, starts.front(), after);
        !attempt && unmet.empty() && starts.size() == 1) {
        unmet.push_back({.message = named(domain.describe(step.action, attempt)),
                         .action = step.action,
                         .path = action.path,
                         .thing = thing});
    }
    return unmet;
}

/// The goal that the agent plans for or, failing that, the first that it tries.
ThingGoal goal_in_question(const Domain& domain, const Query& query, const Plan& plan) {
    if (query.goal.valid()) return {query.goal, domain[query.goal].thing_type.valid() ? query.goal_thing : Thing::none};
    if (plan.goal.valid()) return {plan.goal, plan.goal_thing};
    const std::vector<RankedGoal> ranked = detail::candidates_of(domain, query);
    const auto first = std::ranges::find_if(ranked, [&](const RankedGoal& one) {
        return !one.met && ploy::detail::find_taken(query, {one.goal, one.thing}) == nullptr;
    });
    return first == ranked.end() ? ThingGoal() : ThingGoal{first->goal, first->thing};
}

/// Whether the plan would still work with the step struck out.
bool is_padding(const Domain& domain, const Query& query, const Plan& plan, const ThingAction& asked) {
    std::vector<ThingAction> rest;
    for (const Step& step : plan.steps) {
        if (!is_case_of(asked, step)) rest.push_back({step.action, step.thing});
    }
    return detail::replay(domain, query, rest).has_value();
}

double travel_in(const Plan& plan) {
    double travel = 0;
    for (const Step& step : plan.steps) travel += step.travel;
    return travel;
}

/// " (5 more for travel, and 2 less for the rest)", or nothing if the travel costs the same.
std::string travel_remark(const WhyNot& answer) {
    if (answer.extra_travel == 0) return {};
    if (detail::same_cost(answer.extra_travel, answer.extra_cost)) return " (all of it travel)";
    const auto difference = [](double extra) {
        return text::rounded(std::abs(extra)) + (extra < 0 ? " less" : " more");
    };
    return " (" + difference(answer.extra_travel) + " for travel, and " +
           difference(answer.extra_cost - answer.extra_travel) + " for the rest)";
}

/// Answers for the steps that one question may mean.
class Inquiry {
public:
    /// The query is a Scenario's, and `plan` is its answer.
    Inquiry(const Domain& domain, const Query& query, const Plan& plan, const HolderNames& holders)
        : domain_(domain),
          things_(query.among.things),
          goal_(goal_in_question(domain, query, plan)),
          query_(domain, query, goal_.goal, goal_.thing),
          plan_(plan),
          holders_(holders),
          analysis_(domain) {}

    [[nodiscard]] WhyNot about_step(const ThingAction& step) const {
        WhyNot answer{.plan = plan_, .unmet = unmet_needs(analysis_, query_, step), .step = step};
        const std::string name = name_of_step(step);
        const auto used = std::ranges::find_if(plan_.steps, [&](const Step& one) { return is_case_of(step, one); });
        if (used != plan_.steps.end()) {
            conclude(answer, Standing::in_plan,
                     name + " is in the plan, as step " + std::to_string(used - plan_.steps.begin() + 1));
        } else if (const auto bar = detail::bar_to(domain_, query_, step, holders_)) {
            rule_out(answer, name, *bar, domain_[step.action].path);
        } else {
            detail::BudgetedSearch searcher(domain_, query_);
            answer.reasons = detail::trace_action(analysis_, query_, step, searcher).reasons;
            if (!answer.reasons.empty()) {
                conclude(answer, Standing::never_applies,
                         name + " does not apply, and no sequence of actions makes it apply");
            } else if (!goal_.goal.valid()) {
                answer.message = name + " is not needed: no goal is both wanted and unmet";
            } else {
                weigh_against_plan(answer);
            }
        }
        detail::give_keys(domain_, answer.unmet);
        detail::give_keys(domain_, answer.reasons);
        return answer;
    }

    [[nodiscard]] WhyNot about_thing(Thing thing) const {
        if (const auto used = std::ranges::find(plan_.steps, thing, &Step::thing); used != plan_.steps.end())
            return about_step({used->action, thing});
        const ThingTypeId type = things_->type_of(thing);
        const std::string name = text::quote(things_->name(thing));
        WhyNot best{
            .message = name + " is of no use: the agent has no action for it", .plan = plan_, .step = {{}, thing}};
        if (!domain_[type].known) {
            rule_out(best, name, detail::bar_to(domain_, query_, best.step, holders_).value_or(""), domain_[type].path);
            return best;
        }
        std::pair<int, double> nearest{INT_MAX, 0};
        for (std::size_t i = 0; i < domain_.actions().size(); ++i) {
            if (type_needed(domain_, ActionId(i), things_) != type) continue;
            WhyNot answer = about_step({domain_.id_of(ActionId(i)), thing});
            const std::pair distance{distance_from_use(answer), answer.extra_cost};
            if (distance >= nearest) continue;
            nearest = distance;
            best = std::move(answer);
        }
        return best;
    }

private:
    static void conclude(WhyNot& answer, Standing standing, std::string message) {
        answer.standing = standing;
        answer.message = std::move(message);
    }

    static void rule_out(WhyNot& answer, const std::string& name, const std::string& cause, const Path& path) {
        conclude(answer, Standing::never_applies, "no plan can use " + name);
        answer.reasons.push_back(
            {.message = cause, .action = answer.step.action, .path = path, .root = true, .thing = answer.step.thing});
    }

    [[nodiscard]] std::string name_of_step(const ThingAction& step) const {
        return text::quote(describe(domain_, {step.action, 0, 1, step.thing}, things_));
    }

    /// A step that would help but cannot be taken tells more about its thing than one that can but adds nothing.
    [[nodiscard]] int distance_from_use(const WhyNot& answer) const {
        if (answer.alternative) return is_padding(domain_, query_, *answer.alternative, answer.step) ? 4 : 0;
        if (answer.standing == Standing::out_of_budget) return 1;
        if (answer.standing == Standing::dead_end) return 2;
        return answer.standing == Standing::never_applies && domain_.can_serve(answer.step.action, goal_.goal) ? 3 : 5;
    }

    [[nodiscard]] std::string waiting_remark(const Plan& plan) const {
        std::string remark;
        for (const Step& step : plan.steps) {
            if (step.wait <= 0) continue;
            const double cooling = query_.overlay != nullptr ? query_.overlay->wait(step.action) : 0;
            const auto seat = std::ranges::find_if(query_.among.claims, [&](const ThingClaim& claim) {
                return claim.thing == step.thing && claim.kind == ThingClaim::Kind::seat &&
                       claim.claimant != query_.among.asker;
            });
            if (cooling > 0 || seat == query_.among.claims.end()) {
                remark += "; " + text::quote(domain_[step.action].name) + " is cooling for " + text::rounded(cooling) +
                          " s more";
            } else {
                remark += "; " + text::quote(things_->name(step.thing)) + " is claimed by " +
                          detail::holder_of(*seat, things_, holders_);
            }
            remark += ", and the wait costs " + text::rounded(step.wait);
        }
        return remark;
    }

    void weigh_against_plan(WhyNot& answer) const {
        const std::string name = name_of_step(answer.step);
        const std::string goal = text::quote(name_of(domain_, things_, goal_));
        if (domain_.met(goal_.goal, detail::start_with(domain_, query_, goal_.thing)))
            return conclude(answer, Standing::no_use, name + " is not needed: " + goal + " is already met");
        const bool holds = detail::holds_goals(query_);
        if (!holds && !domain_.can_serve(answer.step.action, goal_.goal))
            return conclude(answer, Standing::no_use,
                            name + " is of no use to " + goal + ": nothing that it changes helps");
        Query query = static_cast<const Query&>(query_);
        query.via = answer.step.action;
        query.via_thing = answer.step.thing;
        const Plan with = find_plan(domain_, query).value();
        if (with.status == PlanStatus::no_plan) {
            detail::BudgetedSearch searcher(domain_, query);
            answer.reasons = detail::restrictions_to_blame(domain_, query, holders_, searcher);
            return conclude(answer, Standing::dead_end,
                            plan_.status == PlanStatus::no_plan ? goal + " has no plan, with or without " + name
                                                                : "no plan that uses " + name + " reaches " + goal +
                                                                      (holds ? " and leaves the held goals met" : ""));
        }
        if (with.status == PlanStatus::out_of_budget || !plan_.reaches_goal()) {
            return conclude(answer, Standing::out_of_budget,
                            "the budget ran out before plans with and without " + name + " were found");
        }
        compare_with_plan(answer, with, name, goal);
        answer.message +=
            is_padding(domain_, query_, with, answer.step)
                ? "; " + name + " adds nothing to that plan, whose other steps reach the goal by themselves"
                : waiting_remark(with);
    }

    void compare_with_plan(WhyNot& answer, const Plan& with, const std::string& name, const std::string& goal) const {
        answer.alternative = with;
        answer.extra_cost = decimal::subtract(with.cost, plan_.cost);
        if (!detail::same_cost(travel_in(with), travel_in(plan_)))
            answer.extra_travel = decimal::subtract(travel_in(with), travel_in(plan_));
        const std::string costs =
            goal + " with it costs " + text::rounded(with.cost) + ", against " + text::rounded(plan_.cost);
        if (with.status == PlanStatus::approximate || plan_.status == PlanStatus::approximate) {
            const double least_extra = with.lower_bound - plan_.cost;
            const bool is_dearer = least_extra > 0 && !detail::same_cost(with.lower_bound, plan_.cost);
            const std::string lead = is_dearer ? name + " is dearer by at least " + text::rounded(least_extra)
                                               : "the budget did not settle whether " + name + " is dearer";
            return conclude(answer, is_dearer ? Standing::dearer : Standing::out_of_budget,
                            lead + ": the best plan found for " + costs);
        }
        if (detail::same_cost(with.cost, plan_.cost)) {
            return conclude(answer, Standing::as_cheap,
                            "a plan with " + name + " is just as cheap, and the search found another first");
        }
        conclude(answer, Standing::dearer,
                 name + " is dearer by " + text::rounded(with.cost - plan_.cost) + travel_remark(answer) +
                     ": the cheapest plan for " + costs);
    }

    const Domain& domain_;
    const Things* things_;
    ThingGoal goal_;
    detail::GoalQuery query_;
    const Plan& plan_;
    const HolderNames& holders_;
    detail::Analysis analysis_;
};

Result<> check_thing(const Domain& domain, const Things* things, const ThingAction& step) {
    if (step.thing == Thing::none) return {};
    if (things == nullptr || !things->contains(step.thing)) return Error("the thing is not one of the query's");
    if (!step.action.valid() || type_needed(domain, step.action, things) == things->type_of(step.thing)) return {};
    return Error(text::quote(domain[step.action].name) + " cannot be done to " + text::quote(things->name(step.thing)) +
                 ", whose type is " + text::quote(domain[things->type_of(step.thing)].name));
}

}  // namespace

std::string_view to_string(Standing standing) {
    constexpr std::array<std::string_view, 7> names{"in_plan", "never_applies", "no_use",       "dead_end",
                                                    "dearer",  "as_cheap",      "out_of_budget"};
    return names[static_cast<std::size_t>(standing)];
}

Result<WhyNot> why_not(const Domain& domain, const Query& query, ActionId action) {
    return why_not(domain, query, ThingAction{action});
}

Result<WhyNot> why_not(const Domain& domain, const Query& query, const ThingAction& step, const HolderNames& holders) {
    const ThingAction asked{domain.id_of(step.action), step.thing};
    if (!asked.action.valid() && (step.action.valid() || step.thing == Thing::none))
        return Error("the action is not one of this Domain's");
    // Only cheapest plans can be compared.
    Query exact = query;
    exact.weight = 1;
    const auto plan = find_plan(domain, exact);
    if (!plan) return plan.error();
    if (const auto valid = check_thing(domain, query.among.things, asked); !valid) return valid.error();

    const detail::Scenario scenario(domain, exact);
    const Inquiry inquiry(domain, scenario.query(), *plan, holders);
    return asked.action.valid() ? inquiry.about_step(asked) : inquiry.about_thing(asked.thing);
}

}  // namespace ploy::explain
