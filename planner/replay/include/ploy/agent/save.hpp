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

struct RestoreResult : Result<> {
    /// After a success, one for each thing in the save that the behaviour no longer has.
    Diagnostics warnings;
};

/// Makes `agent` the one that was saved, which then goes on as that would have. Code is not saved, so `agent` keeps
/// its own bindings, rules and options. No strategy is called: the saved action goes on without a second start, and
/// the one that `agent` was running gets no stop unless it is halted first.
///
/// If the behaviour has changed since, the agent keeps by name what `Agent::adopt` keeps, and thinks its plan over.
/// Bytes that are damaged, or are of another agent or another build of it, are refused and change nothing.
RestoreResult restore(Agent& agent, std::span<const std::byte> bytes);
/// The same, but `agent` also takes the saved agent's build from `builds`, with any parts that had been swapped.
RestoreResult restore(Agent& agent, std::span<const std::byte> bytes, BuildCache& builds);

/// The build of a saved agent, from which to make one to restore it into.
[[nodiscard]] Result<Blueprint> saved_build(std::span<const std::byte> bytes, BuildCache& builds);

}  // namespace ploy
