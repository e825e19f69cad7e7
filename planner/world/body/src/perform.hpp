#pragma once

#include "species_data.hpp"

namespace ploy::body {

/// Runs an action for one tick: the way to its target, then its strategy or its wait. Until its effects are
/// committed, an agent that is parted from the target goes after it again, and the strategy waits.
[[nodiscard]] Outcome perform(Context& context, const SpeciesData& species, const ActionBinding& binding);

}  // namespace ploy::body
