#pragma once

#include "codec.hpp"
#include "ploy/core/limits.hpp"
#include "ploy/model/behaviour.hpp"

// The keys of facts, actions, goals, parts and agents.
namespace ploy::json::detail {

inline constexpr Key facts_key{.name = "facts", .most = limits::facts_per_agent};
inline constexpr Key actions_key{.name = "actions", .most = limits::actions_per_agent};

template <>
struct Choices<model::FactType> {
    static constexpr std::array<std::string_view, 4> names{"bool", "enum", "int", "float"};
};

template <>
struct Choices<model::FactSource> {
    static constexpr std::array<std::string_view, 3> names{"agent", "sense", "game"};
};

template <>
struct Entry<model::Stat> {
    static constexpr auto name = &model::Stat::name;
    static constexpr auto value = &model::Stat::value;
};

template <>
struct Entry<model::Assignment> {
    static constexpr auto name = &model::Assignment::fact;
    static constexpr auto value = &model::Assignment::value;
};

template <>
struct Table<model::Fact> {
    using T = model::Fact;
    static constexpr std::string_view noun = "a fact";
    static constexpr std::array fields{
        required<&T::name>("name"),
        description<T>,
        required<&T::type>("type"),
        field<&T::values>("values"),
        field<&T::min>("min"),
        field<&T::max>("max"),
        field<&T::initial>("initial"),
        field<&T::formula>("formula"),
        field<&T::source>("source"),
        field<&T::sense>({.name = "sense", .role = Role::sense}),
        extras<T>,
    };

    /// Guesses a `type` that is missing, so that each use of the fact is not reported as well.
    static void check(Reader& reader, const Node& node, T& fact) {
        if (fact.type != model::FactType::boolean || reader.tree().find(node, "type") != nullptr) return;
        if (fact.min || fact.max || (fact.initial && std::holds_alternative<double>(*fact.initial))) {
            fact.type = model::FactType::real;
        }
        if (!fact.values.empty()) fact.type = model::FactType::enumeration;
    }
};

template <>
struct Table<model::Action> {
    using T = model::Action;
    static constexpr std::string_view noun = "an action";
    static constexpr std::array fields{
        required<&T::name>("name"),
        description<T>,
        field<&T::cost>("cost"),
        field<&T::preconditions>("preconditions"),
        field<&T::sustain>("while"),
        field<&T::effects>("effects"),
        field<&T::target>({.name = "target", .role = Role::target}),
        field<&T::claim>("claim"),
        field<&T::strategy>({.name = "do", .role = Role::strategy}),
        field<&T::duration>("duration"),
        field<&T::cooldown>("cooldown"),
        field<&T::timeout>("timeout"),
        field<&T::backoff>("backoff"),
        field<&T::max_tries>("max_tries"),
        field<&T::interruptible>("interruptible"),
        extras<T>,
    };
};

template <>
struct Table<model::Goal> {
    using T = model::Goal;
    static constexpr std::string_view noun = "a goal";
    /// Written even when empty, unless `perform` stands in its place.
    static constexpr Field<T> conditions{
        Key{"conditions"},
        field<&T::conditions>("conditions").read,
        [](const T& goal, const Key& key) {
            const bool replaced = goal.conditions.empty() && !goal.perform.empty();
            return replaced ? std::nullopt : std::optional(encode(goal.conditions, key));
        },
        shape_of<decltype(T::conditions)>,
    };
    static constexpr std::array fields{
        required<&T::name>("name"), description<T>, field<&T::priority>("priority"),
        field<&T::when>("when"),    conditions,     field<&T::perform>("perform"),
        field<&T::hold>("hold"),    extras<T>,
    };

    /// The model cannot tell a goal that lacks both keys from one whose `conditions` are empty.
    static void check(Reader& reader, const Node& node, const T& goal) {
        if (!goal.conditions.empty() || !goal.perform.empty() || reader.tree().find(node, "conditions") != nullptr) {
            return;
        }
        const Reader::Inside inside(reader, "conditions");
        reader.error(node, "a goal needs `conditions` to meet, or an action in `perform`; add one of the two");
    }
};

template <>
struct Table<model::PartState> {
    using T = model::PartState;
    static constexpr std::string_view noun = "a part's state";
    static constexpr std::array fields{
        required<&T::name>("name"), description<T>, field<&T::above>("above"), field<&T::enables>("enables"),
        field<&T::stats>("stats"),  extras<T>,
    };
};

template <>
struct Table<model::Part> {
    using T = model::Part;
    static constexpr std::string_view noun = "a part";
    static constexpr std::array fields{
        required<&T::name>("name"),
        description<T>,
        field<&T::kind>("kind"),
        field<&T::health>("health"),
        required<&T::states>("states"),
        field<&T::facts>(facts_key),
        field<&T::actions>(actions_key),
        field<&T::goals>("goals"),
        extras<T>,
    };
};

template <>
struct Table<model::Slot> {
    using T = model::Slot;
    static constexpr std::string_view noun = "a slot";
    static constexpr std::array fields{
        required<&T::name>("name"), description<T>, field<&T::part>("part"), field<&T::accepts>("accepts"), extras<T>,
    };
};

template <>
struct Table<model::Agent> {
    using T = model::Agent;
    static constexpr std::string_view noun = "an agent";
    static constexpr std::array fields{
        required<&T::name>("name"),
        description<T>,
        field<&T::slots>("slots"),
        field<&T::stats>("stats"),
        field<&T::actions>("actions"),
        field<&T::goals>("goals"),
        field<&T::idle>({.name = "idle", .role = Role::strategy}),
        field<&T::controller>({.name = "controller", .role = Role::controller}),
        field<&T::body>({.name = "body", .role = Role::body}),
        field<&T::commitment>("commitment"),
        field<&T::travel_cost>("travel_cost"),
        field<&T::wait_cost>("wait_cost"),
        extras<T>,
    };
};

}  // namespace ploy::json::detail
