#include "ploy/body/physique.hpp"

#include <algorithm>
#include <array>

#include "ploy/body/surroundings.hpp"
#include "stat_sources.hpp"
#include "values.hpp"

namespace ploy::body {

std::span<const StatSpec, stat_count> stat_specs() {
    static constexpr std::array<StatSpec, stat_count> specs{{
        {"max_speed", "units/s", 4, "At 0 the body stands still, and nothing pushes it."},
        {"max_acceleration", "units/s²", 8, "Also how hard it can brake."},
        {"max_turn_rate", "degrees/s", 360, "How fast it can turn."},
        {"max_angular_acceleration", "degrees/s²", 1440, "How fast it can start and stop turning."},
        {"radius", "units", 0.5F, "The body is a disc, or a ball in 3D."},
        {"sight_range", "units", unbounded, "How far it sees. With this stat, obstacles also block its sight."},
        {"field_of_view", "degrees", 360, "The whole angle that it sees, centred on its facing."},
        {"memory", "s", 3, "How long it keeps in mind where an enemy was last seen."},
        {"damage_scale", "", 1, "Multiplies the damage that it deals."},
        {"armour", "", 0, "Divides the damage that it takes by 1 + armour."},
        {"rank", "", 0, "To others, a higher rank is danger and a lower one is food."},
    }};
    return specs;
}

std::optional<Stat> find_stat(std::string_view name) {
    const auto specs = stat_specs();
    const auto found = std::ranges::find(specs, name, &StatSpec::name);
    return found == specs.end() ? std::nullopt : std::optional(Stat(found - specs.begin()));
}

std::array<StatReading, stat_count> stats_in(const Domain& domain, StateView facts) {
    std::array<StatReading, stat_count> readings;
    std::ranges::transform(stat_sources(domain), readings.begin(), [&](const Quantity& source) {
        return StatReading{value_of(source, facts), !source.expression};
    });
    return readings;
}

}  // namespace ploy::body
