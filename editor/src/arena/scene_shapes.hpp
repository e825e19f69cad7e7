#pragma once

#include <QPolygonF>
#include <vector>

#include "arena/projection.hpp"
#include "document/tree.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::editor {

/// A spawn, a thing or an object as the file has it, for picking and dragging. It is there even if the scene cannot
/// run.
struct SceneShape {
    Path item;
    /// Where each of its points is written, and where that is seen.
    std::vector<Path> paths;
    QPolygonF points;
    /// A group's spread, or an object's radius.
    double radius = 0;
    /// Of a box or a room, round its one point.
    QSizeF size;
    /// Only its edge can be picked.
    bool hollow = false;
    bool is_route = false;
    /// Its last point leads back to its first.
    bool closed = false;
    bool is_spawn = false;
    bool is_thing = false;
    /// A thing or an object that is not there at tick 0.
    bool comes_later = false;

    [[nodiscard]] QRectF box() const { return {points.front() - QPointF(size.width(), size.height()) / 2, size}; }
    /// What can be dragged by itself: each point of a wall, the corners of a box, or the rim of a round object or of a
    /// group of things.
    [[nodiscard]] QPolygonF handles() const;

    /// How far a point is from it: zero inside.
    [[nodiscard]] double distance(QPointF point) const;
    /// The leg that is nearest a point, by the index of its start, and how far off it is.
    [[nodiscard]] std::pair<qsizetype, double> nearest_leg(QPointF point) const;
};

/// Objects first, then things, then spawns. The registry says which of an object's parameters are points.
[[nodiscard]] std::vector<SceneShape> shapes_of(const Value& root, const Path& scene, const Registry& registry,
                                                Viewpoint viewpoint);
/// Writes the two coordinates that the viewpoint shows, and keeps the third.
void move_point(Edit& edit, const Path& point, QPointF to, Viewpoint viewpoint);
/// A new object of this kind, with all its points at the origin.
[[nodiscard]] Value new_object(const ComponentSpec& spec, const Registry& registry);

}  // namespace ploy::editor
