#include "ground.hpp"

#include <algorithm>
#include <span>

#include "ploy/steering/obstacle.hpp"

namespace ploy::detour {
namespace {

constexpr int most_nearby = 4096;
constexpr int most_layers = 32;
/// Above and below any ground, in units.
constexpr float any_height = 1e9F;
/// Footholds whose gaps differ by less are as near as each other, and ones whose heights do are on one floor. In units.
constexpr float same_gap = 1e-3F;
constexpr float same_floor = 0.25F;

float least_cost(const dtQueryFilter& filter) {
    float least = filter.getAreaCost(0);
    for (int area = 1; area < DT_MAX_AREAS; ++area) least = std::min(least, filter.getAreaCost(area));
    return least;
}

}  // namespace

Ground::Ground(const dtNavMeshQuery& query, const dtQueryFilter& filter, std::optional<float> height)
    : query_(&query), filter_(&filter), height_(height), least_cost_(least_cost(filter)), nearby_(most_nearby) {}

float Ground::distance(Vec one, Vec other) const {
    if (is_flat()) other.z = one.z;
    return steering::distance(one, other);
}

std::optional<Foothold> Ground::foothold_on(dtPolyRef polygon, Vec point) const {
    if (query_->getAttachedNavMesh()->getOffMeshConnectionByRef(polygon)) return std::nullopt;
    Triple nearest{};
    if (dtStatusFailed(query_->closestPointOnPoly(polygon, to_detour(point).data(), nearest.data(), nullptr)))
        return std::nullopt;
    const Vec foot = from_detour(nearest.data());
    return Foothold{polygon, foot, distance(point, foot)};
}

std::vector<Foothold> Ground::footholds(Vec point, float reach) const {
    const Triple extents{reach, height_.value_or(any_height), reach};
    int count = 0;
    query_->queryPolygons(to_detour(point).data(), extents.data(), filter_, nearby_.data(), &count, most_nearby);
    std::vector<Foothold> all;
    for (const dtPolyRef polygon : std::span(nearby_).first(count)) {
        if (const auto foothold = foothold_on(polygon, point)) all.push_back(*foothold);
    }
    if (all.empty()) return all;
    const Foothold nearest = std::ranges::min(all, {}, &Foothold::gap);
    if (!is_flat()) return {nearest};
    std::erase_if(all, [&](const Foothold& other) { return other.gap > nearest.gap + same_gap; });
    std::ranges::sort(all, {}, [](const Foothold& one) { return std::pair(one.point.z, one.polygon); });
    const auto level = [](const Foothold& one, const Foothold& other) {
        return other.point.z - one.point.z < same_floor;
    };
    all.erase(std::unique(all.begin(), all.end(), level), all.end());
    return all;
}

void Ground::find_link(const dtMeshTile& tile, Vec point, Link& nearest) const {
    const dtPolyRef base = query_->getAttachedNavMesh()->getPolyRefBase(&tile);
    for (const dtOffMeshConnection& link : std::span(tile.offMeshCons, tile.header->offMeshConCount)) {
        // The polygon's ends, unlike the connection's, have been moved onto the ground.
        const dtPoly& polygon = tile.polys[link.poly];
        const auto end_at = [&](int index) {
            Vec end = from_detour(&tile.verts[std::size_t{3} * polygon.verts[index]]);
            if (is_flat()) end.z = point.z;
            return end;
        };
        const float gap = steering::clearance(steering::Obstacle<3>{end_at(0), end_at(1)}, point).distance;
        if (gap >= nearest.gap || !query_->isValidPolyRef(base | link.poly, filter_)) continue;
        nearest = {{end_at(1)}, link.rad, gap};
        if ((link.flags & DT_OFFMESH_CON_BIDIR) != 0) nearest.exits.push_back(end_at(0));
    }
}

std::optional<Link> Ground::link_near(Vec point, float reach) const {
    const dtNavMesh& mesh = *query_->getAttachedNavMesh();
    int column = 0;
    int row = 0;
    mesh.calcTileLoc(to_detour(point).data(), &column, &row);
    Link nearest{.gap = reach};
    // Detour joins a connection only to its own tile and those next to it.
    for (int i = 0; i < 9; ++i) {
        std::array<const dtMeshTile*, most_layers> layers{};
        const int count = mesh.getTilesAt(column + i % 3 - 1, row + i / 3 - 1, layers.data(), most_layers);
        for (const dtMeshTile* tile : std::span(layers).first(count)) find_link(*tile, point, nearest);
    }
    return nearest.exits.empty() ? std::nullopt : std::optional(nearest);
}

bool Ground::is_cheapest(dtPolyRef polygon) const {
    unsigned char area = 0;
    query_->getAttachedNavMesh()->getPolyArea(polygon, &area);
    return filter_->getAreaCost(area) <= least_cost_;
}

}  // namespace ploy::detour
