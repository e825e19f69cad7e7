#include "ploy/detour/navmesh_paths.hpp"

#include <DetourNavMeshQuery.h>

#include <array>
#include <cmath>
#include <mutex>

namespace ploy::detour {
namespace {

using body::Vec;
using Triple = std::array<float, 3>;

/// A ray that is stopped this near its end, in units, has arrived: corners lie exactly on the mesh's edge.
constexpr float graze = 0.02F;
constexpr int most_polygons = 65'535;

Triple to_detour(Vec v) { return {v.x, v.z, v.y}; }

class NavMeshPaths final : public body::PathFinder {
public:
    explicit NavMeshPaths(const NavMeshOptions& options)
        : extents_{options.reach, options.height, options.reach},
          filter_(options.filter ? *options.filter : dtQueryFilter()),
          capacity_(options.max_polygons),
          polygons_(capacity_),
          points_(3 * (polygons_.size() + 1)) {}

    bool attach(const dtNavMesh& mesh) { return dtStatusSucceed(query_.init(&mesh, capacity_)); }

    bool find_path(Vec from, Vec to, float /*radius*/, std::vector<Vec>& corners) const override {
        const std::scoped_lock lock(mutex_);
        corners.clear();
        const Foothold start = foothold(from);
        const Foothold end = foothold(to);
        if (start.polygon == 0 || end.polygon == 0) return false;
        int length = 0;
        const dtStatus searched = query_.findPath(start.polygon, end.polygon, start.point.data(), end.point.data(),
                                                  &filter_, polygons_.data(), &length, capacity_);
        // Where there is no way, Detour gives one to the nearest place instead.
        if (dtStatusFailed(searched) || length == 0 || polygons_[length - 1] != end.polygon) return false;
        int count = 0;
        if (dtStatusFailed(query_.findStraightPath(start.point.data(), end.point.data(), polygons_.data(), length,
                                                   points_.data(), nullptr, nullptr, &count, capacity_ + 1))) {
            return false;
        }
        for (int i = count > 1 ? 1 : 0; i < count; ++i) {
            corners.emplace_back(points_[3 * i], points_[3 * i + 2], points_[3 * i + 1]);
        }
        return true;
    }

    bool can_walk(Vec from, Vec to, float /*radius*/) const override {
        const std::scoped_lock lock(mutex_);
        const Foothold start = foothold(from);
        if (start.polygon == 0) return false;
        dtRaycastHit hit{};
        hit.path = polygons_.data();
        hit.maxPath = capacity_;
        const Triple end = to_detour(to);
        if (dtStatusFailed(query_.raycast(start.polygon, start.point.data(), end.data(), &filter_, 0, &hit)))
            return false;
        if (hit.pathCount == 0 || (hit.t < 1 && (1 - hit.t) * steering::distance(from, to) > graze)) return false;
        // The ray ignores height, so it may have ended on a floor below or above the one that is meant.
        Triple ground{};
        query_.closestPointOnPoly(polygons_[hit.pathCount - 1], end.data(), ground.data(), nullptr);
        return std::abs(ground[1] - end[1]) <= std::abs(foothold(to).point[1] - end[1]) + extents_[1] / 8;
    }

private:
    struct Foothold {
        dtPolyRef polygon = 0;
        Triple point{};
    };

    Foothold foothold(Vec near) const {
        const Triple centre = to_detour(near);
        Foothold found{0, centre};
        query_.findNearestPoly(centre.data(), extents_.data(), &filter_, &found.polygon, found.point.data());
        return found;
    }

    Triple extents_;
    dtQueryFilter filter_;
    int capacity_;
    /// A query's const functions write to its pool of nodes.
    mutable std::mutex mutex_;
    dtNavMeshQuery query_;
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
    const auto paths = std::make_shared<NavMeshPaths>(options);
    if (!paths->attach(mesh)) return Error("Detour could not make a query for this navmesh");
    return std::shared_ptr<const body::PathFinder>(paths);
}

}  // namespace ploy::detour
