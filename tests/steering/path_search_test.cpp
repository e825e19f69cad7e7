#include <gtest/gtest.h>

#include <limits>

#include "ploy/steering/path_finder.hpp"
#include "support/rubble.hpp"

namespace ploy::steering::test {
namespace {

using Plane = std::vector<Obstacle<2>>;

struct Answer {
    PathStatus status = PathStatus::searching;
    std::vector<Vec3> path;
    Work work = 0;
    /// The most that one call spent.
    Work longest_call = 0;

    [[nodiscard]] float length() const {
        float sum = 0;
        for (std::size_t i = 1; i < path.size(); ++i) sum += distance(path[i - 1], path[i]);
        return sum;
    }
};

Answer ask(const Plane& obstacles, const PathQuery& query, Work slice = std::numeric_limits<Work>::max()) {
    ObstacleTree tree;
    tree.assign(obstacles);
    PathSearch search;
    search.start(query);
    Answer answer;
    while (search.status() == PathStatus::searching) {
        const Work spent = search.run(tree, slice);
        answer.work += spent;
        answer.longest_call = std::max(answer.longest_call, spent);
    }
    answer.status = search.status();
    answer.path.assign(search.path().begin(), search.path().end());
    return answer;
}

bool fits_all_the_way(const Plane& obstacles, const std::vector<Vec3>& path, float radius) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!is_clear<2>(obstacles, Vec2(path[i - 1]), Vec2(path[i]), radius)) return false;
    }
    return true;
}

void add_pen(Plane& obstacles, Vec2 centre, float half) {
    const std::array corners{Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)};
    for (std::size_t i = 0; i < 4; ++i) {
        obstacles.push_back(wall(centre + corners[i] * half, centre + corners[i + 1] * half));
    }
}

/// Rocks at one density, in a square from the origin to `size_for(count)` on both axes.
float size_for(int count) { return 6 * std::sqrt(static_cast<float>(count)); }
Plane rock_field(int count) {
    Random random(3);
    Plane rocks;
    for (int i = 0; i < count; ++i) {
        rocks.push_back(rock(Vec2{random.uniform(), random.uniform()} * size_for(count), random.uniform(0.4F, 1.2F)));
    }
    return rocks;
}

TEST(PathSearch, GetsAtLeastAsNearAsAFloodFillAtAnyDistanceFromTheOrigin) {
    Random random(11);
    int reachable = 0;
    int unreachable = 0;
    for (int trial = 0; trial < 120; ++trial) {
        const float radius = std::array{0.25F, 0.5F, 0.9F}[trial % 3];
        Plane obstacles = ploy::test::random_obstacles(random, 10 + trial % 50, 12);
        const Vec2 start(-20, 0);
        const std::vector<Vec2> reached = ploy::test::flood_fill(obstacles, start, radius, 21);
        const Vec2 offset = Vec2(1, -1) * std::array{0.0F, 40.0F, 9'000.0F, 100'000.0F}[trial % 4];
        for (Obstacle<2>& each : obstacles) each = {each.from + offset, each.to + offset, each.radius};
        for (int goal = 0; goal < 6; ++goal) {
            const Vec2 to = Vec2{random.below(100), random.below(100)} / 4.0F - 12.0F;
            const float nearest = distance(to, std::ranges::min(reached, {}, [&](Vec2 p) { return distance(p, to); }));
            const Answer answer = ask(obstacles, {Vec3(start + offset, 0), Vec3(to + offset, 0), radius, 0, true});
            SCOPED_TRACE(testing::Message() << "trial " << trial << ", goal " << goal);
            ASSERT_NE(answer.status, PathStatus::no_path);
            EXPECT_TRUE(fits_all_the_way(obstacles, answer.path, 0.97F * radius));
            const float left = distance(Vec2(answer.path.back()) - offset, to);
            // A path that ends beside its goal stays in sight of it, though a place behind a wall may be nearer.
            if (nearest == 0 || answer.status == PathStatus::falls_short) {
                EXPECT_LE(left, nearest + 0.05F);
            }
            ++(nearest == 0 ? reachable : unreachable);
        }
    }
    EXPECT_GT(reachable, 200);
    EXPECT_GT(unreachable, 200);
}

TEST(PathSearch, EndsWithinReachOfAHutOnTheSideThatItComesFrom) {
    Plane hut;
    add_pen(hut, Vec2(0), 1.5F);
    for (const Vec3 from : {Vec3(-10, 0, 0), Vec3(3, 9, 0), Vec3(8, -8, 0)}) {
        const Answer answer = ask(hut, {from, Vec3(0), 0.5F, 3});
        EXPECT_EQ(answer.status, PathStatus::falls_short);
        EXPECT_LE(length(answer.path.back()), 3);
        EXPECT_LT(answer.length(), length(from) - 2.8F);
        EXPECT_EQ(ask(hut, {from, Vec3(0), 0.5F, 1.9F}).status, PathStatus::no_path);
        EXPECT_NEAR(length(ask(hut, {from, Vec3(0), 0.5F, 0, true}).path.back()), 2, 0.01F);
    }
}

