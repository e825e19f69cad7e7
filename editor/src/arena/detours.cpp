#include "arena/detours.hpp"

#include <algorithm>

namespace ploy::editor {
namespace {

constexpr std::size_t most_known_ways = 1000;
constexpr steering::Work work_for_a_way = 200'000;

}  // namespace

void Detours::follow_obstacles(const World& world) {
    std::vector<body::Obstacle> present;
    for (const sim::ObstacleView& outline : world.obstacles()) {
        const std::vector<body::Vec>& points = outline.points;
        if (points.size() == 1) present.push_back(steering::rock(points[0], outline.radius));
        for (std::size_t i = 1; i < points.size(); ++i)
            present.push_back(steering::wall(points[i - 1], points[i], 2 * outline.radius));
        if (outline.closed) present.push_back(steering::wall(points.back(), points.front(), 2 * outline.radius));
    }
    const bool changed = !std::ranges::equal(present, obstacles_.obstacles());
    if (changed) obstacles_.assign(std::span<const body::Obstacle>(present));
    if (changed || known_.size() > most_known_ways) known_.clear();
}

std::vector<Point> Detours::corners_between(const steering::PathQuery& query) {
    if (obstacles_.is_clear(query.from, query.to, query.radius)) return {};
    search_.start(query);
    search_.run(obstacles_, work_for_a_way);
    const auto path = search_.path();
    std::vector<Point> corners;
    for (std::size_t i = 1; i + 1 < path.size(); ++i) corners.push_back({path[i].x, path[i].y, path[i].z});
    return corners;
}

void Detours::bend(Route& route, const World& world, float radius) {
    if (route.stops.empty() || world.obstacles().empty()) return;
    follow_obstacles(world);
    const bool planar = world.dimensions() == 2;
    const auto on_ground = [&](const Point& at) { return body::Vec(at[0], at[1], planar ? 0 : at[2]); };
    Point from = route.start;
    for (Route::Stop& stop : route.stops) {
        if (!stop.visited) continue;
        const auto [way, is_new] = known_.try_emplace({from, stop.position, radius});
        if (is_new) {
            way->second = corners_between({.from = on_ground(from),
                                           .to = on_ground(stop.position),
                                           .radius = radius,
                                           .as_near_as_possible = true,
                                           .planar = planar});
        }
        stop.corners = way->second;
        from = stop.position;
    }
}

}  // namespace ploy::editor
