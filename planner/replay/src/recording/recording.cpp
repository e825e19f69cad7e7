#include "ploy/agent/recording.hpp"

#include <algorithm>

#include "event_words.hpp"
#include "recording/files.hpp"
#include "recording/format.hpp"
#include "recording/index.hpp"
#include "recording/record_reader.hpp"

namespace ploy {

namespace format = detail::recording;
using detail::RecordingData;

namespace {

/// How many of a track's changes have happened by the end of a tick.
std::size_t changes_by(const RecordingData::History& history, std::int64_t tick) {
    const auto tick_of = [](RecordingData::Spot spot) { return std::int64_t{spot.tick}; };
    return static_cast<std::size_t>(std::ranges::upper_bound(history.changes, tick, {}, tick_of) -
                                    history.changes.begin());
}

void apply_change(const RecordingData& data, RecordingData::Spot spot, std::optional<Recording::Moment>& moment) {
    detail::Input in = data.input_at(spot);
    if (static_cast<format::RecordKind>(in.count() % format::record_kinds) == format::RecordKind::become) {
        moment = format::fresh_moment(*format::read_build_number(in, data.builds));
    } else {
        format::read_change(in, *moment);
    }
}

/// Adds what changes do not hold: the waits at the end of the tick, and the lock where version 1 implies it.
void complete_moment(const RecordingData& data, const RecordingData::History& history, std::int64_t tick,
                     Recording::Moment& moment) {
    if (data.version == 1) moment.locked = moment.action.valid() && !moment.domain[moment.action].interruptible;
    const auto tick_of = [](RecordingData::Spot spot) { return std::int64_t{spot.tick}; };
    const RecordingData::Spot spot = *(std::ranges::upper_bound(history.waits, tick, {}, tick_of) - 1);
    detail::Input in = data.input_at(spot);
    if (static_cast<format::RecordKind>(in.count() % format::record_kinds) == format::RecordKind::become) return;
    format::read_waits(in, data.ticks[static_cast<std::size_t>(tick)].time - data.ticks[spot.tick].time, moment);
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

Result<Recording> Recording::open_file(const std::filesystem::path& path, std::size_t allowance) {
    constexpr std::size_t largest = std::size_t{2} << 30U;
    const bool ours = recognises(path);
    std::error_code unknown;
    if (ours && std::filesystem::file_size(path, unknown) > largest && !unknown) {
        return format::error_in(path, "the recording passes the limit of 2 GiB; a copy of its first part opens");
    }
    // Its start is enough to refuse a file of another kind.
    auto bytes = format::read_start(path, ours ? largest : format::signature.size());
    if (!bytes) return bytes.error();
    auto recording = open(*std::move(bytes), allowance);
    if (!recording) return format::error_in(path, recording.error().message());
    return recording;
}

bool Recording::recognises(const std::filesystem::path& path) {
    const auto start = format::read_start(path, format::signature.size());
    return start && std::ranges::equal(*start, std::as_bytes(std::span(format::signature)));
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
    const std::size_t changes = changes_by(history, tick);
    if (changes == 0) return std::nullopt;
    const auto& snapshot =
        *(std::ranges::upper_bound(history.snapshots, changes, {}, &RecordingData::Snapshot::changes) - 1);
    std::optional<Moment> moment = snapshot.moment;
    for (std::size_t next = snapshot.changes; next < changes; ++next)
        apply_change(*data_, history.changes[next], moment);
    complete_moment(*data_, history, tick, *moment);
    return moment;
}

void Recording::replay(TrackId track, std::int64_t first, std::int64_t last,
                       const std::function<bool(std::int64_t, const Moment&)>& visit) const {
    if (track.index() >= tracks().size() || first > last) return;
    std::optional<Moment> now = moment(track, first);
    if (now && !visit(first, *now)) return;
    const RecordingData::History& history = data_->histories[track.index()];
    const std::size_t end = changes_by(history, last);
    for (std::size_t next = changes_by(history, first); next < end; ++next) {
        const RecordingData::Spot spot = history.changes[next];
        apply_change(*data_, spot, now);
        const bool ends_tick = next + 1 == end || history.changes[next + 1].tick != spot.tick;
        if (!ends_tick) continue;
        complete_moment(*data_, history, spot.tick, *now);
        if (!visit(spot.tick, *now)) return;
    }
}

namespace {

/// An agent's Domain just before one of its events: that of its previous event in the tick, or else of the last tick.
std::optional<Domain> domain_before(const Recording& recording, const RecordingData& data, std::size_t index,
                                    const Recording::Happening& happening) {
    if (index > 0 && data.happenings[index - 1].tick == happening.tick) {
        detail::Input in = data.input_at(data.happenings[index - 1]);
        const auto event = static_cast<std::uint64_t>(format::RecordKind::event);
        if (in.count() == happening.track.index() * format::record_kinds + event) {
            Recording::Happening previous;
            format::read_event(in, data.builds, previous);
            return previous.domain;
        }
    }
    const std::optional<Recording::Moment> last = recording.moment(happening.track, happening.tick - 1);
    return last ? std::optional(last->domain) : std::nullopt;
}

}  // namespace

Recording::Happening Recording::happening(std::size_t index) const {
    const RecordingData::Spot spot = data_->happenings[index];
    detail::Input in = data_->input_at(spot);
    const std::uint64_t head = in.count();
    Happening found{.track = TrackId(static_cast<std::size_t>(head / format::record_kinds)), .tick = spot.tick};
    if (static_cast<format::RecordKind>(head % format::record_kinds) == format::RecordKind::note) {
        found.text = in.text();
    } else {
        format::read_event(in, data_->builds, found);
        found.text = detail::event_in_words(*found.domain, *found.event, found.steps, found.text);
        if (found.event->kind != EventKind::rebuilt) return found;
        const std::optional<Domain> before = domain_before(*this, *data_, index, found);
        if (before) found.text = detail::rebuild_in_words(*before, *found.domain);
    }
    return found;
}

}  // namespace ploy
