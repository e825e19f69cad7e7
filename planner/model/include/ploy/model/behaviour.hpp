#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ploy/core/basics.hpp"
#include "ploy/model/key.hpp"
#include "ploy/model/value.hpp"

/// What an author wrote, as plain values. An empty optional is a key that the author left out.
/// Under each struct, `list_keys` says what each member is called in a file and what it means: see `Key`.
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
constexpr std::array<std::string_view, 4> choice_names(FactType /*type*/) { return {"bool", "enum", "int", "float"}; }

[[nodiscard]] constexpr bool is_number(FactType type) { return type == FactType::integer || type == FactType::real; }

/// Who writes a fact at run time.
enum class FactSource { agent, sense, game };
constexpr std::array<std::string_view, 3> choice_names(FactSource /*type*/) { return {"agent", "sense", "game"}; }

/// Names that families of facts, actions and goals are written out for.
struct ValueList {
    std::string name;
    std::vector<std::string> values;
    Notes notes;
    bool operator==(const ValueList&) const = default;
};

void list_keys(auto& keys, const ValueList& it) {
    keys.noun("a list");
    keys.name(it.name, "The identifier that stands for each of its values in a family.");
    keys.notes(it.notes);
    keys.add("values", it.values, "The names in it.", {.refers = Refers::definition, .required = true});
}

/// Two or three numbers.
using Coordinates = std::vector<double>;

/// A response curve: a function of one number, which expressions call by its name.
struct Curve {
    std::string name;
    std::vector<Coordinates> points;
    std::optional<bool> smooth;
    Notes notes;
    bool operator==(const Curve&) const = default;
};

void list_keys(auto& keys, const Curve& it) {
    keys.noun("a curve");
    keys.name(it.name, "The identifier by which expressions call it, as in `urgency(hunger)`.");
    keys.notes(it.notes);
    keys.add("points", it.points,
             "Pairs of an input and its output, in rising order of input. It is level beyond them.",
             {.required = true});
    keys.add("smooth", it.smooth, "It bends smoothly through the points, and never overshoots them.",
             {.fallback = false});
}

struct Fact {
    std::string name;
    FactType type = FactType::boolean;
    std::vector<std::string> values;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<Literal> initial;
    std::optional<std::string> formula;
    std::optional<FactSource> source;
    std::optional<Component> sense;
    Notes notes;
    std::optional<std::string> each;
    std::optional<std::string> of;
    std::optional<bool> shared;
    bool operator==(const Fact&) const = default;
};

void list_keys(auto& keys, const Fact& it) {
    keys.noun("a fact");
    keys.name(it.name, "The identifier by which expressions use it.");
    keys.notes(it.notes);
    keys.add("type", it.type, "A bool is true or false, and an enum is one of a list of names.", {.required = true});
    keys.add("values", it.values, "For an enum, the names that it can hold.", {.refers = Refers::definition});
    keys.add("of", it.of, "For an enum, a list to take its values from.",
             {.label = "Values of", .unset = "its own", .refers = Refers::value_list});
    keys.add("each", it.each, "Makes a family: one fact for each value of this list, such as `held[log]`.",
             {.label = "For each", .unset = "only one", .refers = Refers::value_list});
    keys.add("min", it.min, "An action that would take it lower does not apply.", {.label = "Minimum"});
    keys.add("max", it.max, "An action that would take it higher does not apply.", {.label = "Maximum"});
    keys.add(
        "initial", it.initial,
        "Its value when an agent is made. Left out, it is false, the first value, or the allowed number nearest 0.",
        {.label = "Starts as", .refers = Refers::value});
    keys.add("formula", it.formula, "Works a bool or a number out from other facts, which makes it read-only.",
             {.refers = Refers::expression});
    keys.add("source", it.source,
             "Who changes it at run time. If that is a sense or the game, an effect only predicts.",
             {.label = "Written by", .unset = "its sense, or the agent"});
    keys.add("shared", it.shared, "All agents of one team have the same value, and any of them can change it.",
             {.label = "Shared by the team", .fallback = false});
    keys.add("sense", it.sense, "Reads the fact from the world on every tick.", {.role = Role::sense});
}

