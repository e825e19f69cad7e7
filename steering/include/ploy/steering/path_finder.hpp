#pragma once

#include <cstdint>
#include <vector>

#include "ploy/steering/obstacle.hpp"

namespace ploy::steering {

/// Finds short paths with A* over a visibility graph, whose edges are tested only as the search reaches them.
/// Nothing is baked, so obstacles may change between calls. It holds only working memory: keep one a thread.
template <int D>
class PathFinder {
public:
    /// Fills `path` with points from `from` to `to` along which a body of `radius` touches nothing, or
    /// empties it and returns false. Where `to` is too near an obstacle, the path ends as close as the body fits.
    /// A gap must be about a tenth wider than the body.
    [[nodiscard]] bool find_path(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius,
                                 std::vector<Vec<D>>& path);

private:
    static constexpr std::uint32_t unreached = ~std::uint32_t{0};

    struct Corner {
        Vec<D> position{0.0F};
        /// Zero where an edge in any direction may be worth taking.
        Vec2 outward{0.0F};
        /// The greatest sine of the angle between a useful edge and the obstacle's outline here.
        float slack = 0;
        float to_goal = 0;
        std::uint32_t parent = unreached;
    };
    struct Edge {
        float estimate;
        float cost;
        std::uint32_t from;
        std::uint32_t to;
    };

    void outline(const Obstacle<D>& obstacle, float radius, float height);
    void surround(const Obstacle<D>& obstacle, float radius);
    void open_edges(std::uint32_t from, float cost);
    bool search(Obstacles<D> obstacles, float radius);
    static bool later(const Edge& a, const Edge& b);

    std::vector<Corner> corners_;
    std::vector<Edge> open_;
};

}  // namespace ploy::steering
