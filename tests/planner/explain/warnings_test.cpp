#include "ploy/explain/warnings.hpp"

#include "fixture.hpp"

namespace ploy::explain {
namespace {

using Expected = std::vector<std::pair<std::string, std::string>>;

/// Each expected warning is a path and some of its words.
void expect_warnings(const std::string& members, const Expected& expected) {
    const json::LoadedFile file = load(members);
    Diagnostics found = warnings(file.document, file.domains);
    file.source.locate(found);
    ASSERT_EQ(found.size(), expected.size()) << to_string(found);
    for (std::size_t i = 0; i < found.size(); ++i) {
        EXPECT_EQ(found[i].severity, Severity::warning);
        EXPECT_EQ(found[i].path.pointer(), expected[i].first);
        EXPECT_TRUE(says(found[i].message, expected[i].second));
    }
}

TEST(Warnings, EachKind) {
    expect_warnings(R"(
        "facts": [{"name": "spare", "type": "bool"}, {"name": "key", "type": "bool"}, {"name": "open", "type": "bool"},
                  {"name": "sung", "type": "bool"}, {"name": "n", "type": "int", "min": 0, "max": 500}],
        "actions": [{"name": "unlock", "preconditions": ["key"], "effects": ["open = true"]},
                    {"name": "sing", "effects": ["sung = true"]},
                    {"name": "count", "effects": ["n += 1"]},
                    {"name": "kick", "preconditions": ["n > 300", "n <= 200"], "effects": ["open = true"]}],
        "goals": [{"name": "in", "conditions": ["open"]}, {"name": "huge", "conditions": ["n > 500"]}],
        "parts": [{"name": "arm", "states": [{"name": "ok"}], "facts": [{"name": "heat", "type": "int"}],
                   "actions": [{"name": "push", "effects": ["open = true"]}]}])",
                    {{"/facts/0/name", "`spare` is never used"},
                     {"/actions/0/preconditions/0", "nothing can make `key` true"},
                     {"/actions/1/name", "serves no goal"},
                     {"/actions/3/preconditions/1", "contradict"},
                     {"/goals/1/conditions/0", "whatever values"},
                     {"/parts/0/facts/0/name", "`heat` is never used"},
                     {"/parts/0/actions/0/name", "no state of `arm` enables `push`"}});
}

TEST(Warnings, NoneForFactsThatSomethingElseSets) {
    expect_warnings(R"(
        "facts": [{"name": "seen", "type": "bool", "source": "sense"}, {"name": "hour", "type": "float", "source": "game"},
                  {"name": "armed", "type": "bool"}, {"name": "aim", "type": "float"}, {"name": "done", "type": "bool"}],
        "actions": [{"name": "shoot", "preconditions": ["seen", "hour > 0.25", "hour < 0.26", "armed"],
                     "effects": ["done = true"], "do": {"strategy": "fire", "spread": "2 * aim"}}],
        "goals": [{"name": "g", "conditions": ["done"]}],
        "checks": [{"name": "c", "set": {"armed": true}}])",
                    {});
}

TEST(Warnings, NoneForWhatDamageBrings) {
    // With scrap to be had, `mend` applies once damage has broken the legs.
    expect_warnings(robot + R"(, "checks": [{"name": "c", "set": {"scrap": 2}}])", {{"/actions/2/name", "`wave`"}});
}

TEST(Warnings, ASharedItemIsFineIfOneAgentCanUseIt) {
    const std::string shared = R"(
        "facts": [{"name": "lit", "type": "bool"}, {"name": "warm", "type": "bool"}],
        "actions": [{"name": "light", "effects": ["lit = true"]},
                    {"name": "bask", "preconditions": ["lit"], "effects": ["warm = true"]}],
        "goals": [{"name": "g", "conditions": ["warm"]}],
        "agents": [{"name": "cat", "actions": ["bask"]})";
    expect_warnings(shared + R"(, {"name": "owner"}])", {});
    expect_warnings(shared + "]", {{"/actions/1/preconditions/0", "`lit`"}, {"/goals/0/conditions/0", "`warm`"}});
}

TEST(Warnings, NoneForWhatASceneBrings) {
    expect_warnings(R"(
        "facts": [{"name": "lit", "type": "bool"}],
        "actions": [{"name": "light", "effects": ["lit = true"]}, {"name": "purr"}],
        "goals": [{"name": "g", "conditions": ["lit"]}],
        "agents": [{"name": "cat", "actions": ["purr"]}],
        "scenes": [{"name": "s", "spawns": [{"name": "c"}],
                    "events": [{"tick": 1, "agent": "c", "add": ["light"], "request": "purr"}]}])",
                    {});
}

TEST(Warnings, AnActionThatIsPerformedOrListedServes) {
    expect_warnings(R"("actions": [{"name": "roam"}], "goals": [{"name": "g", "perform": ["roam"]}])", {});
    expect_warnings(R"("actions": [{"name": "roam"}], "agents": [{"name": "a", "controller": {"kind": "player"}}])",
                    {});
}

