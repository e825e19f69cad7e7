#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "paths/path_space.hpp"

namespace ploy::steering::detail {

/// Lumelsky and Stepanov's Bug1, seen from above: head for the goal; on meeting a barrier, go once round all that it
/// is joined to; leave where that contour is nearest the goal. No contour is walked twice, so in about linear time
/// it gets to the goal or to the nearest place that can be reached. Its path always works, but is long.
class ContourWalk {
public:
    explicit ContourWalk(PathSpace& space) : space_(space) {}

    void start(Vec3 from, Vec3 to);
    /// Follows one side or one arc. False once the walk is over.
    bool step();
    [[nodiscard]] bool reached() const { return phase_ == Phase::reached; }
    [[nodiscard]] const std::vector<Vec3>& path() const { return path_; }

private:
    /// Measured from the walk's start.
    using Point = glm::dvec2;

    enum class Phase : std::uint8_t { heading, circling, returning, reached, blocked };
    /// An obstacle grown by the body. Its contour runs anticlockwise.
    struct Capsule {
        Point from;
        Point to;
        double reach;
    };
    /// A piece of a contour that is straight, or one arc.
    struct Piece {
        ObstacleIndex obstacle = 0;
        /// 0 and 2 are the sides, and 1 and 3 the arcs round the capsule's `to` and `from`.
        std::uint32_t part = 0;
        Point from{0.0};
        Point to{0.0};

        [[nodiscard]] bool is_arc() const { return part % 2 == 1; }
        [[nodiscard]] Point centre(const Capsule& capsule) const { return part == 1 ? capsule.to : capsule.from; }
    };
    struct Contact {
        ObstacleIndex obstacle;
        Point point;
    };

    [[nodiscard]] Capsule capsule(ObstacleIndex index) const;
    [[nodiscard]] Vec2 in_world(Point point) const { return Vec2(origin_ + point); }
    [[nodiscard]] std::optional<Contact> first_contact_on_line(Point from, Point to,
                                                               std::optional<ObstacleIndex> own) const;
    [[nodiscard]] std::optional<Contact> first_contact_on_arc(const Piece& arc) const;
    [[nodiscard]] Point nearest_to_goal(const Piece& piece) const;
    [[nodiscard]] Piece piece_from(const Contact& contact) const;

    void head_for_goal();
    void circle();
    void choose_departure();
    void go_to_departure();
    void add_point(Point point) { path_.emplace_back(in_world(point), to_.z); }

    PathSpace& space_;
    Phase phase_ = Phase::blocked;
    Point origin_{0.0};
    Point goal_{0.0};
    Vec3 to_{0.0F};
    double radius_ = 0;
    Point at_{0.0};
    /// The contour that is being walked. While circling, the last piece has no end yet. While returning, these are
    /// the pieces still to take, the next last.
    std::vector<Piece> contour_;
    bool clockwise_ = false;
    /// The place where it leaves this contour is as near as it will get.
    bool last_contour_ = false;
    std::vector<Vec3> path_;
};

}  // namespace ploy::steering::detail
