#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/registry.hpp"

namespace ploy::body {

class Description;

/// Builds a ParameterSpec in one expression: `Param::quantity("range", "How far.").in("units").otherwise(8).from(0)`.
class Param {
public:
    Param(ParameterType type, std::string_view name, std::string_view help);
    Param(const Param& other);
    ~Param();
    Param& operator=(const Param&) = delete;

    static Param flag(std::string_view name, std::string_view help, bool fallback);
    static Param integer(std::string_view name, std::string_view help);
    static Param number(std::string_view name, std::string_view help);
    static Param quantity(std::string_view name, std::string_view help);
    static Param condition(std::string_view name, std::string_view help);
    static Param text(std::string_view name, std::string_view help);
    static Param point(std::string_view name, std::string_view help);
    /// The first choice is the default.
    static Param choice(std::string_view name, std::string_view help, std::initializer_list<std::string_view> choices);
    /// A list of any of the choices.
    static Param any_of(std::string_view name, std::string_view help, std::vector<std::string> choices);
    static Param record(std::string_view name, std::string_view help, std::initializer_list<Param> fields);
    /// With the description's kind as its name, and its parameters as its fields.
    static Param record(const Description& description);
    static Param component(std::string_view name, std::string_view help, Role role);

    Param& in(std::string_view unit);
    Param& otherwise(double fallback);
    Param& otherwise(std::string_view fallback);
    Param& from(double min);
    Param& between(double min, double max);
    Param& required();
    Param& list();

    [[nodiscard]] const ParameterSpec& spec() const { return spec_; }

private:
    ParameterSpec spec_;
};

/// Builds a ComponentSpec.
class Description {
public:
    Description(std::string_view kind, std::string_view help, std::initializer_list<Param> parameters = {});
    Description(const Description& other);
    ~Description();
    Description& operator=(const Description&) = delete;

    /// Appends parameters, such as a group that several components share.
    Description& with(std::initializer_list<Param> parameters);
    /// For a sense, the types of fact that it can write.
    Description& writes(std::initializer_list<model::FactType> types);

    /// Gives up the result.
    [[nodiscard]] ComponentSpec as(Role role) &&;

private:
    ComponentSpec spec_;
};

}  // namespace ploy::body
