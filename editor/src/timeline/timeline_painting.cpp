#include <QPainter>
#include <QScrollBar>
#include <algorithm>

#include "document/strings.hpp"
#include "timeline/timeline.hpp"

namespace ploy::editor {
namespace {

/// "2.5 s", or from two minutes on "12:30".
QString time_caption(double seconds, double pitch) {
    if (seconds < 120 || pitch < 1) return QString::number(std::round(seconds * 1000) / 1000, 'g', 10) + " s";
    const qint64 whole = qRound64(seconds);
    return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

/// The smallest round number of seconds that is at least `least`.
double round_pitch(double least) {
    const double unit = least > 30 ? 60 : 1;
    if (least > 20 && least <= 30) return 30;
    double pitch = unit * std::pow(10.0, std::floor(std::log10(std::max(least / unit, unit > 1 ? 1 : 0.0))));
    for (const double factor : {2.0, 2.5, 2.0}) pitch *= pitch < least ? factor : 1;
    return pitch;
}

void paint_pin(QPainter& painter, const Timeline::Pin& pin, QPointF at) {
    painter.setPen(QPen(colour(pin.selected ? ColourId::text : ColourId::window), 1.5));
    if (pin.movable) {
        painter.setBrush(colour(colour_id_of(pin.shape)));
        return painter.drawPolygon(QPolygonF({{0, -7}, {6, 0}, {0, 7}, {-6, 0}}).translated(at));
    }
    painter.setBrush(colour(ColourId::window));
    painter.drawEllipse(at, 7, 7);
    paint_icon(painter, pin.shape, QRectF(at - QPointF(7, 7), QSizeF(14, 14)), colour(colour_id_of(pin.shape)));
}

void paint_elided(QPainter& painter, const QRect& room, const QString& text) {
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, room.width()));
}

}  // namespace

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), colour(ColourId::window));
    painter.fillRect(rect().adjusted(gutter(), 2 * bar_height(), 0, 0), colour(ColourId::base));
    paint_bar(painter);
    paint_ruler(painter);
    paint_lanes(painter);
    paint_plots(painter);
    paint_cursors(painter);
}

