#include "explain_output.hpp"
#include "plan_output.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

/// Such as `north.dig`, or the type's name for an action that the thing does not have. Empty for an invalid id.
std::string action_name(const Domain& domain, const Things* things, ActionId action, Thing thing) {
    const bool is_its = things != nullptr && things->type_of(thing) == domain[action].thing_type;
    return name_of(domain, things, ThingAction{action, is_its ? thing : Thing::none});
}

std::string thing_name(const Things* things, Thing thing) {
    return things != nullptr && things->contains(thing) ? things->name(thing) : std::string();
}

/// For what has a `goal` and a `thing`.
template <class Item>
std::string goal_name(const Domain& domain, const Things* things, const Item& item) {
    return name_of(domain, things, ThingGoal{item.goal, item.thing});
}

Value fact_value(const Domain& domain, FactId fact, double value) {
    const model::Literal literal = domain.literal(fact, value);
    if (const auto* flag = std::get_if<bool>(&literal)) return *flag;
    const auto* name = std::get_if<std::string>(&literal);
    return name != nullptr ? Value(*name) : json::plain_number(value);
}

Value reasons_json(const Domain& domain, const Things* things, const Origins& origins,
                   std::span<const explain::Reason> reasons) {
    Value::List list;
    for (const explain::Reason& reason : reasons) {
        const json::Origin origin = origins.of(reason.path);
        list.emplace_back(Value::Object{{"depth", std::uint64_t{reason.depth}},
                                        {"action", action_name(domain, things, reason.action, reason.thing)},
                                        {"fact", explain::fact_name(domain, things, reason.fact, reason.thing)},
                                        {"thing", thing_name(things, reason.thing)},
                                        {"message", reason.message},
                                        {"root", reason.root},
                                        {"file", origin.file},
                                        {"path", origin.path.pointer()}});
    }
    return list;
}

void append_blockers(const Domain& domain, const Things* things, const Origins& origins, const explain::NoPlan& failure,
                     Value::List& list) {
    for (const explain::Blocker& blocker : failure.blockers) {
        const json::Origin origin = origins.of(blocker.path);
        list.emplace_back(Value::Object{{"fact", explain::fact_name(domain, things, blocker.fact, blocker.thing)},
                                        {"thing", thing_name(things, blocker.thing)},
                                        {"message", blocker.message},
                                        {"goal", goal_name(domain, things, failure)},
                                        {"file", origin.file},
                                        {"path", origin.path.pointer()}});
    }
}

Value failure_json(const Domain& domain, const Things* things, const Origins& origins, const explain::NoPlan& failure) {
    Value::List blockers;
    append_blockers(domain, things, origins, failure, blockers);
    Value remedy;
    if (failure.remedy) {
        Value::Object settings;
        for (const explain::Change& change : failure.remedy->changes) {
            settings.push_back({explain::fact_name(domain, things, change.fact, change.thing),
                                fact_value(domain, change.fact, change.to)});
        }
        remedy = Value::Object{{"set", std::move(settings)},
                               {"smallest", failure.remedy->smallest},
                               {"plan", plan_json(domain, failure.remedy->plan, things)}};
    }
    return Value::Object{{"goal", goal_name(domain, things, failure)},
                         {"reasons", reasons_json(domain, things, origins, failure.reasons)},
                         {"blockers", std::move(blockers)},
                         {"remedy", std::move(remedy)}};
}

Value prospect_json(const Domain& domain, const Things* things, const explain::Prospect& prospect) {
    Value result = Value::Object{{"goal", goal_name(domain, things, prospect)},
                                 {"enabled", prospect.enabled},
                                 {"status", std::string(to_string(prospect.status))},
                                 {"cost", prospect.has_plan() ? json::plain_number(prospect.cost) : Value()}};
    if (prospect.status == PlanStatus::approximate) result.set("lower_bound", json::plain_number(prospect.lower_bound));
    return result;
}

}  // namespace

Value explanation_json(const Domain& domain, const Things* things, const Origins& origins,
                       const explain::Explanation& explanation) {
    Value::List blockers;
    Value::List failures;
    for (const explain::NoPlan& failure : explanation.failures) {
        if (!explanation.plan.reaches_goal()) append_blockers(domain, things, origins, failure, blockers);
        failures.push_back(failure_json(domain, things, origins, failure));
    }
    Value::List goals;
    for (const explain::GoalFate& goal : explanation.goals) {
        goals.emplace_back(Value::Object{{"name", goal_name(domain, things, goal)},
                                         {"priority", json::plain_number(goal.priority)},
                                         {"fate", std::string(to_string(goal.fate))},
                                         {"message", goal.message}});
        if (goal.cost) goals.back().set("cost", json::plain_number(*goal.cost));
        if (goal.more > 0) goals.back().set("more", std::uint64_t{goal.more});
    }
    Value result = plan_json(domain, explanation.plan, things);
    result.set("blockers", std::move(blockers));
    result.set("goals", std::move(goals));
    result.set("failures", std::move(failures));
    return result;
}

Value why_not_json(const Domain& domain, const Things* things, const Origins& origins, const explain::WhyNot& answer) {
    return Value::Object{
        {"action", name_of(domain, things, answer.step)},
        {"thing", thing_name(things, answer.step.thing)},
        {"standing", std::string(to_string(answer.standing))},
        {"message", answer.message},
        {"extra_cost", answer.alternative ? json::plain_number(answer.extra_cost) : Value()},
        {"extra_travel", answer.alternative ? json::plain_number(answer.extra_travel) : Value()},
        {"alternative", answer.alternative ? plan_json(domain, *answer.alternative, things) : Value()},
        {"unmet", reasons_json(domain, things, origins, answer.unmet)},
        {"reasons", reasons_json(domain, things, origins, answer.reasons)},
    };
}

Value damage_json(const Domain& domain, const Things* things, const explain::DamageReport& report) {
    Value::List baseline;
    for (const explain::Prospect& prospect : report.baseline)
        baseline.push_back(prospect_json(domain, things, prospect));
    Value::List cases;
    for (const explain::DamageCase& one : report.cases) {
        Value::Object settings;
        for (const auto& [slot, state] : one.slots) {
            settings.push_back({domain[slot].name, domain[domain[slot].fact].values[state.index()]});
        }
        Value::List goals;
        for (const explain::GoalImpact& goal : one.goals) {
            goals.emplace_back(prospect_json(domain, things, goal.after))
                .set("impact", std::string(to_string(goal.impact)));
        }
        cases.emplace_back(
            Value::Object{{"set", std::move(settings)}, {"fatal", one.fatal}, {"goals", std::move(goals)}});
    }
    return Value::Object{{"baseline", std::move(baseline)}, {"cases", std::move(cases)}};
}

}  // namespace ploy::cli
