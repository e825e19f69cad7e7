#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ploy/model/value.hpp"

namespace ploy {

/// Where in a file a component can stand.
enum class Role { strategy, sense, target, controller, body, object };

namespace model {

/// What the text of a key means. For an object whose keys the author chooses, it is what those keys mean.
enum class Refers : std::uint8_t {
    nothing,
    /// It gives the name by which the rest of the file refers to something.
    definition,
    expression,
    condition,
    effect,
    fact,
    /// One of the values of the enum that it stands beside.
    value,
    stat,
    // Actions and goals that the agent has, by names such as `walk` or `left_arm.fire`.
    action,
    goal,
    action_or_goal,
    // Those at the top of the file.
    shared_action,
    shared_goal,
    shared_action_or_goal,
    /// One of those of the part that holds the key.
    own_action_or_goal,
    slot,
    part,
    part_kind,
    agent,
    scene,
    spawn,
    thing_type,
    thing,
    /// The `name` of one of a scene's objects.
    object,
    value_list,
};

/// Keys of one object that go together.
enum class KeyGroup : std::uint8_t {
    none,
    /// For a check about a plan.
    plan,
    /// For a check about a scene.
    scene,
    /// What an assertion asserts. It has exactly one of these.
    subject,
};

/// The numbers that a key allows.
struct Range {
    std::optional<double> min;
    std::optional<double> max;
    bool excludes_min = false;
    bool excludes_max = false;

    [[nodiscard]] bool is_limited() const { return min || max; }
    /// False for a number that is not finite.
    [[nodiscard]] bool contains(double number) const;
    /// Such as "0 or more" or "from 0 to below 1".
    [[nodiscard]] std::string words() const;
};

inline constexpr Range zero_or_more{.min = 0};
inline constexpr Range one_or_more{.min = 1};
inline constexpr Range above_zero{.min = 0, .excludes_min = true};

struct Shape;

/// One row of the table of keys. The `list_keys` under each struct of the model gives its rows, in the order in which
/// a file is written. Reading, writing, the schema, validation, renaming, recordings, the editor's forms and the
/// tables in docs/format.md all follow them.
struct Key {
    /// For forms. Left empty, it is the key's name in words.
    std::string_view label;
    std::string_view unit;
    Range range;
    /// The message for a number out of range, where the usual one would help less.
    std::string_view range_message;
    /// What applies when the key is left out.
    Value fallback;
    /// The same in words, where no value says it: "one tick".
    std::string_view unset;
    Refers refers = Refers::nothing;
    /// For an object whose keys the author chooses, what its values mean.
    Refers values = Refers::nothing;
    /// For a component.
    Role role = Role::object;
    KeyGroup group = KeyGroup::none;
    /// It must be in the file, and is written even when empty.
    bool required = false;
    /// The key of a list that makes this one required while that list is empty.
    std::string_view required_without;
    /// For a list of objects, the most that it may hold.
    std::size_t most = SIZE_MAX;

    // `add` fills these in.
    std::string_view name;
    std::string_view help;
    const Shape* shape = nullptr;
    /// Of the member in its struct, in bytes.
    std::size_t offset = 0;
};

}  // namespace model
}  // namespace ploy
