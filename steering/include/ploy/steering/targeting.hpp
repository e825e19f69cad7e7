#pragma once

#include <cstddef>
#include <optional>

#include "ploy/steering/body.hpp"

namespace ploy::steering {

/// A creature that has been sensed. A higher rank than one's own is danger, a lower is food, and the same is flock.
template <int D>
struct RankedPosition {
    Vec<D> position{0.0F};
    float rank = 1;
};

inline constexpr int most_clusters = 8;

struct Temperament {
    float rank = 1;
    /// From 0 to 1. Danger counts this much, and food the rest: 0 never flees, and 1 never hunts.
    float fear = 0.5F;
    /// The most clusters of each kind, from 1 to `most_clusters`.
    int clusters = 3;
    /// The share by which another cluster must outscore the last choice to replace it.
    float commitment = 0.25F;
};

enum class Intent { none, flock, hunt, flee };

template <int D>
struct TargetChoice {
    /// It is `flock` only where there is neither food nor danger that counts.
    Intent intent = Intent::none;
    /// The unit vector to move along: towards food or flock, or through the safest gap. Zero with no intent.
    Vec<D> direction{0.0F};
    /// The unit vector towards the winning cluster.
    Vec<D> bearing{0.0F};
    /// The nearest creature of the winning cluster, as an index into the sightings. It is prey only for `hunt`.
    std::optional<std::size_t> target;
    /// The scores of the best cluster of each kind, after `fear`.
    float danger = 0;
    float food = 0;
    bool operator==(const TargetChoice&) const = default;
};

/// Clusters the bearings of each kind with k-means, scores each cluster by the sum of rank over distance,
/// and takes the best. Pass the last tick's choice, which is what keeps it from flickering.
template <int D>
[[nodiscard]] TargetChoice<D> choose_target(const Mover<D>& self, SpanOf<const RankedPosition<D>> sightings,
                                            const Temperament& temperament, const TargetChoice<D>& last = {});

/// Goes the chosen way at full speed. With no intent, it asks for nothing.
template <int D>
[[nodiscard]] Steering<D> follow_choice(const Mover<D>& self, const TargetChoice<D>& choice);

}  // namespace ploy::steering
