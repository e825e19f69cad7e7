#include <cmath>
#include <stdexcept>

#include "fixture.hpp"

namespace ploy::capi_test {
namespace {

/// Has `destroyed` write to the Texts that are the agent's data.
void log_destruction(ploy_context* ploy, ploy_agent agent) {
    const ploy_agent_callbacks callbacks{.size = sizeof callbacks,
                                         .destroyed = [](ploy_context* context, ploy_agent gone, void* data) {
                                             EXPECT_EQ(ploy_agent_reconsider(context, gone), PLOY_ERROR_STALE_HANDLE);
                                             static_cast<Texts*>(data)->emplace_back("destroyed");
                                         }};
    EXPECT_OK(ploy_agent_set_callbacks(ploy, agent, &callbacks));
}

void log_stop(const ploy_action_call& call, ploy_ending ending) {
    EXPECT_EQ(ploy_agent_reconsider(call.context, call.agent), PLOY_OK);
    static_cast<Texts*>(call.agent_data)->push_back("stop " + std::to_string(ending));
}

TEST_F(CApi, AStrategyKeepsStateReadsParametersAndCommits) {
    load(
        R"({"ploy": 1, "facts": [{"name": "shot", "type": "bool", "sense": {"kind": "ear", "range": 9}}, {"name": "used", "type": "bool"}],
        "actions": [{"name": "fire", "effects": ["used = true"], "do": {"strategy": "shoot", "burst": 3, "at": [1, 2], "clip": "é"}}],
        "goals": [{"name": "g", "conditions": ["used"]}]})");
    EXPECT_REFUSED(ploy_blueprint_check(ploy, blueprint), PLOY_ERROR_INVALID, "`shoot`");
    Texts log;
    bool used = false;
    bind("shoot", {.run =
                       [&](const ploy_action_call& call) {
                           double burst = 0;
                           EXPECT_OK(ploy_agent_get_number_parameter(ploy, call.agent, PLOY_ROLE_STRATEGY, call.action,
                                                                     "burst", 1, &burst));
                           EXPECT_EQ(std::tuple(text(call.action), text(call.strategy), call.dt),
                                     std::tuple("fire", "shoot", tick_length));
                           const int shots = ++*static_cast<int*>(call.state);
                           if (shots == 1) ploy_agent_commit(ploy, call.agent, &used);
                           log.push_back(std::to_string(shots) + (call.committed ? " committed" : ""));
                           return shots < burst ? PLOY_RUNNING : PLOY_DONE;
                       },
                   .stop = log_stop});
    EXPECT_OK(ploy_blueprint_check(ploy, blueprint));
    const ploy_agent agent = spawn(&log);
    tick(agent, 5);
    EXPECT_TRUE(used);
    EXPECT_EQ(log, (Texts{"1", "2 committed", "3 committed", "stop 0"}));
    EXPECT_REFUSED(ploy_agent_commit(ploy, agent, &used), PLOY_ERROR_INVALID, "inside this agent's strategy");

