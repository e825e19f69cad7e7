#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "ploy/core/text.hpp"
#include "ploy/search/search.hpp"
#include "support/documents.hpp"
#include "support/puzzles.hpp"
#include "support/workshop.hpp"

namespace ploy::test {
namespace {

/// With an agent's budget, and the file's places.
Plan plan_as_agent(const Domain& domain, std::size_t goal = 0, NodeCount max_nodes = 100'000) {
    const std::vector<Place> places = fixed_places(domain);
    return find_plan(domain, {.goal = GoalId(goal), .places = places, .max_nodes = max_nodes}).value();
}

void expect_proved(const Domain& domain, double cost) {
    const Plan plan = plan_as_agent(domain);
    EXPECT_EQ(to_string(plan.status), "found");
    EXPECT_NEAR(plan.cost, cost, 1e-9 * cost);
    EXPECT_EQ(plan.lower_bound, plan.cost);
}

std::string items(std::initializer_list<const char*> names, const std::string& limit) {
    std::string facts;
    for (const char* name : names) {
        facts.append(facts.empty() ? "" : ", ")
            .append(R"({"type": "int", "min": 0, )" + limit + R"("name": ")" + name + "\"}");
    }
    return facts;
}

TEST(Counting, ACraftingTreeIsProvedAtAnyQuantityAndStackSize) {
    for (const std::string limit : {"", R"("max": 999, )", R"("max": 1000000, )"}) {
        for (const int nails : {1, 7, 50, 900}) {
            SCOPED_TRACE(limit + std::to_string(nails));
            const Domain domain =
                domain_of(R"("facts": [)" + items({"log", "board", "ore", "bar", "nail", "kiln"}, limit) + R"(],
                "actions": [{"name": "fell", "cost": 3, "effects": ["log += 1"]},
                            {"name": "saw", "effects": ["log -= 1", "board += 3"]},
                            {"name": "build", "cost": 5, "effects": ["board -= 7", "kiln += 1"]},
                            {"name": "dig", "cost": 4, "effects": ["ore += 1"]},
                            {"name": "melt", "cost": 2, "preconditions": ["kiln > 0"], "effects": ["ore -= 2", "board -= 1", "bar += 1"]},
                            {"name": "cut", "effects": ["bar -= 1", "nail += 6"]},
                            {"name": "burn", "effects": ["board -= 1"]}],
                "goals": [{"name": "nails", "conditions": ["nail >= )" +
                          std::to_string(nails) + "\"]}]");
            const double bars = std::ceil(nails / 6.0);
            expect_proved(domain, 5 + 11 * bars + 4 * std::ceil((7 + bars) / 3));
        }
    }
}

TEST(Counting, APlanInvestsInWhatRaisesItsYield) {
    // The best plan hires as soon as it can, up to some number of miners.
    double cheapest = 1000;
    for (int most = 1; most < 30; ++most) {
        double steps = 0;
        for (int gold = 0, miners = 1; gold < 1000; ++steps) {
            const bool hires = miners < most && gold >= 50;
            gold += hires ? -50 : 5 * miners;
            if (hires) ++miners;
        }
        cheapest = std::min(cheapest, steps);
    }
    for (const std::string limit : {"", R"("max": 999, )", R"("max": 20, )"}) {
        const Plan plan =
            plan_as_agent(domain_of(R"("facts": [)" + items({"gold"}, "") + ", " + items({"hired"}, limit) + R"(],
            "actions": [{"name": "mine", "effects": ["gold += 5 + 5 * hired"]
    },
                        {"name": "hire", "effects": ["gold -= 50", "hired += 1"]}],
            "goals": [{"name": "rich", "conditions": ["gold >= 1000"]}])"));
        ASSERT_TRUE(plan.reaches_goal()) << limit;
        EXPECT_LE(plan.lower_bound, cheapest) << limit;
        EXPECT_LE(plan.cost, 1.1 * cheapest) << limit;
    }
}

TEST(Counting, AYieldOfNothingIsRaisedBeforeItIsCollected) {
    const Domain domain = domain_of(R"("facts": [)" + items({"seed", "wheat", "flour", "coin", "egg", "cake"}, "") +
                                    ", " + items({"hen"}, R"("max": 3, )") + R"(],
        "actions": [{"name": "glean", "cost": 9, "effects": ["seed += 1"]},
                    {"name": "grow", "cost": 2, "effects": ["seed -= 1", "wheat += 3"]},
                    {"name": "thresh", "effects": ["wheat -= 1", "seed += 2"]},
                    {"name": "grind", "effects": ["wheat -= 2", "flour += 1"]},
                    {"name": "sell flour", "effects": ["flour -= 1", "coin += 2"]},
                    {"name": "buy hen", "effects": ["coin -= 16", "hen += 1"]},
                    {"name": "collect", "cost": 2, "effects": ["egg += hen"]},
                    {"name": "bake", "effects": ["flour -= 1", "egg -= 3", "cake += 1"]},
                    {"name": "sell cake", "effects": ["cake -= 1", "coin += 30"]}],
        "goals": [{"name": "rich", "conditions": ["coin >= 600"]}])");
    const Plan plan = plan_as_agent(domain);
    ASSERT_TRUE(plan.reaches_goal());
    EXPECT_LE(plan.cost, 1.25 * plan.lower_bound);
}

TEST(Counting, FloatsCountAtAnyScale) {
    for (const std::string unit : {"e-9", "e-1", "e0", "e7"}) {
        model::Document bars{.goals = {{.name = "full"}}};
        for (const std::string bar : {"a", "b", "c", "d"}) {
            const auto with = [&](const char* amount) { return std::string(bar).append(amount).append(unit); };
            bars.facts.push_back({.name = bar, .type = model::FactType::real});
            bars.actions.push_back({.name = "sip " + bar, .effects = {with(" += 0.7")}});
            bars.actions.push_back({.name = "gulp " + bar, .cost = 4.0, .effects = {with(" += 3.1")}});
            bars.goals[0].conditions.push_back(with(bar < "c" ? " >= 62" : " > 62"));
        }
        // Twenty gulps reach 62 exactly, and going past it takes a sip more.
        expect_proved(compile(bars).value(), 2 * 80 + 2 * 81);
    }
}

TEST(Counting, WhatOnlyUsesUpAnOpenCountCannotServe) {
    const Domain domain = domain_of(R"("facts": [)" + items({"log", "chair"}, "") + R"(],
        "actions": [{"name": "fell", "effects": ["log += 1"]}, {"name": "carve", "effects": ["log -= 2", "chair += 1"]}],
        "goals": [{"name": "stock", "conditions": ["2 * log > 5"]}, {"name": "exact", "conditions": ["log == 3"]}])");
    EXPECT_TRUE(domain.can_serve(ActionId(0), GoalId(0)));
    EXPECT_FALSE(domain.can_serve(ActionId(1), GoalId(0)));
    EXPECT_TRUE(domain.can_serve(ActionId(1), GoalId(1)));
}

TEST(Counting, ASmallPackTakesTrips) {
    for (const int sacks : {3, 10, 61}) {
        const Domain domain = domain_of(R"("facts": [)" + items({"grain", "flour", "chaff"}, "") + R"(],
            "actions": [{"name": "reap", "preconditions": ["grain < 4"], "effects": ["grain += 1"],
                         "target": {"kind": "point", "position": [0, 0]}},
                        {"name": "grind", "effects": ["grain -= 1", "flour += 1"], "target": {"kind": "point", "position": [6, 8]}}],
            "goals": [{"name": "bake", "conditions": ["flour >= )" +
                                        std::to_string(sacks) + "\"]}]");
        expect_proved(domain, 2 * sacks + 10 * (2 * std::ceil(sacks / 4.0) - 1));
    }
}

TEST(Counting, AToolIsFirstMadeTheSlowWay) {
    const Domain domain = domain_of(R"("facts": [)" + items({"log", "flint", "axe", "hut"}, "") + R"(],
        "actions": [{"name": "snap", "cost": 6, "effects": ["log += 1"]},
                    {"name": "chop", "preconditions": ["axe >= 1"], "effects": ["log += 1"]},
                    {"name": "knap", "cost": 2, "effects": ["flint += 1"]},
                    {"name": "haft", "effects": ["log -= 4", "flint -= 5", "axe += 1"]},
                    {"name": "raise", "effects": ["log -= 200", "flint -= 300", "hut += 1"]}],
        "goals": [{"name": "home", "conditions": ["hut >= 1"]}])");
    expect_proved(domain, 4 * 6 + 305 * 2 + 200 + 2);
}

TEST(Counting, TooLittleToGoRoundIsProvedToBeNoPlan) {
    const Domain domain = domain_of(R"("facts": [)" + items({"seed", "sprout", "water"}, "") + R"(,
                  {"name": "coins", "type": "int", "min": 0, "initial": 5000}],
        "actions": [{"name": "buy", "effects": ["coins -= 7", "seed += 2"]}, {"name": "draw", "effects": ["water += 1"]},
                    {"name": "sow", "effects": ["seed -= 3", "water -= 1", "sprout += 1"]}],
        "goals": [{"name": "most", "conditions": ["sprout >= 476"]}, {"name": "more", "conditions": ["sprout >= 477"]}])");
    EXPECT_EQ(plan_as_agent(domain, 0).status, PlanStatus::found);
    EXPECT_EQ(plan_as_agent(domain, 1).status, PlanStatus::no_plan);
}

TEST(Counting, APlanLongerThanTheBudgetIsOutOfBudgetWithItsBound) {
    const Domain domain = domain_of(R"("facts": [)" + items({"gold"}, "") + R"(],
        "actions": [{"name": "beg", "effects": ["gold += 1"]}], "goals": [{"name": "rich", "conditions": ["gold >= 1e12"]}])");
    const Plan plan = plan_as_agent(domain, 0, 5000);
    EXPECT_EQ(plan.status, PlanStatus::out_of_budget);
    EXPECT_GT(plan.lower_bound, 0.99e12);
    EXPECT_LE(plan.lower_bound, 1e12);
}

TEST(Counting, LikeStepsStayTogether) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Domain domain = compile(workshop({.seed = seed})).value();
        for (std::size_t goal = 0; goal < domain.goals().size(); ++goal) {
            const Plan plan = plan_as_agent(domain, goal);
            ASSERT_EQ(plan.status, PlanStatus::found);
            std::set<ActionId> used;
            for (std::size_t i = 0; i < plan.steps.size(); ++i) {
                if (i > 0 && plan.steps[i].action == plan.steps[i - 1].action) continue;
                EXPECT_TRUE(used.insert(plan.steps[i].action).second) << "seed " << seed << ", goal " << goal;
            }
        }
    }
    // Here tables find the plan, and would take the first action that they can at each step.
    const Domain small = domain_of(R"("facts": [)" + items({"clay", "pot"}, R"("max": 9, )") + R"(],
        "actions": [{"name": "throw", "effects": ["clay -= 1", "pot += 1"]}, {"name": "dig", "effects": ["clay += 1"]}],
        "goals": [{"name": "pots", "conditions": ["pot >= 4"]}])");
    small.prepare();
    std::string order;
    for (const Step& step : plan_as_agent(small).steps) order += small[step.action].name.front();
    EXPECT_EQ(order, "ddddtttt");
}

TEST(Anytime, AHardTaskGivesAPlanWithABoundThatClosesWithTheBudget) {
    const Domain domain = compile(deliveries(8, 2, 8, 1), "", {.table_bytes = 100'000}).value();
    const Plan cheapest = plan_as_agent(domain, 0, 1'000'000);
    ASSERT_EQ(cheapest.status, PlanStatus::found);
    const Plan hasty = plan_as_agent(domain, 0, 4000);
    EXPECT_EQ(hasty.status, PlanStatus::approximate);
    EXPECT_GT(hasty.lower_bound, 0);
    EXPECT_LE(hasty.lower_bound, cheapest.cost);
    EXPECT_GE(hasty.cost, cheapest.cost);
}

TEST(Anytime, ASearchKeepsToItsMemoryAndToEachSliceOfWork) {
    struct Meter : std::pmr::memory_resource {
        std::size_t bytes = 0, most = 0;
        void* do_allocate(std::size_t size, std::size_t alignment) override {
            most = std::max(most, bytes += size);
            return std::pmr::new_delete_resource()->allocate(size, alignment);
        }
        void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
            bytes -= size;
            std::pmr::new_delete_resource()->deallocate(block, size, alignment);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
    };
    const Domain domain = compile(deliveries(8, 3, 12, 1), "", {.table_bytes = 100'000}).value();
    for (const std::size_t limit : {std::size_t{1} << 20U, std::size_t{5} << 20U}) {
        Meter meter;
        Search search(&meter);
        ASSERT_TRUE(search.start(domain, {.goal = GoalId(0), .max_nodes = 20'000, .max_bytes = limit}));
        while (!search.finished()) {
            EXPECT_LT(search.run(1000), 2500U);
            EXPECT_LE(search.bytes(), limit);
        }
        EXPECT_EQ(search.plan().status, PlanStatus::approximate);
        EXPECT_LE(meter.most, limit);
        EXPECT_GT(meter.most, limit / 8);
    }
}

}  // namespace
}  // namespace ploy::test
