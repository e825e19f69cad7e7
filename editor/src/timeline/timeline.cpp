#include "timeline/timeline.hpp"

#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>

#include "document/strings.hpp"
#include "look/widgets.hpp"

// The timeline's layout and input. timeline_painting.cpp draws it.
namespace ploy::editor {
namespace {

constexpr int right_margin = 12;
constexpr double fewest_ticks = 10;
constexpr double pin_reach = 6;

}  // namespace

Timeline::Timeline(Player& player)
    : player_(player), scroll_bar_(new QScrollBar(Qt::Vertical, this)), zoom_tools_(new QWidget(this)) {
    setAccessibleName("Timeline");
    setAccessibleDescription("Left and Right move in time, Up and Down choose an agent, plus and minus zoom");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    QHBoxLayout* row = row_layout(zoom_tools_, 2, 1);
    for (QToolButton* button : {tool_button(Icon::zoom_out, "See more time (-)", [this] { zoom_by(0.5); }),
                                tool_button(Icon::zoom_in, "See less time (+)", [this] { zoom_by(2); }),
                                tool_button(Icon::fit, "See the whole run (0)", [this] { look(0, extent()); })}) {
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
    }
    connect(scroll_bar_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::updated, this, &Timeline::keep_up);
    connect(&player, &Player::selection_changed, this, &Timeline::reveal_selection);
}

void Timeline::set_pins(std::vector<Pin> pins) {
    pins_ = std::move(pins);
    update();
}

int Timeline::line() const { return fontMetrics().height() - 2; }

double Timeline::extent() const {
    if (drag_) return drag_->extent;
    std::int64_t ticks =
        std::max({player_.length(), player_.event_log().end(), player_.destination(), std::int64_t{1}});
    for (const Pin& pin : pins_) ticks = std::max(ticks, pin.tick);
    return static_cast<double>(ticks);
}

TimeScale Timeline::whole() const {
    return {0, extent(), static_cast<double>(gutter()), std::max<double>(width() - gutter() - right_margin, 1)};
}

TimeScale Timeline::view() const {
    TimeScale scale = whole();
    const double all = scale.span;
    scale.span = std::min(std::max(seconds_in_view_ * player_.tick_rate(), fewest_ticks), all);
    scale.first = std::clamp(first_tick_, 0.0, all - scale.span);
    return scale;
}

int Timeline::plot_height() const {
    const int room = height() - 2 * bar_height() - lane_height();
    return std::clamp(room / std::max(static_cast<int>(player_.plots().size()), 1), line(), lane_height() + 4);
}

QRect Timeline::lanes_area() const {
    const int plots = static_cast<int>(player_.plots().size()) * plot_height();
    return {0, 2 * bar_height(), width(), std::max(height() - 2 * bar_height() - plots, 0)};
}

LaneId Timeline::open_lane() const {
    return player_.event_log().lanes().size() == 1 ? LaneId(0) : player_.selected_lane();
}

int Timeline::opening() const {
    const qsizetype rows = open_lane().valid() ? player_.event_log()[open_lane()].channels.size() : 0;
    return std::max(static_cast<int>(rows) - 1, 0) * line();
}

QRect Timeline::lane_row(LaneId lane) const {
    const int top = 2 * bar_height() + static_cast<int>(lane.index()) * lane_height() - scroll_bar_->value();
    const int shift = open_lane().valid() && lane.index() > open_lane().index() ? opening() : 0;
    return {0, top + shift, width(), lane_height() + (lane == open_lane() ? opening() : 0)};
}

QRect Timeline::plot_row(std::size_t index) const {
    return {0, lanes_area().bottom() + 1 + static_cast<int>(index) * plot_height(), width(), plot_height()};
}

QSize Timeline::minimumSizeHint() const { return {gutter() + 120, 2 * bar_height()}; }

QSize Timeline::sizeHint() const {
    const auto plots = static_cast<int>(std::min<std::size_t>(player_.plots().size(), 3));
    const auto lanes =
        static_cast<int>(std::clamp<std::size_t>(player_.event_log().lanes().size(), 1, plots > 0 ? 2 : 3));
    return {400, 2 * bar_height() + lanes * lane_height() + plots * (lane_height() + 4)};
}

LaneId Timeline::lane_at(QPoint pixel) const {
    if (!lanes_area().contains(pixel)) return {};
    int depth = pixel.y() - lane_row(LaneId(0)).top();
    if (open_lane().valid()) depth -= std::clamp(pixel.y() - lane_row(open_lane()).top(), 0, opening());
    const auto index = static_cast<std::size_t>(depth / lane_height());
    return index < player_.event_log().lanes().size() ? LaneId(index) : LaneId();
}

std::optional<std::size_t> Timeline::plot_at(QPoint pixel) const {
    for (std::size_t i = 0; i < player_.plots().size(); ++i) {
        if (plot_row(i).contains(pixel)) return i;
    }
    return std::nullopt;
}

std::optional<std::size_t> Timeline::pin_at(QPointF pixel) const {
    if (pixel.y() >= 2 * bar_height()) return std::nullopt;
    const TimeScale scale = pixel.y() < bar_height() ? whole() : view();
    for (std::size_t i = pins_.size(); i-- > 0;) {
        if (std::abs(scale.x_of(pins_[i].tick) - pixel.x()) <= pin_reach) return i;
    }
    return std::nullopt;
}

QString Timeline::words_at(QPoint pixel) const {
    if (const auto pin = pin_at(pixel)) return pins_[*pin].words;
    const std::int64_t tick = view().tick_under(pixel.x());
    if (const auto index = plot_at(pixel)) {
        const Plot& plot = player_.plots()[*index];
        const Plot::Range range = plot.between(tick, tick);
        QString title = qt(plot.agent()) + ": " + qt(plot.fact());
        if (pixel.x() < gutter() || range.empty()) return title;
        return title + " is " + value_caption(plot.names(), range.most) + " at tick " + QString::number(tick);
    }
    const LaneId lane = lane_at(pixel);
    if (!lane.valid()) return {};
    if (pixel.x() < gutter()) return player_.event_log()[lane].name;
    return tick < player_.event_log().end() ? lane_words(view(), pixel.x(), player_.event_log()[lane]) : QString();
}

void Timeline::look(double first, double span) {
    first_tick_ = first;
    seconds_in_view_ = span / player_.tick_rate();
    update();
}

void Timeline::zoom_by(double factor, std::optional<double> about_x) {
    const TimeScale scale = view();
    const double x =
        std::clamp(about_x.value_or(scale.x_of(player_.destination())), scale.left, scale.left + scale.width);
    const double span = std::min(std::max(scale.span / factor, fewest_ticks), extent());
    look(scale.tick_at(x) - (x - scale.left) / scale.width * span, span);
}

void Timeline::keep_up() {
    fit_scroll_bar();
    update();
    if (std::exchange(followed_tick_, player_.destination()) == player_.destination()) return;
    const TimeScale scale = view();
    const double share = (static_cast<double>(followed_tick_) - scale.first) / scale.span;
    double wanted = share < 0 || share > 1 ? 0.5 : share;
    if (player_.is_playing()) wanted = share < 0 ? 0.5 : std::min(share, 0.85);
    if (drag_ && drag_->of == Drag::Of::view) wanted = std::clamp(share, 0.0, 1.0);
    first_tick_ = static_cast<double>(followed_tick_) - wanted * scale.span;
}

void Timeline::fit_scroll_bar() {
    const QRect area = lanes_area();
    const int hidden = static_cast<int>(player_.event_log().lanes().size()) * lane_height() + opening() - area.height();
    scroll_bar_->setGeometry(width() - right_margin + 1, area.top(), right_margin - 1, area.height());
    scroll_bar_->setRange(0, std::max(hidden, 0));
    scroll_bar_->setPageStep(area.height());
    scroll_bar_->setSingleStep(lane_height());
    scroll_bar_->setVisible(hidden > 0);
}

void Timeline::reveal_selection() {
    const LaneId lane = player_.selected_lane();
    fit_scroll_bar();
    update();
    if (!lane.valid()) return;
    const int below = std::max(lane_row(lane).bottom() - lanes_area().bottom(), 0);
    scroll_bar_->setValue(scroll_bar_->value() + std::min(below, lane_row(lane).top() - lanes_area().top()));
}

void Timeline::select_neighbour(int by) {
    const auto lanes = player_.event_log().lanes();
    const LaneId lane = player_.selected_lane();
    const std::ptrdiff_t index = lane.valid() ? static_cast<std::ptrdiff_t>(lane.index()) + by : 0;
    if (index >= 0 && index < std::ssize(lanes))
        player_.select(lanes[static_cast<std::size_t>(index)].name.toStdString());
}

void Timeline::press_name(QPoint pixel) {
    if (const LaneId lane = lane_at(pixel); lane.valid())
        return player_.select(lane == player_.selected_lane() ? "" : player_.event_log()[lane].name.toStdString());
    const auto index = plot_at(pixel);
    if (!index) return;
    const std::string agent = player_.plots()[*index].agent();
    const std::string fact = player_.plots()[*index].fact();
    pixel.x() > gutter() - bar_height() - 4 ? player_.set_plotted(agent, fact, false) : player_.select(agent);
}

void Timeline::scrub(double x) {
    const TimeScale scale = drag_->of == Drag::Of::whole ? whole() : view();
    // Dragging past either edge scrolls the view.
    const double within = std::clamp(x, scale.left - right_margin, scale.left + scale.width + right_margin);
    player_.seek(std::llround(std::clamp(scale.tick_at(within), 0.0, extent())));
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plain_tip(words_at(help->pos())), this);
    return true;
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    zoom_tools_->setGeometry({QPoint(0, 2), zoom_tools_->sizeHint()});
    fit_scroll_bar();
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    Drag drag{.of = Drag::Of::pan, .from_x = at.x(), .extent = extent()};
    if (event->button() == Qt::MiddleButton) drag_ = drag;
    if (event->button() != Qt::LeftButton) return;
    const auto pin = pin_at(at);
    if (pin && pins_[*pin].movable) {
        drag_ = {Drag::Of::pin, at.x(), drag.extent, *pin, at.y() < bar_height() ? whole() : view()};
        Q_EMIT pin_pressed(*pin);
        return;
    }
    if (!pin && at.x() < gutter() - 2) return press_name(at.toPoint());
    player_.set_playing(false);
    if (pin) return player_.seek(pins_[*pin].tick);
    drag.of = at.y() < bar_height() ? Drag::Of::whole : Drag::Of::view;
    drag_ = drag;
    if (const LaneId lane = lane_at(at.toPoint()); lane.valid())
        player_.select(player_.event_log()[lane].name.toStdString());
    scrub(at.x());
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (!drag_) {
        const auto pin = pin_at(event->position());
        return setCursor(pin && pins_[*pin].movable ? Qt::SizeHorCursor : Qt::ArrowCursor);
    }
    if (drag_->of == Drag::Of::pan) {
        const TimeScale scale = view();
        return look(scale.first + scale.tick_at(std::exchange(drag_->from_x, x)) - scale.tick_at(x), scale.span);
    }
    if (drag_->of != Drag::Of::pin) return scrub(x);
    drag_->moved = drag_->moved || std::abs(x - drag_->from_x) > 2;
    if (drag_->moved) Q_EMIT pin_dragged(drag_->pin, std::llround(std::clamp(drag_->scale.tick_at(x), 0.0, extent())));
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) { drag_.reset(); }

