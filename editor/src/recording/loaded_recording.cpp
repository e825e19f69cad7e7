#include "recording/loaded_recording.hpp"

#include <QFileInfo>

namespace ploy::editor {
namespace {

/// In bytes. The editor can spare more memory than the library's default.
constexpr std::size_t recording_allowance = std::size_t{1} << 30U;
constexpr std::size_t recording_entries = 4'000'000;

void name_tracks(LoadedRecording& loaded) {
    std::map<std::string_view, std::size_t> teams;
    std::map<std::string, int> uses;
    for (const Recording::Track& track : loaded.recording.tracks()) {
        const std::string given = track.name.empty() ? "unnamed" : track.name;
        std::string name = given;
        while (!loaded.tracks.try_emplace(name, loaded.names.size()).second) {
            name = given + " (" + std::to_string(++uses[given] + 1) + ')';
        }
        loaded.teams.push_back(teams.try_emplace(track.team, teams.size()).first->second);
        loaded.event_log.add_lane(name, loaded.teams.back());
        loaded.names.push_back(std::move(name));
    }
}

/// Lanes are made in the order of tracks, for as long as there is room.
LaneId lane_of_track(const LoadedRecording& loaded, TrackId track) {
    return track.index() < loaded.event_log.lanes().size() ? LaneId(track.index()) : LaneId();
}

void read_goals_and_bounds(LoadedRecording& loaded, TrackId track, const std::function<bool()>& wanted) {
    std::string_view goal;
    loaded.recording.replay(
        track, 0, loaded.recording.ticks(), [&](std::int64_t tick, const Recording::Moment& moment) {
            if (!loaded.first_domain) loaded.first_domain = moment.domain;
            for (std::size_t axis = 0; axis < moment.position.size(); ++axis) {
                loaded.least[axis] = std::min(loaded.least[axis], moment.position[axis]);
                loaded.most[axis] = std::max(loaded.most[axis], moment.position[axis]);
            }
            const std::string_view now = moment.goal.valid() ? moment.domain[moment.goal].name : std::string_view();
            if (std::exchange(goal, now) != now) loaded.event_log.set_goal(lane_of_track(loaded, track), tick, now);
            return wanted();
        });
}

void list_happenings(LoadedRecording& loaded, const std::function<bool()>& wanted) {
    for (std::size_t index = 0; index < loaded.recording.happening_count() && wanted(); ++index) {
        const Recording::Happening one = loaded.recording.happening(index);
        const LaneId lane = lane_of_track(loaded, one.track);
        if (one.event) {
            loaded.event_log.add(lane, one.tick, *one.domain, *one.event, one.text);
        } else {
            loaded.event_log.add(lane, one.tick, EntryKind::note, one.text);
        }
    }
    for (std::size_t index = 0; index < loaded.names.size(); ++index) {
        const std::int64_t gone = loaded.recording.tracks()[index].last_tick + 1;
        if (gone >= loaded.recording.ticks()) continue;
        loaded.event_log.add(lane_of_track(loaded, TrackId(index)), gone, EntryKind::gone, "is gone");
        loaded.event_log.set_goal(lane_of_track(loaded, TrackId(index)), gone, {});
    }
}

}  // namespace

TrackId LoadedRecording::track_of(std::string_view name) const {
    const auto found = tracks.find(name);
    return found == tracks.end() ? TrackId() : found->second;
}

bool is_recording(const QString& path) {
    return path.endsWith(".ployrec", Qt::CaseInsensitive) || Recording::recognises(path.toStdU16String());
}

Result<std::shared_ptr<const LoadedRecording>> load_recording(const QString& path,
                                                              const std::function<bool()>& wanted) {
    Result<Recording> recording = Recording::open_file(path.toStdU16String(), recording_allowance);
    if (!recording) return recording.error();
    const auto loaded = std::make_shared<LoadedRecording>(LoadedRecording{.path = QFileInfo(path).absoluteFilePath(),
                                                                          .recording = *std::move(recording),
                                                                          .event_log = EventLog(recording_entries)});
    name_tracks(*loaded);
    for (std::size_t track = 0; track < loaded->names.size(); ++track)
        read_goals_and_bounds(*loaded, TrackId(track), wanted);
    list_happenings(*loaded, wanted);
    loaded->event_log.set_end(loaded->recording.ticks());
    return std::shared_ptr<const LoadedRecording>(loaded);
}

}  // namespace ploy::editor
