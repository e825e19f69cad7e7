#include <algorithm>

#include "ploy/steering/flock.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

/// Agents of the kind `me`, with these further members, and passive ones of rank 1 (`prey`) and 3 (`shark`).
std::string habitat(const std::string& agent, const std::string& spawns, const std::string& facts = "",
                    const std::string& scene = "") {
    return R"("facts": [)" + facts + R"(], "agents": [{"name": "me", )" + agent + R"(},
        {"name": "prey", "actions": [], "goals": [], "stats": {"rank": 1}, "body": [{"kind": "mortal", "health": 10}]},
        {"name": "shark", "actions": [], "goals": [], "stats": {"rank": 3}}],
        "scenes": [{"name": "sea", "spawns": [)" +
           spawns + "]" + scene + "}]";
}

const std::string between_prey_and_shark = R"({"name": "me"}, {"name": "prey", "agent": "prey", "position": [4, 0]},
    {"name": "shark", "agent": "shark", "position": [0, 8]})";

/// The length of the mean heading: 1 when all agree.
float agreement(const World& world, std::size_t first, std::size_t last) {
    Vec sum(0.0F);
    for (std::size_t i = first; i < last; ++i) sum += steering::direction(world.agent_at(i).velocity);
    return steering::length(sum) / static_cast<float>(last - first);
}

float chain_length(const sim::AgentView& agent) {
    float sum = 0;
    for (std::size_t i = 1; i < agent.joints.size(); ++i) {
        sum += steering::distance(agent.joints[i - 1].position, agent.joints[i].position);
    }
    return sum;
}

TEST(FlockStrategy, SteersByTheSolversAnswer) {
    Session session(
        habitat(R"("stats": {"max_speed": 50, "max_acceleration": 99}, "idle": {"strategy": "flock", "pace": 0,
        "separation_view": 360, "alignment_view": 360, "cohesion_view": 360})",
                R"({"name": "boid", "count": 40, "spread": 4, "velocity": [1, 0]})"));
    session.run(10);
    std::vector<steering::Boid<2>> boids(40);
    for (std::size_t i = 0; i < 40; ++i)
        boids[i] = {session.world.agent_at(i).position, session.world.agent_at(i).velocity};
    std::vector<steering::Vec2> expected(40);
    ASSERT_TRUE(
        steering::FlockSolver<2>().accelerations({{1.5F, -1, 5}, {4, -1, 3.5F}, {6, -1, 2}, 1}, boids, expected));
    session.run(1);
    for (std::size_t i = 0; i < 40; ++i) {
        EXPECT_TRUE(near(steering::direction(session.world.agent_at(i).velocity),
                         Vec(steering::direction(boids[i].velocity + expected[i] / 60.0F), 0), 1e-5F));
    }
}

TEST(FlockStrategy, S7FormsOneSchoolWithTheSameSpeedAtAnyTickRate) {
    for (const std::string dimensions : {"2", "3"}) {
        const std::string scene = R"(, "dimensions": )" + dimensions + R"(, "tick_rate": )";
        const auto mean_speed = [&](const std::string& rate) {
            Session session(habitat(R"("idle": {"strategy": "flock"})", R"({"name": "boid", "count": 40, "spread": 4})",
                                    "", scene + rate));
            session.run_seconds(10);
            EXPECT_GT(agreement(session.world, 0, 40), 0.8F) << dimensions << "D at " << rate;
            float sum = 0;
            float samples = 0;
            session.run_seconds(10, [&] {
                for (std::size_t i = 0; i < 40; ++i) sum += steering::length(session.world.agent_at(i).velocity);
                samples += 40;
            });
            return sum / samples;
        };
        EXPECT_NEAR(mean_speed("30") / mean_speed("144"), 1, 0.02F) << dimensions;
    }
}

