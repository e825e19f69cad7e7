#include <set>

#include "explain/fixture.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain {
namespace {

WhyNot ask(const Situation& where, std::string_view action) {
    return why_not(where.domain, where.query(), where.domain.find_action(action).value()).value();
}

TEST(WhyThisGoal, GivesEveryGoalItsFate) {
    const Situation where = situation(R"(
        "facts": [{"name": "a", "type": "bool"}, {"name": "never", "type": "bool"}, {"name": "n", "type": "int"}],
        "actions": [{"name": "make", "effects": ["a = true"]}, {"name": "up", "effects": ["n += 2"]},
                    {"name": "down", "effects": ["n -= 2"]}],
        "goals": [{"name": "shy", "priority": 9, "when": ["never"], "conditions": ["a"]},
                  {"name": "twin", "conditions": ["a"]}, {"name": "later", "conditions": ["a"]},
                  {"name": "done", "priority": 5, "conditions": ["not never"]},
                  {"name": "hopeless", "priority": "4 + n", "conditions": ["never"]},
                  {"name": "endless", "priority": 3, "conditions": ["n * n == 1"]}])");
    Query query = where.query();
    query.max_nodes = 100;
    const Choice choice = why_this_goal(where.domain, query).value();
    std::string fates;
    for (const GoalFate& goal : choice.goals)
        fates += where.domain[goal.goal].name + ':' + std::string(to_string(goal.fate)) + ' ';
    EXPECT_EQ(fates, "done:met hopeless:no_plan endless:out_of_budget twin:chosen later:outranked shy:not_wanted ");
    EXPECT_EQ(choice.goals.at(1).priority, 4);
    EXPECT_TRUE(says(choice.goals.at(4).message, "ties with `twin`"));
    EXPECT_EQ(choice.goals.at(5).fact, where.domain.find_fact("never").value());
}

TEST(WhyNot, EachStanding) {
    const Situation where = situation(robot, {{"right", "broken"}});
    EXPECT_EQ(ask(where, "advance").standing, Standing::in_plan);
    EXPECT_EQ(ask(where, "wave").standing, Standing::no_use);

    const WhyNot crawl = ask(where, "crawl");
    EXPECT_EQ(crawl.standing, Standing::dearer);
    EXPECT_EQ(crawl.alternative->cost, 10);
    EXPECT_TRUE(says(crawl.message, "dearer by 7"));

    const WhyNot fire = ask(where, "right.fire");
    EXPECT_EQ(fire.standing, Standing::never_applies);
    EXPECT_EQ(fire.reasons.at(0).fact, where.domain.find_fact("right").value());
    EXPECT_EQ(fire.unmet.at(1).path.pointer(), "/parts/0/actions/0/preconditions/0");

    const Situation whole = situation(robot);
    EXPECT_EQ((std::set{ask(whole, "left.fire").standing, ask(whole, "right.fire").standing}),
              (std::set{Standing::in_plan, Standing::as_cheap}));
}

TEST(WhyNot, AnActionThatSpoilsTheGoal) {
    const Situation where = situation(R"(
        "facts": [{"name": "in", "type": "bool"}, {"name": "alarm", "type": "bool"}],
        "actions": [{"name": "sneak", "cost": 5, "effects": ["in = true"]},
                    {"name": "blast", "effects": ["in = true", "alarm = true"]}],
        "goals": [{"name": "g", "conditions": ["in", "not alarm"]}])");
    EXPECT_EQ(ask(where, "blast").standing, Standing::dead_end);
}

TEST(Damage, CoversEachStateAndEachPair) {
    const Situation where = situation(robot);
    const DamageReport report = damage_report(where.domain, where.query()).value();
    EXPECT_EQ(report.baseline.at(0).cost, 3);
    std::string told;
    for (const DamageCase& one : report.cases) {
        for (const SlotState& part : one.slots)
            told += where.domain[part.slot].name + std::to_string(part.state.index());
        for (const GoalImpact& goal : one.goals) told += ':' + std::string(to_string(goal.impact));
        told += ' ';
    }
    EXPECT_EQ(told, "left1 right1 legs1:dearer legs2:lost left1right1:lost left1legs2:lost right1legs2:lost ");
    EXPECT_EQ(report.cases.at(2).goals.at(0).after.cost, 5);
}

TEST(Damage, ThatDestroysTheAgentLosesEveryGoal) {
    const Situation where = situation(R"(
        "facts": [{"name": "won", "type": "bool"}], "actions": [{"name": "win", "effects": ["won = true"]}],
        "goals": [{"name": "g", "conditions": ["won"]}],
        "parts": [{"name": "plate", "states": [{"name": "ok", "above": 0}, {"name": "broken"}]}],
        "agents": [{"name": "bot",
                    "slots": [{"name": "core", "part": "plate"}, {"name": "a", "part": "plate"}, {"name": "b", "part": "plate"}],
                    "body": [{"kind": "mortal", "when": "core == broken or (a == broken and b == broken)"}]
}])");
    const DamageReport report = damage_report(where.domain, where.query()).value();
std::string told;
for (const DamageCase& one : report.cases) {
    for (const SlotState& part : one.slots) told += where.domain[part.slot].name;
    for (const GoalImpact& goal : one.goals) told += ':' + std::string(to_string(goal.impact));
    told += one.fatal ? "! " : " ";
}
EXPECT_EQ(told, "core:lost! a b ab:lost! ");
}

TEST(Steps, ListWhatEachChanges) {
    const Situation where = situation(robot, {{"legs", "broken"}, {"scrap", 3.0}});
    const Plan plan = why_this_goal(where.domain, where.query())->plan;
    const auto changes = changes_by_step(where.domain, where.query(), plan);
    ASSERT_EQ(changes.size(), 3U);
    EXPECT_EQ(changes[0], (std::vector<Change>{{where.domain.find_fact("scrap").value(), 3, 1},
                                               {where.domain.find_fact("legs").value(), 2, 0}}));
}

TEST(Checks, CompareEachKey) {
    const json::LoadedFile file = load(robot);
    const auto message = [&](model::Expectation expect) {
        return run_check(file.domains, {.expect = std::move(expect)})->message();
    };
    using Steps = std::vector<std::string>;
    EXPECT_EQ(message({.status = PlanStatus::found, .cost = 3, .goal = "win"}), "");
    EXPECT_EQ(message({.cost = 3.001, .goal = "lose"}), "expected goal `lose`, got `win`; expected cost 3.001, got 3");
    EXPECT_EQ(message({.status = PlanStatus::no_plan}), "expected status no_plan, got found");
    EXPECT_EQ(message({.steps = Steps{"advance", "left.fire"}}), "");
    EXPECT_EQ(message({.steps = Steps{"advance", "right.fire"}}), "");
    EXPECT_NE(message({.steps = Steps{"left.fire", "advance"}}), "");
    EXPECT_NE(message({.steps = Steps{"crawl", "left.fire"}}), "");
    EXPECT_NE(message({.steps = Steps{}}), "");
    EXPECT_FALSE(run_check(file.domains, {.set = {{"legs", "broken"}}})->passed());
    EXPECT_FALSE(run_check(file.domains, {.agent = "nobody"}));
}

TEST(WhyNot, SaysWhereTheActionAddsNothing) {
    const Situation where = situation(R"(
        "facts": [{"name": "in", "type": "bool"}, {"name": "rope", "type": "bool"}],
        "actions": [{"name": "walk", "effects": ["in = true"]}, {"name": "fetch", "effects": ["rope = true"]},
                    {"name": "climb", "cost": 4, "preconditions": ["rope"], "effects": ["in = true"]}],
        "goals": [{"name": "g", "conditions": ["in"]}])");
    EXPECT_TRUE(says(ask(where, "fetch").message, "`fetch` adds nothing to that plan"));
    EXPECT_FALSE(says(ask(where, "climb").message, "adds nothing"));
}

}  // namespace
}  // namespace ploy::explain
