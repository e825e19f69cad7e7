#include <map>
#include <random>

#include "planner/agent/rig.hpp"
#include "planner/agent/robots.hpp"
#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "support/allocations.hpp"
#include "support/recording_bytes.hpp"
#include "support/recording_reader.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::agent_test {
namespace {

using test::Bytes;
using test::EntrySpan;

constexpr std::string_view porter_file = R"(
    'name': 'Porter',
    'facts': [{'name': 'loot', 'type': 'int', 'min': -2, 'max': 2}, {'name': 'fear', 'type': 'float', 'source': 'game'},
              {'name': 'rich', 'type': 'bool', 'formula': 'loot == 2'}],
    'actions': [{'name': 'fetch', 'duration': 0.2, 'cooldown': 0.5, 'target': {'kind': 'crate'}, 'effects': ['loot += 1']},
                {'name': 'spend', 'effects': ['loot = -1'], 'extras': {'id': 18446744073709551615, 'tags': [null, -3, 0.1]}}],
    'goals': [{'name': 'stock', 'priority': 2, 'conditions': ['rich']}, {'name': 'splurge', 'perform': ['spend']}])";

Recorder::Sink into(Bytes& bytes) {
    return [&bytes](std::span<const std::byte> more) -> Result<> {
        bytes.insert(bytes.end(), more.begin(), more.end());
        return {};
    };
}

/// All of a moment, as text that shows where two differ.
std::string summary(const Recording::Moment& moment) {
    const Domain& domain = moment.domain;
    std::string line;
    const auto add = [&](auto... numbers) { ((line += ' ' + text::number(static_cast<double>(numbers))), ...); };
    const auto add_point = [&](const Point& point) { add(point[0], point[1], point[2]); };
    for (std::size_t fact = 0; fact < domain.facts().size(); ++fact) {
        line += domain.facts()[fact].name + '=' + text::number(domain.get(moment.state, FactId(fact))) + ' ';
    }
    line += "| places";
    add_point(moment.position);
    add_point(moment.origin);
    for (const Place& place : moment.places) {
        add(place.status);
        add_point(place.position);
    }
    line += " | health";
    for (const double health : moment.health) add(health);
    line += " | goals";
    for (const Recording::Goal& goal : moment.goals) add(goal.status, goal.scale, goal.extra);
    line += " | overlay";
    for (const Overlay::Entry& entry : moment.overlay.entries()) {
        add(entry.action.index(), entry.enabled, entry.scale, entry.extra);
    }
    for (const ActionId action : moment.ruled) line += " ruled " + domain[action].name;
    line += " | " + (moment.goal.valid() ? domain[moment.goal].name : "-") + ' ' +
            (moment.action.valid() ? domain[moment.action].name : "-") + ':';
    for (const ActionId action : moment.plan) line += ' ' + domain[action].name;
    add(moment.controller, moment.active, moment.thinking, moment.cooling, moment.max_nodes);
    return line;
}

/// A game in which anything that can happen to an agent does, and which notes what its recording should hold.
class Riot {
public:
    Riot(std::uint32_t seed, int ticks) : dice_(seed) {
        Recorder recorder(into(bytes));
        for (tick_ = 0; tick_ < ticks; ++tick_) {
            if (cast_.size() < 2 || roll(40) == 0) join(recorder);
            for (Member& member : cast_) play(recorder, member);
            if (roll(50) == 0) {
                EXPECT_TRUE(recorder.remove(cast_.back().track));
                cast_.pop_back();
            }
            EXPECT_TRUE(recorder.end_tick(step));
        }
    }

    Bytes bytes;
    std::map<std::pair<std::size_t, std::int64_t>, std::string> moments;
    Lines happenings;

private:
    struct Member {
        TrackId track;
        Agent agent;
        bool robot = false;
        std::map<std::string, double> extra_priority;
        std::map<std::string, bool> switched_off;
    };

    std::size_t roll(std::size_t sides) { return dice_() % sides; }
    double amount() { return std::array{0.0, 3.0, 0.5, 0.1, 1e40}[roll(5)]; }

    void join(Recorder& recorder) {
        const bool robot = joined_++ % 2 == 0;
        const TrackId track = *recorder.add(robot ? "robot" : "porter", "red");
        cast_.push_back({track, Agent(robot ? *robots_.get() : Blueprint(domain_of(porter_file))), robot});
    }

