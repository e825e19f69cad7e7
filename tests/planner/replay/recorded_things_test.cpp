// Recordings of agents among things.
#include "hamlet.hpp"
#include "ploy/agent/reload.hpp"
#include "ploy/agent/save_things.hpp"
#include "riot.hpp"
#include "support/recording_reader.hpp"

namespace ploy::agent_test {
namespace {

/// Records a Hamlet, and keeps a copy of it from each tick.
struct HamletFilm {
    explicit HamletFilm(const Hamlet& hamlet) {
        for (std::size_t index = 0; index < hamlet.agents.size(); ++index)
            EXPECT_TRUE(recorder.add("agent " + std::to_string(index)));
    }

    void shoot(Hamlet& hamlet, int ticks) {
        for (; ticks > 0; --ticks) {
            hamlet.meddle();
            hamlet.tick();
            for (std::size_t index = 0; index < hamlet.agents.size(); ++index)
                EXPECT_TRUE(recorder.record(TrackId(index), hamlet.agents[index]));
            EXPECT_TRUE(recorder.record(hamlet.world) && recorder.end_tick(hamlet.dt));
            frames.push_back(hamlet);
        }
    }

    Bytes bytes;
    Recorder recorder{into(bytes)};
    std::vector<Hamlet> frames;
};

void expect_agent_among_things(const Recording::Moment& moment, const Agent& agent) {
    EXPECT_TRUE(std::ranges::equal(moment.state.words(), agent.state()));
    EXPECT_EQ(moment.thing, agent.thing());
    EXPECT_EQ(moment.goal_thing, agent.goal_thing());
    EXPECT_EQ(moment.action_thing, agent.action_target().thing);
    EXPECT_TRUE(std::ranges::equal(moment.plan_things, agent.plan_things()));
    EXPECT_EQ(moment.knows_all, agent.awareness().knows_all);
    EXPECT_EQ(moment.self, agent.awareness().self);
    EXPECT_TRUE(std::ranges::equal(moment.exceptions, agent.awareness().exceptions));
    EXPECT_TRUE(std::ranges::equal(moment.remembered, agent.awareness().remembered));
    EXPECT_EQ(moment.avoided, agent.avoided());
    EXPECT_EQ(std::ssize(moment.claims), std::ranges::count_if(agent.thing_claims(), [](const ThingClaim& claim) {
                  return claim.kind != ThingClaim::Kind::seat && claim.kind != ThingClaim::Kind::goal;
              }));
}

/// `next` is the first happening of the agent's tick, and becomes the one after its last.
void expect_events_among_things(const Recording& recording, std::size_t& next, const Agent& agent) {
    for (const Event& event : agent.events()) {
        const Recording::Happening happening = recording.happening(next++);
        const Event recorded = happening.event.value_or(Event());
        EXPECT_EQ(std::tie(recorded.kind, recorded.thing, recorded.claimed, recorded.holder, recorded.trigger),
                  std::tie(event.kind, event.thing, event.claimed, event.holder, event.trigger));
        EXPECT_TRUE(std::ranges::equal(happening.step_things, agent.things_of(event)));
    }
}

TEST(RecordedThings, AreAsTheyWereInEveryTickThroughRewindsRestoresAndReloads) {
    BuildCache builds(document_of(hamlet_file));
    BuildCache changed(document_of(hamlet_with({{"'wolf'", "'bear'"}, {"(wolf", "(bear"}})));
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Hamlet hamlet(builds, seed, seed == 3 ? 20 : 5);
        HamletFilm film(hamlet);
        film.shoot(hamlet, 100);
        hamlet = film.frames[20];
        film.shoot(hamlet, 30);
        ASSERT_TRUE(restore(hamlet.world, save(film.frames[110].world)));
        film.shoot(hamlet, 30);
        ASSERT_TRUE(reload(hamlet.agents, changed, &hamlet));
        hamlet.world.adopt(changed.get()->domain());
        film.shoot(hamlet, 30);

        const auto recording = Recording::open(film.bytes);
        ASSERT_TRUE(recording) << recording.error().message();
        std::size_t happening = 0;
        for (std::int64_t tick = 0; tick < recording->ticks() && !HasFailure(); ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            const Hamlet& frame = film.frames[static_cast<std::size_t>(tick)];
            EXPECT_EQ(inventory(recording->things(tick).value()), inventory(frame.world));
            for (std::size_t index = 0; index < frame.agents.size(); ++index) {
                expect_agent_among_things(recording->moment(TrackId(index), tick).value(), frame.agents[index]);
                expect_events_among_things(*recording, happening, frame.agents[index]);
            }
        }
        EXPECT_FALSE(recording->things(-1) || recording->things(recording->ticks()));
    }
}

TEST(RecordedThings, TakeBytesOnlyForWhatChangesAndAreFoundAgainAnywhere) {
    Things things(domain_of(hamlet_file));
    for (std::uint64_t index = 0; index < 2000; ++index)
        ASSERT_TRUE(things.add(Thing{index}, "mine", {static_cast<double>(index), 0, 0}));
    Bytes bytes;
    Recorder recorder(into(bytes));
    const auto bytes_of_tick = [&] {
        const std::size_t before = bytes.size();
        EXPECT_TRUE(recorder.record(things) && recorder.end_tick(step));
        return bytes.size() - before;
    };
    bytes_of_tick();
    const std::size_t quiet = bytes_of_tick();
    EXPECT_EQ(quiet, test::entry_head_bytes + sizeof(double));
    std::mt19937_64 dice(1);
    std::vector<std::uint64_t> hashes(2, things.hash());
    for (int tick = 0; tick < 400; ++tick) {
        for (int change = 0; change < 50; ++change) {
            things.move(Thing{dice() % 2000}, {static_cast<double>(dice() % 999) / 7, static_cast<double>(tick), 0});
            things.set(Thing{dice() % 2000}, {"ore", static_cast<double>(dice() % 9)});
        }
        ASSERT_LT(bytes_of_tick(), quiet + std::size_t{50} * 22);
        hashes.push_back(things.hash());
    }
    const auto recording = Recording::open(bytes);
    ASSERT_TRUE(recording) << recording.error().message();
    for (std::size_t tick = 0; tick < hashes.size(); tick += 40)
        EXPECT_EQ(recording->things(static_cast<std::int64_t>(tick)).value().hash(), hashes[tick]) << tick;
}

TEST(RecordedThings, AreNamedInEventsAndAreWhatWhyIsAskedAmong) {
    BuildCache builds(document_of(hamlet_file));
    Things world(builds.get()->domain());
    ASSERT_TRUE(world.add(Thing{10}, "mine", {9, 0, 0}, "last") && world.set(Thing{10}, {"ore", 1.0}) &&
                world.add(Thing{11}, "forge", {}, "anvil") && world.add(Thing{12}, "stall", {}, "fair"));
    world.set_distances(Distances(straight_distance));
    std::vector<Agent> agents(2, Agent(*builds.get("hermit")));
    agents[0].set_thing(Thing{1});
    Bytes bytes;
    Recorder recorder(into(bytes));
    ASSERT_TRUE(recorder.add("ann") && recorder.add("bob"));
    Scheduler scheduler;
    Host host(world);
    for (int tick = 0; tick < 3; ++tick) {
        if (tick == 2) world.remove(Thing{10});
        ASSERT_TRUE(scheduler.tick(agents, step, &host));
        ASSERT_TRUE(recorder.record(TrackId(0), agents[0]) && recorder.record(TrackId(1), agents[1]) &&
                    recorder.record(world) && recorder.end_tick(step));
    }
    const Recording recording = Recording::open(bytes).value();
    std::string story;
    for (std::size_t index = 0; index < recording.happening_count(); ++index)
        story += recording.happening(index).text + '\n';
    for (const char* words : {"plans for `trade`: `last.dig`, `anvil.smelt` then `sell at fair`",
                              "what it needs is claimed; `ann` has `last`", "cancels `last.dig`: its target is gone"}) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, story);
    }

    const Recording::Outlook ann = recording.outlook(TrackId(0), 1).value();
    EXPECT_TRUE(ann.lacks_distances);
    const Plan plan = find_plan(ann.moment.domain, ann.query()).value();
    EXPECT_TRUE(std::ranges::equal(plan.steps, ann.moment.plan_things, {}, &Step::thing));
    const Recording::Outlook bob = recording.outlook(TrackId(1), 1).value();
    Query query = bob.query();
    query.goal = *bob.moment.domain.find_goal("trade");
    const Plan none = find_plan(bob.moment.domain, query).value();
    EXPECT_FALSE(none.reaches_goal());
    EXPECT_EQ(none.kept_out.value_or(ThingClaim()).holder, Thing{1});
}

