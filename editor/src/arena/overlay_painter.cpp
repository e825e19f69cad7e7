#include "arena/overlay_painter.hpp"

#include <QPainter>
#include <algorithm>
#include <array>
#include <map>

#include "arena/scenery.hpp"
#include "document/strings.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

using steering::Mark;
using steering::Topic;

/// With more agents than this, names beside every mark would hide the marks.
constexpr std::size_t most_named_agents = 2;
constexpr double shortest_arrow_pixels = 4;

bool is_shown(const Overlays& overlays, Topic topic) {
    switch (topic) {
        case Topic::steering: return overlays.steering;
        case Topic::range: return overlays.ranges;
        case Topic::neighbour: return overlays.neighbours;
        case Topic::cluster: break;
    }
    return overlays.clusters;
}

QColor tint_of(const body::Annotation& note) {
    if (note.topic == Topic::range) return colour(ColourId::fact);
    if (note.topic == Topic::neighbour) return colour(ColourId::muted);
    if (note.topic == Topic::cluster)
        return colour(note.label == "danger" ? ColourId::error
                      : note.label == "food" ? ColourId::good
                                             : ColourId::muted);
    // Hashed from the label, so that a colour does not change as other labels come and go. The first two colours are
    // left for teams.
    return series_colour(body::Tag(note.label).value() % 6 + 2);
}

/// Drops duplicates: several senses often score the same things, and a strategy that wraps another repeats its arrow.
std::vector<body::Annotation> shown_notes(const sim::AgentView& agent, const Overlays& overlays) {
    std::vector<body::Annotation> notes;
    for (const body::Annotation& note : agent.annotations) {
        const auto repeats = [&](const body::Annotation& other) {
            return other.topic == note.topic && other.mark == note.mark && other.from == note.from &&
                   other.to == note.to && other.radius == note.radius;
        };
        // A cluster that scores 0, as food does for an agent that only flees, plays no part in the decision.
        if (note.topic == Topic::cluster && note.score == 0) continue;
        if (is_shown(overlays, note.topic) && (note.topic == Topic::neighbour || std::ranges::none_of(notes, repeats)))
            notes.push_back(note);
    }
    return notes;
}

bool has_limited_sight(const sim::AgentView& agent) {
    return !agent.destroyed && (agent.physique->stat(body::Stat::sight_range) != body::unbounded ||
                                agent.physique->stat(body::Stat::field_of_view) < 360);
}

/// In pixels. Sight with no limit of range runs off any screen.
double sight_radius(const Projection& view, const sim::AgentView& agent) {
    return std::min(double{agent.physique->stat(body::Stat::sight_range)} * view.zoom(), 8000.0);
}

void paint_sight(QPainter& painter, const Projection& view, const sim::AgentView& agent, double shade) {
    const QPointF at = view(agent.position);
    const double radius = sight_radius(view, agent);
    const double span = std::min<double>(agent.physique->stat(body::Stat::field_of_view), 360);
    const QRectF square(at - QPointF(radius, radius), QSizeF(radius, radius) * 2);
    painter.setPen(QPen(faded(series_colour(agent.team_index), 0.55), 1));
    painter.setBrush(faded(series_colour(agent.team_index), shade));
    const double heading = QLineF({}, view.direction(agent.forward)).angle();
    span < 360 ? painter.drawPie(square, qRound((heading - span / 2) * 16), qRound(span * 16))
               : painter.drawEllipse(square);
}

void paint_route(QPainter& painter, const Projection& view, const sim::AgentView& agent) {
    if (agent.path.empty()) return;
    const QColor team = series_colour(agent.team_index);
    QPolygonF corners({view(agent.position)});
    for (const body::Vec& corner : agent.path) corners << view(corner);
    painter.setPen(QPen(team, 1.6, Qt::DashLine));
    painter.drawPolyline(corners);
    painter.setPen(QPen(team, 1.4));
    painter.setBrush(colour(ColourId::canvas));
    for (const QPointF corner : corners.sliced(1)) painter.drawEllipse(corner, 2.5, 2.5);
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(corners.back(), 6, 6);
}

