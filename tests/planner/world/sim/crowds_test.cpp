#include <algorithm>
#include <numeric>
#include <set>

#include "ploy/body/library.hpp"
#include "session.hpp"
#include "steering/flock/schedules.hpp"
#include "support/allocations.hpp"

// Worlds with hundreds of agents, which take other ways through a tick than a few do.
namespace ploy::test {
namespace {

std::string crowd_file(const std::string& scene) {
    return R"("facts": [{"name": "crates", "type": "int", "min": 0, "max": 3}],
        "actions": [{"name": "fire", "do": {"strategy": "shoot"}},
                    {"name": "go", "do": {"strategy": "move_to", "position": [0, 0]}},
                    {"name": "fetch", "target": {"kind": "nearest", "tag": "crate"}, "claim": true,
                     "effects": ["crates += 1"], "do": {"strategy": "pick_up"}}],
        "goals": [{"name": "fight", "perform": ["fire"]}, {"name": "visit", "perform": ["go"]},
                  {"name": "stock", "conditions": ["crates == 3"]}],
        "agents": [{"name": "wanderer", "actions": [], "goals": [], "idle": {"strategy": "wander"}},
                   {"name": "boid", "actions": [], "goals": [], "idle": {"strategy": "flock"}, "body": [{"kind": "solid"}]},
                   {"name": "visitor", "actions": ["go"], "goals": ["visit"]},
                   {"name": "fighter", "actions": ["fire"], "goals": ["fight"], "body": [{"kind": "mortal", "health": 30, "vanish": true}]},
                   {"name": "veteran", "actions": ["fire"], "goals": ["fight"]},
                   {"name": "gatherer", "actions": ["fetch"], "goals": ["stock"]}],
        "scenes": [{"name": "field", )" +
           scene + "}]";
}

std::string group_of(const std::string& name, const std::string& agent, int count, double x, double spread) {
    return R"({"name": ")" + name + R"(", "agent": ")" + agent + R"(", "count": )" + std::to_string(count) +
           R"(, "position": [)" + std::to_string(x) + R"(, 0], "spread": )" + std::to_string(spread) + "}";
}

/// Every kind twice, with others between.
World mixed_crowd() {
    std::string spawns;
    for (const std::string side : {"west", "east"}) {
        for (const std::string kind : {"fighter", "gatherer", "wanderer", "boid", "visitor"})
            spawns += (spawns.empty() ? "" : ", ") + group_of(side + kind, kind, 70, side == "west" ? -14 : 14, 12);
    }
    return Session(
               crowd_file(R"("objects": [{"kind": "pickup", "tag": "crate", "count": 200, "spread": 30, "respawn": 0.3},
        {"kind": "wall", "points": [[-3, -9], [-3, 9]]}], "spawns": [)" +
                          spawns + "]"))
        .world;
}

TEST(Crowds, ThreadsSnapshotsAndAProfilerChangeNothing) {
    World plain = mixed_crowd();
    ASSERT_TRUE(plain.set_level_of_detail({.foci = {Vec(0.0F)}, .bands = {{15, 3}}}));
    World threaded = plain;
    World copied = plain;
    Timings timings;
    for (int tick = 0; tick < 80; ++tick) {
        if (tick % 9 == 8) {
            const sim::Handle leaver = plain.agent_at(8 * static_cast<std::size_t>(tick)).handle;
            for (World* world : {&plain, &threaded, &copied}) ASSERT_TRUE(world->remove(leaver));
        }
        ASSERT_TRUE(plain.step());
        threaded.step(steering::scenes::on_threads(3), &timings);
        if (tick % 7 == 0) copied = World(copied);
        copied.step();
        ASSERT_EQ(threaded.hash(), plain.hash()) << "on tick " << tick;
        ASSERT_EQ(copied.hash(), plain.hash()) << "on tick " << tick;
    }
    EXPECT_FALSE(plain.shots().empty());
}

TEST(Crowds, ASnapshotGoesOnAlikeWhenAFlockerThatIsAThingFalls) {
    World world = Session(R"("facts": [{"name": "dead", "type": "bool"}], "thing_types": [{"name": "bird"}],
        "agents": [{"name": "crow", "is": "bird", "idle": {"strategy": "flock"}, "body": [{"kind": "mortal", "when": "dead"}]}],
        "scenes": [{"name": "sky", "spawns": [{"name": "all", "count": 6, "spread": 2}, {"name": "one"}],
                    "events": [{"tick": 10, "agent": "one", "set": {"dead": true}}]}])")
                      .world;
    for (int tick = 0; tick < 15; ++tick) {
        World copy = world;
        world.step();
        copy.step();
        ASSERT_EQ(copy.hash(), world.hash()) << "on tick " << tick;
    }
    EXPECT_TRUE(world.agent_at(6).destroyed);
}

TEST(Crowds, OthersSenseAHullAsTheTickBeganOnAnyThread) {
    auto library = std::make_shared<body::Library>(body::Library::builtin());
    library->add_trait({"bleeds", "Bleeds."}, [](const body::Parameters&) {
        return body::Trait{.steer = [](body::Context& c) { --c.self.hull.left; }};
    });
    Session session(
        R"("facts": [{"name": "seen", "type": "float", "sense": {"kind": "health", "target": {"kind": "nearest"}}}],
        "agents": [{"name": "a", "body": [{"kind": "mortal", "health": 100}, {"kind": "bleeds"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "all", "count": 200}]}])",
        {.library = library});
    for (int tick = 0; tick < 5; ++tick) {
        session.world.step(steering::scenes::on_threads(3));
        for (std::size_t i = 0; i < 200; ++i)
            ASSERT_EQ(session.fact(session.world.agent_at(i).name, "seen"), 100 - tick);
    }
}

TEST(Crowds, AMindThatIsInAnotherTickIsSkipped) {
    Session session(crowd_file(R"("spawns": [)" + group_of("all", "wanderer", 2, 0, 5) + "]"));
    Agent* const mind = session.world.mind(session.handle("all#1"));
    Scheduler other;
    ASSERT_TRUE(other.decide({&mind, 1}, 0.1));
    EXPECT_TRUE(mentions(session.world.step().error().message(), "was skipped"));
    EXPECT_EQ(mind->time(), 0);
    EXPECT_TRUE(other.act({}));
}

class ZoneLog final : public Profiler {
public:
    std::uint64_t begin(const Zone& /*zone*/) override {
        EXPECT_FALSE(std::exchange(is_open, true));
        return ++tokens_;
    }
    void end(const Zone& zone, std::uint64_t token) override {
        EXPECT_TRUE(std::exchange(is_open, false));
        EXPECT_EQ(token, tokens_);
        seen.insert(std::string(zone.kind) + '/' + std::string(to_string(zone.phase)));
    }

