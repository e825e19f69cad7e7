#include "search/search_view.hpp"

#include <QHeaderView>
#include <QLocale>
#include <QShortcut>
#include <QSpinBox>
#include <QSplitter>

#include "document/names_in_scope.hpp"
#include "panels/reasons.hpp"
#include "search/tree_canvas.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

/// The one that was picked, or else the one with the plan, or else the first that was tried.
GoalId goal_to_search(const Analysis& answer, const QString& picked) {
    if (!answer.situation || !answer.planned) return {};
    if (const auto goal = answer.situation->domain.find_goal(picked.toStdString()); goal && !picked.isEmpty())
        return *goal;
    if (answer.plan.goal.valid()) return answer.plan.goal;
    const auto tried = std::ranges::find(answer.goals, explain::Fate::no_plan, &explain::GoalFate::fate);
    return tried != answer.goals.end() ? tried->goal : GoalId();
}

bool is_search_among_things(const Analysis& answer, GoalId goal) {
    const Domain& domain = answer.situation->domain;
    if (domain[goal].thing_type.valid()) return true;
    if (answer.things() == nullptr) return false;
    Query query = answer.query();
    query.goal = goal;
    query.goal_thing = Thing::none;
    query.tables = TableUse::if_built;
    Search search;
    return search.start(domain, query) && search.is_among_things();
}

QString hint_without_search(const Analysis& answer) {
    if (!answer.planned) return "Planning…";
    if (!answer.situation) return "The search will be back once the errors under Problems are mended.";
    return answer.situation->domain.goals().empty() ? "Add a goal, and you can follow the search for its plan here."
                                                    : "No goal is both wanted and unmet, so the agent does not search. "
                                                      "Choose a goal above to see its search.";
}

QString grouped(std::size_t count) { return QLocale(QLocale::English).toString(static_cast<qulonglong>(count)); }

QString outcome_of(const SearchFrame& frame) {
    const SearchProgress& progress = frame.progress();
    const Plan& plan = progress.search().plan();
    if (!progress.is_over()) return progress.turns() == 0 ? "Press N to expand the first node" : "Searching";
    if (!progress.search().finished()) return "Too large to show any further";
    if (plan.status == PlanStatus::found) return "Found a plan of cost " + brief_number(plan.cost);
    return plan.status == PlanStatus::no_plan ? "No plan: the goal is out of reach" : "A* alone is out of budget";
}

}  // namespace

SearchView::SearchView(Session& session)
    : session_(session),
      runner_(session, [this] { show_frame(); }),
      canvas_(new TreeCanvas([this](NodeId node, bool compare) { pick(node, compare); })),
      status_(new Label({}, ColourId::muted)),
      node_title_(new Label),
      open_(new LineList("Open list", {"Open list", "g", "h", "f"})),
      facts_(new LineList("Facts at the node", {"Fact", "Before", "Value"})) {
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setContentsMargins(8, 3, 4, 3);
    auto* tree = new QWidget;
    auto* under = column_layout(tree, 0, 0);
    under->addWidget(canvas_, 1);
    under->addWidget(status_);
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    auto* both = new QSplitter;
    both->addWidget(tree);
    both->addWidget(make_side());
    both->setSizes({6400, 3600});
    both->setChildrenCollapsible(false);
    column->addWidget(both, 1);
    setFocusProxy(canvas_);

    connect(&session, &Session::answered, this, &SearchView::follow_answer);
    connect(&session.document(), &EditorDocument::replaced, this, [this] {
        goal_->show_choice({});
        runner_.go_to(0);
    });
    show_frame();
}

QToolButton* SearchView::add_tool(QLayout& row, Icon shape, const QString& name, const QKeySequence& key,
                                  const std::function<void()>& run) {
    QToolButton* button = tool_button(shape, name, run);
    button->setToolTip(name + " (" + key.toString(QKeySequence::NativeText) + ')');
    auto* shortcut = new QShortcut(key, this, button, &QToolButton::click);
    shortcut->setContext(Qt::WidgetWithChildrenShortcut);
    row.addWidget(button);
    // So that the keys work after a click too.
    connect(button, &QToolButton::pressed, this, [this] {
        if (!isAncestorOf(window()->focusWidget())) canvas_->setFocus();
    });
    return button;
}

