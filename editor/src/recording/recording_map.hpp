#pragma once

#include "arena/route.hpp"
#include "look/canvas.hpp"
#include "recording/recording_player.hpp"

namespace ploy::editor {

/// Where a recording's agents and things are, and what each agent is doing. A click selects one.
class RecordingMap : public Canvas {
public:
    explicit RecordingMap(RecordingPlayer& player);

    /// The coordinate that points up the screen, 1 or 2. Across it is always x.
    [[nodiscard]] std::size_t upward() const { return upward_; }
    void set_upward(std::size_t axis);
    [[nodiscard]] QPointF pixel_of(const RecordingPlayer::ShownAgent& agent) const;

    /// Called with the name of a thing that is clicked.
    std::function<void(const std::string&)> on_pick_thing;

protected:
    [[nodiscard]] QRectF content_area() const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QPointF pixel_of(const Point& point) const;
    /// For agents without positions, which stand in rows.
    [[nodiscard]] std::size_t seats_in_row() const;
    /// The things that are not agents. There must be things.
    [[nodiscard]] ThingLayer thing_layer() const;
    /// With the selected agent's route among them.
    void paint_things(QPainter& painter) const;
    void select_neighbour(int direction);
    /// Returns the direction that the agent last moved in, on the screen.
    QPointF paint_trail(QPainter& painter, const RecordingPlayer::ShownAgent& agent) const;
    void paint_targets(QPainter& painter, const RecordingPlayer::ShownAgent& agent) const;
    void paint_marker(QPainter& painter, const RecordingPlayer::ShownAgent& agent) const;
    void paint_name(QPainter& painter, const RecordingPlayer::ShownAgent& agent, std::vector<QRectF>& taken) const;

    RecordingPlayer& player_;
    std::size_t upward_ = 1;
};

}  // namespace ploy::editor
