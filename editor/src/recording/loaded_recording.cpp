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

void include_in_bounds(LoadedRecording& loaded, const Point& position) {
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
        loaded.least[axis] = std::min(loaded.least[axis], position[axis]);
        loaded.most[axis] = std::max(loaded.most[axis], position[axis]);
    }
}

/// Reading a tick's things takes long, and names seldom change, so it keeps those that it last read.
class RecordedNames {
public:
    explicit RecordedNames(const Recording& recording) : recording_(recording) {}

    /// Things among which this one has its name, or null.
    const Things* naming(Thing thing, std::int64_t tick) {
        if (thing == Thing::none) return nullptr;
        if (!(things_ && things_->contains(thing)) && std::exchange(tick_, tick) != tick)
            things_ = recording_.things(tick);
        return things_ ? &*things_ : nullptr;
    }

private:
    const Recording& recording_;
    std::optional<Things> things_;
    std::optional<std::int64_t> tick_;
};

void read_goals_and_bounds(LoadedRecording& loaded, TrackId track, RecordedNames& names,
                           const std::function<bool()>& wanted) {
    std::pair<std::string_view, Thing> goal{{}, Thing::none};
    loaded.recording.replay(
        track, 0, loaded.recording.ticks(), [&](std::int64_t tick, const Recording::Moment& moment) {
            if (!loaded.first_domain) loaded.first_domain = moment.domain;
            include_in_bounds(loaded, moment.position);
            const std::pair<std::string_view, Thing> now(moment.domain[moment.goal].name, moment.goal_thing);
            if (std::exchange(goal, now) != now) {
                loaded.event_log.set_goal(lane_of_track(loaded, track), tick,
                                          name_of(moment.domain, names.naming(moment.goal_thing, tick),
                                                  ThingGoal{moment.goal, moment.goal_thing}));
            }
            return wanted();
        });
}

void include_things_in_bounds(LoadedRecording& loaded) {
    for (const std::int64_t tick : {std::int64_t{0}, loaded.recording.ticks() - 1}) {
        const std::optional<Things> things = loaded.recording.things(tick);
        if (!things) continue;
        for (const Thing thing : things->all()) include_in_bounds(loaded, things->position(thing).value_or(Point{}));
    }
}

void list_happenings(LoadedRecording& loaded, RecordedNames& names, const std::function<bool()>& wanted) {
    for (std::size_t index = 0; index < loaded.recording.happening_count() && wanted(); ++index) {
        const Recording::Happening one = loaded.recording.happening(index);
        const LaneId lane = lane_of_track(loaded, one.track);
        if (one.event) {
            loaded.event_log.add(lane, one.tick, *one.domain, *one.event, one.text,
                                 names.naming(one.event->thing, one.tick));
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
    RecordedNames names(loaded->recording);
    include_things_in_bounds(*loaded);
    for (std::size_t track = 0; track < loaded->names.size(); ++track)
        read_goals_and_bounds(*loaded, TrackId(track), names, wanted);
    list_happenings(*loaded, names, wanted);
    loaded->event_log.set_end(loaded->recording.ticks());
    return std::shared_ptr<const LoadedRecording>(loaded);
}

}  // namespace ploy::editor