    bool is_open = false;
    std::set<std::string> seen;

private:
    std::uint64_t tokens_ = 0;
};

TEST(Crowds, AProfilerIsToldOfEachPhaseAndKindInZonesThatDoNotNest) {
    World world = mixed_crowd();
    ZoneLog log;
    for (int tick = 0; tick < 5; ++tick) world.step({}, &log);
    EXPECT_FALSE(log.is_open);
    for (const char* zone : {"/scene", "/hits", "/paths", "fighter/sense", "fighter/decide", "gatherer/search",
                             "wanderer/act", "boid/move"})
        EXPECT_TRUE(log.seen.contains(zone)) << zone;
    EXPECT_FALSE(log.seen.contains("wanderer/search"));
    EXPECT_EQ(world.agents_by_kind().at("boid"), 140U);
}

TEST(Crowds, GatherersAllFindACrateOfTheirOwnAndKeepToIt) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const double middle = 3000.0 * static_cast<double>(seed);
        Session session(crowd_file(R"("spawns": [)" + group_of("all", "gatherer", 400, middle, 20) +
                                   R"(], "objects": [{"kind": "pickup", "tag": "crate",
            "count": 1600, "spread": 50, "respawn": 0.5, "position": [)" +
                                   std::to_string(middle) + ", 0]}]"),
                        {.seed = seed});
        std::vector<int> idle(400);
        session.run(150, [&] {
            std::set<Thing> claimed;
            for (std::size_t i = 0; i < session.world.agent_count(); ++i) {
                const sim::AgentView agent = session.world.agent_at(i);
                idle[i] = agent.action.valid() || session.fact(agent.name, "crates") == 3 ? 0 : idle[i] + 1;
                for (const ThingClaim& claim : agent.mind->thing_claims())
                    ASSERT_TRUE(claimed.insert(claim.thing).second);
            }
            ASSERT_LE(std::ranges::max(idle), 4) << "on tick " << session.world.ticks();
        });
        // Each may turn to a nearer crate as one comes back, but not from one to the next in every tick.
        EXPECT_LT(session.count({{"event", "cancel"}}), 1200U);
        EXPECT_GT(session.count({{"event", "pickup"}}), 300U);
    }
}

