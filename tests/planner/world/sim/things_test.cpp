#include <cmath>

#include "ploy/body/ways.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/breakpoints.hpp"
#include "ploy/sim/rewind.hpp"
#include "ploy/steering/vector.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

/// Miners who want two ore. `mine` has further keys of that type, and `rest` further members of the file.
std::string mining(const std::string& scene, const std::string& mine = "", const std::string& rest = "") {
    return R"("facts": [{"name": "ore", "type": "int", "min": 0, "max": 2}],
        "goals": [{"name": "stock", "conditions": ["ore == 2"]}],
        "thing_types": [{"name": "mine", )" +
           mine + R"("facts": [{"name": "ore", "type": "int", "min": 0, "max": 9, "initial": 9}],
            "actions": [{"name": "dig", "duration": 0.5, "effects": ["self.ore -= 1", "ore += 1"]}]}],
        "agents": [{"name": "miner", "body": [{"kind": "avoidance"}]}], )" +
           rest + R"("scenes": [{"name": "valley", )" + scene + "}]";
}

const std::string one_miner = R"("spawns": [{"name": "me"}], )";
const std::string two_mines = R"("things": [{"name": "north", "type": "mine", "position": [0, 6], "set": {"ore": 1}},
    {"name": "south", "type": "mine", "position": [0, -20], "set": {"ore": 1}}])";
const std::string vault = R"("things": [{"name": "vault", "type": "mine", "position": [12, 0]}],
    "objects": [{"kind": "wall", "points": [[8, 1.5], [8, 4], [16, 4], [16, -4], [8, -4], [8, -1.5]]},
                {"kind": "wall", "name": "door", "points": [[8, -1.5], [8, 1.5]])";

model::Document document_of(const std::string& members) {
    return json::read_text(R"({"ploy": 1, )" + members + "}").document;
}

double ore_in(const World& world, std::string_view mine) {
    return world.things().get(world.things().find(mine).value(), "ore");
}

TEST(AmongThings, AnAgentWalksToEachStepsThingAndChangesIt) {
    Session valley(mining(one_miner + two_mines, R"("within": 2, )"));
    ASSERT_TRUE(valley.run_until(10, [&] { return valley.fact("me", "ore") == 1; }));
    EXPECT_TRUE(near(valley["me"].position, {0, 6, 0}, 2.5F));
    ASSERT_TRUE(valley.run_until(20, [&] { return valley.fact("me", "ore") == 2; }));
    EXPECT_EQ(ore_in(valley.world, "north"), 0);
    EXPECT_EQ(ore_in(valley.world, "south"), 0);
    EXPECT_EQ(valley.count({{"event", "finish"}, {"action", "north.dig"}}), 1U);
}

TEST(AmongThings, OnlyAsManyWorkAtOnceAsThereIsRoomFor) {
    Session valley(mining(R"("spawns": [{"name": "crew", "count": 3}],
        "things": [{"name": "pit", "type": "mine", "position": [8, 0]}])",
                          R"("capacity": 1, "within": 3, )"));
    ASSERT_TRUE(valley.run_until(30, [&] { return ore_in(valley.world, "pit") == 3; }));
    const std::vector<Value> digs = valley.lines({{"event", "finish"}});
    ASSERT_EQ(digs.size(), 6U);
    for (std::size_t i = 1; i < digs.size(); ++i)
        EXPECT_GE(digs[i]["tick"].number() - digs[i - 1]["tick"].number(), 29);
}

