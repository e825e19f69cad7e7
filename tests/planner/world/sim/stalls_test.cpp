#include "walks.hpp"

// Movements that could stand still, or go on for ever, with nothing to show for it.
namespace ploy::test {
namespace {

const std::string long_wall = R"("objects": [{"kind": "wall", "points": [[5, -6], [5, 6]]}])";
const std::string cage = R"("objects": [{"kind": "room", "size": [4, 4]}])";

std::string with_dummy_at(const std::string& position, const std::string& scenery = R"("objects": [])") {
    return scenery + R"(, "spawns": [{"name": "me"}, {"name": "it", "agent": "dummy", "position": )" + position + "}]";
}

/// `me` has one action with these members, which it does once. `more` are further members of the scene.
Session one_action(const std::string& members, const std::string& more = R"("objects": [])") {
    return Session(
        R"("facts": [{"name": "finished", "type": "bool"}], "goals": [{"name": "finish", "conditions": ["finished"]}],
        "actions": [{"name": "act", "effects": ["finished = true"], )" +
        members + R"(}], "scenes": [{"name": "s", "spawns": [{"name": "me"}], )" + more + "}]");
}

TEST(SideBySide, AnEndlessStrategyDoesNotSpoilAnothersWayOrItsPatience) {
    for (const char* other : {R"({"strategy": "flee", "position": [50, 1]})",
                              R"({"strategy": "follow_path", "loop": true, "points": [[0, 0], [12, 0]]})",
                              R"({"strategy": "follow_leader", "position": [-9, 0]})"}) {
        const std::string mover = R"({"do": {"strategy": "move_to", "position": [40, 0], "within": 1}})";
        const std::string rest = joined(R"({"weight": 0.1, "do": )", other, "}");
        for (const std::string& both : {joined(mover, ", ", rest), joined(rest, ", ", mover)}) {
            Session walk = Session::doing(R"({"strategy": "blend", "of": [)" + both + "]}", long_wall);
            EXPECT_TRUE(finishes(walk, 15)) << both;
        }
    }
}

TEST(SideBySide, AvoidingObstaclesDoesNotKeepAPathOutOfADoor) {
    Session walk = Session::doing(
        R"({"strategy": "priority", "of": [{"strategy": "avoid_obstacles"}, {"strategy": "move_to", "position": [10, 3]}]})",
        R"("objects": [{"kind": "wall", "thickness": 0, "points": [[5, 0.6], [5, 90]]},
                       {"kind": "wall", "thickness": 0, "points": [[5, -0.6], [5, -90]]}])");
    EXPECT_TRUE(finishes(walk, 8));
}

TEST(HoldingAPlace, EachStrategyGoesRoundAWallThatStallsIt) {
    for (const char* strategy :
         {R"("follow_leader")", R"("offset_pursuit")", R"("keep_distance", "min": 1, "max": 2)", R"("orbit")",
          R"("interpose", "share": 0.9)", R"("contain", "position": [12, 0], "radius": 3)",
          R"("roam", "position": [12, 0], "outer": 2)"}) {
        Session escort = Session::doing(joined(R"({"strategy": )", strategy, "}"), with_dummy_at("[12, 0]", long_wall));
        EXPECT_TRUE(escort.run_until(20, [&] { return escort.gap("me", "it") < 4; })) << strategy;
    }
}

TEST(HoldingAPlace, AnOrbitGoesOnPastARock) {
    Session orbit = Session::doing(R"({"strategy": "orbit", "position": [0, 5], "radius": 5})",
                                   R"("objects": [{"kind": "box", "position": [5, 5], "size": [5, 1]}])");
    EXPECT_TRUE(orbit.run_until(15, [&] { return orbit["me"].position.x < -4; }));
}

TEST(HoldingAPlace, AnActionsTimeStartsOnceItHasGotToItsTarget) {
    for (const char* strategy : {R"("orbit", "radius": 2)", R"("keep_distance", "min": 1, "max": 2)"}) {
        const std::string action = joined(
            R"("target": {"kind": "point", "position": [30, 0]}, "duration": 1, "do": {"strategy": )", strategy, "}");
        Session far = one_action(action, long_wall);
        ASSERT_TRUE(finishes(far, 15)) << strategy;
        EXPECT_TRUE(near(far["me"].position, {30, 0, 0}, 3));
        Session caged = one_action(action, cage);
        caged.run(5);
        EXPECT_EQ(first_failure(caged), "no_path");
    }
}

TEST(Hopeless, AnAttackThatCannotReachFromTouchingFails) {
    Session fight(
        R"("actions": [{"name": "act", "do": {"strategy": "beam", "range": 1}}], "goals": [{"name": "g", "perform": ["act"]}],
        "agents": [{"name": "big", "stats": {"radius": 1.5, "max_speed": 4}, "body": [{"kind": "solid"}]},
                   {"name": "post", "goals": [], "stats": {"max_speed": 0}, "body": [{"kind": "solid"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}, {"name": "it", "agent": "post", "position": [6, 0]}]}])");
    fight.run_seconds(14);
    EXPECT_LT(fight.gap("me", "it"), 2.1F);
    EXPECT_EQ(first_failure(fight), "no_progress");
}

TEST(Hopeless, AFleeGoesOnToItsBeyondWhateverItsRange) {
    Session run = Session::doing(R"({"strategy": "flee", "range": 4, "beyond": 12})", with_dummy_at("[1, 0]"));
    EXPECT_TRUE(finishes(run, 5));
}

TEST(Hopeless, ATimedPhaseAndAnEndlessApproachFailInACage) {
    Session phase = Session::doing(
        R"({"strategy": "phases", "phases": [{"duration": 2, "do": {"strategy": "move_to", "position": [9, 0]}}]})",
        cage);
    phase.run(5);
    EXPECT_EQ(first_failure(phase), "no_path");
    Session endless = Session::doing(R"({"strategy": "arrive", "position": [9, 0], "endless": true})", cage);
    endless.run_seconds(9);
    EXPECT_EQ(first_failure(endless), "no_progress");
}

TEST(Hopeless, AnIdleWithNoWaySaysSoOnce) {
    Session idler(R"("agents": [{"name": "a", "idle": {"strategy": "move_to", "position": [9, 0]}}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}], )" +
                  cage + "}]");
    idler.run_seconds(5);
    EXPECT_EQ(idler.count({{"event", "idle"}, {"cause", "no_path"}}), 1U);
}

TEST(Hopeless, PatienceOutlastsInterruptions) {
    Session stuck(R"("facts": [{"name": "there", "type": "bool"}, {"name": "itch", "type": "bool"}],
        "actions": [{"name": "go", "effects": ["there = true"], "do": {"strategy": "seek", "position": [9, 0]}},
                    {"name": "scratch", "effects": ["itch = false"], "duration": 0.2}],
        "goals": [{"name": "ease", "priority": 2, "conditions": ["not itch"]}, {"name": "arrive", "conditions": ["there"]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}], )" +
                  cage + "}]");
    for (int round = 0; round < 3; ++round) {
        stuck.run_seconds(3);
        ASSERT_TRUE(stuck.world.mind(stuck.handle("me"))->set({"itch", true}));
    }
    EXPECT_EQ(first_failure(stuck), "no_progress");
}

/// `it` circles in a pen round (12, 0).
Session pen(const std::string& strategy, int tick_rate) {
    return Session(joined(
        R"("facts": [{"name": "finished", "type": "bool"}], "goals": [{"name": "finish", "conditions": ["finished"]}],
        "actions": [{"name": "act", "effects": ["finished = true"], "do": )",
        strategy, R"(}], "agents": [{"name": "a"}, {"name": "pony", "goals": [], 
                                   "idle": {"strategy": "orbit", "position": [12, 0], "radius": 2}}],
        "scenes": [{"name": "s", "objects": [{"kind": "room", "position": [12, 0], "size": [7, 7]}], "tick_rate": )",
        tick_rate, R"(, "spawns": [{"name": "me"}, {"name": "it", "agent": "pony", "position": [14, 0]}]}])"));
}

TEST(APennedTarget, IsReachedWithinAtAnyTickRateAndPursuedInVain) {
    for (const int rate : {10, 30, 144}) {
        Session visit = pen(R"({"strategy": "move_to", "within": 6})", rate);
        EXPECT_TRUE(finishes(visit, 5)) << rate;
        Session chase = pen(R"({"strategy": "pursue"})", rate);
        chase.run_seconds(20);
        EXPECT_EQ(first_failure(chase), "no_progress") << rate;
    }
}

TEST(APatrol, PassesByACornerThatIsInsideARock) {
    Session patrol = Session::doing(R"({"strategy": "follow_path", "points": [[0, 0], [10, 0], [10, 10]]})",
                                    R"("objects": [{"kind": "rock", "position": [10, 0], "radius": 2}])");
    EXPECT_TRUE(finishes(patrol, 12));
}

TEST(Avoidance, In3DHeedsNothingFarAboveOrBelow) {
    Session flight =
        Session::doing(R"({"strategy": "move_to", "position": [10, 0, 0]})",
                       R"("dimensions": 3, "objects": [{"kind": "rock", "position": [10, 0, -20], "radius": 3}],
           "spawns": [{"name": "me"}, {"name": "it", "agent": "dummy", "position": [10, 0, 20]}])",
                       R"("body": [{"kind": "avoidance"}])");
    EXPECT_TRUE(finishes(flight, 4));
}

