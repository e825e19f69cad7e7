#include <algorithm>
#include <cmath>

#include "ploy/body/builtins.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

const std::string with_post = R"("spawns": [{"name": "me"}, {"name": "post", "agent": "dummy", "position": [6, 0]}])";

bool finished(const Session& session) { return session.fact("me", "finished") == 1; }

TEST(Strategies, EveryOneWithoutRequiredParametersRunsOnItsDefaults) {
    const Registry registry = builtin_registry();
    int tried = 0;
    for (const ComponentSpec& spec : registry.all()) {
        if (spec.role != Role::strategy || spec.kind == "pick_up") continue;
        if (std::ranges::any_of(spec.parameters, &ParameterSpec::required)) continue;
        for (const std::string& scene : {std::string(), with_post, with_post + R"(, "dimensions": 3)"}) {
            SCOPED_TRACE(spec.kind + " in " + scene);
            Session session = Session::doing(R"({"strategy": ")" + spec.kind + R"("})", scene);
            session.run(90, [&] {
                ASSERT_LE(glm::length(session["me"].velocity), 4.001F);
                ASSERT_NEAR(glm::length(session["me"].forward), 1, 1e-4);
                ASSERT_TRUE(session.world.dimensions() == 3 || session["me"].position.z == 0);
            });
            EXPECT_EQ(session.first({{"event", "start"}}), 0);
            if (!scene.empty()) {
                EXPECT_EQ(session.count({{"event", "fail"}}), 0U);
            }
        }
        ++tried;
    }
    EXPECT_GE(tried, 25);
}

TEST(Strategies, WithoutATargetTheyTakeTheEnemyOrElseHome) {
    Session seeker = Session::doing(R"({"strategy": "seek"})", with_post);
    ASSERT_TRUE(seeker.run_until(4, [&] { return finished(seeker); }));
    EXPECT_NEAR(seeker.gap("me", "post"), 1.2, 0.15);

    Session runner = Session::doing(R"({"strategy": "flee"})", with_post);
    runner.run_seconds(2);
    EXPECT_LT(runner["me"].position.x, -6);

    Session lonely = Session::doing(R"({"strategy": "orbit"})");
    lonely.run_seconds(6);
    EXPECT_NEAR(glm::length(lonely["me"].position), 3, 0.1);
    EXPECT_GT(glm::length(lonely["me"].velocity), 2);
}

TEST(Strategies, DurationEndsOnlyThoseWithNoEndOfTheirOwn) {
    const auto finish_of = [](const std::string& strategy) {
        Session session = Session::doing(strategy + R"(, "duration": 1)");
        session.run_seconds(5);
        return session.first({{"event", "finish"}});
    };
    EXPECT_EQ(finish_of(R"({"strategy": "wander"})"), 59);
    EXPECT_EQ(finish_of(R"({"strategy": "seek", "position": [12, 0], "endless": true})"), 59);
    EXPECT_GT(finish_of(R"({"strategy": "move_to", "position": [12, 0]})"), 180);
}

TEST(Strategies, NumbersMayBeExpressionsThatFollowTheFacts) {
    Session session(R"(
        "facts": [{"name": "haste", "type": "float", "initial": 1}],
        "agents": [{"name": "me", "idle": {"strategy": "seek", "position": [99, 0], "speed": "3 / haste"}}],
        "scenes": [{"name": "test", "spawns": [{"name": "me"}], "events": [
            {"tick": 60, "agent": "me", "set": {"haste": 2}}, {"tick": 120, "agent": "me", "set": {"haste": 0}}]}])");
    session.run(60);
    EXPECT_NEAR(session["me"].velocity.x, 3, 0.01);
    session.run(60);
    EXPECT_NEAR(session["me"].velocity.x, 1.5, 0.01);
    session.run(60);
    EXPECT_NEAR(session["me"].velocity.x, 0, 0.01) << "an undefined value counts as 0";
}

