#include "graph/card_painter.hpp"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "look/icons.hpp"

namespace ploy::editor {
namespace {

constexpr double rounding = 6;
constexpr double rows_zoom = 0.42;
constexpr double title_zoom = 0.14;

void use_font(QPainter& painter, int pixels, bool bold = false) { painter.setFont(card_font(pixels, bold)); }

void write_cell(QPainter& painter, const QRectF& area, const QString& text, ColourId colour_id,
                Qt::Alignment side = Qt::AlignLeft) {
    painter.setPen(colour(colour_id));
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter),
                     QFontMetricsF(painter.font()).elidedText(text.simplified(), Qt::ElideRight, area.width()));
}

void paint_socket(QPainter& painter, QPointF at, ConditionSource source) {
    painter.setPen(QPen(colour(source == ConditionSource::by_action ? ColourId::canvas : ColourId::muted), 1.3));
    painter.setBrush(colour(source == ConditionSource::by_action ? ColourId::fact : ColourId::raised));
    if (source == ConditionSource::missing) {
        painter.setPen(QPen(colour(ColourId::canvas), 1));
        painter.setBrush(colour(ColourId::warning));
        painter.drawPolygon(QPolygonF({{0, -8}, {8, 6}, {-8, 6}}).translated(at));
        painter.fillRect(QRectF(at.x() - 0.8, at.y() - 3, 1.6, 4.5), colour(ColourId::canvas));
        painter.fillRect(QRectF(at.x() - 0.8, at.y() + 2.6, 1.6, 1.6), colour(ColourId::canvas));
    } else if (source == ConditionSource::by_world) {
        painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}).translated(at));
    } else {
        painter.drawEllipse(at, source == ConditionSource::by_action ? 4.6 : 3.6,
                            source == ConditionSource::by_action ? 4.6 : 3.6);
    }
}

void paint_rows(QPainter& painter, const GraphNode& node, const Card& card) {
    const auto row_at = [&](QPointF point) {
        return QRectF(card.box.left() + 12, point.y() - Card::row / 2, card.box.width() - 24, Card::row);
    };
    QFont font = card_font(12);
    for (const std::size_t port : card.needs) {
        const Port& need = node.needs[port];
        font.setItalic(need.from_range);
        painter.setFont(font);
        write_cell(painter, row_at(card.need_point(port)), need.text,
                   need.source == ConditionSource::missing ? ColourId::warning
                   : need.from_range                       ? ColourId::muted
                                                           : ColourId::text);
        paint_socket(painter, card.need_point(port), need.source);
    }
    use_font(painter, 12);
    for (const std::size_t port : card.gives) {
        write_cell(painter, row_at(card.give_point(port)), node.gives[port].text, ColourId::fact, Qt::AlignRight);
        paint_socket(painter, card.give_point(port), ConditionSource::by_action);
    }
    const QRectF last = row_at(card.give_point(SIZE_MAX));
    use_font(painter, 11);
    if (node.needs.empty() && node.gives.empty())
        write_cell(painter, last, node.is_goal ? "no conditions yet" : "no effects yet", ColourId::muted);
    write_cell(painter, last, folded_label(node.needs.size() - card.needs.size(), "condition"), ColourId::muted);
    write_cell(painter, last, folded_label(node.gives.size() - card.gives.size(), "effect"), ColourId::muted,
               Qt::AlignRight);
}

/// One mark stands for all the conditions of a card without rows.
void paint_end_sockets(QPainter& painter, const GraphNode& node, const Card& card) {
    for (const ConditionSource source : {ConditionSource::missing, ConditionSource::by_action}) {
        if (std::ranges::count(node.needs, source, &Port::source) > 0)
            return paint_socket(painter, card.need_point(0), source);
    }
}

/// Draws at the right end of `line`, and takes that much off it.
void paint_steps(QPainter& painter, const Card& card, QRectF& line, double scale) {
    const QString text = step_label(card);
    use_font(painter, qRound(11 * scale), true);
    const double width = std::max(painter.fontMetrics().horizontalAdvance(text) + 9 * scale, 16 * scale);
    const QRectF badge(line.right() - width + 3, line.center().y() - 8 * scale, width, 16 * scale);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::good));
    painter.drawRoundedRect(badge, 8 * scale, 8 * scale);
    write_cell(painter, badge, text, ColourId::canvas, Qt::AlignHCenter);
    line.setRight(badge.left() - 3);
}

