#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ploy/sim/standings.hpp"
#include "ploy/sim/world.hpp"

namespace ploy {

namespace sim::detail {
struct Content;
}

struct TournamentOptions {
    /// Empty for the file's first. Each of its teams is a side, which is filled with one build in each fight.
    std::string scene;
    /// The agents to play, in an order that decides which seed is which match. Empty for all.
    std::vector<std::string> builds;
    /// Every fight has the scene's own agents, and the standings are those of its teams.
    bool as_written = false;
    /// As in `WorldOptions`.
    std::shared_ptr<const body::Library> library;
};

/// Builds played against each other, one fight a seed. A seed alone decides who meets whom and all that happens.
/// With two sides and N builds, any N(N - 1) seeds in a row give each pairing once from each end.
class Tournament {
public:
    /// Errors about the file have paths.
    [[nodiscard]] static Result<Tournament> load(const model::Document& document,
                                                 const TournamentOptions& options = {});

    /// The fight of this seed at its first tick: step it until it is decided or reaches its length.
    [[nodiscard]] Result<World> fight(std::uint64_t seed) const;
    /// The standings are the same on any number of threads. `progress` is told how many fights are over, by one
    /// thread at a time; once it gives false no more are begun, and the standings name the seeds that were played.
    [[nodiscard]] Result<sim::Standings> play(sim::SeedRange seeds, const ParallelFor& parallel_for = {},
                                              const std::function<bool(std::uint64_t)>& progress = {}) const;

private:
    Tournament() = default;

    /// For each side, an index into the standings.
    [[nodiscard]] std::vector<std::size_t> line_up(std::uint64_t seed) const;
    [[nodiscard]] Result<World> stage(const std::vector<std::size_t>& line_up, std::uint64_t seed) const;

    std::shared_ptr<const sim::detail::Content> content_;
    /// The scene's teams, in the order of their first spawns.
    std::vector<std::string> sides_;
    bool as_written_ = false;
    /// The standings before any fight.
    sim::Standings blank_;
};

}  // namespace ploy