TEST(AmongThings, ThingsAppearMoveChangeAndLeaveOnTheirTicks) {
    Session valley(mining(one_miner + R"("things": [{"name": "late", "type": "mine", "tick": 30, "set": {"ore": 0}}],
        "events": [{"tick": 60, "thing": "late", "set": {"ore": 5}, "teleport": [5, 0]},
                   {"tick": 600, "thing": "late", "leave": true}])"));
    valley.run(30);
    EXPECT_EQ(valley.world.things().size(), 0U);
    valley.run(570);
    EXPECT_EQ(valley.first({{"event", "plan"}}), 60);
    EXPECT_EQ(ore_in(valley.world, "late"), 3);
    EXPECT_TRUE(near(valley["me"].position, {5, 0, 0}, 1));
    valley.run(1);
    EXPECT_EQ(valley.world.things().size(), 0U);
}

const std::string hunt = R"("thing_types": [{"name": "wolf", "facts": [{"name": "alive", "type": "bool"},
        {"name": "toughness", "type": "float", "initial": 500}],
        "actions": [{"name": "shoot", "travel": false, "effects": ["self.alive = false"],
                     "do": {"strategy": "beam", "damage": "self.toughness", "range": 30}}],
        "goals": [{"name": "kill", "conditions": ["not self.alive"]}]}],
    "facts": [{"name": "alive", "type": "bool", "initial": true}],
    "agents": [{"name": "hunter"}, {"name": "beast", "is": "wolf", "knows": [],
                                    "body": [{"kind": "mortal"}]}],
    "scenes": [{"name": "wood", "spawns": [{"name": "me"}, {"name": "grey", "agent": "beast", "position": [9, 9]}]}])";

TEST(AmongThings, AnAgentIsAThingUnderItsSpawnsNameUntilItIsDestroyedOrLeaves) {
    Session wood(hunt);
    EXPECT_EQ(wood.world.things().get(wood.world.things().find("grey").value(), "alive"), 1);
    World left = wood.world;
    ASSERT_TRUE(left.remove(wood.handle("grey")));
    EXPECT_EQ(left.things().size(), 0U);

    wood.run_seconds(5, [&] { EXPECT_TRUE(near(wood["me"].position, {0, 0, 0}, 0.01F)); });
    EXPECT_EQ(wood.count({{"event", "start"}, {"action", "grey.shoot"}}), 1U);
    EXPECT_EQ(wood.count({{"event", "destroyed"}, {"agent", "grey"}}), 1U);
    EXPECT_EQ(wood.world.things().size(), 0U);
}

TEST(Doors, APlanWaitsForADoorToOpen) {
    Session valley(mining(one_miner + vault + R"(}], "events": [{"tick": 90, "remove_objects": ["door"]}])"));
    ASSERT_TRUE(valley.run_until(15, [&] { return valley.fact("me", "ore") == 2; }));
    EXPECT_EQ(valley.first({{"event", "no_plan"}}), 0);
    EXPECT_EQ(valley.first({{"event", "plan"}}), 90);
    EXPECT_EQ(valley.count({{"event", "fail"}}), 0U);
    EXPECT_EQ(valley.world.obstacles().size(), 1U);
}

TEST(Doors, OneThatShutsSendsTheAgentElsewhere) {
    Session valley(mining(one_miner + vault + R"(, "absent": true}])"));
    ASSERT_TRUE(valley.world.add_thing({.name = "far", .type = "mine", .position = {{-20, 0}}}));
    valley.run(30);
    ASSERT_TRUE(valley.world.set_object_present("door", true));
    ASSERT_TRUE(valley.run_until(15, [&] { return valley.fact("me", "ore") == 2; }));
    EXPECT_EQ(valley.first({{"event", "start"}, {"action", "vault.dig"}}), 0);
    EXPECT_EQ(ore_in(valley.world, "far"), 7);
    EXPECT_EQ(valley.count({{"event", "fail"}}), 0U);
}

TEST(Doors, WhenOneShutsTheCauseIsTheClaimOnWhatIsLeftOutside) {
    Session valley(mining(R"("spawns": [{"name": "first", "position": [-19, 0]}, {"name": "me"}], )" + vault +
                          R"(, "absent": true}])"));
    ASSERT_TRUE(valley.world.add_thing({.name = "far", .type = "mine", .position = {{-30, 0}}, .set = {{"ore", 2.0}}}));
    valley.run(30);
    ASSERT_TRUE(valley.world.set_object_present("door", true));
    valley.run(5);
    EXPECT_EQ(valley.count({{"event", "no_plan"}, {"cause", "claimed"}, {"claimed", "far"}, {"holder", "first"}}), 1U);
}

TEST(Doors, PlansForPointsFollowThemToo) {
    Session yard(R"("facts": [{"name": "there", "type": "bool"}], "goals": [{"name": "go", "conditions": ["there"]}],
        "actions": [{"name": "walk", "effects": ["there = true"], "target": {"kind": "point", "position": [9, 0]}}],
        "scenes": [{"name": "yard", "spawns": [{"name": "me"}], "events": [{"tick": 20, "remove_objects": ["hut"]}],
                    "objects": [{"kind": "room", "name": "hut", "position": [9, 0], "size": [6, 6]}]}])");
    ASSERT_TRUE(yard.run_until(10, [&] { return yard.fact("me", "there") == 1; }));
    EXPECT_EQ(yard.first({{"event", "start"}}), 20);
}

