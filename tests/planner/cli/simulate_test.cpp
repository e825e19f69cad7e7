#include <filesystem>

#include "planner/cli/command_fixture.hpp"
#include "ploy/agent/recording.hpp"

namespace ploy::cli {
namespace {

constexpr std::string_view snail = R"({"ploy": 1,
"facts": [{"name": "at", "type": "enum", "values": ["shed", "lettuce"]}],
"actions": [{"name": "crawl", "effects": ["at = lettuce"], "do": {"strategy": "move_to", "position": [3, 0]}}],
"goals": [{"name": "dine", "conditions": ["at == lettuce"]}],
"agents": [{"name": "snail", "stats": {"max_speed": 2}}],
"scenes": [{"name": "alone", "duration": 4, "spawns": [{"name": "Bri\"an"}]},
           {"name": "plague", "spawns": [{"name": "many", "count": 300}]}]})";

class Simulate : public CommandTest {
protected:
    void SetUp() override { write("snail.json", snail); }

    static std::string sample(const std::string& name) {
        return "'" + std::filesystem::absolute("samples/" + name + ".ploy.json").string() + "'";
    }
};

TEST_F(Simulate, ARecordingHasTheScenesThings) {
    const Outcome run = ploy("simulate " + sample("village") + " --ticks 30 --record day.ployrec");
    ASSERT_EQ(run.status, 0) << run.err;
    const std::string text = read("day.ployrec");
    const auto bytes = std::as_bytes(std::span(text));
    const Recording recording = Recording::open({bytes.begin(), bytes.end()}).value();
    const Recording::Outlook first = recording.outlook(TrackId(0), recording.ticks() - 1).value();
    EXPECT_TRUE(first.things.value().contains(first.moment.action_thing));
}

TEST_F(Simulate, ARecordingEndsAsTheSceneDoes) {
    const Outcome run = ploy("simulate " + sample("duel") + " --json --record fight.ployrec");
    ASSERT_EQ(run.status, 0) << run.err;
    const std::string text = read("fight.ployrec");
    const auto bytes = std::as_bytes(std::span(text));
    const auto recording = Recording::open({bytes.begin(), bytes.end()});
    ASSERT_TRUE(recording) << recording.error().message();
    EXPECT_FALSE(recording->cut_off());
    const Value result = run.json();
    EXPECT_EQ(result["ticks"], recording->ticks());
    ASSERT_EQ(recording->tracks().size(), result["agents"].items().size());
    for (std::size_t index = 0; index < recording->tracks().size(); ++index) {
        const Value& agent = result["agents"].items()[index];
        EXPECT_EQ(recording->tracks()[index].name, agent["name"].text());
        EXPECT_NEAR(recording->moment(TrackId(index), recording->ticks() - 1)->position[0],
                    agent["position"].items()[0].number(), 1e-4);
    }
    EXPECT_TRUE(has(recording->happening(recording->happening_count() - 1).text, "destroyed"));

    EXPECT_TRUE(has(ploy("simulate snail.json --record ./snail.json").err, "would overwrite a Ploy file"));
    EXPECT_EQ(read("snail.json"), snail);
    EXPECT_TRUE(has(ploy("simulate snail.json --record out --trace out").err, "name the same file"));
    EXPECT_TRUE(has(ploy("simulate snail.json --record absent/out").err, "cannot write the recording"));
}

