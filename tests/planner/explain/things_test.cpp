#include <limits>

#include "fixture.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/detail/reach.hpp"

namespace ploy::explain {
namespace {

const std::string smithy = R"(
    "facts": [{"name": "ore", "type": "int", "min": 0, "max": 2}, {"name": "bars", "type": "int", "min": 0, "max": 2}],
    "goals": [{"name": "smith", "conditions": ["bars >= 2"]}],
    "thing_types": [
        {"name": "mine", "facts": [{"name": "ore", "type": "int", "min": 0, "max": 9}],
         "actions": [{"name": "dig", "cost": 2, "effects": ["self.ore -= 1", "ore += 1"]}]},
        {"name": "forge", "capacity": 1, "facts": [{"name": "delay", "type": "int", "min": 0, "max": 9},
                                                   {"name": "swept", "type": "bool"}],
         "actions": [{"name": "sweep", "cost": 0, "travel": false, "effects": ["self.swept = true"]},
                     {"name": "smelt", "cost": "3 + self.delay", "effects": ["ore -= 1", "bars += 1"]}]}],
    "scenes": [{"name": "valley", "things": [
        {"name": "north", "type": "mine", "position": [0, 30], "set": {"ore": 5}},
        {"name": "south", "type": "mine", "position": [0, -40], "set": {"ore": 1}},
        {"name": "west", "type": "forge", "position": [-10, 30], "set": {"delay": 2}},
        {"name": "east", "type": "forge", "position": [20, 30]}]}])";

const std::string wolves = R"(
    "facts": [{"name": "shots", "type": "int", "min": 0, "max": 3, "initial": 1}],
    "thing_types": [
        {"name": "wolf", "facts": [{"name": "health", "type": "int", "min": 0, "max": 3, "initial": 1},
                                   {"name": "threat", "type": "int", "min": 0, "max": 9, "initial": 1}],
         "actions": [{"name": "shoot", "travel": false, "cost": "1 / self.threat", "preconditions": ["gun == sound"],
                      "effects": ["self.health -= 1", "shots -= 1"]}],
         "goals": [{"name": "kill", "priority": "self.threat", "when": ["self.threat > 0"],
                    "conditions": ["self.health == 0"]}]}],
    "parts": [{"name": "rifle", "states": [{"name": "sound", "above": 0}, {"name": "jammed"}]}],
    "agents": [{"name": "hunter", "slots": [{"name": "gun", "part": "rifle"}]}],
    "scenes": [{"name": "wood", "things": [
        {"name": "grey", "type": "wolf", "set": {"threat": 9, "health": 2}},
        {"name": "pack", "type": "wolf", "count": 300},
        {"name": "cub", "type": "wolf", "count": 20, "set": {"threat": 0}}]}])";

/// An agent among the things of its file's first scene.
struct Among : Situation {
    explicit Among(const std::string& members, const std::vector<model::Assignment>& changes = {})
        : Among(load(members)) {
        for (const model::Assignment& change : changes) EXPECT_TRUE(set(change));
    }
    explicit Among(const json::LoadedFile& file) : Situation(file.domains.front()) {
        things = Things::in_scene(domain, file.document.scenes.front()).value();
    }

    [[nodiscard]] Things& world() { return things.value(); }  // NOLINT(bugprone-unchecked-optional-access): always set.
    [[nodiscard]] Thing thing(std::string_view name) { return world().find(name).value(); }
    [[nodiscard]] ThingAction step(std::string_view name) { return find_action(domain, &world(), name).value(); }
    [[nodiscard]] NoPlan failure(const Query& asked, const HolderNames& holders = {}) const {
        return explain_choice(domain, asked, holders).value().failures.at(0);
    }
    [[nodiscard]] std::string blocker(const Query& asked) const { return failure(asked).blockers.at(0).message; }

    /// As the arguments of `--set`.
    [[nodiscard]] std::string remedy() {
        std::string words;
        for (const Change& change : failure(query()).remedy.value_or(Remedy()).changes)
            words += fact_name(domain, &world(), change.fact, change.thing) + '=' +
                     value_text(domain, change.fact, change.to) + ' ';
        return words;
    }
};

