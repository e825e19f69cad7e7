#pragma once

#include "ploy/agent/save.hpp"
#include "ploy/body/actor.hpp"

namespace ploy::body {

class SpeciesCache;

/// As `ploy::save`, with the body too: its handle, motion, random numbers, timed effects, route, chains and the
/// state of every component. What the last step gave the game, such as `attacks`, is not saved. Call it between steps.
[[nodiscard]] Result<std::vector<std::byte>> save(const Actor& actor);

/// As `ploy::restore`. If the file has changed since the save, the body keeps what `Stage::reload` keeps.
RestoreResult restore(Actor& actor, std::span<const std::byte> bytes);
/// The same, but `actor` also takes the saved actor's Species from the cache.
RestoreResult restore(Actor& actor, std::span<const std::byte> bytes, SpeciesCache& species);

}  // namespace ploy::body
