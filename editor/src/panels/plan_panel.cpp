#include "panels/plan_panel.hpp"

#include <QShortcut>
#include <QTimer>

#include "checks/saving.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "look/wording.hpp"
#include "panels/problem_list.hpp"
#include "panels/reasons.hpp"
#include "panels/start_picker.hpp"
#include "panels/what_if.hpp"
#include "ploy/json/write.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"
#include "steps/step_view.hpp"

namespace ploy::editor {
namespace {

QString describe_changes(const Analysis& answer, const explain::WalkedStep& walked) {
    const Domain& domain = answer.situation->domain;
    QStringList parts;
    for (const explain::Change& change : explain::changes_of(domain, walked))
        parts.append(qt(answer.name_of(change)) + " → " + value_caption(domain, change.fact, change.to));
    return parts.join(",  ");
}

}  // namespace

PlanPanel::PlanPanel(Session& session)
    : session_(session),
      stepper_(new Stepper(session, this)),
      mark_(new IconLabel(Icon::plan)),
      headline_(new Label),
      step_(text_button(Icon::step, "Step through", [this] { stepper_->go_to(0); })),
      search_(tool_button(Icon::search, "Show the search", [this] { Q_EMIT session_.search_requested(); })),
      save_(tool_button(Icon::check, "Save as check", [this] { save_as_check(session_); })),
      rows_(new LineList("Plan", {"Step", "Cost", "Changes"})),
      blockers_(new LineList("Why no plan")),
      overview_(make_overview()),
      step_view_(new StepView(session, *stepper_)),
      request_panel_(make_request_panel()) {
    auto* row = row_layout(this, 0, 2);
    row->addWidget(overview_, 1);
    row->addWidget(step_view_, 1);
    row->addWidget(request_panel_);
    step_view_->hide();

    connect(new QShortcut(Qt::ALT | Qt::Key_Right, this), &QShortcut::activated, this,
            [this] { stepper_->go_to(stepper_->walk() ? stepper_->position() + 1 : 0); });
    connect(new QShortcut(Qt::ALT | Qt::Key_Left, this), &QShortcut::activated, this, [this] {
        if (stepper_->position() > 0) stepper_->go_to(stepper_->position() - 1);
    });
    connect(stepper_, &Stepper::changed, this, &PlanPanel::show_stepper);
    connect(&session, &Session::answered, this, &PlanPanel::show_answer);
    // If an answer is slow to come, clear the last one so that it does not look current.
    auto* slow_timer = new QTimer(this);
    slow_timer->setSingleShot(true);
    slow_timer->setInterval(500);
    connect(&session, &Session::request_changed, slow_timer, qOverload<>(&QTimer::start));
    connect(&session.document(), &EditorDocument::behaviour_changed, slow_timer, qOverload<>(&QTimer::start));
    connect(slow_timer, &QTimer::timeout, this, [this] {
        if (session_.answer()->snapshot || session_.is_analysis_current()) return;
        set_headline(Icon::event, "Planning…");
        rows_->show_lines({});
        blockers_->show_lines({});
    });
    show_answer();
}

QWidget* PlanPanel::make_overview() {
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    headline_->setWordWrap(true);
    step_->setToolTip("Go through the plan one action at a time (Alt+Right)");
    rows_->stretch_column(2);
    blockers_->wrap_lines();
    blockers_->set_hint("Finding out why…");
    auto* top = row_layout(nullptr, 4, 4);
    top->addWidget(mark_);
    top->addWidget(headline_, 1);
    top->addWidget(step_);
    top->addWidget(search_);
    top->addWidget(save_);
    auto* overview = new QWidget;
    auto* column = column_layout(overview, 0, 0);
    column->addLayout(top);
    column->addWidget(rows_);
    column->addWidget(blockers_);
    return overview;
}

QWidget* PlanPanel::make_request_panel() {
    const auto goals = [this] { return goal_names(*session_.answer()); };
    const auto picked = [this](const QString& name) {
        session_.ask([&](AnalysisRequest& asked) { asked.goal = name.toStdString(); });
    };
    auto* goal = new Picker(goals, picked, "Its own choice of goal");
    goal->setAccessibleName("Goal");
    connect(&session_, &Session::request_changed, this,
            [this, goal] { goal->show_choice(qt(session_.request().goal)); });
    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 35);
    auto* column = column_layout(side, 4);
    column->addWidget(make_source_picker(session_));
    column->addWidget(new StartPicker(session_));
    column->addWidget(goal);
    column->addWidget(new WhatIf(session_));
    return side;
}

