#include <QTest>
#include <QWindow>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "inspector/curve_plot.hpp"
#include "session/agent_snapshot.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class CurvesTest : public Designer {
protected:
    CurvesTest() {
        open(R"x({"ploy": 1,
          "curves": [{"name": "urgency", "points": [[0, 0], [60.25, 1], [100, 10]]}],
          "facts": [{"name": "hunger", "type": "float", "min": 0, "max": 100, "initial": 10}],
          "actions": [{"name": "eat", "duration": 9, "effects": ["hunger = 0"]}, {"name": "play", "duration": 9}],
          "goals": [{"name": "fed", "priority": "urgency(hunger)", "conditions": ["hunger < 5"]},
                    {"name": "fun", "priority": 2, "perform": ["play"]}],
          "agents": [{"name": "cat"}],
          "scenes": [{"name": "home", "spawns": [{"name": "Tom", "set": {"hunger": 60.25}}],
                      "events": [{"tick": 1, "agent": "Tom", "set": {"hunger": 100}}]}]})x");
        click_row("Outline", "urgency");
    }

    [[nodiscard]] CurvePlot& plot() const { return dynamic_cast<CurvePlot&>(control("Curve")); }
    [[nodiscard]] std::string points() const { return json_at("/curves/0/points"); }
    [[nodiscard]] QPoint in_window_at(QPointF point) const {
        return plot().mapTo(window.get(), plot().pixel_of(point)).toPoint();
    }
    void drag_point(QPointF from, QPointF to) const {
        drag(plot(), plot().pixel_of(from), plot(), plot().pixel_of(to));
    }
    void double_click_at(QPointF point) const {
        QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, in_window_at(point));
        settle();
    }
    void expect_undone_after(int steps) const {
        EXPECT_EQ(document().history().index(), steps);
        for (int i = 0; i < steps; ++i) press(Qt::CTRL | Qt::Key_Z);
        EXPECT_EQ(points(), "[[0,0],[60.25,1],[100,10]]");
    }
};

TEST_F(CurvesTest, DraggingAPointChangesThePlanAsOneStepOfUndo) {
    EXPECT_TRUE(words_in(control("Plan")).contains("play"));
    click(plot(), plot().pixel_of({60.25, 1}));
    EXPECT_FALSE(document().modified());
    drag_point({60.25, 1}, {60.25, 4});
    EXPECT_EQ(points(), "[[0,0],[60.25,4],[100,10]]") << "the input was not dragged, so it stays exact";
    drag_point({60.25, 4}, {20, 8});
    EXPECT_EQ(points(), "[[0,0],[20,8],[100,10]]");
    EXPECT_TRUE(words_in(control("Plan")).contains("eat"));
    expect_undone_after(2);
}

TEST_F(CurvesTest, APointStopsAtItsNeighbourAndEscapePutsItBack) {
    drag_point({0, 0}, {90, 0});
    EXPECT_EQ(points(), "[[59,0],[60.25,1],[100,10]]");
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, in_window_at({100, 10}));
    QTest::mouseMove(window->windowHandle(), in_window_at({80, 5}));
    EXPECT_NE(json_at("/curves/0/points/2"), "[100,10]");
    press(Qt::Key_Escape);
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, in_window_at({80, 5}));
    expect_undone_after(1);
}

TEST_F(CurvesTest, ADoubleClickAddsAPointOrRemovesOneButNeverTheLast) {
    double_click_at({80, 8});
    EXPECT_EQ(points(), "[[0,0],[60.25,1],[80,8],[100,10]]");
    for (const QPointF point : {QPointF(60.25, 1), QPointF(0, 0), QPointF(100, 10), QPointF(80, 8)})
        double_click_at(point);
    EXPECT_EQ(points(), "[[80,8]]");
    expect_undone_after(4);
}

TEST_F(CurvesTest, TheKeyboardDoesAllThatThePointerDoes) {
    click(field("/curves/0/name"));
    for (int i = 0; i < 4 && !plot().hasFocus(); ++i) press(Qt::Key_Tab);
    ASSERT_TRUE(plot().hasFocus());
    press(Qt::Key_Right);
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_Left}) press(Qt::CTRL | key);
    EXPECT_EQ(points(), "[[0,0],[58,1.4],[100,10]]");
    press(Qt::Key_Return);
    EXPECT_EQ(points(), "[[0,0],[58,1.4],[79,5.7],[100,10]]");
    press(Qt::Key_Left);
    press(Qt::Key_Delete);
    EXPECT_EQ(points(), "[[0,0],[79,5.7],[100,10]]");
    expect_undone_after(3);
}

TEST_F(CurvesTest, TypedNumbersMoveThePointsAndShowTheirMistakes) {
    fill("/curves/0/points/1", "120");
    EXPECT_TRUE(words_in(field("/curves/0/points/2")).contains("rising order"));
    fill("/curves/0/points/1", "12.5");
    EXPECT_EQ(plot().output_at(12.5), 1);
    click(control("Add to points"));
    EXPECT_EQ(points(), "[[0,0],[12.5,1],[100,10],[187.5,10]]");
}

TEST_F(CurvesTest, TheyAreAddedCompletedRenamedAndDeletedAsOtherItemsAre) {
    menu("Add", "Curve");
    type("boredom\n");
    EXPECT_EQ(json_at("/curves/1/name"), R"("boredom")");
    click_row("Outline", "fun");
    fill("/goals/1/priority", "cla\n(bor\n(hunger), 1, 5)");
    EXPECT_EQ(json_at("/goals/1/priority"), R"x("clamp(boredom(hunger),1,5)")x");
    click_row("Outline", "boredom");
    fill("/curves/1/name", "pow\n");
    EXPECT_TRUE(words_in(field("/curves/1/name")).contains("is a function"));
    fill("/curves/1/name", "ennui\n");
    EXPECT_EQ(json_at("/goals/1/priority"), R"x("clamp(ennui(hunger),1,5)")x");
    click_row("Outline", "ennui");
    will_answer("Delete Anyway");
    press(Qt::Key_Delete);
    EXPECT_TRUE(asked.contains("fun")) << asked.toStdString();
    EXPECT_EQ(document().model().curves.size(), 1U);
}

TEST_F(CurvesTest, TheSelectedAgentIsShownOnTheCurveWhichItFollowsAtOnce) {
    EXPECT_EQ(find_control("Agent on the curve"), nullptr);
    press(Qt::CTRL | Qt::Key_3);
    click_row("Outline", "Tom");
    for (int i = 0; i < 3; ++i) click(control("Step One Tick"));
    ArenaCanvas& arena = window->workspace().arena().canvas();
    click(arena, arena.to_screen().map(QPointF(0, 0)));
    click_row("Outline", "urgency");
    const auto reading = [this] { return dynamic_cast<QLabel&>(control("Agent on the curve")).text(); };
    EXPECT_EQ(reading(), "Tom: hunger is 100, which gives 10");
    drag_point({100, 10}, {100, 6});
    EXPECT_EQ(reading(), "Tom: hunger is 100, which gives 6");
    const AgentSnapshot& tom = *window->session().snapshot();
    EXPECT_EQ(tom.domain.goals()[0].priority.evaluate(tom.facts), 6);
}

}  // namespace
}  // namespace ploy::editor
