#include "panels/why_panel.hpp"

#include <QSplitter>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "panels/reasons.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

Icon fate_mark(explain::Fate fate) {
    switch (fate) {
        case explain::Fate::chosen: return Icon::goal;
        case explain::Fate::met:
        case explain::Fate::held: return Icon::passed;
        case explain::Fate::no_plan:
        case explain::Fate::out_of_budget: return Icon::warning;
        default: return Icon::close;
    }
}

}  // namespace

WhyPanel::WhyPanel(Session& session)
    : session_(session), goals_(new LineList("Goals", {"Goal", "Priority", "Why"})), reasons_(new LineList("Reasons")) {
    const auto actions = [this] {
        const auto& situation = session_.answer()->situation;
        return situation ? name_list(situation->domain.actions()) : QStringList();
    };
    const auto picked = [this](const QString& name) {
        session_.ask([&](AnalysisRequest& asked) { asked.why_not = name.toStdString(); });
    };
    action_ = new Picker(actions, picked, "an action…");
    action_->setAccessibleName("Why not");
    goals_->stretch_column(2);
    goals_->wrap_lines();
    goals_->set_hint("Once the agent has goals and no errors, this shows why it chose one of them.");
    reasons_->wrap_lines();
    reasons_->set_hint("Choose an action to learn why the plan does without it.");

    auto* top = row_layout(nullptr, 4, 6);
    top->addWidget(new Label("Why not"));
    top->addWidget(action_, 1);
    top->addWidget(make_source_picker(session));
    auto* side = new QWidget;
    auto* column = column_layout(side, 0, 0);
    column->addLayout(top);
    column->addWidget(reasons_);
    auto* both = new QSplitter;
    both->addWidget(goals_);
    both->addWidget(side);
    both->setSizes({4700, 5300});
    both->setChildrenCollapsible(false);
    row_layout(this)->addWidget(both);

    connect(&session, &Session::request_changed, this,
            [this] { action_->show_choice(qt(session_.request().why_not)); });
    connect(&session, &Session::answered, this, [this] {
        const auto answer = session_.answer();
        goals_->show_lines(goal_lines(*answer));
        if (!answer->planned || answer->complete) reasons_->show_lines(reason_lines(*answer));
    });
}

ListLines WhyPanel::goal_lines(const Analysis& answer) {
    ListLines lines;
    for (const explain::GoalFate& fate : std::span(answer.goals).first(std::min(answer.goals.size(), most_rows))) {
        const Domain& domain = answer.situation->domain;
        const GoalInfo& goal = domain[fate.goal];
        ListLine line{fate_mark(fate.fate),
                      {qt(goal.name), brief_number(fate.priority), capitalised(qt(fate.message))},
                      link_to_item(session_, domain, goal.path)};
        // As the Plan panel gives it.
        if (fate.fate == explain::Fate::chosen && fate.goal == answer.plan.goal)
            line.cells[2] = "Chosen, at cost " + cost_caption(answer.plan);
        // The goal icon marks the goal that the agent really has.
        if (answer.followed && (fate.goal == answer.plan.goal) != (fate.fate == explain::Fate::chosen)) {
            const bool kept = fate.goal == answer.plan.goal;
            line.mark = kept ? Icon::goal : Icon::help;
            line.cells[2] = kept ? "Kept, though " + qt(fate.message) : "Would be " + qt(fate.message);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

ListLines WhyPanel::reason_lines(const Analysis& answer) {
    ListLines lines;
    if (!answer.situation || !answer.planned) return lines;
    const Domain& domain = answer.situation->domain;
    if (!answer.why_not) {
        add_agent_status(lines, session_, answer);
        add_failures(lines, session_, domain, answer.failures, true);
        return lines;
    }
    const explain::WhyNot& why = *answer.why_not;
    const ActionInfo& action = domain[domain.find_action(answer.request.why_not).value()];
    lines.push_back({Icon::help, {capitalised(qt(why.message))}, link_to_item(session_, domain, action.path)});
    if (why.alternative) lines.push_back({Icon::plan, {"With it: " + step_names(domain, *why.alternative)}});
    add_reasons(lines, session_, domain, why.reasons.empty() ? why.unmet : why.reasons);
    return lines;
}

}  // namespace ploy::editor
