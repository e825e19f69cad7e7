#include "arena/captions.hpp"

#include <QPainter>
#include <algorithm>
#include <array>

#include "arena/scenery.hpp"
#include "document/strings.hpp"
#include "look/icons.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/search/runs.hpp"

namespace ploy::editor {
namespace {

constexpr double card_margin = 8;
constexpr double gauge_height = 3;
constexpr std::size_t most_gauges = 12;
constexpr std::size_t most_wounds_listed = 4;

QString activity_caption(const sim::AgentView& agent, const Things* things) {
    if (agent.destroyed) return "destroyed";
    const auto& effects = agent.physique->effects;
    if (const auto stun = std::ranges::find_if(effects, &body::Effect::stun); stun != effects.end())
        return '(' + qt(stun->name) + ')';
    QStringList names;
    for (std::size_t i = 0; i < agent.mind->running_count(); ++i) {
        const RunningAction run = agent.mind->running(i);
        const QString name = qt(name_of(*agent.domain, things, ThingAction{run.action(), run.target().thing}));
        // Several whole names would not fit.
        names << (agent.mind->running_count() > 1 ? name.section('.', -1) : name);
    }
    return names.join(" + ");
}

ColourId colour_id_of_part(const sim::AgentView& agent, SlotId slot) {
    const std::size_t state = agent.parts[slot.index()].state.index();
    if (state == 0) return ColourId::good;
    return state + 1 == (*agent.domain)[(*agent.domain)[slot].fact].values.size() ? ColourId::error : ColourId::warning;
}

/// One short bar for each slot, as full as its part's health. A broken part's is crossed out.
void paint_gauges(QPainter& painter, const QRectF& strip, const sim::AgentView& agent) {
    const std::size_t count = std::min(agent.parts.size(), most_gauges);
    const double pitch = (strip.width() + 2) / static_cast<double>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const QRectF bar(strip.left() + pitch * static_cast<double>(i), strip.top(), pitch - 2, strip.height());
        const ColourId colour_id = colour_id_of_part(agent, SlotId(i));
        painter.fillRect(bar, colour(ColourId::border, 0.7));
        if (!(*agent.domain)[SlotId(i)].part) continue;
        painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * agent.parts[i].health, bar.height())),
                         colour(colour_id));
        if (colour_id != ColourId::error) continue;
        painter.setPen(QPen(colour(colour_id), 1.4));
        for (const double lean : {-2.5, 2.5})
            painter.drawLine(bar.center() - QPointF(lean, 2.5), bar.center() + QPointF(lean, 2.5));
    }
}

/// Above the figure if that is free, or else wherever hides least. It never leaves the window while its agent is in it.
QRectF place_label(const CaptionSpace& space, const QRectF& figure, QSizeF size) {
    const QRectF inside = space.window().adjusted(2, 2, -2 - size.width(), -2 - size.height());
    const double left = figure.center().x() - size.width() / 2;
    const double middle = figure.center().y() - size.height() / 2;
    const double above = figure.top() - size.height() - 2;
    const double below = figure.bottom() + 2;
    QRectF best;
    double least = HUGE_VAL;
    for (const QPointF corner : {QPointF(left, above), QPointF(left, below), QPointF(figure.right() + 2, middle),
                                 QPointF(figure.left() - size.width() - 2, middle),
                                 QPointF(left, above - size.height() - 2), QPointF(left, below + size.height() + 2)}) {
        const QRectF plate({std::max(std::min(corner.x(), inside.right()), inside.left()),
                            std::max(std::min(corner.y(), inside.bottom()), inside.top())},
                           size);
        // A later place must be clearly better, or labels would hop about.
        if (const double cost = space.cost(plate); cost < least - 40) {
            least = cost;
            best = plate;
        }
    }
    return best;
}

void paint_label(QPainter& painter, const QRectF& figure, const sim::AgentView& agent, const Things* things,
                 CaptionSpace& space) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString name = metrics.elidedText(qt(agent.name).simplified(), Qt::ElideMiddle, 120);
    const QString activity = metrics.elidedText(activity_caption(agent, things).simplified(), Qt::ElideMiddle, 140);
    const double name_width = metrics.horizontalAdvance(name);
    const double words = name_width + (activity.isEmpty() ? 0 : metrics.horizontalAdvance(activity) + 6);
    const bool gauged = !agent.parts.empty() && !agent.destroyed;
    const QSizeF size(std::max(words, gauged ? 48.0 : 0.0) + 10,
                      metrics.height() + 3 + (gauged ? gauge_height + 4 : 0));
    const QRectF plate = place_label(space, figure, size);
    space.take(plate);

    const QColor team = agent.destroyed ? colour(ColourId::muted) : series_colour(agent.team_index);
    if (!plate.adjusted(-6, -6, 6, 6).intersects(figure)) {
        painter.setPen(QPen(faded(team, 0.6), 1));
        painter.drawLine(plate.center(), figure.center());
    }
    painter.setPen(QPen(faded(team, 0.7), 1));
    painter.setBrush(colour(ColourId::base, 0.9));
    painter.drawRoundedRect(plate, 4, 4);
    const QPointF baseline(plate.center().x() - words / 2, plate.top() + 1 + metrics.ascent());
    painter.setPen(team);
    painter.drawText(baseline, name);
    painter.setPen(colour(agent.destroyed ? ColourId::muted : ColourId::text));
    painter.drawText(baseline + QPointF(name_width + 6, 0), activity);
    if (gauged)
        paint_gauges(painter, {plate.left() + 5, plate.bottom() - gauge_height - 3.5, plate.width() - 10, gauge_height},
                     agent);
}

