#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "execution/action_history.hpp"
#include "ploy/agent/recorder.hpp"
#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/entry_writer.hpp"
#include "recording/format.hpp"

namespace ploy::detail::recording {

/// Collects the records of one tick. Write a record's body to `body`, and then call `add`.
class TickWriter {
public:
    /// A place to `rewind` to. The default is the start of the tick, after the entry's head and the time step.
    struct Mark {
        std::size_t size = head_bytes + sizeof(double);
        std::uint64_t track = 0;
    };

    TickWriter() { rewind(Mark()); }

    [[nodiscard]] Output& body() { return body_; }
    void add(RecordKind kind, TrackId track) {
        // Tracks are stored as steps from the last, which keeps the head to one byte however many agents there are.
        const std::uint64_t next = track.index();
        const std::uint64_t step = next >= track_ ? 2 * (next - track_) : 2 * (track_ - next) - 1;
        track_ = next;
        entry_.count(step * record_kinds + static_cast<std::uint64_t>(kind));
        entry_.count(body_.size());
        entry_.append(body_.bytes());
        body_.resize(0);
    }

    [[nodiscard]] bool empty() const { return entry_.size() == Mark().size; }
    [[nodiscard]] Mark mark() const { return {entry_.size(), track_}; }
    /// Drops the records that were added after the mark.
    void rewind(Mark mark) {
        entry_.resize(mark.size);
        track_ = mark.track;
    }
    /// The tick as `EntryWriter::write` takes it.
    [[nodiscard]] Output& entry(double dt) {
        entry_.overwrite(head_bytes, std::bit_cast<std::uint64_t>(dt), sizeof(double));
        return entry_;
    }

private:
    Output entry_;
    Output body_;
    /// Of the last record.
    std::uint64_t track_ = 0;
};

/// Writes the records of one agent. It keeps what a reader will know, so that it writes only what has changed.
class TrackWriter {
public:
    explicit TrackWriter(TrackId track) : track_(track) {}

    void write(TickWriter& tick, EntryWriter& entries, const Agent& agent, const Point& position);

private:
    void become(const Domain& domain);
    void write_changes(TickWriter& tick, const Agent& agent, const Point& position);
    void write_events(TickWriter& tick, EntryWriter& entries, const Agent& agent);
    // Each writes the body of its record, or nothing if that has not changed.
    void write_facts(Output& out, StateView state);
    void write_plan(Output& out, std::span<const ActionId> plan);
    void write_places(Output& out, const Agent& agent);
    void write_goals(Output& out, const Agent& agent);
    void write_health(Output& out, const Agent& agent);
    void write_overlay(Output& out, const Overlay& overlay);
    void write_waits(Output& out, const Agent& agent);

    TrackId track_;
    /// Empty until the agent is first recorded. The next two members stand in for its overlay.
    std::optional<Recording::Moment> known_;
    std::vector<OverlayTerm> overlay_;
    /// Each cooling action, with the agent's time at which it will be ready.
    std::vector<std::pair<ActionId, double>> cooldowns_;
    /// The agent's time, and the checksum of its events, when it last had any.
    std::pair<double, std::uint32_t> last_events_{-1, 0};
};

}  // namespace ploy::detail::recording
