#pragma once

#include <bit>
#include <cmath>

#include "things/placeless_graph.hpp"
#include "things/site_map.hpp"

namespace ploy::detail {

/// Adds travel to the estimates of a PlacelessGraph. For each action that must still be taken, the agent has to get to
/// a site that offers it, from there to one for an action that must follow, and so on. The dearest such chain counts.
class TravelBound {
public:
    explicit TravelBound(std::pmr::memory_resource* memory)
        : first_costs_(memory), costs_(memory), sequels_(memory), landmarks_(memory), stops_(memory) {}

    /// Again whenever the graph has been measured or the map has grown. Then call `prepare`.
    void reset(const ThingSpace& space, const SiteMap& map, PlacelessGraph& graph);
    /// Works on the chains for a little, and is false once they are ready.
    bool prepare(const SiteMap& map);

    /// At most the cost that remains from that state at that site.
    [[nodiscard]] double estimate(const SiteMap& map, const PlacelessGraph::State& state, SiteId site) {
        return state.estimate + dearest_chain(map, state.landmarks, site);
    }

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }
    [[nodiscard]] std::size_t bytes() const { return 8 * costs_.size() + 4 * first_costs_.size() + 48 * stops_.size(); }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Landmark {
        /// Its offers in `stops_`. The `excess` of those before `prepared` includes the chain from there on.
        std::size_t first = 0;
        std::size_t prepared = 0;
        std::size_t end = 0;
        double least_excess = infinity;
        /// All those whose chains its own includes.
        Word covered = 0;
    };

    [[nodiscard]] double dearest_chain(const SiteMap& map, Word landmarks, SiteId site) {
        if (landmarks == 0) return 0;
        if (first_costs_[site] == none) add_site(site);
        double* const costs = costs_.data() + first_costs_[site];
        Word covered = 0;
        for (Word left = landmarks; left != 0; left &= left - 1)
            covered |= landmarks_[static_cast<std::size_t>(std::countr_zero(left))].covered;
        double most = 0;
        for (Word left = landmarks & ~covered; left != 0; left &= left - 1) {
            const auto landmark = static_cast<std::size_t>(std::countr_zero(left));
            if (costs[landmark] < 0) costs[landmark] = cheapest_chain(landmarks_[landmark], map[site]);
            most = std::max(most, costs[landmark]);
        }
        return most;
    }

    void list_stops(const ThingSpace& space, const SiteMap& map, const PlacelessGraph& graph, ActionId action);
    void add_site(SiteId site);
    [[nodiscard]] double cheapest_chain(const Landmark& landmark, const Site& from);

    IdArray<SiteId, std::uint32_t> first_costs_;
    /// For each site that has been asked about, one for each landmark. Negative until it is worked out.
    Array<double> costs_;
    Array<Word> sequels_;
    Array<Landmark> landmarks_;
    /// Those of each landmark lie together, nearest to the origin first.
    Array<Offer> stops_;
    /// The landmarks whose chains are ready.
    Word ready_ = 0;
    double rate_ = 0;
    Effort effort_ = 0;
};

/// The cost of going a distance, which is nothing for none even at an infinite rate.
[[nodiscard]] inline double travel_over(double distance, double rate) { return distance == 0 ? 0 : distance * rate; }

[[nodiscard]] inline double squared_distance(const Offer& offer, const Point& from) {
    const double x = offer.position[0] - from[0];
    const double y = offer.position[1] - from[1];
    const double z = offer.position[2] - from[2];
    return x * x + y * y + z * z;
}

[[nodiscard]] inline double distance_to(const Offer& offer, const Point& from) {
    return std::sqrt(squared_distance(offer, from));
}

}  // namespace ploy::detail
