#include "ploy/model/references.hpp"

#include <gtest/gtest.h>

namespace ploy::model {
namespace {

using Texts = std::vector<std::string>;

Document two_robots() {
    Document file;
    file.facts = {{.name = "at", .type = FactType::enumeration, .values = {"dock", "gate"}, .initial = "gate"},
                  {.name = "gate"},
                  {.name = "can_move", .formula = "max_speed > 0"}};
    file.actions = {{.name = "advance",
                     .cost = "12 / max_speed",
                     .preconditions = {"gate and at != gate", "legs == intact", "arm.cells > arm.power"},
                     .effects = {"at = gate", "gate = not gate"}}};
    file.goals = {{.name = "attack", .perform = {"advance", "arm.fire"}}};
    file.parts = {{.name = "treads", .states = {{.name = "intact", .stats = {{"max_speed", 4}}}, {.name = "broken"}}},
                  {.name = "wheels", .states = {{.name = "intact", .stats = {{"max_speed", 6}}}, {.name = "flat"}}},
                  {.name = "laser",
                   .states = {{.name = "intact", .enables = {"fire"}, .stats = {{"power", 1}}}, {.name = "broken"}},
                   .facts = {{.name = "cells", .type = FactType::integer}},
                   .actions = {{.name = "fire", .effects = {"self.cells -= self.power", "self = broken"}}}}};
    file.agents = {{.name = "tank", .slots = {{"legs", "treads"}, {"arm", "laser"}}},
                   {.name = "car", .slots = {{"legs", "wheels"}, {"arm", "laser"}}}};
    file.scenes = {{.name = "ambush",
                    .spawns = {{.name = "red", .agent = "tank"}},
                    .events = {{.agent = "red", .set = {{"legs", "broken"}}, .damage = {{"arm", 5}}}}}};
    file.checks = {{.name = "one",
                    .agent = "tank",
                    .goal = "attack",
                    .set = {{"arm.cells", 1.0}},
                    .expect = Expectation{.steps = Texts{"advance", "arm.fire"}}}};
    return file;
}

Document renamed(const Path& definition, std::string_view name) {
    return rename(two_robots(), definition, name).value();
}

TEST(References, AFactAndAnEnumValueOfOneSpellingAreKeptApart) {
    const Document fact = renamed(Path() / "facts" / 1, "open");
    EXPECT_EQ(fact.actions[0].preconditions[0], "open and at != gate");
    EXPECT_EQ(fact.actions[0].effects, (Texts{"at = gate", "open = not open"}));

    const Document value = renamed(Path() / "facts" / 0 / "values" / 1, "door");
    EXPECT_EQ(value.actions[0].preconditions[0], "gate and at != door");
    EXPECT_EQ(value.actions[0].effects, (Texts{"at = door", "gate = not gate"}));
    EXPECT_EQ(value.facts[0].initial, Literal("door"));
}

TEST(References, ASlotIsRenamedInDottedNamesAndInEveryAgentThatSharesAUse) {
    const Document file = renamed(Path() / "agents" / 0 / "slots" / 1, "gun");
    EXPECT_EQ(file.agents[1].slots[1].name, "gun");
    EXPECT_EQ(file.actions[0].preconditions[2], "gun.cells > gun.power");
    EXPECT_EQ(file.goals[0].perform[1], "gun.fire");
    EXPECT_EQ(file.scenes[0].events[0].damage[0].slot, "gun");
    EXPECT_EQ(file.checks[0].set[0].fact, "gun.cells");
}

TEST(References, StatesAreRenamedTogetherOnlyWhereAUseTiesThem) {
    const Document shared = renamed(Path() / "parts" / 0 / "states" / 0, "whole");
    EXPECT_EQ(shared.actions[0].preconditions[1], "legs == whole");
    EXPECT_EQ(shared.parts[1].states[0].name, "whole");
    EXPECT_EQ(shared.parts[2].states[0].name, "intact");

    const Document own = renamed(Path() / "parts" / 0 / "states" / 1, "off");
    EXPECT_EQ(own.scenes[0].events[0].set[0].value, Literal("off"));
    EXPECT_EQ(own.parts[2].actions[0].effects[1], "self = broken");
}

TEST(References, APartsOwnItemsAreRenamedInsideAndOutside) {
    const Document action = renamed(Path() / "parts" / 2 / "actions" / 0, "zap it");
    EXPECT_EQ(action.parts[2].states[0].enables, Texts{"zap it"});
    EXPECT_EQ(action.checks[0].expect->steps, (Texts{"advance", "arm.zap it"}));

    const Document fact = renamed(Path() / "parts" / 2 / "facts" / 0, "电");
    EXPECT_EQ(fact.parts[2].actions[0].effects[0], "self.电 -= self.power");
    EXPECT_EQ(fact.actions[0].preconditions[2], "arm.电 > arm.power");
}

TEST(References, AStatIsOneNameThroughoutTheFile) {
    const Document file = renamed(Path() / "parts" / 0 / "states" / 0 / "stats" / "max_speed", "pace");
    EXPECT_EQ(file.parts[1].states[0].stats[0].name, "pace");
    EXPECT_EQ(file.facts[2].formula, "pace > 0");
    EXPECT_EQ(file.actions[0].cost, Quantity("12 / pace"));
}

TEST(References, PartsAgentsSpawnsAndGoalsAreFollowed) {
    EXPECT_EQ(renamed(Path() / "parts" / 2, "beam").agents[1].slots[1].part, "beam");
    EXPECT_EQ(renamed(Path() / "agents" / 0, "heavy").scenes[0].spawns[0].agent, "heavy");
    EXPECT_EQ(renamed(Path() / "scenes" / 0 / "spawns" / 0, "blue").scenes[0].events[0].agent, "blue");
    EXPECT_EQ(renamed(Path() / "goals" / 0, "win").checks[0].goal, "win");
}

TEST(References, ParametersAreFollowedAsTheRegistryDescribesThem) {
    Registry registry;
    registry.add({.kind = "go",
                  .parameters = {{.name = "until", .type = ParameterType::condition},
                                 {.name = "label", .type = ParameterType::text},
                                 {.name = "then", .type = ParameterType::component, .list = true}}});
    Document file = two_robots();
    const Value nested = Value::Object{{"strategy", "go"}, {"until", "not gate"}};
    file.actions[0].strategy = Component{"go", Value::Object{{"label", "gate"}, {"then", Value::List{nested}}}};
    const Value after = rename(file, Path() / "facts" / 1, "open", &registry)->actions[0].strategy->parameters;
    EXPECT_EQ(after["label"].text(), "gate");
    EXPECT_EQ(after["then"].items()[0]["until"].text(), "not open");
}

TEST(References, EventsAndTextsThatNameSlotsAreFollowed) {
    Registry registry;
    registry.add({.kind = "hit", .parameters = {{.name = "aim_at", .type = ParameterType::text, .unit = "slot"}}});
    Document file = two_robots();
    file.actions[0].strategy = Component{"hit", Value::Object{{"aim_at", "arm"}}};
    file.scenes[0].events = {
        {.agent = "red", .detach = {"arm"}, .fit = {{"arm", "wheels"}}, .reweight = {{"arm.fire", 2}}}};
    const Document after = rename(file, Path() / "agents" / 0 / "slots" / 1, "gun", &registry).value();
    EXPECT_EQ(after.actions[0].strategy->parameters["aim_at"].text(), "gun");
    EXPECT_EQ(
        after.scenes[0].events[0],
        (SceneEvent{.agent = "red", .detach = {"gun"}, .fit = {{"gun", "wheels"}}, .reweight = {{"gun.fire", 2}}}));
    EXPECT_EQ(rename(file, Path() / "parts" / 1, "tyres")->scenes[0].events[0].fit[0].part, "tyres");
}

TEST(References, AnExpressionThatDoesNotParseIsStillFollowed) {
    Document file = two_robots();
    file.actions[0].preconditions = {"gate and (at == gate"};
    EXPECT_EQ(rename(file, Path() / "facts" / 1, "open")->actions[0].preconditions[0], "open and (at == gate");
}

TEST(References, BadAndTakenNamesAreRefused) {
    for (const char* name : {"", "two words", "not", "at", "legs", "max_speed"}) {
        EXPECT_FALSE(rename(two_robots(), Path() / "facts" / 1, name)) << name;
    }
    EXPECT_FALSE(rename(two_robots(), Path() / "facts" / 9, "other"));
    EXPECT_FALSE(rename(two_robots(), Path() / "parts" / 0 / "states" / 0, "flat")) << "taken in a tied part";
    EXPECT_TRUE(rename(two_robots(), Path() / "actions" / 0, "gate"));
}

TEST(References, UsesHavePathsAndSpans) {
    const Path action = Path() / "actions" / 0;
    const std::vector<Use> expected{{action / "preconditions" / 2, TextSpan{4, 5}},
                                    {Path() / "parts" / 2 / "actions" / 0 / "effects" / 0, TextSpan{5, 5}},
                                    {Path() / "checks" / 0 / "set" / "arm.cells", std::nullopt}};
    EXPECT_EQ(find_uses(two_robots(), Path() / "parts" / 2 / "facts" / 0), expected);
    EXPECT_TRUE(find_uses(two_robots(), Path() / "facts" / 2).empty());
}

}  // namespace
}  // namespace ploy::model
