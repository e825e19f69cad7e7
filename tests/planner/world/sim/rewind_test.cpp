#include "ploy/sim/rewind.hpp"

#include <algorithm>
#include <random>

#include "ploy/sim/breakpoints.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

using On = sim::Breakpoint::On;

/// A smith who works for a second and rests for half of one, at 10 ticks a second, beside a cat with no parts.
constexpr const char* forge = R"(
    "facts": [{"name": "tired", "type": "bool"}, {"name": "made", "type": "int", "min": 0}],
    "actions": [{"name": "rest", "duration": 0.5, "effects": ["tired = false"]}],
    "goals": [{"name": "toil", "conditions": ["tired"]}, {"name": "recover", "conditions": ["not tired"]}],
    "parts": [
        {"name": "hammer", "states": [{"name": "intact", "above": 0, "enables": ["work"]}, {"name": "broken"}],
         "actions": [{"name": "work", "duration": 1, "effects": ["tired = true", "made += 1"]}]},
        {"name": "press", "states": [{"name": "intact", "above": 0, "enables": ["work"]}, {"name": "broken"}],
         "actions": [{"name": "work", "duration": 1, "timeout": 0.3, "effects": ["tired = true"]}]}],
    "agents": [{"name": "smith", "slots": [{"name": "hand", "part": "hammer"}]},
               {"name": "cat", "actions": [], "goals": [], "idle": {"strategy": "wander"}}],
    "scenes": [{"name": "forge", "tick_rate": 10,
                "spawns": [{"name": "ann", "agent": "smith"}, {"name": "tom", "agent": "cat", "position": [5, 0]}]}])";

World forge_world() { return Session(forge).world; }

World edited_forge(const std::function<void(model::Document&)>& edit) {
    model::Document document = forge_world().document();
    edit(document);
    return World::load(document).value();
}

void make_tens(model::Document& file) { file.parts[0].actions[0].effects[1] = "made += 10"; }

double made_in(const World& world) {
    const sim::AgentView smith = world.agent_at(0);
    return smith.domain->get(smith.facts, *smith.domain->find_fact("made"));
}

/// By tick.
std::vector<std::uint64_t> straight_hashes(World world, int ticks, const std::vector<model::SceneEvent>& changes = {}) {
    std::vector<std::uint64_t> hashes;
    for (; world.ticks() <= ticks; world.step()) {
        for (const model::SceneEvent& change : changes) {
            if (change.tick != world.ticks()) continue;
            EXPECT_TRUE(world.apply(*world.find(change.agent), change));
        }
        hashes.push_back(world.hash());
    }
    return hashes;
}

void expect_any_seek_gives(Rewind& rewind, const std::vector<std::uint64_t>& hashes) {
    std::mt19937 random(7);
    for (int i = 0; i < 40; ++i) {
        const std::size_t tick = i == 0 ? hashes.size() - 1 : random() % hashes.size();
        rewind.seek(static_cast<std::int64_t>(tick));
        ASSERT_EQ(rewind.world().hash(), hashes[tick]) << "at tick " << tick;
    }
}

TEST(Rewind, AnyTickHasTheHashOfRunningStraightThereWhateverTheBudget) {
    for (const char* sample : {"duel", "village"}) {
        const World start = Session::of_sample(sample).world;
        const auto hashes = straight_hashes(start, 300);
        Rewind rewind(start);
        const std::size_t one = rewind.snapshot_bytes();
        for (const std::size_t budget : {Rewind::default_budget, 5 * one}) {
            rewind.set_budget(budget);
            expect_any_seek_gives(rewind, hashes);
            EXPECT_LE(rewind.snapshot_bytes(), budget);
        }
        rewind.set_budget(0);
        rewind.seek(-5);
        EXPECT_EQ(rewind.snapshot_count(), 1U);
        EXPECT_EQ(rewind.world().hash(), hashes[0]);
    }
}

