#include "recording/recording_map.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <set>

#include "arena/captions.hpp"
#include "arena/perception_painter.hpp"
#include "document/strings.hpp"
#include "look/footnote.hpp"
#include "look/widgets.hpp"
#include "session/agent_snapshot.hpp"

namespace ploy::editor {
namespace {

using ShownAgent = RecordingPlayer::ShownAgent;

/// Among more agents than this, only the selected one is drawn in full.
constexpr std::size_t few_markers = 12;
constexpr double marker_radius = 7;
constexpr double trail_seconds = 2;
constexpr QSizeF seat_size(4, 1.6);

QString doing_now(const Recording::Moment& moment, const Things* things) {
    if (!moment.active) return "inactive";
    QStringList running;
    if (moment.action.valid())
        running << qt(name_of(moment.domain, things, ThingAction{moment.action, moment.action_thing}));
    for (const Recording::Run& run : moment.beside) running << qt(name_of(moment.domain, things, run.step));
    if (!running.isEmpty()) return running.join(" + ");
    if (moment.cooling > 0) return "waits for " + qt(moment.domain[moment.plan.front()].name);
    if (moment.thinking) return "thinking";
    // One action has ended in this tick, and the next starts in the next.
    return moment.plan.empty() ? "idle" : "next: " + qt(moment.domain[moment.plan.front()].name);
}

/// A bar for each part, centred under `top`.
void paint_part_bars(QPainter& painter, const Recording::Moment& moment, QPointF top) {
    constexpr QSizeF bar(9, 3);
    const std::size_t count = std::min<std::size_t>(moment.health.size(), 8);
    QPointF corner = top - QPointF(static_cast<double>(count) * (bar.width() + 1) / 2, 0);
    for (std::size_t slot = 0; slot < count; ++slot, corner.rx() += bar.width() + 1) {
        const SlotInfo& info = moment.domain[SlotId(slot)];
        if (!info.part) continue;
        const double share = std::clamp(moment.health[slot] / info.health, 0.0, 1.0);
        painter.fillRect(QRectF(corner, bar), colour(ColourId::muted, 0.3));
        painter.fillRect(QRectF(corner, QSizeF(bar.width() * share, bar.height())),
                         colour(share > 0.5 ? ColourId::good : ColourId::warning));
    }
}

}  // namespace

RecordingMap::RecordingMap(RecordingPlayer& player)
    : Canvas({.least_zoom = 1e-4, .most_zoom = 2000, .fitting_zoom = 60, .y_up = true}), player_(player) {
    setAccessibleName("Recorded agents");
    setAccessibleDescription("Page Up and Page Down select an agent");
    connect(&player, &Player::updated, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::selection_changed, this, qOverload<>(&QWidget::update));
}

void RecordingMap::set_upward(std::size_t axis) {
    upward_ = axis;
    fit();
}

std::size_t RecordingMap::seats_in_row() const {
    return static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(player_.loaded()->names.size()))));
}

QRectF RecordingMap::content_area() const {
    const LoadedRecording* loaded = player_.loaded();
    if (loaded == nullptr || !loaded->first_domain) return {};
    if (!loaded->has_places()) {
        const auto side = static_cast<double>(seats_in_row());
        return {QPointF(-seat_size.width() / 2, -seat_size.height() * (side - 0.5)), seat_size * side};
    }
    const QRectF area(loaded->least[0], loaded->least[upward_], loaded->extent(0), loaded->extent(upward_));
    // Room for names, which keep their size on the screen.
    const double wide = area.width() * 70 / std::max(width() - 140, 60);
    const double tall = area.height() * 36 / std::max(height() - 72, 48);
    return area.adjusted(-wide, -tall, wide, tall);
}

QPointF RecordingMap::pixel_of(const Point& point) const {
    // Qt's rasteriser takes very long over lines that run far outside the window.
    constexpr double farthest = 1e5;
    const auto bounded = [](double value) { return std::clamp(value, -1e30, 1e30); };
    const QPointF pixel = to_screen().map(QPointF(bounded(point[0]), bounded(point[upward_])));
    return {std::clamp(pixel.x(), -farthest, farthest), std::clamp(pixel.y(), -farthest, farthest)};
}

QPointF RecordingMap::pixel_of(const ShownAgent& agent) const {
    if (player_.loaded()->has_places()) return pixel_of(agent.moment.position);
    const std::size_t row = agent.track.index() / seats_in_row();
    return to_screen().map(QPointF(static_cast<double>(agent.track.index() % seats_in_row()) * seat_size.width(),
                                   -static_cast<double>(row) * seat_size.height()));
}

void RecordingMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const LoadedRecording* loaded = player_.loaded();
    const std::span<const ShownAgent> agents = player_.agents();
    if (agents.empty()) {
        painter.fillRect(rect(), colour(ColourId::canvas));
        return paint_hint(
            painter, rect(),
            loaded != nullptr && loaded->first_domain
                ? "No agent is here at this moment. Play on, or drag along the timeline."
                : "This recording holds no agent. A game calls add, record and end_tick on its Recorder.");
    }
    QString legend = "The game gave no positions";
    if (loaded->has_places()) {
        legend =
            QString("x across, %1 up · grid %2").arg(upward_ == 1 ? "y" : "z", brief_number(paint_grid(painter, 40)));
    } else {
        painter.fillRect(rect(), colour(ColourId::canvas));
    }
    if (loaded->has_places() && player_.things() != nullptr) paint_things(painter);
    painter.setRenderHint(QPainter::Antialiasing, agents.size() < 3000);
    painter.setFont(scaled_font(0.9));
    painter.setPen(Qt::NoPen);
    const TrackId selected = loaded->track_of(player_.selected());
    std::vector<const ShownAgent*> notable;
    for (const ShownAgent& agent : agents) {
        if (agent.track == selected) {
            notable.insert(notable.begin(), &agent);
        } else if (agents.size() <= few_markers) {
            notable.push_back(&agent);
        } else {
            painter.setBrush(series_colour(loaded->teams[agent.track.index()]));
            painter.drawEllipse(pixel_of(agent), 2.5, 2.5);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (!notable.empty() && notable.front()->track == selected) paint_targets(painter, *notable.front());
    std::vector<QRectF> taken;
    for (const ShownAgent* agent : notable) paint_marker(painter, *agent);
    for (const ShownAgent* agent : notable) paint_name(painter, *agent, taken);
    paint_footnote(painter, rect(), counted(agents.size(), "agent") + " · " + legend);
}

ThingLayer RecordingMap::thing_layer() const {
    std::set<Thing> agents;
    for (const ShownAgent& agent : player_.agents()) agents.insert(agent.moment.self);
    return {*player_.things(), [this](const Point& point) { return pixel_of(point); }, rect(), zoom(),
            [&](Thing thing) { return !agents.contains(thing); }};
}

void RecordingMap::paint_things(QPainter& painter) const {
    const PixelOf project = [this](const Point& point) { return pixel_of(point); };
    const ThingLayer things = thing_layer();
    CaptionSpace space(rect());
    std::vector<Thing> named{player_.selected_thing()};
    painter.setRenderHint(QPainter::Antialiasing);
    things.paint_marks(painter, player_.selected_thing());
    things.paint_key(painter, space);
    if (const auto moment = player_.moment_of(player_.selected())) {
        const Route route = route_of(moment->domain, *player_.things(), moment->position,
                                     steps_with_things(moment->plan, moment->plan_things));
        paint_legs(painter, project, route);
        paint_stops(painter, project, route, space);
        for (const Route::Stop& stop : route.stops) named.push_back(stop.thing);
    }
    things.paint_names(painter, space, named);
}

QPointF RecordingMap::paint_trail(QPainter& painter, const ShownAgent& agent) const {
    const LoadedRecording& loaded = *player_.loaded();
    if (!loaded.has_places()) return {};
    const auto span = static_cast<std::int64_t>(std::clamp(trail_seconds * player_.tick_rate(), 2.0, 240.0));
    QPolygonF trail;
    loaded.recording.replay(agent.track, player_.shown_tick() - span, player_.shown_tick(),
                            [&](std::int64_t, const Recording::Moment& moment) {
                                const QPointF next = pixel_of(moment.position);
                                if (trail.isEmpty() || QLineF(trail.back(), next).length() > 2) trail.append(next);
                                return true;
                            });
    const QColor team = series_colour(loaded.teams[agent.track.index()]);
    for (qsizetype i = 1; i < trail.size(); ++i) {
        const double age = static_cast<double>(i) / static_cast<double>(trail.size());
        painter.setPen(QPen(faded(team, 0.6 * age), 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(trail[i - 1], trail[i]);
    }
    if (trail.size() < 2) return {};
    const QLineF last = QLineF(trail[trail.size() - 2], trail.back()).unitVector();
    return {last.dx(), last.dy()};
}

void RecordingMap::paint_targets(QPainter& painter, const ShownAgent& agent) const {
    if (!player_.loaded()->has_places()) return;
    const Recording::Moment& moment = agent.moment;
    for (const Recording::Recollection& memory : moment.memories)
        paint_last_known(painter, pixel_of(agent), pixel_of(memory.position), memory.noticed, memory.confidence);
    const TargetId sought = moment.action.valid() ? moment.domain[moment.action].target : TargetId();
    painter.setBrush(Qt::NoBrush);
    for (std::size_t index = 0; index < moment.places.size(); ++index) {
        if (moment.places[index].status != Place::Status::at_position) continue;
        const QPointF at = pixel_of(moment.places[index].position);
        const QColor colour_id = colour(TargetId(index) == sought ? ColourId::accent : ColourId::muted);
        painter.setPen(QPen(colour_id, 1.2, Qt::DashLine));
        if (TargetId(index) == sought) painter.drawLine(pixel_of(agent), at);
        painter.setPen(QPen(colour_id, 1.5));
        painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(at));
    }
}

void RecordingMap::paint_marker(QPainter& painter, const ShownAgent& agent) const {
    const QPointF ahead = paint_trail(painter, agent) * marker_radius;
    const QPointF side(-ahead.y(), ahead.x());
    const QPointF at = pixel_of(agent);
    painter.setPen(Qt::NoPen);
    painter.setBrush(
        faded(series_colour(player_.loaded()->teams[agent.track.index()]), agent.moment.active ? 1 : 0.45));
    painter.drawEllipse(at, marker_radius, marker_radius);
    if (agent.moment.active) {
        painter.drawPolygon(
            QPolygonF({ahead * 1.7, ahead * 0.6 + side * 0.8, ahead * 0.6 - side * 0.8}).translated(at));
    }
    paint_part_bars(painter, agent.moment, at + QPointF(0, marker_radius + 9));
    if (player_.loaded()->names[agent.track.index()] != player_.selected()) return;
    painter.setPen(QPen(colour(ColourId::text), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(at, marker_radius + 6, marker_radius + 6);
}

void RecordingMap::paint_name(QPainter& painter, const ShownAgent& agent, std::vector<QRectF>& taken) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const auto brief = [&](const QString& text) { return metrics.elidedText(text.simplified(), Qt::ElideRight, 150); };
    const QString words = brief(qt(player_.loaded()->names[agent.track.index()])) + " · " +
                          brief(doing_now(agent.moment, player_.things()));
    QRectF box(0, 0, metrics.horizontalAdvance(words) + 12, metrics.height() + 2);
    const QPointF at = pixel_of(agent);
    if (!QRectF(rect()).contains(at)) return;
    box.moveCenter(at - QPointF(0, marker_radius + 9 + box.height() / 2));
    box.moveLeft(std::max(2.0, std::min(box.left(), width() - box.width() - 2)));
    while (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
        box.translate(0, -box.height() - 1);
    }
    taken.push_back(box);
    painter.setPen(QPen(series_colour(player_.loaded()->teams[agent.track.index()]), 1));
    painter.setBrush(colour(ColourId::raised, 0.9));
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(colour(ColourId::text));
    painter.drawText(box, Qt::AlignCenter, words);
}

void RecordingMap::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return Canvas::mousePressEvent(event);
    const std::span<const ShownAgent> agents = player_.agents();
    const auto distance = [&](const ShownAgent& agent) { return QLineF(pixel_of(agent), event->position()).length(); };
    const auto nearest = std::ranges::min_element(agents, {}, distance);
    const bool on_agent = nearest != agents.end() && distance(*nearest) <= 2 * marker_radius;
    // An agent stands at the thing that it works at, so a second click goes on to the thing.
    if (on_agent && player_.loaded()->names[nearest->track.index()] != player_.selected())
        return player_.select(player_.loaded()->names[nearest->track.index()]);
    const Thing thing = player_.things() != nullptr ? thing_layer().thing_at(event->position()) : Thing::none;
    if (thing == Thing::none) return begin_pan(event->position());
    player_.select_thing(thing);
    if (on_pick_thing) on_pick_thing(player_.things()->name(thing));
}

void RecordingMap::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) return player_.set_playing(!player_.is_playing());
    if (event->key() == Qt::Key_PageDown) return select_neighbour(1);
    if (event->key() == Qt::Key_PageUp) return select_neighbour(-1);
    Canvas::keyPressEvent(event);
}

void RecordingMap::select_neighbour(int direction) {
    const std::span<const ShownAgent> agents = player_.agents();
    if (agents.empty()) return;
    const auto present = std::ranges::find(agents, player_.loaded()->track_of(player_.selected()), &ShownAgent::track);
    const auto count = std::ssize(agents);
    const auto next = present == agents.end() ? 0 : (present - agents.begin() + direction + count) % count;
    player_.select(player_.loaded()->names[agents[static_cast<std::size_t>(next)].track.index()]);
}

}  // namespace ploy::editor
