#include <QDockWidget>

#include "arena/arena_view.hpp"
#include "arena/captions.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "ploy/json/load.hpp"
#include "timeline/timeline.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// The three mistakes of docs/debugging.md, found and mended as that page says, and the other pages' pictures.
class Debugging : public Designer {
protected:
    void open_mistake(const std::string& name) {
        open(json::read_bytes("docs/mistakes/" + name + ".ploy.json").value());
    }
    [[nodiscard]] Playback& fight() const { return window->workspace().arena().playback(); }
    [[nodiscard]] QString lines_of(const QString& list) const {
        const QWidget* results = window->findChild<QWidget*>("Results");
        return words_in(control(list, find_control(list, results) != nullptr ? results : nullptr));
    }

    void scrub_to(double tick) const {
        auto& timeline = dynamic_cast<Timeline&>(control("Timeline"));
        click(timeline, QPointF(timeline.x_of(tick), 8));
    }
    /// Goes to that tick, and selects the lane's agent.
    void click_lane(std::size_t lane, double tick) const {
        auto& timeline = dynamic_cast<Timeline&>(control("Timeline"));
        click(timeline, QPointF(timeline.view().x_of(tick), timeline.lane_row(LaneId(lane)).center().y()));
    }
    [[nodiscard]] std::size_t goals_taken() const {
        return std::ranges::count_if(fight().event_log()[LaneId(0)].goals,
                                     [](const EventLog::Entry& entry) { return !entry.phrase->name.isEmpty(); });
    }
};

TEST_F(Debugging, AnIdleAgent) {
    open_mistake("idle");
    EXPECT_TRUE(lines_of("Plan").contains("2. right_arm.fire"));
    scrub_to(300);
    click_lane(0, 200);
    EXPECT_EQ(goal_caption(fight().agent("robot").value()), "no plan");
    EXPECT_EQ(goal_caption(fight().agent("dummy").value()), "no goal");
    show_tab("Panels", "Why");
    const QString reasons = lines_of("Reasons");
    for (const char* part : {"is idle", "`close_in` needs `range == far`"})
        EXPECT_TRUE(reasons.contains(part)) << reasons.toStdString();
    window->workspace().resizeDocks({window->findChild<QDockWidget*>("Results")}, {290}, Qt::Vertical);
    settle();
    save_picture(*window, "debugging/idle");

    click_row("Reasons", "With `range = far` there is a plan. Click to try that as a what-if");
    show_tab("Panels", "Plan");
    EXPECT_TRUE(lines_of("Plan").contains("1. close_in"));
    click(control("Back to the usual start"));
    show_tab("Panels", "Why");

    click_row("Reasons", "`close_in` needs");
    EXPECT_EQ(document().current(), path_of("/actions/1"));
    pick(control("Operator", &field("/actions/1/preconditions/0")), "!=");
    pick(control("Value", &field("/actions/1/preconditions/0")), "near");
    press(Qt::Key_F6);
    EXPECT_TRUE(lines_of("Reasons").contains("is running `close_in`")) << lines_of("Reasons").toStdString();
}

TEST_F(Debugging, WhyRoundsACostAsPlanDoes) {
    open(R"({"ploy": 1, "facts": [{"name": "fed", "type": "bool"}], "goals": [{"name": "eat", "conditions": ["fed"]}],
        "actions": [{"name": "cook", "cost": 9.93841, "effects": ["fed = true"]}]})");
    show_tab("Panels", "Why");
    EXPECT_TRUE(lines_of("Goals").endsWith("Chosen, at cost 9.94")) << lines_of("Goals").toStdString();
}

TEST_F(Debugging, ASuggestionChangesTheRunningFightAndTheSearchIsOfThatSnapshot) {
    QString file = QString::fromStdString(json::read_bytes("docs/mistakes/idle.ploy.json").value());
    open(file.replace(R"("cost": 2, "preconditions": ["range != far"])",
                      R"("cost": 2, "preconditions": ["range == mid"])")
             .replace(R"("cost": 4, "preconditions": ["range == far"])", R"("preconditions": ["false"])")
             .replace(R"("preconditions": ["range == near"])", R"("preconditions": ["false"])")
             .toStdString());
    scrub_to(300);
    click_lane(0, 200);
    click_row("Why no plan", "With `right_arm = intact` there is a plan. Click to try that in the fight");
    press(Qt::Key_F6);
    EXPECT_TRUE(lines_of("Plan").contains("1. right_arm.fire (running)")) << lines_of("Plan").toStdString();
    EXPECT_FALSE(document().modified());
    click(control("Show the search"));
    press(Qt::Key_E);
    EXPECT_TRUE(words_in(*window).contains(" s · Found a plan of cost 2"));
}

