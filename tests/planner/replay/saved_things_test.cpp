// Saving things, and the agents among them.
#include "hamlet.hpp"
#include "ploy/agent/reload.hpp"
#include "ploy/agent/save_things.hpp"
#include "support/saved_bytes.hpp"

namespace ploy::agent_test {
namespace {

using test::SavedBytes;

/// The same game, with its things and agents made afresh from saves.
Hamlet restored_hamlet(const Hamlet& original, BuildCache& builds, Lines* warnings = nullptr) {
    Hamlet copy = original;
    copy.world = Things(builds.get()->domain());
    const RestoreResult restored = restore(copy.world, save(original.world));
    EXPECT_EQ(refusal(restored), "accepted");
    for (const Diagnostic& warning : restored.warnings) {
        if (warnings) warnings->push_back(warning.message);
    }
    for (Agent& agent : copy.agents) {
        const SavedBytes bytes = *save(agent);
        agent = Agent(*builds.get());
        EXPECT_EQ(refusal(restore(agent, bytes, builds)), "accepted");
    }
    return copy;
}

std::string story_of(Hamlet& hamlet, int ticks) {
    std::string trace;
    for (; ticks > 0; --ticks) {
        trace += hamlet.tick();
        hamlet.meddle();
    }
    return trace;
}

bool is_searching(const Agent& agent) { return agent.thinking() || agent.refining(); }

TEST(SavedThings, WithTheirAgentsGoOnExactlyAsTheOriginalsDo) {
    BuildCache builds(document_of(hamlet_file));
    BuildCache later_run(document_of(hamlet_file));
    std::string all;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Hamlet hamlet(builds, seed);
        // One is restored on every tick, and the other only now and then, so that a slow drift would show.
        Hamlet seldom = hamlet;
        for (int tick = 0; tick < 120; ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            // More changes than the things remember.
            for (int burst = tick == 70 ? 1500 : 0; burst >= 0; --burst) {
                hamlet.meddle();
                seldom.meddle();
            }
            ASSERT_TRUE(std::ranges::none_of(hamlet.agents, is_searching));
            Hamlet fresh = restored_hamlet(hamlet, later_run);
            ASSERT_EQ(inventory(fresh.world), inventory(hamlet.world));
            ASSERT_EQ(save(fresh.world), save(hamlet.world));
            if (tick % 40 == 20) seldom = fresh;
            const std::string trace = hamlet.tick();
            all += trace;
            for (Hamlet* copy : {&fresh, &seldom}) {
                ASSERT_EQ(copy->tick(), trace);
                ASSERT_EQ(copy->world.hash(), hamlet.world.hash());
                for (std::size_t index = 0; index < hamlet.agents.size(); ++index)
                    ASSERT_EQ(copy->agents[index].hash(), hamlet.agents[index].hash()) << index;
            }
        }
    }
    for (const char* seen : {"claimed", "no_room", ".kill", ".heal", "sell", "strategy_failed", "confirm"})
        EXPECT_NE(all.find(seen), std::string::npos) << seen;
}

TEST(SavedThings, ASearchThatWasPausedStartsAgainAndEndsWithAPlan) {
    BuildCache builds(document_of(hamlet_file));
    int paused = 0;
    for (std::uint64_t seed = 1; seed < 6; ++seed) {
        Hamlet hamlet(builds, seed);
        hamlet.agents.resize(1, hamlet.agents[0]);
        hamlet.scheduler.options().nodes_per_tick = 1;
        for (int tick = 0; tick < 1000 && hamlet.agents[0].plan().empty(); ++tick) {
            hamlet.tick();
            if (!hamlet.agents[0].thinking() || tick > 10) continue;
            ++paused;
            Hamlet copy = restored_hamlet(hamlet, builds);
            for (int more = 0; more < 1000 && copy.agents[0].plan().empty(); ++more) copy.tick();
            ASSERT_FALSE(copy.agents[0].plan().empty()) << seed << ' ' << tick;
        }
    }
    EXPECT_GT(paused, 5);
}

TEST(SavedThings, KeepTheReceiversDistancesAndATagThatWasSupplied) {
    const Domain domain = domain_of(hamlet_file);
    Things things(domain);
    ASSERT_TRUE(things.add(Thing{1}, "stall", {}) && things.remove(Thing{1}));
    Things loaded(domain);
    ASSERT_TRUE(loaded.add(Thing{2}, "mine", {}));
    loaded.set_distances(Distances([](const Point&, const Point&) { return 7.0; }));
    ASSERT_TRUE(restore(loaded, save(things)));
    EXPECT_EQ(loaded.size(), 0U);
    EXPECT_TRUE(loaded.supplies(*domain.find_thing_type("stall")));
    EXPECT_EQ(loaded.distances().between({}, {1, 0, 0}), 7);
}

TEST(SavedThings, RestoreByNameIntoAChangedFileAndSayWhatIsGone) {
    Things things(domain_of(hamlet_file));
    ASSERT_TRUE(things.add(Thing{9}, "mine", {1, 2, 3}, "north") && things.add(Thing{8}, "forge", {}) &&
                things.add(Thing{7}, "wolf", {}) && things.add(Thing{6}, "mine", {}));
    ASSERT_TRUE(things.set(Thing{9}, {"ore", 9.0}) && things.set(Thing{9}, {"rock", std::string("hard")}) &&
                things.set(Thing{7}, {"threat", 2.5}));
    Things loaded(domain_of(hamlet_with({{"'max': 9", "'max': 4"},
                                         {"['soft', 'hard']", "['wet', 'dry', 'hard']"},
                                         {"'forge'", "'kiln'"},
                                         {"threat", "menace"},
                                         {"'thing_types': [", "'thing_types': [{'name': 'well'},"}})));
    const RestoreResult restored = restore(loaded, save(things));
    ASSERT_EQ(refusal(restored), "accepted");
    Lines warnings;
    for (const Diagnostic& warning : restored.warnings) warnings.push_back(warning.message);
    EXPECT_EQ(warnings, (Lines{"the save has the fact `wolf.threat`, which the file no longer has",
                               "the save has the value `soft` of `mine.rock`, which the file no longer has",
                               "the save has things of the type `forge`, which the file no longer has"}));
    EXPECT_EQ(loaded.all(), (std::vector{Thing{9}, Thing{7}, Thing{6}}));
    EXPECT_EQ(loaded.get(Thing{9}, "ore"), 4);
    EXPECT_EQ(loaded.get(Thing{9}, "rock"), 2);
    things.adopt(loaded.domain());
    EXPECT_EQ(inventory(loaded), inventory(things));
}

TEST(SavedThings, AgentsGoOnWorkingUnderAChangedFileWhetherRestoredOrReloaded) {
    const std::array files{
        hamlet_with(
            {{"'thing_types': [", "'thing_types': [{'name': 'well', 'facts': [{'name': 'wet', 'type': 'bool'}]},"}}),
        hamlet_with({{"'mine', 'facts': [", "'mine', 'facts': [{'name': 'depth', 'type': 'float'},"},
                     {"'ally', 'facts': [", "'ally', 'facts': [{'name': 'ore', 'type': 'int'},"}}),
        hamlet_with({{"'wolf'", "'bear'"}, {"(wolf", "(bear"}}),
        hamlet_with({{"'capacity': 1", "'capacity': 2"}, {"'awareness': 25", "'awareness': 9"}}),
        hamlet_with({{"'dig'", "'hew'"}, {"'kill'", "'slay'"}}),
        hamlet_with({{", 'is': 'ally'", ""}, {"'stall'", "'forge'"}}),
        hamlet_with({{"'kind': 'nearest', 'tag': 'stall'", "'kind': 'point', 'position': [1, 2]"}})};
    BuildCache builds(document_of(hamlet_file));
    for (std::size_t index = 0; index < 3 * files.size(); ++index) {
        SCOPED_TRACE(index);
        BuildCache changed(document_of(files[index % files.size()]));
        Hamlet live(builds, index);
        story_of(live, 5 + 3 * static_cast<int>(index));
        Hamlet loaded = restored_hamlet(live, changed);
        ASSERT_EQ(refusal(reload(live.agents, changed, &live)), "accepted");
        live.world.adopt(changed.get()->domain());
        ASSERT_EQ(inventory(loaded.world), inventory(live.world));
        for (Hamlet* hamlet : {&live, &loaded}) {
            const std::string trace = story_of(*hamlet, 150);
            EXPECT_NE(trace.find(R"("event": "start", "action": "sell")"), std::string::npos) << trace;
            EXPECT_EQ(trace.find("refused"), std::string::npos) << trace;
        }
    }
}

TEST(SavedThings, AnAgentGivesUpAThingWhoseTypeItNoLongerKnowsOf) {
    BuildCache builds(document_of(hamlet_file));
    BuildCache changed(document_of(hamlet_with({{"'is': 'ally'", "'is': 'ally', 'knows': ['forge']"}})));
    Hamlet live(builds, 1);
    for (int tick = 0; tick < 200 && live.agents[0].thing_claims().empty(); ++tick) story_of(live, 1);
    ASSERT_FALSE(live.agents[0].thing_claims().empty());
    Hamlet loaded = restored_hamlet(live, changed);
    ASSERT_EQ(refusal(reload(live.agents, changed, &live)), "accepted");
    live.world.adopt(changed.get()->domain());
    for (Hamlet* hamlet : {&live, &loaded}) {
        story_of(*hamlet, 2);
        EXPECT_TRUE(hamlet->agents[0].plan().empty());
        EXPECT_TRUE(hamlet->agents[0].thing_claims().empty());
    }
}

TEST(SavedThings, ACancelThatIsYetToBeReportedKeepsItsThing) {
    BuildCache builds(document_of(hamlet_file));
    BuildCache changed(document_of(hamlet_with({{"{'name': 'dig',", "{'name': 'dig', 'do': {'strategy': 'hew'},"}})));
    Hamlet live(builds, 1, 1);
    live.world.add(Thing{50}, "mine", {});
    live.world.set(Thing{50}, {"ore", 5.0});
    live.agents[0].set_controller(ControllerKind::player);
    ASSERT_TRUE(live.agents[0].request(*live.agents[0].domain().find_action("mine.dig"), Thing{50}));
    live.tick();
    ASSERT_TRUE(reload(live.agents, changed, &live));
    Hamlet loaded = restored_hamlet(live, changed);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("action": "mine#50.dig", "cause": "withdrawn")", loaded.tick());
}

TEST(SavedThings, DamagedBytesAreRefusedAndChangeNothing) {
    BuildCache builds(document_of(hamlet_file));
    Hamlet hamlet(builds, 1, 2);
    const SavedBytes whole = save(hamlet.world);
    story_of(hamlet, 20);
    const SavedBytes before = save(hamlet.world);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        SavedBytes changed = whole;
        changed[at] ^= std::byte{1} << (at % 8);
        ASSERT_FALSE(restore(hamlet.world, changed)) << at;
        ASSERT_FALSE(restore(hamlet.world, std::span(whole).first(at))) << at;
    }
    EXPECT_EQ(save(hamlet.world), before);
    EXPECT_EQ(refusal(restore(hamlet.world, *save(hamlet.agents[0]))), "these bytes are not saved things");
    EXPECT_EQ(refusal(restore(hamlet.agents[0], whole)), "these bytes are not a saved agent");
    SavedBytes newer = whole;
    newer[8] = std::byte{2};
    EXPECT_EQ(refusal(restore(hamlet.world, newer)),
              "the things were saved in version 2 of the format, and this release of Ploy reads up to version 1");
}

