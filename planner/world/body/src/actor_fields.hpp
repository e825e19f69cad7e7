#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "ploy/body/actor.hpp"
#include "species_data.hpp"

namespace ploy::body {

/// All of an actor that lasts from step to step, besides its mind: the one list for saving, restoring and hashing.
void actor_fields(detail::Archive& archive, Physique& self, StageState& state);

/// Reads the body of a version 1 save. False if the words are damaged.
[[nodiscard]] bool read_version1_body(std::span<const std::uint64_t> words, const SpeciesData& species, Physique& self,
                                      StageState& state);

}  // namespace ploy::body
