#pragma once

#include <QWidget>

#include "look/icons.hpp"
#include "timeline/lane_painter.hpp"
#include "timeline/player.hpp"

class QScrollBar;

namespace ploy::editor {

/// A Player's time. From the top: a bar of the whole run, a ruler of the stretch in view, a lane for each agent, and
/// the plots. Only what is in view is painted.
class Timeline : public QWidget {
    Q_OBJECT

public:
    /// A marker that the timeline's owner puts at a tick.
    struct Pin {
        std::int64_t tick = 0;
        QString words;
        Icon shape = Icon::event;
        bool selected = false;
        /// Pressing one that is not movable goes to its tick.
        bool movable = false;
    };

    explicit Timeline(Player& player);

    void set_pins(std::vector<Pin> pins);
    /// A tick's x in the bar of the whole run.
    [[nodiscard]] double x_of(double tick) const { return whole().x_of(tick); }
    /// The scale of the ruler, the lanes and the plots.
    [[nodiscard]] TimeScale view() const;
    /// The row may be scrolled out of view.
    [[nodiscard]] QRect lane_row(LaneId lane) const;
    [[nodiscard]] QRect plot_row(std::size_t index) const;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    void pin_pressed(std::size_t index);
    void pin_dragged(std::size_t index, std::int64_t tick);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        enum class Of : std::uint8_t { whole, view, pan, pin };
        Of of = Of::view;
        double from_x = 0;
        /// The scale of the whole run stays put through a drag.
        double extent = 0;
        std::size_t pin = 0;
        /// Of the row in which the pin was taken.
        TimeScale scale;
        bool moved = false;
    };

    [[nodiscard]] double extent() const;
    [[nodiscard]] TimeScale whole() const;
    [[nodiscard]] int line() const;
    [[nodiscard]] int gutter() const { return 8 * line() + 4; }
    [[nodiscard]] int bar_height() const { return line() + 4; }
    [[nodiscard]] int lane_height() const { return 2 * line() + 4; }
    [[nodiscard]] int goals_height() const { return (lane_height() - 4) * 45 / 100; }
    /// The one whose channels are tall enough to be named: the selected lane, or the only one.
    [[nodiscard]] LaneId open_lane() const;
    /// How much taller than the others that is.
    [[nodiscard]] int opening() const;
    [[nodiscard]] int plot_height() const;
    [[nodiscard]] QRect lanes_area() const;
    [[nodiscard]] LaneId lane_at(QPoint pixel) const;
    [[nodiscard]] std::optional<std::size_t> plot_at(QPoint pixel) const;
    [[nodiscard]] std::optional<std::size_t> pin_at(QPointF pixel) const;
    [[nodiscard]] QString words_at(QPoint pixel) const;

    void look(double first, double span);
    void zoom_by(double factor, std::optional<double> about_x = {});
    void keep_up();
    void fit_scroll_bar();
    void reveal_selection();
    void select_neighbour(int by);
    void press_name(QPoint pixel);
    void scrub(double x);

    void paint_bar(QPainter& painter) const;
    void paint_ruler(QPainter& painter) const;
    void paint_lanes(QPainter& painter) const;
    void paint_plots(QPainter& painter) const;
    void paint_cursors(QPainter& painter) const;

    Player& player_;
    QScrollBar* scroll_bar_;
    QWidget* zoom_tools_;
    std::vector<Pin> pins_;
    double first_tick_ = 0;
    double seconds_in_view_ = 10;
    std::int64_t followed_tick_ = 0;
    std::optional<Drag> drag_;
};

}  // namespace ploy::editor
