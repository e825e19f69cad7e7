#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ploy/steering/obstacle.hpp"
#include "ploy/steering/swarm.hpp"

namespace ploy::steering {

/// Effort, in looks at one box, obstacle or corner. Budgets are counted in it, so that results repeat.
using Work = std::uint64_t;

/// A hierarchy of boxes over obstacles, as seen from above, so that a question costs little however many there are.
/// Any number of threads may ask at once.
class ObstacleTree {
public:
    /// Replaces the obstacles, whose numbers must be finite. Those of 2D lie at a height of 0.
    void assign(Obstacles<2> obstacles);
    void assign(Obstacles<3> obstacles);

    /// In the order in which they were given.
    [[nodiscard]] std::span<const Obstacle<3>> obstacles() const { return obstacles_; }
    [[nodiscard]] const Obstacle<3>& operator[](std::uint32_t index) const { return obstacles_[index]; }
    /// The greatest distance from the origin, along x or y, that any reaches.
    [[nodiscard]] float extent() const;

    /// As `steering::is_clear`.
    [[nodiscard]] bool is_clear(Vec3 from, Vec3 to, float radius) const;
    /// As `steering::keep_out`.
    bool keep_out(Body<3>& body, Vec3 previous) const;

    /// Calls `visit` with the index of each obstacle whose box is within `range` of `centre` on both axes.
    template <class Visit>
    Work each_near(Vec2 centre, float range, Visit visit) const {
        const Vec2 low = centre - range;
        const Vec2 high = centre + range;
        const auto overlaps = [&](const Node& node) {
            return node.high.x >= low.x && node.low.x <= high.x && node.high.y >= low.y && node.low.y <= high.y;
        };
        return traverse(overlaps, visit);
    }

    /// The same for those whose box a disc may touch on its way. `visit` returns the share of the way that still
    /// matters, or a negative number to end the search.
    template <class Visit>
    Work each_along(Vec2 from, Vec2 to, float radius, Visit visit) const {
        Sweep sweep(from, to, radius);
        return traverse([&](const Node& node) { return sweep.meets(node); },
                        [&](std::uint32_t index) { sweep.share = visit(index); });
    }

private:
    /// In depth-first order, so a search needs no stack. A leaf holds one obstacle.
    struct Node {
        Vec2 low;
        Vec2 high;
        std::uint32_t after;  ///< The first node that is not below this one.
        std::uint32_t obstacle;
    };

    struct Sweep {
        Sweep(Vec2 start, Vec2 end, float radius);
        [[nodiscard]] bool meets(const Node& node) const;

        Vec2 from;
        Vec2 per_step{0.0F};
        float room;
        float share = 1;
    };

    template <class Wanted, class Visit>
    Work traverse(const Wanted& wanted, const Visit& visit) const {
        Work work = 0;
        for (std::uint32_t number = 0; number < nodes_.size(); ++work) {
            const Node& node = nodes_[number];
            if (!wanted(node)) {
                number = node.after;
            } else if (node.after == ++number) {
                visit(node.obstacle);
            }
        }
        return work;
    }

    void build();
    void build(std::span<std::uint32_t> indices);

    std::vector<Obstacle<3>> obstacles_;
    std::vector<std::uint32_t> order_;
    std::vector<Node> nodes_;
};

struct PathQuery {
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    /// Of the body.
    float radius = 0.5F;
    /// Where the body cannot get to `to`, a path that ends this near it will do.
    float within = 0;
    /// Failing that too, the path ends as near as the body can get.
    bool as_near_as_possible = false;
    /// Everything lies at a height of 0, and the path stays there.
    bool planar = true;
    bool operator==(const PathQuery&) const = default;
};

enum class PathStatus : std::uint8_t {
    searching,
    /// The path ends at the goal, or beside it where the body does not fit there.
    found,
    /// The body cannot get to the goal, and the path ends near it as the query allows.
    falls_short,
    no_path,
};

namespace detail {
class PathWork;
}

/// One search for a path, which can be run a little at a time. Its effort grows in step with the number of obstacles,
/// and how that is sliced does not change the answer. It holds only working memory, which a copy does not get.
class PathSearch {
public:
    /// A further test of each straight leg.
    using Passable = std::function<bool(Vec3 from, Vec3 to)>;

    /// `extra` are obstacles for this search alone, such as agents who stand in the way.
    void start(const PathQuery& query, Obstacles<3> extra = {});
    /// Goes on until it has an answer or has spent `budget`, and returns what it spent, which may be one step's
    /// worth more. Every call for one search must be given the same obstacles.
    Work run(const ObstacleTree& obstacles, Work budget, const Passable& passable = {});

    [[nodiscard]] PathStatus status() const { return status_; }
    /// From the query's `from` on, once the search is over. Empty if there is none.
    [[nodiscard]] std::span<const Vec3> path() const { return path_; }

private:
    detail::Scratch<detail::PathWork> work_;
    PathStatus status_ = PathStatus::no_path;
    std::vector<Vec3> path_;
};

/// Finds a whole path in one call. Nothing is baked, so obstacles may change between calls. It holds only working
/// memory: keep one a thread.
template <int D>
class PathFinder {
public:
    /// Fills `path` with points from `from` to `to` along which a body of `radius` touches nothing, or
    /// empties it and returns false. Where `to` is too near an obstacle, the path ends as close as the body fits.
    /// Where the body cannot get there at all, the path may end `within` of it, which can be infinite.
    [[nodiscard]] bool find_path(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius,
                                 std::vector<Vec<D>>& path, float within = 0);

private:
    ObstacleTree tree_;
    PathSearch search_;
};

}  // namespace ploy::steering
