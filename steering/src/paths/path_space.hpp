#pragma once

#include <cstdint>
#include <optional>

#include "ploy/steering/path_finder.hpp"

namespace ploy::steering::detail {

/// The place of an obstacle among those of a PathSpace.
using ObstacleIndex = std::uint32_t;

/// The obstacles of one search as its body meets them, with a count of the work that questions about them take.
class PathSpace {
public:
    /// Begins a slice of the search. The arguments must last until it ends.
    void resume(const ObstacleTree& fixed, const PathSearch::Passable& passable);

    PathQuery query;
    ObstacleTree extra;
    /// In this slice.
    Work work = 0;

    [[nodiscard]] float radius() const { return query.radius; }
    [[nodiscard]] std::uint32_t size() const {
        return first_extra() + static_cast<std::uint32_t>(extra.obstacles().size());
    }
    [[nodiscard]] const Obstacle<3>& operator[](ObstacleIndex index) const {
        return index < first_extra() ? (*fixed_)[index] : extra[index - first_extra()];
    }
    /// Whether a path must go round it, and cannot go over.
    [[nodiscard]] bool is_barrier(ObstacleIndex index) const { return query.planar || (*this)[index].upright; }
    /// Enough room beside an obstacle that rounding never makes a path along it touch it.
    [[nodiscard]] float padding(ObstacleIndex index) const;

    /// The first obstacle that the body meets on its way.
    [[nodiscard]] std::optional<ObstacleIndex> first_hit(Vec3 from, Vec3 to);
    [[nodiscard]] bool is_clear(Vec3 from, Vec3 to, float radius);
    /// What the caller's own test says.
    [[nodiscard]] bool is_passable(Vec3 from, Vec3 to);
    /// The least distance from a point to an obstacle's surface, or the body's radius if that is less.
    [[nodiscard]] float room_at(Vec3 point);
    /// A place near `point` where the body is two paddings clear of everything.
    [[nodiscard]] std::optional<Vec3> pushed_clear(Vec3 point);

    // As those of ObstacleTree, with room for the body and the padding.
    template <class Visit>
    void each_near(Vec2 centre, float range, const Visit& visit) {
        const float room = range + margin_;
        work += fixed_->each_near(centre, room, visit);
        work += extra.each_near(centre, room, [&](std::uint32_t index) { visit(first_extra() + index); });
    }
    template <class Visit>
    void each_along(Vec2 from, Vec2 to, const Visit& visit) {
        work += fixed_->each_along(from, to, margin_, visit);
        work += extra.each_along(from, to, margin_, [&](std::uint32_t index) { return visit(first_extra() + index); });
    }

private:
    [[nodiscard]] std::uint32_t first_extra() const { return static_cast<std::uint32_t>(fixed_->obstacles().size()); }

    const ObstacleTree* fixed_ = nullptr;
    const PathSearch::Passable* passable_ = nullptr;
    float margin_ = 0;
};

}  // namespace ploy::steering::detail
