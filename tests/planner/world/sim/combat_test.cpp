#include <algorithm>

#include "session.hpp"

namespace ploy::test {
namespace {

/// `me` attacks once, spending a shell. Its mate and the `others` are dummies, or `runner`s that cross upwards.
Session attacking(const std::string& strategy, const std::string& others, const std::string& scene = "",
                  const std::string& stats = "") {
    return Session(R"(
        "facts": [{"name": "shells", "type": "int", "min": 0, "max": 1, "initial": 1},
                  {"name": "frozen", "type": "bool", "sense": {"kind": "affected", "name": "ice"}},
                  {"name": "smarting", "type": "bool", "sense": {"kind": "since_hit", "below": 1}}],
        "actions": [{"name": "attack", "effects": ["shells -= 1"], "do": )" +
                   strategy + R"(},
                    {"name": "run", "do": {"strategy": "match_velocity", "velocity": [0, 3]}}],
        "goals": [{"name": "spend", "conditions": ["shells == 0"]}, {"name": "jog", "perform": ["run"]}],
        "parts": [{"name": "small", "health": 100, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]},
                  {"name": "large", "health": 300, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]}],
        "agents": [{"name": "attacker", "goals": ["spend"], "stats": {)" +
                   stats + R"(}},
            {"name": "dummy", "goals": [], "slots": [{"name": "head", "part": "small"}, {"name": "hull", "part": "large"}],
             "body": [{"kind": "mortal", "when": "head == gone"}]},
            {"name": "tank", "goals": [], "stats": {"armour": 1}, "slots": [{"name": "hull", "part": "large"}]},
            {"name": "runner", "goals": ["jog"], "slots": [{"name": "hull", "part": "large"}]}],
        "scenes": [{"name": "range", "spawns": [{"name": "me", "team": "us"}, )" +
                   others + "]" + scene + "}]");
}

const std::string dummy = R"({"name": "foe", "agent": "dummy", "position": [6, 0]})";

std::size_t hits_on(const Session& session, const char* victim) {
    return session.count({{"event", "hit"}, {"agent", victim}});
}

TEST(Combat, AStrikeClosesInAndHitsThePartAimedAt) {
    Session session = attacking(R"({"strategy": "strike", "damage": 30, "aim_at": "head"})", dummy);
    ASSERT_TRUE(session.run_until(4, [&] { return hits_on(session, "foe") == 1; }));
    EXPECT_LE(session.gap("me", "foe"), 1.8F);
    EXPECT_EQ(session.health("foe", "head"), 70);
    EXPECT_EQ(session.health("foe", "hull"), 300);
    EXPECT_EQ(session.fact("foe", "smarting"), 1);
    EXPECT_EQ(session.world.shots().at(0).shape, sim::ShotView::Shape::hitbox);
    session.run_seconds(2);
    EXPECT_EQ(session.count({{"event", "hit"}, {"by", "me"}, {"slot", "head"}, {"damage", 30}}), 1U);
    EXPECT_TRUE(session.world.shots().empty());
}

TEST(Combat, EffectsAreAppliedWhenTheShotLeavesTheGun) {
    Session session =
        attacking(R"({"strategy": "shoot", "windup": 0.5, "recover": 1, "speed": 5, "damage": "7 * shells"})", dummy);
    session.run(29);
    EXPECT_EQ(session.fact("me", "shells"), 1);
    session.run(1);
    EXPECT_EQ(session.fact("me", "shells"), 0);
    session.run_seconds(2);
    EXPECT_EQ(session.first({{"event", "finish"}}), 89);
    EXPECT_NEAR(static_cast<double>(session.first({{"event", "hit"}, {"damage", 7}})), 29 + 5.4 / 5 * 60, 1.5);
}

TEST(Combat, ABeamHitsOnlyTheFirstEnemyAndPassesThroughFriends) {
    const std::string line = R"({"name": "mate", "agent": "dummy", "team": "us", "position": [3, 0]}, )" + dummy +
                             R"(, {"name": "behind", "agent": "dummy", "position": [8, 0]})";
    Session careful = attacking(R"({"strategy": "beam"})", line);
    careful.run_seconds(1);
    EXPECT_EQ(hits_on(careful, "foe"), 1U);
    EXPECT_EQ(careful.count({{"event", "hit"}}), 1U);

    Session careless = attacking(R"({"strategy": "beam", "friendly_fire": true})", line);
    careless.run_seconds(1);
    EXPECT_EQ(hits_on(careless, "mate"), 1U);
    EXPECT_EQ(hits_on(careless, "foe"), 0U);
}

TEST(Combat, AnAttackerGoesRoundCoverAndAWallStopsAShot) {
    const std::string wall = R"(, "objects": [{"kind": "wall", "points": [[3, -2], [3, 2]]}])";
    Session flanking = attacking(R"({"strategy": "beam"})", dummy, wall);
    ASSERT_TRUE(flanking.run_until(4, [&] { return hits_on(flanking, "foe") == 1; }));
    EXPECT_GT(std::abs(flanking["me"].position.y), 2);

    Session stray = attacking(R"({"strategy": "shoot", "position": [2, 0]})", dummy, wall);
    stray.run_seconds(2);
    EXPECT_EQ(stray.fact("me", "shells"), 0);
    EXPECT_EQ(hits_on(stray, "foe"), 0U);
}

TEST(Combat, ShotsLeadTheirTargetAndFastOnesDoNotSkipIt) {
    const auto hits = [](const std::string& parameters) {
        Session session = attacking(R"({"strategy": "shoot", )" + parameters + "}",
                                    R"({"name": "foe", "agent": "runner", "position": [6, -2], "velocity": [0, 3]})");
        session.run_seconds(2);
        return hits_on(session, "foe");
    };
    EXPECT_EQ(hits(R"("speed": 8)"), 1U);
    EXPECT_EQ(hits(R"("speed": 8, "lead": false)"), 0U);
    EXPECT_EQ(hits(R"("speed": 5000)"), 1U);
}

TEST(Combat, ABlastHitsAllNearItThatHaveNoCover) {
    Session session = attacking(R"({"strategy": "shoot", "blast": 2.5})", dummy + R"(,
        {"name": "beside", "agent": "dummy", "position": [6.5, 2]}, {"name": "covered", "agent": "dummy", "position": [6.5, -2]},
        {"name": "far", "agent": "dummy", "position": [10, 0]})",
                                R"(, "objects": [{"kind": "wall", "points": [[4, -1], [8, -1]]}])");
    session.run_seconds(2);
    EXPECT_EQ(hits_on(session, "foe"), 1U);
    EXPECT_EQ(hits_on(session, "beside"), 1U);
    EXPECT_EQ(session.count({{"event", "hit"}}), 2U);
}

TEST(Combat, ALastingAreaHitsEachNewcomerOnce) {
    Session session = attacking(R"({"strategy": "burst", "position": [0, 0], "radius": 2, "duration": 4})",
                                R"({"name": "foe", "agent": "runner", "position": [1, -7], "velocity": [0, 3]})");
    session.run_seconds(5);
    EXPECT_EQ(hits_on(session, "foe"), 1U);
    EXPECT_GT(session.first({{"event", "hit"}}), 80);
}

TEST(Combat, UnaimedHitsFallOnPartsBySize) {
    Session session = attacking(R"({"strategy": "shoot", "count": 100, "damage": 0.5})", dummy);
    session.run_seconds(1);
    EXPECT_NEAR(static_cast<double>(session.count({{"slot", "hull"}})), 75, 12);
    EXPECT_EQ(session.health("foe", "head") + session.health("foe", "hull"), 350);
}

TEST(Combat, DamageScaleAndArmourScaleDamage) {
    Session session = attacking(R"({"strategy": "beam", "damage": 10})",
                                R"({"name": "foe", "agent": "tank", "position": [6, 0]})", "", R"("damage_scale": 3)");
    session.run_seconds(1);
    EXPECT_EQ(session.health("foe", "hull"), 285);
}

TEST(Combat, ADestroyedAgentIsAWreckAndItsTeamHasLost) {
    Session session = attacking(R"({"strategy": "beam", "damage": 100, "aim_at": "head"})", dummy);
    EXPECT_FALSE(session.world.decided());
    session.run_seconds(1);
    EXPECT_EQ(session.first({{"event", "destroyed"}, {"agent", "foe"}, {"by", "me"}}),
              session.first({{"event", "hit"}}));
    EXPECT_TRUE(session["foe"].destroyed);
    EXPECT_EQ(session.world.winner(), "us");
}

TEST(Combat, AFrozenAgentStandsAndThenResumes) {
    Session session =
        attacking(R"({"strategy": "beam", "damage": 0, "effect": {"name": "ice", "duration": 1, "stun": true}})",
                  R"({"name": "foe", "agent": "runner", "position": [6, 0]})");
    ASSERT_TRUE(session.run_until(1, [&] { return session.fact("foe", "frozen") == 1; }));
    const Vec where = session["foe"].position;
    session.run(59);
    EXPECT_EQ(session["foe"].position, where);
    session.run(60);
    const std::int64_t struck = session.first({{"event", "effect"}, {"name", "ice"}, {"duration", 1}});
    EXPECT_EQ(session.first({{"agent", "foe"}, {"event", "cancel"}}), struck);
    EXPECT_EQ(session.first({{"event", "effect_over"}}), struck + 60);
    EXPECT_EQ(session.count({{"tick", struck + 60}, {"agent", "foe"}, {"event", "start"}}), 1U);
    EXPECT_NEAR(session["foe"].velocity.y, 3, 0.05);
}

TEST(Combat, ABoostScalesStatsForAWhile) {
    Session session = Session::doing(R"({"strategy": "boost", "effect": {"name": "dash", "duration": 2, "scale": 2,
                                                                          "stats": ["max_speed", "max_acceleration"]}})",
                                     "", R"("idle": {"strategy": "seek", "position": [99, 0]})");
    session.run_seconds(1.5);
    EXPECT_NEAR(session["me"].velocity.x, 8, 0.05);
    session.run_seconds(1);
    EXPECT_NEAR(session["me"].velocity.x, 4, 0.01);
}

TEST(Combat, AnAgentThatCannotReachItsTargetFailsRatherThanWaits) {
    for (const char* stats : {R"("max_speed": 0)", R"("max_acceleration": 0)"}) {
        Session session = attacking(R"({"strategy": "strike"})", dummy, "", stats);
        session.run(5);
        EXPECT_EQ(session.first({{"event", "fail"}}), 0) << stats;
    }
}

TEST(Combat, BeingHitFromBehindMakesAnAgentLookThatWay) {
    Session session(R"(
        "agents": [{"name": "sniper", "idle": {"strategy": "beam", "damage": 0, "windup": 1}},
                   {"name": "guard", "stats": {"sight_range": 20, "field_of_view": 90},
                    "idle": {"strategy": "face", "target": {"kind": "enemy"}}}],
        "scenes": [{"name": "s", "spawns": [{"name": "sniper"}, {"name": "guard", "agent": "guard", "position": [6, 0]}]}])");
    session.run(55);
    EXPECT_TRUE(near(session["guard"].forward, {1, 0, 0}, 1e-3F));
    session.run(90);
    EXPECT_TRUE(near(session["guard"].forward, {-1, 0, 0}, 0.05F));
}

}  // namespace
}  // namespace ploy::test