Distances wall_beyond(double x) {
    return Distances([=](const Point& from, const Point& to) {
        return (std::abs(from[0]) < x) == (std::abs(to[0]) < x) ? 0 : std::numeric_limits<double>::infinity();
    });
}

TEST(AmongThings, AWalkShowsWhatEachStepDoesToItsThing) {
    Among miner(smithy);
    const Plan plan = find_plan(miner.domain, miner.query()).value();
    const std::vector<WalkedStep> walked = walk(miner.domain, miner.query(), plan);
    const WalkedStep digging = fold(walked, runs_of(plan.steps).at(0));
    const FactId stock = miner.domain.find_fact("mine.ore").value();
    EXPECT_EQ(changes_of(miner.domain, digging).at(0), (Change{stock, 5, 3, miner.thing("north")}));
    EXPECT_EQ(digging.step.travel, 30);
    EXPECT_EQ(walked.back().total, 54);
    EXPECT_EQ(miner.domain.get(state_after(miner.domain, miner.query(), walked, miner.thing("north")), stock), 3);
    EXPECT_EQ(miner.world().get(miner.thing("north"), "ore"), 5);
}

TEST(AmongThings, AWalkGoesOnAfterAStepThatDoesNotApply) {
    Among miner(smithy, {{"ore", 2.0}});
    const std::vector steps{miner.step("north.dig"), miner.step("west.smelt"), miner.step("north.dig")};
    const std::vector<WalkedStep> walked = walk(miner.domain, miner.query(), steps);
    EXPECT_FALSE(walked[0].applies);
    EXPECT_TRUE(walked[1].applies && walked[2].applies);
    EXPECT_EQ(changes_of(miner.domain, walked[2]).at(0).to, 3);
}

TEST(AmongThings, RequirementsAndFaultsNameTheThing) {
    Among hunter(wolves);
    const ThingGoal goal = find_goal(hunter.domain, &hunter.world(), "grey.kill").value();
    const State start = state_after(hunter.domain, hunter.query(), {}, goal.thing);
    const Requirement need = requirements(hunter.domain, &hunter.world(), goal, start).at(0);
    EXPECT_EQ(need.text, "grey.health == 0");
    EXPECT_EQ(need.values, "`grey.health` is 2");
    EXPECT_TRUE(says(arithmetic_faults(hunter.domain, hunter.query(), {}).at(0).message, "`cub#"));
    hunter.things.reset();
    EXPECT_TRUE(arithmetic_faults(hunter.domain, hunter.query(), {}).empty());
}

TEST(AmongThings, WhyNotSplitsTheExtraCostIntoTravelAndTheRest) {
    Among miner(smithy);
    // Sweeping it would be cheaper still, but is not what the question means.
    for (const ThingAction& asked : {miner.step("east.smelt"), ThingAction{{}, miner.thing("east")}}) {
        const WhyNot answer = why_not(miner.domain, miner.query(), asked).value();
        EXPECT_EQ(answer.step, miner.step("east.smelt"));
        EXPECT_EQ(answer.extra_cost, 6);
        EXPECT_EQ(answer.extra_travel, 10);
        EXPECT_TRUE(says(answer.message, "`east.smelt` is dearer by 6 (10 more for travel, and 4 less for the rest)"));
    }
    EXPECT_EQ(why_not(miner.domain, miner.query(), miner.step("forge.smelt"))->standing, Standing::in_plan);
    EXPECT_FALSE(why_not(miner.domain, miner.query(), ThingAction{miner.step("mine.dig").action, miner.thing("east")}));
    EXPECT_FALSE(why_not(miner.domain, miner.query(), ThingAction{{}, Thing{7}}));
}

TEST(AmongThings, WhyNotWeighsTheThingsOfANearestTarget) {
    Among woodsman(R"("facts": [{"name": "wood", "type": "bool"}], "goals": [{"name": "warm", "conditions": ["wood"]}],
        "actions": [{"name": "chop", "effects": ["wood = true"], "claim": true, "target": {"kind": "nearest", "tag": "tree"}}],
        "thing_types": [{"name": "tree"}],
        "scenes": [{"name": "wood", "things": [{"name": "ash", "type": "tree", "position": [3, 0]},
                                               {"name": "oak", "type": "tree", "position": [0, 8]}]}])");
    const ThingAction oak{{}, woodsman.thing("oak")};
    Query query = woodsman.query();
    EXPECT_TRUE(says(why_not(woodsman.domain, query, oak)->message, "`chop at oak` is dearer by 5 (all of it travel)"));
    const ThingClaim claim{oak.thing, ThingClaim::Kind::target, Claimant(1)};
    query.among.claims = {&claim, 1};
    EXPECT_EQ(why_not(woodsman.domain, query, oak)->reasons.at(0).message, "`oak` is claimed by another agent");
}

