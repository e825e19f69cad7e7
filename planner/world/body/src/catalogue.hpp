#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ploy/body/library.hpp"

namespace ploy::body {

/// A record that another module adds to the parameters of a phase, and that acts on each of the phase's ticks.
struct PhaseExtension {
    /// `state` is 0 as the phase begins, and is kept from tick to tick.
    using Run = std::function<void(Context&, std::uint32_t& state)>;

    Param parameter;
    Run (*load)(const Parameters&);
};

/// Adds a kind of target, with the parameters that say where travel to it ends.
void add_target(Library& library, Description description, std::function<TargetSelector(const Parameters&)> load);
/// Calls all of those below, in the order in which the reference lists their components.
void add_core_components(Library& library);

// Each adds one file's components.
void add_motion(Library& library);
void add_wander(Library& library);
void add_path_following(Library& library);
void add_patrolling(Library& library);
void add_relative_motion(Library& library);
void add_avoidance(Library& library);
void add_combinations(Library& library);
void add_roaming(Library& library);
void add_flocking(Library& library);
void add_phases(Library& library, const std::optional<PhaseExtension>& extension = {});
void add_pickups(Library& library);
void add_healing(Library& library);
void add_senses(Library& library);
void add_targets(Library& library);
void add_perception(Library& library);
void add_hunting(Library& library);
void add_solid(Library& library);
void add_chains(Library& library);
void add_crowd(Library& library);
void add_scenery(Library& library);

/// The distance to a target that is not there, and the time since what has never happened.
inline constexpr float endless_reading = 1e6F;

using Measure = std::function<float(Context&)>;

/// Adds a sense that rounds a measurement in `unit` into a fact of any type, with the parameters that say how.
void add_measure(Library& library, Description description, std::string_view unit, Library::Load<Measure> load);

// Parameters of the usual sorts. None can be negative.
[[nodiscard]] Param length_param(std::string_view name, std::string_view help);
[[nodiscard]] Param length_param(std::string_view name, std::string_view help, double fallback);
[[nodiscard]] Param time_param(std::string_view name, std::string_view help, double fallback);
[[nodiscard]] Param angle_param(std::string_view name, std::string_view help, double fallback, double most);
[[nodiscard]] Param rate_param(std::string_view name, std::string_view help, double fallback, double most);

}  // namespace ploy::body
