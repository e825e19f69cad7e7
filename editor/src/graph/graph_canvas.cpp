#include "graph/graph_canvas.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <set>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "graph/card_painter.hpp"
#include "graph/wiring.hpp"
#include "look/widgets.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

constexpr double socket_reach = 11;
/// In a graph up to this size, moving one card fixes all, so that none shifts later.
constexpr std::size_t most_pinned = 200;

Value position_value(QPointF point) { return Value::List{qRound(point.x()), qRound(point.y())}; }

/// The items that the current agent has only through parts whose state does not enable them.
std::set<Path> disabled_items(const Analysis& analysis) {
    std::set<Path> disabled;
    if (!analysis.situation) return disabled;
    for (const bool enabled : {false, true}) {
        const auto sort = [&](const auto& info) {
            if (!info.slot.valid() || info.enabled.holds(analysis.situation->start) != enabled) return;
            enabled ? void(disabled.erase(info.path)) : void(disabled.insert(info.path));
        };
        std::ranges::for_each(analysis.situation->domain.actions(), sort);
        std::ranges::for_each(analysis.situation->domain.goals(), sort);
    }
    return disabled;
}

}  // namespace

GraphCanvas::GraphCanvas(Session& session) : Canvas({.least_zoom = 0.02, .most_zoom = 2.5}), session_(session) {
    setAccessibleName("Behaviour graph");
    connect(&session.document(), &Document::selection_changed, this, qOverload<>(&QWidget::update));
}

void GraphCanvas::show_diagram(Diagram diagram) {
    if (drag_ != Drag::none) {
        waiting_ = std::move(diagram);
        return;
    }
    diagram_ = std::move(diagram);
    hovered_.reset();
    pressed_.reset();
    is_fitting() ? fit() : update();
}

void GraphCanvas::bring_into_view(std::size_t node) {
    const Card* card = diagram_.card_of(node);
    if (card != nullptr && drag_ == Drag::none && !visible_area().intersects(card->box))
        look_at(card->box.center(), zoom());
}

QRectF GraphCanvas::content_area() const {
    QRectF area;
    for (const Card& card : diagram_.cards) area |= card.box;
    return area.adjusted(-26, -22, 26, 18);
}

std::optional<GraphCanvas::Hit> GraphCanvas::hit_at(QPointF point) const {
    for (std::size_t index = diagram_.cards.size(); index-- > 0;) {
        const Card* card = &diagram_.cards[index];
        if (!card->box.adjusted(-socket_reach, 0, socket_reach, 0).contains(point)) continue;
        const double line = std::floor((point.y() - card->box.top() - card->rows_top) / Card::row);
        const std::size_t row = line < 0 ? SIZE_MAX : static_cast<std::size_t>(line);
        if (row < card->needs)
            return Hit{Hit::Kind::need, {card->node, row}, point.x() < card->box.left() + socket_reach};
        if (row - card->needs < card->gives.size()) {
            return Hit{Hit::Kind::give,
                       {card->node, card->gives[row - card->needs]},
                       point.x() > card->box.right() - socket_reach};
        }
        if (card->box.contains(point)) return Hit{Hit::Kind::body, {card->node, 0}};
    }
    return std::nullopt;
}

const Port& GraphCanvas::port_of(const Hit& hit) const {
    const Node& node = diagram_.graph.nodes()[hit.id.node];
    return (hit.kind == Hit::Kind::need ? node.needs : node.gives)[hit.id.port];
}

void GraphCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_grid(painter, 36);
    if (diagram_.cards.empty()) {
        if (!diagram_.graph.document()) return;
        return paint_hint(painter, rect(),
                          diagram_.graph.nodes().empty()
                              ? "Start with a goal: what should the agent want? Then add actions that lead there.\nUse "
                                "the buttons above, or the Add menu."
                              : "There is no plan to show. The Plan panel says why.");
    }
    painter.setTransform(to_screen());
    painter.setRenderHint(QPainter::Antialiasing, zoom() > 0.14);
    paint_edges(painter);
    paint_cards(painter);
    if (moved_) paint_drag(painter);
}

