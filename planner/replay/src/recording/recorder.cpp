#include "ploy/agent/recorder.hpp"

#include <optional>
#include <utility>
#include <vector>

#include "ploy/agent/detail/refusal.hpp"
#include "recording/entry_writer.hpp"
#include "recording/things_writer.hpp"
#include "recording/track_writer.hpp"

namespace ploy {

namespace format = detail::recording;

struct Recorder::Writer {
    explicit Writer(Sink sink) : entries(std::move(sink)) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { finish(); }

    [[nodiscard]] Result<> status() const { return entries.status() ? Result<>() : entries.status(); }
    [[nodiscard]] Result<> check(TrackId track) const {
        if (!entries.status() || (track.index() < tracks.size() && tracks[track.index()])) return status();
        return Error("that track was removed, or is not this Recorder's; get one from `add`");
    }

    void end_tick(double dt) {
        entries.write(format::EntryKind::tick, tick.entry(dt));
        tick.rewind({});
    }

    Result<> finish() {
        if (outcome) return *outcome;
        if (!tick.empty()) end_tick(0);
        detail::Output end_mark = format::new_entry();
        entries.write(format::EntryKind::end, end_mark);
        outcome = status();
        entries.close(Error("the recording is finished; make another Recorder to record more"));
        tracks.clear();
        things.reset();
        return *outcome;
    }

    format::EntryWriter entries;
    format::TickWriter tick;
    /// Null once removed.
    std::vector<std::unique_ptr<format::TrackWriter>> tracks;
    /// Empty until they are first recorded.
    std::optional<format::ThingsWriter> things;
    /// Set once it is finished.
    std::optional<Result<>> outcome;
};

Recorder::Recorder(Sink sink) : writer_(std::make_unique<Writer>(std::move(sink))) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<TrackId> Recorder::add(std::string_view name, std::string_view team) {
    if (const Result<> open = writer_->status(); !open) return open.error();
    const TrackId track(writer_->tracks.size());
    writer_->tracks.push_back(std::make_unique<format::TrackWriter>(track, writer_->tick));
    writer_->tick.body().text(name);
    writer_->tick.body().text(team);
    writer_->tick.add(format::RecordKind::add, track);
    return track;
}

Result<> Recorder::remove(TrackId track) {
    if (Result<> usable = writer_->check(track); !usable) return usable;
    writer_->tick.add(format::RecordKind::remove, track);
    writer_->tracks[track.index()].reset();
    return {};
}

Result<> Recorder::record(TrackId track, const Agent& agent) { return record(track, agent, agent.position()); }

Result<> Recorder::record(TrackId track, const Agent& agent, Point position) {
    if (Result<> usable = writer_->check(track); !usable) return usable;
    if (Result<> finite = detail::check_position(position); !finite) return finite;
    writer_->tracks[track.index()]->write(writer_->entries, *agent.core(), position);
    return writer_->status();
}

Result<> Recorder::record(const Things& things) {
    if (Result<> open = writer_->status(); !open) return open;
    if (things.domain().thing_types().empty() && !writer_->things) return {};
    (writer_->things ? *writer_->things : writer_->things.emplace(writer_->tick)).write(writer_->entries, things);
    return writer_->status();
}

Result<> Recorder::note(TrackId track, std::string_view text) {
    if (Result<> usable = writer_->check(track); !usable) return usable;
    writer_->tick.body().text(text);
    writer_->tick.add(format::RecordKind::note, track);
    return {};
}

Result<> Recorder::end_tick(double dt) {
    if (Result<> valid = detail::check_time_step(dt); !valid) return valid;
    writer_->end_tick(dt);
    return writer_->status();
}

Result<> Recorder::finish() { return writer_->finish(); }

}  // namespace ploy
