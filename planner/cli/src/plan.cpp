#include "ploy/search/plan.hpp"

#include <algorithm>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "plan_output.hpp"
#include "ploy/core/text.hpp"

namespace ploy::cli {
namespace {

void print_lack_of_plan(const Domain& domain, const Query& query, const Plan& plan) {
    const auto name = [&](GoalId goal, Thing thing) {
        return text::quote(name_of(domain, query.among.things, ThingGoal{goal, thing}));
    };
    const std::string goal = plan.goal.valid() ? " for " + name(plan.goal, plan.goal_thing) : "";
    if (plan.status == PlanStatus::out_of_budget) {
        print_line("Out of budget" + goal + " after " + counted(plan.expanded, "node") +
                   "; there may still be a plan.");
        return print_budget_advice(domain, query, plan.goal);
    }
    std::vector<RankedGoal> ranked;
    rank_goals(domain, query, ranked);
    std::erase_if(ranked, [](const RankedGoal& one) { return one.met; });
    if (query.goal.valid()) ranked = {{.goal = query.goal, .thing = query.goal_thing}};
    const auto unmet = [&](std::size_t index) { return name(ranked[index].goal, ranked[index].thing); };
    print_line(ranked.empty() ? "No plan: no goal is both wanted and unmet."
                              : "No plan for " + text::list_phrases(ranked.size(), "or", unmet) + ".");
    if (std::ranges::count(domain.facts(), model::FactSource::sense, &FactInfo::source) > 0) {
        print_line("No sense runs here, so a sensed fact has its `initial` value unless --set gives another.");
    }
    print_line("`ploy explain`, with the same arguments, says why.");
}

Exit run_plan(Question& question) {
    const auto file = question.loader.load_one(question.file);
    if (!file) return refuse(file.error());
    const auto situation = question.situation(*file);
    if (!situation) return refuse(situation.error());
    const Domain& domain = situation->domain;
    const Query query = question.query(*situation);
    const auto plan = find_plan(domain, query);
    if (!plan) return refuse(plan.error());

    report_faults(file->source, domain, query, *plan);
    if (question.json) {
        print_json(plan_json(domain, *plan, query.among.things));
    } else if (plan->reaches_goal()) {
        print_plan(domain, query, *plan);
    } else {
        print_lack_of_plan(domain, query, *plan);
    }
    if (!question.json) print_notes_on_things(file->document, domain, query, *plan);
    return exit_for(plan->status);
}

}  // namespace

Command plan_command() {
    const auto question = std::make_shared<Question>();
    return {"plan", "Find an agent's cheapest plan, and show what each step costs and changes",
            "Exit status: 0 a plan; 1 no plan; 2 bad input; 3 the budget ran out.\n\n"
            "Examples:\n  ploy plan robot.ploy.json --set left_arm=broken --goal win\n"
            "  ploy plan miners.ploy.json --in valley --position 0,10 --set north.ore=3",
            question->options(), [question] { return run_plan(*question); }};
}

}  // namespace ploy::cli
