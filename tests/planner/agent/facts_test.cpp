#include <cmath>

#include "ploy/agent/build_cache.hpp"
#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

TEST(TypedFacts, FollowTheirNamesToAnotherFile) {
    Rig rig(robot_file);
    const auto near = *rig.agent.domain().fact<bool>("near");
    const auto scrap = *rig.agent.domain().fact<int>("scrap");
    rig.agent.adopt(domain_of(robots_with("'facts': [", "'facts': [{'name': 'dead', 'type': 'bool'}, ")));
    ASSERT_TRUE(rig.agent.set(near, true));
    ASSERT_TRUE(rig.agent.set(scrap, 2));
    EXPECT_EQ(rig.get("dead"), 0);
    EXPECT_EQ(rig.get("near"), 1);
    EXPECT_EQ(rig.get("scrap"), 2);
    EXPECT_EQ(rig.agent.get(scrap), 2);
}

TEST(TypedFacts, FollowASwapOfPartsAndAreRefusedOnceTheirPartIsGone) {
    BuildCache builds(document_of(robot_file));
    Rig rig(*builds.get());
    const auto cells = *rig.agent.domain().fact<int>("right.cells");
    rig.agent.adopt(*builds.with_part(rig.agent.domain(), "left", "laser"));
    ASSERT_NE(rig.agent.domain().id_of(cells).index(), cells.id.index());
    ASSERT_TRUE(rig.agent.set(cells, 2));
    EXPECT_EQ(rig.get("right.cells"), 2);

    rig.agent.adopt(*builds.with_part(rig.agent.domain(), "right", "hammer"));
    EXPECT_NE(refusal(rig.agent.set(cells, 1)).find("not one of this agent's"), std::string::npos);
    EXPECT_EQ(rig.get("left.cells"), 0);
}

TEST(TypedFacts, AreRefusedWhereTheTypeOrTheValuesHaveChanged) {
    Rig rig("'facts': [{'name': 'n', 'type': 'bool'}, {'name': 'mood', 'type': 'enum', 'values': ['calm', 'cross']}]");
    const auto flag = *rig.agent.domain().fact<bool>("n");
    const auto mood = *rig.agent.domain().fact<EnumValue>("mood");
    const EnumValue cross = *rig.agent.domain().find_value(mood.id, "cross");
    rig.agent.adopt(
        domain_of("'facts': [{'name': 'n', 'type': 'int'}, {'name': 'mood', 'type': 'enum', 'values': ['calm', 'sad', "
                  "'cross']}]"));
    EXPECT_FALSE(rig.agent.set(flag, true));
    EXPECT_FALSE(rig.agent.set(mood, cross));
    EXPECT_FALSE(rig.agent.get(mood).valid());
    EXPECT_EQ(rig.value("mood"), "calm");
}

TEST(TypedFacts, TheFloatForALimitIsThatLimit) {
    // As floats, both limits round outwards.
    Rig rig("'facts': [{'name': 'tilt', 'type': 'float', 'min': -0.3, 'max': 0.1}]");
    const auto tilt = *rig.agent.domain().fact<float>("tilt");
    for (const double limit : {-0.3, 0.1}) {
        const auto rounded = static_cast<float>(limit);
        ASSERT_TRUE(rig.agent.set(tilt, rounded));
        EXPECT_EQ(rig.get("tilt"), limit);
        EXPECT_TRUE(rig.agent.set(tilt, rig.agent.get(tilt)));
        EXPECT_FALSE(rig.agent.set(tilt, std::nextafter(rounded, 2 * rounded)));
    }
}

TEST(TypedFacts, ANumberIsCheckedBeforeItIsConverted) {
    Rig rig(robot_file);
    const auto near = *rig.agent.domain().fact<bool>("near");
    const auto scrap = *rig.agent.domain().fact<int>("scrap");
    EXPECT_NE(refusal(rig.agent.set(near, NAN)).find("finite"), std::string::npos);
    EXPECT_NE(refusal(rig.agent.set(scrap, NAN)).find("finite"), std::string::npos);
    EXPECT_EQ(refusal(rig.agent.set(scrap, 2.7)), "`scrap` cannot be 2.7; use a whole number");
    EXPECT_TRUE(rig.agent.set(scrap, 2.0));
    EXPECT_EQ(rig.agent.get(scrap), 2);
}

}  // namespace
}  // namespace ploy::agent_test
