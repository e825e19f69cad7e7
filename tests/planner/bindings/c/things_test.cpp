// Agents among things.
#include <array>
#include <cmath>
#include <limits>

#include "fixture.hpp"
#include "ploy/agent/recording.hpp"

namespace ploy::capi_test {
namespace {

const std::string mining = R"({"ploy": 1,
  "facts": [{"name": "ore", "type": "int", "min": 0, "max": 1}, {"name": "well", "type": "bool", "initial": true}],
  "goals": [{"name": "stock up", "conditions": ["ore == 1"]}],
  "thing_types": [
    {"name": "mine", "facts": [{"name": "ore", "type": "int", "min": 0, "max": 9, "initial": 1},
                               {"name": "lit", "type": "bool"}, {"name": "rock", "type": "enum", "values": ["soft", "hard"]}],
     "actions": [{"name": "dig", "duration": 0.5, "effects": ["self.ore -= 1", "ore += 1"]}]},
    {"name": "ally", "facts": [{"name": "well", "type": "bool"}],
     "actions": [{"name": "heal", "duration": 0.3, "effects": ["self.well = true"]}],
     "goals": [{"name": "mend", "priority": 5, "conditions": ["self.well"]}]}],
  "agents": [{"name": "miner", "is": "ally"}]})";

class CThings : public CApi {
public:
    static constexpr std::uint64_t near_mine = 0;
    static constexpr std::uint64_t far_mine = PLOY_NO_THING - 1;

    CThings() {
        load(mining);
        EXPECT_OK(ploy_things_create(ploy, file, &things));
        EXPECT_OK(ploy_things_add(ploy, things, near_mine, name("mine"), {3, 0, 0}, "near"));
        EXPECT_OK(ploy_things_add(ploy, things, far_mine, name("mine"), {10, 0, 0}, "far"));
    }

    [[nodiscard]] ploy_agent miner() const {
        const ploy_agent agent = spawn();
        EXPECT_OK(ploy_agent_set_things(ploy, agent, things));
        return agent;
    }
    [[nodiscard]] double ore(std::uint64_t thing) const {
        double value = -1;
        EXPECT_OK(ploy_things_get_number(ploy, things, thing, name("ore"), &value));
        return value;
    }
    [[nodiscard]] std::uint64_t hash_of(ploy_things which) const {
        std::uint64_t value = 0;
        EXPECT_OK(ploy_things_get_hash(ploy, which, &value));
        return value;
    }
    [[nodiscard]] ploy_plan plan_of(ploy_agent agent, const ploy_query* query = nullptr) const {
        ploy_plan plan{.size = sizeof plan};
        EXPECT_OK(ploy_agent_find_plan(ploy, agent, query, &plan));
        return plan;
    }
    [[nodiscard]] std::string described(ploy_agent agent, std::uint32_t event) const {
        const char* words = "";
        EXPECT_OK(ploy_agent_describe_event(ploy, agent, event, &words));
        return words;
    }

    ploy_things things{};
};

