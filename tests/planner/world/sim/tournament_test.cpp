#include "ploy/sim/tournament.hpp"

#include <cmath>
#include <set>
#include <thread>

#include "ploy/core/basics.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/sim/world.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

using sim::Flag;
using sim::Standings;

Tournament arena(const TournamentOptions& options = {}) {
    return Tournament::load(json::load_file("samples/arena.ploy.json").document, options).value();
}

const std::vector<std::string> arena_builds{"brawler", "gunner", "crusher", "torch", "skirmisher", "bomber", "tinker"};

/// Two sides for 5 s, at 10 ticks a second.
Result<Tournament> contest(const std::string& members, const TournamentOptions& options = {},
                           const std::string& objects = "") {
    return Tournament::load(
        json::read_text(R"({"ploy": 1, )" + members + R"(, "scenes": [{"name": "ring", "duration": 5, "tick_rate": 10,
        "spawns": [{"name": "a"}, {"name": "b", "position": [1, 0], "heading": 180}], "objects": [)" +
                        objects + "]}]}")
            .document,
        options);
}

const std::string sure_thing = R"(
    "actions": [{"name": "hit", "do": {"strategy": "strike", "damage": 10}}, {"name": "bow"}],
    "goals": [{"name": "fight", "perform": ["hit"]}],
    "parts": [{"name": "shell", "health": 20, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]}],
    "agents": [{"name": "=wolf", "body": [{"kind": "mortal"}]},
               {"name": "lamb, \"meek\"", "goals": [], "slots": [{"name": "back", "part": "shell"}], "body": [{"kind": "mortal"}]}])";

void on_two_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto every_other = [&](std::size_t from) {
        for (std::size_t i = from; i < count; i += 2) job(count - 1 - i);
    };
    std::thread other(every_other, 1);
    every_other(0);
    other.join();
}

TEST(Tournament, WilsonIntervalsMatchTheirDefinition) {
    for (const auto& [wins, fights] : {std::pair(1U, 10U), std::pair(81U, 263U), std::pair(999U, 1000U)}) {
        const auto [low, high] = sim::wilson_interval(wins, fights);
        const double seen = static_cast<double>(wins) / fights;
        EXPECT_NEAR((seen - low) / std::sqrt(low * (1 - low) / fights), 1.96, 1e-3);
        EXPECT_NEAR((high - seen) / std::sqrt(high * (1 - high) / fights), 1.96, 1e-3);
    }
    EXPECT_EQ(sim::wilson_interval(0, 10).low, 0);
    EXPECT_EQ(sim::wilson_interval(10, 10).high, 1);
    EXPECT_EQ(sim::wilson_interval(0, 0).high, 1);
}

TEST(Tournament, CountsWhatHappened) {
    const Standings all = contest(sure_thing)->play({0, 3}).value();
    const sim::Standing& wolf = all.builds[0];
    const sim::Standing& lamb = all.builds[1];
    EXPECT_EQ(all.decisive, 4U);
    EXPECT_EQ(wolf.wins, 4U);
    EXPECT_EQ(wolf.wins_against, (sim::Counts{{lamb.name, 4}}));
    EXPECT_EQ(wolf.actions, (sim::Counts{{"bow", 0}, {"hit", 8}}));
    EXPECT_EQ(wolf.goals, (sim::Counts{{"fight", 4}}));
    EXPECT_EQ(wolf.without_plan_ticks, 0U);
    EXPECT_EQ(lamb.wins + lamb.draws, 0U);
    EXPECT_EQ(lamb.broke_first, (sim::Counts{{"back", 4}}));
    EXPECT_EQ(lamb.without_plan_ticks, lamb.active_ticks);
    EXPECT_EQ(all.ticks, 4 * all.longest_ticks);
}

TEST(Tournament, CountsTicksWithoutAPlanAsTheAssertionDoes) {
    for (const bool waits : {false, true}) {
        const model::Document document = json::read_text(R"({"ploy": 1,
            "actions": [{"name": "try", "duration": 3, "timeout": 1, "backoff": )" +
                                                         std::string(waits ? "1" : "0") + R"(}],
            "goals": [{"name": "persist", "perform": ["try"]}], "agents": [{"name": "trier"}],
            "scenes": [{"name": "ring", "duration": 5, "spawns": [{"name": "a"}, {"name": "b", "position": [4, 0]}]}],
            "checks": [{"name": "busy", "scene": "ring",
                        "asserts": [{"agent": "a", "when": "never", "is": "without_plan"}]}]})")
                                             .document;
        EXPECT_EQ(SceneChecks::load(document).value().run(0).value().passed(), !waits);
        const Standings all = Tournament::load(document).value().play({0, 0}).value();
        EXPECT_EQ(all.builds[0].without_plan_ticks > 0, waits);
        EXPECT_EQ(all.builds[0].longest_without_plan_ticks > 0, waits);
    }
}

TEST(Tournament, FlagsFightsThatAreWorthWatching) {
    const Standings idle = contest(R"("agents": [{"name": "stone"}])")->play({3, 9}).value();
    EXPECT_EQ(idle[Flag::time_limit], (sim::Flagged{7, {3, 4, 5, 6, 7}}));
    EXPECT_EQ(idle[Flag::stalled].fights, 7U);
    EXPECT_EQ(idle[Flag::looped].fights, 0U);

    const Standings torn = contest(R"("facts": [{"name": "up", "type": "bool"}],
        "actions": [{"name": "rise", "effects": ["up = true"]}, {"name": "sit", "effects": ["up = false"]}],
        "goals": [{"name": "a", "when": ["not up"], "perform": ["rise"]}, {"name": "b", "when": ["up"], "perform": ["sit"]}],
        "agents": [{"name": "ditherer"}])")
                               ->play({0, 0})
                               .value();
    EXPECT_EQ(torn[Flag::looped].fights, 1U);
    EXPECT_EQ(torn[Flag::stalled].fights, 0U);

    const auto wedged =
        contest(R"("agents": [{"name": "giant", "stats": {"radius": 4}}])", {}, R"({"kind": "room", "size": [4, 4]})");
    EXPECT_EQ(wedged->play({0, 0}).value()[Flag::in_wall].fights, 1U);
}

