#include "arena/captions.hpp"

#include <QPainter>
#include <algorithm>

#include "arena/scenery.hpp"
#include "document/strings.hpp"
#include "look/icons.hpp"
#include "ploy/agent/agent.hpp"

namespace ploy::editor {
namespace {

constexpr double card_margin = 8;

QString doing(const sim::AgentView& agent) {
    if (agent.destroyed) return "destroyed";
    return agent.action.valid() ? qt((*agent.domain)[agent.action].name) : QString();
}

void write_in(QPainter& painter, const QRectF& area, const QString& text, Ink ink, Qt::Alignment side = Qt::AlignLeft) {
    painter.setPen(colour(ink));
    painter.drawText(
        area, static_cast<int>(side | Qt::AlignVCenter),
        painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, static_cast<int>(area.width())));
}

void paint_part_line(QPainter& painter, const QRectF& line, const sim::AgentView& agent, SlotId slot) {
    const sim::PartView& part = agent.parts[slot.index()];
    const SlotInfo& info = (*agent.domain)[slot];
    const auto& states = (*agent.domain)[info.fact].values;
    const bool broken = part.state.index() > 0 && part.state.index() + 1 == states.size();
    const Ink condition = broken ? Ink::error : part.state.index() > 0 ? Ink::warning : Ink::good;
    const QRectF bar(line.left(), line.bottom() - 2, line.width(), 2);
    painter.fillRect(bar, colour(Ink::border, 0.6));
    if (info.part) painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * part.health, 2)), colour(condition));
    const QRectF words = line.adjusted(0, 0, 0, -2);
    write_in(painter, words.adjusted(0, 0, -line.width() * 0.45, 0), qt(info.name), broken ? Ink::muted : Ink::text);
    write_in(painter, words.adjusted(line.width() * 0.55, 0, 0, 0), qt(states[part.state.index()]),
             part.state.index() > 0 ? condition : Ink::muted, Qt::AlignRight);
}

void paint_card(QPainter& painter, const QRectF& window, const sim::AgentView& agent, bool on_right) {
    painter.setFont(scaled_font(0.86));
    const double pitch = painter.fontMetrics().height() + 4;
    const double width = painter.fontMetrics().averageCharWidth() * 24 + 16;
    const std::size_t parts = std::min<std::size_t>(agent.parts.size(), 8);
    const QRectF card(on_right ? window.right() - card_margin - width : card_margin, card_margin, width,
                      pitch * static_cast<double>(parts + 3) + 14);
    painter.setPen(colour(Ink::border));
    painter.setBrush(colour(Ink::base, 0.9));
    painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

    QRectF line(card.left() + 8, card.top() + 5, width - 16, pitch);
    const auto next = [&] { return std::exchange(line, line.translated(0, pitch)); };
    const auto icon_line = [&](Icon shape, const QColor& tint, const QString& text, Ink ink) {
        const QRectF area = next();
        paint_icon(painter, shape, {area.left(), area.top(), 13, pitch}, tint);
        write_in(painter, area.adjusted(18, 0, 0, 0), text, ink);
    };
    const Domain& domain = *agent.domain;
    painter.setFont(scaled_font(0.9, true));
    icon_line(Icon::agent, series_colour(agent.team_index), qt(agent.name), Ink::text);
    painter.setFont(scaled_font(0.86));
    icon_line(Icon::goal, colour(Ink::goal), agent.goal.valid() ? qt(domain[agent.goal].name) : "no goal",
              agent.goal.valid() ? Ink::text : Ink::muted);
    const std::size_t steps = agent.mind->plan().size();
    const QString action = doing(agent) + (steps > 1 && agent.action.valid() ? QString("  +%1").arg(steps - 1) : "");
    icon_line(Icon::action, colour(Ink::action), action.isEmpty() ? "waiting" : action,
              action.isEmpty() ? Ink::muted : Ink::text);
    for (std::size_t slot = 0; slot < parts; ++slot) paint_part_line(painter, next(), agent, SlotId(slot));
}

}  // namespace

