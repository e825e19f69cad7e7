#include "timeline/event_list.hpp"

#include <algorithm>

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

constexpr std::size_t rows_before = 150;
constexpr std::size_t rows_after = 50;
/// Among more agents than this, the selected one's events are shown alone.
constexpr std::size_t few_lanes = 8;

struct EventLine {
    const EventLog::Lane* lane;
    const EventLog::Entry* entry;
};

Icon icon_for_entry(EntryKind kind) {
    switch (kind) {
        case EntryKind::plan: return Icon::plan;
        case EntryKind::start: return Icon::action;
        case EntryKind::part: return Icon::part;
        case EntryKind::cancel: return Icon::close;
        case EntryKind::fail: return Icon::error;
        case EntryKind::no_plan:
        case EntryKind::warning: return Icon::warning;
        default: return Icon::scene;
    }
}

bool is_earlier(const EventLine& one, const EventLine& other) {
    return std::tie(one.entry->tick, one.lane, one.entry) < std::tie(other.entry->tick, other.lane, other.entry);
}

/// The `count` entries nearest to `tick` on one side of it, nearest first, by merging the lanes.
std::vector<EventLine> nearest(std::span<const EventLog::Lane> lanes, std::int64_t tick, bool before,
                               std::size_t count) {
    const auto is_further = [before](const EventLine& one, const EventLine& other) {
        return before ? is_earlier(one, other) : is_earlier(other, one);
    };
    std::vector<EventLine> heads;
    const auto offer = [&](const EventLog::Lane& lane, std::ptrdiff_t index) {
        if (index < 0 || index >= std::ssize(lane.entries)) return;
        heads.push_back({&lane, &lane.entries[static_cast<std::size_t>(index)]});
        std::ranges::push_heap(heads, is_further);
    };
    for (const EventLog::Lane& lane : lanes)
        offer(lane, static_cast<std::ptrdiff_t>(EventLog::count_before(lane.entries, tick)) - (before ? 1 : 0));
    std::vector<EventLine> lines;
    while (!heads.empty() && lines.size() < count) {
        std::ranges::pop_heap(heads, is_further);
        const EventLine line = heads.back();
        heads.pop_back();
        if (line.entry->phrase->kind != EntryKind::finish) lines.push_back(line);
        offer(*line.lane, line.entry - line.lane->entries.data() + (before ? -1 : 1));
    }
    return lines;
}

}  // namespace

EventList::EventList(Player& player) : RowList({"Tick", "Agent", "Event"}), player_(player) {
    setAccessibleName("Events");
    stretch_column(2);
    set_hint("Press Play (F5) to see each plan, action and broken part here.");
    pause_.setSingleShot(true);
    pause_.setInterval(150);
    connect(&pause_, &QTimer::timeout, this, &EventList::show_entries);
    connect(&player, &Player::updated, this, [this] {
        if (isVisible() && !pause_.isActive()) pause_.start();
    });
}

void EventList::show_entries() {
    std::span<const EventLog::Lane> lanes = player_.event_log().lanes();
    if (const LaneId selected = player_.selected_lane(); selected.valid() && lanes.size() > few_lanes)
        lanes = lanes.subspan(selected.index(), 1);
    std::vector<EventLine> lines = nearest(lanes, player_.tick(), true, rows_before);
    std::ranges::reverse(lines);
    const auto past = static_cast<int>(lines.size());
    std::ranges::copy(nearest(lanes, player_.tick(), false, rows_after), std::back_inserter(lines));

    refill([&] {
        for (const auto& [lane, entry] : lines) {
            const auto go = [this, agent = lane->name.toStdString(), tick = entry->tick] {
                player_.set_playing(false);
                player_.select(agent);
                player_.seek(tick + 1);
            };
            QTreeWidgetItem* row =
                add_row(icon_for_entry(entry->phrase->kind),
                        {QString::number(entry->tick), lane->name, QString(entry->phrase->words).remove('`')}, go);
            // Future events are greyed.
            for (int column = 0; column < columnCount() && topLevelItemCount() > past; ++column) {
                row->setForeground(column, colour(ColourId::muted));
                row->setFont(column, item_font(true));
            }
        }
    });
    if (past == 0) return;
    if (hasFocus()) setCurrentItem(topLevelItem(past - 1));
    scrollToItem(topLevelItem(past - 1), PositionAtCenter);
}

void EventList::showEvent(QShowEvent* /*event*/) { show_entries(); }

}  // namespace ploy::editor
