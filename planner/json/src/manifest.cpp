#include "ploy/json/manifest.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/detail/table_builder.hpp"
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

void check_default(Reader& reader, const Node& node, const ParameterSpec& spec);

void check_default_number(Reader& reader, const Node& node, const ParameterSpec& spec, std::string_view wanted) {
    if (!node.is_number() || (spec.type == ParameterType::integer && node.number() != std::floor(node.number()))) {
        return reader.wrong_type(node, Type::real, wanted);
    }
    const auto refuse = [&](const std::string& side, double limit) {
        reader.error(node, reader.subject() + " cannot be " + text::number(node.number()) + "; use " + side + ' ' +
                               text::number(limit));
    };
    if (spec.min && node.number() < *spec.min) refuse("at least", *spec.min);
    if (spec.max && node.number() > *spec.max) refuse("at most", *spec.max);
}

void check_default_point(Reader& reader, const Node& node) {
    const bool fits = node.type == Type::list && (node.size() == 2 || node.size() == 3) &&
                      std::ranges::all_of(reader.tree().children(node), &Node::is_number);
    if (!fits) reader.error(node, reader.subject() + " must be two or three numbers, such as `[4, 0]`");
}

void check_default_record(Reader& reader, const Node& node, const ParameterSpec& spec) {
    if (!reader.expect(node, Type::object, "an object")) return;
    const auto pairs = reader.tree().children(node);
    for (std::size_t i = 0; i < pairs.size() && !reader.gave_up(); i += 2) {
        const std::string_view key = reader.tree().text(pairs[i]);
        const Reader::Inside inside(reader, key);
        if (const auto own = std::ranges::find(spec.fields, key, &ParameterSpec::name); own != spec.fields.end()) {
            check_default(reader, pairs[i + 1], *own);
        } else if (key != "description" && key != "extras") {
            reader.error(
                pairs[i],
                text::quote(spec.name) + " has no field " + text::quote(key) + "; remove it, or add it to `fields`",
                true);
        }
    }
    for (const ParameterSpec& own : spec.fields) {
        if (own.required && reader.tree().find(node, own.name) == nullptr) {
            reader.missing_key(node, own.name, "the default of " + text::quote(spec.name));
        }
    }
}

/// The component itself may be built in, or be described by a manifest that is read later.
void check_default_component(Reader& reader, const Node& node, Role role) {
    if (!reader.expect(node, Type::object, "an object")) return;
    const Node* kind = reader.tree().find(node, kind_key(role));
    if (kind == nullptr) return reader.missing_key(node, kind_key(role), "a default " + std::string(to_string(role)));
    const Reader::Inside inside(reader, kind_key(role));
    if (kind->type != Type::text) reader.wrong_type(*kind, Type::text, "text");
}

void check_default_item(Reader& reader, const Node& node, const ParameterSpec& spec) {
    const auto require = [&](Type type, std::string_view wanted) {
        if (node.type != type) reader.wrong_type(node, type, wanted);
    };
    switch (spec.type) {
        case ParameterType::flag: require(Type::flag, "`true` or `false`"); break;
        case ParameterType::integer: check_default_number(reader, node, spec, "a whole number"); break;
        case ParameterType::number: check_default_number(reader, node, spec, "a number"); break;
        case ParameterType::quantity:
            if (node.type != Type::text) check_default_number(reader, node, spec, "a number or an expression");
            break;
        case ParameterType::condition: require(Type::text, "a condition"); break;
        case ParameterType::text:
        case ParameterType::action: require(Type::text, "text"); break;
        case ParameterType::choice:
            if (!spec.choices.empty())
                reader.choose(node, std::vector<std::string_view>(spec.choices.begin(), spec.choices.end()));
            break;
        case ParameterType::point: check_default_point(reader, node); break;
        case ParameterType::record: check_default_record(reader, node, spec); break;
        case ParameterType::component: check_default_component(reader, node, spec.role); break;
    }
}

/// A default must be a value that a file could give.
void check_default(Reader& reader, const Node& node, const ParameterSpec& spec) {
    if (!spec.list) return check_default_item(reader, node, spec);
    if (!reader.expect(node, Type::list, "a list")) return;
    const auto items = reader.tree().children(node);
    for (std::size_t i = 0; i < items.size() && !reader.gave_up(); ++i) {
        const Reader::Inside inside(reader, i);
        check_default_item(reader, items[i], spec);
    }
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
    if (const Node* fallback = reader.tree().find(node, "default")) {
        const Reader::Inside inside(reader, "default");
        check_default(reader, *fallback, spec);
    }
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
