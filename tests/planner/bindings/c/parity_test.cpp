// Holds the C API's constants, defaults and special values against C++'s. The C# tests hold C# against both.
#include <cctype>
#include <fstream>
#include <map>
#include <sstream>

#include "fixture.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/json/load.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/crowd.hpp"

namespace ploy::capi_test {
namespace {

using Constants = std::map<std::string, int>;

/// The constants of event.h that have this prefix, by the rest of their names in lower case.
Constants declared_in_event_header(const std::string& prefix) {
    Constants constants;
    std::ifstream header("planner/bindings/c/include/ploy/c/event.h");
    for (std::string line; std::getline(header, line);) {
        std::string name;
        char equals = 0;
        int value = 0;
        if (!(std::istringstream(line) >> name >> equals >> value) || !name.starts_with(prefix)) continue;
        for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
        constants[name.substr(prefix.size())] = value;
    }
    return constants;
}

template <class Enum>
Constants declared_in_cpp() {
    Constants constants;
    for (const Enum value : all_values<Enum>) constants[std::string(to_string(value))] = static_cast<int>(value);
    return constants;
}

template <class Enum>
void expect_same_numbers(const std::map<Enum, int>& pairs) {
    for (const auto& [in_cpp, in_c] : pairs) EXPECT_EQ(static_cast<int>(in_cpp), in_c);
}

TEST(Parity, EventsAndCausesHaveTheSameNamesAndNumbers) {
    EXPECT_EQ(declared_in_event_header("PLOY_EVENT_"), declared_in_cpp<EventKind>());
    EXPECT_EQ(declared_in_event_header("PLOY_CAUSE_"), declared_in_cpp<Cause>());
    EXPECT_EQ(declared_in_event_header("PLOY_TRIGGER_"), declared_in_cpp<Trigger>());
}

TEST(Parity, OtherConstantsHaveTheSameNumbers) {
    expect_same_numbers<Progress>(
        {{running, PLOY_RUNNING}, {underway, PLOY_UNDERWAY}, {done, PLOY_DONE}, {failed, PLOY_FAILED}});
    expect_same_numbers<Ending>({{Ending::finished, PLOY_ENDING_FINISHED},
                                 {Ending::failed, PLOY_ENDING_FAILED},
                                 {Ending::cancelled, PLOY_ENDING_CANCELLED}});
    expect_same_numbers<Place::Status>({{Place::Status::unknown, PLOY_TARGET_UNKNOWN},
                                        {Place::Status::at_position, PLOY_TARGET_AT_POSITION},
                                        {Place::Status::missing, PLOY_TARGET_MISSING}});
    expect_same_numbers<ControllerKind>({{ControllerKind::planner, PLOY_CONTROLLER_PLANNER},
                                         {ControllerKind::priority, PLOY_CONTROLLER_PRIORITY},
                                         {ControllerKind::player, PLOY_CONTROLLER_PLAYER},
                                         {ControllerKind::game, PLOY_CONTROLLER_GAME}});
    expect_same_numbers<model::FactType>({{model::FactType::boolean, PLOY_FACT_BOOL},
                                          {model::FactType::enumeration, PLOY_FACT_ENUM},
                                          {model::FactType::integer, PLOY_FACT_INT},
                                          {model::FactType::real, PLOY_FACT_FLOAT}});
    expect_same_numbers<GoalStatus>({{GoalStatus::disabled, PLOY_GOAL_DISABLED},
                                     {GoalStatus::unwanted, PLOY_GOAL_UNWANTED},
                                     {GoalStatus::met, PLOY_GOAL_MET},
                                     {GoalStatus::current, PLOY_GOAL_CURRENT},
                                     {GoalStatus::waiting, PLOY_GOAL_WAITING},
                                     {GoalStatus::no_plan, PLOY_GOAL_NO_PLAN},
                                     {GoalStatus::out_of_budget, PLOY_GOAL_OUT_OF_BUDGET}});
    expect_same_numbers<PlanStatus>({{PlanStatus::found, PLOY_PLAN_FOUND},
                                     {PlanStatus::no_plan, PLOY_PLAN_NO_PLAN},
                                     {PlanStatus::out_of_budget, PLOY_PLAN_OUT_OF_BUDGET},
                                     {PlanStatus::approximate, PLOY_PLAN_APPROXIMATE}});
    expect_same_numbers<steering::TailMode>(
        {{steering::TailMode::physical, PLOY_TAIL_PHYSICAL}, {steering::TailMode::light, PLOY_TAIL_LIGHT}});
}

const std::string miner = R"({"ploy": 1,
  "actions": [{"name": "dig", "cooldown": 3, "target": {"kind": "mine"}}],
  "goals": [{"name": "work", "perform": ["dig"]}]})";

