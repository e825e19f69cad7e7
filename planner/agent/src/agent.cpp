#include "ploy/agent/agent.hpp"

#include "cooling.hpp"
#include "hasher.hpp"
#include "planner.hpp"
#include "rebuild.hpp"
#include "records.hpp"
#include "tick.hpp"

// An agent's lifetime and its tick, and what can be read from it. What changes it is in agent_changes.cpp.
namespace ploy {

using detail::Mind;

namespace {

void hash_extras(detail::Hasher& hasher, const detail::Extras& extras) {
    for (const double health : extras.health) hasher.number(health);
    for (const detail::TargetRecord& target : extras.targets) {
        for (const double coordinate : target.given.place.position) hasher.number(coordinate);
        hasher.word(static_cast<std::uint64_t>(target.effective().place.status));
        hasher.word(static_cast<std::uint64_t>(target.given.thing));
        hasher.word(target.claimed);
    }
    for (const GoalWeight& weight : extras.weights) {
        hasher.number(weight.scale);
        hasher.number(weight.extra);
    }
    for (const Overlay::Entry& entry : extras.overlay.entries()) {
        hasher.id(entry.action);
        hasher.word(entry.enabled);
        hasher.number(entry.scale);
        hasher.number(entry.extra);
    }
}

void hash_records(detail::Hasher& hasher, const Mind& mind) {
    for (const detail::ActionRecord& record : mind.extras->records) {
        // When a spent record is removed depends on capacities, which a copy does not share.
        if (detail::is_spent(record, mind.time)) continue;
        hasher.id(record.action);
        hasher.number(detail::cooldown_left(mind, record.action));
        hasher.number(record.avoided ? record.avoid_until : 0);
        hasher.word(record.failures);
        hasher.word(static_cast<std::uint64_t>(record.tries));
    }
    for (const detail::Setback& setback : mind.extras->setbacks) {
        hasher.word(static_cast<std::uint64_t>(setback.thing));
        hasher.id(setback.action);
        hasher.number(setback.avoid_until);
        hasher.word(setback.failures);
        hasher.word(setback.had_turn);
        hasher.word(setback.avoided);
    }
    if (mind.extras->on_trial.valid()) hasher.word(static_cast<std::uint64_t>(mind.extras->tried_on));
}

}  // namespace

Agent::Agent(const Blueprint& blueprint, std::pmr::memory_resource* memory) {
    Mind::attach(*this, std::pmr::polymorphic_allocator<>(memory).new_object<Mind>(blueprint, memory));
}

Agent::Agent(const Agent& other) { *this = other; }
Agent::Agent(Agent&& other) noexcept { Mind::attach(*this, std::exchange(other.mind_, nullptr)); }

Agent& Agent::operator=(const Agent& other) {
    if (this == &other) return *this;
    if (!other.mind_) return *this = Agent();
    const Mind& from = *other.mind_;
    // A Mind in mid-tick is still in use, so it is replaced and not overwritten.
    if (!mind_ || mind_->frame) *this = Agent(from.blueprint, mind_ ? mind_->memory : from.memory);
    if (from.extras) mind_->need_extras();
    static_cast<detail::MindData&>(*mind_) = from;
    return *this;
}

Agent& Agent::operator=(Agent&& other) noexcept {
    if (this == &other) return *this;
    Mind::release(*this);
    Mind::attach(*this, std::exchange(other.mind_, nullptr));
    return *this;
}

Agent::~Agent() { Mind::release(*this); }

Result<> Agent::tick(double dt, Host* host) {
    if (auto checked = detail::check_time_step(dt); !checked) return mind_->noted(checked);
    if (mind_->frame) return mind_->noted(Error("an agent cannot tick from inside its own tick"));
    Mind& mind = *mind_;  // The game's code may destroy `this` from here on.
    detail::SoloFrame solo(mind, host, dt);
    detail::open_tick(mind, solo.frame());
    detail::perceive(mind);
    detail::act(mind);
    detail::finish_tick(mind);
    return std::move(solo.frame().outcome);
}

void Agent::halt(Host* host) {
    Mind& mind = *mind_;
    mind.halt_due = true;
    if (mind.frame) return;
    detail::SoloFrame solo(mind, host, 0);
    detail::open_tick(mind, solo.frame());
    detail::finish_tick(mind);
}

void Agent::adopt(const Blueprint& blueprint, Host* host) {
    Mind& mind = *mind_;
    mind.need_extras().next_blueprint = blueprint;
    if (mind.frame) return;
    const detail::SoloFrame solo(mind, host, 0);
    detail::rebuild(mind);
    if (mind.orphaned) detail::finish_tick(mind);
}

const Blueprint& Agent::blueprint() const { return mind_->blueprint; }
const Domain& Agent::domain() const { return mind_->domain(); }
bool Agent::active() const { return mind_->active; }
StateView Agent::state() const { return mind_->state; }
Thing Agent::thing() const { return mind_->thing; }
ControllerKind Agent::controller() const { return mind_->controller; }
GoalId Agent::goal() const { return domain().id_of(mind_->thought.goal); }
std::span<const ActionId> Agent::plan() const { return mind_->plan; }
ActionId Agent::action() const { return mind_->action(); }
bool Agent::committed() const { return action().valid() && mind_->run.committed; }
double Agent::elapsed() const { return action().valid() ? mind_->run.elapsed : 0; }
bool Agent::thinking() const { return mind_->thought.deciding; }
bool Agent::locked() const { return mind_->locked(); }
double Agent::cooldown(ActionId action) const { return detail::cooldown_left(*mind_, domain().id_of(action)); }
double Agent::time() const { return mind_->time; }
AgentCounters Agent::counters() const { return mind_->counters; }
Point Agent::position() const { return mind_->extras ? mind_->extras->position : Point{}; }
std::span<const Event> Agent::events() const { return {mind_->events.data(), mind_->published}; }

double Agent::get(FactId fact) const { return domain().get(mind_->state, fact); }

double Agent::health(SlotId slot) const {
    slot = domain().id_of(slot);
    return slot.valid() ? mind_->extras->health[slot.index()] : std::numeric_limits<double>::quiet_NaN();
}

Target Agent::target(TargetId id) const {
    id = domain().id_of(id);
    return id.valid() ? mind_->extras->targets[id.index()].effective() : Target::missing();
}

bool Agent::claims(TargetId id) const {
    id = domain().id_of(id);
    return id.valid() && mind_->extras->targets[id.index()].claimed;
}

bool Agent::enabled(GoalId goal) const {
    goal = domain().id_of(goal);
    return goal.valid() && !mind_->goals[goal.index()].disabled;
}

std::span<const GoalWeight> Agent::goal_weights() const { return mind_->goal_weights(); }

GoalStatus Agent::status(GoalId goal) const {
    goal = domain().id_of(goal);
    if (!goal.valid()) return GoalStatus::unwanted;
    const detail::GoalRecord& record = mind_->goals[goal.index()];
    if (record.standing != GoalStatus::waiting) return record.standing;
    if (goal == mind_->thought.goal) return GoalStatus::current;
    if (record.hopeless == Cause::out_of_budget) return GoalStatus::out_of_budget;
    return record.hopeless == Cause::none ? GoalStatus::waiting : GoalStatus::no_plan;
}

const Overlay& Agent::overlay() const {
    static const Overlay unchanged;
    return mind_->extras ? mind_->extras->overlay : unchanged;
}

std::span<const ActionId> Agent::steps_of(const Event& event) const {
    if (std::size_t{event.first_step} + event.step_count > mind_->event_steps.size()) return {};
    return std::span(mind_->event_steps).subspan(event.first_step, event.step_count);
}

const Domain& Agent::domain_of(const Event& event) const {
    const std::size_t age = static_cast<std::uint16_t>(mind_->era - event.era);
    if (age == 0 || !mind_->extras || age > mind_->extras->retired.size()) return domain();
    return mind_->extras->retired[mind_->extras->retired.size() - age];
}

std::uint64_t Agent::hash() const {
    const Mind& mind = *mind_;
    detail::Hasher hasher;
    hasher.number(mind.time);
    for (const std::uint64_t word : mind.state.words()) hasher.word(word);
    for (const ActionId step : mind.plan) hasher.id(step);
    for (const detail::GoalRecord& record : mind.goals) hasher.word(record.disabled);
    for (const double coordinate : position()) hasher.number(coordinate);
    hasher.id(goal());
    hasher.id(action());
    hasher.id(mind.requested);
    hasher.id(mind.thought.searching);
    hasher.word(static_cast<std::uint64_t>(mind.controller));
    hasher.word(mind.active);
    if (mind.run.live) {
        hasher.number(mind.run.elapsed);
        hasher.number(mind.run.worked);
        hasher.word(mind.run.committed);
        hasher.word(mind.run.locked ? 1 + static_cast<std::uint64_t>(*mind.run.locked) : 0);
        hasher.word(mind.run.underway);
        hasher.word(mind.run.borrowed);
        hasher.word(static_cast<std::uint64_t>(mind.run.lost));
    }
    if (mind.extras) {
        hash_extras(hasher, *mind.extras);
        hash_records(hasher, mind);
    }
    return hasher.value();
}

}  // namespace ploy
