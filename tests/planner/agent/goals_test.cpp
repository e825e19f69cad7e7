#include "rig.hpp"

namespace ploy::agent_test {
namespace {

TEST(Goals, A1WaitsQuietlyForTheWorldThenStartsAtOnce) {
    Rig rig(R"('facts': [{'name': 'bridge_down', 'type': 'bool', 'source': 'game'}, {'name': 'across', 'type': 'bool'}],
        'actions': [{'name': 'cross', 'preconditions': ['bridge_down'], 'effects': ['across = true']}],
        'goals': [{'name': 'go', 'conditions': ['across']}])");
    EXPECT_EQ(rig.run(30), Lines{"0 no_plan go unreachable"});
    EXPECT_EQ(rig.searches(), 1U);
    EXPECT_EQ(rig.agent.status(rig.goal("go")), GoalStatus::no_plan);
    rig.set("bridge_down", true);
    EXPECT_EQ(rig.run(5), (Lines{"30 plan go: cross", "30 start cross", "30 finish cross"}));
    rig.set("bridge_down", false);
    rig.set("across", false);
    EXPECT_EQ(rig.run(5), Lines{"35 no_plan go unreachable"});
}

constexpr std::string_view chores = R"(
    'facts': [{'name': 'fed', 'type': 'bool'}, {'name': 'tidy', 'type': 'bool'},
              {'name': 'food', 'type': 'bool', 'source': 'game'}, {'name': 'awake', 'type': 'bool', 'initial': true}],
    'actions': [{'name': 'eat', 'duration': 1, 'preconditions': ['food'], 'effects': ['fed = true']},
                {'name': 'sweep', 'duration': 2, 'effects': ['tidy = true']}],
    'goals': [{'name': 'clean', 'when': ['awake'], 'conditions': ['tidy']},
              {'name': 'dine', 'priority': 5, 'conditions': ['fed']}])";

TEST(Goals, A2AMetGoalIsNotALackOfAPlan) {
    Rig rig(chores);
    rig.set("fed", true);
    EXPECT_EQ(rig.run(40), (Lines{"0 plan clean: sweep", "0 start sweep", "19 finish sweep"}));
    EXPECT_EQ(rig.agent.status(rig.goal("dine")), GoalStatus::met);
    EXPECT_FALSE(rig.agent.goal().valid());
}

TEST(Goals, A4AHigherGoalTakesOverOnceItHasAPlan) {
    Rig rig(chores);
    EXPECT_EQ(rig.run(5), (Lines{"0 passed_over dine unreachable", "0 plan clean: sweep", "0 start sweep"}));
    rig.set("food", true);
    EXPECT_EQ(rig.run(11), (Lines{"5 cancel sweep replaced", "5 plan dine: eat", "5 start eat", "14 finish eat",
                                  "15 plan clean: sweep", "15 start sweep"}));
}

TEST(Goals, A4AnUninterruptibleActionFinishesFirst) {
    Rig rig(R"('facts': [{'name': 'alarm', 'type': 'bool', 'source': 'game'}, {'name': 'landed', 'type': 'bool'},
                         {'name': 'hidden', 'type': 'bool'}],
        'actions': [{'name': 'leap', 'duration': 1, 'interruptible': false, 'effects': ['landed = true']},
                    {'name': 'hide', 'preconditions': ['alarm'], 'effects': ['hidden = true']}],
        'goals': [{'name': 'live', 'priority': 2, 'conditions': ['hidden']}, {'name': 'go', 'conditions': ['landed']}])");
    rig.run(3);
    rig.set("alarm", true);
    EXPECT_EQ(rig.run(20), (Lines{"3 plan live: leap hide", "9 finish leap", "10 start hide", "10 finish hide"}));
}

