#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ploy/core/diagnostic.hpp"
#include "ploy/model/behaviour.hpp"
#include "ploy/search/expression.hpp"
#include "ploy/search/ids.hpp"

// What a Domain holds. Names are in full (`left_arm.fire`), and each `path` leads to the item in its document.
namespace ploy {

enum class FactKind {
    /// Declared in the file, and held in a State.
    stored,
    /// A slot's state, held in a State.
    slot,
    /// Worked out from a formula.
    derived,
    /// Worked out from the agent's base value and its parts' states.
    stat,
};

struct FactInfo {
    std::string name;
    FactKind kind = FactKind::stored;
    model::FactType type = model::FactType::boolean;
    model::FactSource source = model::FactSource::agent;
    std::vector<std::string> values;
    /// The range of a stored value, with a bool as 0 or 1 and an enum as a position. Infinite where open.
    double min = 0;
    double max = 1;
    /// Gives the fact's value, whatever its kind.
    Expression value;
    std::optional<model::Component> sense;
    /// The slot that it is, or whose part brings it.
    SlotId slot;
    model::Notes notes;
    Path path;

    [[nodiscard]] bool writable() const { return kind == FactKind::stored || kind == FactKind::slot; }
};

struct EffectInfo {
    FactId fact;
    /// The fact's new value, from the state before the action. Its text is the whole effect.
    Expression value;
};

/// What is compiled, or read on every tick. `Domain::written` has every other key.
struct ActionInfo {
    std::string name;
    /// The slot whose part brings it, if any.
    SlotId slot;
    /// True where its part's state enables it; always true for the agent's own actions.
    Expression enabled;
    std::vector<Expression> preconditions;
    /// The `while` conditions.
    std::vector<Expression> sustain;
    std::vector<EffectInfo> effects;
    Expression cost;
    TargetId target;
    bool claim = false;
    std::optional<model::Component> strategy;
    std::optional<double> duration;  ///< Seconds.
    double cooldown = 0;             ///< Seconds.
    std::optional<double> timeout;   ///< Seconds.
    std::optional<int> max_tries;
    bool interruptible = true;
    model::Notes notes;
    Path path;
};

struct GoalInfo {
    std::string name;
    SlotId slot;
    /// True where its part's state enables it; always true for the agent's own goals.
    Expression enabled;
    std::vector<Expression> when;
    std::vector<Expression> conditions;
    /// The actions that can end its plan, of those that this agent has.
    std::vector<ActionId> perform;
    /// It is a `perform` goal, and so is never met.
    bool endless = false;
    Expression priority;
    bool hold = false;
    model::Notes notes;
    Path path;
};

struct SlotInfo {
    std::string name;
    /// The enum fact that holds its state.
    FactId fact;
    /// Nothing for an empty slot, whose one state is `empty`.
    std::optional<std::string> part;
    double health = 100;
    /// For each state, its `above`.
    std::vector<std::optional<double>> above;
    Path path;
};

/// A place where actions happen. Actions whose targets are written alike share one.
struct TargetInfo {
    model::Component component;
    /// The slot that `self` means in its parameters.
    SlotId slot;
};

}  // namespace ploy