    void meddle(Member& member) {
        Agent& agent = member.agent;
        const Domain domain = agent.domain();
        const ActionId action(roll(domain.actions().size()));
        // Top-level goals, which no change of parts takes away.
        const GoalId goal(roll(2));
        switch (roll(24)) {
            case 0: agent.enable(action, roll(2) == 0); break;
            case 1: agent.reweight(action, 2, amount()); break;
            case 2: agent.enable(goal, !(member.switched_off[domain[goal].name] = roll(3) == 0)); break;
            case 3: agent.reweight(goal, 1, member.extra_priority[domain[goal].name] = -amount()); break;
            case 4: agent.set_position({amount(), -amount(), 1}); break;
            case 5:
                agent.set_target(TargetId(0), roll(3) == 0 ? Target::missing() : Target::at({amount(), 2, 0}));
                break;
            case 6: agent.damage(SlotId(roll(3)), 7.5); break;
            case 7: agent.set(FactId(1), member.robot ? 0 : -amount()); break;
            case 8: agent.set_active(roll(4) != 0); break;
            case 9: agent.set_controller(roll(4) == 0 ? ControllerKind::player : ControllerKind::planner); break;
            case 10: agent.set_rule(action, roll(2) == 0 ? ActionRule() : [](StateView) { return 1.0; }); break;
            case 11: agent.set_options({.nodes_per_tick = 1 + roll(3), .max_nodes = 500}); break;
            case 12:
                if (!member.robot) break;
                agent.damage(SlotId(1), 50);
                agent.adopt(*robots_.with_part(domain, "left", std::array{"hammer", "laser", "flag"}[roll(3)]));
                break;
            default: break;
        }
    }

    void play(Recorder& recorder, Member& member) {
        Agent& agent = member.agent;
        const std::string prefix = std::to_string(tick_) + ' ' + std::to_string(member.track.index()) + ' ';
        // One that sits a tick out still shows the events of its last.
        if (roll(8) != 0) {
            meddle(member);
            EXPECT_TRUE(agent.tick(step));
            for (const Event& event : agent.events()) {
                const std::string words = describe(agent, event);
                happenings.push_back(prefix + words.substr(0, words.find(';')));
            }
        }
        const Point shown = member.robot ? Point{0.25 * tick_, 0, 0} : agent.position();
        EXPECT_TRUE(member.robot ? recorder.record(member.track, agent, shown) : recorder.record(member.track, agent));
        moments[{member.track.index(), tick_}] = summary(observe(member, shown));
        if (roll(30) != 0) return;
        EXPECT_TRUE(recorder.note(member.track, "sneezes"));
        happenings.push_back(prefix + "sneezes");
    }

    static Recording::Moment observe(Member& member, Point shown) {
        const Agent& agent = member.agent;
        const Domain& domain = agent.domain();
        Recording::Moment seen{domain, State(agent.state()), shown, agent.position()};
        for (std::size_t i = 0; i < domain.targets().size(); ++i)
            seen.places.push_back(agent.target(TargetId(i)).place);
        for (std::size_t i = 0; i < domain.slots().size(); ++i) seen.health.push_back(agent.health(SlotId(i)));
        for (std::size_t i = 0; i < domain.goals().size(); ++i) {
            const std::string& name = domain.goals()[i].name;
            seen.goals.push_back({member.switched_off[name] ? GoalStatus::disabled : agent.status(GoalId(i)), 1,
                                  member.extra_priority[name]});
        }
        seen.overlay = agent.overlay();
        for (const Overlay::Entry& entry : agent.overlay().entries()) {
            if (entry.rule) seen.ruled.push_back(entry.action);
            seen.overlay.set_rule(entry.action, {});
        }
        seen.goal = agent.goal();
        seen.action = agent.action();
        seen.plan.assign(agent.plan().begin(), agent.plan().end());
        seen.controller = agent.controller();
        seen.active = agent.active();
        seen.thinking = agent.thinking();
        if (!seen.plan.empty() && !seen.action.valid()) seen.cooling = agent.cooldown(seen.plan.front());
        seen.max_nodes = agent.blueprint().options().max_nodes;
        return seen;
    }

    std::mt19937 dice_;
    BuildCache robots_{document_of(robot_file)};
    std::vector<Member> cast_;
    int tick_ = 0;
    int joined_ = 0;
};

Lines happenings_of(const Recording& recording) {
    Lines lines;
    for (std::size_t index = 0; index < recording.happening_count(); ++index) {
        const Recording::Happening one = recording.happening(index);
        lines.push_back(std::to_string(one.tick) + ' ' + std::to_string(one.track.index()) + ' ' +
                        one.text.substr(0, one.text.find(';')));
    }
    return lines;
}

void expect_tick_of(const Riot& riot, const Recording& recording, std::int64_t tick) {
    for (std::size_t track = 0; track < recording.tracks().size(); ++track) {
        const auto expected = riot.moments.find({track, tick});
        const auto moment = recording.moment(TrackId(track), tick);
        ASSERT_EQ(moment ? summary(*moment) : "", expected != riot.moments.end() ? expected->second : "")
            << "track " << track << " at tick " << tick;
    }
}

