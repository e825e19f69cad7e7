#pragma once

#include <memory>

#include "command.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::cli {

inline constexpr std::uint64_t most_threads = 256;

/// How to run a World and show it.
struct Playback {
    std::string file;
    std::optional<std::uint64_t> ticks;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> threads;
    std::optional<std::string> trace;
    std::optional<std::string> record;
    bool json = false;
};

[[nodiscard]] Exit play_back(World& world, const model::Document& document, const Playback& arguments);
/// Refuses, with the lines in the file that the error's paths lead to.
[[nodiscard]] Exit refuse_in(const json::File& file, Error error);

/// The built-in components, and descriptions without code of those that manifests have put in `registry`.
[[nodiscard]] std::shared_ptr<const body::Library> library_for(const Registry& registry);

}  // namespace ploy::cli
