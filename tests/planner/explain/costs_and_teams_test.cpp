#include "fixture.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain {
namespace {

std::string errands(const std::string& priority, const std::string& ties) {
    return R"("actions": [{"name": "walk", "cost": 9}, {"name": "ride", "cost": 4}],
        "agents": [{"name": "one", "ties": ")" +
           ties + R"("}], "goals": [{"name": "far", "max_agents": 2, "perform": ["walk"], "priority": ")" + priority +
           R"("}, {"name": "near", "max_agents": 1, "perform": ["ride"], "priority": ")" + priority + "\"}]";
}

TEST(WhyThisGoal, SaysWhatCostsHaveDecided) {
    const Situation tied = situation(errands("1", "cheapest"));
    const Choice by_tie = *why_this_goal(tied.domain, tied.query());
    EXPECT_EQ(by_tie.goals[0].fate, Fate::chosen);
    EXPECT_EQ(by_tie.goals[1].message, "ties with `near`, which is cheaper: 4 against 9");

    const Situation weighed = situation(errands("10 - plan_cost", "first"));
    const Choice by_priority = *why_this_goal(weighed.domain, weighed.query());
    EXPECT_EQ(by_priority.goals[0].priority, 6);
    EXPECT_EQ(by_priority.goals[1].priority, 1);
    EXPECT_EQ(by_priority.goals[1].message, "outranked by `near`, as its plan costs 9");
}

TEST(WhyThisGoal, SaysWhoHasAJobAndWhyNotThisAgent) {
    const Situation where = situation(errands("1", "first"));
    const std::vector<TakenGoal> taken{{{*where.domain.find_goal("far")}, Thing{7}, 5},
                                       {{*where.domain.find_goal("near")}, Thing{8}, 4.25}};
    Query query = where.query();
    query.taken = taken;
    const Explanation why =
        *explain_choice(where.domain, query, [](Thing one) { return one == Thing{7} ? "ann" : ""; });
    EXPECT_FALSE(why.plan.reaches_goal());
    ASSERT_EQ(why.goals.size(), 2U);
    EXPECT_EQ(why.goals[0].fate, Fate::taken);
    EXPECT_EQ(why.goals[0].cost, 9);
    EXPECT_EQ(why.goals[0].message,
              "2 others have it, and it is dearest for `ann`, at cost 5; for this agent it costs 9");
    EXPECT_EQ(
        why.goals[1].message,
        "another agent has it, at cost 4.25; for this agent it costs 4, which has not been enough to take it over");
}

TEST(WhyThisGoal, TakesAGoalThatIsStillWantedAsWanted) {
    const Situation where = situation(R"("facts": [{"name": "hunger", "type": "int", "initial": 50}],
        "actions": [{"name": "bite", "effects": ["hunger -= 10"]}],
        "goals": [{"name": "eat", "until_met": true, "when": ["hunger > 80"], "conditions": ["hunger <= 20"]}])");
    Query query = where.query();
    EXPECT_EQ(why_this_goal(where.domain, query)->goals[0].fate, Fate::not_wanted);
    const ThingGoal eat{*where.domain.find_goal("eat")};
    query.still_wanted = {&eat, 1};
    const Choice choice = *why_this_goal(where.domain, query);
    ASSERT_EQ(choice.goals.size(), 1U);
    EXPECT_EQ(choice.goals[0].fate, Fate::chosen);
}

}  // namespace
}  // namespace ploy::explain
