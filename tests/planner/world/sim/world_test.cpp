#include <limits>
#include <thread>

#include "ploy/body/library.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/tournament.hpp"
#include "ploy/sim/world.hpp"
#include "session.hpp"
#include "support/allocations.hpp"

namespace ploy::test {
namespace {

const std::string courier = R"(
    "facts": [{"name": "delivered", "type": "bool"}, {"name": "can_move", "type": "bool", "formula": "max_speed > 0"}],
    "actions": [{"name": "drive", "preconditions": ["can_move"], "while": ["can_move"], "effects": ["delivered = true"],
                 "do": {"strategy": "move_to", "position": [12, 0]}},
                {"name": "post", "cost": 9, "duration": 1, "effects": ["delivered = true"]}],
    "goals": [{"name": "deliver", "conditions": ["delivered"]}],
    "parts": [{"name": "wheels", "health": 40, "states": [
        {"name": "intact", "above": 0.5, "stats": {"max_speed": 4, "max_acceleration": 6}},
        {"name": "bent", "above": 0, "stats": {"max_speed": 1, "max_acceleration": 6}}, {"name": "broken"}]},
        {"name": "jet", "states": [{"name": "intact", "stats": {"max_speed": 8, "max_acceleration": 40}}]}],
    "agents": [{"name": "van", "slots": [{"name": "legs", "part": "wheels"}]}])";

std::string courier_with(const std::string& events, const std::string& scene = "") {
    return courier + R"(, "scenes": [{"name": "road", "spawns": [{"name": "red"}], "events": [)" + events + "]" +
           scene + "}]";
}

/// Two armies that flock, avoid, path round rocks, shoot, die and pick things up: every phase of a tick has work.
const std::string battle = R"(
    "facts": [{"name": "foe", "type": "bool", "sense": {"kind": "exists"}}, {"name": "ammo", "type": "int", "min": 0, "max": 2, "initial": 1}],
    "actions": [
        {"name": "fire", "preconditions": ["foe"], "effects": ["ammo -= 1"], "do": {"strategy": "shoot", "damage": 1, "spread": 20, "range": 6}},
        {"name": "reload", "target": {"kind": "nearest", "tag": "crate"}, "claim": true, "effects": ["ammo = 2"], "do": {"strategy": "pick_up"}}],
    "goals": [{"name": "fight", "perform": ["fire"]}],
    "agents": [{"name": "soldier", "stats": {"sight_range": 9},
        "idle": {"strategy": "blend", "of": [{"do": {"strategy": "wander"}}, {"do": {"strategy": "cohesion"}}]},
        "body": [{"kind": "mortal", "health": 2, "vanish": true}, {"kind": "avoidance"}, {"kind": "solid"}]}],
    "scenes": [{"name": "field",
        "spawns": [{"name": "red", "count": 100, "position": [-10, 0], "spread": 9}, {"name": "blue", "count": 100, "position": [10, 0], "spread": 9}],
        "objects": [{"kind": "rock", "radius": 2}, {"kind": "room", "size": [44, 24]},
                    {"kind": "pickup", "tag": "crate", "count": 60, "spread": 11, "respawn": 1}]}])";

void on_three_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (std::size_t lane = 0; lane < 3; ++lane) {
        threads.emplace_back([&, lane] {
            for (std::size_t i = lane; i < count; i += 3) job(count - 1 - i);
        });
    }
}

TEST(World, AFileWithNoSceneIsItsFirstAgentAloneAtTheOrigin) {
    Session session(courier);
    ASSERT_EQ(session.world.agent_count(), 1U);
    EXPECT_EQ(session["van"].position, Vec(0));
    session.run_seconds(6);
    EXPECT_EQ(session.fact("van", "delivered"), 1);
    EXPECT_EQ(Session(R"("name": "empty")").world.agent_at(0).name, "agent");
}