TEST(FlockStrategy, TeamsCanKeepToThemselves) {
    const auto heading_with = [](const std::string& with) {
        Session session(habitat(R"("idle": {"strategy": "flock", "with": ")" + with + R"("})",
                                R"({"name": "me", "velocity": [2, 0]},
                                   {"name": "others", "count": 12, "spread": 2, "velocity": [0, 2]})"));
        session.run_seconds(3);
        return steering::direction(session["me"].velocity);
    };
    EXPECT_GT(heading_with("kind").y, 0.5F);
    EXPECT_EQ(heading_with("team"), Vec(1, 0, 0));
}

TEST(Instinct, FearMakesAHunterOrARunnerAndCanFollowAFact) {
    Session session(habitat(R"("stats": {"rank": 2}, "idle": {"strategy": "hunt_or_flee", "fear": "nerves"})",
                            between_prey_and_shark, R"({"name": "nerves", "type": "float", "initial": 0.1})",
                            R"(, "events": [{"tick": 90, "agent": "me", "set": {"nerves": 1}}])"));
    EXPECT_TRUE(session.run_until(1.5, [&] { return session.gap("me", "prey") < 0.5F; }));
    session.run_seconds(5);
    EXPECT_GT(session.gap("me", "shark"), 10);
    EXPECT_TRUE(near(session["me"].velocity, Vec(0.0F), 0.01F)) << "out of range, it asks for nothing";
}

TEST(Instinct, SensesAndTargetsReportTheChoice) {
    Session session(habitat(R"("stats": {"rank": 2})", between_prey_and_shark, R"(
        {"name": "bold", "type": "enum", "values": ["calm", "flee", "hunt"], "sense": {"kind": "intent", "fear": 0.2}},
        {"name": "blind", "type": "enum", "values": ["calm", "flee", "hunt"], "sense": {"kind": "intent", "range": 1}},
        {"name": "scared", "type": "bool", "sense": {"kind": "intent", "is": "flee", "fear": 0.8}},
        {"name": "food", "type": "float", "sense": {"kind": "food"}},
        {"name": "danger", "type": "float", "sense": {"kind": "danger"}},
        {"name": "to_prey", "type": "float", "sense": {"kind": "distance", "target": {"kind": "prey", "fear": 0.2}}},
        {"name": "to_threat", "type": "float", "sense": {"kind": "distance", "target": {"kind": "threat"}}},
        {"name": "dares", "type": "bool", "sense": {"kind": "exists", "target": {"kind": "prey"}}})"));
    session.run(1);
    EXPECT_EQ(session.fact("me", "bold"), 2);
    EXPECT_EQ(session.fact("me", "blind"), 0);
    EXPECT_EQ(session.fact("me", "scared"), 1);
    EXPECT_DOUBLE_EQ(session.fact("me", "food"), 0.5 * 1 / 4);
    EXPECT_DOUBLE_EQ(session.fact("me", "danger"), 0.5 * 3 / 8);
    EXPECT_DOUBLE_EQ(session.fact("me", "to_prey"), 4);
    EXPECT_DOUBLE_EQ(session.fact("me", "to_threat"), 8);
    EXPECT_EQ(session.fact("me", "dares"), 0);
}

TEST(Instinct, AThrongOfFoodDoesNotHideAPredator) {
    Session session(habitat(R"("stats": {"rank": 2})",
                            R"({"name": "me"}, {"name": "krill", "agent": "prey", "count": 200, "spread": 2},
                               {"name": "shark", "agent": "shark", "position": [0, 9]})",
                            R"({"name": "danger", "type": "float", "sense": {"kind": "danger"}})"));
    session.run(1);
    EXPECT_NEAR(session.fact("me", "danger"), 0.5 * 3 / 9, 1e-6);
}

TEST(RoamStrategy, StaysRoundItsHomeAndOnThePlane) {
    Session session(habitat(R"("idle": {"strategy": "roam", "outer": 6, "speed": 2, "weave": 30})",
                            R"({"name": "me", "position": [30, 0]})"));
    float travelled = 0;
    session.run_seconds(40, [&] {
        ASSERT_TRUE(near(session["me"].position, {30, 0, 0}, 7.5F));
        ASSERT_EQ(session["me"].position.z, 0);
        travelled += steering::length(session["me"].velocity) / 60;
    });
    EXPECT_GT(travelled, 70);
}

TEST(Appendages, HangWhereTheyAreMountedAndFollowATeleport) {
    Session session(habitat(R"("body": [{"kind": "chain", "links": 4, "length": 0.5},
        {"kind": "tail", "links": 2, "length": 1, "offset": [0, 0.5], "angle": -90, "width": 1, "taper": 1, "tip": 0.5}])",
                            R"({"name": "me"})"));
    ASSERT_EQ(session["me"].joints.size(), 8U) << "it can be drawn before the first tick";
    EXPECT_TRUE(near(session["me"].joints[4].position, {-2, 0, 0}, 1e-3F));
    session.run(5);
    session.world.teleport(session.handle("me"), {50, 0, 0});
    session.run(1);
    const auto joints = session["me"].joints;
    ASSERT_EQ(joints.size(), 8U);
    EXPECT_TRUE(joints[0].first && joints[5].first && !joints[4].first);
    EXPECT_TRUE(near(joints[4].position, {48, 0, 0}, 1e-3F));
    EXPECT_TRUE(near(joints[7].position, {50, 2.5F, 0}, 1e-3F));
    EXPECT_FLOAT_EQ(joints[7].radius, 0.25F);
}