TEST(Strategies, ABlendWeighsItsPartsAndReportsEach) {
    Session session = Session::doing(R"({"strategy": "blend", "of": [
        {"do": {"strategy": "match_velocity", "velocity": [1, 0]}, "weight": 0.75},
        {"do": {"strategy": "match_velocity", "velocity": [0.6, 0.4]}, "weight": 0.25}]})");
    session.run_seconds(2);
    EXPECT_TRUE(near(session["me"].velocity, {0.9F, 0.1F, 0}, 0.01F));
    EXPECT_TRUE(session["me"].annotations.empty());
    session.world.annotate(true);
    session.run(1);
    EXPECT_EQ(std::ranges::count(session["me"].annotations, "match_velocity", &body::Annotation::label), 2);
    EXPECT_EQ(std::ranges::count(session["me"].annotations, "blend", &body::Annotation::label), 1);
}

TEST(Strategies, MoveAndTurnStrafes) {
    Session session =
        Session::doing(R"({"strategy": "move_and_turn", "move": {"strategy": "move_to", "position": [0, 8]},
                                         "turn": {"strategy": "align", "heading": 0}})");
    session.run_seconds(4, [&] { ASSERT_TRUE(near(session["me"].forward, {1, 0, 0}, 1e-3F)); });
    EXPECT_TRUE(near(session["me"].position, {0, 8, 0}, 0.02F));
    EXPECT_TRUE(finished(session));
}

TEST(Strategies, AStatThatOnlyAnotherAgentNamesKeepsItsDefault) {
    const Session session(R"("agents": [{"name": "giant", "stats": {"radius": 2, "sight_range": 3}}, {"name": "plain"}],
        "scenes": [{"name": "test", "spawns": [{"name": "a", "agent": "giant"}, {"name": "b", "agent": "plain"}]}])");
    EXPECT_EQ(session["a"].radius, 2);
    EXPECT_EQ(session["b"].radius, 0.5F);
}

TEST(Strategies, MistakesNameThePlaceAndTheCause) {
    const auto mistake = [](const std::string& strategy) {
        return mistakes_in(R"("agents": [{"name": "a", "idle":)"
                           "\n" +
                           strategy + "}]");
    };
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "seek", "position": [1, 0], "target": {"kind": "home"}})"),
                         "2:52: `position` and `target` both say where"));
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "seek", "position": [1e20, 0]})"), "too large"));
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "seek", "target": {"kind": "game"}})"), "action's own `target`"));
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "follow_path", "points": []})"), "at least one point"));
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "pick_up"})"), "needs a `target`"));
    EXPECT_TRUE(mentions(mistake(R"({"strategy": "seek", "speed": "pace"})"), "`pace`"));
}

TEST(Paths, MoveToLeavesADeadEndWithoutEnteringAWall) {
    Session session = Session::doing(R"({"strategy": "move_to", "position": [10, 0]})", R"(
        "objects": [{"kind": "wall", "points": [[-3, 4], [4, 4], [4, -4], [-3, -4]], "thickness": 0.4}])");
    float furthest_back = 0;
    bool had_path = false;
    Vec last(0);
    float travelled = 0;
    ASSERT_TRUE(session.run_until(10, [&] {
        const Vec at = session["me"].position;
        EXPECT_FALSE(std::abs(at.x - 4) < 0.69F && std::abs(at.y) < 4);
        furthest_back = std::min(furthest_back, at.x);
        travelled += glm::distance(std::exchange(last, at), at);
        had_path = had_path || !session["me"].path.empty();
        return finished(session);
    }));
    EXPECT_LT(furthest_back, -3.6F);
    EXPECT_LT(travelled, 25) << "the shortest way is 21.6";
    EXPECT_TRUE(had_path);
    EXPECT_TRUE(near(session["me"].position, {10, 0, 0}, 0.03F));
}