void Timeline::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->angleDelta();
    const TimeScale scale = view();
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        look(scale.first - (turn.x() + turn.y()) * scale.span / 1200, scale.span);
    } else if (event->position().x() < gutter()) {
        scroll_bar_->setValue(scroll_bar_->value() - turn.y() * lane_height() / 120);
    } else {
        zoom_by(std::pow(1.002, turn.y()), event->position().x());
    }
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const std::int64_t second = std::max<std::int64_t>(std::llround(player_.tick_rate()), 1);
    switch (event->key()) {
        case Qt::Key_Left: return player_.step_back();
        case Qt::Key_Right: return player_.step();
        case Qt::Key_PageUp: return player_.seek(player_.destination() - second);
        case Qt::Key_PageDown: return player_.seek(player_.destination() + second);
        case Qt::Key_Home: return player_.seek(0);
        case Qt::Key_End: return player_.seek(player_.event_log().end());
        case Qt::Key_Up: return select_neighbour(-1);
        case Qt::Key_Down: return select_neighbour(1);
        case Qt::Key_Escape:
            return player_.destination() != player_.tick() ? player_.seek(player_.tick()) : player_.select({});
        case Qt::Key_Space: return player_.set_playing(!player_.is_playing());
        case Qt::Key_Plus:
        case Qt::Key_Equal: return zoom_by(2);
        case Qt::Key_Minus: return zoom_by(0.5);
        case Qt::Key_0: return look(0, extent());
        default: QWidget::keyPressEvent(event);
    }
}

}  // namespace ploy::editor
