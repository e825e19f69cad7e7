#include "look/canvas.hpp"

#include <QPainter>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "look/theme.hpp"

namespace ploy::editor {

Canvas::Canvas(ZoomSettings settings) : settings_(settings), zoom_(settings.fitting_zoom) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

QTransform Canvas::to_screen() const {
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(zoom_, settings_.y_up ? -zoom_ : zoom_)
        .translate(-centre_.x(), -centre_.y());
}

void Canvas::zoom_by(double factor, std::optional<QPointF> about) {
    const QPointF pixel = about.value_or(QRectF(rect()).center());
    const QPointF held = to_world(pixel);
    look_at(centre_, zoom_ * factor);
    centre_ += held - to_world(pixel);
    fitting_ = false;
}

void Canvas::fit() {
    fitting_ = true;
    frame(content_area());
}

void Canvas::frame(const QRectF& area, double share) {
    const double wanted = std::min(
        {width() / std::max(area.width(), 1e-6), height() / std::max(area.height(), 1e-6), settings_.fitting_zoom});
    look_at(centre_ + (area.center() - centre_) * share, zoom_ * std::pow(wanted / zoom_, share));
}

void Canvas::look_at(QPointF centre, double zoom) {
    if (!std::isfinite(centre.x() + centre.y() + zoom)) return;
    constexpr double farthest = 1e9;
    centre_ = {std::clamp(centre.x(), -farthest, farthest), std::clamp(centre.y(), -farthest, farthest)};
    zoom_ = std::clamp(zoom, settings_.least_zoom, settings_.most_zoom);
    update();
}

void Canvas::begin_pan(QPointF pixel) { pan_anchor_ = to_world(pixel); }

double Canvas::paint_grid(QPainter& painter, double least_pixels) const {
    painter.fillRect(rect(), colour(ColourId::canvas));
    double pitch = std::pow(10.0, std::floor(std::log10(least_pixels / zoom_)));
    for (const double factor : {2.0, 2.5, 2.0}) pitch *= pitch * zoom_ < least_pixels ? factor : 1;
    const QRectF area = visible_area();
    const QPointF first =
        to_screen().map(QPointF(std::ceil(area.left() / pitch), std::ceil(area.top() / pitch)) * pitch);
    const double gap = pitch * zoom_;
    const QColor line = colour(ColourId::grid);
    for (double x = std::fmod(first.x(), gap); x < width(); x += gap) painter.fillRect(qRound(x), 0, 1, height(), line);
    for (double y = std::fmod(first.y(), gap); y < height(); y += gap) painter.fillRect(0, qRound(y), width(), 1, line);
    return pitch;
}

void Canvas::wheelEvent(QWheelEvent* event) { zoom_by(std::pow(1.0015, event->angleDelta().y()), event->position()); }

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton) begin_pan(event->position());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!pan_anchor_) return;
    setCursor(Qt::ClosedHandCursor);
    fitting_ = false;
    look_at(centre_ + *pan_anchor_ - to_world(event->position()), zoom_);
}

void Canvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    pan_anchor_.reset();
    unsetCursor();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const auto pan = [this](double right, double down) {
        fitting_ = false;
        look_at(to_world(QRectF(rect()).center() + QPointF(right, down) * 60), zoom_);
    };
    switch (event->key()) {
        case Qt::Key_Plus:
        case Qt::Key_Equal: return zoom_by(1.25);
        case Qt::Key_Minus: return zoom_by(0.8);
        case Qt::Key_Home: return fit();
        case Qt::Key_Left: return pan(-1, 0);
        case Qt::Key_Right: return pan(1, 0);
        case Qt::Key_Up: return pan(0, -1);
        case Qt::Key_Down: return pan(0, 1);
        default: QWidget::keyPressEvent(event);
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    if (fitting_) fit();
}

}  // namespace ploy::editor
