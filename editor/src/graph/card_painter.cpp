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

void use_font(QPainter& painter, int pixels, bool bold = false) {
    QFont font = scaled_font(1, bold);
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(font);
}

void write_cell(QPainter& painter, const QRectF& area, const QString& text, Ink ink,
                Qt::Alignment side = Qt::AlignLeft) {
    painter.setPen(colour(ink));
    painter.drawText(
        area, static_cast<int>(side | Qt::AlignVCenter),
        painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, static_cast<int>(area.width())));
}

void paint_socket(QPainter& painter, QPointF at, Supply supply) {
    painter.setPen(QPen(colour(supply == Supply::served ? Ink::canvas : Ink::muted), 1.3));
    painter.setBrush(colour(supply == Supply::served ? Ink::fact : Ink::raised));
    if (supply == Supply::unserved) {
        painter.setPen(QPen(colour(Ink::canvas), 1));
        painter.setBrush(colour(Ink::warning));
        painter.drawPolygon(QPolygonF({{0, -8}, {8, 6}, {-8, 6}}).translated(at));
        painter.fillRect(QRectF(at.x() - 0.8, at.y() - 3, 1.6, 4.5), colour(Ink::canvas));
        painter.fillRect(QRectF(at.x() - 0.8, at.y() + 2.6, 1.6, 1.6), colour(Ink::canvas));
    } else if (supply == Supply::by_world) {
        painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}).translated(at));
    } else {
        painter.drawEllipse(at, supply == Supply::served ? 4.6 : 3.6, supply == Supply::served ? 4.6 : 3.6);
    }
}

void paint_rows(QPainter& painter, const Node& node, const Card& card) {
    const auto row_at = [&](QPointF point) {
        return QRectF(card.box.left() + 12, point.y() - Card::row / 2, Card::width - 24, Card::row);
    };
    use_font(painter, 12);
    for (std::size_t port = 0; port < node.needs.size(); ++port) {
        const Port& need = node.needs[port];
        write_cell(painter, row_at(card.need_point(port)), need.text,
                   need.supply == Supply::unserved ? Ink::warning : Ink::text);
        paint_socket(painter, card.need_point(port), need.supply);
    }
    for (const std::size_t port : card.gives) {
        write_cell(painter, row_at(card.give_point(port)), node.gives[port].text, Ink::fact, Qt::AlignRight);
        paint_socket(painter, card.give_point(port), Supply::served);
    }
    if (const std::size_t folded = node.gives.size() - card.gives.size(); folded > 0) {
        write_cell(painter, row_at(card.give_point(SIZE_MAX)), QString("%1 more").arg(folded), Ink::muted,
                   Qt::AlignRight);
    } else if (node.needs.empty() && node.gives.empty()) {
        write_cell(painter, row_at(card.need_point(0)), node.is_goal ? "no conditions yet" : "no effects yet",
                   Ink::muted);
    }
}

void paint_header(QPainter& painter, const Node& node, const Card& card, const CardLook& look) {
    const Icon shape = !look.problem                     ? (node.is_goal ? Icon::goal : Icon::action)
                       : look.problem == Severity::error ? Icon::error
                                                         : Icon::warning;
    const QRectF line(card.box.left() + 7, card.box.top(), Card::width - 15, Card::header);
    paint_icon(painter, shape, {line.left(), line.top(), 15, line.height()}, colour(ink_of(shape)));
    use_font(painter, 11);
    write_cell(painter, line, node.figure, Ink::muted, Qt::AlignRight);
    const double figure = painter.fontMetrics().horizontalAdvance(node.figure) + 4;
    use_font(painter, 12, true);
    write_cell(painter, line.adjusted(20, 0, -figure, 0), node.title, Ink::text);
    if (node.part.isEmpty()) return;
    const QRectF badge(line.left(), line.bottom() + 1, line.width(), Card::row - 2);
    paint_icon(painter, Icon::part, {badge.left() + 2, badge.top(), 12, badge.height()}, colour(Ink::part));
    use_font(painter, 11);
    write_cell(painter, badge.adjusted(20, 0, 0, 0), node.part + (look.disabled ? " (not enabled)" : ""), Ink::part);
}

void paint_steps(QPainter& painter, const Card& card, double scale) {
    QStringList numbers;
    for (std::size_t i = 0; i < card.steps.size() && i <= 4; ++i)
        numbers.append(i < 4 ? QString::number(card.steps[i]) : "…");
    const QString text = card.steps.empty() ? "goal" : numbers.join(", ");
    use_font(painter, qRound(11 * scale), true);
    const double width = std::max(painter.fontMetrics().horizontalAdvance(text) + 10 * scale, 18 * scale);
    const QRectF badge(card.box.right() - width - 26, card.box.top() - 11 * scale, width, 16 * scale);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Ink::good));
    painter.drawRoundedRect(badge, 8 * scale, 8 * scale);
    write_cell(painter, badge, text, Ink::canvas, Qt::AlignHCenter);
}

}  // namespace

void paint_card(QPainter& painter, const Node& node, const Card& card, const CardLook& look) {
    const QColor band = mixed(colour(Ink::raised), colour(node.is_goal ? Ink::goal : Ink::action), 0.22);
    const Ink edge = look.selected || look.targeted ? Ink::accent : card.in_plan ? Ink::good : Ink::border;
    if (look.zoom < title_zoom) return painter.fillRect(card.box, edge == Ink::border ? band : colour(edge));

    const bool detailed = look.zoom >= rows_zoom;
    painter.setOpacity(look.disabled ? 0.55 : 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(detailed ? mixed(colour(Ink::raised), colour(Ink::base), 0.45) : band);
    painter.drawRoundedRect(card.box, rounding, rounding);
    if (detailed) {
        painter.setBrush(band);
        painter.drawRoundedRect(QRectF(card.box.topLeft(), QSizeF(Card::width, Card::header)), rounding, rounding);
        painter.fillRect(QRectF(card.box.left(), card.box.top() + Card::header - rounding, Card::width, rounding),
                         band);
    }
    painter.setPen(QPen(colour(edge), (edge == Ink::border ? 1 : 2) / std::min(look.zoom, 1.0),
                        look.targeted ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(card.box, rounding, rounding);
    if (detailed) {
        paint_header(painter, node, card, look);
        paint_rows(painter, node, card);
    } else {
        use_font(painter, 26);
        write_cell(painter, card.box.adjusted(6, 0, -6, 0), node.title, Ink::text, Qt::AlignHCenter);
    }
    if (card.in_plan) paint_steps(painter, card, detailed ? 1 : 2);
    painter.setOpacity(1);
}

void paint_wire(QPainter& painter, QPointF from, QPointF to, const QPen& pen) {
    const QPointF pull(std::clamp(std::abs(to.x() - from.x()) / 2, 36.0, 140.0), 0);
    QPainterPath curve(from);
    curve.cubicTo(from + pull, to - pull, to);
    painter.strokePath(curve, pen);
}

QString describe_supply(Supply supply) {
    switch (supply) {
        case Supply::served: return "An action can bring this about.";
        case Supply::by_world: return "No action gives this. It waits on a sense, on damage or on the game.";
        case Supply::from_start: return "No action is planned to give this.";
        case Supply::unserved: return "Nothing gives this. Drag from here to empty space to add an action that does.";
    }
    return {};
}

}  // namespace ploy::editor
