#include <array>
#include <cmath>
#include <map>

#include "fixture.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::capi_test {
namespace {

std::string armed_file(const std::string& verb) {
    return R"({"ploy": 1, "goals": [{"name": "g", "perform": ["arm.)" + verb + R"(", "rest"]}],
      "actions": [{"name": "rest", "cost": 5, "do": {"strategy": "act"}, "target": {"kind": "bed"}, "claim": true}],
      "parts": [{"name": "gun", "states": [{"name": "whole", "above": 0, "enables": [")" +
           verb + R"("]}, {"name": "broken"}],
                 "actions": [{"name": ")" +
           verb + R"(", "do": {"strategy": "act"}}]}],
      "agents": [{"name": "a", "slots": [{"name": "arm", "part": "gun"}], "idle": {"strategy": "act"}}]})";
}

/// A game whose every callback does anything at all to any agent.
class Mayhem : public CApi {
public:
    struct Life {
        int running = 0;
        int destroyed = 0;
    };

    void be_born() {
        ploy_agent agent{};
        if (ploy_agent_create(ploy, blueprint, this, &agent) != PLOY_OK) return;
        const ploy_agent_callbacks callbacks{.size = sizeof callbacks,
                                             .resolve =
                                                 [](const ploy_target_request* request, ploy_target* target) {
                                                     auto& game = *static_cast<Mayhem*>(request->agent_data);
                                                     *target = {.thing_plus_one = game.random.below(3),
                                                                .status = PLOY_TARGET_AT_POSITION};
                                                     game.meddle(request->agent);
                                                 },
                                             .destroyed =
                                                 [](ploy_context* /*context*/, ploy_agent gone, void* data) {
                                                     auto& game = *static_cast<Mayhem*>(data);
                                                     ++game.lives[gone.id].destroyed;
                                                     game.meddle(gone);
                                                 }};
        EXPECT_OK(ploy_agent_set_callbacks(ploy, agent, &callbacks));
        lives[agent.id];
        anyone() = agent;
    }

    void meddle(ploy_agent own) {
        if (nesting > 3 || random.below(3) != 0) return;
        ++nesting;
        const ploy_agent victim = random.below(2) == 0 ? own : anyone();
        const ploy_result result = meddle_with(victim);
        EXPECT_LT(result, PLOY_ERROR_OUT_OF_MEMORY) << ploy_error_message(ploy);
        --nesting;
    }

    ploy_result meddle_with(ploy_agent agent) {
        bool committed = false;
        switch (random.below(11)) {
            case 0: return ploy_agent_destroy(ploy, agent);
            case 1: return ploy_agent_halt(ploy, agent);
            case 2: return ploy_agent_tick(ploy, agent, tick_length);
            case 3: return ploy_agent_damage(ploy, agent, name("arm"), 60);
            case 4: return ploy_agent_fit_part(ploy, agent, name("arm"), {});
            case 5: return ploy_agent_fit_part(ploy, agent, name("arm"), name("gun"));
            case 6: return ploy_agent_commit(ploy, agent, &committed);
            case 7: return random.below(8) == 0 ? reload(armed_file(random.below(2) == 0 ? "fire" : "shoot")) : PLOY_OK;
            case 8: return tick_all();
            case 9: return ploy_agent_set_active(ploy, agent, true);
            default: be_born(); return PLOY_OK;
        }
    }

    ploy_agent& anyone() { return agents.at(random.next() % agents.size()); }

    ploy_result tick_all() {
        auto listed = agents;
        for (ploy_agent& agent : listed) {
            std::uint32_t count = 0;
            if (ploy_agent_get_event_count(ploy, agent, &count) != PLOY_OK) agent = {};
        }
        return ploy_scheduler_tick(ploy, scheduler, listed.data(), listed.size(), tick_length);
    }

    steering::Random random{1};
    std::array<ploy_agent, 8> agents{};
    std::map<std::uint64_t, Life> lives;
    ploy_scheduler scheduler{};
    int nesting = 0;
};

