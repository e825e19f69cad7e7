#include <algorithm>
#include <cmath>

#include "state.hpp"

namespace ploy::sim::detail {
namespace {

/// Search nodes a tick. It grows with the cast, so that thousands of agents do not wait on each other.
constexpr NodeCount least_budget = 20'000;
constexpr NodeCount budget_per_agent = 20;
/// The same for paths.
constexpr steering::Work least_path_work = 200'000;
constexpr steering::Work path_work_per_agent = 200;

void run_spawns(WorldState& state) {
    const Content& content = *state.content;
    for (; state.next_spawn < content.spawn_order.size(); ++state.next_spawn) {
        const model::Spawn& spawn = content.scene.spawns[content.spawn_order[state.next_spawn]];
        if (spawn.tick.value_or(0) > state.tick) break;
        (void)add_spawn(state, spawn, {});
    }
}

void run_events(WorldState& state) {
    const Content& content = *state.content;
    for (; state.next_event < content.event_order.size(); ++state.next_event) {
        const model::SceneEvent& event = content.scene.events[content.event_order[state.next_event]];
        if (event.tick > state.tick) break;
        const body::Tag group(event.agent);
        state.scratch.field.publish(state);
        // Loading has tried each event. One that a caller's own changes have since made impossible is passed over.
        for (Resident& resident : state.residents) {
            if (resident.group == group) (void)change(state, resident, event, {});
        }
        if (event.leave.value_or(false))
            remove_residents(state, [&](const Resident& resident) { return resident.group == group; });
    }
}

void restock(WorldState& state) {
    for (std::size_t i = 0; i < state.items.size(); ++i) {
        Item& item = state.items[i];
        if (!item.back_at || *item.back_at > state.tick) continue;
        item.presence.handle = state.roll.open(Roll::Kind::item, i);
        item.back_at.reset();
    }
}

void take_item(WorldState& state, const Resident& taker) {
    const auto place = state.roll.place_of(taker.actor.physique().taken, Roll::Kind::item);
    if (!place) return;
    Item& item = state.items[*place];
    const body::PickupSpawner& heap = state.content->scenery.spawners[item.heap];
    if (!heap.pickup) return;
    state.roll.close(std::exchange(item.presence.handle, {}));
    if (heap.respawn) item.back_at = state.tick + std::llround(*heap.respawn * state.content->tick_rate);
    state.report(Incident::Kind::pickup, taker, heap.tag);
}

/// Takes from an agent what its step gave.
void harvest(WorldState& state, Resident& resident) {
    body::Physique& self = resident.actor.physique();
    for (const body::Attack& attack : self.attacks) state.shots.push_back({attack, self, resident.team});
    if (self.taken.valid()) take_item(state, resident);
    for (const std::string_view name : self.worn_off) state.report(Incident::Kind::effect_over, resident, name);
    for (const std::string_view name : self.phases_begun) state.report(Incident::Kind::phase, resident, name);
    for (body::Effect& effect : self.effects) {
        if (effect.begun > 0)
            state.report(Incident::Kind::effect, resident, effect.name, std::exchange(effect.begun, 0));
    }
    if (self.destroyed && !std::exchange(resident.mourned, true)) {
        state.bloodshed = true;
        --state.teams[resident.team].living;
        state.report(Incident::Kind::destroyed, resident, {}, 0,
                     self.since_hit <= state.dt() ? self.attacker : Handle());
    }
    if (!resident.parts.empty()) resident.refresh_parts();
}

}  // namespace

void step(WorldState& state, const ParallelFor& parallel_for) {
    if (state.bloodshed) {
        remove_residents(
            state, [](const Resident& resident) { return resident.mourned && resident.actor.physique().vanishes; });
    }
    run_spawns(state);
    run_events(state);
    restock(state);

    Scratch& scratch = state.scratch;
    scratch.field.publish(state);
    // Hits land before anyone decides, so a part that breaks is planned round in the same tick.
    resolve_shots(state);

    scratch.actors.clear();
    for (Resident& resident : state.residents) scratch.actors.push_back(&resident.actor);
    SchedulerOptions& options = scratch.stage.options();
    options.nodes_per_tick = std::max(least_budget, budget_per_agent * state.residents.size());
    scratch.stage.path_work_per_tick() = std::max(least_path_work, path_work_per_agent * state.residents.size());
    options.parallel_for = parallel_for ? ParallelFor(std::cref(parallel_for)) : ParallelFor();
    scratch.stage.step(scratch.actors, scratch.field, state.dt());
    options.parallel_for = {};

    for (Resident& resident : state.residents) harvest(state, resident);
    state.incidents.swap(state.pending);
    state.pending.clear();
    ++state.tick;
}

}  // namespace ploy::sim::detail
