#include "ploy/model/registry.hpp"

#include <algorithm>

#include "ploy/model/document.hpp"

namespace ploy {

void Registry::add(ComponentSpec spec) {
    if (const ComponentSpec* known = find(spec.role, spec.kind)) {
        specs_[known - specs_.data()] = std::move(spec);
    } else {
        specs_.push_back(std::move(spec));
    }
}

const ComponentSpec* Registry::find(Role role, std::string_view kind) const {
    const auto found =
        std::ranges::find_if(specs_, [&](const ComponentSpec& spec) { return spec.role == role && spec.kind == kind; });
    return found == specs_.end() ? nullptr : &*found;
}

std::string_view to_string(Role role) { return choice_names(role)[static_cast<std::size_t>(role)]; }

std::string_view kind_key(Role role) { return role == Role::strategy ? "strategy" : "kind"; }

model::Component to_component(const Value& object, Role role) {
    model::Component component{std::string(object[kind_key(role)].text()), object};
    component.parameters.erase(kind_key(role));
    return component;
}

std::string_view to_string(PlanStatus status) { return choice_names(status)[static_cast<std::size_t>(status)]; }

}  // namespace ploy
