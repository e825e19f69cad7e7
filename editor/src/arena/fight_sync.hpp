#pragma once

#include "arena/playback.hpp"
#include "session/session.hpp"

namespace ploy::editor {

class Timeline;

/// Keeps a fight and the rest of the editor in step: the selected agent with Plan and Why, the breakpoints with the
/// file, and the timeline's pins with the scene's timed events and the user's changes.
class FightSync : public QObject {
public:
    FightSync(Session& session, Playback& playback, Timeline& timeline);

    /// Empty where the world is not one of the file's scenes.
    void set_scene(const Path& scene, std::uint64_t seed);
    /// A hidden fight leaves Plan and Why as they are, since a recording may be using them.
    void set_shown(bool shown);

private:
    void show_snapshot();
    void publish_snapshot();
    void show_pins();

    Session& session_;
    Playback& playback_;
    Timeline& timeline_;
    Path scene_;
    std::uint64_t seed_ = 0;
    Gesture gesture_;
    bool shown_ = false;
    /// The session's snapshot came from this fight.
    bool publishing_ = false;
    /// The agent's name, the tick and the hash of the agent and the things when that snapshot was taken.
    std::tuple<std::string, std::int64_t, std::uint64_t> published_;
};

/// "red: left_arm becomes broken".
[[nodiscard]] QString change_text(const Rewind::Change& change);
/// Why a change was refused, for the status line.
[[nodiscard]] QString refusal_text(const Error& error);
/// The same for a change that a replay has skipped, with a description of the change.
[[nodiscard]] QString skipped_text(const Rewind::Change& change, const Error& error);

}  // namespace ploy::editor
