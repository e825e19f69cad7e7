#include <array>

#include "ploy/steering/path.hpp"
#include "ploy/steering/path_finder.hpp"
#include "rig.hpp"

namespace ploy::steering::test {
namespace {

template <int D>
float least_clearance(const std::vector<Obstacle<D>>& obstacles, Vec<D> from, Vec<D> to) {
    float least = INFINITY;
    for (int i = 0; i <= 60; ++i) {
        const Vec<D> point = from + (to - from) * (static_cast<float>(i) / 60);
        for (const auto& obstacle : obstacles) least = std::min(least, clearance(obstacle, point).distance);
    }
    return least;
}

template <int D>
float length_of(const std::vector<Vec<D>>& path) {
    float sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) sum += distance(path[i - 1], path[i]);
    return sum;
}

/// A room of side 8 round the origin, with a door in its east wall.
template <int D>
std::vector<Obstacle<D>> room_with_door(float width) {
    return {wall(at<D>(4, width / 2), at<D>(4, 4)), wall(at<D>(4, 4), at<D>(-4, 4)), wall(at<D>(-4, 4), at<D>(-4, -4)),
            wall(at<D>(-4, -4), at<D>(4, -4)), wall(at<D>(4, -4), at<D>(4, -width / 2))};
}

template <int D>
std::vector<Obstacle<D>> rubble(Random& random, int count) {
    std::vector<Obstacle<D>> obstacles;
    for (int i = 0; i < count; ++i) {
        const Vec<D> from = random.in_ball<D>() * 7.0F;
        const Vec<D> to = i % 3 == 0 ? from : from + random.in_ball<D>() * 3.0F;
        obstacles.push_back({from, to, random.uniform(0, 1), i % 2 == 0});
    }
    return obstacles;
}

PLOY_SUITE_IN_2D_AND_3D(Solids);

TYPED_TEST(Solids, ARayStopsWhereItFirstTouches) {
    constexpr int D = TypeParam::value;
    Random random(11);
    int hits = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const auto obstacles = rubble<D>(random, 4);
        const Vec<D> from = random.direction<D>() * 12.0F;
        const Vec<D> to = random.in_ball<D>() * 5.0F;
        if (least_clearance(obstacles, from, from) < 0.5F) continue;
        const auto hit = raycast(obstacles, from, to, 0.4F);
        EXPECT_EQ(is_clear(obstacles, from, to, 0.4F), !hit);
        EXPECT_GT(least_clearance(obstacles, from, hit ? hit->position : to), 0.399F) << trial;
        if (!hit) continue;
        ++hits;
        EXPECT_NEAR(clearance(obstacles[hit->obstacle], hit->position).distance, 0.4F, 1e-3F) << trial;
    }
    EXPECT_GT(hits, 20);
}

TEST(SolidsIn3D, AWallHasNoTopButARockHas) {
    const Vec3 from(-5, 0, 9);
    const Vec3 to(5, 0, 9);
    EXPECT_FALSE(is_clear(std::array{wall(Vec3(0, -1, 0), Vec3(0, 1, 0))}, from, to));
    EXPECT_TRUE(is_clear(std::array{rock(Vec3(0, 0, 0), 3)}, from, to));
}

TYPED_TEST(Solids, ABodySlidesAlongAWall) {
    constexpr int D = TypeParam::value;
    const std::array walls{wall(at<D>(1, -9), at<D>(1, 9))};
    Body<D> body{.position = at<D>(50, 3), .velocity = at<D>(50, 3)};
    EXPECT_TRUE(keep_out(body, at<D>(0, 0), walls));
    EXPECT_LT(distance(body.position, at<D>(0.5F, 3)), 1e-3F);
    EXPECT_LT(distance(body.velocity, at<D>(0, 3)), 1e-3F);
}

TYPED_TEST(Solids, NoJumpLeavesASharpCorneredPen) {
    constexpr int D = TypeParam::value;
    const std::vector pen{wall(at<D>(-3, -2), at<D>(12, 0)), wall(at<D>(12, 0), at<D>(-3, 2)),
                          wall(at<D>(-3, 2), at<D>(-3, -2))};
    Random random(6);
    for (const float radius : {0.0F, 0.5F}) {
        Body<D> body{.radius = radius};
        for (int i = 0; i < 1500; ++i) {
            const Vec<D> previous = body.position;
            body.position += random.in_ball<D>() * (i % 2 == 0 ? 20.0F : 0.2F);
            keep_out(body, previous, pen);
            ASSERT_GT(least_clearance(pen, body.position, body.position), radius - 1e-3F) << i;
            ASSERT_GT(body.position.x, -3) << i;
            ASSERT_LT(std::abs(body.position.y), (12 - body.position.x) * 2 / 15) << i;
        }
    }
}