TEST_F(CApi, AnAgentHasTheDefaultOptionsOfCpp) {
    load(miner);
    ploy_agent_options in_c{.size = sizeof in_c};
    EXPECT_OK(ploy_blueprint_get_options(ploy, blueprint, &in_c));
    const auto members = [](const auto& options) {
        return std::tuple(options.nodes_per_tick, options.max_nodes, options.weight, options.drift_interval,
                          options.out_of_budget_interval, options.backoff);
    };
    EXPECT_EQ(members(in_c), members(AgentOptions()));
}

TEST_F(CApi, AThingIsTheSameAsInCppAndZerosAreNoThing) {
    load(miner);
    const ploy_agent agent = spawn();
    const std::vector<std::pair<ploy_target, Thing>> cases{{{.status = PLOY_TARGET_AT_POSITION}, Thing::none},
                                                           {ploy_target_at({}, PLOY_NO_THING), Thing::none},
                                                           {ploy_target_at({}, 0), Thing{0}},
                                                           {ploy_target_at({}, 7), Thing{7}}};
    for (const auto& [given, thing] : cases) {
        ploy_target read{};
        EXPECT_OK(ploy_agent_set_target(ploy, agent, name("mine"), &given));
        EXPECT_OK(ploy_agent_get_target(ploy, agent, name("mine"), &read));
        EXPECT_EQ(Thing{ploy_target_thing(read)}, thing);

        const void* bytes = nullptr;
        std::size_t count = 0;
        EXPECT_OK(ploy_agent_save(ploy, agent, &bytes, &count));
        Agent in_cpp(json::load_text(miner).domains.at(0));
        ASSERT_TRUE(restore(in_cpp, {static_cast<const std::byte*>(bytes), count}));
        EXPECT_EQ(in_cpp.target(TargetId(0)).thing, thing);
    }
}

TEST_F(CApi, AStepSaysWhatItsWaitCosts) {
    load(miner);
    const ploy_agent agent = spawn();
    tick(agent, 2);
    double cooldown = 0;
    EXPECT_OK(ploy_agent_get_cooldown(ploy, agent, name("dig"), &cooldown));
    ploy_plan plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_find_plan(ploy, agent, nullptr, &plan));
    ASSERT_EQ(plan.step_count, 1U);
    EXPECT_GT(plan.steps[0].wait, 2);
    EXPECT_DOUBLE_EQ(plan.steps[0].wait, cooldown);
    EXPECT_DOUBLE_EQ(plan.steps[0].cost, 1 + cooldown);
}

TEST_F(CApi, ACrowdSolverTakesAStepOfZeroAsInCpp) {
    const std::vector<steering::CrowdAgent> in_cpp{{.preferred_velocity = {1, 0}, .radius = 0.5F, .max_speed = 2}};
    std::vector<steering::Vec2> expected(1);
    ASSERT_TRUE(steering::CrowdSolver().safe_velocities({}, in_cpp, 0, expected));

    ploy_crowd_solver solver{};
    ploy_crowd_agent in_c{.preferred_velocity = {1, 0, 0}, .radius = 0.5F, .max_speed = 2};
    ploy_vec3 velocity{};
    EXPECT_OK(ploy_crowd_solver_create(ploy, PLOY_AXES_XY, &solver));
    EXPECT_OK(ploy_crowd_solver_get_safe_velocities(ploy, solver, &in_c, 1, 0, &velocity));
    EXPECT_GT(velocity.x, 0);
    EXPECT_EQ(velocity.x, expected[0].x);
    in_c.radius = -1;
    EXPECT_REFUSED(ploy_crowd_solver_get_safe_velocities(ploy, solver, &in_c, 1, 0, &velocity), PLOY_ERROR_INVALID,
                   "radius");
}

}  // namespace
}  // namespace ploy::capi_test