TEST(Goals, AGoalThatIsNoLongerWantedLosesItsAction) {
    Rig rig(chores);
    rig.set("fed", true);
    rig.run(3);
    rig.set("awake", false);
    EXPECT_EQ(rig.run(3), Lines{"3 cancel sweep goal_dropped"});
    EXPECT_EQ(rig.get("tidy"), 0);
}

TEST(Goals, CanBeDisabledAndReweightedForOneAgent) {
    Rig rig(chores);
    rig.set("food", true);
    Rig other = rig;
    rig.agent.enable(rig.goal("dine"), false);
    rig.run();
    other.run();
    EXPECT_EQ(rig.doing(), "sweep");
    EXPECT_EQ(other.doing(), "eat");
    rig.agent.enable(rig.goal("dine"), true);
    other.agent.reweight(other.goal("clean"), 2, 4);
    rig.run();
    other.run();
    EXPECT_EQ(rig.doing(), "eat");
    EXPECT_EQ(other.doing(), "sweep");
}

std::string wavering(std::string_view commitment) {
    return R"('facts': [{'name': 'mood', 'type': 'float', 'source': 'sense'}],
        'actions': [{'name': 'read', 'duration': 100}, {'name': 'walk', 'duration': 100}],
        'goals': [{'name': 'in', 'priority': 5, 'perform': ['read']},
                  {'name': 'out', 'priority': '5 + mood', 'perform': ['walk']}],
        'agents': [{'name': 'a', 'commitment': )" +
           std::string(commitment) + "}]";
}

TEST(Goals, A9CommitmentStopsDithering) {
    Rig fickle(wavering("0"));
    Rig steady(wavering("1"));
    for (int tick = 0; tick < 20; ++tick) {
        for (Rig* rig : {&fickle, &steady}) {
            rig->set("mood", tick % 2 == 0 ? 0.5 : -0.5);
            rig->run();
        }
    }
    EXPECT_EQ(fickle.count("cancel"), 19);
    EXPECT_EQ(steady.count("cancel"), 0);
    steady.set("mood", -1.0);
    EXPECT_EQ(steady.run(), Lines{}) << "the margin must be exceeded, not just reached";
    steady.set("mood", -1.25);
    steady.run();
    EXPECT_EQ(steady.doing(), "read");
}

TEST(Goals, TiesGoToTheFirstInTheFile) {
    Rig rig(wavering("0"));
    rig.set("mood", 1.0);
    rig.run();
    rig.set("mood", 0.0);
    rig.run();
    EXPECT_EQ(rig.doing(), "read");
}

std::string coward(std::string_view hold) {
    return R"('facts': [{'name': 'hurt', 'type': 'bool', 'initial': true, 'source': 'game'},
                        {'name': 'covered', 'type': 'bool'}, {'name': 'won', 'type': 'bool'}],
        'actions': [{'name': 'duck', 'effects': ['covered = true']},
                    {'name': 'leave', 'duration': 0.3, 'effects': ['covered = false']},
                    {'name': 'attack', 'preconditions': ['not covered'], 'effects': ['won = true']}],
        'goals': [{'name': 'safe', 'priority': 9, 'when': ['hurt'], 'conditions': ['covered'], 'hold': )" +
           std::string(hold) + "}, {'name': 'win', 'conditions': ['won']}]";
}

TEST(Goals, A12HoldKeepsACowardInCoverUntilItHeals) {
    Rig rig(coward("true"));
    EXPECT_EQ(rig.run(30), (Lines{"0 plan safe: duck", "0 start duck", "0 finish duck", "1 no_plan win unreachable"}));
    rig.set("hurt", false);
    EXPECT_EQ(rig.run(1), (Lines{"30 plan win: leave attack", "30 start leave"}));
    rig.set("hurt", true);
    EXPECT_EQ(rig.run(10), (Lines{"31 cancel leave goal_dropped", "31 no_plan win unreachable"}));
    EXPECT_EQ(rig.get("covered"), 1);
}

TEST(Goals, A12WithoutHoldTheLoopIsReportedOnce) {
    Rig rig(coward("false"));
    rig.run(5);
    EXPECT_EQ(rig.count("loop"), 0) << "leave, return";
    rig.run(1);
    EXPECT_EQ(rig.count("loop win safe"), 1) << "and leave again";
    rig.run(50);
    EXPECT_EQ(rig.count("loop"), 1);
}

TEST(Goals, BeingCalledAwayByTheWorldIsNoLoop) {
    Rig rig(chores);
    rig.set("food", true);
    for (int round = 0; round < 4; ++round) {
        rig.set("fed", false);
        rig.run(15);
    }
    EXPECT_EQ(rig.count("cancel sweep"), 3);
    EXPECT_EQ(rig.count("loop"), 0);
}

TEST(Goals, APerformGoalRepeatsItsCheapestAction) {
    Rig rig(R"('facts': [{'name': 'armed', 'type': 'bool'}],
        'actions': [{'name': 'punch', 'cost': 5}, {'name': 'draw', 'effects': ['armed = true']},
                    {'name': 'slash', 'duration': 0.2, 'preconditions': ['armed']}],
        'goals': [{'name': 'fight', 'perform': ['punch', 'slash']}])");
    EXPECT_EQ(rig.run(5), (Lines{"0 plan fight: draw slash", "0 start draw", "0 finish draw", "1 start slash",
                                 "2 finish slash", "3 plan fight: slash", "3 start slash", "4 finish slash"}));
}

/// Counting to `far` takes hundreds of expansions, and `never` has no end.
constexpr std::string_view counters = R"(
    'facts': [{'name': 'x', 'type': 'int'}, {'name': 'y', 'type': 'int'}, {'name': 'dream', 'type': 'bool', 'source': 'game'},
              {'name': 'rested', 'type': 'bool'}, {'name': 'fire', 'type': 'bool', 'source': 'game'}],
    'actions': [{'name': 'up', 'duration': 50, 'effects': ['x += 1']}, {'name': 'on', 'duration': 50, 'effects': ['y += 1']},
                {'name': 'rest', 'duration': 50, 'effects': ['rested = true']}, {'name': 'run', 'duration': 50}],
    'goals': [{'name': 'flee', 'priority': 9, 'when': ['fire'], 'perform': ['run']},
              {'name': 'never', 'priority': 3, 'when': ['dream'], 'conditions': ['x * x == 2 * y * y', 'x > 0']},
              {'name': 'sleep', 'conditions': ['rested']}])";

