#include "ploy/body/surroundings.hpp"

#include <algorithm>

namespace ploy::body {

bool PathFinder::find_path_near(Vec from, Vec to, float radius, float within, std::vector<Vec>& corners) const {
    constexpr int rings = 4;
    constexpr int bearings = 8;
    constexpr int halvings = 12;
    const float furthest = 0.98F * std::min(within, steering::distance(from, to));
    const float near_side = steering::heading_of(from - to);
    const auto leads_near = [&](Vec place, std::vector<Vec>& way) {
        return find_path(from, place, radius, way) && !way.empty() && !(steering::distance(way.back(), to) > within);
    };
    for (int ring = 1; ring <= rings; ++ring) {
        for (int bearing = 1; bearing <= bearings; ++bearing) {
            // The near side first, then further round on either hand.
            const int step = bearing % 2 == 0 ? bearing / 2 : -bearing / 2;
            const Vec out =
                steering::from_heading<3>(near_side + 2 * steering::pi * static_cast<float>(step) / bearings);
            float open = furthest * static_cast<float>(ring) / rings;
            if (!leads_near(to + out * open, corners)) continue;
            float blocked = open - furthest / rings;
            std::vector<Vec> nearer;
            for (int i = 0; i < halvings && open - blocked > radius / 10; ++i) {
                const float middle = (open + blocked) / 2;
                const bool reached = leads_near(to + out * middle, nearer);
                (reached ? open : blocked) = middle;
                if (reached) corners.swap(nearer);
            }
            return true;
        }
    }
    return false;
}

const Presence* Surroundings::nearest(Vec centre, float range, Tag tag, Accept accept) const {
    const Presence* best = nullptr;
    float least = 0;
    each_near(centre, range, [&](const Presence& other) {
        const float gap = steering::length_squared(other.body.position - centre);
        if ((best && gap >= least) || (tag.valid() && !other.has(tag)) || !accept(other)) return;
        best = &other;
        least = gap;
    });
    return best;
}

const Presence* Surroundings::nearest_enemy(Vec centre, float range, Tag team, Accept accept) const {
    return nearest(centre, range, {},
                   [&](const Presence& other) { return other.is_agent() && other.team != team && accept(other); });
}

}  // namespace ploy::body
