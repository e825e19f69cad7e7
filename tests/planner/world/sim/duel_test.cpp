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

/// The duel with one robot left to do as it likes, while the other stands and does nothing.
Session one_sided_duel(std::uint64_t seed, std::string_view passive) {
    Session duel = Session::of_sample("duel", {.seed = seed});
    EXPECT_TRUE(duel.world.apply(duel.handle(passive), {.disable = {"win", "head.rampage"}}));
    // So that the left arm acts only when the plan calls for it.
    for (const char* robot : {"red", "blue"})
        EXPECT_TRUE(duel.world.apply(duel.handle(robot), {.disable = {"left_arm.harry", "left_arm.footwork"}}));
    return duel;
}

/// Of the actions of the part in a slot.
std::ptrdiff_t starts_of(const Session& duel, const char* robot, std::string_view slot) {
    return std::ranges::count_if(duel.lines({{"agent", robot}, {"event", "start"}}),
                                 [&](const Value& start) { return start["action"].text().starts_with(slot); });
}

void expect_change_of_arm(Session duel, const char* robot) {
    SCOPED_TRACE(robot);
    ASSERT_TRUE(duel.run_until(20, [&] { return starts_of(duel, robot, "right_arm") > 0; }));
    EXPECT_EQ(starts_of(duel, robot, "left_arm"), 0);

    const std::int64_t tick = duel.world.ticks();
    const std::ptrdiff_t before = starts_of(duel, robot, "right_arm");
    ASSERT_TRUE(duel.world.apply(duel.handle(robot), {.set = {{"right_arm", "broken"}}}));
    duel.run(1);
    const auto plans = duel.lines({{"tick", tick}, {"agent", robot}, {"event", "plan"}});
    ASSERT_EQ(plans.size(), 1U);
    EXPECT_TRUE(plans[0]["steps"].items().back().text().starts_with("left_arm"));
    duel.run_seconds(6);
    EXPECT_GT(starts_of(duel, robot, "left_arm"), 0);
    EXPECT_EQ(starts_of(duel, robot, "right_arm"), before);
}

TEST(Duel, HasNoScript) { EXPECT_TRUE(Session::of_sample("duel").world.scene().events.empty()); }

TEST(Duel, OnEverySeedTheRobotsHurtEachOtherToAnEndAndEachWinsSome) {
    int red_wins = 0;
    int close_fights = 0;
    int with_broken_arm = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        float nearest = 100;
        const Session duel =
            fought_duel(seed, [&](const Session& now) { nearest = std::min(nearest, now.gap("red", "blue")); });
        ASSERT_TRUE(duel.world.decided());
        EXPECT_GT(nearest, 1.19F) << "they are solid";
        for (const char* robot : {"red", "blue"}) {
            EXPECT_GE(duel.count({{"event", "hit"}, {"by", robot}}), 5U);
            if (duel.world.winner() != robot) continue;
            EXPECT_EQ(duel.count({{"event", "destroyed"}, {"by", robot}}), 1U);
        }
        red_wins += duel.world.winner() == "red" ? 1 : 0;
        close_fights += nearest < 2.5F ? 1 : 0;
        with_broken_arm += duel.count({{"event", "part"}, {"slot", "right_arm"}, {"state", "broken"}}) > 0 ? 1 : 0;
    }
    EXPECT_GE(red_wins, 3);
    EXPECT_LE(red_wins, 17);
    EXPECT_GE(close_fights, 10);
    EXPECT_GE(with_broken_arm, 10);
}

TEST(Duel, WhenAnArmBreaksTheRobotReplansThatTickAndUsesTheOther) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        expect_change_of_arm(one_sided_duel(seed, "blue"), "red");
        expect_change_of_arm(one_sided_duel(seed, "red"), "blue");
    }
}

TEST(Duel, WhenItsLegsBreakTheRobotStandsStillAndFightsOn) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Session duel = one_sided_duel(seed, "red");
        ASSERT_TRUE(duel.run_until(20, [&] { return duel.gap("red", "blue") < 4; }));
        ASSERT_GT(glm::length(duel["blue"].velocity), 1);
        ASSERT_TRUE(duel.world.apply(duel.handle("blue"), {.set = {{"legs", "broken"}}}));
        duel.run(1);
        const Vec stopped = duel["blue"].position;
        const std::size_t hits = duel.count({{"event", "hit"}, {"by", "blue"}});
        duel.run_seconds(4, [&] { ASSERT_EQ(duel["blue"].position, stopped); });
        EXPECT_GT(duel.count({{"event", "hit"}, {"by", "blue"}}), hits + 1);
    }
}

}  // namespace
}  // namespace ploy::test
