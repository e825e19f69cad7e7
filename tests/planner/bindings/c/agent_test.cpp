#include <algorithm>
#include <cmath>

#include "fixture.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/json/load.hpp"
#include "support/allocations.hpp"

namespace ploy::capi_test {
namespace {

TEST_F(CApi, AMistakeInAFileIsGivenWithItsPlace) {
    const std::string json = "{\"ploy\": 1,\n \"goals\": [{\"name\": \"g\", \"conditions\": [\"nope\"]}]}";
    const ploy_source source{"wrong.ploy.json", json.data(), json.size()};
    EXPECT_EQ(ploy_file_load_memory(ploy, &source, 1, &file), PLOY_ERROR_DATA);
    EXPECT_TRUE(std::string(ploy_error_message(ploy)).starts_with("wrong.ploy.json:2:")) << ploy_error_message(ploy);
    EXPECT_EQ(file.id, 0U);
    EXPECT_REFUSED(ploy_file_load(ploy, "samples/clé.ploy.json", &file), PLOY_ERROR_DATA, "clé.ploy.json");
    load_sentry();
    EXPECT_REFUSED(ploy_blueprint_create(ploy, file, "sentyr", &blueprint), PLOY_ERROR_UNKNOWN_NAME, "`sentry`");
}

TEST_F(CApi, AFileInMemoryIncludesTheOtherSources) {
    const std::string top = R"({"ploy": 1, "include": ["../shared/worker.ploy.json"]})";
    const std::vector<ploy_source> sources{{"ai/top.ploy.json", top.data(), top.size()},
                                           {"shared/worker.ploy.json", worker.data(), worker.size()}};
    EXPECT_REFUSED(ploy_file_load_memory(ploy, sources.data(), 1, &file), PLOY_ERROR_DATA, "none of the sources");
    EXPECT_OK(ploy_file_load_memory(ploy, sources.data(), 2, &file));
    EXPECT_OK(ploy_blueprint_create(ploy, file, nullptr, &blueprint));
    const ploy_agent agent = spawn();
    EXPECT_OK(ploy_file_destroy(ploy, file));
    EXPECT_OK(ploy_blueprint_destroy(ploy, blueprint));
    tick(agent);
    EXPECT_EQ(text(info(agent).action), "work");
}

TEST_F(CApi, FactsKeepTheirTypesAndRanges) {
    load(
        R"({"ploy": 1, "facts": [{"name": "armed", "type": "bool"}, {"name": "ammo", "type": "int", "min": 0, "max": 3},
        {"name": "at", "type": "enum", "values": ["dock", "gate"]}, {"name": "half", "type": "float", "formula": "ammo / 2"}]})");
    const ploy_agent agent = spawn();
    bool armed = false;
    double half = 0;
    ploy_name at{};
    EXPECT_OK(ploy_agent_set_bool(ploy, agent, name("armed"), true));
    EXPECT_OK(ploy_agent_set_number(ploy, agent, name("ammo"), 3));
    EXPECT_OK(ploy_agent_set_enum(ploy, agent, name("at"), name("gate")));

    EXPECT_REFUSED(ploy_agent_set_number(ploy, agent, name("ammo"), 4), PLOY_ERROR_INVALID, "`ammo`");
    EXPECT_REFUSED(ploy_agent_set_number(ploy, agent, name("ammo"), NAN), PLOY_ERROR_INVALID, "`ammo`");
    EXPECT_REFUSED(ploy_agent_set_number(ploy, agent, name("half"), 1), PLOY_ERROR_INVALID, "`half`");
    EXPECT_REFUSED(ploy_agent_set_number(ploy, agent, name("armed"), 0), PLOY_ERROR_INVALID, "a bool, not a number");
    EXPECT_REFUSED(ploy_agent_set_bool(ploy, agent, name("Armed"), false), PLOY_ERROR_UNKNOWN_NAME, "mean `armed`");
    EXPECT_REFUSED(ploy_agent_set_enum(ploy, agent, name("at"), name("dok")), PLOY_ERROR_UNKNOWN_NAME, "`dock`");

    EXPECT_OK(ploy_agent_get_bool(ploy, agent, name("armed"), &armed));
    EXPECT_OK(ploy_agent_get_number(ploy, agent, name("half"), &half));
    EXPECT_OK(ploy_agent_get_enum(ploy, agent, name("at"), &at));
    EXPECT_TRUE(armed);
    EXPECT_EQ(half, 1.5);
    EXPECT_EQ(text(at), "gate");

