#include "ploy/body/stage.hpp"

#include <algorithm>

#include "aim.hpp"
#include "body_system.hpp"
#include "movement/travel.hpp"
#include "ploy/agent/detail/rebinding.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/reload.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/steering/motion.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

void wear_off(Physique& self, float dt) {
    for (Effect& effect : self.effects) {
        if (effect.seconds < dt / 2) self.worn_off.push_back(std::move(effect.name));
    }
    std::erase_if(self.effects, [&](const Effect& effect) { return effect.seconds < dt / 2; });
    for (Effect& effect : self.effects) effect.seconds -= dt;
}

std::span<Actor* const> addresses_of(std::span<Actor> actors, std::vector<Actor*>& addresses) {
    addresses.clear();
    for (Actor& actor : actors) addresses.push_back(&actor);
    return addresses;
}

}  // namespace

Stage::Stage() : system_(std::make_unique<BodySystem>()) {}
Stage::Stage(const Stage& other) : Stage() { *this = other; }
Stage::~Stage() = default;

Stage& Stage::operator=(const Stage& other) {
    if (this == &other) return *this;
    options() = other.system_->scheduler.options();
    path_work_per_tick() = other.system_->paths.work_per_tick;
    return *this;
}

SchedulerOptions& Stage::options() { return system_->scheduler.options(); }
steering::Work& Stage::path_work_per_tick() { return system_->paths.work_per_tick; }

Result<> Stage::step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things) {
    if (Result<> checked = check_step(world, dt); !checked) {
        for (Actor* actor : actors) {
            if (actor) detail::noted(actor->mind(), checked);
        }
        return checked;
    }
    return system_->step(actors, world, dt, things);
}

Result<> Stage::step(std::span<Actor> actors, const Surroundings& world, float dt, Things* things) {
    return step(addresses_of(actors, system_->addresses), world, dt, things);
}

Result<> Stage::make_noises(std::span<Actor* const> actors, const Surroundings& world, std::span<const Noise> noises) {
    return system_->make_noises(actors, world, noises);
}

Result<> Stage::make_noises(std::span<Actor> actors, const Surroundings& world, std::span<const Noise> noises) {
    return make_noises(addresses_of(actors, system_->addresses), world, noises);
}

void Stage::place(Actor& actor, const Surroundings& world, float dt) {
    if (std::exchange(actor.stage_state().placed, true)) return;
    actor.physique().joints.clear();
    Context context(actor, world, dt);
    for (const Trait& trait : actor.species().data().traits) {
        if (trait.place) trait.place(context);
    }
}

Result<> Stage::rebuild(Actor& actor, const Species& species, const Surroundings& world) {
    return system_->rebuild(addresses_of({&actor, 1}, system_->addresses), {&species, 1}, world);
}

Result<> Stage::reload(std::span<Actor* const> actors, SpeciesCache& species, const Surroundings& world) {
    std::vector<std::pair<Species, Species>> known;
    std::vector<Actor*> present;
    std::vector<Species> successors;
    for (Actor* actor : actors) {
        if (!actor) continue;
        auto found = std::ranges::find(known, actor->species(), &std::pair<Species, Species>::first);
        if (found == known.end()) {
            const Blueprint& old = actor->species().blueprint();
            const Result<Blueprint> build = reloaded_build(old.domain(), species.builds());
            const Result<Species> next = species.get(build ? Result<Blueprint>(build->inheriting(old)) : build);
            if (!next) return detail::noted(actor->mind(), next.error());
            found = known.insert(found, {actor->species(), *next});
        }
        const Blueprint& next = found->second.blueprint();
        if (Result<> bound = detail::check_still_bound(actor->mind(), next, detail::Unbound::host); !bound)
            return bound;
        present.push_back(actor);
        successors.push_back(found->second);
    }
    return system_->rebuild(present, successors, world);
}

Result<> Stage::reload(std::span<Actor> actors, SpeciesCache& species, const Surroundings& world) {
    return reload(addresses_of(actors, system_->addresses), species, world);
}

