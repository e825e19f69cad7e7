#include <QListWidget>
#include <QTableWidget>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/robot_view.hpp"
#include "timeline/timeline.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class ViewsTest : public Designer {
protected:
    ViewsTest() { open_robot(); }

    [[nodiscard]] GraphCanvas& graph() const { return window->workspace().behaviour().canvas(); }
    [[nodiscard]] RobotCanvas& robot_canvas() const { return window->workspace().robot().robot_canvas(); }
    [[nodiscard]] ArenaCanvas& arena() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
    [[nodiscard]] const Card& card(const char* pointer) const {
        return *graph().diagram().card_of(graph().diagram().graph.find(path_of(pointer)).value());
    }
    [[nodiscard]] QPointF header(const char* pointer) const {
        return graph().to_screen().map(card(pointer).box.topLeft() + QPointF(90, 12));
    }
    void drag_in_arena(QPointF from, QPointF to) {
        drag(arena(), arena().to_screen().map(from), arena(), arena().to_screen().map(to));
    }
    void drag_part(int row, QPointF to) {
        auto& catalogue = dynamic_cast<QListWidget&>(control("Catalogue"));
        drag(*catalogue.viewport(), catalogue.visualItemRect(catalogue.item(row)).center(), robot_canvas(), to);
    }
};

TEST_F(ViewsTest, TheGraphLightsThePlanAndWiresAnEffectToANode) {
    press(Qt::CTRL | Qt::Key_1);
    EXPECT_EQ(card("/parts/0/actions/0").steps, std::vector<std::size_t>{2});
    EXPECT_FALSE(card("/parts/1/actions/0").in_plan);

    drag(graph(), graph().to_screen().map(card("/actions/1").give_point(0)), graph(), header("/parts/0/actions/0"));
    EXPECT_EQ(json_at("/parts/0/actions/0/preconditions"), R"(["range != far","range == near"])");
    EXPECT_TRUE(card("/parts/1/actions/0").in_plan);
}

TEST_F(ViewsTest, MovingCardsIsOneStepAndLeavesTheBehaviourAlone) {
    press(Qt::CTRL | Qt::Key_1);
    const auto behaviour = document().shared_model();
    const QPointF gap = card("/actions/0").box.topLeft() - card("/actions/1").box.topLeft();
    const double top = card("/actions/0").box.top();
    click(graph(), header("/actions/0"));
    click(graph(), header("/actions/1"), Qt::ShiftModifier);
    drag(graph(), header("/actions/0"), graph(), header("/actions/0") + QPointF(0, -40));
    EXPECT_EQ(document().history().count(), 1);
    EXPECT_EQ(document().shared_model(), behaviour);
    EXPECT_LT(card("/actions/0").box.top(), top - 30);
    EXPECT_EQ(card("/actions/0").box.topLeft() - card("/actions/1").box.topLeft(), gap);
    click(control("Arrange automatically"));
    EXPECT_EQ(json_at("/editor"), "null");
    EXPECT_EQ(card("/actions/0").box.top(), top);
}

TEST_F(ViewsTest, FocusHidesTheRestAndABandSelectsWhatIsLeft) {
    press(Qt::CTRL | Qt::Key_1);
    click(graph(), header("/goals/0"));
    press(Qt::Key_F);
    EXPECT_EQ(graph().diagram().cards.size(), 3U);
    drag(graph(), {2, 2}, graph(), graph().rect().bottomRight() - QPoint(2, 2));
    press(Qt::CTRL | Qt::Key_C);
    press(Qt::CTRL | Qt::Key_N);
    press(Qt::CTRL | Qt::Key_V);
    EXPECT_EQ(names_in(document().root()["actions"]), (std::vector<std::string>{"fire", "cut"}));
    EXPECT_EQ(names_in(document().root()["facts"]), (std::vector<std::string>{"enemy_alive", "range"}));
}

TEST_F(ViewsTest, BreakingPartsInTheRobotViewReplansAndExplainsWithoutEditing) {
    press(Qt::CTRL | Qt::Key_2);
    click(robot_canvas(), robot_canvas().state_box(1, 1).center());
    EXPECT_TRUE(words_in(control("Abilities")).startsWith("right_arm.fire off"));
    EXPECT_TRUE(words_in(control("Plan")).contains("left_arm.cut"));
    click(robot_canvas(), robot_canvas().state_box(0, 1).center());
    EXPECT_TRUE(words_in(control("Why no plan")).contains("broken"));
    click_row("Why no plan", "Click to try");
    EXPECT_TRUE(words_in(control("Plan")).contains("1. "));
    EXPECT_FALSE(document().modified());
}

TEST_F(ViewsTest, APartFitsOnlyASlotThatAcceptsIt) {
    press(Qt::CTRL | Qt::Key_2);
    drag_part(0, robot_canvas().card_box(2).center());
    EXPECT_FALSE(document().modified());
    EXPECT_TRUE(words_in(*window).contains("takes only parts of kind “legs”"));
    drag_part(0, robot_canvas().card_box(0).center());
    EXPECT_EQ(json_at("/agents/0/slots/0/part"), R"("laser")");
}