TEST(World, AStepReturnsItsErrorsAndIsTakenAllTheSame) {
    auto library = std::make_shared<body::Library>(body::Library::builtin());
    library->add_sense({"muddle", "Reads a NaN."}, [](const body::Parameters&) -> body::Sense {
        return [](body::Context&) { return std::numeric_limits<double>::quiet_NaN(); };
    });
    Session session(R"("facts": [{"name": "x", "type": "float", "source": "sense", "sense": {"kind": "muddle"}}])",
                    {.library = library});
    const Result<> stepped = session.world.step();
    EXPECT_NE(stepped.error().message().find("a sense gave a value that its fact cannot hold"), std::string::npos);
    EXPECT_EQ(session.world.ticks(), 1);

    const model::Document file = json::read_text(R"({"ploy": 1,
        "facts": [{"name": "x", "type": "float", "sense": {"kind": "muddle"}}],
        "agents": [{"name": "one"}, {"name": "other"}],
        "scenes": [{"name": "s", "spawns": [{"name": "a"}, {"name": "b", "position": [3, 0]}]}],
        "checks": [{"name": "c", "scene": "s", "asserts": [{"agent": "a", "when": "never", "is": "destroyed"}]}]})")
                                     .document;
    EXPECT_TRUE(mentions(SceneChecks::load(file, library)->run(0).error().message(), "cannot hold"));
    EXPECT_TRUE(mentions(Tournament::load(file, {.library = library})->play({0, 1}).error().message(), "cannot hold"));
}

TEST(World, MoveToComesToRestOnItsPointAtAnyTickRate) {
    for (const char* rate : {"30", "60", "144"}) {
        SCOPED_TRACE(rate);
        Session session(courier_with("", std::string(R"(, "tick_rate": )") + rate));
        session.run_seconds(6, [&] {
            ASSERT_LE(session["red"].position.x, 12.001F);
            ASSERT_LE(glm::length(session["red"].velocity), 4.0001F);
        });
        EXPECT_TRUE(near(session["red"].position, {12, 0, 0}, 0.01F));
        EXPECT_TRUE(near(session["red"].velocity, Vec(0), 0.001F));
        EXPECT_TRUE(near(session["red"].forward, {1, 0, 0}, 0.001F));
        EXPECT_EQ(session.count({{"event", "finish"}, {"action", "drive"}}), 1U);
    }
}

TEST(World, LegsThatBreakCancelTheMoveStopTheBodyAndBringAnotherPlanInOneTick) {
    Session session(courier_with(R"({"tick": 60, "agent": "red", "set": {"legs": "broken"}})"));
    session.run(60);
    const Vec stranded = session["red"].position;
    EXPECT_GT(stranded.x, 2);
    session.run(90);
    EXPECT_EQ(session["red"].position, stranded);
    EXPECT_EQ(session.first({{"event", "part"}, {"state", "broken"}}), 60);
    EXPECT_EQ(session.first({{"event", "cancel"}, {"action", "drive"}}), 60);
    EXPECT_EQ(session.first({{"event", "start"}, {"action", "post"}}), 60);
    EXPECT_EQ(session.fact("red", "delivered"), 1);
}

TEST(World, SteeringReadsTheStatsEveryTick) {
    Session session(courier_with(R"({"tick": 60, "agent": "red", "damage": {"legs": 25}},
                                    {"tick": 90, "agent": "red", "repair": {"legs": 25}})"));
    session.run(61);
    EXPECT_FLOAT_EQ(session["red"].velocity.x, 1);
    EXPECT_FLOAT_EQ(session["red"].parts[0].health, 15.0F / 40);
    session.run(70);
    EXPECT_NEAR(session["red"].velocity.x, 4, 0.1);
    EXPECT_EQ(session.count({{"event", "start"}}), 1U);
}

TEST(World, EventsFitDetachAndSwitchThings) {
    Session fitted(courier_with(R"({"tick": 30, "agent": "red", "fit": {"legs": "jet"}})"));
    fitted.run(70);
    EXPECT_NEAR(fitted["red"].velocity.x, 8, 0.1);
    fitted.run(120);
    EXPECT_TRUE(near(fitted["red"].position, {12, 0, 0}, 0.02F));

    for (const char* change : {R"("detach": ["legs"])", R"("disable": ["drive"])", R"("remove": ["drive"])",
                               R"("reweight": {"drive": 10})"}) {
        Session session(courier_with(std::string(R"({"tick": 30, "agent": "red", )") + change + "}"));
        session.run(40);
        EXPECT_EQ(session.first({{"event", "start"}, {"action", "post"}}), 30) << change;
    }
}

TEST(World, AnEventChangesOnlyItsOwnSpawnAndLikeBuildsShareADomain) {
    Session session(courier + R"(, "scenes": [{"name": "road",
        "spawns": [{"name": "pair", "count": 2}, {"name": "other"}, {"name": "late", "tick": 5}],
        "events": [{"tick": 2, "agent": "pair", "fit": {"legs": "jet"}}, {"tick": 8, "agent": "late", "leave": true}]}])");
    session.run(6);
    EXPECT_EQ(*session["pair#1"].domain, *session["pair#2"].domain);
    EXPECT_EQ(*session["other"].domain, *session["late"].domain);
    EXPECT_EQ(session.fact("pair#2", "max_speed"), 8);
    EXPECT_EQ(session.fact("other", "max_speed"), 4);
    session.run(6);
    EXPECT_EQ(session.first({{"event", "spawn"}, {"agent", "late"}}), 5);
    EXPECT_EQ(session.first({{"event", "leave"}, {"agent", "late"}}), 8);
    EXPECT_FALSE(session.world.find("late"));
}

