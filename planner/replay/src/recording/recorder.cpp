#include "ploy/agent/recorder.hpp"

#include <optional>

#include "hasher.hpp"
#include "places.hpp"
#include "recording/change_writer.hpp"
#include "recording/entry_writer.hpp"
#include "recording/files.hpp"
#include "tick.hpp"

namespace ploy {

namespace format = detail::recording;

class Recorder::Writer {
public:
    explicit Writer(Sink sink) : entries_(std::move(sink)) { tick_.resize(first_record); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { finish(); }

    [[nodiscard]] const Result<>& status() const { return entries_.status(); }

    Result<TrackId> add(std::string_view name, std::string_view team) {
        if (!status()) return status().error();
        const TrackId track(tracks_.size());
        tracks_.push_back(std::make_unique<Live>());
        begin(format::RecordKind::add, track);
        tick_.text(name);
        tick_.text(team);
        return track;
    }

    Result<> remove(TrackId track) {
        if (Result<> usable = check(track); !usable) return usable;
        begin(format::RecordKind::remove, track);
        tracks_[track.index()].reset();
        return {};
    }

    Result<> record(TrackId track, const Agent& agent, const Point& position) {
        if (Result<> usable = check(track); !usable) return usable;
        if (Result<> finite = detail::check_position(position); !finite) return finite;
        Live& live = *tracks_[track.index()];
        if (!live.changes || live.changes->domain() != agent.domain()) {
            live.changes.emplace(agent.domain());
            begin(format::RecordKind::become, track);
            tick_.count(entries_.build_of(agent.domain()));
        }
        const std::size_t start = tick_.size();
        begin(format::RecordKind::change, track);
        if (!live.changes->write(tick_, agent, position)) tick_.resize(start);
        const std::size_t changed = tick_.size();
        begin(format::RecordKind::waits, track);
        if (!live.changes->write_waits(tick_, agent)) tick_.resize(changed);
        if (!agent.events().empty()) record_events(track, live, agent);
        return status();
    }

    Result<> note(TrackId track, std::string_view text) {
        if (Result<> usable = check(track); !usable) return usable;
        begin(format::RecordKind::note, track);
        tick_.text(text);
        return {};
    }

    Result<> end_tick(double dt) {
        if (Result<> valid = detail::check_time_step(dt); !valid) return valid;
        tick_.overwrite(format::head_bytes, std::bit_cast<std::uint64_t>(dt), sizeof(double));
        entries_.write(format::EntryKind::tick, tick_);
        tick_.resize(first_record);
        return status();
    }

    Result<> finish() {
        if (std::exchange(finished_, true)) return outcome_;
        if (tick_.size() > first_record) end_tick(0);
        tick_.resize(format::head_bytes);
        entries_.write(format::EntryKind::end, tick_);
        outcome_ = status();
        entries_.close(Error("the recording is finished; make another Recorder to record more"));
        tracks_.clear();
        tick_.resize(first_record);
        return outcome_;
    }

private:
    /// A tick's entry has its head and its time step before its records.
    static constexpr std::size_t first_record = format::head_bytes + sizeof(double);

    struct Live {
        std::optional<format::ChangeWriter> changes;
        /// Of the events that were written last, and the agent's time then.
        std::uint64_t events_hash = 0;
    };

    [[nodiscard]] Result<> check(TrackId track) const {
        if (!status() || (track.index() < tracks_.size() && tracks_[track.index()])) return status();
        return Error("that track was removed, or is not this Recorder's; get one from `add`");
    }

    void begin(format::RecordKind kind, TrackId track) {
        tick_.count(std::uint64_t{track.index()} * format::record_kinds + static_cast<std::uint64_t>(kind));
    }

    /// An agent that has not ticked since it was last recorded still shows the same events, which are dropped.
    void record_events(TrackId track, Live& live, const Agent& agent) {
        const std::size_t start = tick_.size();
        for (const Event& event : agent.events()) {
            begin(format::RecordKind::event, track);
            tick_.count(entries_.build_of(agent.domain_of(event)));
            tick_.count(static_cast<std::uint64_t>(event.kind));
            tick_.count(static_cast<std::uint64_t>(event.cause));
            tick_.id(event.action);
            tick_.id(event.goal);
            tick_.id(event.other_goal);
            tick_.id(event.slot);
            tick_.id(event.state);
            format::write_steps(tick_, agent.steps_of(event));
            if (event.kind == EventKind::refused) tick_.text(agent.refusal_of(event));
        }
        detail::Hasher hasher;
        hasher.number(agent.time());
        for (const std::byte next : tick_.bytes().subspan(start)) hasher.word(std::to_integer<std::uint64_t>(next));
        if (std::exchange(live.events_hash, hasher.value()) == hasher.value()) tick_.resize(start);
    }

    format::EntryWriter entries_;
    detail::Output tick_;
    /// Null once removed.
    std::vector<std::unique_ptr<Live>> tracks_;
    bool finished_ = false;
    Result<> outcome_;
};

Result<Recorder> Recorder::to_file(const std::filesystem::path& path) {
    Result<Sink> sink = format::file_sink(path);
    if (!sink) return sink.error();
    Recorder recorder(*std::move(sink));
    if (!recorder.writer_->status()) return recorder.writer_->status().error();
    return recorder;
}

Recorder::Recorder(Sink sink) : writer_(std::make_unique<Writer>(std::move(sink))) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<TrackId> Recorder::add(std::string_view name, std::string_view team) { return writer_->add(name, team); }
Result<> Recorder::remove(TrackId track) { return writer_->remove(track); }
Result<> Recorder::record(TrackId track, const Agent& agent) { return writer_->record(track, agent, agent.position()); }
Result<> Recorder::record(TrackId track, const Agent& agent, Point position) {
    return writer_->record(track, agent, position);
}
Result<> Recorder::note(TrackId track, std::string_view text) { return writer_->note(track, text); }
Result<> Recorder::end_tick(double dt) { return writer_->end_tick(dt); }
Result<> Recorder::finish() { return writer_->finish(); }

}  // namespace ploy
