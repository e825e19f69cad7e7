#include <QMenu>
#include <QMouseEvent>

#include "arena/arena_canvas.hpp"
#include "look/icons.hpp"

// Adding and removing a patrol route's waypoints.
namespace ploy::editor {
namespace {

constexpr double waypoint_pixels = 7;
constexpr int usual_pause_seconds = 2;

}  // namespace

std::optional<SceneShape> ArenaCanvas::selected_route() const {
    std::optional<SceneShape> shape = is_editable() ? selected_shape() : std::nullopt;
    return shape && shape->is_route ? shape : std::nullopt;
}

std::optional<qsizetype> ArenaCanvas::waypoint_at(const SceneShape& route, QPointF pixel) const {
    for (qsizetype i = 0; i < route.points.size(); ++i) {
        if (QLineF(to_screen().map(route.points[i]), pixel).length() <= waypoint_pixels) return i;
    }
    return std::nullopt;
}

void ArenaCanvas::insert_waypoint(const Path& route, std::size_t index, QPointF at) {
    if (session_.document().at(route)["kind"].text() != "route") return placing_.reset();
    session_.document().edit("Add waypoint", [&](Edit& edit) {
        const Path added = edit.insert(route / "waypoints", index, Value::Object{{"position", Value::List{0, 0}}});
        move_point(edit, added / "position", snapped(at), viewpoint_);
    });
}

void ArenaCanvas::add_route_commands(QMenu& menu, std::optional<QPointF> pixel) {
    const auto route = selected_route();
    if (!route) return;
    menu.addAction(icon(Icon::add), "Add Waypoints", this,
                   [this, item = route->item] { begin_placing({.route = item}); });
    if (const auto index = pixel ? waypoint_at(*route, *pixel) : keys_.handle; index && *index < route->points.size()) {
        const Path waypoint = route->paths[static_cast<std::size_t>(*index)].parent();
        const bool pauses = session_.document().at(waypoint / "pause").number() > 0;
        menu.addAction(pauses ? "Do Not Pause Here" : "Pause Here", this, [this, waypoint, pauses] {
            session_.document().set("Change pause", waypoint / "pause", pauses ? Value() : Value(usual_pause_seconds));
        });
        QAction* remove = menu.addAction("Remove Waypoint", this, [this, waypoint] {
            session_.document().edit("Remove waypoint", [&](Edit& edit) { edit.remove(waypoint); });
        });
        remove->setEnabled(route->points.size() > 1);
    }
    menu.addSeparator();
}

void ArenaCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto route = placing_ || event->button() != Qt::LeftButton ? std::nullopt : selected_route();
    if (!route || waypoint_at(*route, event->position())) return Canvas::mouseDoubleClickEvent(event);
    const QPointF at = to_world(event->position());
    const auto [leg, gap] = route->nearest_leg(at);
    if (gap * zoom() <= waypoint_pixels) insert_waypoint(route->item, static_cast<std::size_t>(leg) + 1, at);
}

}  // namespace ploy::editor