void paint_joints(QPainter& painter, const Projection& view, const sim::AgentView& agent) {
    painter.setPen(QPen(colour(ColourId::text, 0.9), 1));
    for (std::size_t i = 0; i < agent.joints.size(); ++i) {
        const body::Joint& joint = agent.joints[i];
        const QPointF at = view(joint.position);
        if (i > 0 && !joint.first) painter.drawLine(view(agent.joints[i - 1].position), at);
        painter.setBrush(Qt::NoBrush);
        if (const double radius = joint.radius * view.zoom(); radius > 4) painter.drawEllipse(at, radius, radius);
        painter.setBrush(colour(ColourId::text));
        painter.drawEllipse(at, 1.2, 1.2);
    }
}

void paint_note(QPainter& painter, const Projection& view, const body::Annotation& note) {
    const QColor tint = tint_of(note);
    const QPointF from = view(note.from);
    const QPointF to = view(note.to);
    painter.setBrush(Qt::NoBrush);
    if (note.topic == Topic::neighbour) {
        painter.setPen(QPen(faded(tint, 0.35), 1));
        painter.drawLine(from, to);
        painter.setPen(QPen(colour(ColourId::text, 0.8), 1));
        return painter.drawEllipse(to, 4, 4);
    }
    if (note.topic == Topic::cluster) {
        painter.setPen(QPen(faded(tint, 0.85), 1.2 + std::min(1.5 * std::sqrt(std::max(double{note.score}, 0.0)), 4.0),
                            Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(from, to);
        return painter.drawEllipse(to, 7, 7);
    }
    const double radius = note.radius * view.zoom();
    switch (note.mark) {
        case Mark::arrow: {
            if (QLineF(from, to).length() < shortest_arrow_pixels) return;
            const QPointF back = view.direction(note.from - note.to) * 7;
            painter.setPen(QPen(tint, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawLine(from, to);
            return painter.drawPolyline(QPolygonF({to + back + across(back) / 2, to, to + back - across(back) / 2}));
        }
        case Mark::line: painter.setPen(QPen(tint, 1, Qt::DashLine)); return painter.drawLine(from, to);
        case Mark::point:
            painter.setPen(QPen(tint, 1.4));
            painter.drawLine(from - QPointF(8, 0), from + QPointF(8, 0));
            painter.drawLine(from - QPointF(0, 8), from + QPointF(0, 8));
            return painter.drawEllipse(from, 5, 5);
        case Mark::circle:
            // A circle far larger than the window is slow to draw, and none of it would be seen.
            painter.setPen(QPen(faded(tint, 0.6), 1));
            if (radius < 20'000) painter.drawEllipse(from, radius, radius);
    }
}

/// Places round a circle, from its top.
std::vector<QPointF> round_rim(QPointF centre, double radius) {
    std::vector<QPointF> points;
    for (const double angle : {90, 270, 45, 135, 0, 180, 315, 225})
        points.push_back(centre + QLineF::fromPolar(radius, angle).p2());
    return points;
}

/// False if it can be seen and there is no room for its name.
bool name_note(QPainter& painter, const Projection& view, const body::Annotation& note, CaptionSpace& space) {
    QString text = qt(note.label).simplified();
    std::vector<QPointF> anchors{view(note.to)};
    if (note.topic == Topic::cluster) text += ' ' + QString::number(note.score, 'f', 2);
    if (note.topic == Topic::range) text += ' ' + brief_number(note.radius);
    if (note.mark == Mark::circle) anchors = round_rim(view(note.from), note.radius * view.zoom());
    if (note.mark == Mark::arrow && QLineF(view(note.from), view(note.to)).length() < shortest_arrow_pixels)
        return true;
    return write_near(painter, space, anchors, text, tint_of(note));
}

/// The overlays that are on and have nothing to draw.
QStringList idle_overlays(const Overlays& overlays, std::span<const sim::AgentView> agents) {
    const auto any_note = [&](Topic topic) {
        return std::ranges::any_of(agents, [&](const sim::AgentView& agent) {
            return std::ranges::count(agent.annotations, topic, &body::Annotation::topic) > 0;
        });
    };
    QStringList idle;
    if (overlays.steering && !any_note(Topic::steering)) idle << "steering";
    if (overlays.paths && std::ranges::all_of(agents, [](const sim::AgentView& one) { return one.path.empty(); }))
        idle << "paths";
    if (overlays.ranges && !any_note(Topic::range) && std::ranges::none_of(agents, has_limited_sight)) idle << "ranges";
    if (overlays.neighbours && !any_note(Topic::neighbour)) idle << "neighbours";
    if (overlays.clusters && !any_note(Topic::cluster)) idle << "clusters";
    if (overlays.joints && std::ranges::all_of(agents, [](const sim::AgentView& one) { return one.joints.empty(); }))
        idle << "joints";
    return idle;
}

void paint_key(QPainter& painter, const std::vector<body::Annotation>& notes, QPointF foot, CaptionSpace& space) {
    std::map<std::string_view, QColor, std::greater<>> entries;
    for (const body::Annotation& note : notes) entries.try_emplace(note.label, tint_of(note));
    const double pitch = painter.fontMetrics().height() + 1;
    for (const auto& [label, tint] : entries) {
        const QString text = qt(label).simplified();
        const QRectF line(foot.x(), foot.y() - pitch, painter.fontMetrics().horizontalAdvance(text) + 22, pitch);
        painter.fillRect(line, colour(ColourId::canvas, 0.75));
        painter.fillRect(QRectF(line.left() + 2, line.center().y() - 1, 12, 3), tint);
        painter.setPen(colour(ColourId::muted));
        painter.drawText(line.adjusted(19, 0, 0, 0), Qt::AlignVCenter, text);
        space.take(line);
        foot.ry() -= pitch;
    }
}

}  // namespace

void paint_overlays(QPainter& painter, const Projection& view, const Overlays& overlays,
                    std::span<const sim::AgentView> agents) {
    for (const sim::AgentView& agent : agents) {
        if (overlays.ranges && has_limited_sight(agent))
            paint_sight(painter, view, agent, 0.07 / static_cast<double>(agents.size()));
        if (overlays.paths) paint_route(painter, view, agent);
        if (overlays.joints) paint_joints(painter, view, agent);
        std::vector<body::Annotation> notes = shown_notes(agent, overlays);
        std::ranges::stable_partition(notes,
                                      [](const body::Annotation& note) { return note.topic == Topic::neighbour; });
        for (const body::Annotation& note : notes) paint_note(painter, view, note);
    }
}

void paint_overlay_names(QPainter& painter, const Projection& view, const Overlays& overlays,
                         std::span<const sim::AgentView> agents, CaptionSpace& space) {
    painter.setFont(scaled_font(0.82));
    QPointF foot = space.window().bottomLeft() + QPointF(8, -5);
    if (const QStringList idle = idle_overlays(overlays, agents); !idle.isEmpty() && !agents.empty()) {
        painter.setPen(colour(ColourId::muted));
        const QString whom = agents.size() == 1 ? " for " + qt(agents.front().name).simplified() : "";
        painter.drawText(foot - QPointF(0, painter.fontMetrics().descent()),
                         "No " + idle.join(", no ") + whom + " now");
        foot.ry() -= painter.fontMetrics().height() + 2;
    }
    std::vector<body::Annotation> unnamed;
    for (const sim::AgentView& agent : agents) {
        std::vector<body::Annotation> notes = shown_notes(agent, overlays);
        std::erase_if(notes, [](const body::Annotation& note) { return note.topic == Topic::neighbour; });
        // A score means nothing without its label, so those labels are placed first.
        std::ranges::stable_partition(notes, [](const body::Annotation& note) { return note.topic == Topic::cluster; });
        for (const body::Annotation& note : notes) {
            const bool wanted = note.topic == Topic::cluster || agents.size() <= most_named_agents;
            const bool named = wanted && name_note(painter, view, note, space);
            if (!named && note.topic == Topic::steering) unnamed.push_back(note);
        }
        const float sight = agent.physique->stat(body::Stat::sight_range);
        if (!overlays.ranges || sight == body::unbounded || agents.size() > most_named_agents) continue;
        const QPointF edge = view(agent.position) + view.direction(agent.forward) * sight_radius(view, agent);
        write_near(painter, space, std::array{edge}, "sight " + brief_number(sight), series_colour(agent.team_index));
    }
    paint_key(painter, unnamed, foot, space);
}

}  // namespace ploy::editor
