#include "ploy/detour/navmesh_paths.hpp"

#include <DetourNode.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>

#include "ground.hpp"

namespace ploy::detour {
namespace {

constexpr int most_polygons = 65'535;
/// Detour's table of nodes has a quarter as many buckets, and needs one.
constexpr int fewest_nodes = 4;
/// A straight walk may cross this many polygons, however few a search may visit.
constexpr int longest_ray = 256;
/// Ground near a target that is off the mesh is looked for up to this many times `reach` away.
constexpr float widest_look = 16;

/// This near the mesh, in units, is on it: corners lie exactly on its edge.
float graze(Vec at) { return 0.02F + steering::resolution_at(at); }

class NavMeshPaths final : public body::PathFinder {
public:
    /// `flat` serves 2D worlds. Without it, this does.
    NavMeshPaths(const NavMeshOptions& options, std::unique_ptr<NavMeshPaths> flat)
        : reach_(options.reach),
          height_(options.height),
          capacity_(options.max_polygons),
          filter_(options.filter ? *options.filter : dtQueryFilter()),
          flat_(std::move(flat)),
          ground_(query_, filter_, flat_ ? std::optional(height_) : std::nullopt),
          polygons_(std::max(capacity_, longest_ray)),
          points_(3 * (polygons_.size() + 1)) {}

    bool attach(const dtNavMesh& mesh) {
        return dtStatusSucceed(query_.init(&mesh, std::max(capacity_, fewest_nodes))) &&
               (!flat_ || flat_->attach(mesh));
    }

    const PathFinder& in_2d() const override { return flat_ ? *flat_ : *this; }

    bool find_path(Vec from, Vec to, float /*radius*/, std::vector<Vec>& corners) const override {
        const std::scoped_lock lock(mutex_);
        const std::vector<Foothold> ends = ground_.footholds(to, reach_);
        return set_out(from, corners, [&](const Foothold& start, std::vector<Vec>& way) {
            return std::ranges::any_of(ends, [&](const Foothold& end) { return search(start, end, way); });
        });
    }

    bool find_path_near(Vec from, Vec to, float /*radius*/, float within, std::vector<Vec>& corners) const override {
        const std::scoped_lock lock(mutex_);
        const std::vector<Foothold> ends = ground_.footholds(to, std::min(within, widest_look * reach_));
        return set_out(from, corners, [&](const Foothold& start, std::vector<Vec>& way) {
            if (ends.empty()) {
                flood(start);
            } else if (search(start, ends[0], way)) {
                return ends[0].gap <= within;
            }
            const Foothold nearest = nearest_visited(start, to);
            return nearest.gap <= within && search(start, nearest, way);
        });
    }

    bool can_walk(Vec from, Vec to, float /*radius*/) const override { return goes_straight(from, to, false); }
    bool is_cheapest(Vec from, Vec to) const override { return goes_straight(from, to, true); }

private:
    /// Whether a point is on a link and not on the ground.
    static bool is_crossing(Vec at, std::span<const Foothold> footholds, const std::optional<Link>& link) {
        return link && (footholds.empty() || link->gap + graze(at) < footholds[0].gap);
    }

    /// Gives the shortest way that `go` finds from where a body at `from` can next stand.
    template <class Go>
    bool set_out(Vec from, std::vector<Vec>& corners, const Go& go) const {
        const std::vector<Foothold> starts = ground_.footholds(from, reach_);
        const std::optional<Link> link = ground_.link_near(from, reach_);
        const bool crossing = is_crossing(from, starts, link);
        corners.clear();
        if (!crossing && std::ranges::any_of(starts, [&](const Foothold& start) { return go(start, corners); }))
            return true;
        corners.clear();
        if (!link || (!crossing && link->gap > link->radius)) return false;
        for (const Vec exit : link->exits) {
            for (const Foothold& start : ground_.footholds(exit, reach_)) {
                std::vector<Vec> way{exit};
                if (go(start, way) && (corners.empty() || length_of(from, way) < length_of(from, corners)))
                    corners = way;
            }
        }
        return !corners.empty();
    }

    float length_of(Vec from, std::span<const Vec> corners) const {
        float length = 0;
        for (const Vec corner : corners) length += ground_.distance(std::exchange(from, corner), corner);
        return length;
    }

