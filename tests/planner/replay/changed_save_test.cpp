// Saves that meet another behaviour, or another release's fields.
#include "planner/agent/rig.hpp"
#include "planner/agent/robots.hpp"
#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/save.hpp"
#include "support/saved_bytes.hpp"

namespace ploy::agent_test {
namespace {

Lines warnings_of(const RestoreResult& result) {
    EXPECT_EQ(refusal(result), "accepted");
    Lines lines;
    for (const Diagnostic& warning : result.warnings) {
        EXPECT_EQ(warning.severity, Severity::warning);
        const std::size_t start = std::string_view("the save has ").size();
        lines.push_back(warning.message.substr(start, warning.message.find(',') - start));
    }
    return lines;
}

constexpr std::string_view smith_file = R"(
    'facts': [{'name': 'mood', 'type': 'enum', 'values': ['calm', 'cross', 'glad']},
              {'name': 'iron', 'type': 'int', 'min': 0, 'max': 9}, {'name': 'sword', 'type': 'bool'}],
    'actions': [{'name': 'rest', 'cooldown': 9},
                {'name': 'forge', 'duration': 2, 'target': {'kind': 'game', 'name': 'anvil'}, 'effects': ['sword = true']},
                {'name': 'drink', 'target': {'kind': 'game', 'name': 'inn'}}],
    'goals': [{'name': 'arm', 'conditions': ['sword']}, {'name': 'relax', 'perform': ['rest']}])";

/// The same, with something added before each item and all in another order.
constexpr std::string_view shuffled_smith_file = R"(
    'facts': [{'name': 'gold', 'type': 'int', 'initial': 4}, {'name': 'sword', 'type': 'bool'},
              {'name': 'iron', 'type': 'int', 'min': 0, 'max': 5},
              {'name': 'mood', 'type': 'enum', 'values': ['shy', 'glad', 'calm', 'cross']}],
    'actions': [{'name': 'sell', 'target': {'kind': 'game', 'name': 'market'}},
                {'name': 'drink', 'target': {'kind': 'game', 'name': 'inn'}},
                {'name': 'forge', 'duration': 2, 'target': {'kind': 'game', 'name': 'anvil'}, 'effects': ['sword = true']},
                {'name': 'rest', 'cooldown': 9}],
    'goals': [{'name': 'hoard', 'conditions': ['gold > 0']}, {'name': 'relax', 'perform': ['rest']},
              {'name': 'arm', 'conditions': ['sword']}])";

/// It has rested, and is half a second into `forge`.
Rig busy_smith() {
    Rig smith(smith_file);
    smith.agent.reweight(smith.goal("relax"), 0, 5);
    smith.run();
    smith.agent.enable(smith.goal("relax"), false);
    smith.agent.reweight(smith.action("drink"), 3);
    smith.set("mood", "cross");
    smith.set("iron", 8.0);
    smith.agent.set_target(smith.agent.domain()[smith.action("forge")].target, Target::at({1, 2, 0}, Thing{7}));
    smith.run(5);
    return smith;
}

TEST(ChangedSave, KeepsByNameWhatWasAddedToAndReordered) {
    Rig original = busy_smith();
    Rig loaded(shuffled_smith_file);
    EXPECT_EQ(warnings_of(restore(loaded.agent, *save(original.agent))), Lines{});
    const Agent& smith = loaded.agent;
    EXPECT_EQ(loaded.value("mood"), "cross");
    EXPECT_EQ(loaded.get("iron"), 5);
    EXPECT_EQ(loaded.get("gold"), 4);
    EXPECT_EQ(loaded.doing(), "forge");
    EXPECT_EQ(smith.elapsed(), original.agent.elapsed());
    EXPECT_EQ(smith.target(smith.domain()[loaded.action("forge")].target), Target::at({1, 2, 0}, Thing{7}));
    EXPECT_NEAR(smith.cooldown(loaded.action("rest")), 8.5, 1e-3);
    EXPECT_EQ(smith.overlay().find(loaded.action("drink"))->scale, 3);
    EXPECT_FALSE(smith.enabled(loaded.goal("relax")));
    EXPECT_EQ(smith.goal_weights()[loaded.goal("relax").index()].extra, 5);
    EXPECT_EQ(loaded.run(16), Lines{"14 finish forge"});
}

