#include "ploy/agent/save.hpp"

#include "planner/agent/bedlam.hpp"
#include "planner/agent/robots.hpp"
#include "support/puzzles.hpp"
#include "support/saved_bytes.hpp"

namespace ploy::agent_test {
namespace {

using test::SavedBytes;

/// A Bedlam whose strategies also keep state, and whose game also makes requests.
struct Relay : Bedlam {
    using Bedlam::Bedlam;

    Progress run(ActionContext& context) override {
        const Progress progress = Bedlam::run(context);
        if (dice.one_in(40)) context.agent().set_controller(ControllerKind::player);
        if (dice.one_in(10)) context.agent().request(ActionId(dice.below(5)));
        return ++context.state<std::array<std::uint16_t, 20>>()[19] == 5 ? done : progress;
    }
};

TEST(Save, ARestoredAgentGoesOnExactlyAsTheOriginal) {
    int thinking = 0;
    int claiming = 0;
    int refitted = 0;
    for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{std::mt19937(seed)};
        BuildCache cache(random_document(dice, true));
        // As another run of the game would have it: compiled afresh, and with no tables yet.
        BuildCache later(cache.document());
        cache.get()->domain().prepare();
        Relay world(cache, dice);
        if (seed % 3 == 0) world.scheduler.options().nodes_per_tick = 2;
        for (int round = 0; round < 12; ++round) {
            Relay loaded = world;
            loaded.cache = &later;
            for (Agent& agent : loaded.agents) {
                thinking += agent.thinking();
                claiming += agent.claims(TargetId(0));
                refitted += agent.domain() != cache.get()->domain();
                const SavedBytes bytes = *save(agent);
                agent = Agent(*later.get());
                ASSERT_EQ(refusal(restore(agent, bytes, later)), "accepted");
                ASSERT_EQ(*save(agent), bytes);
            }
            for (int tick = 0; tick < 15; ++tick) ASSERT_EQ(loaded.tick(), world.tick());
            for (std::size_t i = 0; i < world.agents.size(); ++i) {
                ASSERT_EQ(*save(loaded.agents[i]), *save(world.agents[i]));
            }
        }
    }
    EXPECT_GT(std::min({thinking, claiming, refitted}), 30) << thinking << " " << claiming << " " << refitted;
}

TEST(Save, ALongSearchResumesWhereItWasAlthoughTheFactsHaveMovedOn) {
    Blueprint courier(*compile(test::deliveries(8, 2, 12, 1)));
    courier.set_options({.nodes_per_tick = 1500});
    courier.domain().prepare();
    Rig original(courier);
    original.agent.reweight(ActionId(0), 0.85, 1);
    original.agent.enable(ActionId(2), false);
    // Long enough for the search to be building estimates of its own.
    original.run(10);
    ASSERT_TRUE(original.agent.thinking());
    original.agent.reweight(ActionId(0), 1);
    original.set("van1", "town3");

    Rig loaded(courier);
    loaded.tick = original.tick;
    const SavedBytes bytes = *save(original.agent);
    // Names and all, which is far less than the open list.
    EXPECT_LT(bytes.size(), 2500U);
    ASSERT_TRUE(restore(loaded.agent, bytes));
    EXPECT_EQ(loaded.run(120), original.run(120));
    EXPECT_GT(loaded.count("start"), 0);
    EXPECT_EQ(loaded.agent.counters().nodes, original.agent.counters().nodes);
}

TEST(Save, TheActionGoesOnInTheReceiversStrategyWithoutAnotherStart) {
    Rig original(robot_file);
    original.run(5);
    original.agent.damage(original.slot("left"), 20);
    Tally tally;
    Rig loaded(robot_file);
    loaded.agent.on("legs.roll", tally.strategy());
    ASSERT_TRUE(restore(loaded.agent, *save(original.agent)));
    EXPECT_TRUE(loaded.agent.events().empty());
    EXPECT_EQ(loaded.run().front(), "0 part left broken");
    loaded.run(14);
    EXPECT_EQ(tally.starts, 0);
    EXPECT_EQ(tally.stops, 1);
    EXPECT_EQ(tally.last, Ending::finished);
}

TEST(Save, EventsNotYetReportedSurviveAChangeOfParts) {
    BuildCache builds(document_of(robot_file));
    Rig original(*builds.get());
    original.agent.damage(original.slot("right"), 20);
    original.agent.adopt(*builds.with_part(original.agent.domain(), "legs", std::nullopt));
    Rig loaded(*saved_build(*save(original.agent), builds));
    ASSERT_TRUE(restore(loaded.agent, *save(original.agent)));
    EXPECT_EQ(loaded.run(), original.run());
    EXPECT_EQ(loaded.history.front(), "part right broken");
}

TEST(Save, RulesAreCodeAndMustBeSetFirst) {
    const ActionRule never = [](StateView) { return std::nullopt; };
    Rig original(robot_file);
    original.agent.set_rule(original.action("left.hit"), never);
    const SavedBytes bytes = *save(original.agent);
    Rig loaded(robot_file);
    EXPECT_EQ(refusal(restore(loaded.agent, bytes)),
              "the saved agent had a rule on `left.hit`, and code is not saved; call `set_rule` before `restore`");
    loaded.agent.set_rule(loaded.action("left.hit"), never);
    loaded.agent.set_rule(loaded.action("right.hit"), never);
    ASSERT_TRUE(restore(loaded.agent, bytes));
    EXPECT_EQ(loaded.run().front(), "0 plan win: right.charge right.hit");
}

TEST(Save, EveryChangedByteAndEveryCutIsRefusedAndChangesNothing) {
    BuildCache builds(test::saved_agents_document());
    const SavedBytes whole = test::kept_save("robot");
    Agent agent(*builds.get("robot"));
    const SavedBytes before = *save(agent);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        SavedBytes changed = whole;
        changed[at] ^= std::byte{0x10};
        EXPECT_FALSE(restore(agent, changed, builds)) << at;
        EXPECT_FALSE(restore(agent, std::span(whole).first(at), builds)) << at;
    }
    EXPECT_EQ(*save(agent), before);
    EXPECT_EQ(refusal(restore(agent, std::span(whole).first(40))),
              "the saved agent is damaged: its checksum is wrong, so it has been changed or cut short");
    EXPECT_EQ(refusal(restore(agent, std::as_bytes(std::span("{\"ploy\": 1}")))), "these bytes are not a saved agent");
    SavedBytes newer = whole;
    newer[8] = std::byte{3};
    EXPECT_EQ(refusal(restore(agent, newer)),
              "the agent was saved in version 3 of the format, and this release of Ploy reads up to version 2");
}

