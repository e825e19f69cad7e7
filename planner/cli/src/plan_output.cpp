#include "plan_output.hpp"

#include "output.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

std::string step_notes(const Domain& domain, const Things* things, const Step& step,
                       std::span<const explain::Change> changes) {
    std::string notes;
    const auto add = [&](const std::string& note) { notes += (notes.empty() ? "" : ", ") + note; };
    for (const auto& [fact, from, to, thing] : changes) {
        const std::string name = explain::fact_name(domain, things, fact, thing);
        if (domain[fact].type == model::FactType::boolean) {
            add(to > 0 ? name : "not " + name);
        } else {
            add(name + ' ' + explain::value_text(domain, fact, from) + " -> " + explain::value_text(domain, fact, to));
        }
    }
    if (changes.empty()) add("nothing");
    std::vector<std::string> parts;
    if (step.travel > 0) parts.push_back("travel costs " + text::rounded(step.travel));
    if (step.wait > 0) parts.push_back("waiting costs " + text::rounded(step.wait));
    return parts.empty() ? notes : notes + " (" + text::join(parts, ", ") + ")";
}

}  // namespace

Value plan_json(const Domain& domain, const Plan& plan, const Things* things) {
    Value::List steps;
    for (const Step& step : plan.steps)
        steps.emplace_back(name_of(domain, things, ThingAction{step.action, step.thing}));
    Value result = Value::Object{
        {"status", std::string(to_string(plan.status))},
        {"goal", plan.goal.valid() ? Value(name_of(domain, things, ThingGoal{plan.goal, plan.goal_thing})) : Value()},
        {"cost", plan.reaches_goal() ? json::plain_number(plan.cost) : Value()},
        {"steps", std::move(steps)},
        {"expanded", plan.expanded},
    };
    if (plan.status == PlanStatus::approximate) result.set("lower_bound", json::plain_number(plan.lower_bound));
    return result;
}

void print_plan(const Domain& domain, const Query& query, const Plan& plan, const std::string& title) {
    const Things* things = query.among.things;
    const std::string goal = text::quote(name_of(domain, things, ThingGoal{plan.goal, plan.goal_thing}));
    if (plan.steps.empty()) return print_line(goal + " is already met: no steps, cost 0.");
    const bool weighted = query.weight > 1 && plan.status == PlanStatus::found;
    print_line(title + ' ' + goal + ": " + counted(plan.steps.size(), "step") + ", cost " + explain::cost_text(plan) +
               (weighted ? ", at most " + text::rounded(query.weight) + " times the cheapest" : ""));
    print_line();
    constexpr auto right = Table::Align::right;
    Table table({{"", right}, {"action"}, {"cost", right}, {"total", right}, {"changes"}});
    const std::vector<explain::WalkedStep> walked = explain::walk(domain, query, plan);
    for (const StepRun& run : runs_of(plan.steps)) {
        const explain::WalkedStep whole = explain::fold(walked, run);
        table.add({std::to_string(run.first + 1), describe(domain, run, things), text::rounded(whole.step.cost),
                   text::rounded(whole.total),
                   step_notes(domain, things, whole.step, explain::changes_of(domain, whole))});
    }
    table.print();
}

void print_notes_on_things(const model::Document& document, const Domain& domain, const Query& query,
                           const Plan& plan) {
    const Things* things = query.among.things;
    if (document.thing_types.empty()) return;
    if (things == nullptr) {
        std::vector<std::string_view> scenes;
        for (const model::Scene& scene : document.scenes) {
            if (!scene.things.empty()) scenes.emplace_back(scene.name);
        }
        print_line();
        return print_wrapped(
            "", "The file has thing types, but there are no things here without --in SCENE. " +
                    (scenes.empty() ? "No scene has `things` yet." : "Try " + text::list(scenes, "or") + '.'));
    }
    std::vector<std::string_view> unknown;
    for (std::size_t i = 0; i < domain.thing_types().size(); ++i) {
        const ThingTypeInfo& type = domain.thing_types()[i];
        if (!type.known && things->count(ThingTypeId(i)) > 0) unknown.emplace_back(type.name);
    }
    if (unknown.empty() || plan.status != PlanStatus::no_plan) return;
    print_line();
    print_wrapped("", "The `knows` of " + text::quote(domain.agent().name) + " leaves out " + text::list(unknown) +
                          ", so it cannot use such things.");
}

void print_budget_advice(const Domain& domain, const Query& query, GoalId goal) {
    print_wrapped("", explain::budget_advice(domain, query, goal) +
                          " Or raise --max-nodes, and the agent's `max_nodes` in the game to match.");
}

void report_faults(const json::SourceMap& source, const Domain& domain, const Query& query, const Plan& plan) {
    Diagnostics warnings = explain::arithmetic_faults(domain, query, plan);
    std::ranges::move(explain::doomed_steps(domain, query, plan), std::back_inserter(warnings));
    source.locate(warnings);
    report(warnings);
}

}  // namespace ploy::cli
