#include <algorithm>

#include "rig.hpp"

namespace ploy::steering::test {
namespace {

PLOY_SUITE_IN_2D_AND_3D(Motion);

TYPED_TEST(Motion, S1ArrivesAtAnyTickRateWithoutOvershooting) {
    constexpr int D = TypeParam::value;
    for (const float rate : {10.0F, 30.0F, 60.0F, 144.0F}) {
        auto self = mover(at<D>(0, 0), rate);
        float furthest = 0;
        run(self, 6, [&] {
            furthest = std::max(furthest, self.body.position.x);
            return arrive(self, at<D>(12, 0)) + look_where_going(self);
        });
        EXPECT_LT(distance(self.body.position, at<D>(12, 0)), 0.01F) << rate;
        EXPECT_LT(length(self.body.velocity), 0.01F) << rate;
        EXPECT_LE(furthest, 12) << rate;
        EXPECT_EQ(self.body.forward, axis<D>(0)) << rate;
    }
}

TYPED_TEST(Motion, ArrivesWithoutOvershootingWhateverTheLimits) {
    constexpr int D = TypeParam::value;
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        auto self = mover(at<D>(0, 0), random.uniform(20, 100));
        self.limits = {.max_speed = random.uniform(2, 30), .max_acceleration = random.uniform(2, 100)};
        const float goal = random.uniform(0.05F, 15);
        run(self, 12, [&] {
            EXPECT_LE(self.body.position.x, goal + 1e-3F) << trial;
            return arrive(self, at<D>(goal, 0));
        });
        EXPECT_NEAR(self.body.position.x, goal, 0.01F) << trial;
    }
}

TYPED_TEST(Motion, ArrivesFromASidewaysStartInsteadOfCircling) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    self.body.velocity = at<D>(0, 4);
    run(self, 4, [&] { return arrive(self, at<D>(1, 0, 1)); });
    EXPECT_LT(distance(self.body.position, at<D>(1, 0, 1)), 0.01F);
}

TYPED_TEST(Motion, TheIntegratorKeepsEachLimit) {
    constexpr int D = TypeParam::value;
    const Limits limits{.max_speed = 3, .max_acceleration = 2, .max_turn_rate = 1, .max_angular_acceleration = 4};
    const Steering<D> hard{.linear = at<D>(50, 50, 50), .angular = rotation_between(axis<D>(0), axis<D>(1)) * 50.0F};
    Body<D> body;
    integrate(body, hard, limits, 0.1F);
    EXPECT_NEAR(length(body.velocity), 0.2F, 1e-5F);
    EXPECT_NEAR(length(body.spin), 0.4F, 1e-5F);
    EXPECT_NEAR(heading_of(body.forward), 0.04F, 1e-5F);
    for (int i = 0; i < 30; ++i) integrate(body, hard, limits, 0.1F);
    EXPECT_NEAR(length(body.velocity), 3, 1e-5F);
    EXPECT_NEAR(length(body.spin), 1, 1e-5F);
}

TYPED_TEST(Motion, TheIntegratorIgnoresWhatIsNotANumber) {
    constexpr int D = TypeParam::value;
    Body<D> body;
    integrate(body, {.linear = Vec<D>(NAN), .angular = Spin<D>(INFINITY)}, {}, 0.1F);
    for (const float dt : {0.0F, -1.0F, NAN, INFINITY}) integrate(body, {.linear = at<D>(1, 0)}, {}, dt);
    EXPECT_EQ(body, Body<D>{});
}

TYPED_TEST(Motion, SeekPassesThroughAtFullSpeedAndFleeRunsTheOtherWay) {
    constexpr int D = TypeParam::value;
    const Vec<D> point = at<D>(6, 8, 5);
    auto seeker = mover(at<D>(0, 0));
    auto runner = seeker;
    run(seeker, 2, [&] { return seek(seeker, point); });
    run(runner, 2, [&] { return flee(runner, point); });
    EXPECT_LT(distance(seeker.body.velocity, direction(point) * 4.0F), 0.01F);
    EXPECT_LT(distance(runner.body.velocity, direction(point) * -4.0F), 0.01F);
    EXPECT_EQ(flee(runner, point, 5), Steering<D>{});
    EXPECT_GT(length(flee(mover(point), point).linear), 1);
}

TYPED_TEST(Motion, PursuitCatchesSoonerThanSeeking) {
    constexpr int D = TypeParam::value;
    const auto time_to_catch = [](float horizon) {
        auto self = mover(at<D>(0, 0));
        Body<D> quarry{.position = at<D>(8, -4, 2), .velocity = at<D>(0, 3)};
        float time = 0;
        for (; time < 20 && distance(self.body.position, quarry.position) > 0.3F; time += self.dt) {
            integrate(self.body, pursue(self, quarry, horizon), self.limits, self.dt);
            coast(quarry, self.dt);
        }
        return time;
    };
    EXPECT_LT(time_to_catch(3), 0.85F * time_to_catch(0));
}

