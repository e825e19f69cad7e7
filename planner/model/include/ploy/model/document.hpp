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
    /// Files whose items this one uses, by paths from its own folder. `json::Includes` brings them in.
    std::vector<std::string> include;
    std::vector<Fact> facts;
    std::vector<Action> actions;
    std::vector<Goal> goals;
    std::vector<Part> parts;
    std::vector<Agent> agents;
    std::vector<Scene> scenes;
    std::vector<Check> checks;
    /// `editor` in a file: the layout of views, which has no effect on behaviour.
    std::optional<Value> editor;
    Notes notes;
    bool operator==(const Document&) const = default;
};

}  // namespace ploy::model
