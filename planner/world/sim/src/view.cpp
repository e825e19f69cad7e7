#include <cmath>

#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "state.hpp"

// What a World shows and tells.
namespace ploy {
namespace {

using sim::Incident;

struct IncidentKeys {
    const char* event;
    const char* name = nullptr;
    const char* amount = nullptr;
};

IncidentKeys keys_of(Incident::Kind kind) {
    switch (kind) {
        case Incident::Kind::hit: return {"hit", "slot", "damage"};
        case Incident::Kind::destroyed: return {"destroyed"};
        case Incident::Kind::pickup: return {"pickup", "tag"};
        case Incident::Kind::effect: return {"effect", "name", "duration"};
        case Incident::Kind::effect_over: return {"effect_over", "name"};
        case Incident::Kind::phase: return {"phase", "name"};
        case Incident::Kind::damage: return {"damage", "slot", "amount"};
        case Incident::Kind::repair: return {"repair", "slot", "amount"};
        case Incident::Kind::heal: return {"heal", "slot", "amount"};
        case Incident::Kind::spawn: return {"spawn"};
        case Incident::Kind::leave: break;
    }
    return {"leave"};
}

double to_hundredths(float amount) { return std::round(double{amount} * 100) / 100; }

void append_incident(std::string& trace, const Incident& incident, std::int64_t tick) {
    const IncidentKeys keys = keys_of(incident.kind);
    Value line = Value::Object{{"tick", tick}, {"agent", incident.agent_name}, {"event", keys.event}};
    if (!incident.other_name.empty()) line.set("by", incident.other_name);
    if (keys.name && !incident.name.empty()) line.set(keys.name, incident.name);
    if (keys.amount) line.set(keys.amount, json::plain_number(to_hundredths(incident.amount)));
    trace += json::write_value(line, json::Layout::one_line) + '\n';
}

}  // namespace

std::string sim::describe(const Incident& incident) {
    const std::string by = incident.other_name.empty() ? "" : " by " + incident.other_name;
    const std::string name = text::quote(incident.name);
    const std::string amount = text::number(to_hundredths(incident.amount));
    switch (incident.kind) {
        case Incident::Kind::hit:
            return "is hit" + (incident.name.empty() ? "" : " in the " + name) + by +
                   (incident.amount > 0 ? " for " + amount : "");
        case Incident::Kind::destroyed: return "is destroyed" + by;
        case Incident::Kind::pickup: return "picks up " + name;
        case Incident::Kind::effect: return "comes under " + name + " for " + amount + " s";
        case Incident::Kind::effect_over: return "is no longer under " + name;
        case Incident::Kind::phase: return "begins the phase " + name;
        case Incident::Kind::damage: return "takes " + amount + " damage to its " + name;
        case Incident::Kind::repair: return "has its " + name + " repaired by " + amount;
        case Incident::Kind::heal:
            return "is healed" + (incident.name.empty() ? "" : " in the " + name) + by + " for " + amount;
        case Incident::Kind::spawn: return "joins the scene";
        case Incident::Kind::leave: break;
    }
    return "leaves the scene";
}

std::size_t World::agent_count() const { return state_->characters.size(); }

std::map<std::string, std::size_t> World::agents_by_kind() const {
    std::map<std::string, std::size_t> counts;
    const body::Species* last = nullptr;
    std::size_t* count = nullptr;
    for (const sim::detail::Character& character : state_->characters) {
        const body::Species& species = character.actor.species();
        if (!count || species != *last) count = &counts[species.blueprint().domain().agent().name];
        last = &species;
        ++*count;
    }
    return counts;
}

sim::AgentView World::agent_at(std::size_t index) const {
    const sim::detail::Character& character = state_->characters[index];
    const body::Physique& self = character.actor.physique();
    const Agent& mind = character.actor.mind();
    return {.handle = self.handle,
            .name = character.name,
            .team = state_->teams[character.team].name,
            .team_index = character.team,
            .position = self.body.position,
            .velocity = self.body.velocity,
            .forward = self.body.forward,
            .radius = self.body.radius,
            .destroyed = self.destroyed,
            .domain = &mind.domain(),
            .mind = &mind,
            .facts = mind.state(),
            .goal = mind.goal(),
            .action = mind.action(),
            .parts = character.parts,
            .path = self.journey.detour->route.corners,
            .joints = self.joints,
            .annotations = self.aftermath->annotations,
            .physique = &self};
}

std::span<const sim::ObstacleView> World::obstacles() const { return state_->scenery->outlines; }

std::span<const body::Obstacle> World::solids() const { return state_->scenery->obstacles; }

ThingNames World::thing_names() const {
    ThingNames names(&state_->things);
    names.holder = [state = state_.get()](Thing holder) {
        const sim::detail::Character* character = state->character(body::to_handle(holder));
        return character ? character->name : std::string();
    };
    return names;
}

std::vector<sim::ThingView> World::markers() const {
    std::vector<sim::Handle> claimants(state_->items.size());
    for (const sim::detail::Character& character : state_->characters) {
        const auto note_claim = [&](Thing thing) {
            const auto place = state_->index_in(sim::detail::Location::List::items, body::to_handle(thing));
            if (place) claimants[*place] = character.handle();
        };
        const Agent& mind = character.actor.mind();
        for (std::size_t i = 0; i < mind.domain().targets().size(); ++i) {
            if (mind.claims(TargetId(i))) note_claim(mind.target(TargetId(i)).thing);
        }
        for (const ThingClaim& claim : mind.thing_claims()) {
            if (claim.kind == ThingClaim::Kind::target) note_claim(claim.thing);
        }
    }
    std::vector<sim::ThingView> things;
    for (std::size_t i = 0; i < state_->items.size(); ++i) {
        const body::Presence& item = state_->items[i].presence;
        const body::Heap& heap = state_->scenery->heaps[state_->items[i].heap];
        if (!item.handle.valid()) continue;
        things.push_back({item.handle, heap.tag, item.body.position, item.body.radius, heap.pickup, claimants[i]});
    }
    return things;
}

std::vector<sim::ShotView> World::shots() const { return state_->attacks.views(); }

std::span<const Incident> World::incidents() const { return state_->incidents; }

void World::append_trace(std::string& trace) const {
    if (state_->tick == 0) return;
    const std::int64_t tick = state_->tick - 1;
    const ThingNames names = thing_names();
    for (const Incident& incident : state_->incidents) {
        if (incident.precedes_decisions()) append_incident(trace, incident, tick);
    }
    for (const sim::detail::Character& character : state_->characters) {
        ploy::append_trace(trace, character.actor.mind(), character.name, tick, names);
    }
    for (const Incident& incident : state_->incidents) {
        if (!incident.precedes_decisions()) append_incident(trace, incident, tick);
    }
}

}  // namespace ploy