TEST_F(Mayhem, EveryStartGetsOneStopAndEveryAgentOneFarewell) {
    load(armed_file("fire"));
    int stops = 0;
    bind("act", {.start =
                     [&](const ploy_action_call& call) {
                         EXPECT_EQ(++lives[call.agent.id].running, 1);
                         meddle(call.agent);
                     },
                 .run =
                     [&](const ploy_action_call& call) {
                         EXPECT_EQ(lives[call.agent.id].running, 1);
                         meddle(call.agent);
                         return static_cast<ploy_progress>(random.below(4));
                     },
                 .stop =
                     [&](const ploy_action_call& call, ploy_ending /*ending*/) {
                         ++stops;
                         EXPECT_EQ(--lives[call.agent.id].running, 0);
                         EXPECT_EQ(lives[call.agent.id].destroyed, 0);
                         meddle(call.agent);
                     }});
    EXPECT_OK(ploy_scheduler_create(ploy, 1000, &scheduler));
    for (int done = 0; done < 1000 && !HasFailure(); ++done) {
        if (done % 2 == 0) be_born();
        EXPECT_OK(tick_all());
    }
    EXPECT_EQ(ploy_context_destroy(ploy), PLOY_OK);
    ploy = nullptr;
    EXPECT_GT(stops, 1000);
    for (const auto& [id, life] : lives) ASSERT_EQ(std::pair(life.running, life.destroyed), std::pair(0, 1));
}

TEST_F(CApi, ExtremeNumbersAreRefusedOrGiveFiniteSteering) {
    steering::Random random(2);
    const auto number = [&] {
        constexpr std::array extremes{0.0F, 1e-30F, 1e-6F, 1.0F, 3.0F, 1e6F, 1e15F};
        return extremes.at(random.below(extremes.size()));
    };
    const auto vector = [&] { return ploy_vec3{number(), -number(), number()}; };
    int answered = 0;
    for (int round = 0; round < 3000; ++round) {
        ploy_mover mover{sizeof mover, round % 4, {vector(), vector(), vector(), vector(), number()},
                         number(),     number(),  number(),
                         number(),     number(),  number(),
                         number(),     number()};
        const ploy_body other{vector(), vector(), vector(), vector(), number()};
        const ploy_obstacle rock{vector(), vector(), number(), round % 3 == 0};
        const std::array path{vector(), vector(), vector()};
        const float first = number();
        const float second = number();
        ploy_path_progress progress{static_cast<std::uint32_t>(random.next())};
        ploy_wander_state wander{.turn = vector()};
        ploy_weave_state weave{number(), number()};
        ploy_steering out{};
        const auto check = [&](ploy_result result) {
            answered += result == PLOY_OK ? 1 : 0;
            const ploy_vec3 at = mover.body.position;
            EXPECT_TRUE(result == PLOY_OK || result == PLOY_ERROR_INVALID);
            EXPECT_TRUE(std::isfinite(out.linear.x + out.linear.y + out.linear.z + out.angular.z + at.x + at.y + at.z));
        };
        check(ploy_steer_arrive(ploy, &mover, other.position, &out));
        check(ploy_steer_pursue(ploy, &mover, &other, first, &out));
        check(ploy_steer_orbit(ploy, &mover, &other, first, false, &out));
        check(ploy_steer_hide(ploy, &mover, &other, &rock, 1, first, &out));
        check(ploy_steer_avoid_obstacles(ploy, &mover, &rock, 1, &out));
        check(ploy_steer_avoid_collisions(ploy, &mover, &other, 1, 1, &out));
        check(ploy_steer_follow_path(ploy, &mover, path.data(), 3, round % 5 == 0, first, &progress, &out));
        check(ploy_steer_wander(ploy, &mover, first, second, &wander, &out));
        check(ploy_steer_weave(ploy, &mover, other.position, first, second, &weave, &out));
        check(ploy_steer_face(ploy, &mover, other.position, &out));
        check(ploy_mover_move(ploy, &mover, &out, &rock, 1));
    }
    EXPECT_GT(answered, 25'000);
}

}  // namespace
}  // namespace ploy::capi_test
