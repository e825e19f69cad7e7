#pragma once

#include "arena/arena_canvas.hpp"

namespace ploy::editor {

/// Handles the mouse in a fight that has begun. A click selects an agent, and a click on the floor deselects it. The
/// selected agent can be dragged while the fight is paused.
class AgentPointer : public QObject {
public:
    AgentPointer(ArenaCanvas& canvas, Playback& playback);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Press {
        QPointF pixel;
        /// The agent under it, if any.
        std::string agent;
        bool holds_agent = false;
        bool moved = false;
    };

    void drag_to(QPointF pixel);

    ArenaCanvas& canvas_;
    Playback& playback_;
    std::optional<Press> press_;
};

}  // namespace ploy::editor
