#include <random>
#include <thread>

#include "ploy/body/actor.hpp"
#include "ploy/core/text.hpp"
#include "ploy/sim/rewind.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

std::string pair_text(double x, double y) { return '[' + text::number(x) + ", " + text::number(y) + ']'; }

/// A watcher who stands at `at` and faces +x, and whatever `rest` adds to the spawns and the scene.
std::string watch_post(const std::string& at, const std::string& rest, double range = 10) {
    return R"("facts": [{"name": "has_enemy", "type": "bool", "sense": {"kind": "exists"}},
                        {"name": "sees", "type": "bool", "sense": {"kind": "sees"}}],
        "agents": [{"name": "watcher", "stats": {"field_of_view": 90, "sight_range": )" +
           text::number(range) + R"(},
                    "perception": {"sight": 0.5, "memory": 8}},
                   {"name": "still"},
                   {"name": "runner", "body": [{"kind": "footsteps"}], "idle": {"strategy": "match_velocity", "velocity": [0, 3]}}],
        "scenes": [{"name": "s", "spawns": [{"name": "w", "agent": "watcher", "team": "t", "position": )" +
           at + "}" + rest + "}]";
}

double awareness_of_first(const Session& session) {
    const auto memories = memories_of(*session["w"].mind);
    return memories.empty() ? 0 : memories.front().awareness;
}

TEST(Perception, SightIsQuickerWhenNearAtAnyPlaceScaleAndTickRate) {
    std::mt19937 random(3);
    for (int run = 0; run < 24; ++run) {
        const double scale = std::array{0.5, 1.0, 100.0}[run % 3];
        const int rate = std::array{5, 30, 60, 240}[run % 4];
        const double x = static_cast<double>(random() % 2000) - 1000;
        const double share = static_cast<double>(1 + random() % 9) / 10;
        Session session(watch_post(pair_text(x, -x),
                                   R"(, {"name": "e", "agent": "still", "position": )" +
                                       pair_text(x + 10 * scale * share, -x) + R"(}], "tick_rate": )" +
                                       std::to_string(rate),
                                   10 * scale));
        session.run(rate);
        EXPECT_NEAR(awareness_of_first(session), 0.5 * (1 - 0.8 * share), 1e-3) << run;
    }
}

TEST(Perception, SeesNoAllyAndNothingBehindItTooFarOrBehindAWall) {
    Session session(watch_post("[0, 0]", R"(, {"name": "ally", "agent": "still", "team": "t", "position": [3, 2]},
        {"name": "behind", "agent": "still", "position": [-2, 0]}, {"name": "far", "agent": "still", "position": [10, 5]},
        {"name": "hidden", "agent": "still", "position": [6, 0]}],
        "objects": [{"kind": "wall", "name": "door", "points": [[4, -1], [4, 1]]}])"));
    session.run_seconds(1);
    EXPECT_TRUE(memories_of(*session["w"].mind).empty());
    ASSERT_TRUE(session.world.set_object_present("door", false));
    session.run_seconds(1);
    EXPECT_EQ(session.count({{"event", "suspect"}, {"thing", "hidden"}, {"cause", "seen"}}), 1U);
}

TEST(Perception, EachWallHalvesTheReachOfANoise) {
    for (const int walls : {0, 1, 2, 3}) {
        std::string objects = R"({"kind": "rock", "position": [0, 9]})";
        for (int i = 1; i <= walls; ++i)
            objects.append(R"(, {"kind": "wall", "points": [)")
                .append(pair_text(-i, -3))
                .append(", ")
                .append(pair_text(-i, 3))
                .append("]}");
        Session session(watch_post("[0, 0]", R"(], "objects": [)" + objects + R"(],
            "events": [{"tick": 2, "noise": {"position": [-4, 0], "loudness": 24, "tag": "stone"}}])"));
        session.run(3);
        EXPECT_NEAR(awareness_of_first(session), std::max(0.0, 1 - 4.0 * (1 << walls) / 24), 1e-9) << walls;
        EXPECT_EQ(session.world.noises().size(), 1U);
    }
}

TEST(Perception, FootstepsAreHeardAlikeAtAnyTickRate) {
    for (const int rate : {20, 60, 200}) {
        Session session(
            watch_post("[0, 0]", R"(, {"name": "r", "agent": "runner", "position": [-3, -3], "velocity": [0, 3]}],
            "tick_rate": )" + std::to_string(rate)));
        session.run(2 * rate);
        // The integral of 1 - distance / 6 along its way.
        EXPECT_NEAR(awareness_of_first(session), 0.852, 0.005) << rate;
        EXPECT_EQ(session.count({{"event", "suspect"}, {"thing", "r"}, {"cause", "heard"}}), 1U);
    }
}

TEST(Perception, TheEnemyIsOneThatItHasNoticedUntilItForgetsOrSeesItGone) {
    Session session(watch_post("[0, 0]", R"(, {"name": "e", "agent": "still", "position": [2, 0]}])"));
    session.run_seconds(1);
    EXPECT_EQ(session.fact("w", "has_enemy"), 0);
    session.run_seconds(2);
    EXPECT_EQ(session.fact("w", "sees"), 1);
    ASSERT_TRUE(session.world.teleport(session.handle("e"), {-5, 0, 0}));
    session.run_seconds(7);
    EXPECT_EQ(session.fact("w", "sees"), 0);
    ASSERT_EQ(session.fact("w", "has_enemy"), 1);
    EXPECT_TRUE(near(session["w"].physique->enemy->body.position, {2, 0, 0}, 1e-6F));
    session.run_seconds(1.1);
    EXPECT_EQ(session.fact("w", "has_enemy"), 0);

    ASSERT_TRUE(session.world.teleport(session.handle("e"), {2, 0, 0}));
    session.run_seconds(3);
    ASSERT_TRUE(session.world.remove(session.handle("e")));
    session.run(1);
    EXPECT_TRUE(memories_of(*session["w"].mind).empty());
}

TEST(Perception, WalksToWhereItLastSawAThing) {
    Session session(R"("thing_types": [{"name": "hare", "facts": [{"name": "caught", "type": "bool"}],
            "actions": [{"name": "grab", "effects": ["self.caught = true"]}], "goals": [{"name": "bag", "conditions": ["self.caught"]}]}],
        "agents": [{"name": "fox", "stats": {"sight_range": 10}, "perception": {"of": ["hare"], "sight": 20}},
                   {"name": "buck", "is": "hare", "knows": []}],
        "scenes": [{"name": "s", "spawns": [{"name": "fox", "agent": "fox"}, {"name": "buck", "agent": "buck", "position": [8, 0]}],
                    "things": [{"name": "doe", "type": "hare", "position": [15, 0]}, {"name": "far", "type": "hare", "position": [-30, 0]}],
                    "events": [{"tick": 30, "agent": "buck", "teleport": [0, 40]}]}])");
    ASSERT_TRUE(
        session.run_until(10, [&] { return session.count({{"event", "cancel"}, {"cause", "target_lost"}}) > 0; }));
    EXPECT_TRUE(near(session["fox"].position, {8, 0, 0}, 1.5F));
    session.run_seconds(10);
    const Things& things = session.world.things();
    EXPECT_EQ(things.get(*things.find("doe"), "caught"), 1);
    EXPECT_EQ(things.get(*things.find("buck"), "caught"), 0);
    EXPECT_EQ(things.get(*things.find("far"), "caught"), 0);
}

TEST(Perception, ATreeIsSeenInItsTrunkButNotBehindAWall) {
    for (const bool walled : {false, true}) {
        Session wood(R"("thing_types": [{"name": "tree", "within": 1}],
            "agents": [{"name": "me", "stats": {"sight_range": 10}, "perception": {"of": ["tree"]}}],
            "scenes": [{"name": "wood", "spawns": [{"name": "me"}], "things": [{"name": "oak", "type": "tree", "position": [4, 0]}],
                "objects": [{"kind": "rock", "position": [4, 0], "radius": 0.5})" +
                     std::string(walled ? R"(, {"kind": "wall", "points": [[2, -3], [2, 3]]})" : "") + "]}]");
        wood.run_seconds(3);
        EXPECT_EQ(wood.count({{"event", "notice"}}), walled ? 0U : 1U);
    }
}

TEST(Perception, ASearchGoesOnInACornerAndRoundARock) {
    for (const char* place : {R"("objects": [{"kind": "room", "size": [14, 14]}])",
                              R"("objects": [{"kind": "rock", "position": [6, 6], "radius": 2}])"}) {
        Session yard(R"("facts": [{"name": "heard", "type": "bool", "sense": {"kind": "awareness", "above": 0.01}}],
            "actions": [{"name": "search", "target": {"kind": "last_known", "spread": 4}, "duration": 1}],
            "goals": [{"name": "seek", "when": ["heard"], "perform": ["search"]}],
            "agents": [{"name": "me", "perception": {"decay": 0, "memory": 100}}],
            "scenes": [{"name": "yard", "spawns": [{"name": "me"}],
                        "events": [{"tick": 1, "noise": {"position": [6, 6], "loudness": 40}}], )" +
                     std::string(place) + "}]");
        yard.run_seconds(40);
        EXPECT_EQ(yard.count({{"event", "fail"}}), 0U) << place;
        EXPECT_GE(yard.count({{"event", "finish"}}), 8U) << place;
    }
}

TEST(Perception, MistakesAreRefused) {
    const std::string sensed = R"("facts": [{"name": "f", "type": "bool", "sense": {"kind": "awareness"}}],
        "goals": [{"name": "calm", "conditions": ["not f"]}], "agents": [)";
    EXPECT_TRUE(mentions(mistakes_in(sensed + R"({"name": "crate"}])"), "give that agent `perception`"));
    EXPECT_EQ(mistakes_in(sensed + R"({"name": "crate", "goals": []}])"), "");
    EXPECT_TRUE(mentions(mistakes_in(R"("agents": [{"name": "a", "perception": {},
        "idle": {"strategy": "face", "target": {"kind": "last_known", "spread": 2}}}])"),
                         "only an action's own `target` takes `spread`"));
    Session session(watch_post("[0, 0]", "]"));
    const std::uint64_t before = session.world.hash();
    EXPECT_FALSE(session.world.make_noise({0, 0, 0}, -1));
    EXPECT_EQ(session.world.hash(), before);
    EXPECT_TRUE(session.world.make_noise({1, 0, 0}, 4, "stone"));
    EXPECT_NE(session.world.hash(), before);
    session.run(1);
    EXPECT_DOUBLE_EQ(awareness_of_first(session), 0.75);
}

constexpr const char* noisy_crowd = R"(
    "facts": [{"name": "sure", "type": "bool", "sense": {"kind": "confidence", "noticed": true}}],
    "actions": [{"name": "yell", "noise": 6, "tell": true, "duration": 0.5}],
    "goals": [{"name": "warn", "when": ["sure"], "perform": ["yell"]}],
    "agents": [{"name": "one", "stats": {"sight_range": 4, "field_of_view": 100}, "perception": {"memory": 1},
                "idle": {"strategy": "wander"}, "body": [{"kind": "footsteps", "per_speed": 1}]}],
    "scenes": [{"name": "s", "tick_rate": 20, "objects": [{"kind": "wall", "points": [[0, -9], [0, 9]]}], "spawns": [
        {"name": "a", "team": "a", "count": 80, "spread": 25, "position": [-3, 0]},
        {"name": "b", "team": "b", "count": 80, "spread": 25, "position": [3, 0]}]}])";

TEST(Perception, IsTheSameOnAnyThreadsAndAfterRewinding) {
    const ParallelFor threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::vector<std::jthread> workers;
        workers.reserve(count);
        for (std::size_t index = count; index-- > 0;) workers.emplace_back(job, index);
    };
    World threaded = Session(noisy_crowd).world;
    Rewind rewind(threaded);
    std::vector<std::uint64_t> hashes(60);
    for (std::uint64_t& hash : hashes) {
        ASSERT_TRUE(threaded.step(threads));
        ASSERT_TRUE(rewind.step());
        hash = threaded.hash();
        ASSERT_EQ(rewind.world().hash(), hash);
    }
    EXPECT_FALSE(threaded.noises().empty());
    for (const int tick : {41, 7, 60, 23}) {
        rewind.seek(tick);
        EXPECT_EQ(rewind.world().hash(), hashes[tick - 1]);
    }
}

}  // namespace
}  // namespace ploy::test