struct Action {
    std::string name;
    std::optional<Quantity> cost;
    std::vector<std::string> preconditions;
    std::vector<std::string> sustain;
    std::vector<std::string> effects;
    std::optional<Component> target;
    std::optional<bool> claim;
    std::optional<Component> strategy;
    std::optional<double> duration;
    std::optional<double> cooldown;
    std::optional<double> timeout;
    std::optional<double> backoff;
    std::optional<int> max_tries;
    std::optional<bool> interruptible;
    Notes notes;
    std::optional<bool> travel;
    std::optional<std::string> each;
    std::optional<std::vector<std::string>> uses;
    std::optional<Quantity> noise;
    std::optional<bool> tell;
    bool operator==(const Action&) const = default;
};

void list_keys(auto& keys, const Action& it) {
    keys.noun("an action");
    keys.name(it.name, "What plans and the game call it.");
    keys.notes(it.notes);
    keys.add("each", it.each, "Makes a family: one action for each value of this list, such as `take[log]`.",
             {.label = "For each", .unset = "only one", .refers = Refers::value_list});
    keys.add("cost", it.cost, "Never negative, and read from the state before it. The planner finds the cheapest plan.",
             {.fallback = 1, .refers = Refers::expression});
    keys.add("preconditions", it.preconditions, "All must hold for it to start.", {.refers = Refers::condition});
    keys.add("while", it.sustain, "It is cancelled as soon as one of these fails.", {.refers = Refers::condition});
    keys.add("effects", it.effects, "What changes, once, when it finishes or its strategy commits.",
             {.refers = Refers::effect});
    keys.add("target", it.target, "Where it happens. Travel there is part of a plan's cost.", {.role = Role::target});
    keys.add("travel", it.travel, "For a thing's action, whether the agent first goes to the thing.",
             {.label = "Go to the thing", .fallback = true});
    keys.add("claim", it.claim, "Reserves its target or its thing, and respects what other agents have reserved.",
             {.label = "Claim it", .unset = "only a thing that it goes to"});
    keys.add("do", it.strategy, "How the body carries it out. With none, it only takes time.",
             {.role = Role::strategy});
    keys.add("uses", it.uses,
             "The channels that it needs, such as `hands`, or `self` for a part's own. Travel adds `legs`.",
             {.label = "Channels", .unset = "the whole agent"});
    keys.add("noise", it.noise, "How far away it can be heard in the open, as its effects apply.",
             {.unit = "units", .unset = "silent", .refers = Refers::expression});
    keys.add("tell", it.tell, "As its effects apply, the agent tells its team what it remembers.",
             {.label = "Tell the team", .fallback = false});
    keys.add("duration", it.duration, "How long it runs, if no strategy ends it.",
             {.unit = "s", .range = zero_or_more, .unset = "one tick"});
    keys.add("cooldown", it.cooldown, "The wait before it can start again.",
             {.unit = "s", .range = zero_or_more, .fallback = 0});
    keys.add("timeout", it.timeout, "It fails if it runs for longer.", {.unit = "s", .range = above_zero});
    keys.add("backoff", it.backoff, "How long the agent avoids it, or the thing it failed at, after a first failure.",
             {.label = "Back-off", .unit = "s", .range = zero_or_more});
    keys.add("max_tries", it.max_tries,
             "It counts as failed once it has finished this often in a row without its predictions coming true.",
             {.label = "Most tries", .range = one_or_more});
    keys.add("interruptible", it.interruptible,
             "Whether a better plan may cut in once the agent has got there. On the way, one always may.",
             {.fallback = true});
}

struct Goal {
    std::string name;
    std::optional<Quantity> priority;
    std::vector<std::string> when;
    std::vector<std::string> conditions;
    std::vector<std::string> perform;
    std::optional<bool> hold;
    Notes notes;
    std::optional<std::string> each;
    std::optional<bool> until_met;
    std::optional<int> max_agents;
    bool operator==(const Goal&) const = default;
};

void list_keys(auto& keys, const Goal& it) {
    keys.noun("a goal");
    keys.name(it.name, "What checks and the game call it.");
    keys.notes(it.notes);
    keys.add("each", it.each, "Makes a family: one goal for each value of this list, such as `stock[log]`.",
             {.label = "For each", .unset = "only one", .refers = Refers::value_list});
    keys.add("priority", it.priority, "An agent takes the highest unmet goal that has a plan.",
             {.fallback = 1, .refers = Refers::expression});
    keys.add("when", it.when, "The agent ignores the goal unless all of these hold.",
             {.label = "Wanted when", .refers = Refers::condition});
    keys.add("until_met", it.until_met, "Once it is wanted, it stays so until it is met, whatever `when` says.",
             {.label = "Wanted until met", .fallback = false});
    keys.add("max_agents", it.max_agents, "At most so many of one team work on it: those for whom it is cheapest.",
             {.label = "Most agents", .range = one_or_more, .unset = "any number"});
    keys.add("conditions", it.conditions, "The goal is met where all of these hold.",
             {.refers = Refers::condition, .required_without = "perform"});
    keys.add("perform", it.perform, "In place of conditions: it is never met, and each plan ends with one of these.",
             {.label = "Or perform", .refers = Refers::action});
    keys.add("hold", it.hold, "While it is wanted and met, no lower goal's plan may undo it.", {.fallback = false});
}

