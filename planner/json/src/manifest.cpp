#include "ploy/json/manifest.hpp"

#include <algorithm>
#include <set>

#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/detail/table_builder.hpp"
#include "ploy/search/detail/compiler.hpp"
#include "reader.hpp"
#include "syntax.hpp"

namespace ploy {

void list_keys(auto& keys, const ParameterSpec& it) {
    keys.noun("a parameter");
    keys.name(it.name, {});
    keys.add("description", it.help);
    keys.add("type", it.type, {}, {.required = true});
    keys.add("list", it.list);
    keys.add("required", it.required);
    keys.add("default", it.fallback);
    keys.add("unit", it.unit);
    keys.add("min", it.min);
    keys.add("max", it.max);
    keys.add("choices", it.choices);
    keys.add("fields", it.fields);
    keys.add("role", it.role);
}

void list_keys(auto& keys, const ComponentSpec& it) {
    keys.noun("a component");
    keys.name(it.kind, {});
    keys.add("description", it.help);
    keys.add("parameters", it.parameters);
    keys.add("writes", it.writes);
}

}  // namespace ploy

namespace ploy::json {
namespace detail {

struct Manifest {
    std::optional<std::string> schema;
    std::vector<ComponentSpec> strategies;
    std::vector<ComponentSpec> senses;
    std::vector<ComponentSpec> targets;
    std::vector<ComponentSpec> controllers;
    std::vector<ComponentSpec> bodies;
    std::vector<ComponentSpec> objects;
    model::Notes notes;
};

void list_keys(auto& keys, const Manifest& it) {
    keys.noun("a manifest");
    keys.add("$schema", it.schema);
    keys.version();
    keys.notes(it.notes);
    keys.add("strategies", it.strategies, {}, {.role = Role::strategy});
    keys.add("senses", it.senses, {}, {.role = Role::sense});
    keys.add("targets", it.targets, {}, {.role = Role::target});
    keys.add("controllers", it.controllers, {}, {.role = Role::controller});
    keys.add("bodies", it.bodies, {}, {.role = Role::body});
    keys.add("objects", it.objects, {}, {.role = Role::object});
}

namespace {

/// Calls `visit` with each object of an object's list, with the reader inside it. First it reports each that has the
/// name of an earlier one.
template <class Visit>
void check_named_objects(Reader& reader, const Node& object, std::string_view key, Visit visit) {
    const Tree& tree = reader.tree();
    const Node* list = tree.find(object, key, Type::list);
    if (list == nullptr) return;
    const auto items = tree.children(*list);
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].type != Type::object) continue;
        const Node* name = tree.find(items[i], "name", Type::text);
        if (name != nullptr && !seen.insert(tree.text(*name)).second) {
            reader.error(*name,
                         text::quote(tree.text(*name)) + " is in " + text::quote(key) + " twice; rename or remove one");
        }
        const Reader::Inside in_list(reader, key);
        const Reader::Inside in_item(reader, i);
        visit(items[i]);
    }
}

/// Reports `key` if the object has it. `owners` is such as "a sense".
void refuse_key(Reader& reader, const Node& object, std::string_view key, const std::string& owners) {
    const Node* value = reader.tree().find(object, key);
    if (value == nullptr) return;
    const Reader::Inside inside(reader, key);
    reader.error(*(value - 1), text::quote(key) + " is only for " + owners + "; remove it", true);
}

/// Reports an object whose name is empty or among `taken`, the keys that `owner` has besides its parameters.
void check_name(Reader& reader, const Node& object, std::initializer_list<std::string_view> taken = {},
                std::string_view owner = {}) {
    const Node* node = reader.tree().find(object, "name", Type::text);
    if (node == nullptr) return;
    const Reader::Inside inside(reader, "name");
    const std::string_view name = reader.tree().text(*node);
    if (name.empty()) reader.error(*node, "`name` is empty; give the name by which files will use this");
    if (std::ranges::find(taken, name) == taken.end()) return;
    reader.error(*node, text::quote(name) + " is one of " + std::string(owner) + "'s own keys; choose another name");
}