QLayout* SearchView::make_tools() {
    auto* row = row_layout(nullptr, 4);
    restart_ =
        add_tool(*row, Icon::restart, "Back to the start of the search", Qt::Key_R, [this] { runner_.go_to(0); });
    back_ = add_tool(*row, Icon::step_back, "Take back one expansion", Qt::Key_B, [this] {
        const std::size_t turn =
            runner_.target() == SearchRunner::last_turn ? frame_->progress().turns() : runner_.target();
        runner_.go_to(turn - std::min<std::size_t>(turn, 1));
    });
    forward_ = add_tool(*row, Icon::step, "Expand one node", Qt::Key_N, [this] {
        runner_.target() == SearchRunner::last_turn ? runner_.pause() : runner_.go_to(runner_.target() + 1);
    });
    run_ = add_tool(*row, Icon::play, "Run the search to its end, or pause it", Qt::Key_E, [this] {
        runner_.is_running() ? runner_.pause() : runner_.go_to(SearchRunner::last_turn);
        run_->setIcon(icon(runner_.is_running() ? Icon::pause : Icon::play));
    });
    turn_ = new QSpinBox;
    turn_->setAccessibleName("Turn");
    turn_->setToolTip("The number of expansions so far. Type one to go there.");
    turn_->setRange(0, 9'999'999);
    turn_->setButtonSymbols(QSpinBox::NoButtons);
    turn_->setKeyboardTracking(false);
    connect(turn_, &QSpinBox::valueChanged, this, [this](int turn) { runner_.go_to(static_cast<std::size_t>(turn)); });
    const auto goals = [this] {
        const auto& situation = session_.answer()->situation;
        return situation ? name_list(situation->domain.goals()) : QStringList();
    };
    goal_ = new Picker(goals, [this](const QString& /*name*/) { follow_answer(); }, "The plan's goal");
    goal_->setAccessibleName("Goal to search for");
    goal_->setMinimumContentsLength(15);
    connect(&session_.document(), &EditorDocument::behaviour_changed, this,
            [this] { goal_->show_choice(qt(session_.renamed(ItemKind::goal, goal_->choice().toStdString()))); });

    row->addSpacing(4);
    row->addWidget(new Label("Turn", ColourId::muted));
    row->addWidget(turn_);
    row->addStretch();
    row->addWidget(make_source_picker(session_));
    row->addWidget(goal_);
    row->addWidget(tool_button(Icon::fit, "Follow the selected node (Home)", [this] { canvas_->fit(); }));
    return row;
}

QWidget* SearchView::make_side() {
    open_->stretch_column(0);
    open_->header()->setMinimumSectionSize(30);
    open_->set_hint("No node is waiting to be expanded.");
    open_->on_move([this](std::size_t row) {
        if (row < frame_->best_open().size()) pick(frame_->best_open()[row], false);
    });
    facts_->stretch_column(0);
    node_title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    node_title_->setFont(scaled_font(1, true));
    auto* heading = row_layout(nullptr, 3);
    heading->addSpacing(3);
    heading->addWidget(node_title_, 1);
    compare_ = add_tool(*heading, Icon::layers, "Compare other nodes with this one", Qt::Key_C, [this] {
        other_ = other_.valid() ? NodeId() : selected_;
        show_selection();
    });
    compare_->setCheckable(true);
    auto* node = new QWidget;
    auto* column = column_layout(node, 0, 0);
    column->addLayout(heading);
    column->addWidget(facts_);
    auto* side = new QSplitter(Qt::Vertical);
    side->addWidget(open_);
    side->addWidget(node);
    side->setSizes({4000, 6000});
    side->setChildrenCollapsible(false);
    return side;
}

void SearchView::showEvent(QShowEvent* /*event*/) { follow_answer(); }

void SearchView::hideEvent(QHideEvent* /*event*/) {
    if (runner_.is_running()) runner_.pause();
}

void SearchView::follow_answer() {
    if (!isVisible()) return;
    const auto answer = session_.answer();
    const GoalId wanted = goal_to_search(*answer, goal_->choice());
    const bool among_things = wanted.valid() && is_search_among_things(*answer, wanted);
    const GoalId goal = among_things ? GoalId() : wanted;
    // An answer comes in stages, and the search is the same in each.
    if (answer_ && goal.valid() && goal == searched_ && answer->snapshot == answer_->snapshot &&
        answer->situation->domain == answer_->situation->domain &&
        answer->situation->start == answer_->situation->start) {
        return;
    }
    answer_ = goal.valid() ? answer : nullptr;
    searched_ = goal;
    other_ = {};
    canvas_->set_hint(goal.valid() ? "Preparing the search…" : hint_without_search(*answer));
    if (among_things) {
        canvas_->set_hint(
            "This search chooses among things, so it has no nodes to show.\n"
            "The arena draws its plan, and Why compares that with any other thing.");
    }
    runner_.open(answer_, goal);
}