Result<> BodySystem::step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things) {
    world_ = &world;
    things_ = things;
    widest_.reset();
    dt_ = dt;
    planar_ = world.dimensions() == 2;
    paths.survey(world);
    Diagnostics faults;
    clear_index();
    actors_.clear();
    minds_.clear();
    batched_.clear();
    any_has_channels_ = false;
    audible_.clear();
    for (Actor* actor : actors) {
        if (actor) admit(*actor, faults);
    }
    for_each_index([this](std::size_t index) { wake(*actors_[index]); });
    remove_wrecks_from_things();
    if (!audible_.empty()) sound_footsteps();
    fill_batches();
    run_batches(Batch::Phase::before_thinking);
    for_each_index([this](std::size_t index) { sense(*actors_[index]); });
    const Result<> decided = scheduler.decide(minds_, dt, this);
    const Result<> acted = act();

    // Each pass brings every actor into the cache again, so only a batch that runs between two phases parts them.
    const bool parted = std::ranges::any_of(
        active_batches_, [](const ActiveBatch& active) { return active.batch.phase != Batch::Phase::before_thinking; });
    for_each_index([this, parted](std::size_t index) {
        steer(*actors_[index], outcomes_[index]);
        if (parted) return;
        move(*actors_[index]);
        settle(*actors_[index]);
    });
    if (parted) {
        run_batches(Batch::Phase::before_moving);
        for_each_index([this](std::size_t index) { move(*actors_[index]); });
        run_batches(Batch::Phase::after_moving);
        for_each_index([this](std::size_t index) { settle(*actors_[index]); });
    }

    for (Actor* actor : actors_) {
        if (!actor->stage_state().fault.empty())
            report_fault(*actor, "ignored a value", actor->stage_state().fault, faults);
    }
    for (const Result<>* phase : {&decided, &acted}) {
        faults.insert(faults.end(), phase->error().diagnostics.begin(), phase->error().diagnostics.end());
    }
    return Error(std::move(faults));
}

void BodySystem::remove_wrecks_from_things() {
    for (std::size_t index = 0; things_ && index < actors_.size(); ++index) {
        Actor& actor = *actors_[index];
        if (!actor.species().data().is_thing) continue;
        const Physique& self = actor.physique();
        const Thing thing = to_thing(self.handle);
        if (self.destroyed && things_->contains(thing)) things_->remove(thing);
        actor.mind().set_thing(self.destroyed ? Thing::none : thing);
    }
}

void BodySystem::fill_batches() {
    for (ActiveBatch& active : active_batches_) active.actors.clear();
    for (Actor* actor : batched_) {
        if (actor->physique().destroyed) continue;
        for (const Batch& batch : actor->species().data().batches) {
            auto found = std::ranges::find_if(active_batches_, [&](const ActiveBatch& active) {
                return batch.key.valid() ? active.batch.key == batch.key : active.source == &batch;
            });
            if (found == active_batches_.end())
                found = active_batches_.insert(found, {actor->species(), &batch, batch, {}});
            if (found->actors.empty() || found->actors.back() != actor) found->actors.push_back(actor);
        }
    }
    std::erase_if(active_batches_, [](const ActiveBatch& active) { return active.actors.empty(); });
    // The order in which this Stage first met them must not matter, since a snapshot does not hold it.
    const auto order = [](const ActiveBatch& active) { return active.batch.key; };
    if (!std::ranges::is_sorted(active_batches_, {}, order)) std::ranges::sort(active_batches_, {}, order);
}

void BodySystem::run_batches(Batch::Phase phase) {
    for (ActiveBatch& active : active_batches_) {
        if (active.batch.phase != phase) continue;
        active.batch.run({active.actors, *world_, paths.obstacles(), dt_, scheduler.options().parallel_for});
    }
}

void BodySystem::forget_last_step(Actor& actor) {
    Physique& self = actor.physique();
    self.attacks.clear();
    self.annotations.clear();
    self.worn_off.clear();
    self.phases_begun.clear();
    self.heals.clear();
    self.healed.clear();
    self.taken = {};
    self.journey.headway.attempt.reset();
    self.journey.right_of_way.refuge.reset();
    actor.stage_state().fault = {};
}

