// What a recording holds.
#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "riot.hpp"
#include "support/recording_reader.hpp"

namespace ploy::agent_test {
namespace {

Lines happenings_of(const Recording& recording) {
    Lines lines;
    for (std::size_t index = 0; index < recording.happening_count(); ++index) {
        const Recording::Happening one = recording.happening(index);
        lines.push_back(std::to_string(one.tick) + ' ' + std::to_string(one.track.index()) + ' ' +
                        one.text.substr(0, one.text.find(';')));
    }
    return lines;
}

std::size_t count_entries(const Bytes& bytes, EntrySpan::Kind kind) {
    return static_cast<std::size_t>(std::ranges::count(test::entries_of(bytes), kind, &EntrySpan::kind));
}

TEST(Recording, HoldsEveryMomentAndEventOfAgentsThatComeGoAndChange) {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        const Riot riot(seed, 500);
        const auto recording = Recording::open(riot.bytes);
        ASSERT_TRUE(recording) << recording.error().message();
        EXPECT_FALSE(recording->cut_off());
        ASSERT_EQ(recording->ticks(), 500);
        EXPECT_GT(recording->tracks().size(), 5U);
        EXPECT_NEAR(recording->time(499), 50, 1e-9);
        for (std::int64_t tick = -1; tick <= 500; ++tick)
            ASSERT_NO_FATAL_FAILURE(expect_tick_of(riot, *recording, tick));
        EXPECT_EQ(happenings_of(*recording), riot.happenings);
        EXPECT_TRUE(test::reads_soundly(*recording));
        EXPECT_EQ(count_entries(riot.bytes, EntrySpan::behaviour), 2U) << "each porter has a Domain of its own";
        EXPECT_EQ(test::resealed(riot.bytes), riot.bytes) << "the checksums are as documented";
    }
}

TEST(Recording, HoldsWaitsLocksCausesAndRefusals) {
    Rig rig(R"(
        'actions': [{'name': 'jab', 'duration': 0.3, 'cooldown': 2}, {'name': 'roam', 'cost': 2, 'backoff': 0.1}],
        'goals': [{'name': 'busy', 'perform': ['jab', 'roam']}], 'agents': [{'name': 'a', 'wait_cost': 3}])");
    rig.agent.on("jab", [](ActionContext& context) {
        if (context.elapsed() > 0) context.lock();
        return running;
    });
    rig.agent.on("roam", [&](ActionContext& context) {
        return context.fail(rig.tick % 2 == 0 ? Cause::no_path : Cause::no_progress);
    });
    rig.agent.on("jba", Strategy{});
    Bytes bytes;
    Recorder recorder(into(bytes));
    const TrackId track = *recorder.add("a", "");
    std::vector<std::pair<double, bool>> live;
    for (int tick = 0; tick < 60; ++tick) {
        rig.run();
        live.emplace_back(rig.agent.cooldown(rig.action("jab")), rig.agent.locked());
        ASSERT_TRUE(recorder.record(track, rig.agent) && recorder.end_tick(step));
    }
    const auto recording = Recording::open(bytes);
    ASSERT_TRUE(recording) << recording.error().message();
    for (std::size_t tick = 0; tick < live.size(); ++tick) {
        const Recording::Moment moment = *recording->moment(track, static_cast<std::int64_t>(tick));
        EXPECT_NEAR(moment.overlay.wait(rig.action("jab")), live[tick].first, 1e-9) << tick;
        EXPECT_EQ(moment.locked, live[tick].second) << tick;
        EXPECT_EQ(moment.domain.wait_cost(), 3);
    }
    EXPECT_TRUE(live[1].second && live[5].first > 1);
    std::string story;
    for (std::size_t index = 0; index < recording->happening_count(); ++index)
        story += recording->happening(index).text;
    for (const char* words : {"refuses a call: there is no action or strategy named `jba`", "no way there", "stuck"}) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, story);
    }
}

