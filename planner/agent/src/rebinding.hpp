#pragma once

#include "blueprint_data.hpp"

// Whether the game's code and the file's names still meet.
namespace ploy::detail {

/// Of every `do` and the `idle`, sorted, each once.
[[nodiscard]] std::vector<std::string_view> strategy_names(const Domain& domain);
/// Each `do` that has no binding.
[[nodiscard]] Diagnostics unbound_actions(const BlueprintData& data);
[[nodiscard]] Diagnostic unbound(const BlueprintData& data, const std::string& user, const model::Component& strategy,
                                 const Path& path);
/// Each binding of an action that no build of the file has.
[[nodiscard]] Diagnostics stray_bindings(const BlueprintData& data);

}  // namespace ploy::detail
