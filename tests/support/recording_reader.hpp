#pragma once

#include <algorithm>
#include <cmath>

#include "ploy/agent/recording.hpp"

namespace ploy::test {

/// Whether everything in the moment is something that its Domain could have.
inline bool is_sound(const Recording::Moment& moment) {
    const Domain& domain = moment.domain;
    const auto known = [&](ActionId action) { return action.index() < domain.actions().size(); };
    for (std::size_t index = 0; index < domain.facts().size(); ++index) {
        const FactInfo& fact = domain.facts()[index];
        const double value = domain.get(moment.state, FactId(index));
        if (fact.writable() && (value < fact.min || value > fact.max || std::isnan(value))) return false;
    }
    return std::ranges::all_of(moment.plan, known) && std::ranges::all_of(moment.ruled, known) &&
           std::ranges::all_of(moment.overlay.entries(), known, &Overlay::Entry::action) &&
           (moment.plan_things.empty() || moment.plan_things.size() == moment.plan.size()) &&
           (!moment.action.valid() || known(moment.action)) &&
           (!moment.goal.valid() || moment.goal.index() < domain.goals().size());
}

/// Reads all of a recording as an editor would, and says whether it keeps its promises.
inline bool reads_soundly(const Recording& recording) {
    bool sound = true;
    for (std::size_t index = 0; index < recording.tracks().size(); ++index) {
        recording.replay(TrackId(index), 0, recording.ticks(), [&](std::int64_t tick, const Recording::Moment& moment) {
            const auto sought = recording.moment(TrackId(index), tick);
            sound = sound && is_sound(moment) && sought && sought->state == moment.state && sought->plan == moment.plan;
            return sound;
        });
    }
    for (std::size_t index = 0; index < recording.happening_count(); ++index) {
        const Recording::Happening happening = recording.happening(index);
        sound = sound && happening.track.index() < recording.tracks().size() && happening.tick < recording.ticks();
    }
    if (const auto things = recording.things(recording.ticks() - 1))
        sound = sound && things->all().size() == things->size();
    return sound && std::isfinite(recording.time(recording.ticks()));
}

}  // namespace ploy::test