TEST(Rewind, ChangesMadeInAnyOrderAreReplayedAndCanBeTakenBack) {
    const World start = Session::of_sample("duel").world;
    const std::vector<model::SceneEvent> changes{{.tick = 160, .agent = "red", .set = {{"right_arm", "broken"}}},
                                                 {.tick = 37, .agent = "blue", .teleport = {{0, 3}}},
                                                 {.tick = 90, .agent = "red", .fit = {{"left_arm", "saw"}}}};
    Rewind rewind(start);
    rewind.seek(300);
    for (const model::SceneEvent& change : changes) {
        rewind.seek(change.tick);
        ASSERT_TRUE(rewind.change(change));
    }
    const auto changed = straight_hashes(start, 300, changes);
    EXPECT_NE(changed.back(), straight_hashes(start, 300).back());
    expect_any_seek_gives(rewind, changed);
    Rewind given(start, changes);
    expect_any_seek_gives(given, changed);

    ASSERT_TRUE(rewind.take_back(0));
    expect_any_seek_gives(rewind, straight_hashes(start, 300, {changes[0], changes[2]}));
}

TEST(Rewind, ARefusedChangeSaysWhyAndLeavesNoMark) {
    Rewind rewind(forge_world());
    rewind.seek(20);
    const std::uint64_t before = rewind.world().hash();
    EXPECT_TRUE(mentions(rewind.change({.agent = "anne"}).error().message(), "`ann`"));
    EXPECT_FALSE(rewind.change({.agent = "ann", .set = {{"tired", true}, {"made", -1.0}}}));
    EXPECT_FALSE(rewind.take_back(0));
    EXPECT_FALSE(rewind.adopt(edited_forge([](model::Document& file) {
        file.agents.pop_back();
        file.scenes[0].spawns.pop_back();
    })));
    EXPECT_TRUE(rewind.changes().empty());
    EXPECT_EQ(rewind.world().hash(), before);
}

TEST(Rewind, AnEditHoldsFromItsTickOnAndIsReplayed) {
    Rewind rewind(forge_world());
    rewind.seek(100);
    rewind.seek(30);
    ASSERT_EQ(made_in(rewind.world()), 2);
    ASSERT_TRUE(rewind.adopt(edited_forge(make_tens)));
    EXPECT_EQ(made_in(rewind.world()), 2);

    std::vector<std::uint64_t> hashes = straight_hashes(forge_world(), 29);
    for (; rewind.world().ticks() < 60; rewind.step()) hashes.push_back(rewind.world().hash());
    EXPECT_EQ(made_in(rewind.world()), 22);
    Session unedited(forge);
    unedited.run(60);
    EXPECT_EQ(rewind.world().agent_at(1).position, unedited["tom"].position) << "the edit does not touch the cat";
    rewind.set_budget(0);
    expect_any_seek_gives(rewind, hashes);
}

TEST(Rewind, AnEditReplacesThoseAtItsTickOrLaterAndUndoingItLeavesNone) {
    Rewind rewind(forge_world());
    for (const std::int64_t tick : {50, 33, 33}) {
        rewind.seek(tick);
        ASSERT_TRUE(rewind.adopt(edited_forge(make_tens)));
        ASSERT_EQ(rewind.changes().size(), 1U);
        EXPECT_EQ(rewind.changes()[0].tick, tick);
    }
    ASSERT_TRUE(rewind.adopt(forge_world()));
    EXPECT_TRUE(rewind.changes().empty());
    expect_any_seek_gives(rewind, straight_hashes(forge_world(), 100));
}

TEST(Rewind, APartFittedInTheFightOutlivesAnEdit) {
    Rewind rewind(forge_world());
    ASSERT_TRUE(rewind.change({.agent = "ann", .fit = {{"hand", "press"}}}));
    rewind.seek(5);
    ASSERT_TRUE(rewind.adopt(edited_forge([](model::Document& file) { file.parts[1].health = 7; })));
    const SlotInfo& hand = rewind.world().agent_at(0).domain->slots()[0];
    EXPECT_EQ(hand.part, "press");
    EXPECT_EQ(hand.health, 7);
}

