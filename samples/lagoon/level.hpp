#pragma once

#include <filesystem>

#include "ploy/body/scenery.hpp"
#include "ploy/body/species_cache.hpp"

namespace lagoon {

/// What the game's code needs of the diver, looked up once so that a tick compares no names.
struct Controls {
    ploy::ActionId swim;
    ploy::ActionId dash;
    ploy::ActionId flash;
    /// From 0 to 1, at which the diver can flash.
    ploy::FactId charge;
};

/// A Ploy file, loaded and checked. Once there is a Level, nothing that the game asks of it can fail.
struct Level {
    /// The error lists every mistake, with its line and column.
    [[nodiscard]] static ploy::Result<Level> load(const std::filesystem::path& file);

    ploy::body::SpeciesCache species;
    /// The first scene's. The first of them is the diver.
    std::vector<ploy::model::Spawn> spawns;
    ploy::body::Scenery scenery;
    Controls controls;
};

}  // namespace lagoon
