#include "panels/reasons.hpp"

#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "ploy/core/text.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

ListLine remedy_line(Session& session, const Analysis& answer, const explain::Remedy& remedy) {
    const Domain& domain = answer.situation->domain;
    QStringList changes;
    std::vector<model::Assignment> set;
    for (const explain::Change& change : remedy.changes) {
        set.push_back({answer.name_of(change), domain.literal(change.fact, change.to)});
        changes.append(qt(text::quote(set.back().fact + " = " + model::to_text(set.back().value))));
    }
    const AgentSnapshot* snapshot = session.answer()->snapshot.get();
    const bool for_real =
        snapshot != nullptr && can_change(*snapshot, set) && can_change(*snapshot, session.request().set_at_snapshot);
    const QString where = for_real ? " in the fight" : snapshot != nullptr ? " as a what-if" : "";
    return {Icon::play,
            {"With " + changes.join(" and ") + " there is a plan. Click to try that" + where + '.'},
            [&session, set] { session.try_facts(set); }};
}

}  // namespace

void add_reasons(ListLines& lines, Session& session, const Domain& domain, std::span<const explain::Reason> reasons) {
    for (const explain::Reason& reason : reasons.first(std::min(reasons.size(), most_rows))) {
        lines.push_back({Icon::branch,
                         {qt(reason.message)},
                         link_to_field(session, domain, reason.path),
                         static_cast<int>(std::min<std::size_t>(reason.depth, 8))});
    }
}

void add_failures(ListLines& lines, Session& session, const Analysis& answer, std::span<const explain::NoPlan> failures,
                  bool offers_remedies) {
    const Domain& domain = answer.situation->domain;
    for (const explain::NoPlan& failure : failures) {
        if (lines.size() >= most_rows) return;
        const GoalInfo& goal = domain[failure.goal];
        if (failures.size() > 1)
            lines.push_back({Icon::goal,
                             {qt(text::quote(answer.name_of(ThingGoal{failure.goal, failure.thing})))},
                             link_to_item(session, domain, goal.path)});
        // The remedy comes first, since a long trace would push it out of sight.
        if (failure.remedy && offers_remedies) lines.push_back(remedy_line(session, answer, *failure.remedy));
        add_reasons(lines, session, domain, failure.reasons);
    }
}

QStringList goal_names(const Analysis& answer) {
    QStringList names;
    if (!answer.situation) return names;
    const auto goals = answer.situation->domain.goals();
    for (std::size_t i = 0; i < goals.size(); ++i) {
        if (!goals[i].thing_type.valid()) {
            names.append(qt(goals[i].name));
        } else if (answer.things() != nullptr) {
            for (const Thing thing : answer.things()->all(goals[i].thing_type))
                names.append(qt(answer.name_of(ThingGoal{GoalId(i), thing})));
        }
    }
    return names;
}

QString step_names(const Analysis& answer, const Plan& plan) {
    QStringList names;
    const std::vector<StepRun> runs = runs_of(plan.steps);
    for (const StepRun& run : std::span(runs).first(std::min(runs.size(), most_rows)))
        names.append(qt(describe(answer.situation->domain, run, answer.things())));
    if (runs.size() > most_rows) names.append("…");
    return names.join(" → ");
}

QString cost_caption(const Plan& plan) {
    if (plan.status != PlanStatus::approximate) return brief_number(plan.cost);
    const QString bound = plan.lower_bound > 0 ? "; none is under " + brief_number(plan.lower_bound) : "";
    return brief_number(plan.cost) + " (not proved cheapest" + bound + ')';
}

QString value_caption(const Domain& domain, FactId fact, double value) {
    return qt(explain::value_text(domain, fact, value));
}

QString caption_of(const AgentSnapshot& snapshot) {
    return qt(snapshot.name).simplified() + " at " + QString::number(snapshot.time, 'f', 2) + " s";
}

QWidget* make_source_picker(Session& session) {
    const auto choice = [&session] {
        return session.snapshot() != nullptr ? qt(session.snapshot()->name).simplified() + ", at this moment"
                                             : QString();
    };
    auto* picker = new Picker([choice] { return QStringList{choice()}; },
                              [&session](const QString& name) {
                                  session.ask([&](AnalysisRequest& asked) { asked.at_snapshot = !name.isEmpty(); });
                              },
                              "The file's start");
    picker->setAccessibleName("About");
    picker->setToolTip("Answer about the selected agent at this moment, or about how the file starts it");
    picker->setMinimumContentsLength(19);
    const auto refresh = [&session, picker, choice] {
        picker->setHidden(session.snapshot() == nullptr);
        picker->show_choice(session.request().at_snapshot ? choice() : QString());
    };
    QObject::connect(&session, &Session::request_changed, picker, refresh);
    QObject::connect(&session, &Session::snapshot_agent_changed, picker, refresh);
    picker->hide();
    return picker;
}

}  // namespace ploy::editor
