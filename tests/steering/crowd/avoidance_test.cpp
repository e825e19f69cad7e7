#include <gtest/gtest.h>

#include "steering/crowd/crowd_scenes.hpp"

namespace ploy::steering::scenes {
namespace {

constexpr std::array tick_lengths{0.25F, 1.0F / 30, 1.0F / 60, 1.0F / 144};

int ticks_in(float seconds, float dt) { return static_cast<int>(std::lround(seconds / dt)); }

/// The least distance between any two agents' edges, which is negative if they overlap.
float narrowest_gap(const Crowd& crowd) {
    float narrowest = 1e9F;
    for (const CrowdAgent& a : crowd.agents()) {
        for (const CrowdAgent& b : crowd.agents()) {
            if (&a < &b) narrowest = std::min(narrowest, distance(a.position, b.position) - a.radius - b.radius);
        }
    }
    return narrowest;
}

float narrowest_gap(const Crowd& crowd, Obstacles<2> walls) {
    float narrowest = 1e9F;
    for (const CrowdAgent& agent : crowd.agents()) {
        for (const auto& each : walls) {
            narrowest = std::min(narrowest, clearance(each, agent.position).distance - agent.radius);
        }
    }
    return narrowest;
}

void expect_clean_arrival(const Walk& walk, float seconds) {
    Walkers walkers(walk);
    const int limit = ticks_in(seconds, walk.dt);
    const Outcome outcome = walk_to_goals(walk, walkers, limit);
    EXPECT_LT(outcome.steps, limit) << walk.starts.size() << " agents, dt " << walk.dt;
    EXPECT_LT(outcome.deepest_overlap, 1e-3F) << walk.starts.size() << " agents, dt " << walk.dt;
}

TEST(Avoidance, S2IdleAgentsOnOnePointPartTheSameWayEveryRun) {
    for (const float dt : tick_lengths) {
        const auto run = [dt] {
            Crowd crowd;
            const CrowdHandle a = *crowd.add({.position = {3, 4}});
            const CrowdHandle b = *crowd.add({.position = {3, 4}});
            for (int tick = 0; tick < ticks_in(2, dt); ++tick) crowd.step(dt);
            return std::pair(crowd.get(a)->position, crowd.get(b)->position);
        };
        const auto [a, b] = run();
        EXPECT_GE(distance(a, b), 1) << dt;
        EXPECT_LT(distance(a, b), 1.2F) << dt;
        EXPECT_EQ(run(), std::pair(a, b));
    }
}

TEST(Avoidance, APileOnOnePointSpreadsOut) {
    for (const float dt : {0.25F, 1.0F / 60}) {
        Crowd crowd;
        for (int i = 0; i < 60; ++i) ASSERT_TRUE(crowd.add({}));
        for (int tick = 0; tick < ticks_in(15, dt); ++tick) crowd.step(dt);
        EXPECT_GT(narrowest_gap(crowd), -0.01F) << dt;
    }
}

TEST(Avoidance, S3AgentsWithEqualVelocitiesAreLeftAlone) {
    for (const Vec2 velocity : {Vec2(0), Vec2(1, 0), Vec2(0.3F, 1.2F)}) {
        const std::array agents{CrowdAgent{{0, 0}, velocity, velocity}, CrowdAgent{{2, 0}, velocity, velocity}};
        std::array<Vec2, 2> out;
        ASSERT_TRUE(CrowdSolver().safe_velocities({}, agents, 0.1F, out));
        EXPECT_EQ(out, (std::array{velocity, velocity}));
    }
}

TEST(Avoidance, S4MirrorImagesSwapPlaces) {
    for (const float dt : tick_lengths) {
        const Walk walk{.starts = {{-6, 0}, {6, 0}}, .goals = {{6, 0}, {-6, 0}}, .max_speed = 1.5F, .dt = dt};
        Walkers walkers(walk);
        for (int tick = 0; tick < ticks_in(12, dt); ++tick) {
            walkers.step();
            ASSERT_GE(narrowest_gap(walkers.crowd), 0) << dt;
        }
        EXPECT_LT(distance(walkers.position(0), walk.goals[0]), 0.01F) << dt;
        EXPECT_LT(distance(walkers.position(1), walk.goals[1]), 0.01F) << dt;
    }
}

TEST(Avoidance, TheChosenVelocitiesStayClearUntilTheHorizon) {
    Random random(4);
    int conflicts = 0;
    for (int round = 0; round < 500; ++round) {
        const Vec2 offset = random.direction<2>() * random.uniform(2.5F, 4.9F);
        const std::array wishes{random.in_ball<2>(), random.in_ball<2>()};
        const std::array agents{CrowdAgent{{0, 0}, wishes[0], wishes[0]}, CrowdAgent{offset, wishes[1], wishes[1]}};
        const auto closest = [&](const std::array<Vec2, 2>& velocities) {
            const Vec2 closing = velocities[0] - velocities[1];
            return distance(offset, closing * std::clamp(dot(offset, closing) / dot(closing, closing), 0.0F, 5.0F));
        };
        std::array<Vec2, 2> out;
        ASSERT_TRUE(CrowdSolver().safe_velocities({}, agents, 0.1F, out));
        EXPECT_GE(closest(out), 1);
        conflicts += closest(wishes) < 1 ? 1 : 0;
    }
    EXPECT_GT(conflicts, 10);
}

TEST(Avoidance, SymmetricRingsDoNotDeadlock) {
    for (const std::size_t count : {3, 4, 5, 6, 8, 12}) expect_clean_arrival(circle(count), 90);
}

TEST(Avoidance, TheBenchmarkScenesArriveWithoutOverlap) {
    expect_clean_arrival(circle(250), 700);
    expect_clean_arrival(square(1000), 125);
    for (std::uint64_t seed = 1; seed <= 20; ++seed) expect_clean_arrival(square(100, seed), 50);
}

TEST(Avoidance, SmallAgentsDoNotWalkIntoOneLargerThanTheNeighbourDistance) {
    Crowd crowd;
    ASSERT_TRUE(crowd.add({.radius = 8}));
    for (int i = 0; i < 40; ++i) {
        const Vec2 position = Vec2(i % 5, i / 5) * 1.2F + Vec2(10, -4);
        ASSERT_TRUE(crowd.add({.position = position, .preferred_velocity = {-2, 0}}));
    }
    for (int tick = 0; tick < 200; ++tick) {
        crowd.step(0.1F);
        ASSERT_GT(narrowest_gap(crowd), -1e-3F);
    }
}

TEST(Priority, APlayerIsNeverPushedAndOthersMakeWay) {
    Walk walk = square(49);
    walk.goals = walk.starts;
    walk.dt = 1.0F / 60;
    Walkers walkers(walk);
    const Vec2 wish(1.5F, 0.1F);
    const CrowdHandle player = *walkers.crowd.add({.position = {-4, 7}, .preferred_velocity = wish, .priority = 1});
    for (int tick = 0; tick < 900; ++tick) {
        walkers.step();
        ASSERT_EQ(walkers.crowd.get(player)->velocity, wish);
        ASSERT_GT(narrowest_gap(walkers.crowd), -1e-3F);
    }
}

TEST(Priority, AStandingPlayerIsNotMovedByAMob) {
    Walk walk = square(30);
    walk.goals.assign(30, {-3, -3});
    Walkers walkers(walk);
    const CrowdHandle player = *walkers.crowd.add({.position = {-3, -3}, .priority = INT32_MAX});
    for (int tick = 0; tick < 400; ++tick) {
        walkers.step();
        ASSERT_GT(narrowest_gap(walkers.crowd), -1e-3F);
    }
    EXPECT_EQ(walkers.crowd.get(player)->position, Vec2(-3, -3));
}

TEST(Priority, EveryoneGoesRoundAnAgentThatCannotMove) {
    Crowd crowd;
    const CrowdHandle pillar = *crowd.add({.max_speed = 0, .priority = -5});
    const CrowdHandle walker = *crowd.add({.position = {-4, 0}, .preferred_velocity = {1, 0}, .priority = 5});
    for (int tick = 0; tick < 100; ++tick) {
        crowd.step(0.1F);
        ASSERT_GE(narrowest_gap(crowd), 0);
    }
    EXPECT_EQ(crowd.get(pillar)->position, Vec2(0));
    EXPECT_GT(crowd.get(walker)->position.x, 3);
}

TEST(Walls, S5NoOneIsPressedIntoAWall) {
    const std::array walls{wall<2>({0, -20}, {0, 20})};
    for (const float dt : tick_lengths) {
        for (const int pressers_priority : {0, 1}) {
            Crowd crowd;
            crowd.set_walls(walls);
            const CrowdHandle pressed = *crowd.add({.position = {0.5F, 0}});
            for (const float angle : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
                ASSERT_TRUE(crowd.add({.position = from_heading<2>(angle) * 3.0F, .priority = pressers_priority}));
            }
            for (int tick = 0; tick < ticks_in(20, dt); ++tick) {
                for (std::size_t i = 1; i <= 5; ++i) {
                    const Vec2 offset = crowd.get(pressed)->position - crowd.agents()[i].position;
                    crowd.set_preferred_velocity(crowd.handle_at(i), direction(offset) * 2.0F);
                }
                crowd.step(dt);
                ASSERT_GE(narrowest_gap(crowd, walls), 0) << dt;
            }
        }
    }
}

TEST(Walls, AnAgentSlidesAlongAWallAndStopsInACorner) {
    Crowd crowd;
    crowd.set_walls(std::array{wall<2>({0, 0}, {10, 0}), wall<2>({10, 0}, {10, 10}, 1)});
    const CrowdHandle agent = *crowd.add({.position = {1, 2}, .preferred_velocity = {1, -1}});
    for (int tick = 0; tick < 200; ++tick) crowd.step(0.1F);
    EXPECT_LT(distance(crowd.get(agent)->position, Vec2(9, 0.5F)), 0.01F);
}

TEST(Walls, AnAgentPlacedInsideAnObstacleWalksOut) {
    for (const auto& obstacle : {rock<2>({0, 0}, 2), wall<2>({-5, 0}, {5, 0})}) {
        Crowd crowd;
        crowd.set_walls(std::array{obstacle});
        ASSERT_TRUE(crowd.add({}));
        for (int tick = 0; tick < 20; ++tick) crowd.step(0.1F);
        EXPECT_GE(narrowest_gap(crowd, std::array{obstacle}), 0);
    }
}

TEST(Walls, NoOneTunnelsOutOfAFinelyDividedPenAtAnySpeed) {
    std::vector<Obstacle<2>> pen;
    const auto post = [](int number) { return from_heading<2>(static_cast<float>(number) * 0.0314159F) * 6.0F; };
    for (int i = 0; i <= 200; ++i) pen.push_back(wall(post(i), post(i + 1)));
    Random random(2);
    Crowd crowd;
    crowd.set_walls(pen);
    for (int i = 0; i < 9; ++i) ASSERT_TRUE(crowd.add({.position = Vec2(i % 3, i / 3) * 1.5F, .max_speed = 100}));
    for (int tick = 0; tick < 200; ++tick) {
        for (std::size_t i = 0; i < 9; ++i)
            crowd.set_preferred_velocity(crowd.handle_at(i), random.in_ball<2>() * 99.0F);
        crowd.step(tick % 10 == 0 ? 3 : 0.05F);
        for (const CrowdAgent& agent : crowd.agents()) ASSERT_LE(length(agent.position), 5.5F);
    }
}

TEST(Walls, ACrowdGetsThroughADoorway) {
    const std::array walls{wall<2>({0, -40}, {0, -1.2F}, 0.4F), wall<2>({0, 1.2F}, {0, 40}, 0.4F)};
    for (const float dt : {0.25F, 1.0F / 60}) {
        Crowd crowd;
        crowd.set_walls(walls);
        for (const Vec2 start : square(64).starts) ASSERT_TRUE(crowd.add({.position = start * 0.7F - Vec2(15, 6)}));
        for (int tick = 0; tick < ticks_in(90, dt); ++tick) {
            for (std::size_t i = 0; i < 64; ++i) {
                const Vec2 position = crowd.agents()[i].position;
                const Vec2 heading = position.x < 0 ? direction(Vec2(0.5F, 0) - position) : Vec2(1, 0);
                crowd.set_preferred_velocity(crowd.handle_at(i), heading * 1.5F);
            }
            crowd.step(dt);
            if (tick % 5 != 0) continue;
            ASSERT_GE(narrowest_gap(crowd, walls), 0) << dt;
            ASSERT_GT(narrowest_gap(crowd), -1e-3F) << dt;
        }
        for (const CrowdAgent& agent : crowd.agents()) EXPECT_GT(agent.position.x, 0) << dt;
    }
}

}  // namespace
}  // namespace ploy::steering::scenes
