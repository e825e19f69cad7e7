#include <gtest/gtest.h>

#include <algorithm>

#include "document/strings.hpp"
#include "inspector/field.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::editor {
namespace {

void expect_field_follows_row(const Field& field, const model::Key& key) {
    const Field& one_value = field.type == FieldType::map ? field.fields.front() : field;
    EXPECT_FALSE(field.label.isEmpty());
    EXPECT_TRUE(field.help.startsWith(qt(key.help)));
    EXPECT_EQ(one_value.unit, qt(key.unit));
    EXPECT_EQ(one_value.min, key.range.min);
    EXPECT_EQ(one_value.max.has_value(), key.range.max.has_value());
    EXPECT_TRUE(!one_value.max || key.range.contains(*one_value.max));
    EXPECT_TRUE(key.fallback.is_null() || field.fallback == key.fallback);
    EXPECT_TRUE(one_value.type != FieldType::choice || one_value.choices);
}

/// Gives the number of rows that have a field, here and in the forms of what the object holds.
int count_fields(const model::KeyTable& table, const std::vector<Field>& form, std::optional<ItemKind> kind) {
    int count = 0;
    for (const model::Key& key : table.keys) {
        SCOPED_TRACE(std::string(key.name) + " of " + std::string(table.noun));
        const std::vector<ItemKind> children = kind ? type_of(*kind).children : std::vector<ItemKind>();
        const auto child = std::ranges::find(children, key.name, [](ItemKind one) { return type_of(one).key; });
        const auto field = std::ranges::find(form, key.name, &Field::key);
        const bool is_record = key.shape->innermost == model::ValueKind::record;
        if (child != children.end()) {
            if (is_record) count += count_fields(key.shape->item->table(), fields_of(*child), *child);
        } else if (field != form.end()) {
            expect_field_follows_row(*field, key);
            count += 1 + (is_record ? count_fields(key.shape->item->table(), field->fields, {}) : 0);
        } else {
            // The editor keeps the first two by itself, and the picker of an assertion's subject stands for the last.
            EXPECT_TRUE(key.name == "ploy" || key.name == "editor" || key.name == "is");
        }
    }
    return count;
}

TEST(Forms, EveryKeyHasAFieldThatFollowsItsRow) {
    EXPECT_GE(count_fields(model::shape_of<model::Document>().table(), fields_of(ItemKind::file), ItemKind::file), 150);
}

}  // namespace
}  // namespace ploy::editor
