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
    std::optional<std::string> agent;
    std::optional<Coordinates> position;
    std::optional<Coordinates> velocity;
    std::optional<double> heading;
    std::optional<std::string> team;
    std::optional<int> count;
    std::optional<double> spread;
    std::optional<std::int64_t> tick;
    std::vector<Assignment> set;
    Notes notes;
    bool operator==(const Spawn&) const = default;
};

void list_keys(auto& keys, const Spawn& it) {
    keys.noun("a spawn");
    keys.name(it.name, "What events and checks call it.");
    keys.notes(it.notes);
    keys.add("agent", it.agent, "Which of the file's agents to make.", {.unset = "the first", .refers = Refers::agent});
    keys.add("team", it.team, "Agents of different teams are enemies.", {.unset = "a team of its own"});
    keys.add("position", it.position, "Where it starts.");
    keys.add("velocity", it.velocity, "How it is moving when it starts.");
    keys.add("heading", it.heading, "The way it faces, anticlockwise from +x.", {.unit = "°", .fallback = 0});
    keys.add("count", it.count, "Makes a group, whose members are named `fish#1`, `fish#2` and so on.",
             {.range = zero_or_more, .fallback = 1});
    keys.add("spread", it.spread, "How far from the position a group is scattered, clear of obstacles.",
             {.unit = "units", .range = zero_or_more, .unset = "2 × `radius` × √`count`, or 0 for one agent"});
    keys.add("tick", it.tick, "When it enters the scene.",
             {.label = "Joins at tick", .range = zero_or_more, .fallback = 0});
    keys.add("set", it.set, "Facts and part states that differ from the usual start.",
             {.label = "Starting facts", .refers = Refers::fact, .values = Refers::value});
}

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
    std::string agent;
    std::vector<Assignment> set;
    std::vector<Damage> damage;
    std::vector<Damage> repair;
    std::vector<std::string> detach;
    std::vector<Fitting> fit;
    std::vector<std::string> add;
    std::vector<std::string> remove;
    std::vector<std::string> enable;
    std::vector<std::string> disable;
    std::vector<Weight> reweight;
    std::optional<std::string> request;
    std::optional<Coordinates> teleport;
    std::optional<bool> leave;
    Notes notes;
    bool operator==(const SceneEvent&) const = default;
};

void list_keys(auto& keys, const SceneEvent& it) {
    keys.noun("an event");
    keys.add("tick", it.tick, "When it happens. A second is usually 60 ticks.",
             {.range = zero_or_more, .required = true});
    keys.notes(it.notes);
    keys.add("agent", it.agent, "Who it happens to: every agent of this spawn.",
             {.label = "Spawn", .refers = Refers::spawn, .required = true});
    keys.add("detach", it.detach, "Slots that it empties.", {.refers = Refers::slot});
    keys.add("fit", it.fit, "A fresh part for each slot. Facts that still exist keep their values.",
             {.refers = Refers::slot, .values = Refers::part});
    keys.add("add", it.add, "The file's own actions and goals that the agent gains.",
             {.label = "Gain", .refers = Refers::shared_action_or_goal});
    keys.add("remove", it.remove, "The file's own actions and goals that the agent loses.",
             {.label = "Lose", .refers = Refers::shared_action_or_goal});
    keys.add("set", it.set, "Facts and part states that it writes.", {.refers = Refers::fact, .values = Refers::value});
    keys.add("damage", it.damage, "Health taken from the part in each slot.",
             {.unit = "health", .range = zero_or_more, .refers = Refers::slot});
    keys.add("repair", it.repair, "Health given back to the part in each slot.",
             {.unit = "health", .range = zero_or_more, .refers = Refers::slot});
    keys.add("enable", it.enable, "Actions and goals that it switches on.", {.refers = Refers::action_or_goal});
    keys.add("disable", it.disable, "Actions and goals that it switches off.", {.refers = Refers::action_or_goal});
    keys.add("reweight", it.reweight,
             "What each action's cost or goal's priority is multiplied by, in place of any earlier factor.",
             {.unit = "×", .range = zero_or_more, .refers = Refers::action_or_goal});
    keys.add("request", it.request, "An action, as if a player had asked for it under the `player` controller.",
             {.unset = "none", .refers = Refers::action});
    keys.add("teleport", it.teleport, "Where the agent is put, at rest.");
    keys.add("leave", it.leave, "The agent leaves the scene.", {.fallback = false});
}

struct Scene {
    std::string name;
    std::optional<double> tick_rate;
    std::optional<double> duration;
    std::optional<int> dimensions;
    std::vector<Spawn> spawns;
    std::vector<Component> objects;
    std::vector<SceneEvent> events;
    Notes notes;
    bool operator==(const Scene&) const = default;
};

void list_keys(auto& keys, const Scene& it) {
    keys.noun("a scene");
    keys.name(it.name, "What checks and the command call it.");
    keys.notes(it.notes);
    keys.add("tick_rate", it.tick_rate, "Steps of the simulation in a second.",
             {.unit = "Hz", .range = above_zero, .fallback = 60});
    keys.add("duration", it.duration, "How long it runs.",
             {.unit = "s", .range = zero_or_more, .unset = "30, or 10 past the last event or spawn if later"});
    keys.add("dimensions", it.dimensions,
             "Left out, it is 3 if a spawn has three coordinates or a parameter holds a point off the plane.",
             {.range = {.min = 2, .max = 3}, .range_message = "a scene has 2 or 3 dimensions; use one of those"});
    keys.add("spawns", it.spawns, "The agents in it, alone or in groups.");
    keys.add("objects", it.objects, "Walls, obstacles and things to go to.", {.role = Role::object});
    keys.add("events", it.events, "Changes to its agents at set times.");
}

}  // namespace ploy::model
