#pragma once

#include <span>

#include "ploy/agent/reload.hpp"

namespace ploy::detail {

/// Who runs a `do` that has no binding.
enum class Unbound : std::uint8_t { host, nothing };

/// As the public one, for a caller that knows what its Host does.
Result<> reload(std::span<Agent* const> agents, BuildCache& builds, Host* host, Unbound unbound);
/// Fails if every action of `old` could run, and one of `next` has a `do` without a binding.
Result<> check_still_bound(const Blueprint& old, const Blueprint& next);

}  // namespace ploy::detail