TEST(Crowds, ScarceCratesGoToThoseWhoAreNearAndTheRestSoonKnowThatThereAreNone) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Session session(crowd_file(R"("spawns": [)" + group_of("all", "gatherer", 1000, 0, 60) + R"(],
            "objects": [{"kind": "marker", "tag": "crate", "count": 250, "spread": 60}])"),
                        {.seed = seed});
        session.run(12);
        float ways = 0;
        std::vector<sim::ThingView> crates = session.world.markers();
        ASSERT_LT(std::erase_if(crates, [](const sim::ThingView& one) { return !one.claimed_by.valid(); }), 25U);
        for (const sim::ThingView& crate : crates)
            ways += steering::distance(crate.position, session.world.agent(crate.claimed_by).value().position);
        EXPECT_LT(ways / 250, 5) << "agents are 3.4 apart, and the field is 120 wide";
        AgentCounters all;
        for (std::size_t i = 0; i < 1000; ++i) {
            const AgentCounters own = session.world.agent_at(i).mind->counters();
            all = {all.searches + own.searches, all.nodes + own.nodes};
        }
        EXPECT_LT(all.nodes / all.searches, 60U) << "they have gone through all the claims";
        EXPECT_GT(session.count({{"event", "no_plan"}, {"cause", "claimed"}}), 600U);
    }
}

TEST(Crowds, ALateGathererGoesForTheNearestCrateThatIsFree) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Session session(crowd_file(R"("spawns": [)" + group_of("all", "gatherer", 200, 0, 3) + R"(],
            "objects": [{"kind": "marker", "tag": "crate", "count": 400, "spread": 400, "position": [500, 0]}])"),
                        {.seed = seed});
        session.run(5);
        const Vec here(-20, 40.0F * static_cast<float>(seed), 0);
        std::vector<sim::ThingView> free = session.world.markers();
        ASSERT_EQ(std::erase_if(free, [](const sim::ThingView& one) { return one.claimed_by.valid(); }), 200U);
        const sim::ThingView nearest =
            std::ranges::min(free, {}, [&](const auto& one) { return steering::distance(one.position, here); });
        ASSERT_TRUE(session.world.add({.name = "late", .agent = "gatherer", .position = {{here.x, here.y}}}));
        session.run(1);
        EXPECT_EQ(session["late"].mind->action_target().thing, body::to_thing(nearest.handle)) << seed;
    }
}

float length_of_way(const sim::AgentView& agent) {
    float length = 0;
    Vec from = agent.position;
    for (const Vec corner : agent.path) length += steering::distance(std::exchange(from, corner), corner);
    return length;
}

TEST(Crowds, ThoseWhoShareAWayGoAtMostATenthFurther) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        steering::Random random(seed);
        std::string objects = R"("objects": [{"kind": "wall", "points": [[-8, -70], [-8, 70]]})";
        for (int i = 0; i < 150; ++i) {
            objects += R"(, {"kind": "rock", "radius": 1.5, "position": [)" + std::to_string(random.uniform(-70, -12)) +
                       ", " + std::to_string(random.uniform(-50, 50)) + "]}";
        }
        objects += "]";
        Session crowd(crowd_file(objects + R"(, "spawns": [)" + group_of("all", "visitor", 600, -95, 22) + "]"),
                      {.seed = seed});
        const World empty = Session(crowd_file(objects + R"(, "spawns": [])")).world;
        std::vector<bool> has_way(600);
        crowd.run(120, [&] {
            for (std::size_t i = 0; i < has_way.size(); ++i) {
                const sim::AgentView agent = crowd.world.agent_at(i);
                if (has_way[i] || agent.path.empty()) continue;
                has_way[i] = true;
                if (i % 60 != 0) continue;
                World alone = empty;
                ASSERT_TRUE(
                    alone.add({.name = "one", .agent = "visitor", .position = {{agent.position.x, agent.position.y}}}));
                while (alone.agent_at(0).path.empty() && alone.ticks() < 60) alone.step();
                EXPECT_LE(length_of_way(agent), 1.101F * length_of_way(alone.agent_at(0)));
            }
        });
        EXPECT_EQ(std::ranges::count(has_way, false), 0) << "a search for each would take many seconds";
    }
}