TEST(Paths, AnUnreachableTargetFailsTheAction) {
    for (const char* obstacle : {R"({"kind": "room", "position": [10, 0], "size": [4, 4]})",
                                 R"({"kind": "box", "position": [10, 0], "size": [4, 4]})",
                                 R"({"kind": "rock", "position": [10, 0], "radius": 3})"}) {
        Session session = Session::doing(R"({"strategy": "move_to", "position": [10, 0]})",
                                         std::string(R"("objects": [)") + obstacle + "]");
        session.run(30);
        EXPECT_EQ(session.first({{"event", "fail"}, {"action", "act"}}), 1) << obstacle;
        EXPECT_EQ(session["me"].position, Vec(0));
    }
}

TEST(Paths, APointAgainstAWallIsReachedAsNearlyAsTheBodyFits) {
    Session session = Session::doing(R"({"strategy": "move_to", "position": [5, 0]})",
                                     R"("objects": [{"kind": "wall", "points": [[5.3, -4], [5.3, 4]]}])");
    ASSERT_TRUE(session.run_until(4, [&] { return finished(session); }));
    EXPECT_TRUE(near(session["me"].position, {4.6F, 0, 0}, 0.15F));
}

TEST(Paths, AGapMustBeWiderThanTheBody) {
    const auto gets_through = [](const char* radius) {
        Session session = Session::doing(R"({"strategy": "move_to", "position": [8, 3]})", R"(
            "objects": [{"kind": "wall", "points": [[3, 0.9], [3, 3], [-3, 3], [-3, -3], [3, -3], [3, -0.9]]}])",
                                         std::string(R"("stats": {"radius": )") + radius + "}");
        return session.run_until(6, [&] { return finished(session); });
    };
    EXPECT_TRUE(gets_through("0.5"));
    EXPECT_FALSE(gets_through("0.8"));
}

TEST(Paths, ASpawnInsideASolidObstacleIsAMistakeAndAGroupKeepsClear) {
    EXPECT_TRUE(mentions(mistakes_in(R"("scenes": [{"name": "s", "spawns": [{"name": "a"}],
                                                   "objects": [{"kind": "box", "size": [4, 4]}]}])"),
                         "inside a solid obstacle"));
    const Session session(R"("scenes": [{"name": "s", "spawns": [{"name": "a", "count": 40, "spread": 9}],
        "objects": [{"kind": "room", "size": [12, 12]}, {"kind": "rock", "position": [3, 0], "radius": 2}]}])");
    for (std::size_t i = 0; i < 40; ++i) {
        const Vec at = session.world.agent_at(i).position;
        EXPECT_LE(std::max(std::abs(at.x), std::abs(at.y)), 5.5F);
        EXPECT_GE(glm::distance(at, Vec(3, 0, 0)), 2.5F);
    }
}

TEST(Controllers, APriorityListRunsItsFirstActionThatCanStart) {
    Session session(R"(
        "facts": [{"name": "near", "type": "bool", "sense": {"kind": "distance", "position": [6, 0], "below": 2}}],
        "actions": [{"name": "halt", "preconditions": ["near"], "do": {"strategy": "stop", "endless": true}},
                    {"name": "go", "do": {"strategy": "match_velocity", "velocity": [2, 0]}}],
        "agents": [{"name": "me", "controller": {"kind": "priority", "actions": ["halt", "go"]}}])");
    session.run_seconds(5);
    EXPECT_NEAR(session["me"].position.x, 4.3, 0.2);
    EXPECT_EQ(session.count({{"event", "cancel"}, {"action", "go"}}), 1U);
}

TEST(Controllers, APlayerDoesOnlyWhatIsRequested) {
    Session session = Session::doing(R"({"strategy": "move_to", "position": [3, 0]})",
                                     R"("events": [{"tick": 40, "agent": "me", "request": "act"}])",
                                     R"("controller": {"kind": "player"})");
    session.run_seconds(4);
    EXPECT_EQ(session.first({{"event", "start"}}), 40);
    EXPECT_TRUE(near(session["me"].position, {3, 0, 0}, 0.02F));
}

}  // namespace
}  // namespace ploy::test
