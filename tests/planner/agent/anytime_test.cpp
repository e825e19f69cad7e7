#include <algorithm>

#include "ploy/agent/save.hpp"
#include "ploy/search/compile.hpp"
#include "rig.hpp"
#include "support/puzzles.hpp"
#include "support/workshop.hpp"
#include "yard.hpp"

namespace ploy::agent_test {
namespace {

/// Its cheapest plan takes some thousands of expansions to prove, and the first that turns up is dearer.
Domain parcels(double seconds_a_step, int count = 8) {
    model::Document document = test::deliveries(8, 2, count, 1);
    for (model::Action& action : document.actions) action.duration = seconds_a_step;
    return compile(document, "", {.table_bytes = 100'000}).value();
}

double cost_of_plan(const Agent& agent) {
    double cost = 0;
    for (const ActionId action : agent.plan()) cost += agent.domain()[action].cost.evaluate(agent.state());
    return cost;
}

std::ptrdiff_t plan_events(const Agent& agent, Cause cause) {
    return std::ranges::count_if(agent.events(),
                                 [=](const Event& e) { return e.kind == EventKind::plan && e.cause == cause; });
}

TEST(Anytime, AnAgentStartsOnTheFirstPlanAndSwitchesToTheCheapest) {
    const Domain domain = parcels(1e6);
    const Plan cheapest = find_plan(domain, {.max_nodes = AgentOptions().max_nodes}).value();
    ASSERT_EQ(cheapest.status, PlanStatus::found);
    Agent agent(domain);
    ASSERT_TRUE(agent.set_options({.nodes_per_tick = 3000}));
    for (int tick = 0; tick < 40 && !agent.action().valid(); ++tick) agent.tick(step);
    ASSERT_TRUE(agent.action().valid());
    EXPECT_EQ(plan_events(agent, Cause::approximate), 1);
    EXPECT_TRUE(agent.plan_is_approximate() && agent.refining() && !agent.thinking());
    EXPECT_GT(cost_of_plan(agent), cheapest.cost);
    for (int tick = 0; tick < 10'000 && agent.refining(); ++tick) {
        const double before = cost_of_plan(agent);
        agent.tick(step);
        ASSERT_TRUE(agent.action().valid());
        ASSERT_LE(cost_of_plan(agent), before);
    }
    EXPECT_FALSE(agent.plan_is_approximate());
    EXPECT_EQ(cost_of_plan(agent), cheapest.cost);
    EXPECT_EQ(agent.search_bytes(), 0U);
}

TEST(Anytime, AnAgentThatWaitsStartsOnWhatFindPlanGivesAtTheSameBudget) {
    for (const NodeCount max_nodes : {4000, 100'000}) {
        const Plan expected = find_plan(parcels(1e6), {.max_nodes = max_nodes}).value();
        ASSERT_EQ(expected.status, max_nodes == 4000 ? PlanStatus::approximate : PlanStatus::found);
        Agent agent(parcels(1e6));
        ASSERT_TRUE(agent.set_options({.nodes_per_tick = 3000, .max_nodes = max_nodes, .wait_for_cheapest = true}));
        for (int tick = 0; tick < 10'000 && !agent.action().valid(); ++tick) agent.tick(step);
        EXPECT_EQ(cost_of_plan(agent), expected.cost);
        EXPECT_EQ(agent.plan_is_approximate(), expected.status == PlanStatus::approximate);
        EXPECT_FALSE(agent.refining());
    }
}

TEST(Anytime, SwitchingInMidPlanStillMeetsTheGoalAtAnyPace) {
    for (const double seconds : {0.05, 0.35, 2.0}) {
        for (const NodeCount budget : {2000, 20'000}) {
            Agent agent(parcels(seconds));
            ASSERT_TRUE(agent.set_options({.nodes_per_tick = budget}));
            for (int tick = 0; tick < 50 && !agent.action().valid() && agent.plan().empty(); ++tick) agent.tick(step);
            const double first_cost = cost_of_plan(agent) + 3;
            double spent = 0;
            for (int tick = 0; tick < 5000 && !agent.plan().empty(); ++tick) {
                agent.tick(step);
                for (const Event& event : agent.events()) {
                    if (event.kind == EventKind::finish)
                        spent += agent.domain()[event.action].cost.evaluate(agent.state());
                }
            }
            EXPECT_TRUE(agent.domain().met(GoalId(0), agent.state())) << seconds << " s, " << budget;
            EXPECT_LE(spent, first_cost) << seconds << " s, " << budget;
        }
    }
}

TEST(Anytime, ACopyAndASaveGoOnRefiningExactlyAsTheOriginal) {
    const Blueprint blueprint(parcels(0.75));
    Agent agent(blueprint);
    ASSERT_TRUE(agent.set_options({.nodes_per_tick = 4000}));
    for (int tick = 0; tick < 30; ++tick) agent.tick(step);
    ASSERT_GT(agent.search_bytes(), 0U);
    Agent copy = agent;
    Agent restored(agent.blueprint());
    ASSERT_TRUE(restore(restored, save(agent).value()));
    for (int tick = 0; tick < 200; ++tick) {
        for (Agent* each : {&agent, &copy, &restored}) each->tick(step);
        ASSERT_EQ(copy.hash(), agent.hash()) << tick;
        ASSERT_EQ(restored.hash(), agent.hash()) << tick;
    }
}

TEST(Anytime, ReplaysAreExactWhateverWasSearchedForBefore) {
    const auto hashes = [](bool used_before) {
        const Domain domain = parcels(0.3, 4);
        for (int i = 0; used_before && i < 3; ++i) EXPECT_TRUE(find_plan(domain));
        std::vector<Agent> agents(3, Agent(domain));
        Scheduler scheduler({.nodes_per_tick = 300});
        std::vector<std::uint64_t> record;
        for (int tick = 0; tick < 60; ++tick) {
            scheduler.tick(agents, step);
            for (const Agent& agent : agents) record.push_back(agent.hash() + agent.counters().nodes);
        }
        return record;
    };
    EXPECT_EQ(hashes(false), hashes(true));
}

TEST(Anytime, TwoHundredCraftersAllStartWithinThreeTicks) {
    for (const bool travel : {false, true}) {
        const Domain domain = compile(test::workshop({.travel = travel})).value();
        const std::vector<Place> places = fixed_places(domain);
        std::vector<Agent> agents(200, Agent(domain));
        for (std::size_t i = 0; i < agents.size(); ++i) {
            agents[i].set({"order", static_cast<double>(i % test::workshop_products)});
            for (std::size_t at = 0; at < places.size(); ++at)
                agents[i].set_target(TargetId(at), {.place = places[at]});
        }
        Scheduler scheduler;
        for (int tick = 0; tick < 4; ++tick) scheduler.tick(agents, 1.0 / 60);
        EXPECT_EQ(std::ranges::count_if(agents, [](const Agent& agent) { return agent.action().valid(); }), 200);
    }
}

TEST(Anytime, ImprovingPlansTakesAnEighthOfTheBudgetAndStaysWithinTheMemory) {
    std::vector<Agent> agents(20, Agent(parcels(1e6, 12)));
    Scheduler scheduler({.search_bytes = std::size_t{2} << 20U});
    for (int tick = 0; tick < 100 && (tick == 0 || scheduler.report().waiting > 0); ++tick)
        scheduler.tick(agents, step);
    ASSERT_EQ(scheduler.report().waiting, 0U);
    std::size_t most = 0;
    for (int tick = 0; tick < 200; ++tick) {
        scheduler.tick(agents, step);
        EXPECT_LE(scheduler.report().nodes, scheduler.options().nodes_per_tick / 8);
        std::size_t held = 0;
        for (const Agent& agent : agents) held += agent.search_bytes();
        most = std::max(most, held);
    }
    EXPECT_LE(most, scheduler.options().search_bytes);
    EXPECT_GT(most, scheduler.options().search_bytes / 4);
    for (const Agent& agent : agents) EXPECT_TRUE(agent.action().valid());
}

TEST(Anytime, SearchesThatFindNothingAllEndThoughTheyDoNotFitInMemoryTogether) {
    const Blueprint hopeless(domain_of(R"(
        'facts': [{'name': 'x', 'type': 'int'}, {'name': 'y', 'type': 'int'}],
        'actions': [{'name': 'up', 'effects': ['x += 2']}, {'name': 'on', 'effects': ['y += 1']}],
        'goals': [{'name': 'odd', 'conditions': ['x * y == 99991']}])"));
    std::vector<Agent> agents(30, Agent(hopeless));
    for (Agent& agent : agents) agent.set_options({.max_nodes = 3000, .out_of_budget_interval = 1e9});
    Scheduler scheduler({.search_bytes = std::size_t{1} << 20U});
    for (int tick = 0; tick < 2000 && (tick == 0 || scheduler.report().waiting > 0); ++tick) {
        scheduler.tick(agents, step);
        ASSERT_LE(scheduler.report().search_bytes, scheduler.options().search_bytes);
    }
    for (const Agent& agent : agents) EXPECT_EQ(agent.status(GoalId(0)), GoalStatus::out_of_budget);
    scheduler.options().search_bytes = 1000;
    EXPECT_FALSE(scheduler.tick(agents, step));
}

}  // namespace
}  // namespace ploy::agent_test
