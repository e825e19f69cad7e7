#pragma once

#include <cstddef>

namespace ploy::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
/// Levels of nesting in JSON, in an expression, and of formulas that use formulas.
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t facts_per_agent = 10'000;
inline constexpr std::size_t actions_per_agent = 100'000;
/// The largest size of an int: 2^53 - 1, up to which a double holds every whole number.
inline constexpr double largest_int = 9'007'199'254'740'991.0;

}  // namespace ploy::limits
