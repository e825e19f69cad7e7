#include "planner/cli/command_fixture.hpp"

namespace ploy::cli {
namespace {

constexpr std::string_view porter = R"({"ploy": 1,
"facts": [{"name": "at", "type": "enum", "values": ["dock", "门"]}, {"name": "load", "type": "int", "min": -1, "max": 4, "initial": 2},
          {"name": "done", "type": "bool"}],
"actions": [{"name": "walk", "cost": "5 / load", "effects": ["at = 门"], "target": {"kind": "point", "position": [3, 4]}},
            {"name": "fly", "cost": 20, "effects": ["at = 门"]}],
"goals": [{"name": "deliver", "conditions": ["done"]}],
"parts": [{"name": "claw", "states": [{"name": "intact", "above": 0, "enables": ["drop"]}, {"name": "broken"}],
           "actions": [{"name": "drop", "preconditions": ["at == 门"], "effects": ["done = true"]}]}],
"agents": [{"name": "porter", "slots": [{"name": "arm", "part": "claw"}]}],
"checks": [{"name": "usual", "goal": "deliver", "expect": {"cost": 8.5}},
           {"name": "armless", "set": {"arm": "broken"}, "expect": {"status": "no_plan"}}]})";

class Command : public CommandTest {
protected:
    void SetUp() override { write("é.json", porter); }
};

TEST_F(Command, PlanShowsCostsAndChanges) {
    const Outcome run = ploy("plan é.json");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_TRUE(has(run.out, "Plan for `deliver`: 2 steps, cost 8.5"));
    EXPECT_TRUE(
        has(run.out, "  1  walk       7.5    7.5  at dock -> 门 (travel costs 5)\n  2  arm.drop     1    8.5  done\n"));
}

TEST_F(Command, PlanHasThreeAnswers) {
    const Value found = ploy("plan --set at=门 é.json --json --agent porter --weight 1.5").json();
    EXPECT_EQ(found["status"], Value("found"));
    EXPECT_EQ(found["goal"], Value("deliver"));
    EXPECT_EQ(found["cost"], Value(1));
    EXPECT_EQ(found["steps"], Value(Value::List{"arm.drop"}));
    EXPECT_EQ(ploy("plan é.json --json --goal deliver --set done=true").json()["cost"], Value(0));

    const Outcome none = ploy("plan é.json --json --set load=1 --set arm=broken");
    EXPECT_EQ(none.status, 1);
    EXPECT_EQ(none.json()["status"], Value("no_plan"));
    const Outcome spent = ploy("plan é.json --json --max-nodes 1");
    EXPECT_EQ(spent.status, 3);
    EXPECT_EQ(spent.json()["status"], Value("out_of_budget"));
}

TEST_F(Command, PlanWarnsOfBadArithmetic) {
    const Outcome zero = ploy("plan é.json --json --set load=0");
    EXPECT_EQ(zero.json()["cost"], Value(21));
    EXPECT_TRUE(has(zero.err, "é.json:4:38: warning: "));
    EXPECT_TRUE(has(zero.err, "divides by zero"));
    EXPECT_TRUE(has(ploy("plan é.json --set load=-1").err, "negative"));
}

TEST_F(Command, BadUsageNamesTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "Commands:"},
        {"pln é.json", "did you mean `plan`"},
        {"plan", "FILE"},
        {"plan none.json", "none.json: there is no such file"},
        {"plan é.json é.json", "one file"},
        {"plan é.json --gaol x", "did you mean `--goal`"},
        {"plan é.json --goal delivr", "did you mean `deliver`"},
        {"plan é.json --agent portr", "did you mean `porter`"},
        {"plan é.json --set Load=1", "did you mean `load`"},
        {"plan é.json --set load=9", "--set load=9: "},
        {"plan é.json --set load", "FACT=VALUE"},
        {"plan é.json --set load=1 load=2", "`load=2`; each fact needs a `--set` of its own"},
        {"plan é.json --max-nodes -1", "whole number"},
        {"plan é.json --weight 0.5", "from 1 up"},
        {"explain é.json --why-not flyy", "did you mean `fly`"},
        {"format é.json --write --check", "not both"},
        {"format é.json --check --json", "no JSON output"},
        {"format é.json --write --json", "no JSON output"},
        {"test --junit é.json é.json", "overwrite"},
        {"format é.json >/dev/full", "cannot write"},
    };
    for (const auto& [arguments, words] : cases) {
        const Outcome run = ploy(arguments);
        EXPECT_EQ(run.status, 2) << arguments;
        EXPECT_EQ(run.out, "") << arguments;
        EXPECT_TRUE(has(run.err, words)) << arguments;
    }
}

