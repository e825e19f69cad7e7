#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/check.hpp"
#include "ploy/model/scene.hpp"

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
    bool operator==(const Document&) const = default;
};

void list_keys(auto& keys, const Document& it) {
    keys.noun("a Ploy file");
    keys.add("$schema", it.schema, "A JSON Schema for text editors to check the file by.", {.label = "Schema"});
    keys.version();
    keys.add("name", it.name, "What to call this file.");
    keys.notes(it.notes);
    keys.add("include", it.include,
             "Files whose facts, actions, goals, parts and agents this one uses, by paths from its own folder.",
             {.label = "Includes"});
    keys.add("facts", it.facts, "What every agent knows.", {.most = limits::facts_per_agent});
    keys.add("actions", it.actions, "What agents can do.", {.most = limits::actions_per_agent});
    keys.add("goals", it.goals, "What agents want.");
    keys.add("parts", it.parts, "What agents can be fitted with.");
    keys.add("agents", it.agents, "The kinds of robot or creature.");
    keys.add("scenes", it.scenes, "Places in which to run them.");
    keys.add("checks", it.checks, "What they must plan, or what must happen.");
    keys.add("editor", it.editor, "What the editor remembers. It has no effect on behaviour.");
}

}  // namespace ploy::model
