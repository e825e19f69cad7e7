#include "compile/checks.hpp"

#include "ploy/model/detail/built_in_kinds.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::detail {
namespace {

using model::Trail;

void check_spelling(const model::Component& component, Role role, const Trail& trail, Reporter& reporter);

/// Senses and strategies name targets too, at any depth.
void check_nested_targets(const Value& value, const Trail& trail, Reporter& reporter) {
    const Value::List& items = value.items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].is_object()) check_nested_targets(items[i], {trail.start, &trail, {}, i}, reporter);
    }
    for (const auto& [key, member] : value.members()) {
        const Trail step{trail.start, &trail, key};
        if (member.is_object() && model::holds_target(key)) {
            check_spelling(to_component(member, Role::target), Role::target, step, reporter);
        } else if ((member.is_object() || member.is_list()) && key != "extras") {
            check_nested_targets(member, step, reporter);
        }
    }
}

void check_spelling(const model::Component& component, Role role, const Trail& trail, Reporter& reporter) {
    check_nested_targets(component.parameters, trail, reporter);
    const auto typo = model::find_misspelling(component, role);
    if (!typo) return;
    const std::string kind = text::quote(component.kind);
    const std::string fix = "; did you mean " + text::quote(typo->meant) +
                            "? If it is your game's own, rename it, or load with a registry that describes it";
    if (const auto key = typo->parameter) {
        reporter.key_error(trail.path() / *key, kind + " has no parameter " + text::quote(*key) + fix);
    } else {
        reporter.error(trail.path() / kind_key(role), "there is no " + std::string(to_string(role)) + ' ' + kind + fix);
    }
}

}  // namespace

void check_misspellings(const model::Document& document, Reporter& reporter) {
    const auto may_hold_one = [](const model::Key& key) {
        return key.shape->innermost == model::ValueKind::record || key.shape->innermost == model::ValueKind::component;
    };
    const auto check = [&](const model::Key& key, model::ConstRef value, const Trail& trail) {
        const auto& component = value.get<model::Component>();
        if (key.role == Role::sense || key.role == Role::target) check_spelling(component, key.role, trail, reporter);
        if (key.role == Role::strategy) check_nested_targets(component.parameters, trail, reporter);
    };
    model::for_each_value(model::ref_to(document), {}, may_hold_one, check);
}

}  // namespace ploy::detail
