#pragma once

#include <cstdint>
#include <vector>

#include "paths/path_space.hpp"

namespace ploy::steering::detail {

/// A* over the corners of polygons drawn round the obstacles. An edge is tested only when the search reaches it, and
/// an obstacle gets its corners only once it has blocked an edge, so those that are out of the way cost nothing.
class VisibilitySearch {
public:
    /// Which corners are joined.
    enum class Edges : std::uint8_t {
        /// All, which gives a shortest path, with effort that grows as the square of the obstacles met.
        all,
        /// Each to those of whatever blocks its own edges. Effort is about linear, but a path may be longer or missed.
        local,
    };
    struct Goal {
        Vec3 point{0.0F};
        /// Getting `within` of `centre` will do as well, if that is above 0.
        Vec3 centre{0.0F};
        float within = 0;
    };

    explicit VisibilitySearch(PathSpace& space) : space_(space) {}

    void start(Vec3 from, const Goal& goal, Edges edges);
    /// Tests one edge. False once the search is over.
    bool step();
    [[nodiscard]] bool found() const { return end_ != none; }
    void trace(std::vector<Vec3>& path) const;

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Corner {
        Vec3 position{0.0F};
        /// Zero where an edge in any direction may be worth taking.
        Vec2 outward{0.0F};
        /// The greatest sine of the angle between a useful edge and the obstacle's outline here.
        float slack = 0;
        /// Its place in `outlines_`. The start and the goals have none.
        std::uint32_t outline = none;
        std::uint32_t parent = none;
        float cost = 0;
        /// The last of its `joins_`.
        std::uint32_t joined = none;
        bool buried = false;
    };
    struct Outline {
        ObstacleIndex obstacle;
        std::uint32_t first_corner;
        std::uint32_t end_corner;
        Vec2 from;
        Vec2 to;
        /// No corner is further than this from the segment between those two.
        float reach;
        /// How far rounding may have moved a corner.
        float tolerance;
    };
    /// An outline to which a corner already has its edges, in a list for that corner.
    struct Join {
        std::uint32_t outline;
        std::uint32_t next;
    };
    struct Edge {
        float estimate;
        float cost;
        std::uint32_t from;
        std::uint32_t to;
    };

    std::uint32_t add_outline(ObstacleIndex index);
    float add_polygon(const Obstacle<3>& obstacle, float reach);
    float add_icosahedra(const Obstacle<3>& obstacle, float reach);
    void close(std::uint32_t corner);
    void note_blocker(const Edge& edge, ObstacleIndex blocker);
    void join_once(std::uint32_t corner, std::uint32_t outline);
    void join(std::uint32_t corner, const Outline& outline);
    void open(std::uint32_t from, std::uint32_t to);
    static bool later(const Edge& a, const Edge& b);

    PathSpace& space_;
    Goal goal_;
    Edges edges_ = Edges::all;
    std::uint32_t end_ = none;
    std::vector<Corner> corners_;
    std::vector<Outline> outlines_;
    /// By obstacle, its place in `outlines_`.
    std::vector<std::uint32_t> outline_of_;
    /// The few outlines so large that even with local edges every corner is joined to them.
    std::vector<std::uint32_t> landmarks_;
    std::vector<std::uint32_t> closed_;
    std::vector<Join> joins_;
    std::vector<Edge> open_;
};

}  // namespace ploy::steering::detail
