#include "compile/checks.hpp"

#include "ploy/model/detail/built_in_kinds.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::detail {
namespace {

class SpellingChecker {
public:
    explicit SpellingChecker(Reporter& reporter) : reporter_(reporter) {}

    /// Senses and strategies name targets too, at any depth.
    void check_within(const Value& value, const Path& path) {
        for (std::size_t i = 0; i < value.items().size(); ++i) {
            if (value.items()[i].is_object()) check_within(value.items()[i], path / i);
        }
        for (const auto& [key, member] : value.members()) {
            if (model::holds_target(key) && member.is_object()) {
                check(to_component(member, Role::target), Role::target, path / key);
            } else if (key != "extras" && (member.is_object() || member.is_list())) {
                check_within(member, path / key);
            }
        }
    }

    void check(const model::Component& component, Role role, const Path& path) {
        check_within(component.parameters, path);
        const auto typo = model::find_misspelling(component, role);
        if (!typo) return;
        const std::string fix = "; did you mean " + text::quote(typo->meant) +
                                "? If it is your game's own, rename it, or load with a registry that describes it";
        if (typo->parameter) {
            reporter_.key_error(path / *typo->parameter, text::quote(component.kind) + " has no parameter " +
                                                             text::quote(*typo->parameter) + fix);
        } else {
            reporter_.error(path / kind_key(role),
                            "there is no " + std::string(to_string(role)) + ' ' + text::quote(component.kind) + fix);
        }
    }

private:
    Reporter& reporter_;
};

}  // namespace

void check_misspellings(const model::Document& document, Reporter& reporter) {
    SpellingChecker checker(reporter);
    const auto may_hold_one = [](const model::Key& key) {
        return key.shape->innermost == model::ValueKind::record || key.shape->innermost == model::ValueKind::component;
    };
    const auto check = [&](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
        const auto& component = value.get<model::Component>();
        if (key.role == Role::sense || key.role == Role::target) checker.check(component, key.role, trail.path());
        if (key.role == Role::strategy) checker.check_within(component.parameters, trail.path());
    };
    model::for_each_value(model::ref_to(document), {}, may_hold_one, check);
}

}  // namespace ploy::detail