TEST(Doors, AnAgentPlansAgainOnceItIsOutOfARockOrHasBeenLetIn) {
    Session buried(
        mining(one_miner + two_mines + R"(, "objects": [{"kind": "rock", "position": [0.5, 0], "radius": 4}])"));
    EXPECT_TRUE(buried.run_until(20, [&] { return buried.fact("me", "ore") == 2; }));

    Session valley(mining(one_miner + vault + R"(}], "events": [{"tick": 50, "agent": "me", "teleport": [10, 2]}])"));
    valley.run(60);
    EXPECT_EQ(valley.first({{"event", "plan"}}), 50);
}

TEST(AmongThings, ABodyThatCannotMoveUsesOnlyWhatIsWithinItsReach) {
    Session valley(R"("facts": [{"name": "max_speed", "type": "float"}],
        "thing_types": [{"name": "lamp", "facts": [{"name": "lit", "type": "bool"}],
            "actions": [{"name": "light", "effects": ["self.lit = true"]}], "goals": [{"name": "shine", "conditions": ["self.lit"]}]}],
        "scenes": [{"name": "street", "spawns": [{"name": "me"}], "events": [{"tick": 100, "agent": "me", "set": {"max_speed": 4}}],
            "things": [{"name": "far", "type": "lamp", "position": [9, 0]}, {"name": "near", "type": "lamp", "position": [0.7, 0]}]}])");
    valley.run(400);
    EXPECT_LT(valley.first({{"event", "finish"}, {"action", "near.light"}}), 5);
    EXPECT_EQ(valley.first({{"event", "start"}, {"action", "far.light"}}), 100);
    EXPECT_EQ(valley.count({{"event", "finish"}}), 2U);
    EXPECT_EQ(valley.count({{"event", "fail"}}), 0U);
}

