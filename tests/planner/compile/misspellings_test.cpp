#include <gtest/gtest.h>

#include "ploy/json/load.hpp"
#include "support/documents.hpp"

namespace ploy::test {
namespace {

std::string with_target(const std::string& target) {
    return R"({"ploy": 1, "actions": [{"name": "go", "target": )" + target + "}]}";
}

std::string with_sense(const std::string& sense) {
    return R"({"ploy": 1, "facts": [{"name": "x", "type": "bool", "sense": )" + sense + "}]}";
}

std::string with_strategy(const std::string& strategy) {
    return R"({"ploy": 1, "actions": [{"name": "go", "do": )" + strategy + "}]}";
}

TEST(Misspellings, ANearMissOfABuiltInTargetOrSenseIsRefusedWithoutARegistry) {
    const std::vector<std::pair<std::string, std::string>> slips{
        {with_target(R"({"kind": "piont", "position": [9, 0]})"), "point"},
        {with_target(R"({"kind": "Point", "position": [9, 0], "description": "The well"})"), "point"},
        {with_target(R"({"kind": "poimt", "position": [9, 0], "within": 1})"), "point"},
        {with_target(R"({"kind": "point", "positon": [9, 0]})"), "position"},
        {with_target(R"({"kind": "neerist", "tag": "tree"})"), "nearest"},
        {with_target(R"({"kind": "enmy"})"), "enemy"},
        {with_target(R"({"kind": "hoem"})"), "home"},
        {with_target(R"({"kind": "enemt"})"), "enemy"},
        {with_sense(R"({"kind": "distanse"})"), "distance"},
        {with_sense(R"({"kind": "distence"})"), "distance"},
        {with_sense(R"({"kind": "helth", "below": 10})"), "health"},
        {with_sense(R"({"kind": "sees", "target": {"kind": "enemey"}})"), "enemy"},
        {with_strategy(R"({"strategy": "blend", "of": [{"strategy": "seek", "target": {"kind": "atacker"}}]})"),
         "attacker"},
        {R"({"ploy": 1, "agents": [{"name": "a", "idle": {"strategy": "interpose", "protect": {"kind": "hme"}}}]})",
         "home"},
        {R"({"ploy": 1, "parts": [{"name": "spare", "states": [{"name": "whole"}],
             "actions": [{"name": "go", "target": {"kind": "pont", "position": [1, 2]}}]}]})",
         "point"}};
    for (const auto& [text, meant] : slips) {
        const std::string hint = "did you mean `" + meant + "`?";
        EXPECT_NE(load_domain_from_memory(text).error().message().find(hint), std::string::npos) << text;
        EXPECT_NE(to_string(json::load_text(text).diagnostics).find(hint), std::string::npos) << text;
    }
}

TEST(Misspellings, AGamesOwnNamesLoad) {
    for (const std::string& text :
         {with_strategy(R"({"strategy": "peek"})"), with_target(R"({"kind": "cover", "position": [9, 0]})"),
          with_target(R"({"kind": "plant", "position": [9, 0]})"), with_target(R"({"kind": "paint"})"),
          with_target(R"({"kind": "paint", "position": [9, 0], "colour": "red"})"), with_target(R"({"kind": "gate"})"),
          with_target(R"({"kind": "point", "position": [9, 0], "floor": 2})"), with_target(R"({"kind": "helth"})"),
          with_sense(R"({"kind": "hearing"})"), with_sense(R"({"kind": "wealth"})"), with_sense(R"({"kind": "mood"})"),
          with_sense(R"({"kind": "anger"})"), with_sense(R"({"kind": "distant"})"),
          with_target(R"({"kind": "nearest", "tags": ["oak"]})"), with_target(R"({"kind": "attack"})"),
          with_strategy(R"({"strategy": "peek", "target": {"x": 1}})"),
          with_sense(R"({"kind": "smell", "extras": {"target": {"kind": "enmy"}}})")}) {
        EXPECT_EQ(load_domain_from_memory(text).error().message(), "") << text;
    }
}

TEST(Misspellings, ARegistryMayDeclareANearMissAndFurtherBuildsKeepIt) {
    Registry registry;
    registry.add({.role = Role::target, .kind = "joint", .parameters = {{"position", ParameterType::point}}});
    const std::string text = with_target(R"({"kind": "joint", "position": [9, 0]})");
    EXPECT_FALSE(load_domain_from_memory(text));
    const json::LoadedFile loaded = json::load_text(text, {}, {.registry = &registry});
    ASSERT_EQ(to_string(loaded.diagnostics), "");
    // As a recording is opened.
    EXPECT_TRUE(compile(loaded.document, model::Agent{.name = "agent"}));
}

}  // namespace
}  // namespace ploy::test
