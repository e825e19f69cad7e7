#pragma once

#include <memory>

#include "ploy/model/registry.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::cli {

/// The built-in components, and descriptions without code of those that manifests have put in `registry`.
[[nodiscard]] std::shared_ptr<const body::Library> library_for(const Registry& registry);

}  // namespace ploy::cli
