#pragma once

#include <optional>
#include <span>

#include "ploy/agent/reload.hpp"

namespace ploy::detail {

/// Who runs a `do` that has no binding.
enum class Unbound : std::uint8_t { host, nothing };

/// As the public one, for a caller that knows what its Host does.
Result<> reload(std::span<Agent* const> agents, BuildCache& builds, Host* host, Unbound unbound);
/// Fails if a binding of `old` would meet no action of `next`, which has inherited them. Where nothing else runs a
/// `do`, also if every action of `old` could run, and one of `next` has no binding.
Result<> check_still_bound(const Blueprint& old, const Blueprint& next, Unbound unbound);
/// The same for an agent's bindings and its rules. The agent notes a refusal.
Result<> check_still_bound(Agent& agent, const Blueprint& next, Unbound unbound);
/// What a running action, or `idle`, would be after its agent adopted `next`. Nothing if it would be cancelled.
[[nodiscard]] std::optional<ActionId> run_under(const Domain& domain, ActionId action, const Domain& next);

}  // namespace ploy::detail
