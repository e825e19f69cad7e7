#pragma once

#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

// Checks on what a game passes, shared by the agent and the recorder.
namespace ploy::detail {

[[nodiscard]] Result<> check_time_step(double dt);
[[nodiscard]] Result<> check_position(const Point& position);

}  // namespace ploy::detail
