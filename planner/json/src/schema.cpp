#include "ploy/json/schema.hpp"

#include <map>

#include "document_fields.hpp"
#include "ploy/json/write.hpp"

namespace ploy::json {
namespace {

using detail::Shape;

Value of_type(const char* type) { return Value::Object{{"type", type}}; }

Value of_types(Value::List types) { return Value::Object{{"type", std::move(types)}}; }

Value list_of(Value item) { return Value::Object{{"type", "array"}, {"items", std::move(item)}}; }

Value reference_to(std::string_view definition) {
    return Value::Object{{"$ref", "#/definitions/" + std::string(definition)}};
}

template <class Names>
Value one_of_names(const Names& names) {
    Value::List choices;
    for (const auto& name : names) choices.emplace_back(std::string(name));
    return Value::Object{{"enum", std::move(choices)}};
}

/// An object that takes no other keys.
Value closed_object(Value properties, Value::List required) {
    Value object = Value::Object{{"type", "object"}, {"properties", std::move(properties)}};
    if (!required.empty()) object.set("required", std::move(required));
    object.set("additionalProperties", false);
    return object;
}

Value parameter_schema(const ParameterSpec& spec);

Value parameters_schema(std::span<const ParameterSpec> specs, Value properties) {
    properties.set("description", of_type("string"));
    properties.set("extras", Value::Object{});
    Value::List required;
    for (const ParameterSpec& spec : specs) {
        properties.set(spec.name, parameter_schema(spec));
        if (spec.required) required.emplace_back(spec.name);
    }
    return closed_object(std::move(properties), std::move(required));
}

Value parameter_type_schema(const ParameterSpec& spec) {
    switch (spec.type) {
        case ParameterType::flag: return of_type("boolean");
        case ParameterType::integer: return of_type("integer");
        case ParameterType::number: return of_type("number");
        case ParameterType::quantity: return of_types({"number", "string"});
        case ParameterType::choice: return one_of_names(spec.choices);
        case ParameterType::point:
            return Value::Object{{"type", "array"}, {"items", of_type("number")}, {"minItems", 2}, {"maxItems", 3}};
        case ParameterType::record: return parameters_schema(spec.fields, Value::Object{});
        // Draft 7 ignores whatever stands beside a reference, and the help is to stand there.
        case ParameterType::component: return Value::Object{{"allOf", Value::List{reference_to(to_string(spec.role))}}};
        case ParameterType::condition:
        case ParameterType::text:
        case ParameterType::action: break;
    }
    return of_type("string");
}

Value parameter_schema(const ParameterSpec& spec) {
    Value schema = parameter_type_schema(spec);
    if (spec.min) schema.set("minimum", plain_number(*spec.min));
    if (spec.max) schema.set("maximum", plain_number(*spec.max));
    if (spec.list) schema = list_of(std::move(schema));
    std::string help = spec.help;
    if (!spec.unit.empty()) help += (help.empty() ? "Unit: " : " Unit: ") + spec.unit;
    if (!help.empty()) schema.set("description", std::move(help));
    if (!spec.fallback.is_null()) schema.set("default", spec.fallback);
    return schema;
}

/// One `if` for each kind, so that an editor reports the wrong parameter and not that every other kind fails too.
Value component_schema(const Registry& registry, Role role) {
    const std::string naming(kind_key(role));
    Value::List kinds;
    Value::List cases;
    for (const ComponentSpec& spec : registry.all()) {
        if (spec.role != role) continue;
        kinds.emplace_back(spec.kind);
        const Value named = Value::Object{{"properties", Value::Object{{naming, Value::Object{{"const", spec.kind}}}}},
                                          {"required", Value::List{naming}}};
        const Value help = Value::Object{{naming, Value::Object{{"description", spec.help}}}};
        cases.emplace_back(Value::Object{{"if", named}, {"then", parameters_schema(spec.parameters, help)}});
    }
    if (kinds.empty()) return false;
    return Value::Object{{"type", "object"},
                         {"properties", Value::Object{{naming, Value::Object{{"enum", std::move(kinds)}}}}},
                         {"required", Value::List{naming}},
                         {"allOf", std::move(cases)}};
}

/// "a part's state" is defined as `part_state`.
std::string definition_name(std::string_view noun) {
    std::string name;
    for (std::size_t i = noun.find(' ') + 1; i < noun.size(); ++i) {
        if (noun[i] == '\'') {
            ++i;
        } else if (noun[i] != '`') {
            name += noun[i] == ' ' ? '_' : noun[i];
        }
    }
    return name;
}

/// What `Table<model::Goal>::check` asks beyond the keys' own types.
Value goal_alternatives() {
    const Value some = Value::Object{{"perform", Value::Object{{"minItems", 1}}}};
    return Value::List{Value::Object{{"required", Value::List{"conditions"}}},
                       Value::Object{{"required", Value::List{"perform"}}, {"properties", some}}};
}

class SchemaWriter {
public:
    Value table(const Shape& shape) {
        Value properties = Value::Object{};
        Value::List required;
        for (const Shape::Row& row : shape.rows) {
            const Shape own = row.shape();
            properties.set(row.key.name, value(own, row.key));
            if (row.key.required || own.kind == Shape::Kind::version) required.emplace_back(std::string(row.key.name));
        }
        Value object = closed_object(std::move(properties), std::move(required));
        if (shape.noun == detail::Table<model::Goal>::noun) object.set("anyOf", goal_alternatives());
        return object;
    }

