#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ploy/agent/save.hpp"
#include "ploy/search/things.hpp"

namespace ploy {

/// All the things but for their distances, as versioned bytes that any platform and any later release can restore.
/// Save them between the same two ticks as the agents that work among them.
[[nodiscard]] std::vector<std::byte> save(const Things& things);

/// Makes `things` those that were saved. They keep their own Domain and distances. Set the distances first, since
/// setting them afterwards makes agents plan again.
///
/// If the file has changed since, they keep by name what `Things::adopt` keeps. Damaged bytes are refused and change
/// nothing.
RestoreResult restore(Things& things, std::span<const std::byte> bytes);

}  // namespace ploy
