#include <QPainter>
#include <algorithm>

#include "inspector/curve_plot.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

/// Room beyond the axes, in which the curve is seen to be level and a point at an end can be dragged on.
constexpr double plot_surround = 14;

QFont tick_font() { return scaled_font(0.86); }
QString tick_text(double number) { return QString::number(number, 'g', 10); }

}  // namespace

QRectF CurvePlot::frame() const {
    const QFontMetricsF metrics(tick_font());
    const double widest = std::max({metrics.horizontalAdvance(tick_text(outputs_.low)),
                                    metrics.horizontalAdvance(tick_text(outputs_.high)),
                                    metrics.horizontalAdvance(tick_text(tidy_number(outputs_.high - outputs_.step)))});
    return QRectF(rect()).adjusted(widest + 5 + plot_surround, plot_surround + 1, -plot_surround - 1,
                                   -plot_surround - metrics.height() - 3);
}

void CurvePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(tick_font());
    paint_axes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isEnabled()) painter.setOpacity(0.6);
    painter.setClipRect(frame().adjusted(-plot_surround, -plot_surround, plot_surround, plot_surround));
    paint_line(painter);
    paint_points(painter);
    paint_marks(painter);
}

void CurvePlot::paint_axes(QPainter& painter) const {
    const QRect paper = frame().adjusted(-plot_surround, -plot_surround, plot_surround, plot_surround).toRect();
    painter.fillRect(paper, colour(ColourId::base));
    const auto rule = [&](double tick, QPoint from, QPoint to) {
        painter.setPen(colour(ColourId::muted, tick == 0 ? 0.55 : 0.16));
        painter.drawLine(from, to);
        painter.setPen(colour(ColourId::muted));
    };
    const int line = painter.fontMetrics().height();
    for (const double tick : outputs_.ticks()) {
        const int y = qRound(pixel_of({0, tick}).y());
        rule(tick, {paper.left(), y}, {paper.right(), y});
        painter.drawText(QRect(0, y - line, paper.left() - 4, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         tick_text(tick));
    }
    int free_from = 0;
    for (const double tick : inputs_.ticks()) {
        const int x = qRound(pixel_of({tick, 0}).x());
        rule(tick, {x, paper.top()}, {x, paper.bottom()});
        const int length = painter.fontMetrics().horizontalAdvance(tick_text(tick));
        const int left = std::max(std::min(x - length / 2, width() - length), 0);
        if (left < free_from) continue;
        painter.drawText(left, paper.bottom() + 3 + painter.fontMetrics().ascent(), tick_text(tick));
        free_from = left + length + 6;
    }
    painter.setPen(colour(hasFocus() ? ColourId::accent : ColourId::border));
    painter.drawRect(paper);
}

void CurvePlot::paint_line(QPainter& painter) const {
    // The points themselves are among the samples, so that a corner is sharp.
    std::vector<double> inputs;
    inputs.reserve(static_cast<std::size_t>(width()) + points_.size());
    for (int x = 0; x < width(); ++x) inputs.push_back(point_at({static_cast<double>(x), 0}).x());
    for (const QPointF point : points_) inputs.push_back(point.x());
    std::ranges::sort(inputs);
    QPolygonF line;
    line.reserve(std::ssize(inputs));
    for (const double input : inputs) line.append(pixel_of({input, output_at(input)}));
    painter.setPen(QPen(colour(ColourId::goal), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
}

void CurvePlot::paint_points(QPainter& painter) const {
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const bool is_chosen = i == chosen_ && hasFocus();
        const bool out_of_order = i > 0 && points_[i].x() <= points_[i - 1].x();
        const QColor rim = colour(out_of_order ? ColourId::error : is_chosen ? ColourId::accent : ColourId::goal);
        painter.setPen(QPen(rim, 1.8));
        painter.setBrush(is_chosen ? rim : colour(ColourId::base));
        painter.drawEllipse(pixel_of(points_[i]), 4, 4);
    }
    if (!hasFocus() || points_.empty()) return;
    const QPointF point = points_[chosen_];
    const QString numbers = tick_text(point.x()) + ", " + tick_text(point.y());
    QRectF label(QPointF(), QFontMetricsF(tick_font()).size(0, numbers) + QSizeF(8, 2));
    const QRectF area = frame();
    label.moveCenter(pixel_of(point) + QPointF(0, pixel_of(point).y() < area.center().y() ? 18 : -18));
    label.moveLeft(std::max(std::min(label.left(), area.right() - label.width()), area.left()));
    label.moveTop(std::max(std::min(label.top(), area.bottom() - label.height()), area.top()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::raised));
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(colour(ColourId::text));
    painter.drawText(label, Qt::AlignCenter, numbers);
}

void CurvePlot::paint_marks(QPainter& painter) const {
    const QRectF area = frame();
    for (const double input : marks_) {
        // One that is off the scale waits at its edge.
        QPointF pixel = pixel_of({input, output_at(input)});
        pixel.setX(std::max(std::min(pixel.x(), area.right() + plot_surround / 2), area.left() - plot_surround / 2));
        painter.setPen(QPen(colour(ColourId::agent), 1, Qt::DashLine));
        painter.drawLine(pixel, QPointF(pixel.x(), area.bottom() + plot_surround));
        painter.drawLine(pixel, QPointF(area.left() - plot_surround, pixel.y()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(ColourId::agent));
        painter.drawEllipse(pixel, 4, 4);
    }
}

}  // namespace ploy::editor
