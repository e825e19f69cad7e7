#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "ploy/agent/build_cache.hpp"

namespace ploy {

/// All that an agent knows and is doing, as versioned bytes that any platform and any later release can restore.
/// Refused from inside the agent's own tick.
[[nodiscard]] Result<std::vector<std::byte>> save(const Agent& agent);

/// Makes `agent` the one that was saved, which then goes on as that would have. Code is not saved, so `agent` keeps
/// its own bindings, rules and options. No strategy is called: the saved action goes on without a second start, and
/// the one that `agent` was running gets no stop unless it is halted first.
///
/// Bytes that are damaged, or are of an agent with other facts, actions, goals or parts, are refused and change
/// nothing. If the file differs only in costs, conditions and the like, the agent thinks its plan over.
Result<> restore(Agent& agent, std::span<const std::byte> bytes);
/// The same, but `agent` also takes the saved agent's build from `builds`, with any parts that had been swapped.
Result<> restore(Agent& agent, std::span<const std::byte> bytes, BuildCache& builds);

/// The build of a saved agent, from which to make one to restore it into.
[[nodiscard]] Result<Blueprint> saved_build(std::span<const std::byte> bytes, BuildCache& builds);

}  // namespace ploy