struct Stat {
    std::string name;
    double value = 0;
    bool operator==(const Stat&) const = default;
};

struct PartState {
    std::string name;
    std::optional<double> above;
    std::vector<std::string> enables;
    std::vector<Stat> stats;
    Notes notes;
    bool operator==(const PartState&) const = default;
};

void list_keys(auto& keys, const PartState& it) {
    keys.noun("a part's state");
    keys.name(it.name, "The identifier that its slot holds in this state.");
    keys.notes(it.notes);
    keys.add("above", it.above, "The part is in this state while its share of health is higher.",
             {.range = {.min = 0, .max = 1, .excludes_max = true},
              .range_message = "`above` is a fraction of the part's health; use a number from 0 to below 1"});
    keys.add("enables", it.enables, "The part's actions and goals that work in this state.",
             {.refers = Refers::own_action_or_goal});
    keys.add("stats", it.stats, "Added to the agent's own while the part is in this state.", {.refers = Refers::stat});
}

struct Part {
    std::string name;
    std::optional<std::string> kind;
    std::optional<double> health;
    std::vector<PartState> states;
    std::vector<Fact> facts;
    std::vector<Action> actions;
    std::vector<Goal> goals;
    Notes notes;
    bool operator==(const Part&) const = default;
};

void list_keys(auto& keys, const Part& it) {
    keys.noun("a part");
    keys.name(it.name, "What slots call it.");
    keys.notes(it.notes);
    keys.add("kind", it.kind, "Such as arm, legs, head or body, for slots that accept only some parts.");
    keys.add("health", it.health, "Damage takes the part down through its states.",
             {.range = above_zero, .fallback = 100});
    keys.add("states", it.states, "What it can do as it is damaged, from the healthiest down.", {.required = true});
    keys.add("facts", it.facts, "Facts that it brings to the agent.", {.most = limits::facts_per_agent});
    keys.add("actions", it.actions, "Actions that it brings to the agent.", {.most = limits::actions_per_agent});
    keys.add("goals", it.goals, "Goals that it brings to the agent.");
}

struct ThingType {
    std::string name;
    std::optional<int> capacity;
    std::optional<double> within;
    std::vector<Fact> facts;
    std::vector<Action> actions;
    std::vector<Goal> goals;
    Notes notes;
    bool operator==(const ThingType&) const = default;
};

void list_keys(auto& keys, const ThingType& it) {
    keys.noun("a thing type");
    keys.name(it.name, "What things, `count` and the game call it.");
    keys.notes(it.notes);
    keys.add("capacity", it.capacity, "How many agents can work at one such thing at once.",
             {.range = one_or_more, .unset = "any number"});
    keys.add("within", it.within, "How near a simulated agent must be to work at it.",
             {.unit = "units", .range = zero_or_more, .unset = "as for a target"});
    keys.add("facts", it.facts, "Each thing has its own, which are `self.x` here.", {.most = limits::facts_per_agent});
    keys.add("actions", it.actions, "What agents can do to each thing.", {.most = limits::actions_per_agent});
    keys.add("goals", it.goals, "What agents want of each thing.");
}

struct Slot {
    std::string name;
    std::optional<std::string> part;
    std::vector<std::string> accepts;
    Notes notes;
    bool operator==(const Slot&) const = default;
};

void list_keys(auto& keys, const Slot& it) {
    keys.noun("a slot");
    keys.name(it.name, "The identifier by which expressions read its part's state.");
    keys.notes(it.notes);
    keys.add("part", it.part, "The part that is fitted here.", {.unset = "empty", .refers = Refers::part});
    keys.add("accepts", it.accepts, "The kinds of part that fit. With none listed, all do.",
             {.refers = Refers::part_kind});
}

/// Which of two goals of equal priority an agent takes.
enum class Ties { first, cheapest };
constexpr std::array<std::string_view, 2> choice_names(Ties /*type*/) { return {"first", "cheapest"}; }

