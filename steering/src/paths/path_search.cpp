#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "paths/contour_walk.hpp"
#include "paths/visibility_search.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::steering {

/// A search for a shortest path answers most queries at once. But it takes quadratic time to give up, or to get
/// through a maze. So it has a limit, past which a walk along contours finds where the path can end, and the
/// searches that follow only improve on that walk.
class detail::PathWork {
public:
    void start(const PathQuery& query, Obstacles<3> extra) {
        space_.query = query;
        space_.extra.assign(extra);
        phase_ = Phase::aiming;
    }

    Work run(const ObstacleTree& obstacles, Work budget, const PathSearch::Passable& passable, PathStatus& status,
             std::vector<Vec3>& path) {
        space_.resume(obstacles, passable);
        while (status == PathStatus::searching && space_.work < budget) {
            const Work before = space_.work++;
            status = advance(path);
            allowance_ -= std::min(allowance_, space_.work - before);
        }
        if (status == PathStatus::no_path) path.clear();
        return space_.work;
    }

private:
    enum class Phase : std::uint8_t { aiming, first_try, walking, shortest, local, smoothing };

    static constexpr Work first_try_work = 30'000;
    static constexpr Work least_work = 300'000;
    static constexpr Work shortest_work_per_obstacle = 200;
    static constexpr Work local_work_per_obstacle = 20'000;

    PathStatus advance(std::vector<Vec3>& path) {
        switch (phase_) {
            case Phase::aiming: return aim();
            case Phase::walking: return walk_.step() ? PathStatus::searching : end_walk();
            case Phase::smoothing: return smooth(path);
            case Phase::first_try:
            case Phase::shortest:
            case Phase::local: break;
        }
        return search_.step() && allowance_ > 0 ? PathStatus::searching : end_search(path);
    }

    PathStatus aim() {
        if (!std::isfinite(distance(query_.from, query_.to) + query_.radius)) return PathStatus::no_path;
        const bool buried = space_.room_at(query_.to) < 0;
        const auto beside = buried ? std::nullopt : space_.pushed_clear(query_.to);
        in_sight_ = beside && space_.is_clear(query_.to, *beside, 0);
        outcome_ = PathStatus::found;
        goal_ = {in_sight_ ? *beside : query_.to};
        if (in_sight_) return begin_search(Phase::first_try, first_try_work);
        return buried && query_.within <= 0 && !query_.as_near_as_possible ? PathStatus::no_path : begin_walk();
    }

    PathStatus begin_search(Phase phase, Work allowance) {
        using Edges = VisibilitySearch::Edges;
        phase_ = phase;
        allowance_ = allowance;
        search_.start(query_.from, goal_, phase == Phase::local ? Edges::local : Edges::all);
        return PathStatus::searching;
    }

    PathStatus end_search(std::vector<Vec3>& path) {
        if (search_.found() && phase_ != Phase::local) {
            search_.trace(path);
            return outcome_;
        }
        if (phase_ == Phase::first_try) return begin_walk();
        if (phase_ == Phase::shortest) {
            return begin_search(Phase::local, least_work + local_work_per_obstacle * space_.size());
        }
        if (search_.found()) {
            search_.trace(rough_);
        } else {
            rough_ = walk_.path();
            rough_.back() = goal_.point;
        }
        phase_ = Phase::smoothing;
        smoothed_to_ = 0;
        path.assign({rough_.front()});
        return PathStatus::searching;
    }

    PathStatus begin_walk() {
        phase_ = Phase::walking;
        walk_.start(query_.from, goal_.point);
        return PathStatus::searching;
    }

    PathStatus end_walk() {
        if (!in_sight_ || !walk_.reached()) {
            in_sight_ = false;
            // The place beside the goal is out of reach, but another as near the goal may not be.
            if (std::exchange(goal_.point, query_.to) != query_.to) return begin_walk();
            if (!settle_for_nearest()) return PathStatus::no_path;
        }
        return begin_search(Phase::shortest, least_work + shortest_work_per_obstacle * space_.size());
    }

    /// Moves the goal to the end of the walk, if the query allows that.
    bool settle_for_nearest() {
        // In 3D the walk passes over balls, and so may end inside one.
        const Vec3 end =
            query_.planar ? walk_.path().back() : space_.pushed_clear(walk_.path().back()).value_or(query_.from);
        const float gap = distance(end, query_.to);
        goal_ = {end};
        // As near as this, it stands against a corner that holds the goal.
        const bool beside = gap <= query_.within + 1.5F * query_.radius && space_.room_at(query_.to) >= 0 &&
                            space_.is_clear(end, query_.to, 0);
        if (beside) return true;
        outcome_ = PathStatus::falls_short;
        // A little inside, so that a body which stops short of the end is still within.
        if (gap <= query_.within)
            goal_ = {end, query_.to, query_.within - 0.1F * std::min(query_.within - gap, query_.radius)};
        return gap <= query_.within || query_.as_near_as_possible;
    }

    /// Adds the furthest point that a few tries show to be in sight of the last.
    PathStatus smooth(std::vector<Vec3>& path) {
        const std::size_t from = smoothed_to_;
        const std::size_t last = rough_.size() - 1;
        if (from == last) return outcome_;
        const auto in_sight = [&](std::size_t to, float radius) {
            return space_.is_clear(rough_[from], rough_[to], radius) && space_.is_passable(rough_[from], rough_[to]);
        };
        std::size_t to = from;
        for (std::size_t leap = std::bit_ceil(last - from); leap > 0 && to < last; leap /= 2) {
            if (in_sight(std::min(to + leap, last), query_.radius)) to = std::min(to + leap, last);
        }
        // The walk lets a wedged body out, but knows nothing of balls in 3D, or of the caller's test.
        if (to == from) {
            ++to;
            if (!in_sight(to, query_.radius / 2)) return PathStatus::no_path;
        }
        path.push_back(rough_[to]);
        smoothed_to_ = to;
        return PathStatus::searching;
    }

    PathSpace space_;
    const PathQuery& query_ = space_.query;
    Phase phase_ = Phase::aiming;
    /// What the present search may still spend.
    Work allowance_ = 0;
    VisibilitySearch::Goal goal_;
    /// The body fits at the query's goal or beside it, with nothing between.
    bool in_sight_ = false;
    /// The status that a path to `goal_` gives.
    PathStatus outcome_ = PathStatus::found;
    VisibilitySearch search_{space_};
    ContourWalk walk_{space_};
    std::vector<Vec3> rough_;
    std::size_t smoothed_to_ = 0;
};

void PathSearch::start(const PathQuery& query, Obstacles<3> extra) {
    work_.get().start(query, extra);
    status_ = PathStatus::searching;
    path_.clear();
}

Work PathSearch::run(const ObstacleTree& obstacles, Work budget, const Passable& passable) {
    return work_.get().run(obstacles, budget, passable, status_, path_);
}

template <int D>
bool PathFinder<D>::find_path(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius, std::vector<Vec<D>>& path,
                              float within) {
    const bool anywhere = std::isinf(within);
    tree_.assign(obstacles);
    search_.start({resized<3>(from), resized<3>(to), radius, anywhere ? 0 : within, anywhere, D == 2});
    search_.run(tree_, std::numeric_limits<Work>::max());
    path.clear();
    for (const Vec3 point : search_.path()) path.push_back(resized<D>(point));
    return !path.empty();
}

template class PathFinder<2>;
template class PathFinder<3>;

}  // namespace ploy::steering
