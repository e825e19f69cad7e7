#include <cmath>

#include "fixture.hpp"
#include "ploy/agent/recording.hpp"

namespace ploy::capi_test {
namespace {

/// `worker`, with its facts in another order and another way to work.
const std::string changed_worker = R"({"ploy": 1,
  "facts": [{"name": "tired", "type": "bool"}, {"name": "new", "type": "bool"}, {"name": "jobs", "type": "int"}],
  "actions": [{"name": "shirk", "duration": 1}, {"name": "work", "do": {"strategy": "rest"}}],
  "goals": [{"name": "toil", "perform": ["shirk"]}]})";

TEST_F(CApi, AReloadKeepsFactsAndAWrongFileChangesNothing) {
    load(worker);
    int stops = 0;
    ploy_agent born_in_stop{};
    bind("work", {.stop = [&](const ploy_action_call& /*call*/, ploy_ending /*ending*/) {
             ++stops;
             EXPECT_EQ(reload(worker), PLOY_ERROR_BUSY);
             born_in_stop = spawn();
         }});
    const ploy_agent agent = spawn();
    const ploy_name jobs = name("jobs");
    EXPECT_OK(ploy_agent_set_number(ploy, agent, jobs, 42));
    tick(agent, 3);

    const std::uint64_t before = hash(agent);
    EXPECT_REFUSED(reload(worker + ","), PLOY_ERROR_DATA, "test.ploy.json:4:");
    EXPECT_REFUSED(reload(R"({"ploy": 1, "agents": [{"name": "other"}]})"), PLOY_ERROR_DATA, "`agent`");
    EXPECT_REFUSED(reload(R"({"ploy": 1})"), PLOY_ERROR_DATA, "bound the action `work`");
    EXPECT_EQ(hash(agent), before);
    EXPECT_EQ(list(spawn(), PLOY_LIST_ACTIONS), Texts{"work"});

    EXPECT_OK(reload(changed_worker));
    EXPECT_EQ(stops, 1);
    tick(agent);
    double kept = 0;
    EXPECT_OK(ploy_agent_get_number(ploy, agent, jobs, &kept));
    EXPECT_EQ(kept, 42);
    EXPECT_EQ(text(info(agent).action), "shirk");
    EXPECT_EQ(list(born_in_stop, PLOY_LIST_ACTIONS), (Texts{"shirk", "work"}));
}

TEST_F(CApi, AReloadThatWouldLeaveAnActionUnboundIsRefused) {
    const std::string hauler = R"({"ploy": 1, "actions": [{"name": "work", "do": {"strategy": "haul"}}]})";
    const std::string misspelt = R"({"ploy": 1, "actions": [{"name": "work", "do": {"strategy": "hual"}}]})";
    load(hauler);
    const ploy_agent agent = spawn();
    const ploy_strategy hauling = strategy({});
    EXPECT_OK(ploy_agent_on(ploy, agent, name("haul"), &hauling));
    EXPECT_REFUSED(reload(misspelt), PLOY_ERROR_DATA, "did you mean `haul`?");
    EXPECT_OK(ploy_agent_destroy(ploy, agent));
    bind("haul", {});
    EXPECT_REFUSED(reload(misspelt), PLOY_ERROR_DATA, "did you mean `haul`?");
    EXPECT_OK(reload(hauler));
}

TEST_F(CApi, ASavedAgentGoesOnInMidActionWithItsParts) {
    load_sentry();
    std::vector<std::pair<std::uint64_t, int>> runs;
    bind("take_post", {.run = [&](const ploy_action_call& call) {
             runs.emplace_back(call.agent.id, ++*static_cast<int*>(call.state));
             return PLOY_RUNNING;
         }});
    const ploy_agent original = spawn();
    EXPECT_OK(ploy_agent_fit_part(ploy, original, name("left_arm"), name("pistol")));
    tick(original, 4);
    const void* bytes = nullptr;
    std::size_t count = 0;
    EXPECT_OK(ploy_agent_save(ploy, original, &bytes, &count));
    std::string saved(static_cast<const char*>(bytes), count);

    const ploy_agent restored = spawn();
    ploy_agent copy{};
    EXPECT_OK(ploy_agent_restore(ploy, restored, saved.data(), saved.size()));
    EXPECT_OK(ploy_agent_copy(ploy, original, nullptr, &copy));
    EXPECT_EQ(text(slot(restored, "left_arm").part), "pistol");
    for (const ploy_agent agent : {original, restored, copy}) {
        tick(agent);
        EXPECT_EQ(runs.back(), std::pair(agent.id, 5));
        EXPECT_EQ(hash(agent), hash(original));
    }

    saved[saved.size() / 2] ^= 1;
    EXPECT_EQ(ploy_agent_restore(ploy, restored, saved.data(), saved.size()), PLOY_ERROR_DATA);
    EXPECT_EQ(ploy_agent_restore(ploy, restored, nullptr, 0), PLOY_ERROR_DATA);
    EXPECT_EQ(hash(restored), hash(original));
}

