#include <algorithm>

#include "aim.hpp"
#include "body_system.hpp"
#include "values.hpp"

// The start of an actor's step: its stats, and what it senses.
namespace ploy::body {
namespace {

void wear_off(Physique& self, float dt) {
    for (Effect& effect : self.effects) {
        if (effect.seconds < dt / 2) self.aftermath.edit().worn_off.push_back(std::move(effect.name));
    }
    self.effects.erase_if([&](const Effect& effect) { return effect.seconds < dt / 2; });
    for (Effect& effect : self.effects) effect.seconds -= dt;
}

}  // namespace

void forget_last_step(Actor& actor) {
    Physique& self = actor.physique();
    self.phases_begun.clear();
    self.taken = {};
    self.journey.headway.attempt.reset();
    if (Detour* detour = self.journey.detour.made()) detour->right_of_way.refuge.reset();
    if (Aftermath* aftermath = self.aftermath.made()) {
        aftermath->worn_off.clear();
        aftermath->heals.clear();
        aftermath->healed.clear();
        // If not, a Batch may have made some already.
        if (!actor.stage_state().annotating) aftermath->annotations.clear();
    }
}

void BodySystem::wake(Actor& actor, const SpeciesData& species) {
    Physique& self = actor.physique();
    StageState& state = actor.stage_state();
    forget_last_step(actor);
    if (self.attacks.has_memory()) deeds_.attacks.take_back(self.attacks, roster_.members().size());
    if (!self.effects.empty()) wear_off(self, setting_->dt);
    // The game may have halted the mind since the last step.
    if (state.binding && !species.bindings[*state.binding].stops.empty()) stop_if_ended(actor, moving_run(actor));
    if (!state.gestures.empty()) stop_ended_gestures(actor);
    if (!self.destroyed) call(species.sense_hooks, actor);
    actor.read_stats();
    actor.mind().set_team(Team{self.team.value()});
    if (!level_of_detail.bands.empty()) {
        const int interval = level_of_detail.think_interval_at(self.body.position);
        if (interval != actor.mind().think_interval()) actor.mind().set_think_interval(interval, self.handle.index);
    }
    const bool inactive = self.is_inactive();
    if (std::exchange(state.inactive, inactive) != inactive) actor.mind().set_active(!inactive);
    const bool has_same_ways = state.has_seen_obstacles && state.obstacles_seen == paths.obstacles_hash() &&
                               state.obstacles_rest <= 0 && !state.is_displaced && state.could_move == self.can_move();
    if (!has_same_ways) heed_ways(actor);
}

void BodySystem::sense(Actor& actor, const SpeciesData& species) const {
    StageState& state = actor.stage_state();
    if (actor.physique().destroyed) return species.perceives ? forget_all(actor.mind()) : void();
    for (StageState::TargetQuery& query : state.queries) query = {.rest = std::max(query.rest, 1U) - 1};
    state.unsensed += setting_->dt;
    if (actor.mind().resting()) return;

    Setting since_last = *setting_;
    since_last.dt = std::exchange(state.unsensed, 0);
    Context context(actor, since_last);
    if (species.perceives) look(actor);
    if (species.default_target.update) species.default_target.update(context);
    for (const BoundSense& sense : species.senses) {
        const double value = sense.read(context);
        // A shared fact may be true only because another senses it.
        const bool is_news = sense.is_shared || value != actor.mind().get(sense.fact);
        if (is_news && !actor.mind().set(sense.fact, value))
            context.note_fault("a sense gave a value that its fact cannot hold");
    }
    if (!species.selectors.empty()) look_for_targets(context, actor);
}

void BodySystem::look_for_targets(Context& context, Actor& actor) const {
    const SpeciesData& species = actor.species().data();
    StageState& state = actor.stage_state();
    for (std::size_t i = 0; i < species.selectors.size(); ++i) {
        if (!species.selectors[i].find || (state.binding && species.bindings[*state.binding].target == TargetId(i)))
            continue;
        if (things_ && things_->supplies(species.blueprint.domain().targets()[i].among)) continue;
        query_of(actor, TargetId(i)).candidate = to_target(find_any(context, species.selectors[i]));
    }
}

}  // namespace ploy::body
