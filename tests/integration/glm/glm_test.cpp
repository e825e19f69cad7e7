#include <gtest/gtest.h>

#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::test {
namespace {

World one_agent() {
    const char* file = R"({"ploy": 1, "scenes": [{"name": "s", "dimensions": 3,
        "spawns": [{"name": "me", "position": [1, 2, 3], "velocity": [4, 5, 6]}]}]})";
    return World::load(json::read_text(file).document).value();
}

TEST(Glm, AGameWithAlignedVectorsReadsTheRightCoordinates) {
    ASSERT_EQ(sizeof(glm::vec3), 4 * sizeof(float));
    const World world = one_agent();
    const sim::AgentView me = world.agent_at(0);
    EXPECT_EQ(me.position, sim::Vec(1, 2, 3));
    EXPECT_EQ(me.velocity, sim::Vec(4, 5, 6));
}

TEST(Glm, TheHashIgnoresTheSignOfZero) {
    const auto hash_at = [](float x) {
        World world = one_agent();
        EXPECT_TRUE(world.teleport(world.agent_at(0).handle, {x, 2, 3}));
        return world.hash();
    };
    EXPECT_EQ(hash_at(0.0F), hash_at(-0.0F));
    EXPECT_NE(hash_at(0.0F), hash_at(1.0F));
}

}  // namespace
}  // namespace ploy::test
