#pragma once

#include "behaviour_fields.hpp"
#include "ploy/model/scene.hpp"

// The keys of scenes. A table comes before those of the structs that hold it.
namespace ploy::json::detail {

template <>
struct Table<model::Spawn> {
    using T = model::Spawn;
    static constexpr std::string_view noun = "a spawn";
    static constexpr std::array fields{
        required<&T::name>("name"),      description<T>,
        field<&T::agent>("agent"),       field<&T::team>("team"),
        field<&T::position>("position"), field<&T::velocity>("velocity"),
        field<&T::heading>("heading"),   field<&T::count>("count"),
        field<&T::spread>("spread"),     field<&T::tick>("tick"),
        field<&T::set>("set"),           extras<T>,
    };
};

template <>
struct Entry<model::Damage> {
    static constexpr auto name = &model::Damage::slot;
    static constexpr auto value = &model::Damage::amount;
};

template <>
struct Entry<model::Fitting> {
    static constexpr auto name = &model::Fitting::slot;
    static constexpr auto value = &model::Fitting::part;
};

template <>
struct Entry<model::Weight> {
    static constexpr auto name = &model::Weight::name;
    static constexpr auto value = &model::Weight::scale;
};

template <>
struct Table<model::SceneEvent> {
    using T = model::SceneEvent;
    static constexpr std::string_view noun = "an event";
    static constexpr std::array fields{
        required<&T::tick>("tick"),
        description<T>,
        required<&T::agent>("agent"),
        field<&T::detach>("detach"),
        field<&T::fit>("fit"),
        field<&T::add>("add"),
        field<&T::remove>("remove"),
        field<&T::set>("set"),
        field<&T::damage>("damage"),
        field<&T::repair>("repair"),
        field<&T::enable>("enable"),
        field<&T::disable>("disable"),
        field<&T::reweight>("reweight"),
        field<&T::request>("request"),
        field<&T::teleport>("teleport"),
        field<&T::leave>("leave"),
        extras<T>,
    };
};

template <>
struct Table<model::Scene> {
    using T = model::Scene;
    static constexpr std::string_view noun = "a scene";
    static constexpr std::array fields{
        required<&T::name>("name"),
        description<T>,
        field<&T::tick_rate>("tick_rate"),
        field<&T::duration>("duration"),
        field<&T::dimensions>("dimensions"),
        field<&T::spawns>("spawns"),
        field<&T::objects>({.name = "objects", .role = Role::object}),
        field<&T::events>("events"),
        extras<T>,
    };
};

}  // namespace ploy::json::detail
