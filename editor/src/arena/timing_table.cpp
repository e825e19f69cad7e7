#include "arena/timing_table.hpp"

#include <QLocale>
#include <algorithm>

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

struct KindTime {
    std::string name;
    std::vector<Timings::Row> phases;
    double seconds = 0;
};

/// The dearest first, and within each its dearest phase.
std::vector<KindTime> by_kind(const std::vector<Timings::Row>& rows) {
    std::vector<KindTime> kinds;
    for (const Timings::Row& row : rows) {
        if (kinds.empty() || kinds.back().name != row.kind) kinds.push_back({row.kind, {}});
        kinds.back().phases.push_back(row);
        kinds.back().seconds += row.seconds;
    }
    for (KindTime& kind : kinds) std::ranges::stable_sort(kind.phases, std::greater(), &Timings::Row::seconds);
    std::ranges::stable_sort(kinds, std::greater(), &KindTime::seconds);
    return kinds;
}

}  // namespace

TimingTable::TimingTable(Playback& playback)
    : LineList("Time in a tick", {"In a tick", "ms", "Share"}), playback_(playback) {
    set_hint("Play the scene to see where its ticks spend their time.");
    pause_.setSingleShot(true);
    pause_.setInterval(500);
    connect(&pause_, &QTimer::timeout, this, &TimingTable::refresh);
    connect(&playback, &Playback::updated, this, [this] {
        if (!isVisible()) return;
        if (!playback_.is_playing() && !playback_.is_busy()) return refresh();
        if (!pause_.isActive()) pause_.start();
    });
}

void TimingTable::showEvent(QShowEvent* /*event*/) {
    playback_.set_timing(true);
    refresh();
}

void TimingTable::hideEvent(QHideEvent* /*event*/) { playback_.set_timing(false); }

void TimingTable::refresh() {
    if (playback_.world() == nullptr || playback_.timed_ticks() == 0) return show_lines({});
    const std::vector<KindTime> kinds = by_kind(playback_.timings().rows());
    double all = 0;
    for (const KindTime& kind : kinds) all += kind.seconds;
    const auto cells = [&](const QString& name, double seconds) {
        return QStringList{name, QString::number(seconds * 1e3 / static_cast<double>(playback_.timed_ticks()), 'f', 3),
                           QString::number(all > 0 ? 100 * seconds / all : 0, 'f', 0) + '%'};
    };
    auto counts = playback_.world()->agents_by_kind();
    ListLines lines{{Icon::event, cells("Everything", all)}};
    for (const KindTime& kind : kinds) {
        const QString name = kind.name.empty()
                                 ? "Shared by all"
                                 : qt(kind.name) + " × " + QLocale().toString(qulonglong{counts[kind.name]});
        lines.push_back({kind.name.empty() ? Icon::scene : Icon::agent, cells(name, kind.seconds)});
        for (const Timings::Row& row : kind.phases)
            lines.push_back({Icon::branch, cells(qt(to_string(row.phase)), row.seconds)});
    }
    show_lines(std::move(lines));
    stretch_column(0);
}

}  // namespace ploy::editor
