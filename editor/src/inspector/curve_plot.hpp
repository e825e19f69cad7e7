#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "look/axis.hpp"
#include "ploy/model/behaviour.hpp"

namespace ploy::editor {

/// One for each that is written. A number that is missing counts as 0.
[[nodiscard]] std::vector<QPointF> points_of(const model::Curve& curve);
/// Halfway to the next point, or after the last, as far on again as that is from the one before.
[[nodiscard]] QPointF point_after(std::span<const QPointF> points, std::size_t index);

/// Draws a response curve on axes, and lets its points be moved, added and removed. It changes nothing itself: it asks
/// for each edit, and is then shown the result.
class CurvePlot : public QWidget {
public:
    struct Edits {
        /// The moves from here to the next call are one step of Undo.
        std::function<void()> begin;
        std::function<void(std::size_t index, QPointF to)> move;
        std::function<void(std::size_t index, QPointF at)> add;
        std::function<void(std::size_t index)> remove;
    };

    explicit CurvePlot(Edits edits);

    void show_curve(const model::Curve& curve);
    /// Inputs at which an agent now is.
    void show_marks(std::vector<double> inputs);
    [[nodiscard]] double output_at(double input) const;
    [[nodiscard]] QPointF pixel_of(QPointF point) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    struct Drag {
        QPointF pixel;
        /// Where the chosen point was.
        QPointF point;
    };

    [[nodiscard]] QRectF frame() const;
    [[nodiscard]] QPointF point_at(QPointF pixel) const;
    [[nodiscard]] std::optional<std::size_t> point_under(QPointF pixel) const;
    void fit_axes();
    void choose(std::size_t index);
    void move_chosen(QPointF to);
    void nudge_chosen(QPointF direction);
    void add_point(QPointF point);
    void end_drag();

    void paint_axes(QPainter& painter) const;
    void paint_line(QPainter& painter) const;
    void paint_marks(QPainter& painter) const;
    void paint_points(QPainter& painter) const;

    Edits edits_;
    std::vector<QPointF> points_;
    /// Of the curve's function.
    std::vector<double> table_;
    std::vector<double> marks_;
    PlotAxis inputs_;
    PlotAxis outputs_;
    std::size_t chosen_ = 0;
    std::optional<Drag> drag_;
    /// The last thing done here was to move the chosen point by a key.
    bool nudging_ = false;
};

}  // namespace ploy::editor
