#include "paths/visibility_search.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

#include "segment.hpp"

namespace ploy::steering::detail {
namespace {

constexpr std::uint32_t start_corner = 0;
constexpr std::uint32_t goal_corner = 1;
/// The cost of putting an edge in the queue or taking it out.
constexpr Work queue_work = 8;
/// An outline is a landmark if its width is at least this share of the distance to the goal.
constexpr float landmark_share = 0.2F;
constexpr std::size_t most_landmarks = 8;

/// How far `step` leaves a corner's tangents, if it does so by more than `tolerance`: positive outwards, negative
/// inwards.
float offset_from_tangent(Vec2 step, Vec2 outward, float slack, float tolerance) {
    const float aside = dot(step, outward);
    const float excess = std::abs(aside) - tolerance;
    return excess > 0 && excess * excess > slack * slack * length_squared(step) ? aside : 0;
}

}  // namespace

void VisibilitySearch::start(Vec3 from, const Goal& goal, Edges edges) {
    goal_ = goal;
    edges_ = edges;
    end_ = none;
    for (const Outline& outline : outlines_) outline_of_[outline.obstacle] = none;
    outline_of_.resize(space_.size(), none);
    outlines_.clear();
    landmarks_.clear();
    closed_.clear();
    joins_.clear();
    open_.clear();
    corners_.assign({{.position = from, .parent = start_corner}, {.position = goal.point}});
    close(start_corner);
}

bool VisibilitySearch::step() {
    if (open_.empty()) return false;
    space_.work += queue_work;
    std::ranges::pop_heap(open_, later);
    const Edge edge = open_.back();
    open_.pop_back();
    Corner& there = corners_[edge.to];
    if (there.parent != none || there.buried) return true;
    const Vec3 here = corners_[edge.from].position;
    if (const auto blocker = space_.first_hit(here, there.position)) {
        note_blocker(edge, *blocker);
        return true;
    }
    if (!space_.is_passable(here, there.position)) return true;
    there.parent = edge.from;
    there.cost = edge.cost;
    if (there.outline == none) {
        end_ = edge.to;
        return false;
    }
    close(edge.to);
    return true;
}

void VisibilitySearch::trace(std::vector<Vec3>& path) const {
    path.clear();
    for (std::uint32_t at = end_; at != start_corner; at = corners_[at].parent) path.push_back(corners_[at].position);
    path.push_back(corners_[start_corner].position);
    std::ranges::reverse(path);
}

void VisibilitySearch::close(std::uint32_t corner) {
    closed_.push_back(corner);
    open(corner, goal_corner);
    if (goal_.within > 0) {
        const Vec3 rim = goal_.centre + truncate(corners_[corner].position - goal_.centre, goal_.within);
        corners_.push_back({.position = rim});
        open(corner, static_cast<std::uint32_t>(corners_.size() - 1));
    }
    if (edges_ == Edges::all) {
        for (const Outline& outline : outlines_) join(corner, outline);
    } else if (corner != start_corner) {
        join_once(corner, corners_[corner].outline);
        for (const std::uint32_t landmark : landmarks_) join_once(corner, landmark);
    }
}

void VisibilitySearch::note_blocker(const Edge& edge, ObstacleIndex blocker) {
    const bool known = outline_of_[blocker] != none;
    const std::uint32_t outline = known ? outline_of_[blocker] : add_outline(blocker);
    if (edges_ == Edges::all) {
        // A search of local edges finds each blocker from every corner, so it must go on testing edges to a buried one.
        Corner& there = corners_[edge.to];
        there.buried = there.outline != none && clearance(space_[blocker], there.position).distance < space_.radius();
        if (known) return;
        for (const std::uint32_t corner : closed_) join(corner, outlines_[outline]);
        return;
    }
    join_once(edge.from, outline);
    // Otherwise a path would go up to a long wall before it turned for the wall's end.
    const float size = distance(outlines_[outline].from, outlines_[outline].to) + 2 * outlines_[outline].reach;
    if (size < landmark_share * distance(corners_[start_corner].position, goal_.point) ||
        landmarks_.size() == most_landmarks)
        return;
    if (std::ranges::find(landmarks_, outline) != landmarks_.end()) return;
    landmarks_.push_back(outline);
    for (const std::uint32_t corner : closed_) join_once(corner, outline);
}

std::uint32_t VisibilitySearch::add_outline(ObstacleIndex index) {
    const Obstacle<3>& obstacle = space_[index];
    const auto first = static_cast<std::uint32_t>(corners_.size());
    const float padded = std::max(obstacle.radius + space_.radius(), thinnest) + space_.padding(index);
    const float reach = space_.is_barrier(index) ? add_polygon(obstacle, padded) : add_icosahedra(obstacle, padded);
    const auto end = static_cast<std::uint32_t>(corners_.size());
    outline_of_[index] = static_cast<std::uint32_t>(outlines_.size());
    for (std::uint32_t corner = first; corner < end; ++corner) corners_[corner].outline = outline_of_[index];
    outlines_.push_back({index, first, end, obstacle.from, obstacle.to, reach, 2 * space_.padding(index)});
    space_.work += 2 * Work{end - first};
    return outline_of_[index];
}

/// It has more sides where they would otherwise close up gaps. Returns how far out its corners are.
float VisibilitySearch::add_polygon(const Obstacle<3>& obstacle, float reach) {
    const float radius = space_.radius();
    constexpr int most_sides = 128;
    int sides = 16;
    while (sides < most_sides && reach * (1 / cos(pi / static_cast<float>(sides)) - 1) > 0.1F * radius) sides *= 2;
    const float half_step = pi / static_cast<float>(sides);
    const Vec2 turn = from_heading<2>(2 * half_step);
    const float bulge = reach / cos(half_step) * (1 + 1e-5F);
    const float slack = sin(half_step) * 1.02F;
    const float height = (corners_[start_corner].position.z + goal_.point.z) / 2;
    Vec2 outward = rotated(left_of(direction(Vec2(obstacle.to - obstacle.from))), half_step);
    for (int i = 0; i < sides; ++i) {
        const Vec2 end(i < sides / 2 ? obstacle.from : obstacle.to);
        corners_.push_back({Vec3(end + outward * bulge, height), outward, slack});
        outward = direction(outward * turn.x + swept(outward, turn.y));
    }
    return bulge;
}

/// Round a ball or along a bar, with edges that just clear it. Returns how far out their corners are.
float VisibilitySearch::add_icosahedra(const Obstacle<3>& obstacle, float reach) {
    constexpr float phi = std::numbers::phi_v<float>;
    const float scale = reach * 1.002F / phi;
    const Vec3 spine = obstacle.to - obstacle.from;
    const int gaps = static_cast<int>(std::min(std::ceil(length(spine) / (6 * scale)), 16.0F));
    for (int station = 0; station <= gaps; ++station) {
        const Vec3 centre = obstacle.from + spine * (static_cast<float>(station) / std::max(1.0F, float(gaps)));
        for (int i = 0; i < 12; ++i) {
            Vec3 offset(0.0F);
            offset[i % 3] = (i / 3) % 2 == 0 ? scale : -scale;
            offset[(i + 1) % 3] = i < 6 ? phi * scale : -phi * scale;
            corners_.push_back({.position = centre + offset});
        }
    }
    return 2 * scale;
}

void VisibilitySearch::join_once(std::uint32_t corner, std::uint32_t outline) {
    for (std::uint32_t at = corners_[corner].joined; at != none; at = joins_[at].next) {
        ++space_.work;
        if (joins_[at].outline == outline) return;
    }
    joins_.push_back({outline, corners_[corner].joined});
    corners_[corner].joined = static_cast<std::uint32_t>(joins_.size() - 1);
    join(corner, outlines_[outline]);
}

/// A shortest path only grazes an outline, so edges that point into one are left out.
void VisibilitySearch::join(std::uint32_t corner, const Outline& outline) {
    ++space_.work;
    const Corner& here = corners_[corner];
    const Vec2 from(here.position);
    // Local edges also serve to find blockers, in every direction.
    const Vec2 outward = edges_ == Edges::all ? here.outward : Vec2(0.0F);
    const float wide = 2 * outline.reach;
    if (offset_from_tangent(outline.from - from, outward, here.slack, wide) *
            offset_from_tangent(outline.to - from, outward, here.slack, wide) >
        0) {
        return;
    }
    // The start may lie between an obstacle and its polygon, which no edge then grazes.
    const bool against = corner == start_corner && distance(nearest_on_segment(outline.from, outline.to, from), from) <
                                                       outline.reach + outline.tolerance;
    space_.work += outline.end_corner - outline.first_corner;
    for (std::uint32_t to = outline.first_corner; to < outline.end_corner; ++to) {
        const Corner& there = corners_[to];
        if (there.parent != none || there.buried) continue;
        const Vec2 step = Vec2(there.position) - from;
        if (offset_from_tangent(step, outward, here.slack, outline.tolerance) != 0) continue;
        if (against || offset_from_tangent(step, there.outward, there.slack, outline.tolerance) == 0) open(corner, to);
    }
}

void VisibilitySearch::open(std::uint32_t from, std::uint32_t to) {
    space_.work += queue_work;
    const Vec3 there = corners_[to].position;
    float left = distance(there, goal_.point);
    if (goal_.within > 0) left = std::clamp(distance(there, goal_.centre) - goal_.within, 0.0F, left);
    const float cost = corners_[from].cost + distance(corners_[from].position, there);
    open_.push_back({cost + left, cost, from, to});
    std::ranges::push_heap(open_, later);
}

bool VisibilitySearch::later(const Edge& a, const Edge& b) {
    return std::tie(a.estimate, a.to, a.from) > std::tie(b.estimate, b.to, b.from);
}

}  // namespace ploy::steering::detail
