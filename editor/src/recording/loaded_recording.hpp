#pragma once

#include <array>
#include <functional>
#include <map>

#include "ploy/agent/recording.hpp"
#include "timeline/event_log.hpp"

namespace ploy::editor {

/// A recording, with all that the views need worked out in advance. It never changes.
struct LoadedRecording {
    QString path;
    Recording recording;
    /// By track, and unique, which a game's own names need not be.
    std::vector<std::string> names;
    std::map<std::string, TrackId, std::less<>> tracks;
    /// By track, for `series_colour`.
    std::vector<std::size_t> teams;
    EventLog event_log;
    /// The corners of the box that holds every position.
    Point least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Point most{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    /// Of the agent that was recorded first, if there is one.
    std::optional<Domain> first_domain;

    /// Invalid for an unknown name.
    [[nodiscard]] TrackId track_of(std::string_view name) const;
    [[nodiscard]] double extent(std::size_t axis) const { return std::max(0.0, most[axis] - least[axis]); }
    /// False for a game that never said where its agents are.
    [[nodiscard]] bool has_places() const { return extent(0) + extent(1) + extent(2) > 0; }
};

/// Judges by the file's name or its first bytes.
[[nodiscard]] bool is_recording(const QString& path);
/// Slow for a long recording. Once `wanted` returns false it stops early, with an incomplete result.
[[nodiscard]] Result<std::shared_ptr<const LoadedRecording>> load_recording(const QString& path,
                                                                            const std::function<bool()>& wanted);

}  // namespace ploy::editor