TEST(AmongThings, WhyNotSaysWhatKeepsTheAgentFromAThing) {
    Among miner(smithy);
    const ThingAction east = miner.step("east.smelt");
    const auto cause = [&](const Query& query) {
        const WhyNot answer = why_not(miner.domain, query, east).value();
        EXPECT_EQ(answer.standing, Standing::never_applies);
        return answer.reasons.at(0).message;
    };
    Query query = miner.query();
    query.among.avoided = {&east, 1};
    EXPECT_EQ(cause(query), "the agent is avoiding `east.smelt`");
    query.among.awareness.range = 35;
    EXPECT_EQ(cause(query), "the agent does not know of `east`: `east` is 36.0555 away, and its `awareness` is 35");
    miner.world().set_distances(wall_beyond(15));
    EXPECT_EQ(cause(miner.query()), "there is no way on foot to `east`");
}

TEST(AmongThings, ClaimsAreExplainedWithTheirHolder) {
    Among miner(smithy);
    const HolderNames names = [](Thing holder) { return holder == Thing{7} ? "bob" : ""; };
    const ThingClaim stock{miner.thing("north"), ThingClaim::Kind::stock, Claimant(1), Thing{7}, 0, -5};
    Query query = miner.query();
    query.among.claims = {&stock, 1};
    const std::string cause = "but `north` is claimed by `bob`, whose plan lowers `north.ore` by 5";
    EXPECT_TRUE(says(miner.failure(query, names).blockers.at(0).message, cause));
    EXPECT_TRUE(says(why_not(miner.domain, query, miner.step("north.dig"), names)->reasons.at(0).message, cause));

    const ThingClaim seat{.thing = miner.thing("west"),
                          .kind = ThingClaim::Kind::seat,
                          .claimant = Claimant(1),
                          .holder = Thing{7},
                          .until = 200};
    query.among.claims = {&seat, 1};
    EXPECT_TRUE(says(why_not(miner.domain, query, miner.step("west.smelt"), names)->message,
                     "`west` is claimed by `bob`, and the wait costs"));
}

TEST(AmongThings, NoPlanIsTracedToAMissingType) {
    Among miner(smithy);
    for (const char* name : {"east", "west"}) EXPECT_TRUE(miner.world().remove(miner.thing(name)));
    EXPECT_TRUE(says(miner.blocker(miner.query()), "`forge.smelt` cannot be taken: there is no `forge`"));
    miner.things.reset();
    EXPECT_TRUE(says(miner.blocker(miner.query()), "there is no `forge`, nor any other thing"));
}

TEST(AmongThings, NoPlanIsTracedToStocks) {
    Among empty(smithy, {{"north.ore", 0.0}, {"south.ore", 0.0}});
    EXPECT_TRUE(
        says(empty.blocker(empty.query()), "`mine.ore` is 0 at every `mine`, and no action changes it that way"));
    EXPECT_EQ(empty.remedy(), "north.ore=2 ");
    Among low(smithy, {{"north.ore", 0.0}});
    EXPECT_TRUE(says(low.blocker(low.query()), "of type `mine` hold 1 in all, and a plan would take 2"));
    EXPECT_EQ(low.remedy(), "north.ore=1 ");
}

TEST(AmongThings, NoPlanIsTracedToWallsAndToWhatIsNotKnown) {
    Among miner(smithy);
    Query query = miner.query();
    query.among.awareness.range = 31;
    EXPECT_TRUE(says(miner.blocker(query), "the agent does not know of `west` or of any other `forge`"));
    miner.world().set_distances(wall_beyond(5));
    EXPECT_TRUE(says(miner.blocker(miner.query()), "there is no way on foot to `west` or to any other `forge`"));
}

