#include <string>

#include "ploy/body/builtins.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "session.hpp"

// Every key that a file may give has an effect, and one that would have none is refused or warned of.
namespace ploy::test {
namespace {

/// One agent, `me`, does an action with these further members once. A crate lies at (10, 0).
std::string errand(const std::string& members) {
    return R"("facts": [{"name": "finished", "type": "bool"}], "goals": [{"name": "finish", "conditions": ["finished"]}],
        "actions": [{"name": "go", "effects": ["finished = true"], )" +
           members + R"(}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}],
                    "objects": [{"kind": "pickup", "tag": "crate", "position": [10, 0]}]}])";
}

const std::string loose_point = R"("target": {"kind": "point", "position": [10, 0], "within": 3})";

float x_on_finishing(const std::string& members) {
    Session session(errand(members));
    EXPECT_TRUE(session.run_until(10, [&] { return session.fact("me", "finished") == 1; }));
    return session["me"].position.x;
}

std::string mistakes_doing(const std::string& strategy) { return mistakes_in(errand(R"("do": )" + strategy)); }

std::string mistakes_sensing(const std::string& sense, const std::string& type = R"("bool")") {
    return mistakes_in(R"("facts": [{"name": "x", "type": )" + type + R"(, "sense": )" + sense + "}]");
}

std::string warnings_of(const std::string& members) {
    const model::Document document = json::read_text(R"({"ploy": 1, )" + members + "}").document;
    const Registry registry = builtin_registry();
    const Validation validation = validate(document, {.registry = &registry});
    EXPECT_FALSE(has_errors(validation.diagnostics)) << to_string(validation.diagnostics);
    std::string lines;
    for (const Diagnostics& found : {check_simulation(document), explain::warnings(document, validation.domains)}) {
        for (const Diagnostic& one : found) {
            EXPECT_EQ(one.severity, Severity::warning);
            lines += one.path.pointer() + ": " + one.message + '\n';
        }
    }
    return lines;
}

TEST(Within, OnAnActionsTargetItEndsWhateverGoesThere) {
    EXPECT_NEAR(x_on_finishing(loose_point), 7, 0.2);
    for (const char* kind : {"move_to", "seek", "arrive", "pursue", "pick_up"}) {
        EXPECT_NEAR(x_on_finishing(loose_point + R"(, "do": {"strategy": ")" + kind + "\"}"), 7, 0.2) << kind;
    }
    EXPECT_NEAR(x_on_finishing(loose_point + R"(, "do": {"strategy": "priority",
        "of": [{"strategy": "avoid_obstacles"}, {"strategy": "move_to"}]})"),
                7, 0.2);
}

TEST(Within, LeftOutItLeavesTheStrategyItsOwnDefault) {
    EXPECT_NEAR(x_on_finishing(R"("target": {"kind": "point", "position": [10, 0]}, "do": {"strategy": "move_to"})"),
                10, 0.03);
}

TEST(Within, ItIsNotForAStrategyThatGoesElsewhereAfterwards) {
    EXPECT_NEAR(x_on_finishing(loose_point + R"(, "do": {"strategy": "move_to", "position": [0, 0]})"), 0, 0.03);
}

TEST(Within, ItIsRefusedWhereTheStrategyDecidesHowNearToGo) {
    for (const char* strategy :
         {R"("orbit")", R"("flee")", R"("shoot")", R"("move_to", "within": 1)", R"("seek", "endless": true)"}) {
        EXPECT_TRUE(mentions(mistakes_in(errand(loose_point + R"(, "do": {"strategy": )" + strategy + "}")),
                             "this `within` would do nothing"))
            << strategy;
    }
    EXPECT_TRUE(mentions(mistakes_in(R"("actions": [{"name": "go", "do": {"strategy": "move_to"}, )" + loose_point +
                                     R"(}, {"name": "circle", "do": {"strategy": "orbit"}, )" + loose_point + "}]"),
                         "`orbit`"));
}

