#include "graph/graph_canvas.hpp"

#include <QMouseEvent>
#include <QToolTip>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "graph/card_painter.hpp"
#include "graph/wiring.hpp"
#include "steps/graph_marks.hpp"

namespace ploy::editor {
namespace {

constexpr double socket_reach = 11;
/// In a graph up to this size, moving one card fixes all, so that none shifts later.
constexpr std::size_t most_placed = 200;

QString port_lines(const QString& verb, const std::vector<Port>& ports) {
    QString lines;
    for (const Port& port : ports) lines += "\n" + verb + "  " + port.text;
    return lines;
}

QString range_note(const Value& effect) {
    return "Or else “" + qt(effect.text()) + "” would leave the fact's range.\n";
}

/// Moves a window as little as it can to hold `inner`, or to lie in it where it is the smaller.
QRectF moved_onto(QRectF window, const QRectF& inner) {
    const auto shift = [](double low, double high) {
        return std::clamp(0.0, std::min(low, high), std::max(low, high));
    };
    window.translate(shift(inner.left() - window.left(), inner.right() - window.right()),
                     shift(inner.top() - window.top(), inner.bottom() - window.bottom()));
    return window;
}

}  // namespace

GraphCanvas::GraphCanvas(Session& session) : Canvas({.least_zoom = 0.02, .most_zoom = 2.5}), session_(session) {
    setAccessibleName("Behaviour graph");
    connect(&session, &Session::step_changed, this, [this] {
        if (const auto node = stepped_node(diagram_, session_.step())) bring_into_view(*node);
    });
    connect(&session.document(), &EditorDocument::selection_changed, this, [this] {
        nudging_ = {};
        update();
    });
}

void GraphCanvas::show_diagram(Diagram diagram) {
    if (drag_ != DragKind::none) {
        waiting_ = std::move(diagram);
        return;
    }
    diagram_ = std::move(diagram);
    router_ = Router(diagram_);
    hovered_.reset();
    pressed_.reset();
    is_fitting() ? Canvas::fit() : update();
}

void GraphCanvas::bring_into_view(std::size_t node) {
    const Card* card = diagram_.card_of(node);
    if (card == nullptr || (drag_ != DragKind::none && !by_keys_) || visible_area().contains(card->box)) return;
    kept_in_view_ = diagram_.graph.nodes()[node].path;
    look_at(moved_onto(visible_area(), card->box.adjusted(-30, -30, 30, 30)).center(), zoom());
}

void GraphCanvas::fit(Framing framing) {
    framing_ = framing;
    kept_in_view_ = {};
    Canvas::fit();
}

QRectF GraphCanvas::content_area() const {
    const QRectF all = diagram_.area();
    if (framing_ == Framing::whole || diagram_.cards.empty()) return all;
    // What does not fit is cut off on the left, since a graph is read back from its goal.
    QRectF window({}, all.size().boundedTo(QSizeF(size()) / readable_zoom));
    window.moveCenter({all.right() - window.width() / 2, diagram_.cards.front().box.center().y()});
    for (const Path& item : {diagram_.focus.item, kept_in_view_}) {
        const auto node = diagram_.graph.find(item);
        if (const Card* card = node ? diagram_.card_of(*node) : nullptr)
            window = moved_onto(window, card->box.adjusted(-30, -30, 30, 30));
    }
    return moved_onto(window, all);
}

std::optional<GraphCanvas::CardHit> GraphCanvas::hit_at(QPointF point) const {
    for (std::size_t index = diagram_.cards.size(); index-- > 0;) {
        const Card* card = &diagram_.cards[index];
        if (!card->box.adjusted(-socket_reach, 0, socket_reach, 0).contains(point)) continue;
        const double line = std::floor((point.y() - card->box.top() - card->rows_top) / Card::row);
        const std::size_t row = line < 0 ? SIZE_MAX : static_cast<std::size_t>(line);
        if (row < card->needs.size())
            return CardHit{
                CardHit::Kind::need, {card->node, card->needs[row]}, point.x() < card->box.left() + socket_reach};
        if (row - card->needs.size() < card->gives.size()) {
            return CardHit{CardHit::Kind::give,
                           {card->node, card->gives[row - card->needs.size()]},
                           point.x() > card->box.right() - socket_reach};
        }
        if (card->box.contains(point)) return CardHit{CardHit::Kind::body, {card->node, 0}};
    }
    return std::nullopt;
}

std::optional<ItemHit> GraphCanvas::item_at(QPointF pixel) const {
    if (!is_current() || drag_ != DragKind::none) return std::nullopt;
    const auto hit = hit_at(to_world(pixel));
    return hit ? ItemHit{item_of(*hit)} : ItemHit{{}, true};
}

const Port& GraphCanvas::port_of(const CardHit& hit) const {
    const GraphNode& node = diagram_.graph.nodes()[hit.id.node];
    return (hit.kind == CardHit::Kind::need ? node.needs : node.gives)[hit.id.port];
}

bool GraphCanvas::event(QEvent* event) {
    if (event->type() == QEvent::Leave && std::exchange(hovered_, std::nullopt)) update();
    if (event->type() == QEvent::FocusOut && by_keys_) end_drag();
    if (event->type() != QEvent::ToolTip) return Canvas::event(event);
    QString tip;
    if (hovered_ && hovered_->kind == CardHit::Kind::body) {
        const GraphNode& node = diagram_.graph.nodes()[hovered_->id.node];
        tip = (node.title + '\n' + qt(session_.document().at(node.path)["description"].text())).trimmed();
        if (diagram_.detail != CardDetail::full)
            tip += port_lines("needs", node.needs) + port_lines("gives", node.gives);
    } else if (hovered_) {
        const Port& port = port_of(*hovered_);
        tip = port.text + '\n' + (port.from_range ? range_note(session_.document().at(port.path)) : QString()) +
              (hovered_->kind == CardHit::Kind::need ? describe_source(port.source)
                                                     : "Drag the dot onto an action or a goal to require this.");
    }
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plain_tip(tip.trimmed()), this);
    return true;
}