TEST(Rewind, AnHourStaysWithinTheBudgetAndNoTickIsFarFromASnapshot) {
    constexpr std::int64_t hour = 36'000;
    Rewind rewind(forge_world());
    const std::size_t budget = 200 * rewind.snapshot_bytes();
    rewind.set_budget(budget);
    std::size_t most = 0;
    for (; rewind.world().ticks() < hour; rewind.step()) most = std::max(most, rewind.snapshot_bytes());
    EXPECT_LE(most, budget);
    EXPECT_LE(rewind.snapshot_count(), 200U);
    const auto steps_to = [&](std::int64_t tick) {
        Rewind copy = rewind;
        copy.jump_towards(tick);
        return tick - copy.world().ticks();
    };
    EXPECT_LE(steps_to(hour - 1), 32);
    for (std::int64_t tick = 0; tick < hour; tick += 97) ASSERT_LE(steps_to(tick), 4 * hour / 200) << tick;
}

/// The ticks in which it stops, in the first four seconds. The hammer breaks in tick 34 unless `change` says more.
std::vector<std::int64_t> stops_of(const sim::Breakpoint& breakpoint,
                                   const model::SceneEvent& change = {
                                       .tick = 34, .agent = "ann", .set = {{"hand", "broken"}}}) {
    Rewind rewind(forge_world(), {&change, 1});
    sim::Breakpoints breakpoints({{On::start, "nobody"}, breakpoint});
    std::vector<std::int64_t> ticks;
    while (rewind.world().ticks() < 40) {
        rewind.step();
        const auto hit = breakpoints.test(rewind.world());
        if (!hit) continue;
        EXPECT_EQ(hit->index, 1U);
        EXPECT_EQ(hit->agent, "ann");
        ticks.push_back(rewind.world().ticks() - 1);
    }
    return ticks;
}

TEST(Breakpoints, EachKindStopsInJustTheTicksWhereItHappens) {
    using Ticks = std::vector<std::int64_t>;
    EXPECT_EQ(stops_of({On::start}), (Ticks{0, 10, 15, 25, 30}));
    EXPECT_EQ(stops_of({On::start, "ann", "rest"}), (Ticks{10, 25}));
    EXPECT_EQ(stops_of({On::start, "tom"}), Ticks{});
    EXPECT_EQ(stops_of({On::end, "", "hand.work"}), (Ticks{9, 24, 34}));
    EXPECT_EQ(stops_of({On::fail}), Ticks{});
    EXPECT_EQ(stops_of({On::fail}, {.tick = 30, .agent = "ann", .fit = {{"hand", "press"}}}).size(), 1U);
    EXPECT_EQ(stops_of({On::goal, "", "recover"}), (Ticks{10, 15, 25, 30}));
    EXPECT_EQ(stops_of({On::no_plan, "", "toil"}), Ticks{34});
    EXPECT_EQ(stops_of({On::part, "", "hand", "broken"}), Ticks{34});
    EXPECT_EQ(stops_of({On::part, "", "hand", "intact"}), Ticks{});
    EXPECT_EQ(stops_of({On::condition, "", "tired and made >= 2"}), Ticks{24});
}

TEST(Breakpoints, ASpawnsNameStandsForItsWholeGroup) {
    World world = edited_forge([](model::Document& file) { file.scenes[0].spawns[0].count = 3; });
    world.step();
    EXPECT_EQ(sim::Breakpoints({{On::start, "ann"}}).test(world).value().agent, "ann#1");
    EXPECT_EQ(sim::Breakpoints({{On::start, "ann#3"}}).test(world).value().agent, "ann#3");
    EXPECT_FALSE(sim::Breakpoints({{On::start, "an"}}).test(world));
}

TEST(Breakpoints, OneThatCanNeverStopSaysWhy) {
    const World world = forge_world();
    const auto fault = [&](const sim::Breakpoint& breakpoint) {
        return breakpoint.suits(*world.agent_at(0).domain).error().message();
    };
    EXPECT_EQ(fault({On::part, "", "", "broken"}), "");
    EXPECT_TRUE(mentions(fault({On::start, "", "rets"}), "`rest`"));
    EXPECT_TRUE(mentions(fault({On::no_plan, "", "toyl"}), "`toil`"));
    EXPECT_TRUE(mentions(fault({On::part, "", "hand", "brokn"}), "`broken`"));
    EXPECT_TRUE(mentions(fault({On::part, "", "", "wet"}), "`wet`"));
    EXPECT_TRUE(mentions(fault({On::condition, "", "tird"}), "`tired`"));
}

}  // namespace
}  // namespace ploy::test
