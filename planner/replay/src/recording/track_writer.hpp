#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ploy/agent/recording.hpp"
#include "recording/entry_writer.hpp"
#include "recording/tick_writer.hpp"

namespace ploy::detail::recording {

/// Writes the records of one agent. It keeps what a reader will know, so that it writes only what has changed.
class TrackWriter {
public:
    explicit TrackWriter(TrackId track) : track_(track) {}

    void write(TickWriter& tick, EntryWriter& entries, const Agent& agent, const Point& position);

private:
    /// An `Overlay::Entry` as it is recorded.
    struct Adjustment {
        ActionId action;
        unsigned flags = 0;
        double scale = 1;
        double extra = 0;
        bool operator==(const Adjustment&) const = default;
    };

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
    std::vector<Adjustment> overlay_;
    /// Each cooling action, with the agent's time at which it will be ready.
    std::vector<std::pair<ActionId, double>> cooldowns_;
    /// The agent's time, and the checksum of its events, when it last had any.
    std::pair<double, std::uint32_t> last_events_{-1, 0};
};

}  // namespace ploy::detail::recording
