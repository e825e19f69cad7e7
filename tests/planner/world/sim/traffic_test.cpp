#include "walks.hpp"

// Agents in each other's way, and many agents in search of ways.
namespace ploy::test {
namespace {

using steering::Vec2;

const std::array bodies{R"([{"kind": "avoidance"}])", R"([{"kind": "solid"}])",
                        R"([{"kind": "avoidance"}, {"kind": "solid"}])"};

/// Kinds of agent with one body: `east` and `west` go there, an `idler` has nothing to do, a `worker` is busy where it
/// stands, and a `post` cannot move.
struct Street {
    std::string body = bodies[0];
    float speed = 3;
    int tick_rate = 60;
    Vec2 offset{0.0F};
    std::vector<steering::Obstacle<2>> obstacles;
    std::string spawns;

    void add(const std::string& agent, Vec2 position) {
        spawns += joined(spawns.empty() ? "" : ", ", R"({"name": ")", agent, std::ranges::count(spawns, '{'),
                         R"(", "agent": ")", agent, R"(", "position": )", point(position + offset), "}");
    }
    void add_walls(std::initializer_list<Vec2> corners) {
        for (const Vec2* to = corners.begin() + 1; to != corners.end(); ++to)
            obstacles.push_back(steering::wall(to[-1], *to));
    }
    /// The only way between the halves of a room, from x = -4 to 4. Its far half is `shift` further north.
    void add_passage(float width, float shift = 0) {
        add_walls({{-20, -10}, {20, -10}, {20, 10}, {-20, 10}, {-20, -10}});
        for (const float side : {-1.0F, 1.0F}) {
            const float edge = side * width / 2;
            const float bend = shift == 0 ? 0 : -edge;
            add_walls(
                {{-4, 10 * side}, {-4, edge}, {bend, edge}, {bend, edge + shift}, {4, edge + shift}, {4, 10 * side}});
        }
    }

    [[nodiscard]] Session open() const {
        const auto action = [&](const char* name, float x) {
            return joined(R"({"name": ")", name,
                          R"(", "effects": ["there = true"], "do": {"strategy": "move_to", "within": 3, "position": )",
                          point(Vec2(x, 0) + offset), "}}");
        };
        const auto agent = [&](const char* name, const char* actions, float pace) {
            return joined(R"({"name": ")", name, R"(", "actions": [)", actions, R"(], "body": )", body,
                          R"(, "stats": {"max_speed": )", pace, "}}");
        };
        return Session(joined(
            R"("facts": [{"name": "there", "type": "bool"}], "goals": [{"name": "go", "conditions": ["there"]}], "actions": [)",
            action("east", 15), ", ", action("west", -15),
            R"(, {"name": "work", "effects": ["there = true"], "duration": 999}], "agents": [)",
            agent("east", R"("east")", speed), ", ", agent("west", R"("west")", speed), ", ", agent("idler", "", speed),
            ", ", agent("worker", R"("work")", speed), ", ", agent("post", "", 0),
            R"(], "scenes": [{"name": "street", "tick_rate": )", tick_rate, ", ", objects(obstacles, offset),
            R"(, "spawns": [)", spawns, "]}]"));
    }
};

