#include "bedlam.hpp"

namespace ploy::agent_test {
namespace {

TEST(Random, TheHubKeepsItsPromisesAndACopyGoesOnIdentically) {
    std::string seen;
    for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{std::mt19937(seed)};
        BuildCache cache(random_document(dice, true));
        cache.get()->domain().prepare();
        Bedlam world(cache, dice);
        for (int round = 0; round < 4; ++round) {
            Bedlam copy = world;
            for (int tick = 0; tick < 40; ++tick) {
                const std::string trace = world.tick();
                ASSERT_EQ(copy.tick(), trace);
                seen += trace;
            }
            world.check_none_is_stuck();
        }
        for (Agent& agent : world.agents) agent.halt(&world);
        EXPECT_EQ(world.open, std::vector<int>(4));
    }
    for (const char* word :
         {"timeout", "give_up", "target_lost", "while_failed", "part_disabled", "withdrawn", "commit", "goal_met"}) {
        EXPECT_NE(seen.find(word), std::string::npos) << word << " never happened, so it was not tested";
    }
}

double cost_of_steps(const Domain& domain, State state, std::span<const ActionId> steps) {
    double cost = 0;
    State after;
    for (const ActionId action : steps) {
        const Attempt attempt = domain.apply(action, state, after);
        EXPECT_TRUE(attempt);
        cost += attempt.cost;
        state = after;
    }
    return cost;
}

/// Whatever searches the agent has skipped, each step that it starts begins the plan that a fresh search would choose.
TEST(Random, SkippedSearchesNeverChangeTheChoice) {
    struct Auditor : Host {
        void start(ActionContext& context) override {
            const Agent& agent = context.agent();
            const Plan fresh = *find_plan(agent.domain(), {.start = agent.state()});
            if (!context.action().valid()) return;
            ++audits;
            EXPECT_EQ(agent.goal(), fresh.goal);
            EXPECT_EQ(cost_of_steps(agent.domain(), State(agent.state()), agent.plan()), fresh.cost);
        }
        Progress run(ActionContext& context) override {
            if (!context.action().valid()) {
                EXPECT_TRUE(find_plan(context.agent().domain(), {.start = context.agent().state()})->steps.empty())
                    << "idle";
            }
            return running;
        }
        int audits = 0;
    } auditor;
    for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{std::mt19937(seed)};
        BuildCache cache(random_document(dice, false));
        Agent agent(*cache.get());
        for (int tick = 0; tick < 150 && !HasFailure(); ++tick) {
            if (dice.one_in(4)) change_a_fact(agent, dice);
            if (dice.one_in(40)) agent.damage(SlotId(0), 3);
            if (dice.one_in(20))
                agent.adopt(*cache.with_part(agent.domain(), "arm", dice.pick({"claw", "drill"})), &auditor);
            agent.tick(step, &auditor);
        }
    }
    EXPECT_GT(auditor.audits, 3000);
}

}  // namespace
}  // namespace ploy::agent_test
