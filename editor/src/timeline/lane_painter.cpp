#include "timeline/lane_painter.hpp"

#include <QPainter>
#include <algorithm>

#include "document/strings.hpp"
#include "look/icons.hpp"

namespace ploy::editor {
namespace {

using Entries = std::span<const EventLog::Entry>;

bool ends_action(EntryKind kind) {
    return kind == EntryKind::finish || kind == EntryKind::fail || kind == EntryKind::cancel || kind == EntryKind::gone;
}

bool is_outcome(EntryKind kind) {
    return kind == EntryKind::plan || kind == EntryKind::no_plan || kind == EntryKind::gone;
}

/// The last entry before `tick` whose phrase passes the test.
template <class Test>
const EventLog::Entry* last_before(Entries entries, std::int64_t tick, Test test) {
    for (std::size_t i = EventLog::count_before(entries, tick); i-- > 0;) {
        if (test(*entries[i].phrase)) return &entries[i];
    }
    return nullptr;
}

/// Whether it starts or ends an action on that channel. An empty one stands for the whole agent.
bool changes_action(const EventLog::Phrase& phrase, const QString& channel) {
    if (phrase.kind != EntryKind::start && !ends_action(phrase.kind)) return false;
    return phrase.kind == EntryKind::gone ||
           (channel.isEmpty() ? phrase.channels.isEmpty() : phrase.channels.contains(channel));
}

const EventLog::Entry* running_before(Entries entries, std::int64_t tick, const QString& channel) {
    const auto* last =
        last_before(entries, tick, [&](const EventLog::Phrase& phrase) { return changes_action(phrase, channel); });
    return last != nullptr && last->phrase->kind == EntryKind::start ? last : nullptr;
}

QRectF actions_strip(const QRectF& row, double goals_height) { return row.adjusted(0, goals_height + 3, 0, -1); }

/// However many entries are in view, it draws at most one thing of a kind in each pixel.
class LaneBrush {
public:
    LaneBrush(QPainter& painter, const QRectF& row, double goals_height, const TimeScale& scale, std::int64_t end)
        : painter_(painter),
          scale_(scale),
          first_(scale.tick_under(row.left())),
          last_(std::min(scale.tick_under(row.right()) + 1, end)),
          upper_(row.left(), row.top() + 2, row.width(), goals_height),
          lower_(actions_strip(row, goals_height)) {}

    void goals(Entries goals) {
        drawn_to_ = -HUGE_VAL;
        const std::size_t count = EventLog::count_before(goals, last_);
        for (std::size_t i = std::max<std::size_t>(EventLog::count_before(goals, first_), 1) - 1; i < count; ++i) {
            const QString& name = goals[i].phrase->name;
            if (name.isEmpty()) continue;
            bar(upper_, goals[i].tick, i + 1 < count ? goals[i + 1].tick : last_, name,
                tint(ColourId::goal, i % 2 == 0 ? 0.16 : 0.3));
        }
    }

    void gaps_without_plan(Entries entries) {
        drawn_to_ = -HUGE_VAL;
        const EventLog::Entry* since =
            last_before(entries, first_, [](const EventLog::Phrase& phrase) { return is_outcome(phrase.kind); });
        const auto close = [&](std::int64_t tick) {
            if (since != nullptr && since->phrase->kind == EntryKind::no_plan)
                bar(upper_, since->tick, tick, "no plan", tint(ColourId::error, 0.4));
        };
        for (const EventLog::Entry& entry : in_view(entries)) {
            if (!is_outcome(entry.phrase->kind)) continue;
            close(entry.tick);
            since = &entry;
        }
        close(last_);
    }

    void actions(Entries entries, const QString& channel, const QRectF& strip) {
        drawn_to_ = cut_to_ = -HUGE_VAL;
        const EventLog::Entry* running = running_before(entries, first_, channel);
        const auto close = [&](std::int64_t tick) {
            if (running == nullptr) return;
            const QString& name = running->phrase->name;
            bar(strip, running->tick, tick, name,
                mixed(colour(ColourId::base), series_colour(qHash(name, 0) >> 8U), 0.42));
        };
        for (const EventLog::Entry& entry : in_view(entries)) {
            const EntryKind kind = entry.phrase->kind;
            if (!changes_action(*entry.phrase, channel)) continue;
            close(entry.tick + (kind == EntryKind::finish || kind == EntryKind::fail ? 1 : 0));
            if (kind == EntryKind::cancel) cut_corner(strip, scale_.x_of(entry.tick));
            running = kind == EntryKind::start ? &entry : nullptr;
        }
        close(last_);
    }

