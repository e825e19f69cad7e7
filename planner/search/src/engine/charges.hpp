#pragma once

#include "domain/domain_data.hpp"
#include "ploy/search/query.hpp"

namespace ploy::detail {

/// Turns an action's own cost, in `step`, into all that the step costs under an overlay and with travel, and moves
/// `position` to the action's target. `spent` is the cost of the steps before it. An attempt with no culprit was
/// refused by the game and not by the file.
[[nodiscard]] Attempt add_charges(const DomainData& domain, const Overlay* overlay, std::span<const Place> places,
                                  StateView before, double spent, Point& position, Step& step);

/// The place of an action's target, or null if it has none or it is unknown.
[[nodiscard]] const Place* place_of(const DomainData& domain, std::span<const Place> places, ActionId action);

}  // namespace ploy::detail