TYPED_TEST(Motion, InterceptionIsExactOrTheHorizon) {
    constexpr int D = TypeParam::value;
    EXPECT_FLOAT_EQ(intercept_time<D>(at<D>(0, 0), 5, {at<D>(8, 0), at<D>(0, 3)}, 9), 2);
    EXPECT_FLOAT_EQ(intercept_time<D>(at<D>(0, 0), 2, {at<D>(8, 0), at<D>(-2, 0)}, 9), 2);
    EXPECT_FLOAT_EQ(intercept_time<D>(at<D>(0, 0), 2, {at<D>(8, 0), at<D>(3, 0)}, 9), 9);
}

TYPED_TEST(Motion, EvasionNeverRunsAtAFastHunter) {
    constexpr int D = TypeParam::value;
    const auto self = mover(at<D>(0, 0.2F));
    const Vec<D> push = evade<D>(self, {at<D>(-2, 0), at<D>(20, 0)}).linear;
    EXPECT_GT(push.x, 0);
    EXPECT_GT(push.y / push.x, 0.15F) << "it veers further off the hunter's line than fleeing would";
    EXPECT_EQ(evade<D>(self, {at<D>(-9, 0), at<D>(20, 0)}, 1, 5), Steering<D>{});
}

TYPED_TEST(Motion, FacesATargetEvenStraightBehind) {
    constexpr int D = TypeParam::value;
    for (const Vec<D> target : {at<D>(-3, 0), at<D>(1, -2, 4)}) {
        auto self = mover(at<D>(0, 0), 30);
        run(self, 2, [&] { return face(self, target); });
        EXPECT_LT(distance(self.body.forward, direction(target)), 1e-3F);
        EXPECT_LT(length(self.body.spin), 1e-2F);
        EXPECT_EQ(self.body.position, at<D>(0, 0));
    }
}

TYPED_TEST(Motion, AlignTakesTheShortWayAcrossTheSeam) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    self.body.forward = from_heading<D>(radians(170));
    run(self, 2, [&] {
        EXPECT_LT(self.body.forward.x, -0.98F);
        return align(self, from_heading<D>(radians(-170)));
    });
    EXPECT_NEAR(degrees(heading_of(self.body.forward)), -170, 0.05F);
}

TYPED_TEST(Motion, S3NoErrorGivesNoOutput) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(1, 2));
    EXPECT_EQ(align(self, self.body.forward), Steering<D>{});
    EXPECT_EQ(face(self, self.body.position), Steering<D>{});
    EXPECT_EQ(look_where_going(self), Steering<D>{});
    EXPECT_EQ(seek(self, self.body.position), Steering<D>{});
    EXPECT_EQ(arrive(self, self.body.position), Steering<D>{});
    self.body.velocity = at<D>(1, 1);
    EXPECT_EQ(match_velocity(self, at<D>(1, 1)), Steering<D>{});
}

TYPED_TEST(Motion, MatchesAVelocityLooksAlongItAndStops) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    run(self, 2, [&] { return match_velocity(self, at<D>(-1, 2, 1)) + look_where_going(self); });
    EXPECT_LT(distance(self.body.velocity, at<D>(-1, 2, 1)), 1e-3F);
    EXPECT_LT(distance(self.body.forward, direction(at<D>(-1, 2, 1))), 1e-2F);
    run(self, 3, [&] { return stop(self); });
    EXPECT_EQ(self.body.velocity, at<D>(0, 0));
}

TYPED_TEST(Motion, WanderKeepsItsSpeedAndTurnsAlikeAtAnyTickRate) {
    constexpr int D = TypeParam::value;
    for (const float rate : {30.0F, 144.0F}) {
        auto self = mover(at<D>(0, 0), rate);
        self.body.velocity = at<D>(1.5F, 0);
        WanderState<D> state;
        Random random(7);
        float squared_turn = 0;
        run(self, 200, [&] {
            const Steering<D> steering = wander(self, state, random, {.speed = 1.5F, .turn_rate = 1});
            squared_turn += length_squared(across(steering.linear, direction(self.body.velocity)) / 1.5F) * self.dt;
            return steering;
        });
        EXPECT_NEAR(std::sqrt(squared_turn / 200), 1, 0.15F) << rate;
        EXPECT_NEAR(length(self.body.velocity), 1.5F, 0.05F) << rate;
    }
}

TYPED_TEST(Motion, AnnotationsShowTheTargetAndLeaveTheOutputAlone) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(1, 0));
    const Steering<D> plain = seek(self, at<D>(9, 0));
    std::vector<Annotation<D>> notes;
    self.notes = Annotator<D>(&notes);
    EXPECT_EQ(seek(self, at<D>(9, 0)), plain);
    ASSERT_EQ(notes.size(), 2U);
    EXPECT_EQ(notes[0].from, at<D>(9, 0));
    EXPECT_EQ(notes[1].label, "desired velocity");
    EXPECT_EQ(notes[1].to, at<D>(5, 0));
}

}  // namespace
}  // namespace ploy::steering::test
