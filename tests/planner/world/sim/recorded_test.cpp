#include <gtest/gtest.h>

#include "ploy/agent/recording.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

struct Seen {
    std::size_t side_runs = 0;
    std::size_t memories = 0;
    std::size_t beliefs = 0;
    std::size_t taken = 0;
};

void expect_same_minds(const Agent& live, const Recording::Moment& moment, Seen& seen) {
    ASSERT_EQ(moment.beside.size() + (moment.action.valid() ? 1 : 0), live.running_count());
    for (std::size_t i = 0; i < moment.beside.size(); ++i) {
        const RunningAction run = live.running(live.running_count() - moment.beside.size() + i);
        EXPECT_EQ(moment.beside[i].step.action.index(), run.action().index());
        EXPECT_EQ(moment.beside[i].goal.goal.index(), run.goal().goal.index());
    }
    ASSERT_EQ(moment.memories.size(), memories_of(live).size());
    for (std::size_t i = 0; i < moment.memories.size(); ++i) {
        const Memory& memory = memories_of(live)[i];
        EXPECT_EQ(moment.memories[i].thing, memory.subject.thing);
        EXPECT_EQ(moment.memories[i].position, memory.position);
        EXPECT_EQ(moment.memories[i].how, memory.how);
        EXPECT_NEAR(moment.memories[i].confidence, memory.confidence, 0.0501);
    }
    const Beliefs beliefs = live.awareness().beliefs;
    ASSERT_TRUE(std::ranges::equal(moment.beliefs.things, beliefs.things));
    EXPECT_EQ(moment.beliefs.types.size(), beliefs.types.size());
    EXPECT_TRUE(beliefs.things.empty() || std::ranges::equal(moment.beliefs.words, beliefs.words));
    const GoalMemory goals = goal_memory(live);
    EXPECT_TRUE(std::ranges::equal(moment.goal_memory.taken, goals.taken, {}, &TakenGoal::holder, &TakenGoal::holder));
    EXPECT_EQ(moment.goal_memory.job.goal.index(), goals.job.goal.index());
    EXPECT_EQ(moment.goal_memory.still_wanted.size(), goals.still_wanted.size());
    seen = {seen.side_runs + moment.beside.size(), seen.memories + moment.memories.size(),
            seen.beliefs + beliefs.things.size(), seen.taken + goals.taken.size()};
}

TEST(Recorded, ASquadsSideRunsMemoriesBeliefsAndJobsAreAsTheyWere) {
    World world = Session::of_sample("squad").world;
    World again = world;
    std::vector<std::byte> bytes;
    Recorder recorder([&](std::span<const std::byte> more) -> Result<> {
        bytes.insert(bytes.end(), more.begin(), more.end());
        return {};
    });
    const std::size_t count = world.agent_count();
    for (std::size_t i = 0; i < count; ++i) ASSERT_TRUE(recorder.add(world.agent_at(i).name));
    while (world.ticks() < 1200) {
        world.step();
        for (std::size_t i = 0; i < count; ++i) recorder.record(TrackId(i), *world.agent_at(i).mind);
        recorder.end_tick(1 / world.tick_rate());
    }
    ASSERT_TRUE(recorder.finish());
    const Result<Recording> recording = Recording::open(bytes);
    ASSERT_TRUE(recording) << recording.error().message();
    Seen seen;
    for (std::int64_t tick = 0; tick < world.ticks() && !HasFailure(); ++tick) {
        again.step();
        for (std::size_t i = 0; i < count; ++i)
            expect_same_minds(*again.agent_at(i).mind, recording->moment(TrackId(i), tick).value(), seen);
    }
    EXPECT_GT(std::min({seen.side_runs, seen.memories, seen.beliefs, seen.taken}), 0U);
}

}  // namespace
}  // namespace ploy::test
