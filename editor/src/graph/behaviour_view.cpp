#include "graph/behaviour_view.hpp"

#include <QActionGroup>
#include <QMenu>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "graph/graph_canvas.hpp"
#include "look/widgets.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

constexpr const char* show_everything = "Everything";
constexpr const char* show_plan = "The current plan";

}  // namespace

BehaviourView::BehaviourView(Session& session) : session_(session), canvas_(new GraphCanvas(session)) {
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addWidget(canvas_, 1);
    setFocusProxy(canvas_);

    EditorDocument& document = session.document();
    connect(&document, &EditorDocument::replaced, this, [this] {
        fresh_ = true;
        focus_ = {};
        spare_ = {};
        canvas_->show_diagram({});
        canvas_->fit(GraphCanvas::Framing::readable);
    });
    connect(&document, &EditorDocument::changed, this, &BehaviourView::rebuild);
    const auto follow_plan = [this] {
        const bool same = !fresh_ && laid_out_for_ == std::pair(session_.request().agent, shown_plan(session_));
        same ? canvas_->update() : rebuild();
    };
    for (const auto signal : {&Session::analysed, &Session::answered, &Session::step_changed})
        connect(&session, signal, this, follow_plan);
    connect(&document, &EditorDocument::selection_changed, this, &BehaviourView::follow_selection);
    connect(canvas_, &GraphCanvas::focus_requested, this,
            [this](const Path& item) { set_focus({GraphFocus::Kind::item, item, focus_.reach}); });
}

QLayout* BehaviourView::make_tools() {
    shown_ = new Picker([this] { return focus_names(); },
                        [this](const QString& name) {
                            const auto index = static_cast<std::size_t>(focus_names().indexOf(name));
                            const auto& nodes = canvas_->diagram().graph.nodes();
                            if (index < 2) return set_focus({static_cast<GraphFocus::Kind>(index), {}, focus_.reach});
                            if (index - 2 < nodes.size())
                                set_focus({GraphFocus::Kind::item, nodes[index - 2].path, focus_.reach});
                        });
    shown_->setAccessibleName("Show");
    shown_->setMinimumContentsLength(18);
    shown_->show_choice(show_everything);
    reach_ = new Picker([] { return QStringList{"1 step back", "2 steps back", "3 steps back", "9 steps back"}; },
                        [this](const QString& name) { set_focus({focus_.kind, focus_.item, name.left(1).toInt()}); });
    reach_->setAccessibleName("Reach");
    reach_->setMinimumContentsLength(10);
    reach_->show_choice("1 step back");
    reach_->hide();
    focus_button_ = tool_button(Icon::eye, "Focus on the selection, or show everything again (F)", [this] {
        const Path item = session_.document().current();
        const bool focuses =
            canvas_->diagram().graph.find(item) && (focus_.kind != GraphFocus::Kind::item || focus_.item != item);
        set_focus(
            {focuses ? GraphFocus::Kind::item : GraphFocus::Kind::everything, focuses ? item : Path(), focus_.reach});
    });
    auto* key = new QAction(canvas_);
    key->setShortcut(Qt::Key_F);
    key->setShortcutContext(Qt::WidgetShortcut);
    canvas_->addAction(key);
    connect(key, &QAction::triggered, focus_button_, &QToolButton::click);
    arrange_ = tool_button(Icon::arrange, "Arrange automatically", [this] {
        session_.document().set("Arrange", positions_path(), {});
        set_focus(focus_);
    });

    auto* row = row_layout(nullptr, 4);
    row->addWidget(shown_);
    row->addWidget(reach_);
    row->addWidget(focus_button_);
    row->addStretch();
    for (const ItemKind kind : {ItemKind::goal, ItemKind::action}) {
        row->addWidget(
            text_button(Icon::add, capitalised(type_of(kind).noun), [this, kind] { session_.add_and_name(kind, {}); }));
    }
    row->addWidget(make_detail_button());
    row->addWidget(arrange_);
    row->addWidget(tool_button(Icon::fit, "Keep everything in view (Home)",
                               [this] { canvas_->fit(GraphCanvas::Framing::whole); }));
    return row;
}

