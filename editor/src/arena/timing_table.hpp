#pragma once

#include <QTimer>

#include "arena/playback.hpp"
#include "panels/line_list.hpp"

namespace ploy::editor {

/// Where the ticks that run while it is open spend their time, by kind of agent and by phase.
class TimingTable : public LineList {
public:
    explicit TimingTable(Playback& playback);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();

    Playback& playback_;
    QTimer pause_;
};

}  // namespace ploy::editor
