#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/references.hpp"
#include "ploy/sim/rewind.hpp"
#include "session.hpp"
#include "support/allocations.hpp"

namespace ploy::test {
namespace {

constexpr std::string_view square_beat = R"({"kind": "route", "name": "beat", "waypoints": [{"position": [0, 0]},
    {"position": [12, 0], "pause": 2, "heading": -90}, {"position": [12, 12]}, {"position": [0, 12]}]})";

/// A guard patrols while it is idle, and an `alarm` calls it to (6, -9).
std::string guard_file(std::string_view objects, const std::string& spawns, const std::string& agent = "",
                       const std::string& scene = "", const std::string& patrol = "") {
    return R"("facts": [{"name": "alarm", "type": "bool"}], "goals": [{"name": "calm", "conditions": ["not alarm"]}],
        "actions": [{"name": "look", "effects": ["alarm = false"], "do": {"strategy": "move_to", "position": [6, -9]}}],
        "agents": [{"name": "guard", "idle": {"strategy": "patrol")" +
           patrol + "}" + agent + R"(}], "scenes": [{"name": "yard", "objects": [)" + std::string(objects) +
           R"(], "spawns": [)" + spawns + "]" + scene + "}]";
}

const std::string lone_guard = R"({"name": "me", "route": "beat"})";

std::string json_point(Vec at) { return "[" + text::number(at.x) + ", " + text::number(at.y) + "]"; }

/// The waypoints that the agent comes `near`, in turn, as digits.
std::string waypoints_passed(Session& session, double seconds, float near = 0.7F, std::string_view agent = "me") {
    std::string passed;
    const std::vector<body::Waypoint>& waypoints = session.world.routes()[0]->waypoints;
    session.run_seconds(seconds, [&] {
        for (std::size_t i = 0; i < waypoints.size(); ++i) {
            const auto digit = static_cast<char>('0' + i);
            if (glm::distance(session[agent].position, waypoints[i].position) <= near && !passed.ends_with(digit))
                passed += digit;
        }
    });
    return passed;
}

TEST(Patrol, VisitsEachWaypointInOrderRoundObstaclesAtAnyPlaceScaleAndTickRate) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        steering::Random dice(seed);
        const float scale = std::array{0.5F, 1.0F, 20.0F}[dice.below(3)];
        const Vec origin = Vec(dice.direction<2>(), 0) * std::array{0.0F, 300.0F, 50'000.0F}[dice.below(3)];
        const int rate = std::array{10, 30, 60, 144}[dice.below(4)];
        const bool loops = seed % 2 == 0;
        std::string waypoints;
        std::string objects;
        for (int i = 0; i < 4; ++i) {
            const auto on_ring = [&](float step, float radius) {
                return json_point(origin + steering::from_heading<3>(step * steering::pi / 2) * radius * scale);
            };
            const auto step = static_cast<float>(i);
            waypoints.append(i > 0 ? ", " : "").append(R"({"position": )").append(on_ring(step, 8 + dice.uniform()));
            waypoints.append(dice.below(2) == 0 ? R"(, "pause": 0.5})" : "}");
            objects.append(R"({"kind": "rock", "position": )").append(on_ring(step + 0.5F, 5 + 2 * dice.uniform()));
            objects.append(R"(, "radius": )").append(text::number(1.5F * scale)).append("}, ");
        }
        objects.append(R"({"kind": "route", "name": "beat", "waypoints": [)").append(waypoints);
        objects.append(loops ? "]}" : R"(], "order": "back_and_forth"})");
        std::string stats = R"(, "stats": {"radius": )";
        stats.append(text::number(scale / 2)).append(R"(, "max_speed": )").append(text::number(4 * scale));
        stats.append(R"(, "max_acceleration": )").append(text::number(12 * scale)).append("}");
        std::string spawn = R"({"name": "me", "route": "beat", "position": )";
        spawn.append(json_point(origin + Vec(12 * scale, 0, 0))).append("}");
        Session session(guard_file(objects, spawn, stats, R"(, "tick_rate": )" + std::to_string(rate)));
        EXPECT_EQ(waypoints_passed(session, 45, scale).substr(0, 9), loops ? "012301230" : "012321012") << seed;
    }
}

TEST(Patrol, PausesForItsTimeAndFacesTheHeading) {
    for (const int rate : {10, 60, 144}) {
        Session session(guard_file(square_beat, lone_guard, "", R"(, "tick_rate": )" + std::to_string(rate)));
        const auto is_there = [&] { return glm::distance(session["me"].position, Vec(12, 0, 0)) < 0.15F; };
        ASSERT_TRUE(session.run_until(10, is_there));
        session.run_seconds(1.9);
        EXPECT_TRUE(is_there());
        EXPECT_TRUE(near(session["me"].forward, {0, -1, 0}, 0.05F));
        session.run_seconds(0.7);
        EXPECT_FALSE(is_there());
    }
}

TEST(Patrol, DoesNotSlowForAWaypointOnAStraightLine) {
    Session session(guard_file(R"({"kind": "route", "name": "beat", "waypoints": [{"position": [0, 0]},
        {"position": [10, 0]}, {"position": [30, 0]}]})",
                               lone_guard));
    session.run_until(10, [&] { return session["me"].position.x > 6; });
    const float cruising = session["me"].velocity.x;
    session.run_seconds(2, [&] { EXPECT_GE(session["me"].velocity.x, 0.99F * cruising); });
    EXPECT_GT(session["me"].position.x, 11);
}

