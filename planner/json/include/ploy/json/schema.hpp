#pragma once

#include "ploy/model/registry.hpp"
#include "ploy/model/value.hpp"

namespace ploy::json {

/// A JSON Schema (draft 7) of files that use the registry's components. It covers keys, types and the ranges of
/// parameters; names and expressions are left to the loader.
[[nodiscard]] Value schema(const Registry& registry);

}  // namespace ploy::json
