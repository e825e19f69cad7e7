#include "steps/step_view.hpp"

#include <QHeaderView>
#include <QShortcut>

#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "panels/reasons.hpp"
#include "ploy/core/text.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

QString break_caption(const PartBreak& damage) { return qt(damage.slot + " → " + damage.state); }

QString ending_of(const Analysis& answer, const PlanTrace& trace) {
    if (trace.plan.reaches_goal()) return qt(answer.name_of(ThingGoal{trace.plan.goal, trace.plan.goal_thing}));
    if (trace.plan.status == PlanStatus::out_of_budget) return "Out of budget";
    return trace.failures.empty() ? "Nothing to do" : "No plan";
}

/// Its name and the cost so far, or blanks past the trace's end.
QStringList cells_at(const Analysis& answer, const PlanTrace& trace, std::size_t step) {
    if (step > trace.walked_steps.size()) return {"", ""};
    if (step == trace.walked_steps.size()) return {ending_of(answer, trace), ""};
    const explain::WalkedStep& walked = trace.walked_steps[step];
    return {QString::number(step + 1) + ". " + qt(answer.name_of(ThingAction{walked.step.action, walked.step.thing})),
            brief_number(walked.total)};
}

QString headline_at(const PlanTrace& trace, std::size_t step) {
    if (step == trace.walked_steps.size())
        return "After " + counted(step, "step") + " · cost " + brief_number(trace.cost_before(step));
    return QString("Step %1 of %2 · ").arg(step + 1).arg(trace.walked_steps.size()) +
           brief_number(trace.cost_before(step)) + " spent";
}

void add_needs(ListLines& lines, Session& session, const Domain& domain, std::span<const explain::Requirement> needs) {
    for (const explain::Requirement& need : needs) {
        const QString values = need.values.empty() ? "" : ", as " + qt(need.values);
        const QString text = need.path.parent().parent() == item_holding(need.path) ? qt(text::quote(need.text))
                                                                                    : capitalised(qt(need.text));
        lines.push_back({need.holds ? Icon::passed : Icon::error,
                         {text + (need.holds ? ": true" : ": false") + values},
                         link_to_field(session, domain, need.path)});
    }
}

/// Both states have the facts of `thing` bound. Those of any other thing are left out, and with none so are counts.
void add_changes(ListLines& lines, Session& session, const Analysis& answer, StateView from, StateView to, Thing thing,
                 Icon mark) {
    const Domain& domain = answer.situation->domain;
    const ThingTypeId type = answer.things() != nullptr ? answer.things()->type_of(thing) : ThingTypeId();
    for (explain::Change change : explain::differences(domain, from, to)) {
        if (lines.size() >= most_rows) return;
        const FactInfo& fact = domain[change.fact];
        if ((fact.thing_type.valid() && fact.thing_type != type) || (fact.kind == FactKind::count && !type.valid()))
            continue;
        if (fact.thing_type.valid()) change.thing = thing;
        lines.push_back(
            {mark,
             {qt(text::quote(answer.name_of(change))) + ' ' + value_caption(domain, change.fact, change.from) + " → " +
              value_caption(domain, change.fact, change.to)},
             link_to_item(session, domain, fact.path)});
    }
}

}  // namespace

StepView::StepView(Session& session, Stepper& stepper)
    : session_(session),
      stepper_(stepper),
      headline_(new Label),
      steps_(new LineList("Steps", {"Step", "Total", "New plan", "Total"})),
      detail_(new LineList("This step")) {
    steps_->stretch_column(0);
    steps_->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    steps_->on_move([this](std::size_t row) { stepper_.go_to(first_row_ + row); });
    detail_->wrap_lines();
    detail_->set_hint("Every goal is met or not wanted.");
    auto* lists = row_layout(nullptr, 0, 2);
    lists->addWidget(steps_, 1);
    lists->addWidget(detail_, 1);
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addLayout(lists);
    setFocusProxy(steps_);

    auto* escape = new QShortcut(Qt::Key_Escape, this, [this] { stepper_.stop(); });
    escape->setContext(Qt::WidgetWithChildrenShortcut);
    connect(&stepper, &Stepper::changed, this, &StepView::refresh);
    connect(&stepper, &Stepper::changed, this, [this, lists] {
        const bool forked = stepper_.walk() && stepper_.walk()->old;
        lists->setStretch(0, forked ? 3 : 2);
        lists->setStretch(1, forked ? 2 : 3);
    });
}

QLayout* StepView::make_tools() {
    back_ = tool_button(Icon::step_back, "Previous step", [this] { stepper_.go_to(stepper_.position() - 1); });
    back_->setToolTip("Previous step (Alt+Left)");
    forward_ = tool_button(Icon::step, "Next step", [this] { stepper_.go_to(stepper_.position() + 1); });
    forward_->setToolTip("Next step (Alt+Right)");
    const auto choices = [this] {
        QStringList words;
        for (const PartBreak& damage : possible_breaks()) words.append(break_caption(damage));
        return words;
    };
    break_ = new Picker(choices, [this](const QString& words) {
        break_->show_choice({});
        for (const PartBreak& damage : possible_breaks()) {
            if (break_caption(damage) == words) return stepper_.break_part(damage.slot, damage.state);
        }
    });
    break_->setPlaceholderText("Break a part…");
    break_->setAccessibleName("Break a part");
    break_->setToolTip("Change a part's state just before this step, and see the new plan beside the old");
    break_->setMinimumContentsLength(12);
    mend_ = tool_button(Icon::undo, "Take back the last break", [this] { stepper_.undo_break(); });
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = row_layout(nullptr, 4, 4);
    row->addWidget(back_);
    row->addWidget(forward_);
    row->addWidget(headline_, 1);
    row->addWidget(break_);
    row->addWidget(mend_);
    row->addWidget(text_button(Icon::close, "Stop", [this] { stepper_.stop(); }));
    return row;
}

