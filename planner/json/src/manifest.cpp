#include "ploy/json/manifest.hpp"

#include <set>

#include "behaviour_fields.hpp"
#include "ploy/json/read.hpp"
#include "ploy/model/detail/text.hpp"
#include "syntax.hpp"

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

namespace {

/// Reports each item of an object's list that has the name of an earlier one.
void report_repeated_names(Reader& reader, const Node& object, std::string_view key) {
    const Tree& tree = reader.tree();
    const Node* list = tree.find(object, key);
    if (list == nullptr || list->type != Type::list) return;
    std::set<std::string_view> seen;
    for (const Node& item : tree.children(*list)) {
        const Node* name = item.type == Type::object ? tree.find(item, "name") : nullptr;
        if (name == nullptr || name->type != Type::text || seen.insert(tree.text(*name)).second) continue;
        reader.error(*name,
                     text::quote(tree.text(*name)) + " is in " + text::quote(key) + " twice; rename or remove one");
    }
}

}  // namespace

template <>
struct Choices<ParameterType> {
    static constexpr std::array<std::string_view, 11> names{"flag",      "integer", "number",   "quantity",
                                                            "condition", "text",    "choice",   "point",
                                                            "action",    "record",  "component"};
};

template <>
struct Choices<Role> {
    static constexpr std::array<std::string_view, 6> names{"strategy",   "sense", "target",
                                                           "controller", "body",  "object"};
};

template <>
struct Table<ParameterSpec> {
    using T = ParameterSpec;
    static constexpr std::string_view noun = "a parameter";
    // A parameter can hold parameters, so its rows are given after the struct is whole.
    static const std::array<Field<T>, 12> fields;

    static void check(Reader& reader, const Node& node, const T& spec) {
        if (spec.type == ParameterType::choice && spec.choices.empty()) reader.missing_key(node, "choices", "a choice");
        if (spec.min && spec.max && *spec.min > *spec.max) reader.error(node, "`min` is above `max`; swap them");
        report_repeated_names(reader, node, "fields");
    }
};

constexpr std::array<Field<ParameterSpec>, 12> Table<ParameterSpec>::fields{
    required<&T::name>("name"),    field<&T::help>("description"),  required<&T::type>("type"),
    field<&T::list>("list"),       field<&T::required>("required"), field<&T::fallback>("default"),
    field<&T::unit>("unit"),       field<&T::min>("min"),           field<&T::max>("max"),
    field<&T::choices>("choices"), field<&T::fields>("fields"),     field<&T::role>("role"),
};

template <>
struct Table<ComponentSpec> {
    using T = ComponentSpec;
    static constexpr std::string_view noun = "a component";
    static constexpr std::array fields{
        required<&T::kind>("name"),
        field<&T::help>("description"),
        field<&T::parameters>("parameters"),
        field<&T::writes>("writes"),
    };

    static void check(Reader& reader, const Node& node, const T& /*spec*/) {
        report_repeated_names(reader, node, "parameters");
    }
};

template <>
struct Table<Manifest> {
    using T = Manifest;
    static constexpr std::string_view noun = "a manifest";
    static constexpr std::array fields{
        field<&T::schema>("$schema"),
        version<T>,
        description<T>,
        field<&T::strategies>("strategies"),
        field<&T::senses>("senses"),
        field<&T::targets>("targets"),
        field<&T::controllers>("controllers"),
        field<&T::bodies>("bodies"),
        field<&T::objects>("objects"),
        extras<T>,
    };

    static void check(Reader& reader, const Node& node, const T& /*manifest*/) {
        for (const auto& row : fields) report_repeated_names(reader, node, row.key.name);
    }
};

}  // namespace detail

Result<> read_manifest_text(std::string text, std::string name, Registry& registry) {
    detail::Tree tree;
    detail::Mistakes mistakes;
    detail::Reader reader(tree, mistakes);
    detail::Manifest manifest;
    if (parse(std::move(text), std::move(name), tree, mistakes) && check_version(reader)) {
        decode(reader, tree.root, {}, manifest);
    }
    if (mistakes.size() > 0) return Error(mistakes.take(tree));

    const auto add = [&](std::vector<ComponentSpec>& specs, Role role) {
        for (ComponentSpec& spec : specs) {
            spec.role = role;
            registry.add(std::move(spec));
        }
    };
    add(manifest.strategies, Role::strategy);
    add(manifest.senses, Role::sense);
    add(manifest.targets, Role::target);
    add(manifest.controllers, Role::controller);
    add(manifest.bodies, Role::body);
    add(manifest.objects, Role::object);
    return {};
}

Result<> read_manifest_file(const std::filesystem::path& path, Registry& registry) {
    auto bytes = read_bytes(path);
    if (!bytes) return bytes.error();
    return read_manifest_text(*std::move(bytes), display_name(path), registry);
}

}  // namespace ploy::json
