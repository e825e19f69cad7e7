#include "ploy/json/manifest.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace ploy::json {
namespace {

TEST(Manifest, AddsComponentsToARegistry) {
    Registry registry;
    const auto read = read_manifest_text(R"({"ploy": 1,
        "strategies": [{"name": "throw", "description": "Lobs.", "parameters": [
            {"name": "range", "type": "number", "unit": "m", "default": 8, "min": 0, "max": 30},
            {"name": "then", "type": "component", "role": "target", "required": true},
            {"name": "arcs", "type": "record", "list": true, "fields": [
                {"name": "shape", "type": "choice", "choices": ["high", "flat"]}]}]}],
        "senses": [{"name": "smell", "writes": ["bool", "float"]}]})",
                                         "m", registry);
    ASSERT_TRUE(read) << read.error().message();

    const ComponentSpec* lob = registry.find(Role::strategy, "throw");
    ASSERT_NE(lob, nullptr);
    EXPECT_EQ(lob->help, "Lobs.");
    EXPECT_EQ(lob->parameters.at(0).fallback, Value(8));
    EXPECT_EQ(lob->parameters.at(0).max, 30);
    EXPECT_EQ(lob->parameters.at(1).role, Role::target);
    EXPECT_TRUE(lob->parameters.at(1).required);
    EXPECT_EQ(lob->parameters.at(2).fields.at(0).type, ParameterType::choice);
    EXPECT_EQ(registry.find(Role::sense, "smell")->writes.at(1), model::FactType::real);
}

TEST(Manifest, AddsNothingWhenWrong) {
    Registry registry;
    const auto read = read_manifest_text(R"({"ploy": 1, "strategies": [{"name": "a"},
        {"name": "a"},
        {"name": "b", "parameters": [{"name": "p", "type": "numbr"}]},
        {"name": "c", "parameters": [{"name": "p", "type": "choice"}]}]})",
                                         "m", registry);
    const Diagnostics& errors = read.error().diagnostics;
    ASSERT_EQ(errors.size(), 3U) << read.error().message();
    for (std::size_t i = 0; i < errors.size(); ++i) EXPECT_EQ(errors[i].location.line, i + 2);
    EXPECT_TRUE(registry.all().empty());
}

/// One line for each error, with its path.
std::string faults_in(const std::string& members) {
    Registry registry;
    const auto read = read_manifest_text(R"({"ploy": 1, )" + members + "}", "m", registry);
    std::string lines;
    for (const Diagnostic& one : read.error().diagnostics) {
        EXPECT_GT(one.location.column, 1U) << one.message;
        lines += one.path.pointer() + ": " + one.message + '\n';
    }
    return lines;
}

std::string faults_in_parameter(const std::string& members) {
    return faults_in(R"("targets": [{"name": "t", "parameters": [{)" + members + "}]}]");
}

void expect_one_fault(const std::string& members, const std::string& start) {
    const std::string faults = faults_in_parameter(members);
    EXPECT_TRUE(faults.starts_with("/targets/0/parameters/0/" + start)) << members << '\n' << faults;
    EXPECT_EQ(std::ranges::count(faults, '\n'), 1) << faults;
}

TEST(Manifest, TrueOrFalseIsBoolAsForFacts) {
    EXPECT_EQ(faults_in_parameter(R"("name": "p", "type": "bool", "default": true)"), "");
    expect_one_fault(R"("name": "p", "type": "flag", "default": true)", "type: `type` cannot be `flag`; use `bool`");
}

TEST(Manifest, OnlyASenseWrites) {
    for (const std::string list : {"strategies", "targets", "controllers", "bodies", "objects"}) {
        const std::string faults = faults_in('"' + list + R"(": [{"name": "a"}, {"name": "b", "writes": ["bool"]}])");
        EXPECT_TRUE(faults.starts_with('/' + list + "/1/writes: `writes` is only for a sense")) << faults;
    }
}

