#include <gtest/gtest.h>

#include <initializer_list>

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "support/recording_bytes.hpp"
#include "support/recording_reader.hpp"

// Recordings as a later release might write them, worked from docs/recordings.md. Its tables are in another order,
// have names that this release lacks, and lack some that it has.
namespace ploy::later_writer {
namespace {

/// Counts, texts and nested lists of them, as bytes.
struct Data {
    Data(int count) { out.count(static_cast<std::uint64_t>(count)); }
    Data(const char* text) { out.text(text); }
    Data(std::initializer_list<Data> parts) {
        for (const Data& part : parts) out.append(part.out.bytes());
    }
    detail::Output out;
};

Data sized(const Data& body) { return {static_cast<int>(body.out.size()), body}; }
Data whole(int number) { return 4 * number; }
Data member(const char* name, const Data& value) { return {name, sized(value)}; }
Data entry(int kind, const Data& body) {
    Data data{kind};
    data.out.fixed(body.out.size(), 4);
    data.out.fixed(0, 8);
    return {data, body};
}

enum Record { weather, event, action, become, add, goals, controller, origin, record_count };
enum Kind { sneeze, cancel, start };
enum Field { mood_tag = 1, cause_tag, action_tag };

const Data& tables() {
    static const Data all{
        {"moods", 2, "calm", "wild"},
        {"records", 8, "weather", "event", "action", "become", "add", "goals", "controller", "origin"},
        {"events", 3, "sneeze", "cancel", "start"},
        {"event_fields", 3, "mood", "cause", "action"},
        {"causes", 2, "pollen", "halted"},
        {"goal_statuses", 2, "delegated", "met"},
        {"controllers", 2, "player", "hive"}};
    return all;
}

Data record(Record kind, const Data& body, int track_step = 0) {
    return {track_step * record_count + kind, sized(body)};
}
Data field(Field tag, const Data& value) { return {tag, sized(value)}; }
Data tick(const Data& records) { return entry(3, {0, 0, 0, 0, 0, 0, 0, 0, records}); }

Result<Recording> open_with(const Data& later_entries) {
    const Data walk{member("weathers", {1, "rain"}), member("duration", {1, whole(2)}), member("name", "walk"), ""};
    const Data roam{member("name", "roam"), member("perform", {1, "walk"}), member("curve", 7), ""};
    const Data behaviour{member("seasons", {1, "winter"}), member("actions", {1, walk}), member("goals", {1, roam}),
                         ""};
    const Data build{0, member("name", "miner"), member("team_goals", 0), ""};
    Data file{};
    file.out.append(std::as_bytes(std::span(std::string_view("PLOYREC\x1A"))));
    file.out.fixed(2, 4);
    file = {file,
            entry(5, tables()),
            entry(77, {"a map", 1, 2, 3}),
            entry(1, behaviour),
            entry(2, build),
            tick({record(add, {"ann", "red"}), record(become, 0)}),
            later_entries,
            entry(4, {})};
    return Recording::open(test::resealed({file.out.bytes().begin(), file.out.bytes().end()}));
}

TEST(LaterRecording, UnknownEntriesAndMembersAreSkippedAndMissingOnesDefault) {
    const auto recording = open_with({});
    ASSERT_TRUE(recording) << recording.error().message();
    EXPECT_FALSE(recording->cut_off());
    const Recording::Moment moment = recording->moment(TrackId(0), 0).value();
    EXPECT_EQ(moment.domain.agent().name, "miner");
    EXPECT_EQ(moment.domain.actions()[0].name, "walk");
    EXPECT_EQ(moment.domain.actions()[0].duration, 2);
    EXPECT_TRUE(moment.domain.actions()[0].interruptible);
    EXPECT_EQ(moment.domain.goals()[0].name, "roam");
    EXPECT_TRUE(moment.active);
    EXPECT_EQ(moment.max_nodes, 100'000U);
}

TEST(LaterRecording, RecordsAndValuesGoByName) {
    // The unknown record is of another track, from which the next one steps back.
    const auto recording = open_with({tick({record(weather, {"rain", 3}, 2), record(action, 1, 1),
                                            record(origin, {whole(1), whole(2), whole(3), "more"}),
                                            record(controller, 0), record(goals, {1, 1, whole(2), whole(0), 0})}),
                                      tick({record(controller, 1), record(goals, {1, 0, whole(3), whole(0), 0})})});
    ASSERT_TRUE(recording) << recording.error().message();
    const Recording::Moment known = recording->moment(TrackId(0), 1).value();
    EXPECT_EQ(known.action, ActionId(0));
    EXPECT_EQ(known.position, (Point{1, 2, 3}));
    EXPECT_EQ(known.controller, ControllerKind::player);
    EXPECT_EQ(known.goals[0], (Recording::Goal{GoalStatus::met, 2, 0}));
    const Recording::Moment unknown = recording->moment(TrackId(0), 2).value();
    EXPECT_EQ(unknown.controller, ControllerKind::planner);
    EXPECT_EQ(unknown.goals[0], (Recording::Goal{GoalStatus::unwanted, 3, 0}));
    EXPECT_TRUE(test::reads_soundly(*recording));
}

TEST(LaterRecording, EventsGoByName) {
    const auto recording = open_with(
        tick({record(event, {0, start, field(mood_tag, "wild"), field(action_tag, 1), 0}),
              record(event, {0, sneeze, field(action_tag, 1), 0}),
              record(event, {0, cancel, field(cause_tag, 1), field(action_tag, 1), 0}),
              record(event, {0, cancel, field(action_tag, 1), field(cause_tag, 0), 0}), record(event, {0, start, 0})}));
    ASSERT_TRUE(recording) << recording.error().message();
    ASSERT_EQ(recording->happening_count(), 4U);
    EXPECT_EQ(recording->happening(0).text, "starts `walk`");
    EXPECT_EQ(recording->happening(1).text, "cancels `walk`: it was told to stop");
    EXPECT_EQ(recording->happening(2).text, "cancels `walk`");
    EXPECT_EQ(recording->happening(3).event, Event{.kind = EventKind::start});
}

TEST(LaterRecording, DamageIsNotTakenForSomethingNew) {
    const auto fault = [](const Data& entries) {
        const auto recording = open_with(entries);
        return recording ? "it opens" : recording.error().message();
    };
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "do not name", fault(tick(record(event, {0, 3, 0}))));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "do not name", fault(tick(record(event, {0, start, 4, 0, 0}))));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "past the end", fault(tick({weather, 9, 0})));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "past the end", fault(tick({record(origin, 0), record(action, 1)})));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "behaviour lacks", fault(tick(record(action, 2))));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "track that is not there", fault(tick(record(action, 1, 1))));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "too late", fault(entry(5, tables())));
}

}  // namespace
}  // namespace ploy::later_writer
