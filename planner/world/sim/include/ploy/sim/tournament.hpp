#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/result.hpp"
#include "ploy/model/value.hpp"
#include "ploy/sim/world.hpp"

/// What a tournament found. All of it is counted in whole numbers, so merging is exact in any order.
namespace ploy::sim {

/// Both ends count, and go up to `limits::largest_seed`.
struct SeedRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;

    [[nodiscard]] std::uint64_t size() const { return last - first + 1; }
    auto operator<=>(const SeedRange&) const = default;
};

struct Interval {
    double low = 0;
    double high = 1;
};

/// Wilson's 95% interval for a rate. With no trials it is 0 to 1.
[[nodiscard]] Interval wilson_interval(std::uint64_t successes, std::uint64_t trials);

using Counts = std::map<std::string, std::uint64_t, std::less<>>;

/// One build's record. Where it takes two sides in a fight, that fight counts twice.
struct Standing {
    std::string name;
    std::uint64_t fights = 0;
    std::uint64_t wins = 0;
    /// Fights that no one won.
    std::uint64_t draws = 0;
    /// The summed length of its fights.
    std::uint64_t ticks = 0;
    /// Summed over its agents, while they are neither destroyed nor stunned.
    std::uint64_t active_ticks = 0;
    /// Those on which the assertion `without_plan` is true, and one agent's longest run of them.
    std::uint64_t without_plan_ticks = 0;
    std::uint64_t longest_without_plan_ticks = 0;
    /// By opponent: fights against it, and wins in those.
    Counts fights_against;
    Counts wins_against;
    /// By slot: fights in which its part was the first of the side's to reach its last state.
    Counts broke_first;
    /// How often each action was started and each goal taken up. One that never was has 0.
    Counts actions;
    Counts goals;

    [[nodiscard]] double win_rate() const;
    bool operator==(const Standing&) const = default;
};

/// Why a fight is worth watching.
enum class Flag : std::uint8_t {
    /// The scene's `duration` passed with no one destroyed, or with several sides left.
    time_limit,
    /// An agent went 3 s with no plan.
    stalled,
    /// An agent changed between two goals six times with no hit given or taken, or had a `loop` event.
    looped,
    /// A position, a velocity or a facing was not finite.
    not_finite,
    /// An obstacle reached more than a tenth of an agent's radius into it.
    in_wall,
};
inline constexpr std::array<std::string_view, 5> flag_names{"time_limit", "stalled", "looped", "not_finite", "in_wall"};

struct Flagged {
    static constexpr std::size_t most_seeds = 5;
    std::uint64_t fights = 0;
    /// The lowest few, in order.
    std::vector<std::uint64_t> seeds;
    bool operator==(const Flagged&) const = default;
};

struct Standings {
    /// The same for two runs only if their file's content, scene and builds are.
    std::string fingerprint;
    std::string scene;
    double tick_rate = 60;
    /// In order, and none next to another.
    std::vector<SeedRange> seeds;
    /// Fights that had a winner.
    std::uint64_t decisive = 0;
    /// Fights' lengths: their sum, the least and the greatest.
    std::uint64_t ticks = 0;
    std::uint64_t shortest_ticks = 0;
    std::uint64_t longest_ticks = 0;
    std::vector<Standing> builds;
    std::array<Flagged, flag_names.size()> flagged;

    [[nodiscard]] std::uint64_t fights() const;
    [[nodiscard]] const Flagged& operator[](Flag flag) const { return flagged[static_cast<std::size_t>(flag)]; }
    /// Ticks as seconds, for each of `count` things. With none, 0.
    [[nodiscard]] double seconds(std::uint64_t tick_count, std::uint64_t count = 1) const;
    /// Refuses, and changes nothing, if the other is of another tournament or shares a seed with this.
    Result<> merge(const Standings& other);
    bool operator==(const Standings&) const = default;
};

/// The counts, and for readers' convenience the rates and intervals that follow from them.
[[nodiscard]] Value to_value(const Standings& standings);
/// Reads what `to_value` gave. Errors have paths.
[[nodiscard]] Result<Standings> standings_from_value(const Value& value);
/// One figure a row, under `build,measure,item,value`. No name can act as a formula in a spreadsheet.
[[nodiscard]] std::string to_csv(const Standings& standings);

}  // namespace ploy::sim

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
