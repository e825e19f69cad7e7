#include <cmath>

#include "fixture.hpp"
#include "ploy/steering/avoidance.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/flock.hpp"
#include "ploy/steering/path.hpp"
#include "ploy/steering/relative.hpp"
#include "ploy/steering/roam.hpp"
#include "support/allocations.hpp"

bool operator==(ploy_vec3 one, ploy_vec3 other) { return one.x == other.x && one.y == other.y && one.z == other.z; }

namespace ploy::capi_test {
namespace {

namespace st = steering;
using Vectors = std::vector<ploy_vec3>;

ploy_vec3 flat(st::Vec2 v) { return {v.x, 0, v.y}; }
ploy_body flat(const st::Body<2>& body) {
    return {flat(body.position), flat(body.velocity), flat(body.forward), {0, -body.spin, 0}, body.radius};
}
float apart(ploy_vec3 one, ploy_vec3 other) { return std::hypot(one.x - other.x, one.y - other.y, one.z - other.z); }

TEST_F(CApi, EachBehaviourOnTheGroundPlaneGivesWhatCppDoes) {
    const st::Mover<2> self{.body = {.position = {1, 2}, .velocity = {2, 0.5F}, .forward = {0, 1}, .spin = 0.3F}};
    const std::vector<st::Body<2>> others{{.position = {2, 2.3F}, .velocity = {-1, 0}}, {.position = {-3, 6}}};
    const std::vector<st::Obstacle<2>> rocks{st::rock<2>({3, 2.4F}, 0.5F)};
    const std::vector<st::Vec2> points{{0, 0}, {5, 1}, {5, 9}};
    const st::Vec2 spot(-2, 5);
    ploy_mover mover{.size = sizeof mover};
    EXPECT_OK(ploy_mover_init(ploy, PLOY_AXES_XZ, &mover));
    mover.body = flat(self.body);
    mover.body.position.y = 7;
    const std::vector<ploy_body> bodies{flat(others[0]), flat(others[1])};
    const ploy_body* other = bodies.data();
    const ploy_obstacle rock{flat(rocks[0].from), flat(rocks[0].to), 0.5F};
    const Vectors path{flat(points[0]), flat(points[1]), flat(points[2])};

    ploy_steering out{};
    const auto same = [&](int line, ploy_result result, st::Steering<2> wanted) {
        EXPECT_TRUE(result == PLOY_OK && wanted != st::Steering<2>() && out.linear == flat(wanted.linear) &&
                    out.angular == (ploy_vec3{0, -wanted.angular, 0}))
            << "line " << line << ": " << ploy_error_message(ploy);
    };
    same(__LINE__, ploy_steer_seek(ploy, &mover, flat(spot), &out), st::seek(self, spot));
    same(__LINE__, ploy_steer_arrive(ploy, &mover, {1.5F, 0, 2}, &out), st::arrive(self, {1.5F, 2}));
    same(__LINE__, ploy_steer_flee(ploy, &mover, flat(spot), INFINITY, &out), st::flee(self, spot));
    same(__LINE__, ploy_steer_match_velocity(ploy, &mover, flat(spot), &out), st::match_velocity(self, spot));
    same(__LINE__, ploy_steer_stop(ploy, &mover, &out), st::stop(self));
    same(__LINE__, ploy_steer_pursue(ploy, &mover, other, 2, &out), st::pursue(self, others[0]));
    same(__LINE__, ploy_steer_evade(ploy, &mover, other, 1, 9, &out), st::evade(self, others[0], 1, 9));
    same(__LINE__, ploy_steer_face(ploy, &mover, flat(spot), &out), st::face(self, spot));
    same(__LINE__, ploy_steer_look_where_going(ploy, &mover, &out), st::look_where_going(self));
    same(__LINE__, ploy_steer_keep_distance(ploy, &mover, other, 3, 4, &out), st::keep_distance(self, others[0], 3, 4));
    same(__LINE__, ploy_steer_orbit(ploy, &mover, other, 2, true, &out),
         st::orbit(self, others[0], {.radius = 2, .clockwise = true}));
    same(__LINE__, ploy_steer_offset_pursuit(ploy, &mover, other, {1, 2, 0}, &out),
         st::offset_pursuit(self, others[0], {1, 2}));
    same(__LINE__, ploy_steer_follow_leader(ploy, &mover, other, 3, &out), st::follow_leader(self, others[0], 3));
    same(__LINE__, ploy_steer_interpose(ploy, &mover, other, other + 1, 0.3F, &out),
         st::interpose(self, others[0], others[1], 0.3F));
    same(__LINE__, ploy_steer_hide(ploy, &mover, other + 1, &rock, 1, 0.7F, &out),
         st::hide(self, others[1], rocks, 0.7F));
    same(__LINE__, ploy_steer_avoid_obstacles(ploy, &mover, &rock, 1, &out), st::avoid_obstacles(self, rocks));
    same(__LINE__, ploy_steer_avoid_collisions(ploy, &mover, other, 2, 1, &out),
         st::avoid_collisions(self, {others, 1}));
    same(__LINE__, ploy_steer_separation(ploy, &mover, other, 2, UINT32_MAX, 0.7F, &out),
         st::separation(self, {others}, 0.7F));
    same(__LINE__, ploy_steer_contain(ploy, &mover, flat(spot), {1, 0, 2}, 1, &out),
         st::contain(self, {spot, {1, 2}, 1}));

    ploy_path_progress progress{};
    st::PathProgress own_progress;
    same(__LINE__, ploy_steer_follow_path(ploy, &mover, path.data(), 3, false, 1, &progress, &out),
         st::follow_path(self, points, own_progress));
    EXPECT_EQ(progress.remaining, own_progress.remaining);
    ploy_weave_state weave{0.2F, 0};
    st::WeaveState own_weave{0.2F};
    same(__LINE__, ploy_steer_weave(ploy, &mover, flat(spot), 0.6F, 4, &weave, &out),
         st::weave(self, own_weave, {}, [&](const auto& steady) { return st::seek(steady, spot); }));
    EXPECT_EQ(weave.phase, own_weave.phase);
    ploy_wander_state wander{.seed = 5};
    st::WanderState<2> own_wander;
    for (std::uint64_t ticks = 0; ticks < 2; ++ticks) {
        st::Random random(5, ticks);
        same(__LINE__, ploy_steer_wander(ploy, &mover, PLOY_UNLIMITED, 1.2F, &wander, &out),
             st::wander(self, own_wander, random));
    }

    const std::vector<ploy_steering> parts{{.linear = {6, 0, 0}}, {.linear = {0, 0, 9}}};
    const std::vector<st::Steering<2>> own_parts{{.linear = {6, 0}}, {.linear = {0, 9}}};
    const std::vector<float> weights{0.5F, 2};
    same(__LINE__, ploy_steer_priority(ploy, &mover, parts.data(), 2, &out), st::priority<2>(self, own_parts));
    same(__LINE__, ploy_steer_blend(ploy, &mover, parts.data(), weights.data(), 2, &out),
         st::blend<2>(self, {{own_parts[0], 0.5F}, {own_parts[1], 2}}));
}

TEST_F(CApi, ASlowMoverFarFromTheOriginKeepsItsSpeed) {
    ploy_mover mover{.size = sizeof mover};
    EXPECT_OK(ploy_mover_init(ploy, PLOY_AXES_XZ, &mover));
    mover.body.position = {0, 0, 100'000};
    mover.body.velocity = {0, 0, 0.1F};
    const ploy_steering none{};
    for (int tick = 0; tick < 600; ++tick) EXPECT_OK(ploy_mover_move(ploy, &mover, &none, nullptr, 0));
    EXPECT_NEAR(mover.body.position.z, 100'001, 0.01);
}

TEST_F(CApi, AMoverArrivesAndFacesItsWayInEverySpace) {
    for (const ploy_axes axes : {PLOY_AXES_XY, PLOY_AXES_XZ, PLOY_AXES_Z_UP, PLOY_AXES_Y_UP}) {
        ploy_mover mover{.size = sizeof mover};
        EXPECT_OK(ploy_mover_init(ploy, axes, &mover));
        mover.body.position = {0, 1, 1};
        const ploy_vec3 goal{-3, axes == PLOY_AXES_XZ ? 1.0F : 4.0F, axes == PLOY_AXES_XY ? 1.0F : 5.0F};
        for (int done = 0; done < 240; ++done) {
            ploy_steering move{};
            ploy_steering turn{};
            // Every tenth frame is a paused one.
            mover.dt = done % 10 == 9 ? 0 : 1.0F / 60;
            EXPECT_OK(ploy_steer_arrive(ploy, &mover, goal, &move));
            EXPECT_OK(ploy_steer_look_where_going(ploy, &mover, &turn));
            move.angular = turn.angular;
            EXPECT_OK(ploy_mover_move(ploy, &mover, &move, nullptr, 0));
            if (done != 3) continue;
            // The spin is one that turns +x towards the goal, by the cross product in the game's own axes.
            EXPECT_GT(mover.body.spin.z * (goal.y - 1) - mover.body.spin.y * (goal.z - 1), 0) << axes;
        }
        EXPECT_LT(apart(mover.body.position, goal), 0.01F) << axes;
        EXPECT_NEAR(mover.body.forward.x, -3 / apart(goal, {0, 1, 1}), 0.02F) << axes;
    }
}

TEST_F(CApi, ABadNumberMovesNothing) {
    ploy_mover mover{.size = sizeof mover};
    EXPECT_REFUSED(ploy_mover_init(ploy, 4, &mover), PLOY_ERROR_INVALID, "`axes`");
    EXPECT_OK(ploy_mover_init(ploy, PLOY_AXES_XY, &mover));
    ploy_steering steering{.linear = {NAN, 0, 0}};
    EXPECT_REFUSED(ploy_mover_move(ploy, &mover, &steering, nullptr, 0), PLOY_ERROR_INVALID, "`steering.linear`");
    EXPECT_REFUSED(ploy_steer_seek(ploy, &mover, {0, INFINITY, 0}, &steering), PLOY_ERROR_INVALID, "`target`");
    mover.dt = -1;
    EXPECT_REFUSED(ploy_steer_stop(ploy, &mover, &steering), PLOY_ERROR_INVALID, "`dt` must not be negative");
    EXPECT_EQ(mover.body.position, ploy_vec3{});
}

TEST_F(CApi, AFlockMovesAsInCppOnAnyThreadsWithoutAllocating) {
    constexpr std::uint32_t count = 3000;
    st::Flock<2> twin;
    st::Random random(1);
    Vectors positions;
    Vectors velocities;
    const Vectors wind(count, {1, 0, 2});
    for (std::uint32_t index = 0; index < count; ++index) {
        const st::Boid<2> boid{random.in_ball<2>() * 150.0F, random.in_ball<2>() * 5.0F};
        twin.set_steering(*twin.add(boid), {1, 2});
        positions.push_back(flat(boid.position));
        velocities.push_back(flat(boid.velocity));
    }
    ploy_flock flock{};
    ploy_flock_rules rules{.size = sizeof rules};
    EXPECT_OK(ploy_flock_create(ploy, PLOY_AXES_XZ, &flock));
    EXPECT_OK(ploy_flock_get_rules(ploy, flock, &rules));
    rules.cohesion.weight = 3;
    EXPECT_OK(ploy_flock_set_rules(ploy, flock, &rules));
    twin.set_rules({.cohesion = {9, -0.15F, 3}});
    EXPECT_OK(ploy_flock_add(ploy, flock, positions.data(), velocities.data(), count));

    const auto frame = [&] {
        return ploy_flock_set_steering(ploy, flock, 0, wind.data(), count) + ploy_flock_step(ploy, flock, 0.02F) +
               ploy_flock_get_positions(ploy, flock, 0, positions.data(), count);
    };
    EXPECT_OK(frame());
    const std::size_t before = test::allocations();
    const ploy_result steady = frame();
    EXPECT_EQ(test::allocations(), before);
    EXPECT_OK(steady);
    use_threads();
    EXPECT_OK(frame());
    EXPECT_GT(parallel_runs, 0);
    for (int done = 0; done < 3; ++done) twin.step(0.02F);
    for (std::uint32_t index = 0; index < count; ++index)
        ASSERT_EQ(positions[index], flat(twin.boids()[index].position));
}

TEST_F(CApi, ABulkCallOnAFlockIsAllOrNothing) {
    ploy_flock flock{};
    EXPECT_OK(ploy_flock_create(ploy, PLOY_AXES_Y_UP, &flock));
    const Vectors good{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    const Vectors bad{{0, 0, 0}, {0, 0, 0}, {0, NAN, 0}};
    EXPECT_REFUSED(ploy_flock_add(ploy, flock, good.data(), bad.data(), 3), PLOY_ERROR_INVALID, "`velocities[2]`");
    EXPECT_OK(ploy_flock_add(ploy, flock, good.data(), good.data(), 3));
    EXPECT_REFUSED(ploy_flock_set_positions(ploy, flock, 0, bad.data(), 3), PLOY_ERROR_INVALID, "`positions[2]`");
    EXPECT_REFUSED(ploy_flock_set_velocities(ploy, flock, UINT32_MAX, bad.data(), 2), PLOY_ERROR_INVALID,
                   "past the end");
    EXPECT_OK(ploy_flock_set_velocities(ploy, flock, 1, good.data(), 1));
    EXPECT_OK(ploy_flock_remove(ploy, flock, 0));
    std::uint32_t count = 0;
    EXPECT_OK(ploy_flock_get_count(ploy, flock, &count));
    Vectors read(count);
    EXPECT_OK(ploy_flock_get_positions(ploy, flock, 0, read.data(), count));
    EXPECT_EQ(read, (Vectors{good[2], good[1]}));
    EXPECT_OK(ploy_flock_get_velocities(ploy, flock, 0, read.data(), count));
    EXPECT_EQ(read, (Vectors{good[2], good[0]}));
}

TEST_F(CApi, WalkersPassEachOtherAndStopAtAWall) {
    ploy_crowd_solver crowd{};
    EXPECT_REFUSED(ploy_crowd_solver_create(ploy, PLOY_AXES_Y_UP, &crowd), PLOY_ERROR_INVALID, "plane");
    EXPECT_OK(ploy_crowd_solver_create(ploy, PLOY_AXES_XZ, &crowd));
    ploy_crowd_rules rules{.size = sizeof rules};
    EXPECT_OK(ploy_crowd_solver_get_rules(ploy, crowd, &rules));
    rules.max_neighbours = 33;
    EXPECT_REFUSED(ploy_crowd_solver_set_rules(ploy, crowd, &rules), PLOY_ERROR_INVALID, "max_neighbours");
    const ploy_obstacle wall{{-20, 0, 5}, {20, 0, 5}};
    EXPECT_OK(ploy_crowd_solver_set_walls(ploy, crowd, &wall, 1));
    std::vector<ploy_crowd_agent> walkers{{{0, 0, -3}, {}, {0, 0, 2}, 0.5F, 2},
                                          {{0.1F, 0, 3}, {}, {0, 0, -2}, 0.5F, 2}};
    Vectors safe(2);
    for (int done = 0; done < 80; ++done) {
        EXPECT_OK(ploy_crowd_solver_get_safe_velocities(ploy, crowd, walkers.data(), 2, 0.1F, safe.data()));
        for (std::size_t index = 0; index < 2; ++index) {
            walkers[index].velocity = safe[index];
            walkers[index].position.x += safe[index].x * 0.1F;
            walkers[index].position.z += safe[index].z * 0.1F;
        }
        ASSERT_GT(apart(walkers[0].position, walkers[1].position), 0.99F);
    }
    EXPECT_NEAR(walkers[0].position.z, 4.5F, 0.05F);
    EXPECT_LT(walkers[1].position.z, -5);
}

TEST_F(CApi, ARopeHangsAndATailTrailsAtTheHeadsLevel) {
    ploy_chain rope{};
    ploy_chain_settings slack{.size = sizeof slack};
    EXPECT_REFUSED(ploy_chain_create(ploy, PLOY_AXES_XY, UINT32_MAX, &rope), PLOY_ERROR_INVALID, "`links`");
    EXPECT_OK(ploy_chain_create(ploy, PLOY_AXES_Y_UP, 4, &rope));
    EXPECT_OK(ploy_chain_get_settings(ploy, rope, &slack));
    slack = {slack.size, 1, 1, 0, slack.damping, 3.14F, {0, -30, 0}};
    EXPECT_OK(ploy_chain_set_settings(ploy, rope, &slack));
    EXPECT_OK(ploy_chain_place(ploy, rope, {0, 9, 0}, {1, 0, 0}));
    ploy_tail tail{};
    ploy_tail_settings light{.size = sizeof light};
    EXPECT_OK(ploy_tail_create(ploy, PLOY_AXES_XZ, 3, &tail));
    EXPECT_OK(ploy_tail_get_settings(ploy, tail, &light));
    light.mode = PLOY_TAIL_LIGHT;
    light.spacing = 2;
    EXPECT_OK(ploy_tail_set_settings(ploy, tail, &light));
    EXPECT_OK(ploy_tail_place(ploy, tail, {}, {0, 0, 1}));
    for (int done = 0; done < 200; ++done) {
        EXPECT_OK(ploy_chain_update(ploy, rope, {0, 9, 0}, {1, 0, 0}, 0.1F));
        EXPECT_OK(ploy_tail_update(ploy, tail, {0, 6, 5}, {0, 0, 1}, 0.1F));
    }
    EXPECT_OK(ploy_chain_teleport(ploy, rope, {10, 9, 0}));
    EXPECT_REFUSED(ploy_chain_update(ploy, rope, {}, {1, 0, 0}, NAN), PLOY_ERROR_INVALID, "dt");
    EXPECT_REFUSED(ploy_tail_update(ploy, tail, {0, NAN, 0}, {1, 0, 0}, 1), PLOY_ERROR_INVALID, "`head`");

    Vectors joints(5);
    std::uint32_t count = 0;
    EXPECT_OK(ploy_chain_get_joints(ploy, rope, joints.data(), 4, &count));
    EXPECT_EQ(std::tuple(count, joints[4]), std::tuple(5, ploy_vec3{}));
    EXPECT_LT(apart(joints[3], {10, 6, 0}), 0.05F);
    EXPECT_OK(ploy_tail_get_positions(ploy, tail, joints.data(), 5, &count));
    EXPECT_EQ(count, 3U);
    EXPECT_LT(apart(joints[2], {0, 6, 1}), 0.01F);
}

}  // namespace
}  // namespace ploy::capi_test