void paint_header(QPainter& painter, const GraphNode& node, const Card& card, const CardLook& look) {
    const Icon shape = !look.problem                     ? (node.is_goal ? Icon::goal : Icon::action)
                       : look.problem == Severity::error ? Icon::error
                                                         : Icon::warning;
    QRectF line(card.box.left() + 8, card.box.top(), card.box.width() - 16, Card::header);
    paint_icon(painter, shape, {line.left(), line.top(), 15, line.height()}, colour(colour_id_of(shape)));
    line.setLeft(line.left() + 19);
    if (card.in_plan) paint_steps(painter, card, line, 1);
    use_font(painter, 11);
    if (const QString aside = card.has_rows ? node.figure : node.part; !aside.isEmpty()) {
        const double width = std::min(painter.fontMetrics().horizontalAdvance(aside) + 2.0, line.width() * 0.7);
        write_cell(painter, line.adjusted(line.width() - width, 0, 0, 0), aside,
                   card.has_rows ? ColourId::muted : ColourId::part, Qt::AlignRight);
        line.setRight(line.right() - width - 2);
    }
    use_font(painter, 12, card.has_rows);
    write_cell(painter, line, node.title, ColourId::text);
    if (node.part.isEmpty() || !card.has_rows) return;
    const QRectF badge(card.box.left() + 8, line.bottom() + 1, card.box.width() - 16, Card::row - 2);
    paint_icon(painter, icon_of(kind_at(owner_of(node.path))), {badge.left() + 2, badge.top(), 12, badge.height()},
               colour(ColourId::part));
    use_font(painter, 11);
    write_cell(painter, badge.adjusted(19, 0, 0, 0), node.part + (look.disabled ? " (off)" : ""), ColourId::part);
}

/// From far off there is room for the title alone.
void paint_outline_card(QPainter& painter, const GraphNode& node, const Card& card) {
    QRectF line = card.box.adjusted(6, 0, -8, 0);
    if (card.in_plan) paint_steps(painter, card, line, card.has_rows ? 2 : 1);
    use_font(painter, card.has_rows ? 24 : 18);
    write_cell(painter, line, node.title, ColourId::text, Qt::AlignHCenter);
}

}  // namespace

void paint_card(QPainter& painter, const GraphNode& node, const Card& card, const CardLook& look) {
    const QColor band = mixed(colour(ColourId::raised), colour(node.is_goal ? ColourId::goal : ColourId::action), 0.22);
    const ColourId edge = look.selected || look.targeted ? ColourId::accent
                          : card.in_plan                 ? ColourId::good
                                                         : ColourId::border;
    if (look.zoom < title_zoom) return painter.fillRect(card.box, edge == ColourId::border ? band : colour(edge));

    const bool detailed = look.zoom >= rows_zoom;
    painter.setOpacity(look.disabled ? 0.55 : 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(detailed && card.has_rows ? mixed(colour(ColourId::raised), colour(ColourId::base), 0.45) : band);
    painter.drawRoundedRect(card.box, rounding, rounding);
    if (detailed && card.has_rows) {
        painter.setBrush(band);
        painter.drawRoundedRect(QRectF(card.box.topLeft(), QSizeF(card.box.width(), Card::header)), rounding, rounding);
        painter.fillRect(QRectF(card.box.left(), card.box.top() + Card::header - rounding, card.box.width(), rounding),
                         band);
    }
    painter.setPen(QPen(colour(edge), (edge == ColourId::border ? 1 : 2) / std::min(look.zoom, 1.0),
                        look.targeted ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(card.box, rounding, rounding);
    if (detailed) {
        paint_header(painter, node, card, look);
        card.has_rows ? paint_rows(painter, node, card) : paint_end_sockets(painter, node, card);
    } else {
        paint_outline_card(painter, node, card);
    }
    painter.setOpacity(1);
}

void paint_wire(QPainter& painter, QPointF from, QPointF to, const QPen& pen) {
    const QPointF pull(std::clamp(std::abs(to.x() - from.x()) / 2, 36.0, 140.0), 0);
    QPainterPath curve(from);
    curve.cubicTo(from + pull, to - pull, to);
    painter.strokePath(curve, pen);
}

QString describe_source(ConditionSource source) {
    switch (source) {
        case ConditionSource::by_action: return "An action can bring this about.";
        case ConditionSource::by_world: return "No action gives this. It waits on a sense, on damage or on the game.";
        case ConditionSource::from_start: return "No action is planned to give this.";
        case ConditionSource::missing:
            return "Nothing gives this. Drag from here to empty space to add an action that does.";
    }
    return {};
}

}  // namespace ploy::editor
