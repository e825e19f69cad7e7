#include <set>

#include "fixture.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain {
namespace {

using Names = std::set<std::string>;

/// The explanation of a situation's first failure, by names.
struct Told {
    Names blamed;
    std::string message;
    std::string remedy;
    bool smallest = false;
};

Told tell(const Situation& where, const Query& query) {
    const NoPlan failure = explain_choice(where.domain, query)->failures.at(0);
    Told told;
    for (const Blocker& blocker : failure.blockers) {
        if (blocker.fact.valid()) told.blamed.insert(where.domain[blocker.fact].name);
        told.message += blocker.message + '\n';
    }
    if (!failure.remedy) return told;
    for (const Change& change : failure.remedy->changes) {
        told.remedy += where.domain[change.fact].name + '=' + value_text(where.domain, change.fact, change.to) + ' ';
    }
    told.smallest = failure.remedy->smallest;
    return told;
}

Told tell(const Situation& where) { return tell(where, where.query()); }

std::string flags(std::initializer_list<std::string> names, const std::string& more = "") {
    std::string list;
    for (const std::string& name : names)
        list += (list.empty() ? "" : ",") + (R"({"type": "bool", "name": ")" + name + "\"}");
    return "\"facts\": [" + list + more + "],";
}

TEST(WhyNoPlan, BlamesARangeThatIsTooSmall) {
    const Told told = tell(situation(flags({"lit"}, R"(, {"name": "oil", "type": "int", "min": 0, "max": 1})") + R"(
        "actions": [{"name": "fill", "effects": ["oil += 1"]}, {"name": "light", "effects": ["oil -= 2", "lit = true"]}],
        "goals": [{"name": "g", "conditions": ["lit"]}])"));
    EXPECT_EQ(told.blamed, Names{"oil"});
    EXPECT_TRUE(says(told.message, "no value of `oil` (`min` 0 and `max` 1) makes that true"));
}

TEST(WhyNoPlan, BlamesBrokenParts) {
    const Told told = tell(situation(robot, {{"left", "broken"}, {"right", "broken"}}));
    EXPECT_EQ(told.blamed, (Names{"left", "right"}));
    EXPECT_TRUE(says(told.message,
                     "`win` needs `not enemy_alive`; only `left.fire` and `right.fire` give it; `left.fire` needs "
                     "`left` to be `intact`, but `left` is `broken` and nothing mends it"));
    EXPECT_EQ(told.remedy, "left=intact ");
    EXPECT_TRUE(told.smallest);
}

TEST(WhyNoPlan, LooksThroughFormulasStatsAndRanges) {
    const Told told = tell(situation(robot, {{"legs", "broken"}}));
    EXPECT_EQ(told.blamed, Names{"scrap"});
    EXPECT_TRUE(says(told.message, "`speed > 0` (for `can_move`)"));
    EXPECT_TRUE(says(told.message, "`scrap >= 2` (for `scrap -= 2`)"));
    EXPECT_EQ(told.remedy, "scrap=2 ");
}

TEST(WhyNoPlan, BlamesOnlyTheHalfOfAnAndThatFails) {
    const Told told =
        tell(situation(flags({"in", "awake"}, R"(, {"name": "day", "type": "bool", "source": "game"})") + R"(
        "actions": [{"name": "wake", "effects": ["awake = true"]},
                    {"name": "enter", "preconditions": ["awake and day"], "effects": ["in = true"]}],
        "goals": [{"name": "g", "conditions": ["in"]}])"));
    EXPECT_EQ(told.blamed, Names{"day"});
    EXPECT_TRUE(says(told.message, "only the game sets it"));
}

TEST(WhyNoPlan, ReachableAloneButNotTogether) {
    const Told told = tell(situation(flags({"open", "noisy", "fed", "key"}) + R"(
        "actions": [{"name": "smash", "effects": ["open = true", "noisy = true"]}, {"name": "eat", "effects": ["fed = true"]},
                    {"name": "unlock", "preconditions": ["key"], "effects": ["open = true"]}],
        "goals": [{"name": "g", "conditions": ["fed", "open", "not noisy"]}])"));
    EXPECT_EQ(told.blamed, (Names{"open", "noisy"}));
    EXPECT_TRUE(says(told.message, "not together"));
    EXPECT_TRUE(says(told.message, "`smash` undoes `not noisy`"));
}

const std::string trader = R"(
    "facts": [{"name": "gold", "type": "int", "min": 0}, {"name": "furs", "type": "int", "min": 0, "initial": 3}],
    "actions": [{"name": "sell", "effects": ["furs -= 1", "gold += 5"]}, {"name": "tip", "effects": ["gold -= 10"]}],
    "goals": [{"name": "rich", "conditions": ["gold >= 100"]}, {"name": "exact", "conditions": ["gold == 7"]}])";

TEST(WhyNoPlan, ANumberThatCannotGetHighEnough) {
    const Told told = tell(situation(trader, {}, "rich"));
    EXPECT_EQ(told.blamed, Names{"gold"});
    EXPECT_TRUE(says(told.message, "`gold` gets no higher than 15"));
    EXPECT_TRUE(says(told.message, "furs"));
    EXPECT_EQ(told.remedy, "gold=85 ");
}

TEST(WhyNoPlan, ANumberThatIsSteppedOver) {
    EXPECT_TRUE(says(tell(situation(trader, {}, "exact")).message, "passes 7"));
}

TEST(WhyNoPlan, ACircleIsTheCauseOnlyWhereNothingElseIs) {
    const std::string start = flags({"egg", "hen", "coin"}) + R"("goals": [{"name": "g", "conditions": ["egg"]}],
        "actions": [{"name": "lay", "preconditions": ["hen"], "effects": ["egg = true"]},
                    {"name": "hatch", "preconditions": ["egg"], "effects": ["hen = true"]})";
    const Told closed = tell(situation(start + "]"));
    EXPECT_EQ(closed.blamed, (Names{"egg", "hen"}));
    EXPECT_TRUE(says(closed.message, "circle"));
    EXPECT_EQ(closed.remedy, "hen=true ");
    EXPECT_EQ(
        tell(situation(start + R"(, {"name": "buy", "preconditions": ["coin"], "effects": ["hen = true"]}])")).blamed,
        Names{"coin"});
}

TEST(WhyNoPlan, TheRemedyCanTakeSeveralFacts) {
    const Told told = tell(situation(flags({"a", "b", "c", "d", "done"}) + R"(
        "actions": [{"name": "hard", "preconditions": ["a", "b", "c"], "effects": ["done = true"]},
                    {"name": "easy", "preconditions": ["c", "d"], "effects": ["done = true"]}],
        "goals": [{"name": "g", "conditions": ["done"]}])"));
    EXPECT_EQ(told.remedy, "c=true d=true ");
    EXPECT_TRUE(told.smallest);
}

TEST(WhyNoPlan, AGoalThatNoActionGives) {
    const std::string file = flags({"a"}) + R"("goals": [{"name": "g", "conditions": ["a"]}])";
    EXPECT_EQ(tell(situation(file, {}, "g")).remedy, "a=true ");
    // Once met, an agent that chooses would not plan for it.
    EXPECT_EQ(tell(situation(file)).remedy, "");
}

TEST(WhyNoPlan, AHeldGoalIsInTheWay) {
    const Told told = tell(situation(flags({"exposed", "won"}) + R"(
        "actions": [{"name": "charge", "effects": ["exposed = true", "won = true"]}],
        "goals": [{"name": "hide", "priority": 2, "hold": true, "conditions": ["not exposed"]},
                  {"name": "win", "conditions": ["won"]}])"));
    EXPECT_EQ(told.blamed, Names{"exposed"});
    EXPECT_TRUE(says(told.message, "`charge` undoes `not exposed`, which `hide` needs"));
}

TEST(WhyNoPlan, NothingIsWanted) {
    const Told told = tell(situation(flags({"hungry", "fed"}) + R"(
        "actions": [{"name": "eat", "effects": ["fed = true"]}],
        "goals": [{"name": "dine", "when": ["hungry"], "conditions": ["fed"]}])"));
    EXPECT_EQ(told.blamed, Names{"hungry"});
    EXPECT_EQ(told.remedy, "hungry=true ");
}

TEST(WhyNoPlan, ActionsThatAreSwitchedOffOrForbidden) {
    const Situation where = situation(robot, {{"right", "broken"}});
    const ActionId fire = where.domain.find_action("left.fire").value();
    Overlay overlay;
    Query query = where.query();
    query.overlay = &overlay;
    overlay.enable(fire, false);
    EXPECT_TRUE(says(tell(where, query).message, "`left.fire` is switched off"));
    overlay.enable(fire, true);
    overlay.set_rule(fire, [](StateView) { return std::nullopt; });
    EXPECT_TRUE(says(tell(where, query).message, "rule forbids `left.fire`"));
}

TEST(WhyNoPlan, ATargetThatIsMissingOrCannotBeTravelledTo) {
    Situation where = situation(flags({"fed"}, R"(, {"name": "pace", "type": "float", "min": 0})") + R"(
        "actions": [{"name": "graze", "effects": ["fed = true"], "target": {"kind": "point", "position": [3, 0]}}],
        "goals": [{"name": "g", "conditions": ["fed"]}], "agents": [{"name": "cow", "travel_cost": "1 / pace"}])");
    EXPECT_EQ(tell(where).blamed, Names{"pace"});
    where.places.at(0).status = Place::Status::missing;
    EXPECT_TRUE(says(tell(where).message, "`graze` has no target"));
}

TEST(WhyNoPlan, AVeryLongChainReachesItsRoot) {
    std::string facts = R"({"name": "f0", "type": "bool"})";
    std::string actions;
    for (int i = 1; i <= 6000; ++i) {
        const std::string name = 'f' + std::to_string(i);
        facts += R"(, {"type": "bool", "name": ")" + name + "\"}";
        actions.append(i > 1 ? "," : "").append(R"({"name": ")").append(name);
        actions.append(R"(", "preconditions": ["f)").append(std::to_string(i - 1));
        actions.append(R"("], "effects": [")").append(name).append(" = true\"]}");
    }
    const Situation where = situation("\"facts\": [" + facts + "], \"actions\": [" + actions +
                                      R"(], "goals": [{"name": "g", "conditions": ["f6000"]}])");
    Query query = where.query();
    query.max_nodes = 100;
    const Told told = tell(where, query);
    EXPECT_EQ(told.blamed, Names{"f0"});
    EXPECT_LT(told.message.size(), 600U);
}

TEST(WhyNoPlan, HasNothingToSayOfAGoalWithAPlanAndRefusesAForeignOne) {
    const Situation where = situation(robot);
    EXPECT_TRUE(why_no_plan(where.domain, where.query(), GoalId(0))->reasons.empty());
    EXPECT_FALSE(why_no_plan(where.domain, where.query(), GoalId(9)));
    EXPECT_FALSE(why_not(where.domain, where.query(), ActionId(99)));
}

TEST(WhyNoPlan, ASmallShortfallIsNotRoundedAway) {
    const Told told = tell(situation(R"(
        "facts": [{"name": "level", "type": "float", "min": 0, "max": 0.8}],
        "actions": [{"name": "pour", "effects": ["level += 0.09999999"]}],
        "goals": [{"name": "g", "conditions": ["level >= 0.8"]}])"));
    EXPECT_TRUE(says(told.message, "no higher than 0.79999992"));
}

TEST(WhyNoPlan, ANumberThatRunsOutIsNamedAndMended) {
    const Told told =
        tell(situation(flags({"hut", "boat"}, R"(, {"name": "logs", "type": "int", "min": 0, "initial": 5})") + R"(
        "actions": [{"name": "build", "effects": ["logs -= 4", "hut = true"]},
                    {"name": "carve", "effects": ["logs -= 4", "boat = true"]}],
        "goals": [{"name": "g", "conditions": ["hut", "boat"]}])"));
    EXPECT_TRUE(told.blamed.contains("logs"));
    EXPECT_TRUE(says(told.message, "`logs` is 5 and runs out"));
    EXPECT_EQ(told.remedy, "logs=8 ");
}

TEST(WhyNoPlan, ACostIsBlamedOnlyWhereNoPreconditionSaysTheSame) {
    const auto reasons = [](const std::string& preconditions) {
        const Situation where = situation(flags({"home"}, R"(, {"name": "wind", "type": "float", "min": 0})") +
                                          R"("goals": [{"name": "g", "conditions": ["home"]}],
            "actions": [{"name": "sail", "cost": "6 / wind", "effects": ["home = true"], "preconditions": [)" +
                                          preconditions + "]}]");
        return why_no_plan(where.domain, where.query(), GoalId(0))->reasons;
    };
    EXPECT_TRUE(says(reasons(R"("wind > 0")").back().message, "needs `wind > 0`"));
    EXPECT_TRUE(says(reasons("").back().message, "its cost"));
}

}  // namespace
}  // namespace ploy::explain
