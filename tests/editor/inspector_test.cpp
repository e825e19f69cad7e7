#include <QApplication>
#include <QLineEdit>
#include <QSlider>
#include <QTableWidget>

#include "designer.hpp"
#include "document/strings.hpp"
#include "inspector/preview.hpp"
#include "ploy/json/write.hpp"
#include "window/file_commands.hpp"
#include "window/welcome_page.hpp"

namespace ploy::editor {
namespace {

class InspectorTest : public Designer {
protected:
    InspectorTest() { open_robot(); }

    void select(const char* pointer) {
        document().select({path_of(pointer)});
        settle();
    }
    void click_cell(int row, int column, int x) {
        auto& table = dynamic_cast<QTableWidget&>(control("States"));
        const QRect cell = table.visualItemRect(table.item(row, column));
        click(*table.viewport(), QPointF(cell.left() + x, cell.center().y()));
    }
};

TEST_F(InspectorTest, TypingChangesThePlanAndUndoesAsOneStep) {
    EXPECT_TRUE(words_in(control("Plan")).contains("2. right_arm.fire"));
    click_row("Outline", "fire");
    fill("/parts/0/actions/0/cost", "12.5");
    EXPECT_EQ(json_at("/parts/0/actions/0/cost"), "12.5");
    EXPECT_TRUE(words_in(control("Plan")).contains("3. left_arm.cut"));
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(qobject_cast<QLineEdit*>(QApplication::focusWidget())->text(), "2");
}

TEST_F(InspectorTest, PickersFitTheFactsType) {
    select("/actions/0");
    click(control("Add to effects"));
    QWidget& row = field("/actions/0/effects/1");
    pick(row, "enemy_alive");
    EXPECT_EQ(find_control("Operator", &row), nullptr);
    pick(control("Value", &row), "false");
    EXPECT_EQ(json_at("/actions/0/effects/1"), R"("enemy_alive = false")");
    pick(row, "legs");
    pick(control("Value", &row), "damaged");
    EXPECT_EQ(json_at("/actions/0/effects/1"), R"("legs = damaged")");

    QWidget& condition = field("/actions/0/preconditions/0");
    pick(condition, "max_speed");
    pick(control("Operator", &condition), "<");
    fill("/actions/0/preconditions/0", "2.5");
    click(control("Remove", &field("/actions/0/preconditions/1")));
    EXPECT_EQ(json_at("/actions/0/preconditions"), R"(["max_speed < 2.5"])");
}

TEST_F(InspectorTest, TextCompletesNamesAndShowsItsMistakeUnderTheField) {
    select("/goals/0");
    click(control("Edit as text"));
    press(Qt::CTRL | Qt::Key_A);
    type("not enemy_a\n and can_mov");
    press(Qt::Key_Escape);
    EXPECT_EQ(json_at("/goals/0/conditions/0"), R"("not enemy_alive and can_mov")");
    EXPECT_TRUE(words_in(field("/goals/0/conditions/0")).contains("<b>can_move</b>"));

    select("/parts/0");
    show_tab("Panels", "Problems (1)");
    click_row("Problems", "win");
    press(Qt::Key_End);
    type("e");
    EXPECT_EQ(words_in(control("Problems")), "");
}

TEST_F(InspectorTest, ANameThatIsRefusedSaysWhyAndChangesNothing) {
    select("/facts/1");
    fill("/facts/1/name", "can_move\n");
    EXPECT_TRUE(words_in(field("/facts/1/name")).contains("is taken"));
    EXPECT_FALSE(document().modified());
    fill("/facts/1/name", "gap\n");
    fill("/facts/1/values/2", "distant\n");
    EXPECT_EQ(json_at("/actions/0/preconditions/1"), R"("gap == distant")");
}

TEST_F(InspectorTest, ANumberThatIsNotOneIsNotWritten) {
    select("/actions/0");
    fill("/actions/0/cooldown", "soon");
    EXPECT_TRUE(words_in(field("/actions/0/cooldown")).contains("Type a number"));
    EXPECT_FALSE(document().modified());
    fill("/actions/0/cooldown", "1,5");
    EXPECT_EQ(json_at("/actions/0/cooldown"), "1.5");
}

TEST_F(InspectorTest, ChangingAFactsTypeDropsWhatNoLongerFits) {
    menu("Add", "Fact");
    pick(field("/facts/3/type"), "int");
    fill("/facts/3/max", "3");
    fill("/facts/3/initial", "2");
    pick(field("/facts/3/type"), "enum");
    EXPECT_EQ(json_at("/facts/3"), R"({"type":"enum","name":"new_fact","values":["first","second"]})");
}

TEST_F(InspectorTest, TheStateTableEditsThresholdsStatsAndTicks) {
    select("/parts/0");
    click_cell(2, 2, 10);
    EXPECT_EQ(json_at("/parts/0/states/1/enables"), R"(["fire"])");
    click_cell(1, 1, 10);
    type("0.25\n");
    EXPECT_EQ(json_at("/parts/0/states/0/above"), "0.25");
    click(control("Stat"));
    type("heat\n");
    type("7\n");
    EXPECT_EQ(json_at("/parts/0/states/0/stats"), R"({"heat":7})");
    click(control("State"));
    type("hot\n");
    EXPECT_EQ(names_in(document().at(path_of("/parts/0/states"))),
              (std::vector<std::string>{"intact", "hot", "broken"}));
}

TEST_F(InspectorTest, ASliderDragIsOneStep) {
    select("/parts/2/states/0");
    auto& slider = *field("/parts/2/states/0/above").findChild<QSlider*>();
    drag(slider, QRectF(slider.rect()).center(), slider, {slider.width() * 0.9, 5});
    EXPECT_GT(document().at(path_of("/parts/2/states/0/above")).number(), 0.8);
    EXPECT_EQ(document().history().count(), 1);
}

TEST_F(InspectorTest, AGamesOwnStrategyGetsAFormFromItsManifest) {
    const std::string manifest = R"({"ploy": 1, "strategies": [{"name": "taunt",
        "parameters": [{"name": "volume", "type": "number", "unit": "dB", "description": "How loud."}]}]})";
    ASSERT_TRUE(json::write_bytes(folder.filePath("game.json").toStdString(), manifest));
    will_save_as(folder.filePath("game.json"));
    menu("File", "Use a Game's Manifest…");
    EXPECT_EQ(json_at("/editor/manifest"), R"("game.json")");
    select("/actions/0");
    pick(field("/actions/0/do"), "taunt");
    fill("/actions/0/do/volume", "11");
    EXPECT_EQ(json_at("/actions/0/do"), R"({"strategy":"taunt","volume":11})");
    EXPECT_TRUE(words_in(*window).contains("How loud."));
}

