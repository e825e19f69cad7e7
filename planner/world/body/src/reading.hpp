#pragma once

#include <functional>

#include "ploy/body/library.hpp"

namespace ploy::body {

/// The distance to a target that is not there, and the time since what has never happened.
inline constexpr float endless_reading = 1e6F;

/// Appends the parameters that turn a measurement in `unit` into a fact of any type.
Description& describe_reading(Description& description, std::string_view unit);

/// A sense that rounds what `measure` gives into its fact, changing it only once that is past the `margin`.
[[nodiscard]] Sense load_reading(const Parameters& parameters, std::function<float(Context&)> measure);

}  // namespace ploy::body
