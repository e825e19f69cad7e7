#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "session/analysis.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class ChecksTest : public Designer {
protected:
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
    [[nodiscard]] QString results() const { return words_in(control("Checks")); }

    void pause_on(const std::string& agent, int ticks) {
        playback().select(agent);
        playback().seek(ticks);
        settle();
    }
};

TEST_F(ChecksTest, ASceneCheckIsWrittenWithPickersAndAFailureOpensItsTick) {
    open_robot();
    show_tab("Panels", "Checks");
    click(control("Check a scene"));
    type("it saws in time\n");
    EXPECT_EQ(json_at("/checks/1/asserts"), R"([{"agent":"robot","when":"never","is":"without_plan"}])");
    EXPECT_TRUE(results().contains("it saws in time Passed")) << results().toStdString();

    click(control("Add to asserts"));
    pick(control("What", &field("/checks/1/asserts/1")), "starts an action");
    pick(field("/checks/1/asserts/1/starts"), "left_arm.cut");
    pick(field("/checks/1/asserts/1/when"), "(sometime)");
    fill("/checks/1/asserts/1/before", "1.5");
    EXPECT_EQ(document().model().checks[1].asserts[1],
              (model::Assertion{.agent = "robot", .starts = "left_arm.cut", .before = 1.5}));
    EXPECT_TRUE(results().startsWith(
        "it saws in time Failed `robot` starts `left_arm.cut` in the first 1.5 s by 1.5 s `robot` starts only"))
        << results().toStdString();

    show_tab("Views", "Behaviour");
    click_row("Checks", "it saws in time");
    EXPECT_TRUE(window->workspace().arena().isVisible());
    EXPECT_EQ(playback().tick(), 90);
    EXPECT_EQ(playback().selected(), "robot");
    save_picture(*window, "debugging/checks");

    fill("/checks/1/asserts/1/before", "9");
    EXPECT_TRUE(results().contains("it saws in time Passed"));
}

TEST_F(ChecksTest, ChoosingASceneSwapsTheFormAndUndoBringsItBack) {
    open_robot();
    const model::Check before = document().model().checks[0];
    show_tab("Panels", "Checks");
    click_row("Checks", "without the laser");
    EXPECT_EQ(window->session().request().set, before.set);
    pick(field("/checks/0/scene"), "practice");
    EXPECT_TRUE(json_at("/checks/0/set") == "null" && json_at("/checks/0/expect") == "null");

    // With both arms gone it has no plan, which only this check's own event brings about.
    (void)field("/checks/0/events");
    click(control("Add to events"));
    fill("/checks/0/events/0/tick", "200");
    (void)field("/checks/0/events/0/detach");
    click(control("Add to detach"));
    EXPECT_EQ(json_at("/checks/0/events"), R"([{"tick":200,"agent":"robot","detach":["left_arm"]}])");
    EXPECT_TRUE(results().contains("`robot` has no plan")) << results().toStdString();
    click_row("Checks", "without the laser");
    EXPECT_TRUE(playback().agent("robot").value().mind->plan().empty());
    EXPECT_NEAR(static_cast<double>(playback().tick()), 202, 1);

    while (document().history().canUndo()) press(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(document().model().checks[0], before);
    EXPECT_TRUE(results().contains("Passed"));
}

TEST_F(ChecksTest, AnOpenChecksFightIsRunAgainAfterEachEdit) {
    open(R"({"ploy": 1, "facts": [{"name": "door", "type": "bool", "source": "game"}],
        "actions": [{"name": "walk", "duration": 9, "preconditions": ["door"]}],
        "goals": [{"name": "leave", "perform": ["walk"]}], "scenes": [{"name": "hall", "spawns": [{"name": "me"}]}],
        "checks": [{"name": "out", "scene": "hall", "events": [{"tick": 90, "agent": "me", "set": {"door": true}}],
                    "asserts": [{"agent": "me", "starts": "walk", "before": 1}]}]})");
    const auto walks = [this] { return playback().agent("me").value().action.valid(); };
    show_tab("Panels", "Checks");
    click_row("Checks", "out");
    EXPECT_FALSE(walks());
    fill("/checks/0/name", "in time\n");
    fill("/checks/0/events/0/tick", "10");
    EXPECT_TRUE(results().contains("in time Passed")) << results().toStdString();
    EXPECT_EQ(playback().tick(), 60);
    EXPECT_TRUE(walks());
    fill("/checks/0/seed", "3");
    EXPECT_EQ(control("About this run").property("text").toString(), "Check “in time”, seed 3");

    document().set("Edit", path_of("/actions/0/preconditions/0"), "false");
    settle();
    EXPECT_TRUE(playback().rewind()->changes().empty()) << "the edit holds from the start, as it does for the check";
    EXPECT_FALSE(walks());
}

