#include <cmath>

#include "support/documents.hpp"

namespace ploy::test {
namespace {

const std::string robots = R"(
    "facts": [{"name": "ready", "type": "bool", "initial": true},
              {"name": "zone", "type": "enum", "values": ["pit", "ramp", "ready"], "initial": "ramp"},
              {"name": "aim", "type": "enum", "values": ["ramp", "sky"]},
              {"name": "bolts", "type": "int", "min": 3, "max": 9},
              {"name": "debt", "type": "int", "max": -2},
              {"name": "heat", "type": "float", "initial": 0.5},
              {"name": "hot", "type": "bool", "formula": "warmth > 1"},
              {"name": "warmth", "type": "float", "formula": "heat * bolts"}],
    "parts": [{"name": "drill", "kind": "arm", "facts": [{"name": "spin", "type": "int", "initial": 7}],
               "states": [{"name": "sharp", "above": 0.5, "stats": {"force": 3}, "enables": ["bore"]},
                          {"name": "blunt", "stats": {"force": 1}}],
               "actions": [{"name": "bore", "cost": "self.force", "effects": ["self.spin -= 1"]}]},
              {"name": "claw", "kind": "arm", "states": [{"name": "whole", "stats": {"grip": 1.5}}]}],
    "agents": [{"name": "miner", "stats": {"force": 10},
                "slots": [{"name": "left", "part": "drill"}, {"name": "right", "part": "drill"}]},
               {"name": "porter", "slots": [{"name": "left", "part": "claw"}, {"name": "tail"}]}])";

double value_in(const Domain& domain, const std::string& text, ExpressionType type = ExpressionType::number) {
    const auto expression = domain.compile(text, type);
    EXPECT_EQ(expression.error().message(), "") << text;
    return expression ? expression->evaluate(domain.initial_state()) : NAN;
}

bool true_in(const Domain& domain, const std::string& text) {
    return value_in(domain, text, ExpressionType::condition) == 1;
}

std::string problems_of(const std::string& members) { return to_string(validate(document_of(members)).diagnostics); }

TEST(Compile, EvaluatesEveryKindOfFact) {
    const Domain miner = domain_of(robots);
    EXPECT_EQ(value_in(miner, "bolts"), 3);
    EXPECT_EQ(value_in(miner, "debt"), -2);
    EXPECT_EQ(value_in(miner, "bolts / 2 + floor(-heat) * abs(debt) - max(1, 2, min(bolts, 4))"), -3.5);
    EXPECT_EQ(value_in(miner, "force + left.force + left.spin + grip"), 16 + 3 + 7);
    EXPECT_TRUE(true_in(miner, "hot and warmth == 1.5 and bolts == 3.0 and ready == hot"));
    EXPECT_EQ(miner[miner.find_fact("force").value()].type, model::FactType::integer);
    EXPECT_EQ(miner[miner.find_fact("grip").value()].type, model::FactType::real);
}

TEST(Compile, ANameBesideAnEnumIsOneOfItsValues) {
    const Domain miner = domain_of(robots);
    EXPECT_TRUE(true_in(miner, "zone == ramp and ramp == zone and zone != ready and ready"));
    EXPECT_TRUE(true_in(miner, "zone == aim and left == right"));
}

TEST(Compile, UndefinedArithmeticSpreadsUnlessLogicMakesItMoot) {
    const Domain miner = domain_of(robots);
    EXPECT_TRUE(std::isnan(value_in(miner, "min(1, bolts / grip)")));
    EXPECT_TRUE(std::isnan(value_in(miner, "bolts * 9007199254740991")));
    EXPECT_FALSE(true_in(miner, "not (bolts / grip > 1)"));
    EXPECT_TRUE(true_in(miner, "bolts / grip > 1 or ready"));
    EXPECT_TRUE(true_in(miner, "not (grip > 0 and bolts / grip > 1)"));
}

TEST(Compile, ASlotReadsSensiblyWhateverIsFitted) {
    const Domain porter = domain_of(robots, "porter");
    EXPECT_TRUE(true_in(porter, "left != blunt and left.spin == 0 and left.force == 0 and left != empty"));
    EXPECT_TRUE(true_in(porter, "right == empty and tail == empty and right != sharp"));
    EXPECT_FALSE(porter.compile("left == blnt", ExpressionType::condition));
    EXPECT_FALSE(porter.compile("tail.spin", ExpressionType::number));

    const std::string hone = robots + R"(, "actions": [{"name": "hone", "effects": ["left = sharp"]}])";
    for (const auto& [agent, verdict] :
         {std::pair("miner", Verdict::applies), std::pair("porter", Verdict::part_disabled)}) {
        const Domain domain = domain_of(hone, agent);
        State after;
        EXPECT_EQ(domain.apply(ActionId(0), domain.initial_state(), after).verdict, verdict);
    }
}

TEST(Compile, PartsBringNamedActionsThatTheirStatesEnable) {
    const Domain miner = domain_of(robots);
    const ActionId bore = miner.find_action("right.bore").value();
    State state = miner.initial_state();
    State after;
    EXPECT_EQ(miner.apply(bore, state, after).cost, 3);
    EXPECT_EQ(miner.get(after, miner.find_fact("right.spin").value()), 6);
    EXPECT_EQ(miner.get(after, miner.find_fact("left.spin").value()), 7);
    EXPECT_EQ(miner[bore].effects[0].value.text(), "right.spin -= 1");
    ASSERT_TRUE(miner.set(state, {"right", std::string("blunt")}));
    EXPECT_EQ(miner.describe(bore, miner.apply(bore, state, after)), "`right.bore` needs `right == sharp`");
}

TEST(Compile, SettingAFactChecksTheValue) {
    const Domain miner = domain_of(robots);
    State state = miner.initial_state();
    const auto refusal = [&](const char* fact, model::Literal value) {
        return miner.set(state, {fact, std::move(value)}).error().message();
    };
    EXPECT_EQ(refusal("bolts", 10.0), "`bolts` cannot be 10; use a value from 3 to 9");
    EXPECT_EQ(refusal("bolts", 3.5), "`bolts` cannot be 3.5; use a whole number");
    EXPECT_EQ(refusal("heat", double{NAN}), "`heat` cannot be nan; use a finite number");
    EXPECT_EQ(refusal("ready", 1.0), "`ready` is a bool, so it cannot be `1`; use `true` or `false`");
    EXPECT_EQ(refusal("left", std::string("blnt")), "`left` has no state `blnt`; did you mean `blunt`?");
    EXPECT_NE(refusal("hot", true).find("read-only"), std::string::npos);
    EXPECT_EQ(state, miner.initial_state());
    EXPECT_EQ(miner.fact<bool>("bolts").error().message(), "`bolts` is an int, not a bool");
}

TEST(Validate, ReportsEveryMistakeOnceWithItsPlace) {
    EXPECT_EQ(problems_of(robots), "");
    EXPECT_EQ(
        problems_of(R"json(
        "facts": [{"name": "ammo", "type": "int", "max": 2, "initial": 5}, {"name": "is armed", "type": "bool"},
                  {"name": "at", "type": "enum", "values": ["dock", "gate"]},
                  {"name": "a", "type": "int", "formula": "b + 1"}, {"name": "b", "type": "int", "formula": "a"}],
        "actions": [{"name": "go", "cost": -1, "preconditions": ["amo > 0", "ammo", "at == gaet", "att == gate", "a > 0"],
                     "effects": ["ammo = ammo / 2", "at = gate", "at = dock", "b = 1"]}],
        "goals": [{"name": "win", "perform": ["goo"]}],
        "parts": [{"name": "gun", "states": [{"name": "ok", "enables": ["fier"]}],
                   "actions": [{"name": "fire", "effects": ["self.heat += 1"]}]},
                  {"name": "spare", "states": [{"name": "ok"}], "actions": [{"name": "x", "while": ["self == okk"]}]}],
        "agents": [{"name": "bot", "slots": [{"name": "l", "part": "gun"}, {"name": "r", "part": "gun"}]}],
        "scenes": [{"name": "s", "spawns": [{"name": "red", "agent": "bto"}], "events": [{"tick": 1, "agent": "rde"}]}],
        "checks": [{"name": "c", "set": {"l": "broken"}}])json"),
        "/facts/1/name: `is armed` cannot be used in an expression; write `is_armed`\n"
        "/parts/0/states/0/enables/0: the part `gun` has no action or goal `fier`; did you mean `fire`?\n"
        "/facts/0/initial: `ammo` cannot be 5; use a value at most 2\n"
        "/facts/3/formula: the formula of `a` refers to itself through `b`; work it out from other facts\n"
        "/actions/0/preconditions/0: there is no fact, slot or stat `amo`; did you mean `ammo`?\n"
        "/actions/0/preconditions/1: a condition must be true or false, but `ammo` is an int; compare it, as in `ammo "
        "> 0`\n"
        "/actions/0/preconditions/2: `at` has no value `gaet`; did you mean `gate`?\n"
        "/actions/0/preconditions/3: there is no fact, slot or stat `att`; did you mean `at`?\n"
        "/actions/0/cost: a cost cannot be negative; use 0 or more\n"
        "/actions/0/effects/0: a value for `ammo` must be an int, but `ammo / 2` is a float; write `floor(ammo / 2)`\n"
        "/actions/0/effects/2: an earlier effect of this action writes the same fact; merge the two\n"
        "/actions/0/effects/3: `b` has a formula, so it is read-only; change the facts that it reads instead\n"
        "/parts/0/actions/0/effects/0: there is no fact, slot or stat `self.heat`; add it to `facts`\n"
        "/goals/0/perform/0: there is no action `goo`; did you mean `go`?\n"
        "/parts/1/actions/0/while/0: `self` has no value `okk`; did you mean `ok`?\n"
        "/scenes/0/spawns/0/agent: there is no agent `bto`; did you mean `bot`?\n"
        "/scenes/0/events/0/agent: this scene has no spawn `rde`; did you mean `red`?\n"
        "/checks/0/set/l: `l` has no state `broken`; use `ok`");
}

TEST(Validate, AWrongDeclarationIsNotEchoedByItsUses) {
    EXPECT_EQ(
        problems_of(R"("facts": [{"name": "at", "type": "enum"}, {"name": "lit", "type": "bool"}],
        "actions": [{"name": "go", "preconditions": ["at == shed", "arm == whole", "lit == yes"], "effects": ["lit = 1"]}],
        "agents": [{"name": "a", "slots": [{"name": "arm", "part": "pole"}]}],
        "checks": [{"name": "c", "set": {"arm": "snapped"}}])"),
        "/facts/0: the enum `at` has no values; add `values`\n"
        "/agents/0/slots/0/part: there is no part `pole` for the slot `arm`; add it to `parts`\n"
        "/actions/0/preconditions/2: there is no fact, slot or stat `yes`; did you mean `true`?\n"
        "/actions/0/effects/0: a value for `lit` must be true or false, but `1` is an int; write `true` or `false`");
}

TEST(Validate, HoldsComponentsAgainstTheRegistry) {
    Registry registry;
    registry.add({.kind = "shoot",
                  .parameters = {{.name = "range", .min = 0, .required = true},
                                 {.name = "damage", .type = ParameterType::quantity},
                                 {.name = "then", .type = ParameterType::component, .list = true}}});
    const auto document = document_of(R"("actions": [{"name": "a", "do": {"strategy": "shoot", "rnage": 1,
        "damage": "might", "then": [{"strategy": "shoot", "range": -1}, {"strategy": "shot"}]}}])");
    EXPECT_EQ(to_string(validate(document).diagnostics), "");
    EXPECT_EQ(to_string(validate(document, {.registry = &registry}).diagnostics),
              "/actions/0/do/damage: there is no fact, slot or stat `might`; add it to `facts`\n"
              "/actions/0/do/rnage: `shoot` has no parameter `rnage`; did you mean `range`?\n"
              "/actions/0/do/then/0/range: `range` cannot be -1; use at least 0\n"
              "/actions/0/do/then/1/strategy: there is no strategy `shot`; did you mean `shoot`?");
}