struct CardLine {
    Icon shape;
    QColor tint;
    QString text;
    ColourId colour_id = ColourId::text;
};

std::vector<CardLine> lines_of_card(const sim::AgentView& agent, const Things* things) {
    const Domain& domain = *agent.domain;
    std::vector<CardLine> lines{
        {Icon::goal, series_colour(agent.team_index), qt(agent.name) + ": " + goal_caption(agent, things)}};
    if (const auto plan = agent.mind->plan(); plan.size() > 1) {
        const auto chosen = agent.mind->plan_things();
        const StepRun next = runs_of(plan.subspan(1), chosen.empty() ? chosen : chosen.subspan(1)).front();
        const std::size_t more = plan.size() - 1 - next.count;
        lines.push_back({Icon::action, colour(ColourId::action),
                         "then " + qt(describe(domain, next, things)) + (more > 0 ? QString(" +%1").arg(more) : ""),
                         ColourId::muted});
    }
    for (const body::Effect& effect : agent.physique->effects) {
        lines.push_back({Icon::event, colour(ColourId::fact),
                         qt(effect.name) + QString(", %1 s").arg(double{effect.seconds}, 0, 'f', 1), ColourId::muted});
    }
    std::size_t wounds = 0;
    for (std::size_t i = 0; i < agent.parts.size(); ++i) {
        const SlotInfo& slot = domain[SlotId(i)];
        const ColourId colour_id = colour_id_of_part(agent, SlotId(i));
        if (colour_id == ColourId::good || ++wounds > most_wounds_listed) continue;
        lines.push_back({colour_id == ColourId::error ? Icon::error : Icon::warning, colour(colour_id),
                         qt(slot.name + ' ' + domain[slot.fact].values[agent.parts[i].state.index()]), colour_id});
    }
    if (wounds > most_wounds_listed)
        lines.push_back({Icon::more, colour(ColourId::muted), QString("and %1 more").arg(wounds - most_wounds_listed),
                         ColourId::muted});
    return lines;
}

void paint_card(QPainter& painter, const sim::AgentView& agent, const Things* things, bool on_right,
                CaptionSpace& space) {
    const QFontMetrics metrics = painter.fontMetrics();
    const std::vector<CardLine> lines = lines_of_card(agent, things);
    const double pitch = metrics.height() + 1;
    int widest = 0;
    for (const CardLine& line : lines) widest = std::max(widest, metrics.horizontalAdvance(line.text));
    // The width changes in steps, or it would change with every action.
    const QSizeF size(std::clamp((widest / 40 + 1) * 40, 120, 200) + 28, pitch * static_cast<double>(lines.size()) + 8);
    const QRectF inside = space.window().adjusted(card_margin, card_margin, -card_margin, -card_margin);
    QRectF card({on_right ? inside.right() - size.width() : inside.left(), inside.top()}, size);
    // The card moves down if it would hide an agent, but stays clear of the captions on the window's bottom line.
    const QRectF lower = card.translated(0, inside.height() - size.height() - pitch);
    if (space.cost(lower) < space.cost(card)) card = lower;
    space.take(card);

    painter.setPen(colour(ColourId::border));
    painter.setBrush(colour(ColourId::base, 0.88));
    painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    QRectF area(card.left() + 6, card.top() + 4, card.width() - 12, pitch);
    for (const CardLine& line : lines) {
        paint_icon(painter, line.shape, {area.left(), area.top(), 12, pitch}, line.tint);
        painter.setPen(colour(line.colour_id));
        painter.drawText(
            area.adjusted(16, 0, 0, 0), Qt::AlignVCenter,
            metrics.elidedText(line.text.simplified(), Qt::ElideMiddle, static_cast<int>(area.width()) - 16));
        area.translate(0, pitch);
    }
}

}  // namespace

QString goal_caption(const sim::AgentView& agent, const Things* things) {
    if (agent.destroyed) return "destroyed";
    const Domain& domain = *agent.domain;
    if (agent.goal.valid()) return qt(name_of(domain, things, ThingGoal{agent.goal, agent.mind->goal_thing()}));
    for (std::size_t i = 0; i < domain.goals().size(); ++i) {
        if (agent.mind->status(GoalId(i)) == GoalStatus::no_plan) return "no plan";
    }
    return "no goal";
}