    const auto parameter = [&](ploy_role role, const char* owner, const char* key) {
        const char* value = "?";
        EXPECT_OK(ploy_agent_get_text_parameter(ploy, agent, role, name(owner), key, &value));
        return std::string(value);
    };
    EXPECT_EQ(parameter(PLOY_ROLE_STRATEGY, "fire", "clip"), "é");
    EXPECT_EQ(parameter(PLOY_ROLE_STRATEGY, "fire", "at"), "[1, 2]");
    EXPECT_EQ(parameter(PLOY_ROLE_TARGET, "fire", "at"), "");
    EXPECT_EQ(parameter(PLOY_ROLE_SENSE, "shot", "range"), "9");
}

TEST_F(CApi, AnAgentMayDestroyItselfInItsCallback) {
    load(worker);
    Texts log;
    ploy_agent heir{};
    bind("work", {.run =
                      [&](const ploy_action_call& call) {
                          EXPECT_OK(ploy_agent_destroy(ploy, call.agent));
                          EXPECT_EQ(ploy_agent_destroy(ploy, call.agent), PLOY_ERROR_STALE_HANDLE);
                          EXPECT_OK(ploy_blueprint_create(ploy, file, nullptr, &blueprint));
                          for (int made = 0; made < 100; ++made) heir = spawn();
                          log.emplace_back("ran");
                          return PLOY_RUNNING;
                      },
                  .stop =
                      [&](const ploy_action_call& call, ploy_ending ending) {
                          log_stop(call, ending);
                          EXPECT_OK(ploy_agent_destroy(ploy, call.agent));
                      }});
    const ploy_agent agent = spawn(&log);
    log_destruction(ploy, agent);
    tick(agent);
    EXPECT_EQ(log, (Texts{"ran", "stop 2", "destroyed"}));
    EXPECT_EQ(ploy_agent_tick(ploy, agent, 1), PLOY_ERROR_STALE_HANDLE);
    tick(heir);
}

TEST_F(CApi, ACallbackMayDestroyOtherAgentsAndTheScheduler) {
    load(worker);
    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 1000, &scheduler));
    std::vector<ploy_agent> agents;
    std::vector<Texts> logs(3);
    bind("work", {.run =
                      [&](const ploy_action_call& call) {
                          static_cast<Texts*>(call.agent_data)->emplace_back("ran");
                          if (call.elapsed == 0 || call.agent.id != agents[1].id) return PLOY_RUNNING;
                          EXPECT_REFUSED(ploy_scheduler_tick(ploy, scheduler, agents.data(), 3, 1), PLOY_ERROR_INVALID,
                                         "own tick");
                          EXPECT_REFUSED(ploy_agent_tick(ploy, agents[2], 1), PLOY_ERROR_INVALID, "own tick");
                          EXPECT_REFUSED(ploy_context_destroy(ploy), PLOY_ERROR_BUSY, "inside its callbacks");
                          EXPECT_OK(ploy_agent_destroy(ploy, agents[0]));
                          EXPECT_OK(ploy_agent_destroy(ploy, agents[2]));
                          EXPECT_OK(ploy_scheduler_destroy(ploy, scheduler));
                          return PLOY_RUNNING;
                      },
                  .stop = log_stop});
    for (Texts& log : logs) log_destruction(ploy, agents.emplace_back(spawn(&log)));
    for (int done = 0; done < 2; ++done) EXPECT_OK(ploy_scheduler_tick(ploy, scheduler, agents.data(), 3, tick_length));
    EXPECT_EQ(logs[0], (Texts{"ran", "ran", "stop 2", "destroyed"}));
    EXPECT_EQ(logs[2], (Texts{"ran", "stop 2", "destroyed"}));

    EXPECT_EQ(ploy_context_destroy(std::exchange(ploy, nullptr)), PLOY_OK);
    EXPECT_EQ(logs[1], (Texts{"ran", "ran", "stop 2", "destroyed"}));
}

TEST_F(CApi, NothingCanBeMadeWhileTheContextIsDestroyed) {
    load(worker);
    ploy_result respawned = PLOY_OK;
    bind("work", {.stop = [&](const ploy_action_call& call, ploy_ending /*ending*/) {
             ploy_agent heir{};
             respawned = ploy_agent_create(call.context, blueprint, nullptr, &heir);
         }});
    tick(spawn());
    EXPECT_EQ(ploy_context_destroy(std::exchange(ploy, nullptr)), PLOY_OK);
    EXPECT_EQ(respawned, PLOY_ERROR_BUSY);
}

TEST_F(CApi, AnExceptionOrAWildAnswerFromACallbackGoesNoFurther) {
    load(worker);
    bool throwing = true;
    bind("work", {.run = [&](const ploy_action_call& /*call*/) -> ploy_progress {
             if (throwing) throw std::runtime_error("oops");
             return 77;
         }});
    const ploy_agent agent = spawn();
    EXPECT_REFUSED(ploy_agent_tick(ploy, agent, tick_length), PLOY_ERROR_EXCEPTION, "oops");
    throwing = false;
    tick(agent);
    EXPECT_EQ(events(agent).back().cause, PLOY_CAUSE_STRATEGY_FAILED);
}

