#include "rig.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view raid = R"(
    'facts': [{'name': 'there', 'type': 'bool'}, {'name': 'open', 'type': 'bool'}, {'name': 'rich', 'type': 'bool'},
              {'name': 'key', 'type': 'bool', 'initial': true}, {'name': 'taxi', 'type': 'bool'},
              {'name': 'raining', 'type': 'bool'}],
    'actions': [{'name': 'walk', 'cost': 5, 'duration': 2, 'effects': ['there = true']},
                {'name': 'ride', 'preconditions': ['taxi'], 'effects': ['there = true']},
                {'name': 'unlock', 'duration': 1, 'preconditions': ['there', 'key', 'not open'], 'effects': ['open = true']},
                {'name': 'force', 'cost': 3, 'preconditions': ['there'], 'effects': ['open = true']},
                {'name': 'loot', 'preconditions': ['there', 'open'], 'effects': ['rich = true']}],
    'goals': [{'name': 'rob', 'conditions': ['rich']}])";

TEST(Plans, APlanThatGoesAsPlannedTakesOneSearch) {
    Rig rig(raid);
    for (int tick = 0; tick < 40; ++tick) {
        rig.set("raining", tick % 2 == 0);
        rig.run();
    }
    EXPECT_EQ(rig.count("finish"), 3);
    EXPECT_EQ(rig.searches(), 1U);
}

TEST(Plans, A3AStepThatIsStillFirstKeepsItsProgress) {
    Rig rig(raid);
    rig.run(5);
    rig.set("key", false);
    EXPECT_EQ(rig.run(15), (Lines{"5 plan rob: walk force loot", "19 finish walk"}));
    EXPECT_EQ(rig.count("start walk"), 1);
}

TEST(Plans, A3ProgressIsKeptAcrossGoalsToo) {
    Rig rig(R"('facts': [{'name': 'there', 'type': 'bool'}, {'name': 'night', 'type': 'bool'}],
        'actions': [{'name': 'walk', 'duration': 1, 'effects': ['there = true']}, {'name': 'nap', 'preconditions': ['there']}],
        'goals': [{'name': 'visit', 'when': ['not night'], 'conditions': ['there']},
                  {'name': 'sleep', 'when': ['night'], 'perform': ['nap']}])");
    rig.run(5);
    rig.set("night", true);
    EXPECT_EQ(rig.run(5), (Lines{"5 plan sleep: walk nap", "9 finish walk"}));
}

TEST(Plans, ACheaperWayCutsInAndAnEqualOneDoesNot) {
    Rig rig(raid);
    rig.agent.reweight(rig.action("ride"), 1, 4);
    rig.run(2);
    rig.set("taxi", true);
    EXPECT_EQ(rig.run(), Lines{});
    rig.agent.reweight(rig.action("ride"), 1, 3);
    EXPECT_EQ(rig.run(),
              (Lines{"3 cancel walk replaced", "3 plan rob: ride unlock loot", "3 start ride", "3 finish ride"}));
}

TEST(Plans, A5AnActionDisabledForOneAgentStaysWithTheOther) {
    const Blueprint shared(domain_of(raid));
    Rig one(shared);
    Rig other(shared);
    one.agent.enable(one.action("unlock"), false);
    EXPECT_EQ(one.run().front(), "0 plan rob: walk force loot");
    EXPECT_EQ(other.run().front(), "0 plan rob: walk unlock loot");
    one.agent.enable(one.action("unlock"), true);
    other.agent.enable(other.action("walk"), false);
    EXPECT_EQ(one.run(), Lines{"1 plan rob: walk unlock loot"});
    EXPECT_EQ(other.run(), (Lines{"1 cancel walk withdrawn", "1 no_plan rob unreachable"}));
}

TEST(Plans, A10StepsThatOthersHaveDoneAreDropped) {
    Rig later(raid);
    later.run(5);
    Rig goal = later;
    Rig present = later;

    later.set("open", true);
    EXPECT_EQ(later.run(), Lines{"5 plan rob: walk loot"});
    goal.set("rich", true);
    EXPECT_EQ(goal.run(5), Lines{"5 cancel walk goal_met"});
    present.run(17);
    present.set("open", true);
    EXPECT_EQ(present.run(),
              (Lines{"22 cancel unlock replaced", "22 plan rob: loot", "22 start loot", "22 finish loot"}));
}

TEST(Plans, PreconditionsAreCheckedOnlyAtTheStart) {
    Rig rig(
        R"('facts': [{'name': 'home', 'type': 'bool', 'initial': true, 'source': 'sense'}, {'name': 'there', 'type': 'bool'},
                         {'name': 'open', 'type': 'bool', 'initial': true}, {'name': 'in', 'type': 'bool'}],
        'actions': [{'name': 'go', 'duration': 1, 'preconditions': ['home'], 'effects': ['there = true']},
                    {'name': 'enter', 'preconditions': ['there', 'open'], 'effects': ['in = true']},
                    {'name': 'climb', 'cost': 4, 'preconditions': ['there'], 'effects': ['in = true']}],
        'goals': [{'name': 'visit', 'conditions': ['in']}])");
    rig.run(2);
    rig.set("home", false);
    EXPECT_EQ(rig.run(2), Lines{});
    rig.set("open", false);
    EXPECT_EQ(rig.run(9), (Lines{"4 plan visit: go climb", "9 finish go", "10 start climb", "10 finish climb"}));
}

