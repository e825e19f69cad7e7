#include <gtest/gtest.h>

#include <array>

#include "session.hpp"

// Shared facts, jobs, channels and perception, where they meet in a scene.
namespace ploy::test {
namespace {

TEST(Teamwork, ASensedFactStaysTrueAsOneMemberTakesOverFromAnother) {
    Session watch(R"("facts": [{"name": "alarm", "type": "bool", "shared": true, "sense": {"kind": "confidence"}}],
        "agents": [{"name": "guard", "perception": {"memory": 3}}],
        "scenes": [{"name": "yard", "spawns": [{"name": "Ann", "team": "us"}, {"name": "Bob", "team": "us", "position": [50, 0]}],
            "events": [{"tick": 10, "noise": {"position": [1, 0], "loudness": 5}},
                       {"tick": 120, "noise": {"position": [51, 0], "loudness": 5}}]}])");
    watch.run(12);
    watch.run(280, [&] { ASSERT_EQ(watch.fact("Ann", "alarm"), 1) << watch.world.ticks(); });
    watch.run(20);
    EXPECT_EQ(watch.fact("Ann", "alarm"), 0);
}

TEST(Teamwork, AnEventSetsAGroupsSharedNumberOnce) {
    Session squad(R"("facts": [{"name": "grenades", "type": "int", "min": 0, "initial": 3, "shared": true},
                               {"name": "ready", "type": "bool"}],
        "scenes": [{"name": "yard", "spawns": [{"name": "squad", "count": 4}],
                    "events": [{"tick": 10, "agent": "squad", "set": {"grenades": 5, "ready": true}}]}])");
    squad.run(12);
    EXPECT_EQ(squad.fact("squad#4", "grenades"), 5);
    EXPECT_EQ(squad.fact("squad#4", "ready"), 1);
}

TEST(Teamwork, SpawnsThatWouldShareButHaveNoTeamAreWarnedOf) {
    const Session camp(R"("facts": [{"name": "wood", "type": "int", "shared": true}],
        "scenes": [{"name": "camp", "spawns": [{"name": "Ann"}, {"name": "Bob"}]}])");
    model::Document document = camp.world.document();
    EXPECT_TRUE(mentions(check_simulation(document).at(0).message, "give them a `team`"));
    document.scenes[0].spawns[0].team = "us";
    EXPECT_TRUE(check_simulation(document).empty());
}

TEST(Teamwork, AShoutGoesAsFarWhateverTheOrderOfTheSpawns) {
    const std::string near = R"({"name": "a", "team": "us"}, {"name": "b", "team": "us", "position": [10, 0]})";
    const std::string far = R"({"name": "c", "team": "us", "position": [20, 0]})";
    const std::array orders{near + ',' + far, far + ',' + near};
    for (const std::string& spawns : orders) {
        Session line(R"("facts": [{"name": "knows", "type": "bool", "sense": {"kind": "confidence"}}],
            "actions": [{"name": "call", "tell": true, "noise": 12, "duration": 1, "cooldown": 50}],
            "goals": [{"name": "report", "perform": ["call"]}], "agents": [{"name": "guard", "perception": {}}],
            "scenes": [{"name": "yard", "events": [{"tick": 10, "noise": {"position": [0, 1], "loudness": 3}}], "spawns": [)" +
                     spawns + "]}]");
        line.run(90);
        EXPECT_EQ(line.fact("b", "knows"), 1);
        EXPECT_EQ(line.fact("c", "knows"), 0);
    }
}

/// Ann has the job and lights as she approaches. In that tick, lighting comes to cost Bob so much.
Session contested_job(const std::string& light, int tick, int bobs_cost) {
    Session session(R"("facts": [{"name": "there", "type": "bool"}, {"name": "lit", "type": "bool"},
                                 {"name": "effort", "type": "float", "initial": 10}],
        "actions": [{"name": "approach", "uses": ["legs"], "duration": 5, "effects": ["there = true"]},
                    {"name": "light", "uses": ["hands"], "cost": "effort", "duration": 5, "effects": ["lit = true"])" +
                    light + R"(}],
        "goals": [{"name": "job", "max_agents": 1, "conditions": ["there", "lit"]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "Ann", "team": "us"}, {"name": "Bob", "team": "us", "set": {"effort": 20}}],
                    "events": [{"agent": "Bob", "tick": )" +
                    std::to_string(tick) + R"(, "set": {"effort": )" + std::to_string(bobs_cost) + "}}]}]");
    session.run(290);
    return session;
}

TEST(Teamwork, AnEarlyStepCountsForItsHoldersHoldOnAJob) {
    const auto bob_starts = [](const Session& session) {
        return session.count({{"agent", "Bob"}, {"event", "start"}}) > 0;
    };
    EXPECT_FALSE(bob_starts(contested_job(R"(, "interruptible": false)", 60, 1))) << "it is locked";
    EXPECT_FALSE(bob_starts(contested_job("", 240, 7))) << "it is nearly done";
    const Session lost = contested_job("", 60, 1);
    EXPECT_TRUE(bob_starts(lost));
    EXPECT_EQ(lost.count({{"agent", "Ann"}, {"event", "cancel"}, {"cause", "outbid"}}), 2U);
}

TEST(Teamwork, ALowerGoalGivesUpItsChannelOnceItHasNoPlan) {
    Session day(R"("facts": [{"name": "stock", "type": "bool", "initial": true}, {"name": "there", "type": "bool"},
                             {"name": "fed", "type": "bool"}],
        "actions": [{"name": "aim", "uses": ["hands"], "duration": 100}, {"name": "stroll", "uses": ["legs"], "duration": 5},
                    {"name": "walk", "uses": ["legs"], "duration": 30, "effects": ["there = true"]},
                    {"name": "eat", "uses": ["mouth"], "preconditions": ["there", "stock"], "effects": ["fed = true"]}],
        "goals": [{"name": "guard", "priority": 3, "perform": ["aim"]}, {"name": "dine", "priority": 2, "conditions": ["fed"]},
                  {"name": "idle", "perform": ["stroll"]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "me"}], "events": [{"tick": 10, "agent": "me", "set": {"stock": false}}]}])");
    day.run(20);
    EXPECT_EQ(day.first({{"event", "cancel"}, {"action", "walk"}}), 10);
    EXPECT_EQ(day.first({{"event", "start"}, {"action", "stroll"}}), 10);
}

TEST(Teamwork, NoOneDropsItsChoppingForAnothersLogOrWorksOnWithoutOne) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Session camp(R"("facts": [{"name": "wood", "type": "int", "min": 0, "shared": true, "initial": 1}],
            "thing_types": [
              {"name": "fire", "facts": [{"name": "lit", "type": "bool"}],
               "actions": [{"name": "light", "duration": 3, "effects": ["wood -= 1", "self.lit = true"]}],
               "goals": [{"name": "warm", "max_agents": 1, "conditions": ["self.lit"]}]},
              {"name": "tree", "actions": [{"name": "chop", "duration": 2, "effects": ["wood += 1"]}]}],
            "scenes": [{"name": "camp", "spawns": [{"name": "camper", "count": 3}],
                        "things": [{"name": "pit", "type": "fire", "count": 10, "position": [10, 0]},
                                   {"name": "oak", "type": "tree", "position": [-10, 0]}]}])",
                     {.seed = seed});
        const auto all_lit = [&] {
            const Things& things = camp.world.things();
            for (int i = 1; i <= 10; ++i) {
                if (things.get(*things.find("pit#" + std::to_string(i)), "lit") == 0) return false;
            }
            return true;
        };
        // Three who each fetch their own wood take 55 s.
        EXPECT_TRUE(camp.run_until(70, all_lit));
        EXPECT_EQ(camp.count({{"event", "cancel"}, {"action", "oak.chop"}, {"cause", "replaced"}}), 0U);
    }
}