    /// Adds the corners after `start`, if there is a way.
    bool search(const Foothold& start, const Foothold& end, std::vector<Vec>& corners) const {
        const Triple from = to_detour(start.point);
        const Triple to = to_detour(end.point);
        int length = 0;
        const dtStatus searched = query_.findPath(start.polygon, end.polygon, from.data(), to.data(), &filter_,
                                                  polygons_.data(), &length, capacity_);
        // Where there is no way, Detour gives one to the nearest place instead.
        if (dtStatusFailed(searched) || length == 0 || polygons_[length - 1] != end.polygon) return false;
        int count = 0;
        if (dtStatusFailed(query_.findStraightPath(from.data(), to.data(), polygons_.data(), length, points_.data(),
                                                   nullptr, nullptr, &count, capacity_ + 1))) {
            return false;
        }
        for (std::size_t i = count > 1 ? 1 : 0; i < static_cast<std::size_t>(count); ++i)
            corners.push_back(from_detour(&points_[3 * i]));
        return true;
    }

    /// Visits as much as one search may.
    void flood(const Foothold& start) const {
        constexpr float any_distance = 1e15F;
        int count = 0;
        query_.findPolysAroundCircle(start.polygon, to_detour(start.point).data(), any_distance, &filter_,
                                     polygons_.data(), nullptr, nullptr, &count, capacity_);
    }

    /// Among the polygons that the last search got to.
    Foothold nearest_visited(const Foothold& start, Vec to) const {
        Foothold nearest{start.polygon, start.point, ground_.distance(start.point, to)};
        const dtNodePool& visited = *query_.getNodePool();
        for (int i = 1; i <= visited.getNodeCount(); ++i) {
            const auto foothold = ground_.foothold_on(visited.getNodeAtIdx(i)->id, to);
            if (foothold && foothold->gap < nearest.gap) nearest = *foothold;
        }
        return nearest;
    }

    bool goes_straight(Vec from, Vec to, bool cheaply) const {
        const std::scoped_lock lock(mutex_);
        const std::vector<Foothold> starts = ground_.footholds(from, reach_);
        const std::optional<Link> link = ground_.link_near(from, reach_);
        const bool crossing = is_crossing(from, starts, link);
        const auto is_goal = [&](Vec exit) { return ground_.distance(exit, to) <= graze(to); };
        if (link && (crossing || link->gap <= link->radius) && std::ranges::any_of(link->exits, is_goal)) return true;
        if (crossing) return ground_.distance(from, to) <= graze(to);
        return std::ranges::any_of(starts, [&](const Foothold& start) {
            const std::span<const dtPolyRef> crossed = cast_ray(start, to);
            return !crossed.empty() && (!cheaply || std::ranges::all_of(crossed, [&](dtPolyRef polygon) {
                return ground_.is_cheapest(polygon);
            }));
        });
    }

    /// The polygons on the straight line, or none if it is blocked.
    std::span<const dtPolyRef> cast_ray(const Foothold& start, Vec to) const {
        dtRaycastHit hit{};
        hit.path = polygons_.data();
        hit.maxPath = static_cast<int>(polygons_.size());
        const dtStatus status =
            query_.raycast(start.polygon, to_detour(start.point).data(), to_detour(to).data(), &filter_, 0, &hit);
        if (status != DT_SUCCESS) return {};
        if (hit.t < 1 && (1 - hit.t) * ground_.distance(start.point, to) > graze(to)) return {};
        const auto crossed = std::span(polygons_).first(hit.pathCount);
        if (crossed.empty() || ground_.is_flat()) return crossed;
        // The ray ignores height, so it may have ended on a floor below or above the one that is meant.
        const std::vector<Foothold> meant = ground_.footholds(to, reach_);
        const auto reached = ground_.foothold_on(crossed.back(), to);
        return reached && reached->gap <= (meant.empty() ? 0 : meant[0].gap) + height_ / 8 ? crossed
                                                                                           : std::span<dtPolyRef>();
    }

    float reach_;
    float height_;
    int capacity_;
    dtQueryFilter filter_;
    std::unique_ptr<NavMeshPaths> flat_;
    /// A query's const functions write to its pool of nodes.
    mutable std::mutex mutex_;
    dtNavMeshQuery query_;
    Ground ground_;
    mutable std::vector<dtPolyRef> polygons_;
    mutable std::vector<float> points_;
};

}  // namespace

Result<std::shared_ptr<const body::PathFinder>> navmesh_paths(const dtNavMesh& mesh, const NavMeshOptions& options) {
    if (!(options.reach > 0 && options.height > 0) || !std::isfinite(options.reach + options.height)) {
        return Error("`reach` and `height` must be finite and above 0");
    }
    if (options.max_polygons < 1 || options.max_polygons > most_polygons) {
        return Error("`max_polygons` must be from 1 to 65535");
    }
    const auto paths = std::make_shared<NavMeshPaths>(options, std::make_unique<NavMeshPaths>(options, nullptr));
    if (!paths->attach(mesh)) return Error("Detour could not make a query for this navmesh");
    return std::shared_ptr<const body::PathFinder>(paths);
}

}  // namespace ploy::detour