TEST(Validate, RefusesWhatPassesALimit) {
    model::Document wide;
    for (int i = 0; i < 10'000; ++i) wide.facts.push_back({.name = "f" + std::to_string(i)});
    EXPECT_TRUE(compile(wide));
    wide.facts.push_back({.name = "one_more"});
    EXPECT_NE(compile(wide).error().message().find("limit of 10,000 facts"), std::string::npos);

    const model::Document wrong{.actions = {{.name = "a", .preconditions = std::vector<std::string>(100'000)}}};
    const Diagnostics mistakes = validate(wrong).diagnostics;
    EXPECT_EQ(mistakes.size(), 1001U);
    EXPECT_NE(mistakes.back().message.find("over 1000 mistakes"), std::string::npos);

    const auto chain = [](int length, bool doubling) {
        model::Document document{.facts = {{.name = "f0", .type = model::FactType::integer}}};
        for (int i = 1; i <= length; ++i) {
            const std::string last = "f" + std::to_string(i - 1);
            document.facts.push_back({.name = "f" + std::to_string(i),
                                      .type = model::FactType::integer,
                                      .formula = std::string(last).append(" + ").append(doubling ? last : "1")});
        }
        return compile(document).error().message();
    };
    EXPECT_EQ(chain(60, false), "");
    EXPECT_NE(chain(5000, false).find("limit of 64 levels"), std::string::npos);
    EXPECT_NE(chain(60, true).find("limit on the size of formulas"), std::string::npos);
}

}  // namespace
}  // namespace ploy::test
