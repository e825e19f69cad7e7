#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "ploy/agent/agent.hpp"

namespace ploy {

/// One agent in one recording. Tracks count from 0, and none is used twice.
using TrackId = Id<struct TrackTag>;

/// Writes what agents know and decide, tick by tick, for the editor or a `Recording` to open. Their behaviour is
/// written too, so the result needs no Ploy file. Only changes are written, and a steady tick does not allocate.
///
/// It is for one thread at a time. A refused call changes nothing. After a write has failed, every call gives that
/// error, and what was written before it still opens.
class Recorder {
public:
    /// Takes the recording's next bytes, which are valid during the call. It must not call the Recorder.
    using Sink = std::function<Result<>(std::span<const std::byte>)>;

    /// Replaces the file, whose name should end in `.ployrec`. Each tick is flushed, so a crash loses only the last.
    [[nodiscard]] static Result<Recorder> to_file(const std::filesystem::path& path);
    explicit Recorder(Sink sink);
    /// A Recorder that was moved from can only be assigned to or destroyed.
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    /// Finishes the recording, so whatever the sink writes to must still be there.
    ~Recorder();

    /// Starts a track in this tick. The name and the team are only shown.
    [[nodiscard]] Result<TrackId> add(std::string_view name, std::string_view team = {});
    /// Ends a track after this tick.
    Result<> remove(TrackId track);

    /// Call it after each of the agent's ticks. An agent that is not recorded in a tick stays as it was.
    Result<> record(TrackId track, const Agent& agent);
    /// The same, for an agent whose `position()` is not where it should be shown.
    Result<> record(TrackId track, const Agent& agent, Point position);
    /// Call it once a tick, after the agents have acted, to record the things that they work among. It takes time in
    /// proportion to what has changed, which includes all of them after a reload or a restore. Distances are not
    /// recorded.
    Result<> record(const Things& things);
    /// Adds the game's own line to the track's events, worded to follow its name: "is hit by the player".
    Result<> note(TrackId track, std::string_view text);

    /// Writes out the tick, which lasted `dt` seconds, and begins the next.
    Result<> end_tick(double dt);
    /// Marks the recording as whole, and lets go of the file or the sink. A tick that was begun is ended first.
    Result<> finish();

private:
    struct Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace ploy
