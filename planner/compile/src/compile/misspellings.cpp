#include "compile/misspellings.hpp"

#include "ploy/model/detail/built_in_kinds.hpp"

namespace ploy::detail {
namespace {

class SpellingChecker {
public:
    explicit SpellingChecker(Reporter& reporter) : reporter_(reporter) {}

    /// Of a document or a part.
    template <class Owner>
    void check_items(const Owner& owner, const Path& path) {
        for (std::size_t i = 0; i < owner.facts.size(); ++i) {
            if (const auto& sense = owner.facts[i].sense) check(*sense, Role::sense, path / "facts" / i / "sense");
        }
        for (std::size_t i = 0; i < owner.actions.size(); ++i) {
            const model::Action& action = owner.actions[i];
            if (action.target) check(*action.target, Role::target, path / "actions" / i / "target");
            if (action.strategy) check_within(action.strategy->parameters, path / "actions" / i / "do");
        }
    }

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

private:
    void check(const model::Component& component, Role role, const Path& path) {
        check_within(component.parameters, path);
        const auto slip = model::find_misspelling(component, role);
        if (!slip) return;
        const std::string fix = "; did you mean " + text::quote(slip->meant) +
                                "? If it is your game's own, rename it, or load with a registry that describes it";
        if (slip->parameter) {
            reporter_.key_error(path / *slip->parameter, text::quote(component.kind) + " has no parameter " +
                                                             text::quote(*slip->parameter) + fix);
        } else {
            reporter_.error(path / kind_key(role),
                            "there is no " + std::string(to_string(role)) + ' ' + text::quote(component.kind) + fix);
        }
    }

    Reporter& reporter_;
};

}  // namespace

void check_misspellings(const model::Document& document, Reporter& reporter) {
    SpellingChecker checker(reporter);
    const Path top;
    checker.check_items(document, top);
    for (std::size_t i = 0; i < document.parts.size(); ++i) checker.check_items(document.parts[i], top / "parts" / i);
    for (std::size_t i = 0; i < document.agents.size(); ++i) {
        const auto& idle = document.agents[i].idle;
        if (idle) checker.check_within(idle->parameters, top / "agents" / i / "idle");
    }
}

}  // namespace ploy::detail
