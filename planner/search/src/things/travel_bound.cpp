#include "things/travel_bound.hpp"

namespace ploy::detail {

void TravelBound::reset(const ThingSpace& space, const SiteMap& map, PlacelessGraph& graph) {
    first_costs_.assign(map.size(), none);
    costs_.clear();
    stops_.clear();
    landmarks_.clear();
    ready_ = 0;
    rate_ = graph.least_travel_rate();
    graph.find_sequels(sequels_);
    for (const ActionId action : graph.landmark_actions()) {
        const std::size_t first = stops_.size();
        list_stops(space, map, graph, action);
        landmarks_.push_back({first, first, stops_.size()});
    }
    effort_ += map.size() + 2 * landmarks_.size() * space.variants().size() + 5 * stops_.size();
}

/// Where steps can change things for good, any of the type may come to offer the action.
void TravelBound::list_stops(const ThingSpace& space, const SiteMap& map, const PlacelessGraph& graph,
                             ActionId action) {
    for (std::size_t index = 0; index < space.domain().thing_types.size(); ++index) {
        const Id<ThingTypeTag> type(index);
        if (!space.is_alterable(type) || std::ranges::count(space.actions_on(type), action) == 0) continue;
        stops_.insert(stops_.end(), map.alterable(type).begin(), map.alterable(type).end());
        return;
    }
    const auto first = static_cast<std::ptrdiff_t>(stops_.size());
    int lists = 0;
    for (const VariantId variant : space.variants().ids()) {
        if (space.variants()[variant].action != action || !graph.is_useful(variant)) continue;
        stops_.insert(stops_.end(), map.offers(variant).begin(), map.offers(variant).end());
        ++lists;
    }
    if (lists < 2) return;
    std::ranges::sort(std::span(stops_).subspan(static_cast<std::size_t>(first)), {},
                      [](const Offer& offer) { return std::pair(offer.distance, offer.site); });
    effort_ += 30 * (stops_.size() - static_cast<std::size_t>(first));
}

/// A landmark's sequels never lead back to it, so some landmark always has all of its own ready.
bool TravelBound::prepare(const SiteMap& map) {
    for (std::size_t index = 0; index < landmarks_.size(); ++index) {
        const Word after = sequels_[index];
        if ((ready_ & bit_in_word(index)) != 0 || (after & ~ready_) != 0) continue;
        Landmark& landmark = landmarks_[index];
        const std::size_t end = after == 0 ? landmark.end : std::min(landmark.end, landmark.prepared + 16);
        for (; landmark.prepared < end; ++landmark.prepared) {
            Offer& stop = stops_[landmark.prepared];
            stop.excess += dearest_chain(map, after, stop.site);
            landmark.least_excess = std::min(landmark.least_excess, stop.excess);
            effort_ += 5;
        }
        if (end < landmark.end) return true;
        ready_ |= bit_in_word(index);
        landmark.covered = after;
        for (Word left = after; left != 0; left &= left - 1)
            landmark.covered |= landmarks_[static_cast<std::size_t>(std::countr_zero(left))].covered;
        return true;
    }
    return false;
}

void TravelBound::add_site(SiteId site) {
    first_costs_[site] = static_cast<std::uint32_t>(costs_.size());
    costs_.resize(costs_.size() + landmarks_.size(), -1);
}

/// Two sites are at least as far apart as their distances from the origin differ, so it looks outwards from its own.
double TravelBound::cheapest_chain(const Landmark& landmark, const Site& from) {
    const std::span<const Offer> stops = std::span(stops_).subspan(landmark.first, landmark.end - landmark.first);
    double least = infinity;
    const auto improve = [&](const Offer& stop) {
        if (travel_over(std::abs(stop.distance - from.distance), rate_) + landmark.least_excess >= least) return false;
        least = std::min(least, travel_over(distance_to(stop, from.position), rate_) + stop.excess);
        effort_ += 3;
        return true;
    };
    auto outer = std::ranges::lower_bound(stops, from.distance, {}, &Offer::distance);
    auto inner = outer;
    for (bool goes_out = true, goes_in = true; goes_out || goes_in;) {
        goes_out = goes_out && outer != stops.end() && improve(*outer);
        if (goes_out) ++outer;
        goes_in = goes_in && inner != stops.begin() && improve(*std::prev(inner));
        if (goes_in) --inner;
    }
    effort_ += 30;
    return least;
}

}  // namespace ploy::detail
