#include "ploy/steering/relative.hpp"

#include <array>

#include "ploy/steering/avoidance.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/path.hpp"
#include "rig.hpp"

namespace ploy::steering::test {
namespace {

PLOY_SUITE_IN_2D_AND_3D(Relative);

TYPED_TEST(Relative, KeepsItsDistanceFromEitherSideAndThenRests) {
    constexpr int D = TypeParam::value;
    for (const float start : {0.0F, 1.0F, 5.0F, 12.0F}) {
        auto self = mover(at<D>(start, 0));
        run(self, 5, [&] { return keep_distance(self, {}, 4, 6); });
        EXPECT_GT(length(self.body.position), 4) << start;
        EXPECT_LT(length(self.body.position), 6) << start;
        EXPECT_LT(length(self.body.velocity), 0.01F) << start;
    }
}

TYPED_TEST(Relative, BacksAwayFromOneWhoAdvances) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(5, 0));
    Body<D> other{.velocity = at<D>(2, 0)};
    run(self, 6, [&] {
        EXPECT_GT(distance(self.body.position, other.position), 3.7F);
        coast(other, self.dt);
        return keep_distance(self, other, 4, 6);
    });
    EXPECT_GT(distance(self.body.position, other.position), 4);
}

TYPED_TEST(Relative, OrbitsAtTheRadiusInTheDirectionAsked) {
    constexpr int D = TypeParam::value;
    for (const bool clockwise : {false, true}) {
        auto self = mover(clockwise ? at<D>(0, 0) : at<D>(9, 1, 3));
        Body<D> centre{.velocity = at<D>(clockwise ? 0 : 0.5F, 0)};
        run(self, 10, [&] {
            coast(centre, self.dt);
            return orbit(self, centre, {.radius = 3, .speed = 2.5F, .clockwise = clockwise});
        });
        const Vec<D> arm = self.body.position - centre.position;
        EXPECT_NEAR(length(Vec2(arm)), 3, 0.05F);
        EXPECT_NEAR(length(arm), 3, 0.05F);
        EXPECT_NEAR(dot(self.body.velocity - centre.velocity, left_of(direction(arm))), clockwise ? -2.5F : 2.5F,
                    0.05F);
    }
}

TYPED_TEST(Relative, ATightOrbitSlowsRatherThanWidens) {
    auto self = mover(at<TypeParam::value>(1, 0));
    run(self, 6, [&] { return orbit(self, {}, {.radius = 1}); });
    EXPECT_NEAR(length(self.body.position), 1, 0.03F);
    EXPECT_GT(length(self.body.velocity), 2);
}

TYPED_TEST(Relative, HoldsItsPlaceInATurningFormation) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(-5, -5));
    Body<D> leader{.spin = rotation_between(axis<D>(0), from_heading<D>(0.3F))};
    run(self, 8, [&] {
        leader.velocity = leader.forward * 2.0F;
        integrate(leader, {}, {}, self.dt);
        return offset_pursuit(self, leader, at<D>(-2, 1, 1));
    });
    const Vec<D> place = leader.position - leader.forward * 2.0F + left_of(leader.forward) + at<D>(0, 0, 1);
    EXPECT_LT(distance(self.body.position, place), 0.06F);
}

TYPED_TEST(Relative, AFollowerStepsOutOfTheLeadersWay) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(4, 0));
    Body<D> leader{.velocity = at<D>(1.5F, 0)};
    run(self, 8, [&] {
        EXPECT_GT(distance(self.body.position, leader.position), 1);
        coast(leader, self.dt);
        return follow_leader(self, leader, 2);
    });
    EXPECT_LT(distance(self.body.position, leader.position - at<D>(2, 0)), 0.05F);
}

TYPED_TEST(Relative, InterposesBetweenTwoMovingBodies) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, -4));
    Body<D> ward{at<D>(-4, 0), at<D>(0, 1)};
    Body<D> attacker{at<D>(4, 0, 2), at<D>(1, 0)};
    run(self, 5, [&] {
        coast(ward, self.dt);
        coast(attacker, self.dt);
        return interpose(self, ward, attacker, 0.25F);
    });
    EXPECT_LT(distance(self.body.position, ward.position * 0.75F + attacker.position * 0.25F), 0.05F);
}

