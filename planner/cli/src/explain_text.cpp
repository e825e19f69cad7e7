#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "explain_output.hpp"
#include "output.hpp"
#include "plan_output.hpp"
#include "ploy/core/text.hpp"

namespace ploy::cli {
namespace {

/// A longer trace shows only the lines that lead to a root cause.
constexpr std::size_t most_trace_lines = 14;
/// If those are still too many, the middle ones are left out.
constexpr std::size_t lines_at_each_end = 15;
constexpr std::size_t most_steps = 30;
constexpr std::size_t deepest_indent = 12;

std::vector<const explain::Reason*> ways_to_roots(std::span<const explain::Reason> reasons) {
    std::vector<const explain::Reason*> kept;
    std::size_t depth_below = 0;
    for (const auto& reason : std::views::reverse(reasons)) {
        if (reasons.size() > most_trace_lines && !reason.root && reason.depth >= depth_below && reason.depth > 0)
            continue;
        kept.push_back(&reason);
        depth_below = reason.depth;
    }
    std::ranges::reverse(kept);
    return kept;
}

void print_reasons(std::span<const explain::Reason> reasons) {
    const auto kept = ways_to_roots(reasons);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (i == lines_at_each_end && kept.size() > 2 * lines_at_each_end + 1) {
            print_line("  ... " + counted(kept.size() - 2 * lines_at_each_end, "more line") + " ...");
            i = kept.size() - lines_at_each_end;
        }
        const std::string indent(2 + 2 * std::min(kept[i]->depth, deepest_indent), ' ');
        print_wrapped(indent + (kept[i]->root ? "! " : "- "), kept[i]->message);
    }
    if (kept.size() < reasons.size()) print_line("  The other ways lead back to these; --json gives them all.");
}

/// For what has a `goal` and a `thing`.
template <class Item>
std::string goal_text(const Domain& domain, const Things* things, const Item& item) {
    return name_of(domain, things, ThingGoal{item.goal, item.thing});
}

/// In quotes if a shell would not take it as one word.
std::string as_argument(const std::string& words) {
    if (words.find_first_of(" \t\"'\\$`&|;<>()[]{}*?!~") == std::string::npos) return words;
    std::string quoted = "'";
    for (const char letter : words) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + '\'';
}

void print_remedy(const Domain& domain, const Things* things, const explain::Remedy& remedy) {
    std::string settings;
    for (const explain::Change& change : remedy.changes) {
        settings += " --set " + as_argument(explain::fact_name(domain, things, change.fact, change.thing) + '=' +
                                            model::to_text(domain.literal(change.fact, change.to)));
    }
    if (remedy.plan.steps.empty()) return print_line("  The only change found meets the goal outright:" + settings);
    print_line((remedy.smallest ? "  The smallest change that gives a plan:" : "  A change that gives a plan:") +
               settings);
    std::vector<StepRun> runs = runs_of(remedy.plan.steps);
    const std::string more = runs.size() > most_steps ? ", ..." : "";
    runs.resize(std::min(runs.size(), most_steps));
    const std::string steps = text::join(runs, ", ", [&](const StepRun& run) { return describe(domain, run, things); });
    print_wrapped("  The plan is then: ", steps + more + " (cost " + text::rounded(remedy.plan.cost) + ")");
}

void print_failure(const Domain& domain, const Things* things, const explain::NoPlan& failure) {
    print_line();
    print_line("Why there is no plan for " + text::quote(goal_text(domain, things, failure)) + ":");
    print_reasons(failure.reasons);
    print_line();
    if (failure.remedy) return print_remedy(domain, things, *failure.remedy);
    print_line("  No change of facts was found that gives a plan, leaving aside any that meets the goal outright.");
}

std::string cost_of(const explain::Prospect& prospect) {
    return (prospect.status == PlanStatus::approximate ? "at most " : "") + text::rounded(prospect.cost);
}

std::string prospect_text(const explain::Prospect& prospect) {
    if (!prospect.enabled) return "not enabled";
    if (prospect.has_plan()) return prospect.met ? "already met" : "cost " + cost_of(prospect);
    return prospect.status == PlanStatus::no_plan ? "no plan" : "out of budget";
}

std::string impact_text(const explain::GoalImpact& goal) {
    const std::string lead = std::string(to_string(goal.impact)) + ": ";
    if (!goal.before.has_plan() || !goal.after.has_plan()) return lead + prospect_text(goal.after);
    return lead + cost_of(goal.before) + " -> " + cost_of(goal.after);
}

std::string states_text(const Domain& domain, std::span<const explain::SlotState> slots) {
    std::string states;
    for (const auto& [slot, state] : slots) {
        states +=
            (states.empty() ? "" : ", ") + domain[slot].name + ' ' + domain[domain[slot].fact].values[state.index()];
    }
    return states;
}

void print_damage_cases(const Domain& domain, const Things* things, const explain::DamageReport& report) {
    print_line("With one part in another state:");
    print_line();
    Table singles({{"slot"}, {"goal"}, {"impact"}});
    Table pairs({{"slots"}, {"goal"}, {"impact"}});
    std::set<std::tuple<SlotId, EnumValue, GoalId, Thing, std::string>> alone;
    std::size_t pair_count = 0;
    bool pairs_matter = false;
    for (const explain::DamageCase& one : report.cases) {
        std::string states = states_text(domain, one.slots);
        pair_count += one.slots.size() - 1;
        if (one.fatal) {
            (one.slots.size() == 1 ? singles : pairs).add({states, "", "destroyed"});
            pairs_matter = pairs_matter || one.slots.size() > 1;
            continue;
        }
        if (one.slots.size() == 1 && one.goals.empty()) singles.add({states, "", "none"});
        for (const explain::GoalImpact& goal : one.goals) {
            const auto outcome = [&](const explain::SlotState& part) {
                return std::tuple(part.slot, part.state, goal.after.goal, goal.after.thing, impact_text(goal));
            };
            if (one.slots.size() == 1) {
                alone.insert(outcome(one.slots[0]));
                singles.add({std::exchange(states, ""), goal_text(domain, things, goal.after), impact_text(goal)});
            } else if (!alone.contains(outcome(one.slots[0])) && !alone.contains(outcome(one.slots[1]))) {
                pairs.add({std::exchange(states, ""), goal_text(domain, things, goal.after), impact_text(goal)});
                pairs_matter = true;
            }
        }
    }
    singles.print();
    if (pair_count == 0) return;
    print_line();
    if (!pairs_matter) return print_line("No two broken parts do more harm together than one of them alone.");
    print_line("With two parts broken, where that differs from either alone:");
    print_line();
    pairs.print();
}

}  // namespace

