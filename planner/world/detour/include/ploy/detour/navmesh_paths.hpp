#pragma once

#include <memory>

#include "ploy/body/surroundings.hpp"
#include "ploy/model/result.hpp"

class dtNavMesh;
class dtQueryFilter;

namespace ploy::detour {

struct NavMeshOptions {
    /// How far sideways, and how far up or down, a point may be from the mesh and still count as on it. In units.
    /// In a 2D world, ground at any height counts.
    float reach = 2;
    float height = 4;
    /// The most polygons that one search may visit; 1 to 65,535. A way that needs more is not found.
    int max_polygons = 4096;
    /// Which polygons may be used, and at what cost. It is copied. Left out, all with any flag.
    const dtQueryFilter* filter = nullptr;
};

/// Finds ways over a Detour navmesh, which must outlive the result and not change during a step.
/// Detour's up is y and Ploy's is z, so Ploy's (x, y, z) is Detour's (x, z, y). A body's radius is not used:
/// it is baked into the mesh. An off-mesh connection is crossed in a straight line. Threads take turns.
[[nodiscard]] Result<std::shared_ptr<const body::PathFinder>> navmesh_paths(const dtNavMesh& mesh,
                                                                            const NavMeshOptions& options = {});

}  // namespace ploy::detour