void paint_labels(QPainter& painter, const Projection& view, std::span<const sim::AgentView> agents,
                  sim::Handle watched) {
    painter.setFont(scaled_font(0.86));
    const double height = painter.fontMetrics().height() + 3;
    std::vector<QRectF> taken;
    for (const sim::AgentView& agent : agents) {
        const QPointF at = view(agent.position);
        const double reach = agent.radius * view.zoom() * 1.4 + 5;
        const QString text = qt(agent.name) + (doing(agent).isEmpty() ? "" : " · " + doing(agent));
        const double width = painter.fontMetrics().horizontalAdvance(text) + 12;
        const auto is_free = [&](QPointF foot) {
            const QRectF plate(foot.x() - width / 2, foot.y() - height, width, height);
            const auto covers = [&](const sim::AgentView& other) {
                const double radius = other.radius * view.zoom();
                return plate.adjusted(-radius, -radius, radius, radius).contains(view(other.position));
            };
            return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(plate); }) &&
                   std::ranges::none_of(agents, covers);
        };
        const QPointF above = at - QPointF(0, reach);
        const QPointF below = at + QPointF(0, reach + height);
        // Away from a close opponent, so that it does not hide the exchange.
        const bool crowded_above = std::ranges::any_of(agents, [&](const sim::AgentView& other) {
            const QPointF offset = view(other.position) - at;
            return offset.y() < -reach && offset.manhattanLength() < 4 * reach;
        });
        const bool goes_below = (crowded_above || !is_free(above)) && is_free(below);
        taken.push_back(paint_tag(painter, goes_below ? below : above, text, series_colour(agent.team_index)));
        if (agent.handle != watched) continue;
        painter.setPen(QPen(colour(Ink::accent), 1.2, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(at, reach - 2, reach - 2);
    }
}

void paint_cards(QPainter& painter, const QRectF& window, std::span<const sim::AgentView> agents, sim::Handle watched) {
    const bool duel = agents.size() == 2 && !agents[0].parts.empty() && !agents[1].parts.empty();
    for (const sim::AgentView& agent : agents) {
        if (duel || agent.handle == watched) paint_card(painter, window, agent, duel && &agent == &agents[1]);
    }
}

void paint_steering(QPainter& painter, const Projection& view, const QRectF& window,
                    std::span<const sim::AgentView> agents) {
    std::vector<std::string_view> key;
    for (const sim::AgentView& agent : agents) {
        QPolygonF path({view(agent.position)});
        for (const body::Vec& corner : agent.path) path << view(corner);
        painter.setPen(QPen(series_colour(agent.team_index), 1.2, Qt::DotLine));
        painter.drawPolyline(path);
        for (const body::Annotation& note : agent.annotations) {
            const auto position = static_cast<std::size_t>(std::ranges::find(key, note.label) - key.begin());
            if (position == key.size()) key.push_back(note.label);
            // By the label's own letters, so that a colour does not change as others come and go.
            paint_annotation(painter, view, note, series_colour(body::Tag(note.label).value() % 7 + 1));
        }
    }
    std::ranges::sort(key);
    painter.setFont(scaled_font(0.86));
    QPointF at = window.bottomLeft() + QPointF(card_margin, -card_margin);
    for (const std::string_view label : key) {
        painter.fillRect(QRectF(at.x(), at.y() - 5, 12, 3), series_colour(body::Tag(label).value() % 7 + 1));
        painter.setPen(colour(Ink::muted));
        painter.drawText(at + QPointF(17, 0), qt(label));
        at.ry() -= painter.fontMetrics().height() + 1;
    }
}

void paint_verdict(QPainter& painter, const QRectF& window, const World& world) {
    if (!world.decided()) return;
    painter.setFont(scaled_font(1.3, true));
    const auto winner = world.winner();
    paint_tag(painter, {window.center().x(), card_margin + painter.fontMetrics().height() + 4},
              winner ? qt(*winner) + " wins" : "A draw", colour(Ink::goal));
}

}  // namespace ploy::editor
