#pragma once

#include <QWidget>
#include <optional>

namespace ploy::editor {

/// A surface that zooms with the wheel and pans with the middle button.
class Canvas : public QWidget {
public:
    struct ZoomSettings {
        /// In pixels a unit.
        double least_zoom = 0.05;
        double most_zoom = 3;
        /// Fitting never goes closer than this.
        double fitting_zoom = 1;
        bool y_up = false;
    };

    explicit Canvas(ZoomSettings settings);

    [[nodiscard]] QTransform to_screen() const;
    [[nodiscard]] QPointF to_world(QPointF pixel) const { return to_screen().inverted().map(pixel); }
    [[nodiscard]] QRectF visible_area() const { return to_screen().inverted().mapRect(QRectF(rect())); }
    [[nodiscard]] double zoom() const { return zoom_; }
    void zoom_by(double factor, std::optional<QPointF> about = {});
    /// Shows all that there is, and goes on doing so until the user moves the view.
    void fit();

protected:
    [[nodiscard]] virtual QRectF content_area() const = 0;
    /// Moves this share of the way to showing `area`.
    void frame(const QRectF& area, double share = 1);
    void look_at(QPointF centre, double zoom);
    [[nodiscard]] bool is_fitting() const { return fitting_; }
    void stop_fitting() { fitting_ = false; }
    void begin_pan(QPointF pixel);
    [[nodiscard]] bool is_panning() const { return pan_anchor_.has_value(); }
    /// Fills the background, with lines a round number of units apart. Returns that number.
    double paint_grid(QPainter& painter, double least_pixels) const;

    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    ZoomSettings settings_;
    QPointF centre_;
    double zoom_;
    bool fitting_ = true;
    /// The point of the world that a pan holds under the pointer.
    std::optional<QPointF> pan_anchor_;
};

}  // namespace ploy::editor
