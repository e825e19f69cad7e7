#include <DetourNavMeshQuery.h>

#include <random>

#include "game.hpp"
#include "level.hpp"
#include "ploy/detour/navmesh_paths.hpp"

namespace ploy::test {
namespace {

using body::Vec;

/// Round a pit, with an island beside it.
Level horseshoe(float z = 0) { return {{{0, 0, 4, 16, z}, {4, 12, 12, 16, z}, {12, 0, 16, 16, z}, {22, 0, 28, 6, z}}}; }

/// Two banks, with a jump between them.
Level chasm(bool both_ways = true) {
    return {{{0, 0, 10, 16}, {17, 0, 28, 16}}, {{{9, 12, 0}, {18, 11, 0}, both_ways}}};
}

std::string move_to(Vec to, const std::string& more = "") {
    return R"({"strategy": "move_to", "position": [)" + std::to_string(to.x) + ", " + std::to_string(to.y) + "]" +
           more + "}";
}

class NavMesh : public testing::Test {
protected:
    void build(Level built, const detour::NavMeshOptions& options = {}) {
        level = std::move(built);
        mesh = std::make_unique<dtNavMesh>();
        bake(level, *mesh);
        paths = detour::navmesh_paths(*mesh, options).value();
    }

    [[nodiscard]] Game walker(Vec from, const std::string& strategy) const {
        Game game(errand(strategy));
        game.path_finder = paths.get();
        game.spawn("us", from);
        return game;
    }

    /// Every place that it passed, or none if it failed or never got there.
    [[nodiscard]] std::vector<Vec> walk(Vec from, Vec to, const std::string& more = "") const {
        Game game = walker(from, move_to(to, more));
        std::vector<Vec> trail;
        bool failed = false;
        const bool finished = game.step_until(EventKind::finish, 30 * 60, [&] {
            trail.push_back(game.position());
            failed = failed || game.saw(EventKind::fail);
        });
        return finished && !failed ? trail : std::vector<Vec>();
    }

    [[nodiscard]] bool has_no_path(Vec from, Vec to, const std::string& more = "") const {
        Game game = walker(from, move_to(to, more));
        return game.step_until(EventKind::fail, 2) && game.saw(EventKind::fail)->cause == Cause::no_path;
    }

    void expect_walk(Vec from, Vec to) const {
        const std::vector<Vec> trail = walk(from, to);
        ASSERT_FALSE(trail.empty()) << from.x << ", " << from.y << " to " << to.x << ", " << to.y;
        EXPECT_TRUE(std::ranges::all_of(trail, [&](Vec at) { return level.holds(at); }));
        EXPECT_LT(glm::distance(trail.back(), to), 0.11F);
    }

