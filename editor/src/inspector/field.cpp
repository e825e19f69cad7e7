#include "inspector/field.hpp"

#include <algorithm>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

FieldType field_type(ParameterType type) {
    switch (type) {
        case ParameterType::flag: return FieldType::flag;
        case ParameterType::integer: return FieldType::integer;
        case ParameterType::number: return FieldType::number;
        case ParameterType::quantity: return FieldType::quantity;
        case ParameterType::condition: return FieldType::condition;
        case ParameterType::point: return FieldType::point;
        case ParameterType::choice:
        case ParameterType::action: return FieldType::choice;
        case ParameterType::record: return FieldType::record;
        case ParameterType::component: return FieldType::component;
        default: return FieldType::text;
    }
}

Field from_parameter(const ParameterSpec& spec) {
    Field field{.key = spec.name,
                .label = capitalised(qt(spec.name).replace('_', ' ')),
                .type = field_type(spec.type),
                .help = qt(spec.help),
                .unit = qt(spec.unit),
                .fallback = spec.fallback,
                .min = spec.min,
                .max = spec.max,
                .required = spec.required,
                .list = spec.list,
                .fields = fields_of(spec.fields),
                .role = spec.role};
    if (spec.type == ParameterType::action) {
        field.choices = [](const model::Document& file, const Path& path) {
            return NamesInScope(file, path).actions();
        };
    } else if (spec.type == ParameterType::text && spec.unit == "slot") {
        field.type = FieldType::choice;
        field.choices = [](const model::Document& file, const Path&) { return NamesInScope(file, {}).slots(); };
    } else if (spec.type == ParameterType::choice) {
        QStringList names;
        for (const std::string& choice : spec.choices) names.append(qt(choice));
        field.choices = [names](const model::Document&, const Path&) { return names; };
    }
    return field;
}

Value required_members(const std::vector<Field>& fields, const Registry& registry) {
    Value object = Value::Object();
    for (const Field& field : fields) {
        if (!field.required) continue;
        // A nested component is left for the author to choose, or one that holds its own kind would never end.
        Value one = field.type == FieldType::component ? Value() : starting_value(field, registry);
        if (field.choices && field.fallback.is_null()) one = field.choices({}, {}).value(0).toStdString();
        if (!one.is_null()) object.set(field.key, field.list ? Value::List{one} : one);
    }
    return object;
}

}  // namespace

std::vector<Field> fields_of(const std::vector<ParameterSpec>& parameters) {
    std::vector<Field> fields;
    fields.reserve(parameters.size());
    for (const ParameterSpec& spec : parameters) fields.push_back(from_parameter(spec));
    return fields;
}

Field& field_named(std::vector<Field>& form, std::string_view key) {
    return *std::ranges::find(form, key, &Field::key);
}

Value starting_value(const Field& field, const Registry& registry) {
    if (!field.fallback.is_null() && !field.list && field.type != FieldType::component) return field.fallback;
    switch (field.type) {
        case FieldType::flag: return true;
        case FieldType::integer:
        case FieldType::number:
        case FieldType::quantity:
            return json::plain_number(std::min(std::max(1.0, field.min.value_or(1)), field.max.value_or(1e9)));
        case FieldType::point: return field.key == "size" ? Value::List{4, 3} : Value::List{0, 0};
        case FieldType::text: return field.key == "tag" ? "thing" : "";
        case FieldType::record: return required_members(field.fields, registry);
        case FieldType::component: {
            const auto first = std::ranges::find(registry.all(), field.role, &ComponentSpec::role);
            if (first != registry.all().end()) return starting_component(*first, registry);
            return Value::Object{{std::string(kind_key(field.role)), ""}};
        }
        default: return "";
    }
}

Value starting_component(const ComponentSpec& spec, const Registry& registry) {
    Value component = required_members(fields_of(spec.parameters), registry);
    component.set(kind_key(spec.role), spec.kind);
    return component;
}

}  // namespace ploy::editor