TEST_F(CApi, ARestoreUnderAChangedFileSaysWhatIsGone) {
    load(R"({"ploy": 1, "facts": [{"name": "old", "type": "bool"}]})");
    const ploy_agent agent = spawn();
    const void* bytes = nullptr;
    std::size_t count = 0;
    EXPECT_OK(ploy_agent_save(ploy, agent, &bytes, &count));
    EXPECT_OK(reload(R"({"ploy": 1})"));
    EXPECT_OK(ploy_agent_restore(ploy, agent, bytes, count));
    const char* warnings = nullptr;
    EXPECT_OK(ploy_agent_get_restore_warnings(ploy, agent, &warnings));
    EXPECT_STREQ(warnings, "the save has the fact `old`, which the agent no longer has\n");
}

struct Tape {
    ploy_context* context = nullptr;
    std::vector<std::byte> bytes;
    bool full = false;

    static bool write(const void* first, std::size_t count, void* data) {
        Tape& tape = *static_cast<Tape*>(data);
        EXPECT_EQ(ploy_context_destroy(tape.context), PLOY_ERROR_BUSY);
        const auto* begin = static_cast<const std::byte*>(first);
        tape.bytes.insert(tape.bytes.end(), begin, begin + count);
        return !tape.full;
    }
};

TEST_F(CApi, ARecordingHoldsEachTickOnceAndOpens) {
    load(worker);
    Tape tape{ploy};
    ploy_recorder recorder{};
    EXPECT_OK(ploy_recorder_create(ploy, Tape::write, &tape, &recorder));
    const ploy_agent agent = spawn();
    const ploy_agent doomed = spawn();
    EXPECT_REFUSED(ploy_recorder_note(ploy, recorder, agent, "waves"), PLOY_ERROR_INVALID, "not being recorded");
    EXPECT_OK(ploy_recorder_add(ploy, recorder, agent, "red", "left"));
    EXPECT_OK(ploy_recorder_add(ploy, recorder, doomed, "blue", nullptr));
    EXPECT_REFUSED(ploy_recorder_add(ploy, recorder, agent, "red", nullptr), PLOY_ERROR_INVALID, "already");
    EXPECT_REFUSED(ploy_recorder_end_tick(ploy, recorder, NAN), PLOY_ERROR_INVALID, "`dt`");

    tick(agent);
    const std::size_t happened = events(agent).size();
    EXPECT_OK(ploy_recorder_note(ploy, recorder, agent, "waves"));
    EXPECT_OK(ploy_recorder_end_tick(ploy, recorder, tick_length));
    EXPECT_OK(ploy_agent_destroy(ploy, doomed));
    for (int idle = 0; idle < 3; ++idle) EXPECT_OK(ploy_recorder_end_tick(ploy, recorder, tick_length));
    EXPECT_EQ(ploy_context_destroy(std::exchange(ploy, nullptr)), PLOY_OK);

    const auto recording = Recording::open(tape.bytes);
    ASSERT_TRUE(recording) << recording.error().message();
    EXPECT_EQ(recording->ticks(), 4);
    EXPECT_FALSE(recording->cut_off());
    EXPECT_EQ(recording->happening_count(), happened + 1);
}

TEST_F(CApi, ARecordingThatCannotBeWrittenSaysSo) {
    Tape tape{.context = ploy, .full = true};
    ploy_recorder recorder{};
    EXPECT_REFUSED(ploy_recorder_create_file(ploy, "no such folder/a.ployrec", &recorder), PLOY_ERROR_DATA,
                   "a.ployrec");
    EXPECT_OK(ploy_recorder_create(ploy, Tape::write, &tape, &recorder));
    EXPECT_REFUSED(ploy_recorder_end_tick(ploy, recorder, 1), PLOY_ERROR_DATA, "`write` failed");
    EXPECT_EQ(ploy_recorder_destroy(ploy, recorder), PLOY_ERROR_DATA);
    EXPECT_EQ(ploy_recorder_destroy(ploy, recorder), PLOY_ERROR_STALE_HANDLE);
}

}  // namespace
}  // namespace ploy::capi_test