TEST_F(Simulate, JsonGivesTheFinalStateAndTheTraceEveryEvent) {
    const Outcome run = ploy("simulate snail.json --json --trace out.jsonl");
    ASSERT_EQ(run.status, 0) << run.err;
    const Value result = run.json();
    EXPECT_EQ(result["ticks"], 240);
    EXPECT_EQ(result["hash"].text().size(), 16U);
    const Value& agent = result["agents"].items().at(0);
    EXPECT_EQ(agent["name"], "Bri\"an");
    EXPECT_NEAR(agent["position"].items().at(0).number(), 3, 0.01);
    EXPECT_EQ(agent["velocity"], Value(Value::List{0, 0}));
    EXPECT_EQ(agent["facts"], Value(Value::Object{{"at", "lettuce"}, {"max_speed", 2}}));
    EXPECT_TRUE(has(read("out.jsonl"), R"({"tick": 0, "agent": "Bri\"an", "event": "start", "action": "crawl")"));
    EXPECT_TRUE(has(read("out.jsonl"), R"("event": "finish")"));
}

TEST_F(Simulate, TheHashFollowsTheSeedAndTheTicksButNotTheThreads) {
    const auto hash = [&](const std::string& flags) {
        return ploy("simulate snail.json --scene plague --ticks 20 --json " + flags).json()["hash"];
    };
    EXPECT_EQ(hash(""), hash("--threads 4"));
    EXPECT_NE(hash(""), hash("--seed 1"));
    EXPECT_NE(hash(""), hash("--ticks 21"));
}

TEST_F(Simulate, PlainOutputTellsTheFightAndStopsWhenItIsWon) {
    std::string stories;
    for (int seed = 0; seed < 6; ++seed) {
        const Outcome run = ploy("simulate " + sample("duel") + " --seed " + std::to_string(seed));
        EXPECT_EQ(run.status, 0) << run.err;
        stories += run.out;
    }
    for (const char* part : {"right_arm: saw", "is hit in the `right_arm` by blue", "`right_arm` now `broken`",
                             "plans for `win`: left_arm.launch x", "is destroyed by", " has won after "}) {
        EXPECT_TRUE(has(stories, part));
    }
    EXPECT_LT(ploy("simulate --json " + sample("duel")).json()["ticks"].number(), 3000);
    EXPECT_EQ(ploy("simulate --json --ticks 3000 " + sample("duel")).json()["ticks"], 3000);
}

TEST_F(Simulate, TheStoryAndTheFinalStateNameThings) {
    const std::string story = ploy("simulate --ticks 900 " + sample("village")).out;
    EXPECT_NE(story.find("starts `hedge.gather_sticks`"), std::string::npos) << story;
    const Value oak = ploy("simulate --json --ticks 0 " + sample("village")).json()["things"].items().at(3);
    EXPECT_EQ(oak["name"], "oak");
    EXPECT_EQ(oak["facts"]["boughs"], 3);
}

TEST_F(Simulate, AGroupIsSummedUpByTheGoalsThatItHasMet) {
    EXPECT_TRUE(has(ploy("simulate snail.json --scene plague --ticks 1500").out, "`dine` is met for 300 of them"));
}

TEST_F(Simulate, TheSamplesAreCleanAndPassTheirChecks) {
    const std::string checked = sample("duel") + ' ' + sample("crowd");
    const Outcome run = ploy("check --strict " + checked + ' ' + sample("steering"));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(ploy("test " + checked).status, 0);
}

TEST_F(Simulate, BadInputIsRefusedAndNothingIsLost) {
    write("bad.json",
          "{\"ploy\": 1, \"scenes\": [{\"name\": \"s\", \"objects\":\n[{\"kind\": \"wall\", \"points\": [[0, 0]]}]}]}");
    const std::pair<const char*, const char*> cases[] = {
        {"bad.json", "bad.json:2:29: a wall needs at least two points"},
        {"snail.json --scene plage", "did you mean `plague`?"},
        {"snail.json --threads 0", "--threads"},
        {"snail.json --ticks -1", "--ticks"},
        {"snail.json --trace nowhere/out.jsonl", "cannot write the trace"},
        {"snail.json --trace ./snail.json", "would overwrite"}};
    for (const auto& [arguments, message] : cases) {
        const Outcome run = ploy(std::string("simulate ") + arguments);
        EXPECT_EQ(run.status, 2) << arguments;
        EXPECT_TRUE(has(run.err, message));
        EXPECT_EQ(run.out, "");
    }
    EXPECT_EQ(read("snail.json"), snail);
}

}  // namespace
}  // namespace ploy::cli