double CaptionSpace::cost(const QRectF& area) const {
    const auto extent = [](const QRectF& part) { return part.width() * part.height(); };
    double covered = extent(area) - extent(area & window_);
    for (const QRectF& other : taken_) covered += extent(area & other);
    return covered;
}

std::optional<QRectF> CaptionSpace::take_beside(QPointF anchor, double gap, QSizeF size) {
    const double across_it = size.width() / 2 + gap;
    const double over_it = size.height() / 2 + gap;
    for (const QPointF shift : {QPointF(across_it, 0), QPointF(-across_it, 0), QPointF(0, -over_it),
                                QPointF(0, over_it), QPointF(across_it, -over_it), QPointF(across_it, over_it),
                                QPointF(-across_it, -over_it), QPointF(-across_it, over_it)}) {
        QRectF plate({}, size);
        plate.moveCenter(anchor + shift);
        if (cost(plate) > 1) continue;
        take(plate);
        return plate;
    }
    return std::nullopt;
}

bool write_near(QPainter& painter, CaptionSpace& space, std::span<const QPointF> anchors, const QString& text,
                const QColor& tint) {
    const QSizeF size(painter.fontMetrics().horizontalAdvance(text) + 6, painter.fontMetrics().height());
    for (const QPointF anchor : anchors) {
        const auto plate = space.take_beside(anchor, 5, size);
        if (!plate) continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(ColourId::canvas, 0.75));
        painter.drawRoundedRect(*plate, 3, 3);
        painter.setPen(tint);
        painter.drawText(*plate, Qt::AlignCenter, text);
        return true;
    }
    return false;
}

QRectF figure_area(const Projection& view, const sim::AgentView& agent) {
    const double reach = agent.radius * view.zoom() * (agent.parts.empty() ? 1 : 1.25) + 3;
    return {view(agent.position) - QPointF(reach, reach), QSizeF(reach, reach) * 2};
}

void paint_labels(QPainter& painter, const Projection& view, std::span<const sim::AgentView> agents,
                  const Things* things, sim::Handle watched, CaptionSpace& space) {
    painter.setFont(scaled_font(0.86));
    for (const sim::AgentView& agent : agents) {
        const QRectF figure = figure_area(view, agent);
        if (!figure.intersects(space.window())) continue;
        paint_label(painter, figure, agent, things, space);
        if (agent.handle != watched) continue;
        painter.setPen(QPen(colour(ColourId::accent), 1.2, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(figure);
    }
}

void paint_cards(QPainter& painter, std::span<const sim::AgentView> agents, const Things* things, sim::Handle watched,
                 CaptionSpace& space) {
    painter.setFont(scaled_font(0.86));
    const bool duel = agents.size() == 2 && !agents[0].parts.empty() && !agents[1].parts.empty();
    for (const sim::AgentView& agent : agents) {
        const bool has_mind = !agent.domain->goals().empty() || !agent.parts.empty();
        if (duel || (agent.handle == watched && has_mind))
            paint_card(painter, agent, things, duel && &agent == &agents[1], space);
    }
}

void name_patrol_route(QPainter& painter, const Projection& view, const body::PatrolRoute& route, CaptionSpace& space) {
    painter.setFont(scaled_font(0.9));
    std::vector<QPointF> points;
    for (const body::Waypoint& waypoint : route.waypoints) {
        // Just below, to keep off a level leg.
        points.push_back(view(waypoint.position) + QPointF(0, 10));
        if (waypoint.pause > 0)
            write_near(painter, space, {&points.back(), 1}, brief_number(waypoint.pause) + " s",
                       colour(ColourId::muted));
    }
    write_near(painter, space, points, qt(route.name).simplified().left(30), colour(ColourId::muted));
}

void paint_winner(QPainter& painter, const World& world, CaptionSpace& space) {
    if (!world.decided()) return;
    painter.setFont(scaled_font(1.3, true));
    const auto winner = world.winner();
    space.take(paint_tag(painter, {space.window().center().x(), card_margin + painter.fontMetrics().height() + 4},
                         winner ? qt(*winner) + " wins" : "A draw", colour(ColourId::goal)));
}

void paint_axes(QPainter& painter, Viewpoint viewpoint, CaptionSpace& space) {
    constexpr double length = 22;
    const QPointF origin = space.window().bottomRight() - QPointF(length + 26, 30);
    painter.setFont(scaled_font(0.82));
    painter.setPen(QPen(colour(ColourId::muted), 1.2));
    painter.drawPolyline(QPolygonF({origin - QPointF(0, length), origin, origin + QPointF(length, 0)}));
    painter.drawText(origin + QPointF(length + 4, 4), "x");
    painter.drawText(origin + QPointF(-3, -length - 5), viewpoint == Viewpoint::top ? "y" : "z");
    space.take({origin - QPointF(6, length + 16), QSizeF(length + 20, length + 22)});
}

}  // namespace ploy::editor
