#pragma once

#include <vector>

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/format.hpp"
#include "recording/things_history.hpp"

namespace ploy::detail {

/// A recording's bytes, and where everything is in them.
struct RecordingData {
    struct Tick {
        /// Of its entry's body.
        std::size_t offset = 0;
        /// At its end, in seconds.
        double time = 0;
    };
    struct Record {
        std::uint32_t tick = 0;
        /// Of its body, from the start of the tick's body.
        std::uint32_t offset = 0;
        recording::RecordKind kind{};
    };
    /// An agent after the first `changes` of its track's changes.
    struct Snapshot {
        std::size_t changes = 0;
        Recording::Moment moment;
    };
    struct History {
        /// Its `become` records, and those that replace a part of its Moment.
        std::vector<Record> changes;
        /// One after each `become`, and then often enough that a seek reads about as many bytes as it copies.
        std::vector<Snapshot> snapshots;
        /// Its `become` and `waits` records.
        std::vector<Record> waits;
    };
    /// The things after the first `changes` of their records.
    struct ThingsSnapshot {
        std::size_t changes = 0;
        recording::ThingsMoment moment;
    };
    /// An `event` or `note` record.
    struct Happening {
        TrackId track;
        Record record;
    };

    std::vector<std::byte> bytes;
    std::uint32_t version = 0;
    bool cut_off = true;
    recording::NameTables names;
    std::vector<Domain> builds;
    std::vector<Tick> ticks;
    std::vector<Recording::Track> tracks;
    /// By track.
    std::vector<History> histories;
    std::vector<Happening> happenings;
    std::vector<Record> thing_changes;
    /// Spaced as a track's are.
    std::vector<ThingsSnapshot> thing_snapshots = std::vector<ThingsSnapshot>(1);
    // For naming what an event is about, even once it has gone.
    recording::HandleHistory<recording::ThingLabel> thing_labels;
    recording::HandleHistory<TrackId> holders;

    [[nodiscard]] Input body_of(Record record) const {
        return Input(Bytes(bytes).subspan(ticks[record.tick].offset + record.offset));
    }
};

namespace recording {

/// Checks all of `data.bytes`, and fills in the rest of `data`.
[[nodiscard]] Result<> index_entries(RecordingData& data, Allowance allowance);

// The bodies of records. Opening reads each once to check it, and seeking reads it again with the same code.

/// An agent just after a `become` record. These are the defaults for all that a recording leaves out.
[[nodiscard]] Recording::Moment fresh_moment(const Domain& domain);

[[nodiscard]] inline Point read_point(Input& in) { return {in.finite(), in.finite(), in.finite()}; }
/// Null if the input fails.
[[nodiscard]] const Domain* read_build_number(Input& in, std::span<const Domain> builds);
/// Applies a record of one of the kinds that replace a part of a Moment.
void read_change(RecordKind kind, Input& in, const NameTables& names, Recording::Moment& moment);
/// Replaces the waits of the moment's overlay with those of the record, which was written `since` seconds before.
void read_waits(Input& in, double since, Recording::Moment& moment);
/// Fills in the event, its Domain, its steps and, as its text, its reason. False if this library lacks its kind.
bool read_event(Input& in, const RecordingData& data, Recording::Happening& happening);

}  // namespace recording
}  // namespace ploy::detail
