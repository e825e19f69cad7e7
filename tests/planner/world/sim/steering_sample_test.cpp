#include <algorithm>
#include <cmath>

#include "session.hpp"

// What each scene of samples/steering.ploy.json and samples/crowd.ploy.json promises.
namespace ploy::test {
namespace {

Session scene_of(const char* name) { return Session::of_sample("steering", {.scene = name}); }

/// The least and the greatest that something reaches.
struct Extent {
    float least = 1e9;
    float most = -1e9;
};

/// Runs a scene to its end, measuring from `settled` seconds on.
Extent extent_of(Session& session, double settled, const std::function<float()>& measure) {
    Extent extent;
    session.run_seconds(settled);
    session.run(session.world.length() - session.world.ticks(), [&] {
        const float value = measure();
        EXPECT_TRUE(std::isfinite(value));
        extent = {std::min(extent.least, value), std::max(extent.most, value)};
    });
    return extent;
}

float speed_of(const sim::AgentView& agent) { return glm::length(agent.velocity); }

float closest_pair(const World& world) {
    std::vector<sim::AgentView> all;
    all.reserve(world.agent_count());
    for (std::size_t i = 0; i < world.agent_count(); ++i) all.push_back(world.agent_at(i));
    float least = 1e9;
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, glm::distance(all[i].position, all[j].position) / (all[i].radius + all[j].radius));
        }
    }
    return least;
}

Vec mean_of(const World& world, Vec sim::AgentView::* quantity) {
    Vec sum(0);
    for (std::size_t i = 0; i < world.agent_count(); ++i) sum += world.agent_at(i).*quantity;
    return sum / static_cast<float>(world.agent_count());
}

float furthest_from(const World& world, Vec centre) {
    float most = 0;
    for (std::size_t i = 0; i < world.agent_count(); ++i)
        most = std::max(most, glm::distance(world.agent_at(i).position, centre));
    return most;
}

TEST(SteeringSample, SeekPassesThroughAndArriveStops) {
    Session seek = scene_of("seek");
    const Extent gap = extent_of(seek, 4.5, [&] { return glm::distance(seek["me"].position, Vec(6, 2, 0)); });
    EXPECT_LT(gap.least, 0.2);
    EXPECT_GT(gap.most, 0.5);

    Session arrive = scene_of("arrive");
    EXPECT_LE(extent_of(arrive, 0, [&] { return arrive["me"].position.x; }).most, 6.01);
    EXPECT_TRUE(near(arrive["me"].position, {6, 2, 0}, 0.01F));
}

TEST(SteeringSample, FleeAndEvadeKeepAway) {
    Session flee = scene_of("flee");
    const Extent speed = extent_of(flee, 0.5, [&] {
        EXPECT_GT(flee.gap("me", "walker"), 4);
        return speed_of(flee["me"]);
    });
    EXPECT_LT(speed.least, 0.01);
    EXPECT_GT(speed.most, 2);

    Session evade = scene_of("evade");
    EXPECT_GT(extent_of(evade, 0, [&] { return evade.gap("me", "hunter"); }).least, 3);
}

TEST(SteeringSample, PursueHeadsAheadOfItsQuarryAndMeetsIt) {
    Session s = scene_of("pursue");
    s.run_seconds(1);
    EXPECT_LT(s["walker"].position.x, -5);
    EXPECT_GT(s["me"].velocity.x, -0.8);
    EXPECT_TRUE(s.run_until(3, [&] { return s.gap("me", "walker") < 1; }));
}

TEST(SteeringSample, WanderKeepsItsPaceAndBends) {
    Session s = scene_of("wander");
    const Extent turn = extent_of(s, 1, [&] {
        EXPECT_NEAR(speed_of(s["me#1"]), 2, 0.15);
        return s["me#1"].physique->body.spin.z;
    });
    EXPECT_LT(turn.least, -0.5);
    EXPECT_GT(turn.most, 0.5);
}

TEST(SteeringSample, TheTurnsLookTheRightWay) {
    Session align = scene_of("align");
    align.run_seconds(4);
    EXPECT_TRUE(near(align["me"].forward, align["walker"].forward, 0.01F));

    Session face = scene_of("face");
    EXPECT_GT(
        extent_of(face, 1.5, [&] { return glm::dot(face["me"].forward, glm::normalize(face["walker"].position)); })
            .least,
        0.98);
    EXPECT_EQ(face["me"].position, Vec(0));

    Session look = scene_of("look_where_going");
    look.run_seconds(2);
    EXPECT_TRUE(near(look["me"].forward, {0, 1, 0}, 0.01F));

    Session strafe = scene_of("move_and_turn");
    EXPECT_LT(extent_of(strafe, 3, [&] { return glm::dot(strafe["me"].forward, strafe["me"].position); }).most, -3.8);
    EXPECT_NEAR(speed_of(strafe["me"]), 3, 0.1);
}

