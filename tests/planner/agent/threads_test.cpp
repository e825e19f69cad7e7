#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "ploy/agent/agent.hpp"
#include "ploy/json/load.hpp"

namespace ploy {
namespace {

/// Makes a sentry, breaks its rifle on the way, and gives its hash at the end.
std::uint64_t stand_guard(const Blueprint& blueprint) {
    Agent sentry(blueprint);
    // Binding on one agent must leave the shared Blueprint alone.
    EXPECT_TRUE(sentry.on("right_arm.fire", [](ActionContext&) { return done; }));
    for (int tick = 0; tick < 200; ++tick) {
        if (tick == 100) {
            EXPECT_TRUE(sentry.damage(blueprint.domain().find_slot("left_arm").value(), 25));
        }
        EXPECT_TRUE(sentry.tick(1.0 / 60));
    }
    EXPECT_GE(sentry.counters().searches, 2U);
    return sentry.hash();
}

TEST(Threads, AgentsOfOneBlueprintCanBeMadeAndTickedAtOnce) {
    const Blueprint blueprint(load_domain("samples/sentry.ploy.json").value());
    std::array<std::uint64_t, 4> hashes{};
    std::array<std::thread, hashes.size()> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        threads[i] = std::thread([&, i] {
            blueprint.domain().prepare();
            hashes[i] = stand_guard(blueprint);
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, stand_guard(blueprint));
}

}  // namespace
}  // namespace ploy
