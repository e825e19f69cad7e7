#include <algorithm>

#include "session.hpp"

namespace ploy::test {
namespace {

std::string gatherers(const std::string& spawns, const std::string& objects, bool claim = true) {
    return R"(
        "facts": [{"name": "crates", "type": "int", "min": 0, "max": 9}],
        "actions": [{"name": "fetch", "target": {"kind": "nearest", "tag": "crate"}, "effects": ["crates += 1"],
                     "claim": )" +
           std::string(claim ? "true" : "false") + R"(, "do": {"strategy": "pick_up"}}],
        "goals": [{"name": "stock", "conditions": ["crates >= 1"]}],
        "scenes": [{"name": "yard", "spawns": [)" +
           spawns + R"(], "objects": [)" + objects + "]}]";
}

const std::string two_gatherers = R"({"name": "a", "position": [0, 1]}, {"name": "b", "position": [0, -1]})";

/// `me` has one fact, `x`, with this type and sense. `foe` stands at (6, 0), with a head and a tail.
Session sensing(const std::string& fact, const std::string& stats = "", const std::string& scene = "") {
    return Session(R"("facts": [{"name": "x", )" + fact + R"(}],
        "parts": [{"name": "bit", "health": 40, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]}],
        "agents": [{"name": "watcher", "stats": {)" +
                   stats + R"(}},
                   {"name": "beast", "slots": [{"name": "head", "part": "bit"}, {"name": "tail", "part": "bit"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}, {"name": "foe", "agent": "beast", "position": [6, 0]}])" +
                   scene + "}]");
}

double reading_with_foe_at(Session& session, Vec position) {
    session.world.teleport(session.handle("foe"), position);
    session.run(1);
    return session.fact("me", "x");
}

TEST(Targets, AnActionTravelsToItsTargetAndItsDurationBeginsThere) {
    Session session(R"(
        "facts": [{"name": "rested", "type": "bool"}],
        "actions": [{"name": "sleep", "target": {"kind": "point", "position": [8, 0]}, "duration": 1, "effects": ["rested = true"]}],
        "goals": [{"name": "rest", "conditions": ["rested"]}])");
    ASSERT_TRUE(session.run_until(5, [&] { return session["agent"].position.x >= 7.9F; }));
    const std::int64_t arrived = session.world.ticks();
    session.run_seconds(2);
    EXPECT_NEAR(static_cast<double>(session.first({{"event", "finish"}}) - arrived), 60, 2);
    EXPECT_TRUE(near(session["agent"].position, {8, 0, 0}, 0.1F));
}

TEST(Targets, TravelIsPartOfThePlansCost) {
    const auto first_choice = [](const char* position) {
        Session session(R"(
            "facts": [{"name": "fed", "type": "bool"}],
            "actions": [{"name": "fish", "target": {"kind": "nearest", "tag": "pond"}, "effects": ["fed = true"]},
                        {"name": "pick", "cost": 3, "target": {"kind": "nearest", "tag": "bush"}, "effects": ["fed = true"]}],
            "goals": [{"name": "eat", "conditions": ["fed"]}],
            "scenes": [{"name": "s", "spawns": [{"name": "me", "position": )" +
                        std::string(position) + R"(}], "objects": [
                {"kind": "marker", "tag": "pond", "position": [-10, 0]}, {"kind": "marker", "tag": "bush", "position": [10, 0]}]}])");
        session.run(1);
        return std::string(session.lines({{"event", "start"}}).at(0)["action"].text());
    };
    EXPECT_EQ(first_choice("[0.5, 0]"), "fish");
    EXPECT_EQ(first_choice("[1.5, 0]"), "pick");
}

TEST(Targets, ClaimsSendTwoAgentsToTwoCrates) {
    Session session(gatherers(two_gatherers, R"({"kind": "pickup", "tag": "crate", "position": [4, 0]},
                                                {"kind": "pickup", "tag": "crate", "position": [-9, 0]})"));
    session.run(30);
    EXPECT_GT(session["a"].velocity.x, 1);
    EXPECT_LT(session["b"].velocity.x, -1);
    EXPECT_EQ(session.world.markers().at(0).claimed_by, session.handle("a"));
    EXPECT_EQ(session.world.markers().at(1).claimed_by, session.handle("b"));
    session.run_seconds(4);
    EXPECT_EQ(session.count({{"event", "pickup"}, {"tag", "crate"}}), 2U);
    EXPECT_EQ(session.count({{"event", "cancel"}}) + session.count({{"event", "fail"}}), 0U);
    EXPECT_TRUE(session.world.markers().empty());
}

TEST(Targets, TwoThatReachOneCrateTogetherDoNotBothGetIt) {
    Session session(gatherers(two_gatherers, R"({"kind": "pickup", "tag": "crate", "position": [4, 0]})", false));
    session.run_seconds(4);
    EXPECT_EQ(session.fact("a", "crates") + session.fact("b", "crates"), 1);
}

TEST(Targets, AnAgentWaitsForAPickupToComeBack) {
    Session session(
        gatherers(two_gatherers, R"({"kind": "pickup", "tag": "crate", "position": [2, 0], "respawn": 2})"));
    session.run_seconds(6);
    EXPECT_EQ(session.first({{"agent", "b"}, {"event", "no_plan"}}), 0);
    EXPECT_EQ(session.first({{"agent", "b"}, {"event", "start"}}), session.first({{"event", "pickup"}}) + 120);
    EXPECT_EQ(session.fact("b", "crates"), 1);
}

TEST(Targets, NearestPassesOverAThingToWhichThereIsNoWay) {
    Session session(gatherers(R"({"name": "a"})", R"({"kind": "pickup", "tag": "crate", "position": [4, 0]},
        {"kind": "room", "position": [4, 0], "size": [3, 3]}, {"kind": "pickup", "tag": "crate", "position": [-8, 0]})"));
    ASSERT_TRUE(session.run_until(6, [&] { return session.fact("a", "crates") == 1; }));
    EXPECT_LT(session["a"].position.x, -7);
    EXPECT_EQ(session.count({{"event", "fail"}}), 0U);
}

TEST(Targets, AStrategysOwnNearestPassesOverThoseToo) {
    Session session =
        Session::doing(R"({"strategy": "move_to", "target": {"kind": "nearest", "tag": "crate"}})", R"("objects": [
        {"kind": "pickup", "tag": "crate", "position": [4, 0]}, {"kind": "room", "position": [4, 0], "size": [3, 3]},
        {"kind": "pickup", "tag": "crate", "position": [0, 5]}, {"kind": "room", "position": [0, 5], "size": [3, 3]},
        {"kind": "pickup", "tag": "crate", "position": [-8, 0]}])");
    ASSERT_TRUE(session.run_until(12, [&] { return session.fact("me", "finished") == 1; }));
    EXPECT_LT(session["me"].position.x, -6);
    EXPECT_EQ(session.count({{"event", "fail"}, {"cause", "no_path"}}), 2U);
}

TEST(Targets, LegsThatBreakOnTheWayCancelTheActionAndBringAnotherPlanThatTick) {
    Session session(R"(
        "facts": [{"name": "fed", "type": "bool"}],
        "actions": [{"name": "dine", "target": {"kind": "point", "position": [9, 0]}, "effects": ["fed = true"]},
                    {"name": "order", "cost": 50, "effects": ["fed = true"]}],
        "goals": [{"name": "eat", "conditions": ["fed"]}],
        "parts": [{"name": "feet", "states": [{"name": "intact", "above": 0, "stats": {"max_speed": 4}}, {"name": "broken"}]}],
        "agents": [{"name": "diner", "slots": [{"name": "legs", "part": "feet"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}], "events": [
            {"tick": 5, "agent": "me", "damage": {"legs": 30}}, {"tick": 9, "agent": "me", "repair": {"legs": 10}},
            {"tick": 30, "agent": "me", "set": {"legs": "broken"}}]}])");
    session.run(40);
    EXPECT_EQ(session.first({{"event", "damage"}, {"slot", "legs"}, {"amount", 30}}), 5);
    EXPECT_EQ(session.first({{"event", "repair"}, {"slot", "legs"}, {"amount", 10}}), 9);
    EXPECT_EQ(session.first({{"event", "cancel"}, {"action", "dine"}, {"cause", "out_of_reach"}}), 30);
    EXPECT_EQ(session.first({{"event", "start"}, {"action", "order"}}), 30);
    EXPECT_EQ(session.count({{"event", "fail"}}), 0U);
}

TEST(Targets, AnUnknownSceneInAFileWithNoneSaysSo) {
    EXPECT_TRUE(mentions(mistakes_in(R"("name": "bare")", {.scene = "zzzz"}), "`zzzz`; the file has none"));
}

TEST(Targets, TheGameSuppliesAPlace) {
    Session session(R"(
        "facts": [{"name": "there", "type": "bool"}],
        "actions": [{"name": "go", "target": {"kind": "game"}, "effects": ["there = true"]}],
        "goals": [{"name": "arrive", "conditions": ["there"]}])");
    session.world.mind(session.handle("agent"))->set_target(TargetId(0), Target::at({0, 5, 0}));
    ASSERT_TRUE(session.run_until(4, [&] { return session.fact("agent", "there") == 1; }));
    EXPECT_TRUE(near(session["agent"].position, {0, 5, 0}, 0.1F));
}

TEST(Targets, NearestAgreesWithLookingAtEveryone) {
    // Enough agents for the grid, with a tag that is common and a team that is rare.
    Session session(R"(
        "facts": [{"name": "mate", "type": "float", "sense": {"kind": "distance", "target": {"kind": "nearest", "tag": "many"}}},
                  {"name": "foe", "type": "float", "sense": {"kind": "distance"}},
                  {"name": "crowd", "type": "int", "sense": {"kind": "count", "range": 6}}],
        "scenes": [{"name": "s", "dimensions": 3, "spawns": [{"name": "many", "count": 150, "spread": 20},
                                                             {"name": "few", "count": 5, "spread": 60}]}])");
    session.run(1);
    for (std::size_t i = 0; i < session.world.agent_count(); ++i) {
        const sim::AgentView self = session.world.agent_at(i);
        float mate = 1e6;
        float foe = 1e6;
        int crowd = 0;
        for (std::size_t j = 0; j < session.world.agent_count(); ++j) {
            const sim::AgentView other = session.world.agent_at(j);
            const float gap = glm::distance(self.position, other.position);
            if (i != j && other.team == "many") mate = std::min(mate, gap);
            if (other.team != self.team) foe = std::min(foe, gap);
            crowd += i != j && gap <= 6 ? 1 : 0;
        }
        EXPECT_NEAR(session.fact(self.name, "mate"), mate, 1e-4);
        EXPECT_NEAR(session.fact(self.name, "foe"), foe, 1e-4);
        EXPECT_EQ(session.fact(self.name, "crowd"), crowd);
    }
}

TEST(Senses, BandsChangeOnlyPastTheirMargin) {
    Session session = sensing(R"("type": "enum", "values": ["near", "mid", "far"],
                                 "sense": {"kind": "distance", "bands": [2, 6.2], "margin": 0.5})");
    EXPECT_EQ(reading_with_foe_at(session, {2.2F, 0, 0}), 1) << "the initial value is not clung to";
    EXPECT_EQ(reading_with_foe_at(session, {6.6F, 0, 0}), 1);
    EXPECT_EQ(reading_with_foe_at(session, {6.8F, 0, 0}), 2);
    EXPECT_EQ(reading_with_foe_at(session, {5.8F, 0, 0}), 2);
    EXPECT_EQ(reading_with_foe_at(session, {1, 0, 0}), 0);
}

TEST(Senses, AnEnemysHealthIsRoundedUpIntoSteps) {
    Session session = sensing(R"("type": "int", "min": 0, "max": 3,
                                 "sense": {"kind": "health", "target": {"kind": "enemy"}, "slot": "head", "step": 10})");
    const auto after_damage = [&](double amount) {
        session.world.apply(session.handle("foe"), {.damage = {{"head", amount}}});
        session.run(1);
        return session.fact("me", "x");
    };
    EXPECT_EQ(after_damage(0), 3) << "held to the fact's range";
    EXPECT_EQ(after_damage(20), 2);
    EXPECT_EQ(after_damage(19.5), 1);
    EXPECT_EQ(after_damage(1), 0);
}

TEST(Senses, SightHasARangeAFieldOfViewAndIsBlocked) {
    Session session =
        sensing(R"("type": "bool", "sense": {"kind": "sees"})", R"("sight_range": 8, "field_of_view": 90)",
                R"(, "objects": [{"kind": "rock", "position": [3, 2], "radius": 0.5}])");
    EXPECT_EQ(reading_with_foe_at(session, {6, 0, 0}), 1);
    EXPECT_EQ(reading_with_foe_at(session, {9, 0, 0}), 0);
    EXPECT_EQ(reading_with_foe_at(session, {4, -3.8F, 0}), 1);
    EXPECT_EQ(reading_with_foe_at(session, {3.8F, -4, 0}), 0);
    EXPECT_EQ(reading_with_foe_at(session, {6, 4, 0}), 0);
}

TEST(Senses, AnEnemyIsRememberedWhereItWasLastSeen) {
    Session session = sensing(R"("type": "float", "sense": {"kind": "distance"})", R"("sight_range": 8, "memory": 1)");
    EXPECT_EQ(reading_with_foe_at(session, {6, 0, 0}), 6);
    EXPECT_EQ(reading_with_foe_at(session, {20, 0, 0}), 6);
    session.run(55);
    EXPECT_EQ(session.fact("me", "x"), 6);
    session.run(10);
    EXPECT_EQ(session.fact("me", "x"), 1e6);
}

TEST(Senses, BearingAndClockRead) {
    Session bearing = sensing(R"("type": "float", "sense": {"kind": "bearing"})");
    EXPECT_NEAR(reading_with_foe_at(bearing, {-3, 3, 0}), 135, 0.01);

    Session clock = sensing(R"("type": "bool", "sense": {"kind": "clock", "period": 2, "above": 1})");
    for (const double night : {0, 1, 0, 1}) {
        clock.run(30);
        EXPECT_EQ(clock.fact("me", "x"), night);
        clock.run(30);
    }
}

TEST(Senses, ARoundingThatDoesNotFitItsFactIsAMistake) {
    const auto mistake = [](const std::string& fact) {
        return mistakes_in(R"("facts": [{"name": "x", )" + fact + "}]");
    };
    EXPECT_TRUE(
        mentions(mistake(R"("type": "enum", "values": ["a", "b", "c"], "sense": {"kind": "speed", "bands": [1]})"),
                 "needs the 2 numbers"));
    EXPECT_TRUE(
        mentions(mistake(R"("type": "enum", "values": ["a", "b", "c"], "sense": {"kind": "speed", "bands": [2, 1]})"),
                 "must rise"));
    EXPECT_TRUE(mentions(mistake(R"("type": "int", "sense": {"kind": "speed", "below": 1})"), "is for a bool"));
    EXPECT_TRUE(mentions(mistake(R"("type": "int", "sense": {"kind": "health", "slot": "arm"})"), "`arm`"));
}

}  // namespace
}  // namespace ploy::test
