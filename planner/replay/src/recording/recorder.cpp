#include "ploy/agent/recorder.hpp"

#include <utility>
#include <vector>

#include "ploy/agent/detail/refusal.hpp"
#include "recording/entry_writer.hpp"
#include "recording/files.hpp"
#include "recording/track_writer.hpp"

namespace ploy {

namespace format = detail::recording;

class Recorder::Writer {
public:
    explicit Writer(Sink sink) : entries_(std::move(sink)) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { finish(); }

    [[nodiscard]] const Result<>& status() const { return entries_.status(); }

    Result<TrackId> add(std::string_view name, std::string_view team) {
        if (!status()) return status().error();
        const TrackId track(tracks_.size());
        tracks_.push_back(std::make_unique<format::TrackWriter>(track));
        tick_.body().text(name);
        tick_.body().text(team);
        tick_.add(format::RecordKind::add, track);
        return track;
    }

    Result<> remove(TrackId track) {
        if (Result<> usable = check(track); !usable) return usable;
        tick_.add(format::RecordKind::remove, track);
        tracks_[track.index()].reset();
        return {};
    }

    Result<> record(TrackId track, const Agent& agent, const Point& position) {
        if (Result<> usable = check(track); !usable) return usable;
        if (Result<> finite = detail::check_position(position); !finite) return finite;
        tracks_[track.index()]->write(tick_, entries_, agent, position);
        return status();
    }

    Result<> note(TrackId track, std::string_view text) {
        if (Result<> usable = check(track); !usable) return usable;
        tick_.body().text(text);
        tick_.add(format::RecordKind::note, track);
        return {};
    }

    Result<> end_tick(double dt) {
        if (Result<> valid = detail::check_time_step(dt); !valid) return valid;
        entries_.write(format::EntryKind::tick, tick_.entry(dt));
        tick_.rewind({});
        return status();
    }

    Result<> finish() {
        if (std::exchange(finished_, true)) return outcome_;
        if (!tick_.empty()) end_tick(0);
        detail::Output end_mark = format::new_entry();
        entries_.write(format::EntryKind::end, end_mark);
        outcome_ = status();
        entries_.close(Error("the recording is finished; make another Recorder to record more"));
        tracks_.clear();
        return outcome_;
    }

private:
    [[nodiscard]] Result<> check(TrackId track) const {
        if (!status() || (track.index() < tracks_.size() && tracks_[track.index()])) return status();
        return Error("that track was removed, or is not this Recorder's; get one from `add`");
    }

    format::EntryWriter entries_;
    format::TickWriter tick_;
    /// Null once removed.
    std::vector<std::unique_ptr<format::TrackWriter>> tracks_;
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