std::string gunfight(std::string_view more) {
    return R"('facts': [{'name': 'alive', 'type': 'bool', 'initial': true, 'source': 'game'}, {'name': 'shots', 'type': 'int'}],
        'goals': [{'name': 'win', 'conditions': ['not alive']}],
        'actions': [{'name': 'bomb', 'cost': 9, 'duration': 5, 'effects': ['alive = false']},
                    {'name': 'shoot', 'effects': ['alive = false', 'shots += 1'])" +
           std::string(more) + "}]";
}

TEST(Plans, A11PredictionsThatDoNotComeTrueAreNoFailure) {
    Rig rig(gunfight(""));
    for (int tick = 0; tick < 20; ++tick) {
        rig.set("alive", rig.get("shots") < 5);
        rig.run();
    }
    EXPECT_EQ(rig.count("finish shoot"), 5);
    EXPECT_EQ(rig.count("plan") + rig.count("start") + rig.count("finish"), 15);
    EXPECT_EQ(rig.history.size(), 15U);
}

TEST(Plans, A11ALimitOnTriesCountsAsFailure) {
    Rig rig(gunfight(", 'max_tries': 3"));
    rig.run(3);
    EXPECT_EQ(rig.run(), (Lines{"3 give_up shoot", "3 plan win: bomb", "3 start bomb"}));
}

TEST(Plans, ATryThatComesTrueStartsTheCountAgain) {
    Rig rig(gunfight(", 'max_tries': 3"));
    for (int enemy = 0; enemy < 3; ++enemy) {
        rig.set("alive", true);
        rig.run(3);
        rig.set("alive", false);
        rig.run();
    }
    EXPECT_EQ(rig.count("finish shoot"), 9);
    EXPECT_EQ(rig.count("give_up"), 0);
}

TEST(Plans, A8ADearerWayIsTakenAndSeenThrough) {
    for (const bool times_out : {false, true}) {
        Rig rig(gunfight(", 'timeout': 0.1"));
        rig.agent.on("shoot", [&](ActionContext&) { return times_out ? running : failed; });
        const std::string cause = times_out ? "timeout" : "strategy_failed";
        EXPECT_EQ(rig.run(51), (Lines{"0 plan win: shoot", "0 start shoot", "0 fail shoot " + cause, "1 plan win: bomb",
                                      "1 start bomb", "50 finish bomb"}));
        EXPECT_EQ(rig.get("shots"), 0);
    }
}

TEST(Plans, A8TheOnlyWayIsTriedEverMoreRarelyUntilItWorks) {
    Rig rig(gunfight(", 'backoff': 0.5"));
    rig.agent.enable(rig.action("bomb"), false);
    std::vector<int> ticks;
    rig.agent.on("shoot", [&](ActionContext&) {
        ticks.push_back(rig.tick);
        return ticks.size() == 4 ? done : failed;
    });
    rig.run(46);
    EXPECT_EQ(ticks, (std::vector<int>{0, 6, 17, 38, 39, 45}));
}

TEST(Plans, A8WhenTheDetourClosesTheFailedWayIsTriedWithNoGap) {
    Rig rig(gunfight(""));
    rig.agent.on("shoot", [&](ActionContext&) { return rig.tick == 0 ? failed : running; });
    rig.run(30);
    rig.agent.enable(rig.action("bomb"), false);
    EXPECT_EQ(rig.run(), (Lines{"30 cancel bomb withdrawn", "30 plan win: shoot", "30 start shoot"}));
}

std::string hunter(std::string_view type, std::string_view shoot) {
    return "'facts': [{'name': 'range', 'source': 'sense', 'initial': 50, 'type': '" + std::string(type) + R"('},
            {'name': 'close', 'type': 'bool', 'formula': 'range < 10'}, {'name': 'armed', 'type': 'bool'},
            {'name': 'won', 'type': 'bool'}],
        'goals': [{'name': 'win', 'conditions': ['won']}],
        'actions': [{'name': 'arm', 'duration': 100, 'effects': ['armed = true']},
                    {'name': 'shoot', 'effects': ['won = true'], )" +
           std::string(shoot) + "}]";
}

TEST(Plans, ANumberThatMovesCausesASearchOnlyAsItCrossesAThreshold) {
    for (const char* type : {"float", "int"}) {
        for (const char* condition : {"'armed', 'range < 10'", "'armed and range * 2 < 20'", "'armed and close'"}) {
            SCOPED_TRACE(std::string(type) + " " + condition);
            Rig rig(hunter(type, std::string("'preconditions': [") + condition + "]"));
            for (int range = 50; range >= 0; --range) {
                rig.set("range", static_cast<double>(range));
                rig.run();
                ASSERT_EQ(rig.doing(), range < 10 ? "arm" : "");
            }
            EXPECT_EQ(rig.searches(), 2U);
        }
    }
}

TEST(Plans, AFloatInACostIsLookedAtOnlyNowAndThen) {
    Rig rig(
        hunter("float",
               "'cost': 'range'}, {'name': 'stab', 'preconditions': ['armed'], 'cost': 29, 'effects': ['won = true']"));
    for (int tick = 0; tick < 20; ++tick) {
        rig.set("range", 50 - tick * 0.5);
        rig.run();
    }
    EXPECT_EQ(rig.doing(), "arm");
    EXPECT_LE(rig.searches(), 3U);
    rig.set("range", 5.0);
    rig.run(10);
    EXPECT_EQ(rig.count("finish shoot"), 1) << "the last change is not forgotten";
}

TEST(Plans, AFloatThatBreaksALaterStepIsNoticedAtOnce) {
    Rig rig(R"('facts': [{'name': 'fuel', 'type': 'float', 'min': 0, 'initial': 12, 'source': 'sense'},
                         {'name': 'legs', 'type': 'int', 'min': 0, 'max': 2}],
        'actions': [{'name': 'fly', 'duration': 9, 'effects': ['fuel -= 5', 'legs += 1']},
                    {'name': 'walk', 'cost': 5, 'duration': 9, 'effects': ['legs += 1']}],
        'goals': [{'name': 'arrive', 'conditions': ['legs == 2']}])");
    for (const double fuel : {12.0, 11.0, 10.5}) {
        rig.set("fuel", fuel);
        rig.run();
    }
    EXPECT_EQ(rig.count("plan"), 1);
    rig.set("fuel", 9.5);
    rig.run();
    EXPECT_EQ(rig.count("plan"), 2);
}

