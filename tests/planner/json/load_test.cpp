#include "ploy/json/load.hpp"

#include <gtest/gtest.h>

#include "planner/json/full_file.hpp"
#include "ploy/json/write.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::json {
namespace {

std::string places(const Diagnostics& diagnostics) {
    std::string all;
    for (const Diagnostic& one : diagnostics) {
        all += std::to_string(one.location.line) + ':' + std::to_string(one.location.column) + ' ';
    }
    return all;
}

TEST(Load, CompilesTheNamedAgentOrTheFirst) {
    const auto first = load_domain_from_memory(full_file);
    ASSERT_TRUE(first) << first.error().message();
    EXPECT_EQ(first->agent().name, "thief");
    EXPECT_TRUE(load_domain_from_memory(full_file, "statue")->actions().empty());
    EXPECT_NE(load_domain_from_memory(full_file, "theif").error().message().find("`thief`"), std::string::npos);
    EXPECT_NE(load_domain("no such file").error().message().find("no such file: "), std::string::npos);
}

TEST(Load, AWholeDocumentIsRefusedForAnyError) {
    const ScratchFolder folder;
    const auto path = folder.path() / "robot.ploy.json";
    EXPECT_FALSE(load_document(path));
    ASSERT_TRUE(write_bytes(path, R"({"ploy": 1, "actions": [{"name": "fire", "precondition": ["false"]}]})"));
    EXPECT_NE(load_document(path).error().message().find("did you mean `preconditions`"), std::string::npos);
    ASSERT_TRUE(write_bytes(path, R"({"ploy": 1, "actions": [{"name": "fire", "preconditions": ["false"]}]})"));
    EXPECT_EQ(load_document(path)->actions.at(0).preconditions.size(), 1U);
}

TEST(Load, ReportsShapeAndMeaningInOneRunWithoutEchoes) {
    const std::string text = R"({"ploy": 1,
"goals": [{"name": "g", "conditions": ["\u00e9 and Door"]}],
"facts": [{"name": "é", "type": "bool"}, {"name": "door", "values": ["open"]}],
"actions": [7, {"name": "a", "precondition": [3, "door = open"], "effects": ["door = open"]}]})";
    const LoadedFile file = load_text(text);
    EXPECT_EQ(places(file.diagnostics), "2:52 3:42 4:13 4:30 4:47 4:56 ") << to_string(file.diagnostics);
    EXPECT_TRUE(file.domains.empty());
    EXPECT_FALSE(file.domain());
    EXPECT_EQ(load_domain_from_memory(text).error().diagnostics, file.diagnostics);
}

TEST(Load, AnItemIsNotBlamedForLackingWhatCouldNotBeRead) {
    EXPECT_EQ(places(load_text(R"({"ploy": 1, "parts": [{"name": "p", "states": 3}]})").diagnostics), "1:47 ");
}

TEST(Load, AMistakeOfMeaningLeavesTheWholeDocument) {
    const LoadedFile file = load_text(R"({"ploy": 1, "goals": [{"name": "g", "conditions": ["ghost"]}]})");
    EXPECT_EQ(file.coverage, Coverage::complete);
    EXPECT_EQ(file.document.goals.at(0).conditions.at(0), "ghost");
    EXPECT_EQ(places(file.diagnostics), "1:53 ");
}

TEST(Load, AMistakeOfShapeAloneStopsALoad) { EXPECT_FALSE(load_domain_from_memory(R"({"ploy": 1, "colour": 2})")); }

}  // namespace
}  // namespace ploy::json
