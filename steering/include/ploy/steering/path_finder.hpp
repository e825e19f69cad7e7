#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ploy/steering/obstacle_tree.hpp"
#include "ploy/steering/swarm.hpp"

namespace ploy::steering {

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
