#pragma once

#include <QString>

#include "arena/thing_painter.hpp"

namespace ploy::editor {

/// A plan as the places that it takes an agent to.
struct Route {
    /// Steps in a row on one thing.
    struct Stop {
        Thing thing = Thing::none;
        Point position{};
        /// False where the steps are done from afar.
        bool visited = true;
        /// Indices of steps.
        std::size_t first = 0;
        std::size_t last = 0;
        /// Where the way to it turns.
        std::vector<Point> corners;
    };

    Point start{};
    std::vector<Stop> stops;
    /// The step to mark, while someone steps through the plan.
    std::optional<std::size_t> current;
    /// It is the plan that "why not" compares with the chosen one, and is drawn with this caption.
    std::optional<QString> alternative;
};

/// Steps that have no thing, or whose thing has gone, make no stop.
[[nodiscard]] Route route_of(const Domain& domain, const Things& things, const Point& start,
                             std::span<const ThingAction> steps);
[[nodiscard]] Route route_of(const Domain& domain, const Things& things, const Point& start,
                             std::span<const Step> steps);

/// The arrows, which go under the agents that matter.
void paint_legs(QPainter& painter, const PixelOf& pixel_of, const Route& route);
/// The numbers of the steps at each stop, which go over them.
void paint_stops(QPainter& painter, const PixelOf& pixel_of, const Route& route, CaptionSpace& space);

}  // namespace ploy::editor