TEST_F(CThings, AreAddedMovedSetAndRemoved) {
    ploy_name rock{};
    bool lit = false;
    EXPECT_OK(ploy_things_set_enum(ploy, things, far_mine, name("rock"), name("hard")));
    EXPECT_OK(ploy_things_set_bool(ploy, things, far_mine, name("mine.lit"), true));
    EXPECT_OK(ploy_things_set_number(ploy, things, far_mine, name("ore"), 7));
    EXPECT_OK(ploy_things_move(ploy, things, far_mine, {1, 2, 3}));
    EXPECT_OK(ploy_things_get_enum(ploy, things, far_mine, name("rock"), &rock));
    EXPECT_OK(ploy_things_get_bool(ploy, things, far_mine, name("lit"), &lit));
    ploy_thing_info about{.size = sizeof about};
    EXPECT_OK(ploy_things_get_info(ploy, things, far_mine, &about));
    EXPECT_EQ(std::tuple(text(rock), lit, ore(far_mine), text(about.type), about.position.z),
              std::tuple("hard", true, 7, "mine", 3));

    EXPECT_OK(ploy_things_add(ploy, things, 5, name("ally"), {}, nullptr));
    EXPECT_OK(ploy_things_remove(ploy, things, near_mine));
    const char* given = nullptr;
    EXPECT_OK(ploy_things_get_name(ploy, things, 5, &given));
    EXPECT_STREQ(given, "ally#5");
    std::array<std::uint64_t, 2> listed{};
    std::uint32_t count = 0;
    EXPECT_OK(ploy_things_list(ploy, things, {}, listed.data(), 2, &count));
    EXPECT_EQ(listed, (std::array<std::uint64_t, 2>{far_mine, 5}));
    EXPECT_OK(ploy_things_list(ploy, things, name("ally"), nullptr, 0, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_OK(ploy_things_contains(ploy, things, near_mine, &lit));
    EXPECT_FALSE(lit);
}

TEST_F(CThings, BadInputIsNamedAndChangesNothing) {
    const std::uint64_t before = hash_of(things);
    const ploy_name mine = name("mine");
    constexpr float infinite = std::numeric_limits<float>::infinity();
    EXPECT_REFUSED(ploy_things_add(ploy, things, 1, name("mien"), {}, nullptr), PLOY_ERROR_UNKNOWN_NAME, "`mine`");
    EXPECT_REFUSED(ploy_things_add(ploy, things, near_mine, mine, {}, nullptr), PLOY_ERROR_INVALID, "already");
    EXPECT_REFUSED(ploy_things_add(ploy, things, PLOY_NO_THING, mine, {}, nullptr), PLOY_ERROR_INVALID, "no thing");
    EXPECT_REFUSED(ploy_things_add(ploy, things, 1, mine, {0, infinite, 0}, nullptr), PLOY_ERROR_INVALID, "finite");
    EXPECT_REFUSED(ploy_things_move(ploy, things, near_mine, {NAN, 0, 0}), PLOY_ERROR_INVALID, "finite");
    EXPECT_REFUSED(ploy_things_move(ploy, things, 1, {}), PLOY_ERROR_STALE_HANDLE, "there is no thing 1");
    EXPECT_REFUSED(ploy_things_remove(ploy, things, 1), PLOY_ERROR_STALE_HANDLE, "there is no thing 1");
    EXPECT_REFUSED(ploy_things_set_number(ploy, things, near_mine, name("ore"), 10), PLOY_ERROR_INVALID, "mine.ore");
    EXPECT_REFUSED(ploy_things_set_number(ploy, things, near_mine, name("ores"), 1), PLOY_ERROR_UNKNOWN_NAME, "`ore`");
    EXPECT_REFUSED(ploy_things_set_bool(ploy, things, near_mine, name("ore"), true), PLOY_ERROR_INVALID, "not a bool");
    EXPECT_REFUSED(ploy_things_restore(ploy, things, "PLOYTHNG", 8), PLOY_ERROR_DATA, "cut short");
    EXPECT_EQ(hash_of(things), before);
    double value = 0;
    EXPECT_REFUSED(ploy_agent_get_number(ploy, miner(), name("mine.ore"), &value), PLOY_ERROR_INVALID, "ploy_things");
    EXPECT_REFUSED(ploy_agent_request_on(ploy, miner(), name("mine.dig"), 1), PLOY_ERROR_STALE_HANDLE, "no thing 1");
    load(R"({"ploy": 1, "thing_types": [{"name": "well"}]})");
    EXPECT_REFUSED(ploy_agent_set_things(ploy, spawn(), things), PLOY_ERROR_INVALID, "other thing types");
}

TEST_F(CThings, AStrategyAndTheEventsAreToldTheThing) {
    std::vector<std::uint64_t> told;
    bind("mine.dig",
         {.start = [&](const ploy_action_call& call) { told = {call.thing, ploy_target_thing(call.target)}; }});
    const ploy_agent agent = miner();
    EXPECT_OK(ploy_agent_know(ploy, agent, near_mine, false));
    tick(agent);
    EXPECT_EQ(told, std::vector(2, far_mine));
    EXPECT_EQ(info(agent).action_thing, far_mine);
    ploy_event plan{.size = sizeof plan};
    EXPECT_OK(ploy_agent_get_event(ploy, agent, 0, &plan));
    ASSERT_EQ(plan.step_count, 1U);
    EXPECT_EQ(plan.step_things[0], far_mine);
    EXPECT_NE(plan.trigger, PLOY_TRIGGER_NONE);
    EXPECT_EQ(events(agent).at(1).thing, far_mine);
    EXPECT_EQ(described(agent, 1), "starts `far.dig`");

    EXPECT_OK(ploy_agent_know_all(ploy, agent, true));
    tick(agent);
    std::uint64_t step = 1;
    std::uint32_t count = 0;
    EXPECT_OK(ploy_agent_list_step_things(ploy, agent, &step, 1, &count));
    EXPECT_EQ(std::pair(count, step), std::pair(1U, near_mine));
    tick(agent, 10);
    EXPECT_EQ(std::pair(ore(near_mine), ore(far_mine)), std::pair(0.0, 1.0));
}

TEST_F(CThings, AgentsOfASchedulerReserveThingsAndAreThingsToEachOther) {
    const std::array agents{spawn(), spawn()};
    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 10'000, &scheduler));
    EXPECT_OK(ploy_scheduler_set_things(ploy, scheduler, things));
    EXPECT_OK(ploy_things_remove(ploy, things, far_mine));
    EXPECT_OK(ploy_things_add(ploy, things, 77, name("ally"), {}, "ann"));
    EXPECT_OK(ploy_agent_set_thing(ploy, agents[0], 77));
    const auto tick_all = [&] { return ploy_scheduler_tick(ploy, scheduler, agents.data(), 2, tick_length); };
    std::string kept_out;
    for (int count = 0; count < 2; ++count) {
        EXPECT_OK(tick_all());
        for (const ploy_event& event : events(agents[1])) {
            EXPECT_EQ(std::tuple(event.cause, event.claimed, event.holder),
                      std::tuple(PLOY_CAUSE_CLAIMED, near_mine, 77U));
            kept_out = described(agents[1], 0);
        }
    }
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "`ann` has `near`", kept_out);
    EXPECT_EQ(plan_of(agents[0]).status, PLOY_PLAN_FOUND);
    EXPECT_EQ(plan_of(agents[1]).status, PLOY_PLAN_NO_PLAN);

    EXPECT_OK(ploy_agent_set_bool(ploy, agents[0], name("well"), false));
    EXPECT_OK(tick_all());
    EXPECT_EQ(std::pair(text(info(agents[1]).goal), info(agents[1]).goal_thing),
              (std::pair<std::string, std::uint64_t>("ally.mend", 77)));
    const ploy_query query{.size = sizeof query, .goal = name("ally.mend"), .goal_thing_plus_one = 78};
    EXPECT_EQ(plan_of(agents[1], &query).goal_thing, 77U);
    for (int count = 0; count < 5; ++count) EXPECT_OK(tick_all());
    bool well = false;
    EXPECT_OK(ploy_agent_get_bool(ploy, agents[0], name("well"), &well));
    EXPECT_TRUE(well);

    ploy_things other{};
    EXPECT_OK(ploy_things_copy(ploy, things, &other));
    EXPECT_OK(ploy_scheduler_set_things(ploy, scheduler, {}));
    EXPECT_OK(ploy_agent_set_things(ploy, agents[1], other));
    EXPECT_REFUSED(tick_all(), PLOY_ERROR_INVALID, "different things");
}

TEST_F(CThings, PlansGoByTheGamesDistancesUntilThoseAreDropped) {
    struct Wall {
        ploy_context* context;
        int calls = 0;
    } wall{ploy};
    const auto measure = [](const ploy_vec3* /*start*/, const ploy_vec3* end, void* data) {
        auto& own = *static_cast<Wall*>(data);
        ++own.calls;
        EXPECT_EQ(ploy_context_on_error(own.context, nullptr, nullptr), PLOY_ERROR_BUSY);
        return end->x == 3 ? 40.0 : 12.0;
    };
    const ploy_agent agent = miner();
    EXPECT_OK(ploy_things_set_distances(ploy, things, measure, &wall));
    const ploy_plan round_the_wall = plan_of(agent);
    ASSERT_EQ(round_the_wall.step_count, 1U);
    EXPECT_EQ(std::pair(round_the_wall.steps[0].thing, round_the_wall.steps[0].travel), std::pair(far_mine, 12.0));

    ploy_things copy{};
    EXPECT_OK(ploy_things_copy(ploy, things, &copy));
    EXPECT_OK(ploy_things_set_distances(ploy, things, nullptr, nullptr));
    const int calls = wall.calls;
    EXPECT_EQ(plan_of(agent).cost, 4);
    EXPECT_EQ(wall.calls, calls);

    const std::array agents{spawn(), spawn(), agent};
    ploy_scheduler scheduler{};
    use_threads();
    EXPECT_OK(ploy_things_destroy(ploy, things));
    EXPECT_OK(ploy_agent_set_things(ploy, agents[1], copy));
    EXPECT_OK(ploy_scheduler_create(ploy, 10'000, &scheduler));
    EXPECT_OK(ploy_scheduler_tick(ploy, scheduler, agents.data(), 3, tick_length));
    EXPECT_EQ(info(agents[0]).action_thing, far_mine);
}

TEST_F(CThings, AnExplanationIsAmongThemAndItemsSayTheirType) {
    const ploy_agent agent = miner();
    ploy_explanation why{};
    ploy_line line{.size = sizeof line};
    EXPECT_OK(ploy_agent_why_not_on(ploy, agent, nullptr, {}, far_mine, &why));
    EXPECT_OK(ploy_explanation_get_line(ploy, why, 0, &line));
    EXPECT_EQ(std::pair(text(line.action), line.thing), std::pair(std::string("mine.dig"), far_mine));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "7", line.text);

    const auto type_of = [&](ploy_list which, const char* item) {
        ploy_name type{};
        EXPECT_OK(ploy_agent_get_thing_type(ploy, agent, which, name(item), &type));
        return text(type);
    };
    EXPECT_EQ((Texts{type_of(PLOY_LIST_FACTS, "ore"), type_of(PLOY_LIST_FACTS, "mine.ore"),
                     type_of(PLOY_LIST_ACTIONS, "mine.dig"), type_of(PLOY_LIST_GOALS, "ally.mend")}),
              (Texts{"", "mine", "mine", "ally"}));
    EXPECT_EQ(list(agent, PLOY_LIST_THING_TYPES), (Texts{"mine", "ally"}));
}

TEST_F(CThings, APlayerOrTheGameMayChooseTheThing) {
    const ploy_agent player = miner();
    EXPECT_OK(ploy_agent_set_controller(ploy, player, PLOY_CONTROLLER_PLAYER));
    EXPECT_OK(ploy_agent_request_on(ploy, player, name("mine.dig"), far_mine));
    const ploy_agent puppet = miner();
    const auto control = [](ploy_context* context, ploy_agent agent, void* /*data*/) {
        bool started = false;
        ploy_agent_start_action_on(context, agent, ploy_intern(context, "mine.dig"), far_mine, &started);
    };
    const ploy_agent_callbacks callbacks{.size = sizeof callbacks, .control = control};
    EXPECT_OK(ploy_agent_set_callbacks(ploy, puppet, &callbacks));
    EXPECT_OK(ploy_agent_set_controller(ploy, puppet, PLOY_CONTROLLER_GAME));
    for (const ploy_agent agent : {player, puppet}) {
        tick(agent);
        EXPECT_EQ(info(agent).action_thing, far_mine);
    }
}

TEST_F(CThings, AStrategyMayDestroyThemInMidTick) {
    bind("mine.dig", {.run = [&](const ploy_action_call&) {
             EXPECT_OK(ploy_things_destroy(ploy, things));
             return PLOY_DONE;
         }});
    const ploy_agent agent = miner();
    tick(agent);
    EXPECT_OK(ploy_agent_set_number(ploy, agent, name("ore"), 0));
    tick(agent);
    EXPECT_EQ(events(agent).at(0).kind, PLOY_EVENT_NO_PLAN);
}

TEST_F(CThings, AreSavedReloadedAndRecorded) {
    std::vector<std::byte> film;
    const auto write = [](const void* bytes, std::size_t count, void* data) {
        const std::span more(static_cast<const std::byte*>(bytes), count);
        std::ranges::copy(more, std::back_inserter(*static_cast<std::vector<std::byte>*>(data)));
        return true;
    };
    ploy_recorder recorder{};
    EXPECT_OK(ploy_recorder_create(ploy, write, &film, &recorder));
    EXPECT_OK(ploy_recorder_set_things(ploy, recorder, things));
    EXPECT_OK(ploy_recorder_end_tick(ploy, recorder, 1));
    EXPECT_OK(ploy_recorder_destroy(ploy, recorder));
    EXPECT_EQ(Recording::open(film).value().things(0).value().hash(), hash_of(things));

    const void* bytes = nullptr;
    std::size_t count = 0;
    const ploy_agent agent = miner();
    EXPECT_OK(ploy_things_save(ploy, things, &bytes, &count));
    std::string changed = mining;
    EXPECT_OK(reload(changed.replace(changed.find("lit"), 3, "dark")));
    const char* warnings = nullptr;
    EXPECT_OK(ploy_things_get_warnings(ploy, things, &warnings));
    EXPECT_STREQ(warnings, "the reload has dropped the fact `mine.lit`\n");
    tick(agent, 10);
    EXPECT_EQ(ore(near_mine), 0);
    EXPECT_OK(ploy_things_restore(ploy, things, bytes, count));
    EXPECT_OK(ploy_things_get_warnings(ploy, things, &warnings));
    EXPECT_STREQ(warnings, "the save has the fact `mine.lit`, which the file no longer has\n");
    EXPECT_EQ(ore(near_mine), 1);
}

}  // namespace
}  // namespace ploy::capi_test
