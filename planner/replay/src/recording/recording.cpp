#include "ploy/agent/recording.hpp"

#include <algorithm>

#include "event_words.hpp"
#include "recording/format.hpp"
#include "recording/index.hpp"

namespace ploy {

namespace format = detail::recording;
using detail::RecordingData;

namespace {

using Record = RecordingData::Record;

/// How many of the records were written by the end of a tick.
std::size_t records_by(std::span<const Record> records, std::int64_t tick) {
    const auto tick_of = [](Record record) { return std::int64_t{record.tick}; };
    return static_cast<std::size_t>(std::ranges::upper_bound(records, tick, {}, tick_of) - records.begin());
}

void apply_change(const RecordingData& data, Record record, std::optional<Recording::Moment>& moment) {
    detail::Input in = data.body_of(record);
    if (record.kind == format::RecordKind::become) {
        moment = format::fresh_moment(*format::read_build_number(in, data.builds));
    } else {
        format::read_change(record.kind, in, data.names, *moment);
    }
}

/// Sets the waits to what is left of them at the end of the tick.
void count_down_waits(const RecordingData& data, const RecordingData::History& history, std::int64_t tick,
                      Recording::Moment& moment) {
    // Only damaged bytes have an agent wait for the first step of an empty plan.
    if (moment.plan.empty()) moment.cooling = 0;
    const Record record = history.waits[records_by(history.waits, tick) - 1];
    if (record.kind == format::RecordKind::become) return;
    detail::Input in = data.body_of(record);
    format::read_waits(in, data.ticks[static_cast<std::size_t>(tick)].time - data.ticks[record.tick].time, moment);
}

/// An agent's Domain just before one of its events: that of its previous event in the tick, or else of the last tick.
std::optional<Domain> domain_before(const Recording& recording, const RecordingData& data, std::size_t index) {
    const auto [track, record] = data.happenings[index];
    if (index > 0) {
        const auto [other_track, other] = data.happenings[index - 1];
        if (other_track == track && other.tick == record.tick && other.kind == format::RecordKind::event) {
            detail::Input in = data.body_of(other);
            return *format::read_build_number(in, data.builds);
        }
    }
    const std::optional<Recording::Moment> last = recording.moment(track, std::int64_t{record.tick} - 1);
    return last ? std::optional(last->domain) : std::nullopt;
}

}  // namespace

Result<Recording> Recording::open(std::vector<std::byte> bytes, std::size_t allowance) {
    constexpr std::uint64_t index_per_byte = 8;
    const std::uint64_t limit = index_per_byte * bytes.size() + std::min<std::uint64_t>(allowance, UINT64_MAX / 2);
    auto data = std::make_shared<RecordingData>();
    data->bytes = std::move(bytes);
    if (const Result<> indexed = format::index_entries(*data, detail::Allowance(limit)); !indexed)
        return indexed.error();
    return Recording(std::move(data));
}

bool Recording::cut_off() const { return data_->cut_off; }
std::int64_t Recording::ticks() const { return static_cast<std::int64_t>(data_->ticks.size()); }
std::span<const Recording::Track> Recording::tracks() const { return data_->tracks; }
std::size_t Recording::happening_count() const { return data_->happenings.size(); }

double Recording::time(std::int64_t tick) const {
    const std::int64_t nearest = std::min(tick, ticks() - 1);
    return nearest < 0 ? 0 : data_->ticks[static_cast<std::size_t>(nearest)].time;
}

std::optional<Recording::Moment> Recording::moment(TrackId track, std::int64_t tick) const {
    if (track.index() >= tracks().size() || tick > tracks()[track.index()].last_tick) return std::nullopt;
    const RecordingData::History& history = data_->histories[track.index()];
    const std::size_t changes = records_by(history.changes, tick);
    if (changes == 0) return std::nullopt;
    const auto& snapshot =
        *(std::ranges::upper_bound(history.snapshots, changes, {}, &RecordingData::Snapshot::changes) - 1);
    std::optional<Moment> moment = snapshot.moment;
    for (std::size_t next = snapshot.changes; next < changes; ++next)
        apply_change(*data_, history.changes[next], moment);
    count_down_waits(*data_, history, tick, *moment);
    return moment;
}

void Recording::replay(TrackId track, std::int64_t first, std::int64_t last,
                       const std::function<bool(std::int64_t, const Moment&)>& visit) const {
    if (track.index() >= tracks().size() || first > last) return;
    std::optional<Moment> now = moment(track, first);
    if (now && !visit(first, *now)) return;
    const RecordingData::History& history = data_->histories[track.index()];
    const std::size_t end = records_by(history.changes, last);
    for (std::size_t next = records_by(history.changes, first); next < end; ++next) {
        const Record record = history.changes[next];
        apply_change(*data_, record, now);
        const bool ends_tick = next + 1 == end || history.changes[next + 1].tick != record.tick;
        if (!ends_tick) continue;
        count_down_waits(*data_, history, record.tick, *now);
        if (!visit(record.tick, *now)) return;
    }
}

Recording::Happening Recording::happening(std::size_t index) const {
    const auto [track, record] = data_->happenings[index];
    detail::Input in = data_->body_of(record);
    Happening found{.track = track, .tick = record.tick};
    if (record.kind == format::RecordKind::note) {
        found.text = in.text();
        return found;
    }
    format::read_event(in, *data_, found);
    const auto before = found.event->kind == EventKind::rebuilt ? domain_before(*this, *data_, index) : std::nullopt;
    found.text = before ? detail::rebuild_in_words(*before, *found.domain)
                        : detail::event_in_words(*found.domain, *found.event, found.steps, found.text);
    return found;
}

}  // namespace ploy
