#include "ploy/steering/avoidance.hpp"

#include <array>

#include "ploy/steering/combine.hpp"
#include "rig.hpp"

namespace ploy::steering::test {
namespace {

/// Every body reads the last tick, and then all move.
template <int D, class Behaviour>
void run_together(std::vector<Body<D>>& bodies, const Limits& limits, float seconds, Behaviour behaviour) {
    constexpr float dt = 1.0F / 60;
    for (long ticks = std::lround(seconds / dt); ticks > 0; --ticks) {
        const std::vector<Body<D>> before = bodies;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            integrate(bodies[i], behaviour(Mover<D>{before[i], limits, dt}, Group<D>{before, i}), limits, dt);
        }
    }
}

PLOY_SUITE_IN_2D_AND_3D(Avoidance);

TYPED_TEST(Avoidance, GoesRoundARockDeadAheadAndStillArrives) {
    constexpr int D = TypeParam::value;
    for (const float rate : {30.0F, 144.0F}) {
        const std::array rocks{rock(at<D>(6, 0), 2), rock(at<D>(12, 2.5F, 0.5F), 1)};
        auto self = mover(at<D>(0, 0), rate);
        run(self, 10, [&] {
            for (const auto& each : rocks) EXPECT_GT(clearance(each, self.body.position).distance, 0.5F);
            return priority(self, {avoid_obstacles(self, rocks), arrive(self, at<D>(18, 0))});
        });
        EXPECT_LT(distance(self.body.position, at<D>(18, 0)), 0.01F);
    }
}

TYPED_TEST(Avoidance, AWandererNeverTouchesTheWallsOfItsRoomAndKeepsMoving) {
    constexpr int D = TypeParam::value;
    const std::array room{wall(at<D>(-6, -6), at<D>(6, -6)), wall(at<D>(6, -6), at<D>(6, 6)),
                          wall(at<D>(6, 6), at<D>(-6, 6)), wall(at<D>(-6, 6), at<D>(-6, -6))};
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        auto self = mover(at<D>(0, 0), 30);
        self.body.forward = direction(at<D>(1, 1));
        WanderState<D> state;
        Random random(seed);
        float widest = 0;
        float travelled = 0;
        run(self, 60, [&] {
            widest = std::max({widest, std::abs(self.body.position.x), std::abs(self.body.position.y)});
            travelled += length(self.body.velocity) * self.dt;
            return priority(self, {avoid_obstacles(self, room), wander(self, state, random)});
        });
        EXPECT_LT(widest, 5.5F) << seed;
        EXPECT_GT(travelled, 180) << seed;
    }
}

TYPED_TEST(Avoidance, AsksForNothingWhenTheWayIsClear) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    self.body.velocity = at<D>(4, 0);
    const std::array beside{rock(at<D>(2, 2), 1), rock(at<D>(-2, 0), 1), wall(at<D>(-9, -1), at<D>(9, -1))};
    EXPECT_EQ(avoid_obstacles(self, beside), Steering<D>{});
    EXPECT_EQ(contain(self, {.radius = 20}), Steering<D>{});
}

TYPED_TEST(Avoidance, ContainmentHoldsAWandererAndFetchesOneFromOutside) {
    constexpr int D = TypeParam::value;
    for (const Region<D> region : {Region<D>{.radius = 6}, Region<D>{.half_size = Vec<D>(6.0F)}}) {
        auto self = mover(at<D>(15, 3), 30);
        WanderState<D> state;
        Random random(2);
        const auto behaviour = [&] { return priority(self, {contain(self, region), wander(self, state, random)}); };
        run(self, 6, behaviour);
        float widest = 0;
        float travelled = 0;
        run(self, 100, [&] {
            const Vec<D> position = self.body.position;
            for (int i = 0; i < D; ++i) {
                widest = std::max(widest, region.radius > 0 ? length(position) : std::abs(position[i]));
            }
            travelled += length(self.body.velocity) * self.dt;
            return behaviour();
        });
        EXPECT_LT(widest, 5.5F);
        EXPECT_GT(travelled, 280);
    }
}

TYPED_TEST(Avoidance, TwoWhoSwapPlacesPassWithoutTouching) {
    constexpr int D = TypeParam::value;
    for (int along = 0; along < D; ++along) {
        const std::array ends{axis<D>(along) * -6.0F, axis<D>(along) * 6.0F};
        std::vector<Body<D>> bodies{{.position = ends[0]}, {.position = ends[1]}};
        run_together(bodies, {.max_speed = 1.5F}, 12, [&](const Mover<D>& self, const Group<D>& group) {
            EXPECT_GE(distance(group.bodies[0].position, group.bodies[1].position), 1);
            return priority(self, {avoid_collisions(self, group), arrive(self, ends[1 - group.own])});
        });
        EXPECT_LT(distance(bodies[0].position, ends[1]), 0.01F);
        EXPECT_LT(distance(bodies[1].position, ends[0]), 0.01F);
    }
}

