// The signs that a game's slip leaves when it ignores the Result.
#include <algorithm>
#include <cmath>

#include "ploy/agent/reload.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/trace.hpp"
#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

Lines refusals_of(const Agent& agent) {
    Lines reasons;
    for (const Event& event : agent.events()) {
        if (event.kind == EventKind::refused) reasons.emplace_back(agent.refusal_of(event));
    }
    return reasons;
}

TEST(Refusals, EveryRefusedCallIsOneEventAndStaysInCheck) {
    BuildCache other(document_of("'agents': [{'name': 'other'}]"));
    const std::vector<std::function<Result<>(Agent&)>> slips{
        [](Agent& agent) { return agent.on("tuant", Strategy{}); },
        [](Agent& agent) { return agent.off("taunt"); },
        [](Agent& agent) { return agent.set_options({.max_nodes = 0}); },
        [](Agent& agent) { return agent.tick(-1); },
        [](Agent& agent) { return agent.set({"scrap", 4.0}); },
        [](Agent& agent) { return agent.set({"scarp", 1.0}); },
        [](Agent& agent) { return agent.set(*agent.domain().fact<int>("scrap"), -1); },
        [](Agent& agent) { return agent.set(FactId(), 0); },
        [](Agent& agent) { return agent.damage(SlotId(0), -1); },
        [](Agent& agent) { return agent.repair(SlotId(9), 1); },
        [](Agent& agent) { return agent.enable(ActionId(), true); },
        [](Agent& agent) { return agent.enable(GoalId(), true); },
        [](Agent& agent) { return agent.reweight(ActionId(0), -1); },
        [](Agent& agent) { return agent.reweight(GoalId(0), NAN); },
        [](Agent& agent) { return agent.set_rule(ActionId(), {}); },
        [](Agent& agent) { return agent.set_position({NAN, 0, 0}); },
        [](Agent& agent) { return agent.set_target(TargetId(0), {}); },
        [](Agent& agent) { return agent.request(ActionId(0)); },
        [](Agent& agent) { return restore(agent, {}); },
        [](Agent& agent) { return Scheduler().tick(std::span(&agent, 1), NAN); },
        [&](Agent& agent) { return reload(std::span(&agent, 1), other); },
    };
    Rig sound(robot_file);
    Rig twin = sound;
    twin.run();
    EXPECT_TRUE(twin.agent.check());
    for (const auto& slip : slips) {
        Rig rig = sound;
        const std::string reason = refusal(slip(rig.agent));
        SCOPED_TRACE(reason);
        slip(rig.agent);
        rig.run();
        EXPECT_EQ(refusals_of(rig.agent), Lines{reason});
        EXPECT_EQ(rig.agent.hash(), twin.agent.hash());
        rig.run();
        EXPECT_EQ(refusals_of(rig.agent), Lines{});
        EXPECT_EQ(refusal(rig.agent.check()), "a call was refused: " + reason);
    }
}

TEST(Refusals, ABlueprintKeepsItsOwnForItselfAndItsAgents) {
    Blueprint robot(domain_of(robot_file));
    robot.on("tuant", Strategy{});
    const std::string expected =
        "a call was refused: there is no action or strategy named `tuant`; did you mean `taunt`?";
    EXPECT_EQ(refusal(robot.check()), expected);
    EXPECT_EQ(refusal(Agent(robot).check()), expected);
}

TEST(Refusals, AFloodIsBoundedAndALaterSlipStillShows) {
    Rig rig(robot_file);
    for (int amount = 4; amount < 1000; ++amount) rig.agent.set({"scrap", static_cast<double>(amount)});
    rig.run();
    EXPECT_EQ(refusals_of(rig.agent).size(), 16U);
    rig.agent.on("tuant", Strategy{});
    rig.run();
    ASSERT_EQ(refusals_of(rig.agent).size(), 1U);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "tuant", refusals_of(rig.agent).front());
}

std::string trace_of_failing_with(Cause cause) {
    Rig rig("'actions': [{'name': 'go'}], 'goals': [{'name': 'roam', 'perform': ['go']}]");
    rig.agent.on("go", [&](ActionContext& context) { return context.fail(cause); });
    rig.run();
    std::string trace;
    append_trace(trace, rig.agent, "a", 0);
    return trace;
}

TEST(Refusals, AStrategyFailsWithACauseOfItsOwnButNotWithTheHubs) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("fail", "action": "go", "cause": "no_path")",
                        trace_of_failing_with(Cause::no_path));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("cause": "no_progress")", trace_of_failing_with(Cause::no_progress));
    const std::string wrong = trace_of_failing_with(Cause::goal_met);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("cause": "strategy_failed")", wrong);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("refused", "warning": "refuses a call: a strategy cannot)", wrong);
}

}  // namespace
}  // namespace ploy::agent_test
