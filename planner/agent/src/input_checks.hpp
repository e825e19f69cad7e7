#pragma once

#include "ploy/search/query.hpp"

// The limits on numbers that come from the game or from bytes.
namespace ploy::detail {

[[nodiscard]] Result<> check_time_step(double dt);
[[nodiscard]] Result<> check_position(const Point& position);

}  // namespace ploy::detail
