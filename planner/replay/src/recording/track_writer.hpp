#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "agent_core.hpp"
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

    /// For a record that belongs to no track.
    void add(RecordKind kind) { add(kind, TrackId(track_)); }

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
    TrackWriter(TrackId track, TickWriter& tick) : tick_(tick), track_(track) {}

    void write(EntryWriter& entries, const AgentParts& agent, const Point& position);

private:
    // Each adds a record if `now` differs from what is known.
    template <class T>
    void write_value(RecordKind kind, T& known, const T& now);
    template <class T, class Now>
    void write_items(RecordKind kind, std::vector<T>& known, Now now);
    void write_plan(std::span<const ActionId> now);
    void write_facts(const State& now);
    void write_overlay(const Overlay& now);
    void write_waits(const Overlay& now, double time);
    void write_places(const Targets& now);
    void write_plan_things(std::span<const Thing> now);
    /// Both are in ascending order.
    void write_set(RecordKind kind, std::vector<Thing>& known, std::span<const Thing> now);
    void write_claims(std::span<const ThingClaim> now);
    void write_avoided(const Setbacks& now);

    void write_beside(const SideRuns& now);
    void write_still_wanted(std::span<const ThingGoal> now);
    void write_taken(std::span<const Bidding::Lost> now);
    void write_memories(std::span<const Memory> now);
    void write_beliefs(const Beliefs& now);

    void write_neighbourhood(const AgentParts& agent);
    void write_changes(const AgentParts& agent, const Point& position);
    void write_events(EntryWriter& entries, const AgentParts& agent);
    /// Adds a record whose body is a list, which the id 0 ends.
    void add_list(RecordKind kind);

    TickWriter& tick_;
    TrackId track_;
    /// Empty until the agent is first recorded. The next two members stand in for its overlay.
    std::optional<Recording::Moment> known_;
    std::vector<OverlayTerm> overlay_;
    /// Each cooling action, with the agent's time at which it will be ready.
    std::vector<std::pair<ActionId, double>> cooldowns_;
    /// The agent's time, and the checksum of its events, when it last had any.
    std::pair<double, std::uint32_t> last_events_{-1, 0};
    // Kept for their capacity.
    std::vector<Thing> toggled_;
    std::vector<ThingClaim> claims_;
    std::vector<ThingAction> avoided_;
    std::vector<Recording::Run> beside_;
    State believed_;
};

}  // namespace ploy::detail::recording