TEST_F(ViewsTest, TheDamageReportSaysInWordsWhatIsLostAndWhatIsDearer) {
    press(Qt::CTRL | Qt::Key_2);
    click(control("Damage report"));
    const auto& matrix = *window->workspace().robot().findChild<QTableWidget*>();
    std::map<QString, QString> cells;
    for (int row = 0; row < matrix.rowCount(); ++row)
        cells[matrix.verticalHeaderItem(row)->text()] = matrix.item(row, 0)->text();
    EXPECT_EQ(cells["right_arm broken"], "5 (+1)");
    EXPECT_EQ(cells["legs broken"], "lost");
}

TEST_F(ViewsTest, WhyNotGivesThePriceOfTheOtherWay) {
    show_tab("Panels", "Why");
    pick(control("Why not"), "left_arm.cut");
    EXPECT_TRUE(words_in(control("Reasons")).contains("get_in_range → close_in → left_arm.cut"));
}

TEST_F(ViewsTest, ASavedCheckFailsWhenThePlanChanges) {
    click(control("Save as check"));
    show_tab("Panels", "Checks");
    EXPECT_TRUE(words_in(control("Checks")).contains("win Passed"));
    click_row("Outline", "get_in_range");
    fill("/actions/0/cost", "3");
    EXPECT_TRUE(words_in(control("Checks")).contains("win Failed"));
}

TEST_F(ViewsTest, TheArenaStepsPlaysPausesAndReplaysExactly) {
    click(control("Step One Tick"));
    press(Qt::Key_F6);
    EXPECT_EQ(playback().tick(), 2);
    press(Qt::Key_F5);
    wait_until([&] { return playback().tick() > 8; }, "the scene to play");
    press(Qt::Key_F5);
    EXPECT_FALSE(playback().is_playing());

    auto& timeline = dynamic_cast<Timeline&>(control("Timeline"));
    click(timeline, QPointF(timeline.x_of(400), 8));
    click(timeline, QPointF(timeline.x_of(200), 8));
    World straight = World::load(document().model()).value();
    while (straight.ticks() < playback().tick()) straight.step();
    EXPECT_NEAR(static_cast<double>(playback().tick()), 200, 2);
    EXPECT_EQ(playback().world()->hash(), straight.hash());
    show_tab("Panels", "Events");
    EXPECT_TRUE(words_in(control("Events")).contains("120 robot"));
}

TEST_F(ViewsTest, AFileOpensOnTheSeedThatItNames) {
    open(R"({"ploy": 1, "editor": {"seed": 17},
             "scenes": [{"name": "scatter", "spawns": [{"name": "dot", "count": 3, "spread": 5}]}]})");
    show_tab("Views", "Arena");
    settle();
    EXPECT_EQ(playback().world()->hash(), World::load(document().model(), {.seed = 17})->hash());
    EXPECT_NE(playback().world()->hash(), World::load(document().model())->hash());
}

TEST_F(ViewsTest, SpawnsObstaclesAndEventsArePlacedAndDragged) {
    drag_in_arena({6, 0}, {4, 2});
    EXPECT_EQ(json_at("/scenes/0/spawns/1/position"), "[4,2]");
    click(control("Place"));
    choose("wall");
    drag_in_arena({0, -2}, {1, 3});
    EXPECT_EQ(json_at("/scenes/0/objects/0/points"), "[[0,-2],[1,3]]");
    click(control("Place"));
    choose("box");
    click(arena(), arena().to_screen().map(QPointF(-3, 2)));
    drag_in_arena({-1, 3.5}, {-3, 2.5});
    EXPECT_EQ(json_at("/scenes/0/objects/1/size"), "[2,2]");
    EXPECT_EQ(playback().world()->obstacles().size(), 2U);

    auto& timeline = dynamic_cast<Timeline&>(control("Timeline"));
    drag(timeline, {timeline.x_of(120), 8}, timeline, {timeline.x_of(300), 8});
    EXPECT_NEAR(document().at(path_of("/scenes/0/events/0/tick")).number(), 300, 2);
    EXPECT_EQ(document().history().count(), 5);
}

TEST_F(ViewsTest, TheKeyboardAloneFindsUsesAndDeletesWithAWarning) {
    press(Qt::CTRL | Qt::Key_P);
    type("cnmv\n");
    EXPECT_EQ(document().current(), path_of("/facts/2"));
    press(Qt::SHIFT | Qt::Key_F12);
    EXPECT_EQ(words_in(control("Uses")).count('\n'), 3);

    press(Qt::CTRL | Qt::Key_F);
    type("can\n");
    EXPECT_EQ(words_in(control("Outline")), "Facts\ncan_move");
    will_answer("Cancel");
    press(Qt::Key_Delete);
    EXPECT_TRUE(asked.contains("close_in › while")) << asked.toStdString();
    EXPECT_FALSE(document().modified());
    will_answer("Delete Anyway");
    press(Qt::Key_Delete);
    EXPECT_EQ(document().model().facts.size(), 2U);
}

TEST_F(ViewsTest, EverythingFitsASmallScreen) {
    for (const Qt::Key key : {Qt::Key_1, Qt::Key_2, Qt::Key_3}) {
        press(Qt::CTRL | key);
        EXPECT_EQ(window->size(), QSize(1280, 720));
        EXPECT_LT(window->minimumSizeHint().width(), 1100);
        EXPECT_GT(control("Outline").width(), 180);
    }
}

}  // namespace
}  // namespace ploy::editor
