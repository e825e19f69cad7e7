#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <optional>
#include <vector>

#include "ploy/body/surroundings.hpp"

namespace ploy::detour {

using body::Vec;
using Triple = std::array<float, 3>;

[[nodiscard]] inline Triple to_detour(Vec v) { return {v.x, v.z, v.y}; }
[[nodiscard]] inline Vec from_detour(const float* v) { return {v[0], v[2], v[1]}; }

/// The place on a polygon that is nearest some point.
struct Foothold {
    dtPolyRef polygon = 0;
    Vec point{0.0F};
    /// From that point, in units.
    float gap = 0;
};

/// An off-mesh connection that passes near some point.
struct Link {
    /// Where one who is on it may get off: its far end, and its start if it goes both ways.
    std::vector<Vec> exits;
    float radius = 0;
    /// From that point, in units.
    float gap = 0;
};

/// Tells what of a navmesh lies at a point.
class Ground {
public:
    /// Without `height` the world is 2D, and ground at any height counts.
    Ground(const dtNavMeshQuery& query, const dtQueryFilter& filter, std::optional<float> height);

    [[nodiscard]] bool is_flat() const { return !height_; }
    /// Height is left out in 2D.
    [[nodiscard]] float distance(Vec one, Vec other) const;
    /// Nothing for an off-mesh connection.
    [[nodiscard]] std::optional<Foothold> foothold_on(dtPolyRef polygon, Vec point) const;
    /// The nearest within `reach` sideways. In 2D there is one for each floor that is as near, the lowest first.
    [[nodiscard]] std::vector<Foothold> footholds(Vec point, float reach) const;
    /// The nearest within `reach`.
    [[nodiscard]] std::optional<Link> link_near(Vec point, float reach) const;
    /// Whether no area costs less to cross.
    [[nodiscard]] bool is_cheapest(dtPolyRef polygon) const;

private:
    void find_link(const dtMeshTile& tile, Vec point, Link& nearest) const;

    const dtNavMeshQuery* query_;
    const dtQueryFilter* filter_;
    std::optional<float> height_;
    float least_cost_;
    mutable std::vector<dtPolyRef> nearby_;
};

}  // namespace ploy::detour
