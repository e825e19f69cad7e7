#include <gtest/gtest.h>

#include "ploy/steering/crowd.hpp"
#include "ploy/steering/flock.hpp"
#include "ploy/steering/motion.hpp"
#include "ploy/steering/path.hpp"

// Promises that hold at any place, scale and tick rate.
namespace ploy::steering::test {
namespace {

constexpr std::array far_and_near{0.0F, 37.0F, 9'000.0F, 100'000.0F};

TEST(FarFromTheOrigin, SlowBodiesBoidsAndCrowdsCoverTheirDistance) {
    const Vec2 velocity(0.1F, -0.03F);
    constexpr int ticks = 1440;
    for (const float offset : far_and_near) {
        const Vec2 start(offset, -offset);
        Body<2> body{start, velocity};
        Flock<2> flock;
        ASSERT_TRUE(flock.add({start, velocity}).status);
        Crowd crowd;
        ASSERT_TRUE(crowd.add({start, velocity, velocity}).status);
        for (int tick = 0; tick < ticks; ++tick) {
            integrate(body, {}, {}, 10.0F / ticks);
            ASSERT_TRUE(flock.step(10.0F / ticks));
            ASSERT_TRUE(crowd.step(10.0F / ticks));
        }
        for (const Vec2 end : {body.position, flock.boids()[0].position, crowd.agents()[0].position}) {
            EXPECT_LT(distance(end - start, velocity * 10.0F), 0.01F) << offset;
        }
    }
}

TEST(FarFromTheOrigin, ABodyMovedByHandLeavesItsRemainderBehind) {
    Body<2> body{Vec2(1e12F), Vec2(4, 0)};
    for (int tick = 0; tick < 100; ++tick) integrate(body, {}, {}, 1);
    body.position = Vec2(1);
    integrate(body, {}, {}, 1);
    EXPECT_EQ(body.position, Vec2(5, 1));
}

TEST(FarFromTheOrigin, ABodyPressedOnARockOrAWallSlidesPastIt) {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 centre = Vec2(far_and_near[trial % 4]) + random.in_ball<2>();
        const Vec2 ahead = random.direction<2>();
        const Vec2 left = left_of(ahead);
        const std::array obstacle{trial % 3 == 0 ? rock(centre, 1)
                                                 : wall(centre, centre - left * 3.0F + ahead * 3.0F, 2)};
        const Limits limits{.max_speed = random.uniform(0.9F, 4)};
        const float dt = 1 / random.uniform(30, 144);
        Body<2> body{centre - ahead * 2.0F + left * 0.7F};
        const Vec2 goal = centre + ahead * 5.0F + left * 0.7F;
        for (float time = 0; time < 12 / limits.max_speed + 2; time += dt) {
            const Vec2 previous = body.position;
            integrate(body, arrive(Mover<2>{body, limits, dt}, goal), limits, dt);
            keep_out(body, previous, obstacle);
            ASSERT_GT(clearance(obstacle[0], body.position).distance, 0.49F) << trial;
        }
        EXPECT_LT(distance(body.position, goal), 0.001F) << trial;
    }
}

TEST(Arriving, TakesLittleLongerThanTheLimitsAllowAndNeverOvershoots) {
    Random random(4);
    const auto scaled = [&](float low, float high) { return low * std::pow(high / low, random.uniform()); };
    for (int trial = 0; trial < 400; ++trial) {
        const Limits limits{.max_speed = scaled(1, 500), .max_acceleration = scaled(2, 20'000)};
        const float dt = 1 / scaled(5, 240);
        const float gap = limits.max_speed * scaled(0.05F, 4);
        const float peak = std::min(limits.max_speed, std::sqrt(gap * limits.max_acceleration));
        const float least = gap / peak + peak / limits.max_acceleration;
        Body<2> body;
        float time = 0;
        for (; gap - body.position.x > 0.02F && time < 100; time += dt) {
            integrate(body, arrive(Mover<2>{body, limits, dt}, Vec2(gap, 0)), limits, dt);
        }
        EXPECT_LT(time, 1.1F * least + 0.2F + 2 * dt) << trial;
        for (int tick = 0; tick < 500; ++tick) {
            integrate(body, arrive(Mover<2>{body, limits, dt}, Vec2(gap, 0)), limits, dt);
            ASSERT_LT(body.position.x, gap + 0.001F) << trial;
        }
        EXPECT_LT(length(body.velocity), 0.01F) << trial;
    }
}

TEST(FollowingAPath, ABodyThatIsPutDownFarAwaySkipsNoCorner) {
    const std::array points{Vec2(0, 0), Vec2(20, 0), Vec2(20, 4), Vec2(0, 4)};
    Mover<2> self{{Vec2(26, 11)}};
    PathProgress progress{.started = true};
    float nearest = 99;
    for (int tick = 0; tick < 900; ++tick) {
        integrate(self.body, follow_path(self, points, progress), self.limits, self.dt);
        nearest = std::min(nearest, distance(self.body.position, points[1]));
    }
    EXPECT_LT(nearest, 1.5F);
    EXPECT_LT(distance(self.body.position, points.back()), 0.01F);
}

}  // namespace
}  // namespace ploy::steering::test