TEST(Crowding, AWalkerGoesRoundGiants) {
    Session walk(R"("facts": [{"name": "there", "type": "bool"}], "goals": [{"name": "go", "conditions": ["there"]}],
        "actions": [{"name": "act", "effects": ["there = true"], "do": {"strategy": "move_to", "position": [20, 0]}}],
        "agents": [{"name": "ant", "stats": {"radius": 0.3, "max_speed": 4}, "body": [{"kind": "solid"}]},
                   {"name": "giant", "goals": [], "stats": {"radius": 5, "max_speed": 0}, "body": [{"kind": "solid"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}, {"name": "a", "agent": "giant", "position": [10, 5]},
                                            {"name": "b", "agent": "giant", "position": [10, -5]}]}])");
    EXPECT_TRUE(finishes(walk, 20));
}

TEST(Crowding, AGroupSettlesRoundOnePointIfThatIsNearEnough) {
    for (const char* body : {"solid", "avoidance"}) {
        Session group = Session::doing(R"({"strategy": "move_to", "position": [10, 0], "as_near_as_possible": true})",
                                       R"("spawns": [{"name": "me", "count": 20, "spread": 4}])",
                                       joined(R"("body": [{"kind": ")", body, R"("}])"));
        group.run_seconds(25);
        EXPECT_EQ(group.count({{"event", "finish"}}), 20U) << body;
        for (std::size_t i = 0; i < 20; ++i) EXPECT_TRUE(near(group.world.agent_at(i).position, {10, 0, 0}, 7)) << body;
    }
}

TEST(UnreachableThings, ArePassedOverQuicklyWhateverTheBackOffOrCooldown) {
    for (const char* key : {R"("backoff": 0)", R"("backoff": 1)", R"("cooldown": 20)"}) {
        Session fetch = one_action(
            joined(R"("target": {"kind": "nearest", "tag": "coin"}, "do": {"strategy": "pick_up"}, )", key),
            R"("objects": [{"kind": "room", "position": [6, 0], "size": [6, 6]}, {"kind": "pickup", "tag": "coin", "position": [-14, 0]},
                           {"kind": "pickup", "tag": "coin", "position": [6, 0], "count": 40, "spread": 2}])");
        EXPECT_TRUE(fetch.run_until(8, [&] { return fetch.fact("me", "finished") == 1; })) << key;
    }
}

}  // namespace
}  // namespace ploy::test