void SearchView::show_frame() {
    if (frame_ != runner_.frame()) {
        frame_ = runner_.frame();
        selected_ = frame_ ? frame_->progress().latest() : NodeId();
        if (!frame_ || (other_.valid() && other_.index() >= frame_->size())) other_ = {};
    }
    const std::size_t turns = frame_ ? frame_->progress().turns() : 0;
    const bool goes_on = frame_ && !frame_->progress().is_over();
    for (QToolButton* button : {restart_, back_}) button->setEnabled(turns > 0);
    for (QToolButton* button : {forward_, run_}) button->setEnabled(goes_on || runner_.is_running());
    run_->setIcon(icon(runner_.is_running() ? Icon::pause : Icon::play));
    compare_->setEnabled(frame_ != nullptr);
    turn_->setEnabled(frame_ != nullptr);
    const QSignalBlocker quiet(turn_);
    turn_->setValue(static_cast<int>(turns));

    ListLines open;
    QString status;
    if (frame_) {
        for (const NodeId id : frame_->best_open()) {
            const SearchNode node = (*frame_)[id];
            open.push_back({Icon::event,
                            {node_title(*frame_, id), cost_caption(node.cost), cost_caption(node.estimate),
                             cost_caption(node.cost + node.estimate)}});
        }
        if (open.size() < frame_->open_count())
            open.push_back({Icon::more, {"And " + grouped(frame_->open_count() - open.size()) + " more"}});
        const AgentSnapshot* snapshot = answer_ ? answer_->snapshot.get() : nullptr;
        status = (snapshot != nullptr ? caption_of(*snapshot) + " · " : "") + outcome_of(*frame_) + " · " +
                 grouped(frame_->size()) + " reached, " + grouped(frame_->open_count()) + " open";
    }
    open_->show_lines(std::move(open));
    status_->setText(status);
    status_->setToolTip(plain_tip(status));
    show_selection();
}

void SearchView::pick(NodeId node, bool compare) {
    if (compare) other_ = selected_;
    selected_ = node;
    show_selection();
}

void SearchView::show_selection() {
    canvas_->show_tree(frame_, selected_, other_);
    compare_->setChecked(other_.valid());
    facts_->setHeaderHidden(!frame_);
    facts_->show_lines(frame_ ? fact_lines(*frame_) : ListLines());
    facts_->set_hint(other_.valid() ? "Select another node to see how the two differ." : "");
    if (!frame_) return node_title_->clear();
    const auto number = [](NodeId node) { return QString("#%1").arg(node.index()); };
    node_title_->setText(other_.valid() ? "From " + number(other_) + " to " + node_title(*frame_, selected_)
                                        : node_title(*frame_, selected_));
    facts_->setHeaderLabels(other_.valid() ? QStringList{"Difference", number(other_), number(selected_)}
                                           : QStringList{"Fact", "Before", "Value"});
    const auto open = frame_->best_open();
    open_->point_at(std::ranges::count(open, selected_) > 0
                        ? std::optional(static_cast<std::size_t>(std::ranges::find(open, selected_) - open.begin()))
                        : std::nullopt);
}

ListLines SearchView::fact_lines(const SearchFrame& frame) {
    const Domain& domain = frame.domain();
    const SearchNode node = frame[selected_];
    const SearchNode base = frame[other_.valid() ? other_ : node.parent.valid() ? node.parent : selected_];
    ListLines lines;
    const auto add = [&](FactId fact, Icon mark, const QString& before) {
        lines.push_back({mark,
                         {qt(domain[fact].name), before, value_caption(domain, fact, domain.get(node.state, fact))},
                         link_to_item(session_, domain, domain[fact].path)});
    };
    std::vector<bool> listed(domain.facts().size());
    for (const explain::Change& change : explain::differences(domain, base.state, node.state)) {
        listed[change.fact.index()] = true;
        add(change.fact, Icon::edit, value_caption(domain, change.fact, change.from));
    }
    if (!other_.valid()) {
        for (std::size_t i = 0; i < listed.size(); ++i) {
            if (!listed[i] && !domain[FactId(i)].thing_type.valid()) add(FactId(i), Icon::fact, {});
        }
    } else if (other_ != selected_) {
        lines.push_back({Icon::action, {"g", cost_caption(base.cost), cost_caption(node.cost)}});
        lines.push_back({Icon::action, {"h", cost_caption(base.estimate), cost_caption(node.estimate)}});
    }
    return lines;
}

}  // namespace ploy::editor
