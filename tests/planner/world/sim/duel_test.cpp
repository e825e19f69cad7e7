#include <algorithm>

#include "session.hpp"

namespace ploy::test {
namespace {

Session fought_duel(std::uint64_t seed, const std::function<void(const Session&)>& watch = {}) {
    Session duel = Session::of_sample("duel", {.seed = seed});
    duel.run_until(60, [&] {
        if (watch) watch(duel);
        return duel.world.decided();
    });
    return duel;
}

std::int64_t broke_at(const Session& duel, const char* robot, const char* slot) {
    return duel.first({{"agent", robot}, {"event", "part"}, {"slot", slot}, {"state", "broken"}});
}

bool uses(const Value& step, std::string_view slot) { return step.text().starts_with(slot); }

TEST(Duel, HasNoScript) { EXPECT_TRUE(Session::of_sample("duel").world.scene().events.empty()); }

TEST(Duel, TheRobotsCloseInHurtEachOtherAndOneWins) {
    float nearest = 100;
    const Session duel =
        fought_duel(0, [&](const Session& now) { nearest = std::min(nearest, now.gap("red", "blue")); });
    EXPECT_LT(nearest, 2.5F);
    EXPECT_GT(nearest, 1.19F) << "they are solid";
    EXPECT_GE(duel.count({{"event", "hit"}, {"by", "red"}}), 5U);
    EXPECT_GE(duel.count({{"event", "hit"}, {"by", "blue"}}), 5U);
    ASSERT_TRUE(duel.world.winner());
    EXPECT_EQ(duel.count({{"event", "destroyed"}, {"by", std::string(*duel.world.winner())}}), 1U);
}

TEST(Duel, WhenAnArmBreaksTheRobotReplansThatTickAndUsesTheOther) {
    const Session duel = fought_duel(0);
    for (const char* robot : {"red", "blue"}) {
        SCOPED_TRACE(robot);
        const std::int64_t tick = broke_at(duel, robot, "right_arm");
        ASSERT_GT(tick, 0);
        const auto plans = duel.lines({{"tick", tick}, {"agent", robot}, {"event", "plan"}});
        ASSERT_EQ(plans.size(), 1U);
        EXPECT_TRUE(uses(plans[0]["steps"].items().back(), "left_arm"));

        int right_before = 0;
        int left_after = 0;
        for (const Value& start : duel.lines({{"agent", robot}, {"event", "start"}})) {
            const bool after = start["tick"].number() >= static_cast<double>(tick);
            EXPECT_FALSE(uses(start["action"], after ? "right_arm" : "left_arm"));
            right_before += uses(start["action"], "right_arm") ? 1 : 0;
            left_after += uses(start["action"], "left_arm") ? 1 : 0;
        }
        EXPECT_GT(right_before, 0);
        EXPECT_GT(left_after, 0);
    }
}

TEST(Duel, WhenItsLegsBreakTheRobotStandsStillAndFightsOn) {
    std::vector<Vec> positions;
    const Session duel = fought_duel(0, [&](const Session& now) { positions.push_back(now["blue"].position); });
    const std::int64_t tick = broke_at(duel, "blue", "legs");
    ASSERT_GT(tick, 0);
    ASSERT_GT(duel.world.ticks(), tick + 60);
    for (auto later = static_cast<std::size_t>(tick); later < positions.size(); ++later) {
        ASSERT_EQ(positions[later], positions[tick]) << "on tick " << later;
    }
    EXPECT_GT(duel.lines({{"event", "hit"}, {"by", "blue"}}).back()["tick"].number(), tick + 30);
}

TEST(Duel, EverySeedIsFoughtToAnEndAndEachRobotWinsSome) {
    int red = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Session duel = fought_duel(seed);
        ASSERT_TRUE(duel.world.decided()) << "seed " << seed;
        red += duel.world.winner() == "red" ? 1 : 0;
    }
    EXPECT_GE(red, 3);
    EXPECT_LE(red, 17);
}

}  // namespace
}  // namespace ploy::test