TYPED_TEST(Relative, HidesBehindTheNearestCover) {
    constexpr int D = TypeParam::value;
    for (const Obstacle<D> near : {rock(at<D>(5, 3), 1.5F), wall(at<D>(5, 2), at<D>(4, 5), 0.2F)}) {
        const std::array cover{rock(at<D>(-12, 0), 2), near};
        auto self = mover(at<D>(3, -1));
        ASSERT_TRUE(is_clear(cover, at<D>(0, 0), self.body.position));
        run(self, 8, [&] { return priority(self, {avoid_obstacles(self, cover), hide(self, {}, cover)}); });
        EXPECT_FALSE(is_clear(cover, at<D>(0, 0), self.body.position));
        EXPECT_NEAR(clearance(near, self.body.position).distance, 1, 0.02F);
    }
    EXPECT_GT(hide(mover(at<D>(3, 0)), {}, {}).linear.x, 0) << "with no cover it runs";
}

PLOY_SUITE_IN_2D_AND_3D(Paths);

TYPED_TEST(Paths, APathThatCrossesItselfIsFollowedInOrderToRest) {
    constexpr int D = TypeParam::value;
    const std::array points{at<D>(0, 0), at<D>(10, 0), at<D>(10, 0), at<D>(10, 5, 2),
                            at<D>(5, 5), at<D>(5, -5), at<D>(5, -1)};
    for (const float prediction : {0.0F, 0.2F}) {
        auto self = mover(at<D>(0, 1));
        PathProgress progress;
        std::size_t visited = 1;
        run(self, 22, [&] {
            while (visited < points.size() && distance(self.body.position, points[visited]) < 1.2F) ++visited;
            return follow_path(self, points, progress, {.speed = 2, .prediction = prediction});
        });
        EXPECT_EQ(visited, points.size()) << prediction;
        EXPECT_LT(distance(self.body.position, points.back()), 0.01F) << prediction;
        EXPECT_LT(progress.remaining, 0.01F);
    }
}

TYPED_TEST(Paths, PredictionSwingsLessWideAtACorner) {
    constexpr int D = TypeParam::value;
    const auto overshoot = [](float prediction) {
        const std::array points{at<D>(0, 0), at<D>(10, 0), at<D>(10, 10)};
        auto self = mover(at<D>(0, 0));
        PathProgress progress;
        float widest = 0;
        run(self, 8, [&] {
            widest = std::max(widest, self.body.position.x - 10);
            return follow_path(self, points, progress, {.prediction = prediction});
        });
        return widest;
    };
    EXPECT_LT(overshoot(0.4F), 0.25F * overshoot(0));
}

TYPED_TEST(Paths, ALoopIsJoinedWhereItIsNearestAndNeverEnds) {
    constexpr int D = TypeParam::value;
    const std::array points{at<D>(0, 0), at<D>(6, 0), at<D>(6, 6), at<D>(0, 6)};
    auto self = mover(at<D>(4, 7));
    PathProgress progress;
    std::vector<std::uint32_t> segments;
    run(self, 13, [&] {
        const auto steering = follow_path(self, points, progress, {.speed = 2, .loop = true});
        if (segments.empty() || segments.back() != progress.segment) segments.push_back(progress.segment);
        return steering;
    });
    EXPECT_EQ(segments, (std::vector<std::uint32_t>{2, 3, 0, 1, 2}));
}

TYPED_TEST(Paths, NoPointsStopsAndOnePointIsArrivedAt) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    PathProgress stale{.segment = 9, .started = true};
    EXPECT_EQ(follow_path(self, {}, stale), Steering<D>{});
    const std::array twice{at<D>(2, 2), at<D>(2, 2)};
    EXPECT_GT(follow_path(self, twice, stale).linear.x, 0);
    run(self, 4, [&] { return follow_path(self, std::span(twice).first(1), stale); });
    EXPECT_LT(distance(self.body.position, twice[0]), 0.01F);
}

}  // namespace
}  // namespace ploy::steering::test
