#include <limits>

#include "rig.hpp"
#include "yard.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view forager = R"(
    'facts': [{'name': 'loot', 'type': 'int', 'min': 0, 'max': 9}, {'name': 'want', 'type': 'int', 'initial': 1}],
    'actions': [{'name': 'fetch', 'duration': 1, 'target': {'kind': 'crate'}, 'claim': true, 'effects': ['loot += 1']},
                {'name': 'craft', 'cost': 20, 'duration': 5, 'effects': ['loot += 1']}],
    'goals': [{'name': 'stock', 'conditions': ['loot >= want']}])";
constexpr TargetId crate_target(0);

TEST(Places, TravelToATargetThatTheGameSetsIsPartOfTheCost) {
    Rig rig(forager);
    rig.agent.set_target(crate_target, Target::at({30, 0, 0}));
    Rig nearer = rig;
    nearer.agent.set_position({20, 0, 0});
    rig.run();
    nearer.run();
    EXPECT_EQ(rig.doing(), "craft");
    EXPECT_EQ(nearer.doing(), "fetch");
}

TEST(Places, AMovingTargetCausesFewSearchesButIsNotForgotten) {
    Rig rig(forager);
    for (int tick = 0; tick < 25; ++tick) {
        rig.agent.set_target(crate_target, Target::at({35.0 - tick, 0, 0}, Thing{1}));
        rig.run();
    }
    EXPECT_LE(rig.searches(), 5U);
    EXPECT_EQ(rig.doing(), "fetch");
}

TEST(Places, AnActionSticksToItsThingUntilThatIsGone) {
    Yard yard;
    yard.crates = {{Thing{1}, 5}};
    Rig rig(forager);
    rig.host = &yard;
    rig.run(2);
    yard.crates[Thing{2}] = 1;
    EXPECT_EQ(rig.run(), Lines{});
    EXPECT_EQ(rig.agent.target(crate_target).thing, Thing{1});
    yard.crates.erase(Thing{1});
    EXPECT_EQ(rig.run(), (Lines{"3 cancel fetch target_lost", "3 plan stock: fetch", "3 start fetch"}));
    yard.crates.clear();
    EXPECT_EQ(rig.run(), (Lines{"4 cancel fetch target_lost", "4 plan stock: craft", "4 start craft"}));
}

TEST(Places, APlanGoesFromOneCrateToTheNext) {
    Yard yard;
    yard.crates = {{Thing{1}, 5}, {Thing{2}, 6}};
    Rig rig(forager);
    rig.host = &yard;
    rig.set("want", 2.0);
    EXPECT_EQ(rig.run(25), (Lines{"0 plan stock: fetch fetch", "0 start fetch", "9 finish fetch", "10 start fetch",
                                  "19 finish fetch"}));
    EXPECT_TRUE(yard.crates.empty());
}

struct Foragers : testing::Test {
    Foragers() {
        yard.crates = {{Thing{1}, 1}};
        agents.resize(2, Agent(domain_of(forager)));
    }
    /// What each agent is doing after one more tick.
    Lines tick() {
        EXPECT_TRUE(scheduler.tick(agents, step, &yard));
        Lines doing;
        for (const Agent& agent : agents)
            doing.push_back(agent.action().valid() ? agent.domain()[agent.action()].name : "");
        return doing;
    }

    Yard yard;
    std::vector<Agent> agents;
    Scheduler scheduler;
};

TEST_F(Foragers, EachGetsACrateOfItsOwnInTheFirstTick) {
    agents.resize(6, agents.front());
    yard.crates = {{Thing{1}, 1}, {Thing{2}, 2}, {Thing{3}, 3}, {Thing{4}, 4}};
    scheduler.options().parallel_for = on_threads(3);
    EXPECT_EQ(tick(), (Lines{"fetch", "fetch", "fetch", "fetch", "craft", "craft"}));
    for (std::size_t index = 0; index < 4; ++index) {
        EXPECT_EQ(agents[index].target(crate_target).thing, Thing{index + 1});
        EXPECT_EQ(agents[index].events().size(), 2U) << "a plan that lost its claim is never announced";
    }
}

TEST_F(Foragers, AClaimIsReleasedWhateverEndsThePlan) {
    const std::vector<std::function<void()>> endings{
        [&] {
            agents[0].halt();
            agents[0].set_active(false);
        },
        [&] { agents[0].set_active(false); },
        [&] { agents[0].set({"loot", 1.0}); },
        [&] { agents[0].enable(ActionId(0), false); },
        [&] { agents[0].enable(GoalId(0), false); },
        [&] { agents[0].adopt(domain_of("'name': 'statue'")); },
        [&] { agents.erase(agents.begin()); },
    };
    ASSERT_EQ(tick(), (Lines{"fetch", "craft"}));
    const std::vector<Agent> snapshot = agents;
    for (std::size_t ending = 0; ending < endings.size(); ++ending) {
        agents = snapshot;
        ASSERT_EQ(tick(), (Lines{"fetch", "craft"}));
        endings[ending]();
        tick();
        EXPECT_EQ(tick().back(), "fetch") << ending;
    }
}

TEST_F(Foragers, AFailureReleasesTheClaim) {
    agents[0].on("fetch", [](ActionContext&) { return failed; });
    tick();
    EXPECT_EQ(tick(), (Lines{"craft", "fetch"}));
}

TEST_F(Foragers, AClonedClaimStaysWithTheEarlierAgent) {
    tick();
    agents[1] = agents[0];
    EXPECT_EQ(tick(), (Lines{"fetch", "craft"}));
    EXPECT_FALSE(agents[1].claims(crate_target));
}

TEST_F(Foragers, APlaceWithoutAThingIsClaimedByItsPosition) {
    for (const char* controller : {"planner", "priority"}) {
        agents.assign(2, Agent(domain_of(std::string(forager) + ", 'agents': [{'name': 'a', 'controller': {'kind': '" +
                                         controller + "'}}]")));
        for (Agent& agent : agents) agent.set_target(crate_target, Target::at({3, 0, 0}));
        scheduler.tick(agents, step);
        EXPECT_EQ(agents[0].action(), ActionId(0)) << controller;
        EXPECT_EQ(agents[1].action(), ActionId(1)) << controller;
    }
}

TEST_F(Foragers, ABadPositionFromTheHostIsAnErrorThatSpreadsToNoOneElse) {
    struct Faulty : Yard {
        Target resolve(const Agent& agent, const TargetRequest& request) override {
            if (agent.thing() == Thing{7}) return Target::at({std::numeric_limits<double>::quiet_NaN(), 0, 0});
            return Yard::resolve(agent, request);
        }
    } faulty;
    faulty.crates = yard.crates;
    agents[0].set_thing(Thing{7});
    const Result<> ticked = scheduler.tick(agents, step, &faulty);
    EXPECT_NE(ticked.error().message().find("`crate`"), std::string::npos);
    EXPECT_EQ(agents[0].action(), ActionId(1));
    EXPECT_EQ(agents[1].action(), ActionId(0));
}

}  // namespace
}  // namespace ploy::agent_test
