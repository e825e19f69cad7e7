#include <array>
#include <cmath>

#include "body_system.hpp"
#include "movement/travel.hpp"
#include "ploy/steering/detail/motions.hpp"
#include "ploy/steering/motion.hpp"

// The end of an actor's step: from what its strategy asked for to where it has got to.
namespace ploy::body {
namespace {

using steering::detail::Motion;

/// The bodies of a group that are not at rest.
class Movers {
public:
    explicit Movers(const Setting& setting) : setting_(setting), motions_(setting.planar ? 2 : 3, setting.dt) {}

    void add(Actor& actor, const std::optional<Vec>& linear, const std::optional<Vec>& angular) {
        Physique& self = actor.physique();
        actors_[count_] = &actor;
        if (setting_.planar) self.body.velocity.z = 0;
        rows_[count_++] = {&self.body,
                           self.limits(),
                           linear.value_or(Vec(0.0F)),
                           linear ? 1.0F : 0.0F,
                           angular.value_or(Vec(0.0F)),
                           angular ? 1.0F : 0.0F};
    }

    /// Decides each one's `Physique::steering`. A body that is only braking, as after a knock, keeps its facing.
    void steer(std::span<const Hook> hooks) {
        motions_.complete(std::span(rows_).first(count_));
        for (std::size_t i = 0; i < count_; ++i) {
            Motion& row = rows_[i];
            steering::Steering<3>& wish = actors_[i]->physique().steering = {row.linear, row.angular};
            if (!hooks.empty() && !actors_[i]->physique().destroyed) {
                Context context(*actors_[i], setting_);
                for (const Hook& hook : hooks) hook(context);
                row.limits = context.self.limits();
            }
            if (!std::isfinite(steering::length_squared(wish.linear) + steering::length_squared(wish.angular))) {
                actors_[i]->stage_state().fault = "its steering was not finite";
                wish = steering::stop(steering::Mover<3>{*row.body, row.limits, setting_.dt});
            }
            if (setting_.planar) wish.linear.z = wish.angular.x = wish.angular.y = 0;
            row.linear = wish.linear;
            row.angular = wish.angular;
        }
    }

    void move() {
        const steering::ObstacleTree& obstacles = *setting_.obstacles;
        if (obstacles.obstacles().empty()) return motions_.integrate(std::span(rows_).first(count_));
        std::array<Vec, Cohort::most> previous;
        for (std::size_t i = 0; i < count_; ++i) previous[i] = rows_[i].body->position;
        motions_.integrate(std::span(rows_).first(count_));
        for (std::size_t i = 0; i < count_; ++i) obstacles.keep_out(*rows_[i].body, previous[i]);
    }

private:
    const Setting& setting_;
    steering::detail::Motions motions_;
    std::array<Actor*, Cohort::most> actors_;
    std::array<Motion, Cohort::most> rows_;
    std::size_t count_ = 0;
};

bool is_eventful(const Physique& self) {
    if (!self.attacks.empty() || self.taken.valid() || !self.phases_begun.empty()) return true;
    if (const Aftermath* after = self.aftermath.made(); after && (!after->worn_off.empty() || !after->heals.empty()))
        return true;
    return !self.effects.empty() &&
           std::ranges::any_of(self.effects, [](const Effect& effect) { return effect.begun > 0; });
}

}  // namespace

void BodySystem::steer(const Group& group) const {
    const SpeciesData& species = group.species;
    const bool may_rest = species.steer_hooks.empty() && paths.obstacles().obstacles().empty();
    Movers movers(*setting_);
    for (Turn& turn : group.turns) {
        if (turn.next != Turn::Next::move) continue;
        Physique& self = turn.actor->physique();
        Outcome& outcome = turn.outcome;
        if (const Detour* detour = self.journey.detour.made(); detour && detour->right_of_way.refuge)
            outcome.linear = steering::arrive(steering::Mover<3>{self.body, self.limits(), setting_->dt},
                                              *detour->right_of_way.refuge)
                                 .linear;
        if (outcome.linear || outcome.angular || !may_rest || self.body.velocity != Vec(0.0F) ||
            self.body.spin != Vec(0.0F)) {
            movers.add(*turn.actor, outcome.linear, outcome.angular);
        } else {
            self.steering = {};
        }
    }
    movers.steer(species.steer_hooks);
    if (!species.moves_in_batch) {
        movers.move();
        return settle(group);
    }
    for (Turn& turn : group.turns) {
        if (turn.next == Turn::Next::move) turn.next = Turn::Next::nothing;
    }
}

void BodySystem::move(const Group& group) const {
    Movers movers(*setting_);
    for (const Turn& turn : group.turns) {
        const steering::Steering<3>& wish = turn.actor->physique().steering;
        movers.add(*turn.actor, wish.linear, wish.angular);
    }
    movers.move();
}

void BodySystem::settle(const Group& group) const {
    for (Turn& turn : group.turns) {
        if (turn.next != Turn::Next::move) continue;
        turn.next = Turn::Next::nothing;
        Physique& self = turn.actor->physique();
        StageState& state = turn.actor->stage_state();
        if (self.since_hit != unbounded) self.since_hit += setting_->dt;
        measure_headway(self, setting_->dt);
        self.joints.clear();
        call(group.species.follow_hooks, *turn.actor);
        if (std::exchange(state.was_wreck, self.destroyed) != self.destroyed || state.fault || is_eventful(self))
            group.notes.eventful.push_back(turn.position);
    }
}

}  // namespace ploy::body
