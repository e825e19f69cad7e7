#include <gtest/gtest.h>

#include "steering/crowd/crowd_scenes.hpp"
#include "steering/flock/schedules.hpp"
#include "support/allocations.hpp"

namespace ploy::steering::scenes {
namespace {

/// Agents of mixed sizes, speeds and priorities, some overlapping and some on one point, among walls and rocks.
Crowd jumble(int count, float spread, VectorPath path = fastest_vector_path()) {
    Random random(11);
    Crowd crowd(path);
    std::vector<Obstacle<2>> walls(40);
    for (auto& each : walls) {
        const Vec2 from = random.in_ball<2>() * spread;
        each = {from, from + random.in_ball<2>() * 5.0F, random.uniform()};
    }
    EXPECT_TRUE(crowd.set_walls(walls));
    for (int i = 0; i < count; ++i) {
        EXPECT_TRUE(crowd.add({i % 50 == 0 ? Vec2(0) : random.in_ball<2>() * spread, random.in_ball<2>(),
                               random.in_ball<2>() * 3.0F, random.uniform(0.2F, 0.9F),
                               static_cast<float>(random.below(5)), static_cast<int>(random.below(3))}));
    }
    return crowd;
}

Crowd walked(Crowd crowd, int steps, const ParallelFor& parallel_for = {}) {
    for (int step = 0; step < steps; ++step) EXPECT_TRUE(crowd.step(0.1F, parallel_for));
    return crowd;
}

TEST(Crowd, EveryPathAndThreadCountGivesTheSameBits) {
    // The second is so dense that the lists of candidates overflow.
    for (const float spread : {70.0F, 8.0F}) {
        const Crowd expected = walked(jumble(2500, spread, VectorPath::portable), 4);
        std::size_t jobs = 0;
        for (const VectorPath path : available_vector_paths().subspan(1))
            EXPECT_TRUE(same_bits(walked(jumble(2500, spread, path), 4).agents(), expected.agents()));
        for (const ParallelFor& schedule : {on_threads(2), on_threads(7), backwards(jobs)})
            EXPECT_TRUE(same_bits(walked(jumble(2500, spread), 4, schedule).agents(), expected.agents()));
        EXPECT_GT(jobs, 10U);
    }
}

TEST(Crowd, NoOneExceedsTheirTopSpeed) {
    for (const int max_neighbours : {1, 10, CrowdRules::most_neighbours}) {
        Crowd crowd = jumble(400, 15);
        ASSERT_TRUE(crowd.set_rules({.max_neighbours = max_neighbours}));
        for (const float dt : {1e-9F, 0.01F, 0.25F, 3.0F, 0.1F}) {
            ASSERT_TRUE(crowd.step(dt));
            for (const CrowdAgent& agent : crowd.agents()) ASSERT_LE(length(agent.velocity), agent.max_speed * 1.0001F);
        }
    }
}

TEST(Crowd, ExtremeButLegalInputGivesFiniteVelocities) {
    Random random(6);
    const auto size = [&] { return std::array{1e-4F, 0.01F, 1.0F, 1e3F, 1e6F}[random.below(5)]; };
    const auto size_or_zero = [&] { return random.below(4) == 0 ? 0 : size(); };
    const auto vector = [&] { return random.in_ball<2>() * size_or_zero(); };
    for (int round = 0; round < 300; ++round) {
        std::vector<CrowdAgent> agents(12);
        for (CrowdAgent& agent : agents) agent = {vector() * size(), vector(), vector(), size(), size_or_zero()};
        CrowdSolver solver;
        ASSERT_TRUE(solver.set_walls(std::array{Obstacle<2>{vector(), vector(), size_or_zero()}}));
        std::vector<Vec2> out(agents.size());
        ASSERT_TRUE(
            solver.safe_velocities({size_or_zero(), 10, size_or_zero(), size_or_zero()}, agents, size_or_zero(), out));
        for (std::size_t i = 0; i < out.size(); ++i) ASSERT_LE(length(out[i]), agents[i].max_speed * 1.001F) << round;
    }
}

// With one neighbour allowed, each answer must be that of a world holding only the agent and its nearest.
TEST(CrowdSolver, HeedsTheNeighbourThatBruteForceFindsNearest) {
    Random random(8);
    const CrowdRules rules{.neighbour_distance = 40, .max_neighbours = 1};
    std::vector<CrowdAgent> agents(900);
    for (CrowdAgent& agent : agents) agent = {random.in_ball<2>() * 40.0F, random.in_ball<2>(), random.in_ball<2>()};
    std::vector<Vec2> out(agents.size());
    CrowdSolver solver;
    ASSERT_TRUE(solver.safe_velocities(rules, agents, 0.1F, out));
    for (std::size_t i = 0; i < agents.size(); i += 3) {
        const CrowdAgent& nearest = *std::ranges::min_element(agents, {}, [&](const CrowdAgent& other) {
            return &other == &agents[i] ? endless : distance(other.position, agents[i].position);
        });
        std::array<Vec2, 2> alone;
        ASSERT_TRUE(solver.safe_velocities(rules, std::array{agents[i], nearest}, 0.1F, alone));
        EXPECT_LT(distance(out[i], alone[0]), 1e-4F) << i;
    }
}

TEST(Crowd, ACopyCarriesOnAsTheOriginalDoesWithItsOwnWalls) {
    Crowd crowd = walked(jumble(200, 20), 3);
    const Crowd snapshot = crowd;
    for (int step = 0; step < 20; ++step) crowd.step(0.1F);
    crowd.set_walls({});
    EXPECT_TRUE(same_bits(walked(snapshot, 20).agents(), crowd.agents()));
    EXPECT_FALSE(same_bits(walked(snapshot, 40).agents(), walked(crowd, 20).agents()));
}

TEST(Crowd, ASteadyStepAllocatesNothing) {
    Crowd crowd = jumble(2500, 40);
    std::size_t jobs = 0;
    const ParallelFor schedule = backwards(jobs);
    crowd.step(0.1F);
    const std::size_t before = test::allocations();
    for (int step = 0; step < 5; ++step) {
        crowd.step(3);
        crowd.step(0.1F, schedule);
        crowd.teleport(crowd.handle_at(step), {1e12F, -1e12F});
    }
    EXPECT_EQ(test::allocations(), before);
}

TEST(Crowd, ARemovedAgentsHandleStaysStaleWhenItsSlotIsReused) {
    Crowd crowd;
    const CrowdHandle first = *crowd.add({.position = {1, 0}});
    const CrowdHandle second = *crowd.add({.position = {20, 0}});
    ASSERT_TRUE(crowd.remove(first));
    const CrowdHandle third = *crowd.add({.position = {40, 0}});
    EXPECT_EQ(third.index, first.index);
    for (const Status& status : {crowd.get(first).status, crowd.remove(first), crowd.teleport(first, {}),
                                 crowd.set_preferred_velocity(first, {}), crowd.set(first, {})}) {
        EXPECT_EQ(status.message(), "handle is stale: its member was removed, or never added");
    }
    ASSERT_TRUE(crowd.teleport(second, {-5, 5}));
    ASSERT_TRUE(crowd.set(third, {.position = {9, 9}, .preferred_velocity = {10, 0}, .max_speed = 3}));
    ASSERT_TRUE(crowd.step(1));
    EXPECT_EQ(crowd.get(second)->position, Vec2(-5, 5));
    EXPECT_LT(distance(crowd.get(third)->position, Vec2(12, 9)), 1e-5F);
}

TEST(Crowd, BadInputIsRefusedAndChangesNothing) {
    Crowd crowd = jumble(30, 10);
    const Crowd before = crowd;
    const CrowdHandle agent = crowd.handle_at(0);
    EXPECT_EQ(crowd.add({.radius = 0}).status.message(), "radius is 0, and must be from 0.0001 to 1000000");
    EXPECT_EQ(crowd.set(agent, {.max_speed = endless}).message(), "max_speed is not a finite number");
    EXPECT_EQ(crowd.teleport(agent, {not_a_number, 0}).message(), "position is not a finite number");
    EXPECT_EQ(crowd.set_preferred_velocity(agent, {0, endless}).message(), "preferred_velocity is not a finite number");
    EXPECT_EQ(crowd.set_rules({.max_neighbours = 33}).message(), "max_neighbours is 33, and must be from 1 to 32");
    EXPECT_EQ(crowd.set_walls(std::array{rock<2>({}, 1), rock<2>({}, -1)}).message(),
              "radius of element 1 is -1, and must be from 0 to 1000000");
    EXPECT_EQ(crowd.step(-1).message(), "dt is -1, and must be from 0 to 1000000");
    EXPECT_TRUE(crowd.step(0));
    EXPECT_TRUE(same_bits(walked(crowd, 3).agents(), walked(before, 3).agents()));

    std::array<Vec2, 2> out;
    const std::array agents{CrowdAgent{}, CrowdAgent{.radius = endless}};
    EXPECT_EQ(CrowdSolver().safe_velocities({}, agents, 1, out).message(),
              "radius of element 1 is not a finite number");
    EXPECT_EQ(CrowdSolver().safe_velocities({}, before.agents(), 1, out).code, StatusCode::wrong_size);
    EXPECT_TRUE(Crowd().step(1));
}

}  // namespace
}  // namespace ploy::steering::scenes
