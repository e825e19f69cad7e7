#include <gtest/gtest.h>

#include "session.hpp"

namespace ploy::test {
namespace {

/// Two shoals that set off at right angles through each other. Gives the cosine between their courses later.
float agreement_of_kinds(const std::string& of_cod, const std::string& of_ling, std::uint64_t seed) {
    Session sea(R"("agents": [{"name": "cod", "idle": {"strategy": "flock")" + of_cod +
                    R"(}}, {"name": "ling", "idle": {"strategy": "flock")" + of_ling + R"(}}],
        "scenes": [{"name": "sea", "spawns": [
            {"name": "a", "agent": "cod", "count": 12, "spread": 3, "position": [300, 0], "velocity": [2, 0]},
            {"name": "b", "agent": "ling", "count": 12, "spread": 3, "position": [300, 0], "velocity": [0, 2]}]}])",
                {.seed = seed});
    sea.run_seconds(8);
    std::array<Vec, 2> courses{Vec(0), Vec(0)};
    for (std::size_t i = 0; i < sea.world.agent_count(); ++i) courses[i / 12] += sea.world.agent_at(i).velocity;
    return glm::dot(glm::normalize(courses[0]), glm::normalize(courses[1]));
}

TEST(MixedFlocks, KindsGoTogetherOnlyIfOneNamesTheOther) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const float apart = agreement_of_kinds("", "", seed);
        EXPECT_LT(apart, 0.8F);
        EXPECT_GT(agreement_of_kinds(R"(, "also": ["ling"])", R"(, "also": ["cod"])", seed), 0.95F);
        EXPECT_GT(agreement_of_kinds(R"(, "also": ["b"])", "", seed), 0.9F);
        // Each spawn is a team of its own.
        EXPECT_EQ(agreement_of_kinds(R"(, "also": ["ling"], "with": "team")", "", seed), apart);
    }
}

}  // namespace
}  // namespace ploy::test