void BodySystem::wake(Actor& actor) const {
    Physique& self = actor.physique();
    forget_last_step(actor);
    if (!self.effects.empty()) wear_off(self, dt_);
    // The game may have halted the mind since the last step.
    if (actor.stage_state().binding) stop_if_ended(actor, moving_run(actor));
    if (!actor.stage_state().gestures.empty()) stop_ended_gestures(actor);
    if (!actor.stage_state().placed) Stage::place(actor, *world_, dt_);
    if (!self.destroyed) call_hooks(actor, &Trait::sense);
    actor.read_stats();
    actor.mind().set_team(Team{self.team.value()});
    const bool inactive = self.is_inactive();
    if (std::exchange(actor.stage_state().inactive, inactive) != inactive) actor.mind().set_active(!inactive);
    heed_ways(actor);
}

void BodySystem::sense(Actor& actor) const {
    const SpeciesData& species = actor.species().data();
    if (species.perceives) actor.physique().destroyed ? forget_all(actor.mind()) : look(actor);
    if (actor.physique().destroyed) return;
    Context context = context_of(actor);
    if (species.default_target.update) species.default_target.update(context);
    for (const BoundSense& sense : species.senses) {
        const double value = sense.read(context);
        // A shared fact may be true only because another senses it.
        const bool is_news = sense.is_shared || value != actor.mind().get(sense.fact);
        if (is_news && !actor.mind().set(sense.fact, value)) {
            context.note_fault("a sense gave a value that its fact cannot hold");
        }
    }
    actor.stage_state().queries.resize(species.selectors.size());
    for (std::size_t i = 0; i < species.selectors.size(); ++i) {
        StageState::TargetQuery& query = actor.stage_state().queries[i];
        query = {.rest = std::max(query.rest, 1U) - 1};
        const bool settled =
            actor.stage_state().binding && species.bindings[*actor.stage_state().binding].target == TargetId(i);
        if (things_ && things_->supplies(actor.mind().domain().targets()[i].among)) continue;
        if (species.selectors[i].find && !settled) query.candidate = to_target(find_any(context, species.selectors[i]));
    }
}

void BodySystem::steer(Actor& actor, Outcome& outcome) const {
    // The action that has just ended may have mended the legs, or worn them out.
    if (!actor.mind().events().empty()) actor.read_stats();
    Physique& self = actor.physique();
    const steering::Mover<3> mover{self.body, self.limits(), dt_};
    if (const auto& refuge = self.journey.right_of_way.refuge) outcome.linear = steering::arrive(mover, *refuge).linear;
    // A body that is only braking, as after a knock, keeps its facing.
    steering::Steering<3>& wish = self.steering;
    wish = outcome.linear ? steering::Steering<3>{*outcome.linear} : steering::stop(mover);
    if (outcome.angular) {
        wish.angular = *outcome.angular;
    } else if (outcome.linear) {
        wish.angular = steering::look_where_going(mover).angular;
    }
    if (!self.destroyed) call_hooks(actor, &Trait::steer);
    if (std::isfinite(steering::length_squared(wish.linear) + steering::length_squared(wish.angular))) return;
    actor.stage_state().fault = "its steering was not finite";
    wish = steering::stop(mover);
}

void BodySystem::move(Actor& actor) const {
    Physique& self = actor.physique();
    if (planar_) {
        self.steering.linear.z = self.body.velocity.z = 0;
        self.steering.angular.x = self.steering.angular.y = 0;
    }
    const Vec previous = self.body.position;
    steering::integrate(self.body, self.steering, self.limits(), dt_);
    if (!paths.obstacles().obstacles().empty()) paths.obstacles().keep_out(self.body, previous);
}

void BodySystem::settle(Actor& actor) const {
    Physique& self = actor.physique();
    if (self.since_hit != unbounded) self.since_hit += dt_;
    measure_headway(self, dt_);
    self.joints.clear();
    call_hooks(actor, &Trait::follow);
}

}  // namespace ploy::body
