#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ploy/agent/agent.hpp"

// How the `body` layer saves its state along with an agent's. Not for games.
namespace ploy::detail {

/// `body` is empty for a plain agent.
[[nodiscard]] Result<std::vector<std::byte>> save_with_body(const Agent& agent, std::span<const std::uint64_t> body);

struct Restored {
    Agent agent;
    std::vector<std::uint64_t> body;
    /// The file has changed since the save, though its names have not.
    bool retuned = false;
};

/// Whether the bytes are whole, and of an agent with this Domain's names.
[[nodiscard]] bool saved_as(std::span<const std::byte> bytes, const Blueprint& build);

/// Makes the saved agent afresh from `build`, with the bindings, rules, options and memory of `receiver`.
[[nodiscard]] Result<Restored> read_saved(std::span<const std::byte> bytes, const Blueprint& build,
                                          const Agent& receiver);

[[nodiscard]] Error damaged_save(std::string_view why);

}  // namespace ploy::detail
