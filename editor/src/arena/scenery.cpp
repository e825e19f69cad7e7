#include "arena/scenery.hpp"

#include <QPainter>
#include <QPainterPath>
#include <array>

#include "document/strings.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

QPen round_pen(const QBrush& paint, double width) { return {paint, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin}; }

void paint_disc(QPainter& painter, QPointF centre, double radius, const QBrush& fill, const QPen& edge = Qt::NoPen) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawEllipse(centre, radius, radius);
}

void paint_glow(QPainter& painter, QPointF centre, double radius, const QColor& tint) {
    QRadialGradient light(centre, radius);
    light.setStops({{0, tint}, {1, faded(tint, 0)}});
    paint_disc(painter, centre, radius, light);
}

/// A closed curve through the midpoints of a polygon's sides.
QPainterPath smoothed(const QPolygonF& corners) {
    QPainterPath curve((corners.back() + corners.front()) / 2);
    for (qsizetype i = 0; i < corners.size(); ++i)
        curve.quadTo(corners[i], (corners[i] + corners[(i + 1) % corners.size()]) / 2);
    curve.setFillRule(Qt::WindingFill);
    return curve;
}

void paint_chain(QPainter& painter, const Projection& view, std::span<const body::Joint> joints, const QColor& team) {
    QPolygonF left;
    QPolygonF right;
    QPointF ahead;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        ahead =
            view.direction(joints[i == 0 ? 0 : i - 1].position - joints[std::min(i + 1, joints.size() - 1)].position);
        const QPointF centre = view(joints[i].position);
        const double radius = std::max(joints[i].radius * view.zoom(), 0.8);
        if (i == 0) left << centre + ahead * radius * 2;
        left << centre + across(ahead) * radius;
        right.prepend(centre - across(ahead) * radius);
        if (i + 1 == joints.size()) left << centre - ahead * radius * 2.5;
    }
    // On a small body, an outline and markings would be all that is seen.
    const bool small = joints.front().radius * view.zoom() < 3;
    painter.setPen(round_pen(small ? team : team.darker(190), small ? 1 : 1.3));
    painter.setBrush(team);
    painter.drawPath(smoothed(left + right));
    if (small) return;
    for (const body::Joint& joint : joints) {
        paint_disc(painter, view(joint.position), joint.radius * view.zoom() * 0.38, mixed(team, Qt::white, 0.45));
    }
}

}  // namespace

void paint_obstacle(QPainter& painter, const Projection& view, const sim::ObstacleView& obstacle) {
    const QColor fill = mixed(colour(ColourId::canvas), colour(ColourId::muted), 0.3);
    const QColor edge = mixed(colour(ColourId::canvas), colour(ColourId::muted), 0.7);
    const double radius = std::max(obstacle.radius * view.zoom(), 1.5);
    QPolygonF points;
    for (const body::Vec& point : obstacle.points) points << view(point);
    if (points.size() == 1) {
        paint_disc(painter, points[0], radius, fill, round_pen(edge, 1.5));
        return paint_disc(painter, points[0] - QPointF(1, 1.4) * radius * 0.1, radius * 0.68, faded(edge, 0.22));
    }
    painter.setBrush(fill);
    for (const QPen& pen : {round_pen(edge, 2 * radius), round_pen(fill, std::max(2 * radius - 3, 0.1))}) {
        painter.setPen(pen);
        obstacle.closed ? painter.drawPolygon(points) : painter.drawPolyline(points);
    }
}

void paint_patrol_route(QPainter& painter, const Projection& view, const body::PatrolRoute& route) {
    QPolygonF points;
    for (const body::Waypoint& waypoint : route.waypoints) points << view(waypoint.position);
    const QColor tint = colour(ColourId::muted, 0.55);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(tint, 1.2, Qt::DashLine));
    route.order == body::PatrolRoute::Order::loop ? painter.drawPolygon(points) : painter.drawPolyline(points);
    for (qsizetype i = 0; i < points.size(); ++i) {
        const body::Waypoint& waypoint = route.waypoints[static_cast<std::size_t>(i)];
        painter.setPen(QPen(tint, 1.2));
        painter.setBrush(waypoint.pause > 0 ? tint : colour(ColourId::canvas));
        painter.drawEllipse(points[i], 3.5, 3.5);
        if (waypoint.heading) {
            const QPointF facing = view.direction(steering::from_heading<3>(steering::radians(*waypoint.heading)));
            painter.drawLine(points[i], points[i] + facing * 12);
        }
    }
}

