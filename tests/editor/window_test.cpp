#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>
#include <QScrollBar>
#include <QTest>
#include <QWindow>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/robot_view.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class WindowTest : public Designer {
protected:
    WindowTest() { open_robot(); }

    void go_to(const QString& name) const {
        press(Qt::CTRL | Qt::Key_P);
        type(name + '\n');
    }
    void wheel_down_over(const QWidget& widget) const {
        const QPointF at = widget.mapTo(window.get(), widget.rect().center());
        QWheelEvent turn(at, window->mapToGlobal(at), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        // Qt passes on to a parent only what came from the system.
        QSpontaneKeyEvent::setSpontaneous(&turn);
        qApp->notify(window->windowHandle(), &turn);
    }
};

TEST_F(WindowTest, TheWheelScrollsTheInspectorOverADropDownList) {
    go_to("fire");
    const auto* list = field("/parts/0/actions/0/effects/0").findChild<QComboBox*>();
    ASSERT_TRUE(list != nullptr && list->isVisible());
    const QScrollBar* bar = window->findChild<QWidget*>("Inspector")->findChild<QScrollArea*>()->verticalScrollBar();
    const int before = bar->value();
    wheel_down_over(*list);
    EXPECT_GT(bar->value(), before);
    EXPECT_FALSE(document().modified());
}

TEST_F(WindowTest, ItemsAreCopiedFromAnywhereButATextFieldAndDeletedOnlyFromAView) {
    const auto actions = [this] { return document().model().actions.size(); };
    press(Qt::ALT | Qt::Key_1);
    go_to("close_in");
    for (const QKeyCombination keys : {Qt::CTRL | Qt::Key_C, Qt::CTRL | Qt::Key_V, Qt::CTRL | Qt::Key_D}) press(keys);
    EXPECT_EQ(actions(), 4U);
    press(Qt::Key_Delete);
    EXPECT_EQ(actions(), 4U);
    press(Qt::Key_F2);
    press(Qt::CTRL | Qt::Key_V);
    EXPECT_EQ(actions(), 4U);
}

TEST_F(WindowTest, NothingIsPastedWhileNoFileIsOpen) {
    go_to("close_in");
    for (const QKeyCombination keys : {Qt::CTRL | Qt::Key_C, Qt::CTRL | Qt::Key_W, Qt::CTRL | Qt::Key_V}) press(keys);
    EXPECT_FALSE(document().modified());
}

TEST_F(WindowTest, AFailedSaveTakesBackTheNoteOfAnEarlierOneAndOffersAnotherPlace) {
    press(Qt::CTRL | Qt::Key_S);
    go_to("close_in");
    fill("/actions/1/cost", "5");
    ASSERT_TRUE(QFile::setPermissions(file_path(), QFile::ReadOwner));
    will_answer("OK");
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(dynamic_cast<QLabel&>(*window->menuBar()->cornerWidget()).text(), "Not saved");

    QTimer::singleShot(0, window.get(), [this] {
        wait_until([] { return QApplication::activeModalWidget() != nullptr; }, "the message");
        QTest::mouseClick(&control("Save As…", QApplication::activeModalWidget()), Qt::LeftButton);
        will_save_as(folder.filePath("other.ploy.json"));
    });
    EXPECT_TRUE(window->files().save());
    EXPECT_EQ(window->files().title(), "other.ploy.json");
    EXPECT_FALSE(document().modified());
}

TEST_F(WindowTest, ASavedFileIsNowhereCalledUntitled) {
    open(R"({"ploy": 1})");
    EXPECT_TRUE(words_in(control("Outline")).startsWith("This file"));
    press(Qt::CTRL | Qt::Key_N);
    EXPECT_EQ(window->files().title(), "Untitled");
}

TEST_F(WindowTest, NoTwoEntriesOfAMenuShareALetter) {
    for (const QAction* title : window->menuBar()->actions()) {
        QList<QKeySequence> taken;
        for (const QAction* entry : title->menu()->actions()) {
            const QKeySequence letter = QKeySequence::mnemonic(entry->text());
            EXPECT_TRUE(letter.isEmpty() || !taken.contains(letter)) << entry->text().toStdString();
            taken.append(letter);
        }
    }
}

TEST_F(WindowTest, OnlyAnActionsOwnTargetReadsAsNone) {
    go_to("close_in");
    EXPECT_EQ(field("/actions/1/do/target").findChild<QComboBox*>()->currentText(), "(automatic)");
    EXPECT_EQ(field("/actions/1/target").findChild<QComboBox*>()->currentText(), "(none)");
}

TEST_F(WindowTest, FormsLeaveOutWhatTheLoaderWouldRefuse) {
    open(R"({"ploy": 1, "actions": [{"name": "circle", "target": {"kind": "enemy"},
        "do": {"strategy": "orbit", "target": {"kind": "home"}}}],
        "scenes": [{"name": "yard", "objects": [{"kind": "box", "position": [0, 0], "size": [2, 2]}]}]})");
    auto& arena = dynamic_cast<ArenaCanvas&>(*window->workspace().arena().focusProxy());
    click(arena, arena.to_screen().map(QPointF(0, 0)));
    EXPECT_NE(find_control("Position z"), nullptr);
    EXPECT_NE(find_control("Size y"), nullptr);
    EXPECT_EQ(find_control("Size z"), nullptr);
    go_to("circle");
    EXPECT_NE(window->findChild<QWidget*>("/actions/0/target/within"), nullptr);
    EXPECT_EQ(window->findChild<QWidget*>("/actions/0/do/target/within"), nullptr);
}

TEST_F(WindowTest, APartsStatesAreSpeltOutWhereTheyFit) {
    press(Qt::CTRL | Qt::Key_2);
    EXPECT_GT(window->workspace().robot().robot_canvas().state_box(0, 1).width(),
              window->fontMetrics().horizontalAdvance("broken"));
}

TEST_F(WindowTest, ARockIsResizedByItsRimAndMovedByItsMiddle) {
    open(R"({"ploy": 1, "scenes": [{"name": "yard", "objects": [{"kind": "rock", "position": [0, 0]}]}]})");
    auto& arena = dynamic_cast<ArenaCanvas&>(*window->workspace().arena().focusProxy());
    const auto pixel = [&](double x) { return arena.to_screen().map(QPointF(x, 0)); };
    click(arena, pixel(0));
    drag(arena, pixel(1), arena, pixel(2.5));
    EXPECT_EQ(json_at("/scenes/0/objects/0"), R"({"kind":"rock","position":[0,0],"radius":2.5})");
    EXPECT_EQ(document().history().count(), 1);
    drag(arena, pixel(0), arena, pixel(-2));
    EXPECT_EQ(json_at("/scenes/0/objects/0/position"), "[-2,0]");
    press(Qt::Key_Return);
    press(Qt::CTRL | Qt::Key_Left);
    EXPECT_EQ(json_at("/scenes/0/objects/0/radius"), "2");
}

}  // namespace
}  // namespace ploy::editor
