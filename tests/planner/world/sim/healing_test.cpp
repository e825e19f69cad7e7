#include <gtest/gtest.h>

#include "ploy/core/text.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

/// `me` heals once. It and `friend`, at (8, 0), have each lost 30 of the arm's 40 and 10 of the legs' 100.
Session sick_bay(const std::string& action, const std::string& scene = "") {
    const std::string hurt = R"(, "damage": {"arm": 30, "legs": 10}})";
    return Session(R"("facts": [{"name": "kits", "type": "int", "min": 0, "initial": 1}],
        "actions": [{"name": "tend", "effects": ["kits -= 1"], )" +
                   action + R"(}],
        "goals": [{"name": "help", "conditions": ["kits == 0"]}],
        "parts": [{"name": "arm", "health": 40, "states": [{"name": "whole", "above": 0.5}, {"name": "hurt"}]},
                  {"name": "legs", "health": 100, "states": [{"name": "whole"}]}],
        "agents": [{"name": "medic", "slots": [{"name": "arm", "part": "arm"}, {"name": "legs", "part": "legs"}]},
                   {"name": "patient", "goals": [], "body": [{"kind": "mortal", "health": 50}],
                    "slots": [{"name": "arm", "part": "arm"}, {"name": "legs", "part": "legs"}]}],
        "scenes": [{"name": "bay", "spawns": [{"name": "me"}, {"name": "friend", "agent": "patient", "position": [8, 0]}],
                    "events": [{"tick": 0, "agent": "me")" +
                   hurt + R"(, {"tick": 0, "agent": "friend")" + hurt + "]" + scene + "}]");
}

TEST(Healing, MendsTheMostDamagedPartsInTurnAndNeverOverfills) {
    for (const auto& [amount, arm, legs] : {std::tuple{15, 25, 90}, {35, 40, 95}, {900, 40, 100}}) {
        Session bay = sick_bay(R"("do": {"strategy": "heal", "amount": )" + std::to_string(amount) + "}");
        bay.run(5);
        EXPECT_EQ(bay.health("me", "arm"), arm);
        EXPECT_EQ(bay.health("me", "legs"), legs);
        EXPECT_EQ(bay.count({{"event", "heal"}, {"agent", "me"}, {"slot", "arm"}, {"amount", std::min(amount, 40)}}),
                  1U);
        EXPECT_EQ(bay["me"].parts[0].state.index(), 0U);
    }
}

TEST(Healing, GoesToAnotherAgentAndTendsItForItsTimeAtAnyTickRate) {
    for (const int rate : {10, 60, 144}) {
        Session bay = sick_bay(R"("target": {"kind": "nearest", "tag": "patient"},
                                  "do": {"strategy": "heal", "slot": "legs", "amount": 4, "time": 2})",
                               R"(, "tick_rate": )" + std::to_string(rate));
        ASSERT_TRUE(bay.run_until(9, [&] { return bay.gap("me", "friend") < 1.45; })) << rate;
        bay.run_seconds(1.7);
        EXPECT_EQ(bay.health("friend", "legs"), 90);
        bay.run_seconds(1);
        EXPECT_EQ(bay.health("friend", "legs"), 94);
        EXPECT_EQ(bay.health("friend", "arm"), 10);
        EXPECT_EQ(bay.health("me", "legs"), 90);
        EXPECT_EQ(bay.count({{"event", "heal"}, {"agent", "friend"}, {"by", "me"}}), 1U);
    }
}

TEST(Healing, AtAPlaceOrWithSelfHealsTheAgentItself) {
    for (const char* action :
         {R"("target": {"kind": "point", "position": [0, 6]}, "do": {"strategy": "heal"})",
          R"("target": {"kind": "nearest", "tag": "patient"}, "do": {"strategy": "heal", "self": true})"}) {
        Session bay = sick_bay(action);
        bay.run_seconds(6);
        EXPECT_GT(glm::length(bay["me"].position), 5);
        EXPECT_EQ(bay.health("me", "arm"), 20);
        EXPECT_EQ(bay.health("friend", "arm"), 10);
    }
}

TEST(Healing, GivesBackWhatHitsTookFromAnAgentWithoutParts) {
    Session fight(R"("facts": [{"name": "hurt", "type": "bool", "sense": {"kind": "health", "below": 30}}],
        "actions": [{"name": "bandage", "effects": ["hurt = false"], "do": {"strategy": "heal", "amount": 20}},
                    {"name": "zap", "do": {"strategy": "beam", "damage": 10}}],
        "goals": [{"name": "well", "conditions": ["not hurt"]}, {"name": "harm", "perform": ["zap"]}],
        "agents": [{"name": "troll", "goals": ["well"], "body": [{"kind": "mortal", "health": 50}]},
                   {"name": "turret", "goals": ["harm"]}],
        "scenes": [{"name": "pit", "spawns": [{"name": "troll", "position": [4, 0]}, {"name": "gun", "agent": "turret"}]}])");
    fight.run_seconds(20);
    EXPECT_GT(fight.count({{"event", "hit"}}), 20U);
    EXPECT_FALSE(fight["troll"].destroyed);
}

}  // namespace
}  // namespace ploy::test