/// Changes each byte in turn and puts the checksum right. Gives how many were refused, and ticks with the others.
template <class Restore>
int refusals_under_right_checksums(const Hamlet& hamlet, const SavedBytes& whole, const Restore& restore_into) {
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const int value : {0, 1, 0x7F}) {
            SavedBytes changed = whole;
            changed[at] = static_cast<std::byte>(value);
            test::reseal(changed);
            Hamlet copy = hamlet;
            if (!restore_into(copy, changed)) {
                ++refused;
                continue;
            }
            for (int tick = 0; tick < 4; ++tick) copy.tick();
        }
    }
    return refused;
}

TEST(SavedThings, BytesThatPassTheChecksumAreRefusedOrSafeToTick) {
    BuildCache builds(document_of(hamlet_file));
    Hamlet hamlet(builds, 1, 2);
    story_of(hamlet, 4);
    hamlet.agents[0].know(hamlet.world.all().back(), false);
    ASSERT_TRUE(hamlet.agents[1].set({"health", 0.0}));
    hamlet.tick();
    EXPECT_GT(refusals_under_right_checksums(
                  hamlet, save(hamlet.world),
                  [](Hamlet& copy, const SavedBytes& bytes) { return restore(copy.world, bytes); }),
              300);
    for (std::size_t index = 0; index < hamlet.agents.size(); ++index) {
        ASSERT_FALSE(hamlet.agents[index].plan_things().empty());
        const auto into_agent = [&](Hamlet& copy, const SavedBytes& bytes) {
            return restore(copy.agents[index], bytes);
        };
        EXPECT_GT(refusals_under_right_checksums(hamlet, *save(hamlet.agents[index]), into_agent), 300);
    }
}

}  // namespace
}  // namespace ploy::agent_test
