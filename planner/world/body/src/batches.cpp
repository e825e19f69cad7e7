#include "batches.hpp"

#include <algorithm>

#include "ploy/agent/detail/zones.hpp"

namespace ploy::body {

void Batches::fill(Roster& roster) {
    for (Active& active : active_) active.actors.clear();
    for (Actor* actor : roster.pick([](const SpeciesData& species) { return !species.batches.empty(); })) {
        if (actor->physique().destroyed) continue;
        for (const Batch& batch : actor->species().data().batches) {
            auto found = std::ranges::find_if(active_, [&](const Active& active) {
                return batch.key.valid() ? active.batch.key == batch.key : active.source == &batch;
            });
            if (found == active_.end()) found = active_.insert(found, {actor->species(), &batch, batch, {}});
            std::vector<Actor*>& actors = found->actors;
            found->is_of_one_kind =
                actors.empty() || (found->is_of_one_kind && actors[0]->species() == actor->species());
            if (actors.empty() || actors.back() != actor) actors.push_back(actor);
        }
    }
    std::erase_if(active_, [](const Active& active) { return active.actors.empty(); });
    // The order in which this Stage first met them must not matter, since a snapshot does not hold it.
    const auto order = [](const Active& active) { return active.batch.key; };
    if (!std::ranges::is_sorted(active_, {}, order)) std::ranges::sort(active_, {}, order);
}

void Batches::run(Batch::Phase phase, const Setting& setting, const SchedulerOptions& options) {
    for (Active& active : active_) {
        if (active.batch.phase != phase) continue;
        const ploy::detail::Zones zones(options.profiler,
                                        phase == Batch::Phase::before_thinking ? TickPhase::sense : TickPhase::move,
                                        active.is_of_one_kind ? active.actors[0]->species().data().name : "");
        active.batch.run({active.actors, setting.world, *setting.obstacles, setting.dt, options.parallel_for});
    }
}

}  // namespace ploy::body