TEST(Doors, MistakesAreNamedAndChangeNothing) {
    EXPECT_TRUE(
        mentions(mistakes_in(mining(one_miner + vault + R"(}], "events": [{"tick": 1, "add_objects": ["dor"]}])")),
                 "no object `dor`; did you mean `door`?"));
    EXPECT_TRUE(mentions(mistakes_in(mining(R"("objects": [{"kind": "rock", "absent": true}])")), "give it a `name`"));
    EXPECT_TRUE(mentions(mistakes_in(mining(R"("things": [{"name": "late", "type": "mine", "tick": 9}],
        "events": [{"tick": 1, "thing": "late", "leave": true}])")),
                         "appears only on tick 9"));

    World world = Session(mining(one_miner + vault + "}]")).world;
    const std::uint64_t before = world.hash();
    const Thing mine = world.things().find("vault").value();
    EXPECT_FALSE(world.apply({.set = {{"ore", 1.0}, {"gold", 1.0}}, .thing = "vault", .remove_objects = {"door"}}));
    EXPECT_FALSE(world.apply({.set = {{"ore", 1.0}}, .thing = "vault", .remove_objects = {"gate"}}));
    EXPECT_FALSE(world.add_thing({.name = "vault", .type = "mine"}));
    EXPECT_FALSE(world.add_thing({.name = "new", .type = "well"}));
    EXPECT_FALSE(world.move_thing(mine, {NAN, 0, 0}));
    EXPECT_FALSE(world.remove_thing(Thing{77}));
    EXPECT_FALSE(world.add_object({"rock", Value::Object{{"radius", -1}}}));
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(world.add_object({"rock", Value::Object{{"position", Value::List{3, 0}}}}));
    EXPECT_NE(world.hash(), before);
}

TEST(AmongThings, RewindingAndReloadingCoverThingsAndDoors) {
    const std::string scene = one_miner + vault + "}]";
    Rewind rewind(Session(mining(scene)).world);
    rewind.seek(10);
    ASSERT_TRUE(rewind.change({.remove_objects = {"door"}}));
    rewind.seek(40);
    ASSERT_TRUE(rewind.add_thing({.name = "spare", .type = "mine", .position = {{-30, 0}}}));
    ASSERT_TRUE(rewind.change({.set = {{"ore", 4.0}}, .thing = "vault"}));
    rewind.seek(70);
    ASSERT_TRUE(rewind.adopt(Session(mining(scene, R"("within": 2, )")).world));
    rewind.seek(500);
    EXPECT_EQ(ore_in(rewind.world(), "vault"), 2);
    EXPECT_LT(rewind.world().agent_at(0).position.x, 11.4F);
    const std::uint64_t hash = rewind.world().hash();
    rewind.set_budget(0);
    rewind.seek(5);
    EXPECT_EQ(rewind.world().things().size(), 1U);
    EXPECT_EQ(rewind.world().obstacles().size(), 2U);
    rewind.seek(500);
    EXPECT_EQ(rewind.world().hash(), hash);
}

TEST(AmongThings, AssertionsNameThingsAndReadTheirFacts) {
    const auto verdict = [](const std::string& assertion) {
        const std::string check =
            R"("checks": [{"name": "c", "scene": "valley", "asserts": [{"agent": "me", )" + assertion + "}]}], ";
        const auto result =
            SceneChecks::load(document_of(mining(one_miner + two_mines, "", check))).value().run(0).value();
        return result.passed() ? "" : result.message();
    };
    EXPECT_EQ(verdict(R"("finishes": "north.dig")"), "");
    EXPECT_EQ(verdict(R"("finishes": "mine.dig")"), "");
    EXPECT_EQ(verdict(R"("plans": ["north.dig", "mine.dig"])"), "");
    EXPECT_EQ(verdict(R"("holds": "north.ore == 0 and south.ore == 1 and ore == 1")"), "");
    EXPECT_EQ(verdict(R"("when": "at_end", "holds": "count(mine, it.ore < ore) == 2")"), "");
    EXPECT_TRUE(mentions(verdict(R"("finishes": "south.dig", "before": 4)"), "`north.dig`"));
    EXPECT_TRUE(mentions(verdict(R"("when": "always", "holds": "north.ore > 0")"), "`north.ore = 0`"));
    EXPECT_TRUE(mentions(verdict(R"("when": "never", "holds": "nort.ore > 0")"), "did you mean `north`?"));
}

TEST(AmongThings, AConditionThatReadsAWholeGroupIsWarnedOf) {
    const auto warnings = [](const std::string& condition) {
        const std::string check =
            R"("checks": [{"name": "c", "scene": "valley", "asserts": [{"agent": "me", "holds": ")" + condition +
            R"("}]}], )";
        return check_simulation(
            document_of(mining(one_miner + R"("things": [{"name": "pit", "type": "mine", "count": 2}])", "", check)));
    };
    EXPECT_TRUE(warnings("pit#2.ore == 0").empty());
    EXPECT_TRUE(mentions(warnings("pit.ore == 0").at(0).message, "name one of `pit#1` to `pit#2`"));
    EXPECT_EQ(warnings("pit#3.ore == 0").size(), 1U);
}

TEST(AmongThings, BreakpointsNameThingsAndReadTheirFacts) {
    using On = sim::Breakpoint::On;
    const auto stops_at = [](const std::string& file, On on, const std::string& subject) -> std::int64_t {
        World world = Session(file).world;
        const sim::Breakpoint point{.on = on, .subject = subject};
        EXPECT_TRUE(point.suits(*world.agent_at(0).domain)) << subject;
        sim::Breakpoints stops({point});
        while (world.step() && world.ticks() < 900) {
            if (stops.test(world)) return world.ticks();
        }
        return -1;
    };
    const std::string valley = mining(one_miner + two_mines);
    const std::int64_t dug = stops_at(valley, On::end, "north.dig");
    EXPECT_GT(dug, 60);
    EXPECT_EQ(stops_at(valley, On::start, "mine.dig"), 1);
    EXPECT_GE(stops_at(valley, On::start, "south.dig"), dug);
    EXPECT_EQ(stops_at(valley, On::condition, "north.ore == 0"), dug);
    EXPECT_EQ(stops_at(valley, On::condition, "count(mine, it.ore == 0) == 1"), dug);
    EXPECT_EQ(stops_at(hunt, On::goal, "grey.kill"), 1);
}

