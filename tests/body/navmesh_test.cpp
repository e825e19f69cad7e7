#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <memory>

#include "game.hpp"
#include "ploy/detour/navmesh_paths.hpp"

namespace ploy::test {
namespace {

using body::Vec;

/// A level piece of floor, in Ploy's x and y.
struct Floor {
    float left, near, right, far;

    [[nodiscard]] bool holds(Vec at) const { return at.x >= left && at.x <= right && at.y >= near && at.y <= far; }
};

/// A horseshoe round a pit, and an island.
constexpr std::array<Floor, 4> floors{{{0, 0, 4, 16}, {4, 12, 12, 16}, {12, 0, 16, 16}, {22, 0, 28, 6}}};

template <class T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;

/// Bakes the floors with Recast, for a body of radius 0.5.
void bake(dtNavMesh& mesh) {
    constexpr float cell = 0.25F;
    constexpr int height = 8;
    constexpr int climb = 2;
    const std::array<float, 3> low{-1, -1, -1};
    const std::array<float, 3> high{29, 3, 17};
    rcContext context(false);
    const Owned<rcHeightfield, rcFreeHeightField> solid(rcAllocHeightfield());
    ASSERT_TRUE(rcCreateHeightfield(&context, *solid, 120, 72, low.data(), high.data(), cell, cell));
    for (const auto [left, near, right, far] : floors) {
        const std::array<float, 12> corners{left, 0, near, left, 0, far, right, 0, far, right, 0, near};
        const std::array<int, 6> triangles{0, 1, 2, 0, 2, 3};
        const std::array<unsigned char, 2> areas{RC_WALKABLE_AREA, RC_WALKABLE_AREA};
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
    unsigned char* data = nullptr;
    int size = 0;
    ASSERT_TRUE(dtCreateNavMeshData(&params, &data, &size));
    ASSERT_TRUE(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

class NavMesh : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(bake(mesh));
        paths = detour::navmesh_paths(mesh).value();
    }

    Game walking_to(const std::string& position) const {
        Game game(errand(R"({"strategy": "move_to", "position": )" + position + "}"));
        game.path_finder = paths.get();
        game.spawn("us", {2, 2, 0});
        return game;
    }

    dtNavMesh mesh;
    std::shared_ptr<const body::PathFinder> paths;
};

TEST_F(NavMesh, MoveToGoesRoundThePitAndStaysOnTheFloor) {
    Game game = walking_to("[14, 2]");
    ASSERT_TRUE(game.step_until(EventKind::finish, 12 * 60, [&] {
        const Vec at = game.position();
        EXPECT_TRUE(std::ranges::any_of(floors, [&](const Floor& floor) { return floor.holds(at); }))
            << at.x << ", " << at.y;
    }));
    EXPECT_LT(glm::distance(game.position(), Vec(14, 2, 0)), 0.03F);
}

TEST_F(NavMesh, AnIslandOrThePitFailsTheAction) {
    for (const char* position : {"[25, 3]", "[8, 4]", "[5.5, 4]"}) {
        EXPECT_TRUE(walking_to(position).step_until(EventKind::fail, 1)) << position;
    }
}

TEST_F(NavMesh, BadOptionsAreRefused) {
    EXPECT_FALSE(detour::navmesh_paths(mesh, {.reach = 0}));
    EXPECT_FALSE(detour::navmesh_paths(mesh, {.max_polygons = 70'000}));
}

}  // namespace
}  // namespace ploy::test
