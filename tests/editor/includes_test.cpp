#include <QDir>

#include "designer.hpp"
#include "document/operations.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "window/file_commands.hpp"
#include "window/robot_template.hpp"

namespace ploy::editor {
namespace {

/// The template, with its parts in a file of their own.
class IncludesTest : public Designer {
protected:
    IncludesTest() {
        model::Document own = robot_template();
        catalogue.parts = std::exchange(own.parts, {});
        own.include = {"parts.ploy.json"};
        write_catalogue();
        open(json::write_text(own));
    }
    void write_catalogue() const {
        ASSERT_TRUE(json::write_bytes(folder.filePath("parts.ploy.json").toStdString(), json::write_text(catalogue)));
    }

    model::Document catalogue;
};

TEST_F(IncludesTest, AnIncludedPartIsPlannedWithAndSaysWhereItBelongs) {
    EXPECT_TRUE(words_in(control("Plan")).contains("right_arm.fire"));
    click_row("Outline", "laser");
    EXPECT_FALSE(field("/parts/0/name").isEnabled());
    remove_items(document(), {path_of("/parts/0/actions/0"), path_of("/goals/0")});
    EXPECT_TRUE(words_in(*window).contains("belongs to parts.ploy.json"));
    EXPECT_EQ(document().model().goals.size(), 1U);
    EXPECT_FALSE(document().modified());
    click(control("Open its file"));
    EXPECT_EQ(window->files().title(), "parts.ploy.json");
}

TEST_F(IncludesTest, OneClickMakesThemTheFilesOwnAndUndoGivesThemBack) {
    const model::Document behaviour = document().model();
    click_row("Outline", "laser");
    click(control("Make editable"));
    EXPECT_EQ(document().own_model(), behaviour);
    EXPECT_EQ(find_control("Make editable"), nullptr);
    fill("/parts/0/health", "5");
    EXPECT_EQ(json_at("/parts/0/health"), "5");
    press(Qt::CTRL | Qt::Key_Z);
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(document().text(), on_disk());
    EXPECT_FALSE(field("/parts/0/name").isEnabled());
}

TEST_F(IncludesTest, OnlyTheFilesOwnItemsAreChangedAndSaved) {
    EXPECT_FALSE(rename_item(document(), path_of("/facts/1"), "gap", window->session().registry()))
        << "the parts use it";
    EXPECT_TRUE(rename_item(document(), path_of("/facts/2"), "mobile", window->session().registry()));
    for (const char* item : {"saw", "dummy"}) {
        click_row("Outline", item);
        press(Qt::CTRL | Qt::Key_D);
    }
    press(Qt::CTRL | Qt::Key_S);
    const model::Document saved = json::read_text(on_disk()).document;
    EXPECT_EQ(saved.include, std::vector<std::string>{"parts.ploy.json"});
    EXPECT_EQ(saved.facts.at(2).name, "mobile");
    ASSERT_EQ(saved.parts.size(), 1U);
    EXPECT_EQ(saved.parts[0].name, "saw_2");
}

TEST_F(IncludesTest, AChangeToTheIncludedFileIsFollowedEvenAfterSavingElsewhere) {
    ASSERT_TRUE(QDir(folder.path()).mkdir("deeper"));
    will_save_as(folder.filePath("deeper/moved.ploy.json"));
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    EXPECT_EQ(json_at("/include"), R"(["../parts.ploy.json"])");
    catalogue.parts[0].actions[0].cost = 50.0;
    write_catalogue();
    wait_until([&] { return words_in(control("Plan")).contains("left_arm.cut"); }, "the new plan");
    EXPECT_FALSE(document().modified());
}

}  // namespace
}  // namespace ploy::editor