TEST(Within, OnATargetThatIsAParameterItIsRefusedWithWhatToUse) {
    EXPECT_TRUE(mentions(mistakes_doing(R"({"strategy": "move_to", )" + loose_point + "}"), "to the strategy"));
    EXPECT_TRUE(mentions(mistakes_doing(R"({"strategy": "face", )" + loose_point + "}"), "remove it"));
    EXPECT_TRUE(mentions(mistakes_doing(R"({"strategy": "interpose", "protect": {"kind": "home", "within": 1}})"),
                         "only an action's own `target`"));
    EXPECT_TRUE(
        mentions(mistakes_sensing(R"({"kind": "exists", "target": {"kind": "nearest", "within": 3}})"), "use `range`"));
    EXPECT_TRUE(mentions(mistakes_sensing(R"({"kind": "health", "target": {"kind": "enemy", "within": 3}})"),
                         "the `distance` sense"));
}

TEST(Keys, FleeAndEvadeFinishBeyondADistance) {
    for (const std::string kind : {"flee", "evade"}) {
        EXPECT_NEAR(x_on_finishing(R"("do": {"position": [-1, 0], "beyond": 5, "strategy": ")" + kind + "\"}"), 4, 0.2);
    }
}

TEST(Keys, AProjectileHasARadius) {
    Session session = Session::doing(R"({"strategy": "shoot", "position": [8, 0], "radius": 0.75})");
    ASSERT_TRUE(session.run_until(2, [&] { return !session.world.shots().empty(); }));
    EXPECT_EQ(session.world.shots().front().radius, 0.75F);
}

TEST(Keys, OnlyWhatCanFlockTakesGather) {
    for (const std::string kind : {"food", "danger"}) {
        EXPECT_TRUE(mentions(mistakes_sensing(R"({"gather": true, "kind": ")" + kind + "\"}"), "`gather`"));
    }
    for (const std::string kind : {"prey", "threat"}) {
        EXPECT_TRUE(
            mentions(mistakes_in(errand(R"("target": {"gather": true, "kind": ")" + kind + "\"}")), "`gather`"));
    }
    EXPECT_EQ(mistakes_doing(R"({"strategy": "hunt_or_flee", "gather": true})"), "");
    Session pair(
        R"("facts": [{"name": "x", "type": "bool", "sense": {"kind": "intent", "is": "flock", "gather": true}}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}, {"name": "peer", "position": [5, 0]}]}])");
    pair.run(2);
    EXPECT_EQ(pair.fact("me", "x"), 1);
}

TEST(Keys, AParameterThatWouldDoNothingIsRefused) {
    const std::vector<std::pair<std::string, std::string>> strategies{
        {R"("align", "position": [1, 0])", "`position`"},
        {R"("match_velocity", "position": [1, 0])", "`position`"},
        {R"("align", "heading": 90, "target": {"kind": "enemy"})", "`heading` and `target` both"},
        {R"("match_velocity", "velocity": [1, 0], "target": {"kind": "enemy"})", "`velocity` and `target` both"},
        {R"("beam", "precision": 0.5)", "`precision` does nothing without `aim_at`"},
        {R"("boost", "effect": {"name": "dash", "scale": 2})", "`scale` does nothing without `stats`"},
        {R"("boost", "effect": {"name": "dash", "add": 2})", "`add` does nothing without `stats`"}};
    for (const auto& [strategy, message] : strategies) {
        EXPECT_TRUE(mentions(mistakes_doing(R"({"strategy": )" + strategy + "}"), message));
    }
    EXPECT_TRUE(mentions(mistakes_sensing(R"({"kind": "exists", "position": [1, 0]})"), "`position`"));
    EXPECT_TRUE(mentions(mistakes_sensing(R"({"kind": "intent", "is": "flock"})"), "unless `gather`"));
    EXPECT_TRUE(
        mentions(mistakes_sensing(R"({"kind": "intent", "is": "hunt"})", R"("enum", "values": ["none", "hunt"])"),
                 "`is` is for a bool"));
}

TEST(Keys, ABoxAndARoomHaveNoHeight) {
    for (const std::string kind : {"box", "room"}) {
        EXPECT_TRUE(mentions(
            mistakes_in(R"("scenes": [{"name": "s", "objects": [{"size": [4, 4, 2], "kind": ")" + kind + "\"}]}]"),
            "remove the third number"));
    }
}

