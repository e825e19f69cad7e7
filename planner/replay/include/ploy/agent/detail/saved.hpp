#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/save.hpp"

// How the `body` layer saves its state along with an agent's. Not for games.
namespace ploy::detail {

/// Lists a body's fields. Empty for a plain agent.
using BodyFields = std::function<void(Archive&)>;

[[nodiscard]] Result<std::vector<std::byte>> save_with_body(const Agent& agent, const BodyFields& body);

struct RestoredAgent {
    Agent agent;
    Diagnostics warnings;
    /// The file has changed since the save.
    bool changed = false;
    /// Its `body` has not.
    bool same_body = true;
    /// Nor has the `do` or the target of what it was running.
    bool same_run = true;
};

/// Whether the bytes are whole, and of an agent with this Domain's names.
[[nodiscard]] bool saved_as(std::span<const std::byte> bytes, const Blueprint& build);

/// Makes the saved agent afresh from `build`, with the bindings, rules, options and memory of `receiver`.
/// A body of version 1 has the one field `version1`, a list of words.
[[nodiscard]] Result<RestoredAgent> read_saved(std::span<const std::byte> bytes, const Blueprint& build,
                                               const Agent& receiver, const BodyFields& body);

}  // namespace ploy::detail