TEST(OnFoot, AScenesThingsAtItsStartGoRoundItsWalls) {
    const Things things = sim::things_at_start(document_of(mining(vault + R"(, "absent": true}])")), "valley").value();
    EXPECT_EQ(things.size(), 1U);
    EXPECT_EQ(things.distances().between({0, 0, 0}, {12, 0, 0}), 12);
    EXPECT_GT(things.distances().between({20, 0, 0}, {12, 0, 0}), 20);
}

TEST(OnFoot, DistancesAreTheSameBothWaysAndReachIntoWhatIsThinEnough) {
    using body::Obstacle;
    const std::vector<Obstacle> obstacles{steering::rock<3>({0, 0, 0}, 1), steering::rock<3>({20, 0, 0}, 1),
                                          steering::rock<3>({0, 20, 0}, 3), steering::wall<3>({10, -5, 0}, {10, 5, 0})};
    const Distances distances = body::Ways(obstacles, 2).distances({.radius = 0.5F, .reach = 2});
    EXPECT_NEAR(distances.between({0, 0, 0}, {20, 0, 0}), 2 * std::hypot(10, 5.5), 1) << "from one trunk to another";
    steering::Random random(5);
    for (int i = 0; i < 100; ++i) {
        const Point one{random.uniform() * 30 - 5, random.uniform() * 20 - 10, 0};
        const Point other{random.uniform() * 30 - 5, random.uniform() * 20 - 10, 0};
        EXPECT_EQ(distances.between(one, other), distances.between(other, one));
        EXPECT_LT(distances.between(one, other), straight_distance(one, other) + 14);
        EXPECT_TRUE(std::isinf(distances.between(one, {0, 20, 0})));
    }
}

/// Mines, some of them inside rocks, between walls with gaps.
std::string walled_valley(std::uint64_t seed, double offset, int tick_rate) {
    steering::Random random(seed);
    const auto at = [&](double x, double y) {
        return '[' + std::to_string(offset + x) + ", " + std::to_string(y - offset) + ']';
    };
    const auto between = [&](double low, double high) { return low + (high - low) * random.uniform(); };
    std::string things;
    std::string objects = R"({"kind": "room", "size": [40, 30], "position": )" + at(0, 0) + '}';
    for (const double x : {-5.0, 5.0}) {
        const double gap = between(-10, 7);
        objects += R"(, {"kind": "wall", "points": [)" + at(x, -15) + ", " + at(x, gap) + "]}";
        objects += R"(, {"kind": "wall", "points": [)" + at(x, gap + 3) + ", " + at(x, 15) + "]}";
    }
    for (int i = 0; i < 6; ++i) {
        const std::string place = at((i % 2 == 0 ? -1 : 1) * between(9, 17), 4.0 * i - 10);
        things += std::string(i > 0 ? ", " : "") + R"({"type": "mine", "set": {"ore": 2}, "name": "m)" +
                  std::to_string(i) + R"(", "position": )" + place + '}';
        if (i % 3 == 0) objects += R"(, {"kind": "rock", "radius": 0.8, "position": )" + place + '}';
    }
    return mining(R"("spawns": [{"name": "crew", "count": 6, "spread": 3, "position": )" + at(0, 0) +
                      R"(}], "tick_rate": )" + std::to_string(tick_rate) + R"(, "things": [)" + things +
                      R"(], "objects": [)" + objects + ']',
                  R"("capacity": 1, "within": 1.2, )");
}

TEST(AmongThings, AgentsBetweenWallsShareOutTheLastOreAtAnyOffsetAndTickRate) {
    std::uint64_t seed = 0;
    for (const double offset : {0.0, 777.0, -50'000.0}) {
        for (const int tick_rate : {10, 30, 60, 144}) {
            ++seed;
            Session valley(walled_valley(seed, offset, tick_rate), {.seed = seed});
            const auto all_have_ore = [&] {
                for (int i = 1; i <= 6; ++i) {
                    if (valley.fact("crew#" + std::to_string(i), "ore") < 2) return false;
                }
                return true;
            };
            EXPECT_TRUE(valley.run_until(60, all_have_ore)) << "seed " << seed;
            EXPECT_EQ(valley.count({{"event", "finish"}}), 12U) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace ploy::test
