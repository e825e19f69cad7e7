#include <set>

#include "fixture.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/steps.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/plan.hpp"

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

TEST(WhyNot, AnActionThatIsCooling) {
    const Situation where = situation(robot);
    const ActionId advance = where.domain.find_action("advance").value();
    Overlay overlay;
    ASSERT_TRUE(overlay.set_wait(advance, 30));
    Query query = where.query();
    query.overlay = &overlay;
    const WhyNot answer = why_not(where.domain, query, advance).value();
    EXPECT_EQ(answer.standing, Standing::dearer);
    EXPECT_TRUE(says(answer.message, "`advance` is cooling for 30 s more, and the wait costs 30"));
}

TEST(Answers, GiveIdsThatFollowTheirNames) {
    const Situation where = situation(robot, {{"left", "broken"}, {"right", "broken"}});
    EXPECT_NE(explain_choice(where.domain, where.query())->failures.at(0).blockers.at(0).fact.key(), 0U);
    EXPECT_NE(damage_report(where.domain, where.query())->cases.at(0).slots.at(0).slot.key(), 0U);
}

TEST(WhyNot, AnActionThatSpoilsTheGoal) {
    const Situation where = situation(R"(
        "facts": [{"name": "in", "type": "bool"}, {"name": "alarm", "type": "bool"}],
        "actions": [{"name": "sneak", "cost": 5, "effects": ["in = true"]},
                    {"name": "blast", "effects": ["in = true", "alarm = true"]}],
        "goals": [{"name": "g", "conditions": ["in", "not alarm"]}])");
    EXPECT_EQ(ask(where, "blast").standing, Standing::dead_end);
}

TEST(WhyNot, TheActionMustComeBeforeTheGoalIsMet) {
    const Situation where = situation(R"(
        "facts": [{"name": "in", "type": "bool"}, {"name": "key", "type": "bool"}],
        "actions": [{"name": "walk", "effects": ["in = true"]},
                    {"name": "copy", "preconditions": ["in"], "effects": ["key = true"]},
                    {"name": "buy", "cost": 7, "effects": ["key = true"]},
                    {"name": "unlock", "preconditions": ["key"], "effects": ["in = true"]}],
        "goals": [{"name": "g", "conditions": ["in"]}])");
    // Not walk, copy, unlock, for 3.
    EXPECT_EQ(ask(where, "unlock").alternative.value().cost, 8);
    EXPECT_EQ(ask(where, "copy").standing, Standing::dead_end);
}

TEST(WhyThisGoal, AGoalThatIsSwitchedOffIsNeitherChosenNorHeld) {
    const Situation where = situation(R"(
        "facts": [{"name": "a", "type": "bool"}, {"name": "b", "type": "bool"}],
        "actions": [{"name": "make", "effects": ["a = true", "b = true"]}],
        "goals": [{"name": "high", "priority": 3, "conditions": ["b"]},
                  {"name": "calm", "priority": 4, "hold": true, "conditions": ["not b"]},
                  {"name": "low", "conditions": ["a"]}])");
    Query query = where.query();
    EXPECT_EQ(explain_choice(where.domain, query)->plan.status, PlanStatus::no_plan);
    const std::vector off{GoalId(0), GoalId(1)};
    query.switched_off = off;
    const Explanation answer = explain_choice(where.domain, query).value();
    EXPECT_EQ(answer.plan.goal, GoalId(2));
    EXPECT_EQ(answer.goals.at(1).fate, Fate::disabled);
    EXPECT_TRUE(says(answer.goals.at(2).message, "switched off"));
}

TEST(WhyThisGoal, WeightsReorderTheGoalsAndSoLiftAHold) {
    const Situation where = situation(R"(
        "facts": [{"name": "b", "type": "bool"}],
        "actions": [{"name": "make", "effects": ["b = true"]}],
        "goals": [{"name": "build", "priority": 3, "conditions": ["b"]},
                  {"name": "later", "priority": 2, "when": ["b"], "conditions": ["not b"]},
                  {"name": "calm", "priority": 4, "hold": true, "conditions": ["not b"]}])");
    Query query = where.query();
    EXPECT_EQ(explain_choice(where.domain, query)->plan.status, PlanStatus::no_plan);
    std::vector<GoalWeight> weights{{.scale = 2, .extra = 0.5}, {.scale = 0}};
    query.goal_weights = weights;
    const Explanation answer = explain_choice(where.domain, query).value();
    EXPECT_EQ(answer.plan.goal, GoalId(0));
    EXPECT_EQ(answer.goals.at(0).priority, 6.5);
    EXPECT_EQ(answer.goals.at(1).priority, 4);
    EXPECT_EQ(answer.goals.at(2).priority, 0);

    weights[1].scale = -1;
    EXPECT_TRUE(says(explain_choice(where.domain, query).error().message(), "the weight of `later`"));
    weights.assign(4, {});
    query.goal_weights = weights;
    EXPECT_TRUE(says(explain_choice(where.domain, query).error().message(), "more goal weights than goals"));
}