PLOY_SUITE_IN_2D_AND_3D(PathFinding);

TYPED_TEST(PathFinding, GoesStraightWhereItCan) {
    constexpr int D = TypeParam::value;
    std::vector<Vec<D>> path;
    ASSERT_TRUE(PathFinder<D>().find_path(room_with_door<D>(2), at<D>(0, 0), at<D>(9, 0), 0.5F, path));
    EXPECT_EQ(path, (std::vector{at<D>(0, 0), at<D>(9, 0)}));
}

TYPED_TEST(PathFinding, RoundsARockNearlyAsTightlyAsAString) {
    constexpr int D = TypeParam::value;
    std::vector<Vec<D>> path;
    ASSERT_TRUE(PathFinder<D>().find_path(std::array{rock(at<D>(0, 0), 2.5F)}, at<D>(-5, 0), at<D>(5, 0), 0.5F, path));
    const float taut = 8 + 3 * 2 * std::asin(0.6F);
    EXPECT_GT(length_of(path), taut);
    EXPECT_LT(length_of(path), taut * (D == 2 ? 1.01F : 1.1F));
}

TYPED_TEST(PathFinding, UsesADoorOnlyIfTheBodyFits) {
    constexpr int D = TypeParam::value;
    PathFinder<D> finder;
    std::vector<Vec<D>> path;
    EXPECT_TRUE(finder.find_path(room_with_door<D>(1.1F), at<D>(-2, 3), at<D>(-8, 0), 0.5F, path));
    EXPECT_FALSE(finder.find_path(room_with_door<D>(0.95F), at<D>(-2, 3), at<D>(-8, 0), 0.5F, path));
    EXPECT_TRUE(path.empty());
}

TYPED_TEST(PathFinding, StartsAgainstAWallAndEndsBesideOneButNotInside) {
    constexpr int D = TypeParam::value;
    const std::array walls{wall(at<D>(0, -3), at<D>(0, 3), 1)};
    PathFinder<D> finder;
    std::vector<Vec<D>> path;
    ASSERT_TRUE(finder.find_path(walls, at<D>(-0.9F, 0), at<D>(0.6F, 0), 0.5F, path));
    EXPECT_LT(distance(path.back(), at<D>(1, 0)), 0.01F);
    EXPECT_FALSE(finder.find_path(walls, at<D>(-2, 0), at<D>(0.2F, 0), 0.5F, path));
    EXPECT_FALSE(finder.find_path(walls, at<D>(-2, 0), at<D>(NAN, 0), 0.5F, path));
}

TYPED_TEST(PathFinding, PathsThroughRubbleAreClearAndAsLongBothWays) {
    constexpr int D = TypeParam::value;
    Random random(8);
    PathFinder<D> finder;
    std::vector<Vec<D>> path;
    std::vector<Vec<D>> back;
    for (int trial = 0; trial < 15; ++trial) {
        const auto obstacles = rubble<D>(random, 14);
        ASSERT_TRUE(finder.find_path(obstacles, at<D>(-12, 0), at<D>(12, 1, 2), 0.4F, path)) << trial;
        for (std::size_t i = 1; i < path.size(); ++i) {
            EXPECT_GT(least_clearance(obstacles, path[i - 1], path[i]), 0.399F) << trial;
        }
        ASSERT_TRUE(finder.find_path(obstacles, at<D>(12, 1, 2), at<D>(-12, 0), 0.4F, back));
        EXPECT_NEAR(length_of(path), length_of(back), 1e-3F) << trial;
    }
}

TYPED_TEST(PathFinding, ABodyFollowsItsPathOutOfARoom) {
    constexpr int D = TypeParam::value;
    const auto room = room_with_door<D>(1.6F);
    auto self = mover(at<D>(-2, 3));
    std::vector<Vec<D>> path;
    ASSERT_TRUE(PathFinder<D>().find_path(room, self.body.position, at<D>(-8, 0), 0.5F, path));
    PathProgress progress;
    Vec<D> previous = self.body.position;
    run(self, 14, [&] {
        keep_out(self.body, previous, room);
        previous = self.body.position;
        return follow_path(self, path, progress);
    });
    EXPECT_LT(distance(self.body.position, at<D>(-8, 0)), 0.01F);
}

}  // namespace
}  // namespace ploy::steering::test
