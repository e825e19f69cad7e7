#include "window/workspace.hpp"

#include <QDockWidget>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "checks/check_panel.hpp"
#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "inspector/inspector.hpp"
#include "look/tab_strip.hpp"
#include "panels/outline.hpp"
#include "panels/plan_panel.hpp"
#include "panels/problem_list.hpp"
#include "panels/use_list.hpp"
#include "panels/why_panel.hpp"
#include "recording/recording_view.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/robot_view.hpp"
#include "search/search_view.hpp"
#include "session/analysis.hpp"
#include "timeline/event_list.hpp"
#include "tournament/tournament_view.hpp"
#include "window/item_commands.hpp"
#include "window/item_menu.hpp"

namespace ploy::editor {
namespace {

/// Says whose behaviour, parts and plan are shown.
QWidget* make_agent_picker(Session& session) {
    auto* picker = new Picker([&session] { return name_list(session.document().model().agents); },
                              [&session](const QString& name) { session.choose_agent(name.toStdString()); });
    picker->setAccessibleName("Current agent");
    picker->setToolTip("The agent whose behaviour, parts and plan are shown");
    picker->setMinimumContentsLength(15);
    picker->setPlaceholderText("No agent yet");
    const auto refresh = [&session, picker] {
        picker->setEnabled(session.agent() != nullptr);
        picker->show_choice(session.agent() != nullptr ? qt(session.agent()->name) : QString());
    };
    QObject::connect(&session, &Session::request_changed, picker, refresh);
    QObject::connect(&session.document(), &EditorDocument::behaviour_changed, picker, refresh);
    auto* corner = new QWidget;
    auto* row = row_layout(corner, 2, 6);
    row->addWidget(new Label("Agent", ColourId::muted));
    row->addWidget(picker);
    return corner;
}

}  // namespace

Workspace::Workspace(Session& session, ItemCommands& commands)
    : session_(session),
      behaviour_(new BehaviourView(session)),
      robot_(new RobotView(session)),
      arena_(new ArenaView(session)),
      recording_(new RecordingView(session)),
      checks_(new CheckRunner(session, this)),
      outline_(new Outline(session, *checks_, &commands.add_menu())),
      inspector_(new Inspector(session, *checks_)),
      views_(new QTabWidget),
      panel_tabs_(new QTabBar),
      outline_dock_(make_dock("Outline", outline_)),
      inspector_dock_(make_dock("Inspector", inspector_)) {
    setWindowFlags(Qt::Widget);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    make_views();
    views_->addTab(recording_, icon(Icon::play), "Recording");
    follow_recording();
    make_results(commands);
    reset_layout();
    make_item_menus(commands);

    connect(&session, &Session::analysed, this, &Workspace::show_counts);
    connect(checks_, &CheckRunner::changed, this, &Workspace::show_counts);
    connect(&session, &Session::revealed, this, [this](const Path& path) {
        inspector_dock_->show();
        inspector_dock_->raise();
        inspector_->focus_on(path);
    });
}

QDockWidget* Workspace::make_dock(const QString& title, QWidget* content, QWidget* heading) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(content);
    auto* bar = new QWidget;
    auto* row = row_layout(bar, 0, 0);
    if (heading == nullptr) {
        heading = new Label(title, ColourId::muted);
        heading->setContentsMargins(8, 6, 0, 6);
    }
    row->addWidget(heading);
    row->addStretch();
    auto* hide = tool_button(Icon::close, "Hide " + title, [dock] { dock->close(); });
    hide->setFocusPolicy(Qt::NoFocus);
    row->addWidget(hide);
    dock->setTitleBarWidget(bar);
    return dock;
}

void Workspace::make_views() {
    views_->setDocumentMode(true);
    views_->tabBar()->setAccessibleName("Views");
    views_->addTab(behaviour_, icon(Icon::graph), "Behaviour");
    views_->addTab(robot_, icon(Icon::agent), "Robot");
    views_->addTab(arena_, icon(Icon::scene), "Arena");
    views_->addTab(new SearchView(session_), icon(Icon::search), "Search");
    connect(&session_, &Session::search_requested, this, [this] { show_view(View::search); });
    views_->addTab(new TournamentView(session_, std::bind_front(&Workspace::open_fight, this)), icon(Icon::goal),
                   "Tournament");
    views_->setCornerWidget(make_agent_picker(session_));
    hide_icons_when_crowded(*views_->tabBar(), *views_);
    setCentralWidget(views_);
}

void Workspace::make_item_menus(ItemCommands& commands) {
    const auto offer = [&](QWidget& view, ItemMenu::HitTests hit_tests) {
        new ItemMenu(session_, commands, view, std::move(hit_tests));
    };
    offer(outline_->tree(), {std::bind_front(&Outline::item_at, outline_)});
    offer(behaviour_->canvas(), {std::bind_front(&GraphCanvas::item_at, &behaviour_->canvas())});
    offer(robot_->robot_canvas(), {std::bind_front(&RobotCanvas::item_at, &robot_->robot_canvas())});
    ArenaCanvas& arena = arena_->canvas();
    offer(arena, {std::bind_front(&ArenaCanvas::item_at, &arena), std::bind_front(&ArenaCanvas::item_for_keys, &arena),
                  [&arena](QMenu& menu, std::optional<QPointF> pixel) {
                      arena.add_route_commands(menu, pixel);
                      arena.add_questions(menu, pixel);
                  }});
}

