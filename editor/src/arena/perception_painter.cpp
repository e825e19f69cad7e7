#include "arena/perception_painter.hpp"

#include <QPainter>
#include <algorithm>

#include "look/theme.hpp"

namespace ploy::editor {
namespace {

/// Rays to the rim of a field of view.
constexpr int sight_rays = 48;

body::Vec vec_of(const Point& point) { return body::Vec(point[0], point[1], point[2]); }

ColourId colour_id_of_alertness(bool noticed) { return noticed ? ColourId::error : ColourId::warning; }

void paint_field_of_view(QPainter& painter, const Projection& view, const World& world, const sim::AgentView& agent,
                         double opacity) {
    const float range = agent.physique->stat(body::Stat::sight_range);
    const float span = steering::radians(std::min(agent.physique->stat(body::Stat::field_of_view), 360.0F));
    if (range == body::unbounded || world.dimensions() != 2) return;
    QPolygonF outline({view(agent.position)});
    for (int ray = 0; ray <= sight_rays; ++ray) {
        const float angle = span * (static_cast<float>(ray) / sight_rays - 0.5F);
        const body::Vec end = agent.position + steering::rotated(agent.forward, body::Vec(0, 0, angle)) * range;
        const auto wall = steering::raycast<3>(world.solids(), agent.position, end);
        outline << view(wall ? wall->position : end);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(series_colour(agent.team_index), opacity));
    painter.drawPolygon(outline);
}

}  // namespace

void paint_last_known(QPainter& painter, QPointF agent, QPointF place, bool noticed, double confidence) {
    const ColourId tint = colour_id_of_alertness(noticed);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colour(tint, 0.1 + 0.3 * confidence), 1, Qt::DotLine));
    painter.drawLine(agent, place);
    painter.setPen(QPen(colour(tint, 0.25 + 0.65 * confidence), 1.5, Qt::DashLine));
    painter.drawEllipse(place, 8, 8);
}

void paint_perception(QPainter& painter, const Projection& view, const World& world,
                      std::span<const sim::AgentView> agents) {
    // Fields of view add up where they overlap.
    const double opacity = std::clamp(0.3 / static_cast<double>(std::max<std::size_t>(agents.size(), 1)), 0.02, 0.08);
    for (const sim::AgentView& agent : agents) {
        if (agent.destroyed || !agent.domain->agent().perception) continue;
        paint_field_of_view(painter, view, world, agent, opacity);
        for (const Memory& memory : memories_of(*agent.mind)) {
            if (!memory.in_sight())
                paint_last_known(painter, view(agent.position), view(vec_of(memory.position)), memory.noticed,
                                 memory.confidence);
        }
    }
}

QRectF paint_alertness(QPainter& painter, const Projection& view, const sim::AgentView& agent) {
    constexpr double radius = 7;
    double awareness = 0;
    bool has_enemy = false;
    for (const Memory& memory : memories_of(*agent.mind)) {
        if (memory.subject.side == Side::enemy || memory.subject.thing == Thing::none)
            awareness = std::max(awareness, memory.awareness);
        has_enemy = has_enemy || (memory.noticed && memory.subject.side == Side::enemy);
    }
    if (!has_enemy && awareness <= 0) return {};
    const double offset = agent.radius * view.zoom() + radius - 1;
    QRectF badge(0, 0, 2 * radius, 2 * radius);
    badge.moveCenter(view(agent.position) + QPointF(offset, -offset));
    const QColor tint = colour(colour_id_of_alertness(has_enemy));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::base, 0.9));
    painter.drawEllipse(badge);
    painter.setPen(QPen(tint, 2));
    painter.drawArc(badge, 90 * 16, -qRound(360 * 16 * (has_enemy ? 1 : awareness)));
    painter.setFont(scaled_font(0.8, true));
    painter.drawText(badge, Qt::AlignCenter, has_enemy ? "!" : "?");
    return badge;
}

void paint_noise(QPainter& painter, const Projection& view, const Noise& noise, double age) {
    // A circle far larger than the window is slow to draw.
    const double radius = std::min(noise.loudness * view.zoom() * age * age, 4000.0) + 4;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colour(ColourId::warning, 0.55 * (1 - age)), 1.2));
    painter.drawEllipse(view(vec_of(noise.position)), radius, radius);
}

}  // namespace ploy::editor
