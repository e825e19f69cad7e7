#include "compile/checks.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/search/detail/compiler.hpp"

namespace ploy::detail {
namespace {

using text::quote;

bool is_point(const Value& value) {
    const Value::List& items = value.items();
    return (items.size() == 2 || items.size() == 3) && std::ranges::all_of(items, &Value::is_number);
}

/// What the value should have been, or nothing if it has the right shape.
std::string_view wanted_shape(const Value& value, ParameterType type) {
    const auto unless = [](bool fits, std::string_view shape) { return fits ? std::string_view() : shape; };
    switch (type) {
        case ParameterType::flag: return unless(value.is_bool(), "`true` or `false`");
        case ParameterType::integer:
            return unless(value.is_number() && value.number() == std::floor(value.number()), "a whole number");
        case ParameterType::number: return unless(value.is_number(), "a number");
        case ParameterType::quantity: return unless(value.is_number() || value.is_text(), "a number or an expression");
        case ParameterType::condition: return unless(value.is_text(), "a condition in quotes");
        case ParameterType::point: return unless(is_point(value), "two or three numbers, such as `[4, 3]`");
        case ParameterType::record:
        case ParameterType::component: return unless(value.is_object(), "an object");
        default: return unless(value.is_text(), "text in quotes");
    }
}

struct ComponentChecker {
    /// Without one, a component of any kind passes.
    const Registry* registry = nullptr;
    Reporter& reporter;
    Scope* scope = nullptr;
    Self self;

    void check(const model::Component& component, Role role, const Path& path) const {
        if (const ComponentSpec* spec = registry ? registry->find(role, component.kind) : nullptr) {
            return check_members(component.parameters, spec->parameters, component.kind, path);
        }
        const std::string what(to_string(role));
        if (component.kind.empty())
            return reporter.error(path, "this names no " + what + "; add " + quote(kind_key(role)));
        if (!registry) return;
        std::vector<std::string_view> known;
        for (const ComponentSpec& spec : registry->all()) {
            if (spec.role == role) known.emplace_back(spec.kind);
        }
        reporter.unknown(path / kind_key(role), "there is no " + what, component.kind, known,
                         "describe it in a manifest if it is your game's own");
    }

    void check_members(const Value& object, std::span<const ParameterSpec> specs, std::string_view owner,
                       const Path& path) const {
        std::vector<std::string_view> mentioned;
        for (const auto& [key, value] : object.members()) {
            if (reporter.full()) return;
            mentioned.emplace_back(key);
            if (const auto spec = std::ranges::find(specs, key, &ParameterSpec::name); spec != specs.end()) {
                check_parameter(value, *spec, path / key);
            } else if (key == "description") {
                check_item(value, {.name = key, .type = ParameterType::text}, path / key);
            } else if (key != "extras") {
                reporter.key_error(path / key, quote(owner) + " has no parameter " + quote(key) +
                                                   reporter.suggest(key, specs, specs.empty() ? "remove it" : ""));
                if (const auto meant = text::nearest(key, names_of(specs))) mentioned.push_back(*meant);
            }
        }
        for (const ParameterSpec& spec : specs) {
            if (spec.required && std::ranges::count(mentioned, spec.name) == 0)
                reporter.error(path, quote(owner) + " needs " + quote(spec.name) + "; add it");
        }
    }

    void check_parameter(const Value& value, const ParameterSpec& spec, const Path& path) const {
        if (!spec.list) return check_item(value, spec, path);
        if (!value.is_list()) reporter.error(path, quote(spec.name) + " must be a list; put it in `[` and `]`");
        for (std::size_t i = 0; i < value.items().size(); ++i) check_item(value.items()[i], spec, path / i);
    }

    void check_item(const Value& value, const ParameterSpec& spec, const Path& path) const {
        if (const std::string_view shape = wanted_shape(value, spec.type); !shape.empty()) {
            reporter.error(path, (spec.list ? "each of " : "") + quote(spec.name) + " must be " + std::string(shape));
        } else if (value.is_number()) {
            check_number(value.number(), spec, path);
        } else if (value.is_text()) {
            check_text(value.text(), spec, path);
        } else if (spec.type == ParameterType::record) {
            check_members(value, spec.fields, spec.name, path);
        } else if (spec.type == ParameterType::component) {
            check(to_component(value, spec.role), spec.role, path);
        }
    }

    void check_number(double number, const ParameterSpec& spec, const Path& path) const {
        const auto refuse = [&](const std::string& side, double limit) {
            reporter.error(path, quote(spec.name) + " cannot be " + text::number(number) + "; use " + side + ' ' +
                                     text::number(limit) + (spec.unit.empty() ? "" : ' ' + spec.unit));
        };
        if (spec.min && number < *spec.min) refuse("at least", *spec.min);
        if (spec.max && number > *spec.max) refuse("at most", *spec.max);
    }

    void check_text(std::string_view text, const ParameterSpec& spec, const Path& path) const {
        if (spec.type == ParameterType::choice && std::ranges::count(spec.choices, self.member.bind(text)) == 0) {
            reporter.unknown(path, quote(spec.name) + " cannot be", self.member.bind(text), spec.choices, {});
        }
        if (!scope) return;
        if (spec.type == ParameterType::action) resolve_actions(*scope, text, self, path);
        if (spec.type == ParameterType::quantity || spec.type == ParameterType::condition) {
            const auto type = spec.type == ParameterType::quantity ? model::FactType::real : model::FactType::boolean;
            Translator(*scope, text, self, {path}).expression(type, quote(spec.name));
        }
    }
};

}  // namespace

void check_components(model::ConstRef record, const Path& path, const Registry& registry, Reporter& reporter,
                      Scope* scope, Self self) {
    const auto is_component = [](const model::Key& key) { return key.shape->innermost == model::ValueKind::component; };
    const auto check = [&](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
        ComponentChecker{&registry, reporter, scope, self}.check(value.get<model::Component>(), key.role, trail.path());
    };
    model::for_each_value(record, path, is_component, check);
}

void check_parameters(const model::Component& component, const ComponentSpec& spec, const Path& path, Scope& scope,
                      Self self) {
    ComponentChecker{nullptr, scope.reporter, &scope, self}.check_members(component.parameters, spec.parameters,
                                                                          component.kind, path);
}

Diagnostics check_default(const ParameterSpec& spec) {
    ParameterSpec as_default = spec;
    as_default.name = "default";
    Reporter reporter;
    ComponentChecker{.reporter = reporter}.check_parameter(spec.fallback, as_default, {});
    return reporter.take();
}

}  // namespace ploy::detail
