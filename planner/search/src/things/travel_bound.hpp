#pragma once

#include <bit>
#include <cmath>

#include "things/placeless_graph.hpp"
#include "things/site_map.hpp"

namespace ploy::detail {

/// Adds travel to the estimates of a PlacelessGraph: whatever action must still be taken, the agent has to get to a
/// site that offers it.
class TravelBound {
public:
    explicit TravelBound(std::pmr::memory_resource* memory) : first_costs_(memory), costs_(memory), lists_(memory) {}

    /// Again whenever the graph has been measured or the map has grown.
    void reset(const ThingSpace& space, const SiteMap& map, const PlacelessGraph& graph);

    /// At most the cost that remains from that state at that site.
    [[nodiscard]] double estimate(const SiteMap& map, const PlacelessGraph::State& state, SiteId site) {
        if (state.landmarks == 0) return state.estimate;
        if (first_costs_[site] == none) add_site(site);
        double* const costs = costs_.data() + first_costs_[site];
        double most = 0;
        for (Word left = state.landmarks; left != 0; left &= left - 1) {
            const auto landmark = static_cast<std::size_t>(std::countr_zero(left));
            if (costs[landmark] < 0) costs[landmark] = cost_to_offer(map, landmark, site);
            most = std::max(most, costs[landmark]);
        }
        return state.estimate + most;
    }

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }
    [[nodiscard]] std::size_t bytes() const { return 8 * costs_.size() + 4 * first_costs_.size(); }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Some of the sites that offer a landmark: those of a variant, or else all of a type that steps can change.
    struct List {
        std::size_t landmark = 0;
        VariantId variant;
        Id<ThingTypeTag> type;
    };

    void add_site(SiteId site);
    [[nodiscard]] double cost_to_offer(const SiteMap& map, std::size_t landmark, SiteId site);

    IdArray<SiteId, std::uint32_t> first_costs_;
    /// For each site that has been asked about, one for each landmark. Negative until it is worked out.
    Array<double> costs_;
    /// In ascending order of landmark.
    Array<List> lists_;
    std::size_t landmarks_ = 0;
    double rate_ = 0;
    Effort effort_ = 0;
};

/// The cost of going a distance, which is nothing for none even at an infinite rate.
[[nodiscard]] inline double travel_over(double distance, double rate) { return distance == 0 ? 0 : distance * rate; }

[[nodiscard]] inline double distance_to(const Offer& offer, const Point& from) {
    const double x = offer.position[0] - from[0];
    const double y = offer.position[1] - from[1];
    const double z = offer.position[2] - from[2];
    return std::sqrt(x * x + y * y + z * z);
}

}  // namespace ploy::detail