TEST(Warnings, AValueThatIsSkippedIsNotOneThatIsTooFar) {
    expect_warnings(R"(
        "facts": [{"name": "rung", "type": "int", "min": 0, "max": 7}],
        "actions": [{"name": "leap", "effects": ["rung += 3"]}],
        "goals": [{"name": "mid", "conditions": ["rung == 4"]}, {"name": "top", "conditions": ["rung == 7"]},
                  {"name": "up", "conditions": ["rung > 0"]}])",
                    {{"/goals/0/conditions/0", "`leap` can only skip over"}, {"/goals/1/conditions/0", "far enough"}});
}

TEST(Warnings, AContradictionIsNamedAndTheEffectIsNotBlamed) {
    expect_warnings(R"(
        "facts": [{"name": "tide", "type": "int", "min": 0, "max": 4}, {"name": "over", "type": "bool"}],
        "actions": [{"name": "swim", "effects": ["over = true"]},
                    {"name": "wade", "preconditions": ["tide > 3", "tide < 2"], "effects": ["over = true"]}],
        "goals": [{"name": "g", "conditions": ["over"]}])",
                    {{"/actions/1/preconditions/0", "nothing can make"},
                     {"/actions/1/preconditions/1", "`tide > 3` and `tide < 2` contradict"}});
}

TEST(Warnings, WhatPreparesForAnImpossibleActionIsNotBlamed) {
    expect_warnings(R"(
        "facts": [{"name": "oil", "type": "int", "min": 0, "max": 1}, {"name": "lit", "type": "bool"},
                  {"name": "can", "type": "bool"}, {"name": "sung", "type": "bool"}],
        "actions": [{"name": "fetch", "effects": ["can = true"]}, {"name": "sing", "effects": ["sung = true"]},
                    {"name": "fill", "preconditions": ["can"], "effects": ["oil += 1"]},
                    {"name": "light", "effects": ["oil -= 2", "lit = true"]}],
        "goals": [{"name": "g", "conditions": ["lit"]}])",
                    {{"/actions/1/name", "`sing` serves no goal"},
                     {"/actions/3/name", "`light` can never run"},
                     {"/goals/0/conditions/0", "nothing can make `lit` true"}});
}

TEST(Warnings, AFirstStateThatNoDamageLeavesStanding) {
    expect_warnings(R"("parts": [
        {"name": "glass", "health": 50, "states": [{"name": "whole"}, {"name": "broken"}]},
        {"name": "tile", "states": [{"name": "whole"}, {"name": "chipped", "above": 0}, {"name": "broken"}]},
        {"name": "plate", "health": 50, "states": [{"name": "whole", "above": 0}, {"name": "broken"}]},
        {"name": "rock", "health": 50, "states": [{"name": "whole"}]},
        {"name": "switch", "states": [{"name": "on"}, {"name": "off"}]}])",
                    {{"/parts/0/states/0/name", "the least damage takes `glass` out of `whole`"},
                     {"/parts/1/states/0/name", "give that state an `above`"}});
}

TEST(Warnings, ATimeoutThatComesBeforeTheDurationIsOver) {
    expect_warnings(R"(
        "actions": [{"name": "rush", "duration": 3, "timeout": 1}, {"name": "rest", "duration": 3, "timeout": 4}],
        "goals": [{"name": "g", "perform": ["rush", "rest"]}])",
                    {{"/actions/0/timeout", "`rush` times out before its `duration` of 3 s"}});
}

TEST(Warnings, AFactIsUsedWhereverItIsNamed) {
    const std::string declared = R"("facts": [{"name": "lit", "type": "bool"}],
        "parts": [{"name": "lamp", "states": [{"name": "ok"}], "facts": [{"name": "hot", "type": "bool"}]}],
        "agents": [{"name": "a", "slots": [{"name": "arm", "part": "lamp"}]}], )";
    const std::string set = R"("set": {"lit": true, "arm.hot": true})";
    const std::string events = R"("events": [{"tick": 1, "agent": "me", )" + set + "}]";
    const std::string scene = R"("scenes": [{"name": "s", "spawns": [{"name": "me"}]}])";
    const std::string scene_check = scene + R"(, "checks": [{"name": "c", "scene": "s", )";
    expect_warnings(declared + scene, {{"/facts/0/name", "never used"}, {"/parts/0/facts/0/name", "never used"}});
    for (const std::string& use :
         {R"("checks": [{"name": "c", )" + set + "}]",
          R"("scenes": [{"name": "s", "spawns": [{"name": "me", )" + set + "}]}]",
          R"("scenes": [{"name": "s", "spawns": [{"name": "me"}], )" + events + "}]",
          scene_check + events + R"(, "asserts": [{"agent": "me", "is": "without_plan"}]}])",
          scene_check + R"("asserts": [{"agent": "me", "holds": "lit or arm.hot"}]}])",
          std::string(R"("editor": {"breakpoints": [{"on": "condition", "subject": "lit or arm.hot"}]})")}) {
        SCOPED_TRACE(use);
        expect_warnings(declared + use, {});
    }
}

}  // namespace
}  // namespace ploy::explain
