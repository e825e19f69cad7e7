#include <algorithm>

#include "command_fixture.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/search/compile.hpp"
#include "support/puzzles.hpp"
#include "support/workshop.hpp"

namespace ploy::cli {
namespace {

using Budget = CommandTest;

TEST_F(Budget, APlanThatIsNotProvedHasABoundAndExitsWithZero) {
    write("vans.json", json::write_text(test::deliveries(10, 3, 14, 1)));
    const Outcome outcome = ploy("plan vans.json --max-nodes 5000 --json");
    EXPECT_EQ(outcome.status, 0);
    const Value plan = outcome.json();
    ASSERT_EQ(plan["status"].text(), "approximate");
    EXPECT_GT(plan["lower_bound"].number(), 0);
    EXPECT_LT(plan["lower_bound"].number(), plan["cost"].number());
    EXPECT_TRUE(has(ploy("plan vans.json --max-nodes 5000").out, "(the cheapest is at least "));
    EXPECT_TRUE(ploy("explain vans.json --max-nodes 5000 --json").json()["blockers"].items().empty());
}

TEST_F(Budget, TheCommandGivesWhatAnAgentEndsUpWith) {
    for (const model::Document& document :
         {test::workshop({.travel = true, .faster_tools = true}), test::deliveries(10, 3, 14, 1)}) {
        write("hard.json", json::write_text(document));
        const Value plan = ploy("plan hard.json --json").json();
        Agent agent(compile(document).value());
        agent.set_options({.wait_for_cheapest = true});
        for (int tick = 0; tick < 1000 && agent.plan().empty(); ++tick) agent.tick(1e-6);
        EXPECT_EQ(agent.plan_is_approximate(), plan["status"].text() == "approximate");
        ASSERT_FALSE(agent.plan().empty());
        const std::vector<Place> places = fixed_places(agent.domain());
        State state = agent.domain().initial_state();
        State after;
        Point position{};
        double cost = 0;
        const auto announced = std::ranges::find(agent.events(), EventKind::plan, &Event::kind);
        ASSERT_NE(announced, agent.events().end());
        for (const ActionId action : agent.steps_of(*announced)) {
            cost += take_step(agent.domain(), {.places = places}, action, state, after, position).value_or(Step()).cost;
            state = after;
        }
        EXPECT_NEAR(cost, plan["cost"].number(), 1e-9);
    }
}

}  // namespace
}  // namespace ploy::cli