/// `me` bites for as long as `hungry` holds. `prey` is just ahead.
Session biter(const std::string& members = "", const std::string& events = "") {
    return Session(
        R"("actions": [{"name": "bite", "preconditions": ["hungry"], "while": ["calm"],
        "effects": ["hungry = false"], "do": {"strategy": "phases", )" +
        members + R"("phases": [
            {"name": "coil", "duration": 1, "ease": [{"parameter": "chain.length", "scale": 0.5},
                                                     {"parameter": "radius", "scale": 2, "curve": "linear"}]},
            {"name": "snap", "duration": 0.25, "commit": true, "hitbox": {"ahead": 1, "damage": 3}},
            {"name": "leave", "do": {"strategy": "move_to", "position": [-3, 0]}}]}}],
        "goals": [{"name": "eat", "when": ["calm"], "conditions": ["not hungry"]}],)" +
        habitat(
            R"("body": [{"kind": "chain", "links": 10, "length": 0.4, "stretch": 0}])",
            R"({"name": "me"}, {"name": "prey", "agent": "prey", "position": [1.5, 0]})",
            R"({"name": "hungry", "type": "bool", "initial": true}, {"name": "calm", "type": "bool", "initial": true})",
            R"(, "events": [)" + events + "]"));
}

TEST(Phases, RunInOrderEasingHittingOnceAndCommitting) {
    Session session = biter();
    session.run(31);
    EXPECT_NEAR(session["me"].radius, 0.75F, 0.01F);
    session.run(29);
    EXPECT_EQ(session.fact("me", "hungry"), 1);
    EXPECT_EQ(session.count({{"event", "hit"}}), 0U);
    session.run(15);
    EXPECT_EQ(session.fact("me", "hungry"), 0);
    EXPECT_NEAR(chain_length(session["me"]), 2, 0.01F);
    session.run_seconds(4);
    EXPECT_EQ(session.first({{"event", "phase"}, {"name", "coil"}}), 0);
    EXPECT_EQ(session.first({{"event", "phase"}, {"name", "snap"}}), 60);
    EXPECT_EQ(session.first({{"event", "phase"}, {"name", "leave"}}), 75);
    EXPECT_EQ(session.count({{"event", "hit"}}), 1U);
    EXPECT_EQ(session.count({{"event", "finish"}}), 1U);
    EXPECT_TRUE(near(session["me"].position, {-3, 0, 0}, 0.2F));
    EXPECT_NEAR(chain_length(session["me"]), 4, 0.01F);
}

TEST(Phases, CancellingPutsTheBodyBackWithoutAJumpUnlessItIsKept) {
    for (const bool keep : {false, true}) {
        Session session =
            biter(keep ? R"("keep": true, )" : "", R"({"tick": 58, "agent": "me", "set": {"calm": false}})");
        session.run(59);
        EXPECT_EQ(session.count({{"event", "cancel"}}), 1U);
        EXPECT_LT(chain_length(session["me"]), 3);
        session.run(60);
        EXPECT_NEAR(chain_length(session["me"]), keep ? 2 : 4, 0.02F);
        EXPECT_EQ(session.count({{"event", "hit"}}), 0U);
    }
}

TEST(Phases, RepeatAndEndOnACondition) {
    Session session(habitat(R"("idle": {"strategy": "phases", "repeat": true, "phases": [
        {"name": "wait", "until": "go"}, {"name": "pause", "duration": 0.5}]})",
                            R"({"name": "me"})", R"({"name": "go", "type": "bool"})",
                            R"(, "events": [{"tick": 20, "agent": "me", "set": {"go": true}}])"));
    session.run(60);
    EXPECT_EQ(session.first({{"name", "pause"}}), 21);
    EXPECT_EQ(session.count({{"name", "pause"}}), 2U);
}

TEST(Phases, AnUntimedPhaseFailsWithItsStrategy) {
    Session session = Session::doing(R"({"strategy": "phases", "phases": [
        {"do": {"strategy": "pursue", "target": {"kind": "prey"}}}, {"name": "after", "duration": 1}]})");
    session.run(5);
    EXPECT_EQ(session.count({{"event", "fail"}}), 1U);
    EXPECT_EQ(session.count({{"event", "phase"}}), 0U);
}

TEST(Creatures, MistakesAreNamed) {
    const auto idling = [](const std::string& strategy) {
        return mistakes_in(habitat(R"("body": [{"kind": "chain"}], "idle": )" + strategy, R"({"name": "me"})"));
    };
    EXPECT_TRUE(mentions(
        idling(R"({"strategy": "phases", "phases": [{"duration": 1, "ease": [{"parameter": "chain.lenght"}]}]})"),
        "`chain.length`"));
    EXPECT_TRUE(mentions(idling(R"({"strategy": "phases", "phases": [{"name": "x"}]})"), "has no end"));
    EXPECT_TRUE(mentions(idling(R"({"strategy": "phases", "phases": []})"), "no phases"));
    EXPECT_TRUE(mentions(idling(R"({"strategy": "roam", "inner": 9, "outer": 2})"), "larger than"));
    EXPECT_TRUE(mentions(mistakes_in(R"("facts": [{"name": "x", "type": "bool", "sense": {"kind": "intent"}}])"),
                         "needs `is`"));
}

}  // namespace
}  // namespace ploy::test