/// The same street at another place, pace and tick rate, and with other bodies, for each trial.
Street street_for(int trial) {
    return {bodies[trial % 3], std::array{3.0F, 1.2F, 6.0F, 2.0F}[trial % 4], std::array{60, 30, 20, 90, 45}[trial % 5],
            Vec2(std::array{0.0F, 9'000.0F}[trial / 3 % 2])};
}

testing::AssertionResult all_arrive(Session& street, double seconds) {
    const auto waiting = [&] {
        for (std::size_t i = 0; i < street.world.agent_count(); ++i) {
            const sim::AgentView one = street.world.agent_at(i);
            if ((one.name.starts_with("east") || one.name.starts_with("west")) && one.mind->get(FactId(0)) == 0)
                return std::string(one.name);
        }
        return std::string();
    };
    if (!street.run_until(seconds, [&] { return waiting().empty(); }))
        return testing::AssertionFailure() << waiting() << " is still on its way";
    if (first_failure(street) != "none") return testing::AssertionFailure() << "a failure: " << first_failure(street);
    return testing::AssertionSuccess();
}

TEST(Traffic, AWalkerGetsPastThoseWhoStandInALineOrACup) {
    steering::Random random(3);
    for (int trial = 0; trial < 27; ++trial) {
        Street street = street_for(trial);
        street.add("east", {-4, random.uniform(-0.5F, 0.5F)});
        const int half = 1 + static_cast<int>(random.below(7));
        const float bend = trial % 2 == 0 ? 0 : 2.2F / static_cast<float>(half);
        for (const float side : {-1.0F, 1.0F}) {
            Vec2 at(3, 0);
            for (int i = 0; i < half; ++i) {
                const Vec2 step =
                    steering::from_heading<2>(side * (steering::pi / 2 + bend * static_cast<float>(i) / 2));
                at += step * (i == 0 ? 0.55F : 1.1F);
                street.add(std::array{"post", "idler", "worker"}[trial / 9], at);
            }
        }
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, 6 + 45 / street.speed)) << trial;
    }
}

TEST(Traffic, AWalkerTakesTheOtherDoorWhenAPostBlocksOne) {
    for (int trial = 0; trial < 6; ++trial) {
        Street street = street_for(trial);
        street.add_walls({{0, 0.8F}, {0, 6}});
        street.add_walls({{0, 8}, {0, 10}, {-20, 10}, {-20, -10}, {0, -10}, {0, -0.8F}});
        street.add("east", {-5, 0});
        street.add("post", {0, 0});
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, 5 + 36 / street.speed)) << trial;
    }
}

TEST(Traffic, InASingleFilePassageOneSideGivesWay) {
    steering::Random random(4);
    for (int trial = 0; trial < 30; ++trial) {
        Street street = street_for(trial);
        street.add_passage(random.uniform(1.15F, 1.9F), trial % 7 < 2 ? 3.0F : 0.0F);
        const int each_way = 1 + trial / 8;
        for (int i = 0; i < 2 * each_way; ++i) {
            // In turn, so that neither side has all the first places in the order of agents.
            const float side = (i + trial) % 2 == 0 ? -1 : 1;
            street.add(side < 0 ? "east" : "west", {side * (7 + static_cast<float>(i)), random.uniform(-3, 3)});
        }
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, each_way * (8.0 + 50 / street.speed))) << trial;
    }
}

TEST(Traffic, AnIdlerLeavesThePassageForAWalker) {
    for (int trial = 0; trial < 6; ++trial) {
        Street street = street_for(trial);
        street.add_passage(1.4F);
        street.add("idler", {0, 0});
        street.add("east", {-8, 0});
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, 5 + 50 / street.speed)) << trial;
    }
}

TEST(Traffic, OneWithItsBackToADeadEndIsLetOut) {
    for (int trial = 0; trial < 6; ++trial) {
        Street street = street_for(trial);
        street.add_walls({{4, 0.7F}, {16, 0.7F}, {16, -0.7F}, {4, -0.7F}});
        street.add("east", {5, 0});
        street.add("west", {12.5F, 0});
        street.add("east", {2, 0});
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, 15 + 90 / street.speed)) << trial;
    }
}

TEST(Traffic, WhereNoneCanPassTheActionFailsForWantOfProgress) {
    for (int trial = 0; trial < 6; ++trial) {
        Street street = street_for(trial);
        street.add_walls({{-16, 0.7F}, {16, 0.7F}, {16, -0.7F}, {-16, -0.7F}, {-16, 0.7F}});
        street.add("east", {-3, 0});
        street.add("post", {0, 0});
        Session session = street.open();
        session.run_seconds(25);
        EXPECT_EQ(first_failure(session), "no_progress") << trial;
    }
}

