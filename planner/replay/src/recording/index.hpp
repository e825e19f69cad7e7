#pragma once

#include <vector>

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"

namespace ploy::detail {

/// A recording's bytes, and where everything is in them.
struct RecordingData {
    struct Tick {
        /// Of its entry's body.
        std::size_t offset = 0;
        /// At its end, in seconds.
        double time = 0;
    };
    /// Where a record starts.
    struct Spot {
        std::uint32_t tick = 0;
        /// From the start of the tick's body.
        std::uint32_t offset = 0;
    };
    /// An agent after so many of its track's changes.
    struct Snapshot {
        std::size_t changes = 0;
        Recording::Moment moment;
    };
    struct History {
        /// Its `become` and `change` records.
        std::vector<Spot> changes;
        /// One after each `become`, and then often enough that a seek reads about as many bytes as it copies.
        std::vector<Snapshot> snapshots;
        /// Its `become` and `waits` records.
        std::vector<Spot> waits;
    };

    std::vector<std::byte> bytes;
    std::uint32_t version = 0;
    bool cut_off = true;
    std::vector<Domain> builds;
    std::vector<Tick> ticks;
    std::vector<Recording::Track> tracks;
    /// By track.
    std::vector<History> histories;
    std::vector<Spot> happenings;

    [[nodiscard]] Input input_at(Spot spot) const {
        return Input(Bytes(bytes).subspan(ticks[spot.tick].offset + spot.offset));
    }
};

namespace recording {

/// Checks all of `data.bytes`, and fills in the rest of `data`.
[[nodiscard]] Result<> index_entries(RecordingData& data, Allowance allowance);

}  // namespace recording
}  // namespace ploy::detail
