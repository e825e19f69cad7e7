#include "ploy/steering/targeting.hpp"

#include "ploy/steering/roam.hpp"
#include "rig.hpp"

namespace ploy::steering::test {
namespace {

template <int D>
RankedPosition<D> seen(float heading, float range, float rank) {
    return {from_heading<D>(radians(heading)) * range, rank};
}

template <int D>
TargetChoice<D> choose(const std::vector<RankedPosition<D>>& sightings, float fear = 0.5F,
                       const TargetChoice<D>& last = {}) {
    return choose_target(Mover<D>{}, sightings, {.rank = 2, .fear = fear}, last);
}

PLOY_SUITE_IN_2D_AND_3D(Targeting);

TYPED_TEST(Targeting, AClusterAcrossTheSeamIsOneCluster) {
    constexpr int D = TypeParam::value;
    // Either half of the school would lose to the pair in the east.
    const auto choice = choose<D>({seen<D>(0, 4, 1), seen<D>(5, 4, 1), seen<D>(172, 5, 1), seen<D>(178, 5, 1),
                                   seen<D>(-177, 4.5F, 1), seen<D>(-171, 5, 1)});
    EXPECT_EQ(choice.intent, Intent::hunt);
    EXPECT_LT(choice.direction.x, -0.99F);
    EXPECT_EQ(choice.target, 4U);
    EXPECT_NEAR(choice.food, 0.5F * (3 / 5.0F + 1 / 4.5F), 1e-5F);
}

TYPED_TEST(Targeting, EncircledItBreaksOutBetweenTwoAndKeepsToThatGap) {
    constexpr int D = TypeParam::value;
    std::vector<RankedPosition<D>> ring;
    for (const float heading : {0.0F, 90.0F, 180.0F, 270.0F}) ring.push_back(seen<D>(heading, 4, 3));
    auto self = mover(at<D>(0, 0));
    TargetChoice<D> choice;
    run(self, 3, [&] {
        choice = choose_target(self, ring, {.rank = 2}, choice);
        for (const auto& threat : ring) EXPECT_GT(distance(threat.position, self.body.position), 2.5F);
        return follow_choice(self, choice);
    });
    EXPECT_GT(length(self.body.position), 9);
}

TEST(TargetingOnAPlane, FindsTheGapInARingWhereverItIs) {
    for (int gap = 0; gap < 360; gap += 25) {
        std::vector<RankedPosition<2>> ring;
        for (int i = 1; i < 10; ++i) ring.push_back(seen<2>(static_cast<float>(gap + 36 * i), 4, 3));
        EXPECT_GT(dot(choose(ring).direction, from_heading<2>(radians(static_cast<float>(gap)))), 0.99F) << gap;
    }
}

TYPED_TEST(Targeting, NeverHuntsAPredatorOrAnEqual) {
    constexpr int D = TypeParam::value;
    Random random(12);
    int hunts = 0;
    TargetChoice<D> choice;
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<RankedPosition<D>> all(1 + random.below(12));
        for (auto& one : all) one = {random.in_ball<D>() * 8.0F, static_cast<float>(random.below(5))};
        choice = choose(all, random.uniform(0, 0.6F), choice);
        ASSERT_TRUE(choice.target);
        EXPECT_EQ(all[*choice.target].rank < 2, choice.intent == Intent::hunt);
        EXPECT_EQ(all[*choice.target].rank > 2, choice.intent == Intent::flee);
        EXPECT_NEAR(length(choice.direction), 1, 1e-4F);
        hunts += choice.intent == Intent::hunt ? 1 : 0;
    }
    EXPECT_GT(hunts, 50);
}

TYPED_TEST(Targeting, AStrongNearThreatOutweighsAWeakFarOne) {
    constexpr int D = TypeParam::value;
    const auto choice = choose<D>({seen<D>(180, 9, 3), seen<D>(0, 2, 8)});
    EXPECT_EQ(choice.target, 1U);
    EXPECT_LT(choice.direction.x, -0.3F);
}

TYPED_TEST(Targeting, FearMakesAHunterOrARunnerOfTheSameScene) {
    constexpr int D = TypeParam::value;
    const std::vector scene{seen<D>(0, 3, 1), seen<D>(30, 8, 3)};
    EXPECT_EQ(choose(scene, 0.2F).intent, Intent::hunt);
    EXPECT_GT(choose(scene, 0.2F).direction.x, 0.9F);
    EXPECT_LT(choose(scene, 0.2F).direction.y, 0) << "it leans away from the danger";
    EXPECT_EQ(choose(scene, 0.8F).intent, Intent::flee);
    EXPECT_LT(distance(choose(scene, 0.8F).direction, from_heading<D>(radians(210))), 1e-4F);
    EXPECT_EQ(choose<D>({scene[0]}, 1).intent, Intent::none);
    EXPECT_EQ(choose<D>({scene[1]}, 0).intent, Intent::none);
}

TYPED_TEST(Targeting, DoesNotFlickerBetweenEqualClustersButYieldsToABetterOne) {
    constexpr int D = TypeParam::value;
    for (const float other_rank : {1.0F, 3.0F}) {
        Random random(13);
        const auto scene = [&](float range) {
            return std::vector{seen<D>(0, random.uniform(4.8F, 5.2F), 1), seen<D>(150, range * other_rank, other_rank)};
        };
        TargetChoice<D> choice = choose(scene(6));
        for (int tick = 0; tick < 100; ++tick) {
            choice = choose(scene(random.uniform(4.8F, 5.2F)), 0.5F, choice);
            ASSERT_EQ(choice.target, 0U);
        }
        EXPECT_EQ(choose(scene(3), 0.5F, choice).target, 1U);
    }
}

TYPED_TEST(Targeting, CopesWithNothingEqualsAndWhatIsOnTopOfIt) {
    constexpr int D = TypeParam::value;
    EXPECT_EQ(choose<D>({}), TargetChoice<D>{});
    EXPECT_EQ(choose<D>({{Vec<D>(NAN), 3}}), TargetChoice<D>{});
    EXPECT_EQ(follow_choice(Mover<D>{}, {}), Steering<D>{});
    EXPECT_EQ(choose<D>({seen<D>(90, 3, 2)}).intent, Intent::flock);
    EXPECT_FLOAT_EQ(length(choose<D>({seen<D>(0, 0, 3)}).direction), 1);
}

TEST(TargetingIn3D, ClustersOnTheSphere) {
    const auto choice = choose<3>({{{0.5F, 0, 5}, 1}, {{-0.5F, 0, 5}, 1}, {{0, 0, -4}, 1}});
    EXPECT_GT(choice.direction.z, 0.99F);
}

PLOY_SUITE_IN_2D_AND_3D(Roaming);

TYPED_TEST(Roaming, VisitsPointsAllRoundItsRingWithoutStopping) {
    constexpr int D = TypeParam::value;
    const Ring<D> ring{.centre = at<D>(20, 0), .inner = 4, .outer = 8};
    auto self = mover(ring.centre, 30);
    RoamState<D> state;
    Random random(14);
    unsigned quadrants = 0;
    const auto behaviour = [&] { return roam(self, ring, state, random, 2.5F); };
    run(self, 2, behaviour);
    run(self, 120, [&] {
        const Vec<D> offset = self.body.position - ring.centre;
        EXPECT_NEAR(distance(state.waypoint, ring.centre), 6, 2.001F);
        EXPECT_LT(length(offset), 10);
        EXPECT_GT(length(self.body.velocity), 2);
        if (length(offset) > 4) quadrants |= 1U << ((offset.x > 0 ? 1 : 0) + (offset.y > 0 ? 2 : 0));
        return behaviour();
    });
    EXPECT_EQ(quadrants, 15U);
}

TYPED_TEST(Roaming, WeavingSwingsBothWaysAndKeepsTheCourse) {
    constexpr int D = TypeParam::value;
    for (const float rate : {30.0F, 144.0F}) {
        auto self = mover(at<D>(0, 0), rate);
        self.limits.max_acceleration = 20;
        WeaveState state;
        float leftmost = 0;
        float rightmost = 0;
        run(self, 10, [&] {
            leftmost = std::max(leftmost, heading_of(self.body.velocity));
            rightmost = std::min(rightmost, heading_of(self.body.velocity));
            EXPECT_LT(std::abs(self.body.position.y), 0.7F);
            return weave(self, state, {.angle = 0.5F},
                         [&](const Mover<D>& steady) { return match_velocity(steady, at<D>(3, 0)); });
        });
        EXPECT_NEAR(leftmost, 0.5F, 0.01F);
        EXPECT_NEAR(rightmost, -0.5F, 0.01F);
        EXPECT_GT(self.body.position.x, 27);
    }
}

}  // namespace
}  // namespace ploy::steering::test