TEST(AmongThings, ACountIsTracedToTheActionsThatChangeIt) {
    const std::string lamps = R"(
        "facts": [{"name": "match", "type": "bool"}],
        "goals": [{"name": "light", "conditions": ["count(lamp, it.lit) >= 3"]}],
        "thing_types": [{"name": "lamp", "facts": [{"name": "lit", "type": "bool"}],
                         "actions": [{"name": "light", "preconditions": ["match"], "effects": ["self.lit = true"]},
                                     {"name": "snuff", "effects": ["self.lit = false"]}]}],
        "scenes": [{"name": "hall", "things": [{"name": "lamp", "type": "lamp", "count": 2}]}])";
    const Among dark(lamps);
    EXPECT_TRUE(says(dark.blocker(dark.query()), "only `lamp.light` gives it; `lamp.light` needs `match`"));
    const Among ready(lamps, {{"match", true}});
    EXPECT_TRUE(says(ready.blocker(ready.query()), "it takes more things of type `lamp` than the 2 that there are"));
    EXPECT_TRUE(Reach(ready.domain, ready.start).may_all_hold(ready.domain.goals()[0].conditions));
}

TEST(AmongThings, HundredsOfGoalsAreFolded) {
    Among hunter(wolves);
    const Explanation answer = explain_choice(hunter.domain, hunter.query()).value();
    ASSERT_EQ(answer.goals.size(), 12U);
    EXPECT_EQ(answer.goals[0].fate, Fate::no_plan);
    EXPECT_EQ(answer.goals[1].thing, hunter.thing("pack#1"));
    EXPECT_EQ(answer.goals[6].message, "ties with `pack#1.kill`, which comes first");
    EXPECT_EQ(answer.goals[6].more, 294U);
    EXPECT_EQ(answer.goals[11].fate, Fate::not_wanted);
    EXPECT_EQ(answer.goals[11].more, 15U);
    EXPECT_EQ(answer.failures.at(0).thing, hunter.thing("grey"));
    EXPECT_TRUE(says(answer.failures[0].blockers.at(0).message, "`grey.health` gets no lower than 1"));
    EXPECT_EQ(hunter.remedy(), "grey.health=1 ");
}

TEST(AmongThings, TheDamageReportHasTheGoalsOfThings) {
    Among hunter(wolves, {{"shots", 2.0}});
    const DamageReport report = damage_report(hunter.domain, hunter.query()).value();
    ASSERT_EQ(report.baseline.size(), 5U);
    EXPECT_EQ(report.baseline[0].thing, hunter.thing("grey"));
    EXPECT_EQ(report.cases.at(0).goals.at(0).impact, Impact::lost);
    EXPECT_EQ(report.cases[0].goals[0].after.thing, hunter.thing("grey"));
}

TEST(AmongThings, BudgetAdviceNamesOpenRangesThatStepsRunOnIn) {
    const Among digger(R"("goals": [{"name": "deep", "conditions": ["count(pit, it.depth == it.aim) > 0"]}],
        "thing_types": [{"name": "pit", "facts": [{"name": "depth", "type": "int", "min": 0}, {"name": "aim", "type": "int"}],
                         "actions": [{"name": "dig", "effects": ["self.depth += 2"]}]}],
        "scenes": [{"name": "field", "things": [{"name": "pit", "type": "pit", "count": 40}]}])");
    const std::string advice = budget_advice(digger.domain, digger.query(), GoalId(0));
    EXPECT_TRUE(says(advice, "give `pit.depth` a `max`. "));
    EXPECT_TRUE(says(advice, "fewer than these 40 things"));
}

std::string warnings_of(const std::string& members) {
    const json::LoadedFile file = load(members);
    return to_string(warnings(file.document, file.domains));
}