TEST(SteeringSample, MatchVelocityAndKeepDistanceFollowTheWalker) {
    Session mimic = scene_of("match_velocity");
    mimic.run_seconds(8.5);
    EXPECT_TRUE(near(mimic["me"].velocity, mimic["walker"].velocity, 0.1F));
    EXPECT_GT(mimic["me"].velocity.y, 2);

    Session escort = scene_of("keep_distance");
    const Extent gap = extent_of(escort, 3, [&] { return escort.gap("me", "walker"); });
    EXPECT_GT(gap.least, 2.7);
    EXPECT_LT(gap.most, 5.3);
}

TEST(SteeringSample, OrbitsHoldTheirCircles) {
    for (const char* name : {"orbit", "orbit_3d"}) {
        Session s = scene_of(name);
        const Extent radius = extent_of(s, 6, [&] { return glm::length(s["me"].position); });
        EXPECT_GT(radius.least, 3.9) << name;
        EXPECT_LT(radius.most, 4.1) << name;
        const Vec axis = s.world.dimensions() == 3 ? glm::normalize(Vec(1, 0, 1)) : Vec(0, 0, 1);
        EXPECT_TRUE(near(glm::normalize(glm::cross(s["me"].position, s["me"].velocity)), axis, 0.05F));
    }
}

TEST(SteeringSample, FormationsHold) {
    Session wings = scene_of("offset_pursuit");
    wings.run_seconds(10);
    const sim::AgentView leader = wings["leader"];
    const Vec left = steering::left_of(leader.forward);
    EXPECT_TRUE(near(wings["left"].position, leader.position + (left - leader.forward) * 1.5F, 0.15F));
    EXPECT_TRUE(near(wings["right"].position, leader.position - (left + leader.forward) * 1.5F, 0.15F));

    Session train = scene_of("follow_leader");
    EXPECT_LT(extent_of(train, 6, [&] { return furthest_from(train.world, train["walker"].position); }).most, 6.5);
    EXPECT_GT(closest_pair(train.world), 1);
}

TEST(SteeringSample, InterposeAndHideTakeTheirSides) {
    Session guard = scene_of("interpose");
    EXPECT_LT(
        extent_of(guard, 5, [&] { return glm::distance(guard["me"].position, guard["walker"].position / 2.0F); }).most,
        0.4);

    Session hider = scene_of("hide");
    const std::vector<body::Obstacle> rock{steering::rock(Vec(0), 1.3F)};
    const auto exposed = [&] {
        return steering::is_clear(rock, hider["me"].position, hider["walker"].position) ? 1.0F : 0.0F;
    };
    EXPECT_EQ(extent_of(hider, 2, exposed).most, 0);
}

TEST(SteeringSample, PathsAreFollowedToTheirEndsAndPredictionCutsCorners) {
    const auto highest = [](const char* name) {
        Session s = scene_of(name);
        const float most = extent_of(s, 0, [&] { return s["me"].position.y; }).most;
        EXPECT_TRUE(near(s["me"].position, {10, -4, 0}, 0.02F)) << name;
        return most;
    };
    const float plain = highest("follow_path");
    EXPECT_GT(plain, 3);
    EXPECT_LT(highest("follow_path_predictive"), plain - 0.3F);

    Session maze = scene_of("move_to");
    EXPECT_LT(extent_of(maze, 0, [&] { return maze["me"].position.x; }).least, -6.5);
    EXPECT_TRUE(near(maze["me"].position, {10, 1, 0}, 0.02F));
}

TEST(SteeringSample, ObstaclesWallsAndEdgesAreNeverTouched) {
    Session rocks = scene_of("avoid_obstacles");
    const auto room_to_rocks = [&] {
        float least = 1e9;
        for (const sim::ObstacleView& rock : rocks.world.obstacles()) {
            least = std::min(least, glm::distance(rocks["me"].position, rock.points[0]) - rock.radius);
        }
        return least;
    };
    EXPECT_GT(extent_of(rocks, 0, room_to_rocks).least, 0.52);
    EXPECT_TRUE(near(rocks["me"].position, {10, 0, 0}, 0.02F));

    Session room = scene_of("avoid_walls");
    const Extent to_walls = extent_of(
        room, 0, [&] { return std::min(8 - std::abs(room["me"].position.x), 5 - std::abs(room["me"].position.y)); });
    EXPECT_GT(to_walls.least, 0.52);
    EXPECT_LT(to_walls.least, 2);

    Session pen = scene_of("contain");
    EXPECT_NEAR(extent_of(pen, 0, [&] { return furthest_from(pen.world, Vec(0)); }).most, 5.4, 0.6);
}

