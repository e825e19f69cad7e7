#include "panels/why_panel.hpp"

#include <QSplitter>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "panels/reasons.hpp"
#include "ploy/search/plan_walk.hpp"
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
        case explain::Fate::taken: return Icon::agent;
        case explain::Fate::no_plan:
        case explain::Fate::out_of_budget: return Icon::warning;
        default: return Icon::close;
    }
}

QStringList names_of_things(const Analysis& answer) {
    QStringList names;
    if (answer.things() == nullptr) return names;
    for (const Thing thing : answer.things()->all()) names.append(qt(answer.things()->name(thing)));
    return names;
}

}  // namespace

WhyPanel::WhyPanel(Session& session)
    : session_(session), goals_(new LineList("Goals", {"Goal", "Priority", "Why"})), reasons_(new LineList("Reasons")) {
    const auto actions = [this] {
        const auto& situation = session_.answer()->situation;
        return situation ? name_list(situation->domain.actions()) : QStringList();
    };
    action_ = new Picker(actions, [this](const QString& name) { ask_about_action(name.toStdString()); }, "an action…");
    thing_ = new Picker([this] { return names_of_things(*session_.answer()); },
                        [this](const QString& name) { session_.ask_why_not(name.toStdString()); }, "a thing…");
    thing_->setAccessibleName("Why not thing");
    thing_->setToolTip("Choose a thing here, or click one in the arena");
    thing_->hide();
    action_->setAccessibleName("Why not");
    goals_->stretch_column(2);
    goals_->wrap_lines();
    goals_->set_hint("Once the agent has goals and no errors, this shows why it chose one of them.");
    reasons_->wrap_lines();
    reasons_->set_hint("Choose an action to learn why the plan does without it.");

    auto* top = row_layout(nullptr, 4, 6);
    top->addWidget(new Label("Why not"));
    top->addWidget(action_, 1);
    top->addWidget(thing_, 1);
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

    connect(&session, &Session::request_changed, this, [this] {
        action_->show_choice(qt(session_.request().why_not));
        thing_->show_choice(qt(session_.request().why_not_thing));
    });
    connect(&session, &Session::thing_picked, this, [this](const std::string& thing) {
        if (isVisible()) session_.ask_why_not(thing);
    });
    connect(&session, &Session::answered, this, [this] {
        const auto answer = session_.answer();
        goals_->show_lines(goal_lines(*answer));
        const bool has_things = answer->things() != nullptr && answer->things()->size() > 0;
        thing_->setVisible(has_things || !answer->request.why_not_thing.empty());
        reasons_->set_hint(
            has_things ? "Choose an action, or click a thing in the arena, to learn why the plan does without it."
                       : "Choose an action to learn why the plan does without it.");
        if (!answer->planned || answer->complete) reasons_->show_lines(reason_lines(*answer));
    });
}

void WhyPanel::ask_about_action(const std::string& name) {
    const Analysis& answer = *session_.answer();
    const Things* things = answer.things();
    // The thing stays in the question if the action can be done to it.
    bool fits = name.empty();
    if (things != nullptr && !fits) {
        const auto action = answer.situation->domain.find_action(name);
        const auto thing = things->find(session_.request().why_not_thing);
        fits = action && thing && type_needed(answer.situation->domain, *action, things) == things->type_of(*thing);
    }
    session_.ask([&](AnalysisRequest& asked) {
        asked.why_not = name;
        if (!fits) asked.why_not_thing.clear();
    });
}

ListLines WhyPanel::goal_lines(const Analysis& answer) {
    ListLines lines;
    for (const explain::GoalFate& fate : std::span(answer.goals).first(std::min(answer.goals.size(), most_rows))) {
        const Domain& domain = answer.situation->domain;
        const GoalInfo& goal = domain[fate.goal];
        const bool is_planned = fate.goal == answer.plan.goal && fate.thing == answer.plan.goal_thing;
        const QString others = fate.more > 0 ? QString(" and %1 more").arg(fate.more) : "";
        ListLine line{fate_mark(fate.fate),
                      {qt(answer.name_of(ThingGoal{fate.goal, fate.thing})) + others, brief_number(fate.priority),
                       capitalised(qt(fate.message))},
                      link_to_item(session_, domain, goal.path)};
        // As the Plan panel gives it.
        if (fate.fate == explain::Fate::chosen && is_planned)
            line.cells[2] = "Chosen, at cost " + cost_caption(answer.plan);
        // The goal icon marks the goal that the agent really has.
        if (answer.followed && is_planned != (fate.fate == explain::Fate::chosen)) {
            line.mark = is_planned ? Icon::goal : Icon::help;
            line.cells[2] = is_planned ? "Kept, though " + qt(fate.message) : "Would be " + qt(fate.message);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

ListLines WhyPanel::reason_lines(const Analysis& answer) {
    ListLines lines;
    if (!answer.situation || !answer.planned) return lines;
    const Domain& domain = answer.situation->domain;
    if (!answer.why_not_refusal.empty()) return {{Icon::warning, {capitalised(qt(answer.why_not_refusal))}}};
    if (!answer.why_not) {
        add_agent_status(lines, session_, answer);
        add_failures(lines, session_, answer, answer.failures, true);
        return lines;
    }
    const explain::WhyNot& why = *answer.why_not;
    const ActionInfo& action = domain[why.step.action];
    lines.push_back({Icon::help, {capitalised(qt(why.message))}, link_to_item(session_, domain, action.path)});
    if (why.alternative) lines.push_back({Icon::plan, {"With it: " + step_names(answer, *why.alternative)}});
    add_reasons(lines, session_, domain, why.reasons.empty() ? why.unmet : why.reasons);
    return lines;
}

}  // namespace ploy::editor