TEST_F(Command, EachHasHelp) {
    for (const std::string name : {"plan", "explain", "check", "test", "format", "bench"}) {
        const Outcome run = ploy(name + " --help");
        EXPECT_EQ(run.status, 0);
        EXPECT_TRUE(has(run.out, "  ploy " + name + ' '));
        EXPECT_EQ(ploy("help " + name).out, run.out);
    }
}

TEST_F(Command, CheckTellsErrorsFromWarnings) {
    write("warn.json", R"({"ploy": 1, "facts": [{"name": "spare", "type": "bool"}]})");
    write("bad.json", "{\"ploy\": 1,\n \"gaols\": []}");
    EXPECT_EQ(ploy("check --strict é.json").status, 0);
    EXPECT_EQ(ploy("check warn.json").status, 0);
    EXPECT_EQ(ploy("check --strict warn.json").status, 1);

    const Outcome run = ploy("check bad.json warn.json é.json --json");
    EXPECT_EQ(run.status, 2);
    EXPECT_TRUE(run.err.starts_with("bad.json:2:2: unknown key `gaols`")) << run.err;
    EXPECT_EQ(run.json()["errors"], Value(1));
    EXPECT_EQ(run.json()["diagnostics"].items().at(1)["path"], Value("/facts/0/name"));
}

TEST_F(Command, AManifestAddsAGamesStrategies) {
    write("game.json", R"({"ploy": 1, "actions": [{"name": "a", "do": {"strategy": "juggle", "balls": 3}}]})");
    write("three.json",
          R"({"ploy": 1, "strategies": [{"name": "juggle", "parameters": [{"name": "balls", "type": "integer"}]}]})");
    write("none.json", R"({"ploy": 1, "strategies": [{"name": "juggle"}]})");
    EXPECT_EQ(ploy("check game.json").status, 2);
    EXPECT_EQ(ploy("check --manifest three.json game.json").status, 0);
    EXPECT_TRUE(has(ploy("check game.json --manifest none.json").err, "`balls`"));
}

TEST_F(Command, OnlyTheEditorFollowsAFilesOwnManifest) {
    write("game.json", R"({"ploy": 1, "editor": {"manifest": "own.json"},
                           "actions": [{"name": "a", "do": {"strategy": "juggle"}}]})");
    write("own.json", R"({"ploy": 1, "strategies": [{"name": "juggle"}]})");
    EXPECT_TRUE(has(ploy("check game.json").err, "there is no strategy `juggle`"));
    EXPECT_EQ(ploy("check game.json --manifest own.json").status, 0);
}

TEST_F(Command, TestReportsFailuresAndWritesJUnit) {
    EXPECT_EQ(ploy("test é.json").out, "é.json: 2 passed, 0 failed\n");
    EXPECT_EQ(ploy("test é.json --max-nodes 1").status, 3);

    std::string wrong(porter);
    wrong.replace(wrong.find("8.5"), 3, "7");
    wrong.replace(wrong.find("usual"), 5, R"(<a> & \"b\"\u0001)");
    write("wrong.json", wrong);
    const Outcome run = ploy("test wrong.json é.json --junit out.xml");
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(has(run.out, "wrong.json:10:12: "));
    EXPECT_TRUE(has(run.out, "expected cost 7, got 8.5"));
    EXPECT_TRUE(has(run.out, "\n3 passed, 1 failed\n"));
    EXPECT_TRUE(has(read("out.xml"), R"(<testsuite name="wrong.json" tests="2" failures="1" errors="0">)"));
    EXPECT_TRUE(has(read("out.xml"), R"(name='&lt;a&gt; &amp; "b" ')"));

    EXPECT_EQ(ploy("test none.json é.json --junit out.xml").status, 2);
    EXPECT_TRUE(has(read("out.xml"), "<error "));
}

