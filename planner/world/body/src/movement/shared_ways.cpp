#include "movement/shared_ways.hpp"

#include <algorithm>

namespace ploy::body {
namespace {

constexpr float most_excess = 1.1F;
/// Each asker looks through them all.
constexpr std::size_t most_ways = 256;
/// Counting its start. Walking cuts any later ones that come into view.
constexpr std::size_t most_corners_tried = 5;

bool leads_to_same_end(steering::PathQuery one, const steering::PathQuery& other) {
    one.from = other.from;
    return one == other;
}

}  // namespace

void SharedWays::add(const Journey& journey) {
    const Route& route = journey.detour->route;
    if (route.status != Route::Status::found || !journey.detour->blockers.empty() || ways_.size() == most_ways) return;
    const std::size_t first = corners_.size();
    corners_.push_back({route.query.from, 0});
    for (const Vec corner : route.corners) corners_.push_back({corner, 0});
    for (std::size_t i = corners_.size() - 1; i > first; --i)
        corners_[i - 1].rest = corners_[i].rest + steering::distance(corners_[i - 1].position, corners_[i].position);
    ways_.push_back({route.query, first, corners_.size() - first});
}

bool SharedWays::join(const Context& context) const {
    const Detour& detour = *context.self.journey.detour;
    if (!detour.blockers.empty()) return false;
    const Way* nearest = nullptr;
    float least = unbounded;
    for (const Way& way : ways_) {
        const float gap = steering::length_squared(way.query.from - detour.route.query.from);
        if (gap >= least || !leads_to_same_end(way.query, detour.route.query)) continue;
        nearest = &way;
        least = gap;
    }
    return nearest && join(context, *nearest);
}

bool SharedWays::join(const Context& context, const Way& way) const {
    Route& route = context.self.journey.detour.edit().route;
    const Vec from = route.query.from;
    const std::span<const Corner> corners = std::span(corners_).subspan(way.first, way.count);
    const PathFinder* paths = context.paths();
    // The rest of a shortest way is one too, so no way from a place in view of it can be much shorter.
    float least_possible = steering::distance(from, corners.back().position);
    float shortest = unbounded;
    std::size_t entry = 0;
    for (std::size_t i = 0; i < std::min(corners.size(), most_corners_tried); ++i) {
        const auto& [position, rest] = corners[i];
        if (!context.can_walk(from, position, route.query.radius) || (paths && !paths->is_cheapest(from, position)))
            continue;
        const float gap = steering::distance(from, position);
        least_possible = std::max(least_possible, rest - gap);
        if (rest + gap >= shortest) continue;
        shortest = rest + gap;
        entry = i;
    }
    if (shortest > most_excess * least_possible) return false;
    route.corners.clear();
    for (const Corner& corner : corners.subspan(entry)) route.corners.push_back(corner.position);
    route.become(Route::Status::found);
    return true;
}

}  // namespace ploy::body
