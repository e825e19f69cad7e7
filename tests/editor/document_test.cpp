#include "document/editor_document.hpp"

#include <gtest/gtest.h>

#include <random>

#include "designer.hpp"
#include "document/clause.hpp"
#include "document/operations.hpp"
#include "inspector/field.hpp"
#include "ploy/body/builtins.hpp"
#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "window/robot_template.hpp"

namespace ploy::editor {
namespace {

class DocumentTest : public testing::Test {
protected:
    DocumentTest() { document.reset(robot_template()); }

    [[nodiscard]] const Value& at(const char* pointer) const { return document.at(path_of(pointer)); }

    EditorDocument document;
    Registry registry = builtin_registry();
};

/// Makes every kind of edit that the views make, at random places.
class RandomEditor {
public:
    RandomEditor(EditorDocument& document, const Registry& registry, unsigned seed)
        : document_(document), registry_(registry), random_(seed) {}

    void edit() {
        const std::vector<Path> items = items_in(document_.root());
        const Path item = items.empty() ? Path() : items[below(items.size())];
        switch (below(10)) {
            case 0:
                add_item(document_, static_cast<ItemKind>(1 + below(static_cast<std::size_t>(ItemKind::check))), item);
                break;
            case 1: remove_items(document_, {item}); break;
            case 2: rename_item(document_, item, "name_" + std::to_string(below(50)), registry_); break;
            case 3: move_in_list(document_, item, below(2) == 0 ? -1 : 1); break;
            case 4: paste_items(document_, copy_items(document_, {&item, 1}, registry_), item); break;
            case 5:
                document_.set("Move", layout_path(document_.root(), item), Value::List{static_cast<int>(below(99)), 0});
                break;
            default: edit_field(item);
        }
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    void edit_field(const Path& item) {
        const auto fields = fields_of(kind_at(item));
        const Field& field = fields[below(fields.size())];
        if (field.key.empty() || field.required || field.key == "name" || field.type > FieldType::stats) return;
        if (field.type == FieldType::choice && !field.list) return;
        const Path path = item / field.key;
        const Gesture gesture = document_.begin_gesture();
        for (std::size_t strokes = 1 + below(3); strokes > 0; --strokes) {
            const auto change = [&](Edit& edit) {
                if (below(4) == 0) return edit.clear(field.list ? path / 0 : path);
                if (field.type == FieldType::stats) return edit.set(path / ("stat" + std::to_string(below(3))), 2.5);
                if (field.list) return void(edit.append(path, starting_value(field, registry_)));
                const bool is_text = field.type == FieldType::paragraph || field.type == FieldType::quantity;
                edit.set(path, is_text ? Value("\"é\n" + std::to_string(below(9))) : starting_value(field, registry_));
            };
            document_.edit("Edit", change, gesture);
        }
    }

    EditorDocument& document_;
    const Registry& registry_;
    std::mt19937 random_;
};

TEST_F(DocumentTest, HundredsOfRandomEditsUndoAndRedoToTheSameBytes) {
    QObject::connect(&document, &EditorDocument::refused,
                     [](const QString& why) { ADD_FAILURE() << why.toStdString(); });
    for (const unsigned seed : {1U, 2U, 3U}) {
        document.reset(robot_template());
        std::vector<std::string> versions{document.text()};
        RandomEditor editor(document, registry, seed);
        while (document.history().count() < 300) {
            editor.edit();
            versions.resize(static_cast<std::size_t>(document.history().count()) + 1);
            versions.back() = document.text();
        }
        EXPECT_EQ(json::read_text(document.text()).coverage, json::Coverage::complete) << "what is saved opens again";
        for (std::size_t step = versions.size() - 1; step > 0; --step) {
            document.history().undo();
            ASSERT_EQ(document.text(), versions[step - 1]) << "seed " << seed << ", step " << step;
        }
        EXPECT_FALSE(document.modified());
        document.history().setIndex(document.history().count());
        EXPECT_EQ(document.text(), versions.back());
    }
}

TEST_F(DocumentTest, AGestureIsOneStepAndNoneIfItEndsWhereItBegan) {
    const Gesture drag = document.begin_gesture();
    for (int cost = 3; cost < 50; ++cost) document.set("Edit", path_of("/actions/0/cost"), cost, drag);
    EXPECT_EQ(document.history().count(), 1);
    document.set("Edit", path_of("/actions/0/cost"), 2, drag);
    EXPECT_EQ(document.history().count(), 0);
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentTest, AGestureDoesNotReachBackPastASave) {
    const Gesture typing = document.begin_gesture();
    document.set("Edit", path_of("/actions/0/cost"), 3, typing);
    document.history().setClean();
    document.set("Edit", path_of("/actions/0/cost"), 34, typing);
    EXPECT_TRUE(document.modified());
    document.history().undo();
    EXPECT_EQ(at("/actions/0/cost"), Value(3));
}

TEST_F(DocumentTest, AnEditThatCouldNotBeSavedIsTakenBack) {
    const std::string before = document.text();
    QString reason;
    QObject::connect(&document, &EditorDocument::refused, [&](const QString& why) { reason = why; });
    paste_items(document, R"({"ploy_items": [{"kind": "action", "item": {"name": "x", "efects": []}}]})", {});
    EXPECT_TRUE(reason.contains("efects"));
    EXPECT_EQ(document.text(), before);
    EXPECT_EQ(at("/actions").items().size(), 2U);
    EXPECT_FALSE(paste_items(document, "a shopping list", {}));
}

TEST_F(DocumentTest, RenamingIsOneStepAndTakesThePositionAlong) {
    document.set("Move", layout_path(document.root(), path_of("/parts/1/actions/0")), Value::List{5, 6});
    const std::string before = document.text();
    ASSERT_TRUE(rename_item(document, path_of("/parts/1"), "blade", registry));
    EXPECT_EQ(at("/agents/0/slots/0/part"), Value("blade"));
    EXPECT_EQ(at("/editor/graph"), Value(Value::Object{{"action blade.cut", Value::List{5, 6}}}));
    document.history().undo();
    EXPECT_EQ(document.text(), before);
}

TEST_F(DocumentTest, APartsActionIsEnabledWhenAddedAndForgottenWhenDeleted) {
    const Path added = add_item(document, ItemKind::action, path_of("/parts/2"));
    EXPECT_EQ(at("/parts/2/states/1/enables"), Value(Value::List{"new_action"}));
    EXPECT_TRUE(at("/parts/2/states/2/enables").is_null());
    remove_items(document, {added});
    EXPECT_EQ(document.model(), robot_template());
}

TEST_F(DocumentTest, PastingIntoAnotherFileBringsWhatTheItemsNeed) {
    const Path agent = path_of("/agents/0");
    EditorDocument other;
    ASSERT_TRUE(paste_items(other, copy_items(document, {&agent, 1}, registry), {}));
    EXPECT_EQ(names_in(other.root()["parts"]), (std::vector<std::string>{"laser", "saw", "treads"}));
    EXPECT_EQ(names_in(other.root()["facts"]), (std::vector<std::string>{"enemy_alive", "range"}));
    EXPECT_EQ(to_string(validate(other.model(), {.registry = &registry}).diagnostics), "");

    ASSERT_TRUE(paste_items(other, copy_items(document, {&agent, 1}, registry), {}));
    EXPECT_EQ(names_in(other.root()["agents"]), (std::vector<std::string>{"robot", "robot_2"}));
    EXPECT_EQ(other.root()["parts"].items().size(), 3U);
}

TEST_F(DocumentTest, EveryKindOfItemStartsWithoutErrors) {
    for (int kind = 1; kind <= static_cast<int>(ItemKind::check); ++kind) {
        add_item(document, static_cast<ItemKind>(kind), {});
        EXPECT_FALSE(has_errors(validate(document.model(), {.registry = &registry}).diagnostics))
            << type_of(static_cast<ItemKind>(kind)).noun;
    }
}

TEST(Clauses, OnlySimpleTextBecomesPickers) {
    EXPECT_EQ(read_clause("!armed", ClauseKind::condition), (Clause{"armed", "==", "false"}));
    EXPECT_EQ(read_clause("self.heat<=-2", ClauseKind::condition), (Clause{"self.heat", "<=", "-2"}));
    EXPECT_EQ(read_clause("ammo -= 1", ClauseKind::effect), (Clause{"ammo", "-=", "1"}));
    for (const char* text : {"a and b", "a + 1 > 2", "a > b + 1", "a >", "3 > a", "abs(a)"}) {
        EXPECT_FALSE(read_clause(text, ClauseKind::condition)) << text;
    }
    EXPECT_EQ(write_clause({"armed", "==", "false"}), "not armed");
}

}  // namespace
}  // namespace ploy::editor
