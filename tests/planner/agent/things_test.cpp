// An action is done to one thing, and its failure counts against that thing.
#include <random>
#include <set>

#include "ploy/agent/save.hpp"
#include "ploy/agent/trace.hpp"
#include "rig.hpp"
#include "yard.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view burglar = R"(
    'facts': [{'name': 'inside', 'type': 'bool'}],
    'actions': [{'name': 'open', 'duration': 0.5, 'backoff': 5, 'target': {'kind': 'door'}, 'effects': ['inside = true']}],
    'goals': [{'name': 'enter', 'conditions': ['inside']}])";
constexpr TargetId door_target(0);

Target door(std::uint64_t number, double x = 1) { return Target::at({x, 0, 0}, Thing{number}); }

TEST(Things, AnotherThingCancelsTheActionButAMoveDoesNot) {
    Rig rig(burglar);
    rig.agent.set_target(door_target, door(1));
    rig.run(2);
    rig.agent.set_target(door_target, door(1, 2));
    EXPECT_EQ(rig.run(), Lines{});
    rig.agent.set_target(door_target, door(2, 2));
    EXPECT_EQ(rig.run(5), (Lines{"3 cancel open target_lost", "3 plan enter: open", "3 start open", "7 finish open"}));
}

TEST(Things, AHostThatSwitchesThingsCancelsTheActionToo) {
    struct Fickle : Host {
        Target resolve(const Agent& agent, const TargetRequest&) override { return door(agent.time() < 0.25 ? 1 : 2); }
    } host;
    Rig rig(burglar);
    rig.host = &host;
    rig.run(4);
    EXPECT_EQ(rig.count("cancel open target_lost"), 1);
}

TEST(Things, AStrategyMayPickItsThingAsItStartsAndLeaveItOnceCommitted) {
    Rig rig(burglar);
    rig.agent.set_target(door_target, door(1));
    rig.agent.on("open", {.start = [](ActionContext& context) { context.agent().set_target(door_target, door(2)); },
                          .run =
                              [](ActionContext& context) {
                                  if (context.elapsed() > 0 && context.commit())
                                      context.agent().set_target(door_target, door(3));
                                  return running;
                              }});
    rig.run(5);
    EXPECT_EQ(rig.count("cancel"), 0);
    EXPECT_EQ(rig.count("finish"), 1);
}

/// Doors, of which some are locked.
struct Street : Yard {
    Progress run(ActionContext& context) override {
        const Thing thing = context.target().thing;
        if (context.elapsed() == 0) tried.push_back(static_cast<std::uint64_t>(thing));
        return unlocked.contains(thing) ? running : failed;
    }
    std::set<Thing> unlocked;
    std::vector<std::uint64_t> tried;
};

TEST(Things, ALockedDoorDoesNotKeepTheAgentFromTheNext) {
    Street street;
    street.crates = {{Thing{1}, 1}, {Thing{2}, 2}, {Thing{3}, 3}};
    street.unlocked = {Thing{3}};
    Rig rig(burglar);
    rig.host = &street;
    rig.run(7);
    EXPECT_EQ(street.tried, (std::vector<std::uint64_t>{1, 2, 3}));
    EXPECT_EQ(rig.get("inside"), 1);
}

TEST(Things, AGameThatSetsTargetsHasTheSameAndTheBackOffOutlastsASave) {
    Street street;
    street.unlocked = {Thing{2}};
    Rig rig(burglar);
    rig.agent.on("open", [&](ActionContext& context) { return street.run(context); });
    rig.agent.set_target(door_target, door(1));
    rig.run(2);
    ASSERT_EQ(rig.agent.events().back().kind, EventKind::no_plan);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "failed on that target", describe(rig.agent, rig.agent.events().back()));
    rig.agent.set_target(door_target, door(2));
    rig.run();
    EXPECT_EQ(rig.doing(), "open");

    ASSERT_TRUE(restore(rig.agent, *save(rig.agent)));
    rig.agent.set_target(door_target, door(1));
    rig.run(45);
    EXPECT_EQ(street.tried, (std::vector<std::uint64_t>{1, 2}));
    rig.run(5);
    EXPECT_EQ(street.tried, (std::vector<std::uint64_t>{1, 2, 1}));
}

TEST(Things, AnotherActionMayStillWorkOnTheThing) {
    Street street;
    street.crates = {{Thing{1}, 1}};
    Rig rig(R"('facts': [{'name': 'inside', 'type': 'bool'}], 'goals': [{'name': 'enter', 'conditions': ['inside']}],
        'actions': [{'name': 'open', 'target': {'kind': 'door'}, 'effects': ['inside = true']},
                    {'name': 'smash', 'cost': 5, 'target': {'kind': 'door'}, 'effects': ['inside = true']}])");
    rig.host = &street;
    rig.agent.on("smash", Strategy{});
    rig.run(2);
    EXPECT_EQ(rig.count("finish smash"), 1);
}

TEST(Things, TriesThatComeToNothingCountAgainstTheirOwnThing) {
    Rig rig(
        R"('facts': [{'name': 'dead', 'type': 'bool', 'source': 'game'}], 'goals': [{'name': 'win', 'conditions': ['dead']}],
        'actions': [{'name': 'stab', 'max_tries': 3, 'backoff': 9, 'target': {'kind': 'foe'}, 'effects': ['dead = true']}])");
    rig.agent.set_target(door_target, door(1));
    rig.run(9);
    EXPECT_EQ(rig.count("finish stab"), 3);
    rig.agent.set_target(door_target, door(2));
    rig.run(9);
    EXPECT_EQ(rig.count("finish stab"), 6);
}

TEST(Things, TheOneOpenDoorIsFoundAmongAnyNumberAndNoneIsTriedTwiceFirst) {
    for (unsigned seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 dice(seed);
        Street street;
        const std::uint64_t doors = 1 + dice() % 30;
        for (std::uint64_t number = 1; number <= doors; ++number)
            street.crates[Thing{number}] = static_cast<double>(dice() % 100);
        street.unlocked = {Thing{1 + dice() % doors}};
        Rig rig(burglar);
        rig.host = &street;
        rig.run(450);
        EXPECT_EQ(rig.get("inside"), 1);
        EXPECT_EQ(std::set(street.tried.begin(), street.tried.end()).size(), street.tried.size());
    }
}

TEST(Things, AnActionThatFailsOnEverythingIsBackedOffFrom) {
    Street street;
    for (std::uint64_t number = 1; number <= 100; ++number) street.crates[Thing{number}] = 1;
    Rig rig(burglar);
    rig.host = &street;
    rig.run(40);
    EXPECT_EQ(street.tried.size(), 8U);
}

}  // namespace
}  // namespace ploy::agent_test
