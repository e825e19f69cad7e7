#include "ploy/json/manifest.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace ploy::json