void GraphCanvas::press_card(const Path& item, bool extend) {
    EditorDocument& document = session_.document();
    std::vector<Path> selection = extend || document.is_selected(item) ? document.selection() : std::vector<Path>();
    if (std::erase(selection, item) == 0 || !extend) selection.push_back(item);
    document.select(std::move(selection));
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    // A wire that the keys have picked up is dropped on release.
    if (std::exchange(by_keys_, false) && drag_ == DragKind::wire) return;
    if (event->button() != Qt::LeftButton || !is_current()) return Canvas::mousePressEvent(event);
    press_point_ = pointer_ = to_world(event->position());
    moved_ = false;
    pressed_ = hit_at(pointer_);
    drag_ = !pressed_ ? DragKind::band : pressed_->on_socket ? DragKind::wire : DragKind::cards;
    if (pressed_ && drag_ != DragKind::wire) {
        press_card(item_of(*pressed_), event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    }
}

bool GraphCanvas::may_move_cards() {
    if (!diagram_.allows_placing())
        Q_EMIT session_.status_message("This view arranges itself. Show Everything to move cards.");
    return diagram_.allows_placing();
}

void GraphCanvas::move_cards(QPointF by) {
    for (const Path& item : session_.document().selection()) {
        const auto node = diagram_.graph.find(item);
        if (node && diagram_.card_index[*node]) diagram_.cards[*diagram_.card_index[*node]].box.translate(by);
    }
    router_ = Router(diagram_);
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (is_panning()) return Canvas::mouseMoveEvent(event);
    const QPointF point = to_world(event->position());
    const bool rehovered = std::exchange(hovered_, hit_at(point)) != hovered_;
    setCursor(hovered_ && hovered_->on_socket ? Qt::CrossCursor : Qt::ArrowCursor);
    moved_ = drag_ != DragKind::none && (moved_ || (point - press_point_).manhattanLength() * zoom() > 4);
    if (moved_ && drag_ == DragKind::cards && !may_move_cards()) return end_drag();
    if (moved_ && drag_ == DragKind::cards) {
        stop_fitting();
        move_cards(point - pointer_);
    }
    if (moved_) pointer_ = point;
    if (moved_ || rehovered) update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event) {
    const bool extend = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    const DragKind finished = is_current() ? drag_ : DragKind::none;
    if (finished == DragKind::band) select_band(extend);
    if (finished == DragKind::wire && moved_) drop_wire(hit_at(pointer_));
    if (finished == DragKind::cards && !moved_ && !extend) session_.document().select({item_of(*pressed_)});
    if (finished == DragKind::cards && moved_)
        session_.document().edit("Move", [&](Edit& edit) { save_positions(edit); });
    end_drag();
    Canvas::mouseReleaseEvent(event);
}

void GraphCanvas::end_drag() {
    drag_ = DragKind::none;
    moved_ = false;
    if (by_keys_) hovered_.reset();
    if (waiting_) show_diagram(*std::exchange(waiting_, std::nullopt));
    update();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto hit = hit_at(to_world(event->position()));
    if (!hit || event->button() != Qt::LeftButton) return mousePressEvent(event);
    if (hit->kind != CardHit::Kind::body) return session_.reveal(port_of(*hit).path);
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

void GraphCanvas::save_positions(Edit& edit) const {
    for (const Card& card : diagram_.cards) {
        const Path& item = diagram_.graph.nodes()[card.node].path;
        if (diagram_.cards.size() > most_placed && !session_.document().is_selected(item)) continue;
        write_position(edit, layout_path(session_.document().root(), item), diagram_.detail, card.box);
    }
}

void GraphCanvas::drop_wire(const std::optional<CardHit>& target) {
    const Port source = port_of(*pressed_);
    const bool from_effect = pressed_->kind == CardHit::Kind::give;
    Result<> done;
    if (target && target->id.node != pressed_->id.node) {
        done = from_effect ? require_effect(session_, source.path, item_of(*target))
                           : serve_condition(session_, source, item_of(*target));
    } else if (!target && !from_effect) {
        const CardPositions positions = read_positions(session_.document().root(), diagram_.graph);
        done = add_action_meeting(session_, source, [&](Edit& edit, const Path& action) {
            // While the author has placed no card, the layout stays automatic.
            if (!diagram_.allows_placing() || !positions.contains(diagram_.detail)) return;
            write_position(edit, layout_path(edit.at({}), action), diagram_.detail,
                           {pointer_ - QPointF(Card::usual_width, 38), QSizeF(Card::usual_width, 0)});
        });
    }
    if (!done) Q_EMIT session_.status_message(qt(done.error().message()));
}

}  // namespace ploy::editor