TEST(PathSearch, PassesAGapThatIsAFiftiethWiderThanTheBody) {
    for (const float angle : {0.0F, 0.3F, 1.1F, 2.0F}) {
        // A ring of rocks that overlap but for two, with the goal to one side so that no straight line serves.
        Plane ring;
        const float door = 2 * std::asin((2 + 1.02F) / 2 / 6);
        for (int i = 0; i <= 24; ++i) {
            ring.push_back(rock(from_heading<2>(angle + (2 * pi - door) * static_cast<float>(i) / 24) * 6.0F, 1));
        }
        const Answer answer = ask(ring, {from_heading<3>(angle + 2) * 12.0F, from_heading<3>(angle + 2) * 3.0F});
        EXPECT_EQ(answer.status, PathStatus::found) << angle;
        EXPECT_TRUE(fits_all_the_way(ring, answer.path, 0.499F)) << angle;
    }
}

TEST(PathSearch, GivesOneAnswerHoweverItIsSliced) {
    Plane obstacles = rock_field(300);
    add_pen(obstacles, Vec2(70), 4);
    for (const Vec3 to : {Vec3(70, 70, 0), Vec3(110, 105, 0)}) {
        const PathQuery query{Vec3(-3, -3, 0), to, 0.5F, 0, true};
        const Answer whole = ask(obstacles, query);
        const Answer sliced = ask(obstacles, query, 500);
        EXPECT_EQ(sliced.path, whole.path);
        EXPECT_EQ(sliced.work, whole.work);
        EXPECT_LT(sliced.longest_call, whole.work / 4);
    }
}

TEST(PathSearch, WorkGrowsAboutLinearlyWhateverIsInTheWay) {
    const auto work_among = [](int count, int layout) {
        const float size = size_for(count);
        Plane obstacles = rock_field(count);
        if (layout == 0) add_pen(obstacles, Vec2(size + 5), 3);
        if (layout == 1) add_pen(obstacles, Vec2(size), size / 2);
        if (layout == 2) obstacles.push_back(wall(Vec2(-0.2F, 1.2F) * size, Vec2(1.2F, -0.2F) * size));
        const Answer answer = ask(obstacles, {Vec3(-3, -3, 0), Vec3(size + 5, size + 5, 0)});
        EXPECT_EQ(answer.status, layout == 2 ? PathStatus::found : PathStatus::no_path);
        // Round the wall's end, with no rocks, is 2.43 times the size.
        EXPECT_LT(answer.length(), 2.55F * size);
        return answer.work;
    };
    for (int layout = 0; layout < 3; ++layout) {
        EXPECT_LT(work_among(4000, layout), 8 * work_among(1000, layout)) << layout;
    }
    EXPECT_LT(work_among(1000, 0), 100'000U);
}

TEST(PathSearch, TakesTheOnlyWayThroughALargeMazeWithoutStraying) {
    // Each cell opens to the east or to the north, which leaves one way between any two.
    constexpr int side = 40;
    Random random(5);
    Plane walls;
    add_pen(walls, Vec2(side), side);
    std::vector<bool> opens_east;
    for (int cell = 0; cell < side * side; ++cell) {
        const int x = cell % side;
        const int y = cell / side;
        opens_east.push_back(y == side - 1 || (x < side - 1 && random.below(2) == 0));
        const Vec2 corner = Vec2(x + 1, y + 1) * 2.0F;
        walls.push_back(wall(corner, corner - (opens_east.back() ? Vec2(2, 0) : Vec2(0, 2))));
    }
    // From the north-west corner the way leads east, and then back along that of the south-west corner.
    const Answer answer = ask(walls, {Vec3(1, 2 * side - 1, 0), Vec3(1, 1, 0)});
    ASSERT_EQ(answer.status, PathStatus::found);
    EXPECT_TRUE(fits_all_the_way(walls, answer.path, 0.499F));
    int x = 0;
    int y = 0;
    while (y < side - 1) ++(opens_east[y * side + x] ? x : y);
    EXPECT_LT(answer.length(), static_cast<float>(2 * (2 * x + y)));
}

TEST(PathSearch, HeedsExtraObstaclesAndTheCallersOwnTest) {
    const ObstacleTree nothing;
    PathSearch search;
    for (const float side : {1.0F, -1.0F}) {
        search.start({Vec3(-5, 0, 0), Vec3(5, 0, 0)}, std::array{rock(Vec3(0), 1)});
        search.run(nothing, 1'000'000, [&](Vec3 /*from*/, Vec3 to) { return to.y * side >= 0; });
        ASSERT_EQ(search.status(), PathStatus::found);
        EXPECT_GT(search.path()[1].y * side, 1);
    }
}

}  // namespace
}  // namespace ploy::steering::test
