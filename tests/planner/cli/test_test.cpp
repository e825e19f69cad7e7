#include <filesystem>

#include "command_fixture.hpp"

namespace ploy::cli {
namespace {

class TestCommand : public CommandTest {};

constexpr const char* slow_cook = R"({"ploy": 1,
"facts": [{"name": "fed", "type": "bool"}],
"actions": [{"name": "cook <&>", "effects": ["fed = true"], "duration": 2}],
"goals": [{"name": "eat", "conditions": ["fed"]}],
"scenes": [{"name": "kitchen", "duration": 4, "spawns": [{"name": "chef"}]}],
"checks": [{"name": "cheap", "expect": {"cost": 1}},
           {"name": "quick", "scene": "kitchen", "seed": 7, "asserts": [
               {"agent": "chef", "holds": "fed"},
               {"agent": "chef", "finishes": "cook <&>", "before": 1}]}]})";

TEST_F(TestCommand, AFailedSceneCheckIsToldInEveryForm) {
    write("cook.json", slow_cook);
    const Outcome told = ploy("test cook.json --junit out.xml");
    EXPECT_EQ(told.status, 1);
    EXPECT_TRUE(
        has(told.out,
            "cook.json:9:16: `quick` failed: on seed 7, expected that `chef` finishes `cook <&>` in the first "
            "1 s, but by 1 s `chef` finishes nothing; it comes true only at 2 s\ncook.json: 1 passed, 1 failed"));
    EXPECT_TRUE(has(read("out.xml"), R"(tests="2" failures="1")"));
    EXPECT_TRUE(has(read("out.xml"), "cook.json:9: on seed 7, expected that `chef` finishes `cook &lt;&amp;&gt;`"));

    const Value check = ploy("test cook.json --json").json()["checks"].items().at(1);
    EXPECT_EQ(check["seed"], Value(7));
    EXPECT_EQ(json::write_value(check["mismatches"], json::Layout::one_line),
              R"([{"assertion": 1, "agent": "chef", "ticks": 60}])");
}

TEST_F(TestCommand, MismatchesHaveTheTypesThatPlanGives) {
    write("cook.json", R"({"ploy": 1, "facts": [{"name": "fed", "type": "bool"}, {"name": "fire", "type": "bool"}],
        "actions": [{"name": "cook", "cost": 2.5, "preconditions": ["fire"], "effects": ["fed = true"]}],
        "goals": [{"name": "eat", "conditions": ["fed"]}, {"name": "rest", "when": ["false"], "conditions": ["fed"]}],
        "checks": [{"name": "a", "set": {"fire": true}, "expect": {"goal": "rest", "cost": 3, "steps": []}},
                   {"name": "b", "expect": {"cost": 3}},
                   {"name": "c", "expect": {"status": "no_plan", "cost": 3}}]})");
    const Outcome run = ploy("test cook.json --json");
    ASSERT_EQ(run.status, 1) << run.err;
    const Value result = run.json();
    std::string lines;
    for (const Value& check : result["checks"].items()) {
        for (const Value& one : check["mismatches"].items())
            lines += '\n' + json::write_value(one, json::Layout::one_line);
    }
    EXPECT_EQ(lines, R"(
{"key": "goal", "expected": "rest", "actual": "eat"}
{"key": "cost", "expected": 3, "actual": 2.5}
{"key": "steps", "expected": [], "actual": ["cook"]}
{"key": "status", "expected": "found", "actual": "no_plan"}
{"key": "cost", "expected": 3, "actual": null})");
}

TEST_F(TestCommand, JsonCountsTheErrorsOfFilesThatDoNotLoad) {
    write("cook.json", slow_cook);
    write("bad.json", R"({"ploy": 1, "gaols": [], "fcats": []})");
    EXPECT_EQ(ploy("test cook.json --json").json()["errors"], Value(0));
    for (const std::string command : {"test", "check"}) {
        EXPECT_EQ(ploy(command + " bad.json absent.json cook.json --json").json()["errors"], Value(3)) << command;
    }
}

TEST_F(TestCommand, BenchLeavesSceneChecksOut) {
    write("cook.json", slow_cook);
    EXPECT_EQ(ploy("bench cook.json --json").json()["checks"].items().size(), 1U);
}

TEST_F(TestCommand, ASceneThatCannotRunIsBadInput) {
    write("buried.json", R"({"ploy": 1,
        "scenes": [{"name": "s", "spawns": [{"name": "a"}], "objects": [{"kind": "box", "size": [4, 4]}]}],
        "checks": [{"name": "c", "scene": "s", "asserts": [{"agent": "a", "at": [0, 0]}]}]})");
    const Outcome run = ploy("test buried.json");
    EXPECT_EQ(run.status, 2);
    EXPECT_TRUE(has(run.err, "buried.json:2:"));
    EXPECT_EQ(ploy("test buried.json --json").json()["errors"], Value(1));
}

TEST_F(TestCommand, EverySampleHasChecksAndPassesThem) {
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::absolute("samples"))) {
        if (!entry.path().string().ends_with(".ploy.json")) continue;
        const Outcome run = ploy("test --json '" + entry.path().string() + "'");
        EXPECT_EQ(run.status, 0) << run.out << run.err;
        EXPECT_GE(run.json()["passed"].number(), 2) << entry.path();
    }
}

}  // namespace
}  // namespace ploy::cli