TEST_F(CApi, TwoPartsFittedInOneTickBothArrive) {
    load_sentry();
    const ploy_agent agent = spawn();
    const ploy_strategy rearm = strategy({.start = [&](const ploy_action_call& call) {
        EXPECT_OK(ploy_agent_fit_part(ploy, call.agent, name("left_arm"), name("pistol")));
        EXPECT_OK(ploy_agent_fit_part(ploy, call.agent, name("right_arm"), name("rifle")));
    }});
    EXPECT_OK(ploy_agent_set_number(ploy, agent, name("left_arm.rounds"), 1));
    EXPECT_OK(ploy_agent_on(ploy, agent, name("take_post"), &rearm));
    tick(agent);
    EXPECT_EQ(text(slot(agent, "left_arm").part), "pistol");
    EXPECT_EQ(text(slot(agent, "right_arm").part), "rifle");
}

TEST_F(CApi, ThePlayerAndTheGameCanControlAnAgent) {
    load(worker);
    const ploy_agent agent = spawn();
    EXPECT_REFUSED(ploy_agent_request(ploy, agent, name("work")), PLOY_ERROR_INVALID, "`player`");
    EXPECT_REFUSED(ploy_agent_set_controller(ploy, agent, 4), PLOY_ERROR_INVALID, "none of its constants");
    EXPECT_OK(ploy_agent_set_controller(ploy, agent, PLOY_CONTROLLER_PLAYER));
    EXPECT_OK(ploy_agent_request(ploy, agent, name("work")));
    tick(agent);
    EXPECT_EQ(text(info(agent).action), "work");
    EXPECT_OK(ploy_agent_request_cancel(ploy, agent));
    tick(agent);
    EXPECT_EQ(info(agent).action.id, 0U);

    const ploy_agent_callbacks toggle{
        .size = sizeof toggle, .control = [](ploy_context* context, ploy_agent own, void* /*data*/) {
            bool done = false;
            ploy_agent_cancel_action(context, own, &done);
            if (!done) ploy_agent_start_action(context, own, ploy_intern(context, "work"), &done);
        }};
    EXPECT_OK(ploy_agent_set_callbacks(ploy, agent, &toggle));
    EXPECT_OK(ploy_agent_set_controller(ploy, agent, PLOY_CONTROLLER_GAME));
    tick(agent);
    EXPECT_EQ(text(info(agent).action), "work");
    tick(agent);
    EXPECT_EQ(info(agent).action.id, 0U);
}

const std::string woodcutter = R"({"ploy": 1, "facts": [{"name": "wood", "type": "bool"}],
  "actions": [{"name": "chop", "effects": ["wood = true"], "duration": 9, "claim": true, "target": {"kind": "tree"}}],
  "goals": [{"name": "g", "conditions": ["wood"]}]})";

TEST_F(CApi, TravelToATargetIsPartOfTheCost) {
    load(woodcutter);
    const ploy_agent agent = spawn();
    ploy_target tree = ploy_target_at({4, 4, 0}, 7);
    EXPECT_OK(ploy_agent_set_position(ploy, agent, {1, 0, 0}));
    EXPECT_OK(ploy_agent_set_target(ploy, agent, name("tree"), &tree));
    EXPECT_REFUSED(ploy_agent_set_target(ploy, agent, name("tre"), &tree), PLOY_ERROR_UNKNOWN_NAME, "mean `tree`");
    EXPECT_REFUSED(ploy_agent_set_position(ploy, agent, {NAN, 0, 0}), PLOY_ERROR_INVALID, "finite");
    ploy_plan plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
    ASSERT_EQ(plan.step_count, 1U);
    EXPECT_EQ(std::tuple(plan.cost, plan.steps[0].travel), std::tuple(6, 5));

    tick(agent);
    tree.status = PLOY_TARGET_OUT_OF_REACH;
    EXPECT_OK(ploy_agent_set_target(ploy, agent, name("chop"), &tree));
    tick(agent);
    EXPECT_EQ(events(agent).front().cause, PLOY_CAUSE_OUT_OF_REACH);
}

