#include "inspector/curve_plot.hpp"

#include <QMouseEvent>
#include <algorithm>
#include <cmath>

#include "look/arrow_keys.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/model/curve.hpp"

namespace ploy::editor {

std::vector<QPointF> points_of(const model::Curve& curve) {
    std::vector<QPointF> points;
    points.reserve(curve.points.size());
    for (const model::Coordinates& point : curve.points) {
        const auto number = [&](std::size_t axis) {
            return axis < point.size() ? std::clamp(point[axis], -limits::largest_int, limits::largest_int) : 0.0;
        };
        points.emplace_back(number(0), number(1));
    }
    return points;
}

QPointF point_after(std::span<const QPointF> points, std::size_t index) {
    QPointF point = points[index];
    if (index + 1 < points.size()) {
        point = (point + points[index + 1]) / 2;
    } else {
        point.rx() += index > 0 ? std::abs(point.x() - points[index - 1].x()) : std::max(std::abs(point.x()), 1.0);
    }
    return {tidy_number(point.x()), tidy_number(point.y())};
}

CurvePlot::CurvePlot(Edits edits) : edits_(std::move(edits)), table_(model::CurveFunction::table_of({})) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setFixedHeight(13 * fontMetrics().height());
}

void CurvePlot::show_curve(const model::Curve& curve) {
    // Undo can take a point away in the middle of a drag.
    if (curve.points.size() != points_.size()) drag_.reset();
    points_ = points_of(curve);
    table_ = model::CurveFunction::table_of(curve);
    chosen_ = std::min(chosen_, std::max<std::size_t>(points_.size(), 1) - 1);
    // Axes that followed a drag would move the point from under the pointer.
    if (!drag_) fit_axes();
    update();
}

void CurvePlot::show_marks(std::vector<double> inputs) {
    if (inputs == marks_) return;
    marks_ = std::move(inputs);
    update();
}

double CurvePlot::output_at(double input) const { return model::CurveFunction(table_)(input); }

void CurvePlot::fit_axes() {
    const auto axis_for = [this](double (QPointF::*coordinate)() const) {
        if (points_.empty()) return PlotAxis::around(0, 1, 5);
        const auto [least, most] = std::ranges::minmax(points_, {}, coordinate);
        return PlotAxis::around((least.*coordinate)(), (most.*coordinate)(), 5);
    };
    inputs_ = axis_for(&QPointF::x);
    outputs_ = axis_for(&QPointF::y);
}

QPointF CurvePlot::pixel_of(QPointF point) const {
    const QRectF area = frame();
    return {area.left() + area.width() * inputs_.share_of(point.x()),
            area.bottom() - area.height() * outputs_.share_of(point.y())};
}

QPointF CurvePlot::point_at(QPointF pixel) const {
    const QRectF area = frame();
    return {std::lerp(inputs_.low, inputs_.high, (pixel.x() - area.left()) / area.width()),
            std::lerp(outputs_.low, outputs_.high, (area.bottom() - pixel.y()) / area.height())};
}

std::optional<std::size_t> CurvePlot::point_under(QPointF pixel) const {
    std::optional<std::size_t> nearest;
    double reach = 9;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const double distance = QLineF(pixel, pixel_of(points_[i])).length();
        if (distance >= reach) continue;
        reach = distance;
        nearest = i;
    }
    return nearest;
}

void CurvePlot::choose(std::size_t index) {
    chosen_ = index;
    nudging_ = false;
    update();
}

/// It stops short of its neighbours, so that the points stay in order.
void CurvePlot::move_chosen(QPointF to) {
    const double before = chosen_ > 0 ? points_[chosen_ - 1].x() : -HUGE_VAL;
    const double after = chosen_ + 1 < points_.size() ? points_[chosen_ + 1].x() : HUGE_VAL;
    if (to.x() <= before) to.setX(inputs_.snapped(before + inputs_.grain()));
    if (to.x() >= after) to.setX(inputs_.snapped(after - inputs_.grain()));
    if (to.x() <= before || to.x() >= after) to.setX(points_[chosen_].x());
    edits_.move(chosen_, to);
}

void CurvePlot::nudge_chosen(QPointF direction) {
    if (!std::exchange(nudging_, true)) edits_.begin();
    const auto moved = [](const PlotAxis& axis, double value, double way) {
        return way == 0 ? value : axis.snapped(value + 2 * axis.grain() * way);
    };
    const QPointF from = points_[chosen_];
    move_chosen({moved(inputs_, from.x(), direction.x()), moved(outputs_, from.y(), -direction.y())});
}

void CurvePlot::add_point(QPointF point) {
    const auto next = std::ranges::find_if(points_, [&](QPointF other) { return other.x() >= point.x(); });
    const auto index = static_cast<std::size_t>(next - points_.begin());
    // An input has one output, so the point that is there takes this one.
    if (next != points_.end() && next->x() == point.x()) {
        edits_.begin();
        edits_.move(index, point);
    } else {
        edits_.add(index, point);
    }
    if (index < points_.size()) choose(index);
}

void CurvePlot::end_drag() {
    drag_.reset();
    fit_axes();
    update();
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
    const auto under = point_under(event->position());
    if (event->button() != Qt::LeftButton || !under) return;
    choose(*under);
    drag_ = {event->position(), points_[chosen_]};
    edits_.begin();
}

void CurvePlot::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) return setCursor(point_under(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    // A number that was typed stays exact until the pointer has clearly moved its way.
    constexpr double tremor = 3;
    const QPointF moved = event->position() - drag_->pixel;
    const QPointF wanted = point_at(pixel_of(drag_->point) + moved);
    move_chosen({std::abs(moved.x()) < tremor ? drag_->point.x() : inputs_.snapped(wanted.x()),
                 std::abs(moved.y()) < tremor ? drag_->point.y() : outputs_.snapped(wanted.y())});
}

void CurvePlot::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) end_drag();
}

void CurvePlot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    end_drag();
    if (const auto under = point_under(event->position())) return edits_.remove(*under);
    const QPointF point = point_at(event->position());
    add_point({inputs_.snapped(point.x()), outputs_.snapped(point.y())});
}

bool CurvePlot::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool is_arrow = arrow_key(key) && !key.modifiers().testFlag(Qt::AltModifier);
    event->setAccepted(is_arrow || key.matches(QKeySequence::Delete) || (drag_ && key.key() == Qt::Key_Escape));
    return event->isAccepted();
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
    const auto arrow = arrow_key(*event);
    if (drag_) {
        if (event->key() != Qt::Key_Escape) return;
        edits_.move(chosen_, drag_->point);
        end_drag();
    } else if (is_enter(*event)) {
        const QPointF point = points_.empty() ? QPointF() : point_after(points_, chosen_);
        add_point({point.x(), tidy_number(output_at(point.x()))});
    } else if (points_.empty() || (!arrow && !event->matches(QKeySequence::Delete))) {
        QWidget::keyPressEvent(event);
    } else if (!arrow) {
        nudging_ = false;
        edits_.remove(chosen_);
    } else if (arrow->use == ArrowKey::Use::move) {
        nudge_chosen(arrow->direction);
    } else if (arrow->direction.x() != 0) {
        choose(arrow->direction.x() > 0 ? std::min(chosen_ + 1, points_.size() - 1)
                                        : std::max<std::size_t>(chosen_, 1) - 1);
    }
}

void CurvePlot::focusOutEvent(QFocusEvent* /*event*/) {
    nudging_ = false;
    end_drag();
}

}  // namespace ploy::editor