void Workspace::make_results(ItemCommands& commands) {
    auto* pages = new QStackedWidget;
    auto* uses = new UseList(session_);
    const auto add = [&](Icon shape, const QString& title, QWidget* page) {
        panel_tabs_->addTab(icon(shape), title);
        pages->addWidget(page);
    };
    add(Icon::plan, "Plan", new PlanPanel(session_));
    add(Icon::help, "Why", new WhyPanel(session_));
    add(Icon::passed, "Problems", new ProblemList(session_));
    add(Icon::check, "Checks", new CheckPanel(session_, *checks_, std::bind_front(&Workspace::open_fight, this)));
    add(Icon::search, "Uses", uses);
    add(Icon::event, "Events", make_event_lists());
    connect(&session_, &Session::why_requested, this, [this] { show_panel(Panel::why); });
    panel_tabs_->setAccessibleName("Panels");
    panel_tabs_->setDrawBase(false);
    connect(panel_tabs_, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(&commands, &ItemCommands::uses_requested, this, [this, uses](const Path& item) {
        uses->show_uses_of(item);
        show_panel(Panel::uses);
    });
    results_dock_ = make_dock("Results", pages, panel_tabs_);
    hide_icons_when_crowded(*panel_tabs_, *results_dock_->titleBarWidget());
}

/// The events are those of the arena or of the recording, whichever was looked at last.
QWidget* Workspace::make_event_lists() {
    auto* lists = new QStackedWidget;
    lists->addWidget(new EventList(arena_->playback()));
    lists->addWidget(new EventList(recording_->player()));
    connect(views_, &QTabWidget::currentChanged, lists, [this, lists] {
        if (views_->currentWidget() == arena_) recording_->withdraw_snapshot();
        if (views_->currentWidget() == arena_ || recording_->player().loaded() == nullptr) lists->setCurrentIndex(0);
        if (views_->currentWidget() == recording_) lists->setCurrentIndex(1);
    });
    return lists;
}

void Workspace::follow_recording() {
    const int tab = views_->indexOf(recording_);
    const bool loaded = recording_->player().loaded() != nullptr;
    if (!loaded && views_->currentIndex() == tab) show_view(View::behaviour);
    views_->setTabEnabled(tab, loaded);
    views_->setTabVisible(tab, loaded);
    fit_icons(*views_->tabBar(), *views_);
    if (!loaded) return;
    views_->setCurrentIndex(tab);
    recording_->setFocus();
}

void Workspace::reset_layout() {
    addDockWidget(Qt::LeftDockWidgetArea, outline_dock_);
    addDockWidget(Qt::RightDockWidgetArea, inspector_dock_);
    addDockWidget(Qt::BottomDockWidgetArea, results_dock_);
    for (QDockWidget* dock : docks()) {
        dock->setFloating(false);
        dock->show();
    }
    const int letter = fontMetrics().height();
    resizeDocks({outline_dock_, inspector_dock_}, {14 * letter, 24 * letter}, Qt::Horizontal);
    resizeDocks({results_dock_}, {13 * letter}, Qt::Vertical);
}

void Workspace::showEvent(QShowEvent* /*event*/) {
    if (!waiting_layout_) return;
    layout()->activate();
    if (!restoreState(*std::exchange(waiting_layout_, std::nullopt))) reset_layout();
}

void Workspace::show_view(View view) {
    views_->setCurrentIndex(static_cast<int>(view));
    views_->currentWidget()->setFocus();
}

void Workspace::open_fight(Fight fight) {
    arena_->open_fight(std::move(fight));
    show_view(View::arena);
}

void Workspace::show_panel(Panel panel) {
    panel_tabs_->setCurrentIndex(static_cast<int>(panel));
    results_dock_->show();
    results_dock_->raise();
}

void Workspace::show_starting_view() {
    show_view(session_.document().model().scenes.empty() ? View::behaviour : View::arena);
    panel_tabs_->setCurrentIndex(static_cast<int>(Panel::plan));
}

void Workspace::focus_filter() {
    outline_dock_->show();
    outline_dock_->raise();
    outline_->focus_filter();
}

void Workspace::focus_panel() {
    const auto lists = results_dock_->widget()->findChildren<QAbstractItemView*>();
    const auto list = std::ranges::find_if(
        lists, [](const QWidget* one) { return one->isVisible() && (one->focusPolicy() & Qt::TabFocus) != 0; });
    (list != lists.end() ? static_cast<QWidget*>(*list) : panel_tabs_)->setFocus(Qt::TabFocusReason);
}

void Workspace::show_counts() {
    const Analysis& analysis = session_.analysis();
    const auto label = [this](Panel panel, Icon shape, const QString& title, std::size_t count) {
        panel_tabs_->setTabIcon(static_cast<int>(panel), icon(shape));
        panel_tabs_->setTabText(static_cast<int>(panel), count == 0 ? title : QString("%1 (%2)").arg(title).arg(count));
    };
    const std::size_t problems = analysis.diagnostics.size();
    label(Panel::problems,
          analysis.count(Severity::error) > 0 ? Icon::error
          : problems > 0                      ? Icon::warning
                                              : Icon::passed,
          "Problems", problems);
    const std::size_t failed = checks_->count(CheckReport::Status::failed);
    const std::size_t passed = checks_->count(CheckReport::Status::passed);
    const bool all_passed = passed > 0 && passed == checks_->reports().size();
    label(Panel::checks, failed > 0 ? Icon::error : all_passed ? Icon::passed : Icon::check, "Checks", failed);
}

}  // namespace ploy::editor
