#include <algorithm>
#include <map>
#include <set>

#include "session.hpp"

// What the catalogue's robots do, read from traces.
namespace ploy::test {
namespace {

void change(Session& session, std::string_view robot, const model::SceneEvent& event) {
    const auto applied = session.world.apply(session.handle(robot), event);
    ASSERT_TRUE(applied) << applied.error().message();
}

/// The arena's duel, with a build called `me` that faces a brawler called `foe`. The foe stands and does nothing.
Session facing_a_dummy(const std::string& build, const model::Coordinates& at, double gap) {
    Session session = Session::of_sample("arena");
    for (const char* robot : {"red", "blue"}) session.world.remove(session.handle(robot));
    EXPECT_TRUE(session.world.add({.name = "me", .agent = build, .position = at}));
    EXPECT_TRUE(
        session.world.add({.name = "foe", .agent = "brawler", .position = {{at[0] + gap, at[1]}}, .heading = 180}));
    change(session, "foe", {.disable = {"win", "head.rampage", "left_arm.harry", "left_arm.footwork"}});
    return session;
}

std::size_t starts(const Session& session, const char* action, const char* robot = "me") {
    return session.count({{"agent", robot}, {"event", "start"}, {"action", action}});
}

std::size_t hits_by(const Session& session, const char* robot) {
    return session.count({{"event", "hit"}, {"by", robot}});
}

TEST(Arena, ARobotRamsOnceItIsDisarmedAndNotBefore) {
    Session fight = facing_a_dummy("brawler", {-4, 0}, 6);
    change(fight, "me", {.damage = {{"right_arm", 100}}, .disable = {"gather_scrap"}});
    fight.run_seconds(2);
    EXPECT_GT(starts(fight, "left_arm.fire"), 0U);
    EXPECT_EQ(starts(fight, "body.ram"), 0U);

    change(fight, "me", {.detach = {"left_arm"}});
    EXPECT_TRUE(fight.run_until(40, [&] { return fight["foe"].destroyed; }));
    EXPECT_GT(starts(fight, "body.ram"), 3U);
}

TEST(Arena, ARobotMovesWhileItShoots) {
    Session fight = facing_a_dummy("gunner", {-4, 0}, 3);
    ASSERT_TRUE(fight.run_until(2, [&] { return starts(fight, "right_arm.fire") > 0; }));
    const std::size_t before = hits_by(fight, "me");
    fight.run_seconds(2);
    EXPECT_GT(fight.gap("me", "foe"), 4.5F);
    EXPECT_GE(hits_by(fight, "me"), before + 3);
}

TEST(Arena, ALeglessRobotStandsStillAndKeepsShooting) {
    Session fight = facing_a_dummy("gunner", {-4, 0}, 8);
    fight.run_seconds(1);
    change(fight, "me", {.damage = {{"legs", 100}}});
    fight.run(1);
    const Vec stranded = fight["me"].position;
    const std::size_t before = hits_by(fight, "me");
    fight.run_seconds(4);
    EXPECT_EQ(fight.count({{"agent", "me"}, {"event", "part"}, {"slot", "legs"}, {"state", "broken"}}), 1U);
    EXPECT_EQ(fight["me"].position, stranded);
    EXPECT_GE(hits_by(fight, "me"), before + 4);
}

TEST(Arena, AHurtCowardFleesAndAHurtBerserkerDoesNot) {
    for (const bool coward : {true, false}) {
        Session fight = facing_a_dummy("skirmisher", {0, 0}, 7);
        if (!coward) change(fight, "me", {.fit = {{"head", "berserker head"}}});
        fight.run_seconds(1);
        ASSERT_EQ(starts(fight, "head.flee"), 0U);
        const float gap = fight.gap("me", "foe");
        const std::int64_t hurt = fight.world.ticks();
        const std::size_t hits = hits_by(fight, "me");
        change(fight, "me", {.damage = {{"body", 60}}});
        fight.run_seconds(1.8);
        EXPECT_EQ(fight.first({{"agent", "me"}, {"event", "plan"}, {"goal", coward ? "head.escape" : "head.rampage"}}),
                  hurt);
        EXPECT_EQ(fight.gap("me", "foe") > gap + 3, coward);
        EXPECT_GT(hits_by(fight, "me"), hits) << "it fires as it retreats";
    }
}

TEST(Arena, AFrozenRobotDoesNothingAndThenResumes) {
    Session fight = facing_a_dummy("torch", {-3, 0}, 7);
    change(fight, "foe", {.enable = {"win"}});
    ASSERT_TRUE(fight.run_until(
        5, [&] { return fight.count({{"agent", "foe"}, {"event", "effect"}, {"name", "frozen"}}) > 0; }));
    fight.run(1);
    const Vec frozen_at = fight["foe"].position;
    const std::size_t started = fight.count({{"agent", "foe"}, {"event", "start"}});
    const std::size_t hits = hits_by(fight, "foe");
    fight.run_seconds(1.3);
    EXPECT_GE(fight.count({{"agent", "foe"}, {"event", "cancel"}, {"cause", "halted"}}), 1U);
    EXPECT_EQ(fight.count({{"agent", "foe"}, {"event", "start"}}), started);
    EXPECT_EQ(fight["foe"].position, frozen_at);

    ASSERT_TRUE(fight.run_until(1, [&] { return fight.count({{"event", "effect_over"}, {"name", "frozen"}}) > 0; }));
    fight.run(2);
    EXPECT_GT(fight.count({{"agent", "foe"}, {"event", "start"}}), started);
    EXPECT_TRUE(fight.run_until(4, [&] { return hits_by(fight, "foe") > hits; }));
}

/// Whether a limping robot whose right arm has just broken mends it before it next attacks.
bool repairs_first(const std::string& build, const model::Coordinates& at, double enemy_health) {
    Session fight = facing_a_dummy(build, at, 1.5);
    change(fight, "me", {.set = {{"legs", std::string("damaged")}}, .damage = {{"right_arm", 100}}});
    const double whole = fight["foe"].mind->health(fight["foe"].domain->find_slot("body").value());
    change(fight, "foe", {.damage = {{"body", whole - enemy_health}}});
    EXPECT_TRUE(fight.run_until(20, [&] {
        return std::ranges::any_of(fight.lines({{"event", "hit"}, {"by", "me"}}),
                                   [](const Value& hit) { return hit["damage"].number() > 0; });
    }));
    const std::size_t repairs = fight.count({{"agent", "me"}, {"event", "finish"}, {"action", "repair_right_arm"}});
    EXPECT_EQ(fight.count({{"agent", "me"}, {"event", "pickup"}, {"tag", "scrap"}}), repairs) << "scrap pays for it";
    return repairs > 0;
}

TEST(Arena, ARobotRepairsWhenThatIsCheaperThanFightingOnAndOnlyThen) {
    const model::Coordinates by_scrap{0, 0};
    const model::Coordinates in_a_corner{-10, 6};
    EXPECT_TRUE(repairs_first("crusher", by_scrap, 55));
    EXPECT_FALSE(repairs_first("crusher", by_scrap, 25)) << "the enemy is nearly beaten";
    EXPECT_FALSE(repairs_first("crusher", in_a_corner, 55)) << "the scrap is too far";
    EXPECT_TRUE(repairs_first("crusher", in_a_corner, 100)) << "but not with a whole fight ahead";
    EXPECT_FALSE(repairs_first("bomber", by_scrap, 100)) << "its other arm is as good";
}

TEST(Arena, ARobotSearchesForAnEnemyThatIsHiddenBehindARock) {
    Session fight = facing_a_dummy("gunner", {-6, 2.5}, 5);
    fight.run(1);
    EXPECT_EQ(starts(fight, "search"), 1U);
    EXPECT_TRUE(fight.run_until(20, [&] { return hits_by(fight, "me") > 0; }));
}

TEST(Village, EveryoneWorksEatsAndSleepsInABedOfTheirOwn) {
    Session village = Session::of_sample("village");
    village.run_seconds(79);
    std::set<Thing> beds;
    for (std::size_t i = 0; i < village.world.agent_count(); ++i) {
        const sim::AgentView sleeper = village.world.agent_at(i);
        const Target bed = sleeper.mind->action_target();
        EXPECT_EQ((*sleeper.domain)[sleeper.action].name, "bed.lie_down");
        EXPECT_TRUE(near(sleeper.position, {bed.place.position[0], bed.place.position[1], 0}, 1.2F));
        beds.insert(bed.thing);
    }
    EXPECT_EQ(beds.size(), 4U);

    const std::map<std::string, std::string> trades{{"Ada", "square.sell_chair"},
                                                    {"Bram", "square.sell_chair"},
                                                    {"Cleo", "square.sell_bread"},
                                                    {"Dov", "square.sell_bread"}};
    for (const auto& [name, trade] : trades) {
        EXPECT_GT(village.count({{"agent", name}, {"event", "finish"}, {"action", trade}}), 1U) << name;
        EXPECT_GT(starts(village, "eat_bread", name.c_str()) + starts(village, "eat_berries", name.c_str()), 0U)
            << name;
    }
    for (const char* trouble : {"no_plan", "fail", "loop"})
        EXPECT_EQ(village.count({{"event", trouble}}), 0U) << trouble;
}

}  // namespace
}  // namespace ploy::test