TEST(Goals, OneThatExhaustsItsBudgetIsPassedOverEvenAsFactsKeepChanging) {
    Rig rig(counters);
    rig.agent.set_options({.nodes_per_tick = 50, .max_nodes = 200});
    rig.set("dream", true);
    while (rig.doing().empty() && rig.tick < 40) {
        rig.set("x", static_cast<double>(rig.tick));
        rig.run();
    }
    EXPECT_GT(rig.tick, 2);
    EXPECT_EQ(rig.history, (Lines{"passed_over never out_of_budget", "plan sleep: rest", "start rest"}));

    const auto searches = rig.searches();
    rig.run(20);
    EXPECT_EQ(rig.searches(), searches) << "it rests for `out_of_budget_interval`";
    rig.run(100);
    EXPECT_EQ(rig.searches(), searches + 1);
    EXPECT_EQ(rig.count("cancel"), 0);
}

TEST(Goals, AnUrgentGoalCutsInOnAPausedSearch) {
    Rig rig(counters);
    rig.agent.set_options({.nodes_per_tick = 50});
    rig.set("dream", true);
    rig.run(2);
    ASSERT_TRUE(rig.agent.thinking());
    rig.set("fire", true);
    EXPECT_EQ(rig.run(), (Lines{"2 plan flee: run", "2 start run"}));
    EXPECT_FALSE(rig.agent.thinking());
}

}  // namespace
}  // namespace ploy::agent_test
