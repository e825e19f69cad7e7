#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "ploy/body/surroundings.hpp"

// Real navmeshes, from a few floors.
namespace ploy::test {

/// In Ploy's x and y, from (0, 0) to (28, 16).
struct Floor {
    float left = 0, near = 0, right = 0, far = 0;
    /// Its height on the left, and how much higher it is on the right.
    float z = 0, rise = 0;
    unsigned char area = RC_WALKABLE_AREA;

    /// How far inside it a point is, or minus how far outside.
    [[nodiscard]] float depth(body::Vec at) const {
        return std::min({at.x - left, right - at.x, at.y - near, far - at.y});
    }
};

/// An off-mesh connection.
struct Jump {
    body::Vec from, to;
    bool both_ways = true;
};

struct Level {
    static constexpr unsigned short jump_flag = 2;

    std::vector<Floor> floors;
    std::vector<Jump> jumps;

    [[nodiscard]] bool holds(body::Vec at) const {
        return std::ranges::any_of(floors, [&](const Floor& floor) { return floor.depth(at) >= 0; });
    }
};

template <class T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;

/// Bakes the floors with Recast, for a body of radius 0.5.
inline void bake(const Level& level, dtNavMesh& mesh) {
    constexpr float cell = 0.25F;
    constexpr int height = 8;
    constexpr int climb = 2;
    const std::array<float, 3> low{-1, -20, -1};
    const std::array<float, 3> high{29, 20, 17};
    rcContext context(false);
    const Owned<rcHeightfield, rcFreeHeightField> solid(rcAllocHeightfield());
    ASSERT_TRUE(rcCreateHeightfield(&context, *solid, 120, 72, low.data(), high.data(), cell, cell));
    for (const auto [left, near, right, far, z, rise, area] : level.floors) {
        const std::array<float, 12> corners{left, z, near, left, z, far, right, z + rise, far, right, z + rise, near};
        const std::array<int, 6> triangles{0, 1, 2, 0, 2, 3};
        const std::array<unsigned char, 2> areas{area, area};
        ASSERT_TRUE(
            rcRasterizeTriangles(&context, corners.data(), 4, triangles.data(), areas.data(), 2, *solid, climb));
    }
    const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> open(rcAllocCompactHeightfield());
    const Owned<rcContourSet, rcFreeContourSet> contours(rcAllocContourSet());
    const Owned<rcPolyMesh, rcFreePolyMesh> polygons(rcAllocPolyMesh());
    ASSERT_TRUE(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
                rcErodeWalkableArea(&context, 2, *open) && rcBuildRegionsMonotone(&context, *open, 0, 8, 20) &&
                rcBuildContours(&context, *open, 1.3F, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, 6, *polygons));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.walkableHeight = height * cell;
    params.walkableRadius = 0.5F;
    params.walkableClimb = climb * cell;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    params.cs = params.ch = cell;
    params.buildBvTree = true;

    std::vector<float> ends;
    std::vector<unsigned char> ways;
    for (const auto& [from, to, both_ways] : level.jumps) {
        ends.insert(ends.end(), {from.x, from.z, from.y, to.x, to.z, to.y});
        ways.push_back(both_ways ? DT_OFFMESH_CON_BIDIR : 0);
    }
    const std::vector<float> radii(ways.size(), 0.5F);
    const std::vector<unsigned short> flags(ways.size(), Level::jump_flag);
    const std::vector<unsigned char> jump_areas(ways.size(), RC_WALKABLE_AREA);
    params.offMeshConVerts = ends.data();
    params.offMeshConDir = ways.data();
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = flags.data();
    params.offMeshConAreas = jump_areas.data();
    params.offMeshConCount = static_cast<int>(ways.size());

    unsigned char* data = nullptr;
    int size = 0;
    ASSERT_TRUE(dtCreateNavMeshData(&params, &data, &size));
    ASSERT_TRUE(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

}  // namespace ploy::test
