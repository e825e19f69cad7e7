#pragma once

#include <limits>

namespace ploy::detail {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Shortens a span of time a little, so that sixty steps of 1/60, even as a float, make a whole second.
[[nodiscard]] constexpr double nearly(double seconds) { return seconds * (1 - 1e-6); }

}  // namespace ploy::detail