TEST_F(ChecksTest, ASnapshotsNumbersAreRoundedUnlessThatChangesThePlan) {
    open(R"({"ploy": 1, "facts": [{"name": "heat", "type": "float", "source": "game"}],
        "actions": [{"name": "fan", "duration": 9, "preconditions": ["heat > 0.5"]}],
        "goals": [{"name": "cool", "perform": ["fan"]}], "scenes": [{"name": "room", "spawns": [{"name": "me"}], "events": [
            {"tick": 0, "agent": "me", "set": {"heat": 0.70000011}}, {"tick": 20, "agent": "me", "set": {"heat": 0.50001}}]}]})");
    for (const int tick : {10, 30}) {
        pause_on("me", tick);
        click(control("Save as check"));
    }
    EXPECT_EQ(json_at("/checks/0/set"), R"({"heat":0.7})");
    EXPECT_EQ(json_at("/checks/1/set"), R"({"heat":0.50001})");
}

TEST_F(ChecksTest, ASnapshotOfAFightIsSavedAsItsFactsAndPlan) {
    open_robot();
    pause_on("robot", 130);
    click(control("Save as check"));
    const model::Check check = document().model().checks.at(1);
    EXPECT_EQ(check.name, "robot at 2.2 s: win");
    EXPECT_EQ(json_at("/checks/1/set"), R"({"range":"mid","right_arm":"broken"})");
    EXPECT_EQ(json_at("/checks/1/expect"), R"({"goal":"win","steps":["close_in","left_arm.cut"]})");
    show_tab("Panels", "Checks");
    EXPECT_TRUE(results().contains("win Passed"));
}

TEST_F(ChecksTest, ASnapshotThatFactsAloneDoNotGiveIsSavedAsItsFight) {
    open(R"({"ploy": 1, "editor": {"seed": 4}, "facts": [{"name": "fed", "type": "bool"}],
        "actions": [{"name": "west", "effects": ["fed = true"], "target": {"kind": "point", "position": [-9, 0]}},
                    {"name": "east", "effects": ["fed = true"], "target": {"kind": "point", "position": [30, 0]}}],
        "goals": [{"name": "eat", "conditions": ["fed"]}],
        "scenes": [{"name": "road", "spawns": [{"name": "me", "position": [20, 0]}]}]})");
    pause_on("me", 31);
    click(control("Save as check"));
    EXPECT_EQ(json_at("/checks/0/seed"), "4");
    EXPECT_EQ(json_at("/checks/0/asserts"), R"([{"agent":"me","when":"at_end","plans":["east"],"before":0.5167}])");
    show_tab("Panels", "Checks");
    EXPECT_TRUE(results().contains("eat Passed"));
}

TEST_F(ChecksTest, AnEndlessCheckHoldsUpNeitherThePlanNorTheNextEdit) {
    open(R"({"ploy": 1, "facts": [{"name": "fed", "type": "bool"}],
        "actions": [{"name": "cook", "effects": ["fed = true"]}], "goals": [{"name": "eat", "conditions": ["fed"]}],
        "scenes": [{"name": "road", "spawns": [{"name": "me"}]}],
        "checks": [{"name": "long", "scene": "road", "asserts": [{"agent": "me", "when": "never", "is": "destroyed"}]},
                   {"name": "cheap", "expect": {"cost": 1}}]})");
    show_tab("Panels", "Checks");
    const Session& session = window->session();
    document().set("Edit", path_of("/checks/0/asserts/0/before"), 1e12);
    document().set("Edit", path_of("/actions/0/cost"), 2);
    wait_until([&] { return results().contains("cheap Failed cost 1 cost 2"); }, "the check about a plan");
    EXPECT_EQ(session.analysis().plan.cost, 2);
    EXPECT_EQ(dynamic_cast<QLabel&>(control("Summary of checks")).text(), "Running: 1 of 2 done");

    document().set("Edit", path_of("/actions/0/cost"), "no such");
    settle();
    EXPECT_EQ(results(), "long Not run\ncheap Not run");
}

}  // namespace
}  // namespace ploy::editor
