#pragma once

#include <span>

#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::explain {

/// Likely mistakes in a valid document, with paths: conditions that nothing can make true or that contradict each
/// other, actions that serve no goal, what no state of a part enables, and unused facts. `domains` is what `validate`
/// gave. An item that agents share is warned of only if it is wrong for them all. It runs no search.
[[nodiscard]] Diagnostics warnings(const model::Document& document, std::span<const Domain> domains);

}  // namespace ploy::explain