void Timeline::paint_bar(QPainter& painter) const {
    const TimeScale all = whole();
    const TimeScale seen = view();
    const double y = bar_height() / 2.0;
    const auto stroke = [&](const QColor& colour_id, double to) {
        painter.setPen(QPen(colour_id, 4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(all.left, y), QPointF(to, y));
    };
    if (seen.span < all.span) {
        painter.setPen(QPen(colour(ColourId::muted, 0.7), 1));
        painter.setBrush(colour(ColourId::muted, 0.14));
        painter.drawRoundedRect(QRectF(QPointF(all.x_of(seen.first) - 2, 2.5),
                                       QPointF(all.x_of(seen.first + seen.span) + 2, bar_height() - 2.5)),
                                3, 3);
    }
    stroke(colour(ColourId::border), all.left + all.width);
    stroke(mixed(colour(ColourId::border), colour(ColourId::accent), 0.4),
           all.x_of(std::min<double>(static_cast<double>(player_.event_log().end()), all.span)));
    stroke(colour(ColourId::accent), all.x_of(player_.tick()));
    for (const Pin& pin : pins_) paint_pin(painter, pin, {all.x_of(pin.tick), y});
    painter.setPen(QPen(colour(hasFocus() ? ColourId::text : ColourId::window), 1.5));
    painter.setBrush(colour(ColourId::accent));
    painter.drawEllipse(QPointF(all.x_of(player_.destination()), y), 5, 5);
}

void Timeline::paint_ruler(QPainter& painter) const {
    const TimeScale scale = view();
    const double rate = player_.tick_rate();
    const double pitch = round_pitch(scale.span / rate * 4.5 * line() / scale.width);
    painter.setFont(scaled_font(0.78));
    painter.setPen(colour(ColourId::muted));
    for (auto mark = static_cast<std::int64_t>(std::ceil(scale.first / rate / pitch - 1e-6));; ++mark) {
        const double seconds = static_cast<double>(mark) * pitch;
        const int x = qRound(scale.x_of(seconds * rate));
        if (x > scale.left + scale.width) break;
        painter.fillRect(x, bar_height() + 4, 1, bar_height() - 4, colour(ColourId::border));
        painter.fillRect(x, 2 * bar_height(), 1, height(), colour(ColourId::border, 0.45));
        const QString caption = time_caption(seconds, pitch);
        if (x + 4 + painter.fontMetrics().horizontalAdvance(caption) < width())
            painter.drawText(QRect(x + 4, bar_height(), 80, bar_height()), Qt::AlignVCenter, caption);
    }
}

void Timeline::paint_lanes(QPainter& painter) const {
    const EventLog& event_log = player_.event_log();
    const TimeScale scale = view();
    const QRect area = lanes_area();
    const int scrolled_past = std::max(scroll_bar_->value() - opening(), 0) / lane_height();
    for (auto i = static_cast<std::size_t>(scrolled_past); i < event_log.lanes().size(); ++i) {
        const QRect row = lane_row(LaneId(i));
        if (row.top() > area.bottom()) break;
        const EventLog::Lane& lane = event_log.lanes()[i];
        const bool selected = LaneId(i) == player_.selected_lane();
        painter.setClipRect(area);
        if (selected) painter.fillRect(0, row.top(), gutter(), row.height(), colour(ColourId::selection));
        painter.fillRect(0, row.top(), width(), 1, colour(ColourId::border, 0.6));
        painter.fillRect(4, row.top() + 6, 3, row.height() - 11, series_colour(lane.team));
        painter.setFont(scaled_font(0.92, selected));
        painter.setPen(colour(ColourId::text));
        const bool names_channels = LaneId(i) == open_lane() && !lane.channels.isEmpty();
        paint_elided(painter, {12, row.top(), gutter() - 16, names_channels ? goals_height() + 5 : row.height()},
                     lane.name);
        painter.setFont(scaled_font(0.78));
        painter.setPen(colour(ColourId::muted));
        for (qsizetype channel = 0; names_channels && channel < lane.channels.size(); ++channel) {
            const QRect strip = channel_strip(row, goals_height(), lane, channel).toRect();
            paint_elided(painter, {20, strip.top() - 1, gutter() - 24, strip.height() + 2}, lane.channels[channel]);
        }
        painter.setClipRect(area.adjusted(gutter(), 0, 0, 0));
        paint_lane(painter, QRectF(scale.left, row.top(), scale.width, row.height()), goals_height(), scale, lane,
                   event_log.end());
    }
    painter.setClipping(false);
    if (event_log.end() > 0 || event_log.lanes().empty()) return;
    painter.setFont(scaled_font(0.92));
    painter.setPen(colour(ColourId::muted));
    painter.drawText(area.adjusted(gutter(), 0, 0, 0) & lane_row(lane_at(area.topLeft())), Qt::AlignCenter,
                     "Play (F5) to fill in each agent's goals, plans and actions.");
}

void Timeline::paint_plots(QPainter& painter) const {
    const TimeScale scale = view();
    for (std::size_t i = 0; i < player_.plots().size(); ++i) {
        const Plot& plot = player_.plots()[i];
        const QRect row = plot_row(i);
        painter.fillRect(0, row.top(), width(), 1, colour(ColourId::border));
        painter.setFont(scaled_font(0.78));
        paint_plot(painter, QRectF(scale.left, row.top(), scale.width, row.height()), scale, plot);

        const int lines = row.height() >= 2 * line() ? 2 : 1;
        const QRect room(6, row.center().y() + 1 - lines * line() / 2, gutter() - bar_height() - 8, line());
        const auto seen = player_.facts_of(plot.agent());
        const auto fact = seen ? seen->domain.find_fact(plot.fact()) : Error();
        const QString value = fact ? value_caption(plot.names(), seen->domain.get(seen->facts, *fact)) : "none";
        painter.setPen(colour(ColourId::muted));
        if (lines == 2) paint_elided(painter, room.translated(0, line()), qt(plot.agent()) + ": " + value);
        painter.setPen(colour(ColourId::text));
        paint_elided(painter, room, qt(plot.fact()));
        paint_icon(painter, Icon::close, QRectF(gutter() - bar_height(), row.center().y() - 6, 14, 14),
                   colour(ColourId::muted));
    }
}

void Timeline::paint_cursors(QPainter& painter) const {
    const TimeScale scale = view();
    const auto in_view = [&](double x) { return x >= scale.left - 0.5 && x <= scale.left + scale.width + 0.5; };
    for (const Pin& pin : pins_) {
        const double x = std::round(scale.x_of(pin.tick)) + 0.5;
        if (!in_view(x)) continue;
        painter.setPen(QPen(colour(colour_id_of(pin.shape), 0.7), 1, Qt::DashLine));
        painter.drawLine(QPointF(x, 2 * bar_height()), QPointF(x, height()));
        if (scale.span < extent()) paint_pin(painter, pin, {x, 1.5 * bar_height()});
    }
    const double x = std::round(scale.x_of(player_.destination()));
    if (!in_view(x)) return;
    const double top = 2 * bar_height() - 7;
    painter.fillRect(QRectF(x - 1, top, 2, height() - top), colour(ColourId::accent));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::accent));
    painter.drawPolygon(QPolygonF({{-5, 0}, {5, 0}, {0, 7}}).translated(x, top));
}

}  // namespace ploy::editor