TEST(Patrol, GoesOnToTheWaypointThatItHadNotReachedAfterAnInterruption) {
    for (const auto& [tick, next] : {std::pair(60, "12301"), std::pair(270, "23012"), std::pair(420, "23012")}) {
        Session session(guard_file(square_beat, lone_guard));
        session.run(tick);
        ASSERT_TRUE(session.world.apply(session.handle("me"), {.set = {{"alarm", true}}}));
        ASSERT_TRUE(session.run_until(20, [&] { return session.fact("me", "alarm") == 0; }));
        EXPECT_EQ(waypoints_passed(session, 30).substr(0, 5), next) << tick;
    }
}

TEST(Patrol, AsAnActionGoesOnFromOneRunToTheNext) {
    Session session(R"("facts": [{"name": "rounds", "type": "int"}],
        "goals": [{"name": "watch", "perform": ["walk"]}],
        "actions": [{"name": "walk", "duration": 1, "do": {"strategy": "patrol"}}],
        "scenes": [{"name": "yard", "spawns": [)" +
                    lone_guard + R"(], "objects": [)" + std::string(square_beat) + "]}]");
    EXPECT_EQ(waypoints_passed(session, 25).substr(0, 6), "012301");
    EXPECT_GT(session.count({{"event", "start"}}), 10U);
}

TEST(Patrol, PassesOverAWaypointThatIsShutOffAndSaysWhenAllAre) {
    const std::string cell = R"(, {"kind": "room", "position": [12, 12], "size": [4, 4]})";
    Session session(guard_file(std::string(square_beat) + cell, lone_guard));
    EXPECT_EQ(waypoints_passed(session, 40).substr(0, 7), "0130130");
    EXPECT_EQ(session.count({{"cause", "no_path"}}), 0U);

    Session caged(guard_file(std::string(square_beat) + R"(, {"kind": "room", "position": [30, 30], "size": [4, 4]})",
                             R"({"name": "me", "route": "beat", "position": [30, 30]})"));
    caged.run_seconds(20);
    EXPECT_EQ(caged.count({{"event", "idle"}, {"cause", "no_path"}}), 1U);
}

TEST(Patrol, HoldsItsPostWithNoRouteOrOneWaypoint) {
    const std::string post = R"({"kind": "route", "name": "beat", "waypoints": [{"position": [3, 4], "heading": 90}]})";
    for (const std::string& spawn : {lone_guard, std::string(R"({"name": "me", "position": [3, 4], "heading": 90})")}) {
        Session session(
            guard_file(post, spawn, "", R"(, "events": [{"tick": 200, "agent": "me", "set": {"alarm": true}}])"));
        session.run_seconds(20);
        EXPECT_EQ(session.count({{"event", "finish"}}), 1U);
        EXPECT_TRUE(near(session["me"].position, {3, 4, 0}, 0.11F));
        EXPECT_TRUE(near(session["me"].forward, {0, 1, 0}, 0.05F));
    }
}

TEST(Patrol, AGroupSpreadsOutAndEveryMemberKeepsGoing) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const std::size_t count = 2 + seed % 4;
        const std::string body = seed % 3 == 0 ? "" : R"(, "body": [{"kind": "solid"}, {"kind": "avoidance"}])";
        const std::string spawn = R"({"name": "me", "route": "beat", "count": )" + std::to_string(count) + "}";
        Session session(guard_file(square_beat, spawn, body, seed % 2 == 0 ? "" : R"(, "tick_rate": 15)"),
                        {.seed = seed});
        session.run_seconds(20);
        float closest = 100;
        std::vector<float> walked(count);
        session.run_seconds(20, [&] {
            for (std::size_t i = 0; i < count; ++i) {
                const sim::AgentView one = session.world.agent_at(i);
                walked[i] += glm::length(one.velocity) / static_cast<float>(session.world.tick_rate());
                for (std::size_t j = 0; j < i; ++j)
                    closest = std::min(closest, glm::distance(one.position, session.world.agent_at(j).position));
            }
        });
        EXPECT_GT(closest, count > 3 ? 1.4F : 5.0F) << seed;
        EXPECT_GT(std::ranges::min(walked), 45) << seed;
    }
}