TEST(Recording, ReplayVisitsTheFirstMomentAndThenOnlyChanges) {
    Bytes bytes;
    Recorder recorder(into(bytes));
    Agent agent(domain_of(porter_file));
    const TrackId track = *recorder.add("porter");
    for (int tick = 0; tick < 20; ++tick) {
        if (tick % 5 == 0) agent.set(FactId(1), tick);
        recorder.record(track, agent);
        recorder.end_tick(step);
    }
    const Recording recording = *Recording::open(bytes);
    std::map<std::int64_t, double> fear;
    const auto note = [&](std::int64_t tick, const Recording::Moment& moment) {
        fear[tick] = moment.domain.get(moment.state, FactId(1));
        return tick < 15;
    };
    recording.replay(track, 3, 10, note);
    EXPECT_EQ(fear, (std::map<std::int64_t, double>{{3, 0}, {5, 5}, {10, 10}}));
    const auto entries = test::entries_of(bytes);
    EXPECT_EQ(entries.back().end - entries.back().start, 21U) << "an agent that has not changed takes no bytes";
}

TEST(Recording, CarriesTheBehaviourOfEverySample) {
    int samples = 0;
    for (const auto& entry : std::filesystem::directory_iterator("samples")) {
        if (!entry.path().string().ends_with(".ploy.json")) continue;
        const json::LoadedFile file = json::load_file(entry.path());
        ASSERT_FALSE(file.domains.empty()) << entry.path();
        Bytes bytes;
        Recorder recorder(into(bytes));
        recorder.record(*recorder.add("one"), Agent(file.domains.back()));
        ASSERT_TRUE(recorder.finish());
        const auto recording = Recording::open(bytes);
        ASSERT_TRUE(recording) << recording.error().message();
        const Domain domain = recording->moment(TrackId(0), 0)->domain;
        const model::Document& carried = behaviour_of(domain);
        const model::Document& own = file.document;
        EXPECT_TRUE(std::tie(carried.facts, carried.actions, carried.goals, carried.parts, carried.agents) ==
                    std::tie(own.facts, own.actions, own.goals, own.parts, own.agents))
            << entry.path();
        EXPECT_EQ(domain.agent(), file.domains.back().agent());
        ++samples;
    }
    EXPECT_GT(samples, 3);
}

/// Both files were written by the first release, the text from the live agents. Neither may ever be made again.
TEST(Recording, OfVersion1OpensWhole) {
    const auto recording = Recording::open_file("tests/integration/compatibility/v1/riot.ployrec");
    ASSERT_TRUE(recording) << recording.error().message();
    EXPECT_FALSE(recording->cut_off());
    EXPECT_EQ(recording->ticks(), 150);
    EXPECT_EQ(recording->tracks()[1].name, "porter");
    EXPECT_EQ(recording->tracks()[1].team, "red");
    std::string moments;
    for (std::size_t track = 0; track < recording->tracks().size(); ++track) {
        for (std::int64_t tick = 9; tick < recording->ticks(); tick += 10) {
            const auto moment = recording->moment(TrackId(track), tick);
            if (!moment) continue;
            EXPECT_EQ(moment->locked, moment->domain[moment->action].name == "legs.roll");
            moments +=
                "track " + std::to_string(track) + " at " + std::to_string(tick) + ": " + summary(*moment) + '\n';
        }
    }
    EXPECT_EQ(moments, *json::read_bytes("tests/integration/compatibility/v1/riot.txt"));
    std::map<std::string_view, int> kinds;
    for (std::size_t index = 0; index < recording->happening_count(); ++index) {
        const auto event = recording->happening(index).event;
        ++kinds[event ? to_string(event->kind) : "note"];
    }
    EXPECT_EQ(kinds, (std::map<std::string_view, int>{{"cancel", 1},
                                                      {"finish", 12},
                                                      {"no_plan", 4},
                                                      {"note", 15},
                                                      {"part", 7},
                                                      {"passed_over", 1},
                                                      {"plan", 13},
                                                      {"rebuilt", 7},
                                                      {"start", 16}}));
    EXPECT_TRUE(test::reads_soundly(*recording));
}

}  // namespace
}  // namespace ploy::agent_test
