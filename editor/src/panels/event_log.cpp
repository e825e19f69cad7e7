#include "panels/event_log.hpp"

#include "arena/world_painter.hpp"
#include "document/strings.hpp"
#include "ploy/agent/trace.hpp"

namespace ploy::editor {
namespace {

constexpr std::size_t most_entries = 200;

std::optional<Icon> mark_for(EventKind kind) {
    switch (kind) {
        case EventKind::plan: return Icon::plan;
        case EventKind::start: return Icon::action;
        case EventKind::part: return Icon::part;
        case EventKind::cancel: return Icon::close;
        case EventKind::fail: return Icon::error;
        case EventKind::no_plan:
        case EventKind::loop:
        case EventKind::fault: return Icon::warning;
        default: return std::nullopt;
    }
}

}  // namespace

EventLog::EventLog(Playback& playback) : RowList({"Tick", "Agent", "Event"}), playback_(playback) {
    setAccessibleName("Events");
    stretch_column(2);
    set_hint("Play a scene in the Arena to see each plan, action and broken part here.");
    pause_.setSingleShot(true);
    pause_.setInterval(150);
    connect(&pause_, &QTimer::timeout, this, &EventLog::show_entries);
    connect(&playback, &Playback::stepped, this, &EventLog::record_tick);
    connect(&playback, &Playback::restarted, this, [this] {
        entries_.clear();
        pause_.start();
    });
}

void EventLog::record_tick() {
    const World& world = *playback_.world();
    const std::int64_t tick = world.ticks() - 1;
    const std::size_t before = entries_.size();
    for (const sim::Incident& incident : world.incidents()) {
        entries_.push_back({Icon::scene, tick, incident.agent_name, sim::describe(incident)});
    }
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        if (agent.mind->events().empty() || !stands_out(world, agent)) continue;
        for (const Event& event : agent.mind->events()) {
            const auto mark = mark_for(event.kind);
            if (mark) entries_.push_back({*mark, tick, std::string(agent.name), describe(*agent.mind, event)});
        }
    }
    if (entries_.size() != before && !pause_.isActive()) pause_.start();
    while (entries_.size() > most_entries) entries_.pop_front();
}

void EventLog::show_entries() {
    if (!isVisible()) return;
    refill([&] {
        for (const Entry& entry : entries_) {
            add_row(entry.mark, {QString::number(entry.tick), qt(entry.agent), qt(entry.words).remove('`')},
                    [this, tick = entry.tick] {
                        playback_.set_playing(false);
                        playback_.seek(tick + 1);
                    });
        }
    });
    scrollToBottom();
}

void EventLog::showEvent(QShowEvent* /*event*/) { show_entries(); }

}  // namespace ploy::editor