QRectF paint_thing(QPainter& painter, const Projection& view, const sim::ThingView& thing, bool labelled) {
    const QPointF at = view(thing.position);
    const double radius = std::max(thing.radius * view.zoom(), thing.pickup ? 5.0 : 3.5);
    if (thing.pickup) {
        const QColor gold = colour(ColourId::goal);
        paint_glow(painter, at, radius * 2, faded(gold, 0.3));
        painter.setPen(round_pen(gold.darker(160), 1.2));
        painter.setBrush(gold);
        painter.drawPolygon(
            QPolygonF({{0, -radius}, {radius * 0.8, 0}, {0, radius}, {-radius * 0.8, 0}}).translated(at));
    } else {
        paint_disc(painter, at, radius, colour(ColourId::fact, 0.12),
                   QPen(colour(ColourId::fact, 0.7), 1, radius > 8 ? Qt::DashLine : Qt::SolidLine));
        if (radius > 8 || thing.claimed_by.valid()) paint_disc(painter, at, 1.6, colour(ColourId::fact));
    }
    if (!labelled) return {};
    painter.setPen(colour(ColourId::muted));
    QRectF written;
    painter.drawText(QRectF(at.x() - 80, at.y() + radius + 2, 160, 20), Qt::AlignHCenter | Qt::TextSingleLine,
                     qt(thing.tag), &written);
    return written;
}

void paint_effects(QPainter& painter, const Projection& view, const sim::AgentView& agent, double seconds) {
    double radius = std::max(agent.radius * view.zoom(), 3.0) * 1.35;
    for (const body::Effect& effect : agent.physique->effects) {
        QPen ring(colour(effect.stun ? ColourId::fact : ColourId::goal, 0.8), 1.5,
                  effect.stun ? Qt::SolidLine : Qt::DashLine);
        if (!effect.stun) ring.setDashOffset(seconds * 20);
        paint_disc(painter, view(agent.position), radius, colour(ColourId::fact, effect.stun ? 0.25 : 0), ring);
        radius += 3;
    }
}

void paint_shot(QPainter& painter, const Projection& view, const sim::ShotView& shot) {
    const QColor team = series_colour(shot.team_index);
    const QColor hot = faded(current_theme() == Theme::dark ? QColor(0xfff6dc) : team.darker(130), shot.strength);
    const QPointF from = view(shot.from);
    const QPointF to = view(shot.to);
    const double radius = std::max(shot.radius * view.zoom(), 2.5);
    switch (shot.shape) {
        case sim::ShotView::Shape::projectile: {
            QLinearGradient trail(from, to);
            trail.setStops({{0, faded(team, 0)}, {1, team}});
            painter.setPen(round_pen(trail, radius * 1.6));
            painter.drawLine(from, to);
            paint_glow(painter, to, radius * 3, faded(team, 0.6));
            return paint_disc(painter, to, radius * 0.8, hot);
        }
        case sim::ShotView::Shape::ray:
            for (const QPen& pen : {round_pen(faded(team, 0.22 * shot.strength), 9),
                                    round_pen(faded(team, shot.strength), 4), round_pen(hot, 1.5)}) {
                painter.setPen(pen);
                painter.drawLine(from, to);
            }
            return paint_glow(painter, to, 14, faded(team.lighter(140), shot.strength));
        case sim::ShotView::Shape::hitbox: {
            paint_glow(painter, to, radius * 1.3, faded(team, 0.45 * shot.strength));
            painter.setPen(round_pen(hot, 2.5));
            painter.drawArc(QRectF(to - QPointF(radius, radius), QSizeF(radius, radius) * 2),
                            qRound((QLineF(from, to).angle() - 60) * 16), 120 * 16);
            return;
        }
        case sim::ShotView::Shape::area:
            return paint_disc(painter, to, radius, faded(team, 0.22 * shot.strength),
                              round_pen(faded(team, shot.strength), 2));
    }
}