    void marks(Entries entries) {
        for (const EntryKind kind :
             {EntryKind::hit, EntryKind::plan, EntryKind::warning, EntryKind::fail, EntryKind::part, EntryKind::gone}) {
            double last_x = -HUGE_VAL;
            for (const EventLog::Entry& entry : in_view(entries)) {
                const double x = scale_.x_of(entry.tick);
                if (entry.phrase->kind != kind || x < last_x + 3) continue;
                mark(kind, last_x = x);
            }
        }
    }

private:
    [[nodiscard]] static QColor tint(ColourId colour_id, double amount) {
        return mixed(colour(ColourId::base), colour(colour_id), amount);
    }

    [[nodiscard]] Entries in_view(Entries entries) const {
        const std::size_t from = EventLog::count_before(entries, first_);
        return entries.subspan(from, std::max(EventLog::count_before(entries, last_), from) - from);
    }

    void bar(const QRectF& strip, std::int64_t from, std::int64_t to, const QString& name, const QColor& fill) {
        const double left = std::round(std::max(scale_.x_of(from), strip.left()));
        const double right = std::round(std::min(scale_.x_of(to), strip.right()));
        if (to < first_ || right <= drawn_to_) return;
        drawn_to_ = right;
        const QRectF box(left, strip.top(), std::max(right - left - 1, 1.0), strip.height());
        painter_.fillRect(box, fill);
        if (box.width() < 20 || box.height() < 9) return;
        const QRectF room = box.adjusted(strip == upper_ ? 7 : 2, -2, 0, 2);
        const QFontMetrics metrics = painter_.fontMetrics();
        // Where the whole name does not fit, drop the slot's name first.
        const QString shown = metrics.horizontalAdvance(name) > room.width() ? name.section('.', -1) : name;
        painter_.setPen(colour(ColourId::text));
        painter_.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                          metrics.elidedText(shown, Qt::ElideRight, static_cast<int>(room.width())));
    }

    void cut_corner(const QRectF& strip, double x) {
        // Where bars are a pixel or two wide, corners would hide them all.
        if (x < cut_to_ + 3) return;
        cut_to_ = x;
        const double size = std::min(7.0, strip.height());
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour(ColourId::base));
        painter_.drawPolygon(QPolygonF({{-size, 0}, {0, 0}, {0, size}}).translated(x, strip.top()));
    }

    void mark(EntryKind kind, double x) {
        painter_.setPen(Qt::NoPen);
        const auto badge = [&](Icon shape, ColourId colour_id) {
            const QRectF box(x - 6, upper_.top(), 12, 12);
            painter_.setBrush(colour(ColourId::base));
            painter_.drawEllipse(box.adjusted(-1, -1, 1, 1));
            paint_icon(painter_, shape, box, colour(colour_id));
        };
        const auto wedge = [&](ColourId colour_id, const QPolygonF& points, double y) {
            painter_.setBrush(colour(colour_id));
            painter_.drawPolygon(points.translated(x, y));
        };
        switch (kind) {
            case EntryKind::hit: return wedge(ColourId::error, QPolygonF({{-3, 1}, {3, 1}, {0, -4}}), lower_.bottom());
            case EntryKind::plan:
                return wedge(ColourId::goal,
                             QPolygonF({{0, 0}, {6, 3}, {1.2, 5.5}, {1.2, upper_.height()}, {0, upper_.height()}}),
                             upper_.top());
            case EntryKind::warning: return badge(Icon::warning, ColourId::warning);
            case EntryKind::fail: return badge(Icon::error, ColourId::error);
            case EntryKind::part: return badge(Icon::part, ColourId::part);
            default: return badge(Icon::close, ColourId::text);
        }
    }

    QPainter& painter_;
    const TimeScale& scale_;
    std::int64_t first_;
    std::int64_t last_;
    QRectF upper_;
    QRectF lower_;
    double drawn_to_ = 0;
    double cut_to_ = -HUGE_VAL;
};

}  // namespace

QRectF channel_strip(const QRectF& row, double goals_height, const EventLog::Lane& lane, qsizetype channel) {
    const QRectF all = actions_strip(row, goals_height);
    const double pitch = (all.height() + 1) / static_cast<double>(lane.channels.size());
    return {all.left(), std::round(all.top() + pitch * static_cast<double>(channel)), all.width(),
            std::max(std::floor(pitch) - 1, 1.0)};
}

