#pragma once

#include "state.hpp"

// Moving a running world to an edited document.
namespace ploy::sim::detail {

/// Whether two documents differ only in their scenes, checks and the like.
[[nodiscard]] bool behave_alike(const model::Document& one, const model::Document& other);
/// Fails if the edited document cannot supply some agent's build.
[[nodiscard]] Result<> can_revise(const State& state, Nursery& edited);
/// Agents that the edit does not touch go on undisturbed. If it is refused, nothing has changed.
Result<> revise(State& state, const std::shared_ptr<Nursery>& edited);

}  // namespace ploy::sim::detail
