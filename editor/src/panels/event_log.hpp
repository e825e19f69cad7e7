#pragma once

#include <deque>

#include "arena/playback.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {

/// What has happened in the arena, newest last. Opening a row goes back to that moment.
class EventLog : public RowList {
public:
    explicit EventLog(Playback& playback);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Entry {
        Icon mark;
        std::int64_t tick;
        std::string agent;
        std::string words;
    };

    void record_tick();
    void show_entries();

    Playback& playback_;
    std::deque<Entry> entries_;
    QTimer pause_;
};

}  // namespace ploy::editor