PLOY_SUITE_IN_2D_AND_3D(Groups);

TYPED_TEST(Groups, S2BodiesOnOnePointPartTheSameWayEveryRun) {
    constexpr int D = TypeParam::value;
    const auto parted = [](std::size_t count, float seconds) {
        std::vector<Body<D>> bodies(count);
        run_together(bodies, {.max_speed = 2}, seconds,
                     [](const Mover<D>& self, const Group<D>& group) { return separation(self, group) + stop(self); });
        return bodies;
    };
    const auto pair = parted(2, 2);
    EXPECT_GE(distance(pair[0].position, pair[1].position), 1);
    EXPECT_EQ(pair, parted(2, 2));
    const auto heap = parted(6, 4);
    for (std::size_t i = 0; i < heap.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) EXPECT_GE(distance(heap[i].position, heap[j].position), 1);
    }
}

TYPED_TEST(Groups, S3EqualVelocitiesGiveNoOutput) {
    constexpr int D = TypeParam::value;
    for (const Vec<D> velocity : {at<D>(0, 0), at<D>(1, 2, 1)}) {
        const std::array<Body<D>, 2> bodies{{{at<D>(0, 0), velocity}, {at<D>(2, 0), velocity}}};
        const Mover<D> self{.body = bodies[0]};
        EXPECT_EQ(avoid_collisions(self, {bodies, 0}), Steering<D>{});
        EXPECT_EQ(alignment(self, {bodies, 0}), Steering<D>{});
        EXPECT_EQ(separation(self, {bodies, 0}), Steering<D>{});
        EXPECT_EQ(cohesion(self, {}), Steering<D>{});
    }
}

TYPED_TEST(Groups, TheThreeRulesMakeAFlock) {
    constexpr int D = TypeParam::value;
    Random random(5);
    std::vector<Body<D>> bodies(8);
    for (Body<D>& body : bodies) body = {random.in_ball<D>() * 6.0F, at<D>(1, 0) + random.direction<D>()};
    run_together(bodies, {}, 12, [](const Mover<D>& self, const Group<D>& group) {
        return blend(self, {{separation(self, group), 2},
                            {alignment(self, group, {.range = 12}), 0.3F},
                            {cohesion(self, group, {.range = 12}), 1}});
    });
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        EXPECT_LT(distance(bodies[i].velocity, bodies[0].velocity), 0.2F);
        EXPECT_LT(distance(bodies[i].position, bodies[0].position), 4.5F);
        EXPECT_GT(distance(bodies[i].position, bodies[0].position), 1);
    }
}

TYPED_TEST(Groups, NeighboursOutOfViewDoNotCount) {
    constexpr int D = TypeParam::value;
    const std::array<Body<D>, 2> others{{{.position = at<D>(-2, 0)}, {.position = at<D>(9, 0)}}};
    EXPECT_LT(cohesion(Mover<D>{}, {others}, {.range = 5}).linear.x, 0);
    EXPECT_EQ(cohesion(Mover<D>{}, {others}, {.range = 5, .cosine = 0}), Steering<D>{});
}

PLOY_SUITE_IN_2D_AND_3D(Combining);

TYPED_TEST(Combining, BlendWeighsAndLimits) {
    constexpr int D = TypeParam::value;
    const auto self = mover(at<D>(0, 0));
    const Steering<D> east{.linear = at<D>(2, 0)};
    const Steering<D> north{.linear = at<D>(0, 4)};
    EXPECT_EQ(blend(self, {{east, 1.5F}, {north, 0.5F}}).linear, at<D>(3, 2));
    EXPECT_EQ(blend(self, {{north, 8}}).linear, at<D>(0, 6));
}

TYPED_TEST(Combining, PriorityServesTheFirstAndSharesWhatIsLeft) {
    constexpr int D = TypeParam::value;
    const auto self = mover(at<D>(0, 0));
    const Steering<D> east{.linear = at<D>(6, 0)};
    const Steering<D> north{.linear = at<D>(0, 6)};
    EXPECT_EQ(priority(self, {east, north}), east);
    EXPECT_EQ(priority(self, {Steering<D>{}, north}), north);
    EXPECT_EQ(priority(self, {east * 0.5F, north}).linear, at<D>(3, 3));
    EXPECT_EQ(priority(self, {east * 0.5F, east * -1}).linear, at<D>(3, 0));
}

TYPED_TEST(Combining, StrafesByMovingWithOneAndTurningWithAnother) {
    constexpr int D = TypeParam::value;
    auto self = mover(at<D>(0, 0));
    run(self, 5, [&] { return move_and_turn(arrive(self, at<D>(5, 0)), face(self, at<D>(5, 9))); });
    EXPECT_LT(distance(self.body.position, at<D>(5, 0)), 0.01F);
    EXPECT_LT(distance(self.body.forward, axis<D>(1)), 0.01F);
}

}  // namespace
}  // namespace ploy::steering::test
