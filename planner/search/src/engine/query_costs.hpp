#pragma once

#include "domain/domain_data.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// Adds the overlay's costs, waiting and travel to the action's own cost in `step`, and moves `position` to the
/// action's target. `spent` is the cost of the steps before it. A failed Attempt has no `culprit` if the game, and not
/// the file, forbade the step.
[[nodiscard]] Attempt add_query_costs(const DomainData& domain, const Overlay* overlay, std::span<const Place> places,
                                      StateView before, double spent, Point& position, Step& step);

/// The place of an action's target, or null if it has none or it is unknown.
[[nodiscard]] const Place* place_of(const DomainData& domain, std::span<const Place> places, ActionId action);

}  // namespace ploy::detail