TEST(Teamwork, AMedicsEffectOnlyPredictsWhatThePatientSenses) {
    Session ward(
        R"("facts": [{"name": "hurt", "type": "bool", "sense": {"kind": "health", "fraction": true, "below": 0.99}}],
        "parts": [{"name": "flesh", "states": [{"name": "sound"}]}],
        "thing_types": [{"name": "person", "facts": [{"name": "hurt", "type": "bool"}],
            "actions": [{"name": "tend", "duration": 0.5, "effects": ["self.hurt = false"], "max_tries": 2}],
            "goals": [{"name": "save", "conditions": ["not self.hurt"]}]}],
        "agents": [{"name": "medic"}, {"name": "skier", "is": "person", "knows": [], "slots": [{"name": "body", "part": "flesh"}]}],
        "scenes": [{"name": "slope", "spawns": [{"name": "medic"}, {"name": "Ann", "agent": "skier", "position": [1, 0]}],
                    "events": [{"tick": 0, "agent": "Ann", "damage": {"body": 70}}]}])");
    ward.run(2);
    ward.run(120, [&] { ASSERT_EQ(ward.world.things().get(*ward.world.things().find("Ann"), "hurt"), 1); });
    EXPECT_GE(ward.count({{"agent", "medic"}, {"event", "finish"}}), 2U);
}

}  // namespace
}  // namespace ploy::test