TEST_F(Debugging, ASurprisingPlan) {
    open_mistake("surprise");
    EXPECT_FALSE(lines_of("Plan").contains("recharge"));
    show_tab("Panels", "Why");
    pick(control("Why not"), "recharge");
    EXPECT_TRUE(lines_of("Reasons").contains("no sequence of actions makes it apply"))
        << lines_of("Reasons").toStdString();

    show_tab("Panels", "Plan");
    click(control("Step through"));
    click(control("Next step"));
    EXPECT_TRUE(lines_of("This step").contains("`cells` 2 → 1"));
    click(control("Next step"));
    EXPECT_FALSE(lines_of("This step").contains("`cells` 1 →"));
    click_row("This step", "Costs");
    save_picture(*window, "debugging/surprise");

    pick(control("Operator", &field("/actions/1/effects/1")), "-=");
    EXPECT_TRUE(lines_of("This step").contains("`cells` 1 → 0"));
    EXPECT_TRUE(lines_of("Steps").contains("4. recharge"));
    click(control("Stop"));
    click(control("Show the search"));
    for (int turn = 0; turn < 3; ++turn) press(Qt::Key_N);
    EXPECT_TRUE(lines_of("Open list").contains("ram"));
    save_picture(*window, "debugging/search");
}

TEST_F(Debugging, Dithering) {
    open_mistake("dither");
    scrub_to(595);
    EXPECT_GE(goals_taken(), 5U);
    click_lane(0, static_cast<double>(fight().event_log()[LaneId(0)].goals.at(2).tick) + 15);
    show_tab("Panels", "Why");
    EXPECT_TRUE(lines_of("Goals").contains("with `drink`") || lines_of("Goals").contains("Outranked by"));
    save_picture(*window, "debugging/dither");

    click_row("Outline", "villager");
    fill("/agents/0/commitment", "6");
    press(Qt::SHIFT | Qt::Key_F5);
    scrub_to(595);
    EXPECT_EQ(goals_taken(), 2U);
    click_lane(0, 130);
    EXPECT_TRUE(lines_of("Goals").contains("Kept, though outranked by `eat`")) << lines_of("Goals").toStdString();
    EXPECT_TRUE(lines_of("Reasons").contains("its `commitment` adds 6")) << lines_of("Reasons").toStdString();
    save_picture(*window, "debugging/committed");
}

TEST_F(Debugging, WhyCountsTheWaitForACoolingAction) {
    open(R"({"ploy": 1, "goals": [{"name": "fight", "perform": ["bomb", "punch"]}],
        "actions": [{"name": "bomb", "cooldown": 20}, {"name": "punch", "cost": 2, "duration": 9}],
        "agents": [{"name": "brawler"}], "scenes": [{"name": "ring", "spawns": [{"name": "red"}]}]})");
    click_row("Outline", "brawler");
    fill("/agents/0/wait_cost", "2");
    press(Qt::SHIFT | Qt::Key_F5);
    scrub_to(300);
    click_lane(0, 120);
    show_tab("Panels", "Why");
    EXPECT_TRUE(lines_of("Reasons").contains("`bomb` is cooling for")) << lines_of("Reasons").toStdString();
    pick(control("Why not"), "bomb");
    EXPECT_TRUE(lines_of("Reasons").contains("the wait costs 3")) << lines_of("Reasons").toStdString();
}

TEST_F(Debugging, TheDuelInEachView) {
    ASSERT_TRUE(window->files().open_copy_quietly("samples/duel.ploy.json"));
    settle();
    press(Qt::CTRL | Qt::Key_1);
    EXPECT_TRUE(lines_of("Plan").contains("1. "));
    save_picture(*window, "behaviour");

    press(Qt::CTRL | Qt::Key_2);
    pick(control("What if"), "right_arm");
    pick(control("Value", control("What if").parentWidget()), "broken");
    EXPECT_TRUE(lines_of("Abilities").contains("off"));
    save_picture(*window, "robot");
    click(control("Back to the usual start"));

    press(Qt::CTRL | Qt::Key_3);
    scrub_to(590);
    // The first shot has left the gun, and its action runs on.
    click_lane(0, static_cast<double>(fight().event_log().next(EntryKind::hit, {}, 0).value() + 4));
    EXPECT_TRUE(lines_of("Plan").contains("(running)")) << lines_of("Plan").toStdString();
    click_row("Outline", "laser");
    EXPECT_TRUE(words_in(*window).contains("red at "));
    save_picture(*window, "editor");
}

}  // namespace
}  // namespace ploy::editor
