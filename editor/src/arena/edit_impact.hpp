#pragma once

#include "ploy/model/document.hpp"

namespace ploy::editor {

/// What an edit of the file means for a scene that has begun.
enum class EditImpact {
    nothing,
    /// Its agents can go on from where they are.
    behaviour,
    /// It has to be run again from the start: the scene itself has changed, or something has another name.
    restart,
};

[[nodiscard]] EditImpact impact_of_edit(const model::Document& before, const model::Document& after, std::size_t scene);

}  // namespace ploy::editor
