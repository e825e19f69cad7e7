#include "ploy/body/ways.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <mutex>

#include "movement/travel.hpp"
#include "ploy/steering/path_finder.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

constexpr double no_way = std::numeric_limits<double>::infinity();

/// A size keeps four bits after its first, so that a body that grows does not need new Distances on every tick.
constexpr std::uint32_t fine_bits = (1U << 19U) - 1;
float rounded_down(float size) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) & ~fine_bits); }
float rounded_up(float size) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(size) + fine_bits) & ~fine_bits);
}
float held_size(float size) { return size > 0 ? std::min(size, largest) : 0; }

double length_through(Vec from, std::span<const Vec> corners, Vec to) {
    double length = 0;
    for (const Vec corner : corners) length += steering::distance(std::exchange(from, corner), corner);
    return length + steering::distance(from, to);
}

/// How much of a path search's work takes as long as a node of the planner's.
constexpr steering::Work path_work_per_node = 16;
/// A game's path finder does not say what it spent. This is about what a navmesh takes.
constexpr steering::Work work_of_games_path = 2000;

/// One walker's questions about obstacles.
struct ObstacleGround {
    std::shared_ptr<const steering::ObstacleTree> obstacles;
    Walker walker;
    bool planar = true;
    steering::PathSearch search;
    steering::Work spent = 0;

    /// A line or a path may lead out of an obstacle, which would make its middle seem easy to get to.
    [[nodiscard]] bool is_buried(Vec place) const { return !is_clear_by(*obstacles, place, 0); }
    [[nodiscard]] bool is_straight(Vec from, Vec to) const {
        return obstacles->is_clear(from, to, walker.radius) && !is_buried(from);
    }
    [[nodiscard]] bool has_room(Vec place) const { return is_clear_by(*obstacles, place, walker.radius / 2); }
    double walk(Vec from, Vec to, bool as_near_as_possible) {
        if (!as_near_as_possible && is_buried(from)) return no_way;
        search.start({from, to, walker.radius, walker.reach, as_near_as_possible, planar});
        spent += search.run(*obstacles, std::numeric_limits<steering::Work>::max());
        return search.path().empty() ? no_way : length_through(from, search.path(), to);
    }
};

/// The same of a game's path finder.
struct FinderGround {
    std::shared_ptr<const PathFinder> finder;
    Walker walker;
    bool planar = true;
    std::vector<Vec> corners;
    steering::Work spent = 0;

    [[nodiscard]] const PathFinder& paths() const { return planar ? finder->in_2d() : *finder; }
    [[nodiscard]] bool is_straight(Vec from, Vec to) const {
        return paths().can_walk(from, to, walker.radius) && paths().is_cheapest(from, to);
    }
    [[nodiscard]] bool has_room(Vec place) const { return paths().can_walk(place, place, walker.radius / 2); }
    double walk(Vec from, Vec to, bool as_near_as_possible) {
        spent += work_of_games_path;
        const float reach = as_near_as_possible ? unbounded : walker.reach;
        const auto ends_within = [&](float gap) {
            for (Vec& corner : corners) corner.z = planar ? 0 : corner.z;
            return !corners.empty() && steering::distance(corners.back(), to) <= gap;
        };
        const bool found =
            (paths().find_path(from, to, walker.radius, corners) && ends_within(walker.reach + 1.5F * walker.radius)) ||
            (paths().find_path_near(from, to, walker.radius, reach, corners) && ends_within(reach));
        return found ? length_through(from, corners, to) : no_way;
    }
};

/// A path ends near a place that is walled in, as a tree is by its trunk, but cannot start at one.
template <class Ground>
double walk_between(Ground& ground, Vec one, Vec other) {
    constexpr int bearings = 8;
    const auto beside = [&](Vec place, int bearing) {
        const float heading = 2 * steering::pi * static_cast<float>(bearing) / bearings;
        return place + steering::from_heading<3>(heading) * ground.walker.reach;
    };
    const auto is_hemmed = [&](Vec place) {
        for (int bearing = 0; bearing < bearings; ++bearing) {
            if (!ground.is_straight(place, beside(place, bearing))) return true;
        }
        return !ground.has_room(place);
    };
    double length = ground.walk(one, other, false);
    if (length < no_way || !is_hemmed(one)) return length;
    length = ground.walk(other, one, false);
    if (length < no_way || !is_hemmed(other)) return length;
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const Vec start = beside(one, bearing);
        if (ground.has_room(start)) length = std::min(length, ground.walker.reach + ground.walk(start, other, false));
    }
    return length;
}

template <class Ground>
double distance_over(Ground& ground, const Point& from, const Point& to) {
    const auto on_ground = [&](const Point& at) { return Vec(at[0], at[1], ground.planar ? 0 : at[2]); };
    // Both directions are measured as one, so that they agree.
    Vec one = on_ground(std::min(from, to));
    Vec other = on_ground(std::max(from, to));
    if (!is_sound(one) || !is_sound(other)) return no_way;
    if (!ground.has_room(one)) std::swap(one, other);
    if (ground.is_straight(one, other)) return straight_distance(from, to);
    const double length = walk_between(ground, one, other);
    return length < no_way || !ground.walker.as_near_as_possible ? length : ground.walk(one, other, true);
}

template <class Ground>
Distances distances_over(Ground ground) {
    return Distances::counted([ground = std::move(ground)](const Point& from, const Point& to) mutable {
        ground.spent = 0;
        const double length = distance_over(ground, from, to);
        return Distances::Way{length, ground.spent / path_work_per_node};
    });
}

/// Two places within its reach may be twice that apart.
Distances distances_at_rest(float reach) {
    return Distances([reach](const Point& from, const Point& to) {
        const double straight = straight_distance(from, to);
        return straight <= 2 * reach ? straight : no_way;
    });
}

}  // namespace

struct Ways::Shared {
    std::shared_ptr<const steering::ObstacleTree> obstacles;
    std::shared_ptr<const PathFinder> finder;
    Distances own;
    bool planar = true;

    std::mutex mutex;
    std::map<Walker, Distances> known;
};

Ways::Ways() : shared_(std::make_shared<Shared>()) {}

Ways::Ways(std::span<const Obstacle> obstacles, int dimensions) : Ways() {
    if (obstacles.empty()) return;
    const auto tree = std::make_shared<steering::ObstacleTree>();
    tree->assign(obstacles);
    shared_->obstacles = tree;
    shared_->planar = dimensions == 2;
}

Ways::Ways(std::shared_ptr<const PathFinder> paths, int dimensions) : Ways() {
    shared_->finder = std::move(paths);
    shared_->planar = dimensions == 2;
}

Ways::Ways(Distances own) : Ways() { shared_->own = std::move(own); }

const Distances& Ways::distances(Walker walker) const {
    Shared& ways = *shared_;
    const bool is_stranded = !walker.can_move && !walker.as_near_as_possible;
    if (!is_stranded && !ways.obstacles && !ways.finder) return ways.own;
    // Rounding must never put out of reach what the agent can get to.
    walker.radius = rounded_down(held_size(walker.radius));
    walker.reach = rounded_up(held_size(walker.reach));
    const std::scoped_lock lock(ways.mutex);
    const auto [entry, is_new] = ways.known.try_emplace(walker);
    if (!is_new) return entry->second;
    if (is_stranded) return entry->second = distances_at_rest(walker.reach);
    return entry->second = ways.finder ? distances_over(FinderGround{ways.finder, walker, ways.planar})
                                       : distances_over(ObstacleGround{ways.obstacles, walker, ways.planar});
}

}  // namespace ploy::body
