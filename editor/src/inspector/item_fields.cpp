#include "checks/check_fields.hpp"
#include "document/strings.hpp"
#include "document/vocabulary.hpp"
#include "inspector/field.hpp"

namespace ploy::editor {
namespace {

using Fields = std::vector<Field>;
using Type = FieldType;
using Choices = decltype(Field::choices);

Choices fixed_choices(const QStringList& names) {
    return [names](const model::Document&, const Path&) { return names; };
}
Choices known_choices(QStringList (Vocabulary::*names)() const) {
    return [names](const model::Document& file, const Path& path) { return (Vocabulary(file, path).*names)(); };
}
template <class Item>
Choices listed_choices(std::vector<Item> model::Document::* list) {
    return [list](const model::Document& file, const Path&) { return name_list(file.*list); };
}
QStringList spawns_of_scene(const model::Document& file, const Path& path) {
    const model::Scene* scene = scene_at(file, path);
    return scene != nullptr ? name_list(scene->spawns) : QStringList();
}
QStringList part_kinds(const model::Document& file, const Path& /*path*/) {
    QStringList kinds;
    for (const model::Part& part : file.parts) {
        if (part.kind && !kinds.contains(qt(*part.kind))) kinds.append(qt(*part.kind));
    }
    return kinds;
}
QStringList shared_actions_and_goals(const model::Document& file, const Path& /*path*/) {
    return name_list(file.actions) + name_list(file.goals);
}
QStringList all_actions_and_goals(const model::Document& file, const Path& path) {
    const Vocabulary known(file, path);
    return known.actions() + known.goals();
}
QStringList own_actions_and_goals(const model::Document& file, const Path& path) {
    const model::Part& part = file.parts.at(*last_index(enclosing(path, ItemKind::part)));
    return name_list(part.actions) + name_list(part.goals);
}

Field seconds(const char* key, const char* label, const char* help, Value fallback = {}) {
    return {key, label, Type::number, help, "s", std::move(fallback), 0};
}
Field rows(const char* key, const char* label, Type type, const char* help, Choices choices = {}) {
    return {.key = key, .label = label, .type = type, .help = help, .list = true, .choices = std::move(choices)};
}
Field pick(const char* key, const char* label, const char* help, Choices choices, Value fallback = {}) {
    return {key, label, Type::choice, help, {}, std::move(fallback), {}, {}, false, false, {}, std::move(choices)};
}
Field component(const char* key, const char* label, Role role, const char* help, Value fallback = {}) {
    return {.key = key,
            .label = label,
            .type = Type::component,
            .help = help,
            .fallback = std::move(fallback),
            .role = role};
}
Field by_name(const char* key, const char* label, const char* help, Choices names, Field member) {
    return {.key = key,
            .label = label,
            .type = Type::map,
            .help = help,
            .choices = std::move(names),
            .fields = {std::move(member)}};
}
Field children(ItemKind kind) {
    const ItemType& type = type_of(kind);
    return {std::string(type.key), capitalised(qt(type.key)), Type::children, type.purpose};
}
template <class Member, class Given>
Field with(Field field, Member Field::* member, Given&& value) {
    field.*member = std::forward<Given>(value);
    return field;
}

bool is_numeric(const Value& fact) { return fact["type"].text() == "int" || fact["type"].text() == "float"; }
bool is_enum(const Value& fact) { return fact["type"].text() == "enum"; }
bool is_stored(const Value& fact) { return fact["formula"].is_null(); }

/// Drops what a fact of its new type cannot have.
void suit_type(Edit& edit, const Path& fact) {
    const bool numeric = is_numeric(edit.at(fact));
    if (!numeric || !edit.at(fact / "initial").is_number()) edit.remove(fact / "initial");
    if (!numeric) {
        edit.remove(fact / "min");
        edit.remove(fact / "max");
    }
    edit.set(fact / "values", is_enum(edit.at(fact)) ? Value::List{"first", "second"} : Value());
}

Fields fact_fields() {
    Field type = pick("type", "Type", "A bool is true or false, and an enum is one of a list of names.",
                      fixed_choices({"bool", "enum", "int", "float"}));
    type.required = true;
    type.follow_up = suit_type;
    const auto when = [](Field field, bool (*relevant)(const Value&)) {
        return with(std::move(field), &Field::relevant, relevant);
    };
    return {
        type,
        when(rows("values", "Values", Type::name, "The names that this fact can hold."), is_enum),
        when({"min", "Minimum", Type::number, "An action that would take it lower does not apply."}, is_numeric),
        when({"max", "Maximum", Type::number, "An action that would take it higher does not apply."}, is_numeric),
        when({"initial", "Starts as", Type::literal,
              "Its value when an agent is made. By default false, the first value, or the allowed number nearest 0."},
             is_stored),
        when({"formula", "Formula", Type::expression, "Works the fact out from others, which makes it read-only."},
             [](const Value& fact) { return !is_enum(fact) && fact["sense"].is_null(); }),
        when(pick("source", "Written by", "Who changes it at run time: the agent's actions, a sense or the game.",
                  fixed_choices({"agent", "sense", "game"}), "its sense, or the agent"),
             is_stored),
        when(component("sense", "Sense", Role::sense, "Reads the fact from the world on every tick."), is_stored),
    };
}

Fields action_fields() {
    return {
        {"cost", "Cost", Type::quantity, "A number or an expression. The planner finds the cheapest plan.", {}, 1},
        rows("preconditions", "Preconditions", Type::condition, "All must hold for the action to start."),
        rows("effects", "Effects", Type::effect, "What is different once the action is done."),
        rows("while", "While", Type::condition, "The action is cancelled as soon as one of these fails."),
        component("do", "Do", Role::strategy, "How the body carries the action out. With none, it only takes time."),
        component("target", "Target", Role::target, "Where it happens. Travel there is part of a plan's cost."),
        {.key = "claim",
         .label = "Claim it",
         .type = Type::flag,
         .help = "Keeps other agents from choosing the same target.",
         .fallback = false,
         .relevant = [](const Value& action) { return action["target"].is_object(); }},
        seconds("duration", "Duration", "How long it runs, if its strategy has no end of its own."),
        seconds("cooldown", "Cooldown", "The wait before it can start again.", 0),
        seconds("timeout", "Timeout", "It fails if it runs for longer."),
        seconds("backoff", "Back-off",
                "How long the agent avoids it, or the thing it failed at, after a first failure."),
        {"max_tries",
         "Most tries",
         Type::integer,
         "How often it may finish in vain before that is a failure.",
         {},
         {},
         1},
        {"interruptible",
         "Interruptible",
         Type::flag,
         "Whether a better plan may cut in once it has got there.",
         {},
         true},
    };
}

Fields goal_fields() {
    return {
        {"priority", "Priority", Type::quantity, "An agent takes the highest unmet goal that has a plan.", {}, 1},
        rows("conditions", "Conditions", Type::condition, "The goal is met where all of these hold."),
        rows("when", "Wanted when", Type::condition, "The agent ignores the goal unless all of these hold."),
        rows("perform", "Or perform", Type::choice, "In place of conditions: keep doing one of these actions.",
             known_choices(&Vocabulary::actions)),
        {"hold", "Hold", Type::flag, "While it is wanted and met, no lower goal's plan may undo it.", {}, false},
    };
}

Fields part_fields() {
    return {
        {"kind", "Kind", Type::text, "Such as arm, legs, head or body, for slots that accept only some parts."},
        {"health", "Health", Type::number, "Damage takes the part down through its states.", {}, 100, 0},
        {"states", "States", Type::state_table, type_of(ItemKind::state).purpose},
        children(ItemKind::action),
        children(ItemKind::goal),
        children(ItemKind::fact),
    };
}

Fields state_fields() {
    return {
        {"above",
         "Above",
         Type::number,
         "The part is in this state while its share of health is higher.",
         {},
         {},
         0,
         0.99},
        rows("enables", "Enables", Type::choice, "The part's actions and goals that work in this state.",
             own_actions_and_goals),
        {"stats", "Stats", Type::stats, "Added to the agent's own while the part is in this state."},
    };
}

Fields agent_fields() {
    const auto subset = [](Field field) { return with(std::move(field), &Field::switch_label, "Only those listed"); };
    return {
        children(ItemKind::slot),
        {"stats", "Base stats", Type::stats, "Its parts' stats are added to these."},
        component("idle", "When idle", Role::strategy, "What it does whenever it has no plan."),
        with(component("body", "Body", Role::body, "What it is made of besides its parts."), &Field::list, true),
        component("controller", "Controller", Role::controller, "What decides which action runs.", "planner"),
        {"commitment", "Commitment", Type::number, "How far another goal must outrank the current one.", {}, 0, 0},
        {"travel_cost", "Travel cost", Type::quantity, "The cost of one unit of distance between targets.", {}, 1},
        {"wait_cost", "Wait cost", Type::number, "The cost of one second of waiting for a cooldown.", {}, 1, 0},
        subset(rows("actions", "Actions", Type::choice, "Which of the file's own actions it has.",
                    listed_choices(&model::Document::actions))),
        subset(rows("goals", "Goals", Type::choice, "Which of the file's own goals it has.",
                    listed_choices(&model::Document::goals))),
    };
}

Fields slot_fields() {
    return {
        pick("part", "Part", "The part that is fitted here.", listed_choices(&model::Document::parts), "empty"),
        rows("accepts", "Accepts", Type::choice, "The kinds of part that fit. With none listed, all do.", part_kinds),
    };
}

Fields scene_fields() {
    return {
        seconds("duration", "Duration", "How long the scene runs."),
        {"tick_rate", "Tick rate", Type::number, "Steps of the simulation in a second.", "Hz", 60, 1},
        {"dimensions", "Dimensions", Type::integer, "Left out, 3 if any spawn has three coordinates.", {}, {}, 2, 3},
        children(ItemKind::spawn),
        children(ItemKind::object),
        children(ItemKind::event),
    };
}

Field agent_choice(const char* help) {
    return pick("agent", "Agent", help, listed_choices(&model::Document::agents), "the first");
}

Fields spawn_fields() {
    return {
        agent_choice("What to make here."),
        {"team", "Team", Type::text, "Agents of different teams are enemies. Left out, it is a team of its own."},
        {"position", "Position", Type::point, "Where it starts. You can also drag it in the arena."},
        {"heading", "Heading", Type::number, "The way it faces, anticlockwise from +x.", "°", 0},
        {"velocity", "Velocity", Type::point, "How it is moving when it starts."},
        {"count", "Count", Type::integer, "Makes a group.", {}, 1, 1},
        {"spread", "Spread", Type::number, "How far from the position a group is scattered.", "units", {}, 0},
        {"tick", "Joins at tick", Type::integer, "When it enters the scene.", {}, 0, 0},
        {"set", "Starting facts", Type::assignments, "Facts and part states that differ from the usual start."},
    };
}

Fields event_fields() {
    const Choices slots = known_choices(&Vocabulary::slots);
    const Field health{"", "", Type::number, "", "health", 10, 0};
    return {
        {"tick", "Tick", Type::integer, "When it happens. A second is usually 60 ticks.", {}, {}, 0, {}, true},
        with(pick("agent", "Spawn", "Who it happens to.", spawns_of_scene), &Field::required, true),
        {"set", "Set", Type::assignments, "Facts and part states that it writes."},
        by_name("damage", "Damage", "Health taken from the part in each slot.", slots, health),
        by_name("repair", "Repair", "Health given back to the part in each slot.", slots, health),
        by_name("fit", "Fit", "Another part for each slot.", slots,
                pick("", "", "", listed_choices(&model::Document::parts))),
        rows("detach", "Detach", Type::choice, "Slots that it empties.", slots),
        rows("add", "Gain", Type::choice, "The file's own actions and goals that the agent gains.",
             shared_actions_and_goals),
        rows("remove", "Lose", Type::choice, "The file's own actions and goals that the agent loses.",
             shared_actions_and_goals),
        rows("enable", "Enable", Type::choice, "Actions and goals that it switches on.", all_actions_and_goals),
        rows("disable", "Disable", Type::choice, "Actions and goals that it switches off.", all_actions_and_goals),
        by_name("reweight", "Reweight", "What each action's cost or goal's priority is multiplied by.",
                all_actions_and_goals, {"", "", Type::number, "", "×", 2, 0}),
        pick("request", "Request", "An action, as if a player had asked for it.", known_choices(&Vocabulary::actions),
             "none"),
        {"teleport", "Teleport", Type::point, "Where the agent is put, at rest."},
        {"leave", "Leave", Type::flag, "The agent leaves the scene.", {}, false},
    };
}

Fields check_fields() {
    const Fields expected{
        pick("status", "Status", "Whether there is a plan.", fixed_choices({"found", "no_plan", "out_of_budget"}),
             "any"),
        pick("goal", "Goal", "The goal that the agent chooses.", known_choices(&Vocabulary::goals), "any"),
        {"cost", "Cost", Type::number, "What the plan costs.", {}, {}, 0},
        with(rows("steps", "Steps", Type::choice, "The plan, in order.", known_choices(&Vocabulary::actions)),
             &Field::switch_label, "Exactly these"),
    };
    return {
        agent_choice("Whose plan is checked."),
        pick("goal", "Goal", "Left out, the agent chooses.", known_choices(&Vocabulary::goals), "its own choice"),
        {"set", "Situation", Type::assignments, "Facts and part states that differ from the usual start."},
        with({"expect", "Expect", Type::record, "What is left out is not checked."}, &Field::fields, expected),
    };
}

Fields own_fields(ItemKind kind) {
    switch (kind) {
        case ItemKind::file:
            return {
                {"name", "Name", Type::text, "What to call this file."},
                rows(
                    "include", "Includes", Type::text,
                    "Files whose facts, actions, goals, parts and agents this one uses, by paths from its own folder."),
                {"$schema", "Schema", Type::text, "A JSON Schema for text editors to check the file by."}};
        case ItemKind::fact: return fact_fields();
        case ItemKind::action: return action_fields();
        case ItemKind::goal: return goal_fields();
        case ItemKind::part: return part_fields();
        case ItemKind::state: return state_fields();
        case ItemKind::agent: return agent_fields();
        case ItemKind::slot: return slot_fields();
        case ItemKind::scene: return scene_fields();
        case ItemKind::spawn: return spawn_fields();
        case ItemKind::object:
            return {with(component("", "Kind", Role::object, "What it is."), &Field::required, true)};
        case ItemKind::event: return event_fields();
        case ItemKind::check: return fields_of_check(check_fields(), fields_of(ItemKind::event));
    }
    return {};
}

}  // namespace

std::vector<Field> fields_of(ItemKind kind) {
    Fields fields = own_fields(kind);
    if (has_name(kind)) fields.insert(fields.begin(), {"name", "Name", Type::name, "Renaming updates every use."});
    std::ranges::move(note_fields(), std::back_inserter(fields));
    return fields;
}

std::vector<Field> note_fields() {
    return {{"description", "Description", Type::paragraph, "A note for people. It changes nothing."},
            {"extras", "Extras", Type::data, "Your game's own data, as JSON. It is kept as it is."}};
}

}  // namespace ploy::editor