TEST(RecordedThings, ATargetThatAnotherHasClaimedKeepsItsPlace) {
    std::vector<Agent> agents(2, Agent(domain_of(R"(
        'actions': [{'name': 'sit', 'claim': true, 'duration': 9, 'target': {'kind': 'chair'}}],
        'goals': [{'name': 'rest', 'perform': ['sit']}])")));
    for (Agent& agent : agents) agent.set_target(TargetId(0), Target::at({1, 2, 3}, Thing{5}));
    Bytes bytes;
    Recorder recorder(into(bytes));
    const TrackId track = *recorder.add("late");
    Scheduler scheduler;
    for (int tick = 0; tick < 4; ++tick) {
        agents[0].set_active(tick < 2);
        ASSERT_TRUE(scheduler.tick(agents, step) && recorder.record(track, agents[1]) && recorder.end_tick(step));
    }
    const Recording recording = Recording::open(bytes).value();
    EXPECT_EQ(recording.moment(track, 1).value().places[0], (Place{Place::Status::at_position, {1, 2, 3}, true}));
    EXPECT_FALSE(recording.moment(track, 3).value().places[0].claimed);
    EXPECT_EQ(recording.moment(track, 3).value().action_thing, Thing{5});
    EXPECT_FALSE(recording.outlook(track, 1).value().things);
}

TEST(RecordedThings, WrongBytesUnderRightChecksumsAreRefusedOrSound) {
    BuildCache builds(document_of(hamlet_file));
    Hamlet hamlet(builds, 1, 2);
    HamletFilm film(hamlet);
    film.shoot(hamlet, 12);
    const std::vector<EntrySpan> entries = test::entries_of(film.bytes);
    const std::size_t first = std::ranges::find(entries, EntrySpan::tick, &EntrySpan::kind)->start;
    std::mt19937 dice(1);
    int refused = 0;
    constexpr int tries = 1000;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Bytes changed = film.bytes;
        changed[first + dice() % (changed.size() - first)] =
            static_cast<std::byte>(dice() % (attempt % 2 == 0 ? 8 : 256));
        const auto recording = Recording::open(test::resealed(changed));
        refused += recording ? 0 : 1;
        if (!recording) continue;
        ASSERT_TRUE(test::reads_soundly(*recording)) << attempt;
        if (const auto last = recording->outlook(TrackId(0), recording->ticks() - 1)) {
            ASSERT_TRUE(find_plan(last->moment.domain, last->query())) << attempt;
        }
    }
    EXPECT_GT(refused, tries / 10);
    EXPECT_LT(refused, tries * 9 / 10);
}

}  // namespace
}  // namespace ploy::agent_test
