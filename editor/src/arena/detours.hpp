#pragma once

#include <map>

#include "arena/route.hpp"
#include "ploy/sim/world.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::editor {

/// Bends routes round a world's obstacles, for drawing. It keeps the ways that it has found until those change.
class Detours {
public:
    /// A leg whose way is not found quickly stays straight.
    void bend(Route& route, const World& world, float radius);

private:
    void follow_obstacles(const World& world);
    [[nodiscard]] std::vector<Point> corners_between(const steering::PathQuery& query);

    steering::ObstacleTree obstacles_;
    steering::PathSearch search_;
    std::map<std::tuple<Point, Point, float>, std::vector<Point>> known_;
};

}  // namespace ploy::editor
