#include "arena/arena_canvas.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "look/footnote.hpp"
#include "look/widgets.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

constexpr double grab_pixels = 7;

/// An object that is small on screen lies wholly within reach of its handle, and must still be movable.
bool is_on_handle(const SceneShape& shape, QPointF handle, QPointF at, double reach) {
    const double distance = QLineF(at, handle).length();
    return distance <= reach && (shape.points.size() > 1 || distance < QLineF(at, shape.points.front()).length());
}

}  // namespace

ArenaCanvas::ArenaCanvas(Session& session, Playback& playback)
    : Canvas({.least_zoom = 0.05, .most_zoom = 400, .fitting_zoom = 56, .y_up = true}),
      session_(session),
      playback_(playback),
      world_painter_(playback) {
    setAccessibleName("Arena");
    connect(&playback, &Playback::restarted, this, [this] { covered_area_ = {}; });
    connect(&playback, &Playback::updated, this, [this] {
        if (const auto followed = playback_.followed()) {
            stop_fitting();
            look_at(projection().flat(*followed), zoom());
        }
        if (is_fitting()) frame(content_area(), playback_.is_playing() && playback_.tick() > 0 ? 0.04 : 1);
        update();
    });
    connect(&session.document(), &EditorDocument::changed, this, qOverload<>(&QWidget::update));
    connect(&session.document(), &EditorDocument::selection_changed, this, [this] {
        keys_ = {.in_use = keys_.in_use, .cursor = placing_ ? keys_.cursor : std::nullopt};
        if (placing_ && placing_->route != Path() && !session_.document().is_selected(placing_->route))
            placing_.reset();
        follow_selected_thing();
        update();
    });
    connect(&playback, &Playback::restarted, this, &ArenaCanvas::follow_selected_thing);
    for (const auto signal : {&Session::answered, &Session::step_changed})
        connect(&session, signal, this, qOverload<>(&QWidget::update));
}

void ArenaCanvas::set_scene(const Path& scene) {
    if (std::exchange(scene_, scene) != scene && !drag_) fit();
}

void ArenaCanvas::set_viewpoint(Viewpoint viewpoint) {
    viewpoint_ = viewpoint;
    covered_area_ = {};
    fit();
}

void ArenaCanvas::begin_placing(Placement placing) {
    playback_.set_playing(false);
    playback_.seek(0);
    placing_ = std::move(placing);
    keys_ = {};
    setCursor(Qt::CrossCursor);
    setFocus();
}

std::vector<SceneShape> ArenaCanvas::shapes() const {
    if (scene_ == Path()) return {};
    return shapes_of(session_.document().root(), scene_, session_.registry(), viewpoint_);
}

QRectF ArenaCanvas::content_area() const {
    const World* world = playback_.world();
    // The view follows a small fight closely. For any other scene it shows everything.
    const bool fight = world != nullptr && !is_editable() && world->agent_count() > 1 && world->agent_count() <= 8 &&
                       !world->agent_at(0).parts.empty() && world->routes().empty() && world->things().size() == 0;
    QRectF area = world_painter_.bounds(viewpoint_, !fight);
    if (is_editable()) {
        for (const SceneShape& shape : shapes()) area |= shape.points.boundingRect().adjusted(-1, -1, 1, 1);
    }
    if (!fight) area = covered_area_ |= area;
    const double margin = 0.03 * std::max(area.width(), area.height()) + (fight ? 1.5 : 0.5);
    area.adjust(-margin, -margin, margin, margin);
    const double least = fight ? 7 : 8;
    return area | QRectF(area.center() - QPointF(least, least / 2), QSizeF(2 * least, least));
}

void ArenaCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const double pitch = paint_grid(painter, 28);
    if (playback_.world() != nullptr) world_painter_.paint(painter, projection(), rect(), overlays, plan_marks());
    painter.setRenderHint(QPainter::Antialiasing);
    if (is_editable()) paint_shapes(painter);
    paint_key_marks(painter);
    painter.setFont(scaled_font(0.86));
    painter.setPen(colour(ColourId::muted));
    painter.drawText(rect().adjusted(0, 0, -8, -5), Qt::AlignRight | Qt::AlignBottom, "grid " + QString::number(pitch));
    paint_notice(painter);
}

void ArenaCanvas::paint_shapes(QPainter& painter) const {
    constexpr std::size_t most_titled = 60;
    const std::vector<SceneShape> all = shapes();
    for (const SceneShape& shape : all) {
        const bool selected = session_.document().is_selected(shape.item);
        const bool is_drawn = playback_.world() != nullptr && !shape.comes_later;
        if (is_drawn && !selected && !(shape.is_spawn && shape.radius > 0)) continue;
        // The thing that is selected has a ring already.
        if (is_drawn && shape.is_thing && shape.radius == 0 && !drag_ &&
            item_of(playback_.selected_thing()) == shape.item)
            continue;
        paint_shape(painter, shape, selected, !is_drawn && (selected || all.size() <= most_titled));
    }
}

