#include "look/footnote.hpp"

#include <QPainter>

namespace ploy::editor {

void paint_footnote(QPainter& painter, const QRect& canvas, const QString& note, ColourId colour_id) {
    if (note.isEmpty()) return;
    painter.setFont(scaled_font(0.92));
    QRect area({}, painter.fontMetrics().size(0, note) + QSize(14, 6));
    area.moveBottomLeft(canvas.bottomLeft());
    painter.fillRect(area, colour(ColourId::canvas, 0.9));
    painter.setPen(colour(colour_id));
    painter.drawText(area, Qt::AlignCenter, note);
}

}  // namespace ploy::editor