TEST(Cancelling, StopsEveryKindOfAnswerWithinASliceOfTheSearch) {
    const Situation where = situation(R"(
        "facts": [{"name": "n", "type": "int"}],
        "actions": [{"name": "up", "effects": ["n += 2"]}, {"name": "down", "effects": ["n -= 2"]}],
        "goals": [{"name": "odd", "conditions": ["n * n == 1"]}])");
    int asked = 0;
    const std::function<bool()> cancelled = [&] { return ++asked > 3; };
    Query query = where.query();
    query.max_nodes = unlimited;
    query.cancelled = &cancelled;
    const Plan plan = explain_choice(where.domain, query)->plan;
    EXPECT_EQ(plan.status, PlanStatus::out_of_budget);
    EXPECT_GT(plan.expanded, 0U);
    EXPECT_LT(plan.expanded, 10'000U);
    EXPECT_EQ(why_not(where.domain, query, ActionId(0))->standing, Standing::out_of_budget);
    EXPECT_EQ(damage_report(where.domain, query)->baseline.at(0).status, PlanStatus::out_of_budget);
}

TEST(Walk, GivesEachStepsStatesAndGoesOnPastOneThatDoesNotApply) {
    const Situation where = situation(robot, {{"legs", "broken"}, {"scrap", 2.0}});
    const Domain& domain = where.domain;
    const auto action = [&](std::string_view name) { return domain.find_action(name).value(); };
    const std::vector actions{action("legs.mend"), action("left.fire"), action("advance")};
    const std::vector<WalkedStep> stages = walk(domain, where.query(), actions);
    std::string changed;
    for (const Change& change : differences(domain, stages.at(0).before, stages.at(0).after))
        changed += domain[change.fact].name + '=' + value_text(domain, change.fact, change.to) + ' ';
    for (const char* change : {"scrap=0", "legs=intact", "can_move=true", "speed=4"})
        EXPECT_TRUE(says(changed, change));

    EXPECT_FALSE(stages.at(1).applies);
    EXPECT_TRUE(domain.met(GoalId(0), stages.at(1).after));
    EXPECT_EQ(stages.at(2).total, 3);
    const std::vector<Requirement> needs = requirements(domain, actions[1], stages.at(1).before);
    ASSERT_EQ(needs.size(), 2U);
    EXPECT_TRUE(needs[0].holds);
    EXPECT_EQ(needs[0].values, "`left` is `intact`");
    EXPECT_FALSE(needs[1].holds);
    EXPECT_EQ(needs[1].path.pointer(), "/parts/0/actions/0/preconditions/0");
}

TEST(Walk, WarnsOfAStepWhoseWhileIsFalseWhereItStarts) {
    const std::string file = R"(
        "facts": [{"name": "lit", "type": "bool"}, {"name": "n", "type": "int", "min": 0, "max": 2}],
        "actions": [{"name": "read", "duration": 1, "while": ["n < 5", "lit"], "effects": ["n += 1"]}],
        "goals": [{"name": "g", "conditions": ["n == 2"]}])";
    const auto warnings_from = [](const Situation& where) {
        return doomed_steps(where.domain, where.query(), find_plan(where.domain, where.query()).value());
    };
    const Diagnostics warnings = warnings_from(situation(file));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(says(warnings[0].message, "step 1, `read`, would be cancelled"));
    EXPECT_EQ(warnings[0].path.pointer(), "/actions/0/while/1");
    EXPECT_TRUE(warnings_from(situation(file, {{"lit", true}})).empty());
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
    Registry registry;
    registry.add({Role::body, "fragile", "", {{"dies_if", ParameterType::condition}}});
    registry.body() = {.fatal_kind = "fragile", .fatal_parameter = "dies_if"};
    const json::LoadedFile file = json::load_text(R"({"ploy": 1,
        "facts": [{"name": "won", "type": "bool"}], "actions": [{"name": "win", "effects": ["won = true"]}],
        "goals": [{"name": "g", "conditions": ["won"]}],
        "parts": [{"name": "plate", "states": [{"name": "ok", "above": 0}, {"name": "broken"}]}],
        "agents": [{"name": "bot",
                    "slots": [{"name": "core", "part": "plate"}, {"name": "a", "part": "plate"}, {"name": "b", "part": "plate"}],
                    "body": [{"kind": "fragile", "dies_if": "(a == broken and b == broken) or core == broken"}]}]})",
                                                  "", {.registry = &registry});
    const Situation where = situation_of(file.domains, {}).value();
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
