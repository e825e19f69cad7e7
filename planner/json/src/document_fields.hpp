#pragma once

#include "behaviour_fields.hpp"
#include "ploy/model/document.hpp"
#include "scene_fields.hpp"

// The keys of checks and of the file itself.
namespace ploy::json::detail {

template <>
struct Choices<PlanStatus> {
    static constexpr std::array<std::string_view, 3> names{"found", "no_plan", "out_of_budget"};
};

template <>
struct Table<model::Expectation> {
    using T = model::Expectation;
    static constexpr std::string_view noun = "a check's `expect`";
    static constexpr std::array fields{
        description<T>,          field<&T::status>("status"), field<&T::goal>("goal"),
        field<&T::cost>("cost"), field<&T::steps>("steps"),   extras<T>,
    };
};

template <>
struct Choices<model::Assertion::When> {
    static constexpr std::array<std::string_view, 4> names{"sometime", "always", "never", "at_end"};
};

template <>
struct Choices<model::Assertion::Status> {
    static constexpr std::array<std::string_view, 3> names{"without_plan", "destroyed", "winner"};
};

template <>
struct Table<model::Assertion> {
    using T = model::Assertion;
    static constexpr std::string_view noun = "an assertion";
    static constexpr std::array fields{
        required<&T::agent>("agent"),
        description<T>,
        field<&T::when>("when"),
        field<&T::starts>("starts"),
        field<&T::finishes>("finishes"),
        field<&T::fails>("fails"),
        field<&T::pursues>("pursues"),
        field<&T::plans>("plans"),
        field<&T::holds>("holds"),
        field<&T::is>("is"),
        field<&T::near_to>("near_to"),
        field<&T::at>("at"),
        field<&T::distance>("distance"),
        field<&T::after>("after"),
        field<&T::before>("before"),
        field<&T::at_least>("at_least"),
        extras<T>,
    };
};

template <>
struct Table<model::Check> {
    using T = model::Check;
    static constexpr std::string_view noun = "a check";
    static constexpr std::array fields{
        required<&T::name>("name"),    description<T>,
        field<&T::agent>("agent"),     field<&T::goal>("goal"),
        field<&T::set>("set"),         field<&T::expect>("expect"),
        field<&T::scene>("scene"),     field<&T::seed>("seed"),
        field<&T::runs>("runs"),       field<&T::events>("events"),
        field<&T::asserts>("asserts"), extras<T>,
    };
};

template <>
struct Table<model::Document> {
    using T = model::Document;
    static constexpr std::string_view noun = "a Ploy file";
    static constexpr std::array fields{
        field<&T::schema>("$schema"),    version<T>,
        field<&T::name>("name"),         description<T>,
        field<&T::include>("include"),   field<&T::facts>(facts_key),
        field<&T::actions>(actions_key), field<&T::goals>("goals"),
        field<&T::parts>("parts"),       field<&T::agents>("agents"),
        field<&T::scenes>("scenes"),     field<&T::checks>("checks"),
        field<&T::editor>("editor"),     extras<T>,
    };
};

}  // namespace ploy::json::detail