TEST(Save, BytesThatPassTheChecksumAreRefusedOrSafeToTick) {
    BuildCache builds(test::saved_agents_document());
    int refused = 0;
    for (const char* name : {"robot", "walker"}) {
        const SavedBytes whole = test::kept_save(name);
        for (std::size_t at = 0; at < whole.size(); ++at) {
            for (const int value : {0, 1, 3, 0x7F, 0xFF}) {
                SavedBytes changed = whole;
                changed[at] = static_cast<std::byte>(value);
                test::reseal(changed);
                Agent agent(*builds.get(name));
                refused += !restore(agent, changed, builds);
                for (int tick = 0; tick < 4; ++tick) ASSERT_TRUE(agent.tick(1));
            }
        }
    }
    EXPECT_GT(refused, 500);
}

TEST(Save, AnotherAgentsBytesAreRefused) {
    Rig drone(robots_with("'robot'", "'drone'"));
    EXPECT_EQ(refusal(restore(drone.agent, *save(Rig(robot_file).agent))),
              "the saved agent is a `robot`, and cannot be restored into a `drone`");
}

TEST(Save, PartsThatTheGameSwappedNeedABuildCacheAndTheFilesOwnDoNot) {
    BuildCache builds(document_of(robot_file));
    Agent plain(*builds.get());
    const SavedBytes bytes = *save(Agent(*builds.with_part(plain.domain(), "back", "flag")));
    EXPECT_NE(refusal(restore(plain, bytes)).find("give `restore` a BuildCache"), std::string::npos);
    Rig patched(robots_with("'part': 'hammer'", "'part': 'laser'"));
    EXPECT_EQ(refusal(restore(patched.agent, *save(plain))), "accepted");
}

TEST(Save, UnderAFileWhoseCostsWereTunedTheAgentThinksAgain) {
    Rig original(robot_file);
    original.set("near", true);
    original.agent.damage(original.slot("legs"), 50);
    original.run();
    ASSERT_EQ(original.doing(), "left.hit");
    Rig patched(robots_with("'name': 'hit', 'duration': 1", "'name': 'hit', 'cost': 50, 'duration': 1"));
    ASSERT_TRUE(restore(patched.agent, *save(original.agent)));
    EXPECT_EQ(patched.agent.health(patched.slot("legs")), 50);
    patched.run();
    EXPECT_EQ(patched.count("plan win: right.charge right.hit"), 1);
}

TEST(Save, IsRefusedFromInsideTheAgentsTick) {
    Rig rig(robot_file);
    const SavedBytes bytes = *save(rig.agent);
    int refusals = 0;
    rig.agent.on("legs.roll", [&](ActionContext& context) {
        refusals = !save(context.agent()) + !restore(context.agent(), bytes);
        return running;
    });
    rig.run();
    EXPECT_EQ(refusals, 2);
}