TEST_F(CApi, AgentsThatResolveTheirTargetsClaimDifferentThings) {
    load(woodcutter);
    const auto first_free_tree = [](const ploy_target_request* request, ploy_target* target) {
        EXPECT_STREQ(ploy_name_text(request->context, request->kind), "tree");
        if (request->keep) return;
        bool taken = true;
        for (std::uint64_t tree = 0; taken; ++tree) {
            ASSERT_EQ(ploy_agent_is_taken(request->context, request->agent, tree, &taken), PLOY_OK);
            *target = ploy_target_at({}, tree);
        }
    };
    const ploy_agent_callbacks callbacks{.size = sizeof callbacks, .resolve = first_free_tree};
    const std::vector<ploy_agent> agents{spawn(), spawn()};
    for (const ploy_agent agent : agents) EXPECT_OK(ploy_agent_set_callbacks(ploy, agent, &callbacks));
    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 1000, &scheduler));
    for (int done = 0; done < 3; ++done) EXPECT_OK(ploy_scheduler_tick(ploy, scheduler, agents.data(), 2, tick_length));
    for (std::size_t index = 0; index < 2; ++index) {
        ploy_target target{};
        EXPECT_OK(ploy_agent_get_target(ploy, agents[index], name("chop"), &target));
        EXPECT_EQ(std::tuple(text(info(agents[index]).action), ploy_target_thing(target)), std::tuple("chop", index));
    }
}

TEST_F(CApi, AStrategyLocksItselfAndFailsWithACause) {
    load(worker);
    int calls = 0;
    bind("work", {.run = [&](const ploy_action_call& call) {
             ++calls;
             EXPECT_OK(ploy_agent_set_locked(ploy, call.agent, true));
             if (calls < 3) return PLOY_RUNNING;
             EXPECT_OK(ploy_agent_set_failure(ploy, call.agent, PLOY_CAUSE_NO_PATH));
             return PLOY_FAILED;
         }});
    const ploy_agent agent = spawn();
    tick(agent);
    EXPECT_OK(ploy_agent_enable_goal(ploy, agent, name("toil"), false));
    tick(agent, 2);
    ASSERT_EQ(events(agent).size(), 1U);
    EXPECT_EQ(std::tuple(events(agent)[0].kind, events(agent)[0].cause),
              std::tuple(PLOY_EVENT_FAIL, PLOY_CAUSE_NO_PATH));
    EXPECT_REFUSED(ploy_agent_set_locked(ploy, agent, true), PLOY_ERROR_INVALID, "inside this agent's strategy");
    EXPECT_REFUSED(ploy_agent_set_failure(ploy, agent, PLOY_CAUSE_GOAL_MET), PLOY_ERROR_INVALID, "`no_path`");
}

TEST_F(CApi, EachRefusedCallIsOneEvent) {
    load(worker);
    const ploy_agent agent = spawn();
    tick(agent);
    ploy_agent_enable_action(ploy, agent, name("wrok"), false);
    ploy_agent_reweight_action(ploy, agent, name("work"), -1, 0);
    ploy_agent_tick(ploy, agent, -1);
    tick(agent);
    ASSERT_EQ(events(agent).size(), 3U);
    EXPECT_EQ(events(agent)[0].kind, PLOY_EVENT_REFUSED);
    const char* words = "";
    EXPECT_OK(ploy_agent_describe_event(ploy, agent, 0, &words));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "did you mean `work`?", words);

    const ploy_strategy idle = strategy({});
    ploy_blueprint_on(ploy, blueprint, name("wrok"), &idle);
    EXPECT_REFUSED(ploy_blueprint_check(ploy, blueprint), PLOY_ERROR_INVALID, "`wrok`");
}

TEST_F(CApi, AReloadThatLosesABoundActionIsRefusedUntilEveryBindingIsOff) {
    load(worker);
    bind("work", {});
    const ploy_agent agent = spawn();
    const std::string renamed = R"({"ploy": 1, "actions": [{"name": "labour"}]})";
    EXPECT_REFUSED(reload(renamed), PLOY_ERROR_DATA, "bound the action `work`");
    EXPECT_OK(ploy_blueprint_off(ploy, blueprint, name("work")));
    EXPECT_REFUSED(reload(renamed), PLOY_ERROR_DATA, "bound the action `work`");
    EXPECT_OK(ploy_agent_off(ploy, agent, name("work")));
    EXPECT_OK(reload(renamed));
}

}  // namespace
}  // namespace ploy::capi_test