TEST(World, MistakesInEventsAreFoundOnLoadingWithTheirPlaces) {
    const auto mistake = [](const std::string& change) {
        return mistakes_in(
            courier_with("\n"
                         R"({"tick": 900, "agent": "red", )" +
                         change + "}"));
    };
    EXPECT_TRUE(mentions(mistake(R"("disable": ["driv"])"),
                         "12:43: the agent has no action or goal `driv`; did you mean `drive`?"));
    EXPECT_TRUE(mentions(mistake(R"("fit": {"legs": "jett"})"), "did you mean `jet`?"));
    EXPECT_TRUE(mentions(mistake(R"("fit": {"legs": "jet"}, "set": {"legs": "bent"})"), "`bent`"));
    EXPECT_TRUE(mentions(mistake(R"("teleport": [1e30, 0])"), "two or three numbers"));
    EXPECT_TRUE(mentions(mistakes_in(courier_with(""), {.scene = "raod"}), "did you mean `road`?"));
}

TEST(World, AgentsAreAddedRemovedAndTeleportedAtAnyTime) {
    Session session(courier);
    World& world = session.world;
    session.run(30);
    const sim::Handle van = session.handle("van");
    const auto second = world.add({.name = "second", .position = {{0, 5}}});
    ASSERT_TRUE(second);
    EXPECT_FALSE(world.add({.name = "second"}));
    EXPECT_FALSE(world.add({.name = "third", .agent = "lorry"}));
    ASSERT_TRUE(world.remove(van));
    const auto third = world.add({.name = "third"});
    ASSERT_EQ(third->index, van.index);

    EXPECT_TRUE(mentions(world.remove(van).error().message(), "stale"));
    EXPECT_FALSE(world.agent(van));
    EXPECT_FALSE(world.teleport(van, {1, 1, 0}));
    EXPECT_FALSE(world.apply(van, {}));
    EXPECT_EQ(world.mind(van), nullptr);
    EXPECT_FALSE(world.agent({}));

    session.run(30);
    ASSERT_TRUE(world.teleport(*second, {20, 0, 0}));
    EXPECT_EQ(session["second"].velocity, Vec(0));
    session.run_seconds(5);
    EXPECT_TRUE(near(session["second"].position, {12, 0, 0}, 0.02F));
    EXPECT_TRUE(near(session["third"].position, {12, 0, 0}, 0.02F));
}

TEST(World, ARefusedChangeChangesNothing) {
    Session session(courier);
    session.run(30);
    const std::uint64_t before = session.world.hash();
    const sim::Handle van = session.handle("van");
    EXPECT_FALSE(session.world.teleport(van, {std::numeric_limits<float>::quiet_NaN(), 0, 0}));
    EXPECT_FALSE(session.world.apply(van, {.damage = {{"legs", 30}}, .disable = {"nothing"}}));
    EXPECT_FALSE(session.world.add({.name = "x", .set = {{"delivered", 3.0}}}));
    EXPECT_EQ(session.world.hash(), before);
    EXPECT_TRUE(session.world.apply(van, {.damage = {{"legs", 1}}}));
    EXPECT_NE(session.world.hash(), before);
}

TEST(World, ASnapshotReplaysToTheSameHashFromAnyTick) {
    Session session(battle);
    std::vector<World> snapshots;
    for (int i = 0; i < 4; ++i) {
        snapshots.push_back(session.world);
        session.run(37);
    }
    ASSERT_GT(session.count({{"event", "destroyed"}}), 5U);
    ASSERT_GT(session.count({{"event", "pickup"}}), 5U);
    for (const World& snapshot : snapshots) {
        World replay = session.world;
        replay = snapshot;
        while (replay.ticks() < session.world.ticks()) replay.step();
        EXPECT_EQ(replay.hash(), session.world.hash()) << "from tick " << snapshot.ticks();
    }
}

