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
    ASSERT_EQ(moment.beliefs.things.size(), beliefs.things.size());
    for (std::size_t i = 0; i < beliefs.things.size(); ++i) {
        const Belief& recorded = moment.beliefs.things[i];
        const Belief& held = beliefs.things[i];
        EXPECT_EQ(recorded.thing, held.thing);
        EXPECT_EQ(recorded.position, held.position);
        const std::size_t words = live.domain().thing_types()[held.type.index()].words;
        EXPECT_TRUE(std::ranges::equal(std::span(moment.beliefs.words).subspan(recorded.first_word, words),
                                       beliefs.words.subspan(held.first_word, words)));
    }
    EXPECT_EQ(moment.beliefs.types.size(), beliefs.types.size());
    const GoalMemory goals = goal_memory(live);
    EXPECT_TRUE(std::ranges::equal(moment.goal_memory.taken, goals.taken, {}, &TakenGoal::holder, &TakenGoal::holder));
    EXPECT_EQ(moment.goal_memory.job.goal.index(), goals.job.goal.index());
    EXPECT_EQ(moment.goal_memory.still_wanted.size(), goals.still_wanted.size());
    seen = {seen.side_runs + moment.beside.size(), seen.memories + moment.memories.size(),
            seen.beliefs + beliefs.things.size(), seen.taken + goals.taken.size()};
}

/// Holds each agent's moment in each tick against the agent itself.
void expect_recorded_as_it_ran(World world, Seen& seen) {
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
    for (std::int64_t tick = 0; tick < world.ticks() && !::testing::Test::HasFailure(); ++tick) {
        again.step();
        for (std::size_t i = 0; i < count; ++i)
            expect_same_minds(*again.agent_at(i).mind, recording->moment(TrackId(i), tick).value(), seen);
    }
}

TEST(Recorded, ASquadsSideRunsMemoriesAndJobsAreAsTheyWere) {
    Seen seen;
    expect_recorded_as_it_ran(Session::of_sample("squad").world, seen);
    EXPECT_GT(std::min({seen.side_runs, seen.memories, seen.taken}), 0U);
}

TEST(Recorded, WhatAnAgentBelievedOfThingsIsAsItWas) {
    const Session chase(R"("thing_types": [{"name": "hare",
            "facts": [{"name": "caught", "type": "bool"}, {"name": "fresh", "type": "float", "sense": {"kind": "confidence", "step": 0.1}}],
            "actions": [{"name": "grab", "effects": ["self.caught = true"]}],
            "goals": [{"name": "bag", "priority": "self.fresh", "until_met": true, "conditions": ["self.caught"]}]}],
        "agents": [{"name": "fox", "stats": {"sight_range": 12, "field_of_view": 120}, "perception": {"of": ["hare"]}}],
        "scenes": [{"name": "field", "spawns": [{"name": "fox"}],
                    "things": [{"name": "doe", "type": "hare", "position": [7, 0], "count": 5, "spread": 4}]}])");
    Seen seen;
    expect_recorded_as_it_ran(chase.world, seen);
    EXPECT_GT(seen.beliefs, 0U);
}

}  // namespace
}  // namespace ploy::test