struct Perception {
    std::vector<std::string> of;
    std::optional<Quantity> sight;
    std::optional<Quantity> hearing;
    std::optional<Quantity> decay;
    std::optional<Quantity> memory;
    Notes notes;
    bool operator==(const Perception&) const = default;
};

void list_keys(auto& keys, const Perception& it) {
    keys.noun("an agent's `perception`");
    keys.notes(it.notes);
    keys.add("of", it.of, "The types of thing that it knows of only as it last noticed them.",
             {.label = "Must notice", .refers = Refers::thing_type});
    keys.add("sight", it.sight, "The awareness that a second of clear view gives. At 1 it is certain.",
             {.unit = "1/s", .fallback = 2, .refers = Refers::expression});
    keys.add("hearing", it.hearing, "What the reach of every noise is multiplied by. At 0 it is deaf.",
             {.unit = "×", .fallback = 1, .refers = Refers::expression});
    keys.add("decay", it.decay, "The awareness that it loses in a second without a sign.",
             {.unit = "1/s", .fallback = 0.1, .refers = Refers::expression});
    keys.add("memory", it.memory, "How long its confidence in a last known place takes to fall to 0.",
             {.unit = "s", .fallback = 20, .refers = Refers::expression});
}

struct Agent {
    std::string name;
    std::vector<Slot> slots;
    std::vector<Stat> stats;
    std::optional<std::vector<std::string>> actions;
    std::optional<std::vector<std::string>> goals;
    std::optional<Component> idle;
    std::optional<Component> controller;
    std::vector<Component> body;
    std::optional<double> commitment;
    std::optional<Quantity> travel_cost;
    std::optional<double> wait_cost;
    Notes notes;
    std::optional<std::string> thing_type;
    std::optional<std::vector<std::string>> knows;
    std::optional<double> awareness;
    std::optional<Perception> perception;
    std::optional<Ties> ties;
    bool operator==(const Agent&) const = default;
};

void list_keys(auto& keys, const Agent& it) {
    keys.noun("an agent");
    keys.name(it.name, "What spawns, checks and the game call it.");
    keys.notes(it.notes);
    keys.add("slots", it.slots, "The places where its parts are fitted.");
    keys.add("stats", it.stats, "Read-only numbers, such as `max_speed`. Its parts' stats are added to these.",
             {.label = "Base stats", .refers = Refers::stat});
    keys.add("actions", it.actions, "Which of the file's own actions it has.",
             {.unset = "all", .refers = Refers::shared_action});
    keys.add("goals", it.goals, "Which of the file's own goals it has.",
             {.unset = "all", .refers = Refers::shared_goal});
    keys.add("knows", it.knows, "The types of thing that it knows of.",
             {.label = "Knows of", .unset = "all", .refers = Refers::thing_type});
    keys.add("awareness", it.awareness, "It knows only of things this near, and of those in its plan.",
             {.unit = "units", .range = zero_or_more, .unset = "any distance"});
    keys.add("perception", it.perception, "Gives it a memory of what it has seen and heard.", {.unset = "none"});
    keys.add("is", it.thing_type, "The type of thing that it is to others. Facts of the same name are kept equal.",
             {.label = "To others it is", .unset = "no thing", .refers = Refers::thing_type});
    keys.add("idle", it.idle, "What it does whenever it has no plan.", {.label = "When idle", .role = Role::strategy});
    keys.add("controller", it.controller, "What decides which action runs.",
             {.unset = "planner", .role = Role::controller});
    keys.add("body", it.body, "What it is made of besides its parts, such as a chain.", {.role = Role::body});
    keys.add("commitment", it.commitment, "How far another goal must outrank the current one to take over.",
             {.range = zero_or_more, .fallback = 0});
    keys.add("ties", it.ties, "Of goals with equal priority, it takes the first, or the one with the cheapest plan.",
             {.label = "Equal goals", .fallback = "first"});
    keys.add("travel_cost", it.travel_cost, "The cost of one unit of distance between targets.",
             {.fallback = 1, .refers = Refers::expression});
    keys.add("wait_cost", it.wait_cost, "The cost of one second of waiting for a cooldown.",
             {.range = zero_or_more, .fallback = 1});
}

/// One member of a `set`.
struct Assignment {
    std::string fact;
    Literal value;
    bool operator==(const Assignment&) const = default;
};

}  // namespace ploy::model
