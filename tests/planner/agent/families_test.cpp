#include "rig.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view porter = R"(
    'lists': [{'name': 'item', 'values': ['log', 'ore']}],
    'facts': [{'name': 'carrying', 'type': 'enum', 'values': ['none', 'log', 'ore']},
              {'name': 'stored', 'type': 'int', 'each': 'item', 'min': 0, 'max': 9}],
    'actions': [{'name': 'lift', 'each': 'item', 'preconditions': ['carrying == none'], 'effects': ['carrying = item']},
                {'name': 'drop', 'effects': ['stored[carrying] += 1', 'carrying = none']}],
    'goals': [{'name': 'stock', 'conditions': ['stored[log] == 2', 'stored[ore] == 1']}])";

TEST(Families, ABindingOfTheWholeRunsEachMemberThatHasNoneOfItsOwn) {
    Blueprint blueprint(domain_of(porter));
    Tally ore;
    Tally any;
    Tally drops;
    ASSERT_EQ(refusal(blueprint.on("lift[ore]", ore.strategy(done))), "accepted");
    ASSERT_EQ(refusal(blueprint.on("lift", any.strategy(done))), "accepted");
    ASSERT_EQ(refusal(blueprint.on("drop", drops.strategy(done))), "accepted");
    EXPECT_EQ(refusal(blueprint.check()), "accepted");
    Rig rig(blueprint);
    rig.run(20);
    EXPECT_EQ(rig.get("stored[log]"), 2);
    EXPECT_EQ(rig.get("stored[ore]"), 1);
    EXPECT_EQ((std::array{any.starts, ore.starts, drops.starts}), (std::array{2, 1, 3}));
    EXPECT_EQ(rig.searches(), 1U);
}

TEST(Families, APriorityListTakesAWholeFamilyInItsOrder) {
    Rig rig(std::string(porter) +
            ", 'agents': [{'name': 'a', 'controller': {'kind': 'priority', 'actions': ['lift']}}]");
    rig.run(5);
    EXPECT_EQ(rig.value("carrying"), "log");
}

}  // namespace
}  // namespace ploy::agent_test