TEST(SteeringSample, TheUrgentChoiceComesFirstAndTheErrandIsStillDone) {
    Session swap = scene_of("avoid_collisions");
    EXPECT_GE(extent_of(swap, 0, [&] { return swap.gap("me", "other"); }).least, 1);
    EXPECT_TRUE(near(swap["me"].position, {6, 0, 0}, 0.05F));
    EXPECT_TRUE(near(swap["other"].position, {-6, 0, 0}, 0.05F));

    Session skirt = scene_of("priority");
    EXPECT_GT(extent_of(skirt, 0, [&] { return skirt.gap("me", "post"); }).least, 1.7);
    EXPECT_TRUE(near(skirt["me"].position, {8, 0, 0}, 0.05F));
}

TEST(SteeringSample, GroupsSpreadAgreeAndGather) {
    Session heap = scene_of("separation");
    heap.run_seconds(3);
    EXPECT_GE(closest_pair(heap.world), 1);

    Session course = scene_of("alignment");
    course.run_seconds(0.2);
    EXPECT_LT(glm::length(mean_of(course.world, &sim::AgentView::forward)), 0.7);
    course.run_seconds(7);
    EXPECT_GT(glm::length(mean_of(course.world, &sim::AgentView::forward)), 0.95);

    for (const char* name : {"cohesion", "blend"}) {
        Session herd = scene_of(name);
        herd.run(herd.world.length());
        EXPECT_LT(furthest_from(herd.world, mean_of(herd.world, &sim::AgentView::position)), 5.5) << name;
        EXPECT_GT(closest_pair(herd.world), 0.9) << name;
    }
}

TEST(CrowdSample, AllGetThroughTheDoorWithoutOverlapping) {
    for (const char* name : {"doorway", "against the flow"}) {
        SCOPED_TRACE(name);
        Session crowd = Session::of_sample("crowd", {.scene = name});
        float closest = 1e9;
        crowd.run(crowd.world.length(), [&] {
            if (crowd.world.ticks() % 6 == 0) closest = std::min(closest, closest_pair(crowd.world));
        });
        EXPECT_GT(closest, 0.9);
        EXPECT_EQ(crowd.count({{"event", "finish"}}), crowd.world.agent_count());
        EXPECT_EQ(crowd.count({{"event", "fail"}}), 0U);
        for (std::size_t i = 0; i < 60; ++i) EXPECT_GT(crowd.world.agent_at(i).position.x, 1);
    }
}

TEST(Crowds, OneOfHigherPriorityKeepsItsLineAndEqualsShare) {
    const auto swerves = [](const char* priority) {
        Session s(R"("agents": [
            {"name": "east", "idle": {"strategy": "arrive", "position": [6, 0], "speed": 1.5},
             "body": [{"kind": "avoidance", "priority": )" +
                  std::string(priority) + R"(}]},
            {"name": "west", "idle": {"strategy": "arrive", "position": [-6, 0], "speed": 1.5}, "body": [{"kind": "avoidance"}]}],
            "scenes": [{"name": "s", "duration": 12, "spawns": [{"name": "a", "position": [-6, 0]},
                                                                {"name": "b", "agent": "west", "position": [6, 0]}]}])");
        const Extent aside = extent_of(s, 0, [&] {
            EXPECT_GE(s.gap("a", "b"), 0.999F);
            return std::abs(s["a"].position.y);
        });
        EXPECT_TRUE(near(s["a"].position, {6, 0, 0}, 0.05F));
        EXPECT_TRUE(near(s["b"].position, {-6, 0, 0}, 0.05F));
        return aside.most;
    };
    EXPECT_GT(swerves("0"), 0.3);
    EXPECT_EQ(swerves("1"), 0);
}

TEST(Crowds, SolidAgentsOnOnePointPartAndNoneIsPressedIntoAWall) {
    Session s(
        R"("agents": [{"name": "pusher", "idle": {"strategy": "seek", "position": [9, 0]}, "body": [{"kind": "solid"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "a", "count": 6, "spread": 0}],
                    "objects": [{"kind": "wall", "points": [[3, -9], [3, 9]], "thickness": 0}]}])");
    s.run_seconds(5, [&] {
        for (std::size_t i = 0; i < 6; ++i) ASSERT_LE(s.world.agent_at(i).position.x, 2.501F);
    });
    EXPECT_GT(closest_pair(s.world), 0.95);
}

}  // namespace
}  // namespace ploy::test
