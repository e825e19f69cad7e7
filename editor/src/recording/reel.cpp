#include "recording/reel.hpp"

#include <QFileInfo>

namespace ploy::editor {
namespace {

/// A workstation can spare more than the library assumes.
constexpr std::size_t reel_allowance = std::size_t{1} << 30U;
constexpr std::size_t reel_entries = 4'000'000;

void name_tracks(Reel& reel) {
    std::map<std::string_view, std::size_t> teams;
    std::map<std::string, int> uses;
    for (const Recording::Track& track : reel.recording.tracks()) {
        const std::string given = track.name.empty() ? "unnamed" : track.name;
        std::string name = given;
        while (!reel.tracks.try_emplace(name, reel.names.size()).second) {
            name = given + " (" + std::to_string(++uses[given] + 1) + ')';
        }
        reel.teams.push_back(teams.try_emplace(track.team, teams.size()).first->second);
        reel.chronicle.add_lane(name, reel.teams.back());
        reel.names.push_back(std::move(name));
    }
}

/// Lanes are made in the order of tracks, for as long as there is room.
LaneId lane_of_track(const Reel& reel, TrackId track) {
    return track.index() < reel.chronicle.lanes().size() ? LaneId(track.index()) : LaneId();
}

void survey_track(Reel& reel, TrackId track, const std::function<bool()>& wanted) {
    std::string_view goal;
    reel.recording.replay(track, 0, reel.recording.ticks(), [&](std::int64_t tick, const Recording::Moment& moment) {
        if (!reel.first_domain) reel.first_domain = moment.domain;
        for (std::size_t axis = 0; axis < moment.position.size(); ++axis) {
            reel.least[axis] = std::min(reel.least[axis], moment.position[axis]);
            reel.most[axis] = std::max(reel.most[axis], moment.position[axis]);
        }
        const std::string_view now = moment.goal.valid() ? moment.domain[moment.goal].name : std::string_view();
        if (std::exchange(goal, now) != now) reel.chronicle.set_goal(lane_of_track(reel, track), tick, now);
        return wanted();
    });
}

void list_happenings(Reel& reel, const std::function<bool()>& wanted) {
    for (std::size_t index = 0; index < reel.recording.happening_count() && wanted(); ++index) {
        const Recording::Happening one = reel.recording.happening(index);
        const LaneId lane = lane_of_track(reel, one.track);
        if (one.event) {
            reel.chronicle.add(lane, one.tick, *one.domain, *one.event, one.text);
        } else {
            reel.chronicle.add(lane, one.tick, Beat::note, one.text);
        }
    }
    for (std::size_t index = 0; index < reel.names.size(); ++index) {
        const std::int64_t gone = reel.recording.tracks()[index].last_tick + 1;
        if (gone >= reel.recording.ticks()) continue;
        reel.chronicle.add(lane_of_track(reel, TrackId(index)), gone, Beat::gone, "is gone");
        reel.chronicle.set_goal(lane_of_track(reel, TrackId(index)), gone, {});
    }
}

}  // namespace

TrackId Reel::track_of(std::string_view name) const {
    const auto found = tracks.find(name);
    return found == tracks.end() ? TrackId() : found->second;
}

bool is_recording(const QString& path) {
    return path.endsWith(".ployrec", Qt::CaseInsensitive) || Recording::recognises(path.toStdU16String());
}

Result<std::shared_ptr<const Reel>> read_reel(const QString& path, const std::function<bool()>& wanted) {
    Result<Recording> recording = Recording::open_file(path.toStdU16String(), reel_allowance);
    if (!recording) return recording.error();
    const auto reel = std::make_shared<Reel>(Reel{.path = QFileInfo(path).absoluteFilePath(),
                                                  .recording = *std::move(recording),
                                                  .chronicle = Chronicle(reel_entries)});
    name_tracks(*reel);
    for (std::size_t track = 0; track < reel->names.size(); ++track) survey_track(*reel, TrackId(track), wanted);
    list_happenings(*reel, wanted);
    reel->chronicle.set_end(reel->recording.ticks());
    return std::shared_ptr<const Reel>(reel);
}

}  // namespace ploy::editor