TEST(AmongThings, OfAFamilyOnlyTheMemberThatAThingPicksIsNeeded) {
    const std::string fair =
        R"("lists": [{"name": "item", "values": ["log", "ore", "gem", "hay", "egg", "fur", "ink", "tin"]}],
        "facts": [{"name": "held", "type": "int", "each": "item", "min": 0, "max": 1}, {"name": "paid", "type": "bool"}],
        "goals": [{"name": "trade", "conditions": ["paid"]},
                  {"name": "clear", "priority": 0, "conditions": ["count(crate, it.left > held[it.item]) == 0"]}],
        "thing_types": [
            {"name": "crate", "facts": [{"name": "item", "type": "enum", "of": "item"},
                                        {"name": "left", "type": "int", "min": 0, "max": 3, "initial": 2}],
             "actions": [{"name": "take", "effects": ["held[self.item] += 1", "self.left -= 1"]}]},
            {"name": "stall", "facts": [{"name": "wants", "type": "enum", "of": "item"}],
             "actions": [{"name": "sell", "effects": ["held[self.wants] -= 1", "paid = true"]}]}],
        "scenes": [{"name": "fair", "things": [
            {"name": "logs", "type": "crate"}, {"name": "gems", "type": "crate", "set": {"item": "gem"}},
            {"name": "joiner", "type": "stall"},
            {"name": "jeweller", "type": "stall", "position": [5, 0], "set": {"wants": "gem"}},
            {"name": "smith", "type": "stall", "set": {"wants": "tin"}}]}])";
    Among trader(fair);
    const WhyNot jeweller = why_not(trader.domain, trader.query(), trader.step("jeweller.sell")).value();
    EXPECT_EQ(jeweller.extra_cost, 5);
    ASSERT_EQ(jeweller.unmet.size(), 1U);
    EXPECT_TRUE(says(jeweller.unmet[0].message, "needs `held[jeweller.wants] >= 1`"));
    EXPECT_TRUE(says(jeweller.unmet[0].message, "but `held[gem]` is 0"));
    EXPECT_EQ(why_not(trader.domain, trader.query(), trader.step("smith.sell"))->standing, Standing::never_applies);
    EXPECT_EQ(warnings_of(fair), "");
}

TEST(AmongThings, WhatOnlyThingsUseOrGiveIsNotWarnedOf) {
    EXPECT_EQ(warnings_of(wolves), "");
    EXPECT_EQ(warnings_of(R"("facts": [{"name": "hurt", "type": "bool"}, {"name": "rank", "type": "int"}],
        "goals": [{"name": "rest", "when": ["hurt", "count(post, it.manned) > 0"], "perform": ["nap"]}],
        "actions": [{"name": "nap"}],
        "thing_types": [{"name": "post", "facts": [{"name": "manned", "type": "bool"}]},
                        {"name": "ally", "facts": [{"name": "hurt", "type": "bool"}, {"name": "rank", "type": "int"}],
                         "actions": [{"name": "heal", "cost": "self.rank", "effects": ["self.hurt = false"]}],
                         "goals": [{"name": "tend", "conditions": ["not self.hurt"]}]}],
        "agents": [{"name": "medic", "is": "ally"}])"),
              "");
}

TEST(AmongThings, MistakesInThingTypesAreWarnedOf) {
    const std::string all = warnings_of(R"("facts": [{"name": "key", "type": "bool"}],
        "thing_types": [
            {"name": "door", "facts": [{"name": "open", "type": "bool"}, {"name": "colour", "type": "int"},
                                       {"name": "oiled", "type": "bool"}, {"name": "painted", "type": "bool"}],
             "actions": [{"name": "unlock", "preconditions": ["key"], "effects": ["self.open = true"],
                          "duration": 2, "timeout": 1},
                         {"name": "oil", "effects": ["self.oiled = true"]},
                         {"name": "jiggle", "preconditions": ["self.open", "not self.open"], "effects": ["self.open = true"]}],
             "goals": [{"name": "enter", "conditions": ["self.open"]}, {"name": "paint", "conditions": ["self.painted"]}]},
            {"name": "rock"},
            {"name": "bell", "actions": [{"name": "ring"}]}],
        "agents": [{"name": "thief", "knows": ["door"]}])");
    for (const char* warning :
         {"the fact `colour` is never used", "nothing can make `key` true", "`unlock` times out",
          "`door.oil` serves no goal", "contradict each other", "no action can bring `door.paint` about",
          "the thing type `rock` is never used", "no agent knows of `bell`"})
        EXPECT_TRUE(says(all, warning));
}

}  // namespace
}  // namespace ploy::explain