void GraphCanvas::paint_edges(QPainter& painter) const {
    const QRectF window = visible_area().adjusted(-100, -5, 100, 5);
    const auto draw = [&](const std::vector<Edge>& edges, const QColor& tint, double width) {
        QPen pen(tint, width);
        pen.setCosmetic(true);
        for (const Edge& edge : edges) {
            const Card* from = diagram_.card_of(edge.give.node);
            const Card* to = diagram_.card_of(edge.need.node);
            if (from == nullptr || to == nullptr || !window.intersects(from->box | to->box)) continue;
            paint_wire(painter, from->give_point(edge.give.port), to->need_point(edge.need.port), pen);
        }
    };
    // Thousands of edges seen from far off would be a slow fog.
    const std::size_t count = diagram_.edges.size();
    if (count < 400 || zoom() > 0.3)
        draw(diagram_.edges, colour(Ink::muted, count > 400 ? 0.18 : count > 40 ? 0.4 : 0.7), 1);
    draw(diagram_.plan_edges, colour(Ink::good), 2.4);

    const auto lit = hovered_ ? hovered_->id.node : diagram_.graph.find(session_.document().current());
    if (!lit || drag_ == Drag::wire) return;
    const Hit::Kind row = hovered_ ? hovered_->kind : Hit::Kind::body;
    std::vector<Edge> edges = row == Hit::Kind::give ? std::vector<Edge>() : diagram_.graph.edges_into(*lit);
    if (row != Hit::Kind::need) std::ranges::copy(diagram_.graph.edges_out_of(*lit), std::back_inserter(edges));
    std::erase_if(edges, [&](const Edge& edge) {
        const bool other_row =
            row != Hit::Kind::body && (row == Hit::Kind::need ? edge.need : edge.give) != hovered_->id;
        return other_row || std::ranges::binary_search(diagram_.plan_edges, edge);
    });
    draw(edges, colour(Ink::accent, 0.85), edges.size() > 40 ? 1 : 1.6);
}

void GraphCanvas::paint_cards(QPainter& painter) const {
    const QRectF window = visible_area().adjusted(-20, -20, 20, 20);
    const auto& selection = session_.document().selection();
    const std::set<Path> selected(selection.begin(), selection.end());
    const std::set<Path> disabled = disabled_items(session_.analysis());
    std::map<Path, Severity> problems;
    for (const Diagnostic& problem : session_.analysis().diagnostics)
        problems.try_emplace(item_holding(problem.path), problem.severity);
    for (const Card& card : diagram_.cards) {
        if (!window.intersects(card.box)) continue;
        const Node& node = diagram_.graph.nodes()[card.node];
        const auto problem = problems.find(node.path);
        paint_card(painter, node, card,
                   {.selected = selected.contains(node.path),
                    .targeted = drag_ == Drag::wire && hovered_ && hovered_->id.node == card.node &&
                                pressed_->id.node != card.node,
                    .disabled = disabled.contains(node.path),
                    .problem = problem != problems.end() ? std::optional(problem->second) : std::nullopt,
                    .zoom = zoom()});
    }
}

void GraphCanvas::paint_drag(QPainter& painter) const {
    const QPen pen(colour(Ink::accent), (drag_ == Drag::wire ? 2 : 1) / zoom());
    if (drag_ == Drag::band) {
        painter.setPen(pen);
        painter.setBrush(colour(Ink::accent, 0.12));
        painter.drawRect(QRectF(press_point_, pointer_).normalized());
    } else if (drag_ == Drag::wire && pressed_->kind == Hit::Kind::give) {
        paint_wire(painter, diagram_.card_of(pressed_->id.node)->give_point(pressed_->id.port), pointer_, pen);
    } else if (drag_ == Drag::wire) {
        paint_wire(painter, pointer_, diagram_.card_of(pressed_->id.node)->need_point(pressed_->id.port), pen);
        if (hovered_) return;
        const Card ghost{.box = {pointer_ - QPointF(Card::width, 38), QSizeF(Card::width, 51)}};
        paint_card(painter, {.title = "new action", .gives = {{}}}, ghost,
                   {.targeted = true, .disabled = true, .zoom = 0.41});
    }
}

bool GraphCanvas::event(QEvent* event) {
    if (event->type() == QEvent::Leave && std::exchange(hovered_, std::nullopt)) update();
    if (event->type() != QEvent::ToolTip) return Canvas::event(event);
    QString tip;
    if (hovered_ && hovered_->kind == Hit::Kind::body) {
        tip = diagram_.graph.nodes()[hovered_->id.node].title + '\n' +
              qt(session_.document().at(item_of(*hovered_))["description"].text());
    } else if (hovered_) {
        const Port& port = port_of(*hovered_);
        tip = port.text + '\n' +
              (hovered_->kind == Hit::Kind::need ? describe_supply(port.supply)
                                                 : "Drag the dot onto an action or a goal to require this.");
    }
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plain_tip(tip.trimmed()), this);
    return true;
}

