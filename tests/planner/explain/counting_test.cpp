#include <random>

#include "fixture.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/compile.hpp"
#include "support/puzzles.hpp"
#include "support/workshop.hpp"

namespace ploy::explain {
namespace {

constexpr NodeCount too_few_for_a_proof = 4000;

Domain parcels() { return compile(test::deliveries(8, 2, 8, 1), "", {.table_bytes = 100'000}).value(); }

/// A workshop in which slot `n` enables a gathering action of its own, or if `with_stats` may speed all of them up.
Domain workshop_with_tools(int slots, bool with_stats, std::uint64_t seed) {
    model::Document document = test::workshop({.seed = seed});
    std::mt19937_64 random(seed);
    model::Agent& agent = document.agents.emplace_back(model::Agent{.name = "crafter", .stats = {{"skill", 1}}});
    for (int slot = 0; slot < slots; ++slot) {
        const std::string name = "tool" + std::to_string(slot);
        const std::string item = "item" + std::to_string(random() % test::workshop_materials);
        model::Part& part = document.parts.emplace_back(model::Part{.name = name});
        part.actions = {{.name = "use", .cost = std::string("3 / skill"), .effects = {item + " += 2"}},
                        {.name = "salvage", .cost = 0.25, .effects = {item + " += 1"}}};
        part.states = {{.name = "whole", .above = 0, .enables = {"use"}}, {.name = "broken"}};
        if (with_stats && slot % 3 == 0) part.states[0].stats = {{"skill", 0.5}};
        if (with_stats && slot % 3 == 1) part.states[1].enables = {"salvage"};
        agent.slots.push_back({.name = name, .part = name});
    }
    return compile(document).value();
}

TEST(Approximate, APlanThatIsNotProvedIsStillTheGoalsAnswer) {
    const Domain domain = parcels();
    const Explanation answer = explain_choice(domain, {.max_nodes = too_few_for_a_proof}).value();
    ASSERT_EQ(answer.plan.status, PlanStatus::approximate);
    EXPECT_EQ(answer.goals.front().fate, Fate::chosen);
    EXPECT_TRUE(says(answer.goals.front().message, "the cheapest is at least"));
    EXPECT_TRUE(answer.failures.empty());
}

TEST(Approximate, APlanIsNoDearerThanTheObviousOne) {
    constexpr int towns = 10;
    constexpr int parcel_count = 14;
    const Domain domain = compile(test::deliveries(towns, 3, parcel_count, 1)).value();
    const Plan plan = find_plan(domain, {.max_nodes = 20'000}).value();
    ASSERT_TRUE(plan.reaches_goal());
    // The cheapest van goes twice round the ring, and each parcel is loaded and unloaded once.
    EXPECT_LE(plan.cost, 2 * 2 * towns + 2 * parcel_count);
}

TEST(Approximate, ACheckTakesItUnlessItAsksForProofOrLess) {
    const std::vector domains{parcels()};
    const auto run = [&](const model::Expectation& expect) {
        return run_check(domains, {.expect = expect}, too_few_for_a_proof).value();
    };
    const Plan plan = run({}).plan;
    ASSERT_EQ(plan.status, PlanStatus::approximate);
    EXPECT_TRUE(run({.cost = plan.cost}).passed());
    EXPECT_TRUE(run({.status = PlanStatus::found}).out_of_budget);
    EXPECT_TRUE(run({.cost = plan.lower_bound}).out_of_budget);
    for (const double impossible : {plan.lower_bound - 1, plan.cost + 1}) {
        const CheckResult result = run({.cost = impossible});
        EXPECT_FALSE(result.passed() || result.out_of_budget) << impossible;
    }
}

TEST(Approximate, WhyNotCallsAnActionDearerOnlyWhereThatIsSo) {
    const Domain domain = parcels();
    const Plan cheapest = find_plan(domain).value();
    int compared = 0;
    for (std::size_t i = 0; i < domain.actions().size(); i += 37) {
        const WhyNot answer = why_not(domain, {.max_nodes = too_few_for_a_proof}, ActionId(i)).value();
        if (answer.standing == Standing::in_plan) continue;
        ASSERT_TRUE(answer.alternative) << answer.message;
        ++compared;
        EXPECT_NE(answer.standing, Standing::as_cheap);
        if (answer.standing == Standing::dearer) {
            EXPECT_GT(answer.alternative->lower_bound, cheapest.cost);
        }
    }
    EXPECT_GT(compared, 2);
}

TEST(Counting, WhyNoPlanFindsTheMissingToolAtTheBottomOfACraftingTree) {
    const Situation asked = situation(R"(
        "facts": [{"name": "ore", "type": "int", "min": 0}, {"name": "coal", "type": "int", "min": 0},
                  {"name": "ingot", "type": "int", "min": 0}, {"name": "rail", "type": "int", "min": 0},
                  {"name": "pick", "type": "bool"}],
        "actions": [{"name": "dig coal", "effects": ["coal += 1"]},
                    {"name": "mine", "preconditions": ["pick"], "effects": ["ore += 1"]},
                    {"name": "smelt", "effects": ["ore -= 3", "coal -= 1", "ingot += 1"]},
                    {"name": "roll", "effects": ["ingot -= 6", "rail += 16"]}],
        "goals": [{"name": "track", "conditions": ["rail >= 500"]}])");
    const NoPlan why = why_no_plan(asked.domain, asked.query(), GoalId(0)).value();
    ASSERT_EQ(why.blockers.size(), 1U);
    EXPECT_EQ(asked.domain[why.blockers[0].fact].name, "pick");
    ASSERT_TRUE(why.remedy);
    EXPECT_EQ(why.remedy->plan.status, PlanStatus::found);
    EXPECT_EQ(why.remedy->plan.cost, 32 + 192 + 192 + 576);
}

TEST(Counting, AdviceNamesOnlyOpenRangesThatMatter) {
    const auto advice = [](const std::string& range) {
        const Situation asked = situation(R"("facts": [{"name": "a", "type": "int")" + range + R"(},
            {"name": "tally", "type": "int"}],
            "actions": [{"name": "up", "effects": ["a += 2", "tally += 1"]}],
            "goals": [{"name": "square", "conditions": ["a * a == 2"]}])");
        return budget_advice(asked.domain, asked.query(), GoalId(0));
    };
    EXPECT_TRUE(says(advice(""), "give `a` a `max`."));
    EXPECT_FALSE(says(advice(R"(, "max": 999)"), "`max`"));
}

TEST(Counting, TheDamageReportAgreesWithASearchForEachCase) {
    int changed = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const Domain domain = workshop_with_tools(7, seed % 2 == 0, seed);
        const Query query{.goal = GoalId(seed)};
        const DamageReport report = damage_report(domain, query).value();
        ASSERT_EQ(report.cases.size(), 7U + 21U);
        for (const DamageCase& one : report.cases) {
            State state = domain.initial_state();
            for (const SlotState& part : one.slots) domain.set(state, domain[part.slot].fact, 1);
            const Plan plan = find_plan(domain, {.start = state, .goal = query.goal}).value();
            ASSERT_EQ(plan.status, PlanStatus::found);
            EXPECT_NEAR(one.goals.empty() ? report.baseline[0].cost : one.goals[0].after.cost, plan.cost, 1e-6) << seed;
            changed += one.goals.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(changed, 40);
}

}  // namespace
}  // namespace ploy::explain
