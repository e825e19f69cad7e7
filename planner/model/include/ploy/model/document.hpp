#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/behaviour.hpp"

namespace ploy::model {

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
    std::optional<std::string> route;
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
    keys.add("route", it.route, "The scene's `route` that it patrols.", {.unset = "none", .refers = Refers::object});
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

struct SceneThing {
    std::string name;
    std::string type;
    std::optional<Coordinates> position;
    std::vector<Assignment> set;
    std::optional<int> count;
    std::optional<double> spread;
    std::optional<std::int64_t> tick;
    Notes notes;
    std::vector<std::string> opens;
    bool operator==(const SceneThing&) const = default;
};

void list_keys(auto& keys, const SceneThing& it) {
    keys.noun("a thing");
    keys.name(it.name, "What plans, events and checks call it.");
    keys.notes(it.notes);
    keys.add("type", it.type, "Which of the file's thing types it is.",
             {.refers = Refers::thing_type, .required = true});
    keys.add("position", it.position, "Where it is.");
    keys.add("count", it.count, "Makes a group, whose members are named `tree#1`, `tree#2` and so on.",
             {.range = {.min = 0, .max = limits::things}, .fallback = 1});
    keys.add("spread", it.spread, "How far from the position a group is scattered, the same way in every run.",
             {.unit = "units", .range = zero_or_more, .unset = "3 × √`count`, or 0 for one thing"});
    keys.add("tick", it.tick, "When it appears.", {.label = "Appears at tick", .range = zero_or_more, .fallback = 0});
    keys.add("opens", it.opens, "Named objects that are out of the scene while its bool fact `open` is true.",
             {.label = "Is the door of", .refers = Refers::object});
    keys.add("set", it.set, "Its facts that differ from the usual start.",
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

/// A sound that no agent has made, such as that of a thrown stone.
struct SceneNoise {
    Coordinates position;
    double loudness = 0;
    std::optional<std::string> tag;
    Notes notes;
    bool operator==(const SceneNoise&) const = default;
};

void list_keys(auto& keys, const SceneNoise& it) {
    keys.noun("a noise");
    keys.notes(it.notes);
    keys.add("position", it.position, "Where it is made.", {.required = true});
    keys.add("loudness", it.loudness, "How far away it can be heard in the open.",
             {.unit = "units", .range = zero_or_more, .required = true});
    keys.add("tag", it.tag, "What senses and targets find it by.", {.unset = "none"});
}

/// Changes to one spawn's agents, to a thing, or to the scene's objects. Those to an agent's build (`detach`, `fit`,
/// `add`, `remove`) are made first.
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
    std::optional<std::string> thing;
    std::vector<std::string> add_objects;
    std::vector<std::string> remove_objects;
    std::optional<SceneNoise> noise;
    bool operator==(const SceneEvent&) const = default;
};

void list_keys(auto& keys, const SceneEvent& it) {
    keys.noun("an event");
    keys.add("tick", it.tick, "When it happens. A second is usually 60 ticks.",
             {.range = zero_or_more, .required = true});
    keys.notes(it.notes);
    keys.add("agent", it.agent, "Who it happens to: every agent of this spawn.",
             {.label = "Spawn", .refers = Refers::spawn});
    keys.add("thing", it.thing, "In place of a spawn: the thing that `set`, `teleport` and `leave` are about.",
             {.unset = "none", .refers = Refers::thing});
    keys.add("add_objects", it.add_objects, "Named objects that it puts in the scene, as when a door shuts.",
             {.label = "Add objects", .refers = Refers::object});
    keys.add("remove_objects", it.remove_objects, "Named objects that it takes away, as when a door opens.",
             {.label = "Remove objects", .refers = Refers::object});
    keys.add("noise", it.noise, "A sound that it makes.", {.unset = "none"});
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
    std::vector<SceneThing> things;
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
    keys.add("things", it.things, "What offers them actions and goals.", {.most = limits::things});
    keys.add("objects", it.objects, "Walls, obstacles and places to go to.", {.role = Role::object});
    keys.add("events", it.events, "Changes at set times.");
}

}  // namespace ploy::model

namespace ploy {

enum class PlanStatus {
    /// A cheapest plan.
    found,
    /// It is proved that there is none.
    no_plan,
    /// The budget ran out before any plan was found.
    out_of_budget,
    /// A plan that works, which the budget could not prove cheapest.
    approximate,
};
constexpr std::array<std::string_view, 4> choice_names(PlanStatus /*type*/) {
    return {"found", "no_plan", "out_of_budget", "approximate"};
}

/// The name that files and the command use.
[[nodiscard]] std::string_view to_string(PlanStatus status);

namespace model {

struct Expectation {
    std::optional<PlanStatus> status;
    std::optional<double> cost;
    std::optional<std::string> goal;
    std::optional<std::vector<std::string>> steps;
    Notes notes;
    bool operator==(const Expectation&) const = default;
};

void list_keys(auto& keys, const Expectation& it) {
    keys.noun("a check's `expect`");
    keys.notes(it.notes);
    keys.add("status", it.status, "Whether there is a plan. Left out, `found` and `approximate` both pass.",
             {.unset = "a plan"});
    keys.add("goal", it.goal, "The goal that the agent chooses.", {.unset = "any", .refers = Refers::goal});
    keys.add("cost", it.cost, "What the plan costs, to six digits.", {.unset = "any"});
    keys.add("steps", it.steps, "The plan, in order. Any one of the cheapest plans passes.",
             {.unset = "any", .refers = Refers::action});
}

/// Something that one spawn's agents must do in a scene, or must not.
struct Assertion {
    enum class When { sometime, always, never, at_end };
    enum class Status { without_plan, destroyed, winner };

