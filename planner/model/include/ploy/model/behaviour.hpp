#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ploy/model/value.hpp"

/// What an author wrote, as plain values. An empty optional is a key that the author left out.
namespace ploy::model {

/// What any object may carry.
struct Notes {
    std::string description;
    /// The game's own data, kept as it is.
    std::optional<Value> extras;
    bool operator==(const Notes&) const = default;
};

/// A number, or the text of an expression that gives one.
using Quantity = std::variant<double, std::string>;
/// A fact's value: a bool, a number, or the name of an enum's value.
using Literal = std::variant<bool, double, std::string>;
/// As an expression would write it.
[[nodiscard]] std::string to_text(const Literal& value);

/// A use of something that the registry describes: a strategy, a sense, a target, an object in a scene.
/// In a file it is one object, whose `strategy` (for a strategy) or `kind` is `kind` here.
struct Component {
    std::string kind;
    /// An object of every other key, `description` and `extras` included.
    Value parameters;
    bool operator==(const Component&) const = default;
};

enum class FactType { boolean, enumeration, integer, real };
/// Who writes a fact at run time.
enum class FactSource { agent, sense, game };

struct Fact {
    std::string name;
    FactType type = FactType::boolean;
    std::vector<std::string> values;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<Literal> initial;
    std::optional<std::string> formula;
    /// Defaults to `sense` for a fact that has one, else to `agent`.
    std::optional<FactSource> source;
    std::optional<Component> sense;
    Notes notes;
    bool operator==(const Fact&) const = default;
};

struct Action {
    std::string name;
    std::optional<Quantity> cost;
    std::vector<std::string> preconditions;
    /// `while` in a file.
    std::vector<std::string> sustain;
    std::vector<std::string> effects;
    /// Where the action happens. Travel there is part of a plan's cost.
    std::optional<Component> target;
    /// Keeps other agents from choosing the same target.
    std::optional<bool> claim;
    /// `do` in a file.
    std::optional<Component> strategy;
    std::optional<double> duration;  ///< Seconds.
    std::optional<double> cooldown;  ///< Seconds.
    std::optional<double> timeout;   ///< Seconds.
    /// Seconds for which an agent avoids the action after it first fails.
    std::optional<double> backoff;
    /// How often in a row it may finish without its predicted effects before that counts as a failure.
    std::optional<int> max_tries;
    std::optional<bool> interruptible;
    Notes notes;
    bool operator==(const Action&) const = default;
};

struct Goal {
    std::string name;
    std::optional<Quantity> priority;
    std::vector<std::string> when;
    std::vector<std::string> conditions;
    std::vector<std::string> perform;
    std::optional<bool> hold;
    Notes notes;
    bool operator==(const Goal&) const = default;
};

struct Stat {
    std::string name;
    double value = 0;
    bool operator==(const Stat&) const = default;
};

struct PartState {
    std::string name;
    /// A fraction of the part's health, from 0 up to but not including 1.
    std::optional<double> above;
    std::vector<std::string> enables;
    std::vector<Stat> stats;
    Notes notes;
    bool operator==(const PartState&) const = default;
};

struct Part {
    std::string name;
    /// What sort of part this is, such as `arm`, for slots that accept only some.
    std::optional<std::string> kind;
    std::optional<double> health;
    std::vector<PartState> states;
    std::vector<Fact> facts;
    std::vector<Action> actions;
    std::vector<Goal> goals;
    Notes notes;
    bool operator==(const Part&) const = default;
};

struct Slot {
    std::string name;
    /// Left out for an empty slot.
    std::optional<std::string> part;
    /// The kinds of part that fit. An empty list accepts all.
    std::vector<std::string> accepts;
    Notes notes;
    bool operator==(const Slot&) const = default;
};

struct Agent {
    std::string name;
    std::vector<Slot> slots;
    std::vector<Stat> stats;
    /// The top-level actions and goals that it has. Left out, it has them all.
    std::optional<std::vector<std::string>> actions;
    std::optional<std::vector<std::string>> goals;
    std::optional<Component> idle;
    /// What decides which action runs. Left out, the planner does.
    std::optional<Component> controller;
    /// What the agent is made of besides its parts, such as a chain.
    std::vector<Component> body;
    /// How far another goal's priority must exceed the current one's to take over.
    std::optional<double> commitment;
    /// The cost of one unit of distance between targets. Defaults to 1.
    std::optional<Quantity> travel_cost;
    /// The cost of one second of waiting for an action to cool. Defaults to 1.
    std::optional<double> wait_cost;
    Notes notes;
    bool operator==(const Agent&) const = default;
};

/// One member of a `set`.
struct Assignment {
    std::string fact;
    Literal value;
    bool operator==(const Assignment&) const = default;
};

}  // namespace ploy::model
