#pragma once

#include <span>

#include "ploy/agent/agent.hpp"
#include "ploy/agent/build_cache.hpp"

namespace ploy {

/// Moves live agents to a changed file, which `builds` holds, as `Agent::adopt` does. Each stays the agent of its
/// name, and keeps the parts, actions and goals that the game has swapped. If the file cannot supply one of them,
/// the error says why and no agent changes. The same goes for a binding or a rule whose action is gone: drop it first
/// with `off` or `set_rule` if that is meant. Without a Host, it also goes for a `do` that has no binding, where the
/// agent had none such before.
Result<> reload(std::span<Agent> agents, BuildCache& builds, Host* host = nullptr);
/// Null entries are skipped.
Result<> reload(std::span<Agent* const> agents, BuildCache& builds, Host* host = nullptr);

/// The build that `reload` moves an agent of this Domain to.
[[nodiscard]] Result<Blueprint> reloaded_build(const Domain& domain, BuildCache& builds);

}  // namespace ploy
