#include <limits>

#include "ploy/agent/build_cache.hpp"
#include "ploy/search/compile.hpp"
#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

TEST(Parts, A7BrokenLegsCancelTheMoveAndReplanInThatTick) {
    Rig rig(robot_file);
    Tally roll;
    rig.agent.on("legs.roll", roll.strategy());
    EXPECT_EQ(rig.run(5).front(), "0 plan win: legs.roll left.hit");
    rig.agent.damage(rig.slot("legs"), 500);
    EXPECT_EQ(rig.run(),
              (Lines{"5 part legs broken", "5 cancel legs.roll part_disabled", "5 plan win: right.charge right.hit",
                     "5 start right.charge", "5 finish right.charge"}));
    EXPECT_EQ(roll.stops, 1);
    EXPECT_EQ(rig.get("max_speed"), 0);
}

TEST(Parts, APartThatBreaksDuringAnUninterruptibleActionStillReplansInThatTick) {
    Rig rig(robot_file);
    rig.run(5);
    rig.agent.damage(rig.slot("left"), 20);
    EXPECT_EQ(rig.run(), (Lines{"5 part left broken", "5 plan win: legs.roll right.charge right.hit"}));
}

TEST(Parts, DamageGoesDownTheBandsAndSkipsStatesWithoutOne) {
    Rig rig(robot_file);
    const SlotId legs = rig.slot("legs");
    rig.agent.damage(legs, 42);
    EXPECT_EQ(rig.value("legs"), "intact");
    rig.agent.damage(legs, 1);
    EXPECT_EQ(rig.value("legs"), "worn") << "57 of 100 does not exceed 0.57";
    rig.agent.damage(legs, 80);
    EXPECT_EQ(rig.value("legs"), "broken");
    EXPECT_EQ(rig.agent.health(legs), 0);
    rig.run();
    EXPECT_EQ(rig.count("part"), 2);
}

TEST(Parts, A13WritingAStatePutsHealthAtTheTopOfItsBand) {
    Rig rig(robot_file);
    const SlotId legs = rig.slot("legs");
    rig.agent.damage(legs, 100);
    rig.set("legs", "intact");
    rig.agent.damage(legs, 1);
    EXPECT_EQ(rig.value("legs"), "intact");
    EXPECT_EQ(rig.agent.health(legs), 99);

    rig.set("left", "broken");
    rig.agent.damage(rig.slot("left"), 1);
    EXPECT_EQ(rig.value("left"), "broken");

    rig.set("legs", "worn");
    EXPECT_NEAR(rig.agent.health(legs), 57, 1e-9);
    rig.agent.damage(legs, 1e-30);
    EXPECT_EQ(rig.value("legs"), "worn");
}

TEST(Parts, AStateWithoutABandLeavesHealthAloneAndOutlastsScratches) {
    Rig rig(robot_file);
    const SlotId legs = rig.slot("legs");
    rig.agent.damage(legs, 10);
    rig.set("legs", "jammed");
    EXPECT_EQ(rig.agent.health(legs), 90);
    rig.agent.damage(legs, 60);
    rig.agent.repair(legs, 5);
    EXPECT_EQ(rig.value("legs"), "jammed");
    rig.agent.damage(legs, 35);
    EXPECT_EQ(rig.value("legs"), "broken");
}

