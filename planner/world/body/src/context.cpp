#include "ploy/body/context.hpp"

#include <algorithm>
#include <utility>

#include "deeds.hpp"
#include "mind_runs.hpp"
#include "perception/recall.hpp"
#include "ploy/body/actor.hpp"
#include "species_data.hpp"
#include "values.hpp"

namespace ploy::body {

std::optional<Sighting> follow(Context& context, const TargetSelector& selector, Handle chosen) {
    return selector.follow ? selector.follow(context, chosen) : sighting_of(context.find(chosen));
}

Context::Context(Actor& actor, const Surroundings& surroundings, float seconds, const steering::ObstacleTree* obstacles)
    : Context(actor, {surroundings, seconds, obstacles}) {}

float Context::evaluate(const Quantity& quantity) const { return value_of(quantity, mind.state()); }

float Context::resting(Knob knob) const { return actor_->species().data().knobs[knob.index()]; }

steering::Mover<3> Context::mover(float speed) const {
    steering::Mover<3> mover{self.body, self.limits(), dt, notes()};
    mover.limits.max_speed = std::min(mover.limits.max_speed, speed);
    return mover;
}

bool Context::trusts(const Presence& other) const {
    if (is_sound(other)) [[likely]]
        return true;
    note_fault("the world showed it an agent or a thing whose position or motion is not finite");
    return false;
}

const Presence* Context::find(Handle handle) const {
    const Presence* other = world.find(handle);
    return other && trusts(*other) ? other : nullptr;
}

bool Context::perceives(const Presence& other) const {
    if (!trusts(other)) return false;
    const float view = self.stat(Stat::field_of_view);
    const float range = self.stat(Stat::sight_range);
    if (view >= 360 && range == unbounded) return true;
    const Vec offset = other.body.position - self.body.position;
    const float gap = steering::length(offset);
    if (view < 360 && steering::dot(offset, self.body.forward) < gap * steering::cos(steering::radians(view / 2))) {
        return false;
    }
    if (range == unbounded) return true;
    return gap <= range && is_clear(self.body.position, other.body.position);
}

bool Context::clears_obstacles(Vec from, Vec to, float radius) const {
    if (!obstacles_) return steering::is_clear(world.obstacles(), from, to, radius);
    return obstacles_->obstacles().empty() || obstacles_->is_clear(from, to, radius);
}

bool Context::keep_out(Kinematics& body, Vec previous) const {
    return obstacles_ ? obstacles_->keep_out(body, previous) : steering::keep_out(body, previous, world.obstacles());
}

const PathFinder* Context::find_paths() const {
    const PathFinder* own = world.paths();
    return own && planar_ ? &own->in_2d() : own;
}

Health Context::health(Tag slot) const { return actor_->health(slot); }

std::optional<RunningAction> Context::action() const {
    if (gesture_) return run_with_serial(mind, gesture_->run);
    if (actor_->species().data().has_channels) return run_with_legs(mind);
    return mind.action().valid() ? std::optional(mind.running(0)) : std::nullopt;
}

std::optional<Sighting> Context::action_target() {
    const SpeciesData& species = actor_->species().data();
    const std::optional<std::uint32_t> running = gesture_ ? gesture_->binding : actor_->stage_state().binding;
    if (!running || !species.bindings[*running].has_place()) return std::nullopt;
    const std::optional<RunningAction> run = action();
    const Target target = run ? run->target() : Target();
    if (target.place.status != Place::Status::at_position) return std::nullopt;
    const ActionBinding& binding = species.bindings[*running];
    const TargetSelector& selector = species.selector_of(binding);
    const Point& at = target.place.position;
    Sighting sighting = Sighting::at(flat(Vec(at[0], at[1], at[2])));
    if (target.thing == Thing::none || (!selector.find && !binding.thing_type.valid())) return sighting;
    const Handle handle = to_handle(target.thing);
    const auto present = handle.valid() ? follow(*this, selector, handle) : std::nullopt;
    if (present &&
        species.must_notice(binding.thing_type.valid() ? binding.thing_type : mind.domain()[binding.target].among)) {
        if (const Memory* memory = memory_of(mind, target.thing)) return recall(*this, *memory);
    }
    if (present || (!binding.thing_type.valid() && !mind.domain()[binding.target].among.valid())) return present;
    sighting.is_thing = true;
    return sighting;
}

bool Context::uninterruptible() const {
    const std::optional<RunningAction> run = action();
    return run && !mind.domain()[run->action()].interruptible;
}

Outcome Context::run(const LoadedStrategy& strategy) {
    const Outcome outcome = strategy.run(*this);
    if (actor_->stage_state().annotating) note(strategy, outcome);
    return outcome;
}

void Context::note(const LoadedStrategy& strategy, const Outcome& outcome) const {
    // Drawn as the change of velocity in a quarter of a second, which fits beside the body.
    if (outcome.linear) notes().arrow(strategy.kind, self.body.position, *outcome.linear * 0.25F);
}

Outcome Context::run_beside(const LoadedStrategy& strategy) {
    const bool owned = std::exchange(owns_journey, false);
    const Outcome outcome = run(strategy);
    owns_journey = owned;
    return outcome;
}

void Context::note_fault(const char* why) const { actor_->stage_state().fault = why; }

void Context::restart(const LoadedStrategy& strategy) const {
    const auto initial = std::span(actor_->species().data().cells).subspan(strategy.cells.word, strategy.cells.count);
    std::ranges::copy(initial, self.cells.begin() + strategy.cells.word);
}

bool Context::commit() {
    if (!deeds_ || !deeds_->permits(Deeds::Leave::to_commit)) return false;
    wants_commit_ = true;
    const std::optional<RunningAction> run = action();
    return run ? run->can_commit() : mind.can_commit();
}

bool Context::take(Handle thing) {
    if (!deeds_ || !deeds_->permits(Deeds::Leave::to_take)) return false;
    std::vector<Handle>& taken = deeds_->shared.taken;
    const auto place = std::ranges::lower_bound(taken, thing);
    if ((place != taken.end() && *place == thing) || !commit()) return false;
    taken.insert(place, thing);
    self.taken = thing;
    return true;
}

void Context::affect(const Effect& effect) {
    if (!actor_->affect(effect)) note_fault("a strategy gave an effect with a number that is negative or not finite");
}

}  // namespace ploy::body