TEST(Version1, ARobotSavedInMidActionRestoresWhole) {
    BuildCache builds(test::saved_agents_document());
    Rig rig(*builds.get("robot"));
    ASSERT_EQ(refusal(restore(rig.agent, test::kept_save("robot"), builds)), "accepted");
    const Agent& robot = rig.agent;
    EXPECT_EQ(robot.domain()[rig.slot("arm")].part, "laser");
    EXPECT_EQ(robot.thing(), Thing{42});
    EXPECT_EQ(robot.position(), (Point{1, 2.5, 0}));
    EXPECT_EQ(robot.target(TargetId(0)), Target::at({4, 6.5, 0}, Thing{7}));
    EXPECT_EQ(rig.value("mood"), "angry");
    EXPECT_EQ(rig.get("range"), 0.1);
    EXPECT_EQ(rig.get("loaded"), 1);
    EXPECT_EQ(robot.health(rig.slot("legs")), 15);
    EXPECT_EQ(robot.overlay().find(rig.action("fetch"))->scale, 2);
    EXPECT_FALSE(robot.overlay().find(rig.action("taunt"))->enabled);
    EXPECT_EQ(robot.status(rig.goal("stay_safe")), GoalStatus::met);
    EXPECT_EQ(rig.doing(), "arm.fire");
    EXPECT_NEAR(robot.time(), 1.5, 1e-9);
    EXPECT_NEAR(robot.elapsed(), 0.5, 1e-9);
    EXPECT_NEAR(robot.cooldown(rig.action("fetch")), 4.5, 1e-4);
    Agent again(*builds.get("robot"));
    ASSERT_TRUE(restore(again, *save(robot), builds));
    EXPECT_EQ(again.hash(), robot.hash());
    EXPECT_EQ(rig.run(16), (Lines{"0 part legs worn", "14 finish arm.fire", "15 plan win: fetch arm.fire"}));
    EXPECT_TRUE(robot.claims(TargetId(0)));
}

TEST(Version1, AWalkerSavedInMidSearchRestoresWhole) {
    BuildCache builds(test::saved_agents_document());
    Rig rig(*builds.get("walker"));
    ASSERT_EQ(refusal(restore(rig.agent, test::kept_save("walker"))), "accepted");
    EXPECT_TRUE(rig.agent.thinking());
    EXPECT_EQ(rig.agent.counters().nodes, 6U);
    rig.run(18);
    EXPECT_EQ(rig.count("plan arrive: north north"), 1);
    EXPECT_EQ(rig.searches(), 1U);
    EXPECT_EQ(rig.get("x") + rig.get("y"), 18);
}

TEST(Words, ARebuildSaysWhatChanged) {
    BuildCache builds(document_of(robot_file));
    BuildCache tuned(document_of(robots_with("'priority': 5", "'priority': 7")));
    Agent agent(*builds.get());
    agent.adopt(*tuned.get());
    agent.adopt(*builds.with_part(agent.domain(), "back", "flag"));
    agent.adopt(*builds.with_part(agent.domain(), "left", std::nullopt));
    agent.adopt(*builds.with_part(agent.domain(), "legs", "wheels"));
    agent.adopt(*builds.with_goal(agent.domain(), "win", false));
    agent.damage(SlotId(0), 100);
    agent.tick(step);
    Lines said;
    for (const Event& event : agent.events().first(6)) said.push_back(describe(agent, event));
    EXPECT_EQ(said, (Lines{"is reloaded", "fits `flag` to its `back`", "detaches `hammer` from its `left`",
                           "swaps `treads` for `wheels` in its `legs`", "loses the goal `win`",
                           "finds its `legs` now `broken`"}));
}

TEST(BadNumbers, ARulesCostIsReportedAndTouchesNoOtherAgent) {
    for (const double bad : {double{NAN}, double{INFINITY}, -1.0}) {
        const Blueprint robot(domain_of(robot_file));
        std::vector<Agent> agents(2, Agent(robot));
        agents[0].set_rule(*robot.domain().find_action("left.hit"), [bad](StateView) { return bad; });
        EXPECT_FALSE(agents[0].reweight(ActionId(0), bad));
        EXPECT_FALSE(agents[0].set_position({bad < 0 ? -1e300 : bad, 0, 0}));
        Scheduler scheduler;
        EXPECT_FALSE(scheduler.tick(agents, bad));
        ASSERT_TRUE(scheduler.tick(agents, step));
        // Their refused calls come first.
        const auto first = agents[0].events().subspan(3);
        EXPECT_EQ(line_for(agents[0], first[0]), bad < 0 ? "fault left.hit negative_cost" : "fault left.hit undefined");
        EXPECT_EQ(line_for(agents[0], first[1]), "plan win: right.charge right.hit");
        EXPECT_EQ(line_for(agents[1], agents[1].events()[1]), "plan win: legs.roll left.hit");
        EXPECT_EQ(agents[1].time(), step);
    }
}

}  // namespace
}  // namespace ploy::agent_test
