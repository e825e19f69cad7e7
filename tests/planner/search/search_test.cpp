#include "ploy/search/search.hpp"

#include <thread>

#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "support/documents.hpp"
#include "support/oracle.hpp"
#include "support/puzzles.hpp"

namespace ploy::test {
namespace {

std::string steps_of(const Domain& domain, const Plan& plan) {
    std::string names;
    for (const Step& step : plan.steps) names += (names.empty() ? "" : " ") + domain[step.action].name;
    return names;
}

const std::string tally = R"(
    "facts": [{"name": "n", "type": "int"}, {"name": "m", "type": "int"}, {"name": "door", "type": "bool"}],
    "actions": [{"name": "up", "effects": ["n += 2"]}, {"name": "down", "effects": ["n -= 2"]},
                {"name": "count", "effects": ["m += 1"]}],
    "goals": [{"name": "six", "conditions": ["n == 6"]}, {"name": "odd", "conditions": ["n * m == 7"], "priority": 3},
              {"name": "open", "conditions": ["door", "n > 0"], "priority": 2},
              {"name": "owe", "conditions": ["m < 0"], "priority": 2}])";

TEST(Search, FoundNoPlanAndOutOfBudgetDiffer) {
    const Domain domain = domain_of(tally);
    const auto status = [&](std::size_t goal) {
        return find_plan(domain, {.goal = GoalId(goal), .max_nodes = 50})->status;
    };
    EXPECT_EQ(status(0), PlanStatus::found);
    EXPECT_EQ(status(1), PlanStatus::out_of_budget);
    EXPECT_EQ(status(2), PlanStatus::no_plan);
    EXPECT_EQ(status(3), PlanStatus::no_plan);
}

TEST(Search, AGoalThatRunsOutIsPassedOver) {
    const Domain domain = domain_of(tally);
    EXPECT_EQ(steps_of(domain, find_plan(domain, {.max_nodes = 50}).value()), "up up up");
    const Plan starved = find_plan(domain, {.max_nodes = 2}).value();
    EXPECT_EQ(starved.status, PlanStatus::out_of_budget);
    EXPECT_EQ(starved.goal, GoalId(1));
}

TEST(Search, AHeldGoalStaysMetThroughout) {
    const auto plan_with = [](const std::string& hold) {
        const Domain domain = domain_of(R"(
            "facts": [{"name": "safe", "type": "bool", "initial": true}, {"name": "won", "type": "bool"}],
            "actions": [{"name": "charge", "effects": ["safe = false", "won = true"]},
                        {"name": "hide", "effects": ["safe = true"]}, {"name": "snipe", "cost": 9, "effects": ["won = true"]}],
            "goals": [{"name": "win", "conditions": ["won"]},
                      {"name": "live", "conditions": ["safe"], "priority": 2, "hold": )" +
                                        hold + "}]");
        return steps_of(domain, find_plan(domain).value());
    };
    EXPECT_EQ(plan_with("false"), "charge");
    EXPECT_EQ(plan_with("true"), "snipe");
}

TEST(Search, TravelDecidesTheOrderOfErrands) {
    const Domain domain = domain_of(R"(
        "facts": [{"name": "a", "type": "bool"}, {"name": "b", "type": "bool"}, {"name": "c", "type": "bool"}],
        "actions": [{"name": "far", "target": {"kind": "point", "position": [9, 0]}, "effects": ["a = true"]},
                    {"name": "near", "target": {"kind": "point", "position": [1, 0]}, "effects": ["b = true"]},
                    {"name": "behind", "target": {"kind": "point", "position": [-2, 0]}, "effects": ["c = true"]}],
        "goals": [{"name": "all", "conditions": ["a and b and c"]}])");
    std::vector<Place> places = fixed_places(domain);
    const Plan plan = find_plan(domain, {.places = places}).value();
    EXPECT_EQ(steps_of(domain, plan), "behind near far");
    EXPECT_EQ(plan.cost, 3 + 2 + 11);
    EXPECT_EQ(plan.steps[2].travel, 8);
    EXPECT_EQ(steps_of(domain, find_plan(domain, {.origin = {10, 0, 0}, .places = places}).value()), "far near behind");
    places[1].status = Place::Status::missing;
    EXPECT_EQ(find_plan(domain, {.places = places})->status, PlanStatus::no_plan);
}

TEST(Search, ReportsAnActionWhoseArithmeticFails) {
    const Domain domain = domain_of(R"(
        "facts": [{"name": "speed", "type": "int"}, {"name": "there", "type": "bool"}, {"name": "trips", "type": "int"}],
        "actions": [{"name": "run", "cost": "1 / speed", "effects": ["there = true"]},
                    {"name": "crawl", "cost": 9, "effects": ["there = true", "trips += 1"]}],
        "goals": [{"name": "arrive", "conditions": ["there"]}])");
    const Plan plan = find_plan(domain).value();
    EXPECT_EQ(steps_of(domain, plan), "crawl");
    ASSERT_TRUE(plan.fault);
    EXPECT_EQ(plan.fault->attempt.culprit->text(), "1 / speed");

    State worn = domain.initial_state();
    ASSERT_TRUE(domain.set(worn, {"trips", 9007199254740991.0}));
    EXPECT_EQ(find_plan(domain, {.start = worn})->status, PlanStatus::no_plan);
}

TEST(Search, RefusesABadQuery) {
    const Domain domain = domain_of(tally);
    Search search;
    EXPECT_FALSE(search.start(domain, {.goal = GoalId(9)}));
    EXPECT_FALSE(search.start(domain, {.goal = GoalId(0), .weight = 0.5}));
    EXPECT_FALSE(search.start(domain, {.goal = GoalId(0), .origin = {std::numeric_limits<double>::infinity(), 0, 0}}));
    EXPECT_TRUE(search.finished());
    EXPECT_EQ(search.run(), 0U);
    EXPECT_FALSE(Overlay().reweight(ActionId(0), -1));
}

TEST(Search, PlansForAnyConditions) {
    const Domain domain = domain_of(tally);
    const Expression condition = domain.compile("m == 1 and n == -2", ExpressionType::condition).value();
    EXPECT_EQ(find_plan(domain, {.conditions = std::span(&condition, 1)})->cost, 2);
}

TEST(Search, CanBeWatchedOneExpansionAtATime) {
    const Domain domain = domain_of(tally);
    domain.prepare();
    Search search;
    ASSERT_TRUE(search.start(domain, {.goal = GoalId(0), .observed = true}));
    EXPECT_EQ(search.expand_one(), NodeId(0));
    EXPECT_EQ(search.node_count(), 4U);
    EXPECT_FALSE(search.node(NodeId(0)).open);
    const SearchNode counted = search.node(NodeId(3));
    EXPECT_EQ(domain.get(counted.state, FactId(1)), 1);
    EXPECT_EQ(counted.estimate, 3);
    NodeId last;
    while (!search.finished()) last = search.expand_one();
    EXPECT_EQ(search.node(last).cost, 3);
    EXPECT_EQ(domain.get(search.node(search.node(last).parent).state, FactId(0)), 4);
}

TEST(Search, HasNoLimitOfSixtyFour) {
    // Enough tests of distinct bytes to pass the memory cap of the index of actions, too.
    constexpr int length = 3000;
    model::Document document;
    const auto fact = [](int i) { return "f" + std::to_string(i % length); };
    for (int i = 0; i < length; ++i) {
        document.facts.push_back({.name = fact(i), .initial = i == 0});
        model::Action action{.name = fact(i), .effects = {fact(i + 1) + " = true"}};
        for (const int earlier : {i, i * 7919 % 997, i * 6007 % 1999})
            action.preconditions.push_back(fact(std::min(earlier, i)));
        document.actions.push_back(action);
    }
    document.goals.push_back({.name = "end", .conditions = {fact(length - 1)}});
    EXPECT_EQ(find_plan(compile(document).value())->cost, length - 1);
}

TEST(Search, ALongCounterKeepsItsExactCost) {
    const Domain domain = domain_of(R"(
        "facts": [{"name": "n", "type": "int", "min": 0, "max": 900}],
        "actions": [{"name": "up", "cost": 101, "effects": ["n += 1"]}], "goals": [{"name": "top", "conditions": ["n == 900"]}])");
    domain.prepare();
    EXPECT_EQ(find_plan(domain)->cost, 90'900);
}

TEST(Search, AHardSearchBuildsItsOwnEstimatesAndStaysCheapest) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Domain domain = compile(deliveries(4, 2, 4, seed)).value();
        const Query query{.start = domain.initial_state(), .goal = GoalId(0), .tables = TableUse::if_built};
        const Plan plan = find_plan(domain, query).value();
        EXPECT_EQ(plan.cost, Oracle(domain, query).cheapest().cost);
    }
    // Far beyond a search with no estimate: some 10^8 states.
    const Plan large = find_plan(compile(deliveries(6, 2, 8, 1)).value(), {.max_nodes = 300'000}).value();
    EXPECT_EQ(large.status, PlanStatus::found);
}

TEST(Tables, AreBuiltInSlicesAndKeepToTheirCap) {
    constexpr std::size_t cap = 300'000;
    const Domain domain = compile(deliveries(5, 2, 5, 0), "", {.table_bytes = cap}).value();
    const Plan before = find_plan(domain).value();
    EXPECT_EQ(domain.table_bytes(), 0U);
    int slices = 1;
    while (!domain.prepare(100)) ++slices;
    EXPECT_GT(slices, 10);
    EXPECT_GT(domain.table_bytes(), cap / 10);
    EXPECT_LE(domain.table_bytes(), cap);
    EXPECT_EQ(find_plan(domain)->cost, before.cost);
}

TEST(Tables, GrowFromSearchesOnAnyThreads) {
    const Domain domain = compile(deliveries(3, 1, 3, 0)).value();
    const Plan first = find_plan(domain).value();
    const auto plan_often = [&] {
        for (int i = 0; i < 200; ++i) EXPECT_EQ(find_plan(domain)->cost, first.cost);
    };
    std::thread other(plan_often);
    plan_often();
    other.join();
    EXPECT_EQ(find_plan(domain)->expanded, first.steps.size());
    EXPECT_GT(first.expanded, first.steps.size());
}

TEST(Reach, SeesGapsBoundsAndFreeFacts) {
    const Domain domain = domain_of(R"(
        "facts": [{"name": "gold", "type": "int", "min": 0, "max": 10}, {"name": "key", "type": "bool"},
                  {"name": "fuel", "type": "float", "initial": 2}],
        "actions": [{"name": "earn", "effects": ["gold += 4"]}, {"name": "burn", "preconditions": ["key"], "effects": ["fuel -= 1"]}])");
    const Reach reach(domain, {});
    EXPECT_EQ(reach.range(FactId(0)).high, 8);
    EXPECT_FALSE(reach.may_hold(domain.compile("gold == 5", ExpressionType::condition).value()));
    EXPECT_FALSE(reach.may_apply(ActionId(1)));
    const FactId key(1);
    const Reach with_key(domain, {}, nullptr, std::span(&key, 1));
    EXPECT_TRUE(with_key.may_hold(domain.compile("fuel < -1000", ExpressionType::condition).value()));
    EXPECT_FALSE(with_key.may_hold(domain.compile("fuel > 2", ExpressionType::condition).value()));
}

}  // namespace
}  // namespace ploy::test
