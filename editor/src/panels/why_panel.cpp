#include "panels/why_panel.hpp"

#include <QSplitter>

#include "document/strings.hpp"
#include "document/vocabulary.hpp"
#include "panels/reasons.hpp"
#include "session/analysis.hpp"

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
    : session_(session), goals_(new RowList({"Goal", "Priority", "Why"})), reasons_(new RowList) {
    const auto actions = [this] {
        const auto& situation = session_.analysis().situation;
        return situation ? name_list(situation->domain.actions()) : QStringList();
    };
    action_ = new Picker(actions, [this](const QString& name) {
        session_.ask([&](Question& asked) { asked.why_not = name.toStdString(); });
    });
    action_->setAccessibleName("Why not");
    action_->setPlaceholderText("an action…");
    goals_->setAccessibleName("Goals");
    goals_->stretch_column(2);
    goals_->wrap_lines();
    goals_->set_hint("Once the agent has goals and no errors, this shows why it chose one of them.");
    reasons_->setAccessibleName("Reasons");
    reasons_->wrap_lines();
    reasons_->set_hint("Choose an action to learn why the plan does without it.");

    auto* question = row_layout(nullptr, 4, 6);
    question->addWidget(new Label("Why not"));
    question->addWidget(action_, 1);
    auto* side = new QWidget;
    auto* column = column_layout(side, 0, 0);
    column->addLayout(question);
    column->addWidget(reasons_);
    auto* both = new QSplitter;
    both->addWidget(goals_);
    both->addWidget(side);
    both->setSizes({4000, 3000});
    both->setChildrenCollapsible(false);
    row_layout(this)->addWidget(both);

    connect(&session, &Session::question_changed, this,
            [this] { action_->show_choice(qt(session_.question().why_not)); });
    connect(&session, &Session::answered, this, [this] {
        const Analysis& analysis = *session_.answer();
        goals_->refill([&] { show_goals(analysis); });
        if (!analysis.document || analysis.complete) reasons_->refill([&] { show_why_not(analysis); });
    });
}

void WhyPanel::show_goals(const Analysis& analysis) {
    for (const explain::GoalFate& fate : analysis.goals) {
        const GoalInfo& goal = analysis.situation->domain[fate.goal];
        goals_->add_row(fate_mark(fate.fate),
                        {qt(goal.name), brief_number(fate.priority), capitalised(qt(fate.message))},
                        [this, path = goal.path] { session_.document().select({path}); });
    }
}

void WhyPanel::show_why_not(const Analysis& analysis) {
    if (!analysis.why_not) return;
    const explain::WhyNot& answer = *analysis.why_not;
    reasons_->add_row(Icon::help, {capitalised(qt(answer.message))});
    if (answer.alternative) {
        reasons_->add_row(Icon::plan, {"With it: " + step_names(analysis.situation->domain, *answer.alternative)});
    }
    add_reasons(*reasons_, session_, answer.reasons.empty() ? answer.unmet : answer.reasons);
}

}  // namespace ploy::editor