TEST(ChangedSave, ReportsWhatNoLongerExists) {
    Rig loaded(R"('facts': [{'name': 'mood', 'type': 'enum', 'values': ['calm']}, {'name': 'sword', 'type': 'int'}],
                  'actions': [{'name': 'rest'}], 'goals': [{'name': 'relax', 'perform': ['rest']}])");
    EXPECT_EQ(warnings_of(restore(loaded.agent, *save(busy_smith().agent))),
              (Lines{"a target of kind `game`", "the action `drink`", "the action `forge`", "the fact `iron`",
                     "the goal `arm`", "the old type of `sword`", "the value `cross` of `mood`"}));
    EXPECT_EQ(loaded.doing(), "");
    EXPECT_TRUE(loaded.agent.plan().empty());
    loaded.agent.enable(loaded.goal("relax"), true);
    loaded.run(90);
    EXPECT_GT(loaded.count("start rest"), 0);
}

TEST(ChangedSave, AnActionWhoseDoHasChangedIsCancelledWithoutAStop) {
    std::string file(shuffled_smith_file);
    Rig loaded(file.replace(file.find("'duration': 2"), 13, "'do': {'strategy': 'hammer'}"));
    Tally tally;
    loaded.agent.on("forge", tally.strategy());
    ASSERT_TRUE(restore(loaded.agent, *save(busy_smith().agent)));
    EXPECT_EQ(loaded.run(), (Lines{"0 cancel forge withdrawn", "0 plan arm: forge", "0 start forge"}));
    EXPECT_EQ(std::pair(tally.starts, tally.stops), std::pair(1, 0));
}

TEST(ChangedSave, ASwappedPartIsKeptAndOneThatIsGoneGivesWayToTheFiles) {
    BuildCache builds(document_of(robot_file));
    Rig original(*builds.get());
    original.agent.adopt(*builds.with_part(original.agent.domain(), "back", "flag"));
    original.agent.adopt(*builds.with_part(original.agent.domain(), "legs", "wheels"));
    original.agent.damage(original.slot("right"), 5);
    BuildCache patched(document_of(robots_with("{'name': 'wheels', ", "{'name': 'skis', ")));
    Rig loaded(*patched.get());
    EXPECT_EQ(warnings_of(restore(loaded.agent, *save(original.agent), patched)),
              Lines{"the part `wheels` in the slot `legs`"});
    EXPECT_EQ(loaded.agent.domain()[loaded.slot("back")].part, "flag");
    EXPECT_EQ(loaded.agent.domain()[loaded.slot("legs")].part, "treads");
    EXPECT_EQ(loaded.agent.health(loaded.slot("right")), 15);
}

TEST(ChangedSave, APartThatItsSlotNoLongerAcceptsGivesWayToo) {
    BuildCache builds(document_of(robot_file));
    const Agent original(*builds.with_part(builds.get()->domain(), "back", "flag"));
    model::Document choosy = document_of(robots_with("{'name': 'back'}", "{'name': 'back', 'accepts': ['pack']}"));
    choosy.parts[1].kind = "pack";
    BuildCache patched(choosy);
    Agent loaded(*patched.get());
    const Lines warnings = warnings_of(restore(loaded, *save(original), patched));
    EXPECT_EQ(std::ranges::count(warnings, "the part `flag` in the slot `back`"), 1);
}

TEST(ChangedSave, APartWhoseStateIsRenamedKeepsItsHealth) {
    Rig original(robot_file);
    original.agent.damage(original.slot("left"), 20);
    Rig loaded(robots_with("['hit']}, {'name': 'broken'}", "['hit']}, {'name': 'wrecked'}"));
    ASSERT_TRUE(restore(loaded.agent, *save(original.agent)));
    original.agent.adopt(loaded.agent.blueprint());
    for (const Rig* rig : {&loaded, &original}) {
        EXPECT_EQ(rig->value("left"), "wrecked");
        EXPECT_EQ(rig->agent.health(rig->slot("left")), 0);
    }
}

