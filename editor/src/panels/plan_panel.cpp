#include "panels/plan_panel.hpp"

#include <QTimer>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "panels/finding_lists.hpp"
#include "panels/reasons.hpp"
#include "panels/what_if.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/text.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

QString describe_changes(const Domain& domain, const std::vector<explain::Change>& changes) {
    QStringList parts;
    for (const explain::Change& change : changes) {
        if (!domain[change.fact].writable()) continue;
        parts.append(qt(domain[change.fact].name + " → " + explain::value_text(domain, change.fact, change.to)));
    }
    return parts.join(",  ");
}

Value check_for(const Analysis& analysis) {
    const Domain& domain = analysis.situation->domain;
    model::Check check{.name = "no plan", .expect = model::Expectation{.status = analysis.plan.status}};
    if (!analysis.document->agents.empty()) check.agent = domain.agent().name;
    if (analysis.situation->goal.valid()) check.goal = analysis.question.goal;
    for (const model::Assignment& assignment : analysis.question.set) {
        if (State trial = domain.initial_state(); domain.set(trial, assignment)) check.set.push_back(assignment);
    }
    if (analysis.plan.status == PlanStatus::found) {
        check.name = domain[analysis.plan.goal].name;
        check.expect = {.cost = analysis.plan.cost, .goal = check.name, .steps = std::vector<std::string>()};
        for (const Step& step : analysis.plan.steps) check.expect->steps->push_back(domain[step.action].name);
    }
    return json::to_value({.checks = {check}})["checks"].items().front();
}

}  // namespace

PlanPanel::PlanPanel(Session& session)
    : session_(session),
      mark_(new IconLabel(Icon::plan)),
      headline_(new Label),
      save_(text_button(Icon::check, "Save as check", [this] { save_as_check(); })),
      rows_(new RowList({"Step", "Cost", "Changes"})),
      blockers_(new RowList) {
    const auto goals = [this] {
        const auto& situation = session_.analysis().situation;
        return situation ? name_list(situation->domain.goals()) : QStringList();
    };
    const auto picked = [this](const QString& name) {
        session_.ask([&](Question& asked) { asked.goal = name.toStdString(); });
    };
    goal_ = new Picker(goals, picked, "Its own choice of goal");
    goal_->setAccessibleName("Goal");
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    rows_->setAccessibleName("Plan");
    rows_->stretch_column(2);
    blockers_->setAccessibleName("Why no plan");
    blockers_->wrap_lines();
    blockers_->set_hint("Finding out why…");

    auto* top = row_layout(nullptr, 4, 6);
    top->addWidget(mark_);
    top->addWidget(headline_, 1);
    top->addWidget(save_);
    auto* answer = column_layout(nullptr, 0, 0);
    answer->addLayout(top);
    answer->addWidget(rows_);
    answer->addWidget(blockers_);
    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 35);
    auto* question = column_layout(side, 4);
    question->addWidget(goal_);
    question->addWidget(new WhatIf(session));
    auto* both = row_layout(this, 0, 2);
    both->addLayout(answer, 1);
    both->addWidget(side);

    connect(&session, &Session::answered, this, &PlanPanel::show_answer);
    // An answer that is slow to come must not leave the last one looking true.
    auto* patience = new QTimer(this);
    patience->setSingleShot(true);
    patience->setInterval(500);
    connect(&session, &Session::question_changed, patience, qOverload<>(&QTimer::start));
    connect(&session.document(), &Document::behaviour_changed, patience, qOverload<>(&QTimer::start));
    connect(patience, &QTimer::timeout, this, [this] {
        if (session_.is_analysis_current()) return;
        set_headline(Icon::event, "Planning…");
        rows_->refill([] {});
        blockers_->refill([] {});
    });
    connect(&session, &Session::question_changed, this, [this] { goal_->show_choice(qt(session_.question().goal)); });
    show_answer();
}

void PlanPanel::set_headline(Icon mark, const QString& words, const QString& hint) {
    mark_->set_icon(mark);
    headline_->setText(words.simplified());
    rows_->set_hint(hint);
}

