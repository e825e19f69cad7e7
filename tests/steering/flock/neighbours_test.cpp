#include "ploy/steering/neighbours.hpp"

#include <gtest/gtest.h>

#include <set>

#include "ploy/steering/motion.hpp"
#include "steering/flock/schedules.hpp"
#include "support/allocations.hpp"

namespace ploy::steering::scenes {
namespace {

/// A cloud, a lattice with many equal distances, and outliers.
template <int D>
std::vector<Vec<D>> mixed_points(Random& random, float furthest) {
    std::vector<Vec<D>> points;
    points.reserve(305);
    for (int i = 0; i < 200; ++i) points.push_back(random.in_ball<D>() * 30.0F);
    for (int i = 0; i < 100; ++i) points.emplace_back(glm::vec<D, int>(random.in_ball<D>() * 4.0F));
    for (int i = 0; i < 5; ++i) points.push_back(random.direction<D>() * furthest);
    return points;
}

template <int D>
std::vector<FoundPoint> all_within(const std::vector<Vec<D>>& points, Vec<D> centre, float radius) {
    std::vector<FoundPoint> found;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const float squared = length_squared(points[i] - centre);
        if (squared <= radius * radius) found.push_back({squared, i});
    }
    std::ranges::sort(found);
    return found;
}

template <int D>
void expect_queries_to_match_brute_force(float cell_size, float furthest) {
    Random random(7);
    const auto points = mixed_points<D>(random, furthest);
    NeighbourGrid<D> grid;
    ASSERT_TRUE(grid.build(points, cell_size));
    std::vector<FoundPoint> found;
    for (std::size_t i = 0; i < points.size(); i += 19) {
        const Vec<D> centre = i % 2 == 0 ? points[i] : points[i] * 1.7F;
        for (const float radius : {0.0F, 2.0F, 11.0F, 1e9F, endless}) {
            auto expected = all_within(points, centre, radius);
            grid.within(centre, radius, found);
            std::size_t visits = 0;
            grid.each_within(centre, radius, [&](std::uint32_t index) { EXPECT_EQ(index, found.at(visits++).index); });
            EXPECT_EQ(visits, found.size());
            std::ranges::sort(found);
            EXPECT_TRUE(found == expected) << "point " << i << ", radius " << radius;

            const auto is_third = [](std::uint32_t index) { return index % 3 == 0; };
            std::erase_if(expected, [&](FoundPoint point) { return !is_third(point.index); });
            found.resize(1 + i % 12);
            expected.resize(std::min(expected.size(), found.size()));
            EXPECT_TRUE(std::ranges::equal(grid.nearest(centre, found, radius, is_third), expected))
                << "point " << i << ", radius " << radius;
        }
    }
}

TEST(NeighbourGrid, MatchesBruteForceAtAnyCellSizeAndSpread) {
    for (const float cell_size : {0.001F, 2.0F, 9.0F, 1e4F}) {
        for (const float furthest : {35.0F, 1e14F}) {
            expect_queries_to_match_brute_force<2>(cell_size, furthest);
            expect_queries_to_match_brute_force<3>(cell_size, furthest);
        }
    }
}

TEST(NeighbourGrid, NearestReturnsFewerWhenThereAreNoMore) {
    NeighbourGrid<2> grid;
    std::array<FoundPoint, 4> out;
    EXPECT_TRUE(grid.nearest({0, 0}, out).empty());
    ASSERT_TRUE(grid.build(std::vector<Vec2>{{1e12F, 0}, {0, 3}}, 1));
    const auto found = grid.nearest({0, 0}, out);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0], (FoundPoint{9, 1}));
    EXPECT_EQ(found[1].index, 0U);
}

TEST(NeighbourGrid, SamplesOfAHeapAreSmallAndInTurnCoverIt) {
    constexpr std::uint32_t most = 10;
    std::vector<Vec2> points(995, Vec2(0.5F));
    points.emplace_back(40, 0);
    NeighbourGrid<2> grid;
    ASSERT_TRUE(grid.build(points, 1));
    std::set<std::uint32_t> visited;
    std::set<std::uint32_t> sampled;
    std::vector<FoundPoint> sample;
    for (std::uint32_t turn = 0; turn < 100; ++turn) {
        std::uint32_t visits = 0;
        grid.some_within({0, 0}, 2, most, turn, [&](std::uint32_t index) {
            visited.insert(index);
            ++visits;
        });
        EXPECT_LE(visits, most);
        grid.sample_within({0, 0}, 2, most, turn, sample);
        EXPECT_LE(sample.size(), most);
        for (const FoundPoint& point : sample) sampled.insert(point.index);
    }
    EXPECT_EQ(visited.size(), 995U);
    EXPECT_EQ(sampled, visited);
    EXPECT_FALSE(visited.contains(995));
}

TEST(NeighbourGrid, SamplesLeaveNothingOutWhereThereIsNoHeap) {
    Random random(2);
    const auto points = mixed_points<2>(random, 50);
    NeighbourGrid<2> grid;
    ASSERT_TRUE(grid.build(points, 2));
    std::vector<FoundPoint> all;
    std::vector<FoundPoint> sample;
    for (std::uint32_t i = 0; i < points.size(); i += 7) {
        grid.within(points[i], 5, all);
        grid.sample_within(points[i], 5, 200, i, sample);
        EXPECT_TRUE(sample == all) << i;
        std::size_t visits = 0;
        grid.some_within(points[i], 5, 200, i, [&](std::uint32_t index) { EXPECT_EQ(index, all.at(visits++).index); });
        EXPECT_EQ(visits, all.size());
    }
}

TEST(NeighbourGrid, BadPointsLeaveTheOldOnesAndBadQueriesFindNothing) {
    NeighbourGrid<2> grid;
    std::vector<Vec2> points{{0, 0}, {1, 0}};
    ASSERT_TRUE(grid.build(points, 1));
    EXPECT_EQ(grid.build(points, 0).message(), "cell_size is 0, and must be from 0.0001 to 1e+15");
    points.emplace_back(not_a_number, 0);
    EXPECT_EQ(grid.build(points, 50).message(), "position of element 2 is not a finite number");

    const auto count = [copy = grid](Vec2 centre, float radius) {
        std::vector<FoundPoint> found(1);
        copy.within(centre, radius, found);
        return found.size();
    };
    EXPECT_EQ(count({0, 0}, 1), 2U);
    EXPECT_EQ(count({not_a_number, 0}, 1), 0U);
    EXPECT_EQ(count({0, 0}, not_a_number), 0U);
    EXPECT_EQ(count({0, 0}, -1), 0U);
}

TEST(NeighbourGrid, RebuildingAndQueryingAllocateNothing) {
    Random random(1);
    const auto compact = mixed_points<3>(random, 1);
    const auto scattered = mixed_points<3>(random, 1e9F);
    NeighbourGrid<3> grid;
    std::array<FoundPoint, 5> out;
    ASSERT_TRUE(grid.build(compact, 50));
    const std::size_t before = test::allocations();
    ASSERT_TRUE(grid.build(scattered, 1));
    EXPECT_EQ(grid.nearest(Vec3(0), out).size(), out.size());
    EXPECT_EQ(test::allocations(), before);
}

}  // namespace
}  // namespace ploy::steering::scenes
