#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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

}  // namespace ploy::body