testing::AssertionResult is_refused(const Result<Recording>& opened, std::string_view words) {
    if (opened) return testing::AssertionFailure() << "it opens";
    const std::string message = opened.error().message();
    return testing::AssertionResult(message.find(words) != std::string::npos) << message;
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

TEST(Recording, CutOffAtAnyByteOpensUpToItsLastWholeEntry) {
    const Riot riot(7, 25);
    const std::vector<EntrySpan> entries = test::entries_of(riot.bytes);
    for (std::size_t size = 0; size < riot.bytes.size(); ++size) {
        Bytes start(riot.bytes.begin(), riot.bytes.begin() + static_cast<std::ptrdiff_t>(size));
        const auto ticks = std::ranges::count_if(
            entries, [&](const EntrySpan& entry) { return entry.kind == EntrySpan::tick && entry.end <= size; });
        const auto recording = Recording::open(start);
        ASSERT_TRUE(recording) << size << ": " << recording.error().message();
        ASSERT_TRUE(recording->cut_off());
        ASSERT_EQ(recording->ticks(), ticks) << size;
        ASSERT_NO_FATAL_FAILURE(expect_tick_of(riot, *recording, ticks - 1));
        if (size < test::recording_header_bytes || size % 7 != 0) continue;
        start.resize(size + 4096);
        const auto zero_filled = Recording::open(start);
        ASSERT_TRUE(zero_filled) << size << ": " << zero_filled.error().message();
        ASSERT_GE(zero_filled->ticks(), ticks);
    }
}

TEST(Recording, AnyChangedByteIsRefused) {
    const Riot riot(8, 10);
    for (std::size_t at = test::recording_header_bytes; at < riot.bytes.size(); ++at) {
        Bytes damaged = riot.bytes;
        damaged[at] ^= std::byte{1} << (at % 8);
        ASSERT_TRUE(is_refused(Recording::open(damaged), "damaged in the entry at byte")) << at;
    }
}

TEST(Recording, ARefusalSaysHowMuchCanBeSaved) {
    Bytes bytes = Riot(8, 10).bytes;
    const std::vector<EntrySpan> entries = test::entries_of(bytes);
    const EntrySpan lost = entries[entries.size() - 3];
    ASSERT_EQ(lost.kind, EntrySpan::tick);
    bytes.erase(bytes.begin() + static_cast<std::ptrdiff_t>(lost.start),
                bytes.begin() + static_cast<std::ptrdiff_t>(lost.end));
    EXPECT_TRUE(is_refused(Recording::open(bytes),
                           "a copy of its first " + std::to_string(lost.start) + " bytes opens, up to tick 7"));
    bytes.resize(lost.start);
    EXPECT_EQ(Recording::open(bytes)->ticks(), 8);
}

TEST(Recording, OtherFilesAndNewerVersionsAreRefusedByName) {
    Bytes bytes = Riot(1, 2).bytes;
    bytes.push_back(std::byte{1});
    EXPECT_TRUE(is_refused(Recording::open(bytes), "after the end mark"));
    bytes[8] = std::byte{3};
    EXPECT_TRUE(is_refused(Recording::open(bytes), "is of version 3, but this Ploy reads up to version 2"));
    EXPECT_TRUE(
        is_refused(Recording::open_file("samples/duel.ploy.json"), "duel.ploy.json: this is not a Ploy recording"));
    EXPECT_TRUE(is_refused(Recording::open_file("samples"), "cannot read"));
    EXPECT_TRUE(is_refused(Recording::open_file("absent.ployrec"), "no such file"));
}

TEST(Recording, WrongBytesUnderRightChecksumsAreRefusedOrSound) {
    const Bytes bytes = Riot(3, 30).bytes;
    std::mt19937 dice(1);
    int refused = 0;
    constexpr int tries = 1500;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Bytes changed = bytes;
        changed[dice() % changed.size()] = static_cast<std::byte>(dice() % (attempt % 2 == 0 ? 8 : 256));
        const auto recording = Recording::open(test::resealed(changed));
        refused += recording ? 0 : 1;
        ASSERT_TRUE(!recording || test::reads_soundly(*recording)) << attempt;
    }
    EXPECT_GT(refused, tries / 10);
    EXPECT_LT(refused, tries * 9 / 10);
}

TEST(Recording, SmallBytesThatWouldFillMemoryAreRefused) {
    const Bytes honest = Riot(1, 1).bytes;
    const EntrySpan build = test::entries_of(honest)[2];
    ASSERT_EQ(build.kind, EntrySpan::build);
    const std::span<const std::byte> entry = std::span(honest).first(build.end).subspan(build.start);
    Bytes bytes(honest.begin(), honest.begin() + static_cast<std::ptrdiff_t>(build.end));
    constexpr std::size_t allowance = std::size_t{2} << 20U;
    EXPECT_TRUE(Recording::open(bytes, allowance));
    for (int copy = 0; copy < 1000; ++copy) bytes.insert(bytes.end(), entry.begin(), entry.end());
    EXPECT_TRUE(is_refused(Recording::open(test::resealed(bytes), allowance), "would pass the limit of 2 MiB"));
}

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
