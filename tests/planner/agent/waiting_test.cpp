#include "ploy/agent/reload.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/search/plan.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

std::string brawler(std::string_view agent_members = "", std::string_view cooldown = "6") {
    return R"('goals': [{'name': 'fight', 'perform': ['bomb', 'punch']}], 'agents': [{'name': 'a')" +
           std::string(agent_members) + R"(}],
        'actions': [{'name': 'punch', 'cost': 3, 'duration': 0.5}, {'name': 'bomb', 'duration': 0.5, 'cooldown': )" +
           std::string(cooldown) + "}]";
}

/// Seconds of the first cooldown in which the agent does nothing.
double seconds_idle(const std::string& members) {
    Rig rig(members);
    int idle = 0;
    while (rig.count("start bomb") < 2 && rig.tick < 200) {
        if (rig.run().empty() && rig.doing().empty()) ++idle;
    }
    EXPECT_EQ(rig.count("start bomb"), 2);
    return idle * step;
}

TEST(Waiting, LastsOnlyWhileItIsCheaperThanTheOtherWay) {
    // A punch costs 2 more than a bomb.
    EXPECT_NEAR(seconds_idle(brawler()), 2, 0.25);
    EXPECT_NEAR(seconds_idle(brawler(", 'wait_cost': 0.5")), 4, 0.25);
    EXPECT_NEAR(seconds_idle(brawler(", 'wait_cost': 100")), 0, 0.25);
    EXPECT_NEAR(seconds_idle(brawler(", 'wait_cost': 0")), 6, 0.25);
}

TEST(Waiting, IsPartOfAStepsCost) {
    Rig rig(brawler(", 'wait_cost': 0.25"));
    rig.run(15);
    const Plan plan = *find_plan(rig.agent.domain(), {.overlay = &rig.agent.overlay()});
    ASSERT_EQ(plan.steps.size(), 1U);
    EXPECT_NEAR(plan.steps[0].wait, 0.25 * rig.agent.cooldown(rig.action("bomb")), 1e-9);
    EXPECT_NEAR(plan.cost, 2.25, 1e-3);
}

TEST(Waiting, ANegativeRateIsRefused) { EXPECT_THROW((void)domain_of(brawler(", 'wait_cost': -1")), std::exception); }

TEST(Waiting, APlanThatRepeatsACoolingActionIsMended) {
    Rig rig(R"('facts': [{'name': 'hits', 'type': 'int', 'min': 0, 'max': 3}],
        'actions': [{'name': 'bomb', 'cooldown': 9, 'effects': ['hits += 1']}, {'name': 'punch', 'cost': 2, 'effects': ['hits += 1']}],
        'goals': [{'name': 'win', 'conditions': ['hits == 3']}])");
    rig.run(3);
    EXPECT_EQ(rig.get("hits"), 3);
    EXPECT_EQ(rig.count("finish bomb"), 1);
}

TEST(Waiting, AnActionThatHasCooledCutsInOnALongDearOne) {
    Rig rig(R"('goals': [{'name': 'fight', 'perform': ['bomb', 'siege']}], 'agents': [{'name': 'a', 'wait_cost': 50}],
        'actions': [{'name': 'bomb', 'cooldown': 1}, {'name': 'siege', 'cost': 9, 'duration': 60}])");
    rig.run(5);
    EXPECT_EQ(rig.doing(), "siege");
    rig.run(8);
    EXPECT_EQ(rig.count("finish bomb"), 2);
}

TEST(Waiting, CostsNoSearchEachTick) {
    Rig rig(brawler("", "1.5"));
    rig.run(200);
    EXPECT_LE(rig.searches(), 2U * static_cast<unsigned>(rig.count("start")));
}

TEST(Waiting, OutlastsASaveAndAReloadThatChangesTheRate) {
    Rig rig(brawler(", 'wait_cost': 0"));
    rig.run(10);
    Rig loaded(rig.agent.blueprint());
    ASSERT_TRUE(restore(loaded.agent, *save(rig.agent)));
    EXPECT_NEAR(loaded.agent.overlay().wait(rig.action("bomb")), 5.5, 1e-3);
    BuildCache impatient(document_of(brawler()));
    ASSERT_TRUE(reload(std::span(&loaded.agent, 1), impatient));
    loaded.run();
    rig.run();
    EXPECT_EQ(loaded.doing(), "punch");
    EXPECT_EQ(rig.doing(), "");
}

}  // namespace
}  // namespace ploy::agent_test
