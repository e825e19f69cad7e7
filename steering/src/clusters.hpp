#pragma once

#include <algorithm>
#include <array>

#include "ploy/steering/targeting.hpp"

namespace ploy::steering {

/// One sighting as seen from the mover.
template <int D>
struct Bearing {
    Vec<D> unit;
    float distance;
    float score;
    std::size_t index;
};

/// The sightings of one kind. Bearings are worked out on each visit, so that nothing is allocated.
template <int D>
struct Bearings {
    const Body<D>& body;
    std::span<const RankedPosition<D>> sightings;
    float own_rank;
    Intent kind;

    template <class Visit>
    void each(Visit visit) const {
        // Keeps what is touching from scoring without limit, and food of rank 0 worth having.
        constexpr float least = 0.01F;
        for (std::size_t i = 0; i < sightings.size(); ++i) {
            const float rank = sightings[i].rank;
            if (kind != (rank > own_rank ? Intent::flee : rank < own_rank ? Intent::hunt : Intent::flock)) continue;
            const Vec<D> offset = sightings[i].position - body.position;
            const float gap = length(offset);
            if (!std::isfinite(gap + rank)) continue;
            visit(Bearing<D>{gap > tiny ? offset / gap : body.forward, gap,
                             std::max(rank, least) / std::max(gap, least), i});
        }
    }
};

template <int D>
struct Cluster {
    Vec<D> bearing{0.0F};
    float score = 0;
    std::size_t nearest = 0;
    float nearest_distance = 0;
};

/// k-means on the circle or the sphere. Working with unit vectors, not angles, leaves no seam at 180°.
template <int D>
class Clusters {
public:
    Clusters(const Bearings<D>& bearings, int most) {
        constexpr int most_rounds = 4;
        seed(bearings, static_cast<std::size_t>(std::clamp(most, 1, most_clusters)));
        for (int round = 0; round < most_rounds && count_ > 0; ++round) {
            if (!refine(bearings) || count_ == 1) break;
        }
    }

    [[nodiscard]] std::span<const Cluster<D>> all() const { return {clusters_.data(), count_}; }

private:
    [[nodiscard]] std::size_t closest(Vec<D> unit) const {
        const auto likeness = [&](const Cluster<D>& cluster) { return dot(unit, cluster.bearing); };
        return std::ranges::max_element(all(), {}, likeness) - all().begin();
    }

    /// The strongest first, then each time the one furthest from every seed. Bearings within 60° of a seed
    /// start no cluster, or one school would be cut into k slices that each score less.
    void seed(const Bearings<D>& bearings, std::size_t most) {
        float strongest = 0;
        bearings.each([&](const Bearing<D>& seen) {
            if (seen.score <= strongest) return;
            strongest = seen.score;
            clusters_[0].bearing = seen.unit;
            count_ = 1;
        });
        for (constexpr float apart = 0.5F; count_ > 0 && count_ < most; ++count_) {
            float least = apart;
            bearings.each([&](const Bearing<D>& seen) {
                const float likeness = dot(seen.unit, clusters_[closest(seen.unit)].bearing);
                if (likeness >= least) return;
                least = likeness;
                clusters_[count_].bearing = seen.unit;
            });
            if (least == apart) break;
        }
    }

    /// One round of assigning and averaging. Says whether any cluster moved.
    bool refine(const Bearings<D>& bearings) {
        std::array<Cluster<D>, most_clusters> sums{};
        bearings.each([&](const Bearing<D>& seen) {
            Cluster<D>& sum = sums[closest(seen.unit)];
            if (sum.score == 0 || seen.distance < sum.nearest_distance) {
                sum.nearest = seen.index;
                sum.nearest_distance = seen.distance;
            }
            sum.bearing += seen.unit * seen.score;
            sum.score += seen.score;
        });
        bool moved = false;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            if (sums[i].score == 0) continue;
            sums[i].bearing = direction(sums[i].bearing / sums[i].score, clusters_[i].bearing);
            moved = moved || dot(sums[i].bearing, clusters_[i].bearing) < 0.999F;
            clusters_[kept++] = sums[i];
        }
        count_ = kept;
        return moved;
    }

    std::array<Cluster<D>, most_clusters> clusters_{};
    std::size_t count_ = 0;
};

}  // namespace ploy::steering