    ploy_fact_info ammo{.size = sizeof ammo};
    EXPECT_OK(ploy_agent_get_fact_info(ploy, agent, name("ammo"), &ammo));
    EXPECT_EQ(std::tuple(ammo.type, ammo.min, ammo.max, ammo.writable), std::tuple(PLOY_FACT_INT, 0, 3, true));
    EXPECT_EQ(list(agent, PLOY_LIST_FACTS), (Texts{"armed", "ammo", "at", "half"}));
}

TEST_F(CApi, AnAgentGoesExactlyAsInCpp) {
    load_sentry();
    const ploy_agent agent = spawn();
    Agent twin(load_domain("samples/sentry.ploy.json").value());
    for (int done = 0; done < 60; ++done) {
        if (done == 18) {
            EXPECT_OK(ploy_agent_damage(ploy, agent, name("left_arm"), 25));
            twin.damage(twin.domain().find_slot("left_arm").value(), 25);
        }
        tick(agent);
        twin.tick(tick_length);
        ASSERT_EQ(hash(agent), twin.hash()) << done;
    }
}

TEST_F(CApi, ALostArmIsAnsweredInTheNextTick) {
    load_sentry();
    const ploy_agent agent = spawn();
    EXPECT_OK(ploy_agent_set_bool(ploy, agent, name("on_post"), true));
    tick(agent, 2);
    EXPECT_EQ(list(agent, PLOY_LIST_STEPS), (Texts{"left_arm.load", "left_arm.fire"}));
    EXPECT_OK(ploy_agent_damage(ploy, agent, name("left_arm"), 30));
    tick(agent);

    const auto all = events(agent);
    ASSERT_GE(all.size(), 4U);
    EXPECT_EQ(std::tuple(all[0].kind, text(all[0].slot), text(all[0].state)),
              std::tuple(PLOY_EVENT_PART, "left_arm", "broken"));
    EXPECT_EQ(std::tuple(all[1].kind, all[1].cause, text(all[1].action)),
              std::tuple(PLOY_EVENT_CANCEL, PLOY_CAUSE_PART_DISABLED, "left_arm.load"));
    ploy_event plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_get_event(ploy, agent, 2, &plan));
    ASSERT_EQ(plan.step_count, 1U);
    EXPECT_EQ(std::tuple(text(plan.goal), text(plan.steps[0])), std::tuple("guard", "right_arm.fire"));
    EXPECT_REFUSED(ploy_agent_get_event(ploy, agent, 99, &plan), PLOY_ERROR_INVALID, "index 99 is past the end");

    double cooldown = 0;
    EXPECT_OK(ploy_agent_get_cooldown(ploy, agent, name("right_arm.fire"), &cooldown));
    EXPECT_NEAR(cooldown, 0.5, 1e-6);
    EXPECT_OK(ploy_agent_repair(ploy, agent, name("left_arm"), 10));
    const ploy_slot_info arm = slot(agent, "left_arm");
    EXPECT_EQ(std::tuple(text(arm.state), arm.health, arm.max_health), std::tuple("working", 10, 25));
}

TEST_F(CApi, NamesStayRightWhenPartsAreSwapped) {
    load_sentry();
    const ploy_agent agent = spawn();
    const ploy_name fire = name("right_arm.fire");
    EXPECT_OK(ploy_agent_fit_part(ploy, agent, name("left_arm"), {}));
    EXPECT_EQ(list(agent, PLOY_LIST_ACTIONS), (Texts{"take_post", "right_arm.fire"}));
    EXPECT_EQ(slot(agent, "left_arm").part.id, 0U);
    EXPECT_OK(ploy_agent_enable_action(ploy, agent, fire, false));
    tick(agent);
    ploy_goal_status status = -1;
    EXPECT_OK(ploy_agent_get_goal_status(ploy, agent, name("guard"), &status));
    EXPECT_EQ(status, PLOY_GOAL_NO_PLAN);
    EXPECT_REFUSED(ploy_agent_fit_part(ploy, agent, name("left_arm"), name("rifel")), PLOY_ERROR_INVALID, "`rifle`");
}

