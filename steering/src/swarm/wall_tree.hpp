#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ploy/steering/crowd.hpp"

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

/// A hierarchy of boxes over walls that do not move.
class WallTree {
public:
    /// There must be at least one wall.
    explicit WallTree(Obstacles<2> walls);

    /// Lists the walls that a disc could touch by moving `reach`.
    void find(Vec2 centre, float radius, float reach, NearWalls& near) const;

private:
    /// In depth-first order, so a search needs no stack. A leaf holds one wall.
    struct Node {
        Vec2 low;
        Vec2 high;
        std::uint32_t after;  ///< The first node that is not below this one.
        std::uint32_t wall;
    };

    void build(std::uint32_t begin, std::uint32_t end);

    std::vector<Obstacle<2>> walls_;
    std::vector<Node> nodes_;
};

}  // namespace ploy::steering::detail