void paint_lane(QPainter& painter, const QRectF& row, double goals_height, const TimeScale& scale,
                const EventLog::Lane& lane, std::int64_t end) {
    LaneBrush brush(painter, row, goals_height, scale, end);
    brush.goals(lane.goals);
    brush.gaps_without_plan(lane.entries);
    brush.actions(lane.entries, {}, actions_strip(row, goals_height));
    for (qsizetype i = 0; i < lane.channels.size(); ++i)
        brush.actions(lane.entries, lane.channels[i], channel_strip(row, goals_height, lane, i));
    brush.marks(lane.entries);
    if (lane.kept_from == 0 || scale.x_of(lane.kept_from) <= row.left()) return;
    const QRectF lost(row.topLeft(), QPointF(std::min(scale.x_of(lane.kept_from), row.right()), row.bottom()));
    painter.fillRect(lost, colour(ColourId::base));
    painter.fillRect(lost, QBrush(colour(ColourId::border), Qt::BDiagPattern));
    painter.setPen(colour(ColourId::muted));
    if (lost.width() > 140) painter.drawText(lost, Qt::AlignCenter, "forgotten, to save memory");
}

QString lane_words(const TimeScale& scale, double x, const EventLog::Lane& lane) {
    constexpr qsizetype most_lines = 10;
    constexpr double reach = 4;
    const std::int64_t tick = scale.tick_under(x);
    QStringList lines;
    if (const auto* goal = last_before(lane.goals, tick + 1, [](const EventLog::Phrase&) { return true; }))
        lines.append(lane.name + ' ' + goal->phrase->words);
    for (const QString& channel : QStringList(QString()) + lane.channels) {
        const auto* running = running_before(lane.entries, tick + 1, channel);
        if (running == nullptr) continue;
        lines.append("It runs " + running->phrase->name + (channel.isEmpty() ? "" : " on " + channel) +
                     ", since tick " + QString::number(running->tick));
    }
    const std::size_t end = EventLog::count_before(lane.entries, scale.tick_under(x + reach) + 1);
    for (std::size_t i = EventLog::count_before(lane.entries, scale.tick_under(x - reach));
         i < end && lines.size() < most_lines; ++i) {
        lines.append(QString::number(lane.entries[i].tick) + ": " + lane.entries[i].phrase->words);
    }
    return lines.join('\n').remove('`');
}

void paint_plot(QPainter& painter, const QRectF& row, const TimeScale& scale, const Plot& plot) {
    Plot::Range all = plot.between(scale.tick_under(row.left()), scale.tick_under(row.right()));
    if (all.empty()) return;
    if (!plot.names().isEmpty()) all.take({0, static_cast<double>(plot.names().size() - 1)});
    const QRectF area = row.adjusted(0, 4, 0, -5);
    // Halved, so that the widest range of numbers does not overflow.
    const double height = all.most / 2 - all.least / 2;
    const auto y_of = [&](double value) {
        return std::round(height > 0 ? area.bottom() - (value / 2 - all.least / 2) / height * area.height()
                                     : area.center().y());
    };
    Plot::Range before;
    for (int column = 0; column < area.width(); ++column) {
        const double x = area.left() + column;
        const Plot::Range here = plot.between(scale.tick_under(x), scale.tick_under(x + 1));
        if (!here.empty()) {
            // Extend it to the previous column, so that the line has no gaps.
            const double top = y_of(before.empty() ? here.most : std::max(here.most, before.least));
            const double bottom = y_of(before.empty() ? here.least : std::min(here.least, before.most));
            painter.fillRect(QRectF(x, top, 1, area.bottom() + 2 - top), colour(ColourId::fact, 0.13));
            painter.fillRect(QRectF(x, top, 1, bottom - top + 1.5), colour(ColourId::fact));
        }
        before = here;
    }
    painter.setPen(colour(ColourId::muted));
    const QRectF margin = row.adjusted(0, 1, -4, -1);
    painter.drawText(margin, Qt::AlignRight | Qt::AlignTop, value_caption(plot.names(), all.most));
    if (height > 0) painter.drawText(margin, Qt::AlignRight | Qt::AlignBottom, value_caption(plot.names(), all.least));
}

}  // namespace ploy::editor