void GraphCanvas::press_card(const Path& item, bool extend) {
    Document& document = session_.document();
    std::vector<Path> selection = extend || document.is_selected(item) ? document.selection() : std::vector<Path>();
    if (std::erase(selection, item) == 0 || !extend) selection.push_back(item);
    document.select(std::move(selection));
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    // Until the diagram has caught up with an edit, its paths may lead to other items.
    if (event->button() == Qt::MiddleButton || diagram_.graph.document() != session_.document().snapshot()) {
        return Canvas::mousePressEvent(event);
    }
    press_point_ = pointer_ = to_world(event->position());
    moved_ = false;
    pressed_ = hit_at(pointer_);
    if (event->button() == Qt::LeftButton)
        drag_ = !pressed_ ? Drag::band : pressed_->on_socket ? Drag::wire : Drag::cards;
    if (pressed_ && drag_ != Drag::wire) {
        press_card(item_of(*pressed_), event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    }
}

void GraphCanvas::move_cards(QPointF by) {
    for (const Path& item : session_.document().selection()) {
        const auto node = diagram_.graph.find(item);
        if (node && diagram_.card_index[*node]) diagram_.cards[*diagram_.card_index[*node]].box.translate(by);
    }
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (is_panning()) return Canvas::mouseMoveEvent(event);
    const QPointF point = to_world(event->position());
    const bool rehovered = std::exchange(hovered_, hit_at(point)) != hovered_;
    setCursor(hovered_ && hovered_->on_socket ? Qt::CrossCursor : Qt::ArrowCursor);
    moved_ = drag_ != Drag::none && (moved_ || (point - press_point_).manhattanLength() * zoom() > 4);
    if (moved_ && drag_ == Drag::cards) {
        stop_fitting();
        move_cards(point - pointer_);
    }
    if (moved_) pointer_ = point;
    if (moved_ || rehovered) update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event) {
    const bool extend = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    const bool current = diagram_.graph.document() == session_.document().snapshot();
    const Drag finished = current ? drag_ : Drag::none;
    if (finished == Drag::band) select_band(extend);
    if (finished == Drag::wire && moved_) drop_wire();
    if (finished == Drag::cards && !moved_ && !extend) session_.document().select({item_of(*pressed_)});
    if (finished == Drag::cards && moved_) session_.document().edit("Move", [&](Edit& edit) { pin_cards(edit); });
    drag_ = Drag::none;
    moved_ = false;
    if (waiting_) show_diagram(*std::exchange(waiting_, std::nullopt));
    Canvas::mouseReleaseEvent(event);
    update();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto hit = hit_at(to_world(event->position()));
    if (!hit || event->button() != Qt::LeftButton) return mousePressEvent(event);
    if (hit->kind != Hit::Kind::body) return session_.reveal(port_of(*hit).path);
    Q_EMIT focus_requested(item_of(*hit));
}

void GraphCanvas::select_band(bool extend) {
    const QRectF band = QRectF(press_point_, pointer_).normalized();
    std::vector<Path> selection = extend ? session_.document().selection() : std::vector<Path>();
    for (const Card& card : diagram_.cards) {
        const Path& item = diagram_.graph.nodes()[card.node].path;
        if (band.intersects(card.box) && !(extend && session_.document().is_selected(item))) selection.push_back(item);
    }
    session_.document().select(std::move(selection));
}

void GraphCanvas::pin_cards(Edit& edit) const {
    if (diagram_.focus.kind != Focus::Kind::everything) return;
    for (const Card& card : diagram_.cards) {
        const Path& item = diagram_.graph.nodes()[card.node].path;
        if (diagram_.cards.size() > most_pinned && !session_.document().is_selected(item)) continue;
        edit.set(layout_path(session_.document().root(), item), position_value(card.box.topLeft()));
    }
}

void GraphCanvas::drop_wire() {
    const auto target = hit_at(pointer_);
    const Path source = port_of(*pressed_).path;
    const bool from_effect = pressed_->kind == Hit::Kind::give;
    Result<> done;
    if (target && target->id.node != pressed_->id.node) {
        done = from_effect ? require_effect(session_, source, item_of(*target))
                           : serve_condition(session_, source, item_of(*target));
    } else if (!target && !from_effect) {
        done = create_server(session_, source, [&](Edit& edit, const Path& action) {
            // While the author has placed no card, the layout stays automatic.
            if (diagram_.focus.kind != Focus::Kind::everything ||
                edit.at(layout_path(edit.at({}), action).parent()).is_null())
                return;
            edit.set(layout_path(edit.at({}), action), position_value(pointer_ - QPointF(Card::width, 38)));
        });
    }
    if (!done) Q_EMIT session_.noted(qt(done.error().message()));
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && drag_ != Drag::none) {
        if (drag_ == Drag::cards) move_cards(press_point_ - pointer_);
        drag_ = Drag::none;
        return update();
    }
    if (!event->matches(QKeySequence::SelectAll)) return Canvas::keyPressEvent(event);
    std::vector<Path> all;
    all.reserve(diagram_.cards.size());
    for (const Card& card : diagram_.cards) all.push_back(diagram_.graph.nodes()[card.node].path);
    session_.document().select(std::move(all));
}

}  // namespace ploy::editor