TEST(Crowds, ASteadyFightAllocatesNothing) {
    Session session(crowd_file(R"("spawns": [)" + group_of("west", "veteran", 300, -6, 5) + ", " +
                               group_of("east", "veteran", 300, 6, 5) + "]"));
    for (int tick = 0; tick < 400; ++tick) session.world.step();
    const std::size_t before = allocations();
    std::size_t hits = 0;
    for (int tick = 0; tick < 100; ++tick) {
        session.world.step();
        hits += session.world.incidents().size();
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_GT(hits, 1000U);
}

/// Its agents count how often, and for how long, they sense.
class LevelOfDetail : public testing::Test {
protected:
    [[nodiscard]] Session watchers() {
        auto library = std::make_shared<body::Library>(body::Library::builtin());
        library->add_sense(body::Description("looks", "Counts.").writes({model::FactType::boolean}),
                           [this](const body::Parameters&) {
                               return [this](body::Context& c) {
                                   ++looks[c.self.handle.index];
                                   seconds[c.self.handle.index] += c.dt;
                                   return 0.0;
                               };
                           });
        return Session(R"("facts": [{"name": "seen", "type": "bool", "sense": {"kind": "looks"}}],
            "agents": [{"name": "watcher", "idle": {"strategy": "wander"}}],
            "scenes": [{"name": "s", "spawns": [{"name": "near", "count": 8}, {"name": "far", "count": 64, "position": [500, 0]}]}])",
                       {.library = library});
    }
    [[nodiscard]] int all_looks() const { return std::reduce(looks.begin(), looks.end()); }

    std::array<int, 72> looks{};
    std::array<float, 72> seconds{};
};

TEST_F(LevelOfDetail, FarAgentsSenseLessOftenInTurnsAndMoveAsBefore) {
    Session session = watchers();
    World whole = session.world;
    ASSERT_TRUE(session.world.set_level_of_detail({.foci = {Vec(0.0F)}, .bands = {{100, 2}, {300, 8}}}));
    session.run(8);
    int before = all_looks();
    session.run(72, [&] { EXPECT_EQ(all_looks() - std::exchange(before, all_looks()), 8 + 64 / 8); });
    EXPECT_EQ(looks[0], 80);
    for (const float sensed : seconds) EXPECT_NEAR(sensed, 76.5F / 60, 3.6F / 60);
    while (whole.ticks() < 80) whole.step();
    EXPECT_EQ(whole.agent_at(70).position, session.world.agent_at(70).position);

    ASSERT_TRUE(session.world.set_level_of_detail({}));
    before = all_looks();
    session.run(1);
    EXPECT_EQ(all_looks() - before, 72);
}

TEST_F(LevelOfDetail, MemoriesLastAsLongAtAnyInterval) {
    const auto ticks_remembered = [](int interval) {
        Session session(
            R"("agents": [{"name": "a", "idle": {"strategy": "stop", "endless": true}, "perception": {"memory": 4}}])");
        EXPECT_TRUE(session.world.set_level_of_detail({.bands = {{0, interval}}}));
        session.run(16);
        EXPECT_TRUE(session.world.make_noise(Vec(1, 0, 0), 50));
        session.run(16);
        session.run_until(9, [&] { return memories_of(*session["a"].mind).empty(); });
        return static_cast<double>(session.world.ticks());
    };
    EXPECT_GT(ticks_remembered(1), 200);
    EXPECT_NEAR(ticks_remembered(8), ticks_remembered(1), 16);
}

TEST_F(LevelOfDetail, AFaultyOneIsRefusedAndChangesNothing) {
    World world = watchers().world;
    const auto refusal = [&](const body::LevelOfDetail& detail) {
        return world.set_level_of_detail(detail).error().message();
    };
    EXPECT_TRUE(mentions(refusal({.bands = {{9, 2}, {5, 4}}}), "band 1 needs a finite `beyond`"));
    EXPECT_TRUE(mentions(refusal({.bands = {{9, 0}}}), "from 1 to 255"));
    EXPECT_TRUE(mentions(refusal({.foci = {Vec(steering::scenes::not_a_number)}}), "focus 0"));
    EXPECT_EQ(world.level_of_detail(), body::LevelOfDetail());
}

}  // namespace
}  // namespace ploy::test
