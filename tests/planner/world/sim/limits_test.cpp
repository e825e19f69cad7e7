#include <gtest/gtest.h>

#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"
#include "support/large_files.hpp"

namespace ploy::test {
namespace {

/// Each event adds one more action to an agent that has a very long one, and so makes another large build.
Diagnostics check_of_additions(std::size_t events) {
    const std::string text = R"({"ploy": 1, "actions": [{"name": "long", "preconditions": ["true)" +
                             std::string(1'000'000, ' ') + R"("]},)" + numbered(events, R"({"name": "a#"})") +
                             R"(], "agents": [{"name": "r", "actions": ["long"]}],
        "scenes": [{"name": "s", "spawns": [{"name": "me"}], "events": [)" +
                             numbered(events, R"({"tick": #, "agent": "me", "add": ["a#"]})") + "]}]}";
    return check_simulation(json::read_text(text).document);
}

TEST(WorldLimits, EventsCannotMakeBuildsWithoutEnd) {
    EXPECT_EQ(to_string(check_of_additions(3)), "");
    const Diagnostics refusal = check_of_additions(5000);
    ASSERT_EQ(refusal.size(), 1U);
    EXPECT_NE(refusal[0].message.find("limit of 512 MiB"), std::string::npos);
    EXPECT_EQ(refusal[0].path.parent(), Path() / "scenes" / 0 / "events");
}

TEST(WorldLimits, AFloodOfMistakesIsCutShort) {
    const std::string text = R"({"ploy": 1, "scenes": [{"name": "s", "spawns": [)" +
                             numbered(1500, R"({"name": "s#", "tick": -1, "spread": -1})") + "]}]}";
    EXPECT_EQ(check_simulation(json::read_text(text).document).size(), 1000U);
}

}  // namespace
}  // namespace ploy::test