TEST(Plans, AGamesRuleAddsAConditionAndACost) {
    Rig rig(raid);
    const FactId raining = *rig.agent.domain().find_fact("raining");
    bool guarded = false;
    rig.agent.set_rule(rig.action("unlock"),
                       [&, domain = rig.agent.domain()](StateView state) -> std::optional<double> {
                           if (guarded) return std::nullopt;
                           return domain.get(state, raining) * 10;
                       });
    EXPECT_EQ(rig.run().front(), "0 plan rob: walk unlock loot");
    rig.set("raining", true);
    EXPECT_EQ(rig.run(), Lines{"1 plan rob: walk force loot"});
    rig.set("raining", false);
    EXPECT_EQ(rig.run(), Lines{"2 plan rob: walk unlock loot"});
    guarded = true;
    rig.agent.reconsider();
    EXPECT_EQ(rig.run(), Lines{"3 plan rob: walk force loot"});
}

constexpr std::string_view long_count = R"(
    'facts': [{'name': 'x', 'type': 'int'}, {'name': 'y', 'type': 'int'}, {'name': 'lit', 'type': 'bool', 'initial': true}],
    'actions': [{'name': 'up', 'preconditions': ['lit'], 'effects': ['x += 1']}, {'name': 'on', 'effects': ['y += 1']},
                {'name': 'grope', 'cost': 2, 'effects': ['x += 1']}],
    'goals': [{'name': 'far', 'conditions': ['x * y == 49']}])";

TEST(Plans, APausedSearchsPlanIsCheckedAgainstThePresent) {
    Rig rig(long_count);
    rig.agent.set_options({.nodes_per_tick = 5});
    rig.run();
    ASSERT_TRUE(rig.agent.thinking());
    rig.set("lit", false);
    rig.run(2000);
    EXPECT_EQ(rig.count("plan"), 1);
    EXPECT_EQ(rig.count("start up"), 0);
    EXPECT_EQ(rig.get("x") * rig.get("y"), 49);
}

TEST(Plans, ACopyTakesItsPausedSearchAlong) {
    Rig rig(long_count);
    rig.agent.domain().prepare();
    rig.agent.set_options({.nodes_per_tick = 5});
    rig.run(2);
    ASSERT_TRUE(rig.agent.thinking());
    Rig copy = rig;
    EXPECT_EQ(copy.run(500), rig.run(500));
    EXPECT_EQ(copy.count("finish"), 14);
    EXPECT_EQ(copy.searches(), 1U);
}

TEST(Plans, BrokenArithmeticIsReportedOnce) {
    Rig rig(R"('facts': [{'name': 'speed', 'type': 'int'}],
        'actions': [{'name': 'dash', 'cost': '1 / speed'}, {'name': 'crawl'}],
        'goals': [{'name': 'move', 'perform': ['dash', 'crawl']}])");
    rig.run(5);
    EXPECT_EQ(rig.count("fault dash undefined"), 1);
    EXPECT_EQ(rig.count("finish crawl"), 5);
}

}  // namespace
}  // namespace ploy::agent_test
