#include "planner/cli/command_fixture.hpp"
#include "ploy/version.h"

namespace ploy::cli {
namespace {

using Installation = CommandTest;

TEST_F(Installation, ListsItsSamples) {
    EXPECT_TRUE(has(ploy("samples").out, "samples/sentry.ploy.json\n    A guard with a rifle"));
    const Value listed = ploy("samples --json").json()["samples"];
    EXPECT_GE(listed.items().size(), 9U);
    for (const Value& sample : listed.items()) EXPECT_TRUE(json::read_bytes(sample["file"].text()));
}

TEST_F(Installation, ASampleStandsInOnlyWhereThereIsNoSamplesFolder) {
    const Outcome found = ploy("plan samples/sentry.ploy.json");
    EXPECT_EQ(found.status, 0);
    EXPECT_TRUE(has(found.err, "ploy: using "));
    EXPECT_TRUE(has(ploy("plan samples/other.ploy.json").err, "samples/other.ploy.json: there is no such file"));
    EXPECT_EQ(ploy("plan sentry.ploy.json").status, 2);
    EXPECT_EQ(ploy("format --write samples/sentry.ploy.json").status, 2);

    ASSERT_EQ(ploy("--version && mkdir samples").status, 0);
    EXPECT_TRUE(has(ploy("plan samples/sentry.ploy.json").err, "there is no such file"));
}

TEST_F(Installation, FormatReadsASampleButNeverWritesOne) {
    EXPECT_EQ(ploy("format samples/duel.ploy.json").out, json::read_bytes("samples/duel.ploy.json").value());
    EXPECT_EQ(ploy("format --check samples/duel.ploy.json").status, 0);
    EXPECT_TRUE(has(ploy("format --write samples/duel.ploy.json").err, "there is no such file"));
}

TEST_F(Installation, TheSchemaTakesInAManifest) {
    write("game.json", R"({"ploy": 1, "strategies": [{"name": "whistle"}]})");
    EXPECT_FALSE(has(ploy("schema").out, "whistle"));
    EXPECT_TRUE(has(ploy("schema --manifest game.json").out, "whistle"));
    EXPECT_EQ(ploy("schema --manifest missing.json").status, 2);
}

TEST_F(Installation, TheVersionsTextMatchesItsNumbers) {
    EXPECT_EQ(ploy("--version").out, "ploy " + std::to_string(PLOY_VERSION_MAJOR) + '.' +
                                         std::to_string(PLOY_VERSION_MINOR) + '.' + std::to_string(PLOY_VERSION_PATCH) +
                                         '\n');
}

}  // namespace
}  // namespace ploy::cli
