#include <gtest/gtest.h>

#include "ploy/sim/rewind.hpp"
#include "session.hpp"
#include "support/allocations.hpp"

namespace ploy::test {
namespace {

/// It backs away to (-9, 0), and each of its two guns wants to fire at the post.
std::string gunner_file(const std::string& scene = "") {
    return R"("facts": [{"name": "safe", "type": "bool"}],
        "actions": [{"name": "retreat", "uses": ["legs"], "effects": ["safe = true"],
                     "do": {"strategy": "move_to", "position": [-9, 0], "speed": 2}}],
        "goals": [{"name": "live", "priority": 9, "conditions": ["safe"]}],
        "parts": [{"name": "gun", "states": [{"name": "whole", "above": 0, "enables": ["fire", "harm"]}, {"name": "broken"}],
                   "actions": [{"name": "fire", "uses": ["self"], "do": {"strategy": "beam", "range": 30, "damage": 1}}],
                   "goals": [{"name": "harm", "perform": ["fire"]}]}],
        "agents": [{"name": "gunner", "slots": [{"name": "left", "part": "gun"}, {"name": "right", "part": "gun"}]},
                   {"name": "post", "goals": []}],
        "scenes": [{"name": "range", "spawns": [{"name": "me"}, {"name": "post", "agent": "post", "position": [6, 0]}])" +
           scene + "}]";
}

std::size_t finishes_of(const Session& session, const char* action) {
    return session.count({{"event", "finish"}, {"action", action}});
}

TEST(BodyChannels, BothArmsFireWhileItRetreatsAsFastAsItWouldUnarmed) {
    for (const int rate : {10, 60, 144}) {
        const std::string scene = R"(, "tick_rate": )" + std::to_string(rate);
        Session armed(gunner_file(scene));
        Session unarmed(
            gunner_file(scene + R"(, "events": [{"tick": 0, "agent": "me", "detach": ["left", "right"]}])"));
        armed.run_seconds(4, [&] { EXPECT_GT(armed["me"].forward.x, 0.9F) << "it faces what it fires at"; });
        unarmed.run_seconds(4);
        EXPECT_LT(armed["me"].position.x, -7);
        EXPECT_TRUE(near(armed["me"].position, unarmed["me"].position, 1e-3F));
        EXPECT_GE(finishes_of(armed, "left.fire"), 5U);
        EXPECT_EQ(finishes_of(armed, "left.fire"), finishes_of(armed, "right.fire"));
        EXPECT_GE(armed.count({{"event", "hit"}}), 10U);
    }
}

TEST(BodyChannels, AnArmThatBreaksOrIsTakenOffStopsAlone) {
    for (const char* change : {R"("set": {"left": "broken"})", R"("detach": ["left"])"}) {
        Session range(gunner_file(R"(, "events": [{"tick": 40, "agent": "me", )" + std::string(change) + "}]"));
        range.run_seconds(4);
        EXPECT_EQ(finishes_of(range, "left.fire"), 1U) << change;
        EXPECT_GE(finishes_of(range, "right.fire"), 7U) << change;
        EXPECT_EQ(range.count({{"event", "cancel"}}), 1U) << change;
        EXPECT_EQ(range.count({{"event", "start"}, {"action", "retreat"}}), 1U) << change;
    }
}

TEST(BodyChannels, RewindExactlyAndASteadyTickDoesNotAllocate) {
    Session range(gunner_file());
    Rewind rewind(range.world);
    rewind.seek(200);
    rewind.seek(77);
    range.run(77);
    EXPECT_EQ(rewind.world().hash(), range.world.hash());
    // Until the next hits, whose incidents have names.
    range.run_until(1, [&] { return !range.world.incidents().empty(); });
    const std::size_t before = allocations();
    for (int tick = 0; tick < 24; ++tick) range.world.step();
    EXPECT_EQ(allocations(), before);
}

TEST(BodyChannels, AStrategyThatMovesNeedsTheLegs) {
    EXPECT_TRUE(mentions(
        mistakes_in(R"("actions": [{"name": "stroll", "uses": ["hands"], "do": {"strategy": "wander"}}])"), "`legs`"));
}

}  // namespace
}  // namespace ploy::test
