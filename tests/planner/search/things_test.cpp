#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/plan_walk.hpp"
#include "ploy/search/search.hpp"

namespace ploy {
namespace {

/// Single quotes stand for double ones.
Domain domain_with(std::string members) {
    std::ranges::replace(members, '\'', '"');
    const Result<Domain> domain = compile(json::read_text(R"({"ploy": 1, )" + members + '}').document);
    EXPECT_TRUE(domain) << domain.error().message();
    return domain.value();
}

Domain smithy_domain(const std::string& more_facts = "") {
    return domain_with(R"(
        'facts': [{'name': 'ore', 'type': 'int', 'min': 0}, {'name': 'bars', 'type': 'int', 'min': 0}],
        'goals': [{'name': 'smith', 'conditions': ['bars >= 2']}],
        'thing_types': [
            {'name': 'mine', 'facts': [)" +
                       more_facts + R"({'name': 'ore', 'type': 'int', 'min': 0, 'max': 9}],
             'actions': [{'name': 'dig', 'cost': 2, 'effects': ['self.ore -= 1', 'ore += 1']}]},
            {'name': 'forge', 'capacity': 1, 'actions': [{'name': 'smelt', 'effects': ['ore -= 1', 'bars += 1']}]}])");
}

testing::AssertionResult is_refused(const Result<>& result, std::string_view words) {
    if (result.error().message().find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.error().message();
}

/// A plan that has been checked by walking it.
Plan sound_plan(const Domain& domain, const Query& query) {
    Plan plan = find_plan(domain, query).value();
    Query asked = query;
    asked.goal = plan.goal;
    asked.goal_thing = plan.goal_thing;
    PlanWalk walk;
    walk.start(domain, asked);
    ThingAction last;
    for (const Step& step : plan.steps) EXPECT_EQ(walk.take(last = {step.action, step.thing}), step);
    EXPECT_TRUE(!plan.reaches_goal() || walk.has_reached_goal(last));
    return plan;
}

TEST(Things, BadInputIsRefusedAndChangesNothing) {
    const Domain domain = smithy_domain();
    Things things(domain);
    const Thing north{0};
    ASSERT_TRUE(things.add(north, "mine", {1, 2}, "north"));
    const std::uint64_t hash = things.hash();
    EXPECT_TRUE(is_refused(things.add(Thing{1}, "mien", {}), "did you mean `mine`"));
    EXPECT_TRUE(is_refused(things.add(north, "forge", {}), "already that of `north`"));
    EXPECT_TRUE(is_refused(things.add(Thing::none, "forge", {}), "means no thing"));
    EXPECT_TRUE(is_refused(things.add(Thing{1}, "forge", {std::nan(""), 0}), "must be finite"));
    EXPECT_TRUE(is_refused(things.move(north, {0, HUGE_VAL}), "must be finite"));
    EXPECT_TRUE(is_refused(things.move(Thing{7}, {}), "no thing with the handle 7"));
    EXPECT_TRUE(is_refused(things.remove(Thing{7}), "no thing with the handle 7"));
    EXPECT_TRUE(is_refused(things.set(north, {"ore", 10.0}), "from 0 to 9"));
    EXPECT_TRUE(is_refused(things.set(north, {"oar", 1.0}), "has no fact `oar`"));
    EXPECT_TRUE(is_refused(things.set(north, domain.find_fact("ore").value(), 1), "not one of the thing type `mine`"));
    EXPECT_EQ(things.hash(), hash);
}

TEST(Things, TheyKeepTheirFactsInAChangedFile) {
    Things things(smithy_domain("{'name': 'old', 'type': 'bool'}, "));
    things.add(Thing{5}, "mine", {1, 2}, "north");
    things.set(Thing{5}, {"ore", 4.0});
    const Domain changed = smithy_domain("{'name': 'depth', 'type': 'float', 'initial': 3}, ");
    EXPECT_FALSE(things.suits(changed));
    EXPECT_FALSE(find_plan(changed, {.among = {.things = &things}}));
    EXPECT_EQ(things.adopt(changed), std::vector<std::string>{"the fact `mine.old`"});
    EXPECT_EQ(things.get(things.find("north").value(), "ore"), 4);
    EXPECT_EQ(things.get(Thing{5}, "depth"), 3);
}

TEST(Things, AfterAnyChangesTheNearestAreFoundAndCopiesAreAsTheyWere) {
    const Domain domain = smithy_domain();
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        std::mt19937_64 random(seed);
        // A narrow spread puts many in one place, and seed 0 adds them in a row.
        const std::uint64_t spread = seed % 2 == 0 ? 1000 : 4;
        Things things(domain);
        things.add(Thing{9999}, "forge", {});
        std::map<Thing, std::pair<Point, double>> mines;
        for (int change = 0; change < 1500; ++change) {
            const Thing thing{random() % 300};
            const Point point{seed == 0 ? change : static_cast<double>(random() % spread),
                              static_cast<double>(random() % spread), 0};
            const Things before = things;
            const std::uint64_t hash = change % 100 == 0 ? before.hash() : 0;
            if (!mines.contains(thing)) {
                ASSERT_TRUE(things.add(thing, "mine", mines[thing].first = point));
            } else if (const std::uint64_t kind = random() % 3; kind == 0) {
                ASSERT_TRUE(things.move(thing, mines[thing].first = point));
            } else if (kind == 1) {
                ASSERT_TRUE(things.set(thing, {"ore", mines[thing].second = static_cast<double>(random() % 3)}));
            } else {
                ASSERT_TRUE(things.remove(thing));
                mines.erase(thing);
            }
            if (hash == 0) continue;
            EXPECT_EQ(before.hash(), hash);
            double least = HUGE_VAL;
            for (const auto& [handle, mine] : mines) {
                EXPECT_EQ(things.get(handle, "ore"), mine.second);
                if (mine.second > 0)
                    least = std::min(least, straight_distance(point, mine.first) + straight_distance(mine.first, {}));
            }
            State start = domain.initial_state();
            domain.set(start, {"ore", 1.0});
            const Plan plan =
                find_plan(domain, {.start = start, .origin = point, .among = {.things = &things}}).value();
            EXPECT_NEAR(plan.reaches_goal() ? plan.cost : 0, std::isinf(least) ? 0 : least + 4, 1e-6)
                << seed << ' ' << change;
        }
    }
}

TEST(AmongManyThings, ASearchLooksNoFurtherInALargerWorld) {
    const Domain domain = smithy_domain();
    Things things(domain);
    std::vector<NodeCount> efforts;
    for (const int half : {12, 120}) {
        for (int x = -half; x < half; ++x) {
            for (int y = -half; y < half; ++y) {
                const Thing thing{static_cast<std::uint64_t>(1000 * (x + 500) + y + 500)};
                const bool is_mine = (x + 2 * y) % 5 != 0;
                if (things.add(thing, is_mine ? "mine" : "forge", {5.0 * x + 0.1 * y, 5.0 * y}) && is_mine)
                    things.set(thing, {"ore", 1.0 * std::abs(x * y % 3)});
            }
        }
        Search search;
        search.start(domain, {.goal = GoalId(0), .origin = {1, 2}, .among = {.things = &things}});
        efforts.push_back(search.run());
        EXPECT_EQ(search.plan().status, PlanStatus::found);
    }
    EXPECT_GT(things.size(), 50'000U);
    EXPECT_EQ(efforts[0], efforts[1]);
}

TEST(AmongManyThings, ADeepCraftingTreeGetsAPlanAndAMissingMaterialIsSeen) {
    std::string facts;
    std::string recipes;
    for (int i = 0; i < 12; ++i) {
        const std::string item = "i" + std::to_string(i);
        facts += "{'name': '" + item + "', 'type': 'int', 'min': 0, 'max': 999}, ";
        if (i < 3) continue;
        recipes.append(i > 3 ? ", " : "")
            .append("{'name': 'make ")
            .append(item)
            .append("', 'effects': ['")
            .append(item);
        recipes.append(" += 1', 'i").append(std::to_string(i - 1)).append(" -= 1', 'i").append(std::to_string(i % 2));
        recipes.append(" -= 2']}");
    }
    const Domain domain = domain_with("'facts': [" + facts + R"({'name': 'spare', 'type': 'bool'}],
        'goals': [{'name': 'craft', 'conditions': ['i11 >= 2']}],
        'thing_types': [
            {'name': 'heap', 'facts': [{'name': 'kind', 'type': 'int', 'min': 0, 'max': 2}, {'name': 'left', 'type': 'int', 'min': 0}],
             'actions': [{'name': 'take 0', 'preconditions': ['self.kind == 0'], 'effects': ['self.left -= 1', 'i0 += 1']},
                         {'name': 'take 1', 'preconditions': ['self.kind == 1'], 'effects': ['self.left -= 1', 'i1 += 1']},
                         {'name': 'take 2', 'preconditions': ['self.kind == 2'], 'effects': ['self.left -= 1', 'i2 += 1']}]},
            {'name': 'bench', 'actions': [)" +
                                      recipes + "]}]");
    std::mt19937_64 random(1);
    Things things(domain);
    for (std::uint64_t i = 0; i < 200; ++i) {
        things.add(Thing{i}, i % 10 == 0 ? "bench" : "heap",
                   {static_cast<double>(random() % 100), static_cast<double>(random() % 100)});
        things.set(Thing{i}, {"kind", static_cast<double>(i % 3)});
        things.set(Thing{i}, {"left", static_cast<double>(random() % 6)});
    }
    const Query query{.origin = {50, 50}, .max_nodes = 5000, .among = {.things = &things}};
    const Plan plan = sound_plan(domain, query);
    EXPECT_TRUE(plan.reaches_goal());
    EXPECT_EQ(plan.steps.size(), 56U);
    for (std::uint64_t i = 2; i < 200; i += 3) things.set(Thing{i}, {"left", 0.0});
    EXPECT_EQ(sound_plan(domain, query).status, PlanStatus::no_plan);
}

TEST(AmongManyThings, AGoalAboutThirtyEnemiesGetsAPlan) {
    const Domain domain = domain_with(R"(
        'facts': [{'name': 'rounds', 'type': 'int', 'min': 0, 'max': 6}],
        'goals': [{'name': 'clear', 'conditions': ['count(enemy, it.health > 0) == 0']}],
        'thing_types': [
            {'name': 'enemy', 'facts': [{'name': 'health', 'type': 'float'}],
             'actions': [{'name': 'shoot', 'travel': false, 'preconditions': ['self.health > 0'],
                          'effects': ['self.health -= 30', 'rounds -= 1']}]},
            {'name': 'crate', 'actions': [{'name': 'reload', 'effects': ['rounds = 6']}]}])");
    Things things(domain);
    things.add(Thing{99}, "crate", {3, 4});
    for (std::uint64_t i = 0; i < 30; ++i) {
        things.add(Thing{i}, "enemy", {});
        things.set(Thing{i}, {"health", 10.0 + 3.0 * static_cast<double>(i)});
    }
    EXPECT_TRUE(sound_plan(domain, {.max_nodes = 20'000, .among = {.things = &things}}).reaches_goal());
}

TEST(AmongManyThings, DistancesAreAskedForOnlyAFewPairsAndOnlyOnce) {
    const Domain domain = smithy_domain();
    Things things(domain);
    for (std::uint64_t i = 0; i < 400; ++i) {
        things.add(Thing{i}, i % 7 == 0 ? "forge" : "mine",
                   {static_cast<double>(i % 20) * 5, static_cast<double>(i - i % 20) / 4});
        things.set(Thing{i}, {"ore", 2.0});
    }
    int asked = 0;
    things.set_distances(Distances([&](const Point& from, const Point& to) {
        ++asked;
        return std::abs(from[0] - to[0]) + std::abs(from[1] - to[1]);
    }));
    const Query query{.origin = {51, 52}, .among = {.things = &things}};
    EXPECT_EQ(sound_plan(domain, query).status, PlanStatus::found);
    const int at_first = asked;
    EXPECT_LT(at_first, 60);
    sound_plan(domain, query);
    EXPECT_LE(asked - at_first, at_first / 4);
}

TEST(AmongManyThings, ClaimsTakeStockAwayAndMakeAQueue) {
    const Domain domain = smithy_domain();
    Things things(domain);
    things.add(Thing{1}, "mine", {});
    things.set(Thing{1}, {"ore", 3.0});
    things.add(Thing{2}, "forge", {10, 0});
    const auto plan_with = [&](const ThingClaim& claim) {
        return sound_plan(domain, {.among = {.things = &things, .claims = {&claim, 1}, .asker = Claimant(0)}});
    };
    const Claimant other(1);
    EXPECT_EQ(plan_with({.thing = Thing{1}, .claimant = other, .amount = -1}).cost, 16);
    EXPECT_EQ(plan_with({.thing = Thing{1}, .claimant = Claimant(0), .amount = -3}).cost, 16);
    const Plan short_of_ore = plan_with({.thing = Thing{1}, .claimant = other, .holder = Thing{8}, .amount = -2});
    EXPECT_EQ(short_of_ore.status, PlanStatus::no_plan);
    EXPECT_EQ(short_of_ore.kept_out.value_or(ThingClaim()).holder, Thing{8});
    constexpr auto seat = ThingClaim::Kind::seat;
    EXPECT_NEAR(plan_with({.thing = Thing{2}, .kind = seat, .claimant = other, .until = 20}).cost, 22, 1e-3);
    EXPECT_EQ(plan_with({.thing = Thing{2}, .kind = seat, .claimant = other, .from = 60, .until = 70}).cost, 16);
}

TEST(AmongManyThings, WhatClaimsRuleOutIsSeenSoonAndPutDownToTheRightClaim) {
    const Domain domain = domain_with(R"(
        'facts': [{'name': 'held', 'type': 'int', 'min': 0, 'max': 3}],
        'thing_types': [
            {'name': 'chest', 'facts': [{'name': 'stock', 'type': 'int', 'min': 0, 'max': 12}],
             'actions': [{'name': 'put', 'effects': ['held -= 1', 'self.stock += 1']},
                         {'name': 'take', 'effects': ['held += 1', 'self.stock -= 1']}],
             'goals': [{'name': 'fill', 'conditions': ['self.stock >= 8']}]},
            {'name': 'field', 'facts': [{'name': 'left', 'type': 'int', 'min': 0, 'max': 9, 'initial': 9}],
             'actions': [{'name': 'pick', 'effects': ['held += 1', 'self.left -= 1']}]}])");
    Things things(domain);
    std::vector<ThingClaim> claims;
    for (std::uint64_t i = 0; i < 60; ++i) {
        things.add(Thing{i}, i < 10 ? "chest" : "field", {static_cast<double>(i), 0});
        if (i >= 10)
            claims.push_back({.thing = Thing{i}, .claimant = Claimant(1), .holder = Thing{i + 100}, .amount = -9});
    }
    const auto first_answer = [&] {
        Search search;
        search.start(domain, {.goal = GoalId(0),
                              .goal_thing = Thing{0},
                              .among = {.things = &things, .claims = claims, .asker = Claimant(0)}});
        search.run_until_plan(10'000);
        return search.plan();
    };
    EXPECT_EQ(first_answer().status, PlanStatus::no_plan);
    EXPECT_EQ(first_answer().kept_out.value_or(ThingClaim()).holder, Thing{110});
    claims.pop_back();
    EXPECT_TRUE(first_answer().reaches_goal());
    claims.insert(claims.begin(), {.thing = Thing{0}, .claimant = Claimant(2), .holder = Thing{200}, .amount = 8});
    EXPECT_EQ(first_answer().status, PlanStatus::no_plan);
    EXPECT_EQ(first_answer().kept_out.value_or(ThingClaim()).holder, Thing{200});
}

TEST(AmongManyThings, DearWaysAreSpreadOverTurnsWhetherOrNotTheyWereKept) {
    const Domain domain = smithy_domain();
    Things things(domain);
    for (std::uint64_t i = 0; i < 30; ++i) {
        things.add(Thing{i}, i % 3 == 0 ? "forge" : "mine", {static_cast<double>(i * 7 % 30), static_cast<double>(i)});
        things.set(Thing{i}, {"ore", 1.0});
    }
    int asked = 0;
    things.set_distances(Distances::counted([&](const Point& from, const Point& to) {
        ++asked;
        return Distances::Way{2 * straight_distance(from, to), 1'000'000};
    }));
    std::array<int, 2> turns{};
    for (int& count : turns) {
        Search search;
        search.start(domain, {.goal = GoalId(0), .origin = {3, 9}, .max_nodes = 5000, .among = {.things = &things}});
        for (; !search.finished(); ++count) {
            asked = 0;
            search.run(100'000);
            EXPECT_LE(asked, 1);
        }
        EXPECT_EQ(search.plan().status, PlanStatus::found);
    }
    EXPECT_GT(turns[0], 20);
    EXPECT_EQ(turns[0], turns[1]);
}

}  // namespace
}  // namespace ploy