void ArenaCanvas::paint_shape(QPainter& painter, const SceneShape& shape, bool selected, bool titled) const {
    const bool is_group = shape.is_spawn && shape.radius > 0;
    const QPolygonF points = to_screen().map(shape.points);
    const double radius = shape.radius > 0 ? shape.radius * zoom() + 2 : std::max(0.8 * zoom(), 9.0);
    painter.setPen(
        QPen(colour(selected ? ColourId::accent : ColourId::muted), 1.4, selected ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    if (!shape.size.isEmpty()) {
        painter.drawRect(to_screen().mapRect(shape.box()));
    } else if (shape.closed && points.size() > 1) {
        painter.drawPolygon(points);
    } else {
        points.size() == 1 ? painter.drawEllipse(points[0], radius, radius) : painter.drawPolyline(points);
    }
    if (titled)
        painter.drawText(points[0] + QPointF(radius + 4, 4),
                         title_of(kind_at(shape.item), session_.document().at(shape.item)));
    painter.setPen(QPen(painter.pen().color(), 1.4));
    painter.setBrush(colour(ColourId::base));
    for (const QPointF handle : is_group ? points : to_screen().map(shape.handles())) {
        painter.drawRect(QRectF(handle - QPointF(4, 4), QSizeF(8, 8)));
    }
}

void ArenaCanvas::paint_notice(QPainter& painter) const {
    if (placing_ && placing_->route != Path()) {
        paint_footnote(painter, rect(), "Click to add each waypoint, or aim with the arrows and press Enter · Esc ends",
                       ColourId::accent);
    } else if (placing_) {
        const bool scatters = !placing_->item["spread"].is_null();
        paint_footnote(
            painter, rect(),
            scatters ? "Drag out the patch to scatter them over · Esc cancels"
                     : "Click to place, Ctrl+click to place more, or aim with the arrows and press Enter · Esc cancels",
            ColourId::accent);
    } else if (!playback_.failure().empty()) {
        paint_hint(painter, {0, 0, width(), 5 * fontMetrics().height()},
                   "This scene cannot run until the errors under Problems are mended.\n" +
                       capitalised(qt(playback_.failure().front().message)).remove('`'));
    } else if (playback_.world() != nullptr && scene_ != Path() && playback_.world()->agent_count() == 0 &&
               playback_.things()->size() == 0) {
        paint_hint(painter, rect(),
                   "No one is here yet. Choose an agent under Place, then click where it should start.");
    }
}

std::optional<ArenaCanvas::ShapeDrag> ArenaCanvas::grab_at(QPointF pixel) const {
    const QPointF at = to_world(pixel);
    std::optional<ShapeDrag> best;
    double nearest = grab_pixels / zoom();
    // Any member of a group stands for it.
    const Path thing = item_of(thing_at(pixel));
    for (SceneShape& shape : shapes()) {
        const QPolygonF handles = session_.document().is_selected(shape.item) ? shape.handles() : QPolygonF();
        for (qsizetype i = 0; i < handles.size(); ++i) {
            if (is_on_handle(shape, handles[i], at, grab_pixels / zoom())) return ShapeDrag{shape, i, at};
        }
        const double distance = shape.item == thing ? 0 : shape.distance(at);
        if (distance > nearest || (shape.is_thing && thing != Path() && shape.item != thing)) continue;
        nearest = distance;
        best = ShapeDrag{std::move(shape), std::nullopt, at};
    }
    return best;
}

double ArenaCanvas::snap_step() const { return zoom() > 60 ? 0.1 : zoom() > 12 ? 0.5 : 1; }

QPointF ArenaCanvas::snapped(QPointF point) const {
    const double step = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 0.01 : snap_step();
    return QPointF(std::round(point.x() / step), std::round(point.y() / step)) * step;
}

void ArenaCanvas::place(QPointF at) {
    EditorDocument& document = session_.document();
    if (const Path route = placing_->route; route != Path())
        return insert_waypoint(route, document.at(route / "waypoints").items().size(), at);
    const Placement placing = *std::exchange(placing_, std::nullopt);
    ShapeDrag drag{.from = snapped(at), .gesture = document.begin_gesture()};
    drag_ = drag;
    const auto add = [&](Edit& edit) {
        const Path scene = owner_for(edit, placing.kind, scene_);
        const Path item = add_item(edit, placing.kind, scene, placing.item);
        for (SceneShape& shape : shapes_of(edit.at({}), scene, session_.registry(), viewpoint_)) {
            if (shape.item == item) drag.shape = std::move(shape);
        }
        for (qsizetype i = 0; i < drag.shape.points.size(); ++i) {
            // A click alone gives a wall a length of its own. Dragging on draws it.
            move_point(edit, drag.shape.paths[static_cast<std::size_t>(i)],
                       drag.from + QPointF(3.0 * static_cast<double>(i), 0), viewpoint_);
            drag.shape.points[i] = drag.from;
        }
    };
    document.edit("Place " + QString(type_of(placing.kind).noun), add, drag.gesture);
    if (drag.shape.is_route) placing_ = {.route = drag.shape.item};
    if (drag.shape.points.size() > 1) drag.point = drag.shape.points.size() - 1;
    if (drag.shape.is_thing && drag.shape.radius > 0) {
        // Dragging on draws the patch out from its centre.
        drag.point = 0;
        drag.shape.radius = 0;
    }
    drag_ = std::move(drag);
}

void ArenaCanvas::move_shape(const ShapeDrag& drag, QPointF by) {
    if (drag.shape.points.isEmpty() || session_.document().at(drag.shape.item).is_null()) return;
    if (drag.point && !drag.shape.size.isEmpty()) return resize_box(drag, by);
    if (drag.point && drag.shape.is_thing) return spread_group(drag, by);
    if (drag.point && drag.shape.points.size() == 1) {
        const double radius = snapped({drag.shape.radius + by.x(), 0}).x();
        if (radius <= 0) return;
        return session_.document().set("Resize object", drag.shape.item / "radius",
                                       json::plain_number(std::round(radius * 100) / 100), drag.gesture);
    }
    const QPointF lead = drag.shape.points[drag.point.value_or(0)];
    const QPointF shift = snapped(lead + by) - lead;
    const auto move = [&](Edit& edit) {
        for (qsizetype i = 0; i < drag.shape.points.size(); ++i) {
            if (drag.point.value_or(i) != i) continue;
            move_point(edit, drag.shape.paths[static_cast<std::size_t>(i)], drag.shape.points[i] + shift, viewpoint_);
        }
    };
    session_.document().edit("Move " + QString(type_of(kind_at(drag.shape.item)).noun), move, drag.gesture);
}

void ArenaCanvas::spread_group(const ShapeDrag& drag, QPointF by) {
    const double spread = snapped({std::hypot(drag.shape.radius + by.x(), by.y()), 0}).x();
    if (spread <= 0) return;
    session_.document().set("Spread things", drag.shape.item / "spread",
                            json::plain_number(std::round(spread * 100) / 100), drag.gesture);
}

void ArenaCanvas::resize_box(const ShapeDrag& drag, QPointF by) {
    const QPolygonF corners = drag.shape.handles();
    const QRectF box = QRectF(corners[(*drag.point + 2) % 4], snapped(corners[*drag.point] + by)).normalized();
    if (box.isEmpty()) return;
    const auto resize = [&](Edit& edit) {
        move_point(edit, drag.shape.paths.front(), box.center(), viewpoint_);
        move_point(edit, drag.shape.item / "size", {box.width(), box.height()}, viewpoint_);
    };
    session_.document().edit("Resize object", resize, drag.gesture);
}

void ArenaCanvas::mousePressEvent(QMouseEvent* event) {
    keys_ = {};
    if (event->button() != Qt::LeftButton) return Canvas::mousePressEvent(event);
    if (placing_) {
        stop_fitting();
        const auto again = event->modifiers().testFlag(Qt::ControlModifier) ? placing_ : std::nullopt;
        place(to_world(event->position()));
        if (!placing_) placing_ = again;
        return;
    }
    if (is_editable()) {
        drag_ = grab_at(event->position());
        if (scene_ != Path()) session_.document().select({drag_ ? drag_->shape.item : scene_});
        if (drag_ && drag_->shape.is_thing && !drag_->point) pick_thing(thing_at(event->position()));
    }
    if (!drag_) return begin_pan(event->position());
    drag_->gesture = session_.document().begin_gesture();
}

void ArenaCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        const QPointF by = to_world(event->position()) - drag_->from;
        drag_->moved = drag_->moved || by.manhattanLength() * zoom() > grab_pixels;
        if (!drag_->moved) return;
        stop_fitting();
        return move_shape(*drag_, by);
    }
    if (!is_panning() && !placing_)
        setCursor(is_editable() && grab_at(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    Canvas::mouseMoveEvent(event);
}

void ArenaCanvas::mouseReleaseEvent(QMouseEvent* event) {
    drag_.reset();
    Canvas::mouseReleaseEvent(event);
    update();
}

}  // namespace ploy::editor
