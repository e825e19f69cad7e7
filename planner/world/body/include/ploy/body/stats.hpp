#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ploy/search/domain.hpp"

namespace ploy::body {

/// The stats that a body reads every tick. A file sets them under these names.
enum class Stat : std::uint8_t {
    max_speed,
    max_acceleration,
    max_turn_rate,
    max_angular_acceleration,
    radius,
    sight_range,
    field_of_view,
    memory,
    damage_scale,
    armour,
    rank,
};
inline constexpr std::size_t stat_count = static_cast<std::size_t>(Stat::rank) + 1;

struct StatSpec {
    std::string_view name;
    std::string_view unit;
    /// What applies to an agent that does not have the stat.
    float fallback = 0;
    std::string_view help;
};

/// In the order of `Stat`.
[[nodiscard]] std::span<const StatSpec, stat_count> stat_specs();
/// Nothing for a stat that no body reads.
[[nodiscard]] std::optional<Stat> find_stat(std::string_view name);

struct StatReading {
    float value = 0;
    /// The agent does not have the stat, so `value` is its fallback.
    bool is_fallback = false;
};

/// By `Stat`: what the body of an agent with these facts goes by, before timed effects and knobs.
[[nodiscard]] std::array<StatReading, stat_count> stats_in(const Domain& domain, StateView facts);

}  // namespace ploy::body
