#include "support/rubble.hpp"
#include "walks.hpp"

// One agent gets there, or says why not.
namespace ploy::test {
namespace {

using steering::Vec2;

const std::string hut = R"("objects": [{"kind": "box", "position": [10, 0], "size": [3, 3]}])";

TEST(GettingThere, EveryReachableGoalIsReachedAtAnyOffsetSpeedAndTickRate) {
    steering::Random random(21);
    for (int trial = 0; trial < 80; ++trial) {
        const auto obstacles = random_obstacles(random, 8 + trial % 24, 8);
        const float radius = std::array{0.25F, 0.5F, 0.8F}[trial % 3];
        const Vec2 start(-15, 0);
        const std::vector<Vec2> reached = flood_fill(obstacles, start, radius, 16);
        // The last that a flood gets to are the deepest in, or the furthest round.
        const Vec2 goal = reached[reached.size() - 1 - random.below(static_cast<std::uint32_t>(reached.size() / 2))];
        const Vec2 offset = Vec2(-1, 1) * std::array{0.0F, 31.0F, 9'000.0F, 100'000.0F}[trial % 4];
        const float speed = std::array{0.9F, 1.4F, 4.0F, 12.0F, 60.0F}[trial % 5];
        const float acceleration = speed * random.uniform(0.5F, 8);
        const int rate = std::array{10, 30, 60, 144, 50, 20, 90}[trial % 7];
        Session walk = Session::doing(
            joined(R"({"strategy": "move_to", "position": )", point(goal + offset), "}"),
            joined(objects(obstacles, offset), R"(, "tick_rate": )", rate,
                   R"(, "spawns": [{"name": "me", "position": )", point(start + offset), "}]"),
            joined(R"("stats": {"radius": )", radius, R"(, "max_speed": )", speed, R"(, "max_acceleration": )",
                   acceleration, "}", trial % 8 < 2 ? R"(, "body": [{"kind": "avoidance"}])" : ""));
        EXPECT_TRUE(finishes(walk, 20 + 120 / speed)) << trial << ": " << first_failure(walk);
        EXPECT_TRUE(near(walk["me"].position, Vec(goal + offset, 0), radius / 10 + 0.03F)) << trial;
    }
}

TEST(GettingThere, AGapThatIsAHairTooNarrowIsGoneRound) {
    Session walk = Session::doing(
        R"({"strategy": "move_to", "position": [10, 0]})",
        R"("objects": [{"kind": "rock", "position": [5, 1.497]}, {"kind": "rock", "position": [5, -1.497]}])");
    EXPECT_TRUE(finishes(walk, 10));
}

TEST(GettingThere, WithinCountsWhereTheBodyCannotGetToTheGoalItself) {
    for (const std::string& scene :
         {hut, std::string(R"("objects": [{"kind": "rock", "position": [10, 0], "radius": 2}])"),
          std::string(R"("objects": [{"kind": "room", "position": [10, 0], "size": [4, 4]}])")}) {
        Session walk = Session::doing(R"({"strategy": "move_to", "position": [10, 0], "within": 3})", scene);
        ASSERT_TRUE(finishes(walk, 3)) << scene;
        EXPECT_TRUE(near(walk["me"].position, {7.05F, 0, 0}, 0.06F));

        Session too_near = Session::doing(R"({"strategy": "move_to", "position": [10, 0], "within": 1.9})", scene);
        too_near.run(5);
        EXPECT_EQ(first_failure(too_near), "no_path");
    }
}

TEST(GettingThere, WithinDoesNotCountThroughAWallThatCanBeGoneRound) {
    Session walk = Session::doing(R"({"strategy": "move_to", "position": [10, 0], "within": 3})",
                                  R"("objects": [{"kind": "wall", "points": [[9, -6], [9, 6]]}])");
    ASSERT_TRUE(finishes(walk, 9));
    EXPECT_GT(walk["me"].position.x, 9);
}

std::string action_with(const std::string& members) {
    return R"("facts": [{"name": "finished", "type": "bool"}], "goals": [{"name": "finish", "conditions": ["finished"]}],
              "actions": [{"name": "act", "effects": ["finished = true"], )" +
           members + R"(}],
              "scenes": [{"name": "test", "spawns": [{"name": "me"}], )" +
           hut + "}]";
}

TEST(GettingThere, AsNearAsPossibleEndsAtTheNearestPlace) {
    const std::string target = R"("target": {"kind": "point", "position": [10, 1], "as_near_as_possible": true})";
    for (const std::string& action :
         {std::string(R"("do": {"strategy": "move_to", "position": [10, 1], "as_near_as_possible": true})"),
          target + R"(, "duration": 1)", target + R"(, "do": {"strategy": "move_to"})"}) {
        Session walk(action_with(action));
        ASSERT_TRUE(finishes(walk, 7)) << action;
        EXPECT_TRUE(near(walk["me"].position, {10, 2, 0}, 0.06F)) << action;
    }
    EXPECT_TRUE(mentions(mistakes_in(action_with(target + R"(, "do": {"strategy": "seek"})")), "would do nothing"));
    EXPECT_TRUE(
        mentions(mistakes_in(action_with(R"("do": {"strategy": "move_to", )" + target + "}")), "only an action's own"));
}

TEST(GettingThere, AMovementThatGetsNowhereFailsAfterItsPatience) {
    for (const char* strategy : {"seek", "arrive", "pursue"}) {
        for (const int patience : {1, 5}) {
            Session walk = Session::doing(joined(R"({"strategy": ")", strategy, R"(", "position": [20, 0])",
                                                 patience == 5 ? "}" : R"(, "patience": 1})"),
                                          hut);
            EXPECT_FALSE(finishes(walk, 20));
            EXPECT_EQ(first_failure(walk), "no_progress");
            // It meets the hut after 2.3 s.
            EXPECT_NEAR(static_cast<double>(walk.world.ticks()) / 60, 2.3 + patience + 0.5, 0.5) << strategy;
        }
    }
}

TEST(GettingThere, SlowProgressAndALongTurnAreNotFailures) {
    const std::string walk = R"({"strategy": "move_to", "position": [1, 0]})";
    Session snail = Session::doing(walk, R"("tick_rate": 10)", R"("stats": {"max_speed": 0.01})");
    EXPECT_TRUE(finishes(snail, 110));
    Session tanker = Session::doing(walk, R"("tick_rate": 10, "spawns": [{"name": "me", "velocity": [-4, 0]}])",
                                    R"("stats": {"max_acceleration": 0.2})");
    EXPECT_TRUE(finishes(tanker, 70));
}

TEST(GettingThere, AWandererLeavesACorner) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Session stroll(R"("agents": [{"name": "a", "idle": {"strategy": "wander"}}],
            "scenes": [{"name": "s", "spawns": [{"name": "me", "position": [3, 3], "heading": 45}], "objects": [{"kind": "room", "size": [8, 8]}]}])",
                       {.seed = seed});
        int still = 0;
        stroll.run_seconds(20, [&] {
            still = steering::length(stroll["me"].velocity) < 0.2F ? still + 1 : 0;
            ASSERT_LT(still, 60) << seed;
        });
    }
}

/// A medic bandages for 3 s. From 1.5 s on, its patient walks 12 units off.
Session ward(const std::string& medic, const std::string& deed = "") {
    return Session(R"(
        "facts": [{"name": "done", "type": "bool"}, {"name": "go", "type": "bool", "source": "game"}],
        "actions": [{"name": "bandage", "effects": ["done = true"], "duration": 3, "target": {"kind": "nearest", "tag": "patient", "within": 0.3})" +
                   deed + R"(},
                    {"name": "leave", "preconditions": ["go"], "effects": ["done = true"], "do": {"strategy": "move_to", "position": [1.2, 12]}}],
        "goals": [{"name": "finish", "conditions": ["done"]}],
        "agents": [{"name": "medic", "actions": ["bandage"], "stats": {"max_speed": )" +
                   medic + R"(}},
                   {"name": "patient", "actions": ["leave"], "stats": {"max_speed": 3}}],
        "scenes": [{"name": "ward", "spawns": [{"name": "me"}, {"name": "them", "agent": "patient", "position": [1.2, 0]}],
                    "events": [{"tick": 90, "agent": "them", "set": {"go": true}}]}])");
}

TEST(AMovingTarget, IsFollowedAndTheActionEndsBesideIt) {
    for (const char* deed : {"", R"(, "do": {"strategy": "face", "endless": true})"}) {
        for (const char* speed : {"1", "2.9", "6"}) {
            Session scene = ward(speed, deed);
            ASSERT_TRUE(finishes(scene, 20)) << speed << deed;
            EXPECT_LT(scene.gap("me", "them"), 1.65F) << speed << deed;
            EXPECT_EQ(scene.count({{"agent", "me"}, {"event", "start"}}), 1U);
        }
    }
}

TEST(AMovingTarget, IsFollowedByPhasesThatWaitBesideIt) {
    Session scene =
        ward("4", R"(, "do": {"strategy": "phases", "phases": [{"do": {"strategy": "move_to"}}, {"duration": 3}]})");
    ASSERT_TRUE(finishes(scene, 20));
    EXPECT_LT(scene.gap("me", "them"), 2);
}

TEST(AMovingTarget, CancelsTheActionOfOneWhoCannotFollow) {
    Session scene = ward("0");
    scene.run_seconds(6);
    EXPECT_EQ(scene.count({{"agent", "me"}, {"event", "cancel"}, {"cause", "out_of_reach"}}), 1U);
    EXPECT_EQ(scene.fact("me", "done"), 0);
}

TEST(AMovingTarget, AnAgentThatIsThrownOffItsWorkGoesBack) {
    Session work(action_with(R"("target": {"kind": "point", "position": [0, 0]}, "duration": 2)"));
    work.run_seconds(1);
    ASSERT_TRUE(work.world.teleport(work.handle("me"), {0, 9, 0}));
    ASSERT_TRUE(finishes(work, 5));
    EXPECT_TRUE(near(work["me"].position, Vec(0), 0.11F));
}

/// `me` runs from an agent that stands at the origin.
Session flight(const std::string& strategy, Vec2 from, const std::string& scenery) {
    return Session::doing(strategy, joined(scenery, R"(, "spawns": [{"name": "me", "position": )", point(from),
                                           R"(}, {"name": "threat", "agent": "dummy"}])"));
}

TEST(Fleeing, FindsAWayOutOfEveryTrapThatHasOne) {
    const std::vector<std::vector<Vec2>> traps{
        {{6, -30}, {6, 30}},
        {{8, -30}, {8, 8}, {-30, 8}},
        {{-2, -4}, {9, -4}, {9, 4}, {-2, 4}},
        {{-7, 1}, {-7, 7}, {7, 7}, {7, -7}, {-7, -7}, {-7, -1}},
        {{-9, -5}, {-9, 9}, {9, 9}, {9, -9}, {-6, -9}, {-6, 6}, {6, 6}, {6, -3}}};
    steering::Random random(5);
    for (std::size_t trial = 0; trial < 8 * traps.size(); ++trial) {
        const float angle = trial < traps.size() ? 0 : random.uniform(0, 6.28F);
        const std::vector<Vec2>& corners = traps[trial % traps.size()];
        std::vector<steering::Obstacle<2>> walls;
        for (std::size_t i = 1; i < corners.size(); ++i) {
            walls.push_back(
                steering::wall(steering::rotated(corners[i - 1], angle), steering::rotated(corners[i], angle), 0.4F));
        }
        const std::string flee = joined(R"({"strategy": ")", trial % 2 == 0 ? "flee" : "evade", R"(", "beyond": 15})");
        Session run =
            flight(trial % 3 == 2 ? R"({"strategy": "priority", "of": [{"strategy": "avoid_obstacles"}, )" + flee + "]}"
                                  : flee,
                   steering::rotated(Vec2(2, trial < traps.size() ? 0 : random.uniform(-2, 2)), angle), objects(walls));
        float closest = 99;
        run.run_until(30, [&] {
            closest = std::min(closest, run.gap("me", "threat"));
            return run.fact("me", "finished") == 1;
        });
        EXPECT_GE(run.gap("me", "threat"), 15) << trial;
        EXPECT_EQ(first_failure(run), "none") << trial;
        EXPECT_GT(closest, 1) << trial;
    }
}

TEST(Fleeing, InAClosedRoomEndsInACornerAndSaysSoIfItHadSomewhereToBe) {
    const std::string room = R"("objects": [{"kind": "room", "size": [12, 12]}])";
    Session bounded = flight(R"({"strategy": "flee", "beyond": 15})", {2, 0}, room);
    EXPECT_FALSE(finishes(bounded, 8));
    EXPECT_EQ(first_failure(bounded), "no_path");
    EXPECT_GT(bounded.gap("me", "threat"), 7.2F);

    Session endless = flight(R"({"strategy": "flee"})", {2, 0}, room);
    endless.run_seconds(12);
    EXPECT_EQ(first_failure(endless), "none");
    EXPECT_GT(endless.gap("me", "threat"), 7.2F);
}

const std::vector<Vec2> rounds{{0, 0}, {20, 0}, {20, 4}, {0, 4}, {0, 8}, {20, 8}};

/// A sweep along `rounds`, broken off on `tick` for a visit to `charger`.
Session patrol(bool loop, int tick, Vec2 charger, const std::string& scenery = R"("objects": [])") {
    std::string points;
    for (const Vec2 corner : rounds) points += (points.empty() ? "" : ", ") + point(corner);
    return Session(joined(R"("facts": [{"name": "low", "type": "bool"}, {"name": "swept", "type": "bool"}],
        "actions": [{"name": "sweep", "effects": ["swept = true"], "do": {"strategy": "follow_path", "loop": )",
                          loop ? "true" : "false", R"(, "points": [)", points, R"(]}},
                    {"name": "charge", "effects": ["low = false"], "target": {"kind": "point", "position": )",
                          point(charger), R"(}}],
        "goals": [{"name": "power", "priority": 2, "conditions": ["not low"]}, {"name": "rounds", "conditions": ["swept"]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "me"}], "events": [{"tick": )",
                          tick, R"(, "agent": "me", "set": {"low": true}}], )", scenery, "}]"));
}

/// The corners of `rounds` that it comes to while it sweeps, in order, until it has been at the last.
std::vector<std::size_t> corners_swept(Session& session) {
    std::vector<std::size_t> visited;
    session.run_until(60, [&] {
        const sim::AgentView me = session["me"];
        const std::size_t next = visited.size();
        if (me.action == ActionId(0) && distance(Vec2(me.position), rounds[next % rounds.size()]) < 1.5F)
            visited.push_back(next);
        return visited.size() == rounds.size();
    });
    return visited;
}

TEST(AnInterruptedPath, GoesOnToTheCornerThatItHadNotReached) {
    steering::Random random(9);
    for (int trial = 0; trial < 24; ++trial) {
        const int tick = 30 + static_cast<int>(random.below(900));
        const Vec2 charger = Vec2(10, 4) + random.direction<2>() * 16.0F;
        Session yard = patrol(trial % 2 == 0, tick, charger);
        EXPECT_EQ(corners_swept(yard).size(), rounds.size()) << trial;
        // The path is 68 long, and the charger at most 27 from any place on it.
        EXPECT_LT(yard.world.ticks(), 60 * ((68 + 2 * 27) / 4 + 4)) << trial;
        EXPECT_EQ(yard.count({{"event", "finish"}, {"action", "charge"}}), 1U) << trial;
    }
}

TEST(AnInterruptedPath, IsRejoinedRoundAWallAndFollowedRoundARock) {
    Session yard = patrol(
        false, 120, {8, -8},
        R"("objects": [{"kind": "wall", "points": [[2, -4], [14, -4]]}, {"kind": "box", "position": [10, 8], "size": [2, 3]}])");
    EXPECT_EQ(corners_swept(yard).size(), rounds.size());
    EXPECT_EQ(first_failure(yard), "none");
}

TEST(AFinishedPath, IsBegunAgainFromItsFirstPoint) {
    Session yard = patrol(false, 0, {0, 0});
    ASSERT_TRUE(yard.run_until(25, [&] { return yard.fact("me", "swept") == 1; }));
    ASSERT_TRUE(yard.world.mind(yard.handle("me"))->set({"swept", false}));
    EXPECT_EQ(corners_swept(yard).size(), rounds.size());
}

}  // namespace
}  // namespace ploy::test
