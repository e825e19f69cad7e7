#pragma once

#include "look/widgets.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// What has happened round a Player's present, oldest first. Opening a row goes to that moment and that agent.
class EventList : public RowList {
public:
    explicit EventList(Player& player);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void show_entries();

    Player& player_;
    QTimer pause_;
};

}  // namespace ploy::editor
