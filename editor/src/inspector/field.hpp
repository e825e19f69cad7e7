#pragma once

#include <QStringList>
#include <functional>
#include <optional>
#include <vector>

#include "document/items.hpp"
#include "document/tree.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::editor {

class FieldEditor;
class Session;

enum class FieldType {
    /// An item's name or an enum's value: changing it updates every use.
    name,
    text,
    paragraph,
    /// Any JSON.
    data,
    flag,
    integer,
    number,
    point,
    choice,
    /// A number or an expression.
    quantity,
    expression,
    condition,
    effect,
    /// A value of the fact named by the field's `fact`.
    literal,
    record,
    component,
    // Objects whose keys the author chooses.
    stats,
    assignments,
    /// Keys from `choices`, each with a value as the first of `fields` describes.
    map,
    /// A part's states, side by side.
    state_table,
    /// Links to the items in a list.
    children,
};

/// Describes one key of a file to the inspector. It comes from the table of keys or, in a component, from the registry.
struct Field {
    std::string key;
    QString label;
    FieldType type = FieldType::text;
    QString help;
    QString unit;
    /// What applies when the key is left out.
    Value fallback;
    /// In place of `fallback`, for a flag whose default depends on the rest of its object.
    std::function<Value(const Value& owner)> fallback_for;
    std::optional<double> min;
    std::optional<double> max;
    /// It has a slider, if it has both limits.
    bool slides = true;
    bool required = false;
    bool list = false;
    /// For a list or a group that means one thing when it is left out and another when empty: the words for turning it
    /// on.
    QString switch_label;
    std::function<QStringList(const model::Document&, const Path&)> choices;
    std::vector<Field> fields;
    Role role = Role::strategy;
    model::KeyGroup group = model::KeyGroup::none;
    /// For a literal. Left empty, it is the fact that holds the field.
    std::string fact;
    /// Whether the field makes sense in this object. One that has a value is always shown.
    std::function<bool(const Value& owner)> relevant;
    /// Brings the rest of the object into line after the field has changed.
    std::function<void(Edit&, const Path& owner)> follow_up;
    /// For a list, what a new row starts as, where that depends on the rest of the file.
    std::function<Value(const model::Document&, const Path& list)> starter;
    /// An editor of its own, in place of the one for `type`.
    std::function<FieldEditor*(Session&, const Field&, const Path&)> make;
};

[[nodiscard]] std::vector<Field> fields_of(ItemKind kind);
/// The form of the item there, which offers only the keys that apply where it is.
[[nodiscard]] std::vector<Field> fields_at(const Path& item);
[[nodiscard]] std::vector<Field> fields_of(const std::vector<ParameterSpec>& parameters);
/// `description` and `extras`, which any object may have.
[[nodiscard]] std::vector<Field> note_fields();
/// The form must have this key.
[[nodiscard]] Field& field_named(std::vector<Field>& form, std::string_view key);
/// What a new row of a list starts as, and what a required field is given.
[[nodiscard]] Value starting_value(const Field& field, const Registry& registry);
[[nodiscard]] Value starting_component(const ComponentSpec& spec, const Registry& registry);

}  // namespace ploy::editor
