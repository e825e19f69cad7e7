#include "paths/contour_walk.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "segment.hpp"

namespace ploy::steering::detail {
namespace {

using glm::dvec2;

/// The cost of working out one piece, besides the boxes that it looks at.
constexpr Work piece_work = 20;
/// Two places on a contour are one if they are nearer than this share of its reach.
constexpr double same_place = 1e-7;

dvec2 perpendicular(dvec2 v) { return {-v.y, v.x}; }
dvec2 unit_or_x(dvec2 v) { return length(v) > 0 ? v / length(v) : dvec2(1, 0); }

/// Grows from 0 to 4 with the angle anticlockwise from `from` to `to`, and needs no trigonometry.
double pseudo_angle(dvec2 from, dvec2 to) {
    const double cosine = dot(from, to);
    const double sine = dot(perpendicular(from), to);
    if (cosine == 0 && sine == 0) return 0;
    const double slope = sine / (std::abs(cosine) + std::abs(sine));
    if (cosine < 0) return 2 - slope;
    return sine < 0 ? 4 + slope : slope;
}

/// No arc is over half a turn, so one that seems to be has been turned back by rounding.
double arc_span(dvec2 from, dvec2 to) {
    const double angle = pseudo_angle(from, to);
    return angle > 3 ? 0 : angle;
}

/// Calls `visit` with each offset from the centre at which a circle, going anticlockwise, enters an end or a side of a
/// capsule. `from` and `to` are measured from that centre.
template <class Visit>
void each_entry(double radius, dvec2 from, dvec2 to, double reach, const Visit& visit) {
    for (const dvec2 end : {from, to}) {
        const double gap = length(end);
        if (gap >= radius + reach || gap <= std::abs(radius - reach)) continue;
        const double along = (radius * radius - reach * reach + gap * gap) / (2 * gap);
        const double aside = std::sqrt(std::max(radius * radius - along * along, 0.0));
        visit((end * along - perpendicular(end) * aside) / gap);
    }
    if (from == to) return;
    const dvec2 ahead = unit_or_x(to - from);
    for (const dvec2 normal : {perpendicular(ahead), -perpendicular(ahead)}) {
        const double out = reach + dot(from, normal);
        if (std::abs(out) >= radius) continue;
        const dvec2 point = normal * out + perpendicular(normal) * std::sqrt(radius * radius - out * out);
        if (dot(point - from, ahead) >= 0 && dot(point - to, ahead) <= 0) visit(point);
    }
}

}  // namespace

void ContourWalk::start(Vec3 from, Vec3 to) {
    phase_ = Phase::heading;
    to_ = to;
    path_.assign({from});
    // Contours lie a padding out from where the body touches. One that is wedged counts as thin enough to be free.
    auto clear = space_.pushed_clear(from);
    if (clear && !space_.is_clear(from, *clear, 0)) clear.reset();
    radius_ = clear ? space_.radius() : 0.98F * space_.room_at(from) - 3 * resolution_at(from);
    if (clear && *clear != from) path_.push_back(*clear);
    origin_ = Point(path_.back());
    goal_ = Point(to) - origin_;
    at_ = Point(0.0);
}

bool ContourWalk::step() {
    space_.work += piece_work;
    switch (phase_) {
        case Phase::heading: head_for_goal(); break;
        case Phase::circling: circle(); break;
        case Phase::returning: go_to_departure(); break;
        case Phase::reached:
        case Phase::blocked: return false;
    }
    return true;
}

ContourWalk::Capsule ContourWalk::capsule(ObstacleIndex index) const {
    // Each grows by an amount of its own, so that no two share a side and no three meet at a point.
    const double turns = index * std::numbers::phi;
    const double padding = space_.padding(index) * (1.25 + 0.5 * (turns - std::floor(turns)));
    const Obstacle<3>& obstacle = space_[index];
    return {Point(obstacle.from) - origin_, Point(obstacle.to) - origin_,
            std::max<double>(obstacle.radius + radius_, thinnest) + padding};
}

std::optional<ContourWalk::Contact> ContourWalk::first_contact_on_line(Point from, Point to,
                                                                       std::optional<ObstacleIndex> own) const {
    std::optional<Contact> contact;
    double first = 1;
    space_.each_along(in_world(from), in_world(to), [&](ObstacleIndex index) {
        if (index != own && space_.is_barrier(index)) {
            const Capsule other = capsule(index);
            const double share = capsule_entry(from - other.from, to - from, other.to - other.from, other.reach);
            if (share < first) {
                first = share;
                contact = {index, from + (to - from) * share};
            }
        }
        return static_cast<float>(first);
    });
    return contact;
}

std::optional<ContourWalk::Contact> ContourWalk::first_contact_on_arc(const Piece& arc) const {
    const Capsule own = capsule(arc.obstacle);
    const Point centre = arc.centre(own);
    std::optional<Contact> contact;
    double first = arc_span(arc.from - centre, arc.to - centre);
    space_.each_near(in_world(centre), static_cast<float>(own.reach), [&](ObstacleIndex index) {
        if (index == arc.obstacle || !space_.is_barrier(index)) return;
        const Capsule other = capsule(index);
        each_entry(own.reach, other.from - centre, other.to - centre, other.reach, [&](Point offset) {
            const double angle = pseudo_angle(arc.from - centre, offset);
            if (angle >= first) return;
            first = angle;
            contact = {index, centre + offset};
        });
    });
    return contact;
}

ContourWalk::Piece ContourWalk::piece_from(const Contact& contact) const {
    const Capsule shape = capsule(contact.obstacle);
    const Point ahead = unit_or_x(shape.to - shape.from);
    const Point offset = contact.point - shape.from;
    std::uint32_t part = dot(offset, perpendicular(ahead)) < 0 ? 0 : 2;
    if (dot(contact.point - shape.to, ahead) > 0) part = 1;
    if (dot(offset, ahead) < 0) part = 3;
    return {contact.obstacle, part, contact.point, contact.point};
}

ContourWalk::Point ContourWalk::nearest_to_goal(const Piece& piece) const {
    if (!piece.is_arc()) return nearest_on_segment(piece.from, piece.to, goal_);
    const Capsule shape = capsule(piece.obstacle);
    const Point centre = piece.centre(shape);
    if (goal_ == centre) return piece.from;
    if (pseudo_angle(piece.from - centre, goal_ - centre) <= arc_span(piece.from - centre, piece.to - centre)) {
        return centre + unit_or_x(goal_ - centre) * shape.reach;
    }
    return distance(piece.from, goal_) <= distance(piece.to, goal_) ? piece.from : piece.to;
}

void ContourWalk::head_for_goal() {
    const auto contact = first_contact_on_line(at_, goal_, std::nullopt);
    if (!contact) {
        path_.push_back(to_);
        phase_ = Phase::reached;
        return;
    }
    add_point(contact->point);
    contour_.assign({piece_from(*contact)});
    phase_ = Phase::circling;
}

void ContourWalk::circle() {
    Piece& piece = contour_.back();
    const Capsule shape = capsule(piece.obstacle);
    const Point left = perpendicular(unit_or_x(shape.to - shape.from)) * shape.reach;
    piece.to = (piece.part < 2 ? shape.to : shape.from) + (piece.part == 1 || piece.part == 2 ? left : -left);
    std::optional<Contact> contact;
    if (piece.is_arc()) {
        contact = first_contact_on_arc(piece);
    } else if (shape.from != shape.to) {
        contact = first_contact_on_line(piece.from, piece.to, piece.obstacle);
    }
    if (contact) piece.to = contact->point;

    const Piece& first = contour_.front();
    const bool round = contour_.size() > 1 && piece.obstacle == first.obstacle && piece.part == first.part &&
                       distance(piece.to, first.to) < same_place * shape.reach;
    if (round) {
        piece.to = first.from;
        return choose_departure();
    }
    // No contour has nearly so many pieces, unless rounding has led the walk astray.
    if (contour_.size() > 64 * std::size_t{space_.size()}) {
        phase_ = Phase::blocked;
        return;
    }
    contour_.push_back(contact ? piece_from(*contact)
                               : Piece{piece.obstacle, (piece.part + 1) % 4, piece.to, piece.to});
}

void ContourWalk::choose_departure() {
    space_.work += 4 * contour_.size();
    const auto gap_of = [&](const Piece& piece) { return distance(nearest_to_goal(piece), goal_); };
    auto chosen = std::ranges::min_element(contour_, {}, gap_of);
    const Point nearest = nearest_to_goal(*chosen);
    const double padding = space_.padding(chosen->obstacle);
    const auto next = first_contact_on_line(nearest, goal_, std::nullopt);
    last_contour_ = next && distance(next->point, nearest) < 1e-3 * padding;

    // Of places that are as near, such as the four sides of a hut, it takes the one with the shortest way round.
    const double near_enough = distance(nearest, goal_) + padding;
    const auto exact = chosen;
    double whole = 0;
    for (const Piece& piece : contour_) whole += distance(piece.from, piece.to);
    double walked = 0;
    double shortest = std::numeric_limits<double>::infinity();
    for (auto piece = contour_.begin(); piece != contour_.end(); ++piece) {
        if (piece == exact || (last_contour_ && gap_of(*piece) <= near_enough)) {
            const double onward = walked + distance(piece->from, nearest_to_goal(*piece));
            if (std::min(onward, whole - onward) < shortest) {
                shortest = std::min(onward, whole - onward);
                clockwise_ = whole - onward < onward;
                chosen = piece;
            }
        }
        walked += distance(piece->from, piece->to);
    }

    at_ = nearest_to_goal(*chosen);
    if (clockwise_) {
        chosen->from = at_;
        contour_.erase(contour_.begin(), chosen);
    } else {
        chosen->to = at_;
        contour_.erase(chosen + 1, contour_.end());
        std::ranges::reverse(contour_);
    }
    phase_ = Phase::returning;
}

void ContourWalk::go_to_departure() {
    const Piece piece = contour_.back();
    contour_.pop_back();
    if (piece.is_arc()) {
        const Capsule shape = capsule(piece.obstacle);
        const Point centre = piece.centre(shape);
        // Chords so short cut less than half a padding into the arc.
        const double turn = std::min(2 * std::sqrt(space_.padding(piece.obstacle) / shape.reach), 0.5);
        const double span = arc_span(piece.from - centre, piece.to - centre);
        const std::size_t first = path_.size();
        for (Point out = piece.from - centre;; ++space_.work) {
            out = unit_or_x(out + perpendicular(out) * turn);
            if (pseudo_angle(piece.from - centre, out) >= span) break;
            add_point(centre + out * shape.reach);
        }
        if (clockwise_) std::reverse(path_.begin() + static_cast<std::ptrdiff_t>(first), path_.end());
    }
    add_point(clockwise_ ? piece.from : piece.to);
    if (contour_.empty()) phase_ = last_contour_ ? Phase::blocked : Phase::heading;
}

}  // namespace ploy::steering::detail
