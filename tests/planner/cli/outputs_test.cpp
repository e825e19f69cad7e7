#include "planner/cli/command_fixture.hpp"

namespace ploy::cli {
namespace {

/// Each parameter is a command line that ends in an option which names an output.
class Outputs : public CommandTest, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        write("two.ploy.json", R"({"ploy": 1, "actions": [{"name": "rest", "duration": 0.1}],
            "goals": [{"name": "g", "perform": ["rest"]}], "agents": [{"name": "a"}, {"name": "b"}],
            "scenes": [{"name": "s", "duration": 0.5, "spawns": [{"name": "x"}, {"name": "y", "position": [3, 0]}]}]})");
        const Outcome run = ploy(GetParam() + " plain");
        ASSERT_EQ(run.status, 0) << run.err;
        told = run.out;
        written = read("plain");
        ASSERT_NE(written, "");
    }

    /// What a run into a regular file prints, and writes.
    std::string told;
    std::string written;
};

TEST_P(Outputs, APipeOnStandardOutputGetsTheFileAlone) {
    const Outcome run = ploy(GetParam() + " /dev/stdout | cat");
    EXPECT_EQ(run.out, written);
    EXPECT_EQ(run.err, told);
}

TEST_P(Outputs, ALogThatAStreamIsAddedToKeepsWhatItHeld) {
    for (const char* redirection : {" /dev/stdout >>log", " /dev/stderr 2>>log"}) {
        write("log", "earlier\n");
        EXPECT_EQ(ploy(GetParam() + redirection).status, 0);
        EXPECT_EQ(read("log"), "earlier\n" + written);
    }
}

TEST_P(Outputs, AnotherPipeIsWrittenTo) {
    const Outcome run = ploy(GetParam() + " /dev/fd/3 3>&1 >told | cat");
    EXPECT_EQ(run.out, written);
    EXPECT_EQ(read("told"), told);
}

TEST_P(Outputs, ADeviceIsWrittenToAndItsRefusalReported) {
    const Outcome run = ploy(GetParam() + " /dev/null");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, told);
    const Outcome full = ploy(GetParam() + " /dev/full");
    EXPECT_EQ(full.status, 2);
    EXPECT_TRUE(has(full.err, "to `/dev/full`"));
}

INSTANTIATE_TEST_SUITE_P(EveryOption, Outputs,
                         testing::Values("test two.ploy.json --junit", "simulate two.ploy.json --trace",
                                         "simulate two.ploy.json --record",
                                         "tournament two.ploy.json --replay 0 --trace",
                                         "tournament two.ploy.json --replay 0 --record",
                                         "tournament two.ploy.json --replay 0 --save"));

}  // namespace
}  // namespace ploy::cli