    Level level;
    std::unique_ptr<dtNavMesh> mesh;
    std::shared_ptr<const body::PathFinder> paths;
};

Vec somewhere_on(const Floor& floor, std::mt19937& random) {
    const auto between = [&](float low, float high) {
        return low + 1 + (high - low - 2) * static_cast<float>(random() % 1000) / 1000;
    };
    return {between(floor.left, floor.right), between(floor.near, floor.far), 0};
}

TEST_F(NavMesh, EveryWalkGoesRoundThePitAndStaysOnTheFloorHoweverHighThatIs) {
    std::mt19937 random(1);
    for (const float z : {0.0F, 12.0F, -15.0F}) {
        build(horseshoe(z));
        for (int i = 0; i < 12; ++i) {
            const Vec from = somewhere_on(level.floors[i % 3], random);
            expect_walk(from, somewhere_on(level.floors[random() % 3], random));
        }
    }
}

TEST_F(NavMesh, PlansMeasureTheWayRoundThePitAndNoneToAnIsland) {
    build(horseshoe());
    const Distances distances = body::Ways(paths, 2).distances();
    EXPECT_EQ(distances.between({2, 2, 0}, {2, 14, 0}), 12);
    EXPECT_NEAR(distances.between({2, 2, 0}, {14, 2, 0}), 2 * std::hypot(2, 10) + 8, 2)
        << "Detour's is near the shortest";
    EXPECT_TRUE(std::isinf(distances.between({14, 2, 0}, {25, 3, 0})));
}

TEST_F(NavMesh, AFlatWorldClimbsARampToGroundAboveHeight) {
    build({{{0, 0, 4, 4}, {4, 0, 24, 4, 0, 10}, {24, 0, 28, 16, 10}}});
    expect_walk({2, 2, 0}, {26, 14, 0});
    expect_walk({26, 14, 0}, {2, 2, 0});
}

TEST_F(NavMesh, AFlatWorldPassesUnderABridgeAndOverIt) {
    build({{{0, 6, 28, 10, 6}, {12, 0, 16, 16}}});
    expect_walk({2, 8, 0}, {26, 8, 0});
    expect_walk({14, 2, 0}, {14, 14, 0});
}

TEST_F(NavMesh, InThreeDimensionsFloorsStayApart) {
    build({{{0, 0, 16, 16}, {4, 4, 12, 12, 10}}});
    std::vector<Vec> corners;
    EXPECT_TRUE(paths->can_walk({2, 2, 0}, {8, 8, 0}, 0.5F));
    EXPECT_FALSE(paths->can_walk({2, 2, 0}, {8, 8, 10}, 0.5F));
    EXPECT_FALSE(paths->find_path({2, 2, 0}, {8, 8, 10}, 0.5F, corners));
}

TEST_F(NavMesh, AnIslandOrThePitFailsTheAction) {
    build(horseshoe());
    for (const Vec to : {Vec(25, 3, 0), Vec(8, 4, 0), Vec(5.5F, 4, 0)}) EXPECT_TRUE(has_no_path({2, 2, 0}, to)) << to.x;
}

TEST_F(NavMesh, WithinCountsFromTheNearestGroundThatCanBeReached) {
    build(horseshoe());
    for (const auto& [to, gap] : {std::pair(Vec(8, 4, 0), 4.75F), {Vec(25, 3, 0), 9.75F}, {Vec(300, 3, 0), 284.75F}}) {
        for (const std::string& more :
             {R"(, "within": )" + std::to_string(gap), std::string(R"(, "as_near_as_possible": true)")}) {
            const std::vector<Vec> trail = walk({2, 14, 0}, to, more);
            ASSERT_FALSE(trail.empty()) << to.x << more;
            EXPECT_LE(glm::distance(trail.back(), to), gap + 0.01F);
            EXPECT_TRUE(level.holds(trail.back()));
        }
        EXPECT_TRUE(has_no_path({2, 14, 0}, to, R"(, "within": )" + std::to_string(gap - 0.5F)));
    }
}

TEST_F(NavMesh, ALinkIsCrossedOnceFromEndToEnd) {
    build(chasm());
    std::mt19937 random(2);
    for (int i = 0; i < 24; ++i) {
        const Vec from = somewhere_on(level.floors[i % 2], random);
        const std::vector<Vec> trail = walk(from, somewhere_on(level.floors[1 - i % 2], random));
        ASSERT_FALSE(trail.empty()) << i;
        for (std::size_t tick = 1; tick < trail.size(); ++tick) {
            if (level.holds(trail[tick])) continue;
            ASSERT_GT((trail[tick].x - trail[tick - 1].x) * (i % 2 == 0 ? 1.0F : -1.0F), 0) << i;
            ASSERT_NEAR(trail[tick].y, 12 - (trail[tick].x - 9) / 9, 1) << i;
        }
    }
}

TEST_F(NavMesh, AnActionThatStartsInMidGapGetsOffTheLinkByAnEndThatItMayUse) {
    build(chasm());
    EXPECT_FALSE(walk({13.5F, 11.5F, 0}, {2, 2, 0}).empty());
    EXPECT_FALSE(walk({13.5F, 11.5F, 0}, {26, 2, 0}).empty());
    build(chasm(false));
    EXPECT_FALSE(walk({13.5F, 11.5F, 0}, {26, 2, 0}).empty());
    EXPECT_TRUE(has_no_path({13.5F, 11.5F, 0}, {2, 2, 0}));
    EXPECT_TRUE(has_no_path({26, 2, 0}, {2, 2, 0}));
}

TEST_F(NavMesh, AFilterCanForbidALink) {
    dtQueryFilter filter;
    filter.setExcludeFlags(Level::jump_flag);
    build(chasm(), {.filter = &filter});
    EXPECT_TRUE(has_no_path({2, 2, 0}, {26, 2, 0}));
    EXPECT_TRUE(has_no_path({9, 12, 0}, {18, 11, 0}));
}

TEST_F(NavMesh, MudIsGoneRoundJustWhenItCostsMore) {
    const Floor mud{10, 0, 18, 11, 0, 0, 1};
    for (const float cost : {1.0F, 20.0F}) {
        dtQueryFilter filter;
        filter.setAreaCost(mud.area, cost);
        build({{{0, 0, 10, 16}, mud, {10, 11, 18, 16}, {18, 0, 28, 16}}}, {.filter = &filter});
        for (const char* speed : {"0.9", "4"}) {
            const std::vector<Vec> trail = walk({7, 4, 0}, {21, 4, 0}, std::string(R"(, "speed": )") + speed);
            ASSERT_FALSE(trail.empty()) << cost << " " << speed;
            const float deepest = mud.depth(std::ranges::max(trail, {}, [&](Vec at) { return mud.depth(at); }));
            EXPECT_TRUE(cost == 1 ? deepest > 3.9F : deepest < 0.6F) << deepest;
        }
    }
}

TEST_F(NavMesh, TheSmallestSearchesFindShortWaysAndNoOthers) {
    for (const int most : {1, 2, 3}) {
        build(horseshoe(), {.max_polygons = most});
        expect_walk({2, 2, 0}, {2, 14, 0});
        EXPECT_TRUE(has_no_path({2, 2, 0}, {25, 3, 0}));
        EXPECT_FALSE(walk({2, 2, 0}, {8, 4, 0}, R"(, "as_near_as_possible": true)").empty());
    }
}

TEST_F(NavMesh, BadOptionsAreRefused) {
    build(horseshoe());
    EXPECT_FALSE(detour::navmesh_paths(*mesh, {.reach = 0}));
    EXPECT_FALSE(detour::navmesh_paths(*mesh, {.max_polygons = 0}));
    EXPECT_FALSE(detour::navmesh_paths(*mesh, {.max_polygons = 70'000}));
}

}  // namespace
}  // namespace ploy::test
