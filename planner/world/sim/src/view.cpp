#include <array>
#include <cmath>

#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/detail/printing.hpp"
#include "ploy/json/write.hpp"
#include "state.hpp"

// What a World shows and tells.
namespace ploy {
namespace {

using sim::Incident;

/// Seconds of its flight that a projectile's trail shows.
constexpr float trail = 0.04F;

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
        case Incident::Kind::spawn: return "joins the scene";
        case Incident::Kind::leave: break;
    }
    return "leaves the scene";
}

std::size_t World::agent_count() const { return state_->residents.size(); }

sim::AgentView World::agent_at(std::size_t index) const {
    const sim::detail::Resident& resident = state_->residents[index];
    const body::Physique& self = resident.actor.physique();
    const Agent& mind = resident.actor.mind();
    return {.handle = self.handle,
            .name = resident.name,
            .team = state_->teams[resident.team].name,
            .team_index = resident.team,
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
            .parts = resident.parts,
            .path = self.journey.route.corners,
            .joints = self.joints,
            .annotations = self.annotations,
            .physique = &self};
}

std::span<const sim::ObstacleView> World::obstacles() const { return state_->content->scenery.outlines; }

std::vector<sim::ThingView> World::things() const {
    std::vector<sim::Handle> claimants(state_->items.size());
    for (const sim::detail::Resident& resident : state_->residents) {
        const Agent& mind = resident.actor.mind();
        for (std::size_t i = 0; i < mind.domain().targets().size(); ++i) {
            if (!mind.claims(TargetId(i))) continue;
            const sim::Handle thing = body::to_handle(mind.target(TargetId(i)).thing);
            const auto place = state_->roll.place_of(thing, sim::detail::Roll::Kind::item);
            if (place) claimants[*place] = resident.handle();
        }
    }
    std::vector<sim::ThingView> things;
    for (std::size_t i = 0; i < state_->items.size(); ++i) {
        const body::Presence& item = state_->items[i].presence;
        const body::PickupSpawner& heap = state_->content->scenery.spawners[state_->items[i].heap];
        if (!item.handle.valid()) continue;
        things.push_back({item.handle, heap.tag, item.body.position, item.body.radius, heap.pickup, claimants[i]});
    }
    return things;
}

std::vector<sim::ShotView> World::shots() const {
    std::vector<sim::ShotView> shots = state_->flashes;
    for (const auto& [attack, owner, team] : state_->shots) {
        if (attack.shape == body::Attack::Shape::area) {
            shots.push_back(
                {sim::ShotView::Shape::area, owner.handle, team, attack.position, attack.position, attack.radius});
        } else if (attack.shape == body::Attack::Shape::projectile) {
            const float length =
                std::min(attack.speed * trail, steering::distance(attack.position, owner.body.position));
            shots.push_back({sim::ShotView::Shape::projectile, owner.handle, team,
                             attack.position - attack.direction * length, attack.position, attack.radius});
        }
    }
    return shots;
}

std::span<const Incident> World::incidents() const { return state_->incidents; }

void World::append_trace(std::string& trace) const {
    if (state_->tick == 0) return;
    const std::int64_t tick = state_->tick - 1;
    for (const Incident& incident : state_->incidents) {
        if (incident.precedes_decisions()) append_incident(trace, incident, tick);
    }
    for (const sim::detail::Resident& resident : state_->residents) {
        ploy::append_trace(trace, resident.actor.mind(), resident.name, tick);
    }
    for (const Incident& incident : state_->incidents) {
        if (!incident.precedes_decisions()) append_incident(trace, incident, tick);
    }
}

}  // namespace ploy
