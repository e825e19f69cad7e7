#pragma once

#include "arena/world_painter.hpp"
#include "look/canvas.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Shows a chain, a tail, a flock or a hunter's fear in motion, in a small scene of its own that the simulation runs.
class Preview : public Canvas {
public:
    explicit Preview(Session& session);

    /// Shows the component nearest to `place` within its item, or hides if the item has none worth showing.
    void show_near(const Path& place);
    [[nodiscard]] const Playback& playback() const { return playback_; }

protected:
    [[nodiscard]] QRectF content_area() const override { return stage_; }
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    Session& session_;
    Playback playback_;
    WorldPainter world_painter_;
    Value shown_;
    QString caption_;
    QString notes_;
    QRectF stage_;
};

}  // namespace ploy::editor
