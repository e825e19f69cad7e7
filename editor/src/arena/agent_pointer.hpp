#pragma once

#include "arena/arena_canvas.hpp"

namespace ploy::editor {

/// Handles the mouse in a fight that has begun. A click selects an agent or a thing, and a click on the floor deselects
/// both. What is selected can be dragged while the fight is paused.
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
        /// The thing under it, unless an agent that is not selected hides it.
        Thing thing = Thing::none;
        /// What is under it can be dragged.
        bool holds = false;
        bool moved = false;
    };

    void press_at(QPointF pixel);
    void click();
    void drag_to(QPointF pixel);

    ArenaCanvas& canvas_;
    Playback& playback_;
    std::optional<Press> press_;
};

}  // namespace ploy::editor