    [[nodiscard]] Value definitions(const Registry& registry) const {
        Value::Object all;
        for (const auto& [name, definition] : tables_) all.push_back({name, definition});
        for (const Role role :
             {Role::strategy, Role::sense, Role::target, Role::controller, Role::body, Role::object}) {
            all.push_back({std::string(to_string(role)), component_schema(registry, role)});
        }
        return all;
    }

private:
    Value value(const Shape& shape, const detail::Key& key) {
        switch (shape.kind) {
            case Shape::Kind::anything: break;
            case Shape::Kind::flag: return of_type("boolean");
            case Shape::Kind::whole:
                return Value::Object{{"type", "integer"},
                                     {"minimum", plain_number(-shape.largest)},
                                     {"maximum", plain_number(shape.largest)}};
            case Shape::Kind::number: return of_type("number");
            case Shape::Kind::text: return of_type("string");
            case Shape::Kind::quantity: return of_types({"number", "string"});
            case Shape::Kind::literal: return of_types({"boolean", "number", "string"});
            case Shape::Kind::choice: return one_of_names(shape.choices);
            case Shape::Kind::component: return reference_to(to_string(key.role));
            case Shape::Kind::version: return Value::Object{{"const", model::format_version}};
            case Shape::Kind::list: return list(shape, key);
            case Shape::Kind::map:
                return Value::Object{{"type", "object"}, {"additionalProperties", value(shape.item(), key)}};
            case Shape::Kind::table: return defined(shape);
        }
        return Value::Object{};
    }

    Value list(const Shape& shape, const detail::Key& key) {
        Value schema = list_of(value(shape.item(), key));
        if (key.most != SIZE_MAX) schema.set("maxItems", static_cast<std::uint64_t>(key.most));
        return schema;
    }

    Value defined(const Shape& shape) {
        const auto [place, fresh] = tables_.try_emplace(definition_name(shape.noun));
        if (fresh) place->second = table(shape);
        return reference_to(place->first);
    }

    std::map<std::string, Value> tables_;
};

}  // namespace

Value schema(const Registry& registry) {
    Value root = Value::Object{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Ploy file"}};
    SchemaWriter writer;
    const Value file = writer.table(detail::shape_of<model::Document>());
    for (const Member& member : file.members()) root.set(member.key, member.value);
    root.set("definitions", writer.definitions(registry));
    return root;
}

}  // namespace ploy::json
