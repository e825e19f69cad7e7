#include <QPainter>

#include "arena/arena_canvas.hpp"
#include "look/footnote.hpp"

namespace ploy::editor {
namespace {

QPointF in_arena(QPointF on_screen) { return {on_screen.x(), -on_screen.y()}; }

}  // namespace

std::optional<SceneShape> ArenaCanvas::selected_shape() const {
    for (SceneShape& shape : shapes()) {
        if (shape.item == session_.document().current()) return std::move(shape);
    }
    return std::nullopt;
}

void ArenaCanvas::keep_in_view(QPointF point) {
    if (visible_area().contains(point)) return;
    stop_fitting();
    look_at(point, zoom());
}

void ArenaCanvas::place_by_key(const QKeyEvent& event) {
    const QPointF at = snapped(keys_.cursor.value_or(visible_area().center()));
    if (const auto arrow = arrow_key(event)) {
        keys_.in_use = true;
        keys_.cursor = at + in_arena(arrow->direction) * snap_step();
        keep_in_view(*keys_.cursor);
    } else if (is_enter(event)) {
        keys_.in_use = true;
        stop_fitting();
        place(at);
        drag_.reset();
    } else if (event.key() == Qt::Key_Escape) {
        placing_.reset();
    }
    if (!placing_) unsetCursor();
}

void ArenaCanvas::select_towards(QPointF direction) {
    const std::vector<SceneShape> all = shapes();
    std::vector<QPointF> centres;
    centres.reserve(all.size());
    // Shapes at the same position are offset slightly, so that the keys can reach each one.
    for (const SceneShape& shape : all)
        centres.push_back(shape.points.boundingRect().center() +
                          QPointF(1e-6, 1e-6) * static_cast<double>(centres.size()));
    const auto from = std::ranges::find(all, session_.document().current(), &SceneShape::item);
    const auto next = from != all.end()
                          ? next_point(centres, centres[static_cast<std::size_t>(from - all.begin())], direction)
                          : next_point(centres, visible_area().center(), {});
    if (!next) return;
    session_.document().select({all[*next].item});
    keep_in_view(centres[*next]);
}

void ArenaCanvas::nudge(QPointF direction) {
    const auto shape = selected_shape();
    if (!shape) return;
    if (keys_.handle >= shape->handles().size()) keys_.handle.reset();
    if (!keys_.gesture.valid()) keys_.gesture = session_.document().begin_gesture();
    const QPointF by = direction * snap_step();
    stop_fitting();
    move_shape({.shape = *shape, .point = keys_.handle, .gesture = keys_.gesture}, by);
    keep_in_view((keys_.handle ? shape->handles()[*keys_.handle] : shape->points.front()) + by);
}

void ArenaCanvas::take_next_handle() {
    const auto shape = selected_shape();
    const qsizetype next = keys_.handle ? *keys_.handle + 1 : 0;
    keys_.handle = shape && next < shape->handles().size() ? std::optional(next) : std::nullopt;
    keys_.gesture = {};
}

void ArenaCanvas::paint_key_marks(QPainter& painter) const {
    if (!keys_.in_use || !hasFocus() || !is_editable()) return;
    painter.setPen(QPen(colour(ColourId::accent), 2));
    painter.setBrush(Qt::NoBrush);
    if (placing_) {
        const QPointF at = to_screen().map(keys_.cursor.value_or(visible_area().center()));
        for (const QPointF arm : {QPointF(12, 0), QPointF(0, 12)}) painter.drawLine(at - arm, at + arm);
        return;
    }
    const auto shape = selected_shape();
    const QPolygonF handles = shape ? to_screen().map(shape->handles()) : QPolygonF();
    if (keys_.handle && *keys_.handle < handles.size()) painter.drawEllipse(handles[*keys_.handle], 10, 10);
    paint_footnote(
        painter, rect(),
        QString("Arrows select · Ctrl+arrows move") + (handles.isEmpty() ? "" : " · Enter takes the next handle"));
}

void ArenaCanvas::keyPressEvent(QKeyEvent* event) {
    update();
    if (placing_) return place_by_key(*event);
    if (event->key() == Qt::Key_Space) return playback_.set_playing(!playback_.is_playing());
    const auto arrow = arrow_key(*event);
    const bool edits = arrow ? arrow->use != ArrowKey::Use::pan : is_enter(*event);
    if (!edits || !is_editable() || drag_) return Canvas::keyPressEvent(event);
    keys_.in_use = true;
    if (!arrow) return take_next_handle();
    arrow->use == ArrowKey::Use::move ? nudge(in_arena(arrow->direction)) : select_towards(in_arena(arrow->direction));
}

}  // namespace ploy::editor
