#include "things/travel_bound.hpp"

namespace ploy::detail {

void TravelBound::reset(const ThingSpace& space, const SiteMap& map, const PlacelessGraph& graph) {
    first_costs_.assign(map.size(), none);
    costs_.clear();
    lists_.clear();
    landmarks_ = graph.landmark_actions().size();
    rate_ = graph.least_travel_rate();
    for (std::size_t landmark = 0; landmark < landmarks_; ++landmark) {
        const ActionId action = graph.landmark_actions()[landmark];
        for (std::size_t index = 0; index < space.domain().thing_types.size(); ++index) {
            const Id<ThingTypeTag> type(index);
            if (space.is_alterable(type) && std::ranges::count(space.actions_on(type), action) > 0)
                lists_.push_back({landmark, {}, type});
        }
        if (!lists_.empty() && lists_.back().landmark == landmark) continue;
        for (const VariantId variant : space.variants().ids()) {
            if (space.variants()[variant].action == action && graph.is_useful(variant))
                lists_.push_back({landmark, variant});
        }
    }
    effort_ += map.size() + 2 * landmarks_ * space.variants().size();
}

void TravelBound::add_site(SiteId site) {
    first_costs_[site] = static_cast<std::uint32_t>(costs_.size());
    costs_.resize(costs_.size() + landmarks_, -1);
}

/// Two sites are at least as far apart as their distances from the origin differ, so it looks outwards from its own.
double TravelBound::cost_to_offer(const SiteMap& map, std::size_t landmark, SiteId site) {
    const Site& from = map[site];
    double least = infinity;
    const auto improve = [&](const Offer& offer) {
        if (travel_over(std::abs(offer.distance - from.distance), rate_) > least) return false;
        least = std::min(least, travel_over(distance_to(offer, from.position), rate_) + offer.excess);
        effort_ += 4;
        return true;
    };
    for (const List& list : std::ranges::equal_range(lists_, landmark, {}, &List::landmark)) {
        const std::span<const Offer> offers =
            list.variant.valid() ? map.offers(list.variant) : map.alterable(list.type);
        const auto middle = std::ranges::lower_bound(offers, from.distance, {}, &Offer::distance);
        auto outer = middle;
        auto inner = middle;
        for (bool goes_out = true, goes_in = true; goes_out || goes_in;) {
            goes_out = goes_out && outer != offers.end() && improve(*outer++);
            goes_in = goes_in && inner != offers.begin() && improve(*--inner);
        }
        effort_ += 30;
    }
    return least;
}

}  // namespace ploy::detail
