// Teams, memory and channels.
#include <array>
#include <cmath>

#include "fixture.hpp"

namespace ploy::capi_test {
namespace {

const std::string watchmen = R"({"ploy": 1,
  "facts": [{"name": "way", "type": "float", "min": 0, "initial": 9, "source": "game"},
            {"name": "alert", "type": "bool", "sense": {"kind": "confidence", "tag": "thief", "noticed": true}}],
  "actions": [{"name": "run", "uses": ["legs"], "cost": "way", "duration": 9},
              {"name": "shout", "uses": ["voice"], "noise": 20, "duration": 0.3}],
  "goals": [{"name": "chase", "priority": 2, "max_agents": 1, "perform": ["run"]},
            {"name": "warn", "when": ["alert"], "perform": ["shout"]}],
  "agents": [{"name": "watchman", "perception": {}}]})";

class CWatchmen : public CApi {
public:
    CWatchmen() {
        load(watchmen);
        agents = {spawn(), spawn()};
        EXPECT_OK(ploy_scheduler_create(ploy, 20000, &scheduler));
    }

    void tick_all(int count = 1) const {
        for (int i = 0; i < count; ++i) EXPECT_OK(ploy_scheduler_tick(ploy, scheduler, agents.data(), 2, tick_length));
    }
    [[nodiscard]] std::uint32_t memory_count(ploy_agent agent) const {
        std::uint32_t count = 0;
        EXPECT_OK(ploy_agent_get_memory_count(ploy, agent, &count));
        return count;
    }
    void show_thief(ploy_agent agent) const {
        const ploy_stimulus thief{sizeof thief, {4, 5, 0}, 8, name("thief"), 1, PLOY_SIGN_SEEN, PLOY_SIDE_ENEMY, true};
        EXPECT_OK(ploy_agent_stimulate(ploy, agent, &thief));
    }

    std::array<ploy_agent, 2> agents{};
    ploy_scheduler scheduler{};
};

TEST_F(CWatchmen, AJobGoesToTheCheapestOfEachTeam) {
    EXPECT_OK(ploy_agent_set_number(ploy, agents[1], name("way"), 4));
    tick_all();
    EXPECT_EQ(text(info(agents[0]).goal) + "|" + text(info(agents[1]).goal), "|chase");
    double bid = 0;
    EXPECT_OK(ploy_agent_get_bid(ploy, agents[1], name("chase"), PLOY_NO_THING, &bid));
    EXPECT_EQ(bid, 4);
    EXPECT_OK(ploy_agent_set_team(ploy, agents[0], 7));
    tick_all(3);
    std::uint64_t team = 0;
    EXPECT_OK(ploy_agent_get_team(ploy, agents[0], &team));
    EXPECT_EQ(team, 7U);
    EXPECT_EQ(text(info(agents[0]).goal), "chase");
}

TEST_F(CWatchmen, OneThatSeesAThiefShoutsAsItRunsAndCanTellTheOther) {
    show_thief(agents[0]);
    tick_all(3);
    std::uint32_t count = 0;
    EXPECT_OK(ploy_agent_get_noise_count(ploy, agents[0], &count));
    ASSERT_EQ(count, 1U);
    ploy_noise noise{.size = sizeof noise};
    EXPECT_OK(ploy_agent_get_noise(ploy, agents[0], 0, &noise));
    EXPECT_EQ(noise.loudness, 20);
    tick_all();
    ploy_run_info run{.size = sizeof run};
    EXPECT_OK(ploy_agent_get_run(ploy, agents[0], 1, &run));
    EXPECT_EQ(text(run.action) + " for " + text(run.goal), "shout for warn");
    EXPECT_REFUSED(ploy_agent_get_run(ploy, agents[0], 2, &run), PLOY_ERROR_INVALID, "past the end");

    EXPECT_OK(ploy_agent_tell(ploy, agents[0], agents[1]));
    tick_all();
    ploy_memory memory{.size = sizeof memory};
    EXPECT_OK(ploy_agent_get_memory(ploy, agents[1], 0, &memory));
    EXPECT_TRUE(memory.thing == 7 && memory.position.y == 5 && memory.how == PLOY_SIGN_TOLD && memory.noticed);
    bool tagged = false;
    EXPECT_OK(ploy_agent_memory_has_tag(ploy, agents[1], 0, name("thief"), &tagged));
    EXPECT_TRUE(tagged);
    EXPECT_OK(ploy_agent_forget(ploy, agents[1], 7));
    EXPECT_EQ(memory_count(agents[1]), 0U);
}

TEST_F(CWatchmen, TheGamesWallsMuffleANoise) {
    EXPECT_OK(ploy_agent_set_position(ploy, agents[0], {-6, 0, 0}));
    EXPECT_OK(ploy_agent_set_position(ploy, agents[1], {6, 0, 0}));
    const auto walls = [](const ploy_vec3* /*noise*/, const ploy_vec3* ear, void* /*data*/) {
        return ear->x > 0 ? 1.0 : 0.0;
    };
    EXPECT_OK(ploy_context_set_walls(ploy, walls, nullptr));
    ploy_noise stone{.size = sizeof stone, .loudness = 10};
    EXPECT_OK(ploy_make_noise(ploy, agents.data(), 2, &stone));
    tick_all();
    EXPECT_EQ(memory_count(agents[0]), 1U);
    EXPECT_EQ(memory_count(agents[1]), 0U);
    stone.loudness = NAN;
    EXPECT_REFUSED(ploy_make_noise(ploy, agents.data(), 2, &stone), PLOY_ERROR_INVALID, "loudness");
}

}  // namespace
}  // namespace ploy::capi_test
