#include "graph/router.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::editor {
namespace {

constexpr double segment_pitch = 4;
/// How far a turn at the end of a backward edge reaches into the gap between columns.
constexpr double turn_pull = 24;

/// The height at `x` of the curve that `bend_to` draws.
double height_on_bend(QPointF from, QPointF to, double x) {
    const double share = std::clamp((x - from.x()) / (to.x() - from.x()), 0.0, 1.0);
    double t = 0.5;
    for (int halving = 2; halving < 14; ++halving)
        t += std::ldexp(1.5 * t * (1 - t) + t * t * t < share ? 1 : -1, -halving);
    return from.y() + (to.y() - from.y()) * t * t * (3 - 2 * t);
}

/// Adds a curve that is horizontal at both ends.
void bend_to(QPainterPath& path, QPointF to) {
    const QPointF from = path.currentPosition();
    const double middle = (from.x() + to.x()) / 2;
    path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
}

void turn_to(QPainterPath& path, QPointF to, double pull) {
    path.cubicTo(path.currentPosition() + QPointF(pull, 0), to + QPointF(pull, 0), to);
}

}  // namespace

Router::Router(const Diagram& diagram) {
    for (const Card& card : diagram.cards) boxes_.push_back(card.box);
    std::ranges::sort(boxes_, {}, &QRectF::left);
}

const QRectF* Router::obstacle_between(QPointF from, QPointF to) const {
    for (const QRectF& box : boxes_) {
        if (box.left() >= to.x()) break;
        // There is no way round a card that reaches past both ends.
        if (box.right() <= from.x() || (box.left() <= from.x() && box.right() >= to.x())) continue;
        const double entry = height_on_bend(from, to, box.left());
        const double exit = height_on_bend(from, to, box.right());
        if (std::max(entry, exit) > box.top() - 3 && std::min(entry, exit) < box.bottom() + 3) return &box;
    }
    return nullptr;
}

std::vector<Router::Span> Router::gaps_across(Span x) const {
    std::vector<Span> solid;
    for (const QRectF& box : boxes_) {
        if (box.right() > x.from && box.left() < x.to) solid.push_back({box.top(), box.bottom()});
    }
    std::ranges::sort(solid, {}, &Span::from);
    std::vector<Span> gaps;
    double top = -HUGE_VAL;
    solid.push_back({HUGE_VAL, HUGE_VAL});
    for (const Span& next : solid) {
        const double room = next.from - top;
        const double clearance = room > 24 ? 10 : segment_pitch;
        if (room >= 2 * clearance) gaps.push_back({top + clearance, next.from - clearance});
        top = std::max(top, next.to);
    }
    return gaps;
}

/// Edges from one effect may run together, since that misleads no one.
bool Router::is_taken(Span x, double y) const {
    return std::ranges::any_of(segments_, [&](const Segment& segment) {
        return std::abs(segment.y - y) < segment_pitch - 0.5 && segment.x.to > x.from && segment.x.from < x.to &&
               segment.edge.give != routing_.give;
    });
}

double Router::take_segment(Span x, double wanted) {
    constexpr double price_of_sharing = 90;
    double best = wanted;
    double least = HUGE_VAL;
    for (const Span& gap : gaps_across(x)) {
        const double nearest =
            gap.to - gap.from < 3 * segment_pitch ? (gap.from + gap.to) / 2 : std::clamp(wanted, gap.from, gap.to);
        for (int shift = -6; shift <= 6; ++shift) {
            const double y = nearest + shift * segment_pitch;
            double price = std::abs(nearest - wanted) + std::abs(y - nearest);
            if (y < gap.from || y > gap.to || price >= least) continue;
            if (is_taken(x, y)) price += price_of_sharing;
            if (price >= least) continue;
            least = price;
            best = y;
        }
    }
    segments_.push_back({x, best, routing_});
    return best;
}

void Router::lead_to(std::vector<QPointF>& points, QPointF to) {
    const QPointF from = points.back();
    const QRectF* box = obstacle_between(from, to);
    if (box == nullptr) return points.push_back(to);
    // Each piece below is narrower than the whole, so this ends.
    if (box->left() <= from.x()) {
        lead_to(points, {box->right(), from.y()});
    } else if (box->right() >= to.x()) {
        lead_to(points, {box->left(), to.y()});
    } else {
        const double y = take_segment({box->left(), box->right()}, height_on_bend(from, to, box->center().x()));
        lead_to(points, {box->left(), y});
        points.emplace_back(box->right(), y);
    }
    lead_to(points, to);
}

QPainterPath Router::lead_back(const QRectF& source, QPointF from, const QRectF& target, QPointF to) {
    std::vector<QPointF> points;
    if (target.right() < source.left()) {
        const double out =
            take_segment({source.left(), source.right()}, from.y() + (to.y() < from.y() ? -1 : 1) * Card::row);
        const double in = take_segment({target.left(), target.right()}, out);
        points = {{target.left(), in}, {target.right(), in}};
        lead_to(points, {source.left(), out});
        points.emplace_back(source.right(), out);
    } else {
        const QRectF both = source | target;
        const double y = take_segment({both.left(), both.right()}, (from.y() + to.y()) / 2);
        points = {{both.left(), y}, {both.right(), y}};
    }
    QPainterPath path(from);
    path.lineTo(points.back().x(), from.y());
    turn_to(path, points.back(), turn_pull);
    for (std::size_t i = points.size() - 1; i-- > 0;) bend_to(path, points[i]);
    turn_to(path, {points.front().x(), to.y()}, -turn_pull);
    path.lineTo(to);
    return path;
}

const QPainterPath& Router::route(const Diagram& diagram, const GraphEdge& edge) {
    const auto [known, is_new] = routes_.try_emplace(edge);
    if (!is_new) return known->second;
    routing_ = edge;
    const Card& source = *diagram.card_of(edge.give.node);
    const Card& target = *diagram.card_of(edge.need.node);
    const QPointF from = source.give_point(edge.give.port);
    const QPointF to = target.need_point(edge.need.port);
    if (to.x() <= from.x()) return known->second = lead_back(source.box, from, target.box, to);

    std::vector<QPointF> points{from};
    lead_to(points, to);
    known->second.moveTo(from);
    for (std::size_t i = 1; i < points.size(); ++i) bend_to(known->second, points[i]);
    return known->second;
}

}  // namespace ploy::editor
