#include <algorithm>

#include "session.hpp"

namespace ploy::test {
namespace {

using steering::Topic;

std::vector<body::Annotation> noted(const Session& session, std::string_view agent, Topic topic) {
    std::vector<body::Annotation> notes;
    std::ranges::copy_if(session[agent].annotations, std::back_inserter(notes),
                         [&](const body::Annotation& note) { return note.topic == topic; });
    return notes;
}

TEST(Annotations, AFlockingAgentNamesOnlyThoseItHeeds) {
    Session session(
        R"("agents": [{"name": "boid", "idle": {"strategy": "flock", "cohesion_view": 180}}, {"name": "post"}],
        "scenes": [{"name": "s", "spawns": [
            {"name": "me", "velocity": [1, 0]}, {"name": "ahead", "position": [5, 0]},
            {"name": "behind", "position": [-5, 0]}, {"name": "far", "position": [7, 0]},
            {"name": "stranger", "agent": "post", "position": [0, 2]}]}])");
    ASSERT_TRUE(session.world.annotate(session.handle("me"), true));
    session.run(1);
    const auto neighbours = noted(session, "me", Topic::neighbour);
    ASSERT_EQ(neighbours.size(), 1U);
    EXPECT_TRUE(near(neighbours[0].to, {5, 0, 0}, 0.01F));
    EXPECT_EQ(noted(session, "me", Topic::range).size(), 3U);
    EXPECT_TRUE(session["ahead"].annotations.empty());
    EXPECT_FALSE(session.world.annotate({}, true));
}

TEST(Annotations, ClustersCarryTheScoresThatDecide) {
    Session session(R"("facts": [{"name": "close", "type": "bool", "sense": {"kind": "distance", "below": 3}}],
        "agents": [{"name": "fox", "stats": {"rank": 2}, "idle": {"strategy": "hunt_or_flee", "fear": 0.25}},
                   {"name": "hen", "stats": {"rank": 1}}, {"name": "bear", "stats": {"rank": 8}}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}, {"name": "hen", "agent": "hen", "position": [2, 0]},
                                            {"name": "bear", "agent": "bear", "position": [-8, 0]}]}])");
    session.world.annotate(true);
    session.run(1);
    const auto clusters = noted(session, "me", Topic::cluster);
    ASSERT_EQ(clusters.size(), 2U);
    EXPECT_EQ(clusters[0].label, "danger");
    EXPECT_FLOAT_EQ(clusters[0].score, 8.0F / 8 * 0.25F);
    EXPECT_FLOAT_EQ(clusters[1].score, 1.0F / 2 * 0.75F);
    const auto ranges = noted(session, "me", Topic::range);
    ASSERT_EQ(ranges.size(), 2U);
    EXPECT_EQ(ranges[0].label, "close");
    EXPECT_EQ(ranges[0].radius, 3);
    EXPECT_EQ(ranges[1].radius, 10);
}

TEST(Annotations, OneThatGivesWayHeedsTheTenNearestAndNothingChanges) {
    Session plain = Session::of_sample("crowd");
    Session session = Session::of_sample("crowd");
    session.world.annotate(true);
    plain.run(20);
    session.run(20);
    EXPECT_EQ(noted(session, "visitor#1", Topic::neighbour).size(), 10U);
    EXPECT_EQ(session.world.hash(), plain.world.hash());
}

}  // namespace
}  // namespace ploy::test
