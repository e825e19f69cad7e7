#include "simulate_record.hpp"

namespace ploy::cli {

Result<> WorldRecorder::record(const World& world) {
    for (std::size_t index = 0; index < world.agent_count(); ++index) {
        const sim::AgentView agent = world.agent_at(index);
        if (tracks_.contains(agent.handle)) continue;
        const Result<TrackId> track = recorder_.add(agent.name, agent.team);
        if (!track) return track.error();
        tracks_.emplace(agent.handle, *track);
    }
    note_incidents(world, true);
    for (std::size_t index = 0; index < world.agent_count(); ++index) {
        const sim::AgentView agent = world.agent_at(index);
        const Point position{agent.position.x, agent.position.y, agent.position.z};
        if (Result<> kept = recorder_.record(tracks_.at(agent.handle), *agent.mind, position); !kept) return kept;
    }
    if (Result<> kept = recorder_.record(world.things()); !kept) return kept;
    note_incidents(world, false);
    for (const sim::Incident& incident : world.incidents()) {
        if (incident.kind != sim::Incident::Kind::leave) continue;
        if (const auto gone = tracks_.extract(incident.agent)) recorder_.remove(gone.mapped());
    }
    return recorder_.end_tick(1 / world.tick_rate());
}

void WorldRecorder::note_incidents(const World& world, bool early) {
    for (const sim::Incident& incident : world.incidents()) {
        const auto track = tracks_.find(incident.agent);
        if (incident.precedes_decisions() == early && track != tracks_.end()) {
            recorder_.note(track->second, sim::describe(incident));
        }
    }
}

}  // namespace ploy::cli
