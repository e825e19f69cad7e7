#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/zones.hpp"
#include "ploy/core/detail/jobs.hpp"
#include "state.hpp"

namespace ploy::sim::detail {
namespace {

/// Search nodes a tick. It grows with the number of agents, so that thousands of agents do not wait on each other.
constexpr NodeCount least_budget = 20'000;
constexpr NodeCount budget_per_agent = 20;
/// The same for paths.
constexpr steering::Work least_path_work = 200'000;
constexpr steering::Work path_work_per_agent = 200;

void change_group(WorldState& state, body::Tag group, const model::SceneEvent& event) {
    std::optional<model::SceneEvent> for_the_rest;
    for (Character& character : state.characters) {
        if (character.group() != group) continue;
        (void)change(state, character, for_the_rest ? *for_the_rest : event, {});
        // Members' changes to a shared number add up, so only one of them makes it.
        const Domain& domain = character.actor.mind().domain();
        const auto is_shared_number = [&](const model::Assignment& one) {
            const auto fact = domain.find_fact(one.fact);
            return fact && domain[*fact].shared && std::holds_alternative<double>(one.value);
        };
        if (!for_the_rest && !character.actor.physique().destroyed && std::ranges::any_of(event.set, is_shared_number))
            std::erase_if(for_the_rest.emplace(event).set, is_shared_number);
    }
}

void run_events(WorldState& state) {
    const Content& content = *state.content;
    for (; state.next_event < content.event_order.size(); ++state.next_event) {
        const model::SceneEvent& event = content.scene.events[content.event_order[state.next_event]];
        if (event.tick > state.tick) break;
        // Loading has tried each event. One that a caller's own changes have since made impossible is passed over.
        if (const auto scenery = scenery_after(state, event, {})) set_scenery(state, *scenery);
        (void)change_things(state, event, {});
        if (const auto noise = noise_of(state, event, {}); noise && *noise) state.due_noises.push_back(**noise);
        if (event.agent.empty()) continue;
        const body::Tag group(event.agent);
        state.scratch.surroundings.publish(state);
        change_group(state, group, event);
        if (event.leave.value_or(false))
            remove_characters(state, [&](const Character& character) { return character.group() == group; });
    }
}

void restock(WorldState& state) {
    for (auto& due = state.restocks; !due.empty() && due.front().first <= state.tick; due.pop_back()) {
        std::ranges::pop_heap(due, std::greater());
        if (const auto [tick, index] = due.back(); state.items[index].back_at == tick) show_item(state, index);
    }
}

void land_hits(WorldState& state, const ParallelFor& parallel_for) {
    const auto hit = [&](const body::AttackResolver::Shot& shot, Handle victim, Vec direction) {
        Character& character = *state.character(victim);
        const auto wound = character.actor.hurt(shot.attack.payload, direction, shot.owner);
        if (!wound) return;
        state.scratch.surroundings.note_hull(state.handles[victim.index].index, character.actor.physique().hull);
        const std::string& slot = character.actor.mind().domain()[wound->slot].name;
        state.report(Incident::Kind::hit, character, slot, wound->amount, shot.owner.handle);
    };
    state.attacks.advance(
        {state.scratch.surroundings, state.scratch.surroundings.widest(), state.dt(), hit, parallel_for});
}

void take_item(WorldState& state, const Character& taker) {
    const auto place = state.index_in(Location::List::items, taker.actor.physique().taken);
    if (!place) return;
    Item& item = state.items[*place];
    const body::Heap& heap = state.scenery->heaps[item.heap];
    if (!heap.pickup) return;
    hide_item(state, item);
    if (heap.respawn) {
        item.back_at = state.tick + std::llround(*heap.respawn * state.content->tick_rate);
        state.restocks.emplace_back(*item.back_at, *place);
        std::ranges::push_heap(state.restocks, std::greater());
    }
    state.report(Incident::Kind::pickup, taker, heap.tag);
}

/// Takes from an agent what its step gave.
void collect_results(WorldState& state, Character& character) {
    body::Physique& self = character.actor.physique();
    for (const body::Attack& attack : self.attacks) state.attacks.add({attack, self, character.team});
    if (self.taken.valid()) take_item(state, character);
    for (const std::string_view name : self.aftermath->worn_off)
        state.report(Incident::Kind::effect_over, character, name);
    for (const std::string_view name : self.phases_begun) state.report(Incident::Kind::phase, character, name);
    for (const body::Healed& healed : self.aftermath->healed) {
        const std::string& slot = character.actor.mind().domain()[healed.slot].name;
        state.report(Incident::Kind::heal, character, slot, healed.amount, healed.healer);
    }
    for (body::Effect& effect : self.effects) {
        if (effect.begun > 0)
            state.report(Incident::Kind::effect, character, effect.name, std::exchange(effect.begun, 0));
    }
    if (self.destroyed && !std::exchange(character.destruction_reported, true)) {
        state.any_destroyed = true;
        state.any_to_vanish = state.any_to_vanish || self.vanishes;
        --state.teams[character.team].living;
        state.report(Incident::Kind::destroyed, character, {}, 0,
                     self.since_hit <= state.dt() ? self.attacker : Handle());
    }
}

void refresh_parts(WorldState& state, const ParallelFor& parallel_for) {
    constexpr std::size_t least_per_job = 256;
    const std::size_t count = state.any_parts ? state.characters.size() : 0;
    ploy::detail::share_out(parallel_for, ploy::detail::job_count(parallel_for, count, least_per_job), count,
                            [&](std::size_t /*job*/, std::size_t first, std::size_t end) {
                                for (Character& character : std::span(state.characters).subspan(first, end - first)) {
                                    if (!character.parts.empty()) character.refresh_parts();
                                }
                            });
}

/// All that happens to the scene before its agents sense it.
void open_tick(WorldState& state) {
    if (std::exchange(state.any_to_vanish, false)) {
        remove_characters(state, [](const Character& character) {
            return character.destruction_reported && character.actor.physique().vanishes;
        });
    }
    add_due_things(state);
    add_due_spawns(state);
    run_events(state);
    swing_doors(state);
    restock(state);
    std::vector<body::Actor*>& actors = state.scratch.actors;
    if (actors.size() == state.characters.size() && (actors.empty() || actors[0] == &state.characters[0].actor)) return;
    actors.clear();
    for (Character& character : state.characters) actors.push_back(&character.actor);
}

/// Newcomers get their hulls as they are placed, and others sense those from the first tick.
void place_newcomers(WorldState& state) {
    for (std::size_t i = state.characters.size(); i-- > 0;) {
        body::Actor& actor = state.characters[i].actor;
        if (actor.stage_state().placed) return;
        body::Stage::place(actor, state.scratch.surroundings, state.dt());
        state.scratch.surroundings.note_hull(i, actor.physique().hull);
    }
}

Result<> step_actors(WorldState& state, const ParallelFor& parallel_for, Profiler* profiler) {
    body::Stage& stage = state.scratch.stage;
    stage.level_of_detail() = state.level_of_detail;
    stage.path_work_per_tick() = std::max(least_path_work, path_work_per_agent * state.characters.size());
    SchedulerOptions& options = stage.options();
    options.nodes_per_tick = std::max(least_budget, budget_per_agent * state.characters.size());
    options.parallel_for = parallel_for ? ParallelFor(std::cref(parallel_for)) : ParallelFor();
    options.profiler = profiler;
    Result<> stepped = stage.step(state.scratch.actors, state.scratch.surroundings, state.dt(), &state.things);
    options.parallel_for = {};
    options.profiler = nullptr;
    return stepped;
}

}  // namespace

Result<> step(WorldState& state, const ParallelFor& parallel_for, Profiler* profiler) {
    ploy::detail::Zones zones(profiler, TickPhase::scene);
    open_tick(state);
    StepMemory& scratch = state.scratch;
    scratch.surroundings.publish(state, parallel_for);
    place_newcomers(state);
    // Hits land before anyone decides, so a part that breaks is planned round in the same tick.
    zones.enter(TickPhase::hits);
    land_hits(state, parallel_for);
    state.noises.swap(state.due_noises);
    state.due_noises.clear();
    if (!state.noises.empty()) {
        zones.enter(TickPhase::sense);
        scratch.stage.make_noises(scratch.actors, scratch.surroundings, state.noises);
    }
    zones.leave();

    Result<> stepped = step_actors(state, parallel_for, profiler);

    zones.enter(TickPhase::scene);
    for (const std::size_t index : scratch.stage.eventful()) collect_results(state, state.characters[index]);
    refresh_parts(state, parallel_for);
    state.incidents.swap(state.pending);
    state.pending.clear();
    ++state.tick;
    return stepped;
}

}  // namespace ploy::sim::detail