TEST(Patrol, ManyOnAShortRouteWithALongPauseNeverLockEachOther) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        std::string route = R"({"kind": "route", "name": "beat", "waypoints": [{"position": [0, 0], "pause": 2},
            {"position": [4, 0]}, {"position": [4, 4]}])";
        route += seed % 2 == 0 ? "}" : R"(, "order": "back_and_forth"})";
        const std::string spawn =
            R"({"name": "me", "route": "beat", "count": )" + std::to_string(2 + std::min<std::uint64_t>(seed, 7)) + "}";
        Session session(
            guard_file(route, spawn,
                       seed < 8 && seed % 4 < 2 ? "" : R"(, "body": [{"kind": "solid"}, {"kind": "avoidance"}])",
                       R"(, "tick_rate": 20)"),
            {.seed = seed});
        session.run_seconds(30);
        std::vector<int> changes(session.world.agent_count());
        std::vector<std::uint32_t> stops(changes.size());
        session.run_seconds(120, [&] {
            for (std::size_t i = 0; i < stops.size(); ++i) {
                const std::uint32_t stop = *session.world.agent_at(i).physique->habits->patrol.stop;
                changes[i] += std::exchange(stops[i], stop) != stop ? 1 : 0;
            }
        });
        EXPECT_GE(std::ranges::min(changes), 6) << seed;
    }
}

TEST(Patrol, WithoutSpreadingOutAPairWalksTogether) {
    Session session(
        guard_file(square_beat, R"({"name": "me", "route": "beat", "count": 2})", "", "", R"(, "spread_out": false)"));
    session.run_seconds(30, [&] { EXPECT_LT(session.gap("me#1", "me#2"), 3); });
}

TEST(Patrol, RewindsExactlyAndDoesNotAllocate) {
    const Session session(guard_file(square_beat, R"({"name": "me", "route": "beat", "count": 3})"));
    World straight = session.world;
    while (straight.ticks() < 900) straight.step();
    Rewind rewind(session.world);
    for (const int tick : {1000, 333, 900}) rewind.seek(tick);
    EXPECT_EQ(rewind.world().hash(), straight.hash());
    const std::size_t before = allocations();
    while (straight.ticks() < 1800) straight.step();
    EXPECT_EQ(allocations(), before);
}

TEST(Patrol, AProgramAddsARouteAndGivesIt) {
    Session session(guard_file("", R"({"name": "me"})"));
    const sim::Handle me = session.handle("me");
    EXPECT_TRUE(mentions(session.world.set_route(me, "beat").error().message(), "no route `beat`"));
    const model::Component beat = to_component(*json::read_value(std::string(square_beat)), Role::object);
    ASSERT_TRUE(session.world.add_object(beat));
    EXPECT_TRUE(mentions(session.world.add_object(beat).error().message(), "already has a route `beat`"));
    ASSERT_TRUE(session.world.set_route(me, "beat"));
    EXPECT_EQ(waypoints_passed(session, 12).substr(0, 3), "012");
    ASSERT_TRUE(session.world.set_route(me, ""));
    session.run_seconds(10);
    EXPECT_TRUE(near(session["me"].position, {0, 0, 0}, 0.11F));
}

TEST(Patrol, MistakesAreNamed) {
    const std::string beat(square_beat);
    EXPECT_TRUE(mentions(mistakes_in(guard_file(beat, R"({"name": "me", "route": "baet"})")),
                         "this scene has no route `baet`; did you mean `beat`?"));
    EXPECT_TRUE(mentions(mistakes_in(guard_file(R"({"kind": "rock", "name": "beat", "position": [5, 5]})", lone_guard)),
                         "add an object of the kind `route`"));
    EXPECT_TRUE(mentions(mistakes_in(guard_file(beat + ", " + beat, lone_guard)), "already has a route `beat`"));
    const std::string empty =
        mistakes_in(guard_file(R"({"kind": "route", "name": "beat", "waypoints": []})", lone_guard));
    EXPECT_TRUE(mentions(empty, "waypoint"));
    EXPECT_FALSE(mentions(empty, "no route"));
    EXPECT_TRUE(mentions(mistakes_in(guard_file(R"({"kind": "route", "name": "beat", "waypoints": [
        {"position": [0, 0], "heading": 90}, {"position": [5, 0]}]})",
                                                lone_guard)),
                         "only while it pauses"));
    EXPECT_TRUE(mentions(
        mistakes_in(guard_file(beat, lone_guard, "", R"(, "events": [{"tick": 1, "remove_objects": ["beat"]}])")),
        "`beat` is a route"));

    model::Document document = Session(guard_file(beat, lone_guard)).world.document();
    EXPECT_TRUE(check_simulation(document).empty());
    document.agents[0].idle.reset();
    const Diagnostics warnings = check_simulation(document);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(mentions(warnings[0].message, "`guard` never walks its route"));
    document.scenes[0].spawns[0].route.reset();
    EXPECT_TRUE(mentions(check_simulation(document).at(0).message, "no one walks `beat`"));
}

TEST(Patrol, RenamingARouteFollowsIntoSpawns) {
    const Session session(guard_file(square_beat, lone_guard));
    const auto renamed = model::rename(session.world.document(), Path() / "scenes" / 0 / "objects" / 0, "round");
    ASSERT_TRUE(renamed) << renamed.error().message();
    EXPECT_EQ(renamed->scenes[0].spawns[0].route, "round");
    EXPECT_TRUE(World::load(*renamed));
}

}  // namespace
}  // namespace ploy::test
