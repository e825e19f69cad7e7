#include "fixture.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain {
namespace {

std::string blockers_in(const std::string& members) {
    const Situation where = situation(members);
    const Explanation explanation = explain_choice(where.domain, where.query()).value();
    std::string words;
    for (const Blocker& blocker : explanation.failures.at(0).blockers) words.append(blocker.message).append("\n");
    return words;
}

TEST(Functions, AnActionThatMovesACurvesInputIsTracedThroughIt) {
    const std::string words = blockers_in(R"x(
        "curves": [{"name": "fame", "points": [[0, 0], [5000, 1]]}],
        "facts": [{"name": "deeds", "type": "int", "min": 0}, {"name": "sword", "type": "bool"}],
        "actions": [{"name": "quest", "preconditions": ["sword"], "effects": ["deeds += 1"]}],
        "goals": [{"name": "renown", "conditions": ["fame(deeds) > 0.37"]}])x");
    EXPECT_TRUE(says(words, "`sword`"));
}

TEST(Functions, ARootOfANegativeNumberIsNamed) {
    const std::string words = blockers_in(R"x(
        "facts": [{"name": "area", "type": "float", "initial": -4}, {"name": "side", "type": "float"}],
        "actions": [{"name": "measure", "effects": ["side = sqrt(area)"]}],
        "goals": [{"name": "known", "conditions": ["side > 0"]}])x");
    EXPECT_TRUE(says(words, "`side = sqrt(area)` to have a defined value"));
}

TEST(Functions, ACurveThatNothingCallsIsWarnedOf) {
    const json::LoadedFile file = load(R"x(
        "curves": [{"name": "hunger", "points": [[0, 0]]}, {"name": "urge", "points": [[0, 1]]}],
        "facts": [{"name": "hunger", "type": "float", "source": "game"}], "actions": [{"name": "eat"}],
        "goals": [{"name": "fed", "priority": "urge (hunger)", "perform": ["eat"]}])x");
    const Diagnostics found = warnings(file.document, file.domains);
    ASSERT_EQ(found.size(), 1U) << to_string(found);
    EXPECT_EQ(found[0].path.pointer(), "/curves/0/name");
}

}  // namespace
}  // namespace ploy::explain