void print_explanation(const Domain& domain, const Query& query, const explain::Explanation& explanation) {
    if (explanation.goals.empty())
        return print_line("The agent " + text::quote(domain.agent().name) + " has no goals, so it never plans.");
    const Things* things = query.among.things;
    Table table({{"goal"}, {"priority", Table::Align::right}, {"fate"}});
    for (const explain::GoalFate& goal : explanation.goals) {
        table.add({goal_text(domain, things, goal),
                   std::isnan(goal.priority) ? "undefined" : text::rounded(goal.priority), goal.message});
        if (goal.more == 0) continue;
        std::string fate(to_string(goal.fate));
        std::ranges::replace(fate, '_', ' ');
        table.add({domain[goal.goal].name, "", std::to_string(goal.more) + " more: " + fate});
    }
    print_line("Goals of " + text::quote(domain.agent().name) + ":");
    print_line();
    table.print();
    for (const explain::NoPlan& failure : explanation.failures) print_failure(domain, things, failure);
    if (explanation.plan.status == PlanStatus::no_plan) return;
    print_line();
    if (explanation.plan.reaches_goal()) return print_plan(domain, query, explanation.plan);
    print_budget_advice(domain, query, explanation.plan.goal);
}

void print_why_not(const Domain& domain, const Query& query, const explain::WhyNot& answer) {
    print_wrapped("", answer.message + (answer.reasons.empty() ? "." : ":"));
    print_reasons(answer.reasons);
    if (!answer.unmet.empty() && answer.reasons.empty()) {
        print_line();
        print_line("It does not apply at the start:");
        print_reasons(answer.unmet);
    }
    if (answer.plan.reaches_goal()) {
        print_line();
        print_plan(domain, query, answer.plan);
    }
    if (answer.alternative) {
        print_line();
        const bool proved = answer.alternative->status == PlanStatus::found;
        print_plan(domain, query, *answer.alternative, proved ? "The cheapest with it, for" : "The best with it, for");
    }
}

void print_damage(const Domain& domain, const Things* things, const explain::DamageReport& report) {
    const std::string agent = text::quote(domain.agent().name);
    if (report.cases.empty()) return print_line("The agent " + agent + " has no parts that can be damaged.");
    print_line("Goals of " + agent + " as it is:");
    print_line();
    Table baseline({{"goal"}, {"plan"}});
    for (const explain::Prospect& prospect : report.baseline)
        baseline.add({goal_text(domain, things, prospect), prospect_text(prospect)});
    baseline.print();

    print_line();
    print_damage_cases(domain, things, report);
}

}  // namespace ploy::cli
