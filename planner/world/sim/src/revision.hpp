#pragma once

#include "state.hpp"

// Moving a running world to an edited document.
namespace ploy::sim::detail {

/// Whether two documents differ only in their scenes, checks and the like.
[[nodiscard]] bool behave_alike(const model::Document& one, const model::Document& other);
/// Fails if the edited document cannot supply some agent's build.
[[nodiscard]] Result<> can_revise(const WorldState& state, SharedSpeciesCache& edited);
/// Agents that the edit does not touch go on undisturbed. If it is refused, nothing has changed.
Result<> revise(WorldState& state, const std::shared_ptr<SharedSpeciesCache>& edited);

}  // namespace ploy::sim::detail
