#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/behaviour.hpp"

namespace ploy {

/// What explanations need to know of whatever gives agents their bodies. That layer fills it in, in the Registry.
struct BodyDescription {
    /// A top-level number with one of these names is read by the body, and so is not unused.
    std::vector<std::string> stats;
    /// A kind of `body` component, and its parameter that says when the agent is destroyed. Empty if there is none.
    std::string fatal_kind;
    std::string fatal_parameter;
};

enum class ParameterType {
    flag,
    integer,
    number,
    /// A number, or an expression that gives one from the agent's facts.
    quantity,
    /// An expression that is true or false.
    condition,
    text,
    /// One of `choices`.
    choice,
    /// Two or three numbers.
    point,
    /// The name of one of the agent's actions.
    action,
    /// An object whose keys are `fields`.
    record,
    /// Another component, of `role`.
    component,
};

// What a manifest calls them.
constexpr std::array<std::string_view, 11> choice_names(ParameterType /*type*/) {
    return {"bool",   "integer", "number", "quantity", "condition", "text",
            "choice", "point",   "action", "record",   "component"};
}
constexpr std::array<std::string_view, 6> choice_names(Role /*type*/) {
    return {"strategy", "sense", "target", "controller", "body", "object"};
}

struct ParameterSpec {
    std::string name;
    ParameterType type = ParameterType::number;
    std::string help;
    /// Such as "s" or "units/s".
    std::string unit;
    /// What applies when the parameter is left out. Null where there is no such value.
    Value fallback;
    std::optional<double> min;
    std::optional<double> max;
    bool required = false;
    /// The parameter is a list of values of `type`.
    bool list = false;
    std::vector<std::string> choices;
    std::vector<ParameterSpec> fields;
    Role role = Role::strategy;
};

struct ComponentSpec {
    Role role = Role::strategy;
    std::string kind;
    std::string help;
    std::vector<ParameterSpec> parameters;
    /// For a sense, the types of fact that it can write. An empty list means any.
    std::vector<model::FactType> writes;
};

/// Describes the strategies, senses and other components that files may use. Validation, the editor's
/// forms and the reference all read it, and a game adds its own.
class Registry {
public:
    /// Replaces any component of the same role and kind.
    void add(ComponentSpec spec);
    [[nodiscard]] const ComponentSpec* find(Role role, std::string_view kind) const;
    [[nodiscard]] std::span<const ComponentSpec> all() const { return specs_; }
    [[nodiscard]] BodyDescription& body() { return body_; }
    [[nodiscard]] const BodyDescription& body() const { return body_; }

private:
    std::vector<ComponentSpec> specs_;
    BodyDescription body_;
};

[[nodiscard]] std::string_view to_string(Role role);
/// The key that names a component in a file: `strategy` for a strategy, else `kind`.
[[nodiscard]] std::string_view kind_key(Role role);
/// Reads a component that is nested in another's parameters.
[[nodiscard]] model::Component to_component(const Value& object, Role role);

}  // namespace ploy
