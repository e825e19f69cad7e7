// Makes the form of each kind of item from the table of keys, and adds what only an editor needs.
#include <algorithm>

#include "checks/check_fields.hpp"
#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "inspector/curve_fields.hpp"
#include "inspector/field.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::editor {
namespace {

using Form = std::vector<Field>;
using model::Refers;
using model::ValueKind;

QStringList part_kinds(const model::Document& file) {
    QStringList kinds;
    for (const model::Part& part : file.parts) {
        if (part.kind && !kinds.contains(qt(*part.kind))) kinds.append(qt(*part.kind));
    }
    return kinds;
}

QStringList names_in_scene(Refers refers, const model::Scene* scene, bool of_routes) {
    if (scene == nullptr) return {};
    if (refers == Refers::thing) return name_list(scene->things);
    QStringList names;
    for (const model::Component& object : scene->objects) {
        if ((object.kind == "route") == of_routes) names.append(qt(object.parameters["name"].text()));
    }
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

/// The names that a key can be given at a place.
QStringList names_for(Refers refers, const model::Document& file, const Path& path) {
    const NamesInScope known(file, path);
    switch (refers) {
        case Refers::action: return known.actions();
        case Refers::goal: return known.goals();
        case Refers::action_or_goal: return known.actions() + known.goals();
        case Refers::shared_action: return name_list(file.actions);
        case Refers::shared_goal: return name_list(file.goals);
        case Refers::shared_action_or_goal: return name_list(file.actions) + name_list(file.goals);
        case Refers::own_action_or_goal: {
            const model::Part& part = file.parts.at(*last_index(enclosing(path, ItemKind::part)));
            return name_list(part.actions) + name_list(part.goals);
        }
        case Refers::fact: return known.fact_names(false);
        case Refers::stat: return known.stats();
        case Refers::slot: return known.slots();
        case Refers::part: return name_list(file.parts);
        case Refers::part_kind: return part_kinds(file);
        case Refers::agent: return name_list(file.agents);
        case Refers::scene: return name_list(file.scenes);
        case Refers::spawn: {
            const model::Scene* scene = scene_at(file, path);
            return scene != nullptr ? name_list(scene->spawns) : QStringList();
        }
        case Refers::thing_type: return name_list(file.thing_types);
        case Refers::value_list: return name_list(file.lists);
        case Refers::thing:
        case Refers::object: return names_in_scene(refers, scene_at(file, path), last_key(path) == "route");
        default: return {};
    }
}

decltype(Field::choices) choices_of(Refers refers) {
    return [refers](const model::Document& file, const Path& path) { return names_for(refers, file, path); };
}

FieldType type_of_text(Refers refers) {
    switch (refers) {
        case Refers::nothing: return FieldType::text;
        case Refers::definition: return FieldType::name;
        case Refers::expression: return FieldType::expression;
        case Refers::condition: return FieldType::condition;
        case Refers::effect: return FieldType::effect;
        default: return FieldType::choice;
    }
}

FieldType type_of_value(const model::Key& key, Refers refers) {
    switch (key.shape->innermost) {
        case ValueKind::flag: return FieldType::flag;
        case ValueKind::int32:
        case ValueKind::int64: return FieldType::integer;
        case ValueKind::number:
            return key.shape->given().kind == ValueKind::list ? FieldType::point : FieldType::number;
        case ValueKind::text: return key.name == "description" ? FieldType::paragraph : type_of_text(refers);
        case ValueKind::quantity: return FieldType::quantity;
        case ValueKind::literal: return FieldType::literal;
        case ValueKind::choice: return FieldType::choice;
        case ValueKind::component: return FieldType::component;
        case ValueKind::record: return FieldType::record;
        default: return FieldType::data;
    }
}

const model::Shape& innermost_shape(const model::Shape& shape) {
    return shape.item != nullptr ? innermost_shape(*shape.item) : shape;
}

Form form_of(const model::Shape& record);

/// For the key's one value, or for each of them in a list or a map.
Field value_field(const model::Key& key, Refers refers) {
    constexpr double just_below = 0.01;
    Field field{.type = type_of_value(key, refers),
                .unit = qt(key.unit),
                .fallback = key.fallback,
                .min = key.range.min,
                .max = key.range.max,
                .slides = key.shape->innermost == ValueKind::number,
                .role = key.role};
    if (field.max && key.range.excludes_max) *field.max -= just_below;
    const model::Shape& shape = innermost_shape(*key.shape);
    if (shape.kind == ValueKind::record) field.fields = form_of(shape);
    if (shape.kind == ValueKind::choice) {
        // The picker has a row of its own for the default.
        QStringList names;
        for (const std::string_view name : shape.choices) {
            if (name != key.fallback.text()) names.append(qt(name));
        }
        field.choices = [names](const model::Document&, const Path&) { return names; };
    } else if (field.type == FieldType::choice) {
        field.choices = choices_of(refers);
    }
    return field;
}

Field map_field(const model::Key& key) {
    if (key.refers == Refers::stat) return {.type = FieldType::stats};
    if (key.refers == Refers::fact) return {.type = FieldType::assignments};
    return {.type = FieldType::map, .choices = choices_of(key.refers), .fields = {value_field(key, key.values)}};
}

Field field_of(const model::Key& key) {
    Field field = key.shape->kind == ValueKind::map ? map_field(key) : value_field(key, key.refers);
    field.key = key.name;
    field.label = key.label.empty() ? capitalised(qt(key.name).replace('_', ' ')) : qt(key.label);
    field.help = qt(key.help);
    field.required = key.required;
    field.group = key.group;
    field.list = key.shape->given().kind == ValueKind::list && !key.shape->is_point();
    if (field.list && key.shape->kind == ValueKind::optional) field.switch_label = "Only those listed";
    if (key.name == "perception") field.switch_label = "Notices and remembers";
    if (key.name == "noise" && field.type == FieldType::record) field.switch_label = "Makes one";
    const bool is_picker = !field.list && (field.type == FieldType::choice || field.type == FieldType::component);
    if (is_picker && !key.unset.empty()) field.fallback = std::string(key.unset);
    return field;
}

bool is_note(const Field& field) { return field.key == "description" || field.key == "extras"; }

/// Puts the name first, then these keys, then the rest in the order of the file, and the notes last.
void arrange(Form& form, std::initializer_list<std::string_view> leading) {
    std::ranges::stable_sort(form, {}, [&](const Field& field) -> std::ptrdiff_t {
        if (field.key == "name") return -1;
        return is_note(field) ? PTRDIFF_MAX : std::ranges::find(leading, field.key) - leading.begin();
    });
}

/// Shows a list of items, which have forms of their own, as links.
void link_children(Form& form, ItemKind owner) {
    for (const ItemKind child : type_of(owner).children) {
        Field& field = field_named(form, type_of(child).key);
        field = {field.key, field.label, child == ItemKind::state ? FieldType::state_table : FieldType::children,
                 type_of(child).purpose};
    }
}

bool is_numeric(const Value& fact) { return fact["type"].text() == "int" || fact["type"].text() == "float"; }
bool is_enum(const Value& fact) { return fact["type"].text() == "enum"; }
bool is_never(const Value& /*owner*/) { return false; }
bool is_stored(const Value& fact) { return fact["formula"].is_null(); }

/// Drops what a fact of its new type cannot have.
void suit_type(Edit& edit, const Path& fact) {
    const bool numeric = is_numeric(edit.at(fact));
    if (!numeric || !edit.at(fact / "initial").is_number()) edit.remove(fact / "initial");
    if (!numeric) {
        edit.remove(fact / "min");
        edit.remove(fact / "max");
    }
    edit.remove(fact / "of");
    edit.set(fact / "values", is_enum(edit.at(fact)) ? Value::List{"first", "second"} : Value());
}

/// An enum has a list's values or its own, and not both.
void suit_list(Edit& edit, const Path& fact) {
    const bool has_own = is_enum(edit.at(fact)) && edit.at(fact / "of").is_null();
    edit.set(fact / "values", has_own ? Value::List{"first", "second"} : Value());
    edit.remove(fact / "initial");
}

void adapt_fact_form(Form& form) {
    field_named(form, "type").follow_up = suit_type;
    field_named(form, "values").relevant = [](const Value& fact) { return is_enum(fact) && fact["of"].is_null(); };
    field_named(form, "of").relevant = is_enum;
    field_named(form, "of").follow_up = suit_list;
    field_named(form, "formula").relevant = [](const Value& fact) { return !is_enum(fact) && fact["sense"].is_null(); };
    for (const char* key : {"min", "max"}) field_named(form, key).relevant = is_numeric;
    for (const char* key : {"initial", "source", "sense"}) field_named(form, key).relevant = is_stored;
}

/// An event is about a spawn or a thing, so choosing one drops the other, with the facts that were its own.
decltype(Field::follow_up) in_place_of(const char* chosen, const char* other) {
    return [chosen, other](Edit& edit, const Path& event) {
        if (edit.at(event / chosen).is_null() || edit.at(event / other).is_null()) return;
        edit.remove(event / other);
        edit.remove(event / "set");
    };
}

void adapt_event_form(Form& form) {
    arrange(form, {"tick", "agent", "thing", "set", "damage", "repair", "fit"});
    field_named(form, "agent").fallback = "none";
    field_named(form, "agent").follow_up = in_place_of("agent", "thing");
    field_named(form, "thing").follow_up = in_place_of("thing", "agent");
    for (const char* key :
         {"damage", "repair", "detach", "fit", "add", "remove", "enable", "disable", "reweight", "request"})
        field_named(form, key).relevant = [](const Value& event) { return event["thing"].is_null(); };
    // What a new member starts as.
    for (const char* key : {"damage", "repair"}) field_named(form, key).fields.front().fallback = 10;
    field_named(form, "reweight").fields.front().fallback = 2;
}

template <class Record>
bool is_shape_of(const model::Shape& shape) {
    return &shape == &model::shape_of<Record>();
}

Form form_of(const model::Shape& record) {
    Form form;
    for (const model::Key& key : record.table().keys) {
        // The outline has the file's own lists, and the editor keeps its version and layout by itself.
        const ValueKind kind = key.shape->innermost;
        const bool kept_elsewhere = kind == ValueKind::record || kind == ValueKind::version || key.name == "editor";
        if (!is_shape_of<model::Document>(record) || !kept_elsewhere) form.push_back(field_of(key));
    }
    arrange(form, {});
    if (is_shape_of<model::Document>(record)) {
        arrange(form, {"include"});
    } else if (is_shape_of<model::Fact>(record)) {
        adapt_fact_form(form);
    } else if (is_shape_of<model::Action>(record)) {
        arrange(form, {"cost", "preconditions", "effects", "while", "do"});
    } else if (is_shape_of<model::Goal>(record)) {
        arrange(form, {"priority", "conditions"});
    } else if (is_shape_of<model::Curve>(record)) {
        arrange(form, {"smooth"});
        adapt_curve_form(form);
    } else if (is_shape_of<model::Part>(record)) {
        arrange(form, {"kind", "health", "states", "actions", "goals"});
    } else if (is_shape_of<model::ThingType>(record)) {
        arrange(form, {"facts", "actions", "goals"});
    } else if (is_shape_of<model::SceneThing>(record)) {
        arrange(form, {"type", "position", "set"});
        field_named(form, "position").help += " You can also drag it in the arena.";
        // The facts that it set were those of the other type.
        field_named(form, "type").follow_up = [](Edit& edit, const Path& thing) { edit.remove(thing / "set"); };
    } else if (is_shape_of<model::Agent>(record)) {
        arrange(form, {"slots", "stats", "idle", "body", "controller", "commitment", "travel_cost", "wait_cost"});
    } else if (is_shape_of<model::Scene>(record)) {
        arrange(form, {"duration"});
    } else if (is_shape_of<model::Spawn>(record)) {
        arrange(form, {"agent", "team", "position", "heading"});
        field_named(form, "position").help += " You can also drag it in the arena.";
    } else if (is_shape_of<model::SceneEvent>(record)) {
        adapt_event_form(form);
    } else if (is_shape_of<model::Check>(record)) {
        arrange(form, {"scene", "agent", "in", "position", "goal", "set", "expect", "seed", "runs", "asserts"});
        adapt_check_form(form);
    } else if (is_shape_of<model::Expectation>(record) || is_shape_of<model::Assertion>(record)) {
        for (const char* key : {"description", "extras"}) field_named(form, key).relevant = is_never;
    }
    return form;
}

/// The shape of the items of a kind that lie in `owner` or below it, or null.
const model::Shape* shape_of_item(ItemKind kind, ItemKind owner, const model::Shape& owners_shape) {
    if (kind == owner) return &owners_shape;
    for (const ItemKind child : type_of(owner).children) {
        const model::Shape& shape = *owners_shape.table().find(type_of(child).key)->shape->item;
        if (const model::Shape* found = shape_of_item(kind, child, shape)) return found;
    }
    return nullptr;
}

}  // namespace

std::vector<Field> fields_of(ItemKind kind) {
    if (kind == ItemKind::object) {
        Form form = note_fields();
        form.insert(form.begin(), {.label = "Kind",
                                   .type = FieldType::component,
                                   .help = "What it is.",
                                   .required = true,
                                   .role = Role::object});
        return form;
    }
    Form form = form_of(*shape_of_item(kind, ItemKind::file, model::shape_of<model::Document>()));
    if (kind != ItemKind::file) link_children(form, kind);
    return form;
}

std::vector<Field> fields_at(const Path& item) {
    const ItemKind kind = kind_at(item);
    const bool of_thing = enclosing(item, ItemKind::thing_type) != Path();
    Form form = fields_of(kind);
    if (kind != ItemKind::action) return form;
    field_named(form, of_thing ? "target" : "travel").relevant = is_never;
    Field& claim = field_named(form, "claim");
    if (of_thing) {
        claim.fallback_for = [](const Value& action) -> Value { return action["travel"].flag(true); };
    } else {
        claim.fallback = false;
        claim.relevant = [](const Value& action) { return action["target"].is_object(); };
    }
    return form;
}

std::vector<Field> note_fields() {
    const model::KeyTable& any = model::shape_of<model::Document>().table();
    return {field_of(*any.find("description")), field_of(*any.find("extras"))};
}

}  // namespace ploy::editor