TEST(Tournament, AnyRunOfSeedsPlaysEachPairingFromEachEnd) {
    const Tournament duels = arena({.builds = arena_builds});
    std::set<std::pair<std::string, std::string>> pairings;
    for (std::uint64_t seed = 100; seed < 100 + 7 * 6; ++seed) {
        const World fight = duels.fight(seed).value();
        const auto build = [&](std::size_t side) { return fight.agent_at(side).domain->agent().name; };
        EXPECT_NE(build(0), build(1));
        pairings.emplace(build(0), build(1));
    }
    EXPECT_EQ(pairings.size(), 7U * 6U);
}

TEST(Tournament, ThreadsAndMergingChangeNothing) {
    const Standings whole = arena().play({0, 19}).value();
    EXPECT_EQ(arena().play({0, 19}, on_two_threads).value(), whole);

    Standings merged = arena().play({12, 19}).value();
    const std::string saved = json::write_value(sim::to_value(arena().play({0, 11}).value()));
    const Standings first = sim::standings_from_value(json::read_value(saved).value()).value();
    ASSERT_TRUE(merged.merge(first));
    EXPECT_EQ(merged, whole);

    EXPECT_TRUE(mentions(merged.merge(first).error().message(), "seed 0 would count twice"));
    EXPECT_TRUE(mentions(merged.merge(arena({.scene = "team fight"}).play({50, 50}).value()).error().message(),
                         "another tournament"));
    EXPECT_EQ(merged, whole);
}

TEST(Tournament, OneFightReplaysExactlyWhateverWasPlayedBefore) {
    const Tournament used = arena();
    ASSERT_TRUE(used.play({0, 20}));
    const Standings played = used.play({30, 30}).value();
    const auto replay = [&](const Tournament& tournament) {
        World fight = tournament.fight(30).value();
        while (fight.ticks() < fight.length() && !fight.decided()) fight.step();
        EXPECT_EQ(static_cast<std::uint64_t>(fight.ticks()), played.ticks);
        return fight.hash();
    };
    EXPECT_EQ(replay(used), replay(arena()));
}

TEST(Tournament, StopsWhenToldAndSaysWhatItPlayed) {
    const auto some =
        contest(sure_thing)->play({5, limits::largest_seed}, {}, [](std::uint64_t done) { return done < 3; });
    EXPECT_EQ(some->seeds, (std::vector<sim::SeedRange>{{5, 7}}));
}

TEST(Tournament, NamesStayTextInASpreadsheet) {
    const std::string csv = sim::to_csv(contest(sure_thing)->play({0, 1}).value());
    EXPECT_TRUE(mentions(csv, "\r\n\"'=wolf\",wins,,2\r\n"));
    EXPECT_TRUE(mentions(csv, "\r\n\"lamb, \"\"meek\"\"\",fights_against,\"'=wolf\",2\r\n"));
    EXPECT_TRUE(mentions(csv, "\r\n,flagged,\"time_limit\",0\r\n"));
}

TEST(Tournament, RefusesWhatItCannotPlayOrRead) {
    EXPECT_TRUE(mentions(contest(sure_thing, {.builds = {"=wolg"}}).error().message(), "did you mean `=wolf`"));
    EXPECT_TRUE(mentions(contest(sure_thing, {.builds = {"=wolf", "=wolf"}}).error().message(), "named twice"));
    EXPECT_TRUE(mentions(Tournament::load({}).error().message(), "two or more teams"));
    EXPECT_FALSE(contest(sure_thing)->play({2, 1}));

    Value damaged = sim::to_value(contest(sure_thing)->play({0, 1}).value());
    damaged.set("ticks", -1);
    EXPECT_TRUE(mentions(sim::standings_from_value(damaged).error().message(), "/ticks: expected a whole number"));
    EXPECT_FALSE(sim::standings_from_value(Value::Object{{"ploy", 1}}));
}

void expect_sound(const Standings& all) {
    for (const Flag flag : {Flag::stalled, Flag::not_finite, Flag::in_wall}) {
        EXPECT_EQ(all[flag].seeds, std::vector<std::uint64_t>()) << sim::flag_names[static_cast<std::size_t>(flag)];
    }
    // A robot with no legs rightly swaps goals each time its enemy passes behind cover, and that can look like a loop.
    EXPECT_LE(all[Flag::looped].seeds.size(), all.fights() / 400);
}

TEST(Tournament, AThousandDuelsAreSoundDecisiveAndFair) {
    const Standings all = arena({.builds = arena_builds}).play({0, 999}, on_two_threads).value();
    expect_sound(all);
    EXPECT_GE(all.decisive, 900U);
    for (const sim::Standing& build : all.builds) EXPECT_LE(build.win_rate(), 0.75) << build.name;
}

TEST(Tournament, TheLargerFightsAreSound) {
    for (const char* scene : {"team fight", "free-for-all"}) {
        SCOPED_TRACE(scene);
        expect_sound(arena({.scene = scene, .builds = arena_builds}).play({0, 41}, on_two_threads).value());
    }
}

}  // namespace
}  // namespace ploy::test