TEST(Parts, RepairClimbsTheBandsUpToFullHealth) {
    Rig rig(robot_file);
    const SlotId legs = rig.slot("legs");
    rig.set("legs", "broken");
    rig.agent.repair(legs, 10);
    EXPECT_EQ(rig.value("legs"), "worn");
    rig.agent.repair(legs, 1000);
    EXPECT_EQ(rig.value("legs"), "intact");
    for (const double bad : {-1.0, std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
        EXPECT_FALSE(rig.agent.damage(legs, bad));
        EXPECT_FALSE(rig.agent.repair(legs, bad));
    }
    EXPECT_EQ(rig.agent.health(legs), 100);
}

TEST(Parts, APlannedRepairRestoresHealth) {
    Rig rig(robot_file);
    rig.set("legs", "broken");
    rig.set("scrap", 1.0);
    EXPECT_EQ(rig.run(), (Lines{"0 part legs broken", "0 plan win: legs.mend legs.roll left.hit", "0 start legs.mend",
                                "0 part legs worn", "0 finish legs.mend"}));
    EXPECT_NEAR(rig.agent.health(rig.slot("legs")), 57, 1e-9);
}

struct Workshop : testing::Test {
    BuildCache cache{document_of(robot_file)};
    Rig rig{*cache.get("robot")};

    void fit(std::string_view slot, std::optional<std::string_view> part) {
        rig.agent.adopt(*cache.with_part(rig.agent.domain(), slot, part));
    }
};

TEST_F(Workshop, BuildsShareOneCopyOfTheirDocument) {
    const Domain whole = rig.agent.domain();
    const std::size_t before = cache.bytes();
    fit(whole.slots()[0].name, std::nullopt);
    ASSERT_NE(rig.agent.domain(), whole);
    EXPECT_EQ(&behaviour_of(rig.agent.domain()), &behaviour_of(whole));
    EXPECT_GT(cache.bytes(), before);
}

TEST_F(Workshop, AgentsWithTheSameBuildShareOneDomain) {
    const Domain plain = rig.agent.domain();
    const Domain flagged = cache.with_part(plain, "back", "flag")->domain();
    EXPECT_NE(flagged, plain);
    EXPECT_EQ(cache.with_part(flagged, "back", std::nullopt)->domain(), plain);
    EXPECT_EQ(cache.with_goal(cache.with_goal(plain, "win", false)->domain(), "win", true)->domain(), plain);
    EXPECT_EQ(cache.size(), 3U);
    EXPECT_NE(cache.with_part(plain, "bakc", "flag").error().message().find("`back`"), std::string::npos);
    EXPECT_FALSE(cache.with_part(plain, "back", "jetpack"));
    EXPECT_FALSE(cache.with_action(plain, "dance", true));
    EXPECT_FALSE(cache.get("android"));
}

TEST_F(Workshop, APartThatDoesNotMatterChangesNothingAndCostsNoSearch) {
    Tally roll;
    rig.agent.on("legs.roll", roll.strategy());
    rig.agent.damage(rig.slot("left"), 5);
    rig.run(5);
    fit("back", "flag");
    EXPECT_EQ(rig.run(15), (Lines{"5 rebuilt", "19 finish legs.roll"}));
    EXPECT_EQ(rig.searches(), 1U);
    EXPECT_EQ(rig.agent.health(rig.slot("left")), 15);
    EXPECT_EQ(roll.starts, 1);
    EXPECT_EQ(roll.stops, 1);
    rig.run(11);
    EXPECT_EQ(rig.doing(), "back.wave");
    rig.set("back", "broken");
    rig.run();
    EXPECT_EQ(rig.doing(), "taunt") << "a broken part's goals go";
}

TEST_F(Workshop, DetachingThePartInUseStopsItsActionAtOnce) {
    Tally roll;
    rig.agent.on("legs.roll", roll.strategy());
    rig.run(5);
    fit("legs", "wheels");
    EXPECT_EQ(roll.stops, 1);
    EXPECT_EQ(rig.run(), (Lines{"5 cancel legs.roll withdrawn", "5 rebuilt", "5 plan win: right.charge right.hit",
                                "5 start right.charge", "5 finish right.charge"}));
    fit("legs", "treads");
    rig.run();
    EXPECT_EQ(roll.starts, 2) << "the binding waited for its part";
}

TEST_F(Workshop, ANewPartStartsFreshAndTheOthersKeepWhatTheyHad) {
    rig.set("left", "broken");
    rig.set("scrap", 2.0);
    rig.agent.reweight(rig.action("right.hit"), 2);
    rig.run();
    fit("left", "laser");
    EXPECT_EQ(rig.value("left"), "intact");
    EXPECT_EQ(rig.agent.health(rig.slot("left")), 20);
    EXPECT_EQ(rig.get("scrap"), 2);
    EXPECT_EQ(rig.get("right.cells"), 1);
    EXPECT_NEAR(rig.agent.cooldown(rig.action("right.charge")), 5, 1e-4);
    EXPECT_EQ(rig.run()[1], "1 plan win: left.charge left.hit");
}

TEST_F(Workshop, GoalsComeAndGoInMidAction) {
    rig.set("near", true);
    rig.run(2);
    rig.agent.adopt(*cache.with_goal(rig.agent.domain(), "win", false));
    EXPECT_EQ(rig.run(),
              (Lines{"2 rebuilt", "2 cancel left.hit goal_dropped", "2 plan gloat: taunt", "2 start taunt"}));
    rig.agent.adopt(*cache.with_goal(rig.agent.domain(), "win", true));
    rig.run();
    EXPECT_EQ(rig.doing(), "left.hit");
}

TEST_F(Workshop, ARuleGoesOnReadingTheDomainThatItWasWrittenFor) {
    const Domain first = rig.agent.domain();
    const FactId cells = *first.find_fact("right.cells");
    rig.agent.set_rule(rig.action("right.hit"), [=](StateView state) {
        return first.get(state, cells) == 2 ? std::optional(0.0) : std::nullopt;
    });
    fit("legs", std::nullopt);
    fit("left", "laser");
    rig.set("left", "broken");
    EXPECT_EQ(rig.run()[3], "0 plan win: right.charge right.charge right.hit");
}

TEST_F(Workshop, AStrategyMayFitAPart) {
    rig.agent.on("legs.roll", [&](ActionContext&) { return fit("left", std::nullopt), done; });
    EXPECT_EQ(rig.run(2),
              (Lines{"0 plan win: legs.roll left.hit", "0 start legs.roll", "0 finish legs.roll", "0 rebuilt",
                     "1 plan win: right.charge right.hit", "1 start right.charge", "1 finish right.charge"}));
}

TEST_F(Workshop, AReloadedFileIsSearchedAgainOnlyIfItMatters) {
    rig.set("right", "broken");
    rig.set("scrap", 3.0);
    rig.run(2);
    model::Document edited = cache.document();
    edited.actions[0].duration = 3;
    rig.agent.adopt(*compile(edited));
    rig.run();
    EXPECT_EQ(rig.searches(), 1U);

    edited.parts[0].states[0].stats[0].value = 8;
    edited.facts[2].max = 1;
    edited.parts[2].health = 50;
    rig.agent.damage(rig.slot("left"), 10);
    rig.agent.adopt(*compile(edited));
    EXPECT_EQ(rig.run(), Lines{"3 rebuilt"});
    EXPECT_EQ(rig.searches(), 2U);
    EXPECT_EQ(rig.get("scrap"), 1);
    EXPECT_EQ(rig.value("right"), "broken");
    EXPECT_EQ(rig.agent.health(rig.slot("left")), 25);
    EXPECT_NEAR(rig.agent.elapsed(), 0.4, 1e-9);
}

}  // namespace
}  // namespace ploy::agent_test