void paint_plain_agent(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team) {
    const QPointF at = view(agent.position);
    const double radius = std::max(agent.radius * view.zoom(), 2.6);
    const QPointF ahead = view.direction(agent.forward) * radius;
    const QPointF side = across(ahead);
    if (radius < 4.5) {
        const std::array dart{at + ahead * 1.4, at - ahead + side * 0.75, at - ahead - side * 0.75};
        painter.setPen(Qt::NoPen);
        painter.setBrush(team);
        return painter.drawConvexPolygon(dart.data(), 3);
    }
    paint_disc(painter, at, radius, faded(team, 0.22), round_pen(team, 1.3));
    const std::array dart{at + ahead * 0.85, at - ahead * 0.55 + side * 0.55, at - ahead * 0.25,
                          at - ahead * 0.55 - side * 0.55};
    painter.setPen(Qt::NoPen);
    painter.setBrush(team);
    painter.drawPolygon(dart.data(), 4);
}

void paint_chains(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team) {
    std::size_t first = 0;
    for (std::size_t i = 1; i <= agent.joints.size(); ++i) {
        if (i < agent.joints.size() && !agent.joints[i].first) continue;
        paint_chain(painter, view, agent.joints.subspan(first, i - first), team);
        first = i;
    }
}

void paint_chain_head(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team) {
    const QPointF at = view(agent.position);
    const double radius = std::max(agent.radius * view.zoom(), 3.0);
    const QPointF ahead = view.direction(agent.forward) * radius;
    const QPointF side = across(ahead);
    painter.setPen(round_pen(team.darker(190), 1.3));
    painter.setBrush(team);
    painter.drawPath(smoothed(
        QPolygonF({at + ahead * 1.45 + side * 0.5, at - ahead * 0.2 + side * 1.2, at - ahead * 1.1 + side * 0.6,
                   at - ahead * 1.1 - side * 0.6, at - ahead * 0.2 - side * 1.2, at + ahead * 1.45 - side * 0.5})));
    for (const double which : {-0.5, 0.5}) {
        paint_disc(painter, at + ahead * 0.45 + side * which, radius * 0.27, Qt::white);
        paint_disc(painter, at + ahead * 0.53 + side * which, radius * 0.15, Qt::black);
    }
}

void paint_height(QPainter& painter, const Projection& view, const sim::AgentView& agent) {
    const body::Vec ground(agent.position.x, agent.position.y, 0);
    const QColor team = series_colour(agent.team_index);
    if (view.viewpoint == Viewpoint::side) {
        painter.setPen(QPen(faded(team, 0.6), 1, Qt::DotLine));
        painter.drawLine(view(agent.position), view(ground));
        return paint_disc(painter, view(ground), 2, team);
    }
    // From above, a shadow falls the further off the higher the agent is.
    const QPointF shadow = view(ground) + QPointF(0.2, 0.3) * agent.position.z * view.zoom();
    painter.setPen(QPen(faded(team, 0.35), 1, Qt::DotLine));
    painter.drawLine(view(agent.position), shadow);
    paint_disc(painter, shadow, std::max(agent.radius * view.zoom(), 2.6), colour(ColourId::muted, 0.2));
}

void paint_smoke(QPainter& painter, QPointF source, double size, double seconds, int seed) {
    constexpr int puffs = 5;
    for (int puff = 0; puff < puffs; ++puff) {
        const double age = std::fmod(seconds * 0.7 + (puff + 0.37 * seed) / puffs, 1.0);
        const QPointF drift(std::sin(puff * 2.4 + seed) * 0.5 + 0.4, -1.7);
        paint_disc(painter, source + drift * age * size, size * (0.12 + 0.3 * age),
                   colour(ColourId::muted, 0.4 * (1 - age)));
    }
    const double flash = std::fmod(seconds * 1.3 + seed * 0.41, 1.0);
    if (flash > 0.2) return;
    painter.setPen(round_pen(QColor(0xffb648), 1.4));
    for (int spark = 0; spark < 4; ++spark) {
        const double angle = spark * 1.7 + std::floor(seconds * 1.3) + seed;
        const QPointF way = QPointF(std::cos(angle), std::sin(angle)) * size;
        painter.drawLine(source + way * flash * 2.5, source + way * (flash * 2.5 + 0.18));
    }
}

QRectF paint_tag(QPainter& painter, QPointF foot, const QString& text, const QColor& edge) {
    const QString shown = painter.fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, 220);
    const QSizeF size(painter.fontMetrics().horizontalAdvance(shown) + 12, painter.fontMetrics().height() + 3);
    const QRectF plate(foot - QPointF(size.width() / 2, size.height()), size);
    painter.setPen(QPen(edge, 1));
    painter.setBrush(colour(ColourId::base, 0.88));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(colour(ColourId::text));
    painter.drawText(plate, Qt::AlignCenter, shown);
    return plate;
}

}  // namespace ploy::editor
