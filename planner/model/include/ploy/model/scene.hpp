#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ploy/model/behaviour.hpp"

namespace ploy::model {

/// Two or three numbers.
using Coordinates = std::vector<double>;

struct Spawn {
    std::string name;
    /// Left out, the file's first agent.
    std::optional<std::string> agent;
    std::optional<Coordinates> position;
    std::optional<Coordinates> velocity;
    /// Degrees anticlockwise from +x.
    std::optional<double> heading;
    /// Agents of different teams are enemies. Left out, the spawn is a team of its own.
    std::optional<std::string> team;
    /// Makes a group, scattered within `spread` of `position`.
    std::optional<int> count;
    std::optional<double> spread;
    /// The tick on which it joins the scene. Defaults to 0.
    std::optional<std::int64_t> tick;
    std::vector<Assignment> set;
    Notes notes;
    bool operator==(const Spawn&) const = default;
};

/// Health taken from the part in one slot. In a file, one member of an object.
struct Damage {
    std::string slot;
    double amount = 0;
    bool operator==(const Damage&) const = default;
};

/// The part that goes into one slot. In a file, one member of an object.
struct Fitting {
    std::string slot;
    std::string part;
    bool operator==(const Fitting&) const = default;
};

/// What an action's cost or a goal's priority is multiplied by. In a file, one member of an object.
struct Weight {
    std::string name;
    double scale = 1;
    bool operator==(const Weight&) const = default;
};

/// Changes to one spawn's agents. Those to its build (`detach`, `fit`, `add`, `remove`) are made first.
struct SceneEvent {
    std::int64_t tick = 0;
    /// The name of a spawn.
    std::string agent;
    std::vector<Assignment> set;
    std::vector<Damage> damage;
    /// Health given back.
    std::vector<Damage> repair;
    /// Slots to empty.
    std::vector<std::string> detach;
    std::vector<Fitting> fit;
    /// Top-level actions and goals that the agent gains or loses.
    std::vector<std::string> add;
    std::vector<std::string> remove;
    /// Actions and goals of the agent's.
    std::vector<std::string> enable;
    std::vector<std::string> disable;
    std::vector<Weight> reweight;
    /// An action, as if a player had asked for it.
    std::optional<std::string> request;
    std::optional<Coordinates> teleport;
    /// The agent leaves the scene.
    std::optional<bool> leave;
    Notes notes;
    bool operator==(const SceneEvent&) const = default;
};

struct Scene {
    std::string name;
    /// Ticks a second. Defaults to 60.
    std::optional<double> tick_rate;
    /// Seconds to run for when nothing else says.
    std::optional<double> duration;
    /// 2 or 3. Defaults to 3 if any spawn has three coordinates.
    std::optional<int> dimensions;
    std::vector<Spawn> spawns;
    /// Walls, obstacles, and things to walk to.
    std::vector<Component> objects;
    std::vector<SceneEvent> events;
    Notes notes;
    bool operator==(const Scene&) const = default;
};

}  // namespace ploy::model
