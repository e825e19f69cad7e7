#pragma once

#include <array>
#include <cstdint>

#include "ploy/steering/path_finder.hpp"

namespace ploy::steering::detail {

struct NearWall {
    Vec2 normal;  ///< From the wall's nearest point toward the agent.
    float gap;    ///< Negative inside the wall.
};

struct NearWalls {
    static constexpr std::uint32_t most = 16;

    std::array<NearWall, most> walls;  ///< Nearest first.
    std::uint32_t count;
    float free_distance;  ///< How far the agent can go without touching a wall that did not fit in the list.
};

/// Lists the walls that a disc could touch by moving `reach`.
void find_near_walls(const ObstacleTree& walls, Vec2 centre, float radius, float reach, NearWalls& near);

}  // namespace ploy::steering::detail