TEST_F(InspectorTest, ShowingAnyItemOfAnySampleChangesNothing) {
    for (const QString& sample : sample_files()) {
        ASSERT_TRUE(window->files().open_quietly(sample));
        for (const Path& item : items_in(document().root())) {
            // One of each list is enough to meet each form.
            if (last_index(item) > 1U) continue;
            document().select({item});
            ASSERT_NE(window->findChild<QWidget*>(qt((item / "description").pointer())), nullptr);
        }
        settle();
        EXPECT_FALSE(document().modified()) << sample.toStdString();
    }
}

TEST_F(InspectorTest, ChainsFlocksAndFearHaveAPreviewThatMovesAndFollowsTheirSliders) {
    const auto shown = [&]() -> const Playback& { return dynamic_cast<Preview&>(control("Preview")).playback(); };
    select("/agents/1");
    EXPECT_EQ(find_control("Preview"), nullptr);
    for (const auto& [strategy, agents] : {std::pair{"flock", 50U}, {"hunt_or_flee", 6U}}) {
        pick(field("/agents/1/idle"), strategy);
        wait_until([&] { return !shown().is_busy(); }, "the preview");
        ASSERT_EQ(to_string(shown().failure()), "");
        EXPECT_EQ(shown().world()->agent_count(), agents);
    }
    pick(field("/agents/1/body/0"), "chain");
    fill("/agents/1/body/0/links", "5");
    wait_until([&] { return !shown().is_busy(); }, "the preview");
    ASSERT_EQ(to_string(shown().failure()), "");
    wait_until([&] { return shown().tick() > 3; }, "the preview to move");
    EXPECT_NEAR(static_cast<double>(shown().world()->agent_at(0).joints.size()), 5, 1);
}

TEST_F(InspectorTest, ThePreviewRunsAnExpressionAsItsValue) {
    select("/agents/0");
    pick(field("/agents/0/idle"), "hunt_or_flee");
    const auto outcome = [&](const char* fear) {
        fill("/agents/0/idle/fear", fear);
        const Playback& shown = dynamic_cast<Preview&>(control("Preview")).playback();
        wait_until([&] { return !shown.is_busy(); }, "the preview");
        World world = *shown.world();
        while (world.ticks() < 470) world.step();
        return world.hash();
    };
    const auto bold = outcome("0");
    EXPECT_NE(outcome("0.5"), bold) << "the default";
    EXPECT_EQ(outcome("max_speed-4"), bold);
}

TEST_F(InspectorTest, NoHelpTextOrChoiceIsCutShort) {
    const auto expect_whole = [&](const char* pointer) {
        for (const QLabel* label : field(pointer).findChildren<QLabel*>()) {
            if (!label->isVisible()) continue;
            EXPECT_GE(label->height(), label->heightForWidth(label->width())) << label->text().toStdString();
        }
        for (const QComboBox* picker : field(pointer).findChildren<QComboBox*>()) {
            if (!picker->isVisible()) continue;
            EXPECT_GE(picker->width() - 22, picker->fontMetrics().horizontalAdvance(picker->currentText())) << pointer;
        }
    };
    select("/facts/0");
    expect_whole("/facts/0/sense");
    select("/agents/1");
    document().set("", path_of("/agents/1/body/0/when"), "range == near");
    settle();
    expect_whole("/agents/1/body/0");
}

TEST_F(InspectorTest, MarkupInANameStaysText) {
    select("/goals/0");
    fill("/goals/0/name", "<h1>a&b</h1>\n");
    int shown = 0;
    for (const QLabel* label : window->findChildren<QLabel*>()) {
        if (!label->text().contains("<h1>")) continue;
        EXPECT_EQ(label->textFormat(), Qt::PlainText);
        ++shown;
    }
    EXPECT_EQ(shown, 2) << "the inspector's title and the plan's headline";
    EXPECT_EQ(marked_up("no `<img src=x>`"), "no <b>&lt;img src=x&gt;</b>");
}

}  // namespace
}  // namespace ploy::editor
