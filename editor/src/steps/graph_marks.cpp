#include "steps/graph_marks.hpp"

#include <QPainter>

#include "look/icons.hpp"

namespace ploy::editor {

std::optional<std::size_t> stepped_node(const Diagram& diagram, const StepFocus* step) {
    if (step == nullptr || step->position >= step->items.size()) return std::nullopt;
    const auto node = diagram.graph.find(step->items[step->position]);
    return node && diagram.card_of(*node) != nullptr ? node : std::nullopt;
}

void paint_step(QPainter& painter, const Diagram& diagram, const StepFocus* step, double zoom) {
    const auto index = stepped_node(diagram, step);
    if (!index) return;
    const Card& card = *diagram.card_of(*index);
    const GraphNode& node = diagram.graph.nodes()[*index];
    // The ring and its tag stay readable from far off.
    const double scale = 1 / std::clamp(zoom, 0.2, 1.0);
    const QRectF ring = card.box.adjusted(-9, -14, 9, 8);
    painter.setPen(QPen(colour(ColourId::accent), 2 * scale));
    painter.setBrush(colour(ColourId::accent, 0.1));
    painter.drawRoundedRect(ring, 10, 10);

    QFont font = scaled_font(1, true);
    font.setPixelSize(qRound(11 * scale));
    painter.setFont(font);
    const QString words = node.is_goal ? "reached" : QString("step %1").arg(step->position + 1);
    const QRectF tag(ring.left() + 8, ring.top() - 12 * scale,
                     painter.fontMetrics().horizontalAdvance(words) + 12 * scale, 16 * scale);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::accent));
    painter.drawRoundedRect(tag, 4 * scale, 4 * scale);
    painter.setPen(colour(ColourId::canvas));
    painter.drawText(tag, Qt::AlignCenter, words);

    for (const std::size_t port : card.needs) {
        const auto value = step->conditions.find(node.needs[port].path);
        if (value == step->conditions.end()) continue;
        const Icon mark = value->second ? Icon::passed : Icon::error;
        const QRectF area(card.need_point(port) - QPointF(9, 9), QSizeF(18, 18));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(ColourId::canvas));
        painter.drawEllipse(area.adjusted(1, 1, -1, -1));
        paint_icon(painter, mark, area, colour(colour_id_of(mark)));
    }
}

}  // namespace ploy::editor
