#pragma once

#include <QPointF>
#include <QTransform>
#include <algorithm>
#include <cmath>

#include "ploy/body/surroundings.hpp"
#include "ploy/search/state.hpp"

namespace ploy::editor {

enum class Viewpoint { top, side };

/// The index of the coordinate that points up the screen. Across it is always x.
[[nodiscard]] inline int upward_axis(Viewpoint viewpoint) { return viewpoint == Viewpoint::top ? 1 : 2; }

/// From a scene's coordinates to pixels.
struct Projection {
    Viewpoint viewpoint = Viewpoint::top;
    QTransform to_screen;

    [[nodiscard]] QPointF flat(const body::Vec& point) const {
        return {point.x, viewpoint == Viewpoint::top ? point.y : point.z};
    }
    [[nodiscard]] QPointF operator()(const body::Vec& point) const { return to_screen.map(flat(point)); }
    [[nodiscard]] QPointF operator()(const Point& point) const {
        // Qt's rasteriser takes very long over lines that run far outside the window.
        constexpr double farthest = 1e5;
        const QPointF pixel = to_screen.map(QPointF(point[0], viewpoint == Viewpoint::top ? point[1] : point[2]));
        return {std::clamp(pixel.x(), -farthest, farthest), std::clamp(pixel.y(), -farthest, farthest)};
    }
    /// A unit vector on the screen. One that points straight at the viewer is shown pointing right.
    [[nodiscard]] QPointF direction(const body::Vec& vector) const {
        const QPointF seen = flat(vector);
        const double length = std::hypot(seen.x(), seen.y());
        return length > 1e-6 ? QPointF(seen.x(), -seen.y()) / length : QPointF(1, 0);
    }
    [[nodiscard]] double zoom() const { return to_screen.m11(); }
};

[[nodiscard]] inline QPointF across(QPointF direction) { return {-direction.y(), direction.x()}; }

}  // namespace ploy::editor