/// Reports a mistake at the end of `steps`, which lead down from `node`.
void report_within(Reader& reader, const Node& node, std::span<const std::string> steps, const Diagnostic& mistake) {
    const Tree& tree = reader.tree();
    const Node* next = nullptr;
    if (!steps.empty() && node.type == Type::object) next = tree.find(node, steps[0]);
    if (std::size_t i = 0; !steps.empty() && node.type == Type::list && parse_digits(steps[0], i) && i < node.size())
        next = &tree.children(node)[i];
    if (next == nullptr) return reader.error(mistake.at_key ? *(&node - 1) : node, mistake.message, mistake.at_key);
    const Reader::Inside inside(reader, steps[0]);
    report_within(reader, *next, steps.subspan(1), mistake);
}

void check_against_type(Reader& reader, const Node& node, const ParameterSpec& spec) {
    const std::string_view type = choice_names(spec.type)[static_cast<std::size_t>(spec.type)];
    // A `type` that is missing or wrong has been reported, and what stands in for it is a guess.
    const Node* written = reader.tree().find(node, "type", Type::text);
    if (written == nullptr || reader.tree().text(*written) != type) return;

    const auto only_for = [&](std::string_view key, const std::string& types) {
        refuse_key(reader, node, key, "the type " + types + ", not `" + std::string(type) + '`');
    };
    if (spec.type != ParameterType::choice) only_for("choices", "`choice`");
    if (spec.type != ParameterType::record) only_for("fields", "`record`");
    if (spec.type != ParameterType::component) only_for("role", "`component`");
    if (spec.type != ParameterType::integer && spec.type != ParameterType::number &&
        spec.type != ParameterType::quantity) {
        for (const std::string_view key : {"min", "max"}) only_for(key, "`integer`, `number` or `quantity`");
    }
    const Node* fallback = reader.tree().find(node, "default");
    // A choice with nothing to choose from has been reported.
    if (fallback == nullptr || (spec.type == ParameterType::choice && spec.choices.empty())) return;
    const Reader::Inside inside(reader, "default");
    for (const Diagnostic& mistake : ploy::detail::check_default(spec))
        report_within(reader, *fallback, mistake.path.segments(), mistake);
}

void check_parameter_spec(Reader& reader, const Node& node, const ParameterSpec& spec) {
    if (spec.type == ParameterType::choice && spec.choices.empty()) reader.missing_key(node, "choices", "a choice");
    if (spec.min && spec.max && *spec.min > *spec.max) reader.error(node, "`min` is above `max`; swap them");
    check_against_type(reader, node, spec);
    check_named_objects(reader, node, "fields",
                        [&](const Node& item) { check_name(reader, item, {"description", "extras"}, "a record"); });
}

void check_component_spec(Reader& reader, const Node& node) {
    check_name(reader, node);
    check_named_objects(reader, node, "parameters", [&](const Node& item) {
        check_name(reader, item, {"strategy", "kind", "description", "extras"}, "a component");
    });
}

void check_manifest_record(Reader& reader, const Node& node, model::Ref record) {
    using model::detail::shape_for;
    if (&record.shape() == &shape_for<ParameterSpec>)
        return check_parameter_spec(reader, node, record.get<ParameterSpec>());
    if (&record.shape() == &shape_for<ComponentSpec>) return check_component_spec(reader, node);
    for (const model::Key& key : record.table().keys) {
        if (key.shape->kind != model::ValueKind::list) continue;
        check_named_objects(reader, node, key.name, [&](const Node& item) {
            if (key.role != Role::sense)
                refuse_key(reader, item, "writes", "a sense, since nothing else writes a fact");
        });
    }
}

}  // namespace
}  // namespace detail

Result<> read_manifest_text(std::string text, std::string name, Registry& registry) {
    detail::Tree tree;
    detail::Manifest manifest;
    const model::Ref lists(model::detail::shape_for<detail::Manifest>, &manifest);
    const bool whole =
        parse(std::move(text), std::move(name), tree) && decode(tree, lists, detail::check_manifest_record);
    if (!whole || !tree.mistakes.empty()) return Error(tree.take_mistakes());
    for (const model::Key& key : lists.table().keys) {
        if (key.shape->kind != model::ValueKind::list) continue;
        for (ComponentSpec& spec : lists[key].get<std::vector<ComponentSpec>>()) {
            spec.role = key.role;
            registry.add(std::move(spec));
        }
    }
    return {};
}

Result<> read_manifest_file(const std::filesystem::path& path, Registry& registry) {
    auto bytes = read_bytes(path);
    if (!bytes) return bytes.error();
    return read_manifest_text(*std::move(bytes), display_name(path), registry);
}

}  // namespace ploy::json