TEST(Traffic, ALongQueueThatMovesDoesNotFail) {
    for (int trial = 0; trial < 2; ++trial) {
        Street street{bodies[trial], 3, 20};
        street.add_passage(1.6F);
        for (int i = 0; i < 40; ++i) street.add("east", Vec2(-6, -4) + Vec2(-(i / 8), i % 8) * 1.2F);
        Session session = street.open();
        EXPECT_TRUE(all_arrive(session, 150)) << trial;
    }
}

TEST(Traffic, AllWhoShuttleThroughADeadEndHaveTheirTurns) {
    for (const char* body : {bodies[0], bodies[1]}) {
        Session mine(joined(
            R"("facts": [{"name": "ore", "type": "bool"}], "goals": [{"name": "work", "perform": ["unload"]}],
            "actions": [{"name": "dig", "effects": ["ore = true"], "target": {"kind": "point", "position": [15, 0], "within": 0.5}},
                        {"name": "unload", "preconditions": ["ore"], "effects": ["ore = false"],
                         "target": {"kind": "point", "position": [-4, 0], "within": 2}}],
            "agents": [{"name": "miner", "body": )",
            body,
            R"(}], "scenes": [{"name": "mine", "tick_rate": 20, "spawns": [{"name": "m", "count": 5, "spread": 3}],
                "objects": [{"kind": "wall", "points": [[5, 9], [5, 0.9], [16, 0.9], [16, -0.9], [5, -0.9], [5, -9]]}]}])"));
        mine.run_seconds(150);
        for (int i = 1; i <= 5; ++i)
            EXPECT_GE(mine.count({{"agent", joined("m#", i)}, {"event", "finish"}, {"action", "dig"}}), 2U)
                << body << i;
    }
}

TEST(Traffic, SolidAgentsOnOnePointAllPart) {
    Session heap(
        R"("agents": [{"name": "a", "body": [{"kind": "solid"}]}, {"name": "giant", "stats": {"radius": 4}, "body": [{"kind": "solid"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "a", "count": 300, "spread": 0}, {"name": "giant", "agent": "giant"}]}])");
    heap.run_seconds(4);
    for (std::size_t i = 0; i < heap.world.agent_count(); ++i) {
        const sim::AgentView one = heap.world.agent_at(i);
        for (std::size_t k = 0; k < i; ++k) {
            const sim::AgentView other = heap.world.agent_at(k);
            ASSERT_GT(steering::distance(one.position, other.position), one.radius + other.radius - 0.05F)
                << i << ", " << k;
        }
    }
}

TEST(PathBudget, SearchesWaitTheirTurnAndASnapshotGoesOnAsTheOriginal) {
    steering::Random random(8);
    Street street{"[]"};
    for (int i = 0; i < 600; ++i)
        street.obstacles.push_back(steering::rock(Vec2{random.uniform(-70, 10), random.uniform(-60, 60)}, 0.7F));
    street.add_walls({{11, -70}, {11, 70}});
    for (int i = 0; i < 4; ++i) street.add("east", Vec2(-75, i));
    Session session = street.open();
    std::vector<World> snapshots;
    const auto routed = [&](std::size_t index) { return !session.world.agent_at(index).path.empty(); };
    while (!routed(3)) {
        ASSERT_LT(snapshots.size(), 60U);
        snapshots.push_back(session.world);
        session.run(1);
    }
    EXPECT_GT(snapshots.size(), 4U);
    EXPECT_TRUE(routed(0) && routed(1));
    session.run(3);
    for (const std::size_t index : {std::size_t{1}, snapshots.size() / 2, snapshots.size() - 1}) {
        World& world = snapshots[index];
        while (world.ticks() < session.world.ticks()) world.step();
        EXPECT_EQ(world.hash(), session.world.hash()) << index;
    }
}

}  // namespace
}  // namespace ploy::test
