// The Recorder's calls, its sink and its file.
#include "riot.hpp"
#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::agent_test {
namespace {

TEST(Recorder, ASteadyTickDoesNotAllocate) {
    std::size_t written = 0;
    Recorder recorder([&](std::span<const std::byte> bytes) {
        written += bytes.size();
        return Result<>();
    });
    Agent agent(domain_of(porter_file));
    const TrackId track = *recorder.add("porter");
    std::size_t allocated = 0;
    for (int tick = 0; tick < 400; ++tick) {
        agent.set(FactId(1), tick * 0.1);
        agent.set_target(TargetId(0), Target::at({tick * 0.1, 0, 0}));
        agent.tick(step);
        const std::size_t before = test::allocations();
        recorder.record(track, agent, {tick * 0.3, 0, 0});
        recorder.end_tick(step);
        if (tick >= 100) allocated += test::allocations() - before;
    }
    EXPECT_EQ(allocated, 0U);
    EXPECT_GT(written, 400U * 40);
}

TEST(Recorder, RefusesBadCallsAndLosesNothingByThem) {
    Bytes bytes;
    Recorder recorder(into(bytes));
    const Agent agent(domain_of(porter_file));
    const TrackId track = *recorder.add("porter");
    EXPECT_FALSE(recorder.record(TrackId(), agent));
    EXPECT_FALSE(recorder.record(track, agent, {NAN, 0, 0}));
    EXPECT_TRUE(recorder.record(track, agent, {1, 2, 3}));
    EXPECT_FALSE(recorder.end_tick(-1));
    EXPECT_FALSE(recorder.end_tick(INFINITY));
    EXPECT_TRUE(recorder.remove(track));
    EXPECT_FALSE(recorder.note(track, "haunts"));
    EXPECT_TRUE(recorder.finish());
    EXPECT_TRUE(recorder.finish());
    EXPECT_FALSE(recorder.add("late"));
    EXPECT_FALSE(recorder.end_tick(step));
    const Recording recording = *Recording::open(bytes);
    EXPECT_EQ(recording.ticks(), 1);
    EXPECT_EQ(recording.moment(track, 0)->position, (Point{1, 2, 3}));
    EXPECT_FALSE(Recorder(nullptr).add("nobody"));
}

TEST(Recorder, StopsAtTheFirstFailedWrite) {
    int writes = 0;
    Recorder recorder(
        [&](std::span<const std::byte>) { return ++writes < 3 ? Result<>() : Error("the disk is full"); });
    EXPECT_TRUE(recorder.end_tick(step));
    EXPECT_EQ(recorder.end_tick(step).error().message(), "the disk is full");
    EXPECT_EQ(recorder.add("porter").error().message(), "the disk is full");
    EXPECT_EQ(recorder.finish().error().message(), "the disk is full");
    EXPECT_EQ(writes, 3);
}

TEST(Recorder, AFileOpensWhileItIsBeingWritten) {
    const json::ScratchFolder folder;
    const std::filesystem::path path = folder.path() / u8"bataille d'été.ployrec";
    {
        Recorder recorder = *Recorder::to_file(path);
        recorder.record(*recorder.add("porter"), Agent(domain_of(porter_file)));
        ASSERT_TRUE(recorder.end_tick(step));
        EXPECT_TRUE(Recording::recognises(path));
        EXPECT_TRUE(Recording::open_file(path)->cut_off());
        EXPECT_EQ(Recording::open_file(path)->ticks(), 1);
    }
    EXPECT_FALSE(Recording::open_file(path)->cut_off());
    EXPECT_FALSE(Recorder::to_file(folder.path() / "absent" / "fight.ployrec"));
    EXPECT_FALSE(Recorder::to_file(folder.path() / "mine.ploy.json"));
}

}  // namespace
}  // namespace ploy::agent_test
