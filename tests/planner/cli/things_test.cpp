#include "command_fixture.hpp"

namespace ploy::cli {
namespace {

class Den : public CommandTest {
protected:
    void SetUp() override {
        write("den.json", R"({"ploy": 1,
            "facts": [{"name": "shots", "type": "int", "min": 0, "max": 3}],
            "thing_types": [
                {"name": "crate", "facts": [{"name": "shots", "type": "int", "min": 0, "max": 9}],
                 "actions": [{"name": "loot", "effects": ["self.shots -= 1", "shots += 1"]}]},
                {"name": "wolf", "facts": [{"name": "alive", "type": "bool", "initial": true}],
                 "actions": [{"name": "shoot", "travel": false, "effects": ["self.alive = false", "shots -= 1"]}],
                 "goals": [{"name": "kill", "conditions": ["not self.alive"]}]}],
            "agents": [{"name": "hunter"}, {"name": "fool", "knows": ["wolf"]}],
            "scenes": [{"name": "den", "things": [
                {"name": "near", "type": "crate", "position": [3, 0], "set": {"shots": 1}},
                {"name": "far", "type": "crate", "position": [9, 0], "set": {"shots": 1}},
                {"name": "grey", "type": "wolf", "count": 30}]}]})");
    }
};

TEST_F(Den, WithoutASceneTheCommandSaysSo) {
    for (const std::string command : {"plan", "explain"}) {
        const Outcome run = ploy(command + " den.json");
        EXPECT_EQ(run.status, 1);
        EXPECT_TRUE(has(run.out, "there are no things here without --in SCENE. Try `den`."));
    }
}

TEST_F(Den, NoPlanNamesTheGoalsOfThingsAndItsRemedyCanBeTyped) {
    const std::string empty = " den.json --in den --set near.shots=0 --set far.shots=0";
    EXPECT_TRUE(has(ploy("plan" + empty).out, "No plan for `grey#1.kill`, `grey#2.kill`"));
    EXPECT_TRUE(has(ploy("explain" + empty).out, "25 more: no plan"));
    const Value answer = ploy("explain --json" + empty).json();
    EXPECT_EQ(answer["goals"].items().at(4)["more"].number(), 25);
    EXPECT_EQ(answer["blockers"].items().at(0)["fact"].text(), "crate.shots");
    EXPECT_EQ(answer["failures"].items().at(0)["goal"].text(), "grey#1.kill");
    EXPECT_EQ(answer["failures"].items().at(0)["remedy"]["set"].members().size(), 1U);
    const std::string text = ploy("explain" + empty).out;
    const std::size_t remedy = text.find(" --set ");
    EXPECT_EQ(ploy("plan" + empty + text.substr(remedy, text.find('\n', remedy) - remedy)).status, 0);
}

TEST_F(Den, WhyNotTakesAThingOrItsAction) {
    for (const std::string name : {"far", "far.loot"}) {
        const Value answer =
            ploy("explain den.json --in den --position 1,0 --json --why-not " + name).json()["why_not"];
        EXPECT_EQ(answer["action"].text(), "far.loot");
        EXPECT_EQ(answer["thing"].text(), "far");
        EXPECT_EQ(answer["extra_travel"].number(), 6);
        EXPECT_EQ(answer["alternative"]["steps"].items().at(0).text(), "far.loot");
        EXPECT_TRUE(has(ploy("explain den.json --in den --agent fool --why-not " + name).out,
                        "its `knows` leaves out `crate`"));
    }
    EXPECT_TRUE(has(ploy("explain den.json --in den --why-not crate.loot").out, "is in the plan, as step 1"));
}

TEST_F(Den, BadArgumentsAreRefusedWithTheirCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--in dem", "--in: there is no scene `dem`"},
        {"--position 1", "two or three numbers"},
        {"--position 1e200,0", "within 1e100"},
        {"--set near.shots=1", "name its scene with --in"},
        {"--why-not near.loot", "name its scene with --in"},
        {"--in den --set near.shots=10", "--set near.shots=10: `crate.shots` cannot be 10"},
        {"--in den --set neer.shots=1", "there is no thing `neer`; did you mean `near`?"},
        {"--in den --set crate.shots=1", "each `crate` has its own `shots`"},
        {"--in den --goal wolf.kill", "each `wolf` has its own `kill`"},
        {"--in den --why-not neer", "there is no action or thing `neer`; did you mean `near`?"},
        {"--in den --set grey.alive=false", "`grey` is a group of things; name one of them, as in `grey#1.alive`"},
        {"--in den --why-not grey", "`grey` is a group of things"},
        {"--in den --why-not crate.lot", "did you mean `crate.loot`?"},
        {"--in den --why-not near.lot", "there is no action `near.lot`"},
        {"--in den --why-not crate", "`crate` is a thing type"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome run = ploy("explain den.json " + arguments);
        EXPECT_EQ(run.status, 2) << arguments;
        EXPECT_TRUE(has(run.err, cause));
        EXPECT_EQ(run.out, "");
    }
}

}  // namespace
}  // namespace ploy::cli