TEST(ChangedSave, AMendedPartNeverHasMoreThanItsFullHealth) {
    const std::string file = robots_with("'treads', 'health': 100", "'treads', 'health': 99.99999999999999");
    Rig original(file);
    original.agent.damage(original.slot("legs"), 60);
    original.set("legs", "intact");
    EXPECT_EQ(original.agent.health(original.slot("legs")), 99.99999999999999);
    Rig loaded(file);
    EXPECT_EQ(refusal(restore(loaded.agent, *save(original.agent))), "accepted");
}

TEST(ChangedSave, BytesThatPassTheChecksumAreRefusedOrSafeToTick) {
    const test::SavedBytes whole = *save(busy_smith().agent);
    int refused = 0;
    for (const std::string_view file : {smith_file, shuffled_smith_file}) {
        const Blueprint blueprint(domain_of(file));
        for (std::size_t at = 0; at < whole.size(); ++at) {
            test::SavedBytes changed = whole;
            changed[at] = static_cast<std::byte>(file == smith_file ? at % 3 : 3 + at % 2 * 0xFC);
            test::reseal(changed);
            Agent agent(blueprint);
            refused += !restore(agent, changed);
            for (int tick = 0; tick < 3; ++tick) ASSERT_TRUE(agent.tick(1));
        }
    }
    EXPECT_GT(refused, 300);
}

TEST(Archive, SkipsAnUnknownFieldAndLeavesAMissingOneAsItWas) {
    detail::Archive writer(detail::Archive::Mode::write);
    std::vector<int> added{1, -2};
    double kept = 0.1;
    writer("added", added);
    writer("kept", kept);
    detail::Output bytes;
    writer.write_to(bytes);

    detail::Archive reader(bytes.bytes());
    int dropped = 7;
    kept = 0;
    reader("dropped", dropped);
    reader("kept", kept);
    EXPECT_TRUE(reader.ok());
    EXPECT_EQ(std::pair(dropped, kept), std::pair(7, 0.1));
}

TEST(Version1, APorterKeepsItsTriesBackOffRequestAndWeights) {
    Rig porter(*load_domain("tests/integration/compatibility/v1/porter.ploy.json"));
    porter.agent.on("wander", [](ActionContext&) { return running; });
    ASSERT_EQ(refusal(restore(porter.agent, test::kept_save("porter"))), "accepted");
    EXPECT_EQ(porter.agent.goal_weights()[1], (GoalWeight{3, 0.5}));
    EXPECT_FALSE(porter.agent.enabled(porter.goal("enter")));
    // As the release went on, in ticks of 0.5 s: `kick` is backed off from until 4.5 s.
    Lines lines;
    for (int tick = 4; tick < 10; ++tick) {
        porter.agent.tick(0.5);
        for (const Event& event : porter.agent.events()) {
            lines.push_back(std::to_string(tick) + " " + line_for(porter.agent, event));
        }
    }
    EXPECT_EQ(lines, (Lines{"4 give_up push", "4 idle", "9 start kick", "9 fail kick no_strategy"}));
}

TEST(Version1, AnIdlePorterGoesOnWithItsStrategysState) {
    Rig porter(*load_domain("tests/integration/compatibility/v1/porter.ploy.json"));
    int ticks_idle = 0;
    porter.agent.on("wander", [&](ActionContext& context) {
        ticks_idle = ++context.state<int>();
        return running;
    });
    ASSERT_EQ(refusal(restore(porter.agent, test::kept_save("idle_porter"))), "accepted");
    EXPECT_EQ(porter.run(), Lines{});
    EXPECT_EQ(ticks_idle, 3);
}

TEST(Version1, HoldsNoNamesSoNeedsItsOwnFileOnce) {
    model::Document patched = test::saved_agents_document();
    patched.facts.push_back({.name = "added"});
    BuildCache old(test::saved_agents_document());
    BuildCache builds(patched);
    Agent robot(*builds.get("robot"));
    EXPECT_EQ(refusal(restore(robot, test::kept_save("robot"), builds)),
              "the saved `robot` has other facts than this one; version 1 holds no names, so restore it under the file "
              "that it was saved with, and save it again");
    Agent first(*old.get("robot"));
    ASSERT_TRUE(restore(first, test::kept_save("robot"), old));
    EXPECT_EQ(warnings_of(restore(robot, *save(first), builds)), Lines{});
    EXPECT_EQ(robot.elapsed(), first.elapsed());
}

}  // namespace
}  // namespace ploy::agent_test
