#pragma once

#include <string>

#include "document/items.hpp"
#include "ploy/model/document.hpp"

namespace ploy::editor {

/// One version of a file, with the agent whose slots give names such as `left_arm.fire`.
struct NameScope {
    const model::Document& document;
    std::string agent;
    /// The index of the scene whose things give names such as `north.dig`.
    std::optional<std::size_t> scene;
};

/// What an agent, a scene, a thing, a goal, an action or a fact is called after an edit. A slot counts as a fact.
/// A name that the edit has not changed into another comes back as it is.
[[nodiscard]] std::string name_after_edit(const NameScope& before, const NameScope& after, ItemKind kind,
                                          const std::string& name);

}  // namespace ploy::editor