TEST(Keys, AnEventMayNotNameBothAnActionAndAGoal) {
    const auto mistakes_of = [](const std::string& goal, const std::string& change) {
        return mistakes_in(R"("actions": [{"name": "rest"}], "goals": [{"name": ")" + goal +
                           R"(", "perform": ["rest"]}],
            "scenes": [{"name": "s", "spawns": [{"name": "me"}], "events": [{"tick": 1, "agent": "me", )" +
                           change + "}]}]");
    };
    for (const char* change : {R"("add": ["rest"])", R"("remove": ["rest"])", R"("enable": ["rest"])",
                               R"("disable": ["rest"])", R"("reweight": {"rest": 2})"}) {
        EXPECT_TRUE(mentions(mistakes_of("rest", change), "`rest` names both an action and a goal")) << change;
        EXPECT_EQ(mistakes_of("be rested", change), "");
    }
    EXPECT_EQ(mistakes_of("rest", R"("request": "rest")").find("both"), std::string::npos);
}

TEST(Keys, AReweightReplacesTheOneBefore) {
    const auto goal_after = [](const std::string& second) {
        Session session(R"("actions": [{"name": "a"}, {"name": "b"}],
            "goals": [{"name": "low", "priority": 1, "perform": ["a"]}, {"name": "high", "priority": 5, "perform": ["b"]}],
            "scenes": [{"name": "s", "spawns": [{"name": "me"}], "events": [
                {"tick": 1, "agent": "me", "reweight": {"low": 10}},
                {"tick": 5, "agent": "me", "reweight": {"low": )" +
                        second + "}}]}]");
        session.run(20);
        return std::string(session.lines({{"event", "plan"}}).back()["goal"].text());
    };
    EXPECT_EQ(goal_after("1"), "high");
    EXPECT_EQ(goal_after("6"), "low");
}

TEST(BodyStats, ANumberWithTheNameOfOneStandsInForItAndSoIsUsed) {
    Session session(R"("facts": [{"name": "radius", "type": "float", "initial": 2}])");
    session.run(1);
    EXPECT_EQ(session["agent"].radius, 2);
    for (const body::StatSpec& stat : body::stat_specs()) {
        const std::string fact = R"("facts": [{"name": ")" + std::string(stat.name) + R"(", "type": )";
        EXPECT_EQ(warnings_of(fact + R"("int"}])"), "");
        EXPECT_EQ(warnings_of(fact + R"("float"}])"), "");
        EXPECT_TRUE(mentions(warnings_of(fact + R"("bool"}])"), "never used"));
    }
    EXPECT_TRUE(mentions(warnings_of(R"("facts": [{"name": "power", "type": "int"}])"), "never used"));
}

TEST(BodyStats, AnAgentThatStartsBelowZeroIsWarnedOf) {
    EXPECT_EQ(warnings_of(R"("parts": [{"name": "plate", "states": [{"name": "whole", "stats": {"armour": 3}}]}],
        "agents": [{"name": "a", "slots": [{"name": "chest", "part": "plate"}],
                    "stats": {"max_speed": -2, "armour": -1, "rank": -1, "charm": -1}}])"),
              "/agents/0/stats/max_speed: `max_speed` starts at -2, which a body takes for 0; use 0 or more\n");
}

TEST(BodyStats, AnUnreadStatThatIsSpeltNearlyLikeOneIsWarnedOf) {
    const std::string plate = R"("parts": [{"name": "plate", "states": [{"name": "whole", "stats": {"armor": 1}}]}],
        "agents": [{"name": "a", "slots": [{"name": "chest", "part": "plate"}], )";
    EXPECT_EQ(warnings_of(plate + R"("stats": {"max_sped": 2, "radius": 1, "charm": 3}}])"),
              "/parts/0/states/0/stats/armor: nothing reads the stat `armor`; did you mean `armour`?\n"
              "/agents/0/stats/max_sped: nothing reads the stat `max_sped`; did you mean `max_speed`?\n");
    EXPECT_EQ(warnings_of(plate + R"("idle": {"strategy": "wander", "speed": "4 - armor"}}])"), "");
    EXPECT_EQ(warnings_of(plate + R"("idle": {"strategy": "wander", "speed": "4 - chest.armor"}}])"), "");
}

}  // namespace
}  // namespace ploy::test
