#include "recording/recording_player.hpp"

#include <algorithm>

namespace ploy::editor {
namespace {

std::size_t happenings_before(const Recording& recording, std::int64_t tick) {
    std::size_t low = 0;
    for (std::size_t high = recording.happening_count(); low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (recording.happening(middle).tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

}  // namespace

void RecordingPlayer::load(std::shared_ptr<const LoadedRecording> loaded) {
    set_playing(false);
    cancel_seek();
    loaded_ = std::move(loaded);
    tick_ = 0;
    agents_.clear();
    agents_tick_.reset();
    things_.reset();
    things_tick_.reset();
    begin(loaded_ ? loaded_->event_log : EventLog());
}

std::optional<Recording::Moment> RecordingPlayer::moment_of(const std::string& agent) const {
    return loaded_ ? loaded_->recording.moment(loaded_->track_of(agent), shown_tick()) : std::nullopt;
}

std::span<const RecordingPlayer::ShownAgent> RecordingPlayer::agents() const {
    if (!loaded_ || std::exchange(agents_tick_, shown_tick()) == shown_tick()) return agents_;
    agents_.clear();
    for (std::size_t track = 0; track < loaded_->names.size(); ++track) {
        auto moment = loaded_->recording.moment(TrackId(track), shown_tick());
        if (moment) agents_.push_back({TrackId(track), *std::move(moment)});
    }
    return agents_;
}

const Things* RecordingPlayer::things() const {
    if (loaded_ && std::exchange(things_tick_, shown_tick()) != shown_tick())
        things_ = loaded_->recording.things(shown_tick());
    return things_ ? &*things_ : nullptr;
}

double RecordingPlayer::tick_rate() const {
    // A game may have given no time steps, or absurd ones.
    const double seconds = seconds_at(length());
    return seconds > 0 ? std::clamp(static_cast<double>(length()) / seconds, 1e-3, 1e5) : 60;
}

double RecordingPlayer::seconds_at(std::int64_t ticks) const {
    return loaded_ ? loaded_->recording.time(ticks - 1) : 0;
}

std::optional<Player::AgentFacts> RecordingPlayer::facts_of(const std::string& agent) const {
    auto moment = moment_of(agent);
    if (!moment) return std::nullopt;
    return AgentFacts{moment->domain, std::move(moment->state)};
}

std::optional<sim::Breakpoints::Hit> RecordingPlayer::test(sim::Breakpoints& breakpoints) const {
    std::optional<sim::Breakpoints::Hit> first;
    // Tick 0 already shows the first tick's state. Testing it now would hide that tick's hits.
    if (tick_ == 0) return first;
    const Recording& recording = loaded_->recording;
    for (std::size_t index = happenings_before(recording, shown_tick()); index < recording.happening_count(); ++index) {
        const Recording::Happening one = recording.happening(index);
        if (first || one.tick != shown_tick()) break;
        if (one.event) first = breakpoints.test(loaded_->names[one.track.index()], *one.domain, *one.event);
    }
    for (const auto& [track, moment] : agents()) {
        auto hit = breakpoints.test(loaded_->names[track.index()], moment.domain, moment.state, moment.goal);
        if (!first) first = std::move(hit);
    }
    return first;
}

Player::PlotReader RecordingPlayer::plot_reader() const {
    return [loaded = loaded_](Plot& plot, const std::function<bool()>& wanted) {
        const TrackId track = loaded ? loaded->track_of(plot.agent()) : TrackId();
        if (!track.valid()) return;
        const std::int64_t last = loaded->recording.tracks()[track.index()].last_tick;
        std::optional<AgentFacts> held;
        std::int64_t since = 0;
        loaded->recording.replay(track, 0, last, [&](std::int64_t tick, const Recording::Moment& moment) {
            if (held && held->domain == moment.domain && held->facts == moment.state) return wanted();
            if (held) plot.put(since + 1, tick, held->domain, held->facts);
            held = AgentFacts{moment.domain, moment.state};
            since = tick;
            return wanted();
        });
        if (held) plot.put(since + 1, last + 1, held->domain, held->facts);
    };
}

}  // namespace ploy::editor
