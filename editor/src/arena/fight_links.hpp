#pragma once

#include "arena/playback.hpp"
#include "session/session.hpp"

namespace ploy::editor {

class Timeline;

/// Keeps a fight and the rest of the editor in step: the selected agent with Plan and Why, the breakpoints with the
/// file, and the timeline's pins with the scene's timed events and the user's changes.
class FightLinks : public QObject {
public:
    FightLinks(Session& session, Playback& playback, Timeline& timeline);

    /// Empty where the world is not one of the file's scenes.
    void set_scene(const Path& scene, std::uint64_t seed);
    /// A hidden fight leaves Plan and Why as they are, since a recording may be using them.
    void set_shown(bool shown);

private:
    void show_moment();
    void supply_moment();
    void show_pins();

    Session& session_;
    Playback& playback_;
    Timeline& timeline_;
    Path scene_;
    std::uint64_t seed_ = 0;
    Gesture gesture_;
    bool shown_ = false;
    /// The session's moment is this fight's.
    bool supplying_ = false;
    /// What that moment was taken from.
    std::tuple<std::string, std::int64_t, std::uint64_t> supplied_;
};

/// "red: left_arm becomes broken".
[[nodiscard]] QString change_words(const Rewind::Change& change);
/// Why a change was refused, for the status line.
[[nodiscard]] QString refusal_words(const Error& error);
/// The same for one that a replay has passed over, with what it was.
[[nodiscard]] QString skipped_words(const Rewind::Change& change, const Error& error);

}  // namespace ploy::editor
