#pragma once

#include <span>
#include <string_view>

#include "ploy/model/registry.hpp"

namespace ploy::model {

/// The senses and the target that read an agent's memory. An agent with `perception` runs them itself, with or without
/// a body. For any other, the names are the game's to use.
[[nodiscard]] std::span<const ComponentSpec> memory_kinds();
/// Null unless it is one of those.
[[nodiscard]] const ComponentSpec* find_memory_kind(Role role, std::string_view kind);

}  // namespace ploy::model
