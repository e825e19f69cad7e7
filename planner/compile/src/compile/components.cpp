#include "compile/components.hpp"

#include <algorithm>
#include <cmath>

#include "compile/vocabulary.hpp"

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

bool is_known_elsewhere(const Vocabulary& vocabulary, std::string_view name) {
    if (vocabulary.action_indices.contains(name)) return true;
    const std::size_t dot = name.find('.');
    const Vocabulary::Slot* slot =
        dot == std::string_view::npos ? nullptr : look_up(vocabulary.slots, name.substr(0, dot));
    return slot && slot->actions.contains(name.substr(dot + 1));
}

}  // namespace

std::optional<ActionId> resolve_action(Scope& scope, std::string_view name, SlotId self, const Path& path) {
    const DomainData& domain = scope.domain;
    if (self.valid()) {
        const std::string own = domain.slots[self.index()].name + '.' + std::string(name);
        if (const ActionId* id = look_up(domain.action_ids, own)) return *id;
    }
    if (const ActionId* id = look_up(domain.action_ids, qualify(domain, name, self))) return *id;
    if (is_known_elsewhere(*domain.vocabulary, name)) return ActionId();
    scope.reporter.error(path, "there is no action " + quote(name) +
                                   scope.reporter.suggest(name, domain.actions, "add it to `actions`"));
    return std::nullopt;
}

void ComponentChecker::check_all(model::ConstRef record, const Path& path) {
    if (!registry_) return;
    const auto is_component = [](const model::Key& key) { return key.shape->innermost == model::ValueKind::component; };
    model::for_each_value(record, path, is_component,
                          [&](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
                              check(value.get<model::Component>(), key.role, trail.path());
                          });
}

void ComponentChecker::check(const model::Component& component, Role role, const Path& path) {
    if (const ComponentSpec* spec = registry_->find(role, component.kind)) {
        return check_members(component.parameters, spec->parameters, component.kind, path);
    }
    std::vector<std::string_view> known;
    for (const ComponentSpec& spec : registry_->all()) {
        if (spec.role == role) known.emplace_back(spec.kind);
    }
    const std::string what(to_string(role));
    if (component.kind.empty()) {
        reporter_.error(path, "this names no " + what + "; add " + quote(kind_key(role)));
    } else {
        reporter_.error(
            path / kind_key(role),
            "there is no " + what + ' ' + quote(component.kind) +
                reporter_.suggest(component.kind, known, "describe it in a manifest if it is your game's own"));
    }
}

void ComponentChecker::check_members(const Value& object, std::span<const ParameterSpec> specs, std::string_view owner,
                                     const Path& path) {
    std::vector<std::string_view> misspelt;
    for (const auto& [key, value] : object.members()) {
        const auto spec = std::ranges::find(specs, key, &ParameterSpec::name);
        if (spec != specs.end()) {
            check_parameter(value, *spec, path / key);
        } else if (key == "description") {
            check_item(value, {.name = key, .type = ParameterType::text}, path / key);
        } else if (key != "extras") {
            reporter_.key_error(path / key, quote(owner) + " has no parameter " + quote(key) +
                                                reporter_.suggest(key, specs, specs.empty() ? "remove it" : ""));
            if (const auto meant = text::nearest(key, names_of(specs))) misspelt.push_back(*meant);
        }
    }
    for (const ParameterSpec& spec : specs) {
        const bool mentioned = std::ranges::find(object.members(), spec.name, &Member::key) != object.members().end() ||
                               std::ranges::find(misspelt, spec.name) != misspelt.end();
        if (spec.required && !mentioned)
            reporter_.error(path, quote(owner) + " needs " + quote(spec.name) + "; add it");
    }
}

void ComponentChecker::check_parameter(const Value& value, const ParameterSpec& spec, const Path& path) {
    if (!spec.list) {
        check_item(value, spec, path);
    } else if (!value.is_list()) {
        reporter_.error(path, quote(spec.name) + " must be a list; put it in `[` and `]`");
    } else {
        for (std::size_t i = 0; i < value.items().size(); ++i) check_item(value.items()[i], spec, path / i);
    }
}

void ComponentChecker::check_item(const Value& value, const ParameterSpec& spec, const Path& path) {
    if (const std::string_view shape = wanted_shape(value, spec.type); !shape.empty()) {
        reporter_.error(path, (spec.list ? "each of " : "") + quote(spec.name) + " must be " + std::string(shape));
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

void ComponentChecker::check_number(double number, const ParameterSpec& spec, const Path& path) {
    const auto refuse = [&](const std::string& side, double limit) {
        reporter_.error(path, quote(spec.name) + " cannot be " + text::number(number) + "; use " + side + ' ' +
                                  text::number(limit) + (spec.unit.empty() ? "" : ' ' + spec.unit));
    };
    if (spec.min && number < *spec.min) refuse("at least", *spec.min);
    if (spec.max && number > *spec.max) refuse("at most", *spec.max);
}

void ComponentChecker::check_text(std::string_view text, const ParameterSpec& spec, const Path& path) {
    if (spec.type == ParameterType::choice && std::ranges::find(spec.choices, text) == spec.choices.end()) {
        reporter_.error(path, quote(spec.name) + " cannot be " + quote(text) + reporter_.suggest(text, spec.choices));
    }
    if (!scope_) return;
    if (spec.type == ParameterType::action) resolve_action(*scope_, text, self_, path);
    if (spec.type == ParameterType::quantity || spec.type == ParameterType::condition) {
        const auto type = spec.type == ParameterType::quantity ? model::FactType::real : model::FactType::boolean;
        Translator(*scope_, text, self_, {path}).expression(type, quote(spec.name));
    }
}

}  // namespace ploy::detail
