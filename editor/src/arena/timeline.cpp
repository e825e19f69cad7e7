#include "arena/timeline.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

constexpr double end_margin = 10;
constexpr double track_y = 8;

}  // namespace

Timeline::Timeline(Session& session, Playback& playback) : session_(session), playback_(playback) {
    setAccessibleName("Timeline");
    setMinimumSize(120, fontMetrics().height() + 14);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMouseTracking(true);
    connect(&playback, &Playback::updated, this, qOverload<>(&QWidget::update));
    connect(&session.document(), &Document::changed, this, qOverload<>(&QWidget::update));
    connect(&session.document(), &Document::selection_changed, this, qOverload<>(&QWidget::update));
}

void Timeline::set_scene(const Path& scene) { scene_ = scene; }

void Timeline::add_event() {
    const std::int64_t now = playback_.tick();
    session_.document().edit("Add event", [&](Edit& edit) {
        const Path added = add_item(edit, ItemKind::event, owner_for(edit, ItemKind::event, scene_));
        if (now > 0) edit.set(added / "tick", now);
    });
    session_.reveal(session_.document().current() / "agent");
}

const Value::List& Timeline::events() const { return session_.document().at(scene_ / "events").items(); }
double Timeline::tick_rate() const { return playback_.world() != nullptr ? playback_.world()->tick_rate() : 60; }

double Timeline::length() const {
    if (held_length_) return *held_length_;
    const World* world = playback_.world();
    auto ticks =
        static_cast<double>(world != nullptr ? std::max({world->length(), world->ticks(), std::int64_t{1}}) : 600);
    for (const Value& event : events()) ticks = std::max(ticks, event["tick"].number());
    return ticks;
}

double Timeline::x_of(double tick) const { return end_margin + (width() - 2 * end_margin) * tick / length(); }

std::int64_t Timeline::tick_at(double x) const {
    return std::llround(std::clamp((x - end_margin) / (width() - 2 * end_margin), 0.0, 1.0) * length());
}

std::optional<Path> Timeline::event_at(QPointF pixel) const {
    for (std::size_t i = events().size(); i-- > 0;) {
        if (std::abs(x_of(events()[i]["tick"].number()) - pixel.x()) <= 6) return scene_ / "events" / i;
    }
    return std::nullopt;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaled_font(0.78));
    const double seconds = length() / tick_rate();
    const double least = seconds * 48 / width();
    double pitch = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {2.0, 2.5, 2.0}) pitch *= pitch < least ? factor : 1;
    painter.setPen(colour(Ink::muted));
    for (int mark = 0; mark * pitch <= seconds; ++mark) {
        const double x = x_of(mark * pitch * tick_rate());
        painter.drawText(QRectF(x - 30, track_y + 4, 60, height() - track_y - 4), Qt::AlignCenter,
                         QString::number(mark * pitch));
    }

    const QPointF now(x_of(static_cast<double>(playback_.tick())), track_y);
    painter.setPen(QPen(colour(Ink::border), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(end_margin, track_y), QPointF(width() - end_margin, track_y));
    painter.setPen(QPen(colour(Ink::accent), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(end_margin, track_y), now);
    painter.setBrush(colour(Ink::accent));
    painter.drawEllipse(now, 3, 3);
    for (std::size_t i = 0; i < events().size(); ++i) {
        const bool selected = session_.document().is_selected(scene_ / "events" / i);
        painter.setPen(QPen(colour(selected ? Ink::text : Ink::window), 1.5));
        painter.setBrush(colour(Ink::scene));
        painter.drawPolygon(
            QPolygonF({{0, -7}, {6, 0}, {0, 7}, {-6, 0}}).translated(x_of(events()[i]["tick"].number()), track_y));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    held_length_ = length();
    pressed_at_ = event->position().x();
    dragged_ = event_at(event->position());
    gesture_ = session_.document().begin_gesture();
    dragged_ ? session_.document().select({*dragged_}) : playback_.seek(tick_at(pressed_at_));
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (!held_length_) {
        const auto under = event_at(event->position());
        setCursor(under ? Qt::SizeHorCursor : Qt::ArrowCursor);
        setToolTip(under ? plain_tip(title_of(ItemKind::event, session_.document().at(*under))) : QString());
    } else if (!dragged_) {
        playback_.seek(tick_at(x));
    } else if (std::abs(x - pressed_at_) > 2) {
        pressed_at_ = -HUGE_VAL;
        session_.document().set("Move event", *dragged_ / "tick", tick_at(x), gesture_);
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    held_length_.reset();
    dragged_.reset();
}

}  // namespace ploy::editor
