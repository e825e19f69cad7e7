#include "catalogue.hpp"

#include <string>
#include <utility>

namespace ploy::body {

Param::Param(ParameterType type, std::string_view name, std::string_view help) {
    spec_.type = type;
    spec_.name = name;
    spec_.help = help;
}

// Out of line, so that the many descriptions do not each compile their own copy.
Param::Param(const Param& other) = default;
Param::~Param() = default;
Description::Description(const Description& other) = default;
Description::~Description() = default;

Param Param::flag(std::string_view name, std::string_view help, bool fallback) {
    return Param(Type::flag, name, help).set(&ParameterSpec::fallback, fallback);
}

Param Param::choice(std::string_view name, std::string_view help, std::initializer_list<std::string_view> choices) {
    Param param(ParameterType::choice, name, help);
    for (const std::string_view choice : choices) param.spec_.choices.emplace_back(choice);
    param.spec_.fallback = param.spec_.choices.front();
    return param;
}

Param Param::any_of(std::string_view name, std::string_view help, std::vector<std::string> choices) {
    return Param(Type::choice, name, help).set(&ParameterSpec::choices, std::move(choices)).list();
}

Param Param::record(std::string_view name, std::string_view help, std::initializer_list<Param> fields) {
    Param param(ParameterType::record, name, help);
    for (const Param& field : fields) param.spec_.fields.push_back(field.spec_);
    return param;
}

Param Param::record(const Description& description) {
    ComponentSpec whole = Description(description).as(Role::strategy);
    return Param(Type::record, whole.kind, whole.help).set(&ParameterSpec::fields, std::move(whole.parameters));
}

Param Param::component(std::string_view name, std::string_view help, Role role) {
    return Param(Type::component, name, help).set(&ParameterSpec::role, role);
}

Param& Param::in(std::string_view unit) { return set(&ParameterSpec::unit, unit); }
Param& Param::otherwise(double fallback) { return set(&ParameterSpec::fallback, fallback); }
Param& Param::otherwise(std::string_view fallback) { return set(&ParameterSpec::fallback, std::string(fallback)); }
Param& Param::from(double min) { return set(&ParameterSpec::min, min); }
Param& Param::between(double min, double max) { return from(min).set(&ParameterSpec::max, max); }
Param& Param::required() { return set(&ParameterSpec::required, true); }
Param& Param::list() { return set(&ParameterSpec::list, true); }

Param length_param(std::string_view name, std::string_view help) {
    return Param::quantity(name, help).in("units").from(0);
}

Param length_param(std::string_view name, std::string_view help, double fallback) {
    return length_param(name, help).otherwise(fallback);
}

Param time_param(std::string_view name, std::string_view help, double fallback) {
    return Param::quantity(name, help).in("s").otherwise(fallback).from(0);
}

Param angle_param(std::string_view name, std::string_view help, double fallback, double most) {
    return Param::quantity(name, help).in("degrees").otherwise(fallback).between(0, most);
}

Param rate_param(std::string_view name, std::string_view help, double fallback, double most) {
    return Param::quantity(name, help).in("1/s").otherwise(fallback).between(0, most);
}

Description::Description(std::string_view kind, std::string_view help, std::initializer_list<Param> parameters) {
    spec_.kind = kind;
    spec_.help = help;
    with(parameters);
}

Description& Description::with(std::initializer_list<Param> parameters) {
    for (const Param& parameter : parameters) spec_.parameters.push_back(parameter.spec());
    return *this;
}

Description& Description::writes(std::initializer_list<model::FactType> types) {
    spec_.writes = types;
    return *this;
}

ComponentSpec Description::as(Role role) && {
    spec_.role = role;
    return std::move(spec_);
}

}  // namespace ploy::body
