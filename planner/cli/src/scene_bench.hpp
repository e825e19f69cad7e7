#pragma once

#include <cstdint>

#include "command.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::cli {

struct SceneBench {
    std::uint64_t ticks = 0;
    std::uint64_t threads = 1;
    bool json = false;
};

/// Runs the world twice, for the time of each tick and for where that goes, and prints both.
Exit bench_scene(const World& start, const SceneBench& options);

}  // namespace ploy::cli
