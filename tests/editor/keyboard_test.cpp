#include <QApplication>
#include <QMenu>
#include <QTableWidget>

#include "designer.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// Nothing here touches the mouse.
class KeyboardTest : public Designer {
protected:
    KeyboardTest() { open_robot(); }

    void go_to(const QString& name) const {
        press(Qt::CTRL | Qt::Key_P);
        type(name + '\n');
    }
    void repeat(int times, QKeyCombination keys) const {
        for (int i = 0; i < times; ++i) press(keys);
    }
    void tab_to(const QWidget& wanted) const {
        const auto arrived = [&] { return wanted.hasFocus() || wanted.isAncestorOf(QApplication::focusWidget()); };
        for (int i = 0; i < 80 && !arrived(); ++i) press(Qt::Key_Tab);
        ASSERT_TRUE(arrived());
    }
    [[nodiscard]] QPointF corner_of(const char* pointer) const {
        const Diagram& diagram = window->workspace().behaviour().canvas().diagram();
        return diagram.card_of(diagram.graph.find(path_of(pointer)).value())->box.topLeft();
    }
};

TEST_F(KeyboardTest, ArrowsSelectAndMoveCardsInOneStep) {
    go_to("get_in_range");
    press(Qt::CTRL | Qt::Key_1);
    press(Qt::Key_Right);
    EXPECT_EQ(document().current(), path_of("/actions/1"));
    press(Qt::SHIFT | Qt::Key_Left);
    EXPECT_EQ(document().selection().size(), 2U);
    const QPointF before = corner_of("/actions/1");
    repeat(3, Qt::CTRL | Qt::Key_Down);
    EXPECT_EQ(corner_of("/actions/1"), before + QPointF(0, 36));
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(document().modified());
}

TEST_F(KeyboardTest, EnterWiresACardToAnotherOrToANewAction) {
    go_to("get_in_range");
    press(Qt::CTRL | Qt::Key_1);
    const auto take_effect = [this] {
        press(Qt::Key_Return);
        press(Qt::Key_Up);
        press(Qt::Key_Return);
        repeat(3, Qt::Key_Right);
    };
    take_effect();
    press(Qt::Key_Escape);
    EXPECT_FALSE(document().modified());
    take_effect();
    press(Qt::Key_Return);
    EXPECT_EQ(json_at("/goals/0/conditions"), R"(["not enemy_alive","range == mid"])");

    repeat(2, Qt::Key_Return);
    press(Qt::Key_N);
    type("scare\n");
    EXPECT_EQ(json_at("/actions/2"), R"({"name":"scare","effects":["enemy_alive = false"]})");
}

TEST_F(KeyboardTest, AWallIsPlacedReshapedAndMovedInTheArena) {
    press(Qt::CTRL | Qt::Key_3);
    tab_to(control("Place"));
    press(Qt::Key_Space);
    for (int i = 0; i < 40; ++i) {
        press(Qt::Key_Down);
        if (dynamic_cast<QMenu&>(*QApplication::activePopupWidget()).activeAction()->text() == "wall") break;
    }
    press(Qt::Key_Return);
    repeat(4, Qt::Key_Up);
    press(Qt::Key_Return);
    const auto point = [this](std::size_t index) {
        const auto& numbers = document().at(path_of("/scenes/0/objects/0/points") / index).items();
        return QPointF(numbers.at(0).number(), numbers.at(1).number());
    };
    const QPointF start = point(0);
    EXPECT_GT(start.y(), 1);

    repeat(2, Qt::CTRL | Qt::Key_Left);
    press(Qt::Key_Return);
    press(Qt::CTRL | Qt::Key_Up);
    EXPECT_EQ(point(0), start + QPointF(-1, 0.5));
    EXPECT_EQ(point(1), start + QPointF(2, 0));
    EXPECT_EQ(document().history().count(), 3);
    press(Qt::Key_Right);
    EXPECT_EQ(document().current(), path_of("/scenes/0/spawns/1"));
}

TEST_F(KeyboardTest, ShortcutsReachTheInspectorAndAProblemsField) {
    go_to("tick 120");
    press(Qt::CTRL | Qt::Key_I);
    type("90");
    EXPECT_EQ(json_at("/scenes/0/events/0/tick"), "90");

    go_to("close_in");
    press(Qt::CTRL | Qt::Key_I);
    press(Qt::Key_Tab);
    type("2 +");
    go_to("win");
    press(Qt::ALT | Qt::Key_3);
    press(Qt::Key_Return);
    EXPECT_TRUE(field("/actions/1/cost").isAncestorOf(QApplication::focusWidget()));
}

TEST_F(KeyboardTest, EnterPressesTheFocusedButton) {
    press(Qt::CTRL | Qt::Key_W);
    tab_to(control("New empty file"));
    press(Qt::Key_Return);
    EXPECT_NE(find_control("Outline"), nullptr);
}

TEST_F(KeyboardTest, FindUsesFollowsTheCursorToAValueOrAStat) {
    go_to("range");
    press(Qt::Key_F2);
    tab_to(field("/facts/1/values/0"));
    const QString value = QString::fromStdString(json_at("/facts/1/values/0")).remove('"');
    press(Qt::SHIFT | Qt::Key_F12);
    for (const QString& line : words_in(control("Uses")).split('\n'))
        EXPECT_TRUE(line.contains(value)) << line.toStdString();

    go_to("treads");
    press(Qt::Key_F2);
    auto& table = dynamic_cast<QTableWidget&>(control("States"));
    tab_to(table);
    for (int i = 0; i < 6 && table.item(table.currentRow(), 0)->text() != "max_speed"; ++i) press(Qt::Key_Down);
    press(Qt::SHIFT | Qt::Key_F12);
    EXPECT_TRUE(words_in(control("Uses")).contains("can_move › formula max_speed > 0"));
    EXPECT_TRUE(words_in(control("Uses")).contains("treads › intact › stats gives"));
}

}  // namespace
}  // namespace ploy::editor