std::vector<PartBreak> StepView::possible_breaks() const {
    std::vector<PartBreak> breaks;
    const auto& walk = stepper_.walk();
    if (!walk) return breaks;
    const Domain& domain = walk->answer->situation->domain;
    for (const SlotInfo& slot : domain.slots()) {
        const std::vector<std::string>& states = domain[slot.fact].values;
        const double present = domain.get(walk->trace.state_at(stepper_.position()), slot.fact);
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (static_cast<double>(i) != present) breaks.push_back({stepper_.position(), slot.name, states[i]});
        }
    }
    return breaks;
}

void StepView::refresh() {
    const auto walk = stepper_.walk();
    if (!walk) return;
    const std::size_t position = stepper_.position();
    // A button that is switched off would pass the keyboard on to whatever comes next.
    if ((position == 0 && back_->hasFocus()) || (position == walk->trace.walked_steps.size() && forward_->hasFocus()))
        steps_->setFocus();
    back_->setEnabled(position > 0);
    forward_->setEnabled(position < walk->trace.walked_steps.size());
    break_->setVisible(!walk->answer->situation->domain.slots().empty());
    mend_->setVisible(!walk->breaks.empty());
    headline_->setText((walk->answer->snapshot ? caption_of(*walk->answer->snapshot) + ": " : "") +
                       headline_at(walk->trace, position));
    show_steps(*walk);
    detail_->show_lines(detail_lines(*walk));
}

void StepView::show_steps(const Stepper::Walkthrough& walk) {
    const PlanTrace& trace = walk.trace;
    const std::size_t position = stepper_.position();
    const std::size_t rows = std::max(trace.walked_steps.size(), walk.old ? walk.old->walked_steps.size() : 0) + 1;
    // Pages overlap, so that the arrow keys can always reach the next one.
    if (position <= first_row_ || position + 1 >= first_row_ + most_rows)
        first_row_ = position - std::min(position, most_rows / 2);
    ListLines lines;
    for (std::size_t step = first_row_; step < std::min(rows, first_row_ + most_rows); ++step) {
        ListLine line{step < position    ? Icon::tick
                      : step == position ? Icon::play
                                         : Icon::action,
                      cells_at(*walk.answer, trace, step)};
        if (step == trace.walked_steps.size() && step != position)
            line.mark = trace.plan.reaches_goal() ? Icon::goal : Icon::warning;
        if (step > trace.walked_steps.size()) line.mark = Icon::close;
        if (walk.old) {
            line.cells = cells_at(*walk.answer, *walk.old, step) + line.cells;
            line.muted_cells = step >= trace.shared ? 2 : 0;
        }
        lines.push_back(std::move(line));
    }
    steps_->setColumnHidden(2, !walk.old);
    steps_->setColumnHidden(3, !walk.old);
    steps_->headerItem()->setText(0, walk.old ? "Old plan" : "Step");
    steps_->show_lines(std::move(lines));
    steps_->point_at(position - first_row_);
}

ListLines StepView::detail_lines(const Stepper::Walkthrough& walk) {
    const Analysis& answer = *walk.answer;
    const Domain& domain = answer.situation->domain;
    const PlanTrace& trace = walk.trace;
    const std::size_t step = stepper_.position();
    const StateView state = trace.state_at(step);
    ListLines lines;
    // Only a break can have changed anything between two steps.
    if (!walk.breaks.empty()) {
        add_changes(lines, session_, answer, step > 0 ? trace.walked_steps[step - 1].after : answer.situation->start,
                    state, Thing::none, Icon::part);
    }
    if (step == trace.walked_steps.size()) {
        if (trace.plan.reaches_goal()) {
            const GoalInfo& goal = domain[trace.plan.goal];
            const ThingGoal reached{trace.plan.goal, trace.plan.goal_thing};
            lines.push_back(
                {Icon::goal,
                 {qt(text::quote(answer.name_of(reached))) + (goal.endless ? " has been performed" : " is met")},
                 link_to_item(session_, domain, goal.path)});
            add_needs(lines, session_, domain, explain::requirements(domain, answer.things(), reached, state));
        } else {
            add_failures(lines, session_, answer, trace.failures, false);
        }
        return lines;
    }
    const explain::WalkedStep& walked = trace.walked_steps[step];
    add_needs(
        lines, session_, domain,
        explain::requirements(domain, answer.things(), ThingAction{walked.step.action, walked.step.thing}, state));
    add_changes(lines, session_, answer, walked.before, walked.after, walked.step.thing, Icon::fact);
    const QString travel = walked.step.travel > 0 ? " (" + brief_number(walked.step.travel) + " of it travel)" : "";
    const QString wait = walked.step.wait > 0 ? " (" + brief_number(walked.step.wait) + " of it waiting)" : "";
    lines.push_back({Icon::action,
                     {walked.applies ? "Costs " + brief_number(walked.step.cost) + travel + wait + ", making " +
                                           brief_number(walked.total) + " so far"
                                     : "It could not start from these facts, so its cost is not counted"},
                     link_to_item(session_, domain, domain[walked.step.action].path)});
    return lines;
}

}  // namespace ploy::editor