void PlanPanel::show_answer() {
    const Analysis& analysis = *session_.answer();
    const bool found = analysis.situation && analysis.plan.status == PlanStatus::found;
    save_->setEnabled(analysis.situation && analysis.plan.status != PlanStatus::out_of_budget &&
                      !analysis.situation->domain.goals().empty());
    rows_->setHeaderHidden(!found || analysis.plan.steps.empty());
    bool blocked = false;
    rows_->refill([&] {
        if (!analysis.planned) {
            set_headline(Icon::plan, "Planning…");
        } else if (!analysis.situation) {
            set_headline(Icon::error, counted(analysis.count(Severity::error), "error"),
                         "The plan will be back once the errors under Problems are mended.");
        } else if (analysis.situation->domain.goals().empty()) {
            set_headline(Icon::help, "No goals yet",
                         "Add a goal, and the cheapest plan for it shows here as you edit.");
        } else if (found) {
            show_steps(analysis);
        } else {
            blocked = show_blockers(analysis);
        }
    });
    rows_->setHidden(blocked);
    blockers_->setHidden(!blocked);
    if (!blocked) blockers_->refill([] {});
}

void PlanPanel::show_steps(const Analysis& analysis) {
    const Domain& domain = analysis.situation->domain;
    const Plan& plan = analysis.plan;
    set_headline(
        Icon::goal,
        qt(domain[plan.goal].name) + " · " + counted(plan.steps.size(), "step") + " · cost " + brief_number(plan.cost),
        "This goal is already met.");
    for (std::size_t i = 0; i < std::min(plan.steps.size(), most_rows); ++i) {
        const Step& step = plan.steps[i];
        const QString travel = step.travel > 0 ? " (" + brief_number(step.travel) + " travel)" : "";
        rows_->add_row(Icon::action,
                       {QString::number(i + 1) + ". " + qt(domain[step.action].name), brief_number(step.cost) + travel,
                        describe_changes(
                            domain, explain::differences(domain, analysis.stages[i].before, analysis.stages[i].after))},
                       [this, path = domain[step.action].path] { session_.document().select({path}); });
    }
    if (plan.steps.size() > most_rows)
        rows_->add_row(Icon::more, {QString("And %1 more").arg(plan.steps.size() - most_rows)});
}

bool PlanPanel::show_blockers(const Analysis& analysis) {
    if (analysis.plan.status == PlanStatus::out_of_budget) {
        set_headline(
            Icon::warning, "The search ran out of budget",
            "There may be a plan, but it is too hard to find. Give numbers narrower ranges, or split the goal.");
        return false;
    }
    const bool failed = std::ranges::count(analysis.goals, explain::Fate::no_plan, &explain::GoalFate::fate) > 0;
    set_headline(failed ? Icon::warning : Icon::passed, failed ? "No plan" : "Nothing to do",
                 "Every goal is met or not wanted.");
    if (!failed && analysis.failures.empty()) return false;
    // The last reasons stay up until these are known, so that typing does not make them blink.
    if (!analysis.complete) return true;
    blockers_->refill([&] {
        for (const explain::NoPlan& failure : analysis.failures) show_failure(analysis.situation->domain, failure);
    });
    return true;
}

void PlanPanel::show_failure(const Domain& domain, const explain::NoPlan& failure) {
    blockers_->add_row(Icon::goal, {qt(text::quote(domain[failure.goal].name))},
                       [this, path = domain[failure.goal].path] { session_.document().select({path}); });
    add_reasons(*blockers_, session_, failure.reasons);
    if (!failure.remedy) return;
    QStringList changes;
    std::vector<model::Assignment> set;
    for (const explain::Change& change : failure.remedy->changes) {
        set.push_back({domain[change.fact].name, domain.literal(change.fact, change.to)});
        changes.append(qt(text::quote(set.back().fact + " = " + text::literal(set.back().value))));
    }
    const auto try_it = [this, set] { session_.try_facts(set); };
    blockers_->add_row(Icon::play, {"With " + changes.join(" and ") + " there is a plan. Click to try that."}, try_it);
}

void PlanPanel::save_as_check() {
    if (!session_.is_analysis_current()) return;
    const Value check = check_for(session_.analysis());
    session_.document().edit("Save as check", [&](Edit& edit) { add_item(edit, ItemKind::check, {}, check); });
    session_.reveal(session_.document().current() / "name");
}

}  // namespace ploy::editor