TEST_F(CApi, PlanningHeedsTheAgentsChangesAndLeavesItAlone) {
    load_sentry();
    const ploy_agent agent = spawn();
    ploy_plan plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
    EXPECT_EQ(std::tuple(plan.status, text(plan.goal), plan.cost, plan.step_count),
              std::tuple(PLOY_PLAN_FOUND, "guard", 6, 3));

    EXPECT_OK(ploy_agent_reweight_action(ploy, agent, name("left_arm.load"), 2, 1));
    const std::uint64_t before = hash(agent);
    EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
    ASSERT_EQ(plan.step_count, 2U);
    EXPECT_EQ(std::tuple(text(plan.steps[1].action), plan.steps[1].cost), std::tuple("right_arm.fire", 5));
    const ploy_query tight{.size = sizeof tight, .goal = name("guard"), .max_nodes = 1};
    EXPECT_OK(ploy_agent_find_plan(ploy, agent, &tight, &plan));
    EXPECT_EQ(plan.status, PLOY_PLAN_OUT_OF_BUDGET);
    EXPECT_EQ(hash(agent), before);
}

TEST_F(CApi, PlanningHeedsASwitchedGoalBeforeAnyTick) {
    load(worker);
    const ploy_agent agent = spawn();
    ploy_plan plan{.size = sizeof plan};
    for (const bool enabled : {false, true}) {
        EXPECT_OK(ploy_agent_enable_goal(ploy, agent, name("toil"), enabled));
        EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
        EXPECT_EQ(plan.step_count, enabled ? 1U : 0U);
        tick(agent);
    }
}

TEST_F(CApi, PlanningChoosesAsTheAgentDoesOnceAGoalIsReweighted) {
    load(R"({"ploy": 1, "actions": [{"name": "dig", "duration": 9}, {"name": "nap", "duration": 9}],
             "goals": [{"name": "work", "priority": 5, "perform": ["dig"]}, {"name": "rest", "perform": ["nap"]}]})");
    const ploy_agent agent = spawn();
    ploy_plan plan{.size = sizeof plan};
    ploy_agent_info info{.size = sizeof info};
    for (const auto& [extra, goal] : {std::pair(9.0, "rest"), std::pair(0.0, "work")}) {
        EXPECT_OK(ploy_agent_reweight_goal(ploy, agent, name("rest"), 1, extra));
        EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
        EXPECT_EQ(plan.goal.id, name(goal).id);
        tick(agent);
        EXPECT_OK(ploy_agent_get_info(ploy, agent, &info));
        EXPECT_EQ(info.goal.id, plan.goal.id);
    }
}

TEST_F(CApi, ExplanationsNameTheBlockersAndARemedy) {
    load_sentry();
    const ploy_agent agent = spawn();
    ploy_explanation why{};
    const char* whole = nullptr;
    EXPECT_OK(ploy_agent_why_not(ploy, agent, nullptr, name("right_arm.fire"), &why));
    EXPECT_OK(ploy_explanation_get_text(ploy, why, &whole));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "8", whole);

    EXPECT_OK(ploy_agent_damage(ploy, agent, name("left_arm"), 99));
    EXPECT_OK(ploy_agent_damage(ploy, agent, name("right_arm"), 99));
    EXPECT_OK(ploy_agent_explain(ploy, agent, nullptr, &why));
    EXPECT_OK(ploy_agent_destroy(ploy, agent));
    std::uint32_t count = 0;
    EXPECT_OK(ploy_explanation_get_line_count(ploy, why, &count));
    Texts blockers;
    ploy_line line{.size = sizeof line};
    for (std::uint32_t index = 0; index < count; ++index) {
        EXPECT_OK(ploy_explanation_get_line(ploy, why, index, &line));
        EXPECT_EQ(line.depth == 0, line.kind == PLOY_LINE_GOAL);
        if (line.kind == PLOY_LINE_BLOCKER) blockers.push_back(text(line.fact));
    }
    EXPECT_EQ(blockers, (Texts{"left_arm", "right_arm"}));
    EXPECT_EQ(line.kind, PLOY_LINE_REMEDY);
}