    std::string agent;
    std::optional<When> when;

    // What is asserted: exactly one of these.
    std::optional<std::string> starts;
    std::optional<std::string> finishes;
    std::optional<std::string> fails;
    std::optional<std::string> pursues;
    std::optional<std::vector<std::string>> plans;
    std::optional<std::string> holds;
    std::optional<Status> is;
    std::optional<std::string> near_to;
    std::optional<Coordinates> at;

    std::optional<double> distance;
    std::optional<double> after;
    std::optional<double> before;
    std::optional<int> at_least;
    Notes notes;
    bool operator==(const Assertion&) const = default;
};

void list_keys(auto& keys, const Assertion& it) {
    constexpr KeyGroup subject = KeyGroup::subject;
    keys.noun("an assertion");
    keys.add("agent", it.agent, "Whom it is about: a spawn, or one member of a group, such as `fish#3`.",
             {.label = "Spawn", .refers = Refers::spawn, .required = true});
    keys.notes(it.notes);
    keys.add("when", it.when, "It must be true on some tick, on every tick, on none, or on the last.",
             {.fallback = "sometime"});
    keys.add("starts", it.starts, "It starts this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("finishes", it.finishes, "It finishes this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("fails", it.fails, "It fails at this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("pursues", it.pursues, "It works on this goal.",
             {.label = "Goal", .refers = Refers::goal, .group = subject});
    keys.add("plans", it.plans, "Exactly these steps remain of its plan, the running one included.",
             {.label = "Steps", .refers = Refers::action, .group = subject});
    keys.add("holds", it.holds, "Its facts or its parts' states meet this, such as `legs == broken`.",
             {.label = "Condition", .refers = Refers::condition, .group = subject});
    keys.add("is", it.is, "It has nothing to do, has been destroyed, or is of the one team left.", {.group = subject});
    keys.add("near_to", it.near_to, "It is within `distance` of another agent of this spawn.",
             {.label = "Near", .refers = Refers::spawn, .group = subject});
    keys.add("at", it.at, "It is within `distance` of this point.", {.label = "Place", .group = subject});
    keys.add("distance", it.distance, "For `near_to` and `at`, from centre to centre.",
             {.label = "Within", .unit = "units", .range = zero_or_more, .fallback = 1});
    keys.add("after", it.after, "Only the time from here on counts.",
             {.unit = "s", .range = zero_or_more, .fallback = 0});
    keys.add("before", it.before, "Only the time up to here counts.",
             {.unit = "s", .range = zero_or_more, .unset = "the scene's end"});
    keys.add("at_least", it.at_least, "For a group, how many members it must be true of, each judged by itself.",
             {.range = one_or_more,
              .range_message = "`at_least` must be 1 or more, or the assertion could never fail",
              .unset = "all"});
}

constexpr std::array<std::string_view, 4> choice_names(Assertion::When /*type*/) {
    return {"sometime", "always", "never", "at_end"};
}
constexpr std::array<std::string_view, 3> choice_names(Assertion::Status /*type*/) {
    return {"without_plan", "destroyed", "winner"};
}

/// About a plan or, where it names a `scene`, about what happens there.
struct Check {
    std::string name;
    std::optional<std::string> agent;
    std::optional<std::string> goal;
    std::vector<Assignment> set;
    std::optional<Expectation> expect;

    std::optional<std::string> scene;
    std::optional<std::int64_t> seed;
    std::optional<int> runs;
    std::vector<SceneEvent> events;
    std::vector<Assertion> asserts;
    Notes notes;
    std::optional<std::string> in;
    std::optional<Coordinates> position;
    bool operator==(const Check&) const = default;
};

void list_keys(auto& keys, const Check& it) {
    constexpr KeyGroup plan = KeyGroup::plan;
    constexpr KeyGroup scene = KeyGroup::scene;
    keys.noun("a check");
    keys.name(it.name, "What reports call it.");
    keys.notes(it.notes);
    keys.add("agent", it.agent, "Whose plan is checked.",
             {.unset = "the first", .refers = Refers::agent, .group = plan});
    keys.add("in", it.in, "The scene among whose things and obstacles it plans, as they are at tick 0.",
             {.label = "Among", .unset = "no things", .refers = Refers::scene, .group = plan});
    keys.add("position", it.position, "Where the agent stands.", {.unset = "the origin", .group = plan});
    keys.add("goal", it.goal, "The goal to plan for.",
             {.unset = "its own choice", .refers = Refers::goal, .group = plan});
    keys.add("set", it.set, "Facts and part states that differ from the usual start.",
             {.label = "Situation", .refers = Refers::fact, .values = Refers::value, .group = plan});
    keys.add("expect", it.expect, "What the plan must be.", {.group = plan});
    keys.add("scene", it.scene, "With a scene, the check is about what happens there. Without one, it is about a plan.",
             {.unset = "none: about a plan", .refers = Refers::scene});
    keys.add("seed", it.seed, "The first seed that is tried.", {.range = zero_or_more, .fallback = 0, .group = scene});
    keys.add("runs", it.runs, "How many seeds are tried, counting up. All must pass.",
             {.range = {.min = 1, .max = 1000}, .fallback = 1, .group = scene});
    keys.add("events", it.events, "They happen in this check only, after the scene's own of the same tick.",
             {.group = scene});
    keys.add("asserts", it.asserts, "What must happen, or must not. It needs at least one.", {.group = scene});
}

}  // namespace model
}  // namespace ploy

namespace ploy::model {

/// The `ploy` key of the files that this library writes.
inline constexpr int format_version = 1;

/// One Ploy file. It can hold mistakes of meaning, which `validate` finds.
struct Document {
    std::optional<std::string> schema;
    std::string name;
    std::vector<std::string> include;
    std::vector<Fact> facts;
    std::vector<Action> actions;
    std::vector<Goal> goals;
    std::vector<Part> parts;
    std::vector<Agent> agents;
    std::vector<Scene> scenes;
    std::vector<Check> checks;
    std::optional<Value> editor;
    Notes notes;
    std::vector<ThingType> thing_types;
    std::vector<ValueList> lists;
    std::vector<Curve> curves;
    bool operator==(const Document&) const = default;
};

void list_keys(auto& keys, const Document& it) {
    keys.noun("a Ploy file");
    keys.add("$schema", it.schema, "A JSON Schema for text editors to check the file by.", {.label = "Schema"});
    keys.version();
    keys.add("name", it.name, "What to call this file.");
    keys.notes(it.notes);
    keys.add("include", it.include,
             "Files whose behaviour this one uses, by paths from its own folder. Scenes and checks stay behind.",
             {.label = "Includes"});
    keys.add("lists", it.lists, "The values that families are written out for.");
    keys.add("curves", it.curves, "Response curves, which expressions call as functions.");
    keys.add("facts", it.facts, "What every agent knows.", {.most = limits::facts_per_agent});
    keys.add("actions", it.actions, "What agents can do.", {.most = limits::actions_per_agent});
    keys.add("goals", it.goals, "What agents want.");
    keys.add("parts", it.parts, "What agents can be fitted with.");
    keys.add("thing_types", it.thing_types, "What agents can find around them, and use.", {.label = "Thing types"});
    keys.add("agents", it.agents, "The kinds of robot or creature.");
    keys.add("scenes", it.scenes, "Places in which to run them.");
    keys.add("checks", it.checks, "What they must plan, or what must happen.");
    keys.add("editor", it.editor, "What the editor remembers. It has no effect on behaviour.");
}

}  // namespace ploy::model
