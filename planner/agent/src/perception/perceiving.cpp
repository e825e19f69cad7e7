#include "perception/perceiving.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "teams/fact_board.hpp"

namespace ploy::detail {
namespace {

/// Keeps sums of them finite.
constexpr double strongest_sign = 1e15;

void advance_memories(AgentParts& agent, double dt) {
    const PerceptionSetup& setup = agent.analysis().perception;
    const StateView state = agent.facts.state();
    dt += std::exchange(agent.perceiver->seconds_rested, 0);
    if (agent.perceiver->memories.all().empty()) return;
    agent.perceiver->memories.advance(dt, setup.decay.size_in(state), setup.memory.size_in(state), reporter_of(agent));
}

void tag_with_types(AgentCore& agent) {
    const Things* things = agent.things();
    Memories& memories = agent.perceiver->memories;
    for (const Memory& memory : memories.all()) {
        if (const ThingRecord* record = things ? things->data().find(memory.subject.thing) : nullptr)
            memories.add_tag(memory, agent.analysis().perception.type_labels[record->type.index()]);
    }
}

void write_sensed_fact(AgentCore& agent, const MemorySense& sense) {
    const FactInfo& info = agent.domain()[sense.fact];
    const StateView state = agent.facts.state();
    const double measured = sense.measure(agent.perceiver->memories.all());
    const double value = sense.round(info, measured, state);
    const double held = info.shared ? own_reading(agent, sense.fact) : agent.domain().get(state, sense.fact);
    if (value == held) return;
    // At first the fact holds only its `initial`, which there is no reason to cling to.
    if (sense.margin > 0 && measured != 0 && agent.time > 0) {
        const double low = sense.round(info, std::max(measured - sense.margin, 0.0), state);
        const double high = sense.round(info, measured + sense.margin, state);
        if (held >= std::min(low, high) && held <= std::max(low, high)) return;
    }
    agent.owner->set(sense.fact, value);
}

/// From 0 up to 1.
double next_fraction(Hasher& hasher) {
    constexpr double per_step = 0x1p-53;
    hasher.word(1);
    hasher.word(2);
    return static_cast<double>(hasher.value() >> 11U) * per_step;
}

/// A point in the outer part of the disc, from which the way to its centre is not much longer than the straight line.
Point choose_spot(AgentCore& agent, const Point& centre, double spread) {
    constexpr int most_tries = 24;
    constexpr double least_share = 0.4;
    constexpr double longest_detour = 1.5;
    const Point& own = agent.targets->position();
    // Games differ in which axis is up, and the ground is where the agent and the place lie most level.
    const std::size_t across = std::abs(own[1] - centre[1]) < std::abs(own[2] - centre[2]) ? 2 : 1;
    const Distances* ways =
        agent.targets->distances || !agent.frame->things ? agent.targets->distances : &agent.frame->things->distances();
    const bool is_walled_in = ways && std::isinf(ways->between(own, centre));
    // Its own position tells apart agents that search round one place.
    Hasher hasher;
    hasher.word(++agent.perceiver->spots_chosen);
    for (const double coordinate : own) hasher.number(coordinate);
    for (int i = 0; i < most_tries; ++i) {
        Point spot = centre;
        spot[0] += (2 * next_fraction(hasher) - 1) * spread;
        spot[across] += (2 * next_fraction(hasher) - 1) * spread;
        const double gap = straight_distance(centre, spot);
        if (gap < least_share * spread || gap > spread || straight_distance(own, spot) < least_share * spread) continue;
        if (!ways) return spot;
        if (is_walled_in ? !std::isinf(ways->between(own, spot)) : ways->between(centre, spot) <= longest_detour * gap)
            return spot;
    }
    return centre;
}

bool is_acting_at(const AgentCore& agent, TargetId id) {
    for (std::size_t index = 0; index < agent.owner->running_count(); ++index) {
        if (agent.domain()[agent.owner->running(index).action()].target == id) return true;
    }
    return false;
}

}  // namespace

static void serialize(Archive& archive, Perceiver::Spot& spot) {
    archive("target", spot.target);
    archive("centre", spot.centre);
    archive("position", spot.position);
    archive("is_used", spot.is_used);
}

void Perceiver::fields(Archive& archive) {
    memories.fields(archive);
    archive("spots", spots);
    archive("spots_chosen", spots_chosen);
    archive("beliefs_seen", beliefs_seen);
    archive("places_seen", places_seen);
    if (archive.reading() || seconds_rested > 0) archive.amount("seconds_rested", seconds_rested);
    if (archive.reading())
        std::erase_if(spots, [](const Spot& spot) { return !spot.target.valid() || !check_position(spot.position); });
}

void take_sign(AgentParts& agent, Stimulus stimulus) {
    if (stimulus.how == Sign::seen) stimulus.strength *= agent.analysis().perception.sight.size_in(agent.facts.state());
    stimulus.strength = std::min(stimulus.strength, strongest_sign);
    if (stimulus.strength > 0 && agent.controls.active()) agent.perceiver->memories.sense(stimulus, reporter_of(agent));
}

void take_word(AgentParts& agent, std::span<const Memory> told) {
    if (!agent.controls.active()) return;
    const double span = agent.analysis().perception.memory.size_in(agent.facts.state());
    for (const Memory& memory : told) {
        if (memory.subject.thing != agent.thing || agent.thing == Thing::none)
            agent.perceiver->memories.learn(memory, span, reporter_of(agent));
    }
}

void take_in_signs(Agent& agent, double dt) {
    AgentCore& core = *agent.core();
    if (!core.perceiver) return;
    advance_memories(core, dt);
    core.perceiver->has_taken_in = true;
}

void update_memory(AgentCore& agent) {
    Perceiver& perceiver = *agent.perceiver;
    perceiver.noises.clear();
    perceiver.telling.reset();
    if (agent.rests() && !perceiver.has_taken_in) {
        perceiver.seconds_rested += agent.frame->dt;
        return;
    }
    if (!std::exchange(perceiver.has_taken_in, false)) advance_memories(agent, agent.frame->dt);
    if (!agent.analysis().perception.remembers) return;
    tag_with_types(agent);
    for (const MemorySense& sense : agent.analysis().perception.senses) write_sensed_fact(agent, sense);
    if (!agent.analysis().perception.types.empty()) update_beliefs(agent);
}

std::optional<Target> recall_target(AgentCore& agent, TargetId id) {
    const PerceptionSetup& setup = agent.analysis().perception;
    if (!setup.remembers || !setup.targets[id.index()]) return std::nullopt;
    const MemoryTarget& target = *setup.targets[id.index()];
    const Memory* memory = agent.perceiver->memories.latest(target.filter);
    if (!memory) return Target::missing();
    const double spread = target.spread.size_in(agent.facts.state());
    if (spread == 0) return Target::at(memory->position);

    std::pmr::vector<Perceiver::Spot>& spots = agent.perceiver->spots;
    auto spot = std::ranges::find(spots, id, &Perceiver::Spot::target);
    const bool is_new = spot == spots.end();
    if (is_new) spot = spots.insert(spot, {.target = id});
    const bool is_busy = is_acting_at(agent, id);
    if (is_new || (spot->is_used && !is_busy) || straight_distance(spot->centre, memory->position) > spread / 2)
        *spot = {id, memory->position, choose_spot(agent, memory->position, spread)};
    spot->is_used = is_busy;
    return Target::at(spot->position);
}

void sound_off(AgentCore& agent, ActionId action) {
    Perceiver& perceiver = *agent.perceiver;
    const ActionInfo& info = agent.domain()[action];
    for (Perceiver::Spot& spot : perceiver.spots) spot.is_used = spot.is_used || spot.target == info.target;
    const double value = info.noise ? info.noise->evaluate(agent.facts.state()) : 0;
    const double loudness = value > 0 ? std::min(value, strongest_sign) : 0;
    if (loudness > 0) {
        Subject maker = agent.analysis().perception.self;
        maker.thing = agent.thing;
        perceiver.noises.push_back({agent.targets->position(), loudness, maker, agent.team});
        agent.frame->has_sounds = true;
    }
    if (!agent.domain().written(action).tell.value_or(false)) return;
    perceiver.telling = std::max(perceiver.telling.value_or(0), info.noise ? loudness : never);
    agent.frame->has_sounds = true;
}

}  // namespace ploy::detail
