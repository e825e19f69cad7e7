#include "rig.hpp"

namespace ploy::agent_test {
namespace {

std::string snake(std::string_view controller) {
    return R"('facts': [{'name': 'prey', 'type': 'bool', 'source': 'sense'}, {'name': 'meals', 'type': 'int'}],
        'actions': [{'name': 'roam', 'duration': 100},
                    {'name': 'bite', 'duration': 0.3, 'cooldown': 0.5, 'interruptible': false, 'preconditions': ['prey'],
                     'effects': ['meals += 1']}],
        'goals': [{'name': 'wander', 'perform': ['roam']}],
        'agents': [{'name': 'snake', 'controller': )" +
           std::string(controller) + "}]";
}

TEST(Controllers, APriorityListRunsTheFirstActionThatCanStart) {
    Rig rig(snake("{'kind': 'priority', 'actions': ['bite', 'roam']}"));
    EXPECT_EQ(rig.run(2), Lines{"0 start roam"});
    rig.set("prey", true);
    EXPECT_EQ(rig.run(9), (Lines{"2 cancel roam replaced", "2 start bite", "4 finish bite", "5 start roam",
                                 "10 cancel roam replaced", "10 start bite"}));
    EXPECT_EQ(rig.get("meals"), 1);
    EXPECT_EQ(rig.searches(), 0U);
}

TEST(Controllers, APriorityListBacksOffFromWhatFails) {
    Rig rig(snake("{'kind': 'priority'}"));
    rig.set("prey", true);
    rig.agent.on("roam", [](ActionContext&) { return failed; });
    EXPECT_EQ(rig.run(4), (Lines{"0 start roam", "0 fail roam strategy_failed", "1 start bite", "3 finish bite"}));
}

TEST(Controllers, AListWithAnUnknownActionIsReportedAndTheRestRuns) {
    Rig rig(snake("{'kind': 'priority', 'actions': ['bight', 'roam']}"));
    EXPECT_NE(rig.agent.blueprint().check().error().message().find("`bight`"), std::string::npos);
    EXPECT_EQ(rig.run(), Lines{"0 start roam"});
}

TEST(Controllers, APlayersRequestWaitsOnlyWithinItsBuffer) {
    Rig rig(snake("{'kind': 'player', 'buffer': 0.25}"));
    rig.set("prey", true);
    EXPECT_EQ(rig.run(), Lines{});
    rig.agent.request(rig.action("bite"));
    EXPECT_EQ(rig.run(), Lines{"1 start bite"});
    rig.agent.request_cancel();
    rig.agent.request(rig.action("roam"));
    EXPECT_EQ(rig.run(3), (Lines{"3 finish bite", "4 start roam"}));
    rig.agent.request(rig.action("bite"));
    EXPECT_EQ(rig.run(10), Lines{}) << "it cools for longer than the buffer";
    rig.agent.request_cancel();
    EXPECT_EQ(rig.run(), Lines{"15 cancel roam halted"});
}

TEST(Controllers, TheGamesOwnUsesTheSameHub) {
    const auto greedy = [](Hub& hub) {
        if (!hub.start(ActionId(1))) hub.start(ActionId(0));
    };
    struct Deciding : Host {
        void control(Hub& hub) override { decide(hub); }
        Controller decide;
    } host;
    host.decide = greedy;
    Blueprint blueprint(domain_of(snake("{'kind': 'game'}")));
    EXPECT_FALSE(blueprint.check());
    Rig hosted(blueprint);
    hosted.host = &host;
    blueprint.on_control(greedy);
    Rig bound(blueprint);
    for (Rig* rig : {&hosted, &bound}) {
        rig->set("prey", true);
        EXPECT_EQ(rig->run(9),
                  (Lines{"0 start bite", "2 finish bite", "3 start roam", "8 cancel roam replaced", "8 start bite"}));
    }
    host.decide = [](Hub& hub) { EXPECT_FALSE(hub.start(ActionId(9))); };
    EXPECT_EQ(hosted.run(), Lines{"9 refused"});
}

TEST(Controllers, APlayerCanTakeOverFromThePlannerAndHandBack) {
    Rig rig(snake("{'kind': 'planner'}"));
    rig.run();
    rig.agent.set_controller(ControllerKind::player);
    EXPECT_EQ(rig.run(2), Lines{});
    EXPECT_TRUE(rig.agent.plan().empty());
    rig.agent.set_controller(ControllerKind::planner);
    EXPECT_EQ(rig.run(2), Lines{"3 plan wander: roam"});
    EXPECT_NEAR(rig.agent.elapsed(), 0.5, 1e-9);
}

TEST(Controllers, AStopMayChangeTheControllerInTheMiddleOfADecision) {
    Rig rig(R"('facts': [{'name': 'busy', 'type': 'bool'}], 'actions': [{'name': 'work', 'duration': 0.2}],
        'goals': [{'name': 'toil', 'when': ['busy'], 'perform': ['work']}],
        'agents': [{'name': 'a', 'idle': {'strategy': 'rest'}}])");
    rig.agent.on("rest", Strategy{.stop = [](ActionContext& context, Ending) {
                     context.agent().set_controller(ControllerKind::player);
                 }});
    rig.run();
    rig.set("busy", true);
    EXPECT_EQ(rig.run(5), (Lines{"1 plan toil: work", "1 start work", "2 finish work", "3 idle"}));
}

TEST(Controllers, EachSpecNamesAKindThatAFileCanSelect) {
    std::vector<ControllerKind> kinds;
    for (const ComponentSpec& spec : controller_specs()) {
        kinds.push_back(Rig(snake("{'kind': '" + spec.kind + "'}")).agent.controller());
    }
    EXPECT_EQ(kinds, (std::vector{ControllerKind::planner, ControllerKind::priority, ControllerKind::player,
                                  ControllerKind::game}));
}

}  // namespace
}  // namespace ploy::agent_test
