#include "planner/cli/command_fixture.hpp"

namespace ploy::cli {
namespace {

using AdviceTest = CommandTest;

constexpr std::string_view watcher = R"({"ploy": 1,
    "facts": [{"name": "foe", "type": "int", "sense": {"kind": "health", "target": {"kind": "enemy"}}}],
    "goals": [{"name": "win", "conditions": ["foe == 0"]}], "agents": [{"name": "r", "stats": {"max_speed": 2}}]})";

TEST_F(AdviceTest, HavingNoPlanRecallsThatSensesDoNotRun) {
    write("r.json", watcher);
    EXPECT_TRUE(has(ploy("plan r.json").out, "No sense runs here"));
    write("bare.json", R"({"ploy": 1})");
    EXPECT_FALSE(has(ploy("plan bare.json").out, "No sense runs here"));
}

TEST_F(AdviceTest, SetOffersOnlyFactsThatCanBeSet) {
    write("r.json", watcher);
    EXPECT_TRUE(has(ploy("plan r.json --set left_arm=broken").err, "there is no fact `left_arm`; use `foe`\n"));
}

TEST_F(AdviceTest, EveryChoiceIsNamedWhereThereAreFew) {
    write("r.json", R"({"ploy": 1, "facts": [{"name": "mood", "type": "int", "sense": {"kind": "intent"}}]})");
    EXPECT_TRUE(has(ploy("check r.json").err, "make the fact a bool or an enum"));
    write("r.json", R"({"ploy": 1, "agents": [{"name": "r",
        "idle": {"strategy": "boost", "effect": {"name": "dash", "stats": ["pace"], "scale": 2}}}]})");
    EXPECT_TRUE(has(ploy("check r.json").err, "`armour` or `rank`"));
}

}  // namespace
}  // namespace ploy::cli