TEST(World, ThreadsAndAnnotationsChangeNothingAndTheSeedDoes) {
    World plain = Session(battle).world;
    World threaded = Session(battle).world;
    World reseeded = Session(battle, {.seed = 1}).world;
    threaded.annotate(true);
    for (int tick = 0; tick < 120; ++tick) {
        plain.step();
        threaded.step(on_three_threads);
        reseeded.step();
        std::string one;
        std::string other;
        plain.append_trace(one);
        threaded.append_trace(other);
        ASSERT_EQ(one, other);
        ASSERT_EQ(plain.hash(), threaded.hash()) << "on tick " << tick;
    }
    EXPECT_NE(plain.hash(), reseeded.hash());
}

/// In the battle, with that part of its text replaced.
void expect_quiet_ticks(std::string_view part, std::string_view replacement, int warm_up = 900) {
    std::string endless_war = battle;
    endless_war.replace(endless_war.find(part), part.size(), replacement);
    endless_war.replace(endless_war.find(R"("health": 2)"), 11, R"("health": 9999)");
    World world = Session(endless_war).world;
    const auto allocations_over = [&](int ticks) {
        const std::size_t before = test::allocations();
        for (int i = 0; i < ticks; ++i) world.step();
        return test::allocations() - before;
    };
    EXPECT_GT(allocations_over(warm_up), 0U);
    // A buffer still grows when an agent first shoots or finds a longer way, or when more happens at once than ever.
    int quiet_ticks = 0;
    std::size_t incidents = 0;
    for (int i = 0; i < 200; ++i) {
        quiet_ticks += allocations_over(1) == 0 ? 1 : 0;
        incidents += world.incidents().size();
    }
    EXPECT_GT(incidents, 20U);
    EXPECT_GT(quiet_ticks, 180);
}

// With a `range`, crates are not among the world's Things, which allocate as they come and go.
TEST(World, ASteadyTickAllocatesNothing) {
    expect_quiet_ticks(R"("tag": "crate"})", R"("tag": "crate", "range": 99})");
}

// Each agent's first claim grows a buffer, and some wait long for a crate.
TEST(World, NorDoesOneAmongThingsThatStay) {
    expect_quiet_ticks(R"("pickup", "tag": "crate", "count": 60, "spread": 11, "respawn": 1)",
                       R"("marker", "tag": "crate", "count": 60, "spread": 11)", 2100);
}

TEST(World, CheckingWarnsOfNamesThatNothingHas) {
    const auto said_of = [](std::string_view right, std::string_view wrong) {
        std::string text = R"({"ploy": 1,
            "facts": [{"name": "cold", "type": "bool", "sense": {"kind": "affected", "name": "frost"}}],
            "parts": [{"name": "wheel", "states": [{"name": "round"}]}],
            "agents": [{"name": "a", "slots": [{"name": "legs", "part": "wheel"}],
                        "idle": {"strategy": "beam", "target": {"kind": "nearest", "tag": "crate"}, "aim_at": "legs",
                                 "effect": {"name": "frost"}}}],
            "scenes": [{"name": "s", "objects": [{"kind": "marker", "tag": "crate"}]}]})";
        text.replace(text.find(right), right.size(), wrong);
        return to_string(check_simulation(json::read_text(text).document));
    };
    EXPECT_EQ(said_of("crate", "crate"), "");
    EXPECT_TRUE(mentions(said_of("crate", "crates"), "has the tag `crates`; did you mean `crate`?"));
    EXPECT_TRUE(mentions(said_of("legs", "leg"), "no agent has a slot `legs`; did you mean `leg`?"));
    EXPECT_TRUE(mentions(said_of("frost", "forst"), "did you mean `frost`?"));
    EXPECT_TRUE(mentions(said_of(R"("marker", "tag": "crate")", R"("box", "size": [0, 1])"), "above 0"));
}

TEST(World, ItHasThreeDimensionsWhenSomethingLeavesThePlane) {
    Session flying = Session::doing(R"({"strategy": "move_to", "position": [3, 4, 5]})");
    flying.run_seconds(5);
    EXPECT_EQ(flying.world.dimensions(), 3);
    EXPECT_TRUE(near(flying["me"].position, {3, 4, 5}, 0.02F));

    Session flat = Session::doing(R"({"strategy": "move_to", "position": [3, 4, 5]})", R"("dimensions": 2)");
    flat.run_seconds(5);
    EXPECT_TRUE(near(flat["me"].position, {3, 4, 0}, 0.02F));
    EXPECT_EQ(flat.fact("me", "finished"), 1);
}

}  // namespace
}  // namespace ploy::test
