#include "ploy/steering/path_finder.hpp"

#include <numbers>
#include <tuple>

#include "segment.hpp"

namespace ploy::steering {
namespace {

constexpr std::uint32_t start_corner = 0;
constexpr std::uint32_t goal_corner = 1;

/// Enough room that rounding never makes an edge of an outline touch its own obstacle.
template <int D>
float padded(const Obstacle<D>& obstacle, float radius) {
    return (obstacle.radius + radius) * 1.002F + 0.002F + 1e-6F * length(obstacle.from);
}

}  // namespace

/// Corners of a polygon drawn round the obstacle, with more sides where they would otherwise close up gaps.
template <int D>
void PathFinder<D>::outline(const Obstacle<D>& obstacle, float radius, float height) {
    const float reach = padded(obstacle, radius);
    int sides = 16;
    while (sides < 128 && reach * (1 / cos(pi / static_cast<float>(sides)) - 1) > 0.1F * std::max(radius, 0.1F)) {
        sides *= 2;
    }
    const float half_step = pi / static_cast<float>(sides);
    const Vec2 turn = from_heading<2>(2 * half_step);
    const float bulge = reach / cos(half_step);
    const float slack = sin(half_step) * 1.02F;
    Vec2 outward = rotated(left_of(direction(Vec2(obstacle.to - obstacle.from))), half_step);
    for (int i = 0; i < sides; ++i) {
        const Vec2 end(i < sides / 2 ? obstacle.from : obstacle.to);
        corners_.push_back({resized<D>(Vec3(end + outward * bulge, height)), outward, slack});
        outward = outward * turn.x + swept(outward, turn.y);
    }
}

/// Corners of icosahedra round a ball or along a bar, whose edges just clear it.
template <int D>
void PathFinder<D>::surround(const Obstacle<D>& obstacle, float radius) {
    constexpr float phi = std::numbers::phi_v<float>;
    const float scale = padded(obstacle, radius) / phi;
    const Vec<D> spine = obstacle.to - obstacle.from;
    const int gaps = static_cast<int>(std::min(std::ceil(length(spine) / (6 * scale)), 16.0F));
    for (int station = 0; station <= gaps; ++station) {
        const Vec<D> centre = obstacle.from + spine * (static_cast<float>(station) / std::max(1.0F, float(gaps)));
        for (int i = 0; i < 12; ++i) {
            Vec3 offset(0.0F);
            offset[i % 3] = (i / 3) % 2 == 0 ? scale : -scale;
            offset[(i + 1) % 3] = i < 6 ? phi * scale : -phi * scale;
            corners_.push_back({.position = centre + resized<D>(offset)});
        }
    }
}

template <int D>
bool PathFinder<D>::later(const Edge& a, const Edge& b) {
    return std::tie(a.estimate, a.to, a.from) > std::tie(b.estimate, b.to, b.from);
}

/// A shortest path only grazes an outline, so edges that point into one are left out.
template <int D>
void PathFinder<D>::open_edges(std::uint32_t from, float cost) {
    const Corner& here = corners_[from];
    for (std::uint32_t to = 0; to < corners_.size(); ++to) {
        const Corner& there = corners_[to];
        if (there.parent != unreached) continue;
        const Vec<D> step = there.position - here.position;
        const auto cuts = [flat = Vec2(step)](const Corner& corner) {
            const float inward = dot(flat, corner.outward);
            return inward * inward > corner.slack * corner.slack * length_squared(flat);
        };
        if (from != start_corner && to != goal_corner && (cuts(here) || cuts(there))) continue;
        const float reached = cost + length(step);
        open_.push_back({reached + there.to_goal, reached, from, to});
        std::ranges::push_heap(open_, later);
    }
}

template <int D>
bool PathFinder<D>::search(Obstacles<D> obstacles, float radius) {
    for (Corner& corner : corners_) corner.to_goal = distance(corner.position, corners_[goal_corner].position);
    corners_[start_corner].parent = start_corner;
    open_.clear();
    open_edges(start_corner, 0);
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, later);
        const Edge edge = open_.back();
        open_.pop_back();
        Corner& there = corners_[edge.to];
        if (there.parent != unreached) continue;
        if (!is_clear(obstacles, corners_[edge.from].position, there.position, radius)) continue;
        there.parent = edge.from;
        if (edge.to == goal_corner) return true;
        open_edges(edge.to, edge.cost);
    }
    return false;
}

template <int D>
bool PathFinder<D>::find_path(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius, std::vector<Vec<D>>& path) {
    path.clear();
    if (!std::isfinite(distance(from, to) + radius)) return false;
    const auto buries = [&](const Obstacle<D>& obstacle) { return clearance(obstacle, to).distance < 0; };
    Vec<D> goal = to;
    if (std::ranges::any_of(obstacles, buries) || !push_clear(obstacles, goal, radius * 1.002F + 0.002F)) return false;
    if (!is_clear(obstacles, to, goal)) return false;
    if (is_clear(obstacles, from, goal, radius)) {
        path.assign({from, goal});
        return true;
    }

    corners_.assign({{.position = from}, {.position = goal}});
    for (const Obstacle<D>& obstacle : obstacles) {
        if (D == 2 || obstacle.upright) {
            outline(obstacle, radius, (from[D - 1] + goal[D - 1]) / 2);
        } else {
            surround(obstacle, radius);
        }
    }
    if (!search(obstacles, radius)) return false;
    for (std::uint32_t at = goal_corner; at != start_corner; at = corners_[at].parent) {
        path.push_back(corners_[at].position);
    }
    path.push_back(from);
    std::ranges::reverse(path);
    return true;
}

template class PathFinder<2>;
template class PathFinder<3>;

}  // namespace ploy::steering
