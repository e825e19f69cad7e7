#include <algorithm>

#include "rig.hpp"
#include "robots.hpp"
#include "support/allocations.hpp"
#include "yard.hpp"

namespace ploy::agent_test {
namespace {

/// No estimate sees through the product, so the search grows with `aim`.
constexpr std::string_view multiplier = R"(
    'facts': [{'name': 'x', 'type': 'int'}, {'name': 'y', 'type': 'int'}, {'name': 'aim', 'type': 'int', 'initial': 1}],
    'actions': [{'name': 'up', 'duration': 99, 'effects': ['x += 1']}, {'name': 'on', 'duration': 99, 'effects': ['y += 1']}],
    'goals': [{'name': 'far', 'conditions': ['x * y == aim']}])";

std::vector<Agent> multipliers(const std::vector<double>& aims) {
    const Blueprint blueprint(domain_of(multiplier));
    blueprint.domain().prepare();
    std::vector<Agent> agents;
    for (const double aim : aims) agents.emplace_back(blueprint).set({"aim", aim});
    return agents;
}

TEST(Scheduler, HardSearchesShareTheBudgetAndDoNotHoldUpEasyOnes) {
    std::vector<Agent> agents = multipliers({997, 997, 997, 997, 997, 997, 1});
    Scheduler scheduler({.nodes_per_tick = 600});
    for (int tick = 0; tick < 30; ++tick) {
        scheduler.tick(agents, step);
        EXPECT_LE(scheduler.report().nodes, 600U);
        if (tick == 3) {
            EXPECT_TRUE(agents.back().action().valid());
        }
    }
    EXPECT_EQ(scheduler.report().waiting, 6U);
    for (const Agent& agent : std::span(agents).first(6))
        EXPECT_NEAR(static_cast<double>(agent.counters().nodes), 3000, 600);
}

TEST(Scheduler, ResultsAreTheSameOnAnyNumberOfThreads) {
    std::vector<double> aims(100);
    for (std::size_t index = 0; index < aims.size(); ++index) aims[index] = static_cast<double>(index * 7 % 61);
    const auto run_on = [&](const ParallelFor& parallel_for) {
        std::vector<Agent> agents = multipliers(aims);
        Scheduler scheduler({.nodes_per_tick = 3000, .parallel_for = parallel_for});
        std::vector<std::uint64_t> record;
        for (int tick = 0; tick < 40; ++tick) {
            scheduler.tick(agents, step);
            for (const Agent& agent : agents) record.push_back(agent.hash() + agent.counters().nodes);
        }
        EXPECT_EQ(scheduler.report().waiting, 0U);
        return record;
    };
    const auto serial = run_on({});
    EXPECT_EQ(run_on(on_threads(2)), serial);
    EXPECT_EQ(run_on(on_threads(7)), serial);
}

TEST(Scheduler, AStrategyMayRemoveAnyAgentAndEachStartStillGetsItsStop) {
    for (std::size_t victim = 0; victim < 3; ++victim) {
        Blueprint blueprint(domain_of(robot_file));
        Tally roll;
        std::vector<Agent> agents;
        Strategy strategy = roll.strategy();
        strategy.run = [&](ActionContext& context) {
            if (context.elapsed() > 0 && context.agent().thing() == Thing{1} && agents.size() == 3) {
                agents.erase(agents.begin() + static_cast<std::ptrdiff_t>(victim));
                agents.shrink_to_fit();
            }
            return running;
        };
        blueprint.on("legs.roll", strategy);
        for (std::uint64_t index = 0; index < 3; ++index) agents.emplace_back(blueprint).set_thing(Thing{index});
        Scheduler scheduler;
        for (int tick = 0; tick < 3; ++tick) EXPECT_TRUE(scheduler.tick(agents, step));
        EXPECT_EQ(roll.starts, 3);
        EXPECT_EQ(roll.stops, 1);
        for (const Agent& agent : agents) EXPECT_NEAR(agent.elapsed(), 0.3, 1e-9);
    }
}

TEST(Scheduler, DamageFromAnotherAgentIsReportedInTheTickThatAnswersIt) {
    for (std::size_t victim = 0; victim < 2; ++victim) {
        std::vector<Agent> agents(2, Agent(domain_of(robot_file)));
        agents[1 - victim].on("legs.roll", [&](ActionContext& context) {
            if (context.elapsed() > 0) agents[victim].damage(SlotId(0), 100);
            return running;
        });
        Scheduler scheduler;
        for (std::size_t tick = 0; tick < 3 - victim; ++tick) scheduler.tick(agents, step);
        Lines lines;
        for (const Event& event : agents[victim].events()) lines.push_back(line_for(agents[victim], event));
        lines.resize(3);
        EXPECT_EQ(lines,
                  (Lines{"part legs broken", "cancel legs.roll part_disabled", "plan win: right.charge right.hit"}));
    }
}

TEST(Scheduler, BadCallsAreRefused) {
    std::vector<Agent> agents = multipliers({1});
    Scheduler scheduler;
    EXPECT_FALSE(scheduler.tick(agents, -1));
    EXPECT_EQ(agents[0].time(), 0);
    const std::vector<Agent*> twice{agents.data(), nullptr, agents.data()};
    EXPECT_FALSE(scheduler.tick(twice, step));
    EXPECT_EQ(agents[0].time(), step);
    scheduler.options().nodes_per_tick = 0;
    EXPECT_FALSE(scheduler.tick(agents, step));
}

/// Robots whose parts keep breaking and being mended, and whose blows sometimes fail.
void brawl(std::vector<Agent>& agents, Scheduler* scheduler, int ticks) {
    const Domain& domain = agents.front().domain();
    for (int tick = 0; tick < ticks; ++tick) {
        for (std::size_t index = 0; index < agents.size(); ++index) {
            const std::size_t phase = (static_cast<std::size_t>(tick) + index * 3) % 60;
            if (phase == 0) agents[index].set(FactId(1), 0);
            if (phase == 5) agents[index].set(FactId(0), 0);
            if (phase == 12) agents[index].damage(SlotId(index % 3), 100);
            if (phase == 40) agents[index].set(domain[SlotId(index % 3)].fact, 0);
            if (!scheduler) agents[index].tick(step);
        }
        if (scheduler) scheduler->tick(agents, step);
    }
}

TEST(Scheduler, NothingIsAllocatedAfterWarmUp) {
    Blueprint blueprint(domain_of(robot_file));
    blueprint.domain().prepare();
    blueprint.on("left.hit", [](ActionContext& context) { return context.state<int>()++ < 3 ? running : failed; });
    Scheduler tight({.nodes_per_tick = 8});
    Scheduler ample;
    for (Scheduler* scheduler : {&ample, &tight, static_cast<Scheduler*>(nullptr)}) {
        std::vector<Agent> agents(20, Agent(blueprint));
        const std::size_t cold = test::allocations();
        brawl(agents, scheduler, 1200);
        const std::size_t warm = test::allocations();
        const std::uint64_t searches = agents.front().counters().searches;
        brawl(agents, scheduler, 600);
        EXPECT_EQ(test::allocations(), warm);
        EXPECT_GT(warm, cold) << "the counter works";
        EXPECT_GT(agents.front().counters().searches, searches + 10);
    }
}

TEST(Scheduler, TheCallersMemoryIsUsedAndNotTheDefault) {
    const Blueprint blueprint(domain_of(robot_file));
    blueprint.domain().prepare();
    std::pmr::unsynchronized_pool_resource memory(std::pmr::new_delete_resource());
    std::pmr::memory_resource* usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
    EXPECT_NO_THROW({
        std::vector<Agent> agents(5, Agent(blueprint, &memory));
        Scheduler scheduler({.nodes_per_tick = 1}, &memory);
        for (int round = 0; round < 20; ++round) {
            brawl(agents, round % 2 == 0 ? &scheduler : nullptr, 15);
            agents = std::vector(agents);
        }
    });
    std::pmr::set_default_resource(usual);
}

}  // namespace
}  // namespace ploy::agent_test