TEST_F(Command, TablesLineUpWideCharacters) {
    write("wide.json", R"({"ploy": 1, "facts": [{"name": "a", "type": "bool"}, {"name": "b", "type": "bool"}],
        "actions": [{"name": "开门！", "effects": ["a = true"]},
                    {"name": "clé", "preconditions": ["a"], "effects": ["b = true"]}],
        "goals": [{"name": "g", "conditions": ["b"]}]})");
    EXPECT_TRUE(has(ploy("plan wide.json").out, "  1  开门！     1      1  a\n  2  clé        1      2  b\n"));
}

TEST_F(Command, FormatPrintsChecksAndWrites) {
    const std::string canonical = ploy("format é.json").out;
    EXPECT_EQ(ploy("format é.json --json").out, canonical);
    EXPECT_EQ(ploy("format --check é.json").status, 1);
    EXPECT_EQ(read("é.json"), porter);
    EXPECT_EQ(ploy("format --write é.json").status, 0);
    EXPECT_EQ(read("é.json"), canonical);
    EXPECT_EQ(ploy("format --check é.json").status, 0);
}

TEST_F(Command, FormatLosesNothingUnasked) {
    for (const std::string text : {"{\"ploy\": 1} // mine", R"({"ploy": 1, "mine": 2})"}) {
        write("a.json", text);
        EXPECT_EQ(ploy("format --write a.json").status, 2);
        EXPECT_EQ(read("a.json"), text);
    }
    write("a.json", "{\"ploy\": 1} // mine");
    EXPECT_TRUE(has(ploy("format a.json").err, "comments"));
    EXPECT_EQ(ploy("format --write --drop-comments a.json").status, 0);
    EXPECT_EQ(read("a.json"), "{\n  \"ploy\": 1\n}\n");
}

TEST_F(Command, BenchTimesEachCheck) {
    const Value report = ploy("bench é.json --json").json();
    EXPECT_GT(report["load_ms"].number(), 0);
    ASSERT_EQ(report["checks"].items().size(), 2U);
    EXPECT_EQ(report["checks"].items()[0]["cost"], Value(8.5));
    EXPECT_EQ(report["checks"].items()[1]["status"], Value("no_plan"));
    for (const Value& check : report["checks"].items()) EXPECT_GT(check["micros"].number(), 0);
}

TEST_F(Command, BenchTimesASceneByKindAndPhase) {
    write("sky.json", R"({"ploy": 1, "agents": [{"name": "boid", "idle": {"strategy": "flock"}}],
        "scenes": [{"name": "sky", "spawns": [{"name": "all", "count": 50}]}]})");
    const Value report = ploy("bench sky.json --scene sky --ticks 5 --threads 2 --json").json();
    EXPECT_GE(report["slowest_ms"].number(), report["mean_ms"].number());
    const Value& boids = report["kinds"].items().at(1);
    EXPECT_EQ(boids["kind"], Value("boid"));
    EXPECT_EQ(boids["agents"], Value(50));
    EXPECT_GT(boids["micros"]["move"].number(), 0);
    EXPECT_EQ(boids["micros"]["search"].number(), 0);
    EXPECT_TRUE(has(ploy("bench sky.json --ticks 5").out, "5 ticks on 1 thread"));
    EXPECT_TRUE(has(ploy("bench sky.json --scene sea").err, "`sea`"));
}

TEST_F(Command, ExplainNamesBlockersAndARemedyThatWorks) {
    const Outcome run = ploy("explain é.json --set arm=broken --json");
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(run.json()["blockers"].items().at(0)["fact"], Value("arm"));
    EXPECT_EQ(run.json()["failures"].items().at(0)["remedy"]["set"]["arm"], Value("intact"));
    EXPECT_TRUE(has(ploy("explain é.json --set arm=broken").out, "gives a plan: --set arm=intact\n"));
    EXPECT_EQ(ploy("explain é.json --json").json()["blockers"], Value(Value::List{}));
}

TEST_F(Command, ExplainWeighsAnActionAndDamage) {
    EXPECT_TRUE(has(ploy("explain é.json --why-not fly").out, "`fly` is dearer by 12.5"));
    EXPECT_TRUE(has(ploy("explain é.json --damage").out, "arm broken  deliver  lost"));
    const Value both = ploy("explain é.json --why-not fly --damage --json").json();
    EXPECT_EQ(both["why_not"]["extra_cost"], Value(12.5));
    EXPECT_EQ(both["damage"]["cases"].items().at(0)["goals"].items().at(0)["impact"], Value("lost"));
}

}  // namespace
}  // namespace ploy::cli
