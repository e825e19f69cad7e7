#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "paths/path_space.hpp"

namespace ploy::steering::detail {

/// Lumelsky and Stepanov's Bug1, seen from above: head for the goal; on meeting a barrier, go once round all that it
/// is joined to; leave where that contour is nearest the goal. No contour is walked twice, so in about linear time
/// it gets to the goal or to the nearest place that can be reached. Its path is sure, but far from short.
class ContourWalk {
public:
    void start(PathSpace& space, Vec3 from, Vec3 to);
    /// Follows one side or one arc. False once the walk is over.
    bool step(PathSpace& space);
    [[nodiscard]] bool reached() const { return phase_ == Phase::reached; }
    [[nodiscard]] const std::vector<Vec3>& path() const { return path_; }

private:
    /// Measured from the walk's start.
    using Point = glm::dvec2;

    enum class Phase : std::uint8_t { heading, circling, returning, reached, shut_out };
    /// An obstacle grown by the body. Its contour runs anticlockwise.
    struct Capsule {
        Point from;
        Point to;
        double reach;
    };
    /// A part of a contour that is straight, or one arc.
    struct Stretch {
        ObstacleIndex obstacle = 0;
        /// 0 and 2 are the sides, and 1 and 3 the arcs round the capsule's `to` and `from`.
        std::uint32_t piece = 0;
        Point from{0.0};
        Point to{0.0};

        [[nodiscard]] bool is_arc() const { return piece % 2 == 1; }
        [[nodiscard]] Point centre(const Capsule& capsule) const { return piece == 1 ? capsule.to : capsule.from; }
    };
    struct Meeting {
        ObstacleIndex obstacle;
        Point point;
    };

    [[nodiscard]] Capsule capsule(const PathSpace& space, ObstacleIndex index) const;
    [[nodiscard]] Vec2 in_world(Point point) const { return Vec2(origin_ + point); }
    [[nodiscard]] std::optional<Meeting> meet_on_line(PathSpace& space, Point from, Point to,
                                                      std::optional<ObstacleIndex> own) const;
    [[nodiscard]] std::optional<Meeting> meet_on_arc(PathSpace& space, const Stretch& arc) const;
    [[nodiscard]] Point nearest_to_goal(const PathSpace& space, const Stretch& stretch) const;
    [[nodiscard]] Stretch stretch_from(const PathSpace& space, const Meeting& meeting) const;

    void head_for_goal(PathSpace& space);
    void circle(PathSpace& space);
    void choose_departure(PathSpace& space);
    void go_to_departure(PathSpace& space);
    void add_point(Point point) { path_.emplace_back(in_world(point), to_.z); }

    Phase phase_ = Phase::shut_out;
    Point origin_{0.0};
    Point goal_{0.0};
    Vec3 to_{0.0F};
    double radius_ = 0;
    Point at_{0.0};
    /// The contour that is being walked. While circling, the last stretch has no end yet. While returning, these are
    /// the stretches still to take, the next last.
    std::vector<Stretch> contour_;
    bool clockwise_ = false;
    /// The place where it leaves this contour is as near as it will get.
    bool last_contour_ = false;
    std::vector<Vec3> path_;
};

}  // namespace ploy::steering::detail
