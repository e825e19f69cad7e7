#include "rig.hpp"

namespace ploy::agent_test {
namespace {

const char* const hopper = R"(
    'facts': [{'name': 'fuel', 'type': 'float', 'min': 0, 'initial': 0.3}, {'name': 'hops', 'type': 'int', 'max': 9}],
    'actions': [{'name': 'hop', 'effects': ['fuel -= 0.1', 'hops += 1']}],
    'goals': [{'name': 'cross', 'conditions': ['hops == 3']}])";

TEST(Decimals, AnAgentSpendsAllOfItsFuelOnOnePlan) {
    Rig rig(hopper);
    rig.run(5);
    EXPECT_EQ(rig.count("plan"), 1);
    EXPECT_EQ(rig.count("finish hop"), 3);
    EXPECT_EQ(rig.get("fuel"), 0);
}

TEST(Decimals, AGamesFloatStandsForTheDecimalThatItWasWrittenAs) {
    Rig rig(hopper);
    const auto fuel = *rig.agent.domain().fact<float>("fuel");
    for (int hundredths = 1; hundredths < 3000; hundredths += 7) {
        ASSERT_TRUE(rig.agent.set(fuel, static_cast<float>(hundredths / 100.0)));
        ASSERT_EQ(rig.get("fuel"), hundredths / 100.0);
    }
}

TEST(Decimals, DamageAndRepairsMeetEachBandExactly) {
    Rig rig(R"('parts': [{'name': 'plate', 'health': 0.7, 'states': [
                   {'name': 'whole', 'above': 0.7}, {'name': 'dented', 'above': 0}, {'name': 'gone'}]}],
               'agents': [{'name': 'knight', 'slots': [{'name': 'front', 'part': 'plate'}]}])");
    const SlotId front = rig.slot("front");
    for (int hit = 1; hit <= 10; ++hit) {
        rig.agent.damage(front, 0.07);
        EXPECT_EQ(rig.value("front"), hit < 3 ? "whole" : hit < 10 ? "dented" : "gone") << hit;
    }
    for (int patch = 1; patch <= 10; ++patch) {
        rig.agent.repair(front, 0.07);
        EXPECT_EQ(rig.value("front"), patch <= 7 ? "dented" : "whole") << patch;
    }
    rig.set("front", "dented");
    EXPECT_EQ(rig.agent.health(front), 0.49);
}

}  // namespace
}  // namespace ploy::agent_test