TEST_F(CApi, APlanHasABoundAndASchedulerAMemoryLimit) {
    load_sentry();
    ploy_agent_options options{.size = sizeof options};
    EXPECT_OK(ploy_blueprint_get_options(ploy, blueprint, &options));
    EXPECT_FALSE(options.wait_for_cheapest);
    options.wait_for_cheapest = true;
    EXPECT_OK(ploy_blueprint_set_options(ploy, blueprint, &options));
    options.wait_for_cheapest = false;
    EXPECT_OK(ploy_blueprint_get_options(ploy, blueprint, &options));
    EXPECT_TRUE(options.wait_for_cheapest);

    ploy_plan plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_find_plan(ploy, spawn(), nullptr, &plan));
    EXPECT_GT(plan.cost, 0);
    EXPECT_EQ(plan.lower_bound, plan.cost);

    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 600, &scheduler));
    EXPECT_EQ(ploy_scheduler_set_search_bytes(ploy, scheduler, 1000), PLOY_ERROR_INVALID);
    EXPECT_OK(ploy_scheduler_set_search_bytes(ploy, scheduler, UINT64_MAX));
}

TEST_F(CApi, ASchedulerSharesOneBudgetAlikeOnAnyThreads) {
    load_sentry();
    EXPECT_OK(ploy_blueprint_prepare(ploy, blueprint));
    const auto run = [&] {
        ploy_scheduler scheduler{};
        EXPECT_OK(ploy_scheduler_create(ploy, 600, &scheduler));
        std::vector<ploy_agent> agents(400);
        std::ranges::generate(agents, [&] { return spawn(); });
        agents.emplace_back();
        ploy_scheduler_info report{.size = sizeof report};
        std::vector<std::uint64_t> story;
        for (int done = 0; done < 8; ++done) {
            EXPECT_OK(ploy_scheduler_tick(ploy, scheduler, agents.data(), 401, tick_length));
            EXPECT_OK(ploy_scheduler_get_info(ploy, scheduler, &report));
            EXPECT_LE(report.nodes, 600U);
            story.push_back(report.waiting);
        }
        EXPECT_GT(story.front(), 0U);
        EXPECT_EQ(story.back(), 0U);
        story.push_back(hash(agents[399]));

        EXPECT_OK(ploy_agent_destroy(ploy, agents[7]));
        EXPECT_EQ(ploy_scheduler_tick(ploy, scheduler, agents.data(), 401, tick_length), PLOY_ERROR_STALE_HANDLE);
        EXPECT_EQ(hash(agents[399]), story.back());
        return story;
    };
    const auto alone = run();
    use_threads();
    EXPECT_EQ(run(), alone);
    EXPECT_GT(parallel_runs, 0);
}

TEST_F(CApi, ASteadyTickAllocatesNothing) {
    load(worker);
    int runs = 0;
    bind("work", {.run = [&](const ploy_action_call& /*call*/) { return ++runs % 3 == 0 ? PLOY_DONE : PLOY_RUNNING; }});
    const std::vector<ploy_agent> agents{spawn(), spawn()};
    const ploy_name jobs = name("jobs");
    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 1000, &scheduler));
    int failures = 0;
    const auto play = [&] {
        for (int done = 0; done < 50; ++done) {
            std::uint32_t count = 0;
            ploy_event event{.size = sizeof event};
            ploy_agent_info state{.size = sizeof state};
            failures += ploy_agent_set_number(ploy, agents[0], jobs, done % 5);
            failures += ploy_scheduler_tick(ploy, scheduler, agents.data(), 2, tick_length);
            failures += ploy_agent_get_info(ploy, agents[0], &state);
            failures += ploy_agent_get_event_count(ploy, agents[0], &count);
            while (count > 0) failures += ploy_agent_get_event(ploy, agents[0], --count, &event);
        }
    };
    play();
    const std::size_t before = test::allocations();
    play();
    EXPECT_EQ(test::allocations(), before);
    EXPECT_EQ(failures, 0);
    EXPECT_EQ(runs, 200);
}

TEST_F(CApi, AnAgentWithAThinkIntervalRestsBetweenThoughts) {
    load(worker);
    const ploy_agent agent = spawn();
    EXPECT_REFUSED(ploy_agent_set_think_interval(ploy, agent, 0, 0), PLOY_ERROR_INVALID, "from 1 to 255");
    EXPECT_OK(ploy_agent_set_think_interval(ploy, agent, 4, 0));
    int rests = 0;
    for (int i = 0; i < 8; ++i) {
        tick(agent);
        bool resting = false;
        EXPECT_OK(ploy_agent_is_resting(ploy, agent, &resting));
        rests += resting ? 1 : 0;
    }
    EXPECT_EQ(rests, 6);
}

}  // namespace
}  // namespace ploy::capi_test