TEST(Manifest, RefusesKeysThatTheTypeHasNoUseFor) {
    const std::pair<std::string, std::string> cases[] = {
        {R"("text", "choices": ["a"])", "choices: `choices` is only for the type `choice`, not `text`"},
        {R"("number", "fields": [])", "fields: `fields` is only for the type `record`"},
        {R"("action", "role": "strategy")", "role: `role` is only for the type `component`"},
        {R"("point", "min": 0)", "min: `min` is only for"},
        {R"("bool", "max": 1)", "max: `max` is only for"},
        {R"("whatever", "min": 0, "default": 2)", "type: "}};
    for (const auto& [rest, fault] : cases) expect_one_fault(R"("name": "p", "type": )" + rest, fault);
}

TEST(Manifest, ADefaultIsAValueThatAFileCouldGive) {
    struct Case {
        std::string type, good, bad, fault;
    };
    const std::string record = R"("record", "fields": [{"name": "x", "type": "number", "required": true}])";
    const Case cases[] = {
        {R"("bool")", "false", "0", ": `default` must be `true` or `false`"},
        {R"("integer")", "2.0", "2.5", ": `default` must be a whole number"},
        {R"("number")", "2.5", R"("2.5")", ": `default` must be a number"},
        {R"("number")", "0", "null", ": `default` must be a number"},
        {R"("number", "min": 1)", "1", "0", ": `default` cannot be 0; use at least 1"},
        {R"("quantity", "max": 1)", R"("speed")", "2", ": `default` cannot be 2; use at most 1"},
        {R"("quantity")", "2", "true", ": `default` must be a number or an expression"},
        {R"("condition")", R"("true")", "true", ": `default` must be a condition"},
        {R"("text")", R"("")", "1", ": `default` must be text"},
        {R"("action")", R"("go")", "[]", ": `default` must be text"},
        {R"("choice", "choices": ["high", "flat"])", R"("flat")", R"("flta")", ": `default` cannot be `flta`"},
        {R"("point")", "[1, 2, 3]", "[1]", ": `default` must be two or three numbers"},
        {R"("text", "list": true)", "[]", R"("a")", ": `default` must be a list"},
        {R"("text", "list": true)", R"(["a"])", R"(["a", 1])", "/1: each of `default` must be text"},
        {record, R"({"x": 1, "extras": 2})", R"({"x": true})", "/x: `x` must be a number"},
        {record, R"({"x": 1})", R"({"x": 1, "y": 1})", "/y: `default` has no parameter `y`"},
        {record, R"({"x": 1})", "{}", ": `default` needs `x`"},
        {R"("component")", R"({"strategy": "wander"})", R"("wander")", ": `default` must be an object"},
        {R"("component", "role": "target")", R"({"kind": "enemy"})", R"({"strategy": "wander"})",
         ": this names no target; add `kind`"}};
    for (const auto& [type, good, bad, fault] : cases) {
        const std::string start = R"("name": "p", "type": )" + type + R"(, "default": )";
        EXPECT_EQ(faults_in_parameter(start + good), "");
        expect_one_fault(start + bad, "default" + fault);
    }
}

TEST(Manifest, RefusesNamesThatAFileCouldNotUse) {
    for (const std::string name : {"strategy", "kind", "description", "extras"}) {
        expect_one_fault(R"("type": "text", "name": ")" + name + '"',
                         "name: `" + name + "` is one of a component's own keys");
    }
    const std::string record = R"("name": "p", "type": "record", "fields": [{"type": "text", "name": )";
    expect_one_fault(record + R"("extras"}])", "fields/0/name: `extras` is one of a record's own keys");
    EXPECT_EQ(faults_in_parameter(record + R"("kind"}])"), "");
    expect_one_fault(R"("type": "text", "name": "")", "name: `name` is empty");
    EXPECT_TRUE(faults_in(R"("senses": [{"name": ""}])").starts_with("/senses/0/name: `name` is empty"));
}

}  // namespace
}  // namespace ploy::json
