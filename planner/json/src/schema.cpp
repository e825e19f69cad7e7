#include "ploy/json/schema.hpp"

#include <climits>
#include <map>

#include "ploy/json/write.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::json {
namespace {

/// An object of one member.
Value with(std::string key, Value value) { return Value::Object{{std::move(key), std::move(value)}}; }

Value of_type(const char* type) { return with("type", type); }

Value of_types(Value::List types) { return with("type", std::move(types)); }

Value list_of(Value item) { return Value::Object{{"type", "array"}, {"items", std::move(item)}}; }

Value reference_to(std::string_view definition) { return with("$ref", "#/definitions/" + std::string(definition)); }

template <class Names>
Value one_of_names(const Names& names) {
    Value::List choices;
    for (const auto& name : names) choices.emplace_back(std::string(name));
    return with("enum", std::move(choices));
}

/// An object that takes no other keys.
Value closed_object(Value properties, Value::List required) {
    Value object = Value::Object{{"type", "object"}, {"properties", std::move(properties)}};
    if (!required.empty()) object.set("required", std::move(required));
    object.set("additionalProperties", false);
    return object;
}

Value point_schema() {
    return Value::Object{{"type", "array"}, {"items", of_type("number")}, {"minItems", 2}, {"maxItems", 3}};
}

Value limited(Value schema, const model::Range& range) {
    if (range.min) schema.set(range.excludes_min ? "exclusiveMinimum" : "minimum", plain_number(*range.min));
    if (range.max) schema.set(range.excludes_max ? "exclusiveMaximum" : "maximum", plain_number(*range.max));
    return schema;
}

Value whole_number_schema(double largest) { return limited(of_type("integer"), {-largest, largest}); }

Value with_help(Value schema, std::string help, std::string_view unit, const Value& fallback) {
    // Draft 7 ignores whatever stands beside a reference.
    if (!schema["$ref"].is_null()) schema = with("allOf", Value::List{schema});
    if (!unit.empty()) help += (help.empty() ? "Unit: " : " Unit: ") + std::string(unit);
    if (!help.empty()) schema.set("description", std::move(help));
    if (!fallback.is_null()) schema.set("default", fallback);
    return schema;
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
        case ParameterType::point: return point_schema();
        case ParameterType::record: return parameters_schema(spec.fields, Value::Object{});
        case ParameterType::component: return reference_to(to_string(spec.role));
        case ParameterType::condition:
        case ParameterType::text:
        case ParameterType::action: break;
    }
    return of_type("string");
}

Value parameter_schema(const ParameterSpec& spec) {
    const Value one = limited(parameter_type_schema(spec), {spec.min, spec.max});
    return with_help(spec.list ? list_of(one) : one, spec.help, spec.unit, spec.fallback);
}

/// One `if` for each kind, so that an editor reports the wrong parameter and not that every other kind fails too.
Value component_schema(const Registry& registry, Role role) {
    const std::string naming(kind_key(role));
    Value::List kinds;
    Value::List cases;
    for (const ComponentSpec& spec : registry.all()) {
        if (spec.role != role) continue;
        kinds.emplace_back(spec.kind);
        const Value named =
            Value::Object{{"properties", with(naming, with("const", spec.kind))}, {"required", Value::List{naming}}};
        const Value help = with(naming, with("description", spec.help));
        cases.emplace_back(Value::Object{{"if", named}, {"then", parameters_schema(spec.parameters, help)}});
    }
    if (kinds.empty()) return false;
    return Value::Object{{"type", "object"},
                         {"properties", with(naming, with("enum", std::move(kinds)))},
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

/// The object must have the key, or else some item in the list that can stand in its place.
Value either_key(const model::Key& key) {
    const std::string other(key.required_without);
    return Value::List{
        with("required", Value::List{std::string(key.name)}),
        Value::Object{{"required", Value::List{other}}, {"properties", with(other, with("minItems", 1))}}};
}

class SchemaWriter {
public:
    Value table(const model::KeyTable& table) {
        Value properties = Value::Object{};
        Value::List required;
        for (const model::Key& key : table.keys) {
            properties.set(key.name, with_help(value(*key.shape, key), std::string(key.help), key.unit, key.fallback));
            if (key.required || key.shape->kind == model::ValueKind::version)
                required.emplace_back(std::string(key.name));
        }
        Value object = closed_object(std::move(properties), std::move(required));
        for (const model::Key& key : table.keys) {
            if (!key.required_without.empty()) object.set("anyOf", either_key(key));
        }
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
    Value value(const model::Shape& shape, const model::Key& key) {
        using Kind = model::ValueKind;
        switch (shape.kind) {
            case Kind::data: break;
            case Kind::flag: return of_type("boolean");
            case Kind::int32: return limited(whole_number_schema(INT_MAX), key.range);
            case Kind::int64: return limited(whole_number_schema(limits::largest_int), key.range);
            case Kind::number: return limited(of_type("number"), key.range);
            case Kind::text: return of_type("string");
            case Kind::quantity: return of_types({"number", "string"});
            case Kind::literal: return of_types({"boolean", "number", "string"});
            case Kind::choice: return one_of_names(shape.choices);
            case Kind::component: return reference_to(to_string(key.role));
            case Kind::version: return with("const", model::format_version);
            case Kind::optional: return value(*shape.item, key);
            case Kind::list: return shape.is_point() ? point_schema() : list(shape, key);
            case Kind::map: return Value::Object{{"type", "object"}, {"additionalProperties", value(*shape.item, key)}};
            case Kind::record: return defined(shape.table());
        }
        return Value::Object{};
    }

    Value list(const model::Shape& shape, const model::Key& key) {
        Value schema = list_of(value(*shape.item, key));
        if (key.most != SIZE_MAX) schema.set("maxItems", static_cast<std::uint64_t>(key.most));
        return schema;
    }

    Value defined(const model::KeyTable& keys) {
        const auto [place, fresh] = tables_.try_emplace(definition_name(keys.noun));
        if (fresh) place->second = table(keys);
        return reference_to(place->first);
    }

    std::map<std::string, Value> tables_;
};

}  // namespace

Value schema(const Registry& registry) {
    Value root = Value::Object{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Ploy file"}};
    SchemaWriter writer;
    const Value file = writer.table(model::shape_of<model::Document>().table());
    for (const Member& member : file.members()) root.set(member.key, member.value);
    root.set("definitions", writer.definitions(registry));
    return root;
}

}  // namespace ploy::json
