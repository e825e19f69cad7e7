#pragma once

#include <QWidget>

#include "arena/playback.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// A scene's time from start to end. A click goes to that moment, and its timed events can be dragged.
class Timeline : public QWidget {
public:
    Timeline(Session& session, Playback& playback);

    void set_scene(const Path& scene);
    /// Adds an event at the moment that is shown.
    void add_event();
    [[nodiscard]] double x_of(double tick) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const Value::List& events() const;
    [[nodiscard]] double tick_rate() const;
    [[nodiscard]] double length() const;
    [[nodiscard]] std::int64_t tick_at(double x) const;
    [[nodiscard]] std::optional<Path> event_at(QPointF pixel) const;

    Session& session_;
    Playback& playback_;
    Path scene_;
    std::optional<Path> dragged_;
    double pressed_at_ = 0;
    /// The scale stays put through a drag.
    std::optional<double> held_length_;
    Gesture gesture_;
};

}  // namespace ploy::editor