void PlanPanel::set_headline(Icon mark, const QString& words, const QString& hint) {
    const AgentSnapshot* snapshot = session_.answer()->snapshot.get();
    mark_->set_icon(mark);
    headline_->setText((snapshot != nullptr ? caption_of(*snapshot) + ": " : "") + words.simplified());
    headline_->setToolTip(plain_tip(headline_->text()));
    rows_->set_hint(hint);
}

void PlanPanel::show_stepper() {
    const auto& walk = stepper_->walk();
    const bool was_stepping = !step_view_->isHidden();
    const bool had_focus = (was_stepping ? step_view_ : overview_)->isAncestorOf(window()->focusWidget());
    // A click on the button gives it no focus, and the arrow keys should work from then on.
    const bool moves_focus = was_stepping != (walk != nullptr) && (had_focus || (walk && step_->underMouse()));
    (walk ? step_view_ : overview_)->show();
    if (moves_focus) (walk ? static_cast<QWidget*>(step_view_) : rows_)->setFocus();
    (walk ? overview_ : step_view_)->hide();
    request_panel_->setHidden(walk && walk->old);
}

void PlanPanel::show_answer() {
    const auto held = session_.answer();
    const Analysis& answer = *held;
    const bool answered = answer.planned && answer.situation && !answer.situation->domain.goals().empty();
    const bool found = answered && answer.plan.reaches_goal();
    save_->setEnabled(answered && answer.plan.status != PlanStatus::out_of_budget);
    search_->setEnabled(answered);
    step_->setEnabled(found);
    rows_->setHeaderHidden(!found || answer.plan.steps.empty());
    bool blocked = false;
    if (!answer.planned) {
        set_headline(Icon::event, "Planning…");
    } else if (!answer.situation) {
        set_headline(Icon::error, counted(answer.count(Severity::error), "error"),
                     "The plan will be back once the errors under Problems are mended.");
    } else if (!answered) {
        set_headline(Icon::help, "No goals yet", "Add a goal, and the cheapest plan for it shows here as you edit.");
    } else if (!found) {
        blocked = show_blockers(answer);
    }
    found ? show_steps(answer) : rows_->show_lines({});
    rows_->setHidden(blocked);
    blockers_->setHidden(!blocked);
    if (!blocked) blockers_->show_lines({});
}

void PlanPanel::show_steps(const Analysis& answer) {
    const Domain& domain = answer.situation->domain;
    const Plan& plan = answer.plan;
    set_headline(Icon::goal,
                 qt(answer.name_of(ThingGoal{plan.goal, plan.goal_thing})) + " · " +
                     counted(plan.steps.size(), "step") + " · cost " + cost_caption(plan),
                 "This goal is already met.");
    ListLines lines;
    const std::vector<StepRun> runs = runs_of(plan.steps);
    for (const StepRun& run : std::span(runs).first(std::min(runs.size(), most_rows))) {
        const explain::WalkedStep walked = explain::fold(answer.walked_steps, run);
        const ActionInfo& action = domain[run.action];
        const bool running = run.first == 0 && answer.followed && answer.snapshot->action == run.action;
        const QString travel = walked.step.travel > 0 ? " (" + brief_number(walked.step.travel) + " travel)" : "";
        const QString wait = walked.step.wait > 0 ? " (" + brief_number(walked.step.wait) + " waiting)" : "";
        lines.push_back(
            {running ? Icon::play : Icon::action,
             {QString::number(run.first + 1) + ". " + qt(describe(domain, run, answer.things())) +
                  (running ? " (running)" : ""),
              walked.applies ? brief_number(walked.step.cost) + travel + wait : "–", describe_changes(answer, walked)},
             link_to_item(session_, domain, action.path)});
    }
    if (runs.size() > most_rows)
        lines.push_back({Icon::more, {QString("And %1 more").arg(plan.steps.size() - runs[most_rows].first)}});
    rows_->show_lines(std::move(lines));
}

bool PlanPanel::show_blockers(const Analysis& answer) {
    if (answer.plan.status == PlanStatus::out_of_budget) {
        set_headline(Icon::warning, "The search ran out of budget",
                     "There may be a plan, but it is too hard to find. " + plain_message(qt(answer.advice)));
        return false;
    }
    const bool failed = std::ranges::count(answer.goals, explain::Fate::no_plan, &explain::GoalFate::fate) > 0;
    set_headline(failed ? Icon::warning : Icon::passed, failed ? "No plan" : "Nothing to do",
                 "Every goal is met or not wanted.");
    // The last reasons stay up until these are known, so that typing does not make them blink.
    if (!answer.complete) return failed || blockers_->topLevelItemCount() > 0;
    ListLines lines;
    add_failures(lines, session_, answer, answer.failures, true);
    blockers_->show_lines(std::move(lines));
    return !answer.failures.empty();
}

}  // namespace ploy::editor
