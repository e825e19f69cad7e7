#pragma once

#include "ploy/model/registry.hpp"

namespace ploy {

/// Describes every strategy, sense, target, controller, body component and scene object that comes with Ploy.
/// Each call builds it afresh, so keep the result.
[[nodiscard]] Registry builtin_registry();

}  // namespace ploy
