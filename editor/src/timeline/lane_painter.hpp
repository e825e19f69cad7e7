#pragma once

#include <QRectF>

#include "timeline/event_log.hpp"
#include "timeline/plot.hpp"

class QPainter;

namespace ploy::editor {

/// Maps a range of ticks to a range of pixels.
struct TimeScale {
    double first = 0;
    double span = 1;
    double left = 0;
    double width = 1;

    [[nodiscard]] double x_of(double tick) const { return left + (tick - first) * width / span; }
    [[nodiscard]] double x_of(std::int64_t tick) const { return x_of(static_cast<double>(tick)); }
    [[nodiscard]] double tick_at(double x) const { return first + (x - left) * span / width; }
    /// The tick that is running at `x`.
    [[nodiscard]] std::int64_t tick_under(double x) const { return std::llround(std::floor(tick_at(x))); }
};

/// The strip of a lane that one of its channels has, below the goals' strip of that height.
[[nodiscard]] QRectF channel_strip(const QRectF& row, double goals_height, const EventLog::Lane& lane,
                                   qsizetype channel);
/// Goals above, with a flag for each plan; actions below, by channel; parts and hits on top. `end` is the event_log's.
void paint_lane(QPainter& painter, const QRectF& row, double goals_height, const TimeScale& scale,
                const EventLog::Lane& lane, std::int64_t end);
/// What a lane shows at `x`, a line for each thing.
[[nodiscard]] QString lane_words(const TimeScale& scale, double x, const EventLog::Lane& lane);
void paint_plot(QPainter& painter, const QRectF& row, const TimeScale& scale, const Plot& plot);

}  // namespace ploy::editor