QToolButton* BehaviourView::make_detail_button() {
    auto* menu = new QMenu(this);
    auto* levels = new QActionGroup(menu);
    for (const auto& [name, level] :
         {std::pair<const char*, std::optional<CardDetail>>{"As Much as Fits", std::nullopt},
          {"Every Row", CardDetail::full},
          {"Connected Rows", CardDetail::linked},
          {"Names Only", CardDetail::names}}) {
        QAction* choice = levels->addAction(menu->addAction(name, this, [this, chosen = level] {
            detail_ = chosen;
            set_focus(focus_);
        }));
        choice->setCheckable(true);
        choice->setChecked(!level);
    }
    return menu_button(Icon::layers, "Detail", menu);
}

QStringList BehaviourView::focus_names() const {
    QStringList names{show_everything, show_plan};
    for (const GraphNode& node : canvas_->diagram().graph.nodes()) {
        names.append((node.is_goal ? "Goal: " : "Action: ") + (node.part.isEmpty() ? "" : node.part + " › ") +
                     node.title);
    }
    return names;
}

void BehaviourView::set_focus(const GraphFocus& focus) {
    focus_ = focus;
    fresh_ = false;
    canvas_->fit(GraphCanvas::Framing::readable);
    rebuild();
}

void BehaviourView::rebuild() {
    // Every edit is followed by its analysis, and the plan should not blink off in between.
    const bool awaits_plan = !session_.is_analysis_current() || !session_.analysis().planned;
    busy_ = isVisible();
    laid_out_for_.reset();
    if (!isVisible() || (awaits_plan && focus_.kind == GraphFocus::Kind::plan)) return job_.cancel();
    EditorDocument& document = session_.document();
    const std::vector<Path> plan = shown_plan(session_);
    const model::Agent* agent = session_.agent();
    laid_out_for_ = {session_.request().agent, plan};
    // The tree is needed only for the names that positions are kept under.
    const auto root =
        std::make_shared<const Value>(document.at(positions_path()).is_null() ? Value() : document.root());
    job_.start([this, root, plan, shared_model = document.shared_model(), name = agent != nullptr ? agent->name : "",
                wanted = focus_, spare = spare_, detail = detail_, room = QSizeF(canvas_->size()),
                opens = fresh_ && !awaits_plan](const LatestJob::Ticket& ticket) {
        Graph graph(shared_model, name, spare);
        if (!ticket.wanted()) return;
        const auto placed = read_positions(*root, graph);
        GraphFocus focus = wanted;
        if (opens && graph.nodes().size() > legible_cards && placed.empty() && graph.nodes().front().is_goal) {
            focus = plan.size() > 2
                        ? GraphFocus{GraphFocus::Kind::plan}
                        : GraphFocus{GraphFocus::Kind::item, plan.empty() ? graph.nodes().front().path : plan.back()};
        }
        focus.detail = detail;
        focus.room = room;
        ticket.deliver([this, opens, made = std::make_shared<Diagram>(lay_out(std::move(graph), focus, plan, placed))] {
            fresh_ = fresh_ && !opens;
            accept(std::move(*made));
        });
    });
}

void BehaviourView::accept(Diagram diagram) {
    busy_ = false;
    focus_ = diagram.focus;
    canvas_->show_diagram(std::move(diagram));
    const auto node = focus_.kind == GraphFocus::Kind::item ? canvas_->diagram().graph.find(focus_.item) : std::nullopt;
    shown_->show_choice(
        focus_names().value(node ? static_cast<qsizetype>(*node) + 2 : static_cast<qsizetype>(focus_.kind)));
    reach_->setVisible(node.has_value());
    reach_->show_choice(counted(static_cast<std::size_t>(focus_.reach), "step") + " back");
    if (follows_) follow_selection();
}

void BehaviourView::follow_selection() {
    const Diagram& diagram = canvas_->diagram();
    const Path item = session_.document().current();
    // A new item has no card until the next diagram.
    follows_ = diagram.graph.document() != session_.document().shared_model();
    const auto node = follows_ ? std::nullopt : diagram.graph.find(item);
    if (const Path part = enclosing(item, ItemKind::part);
        !node && part != Path() && std::exchange(spare_, part) != part) {
        follows_ = true;
        return rebuild();
    }
    if (!node) return;
    if (diagram.card_of(*node) == nullptr) return set_focus({GraphFocus::Kind::item, item, focus_.reach});
    canvas_->bring_into_view(*node);
}

void BehaviourView::showEvent(QShowEvent* /*event*/) { rebuild(); }

void BehaviourView::resizeEvent(QResizeEvent* /*event*/) { rebuild(); }

}  // namespace ploy::editor
