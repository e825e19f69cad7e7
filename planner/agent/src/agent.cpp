#include "ploy/agent/agent.hpp"

#include <algorithm>

#include "ploy/agent/detail/refusal.hpp"
#include "rebuild.hpp"
#include "scheduling/tick.hpp"
#include "things/claiming.hpp"

// An agent's lifetime and its tick, and what can be read from it. What changes it is in agent_changes.cpp.
namespace ploy {

using detail::AgentCore;

Agent::Agent(const Blueprint& blueprint, std::pmr::memory_resource* memory) {
    own(new (memory) AgentCore(blueprint, memory));
}

Agent::Agent(const Agent& other) { *this = other; }
Agent::Agent(Agent&& other) noexcept { own(std::exchange(other.core_, nullptr)); }
Agent::~Agent() { own(nullptr); }

void Agent::own(AgentCore* core) {
    AgentCore* old = std::exchange(core_, core);
    if (core) core->owner = this;
    if (!old) return;
    if (old->frame) {
        old->guardian.core_ = old;
        old->owner = &old->guardian;
        return;
    }
    std::pmr::memory_resource* memory = old->memory();
    std::destroy_at(old);
    AgentCore::operator delete(old, memory);
}

Agent& Agent::operator=(const Agent& other) {
    if (this == &other) return *this;
    if (!other.core_) return *this = Agent(nullptr);
    const AgentCore& from = *other.core_;
    // A core in mid-tick is still in use, so it is replaced and not overwritten.
    if (!core_ || core_->frame) *this = Agent(from.blueprint, core_ ? core_->memory() : from.memory());
    // Boxes that are made here are in this agent's own memory.
    if (from.targets) core_->targets.ensure(core_->memory());
    if (from.history) core_->history.ensure(core_->memory());
    if (from.sides) core_->sides.ensure(core_->memory());
    if (from.perceiver) core_->perceiver.ensure(core_->memory());
    if (from.near) core_->near.ensure(core_->memory());
    if (from.shared_values) core_->shared_values.ensure(core_->memory());
    if (from.channel.has_strategy_state()) static_cast<void>(core_->channel.strategy_state(core_->memory()));
    if (from.planner.bidding()) core_->planner.start_bidding(core_->memory());
    static_cast<detail::AgentParts&>(*core_) = from;
    return *this;
}

Agent& Agent::operator=(Agent&& other) noexcept {
    if (this != &other) own(std::exchange(other.core_, nullptr));
    return *this;
}

Result<> Agent::tick(double dt, Host* host) {
    if (auto checked = detail::check_time_step(dt); !checked) return core_->noted(checked);
    if (core_->frame) return core_->noted(Error("an agent cannot tick from inside its own tick"));
    AgentCore& agent = *core_;  // The game's code may destroy `this` from here on.
    detail::SoloFrame solo(agent, host, dt);
    detail::open_tick(agent, solo.frame());
    detail::perceive(agent);
    detail::refine_alone(agent);
    detail::choose_action(agent);
    detail::run_action(agent, nullptr);
    detail::finish_tick(agent);
    return std::move(solo.frame().outcome);
}

void Agent::halt(Host* host) {
    AgentCore& agent = *core_;
    agent.controls.ask_to_halt();
    if (agent.frame) return;
    detail::SoloFrame solo(agent, host, 0);
    detail::open_tick(agent, solo.frame());
    detail::finish_tick(agent);
}

void Agent::adopt(const Blueprint& blueprint, Host* host) {
    AgentCore& agent = *core_;
    agent.next.ensure(agent.memory()).blueprint = blueprint;
    if (agent.frame) return;
    const detail::SoloFrame solo(agent, host, 0);
    detail::rebuild(agent);
    if (agent.orphaned()) detail::finish_tick(agent);
}

const Blueprint& Agent::blueprint() const { return core_->blueprint; }
const Domain& Agent::domain() const { return core_->domain(); }
bool Agent::active() const { return core_->controls.active(); }
StateView Agent::state() const { return core_->facts.state(); }
Thing Agent::thing() const { return core_->thing; }
Team Agent::team() const { return core_->team; }
int Agent::think_interval() const { return core_->controls.think_interval(); }
bool Agent::resting() const { return core_->rests(); }
void Agent::set_team(Team team) { core_->team = team; }
ControllerKind Agent::controller() const { return core_->controls.chosen(); }
GoalId Agent::goal() const { return domain().id_of(core_->planner.goals().current().goal); }
Thing Agent::goal_thing() const { return core_->planner.goals().current().thing; }
std::span<const Thing> Agent::plan_things() const { return core_->planner.plan().things(); }
Target Agent::action_target() const {
    return action().valid() ? detail::running_target(*core_, core_->channel) : Target();
}
Awareness Agent::awareness() const { return core_->awareness(); }
std::span<const ThingClaim> Agent::thing_claims() const { return core_->near.or_empty().claims; }
std::span<const Thing> Agent::things_of(const Event& event) const { return core_->events.things_of(event); }
std::span<const ActionId> Agent::plan() const { return core_->planner.plan().steps(); }
ActionId Agent::action() const { return core_->channel.action(); }
bool Agent::committed() const { return action().valid() && core_->channel.committed(); }
double Agent::elapsed() const { return action().valid() ? core_->channel.elapsed() : 0; }
bool Agent::thinking() const { return core_->planner.thinking(); }
bool Agent::plan_is_approximate() const { return core_->planner.plan().approximate(); }
bool Agent::refining() const { return core_->planner.wants_refining(); }
std::size_t Agent::search_bytes() const { return core_->planner.search_bytes(); }
bool Agent::locked() const { return core_->channel.locked(domain()); }
double Agent::cooldown(ActionId action) const { return overlay().wait(domain().id_of(action)); }
const Overlay& Agent::overlay() const { return core_->history.or_empty().overlay(); }
double Agent::time() const { return core_->time; }
AgentCounters Agent::counters() const { return core_->planner.counters(); }
Point Agent::position() const { return core_->targets.or_empty().position(); }
std::span<const GoalWeight> Agent::goal_weights() const { return core_->planner.goals().weights(); }
double Agent::get(FactId fact) const { return domain().get(state(), fact); }
std::span<const Event> Agent::events() const { return core_->events.published(); }
std::span<const ActionId> Agent::steps_of(const Event& event) const { return core_->events.steps_of(event); }
std::string_view Agent::refusal_of(const Event& event) const { return core_->events.refusal_of(event); }
const Domain& Agent::domain_of(const Event& event) const {
    const Domain* retired = core_->events.retired_domain_of(event);
    return retired ? *retired : domain();
}

std::vector<ThingAction> Agent::avoided() const {
    std::vector<ThingAction> steps;
    core_->history.or_empty().setbacks().list_avoided(steps);
    return steps;
}

RunStatus Agent::run() const {
    const detail::ActionChannel& channel = core_->channel;
    return {channel.serial(), channel.action(), channel.busy(), channel.strategy() != nullptr, channel.ending()};
}

bool Agent::can_commit() const { return RunningAction(*core_, core_->channel).can_commit(); }

std::size_t Agent::running_count() const {
    std::size_t count = 0;
    core_->each_run([&](const detail::ActionChannel& run) { count += run.action().valid() ? 1U : 0U; });
    return count;
}

RunningAction Agent::running(std::size_t index) const {
    const auto* run = core_->find_run([&](const detail::ActionChannel&) { return index-- == 0; });
    return {*core_, run ? *run : core_->channel};
}

double Agent::health(SlotId slot) const {
    slot = domain().id_of(slot);
    return slot.valid() ? core_->facts.health(slot) : std::numeric_limits<double>::quiet_NaN();
}

Target Agent::target(TargetId id) const {
    id = domain().id_of(id);
    return id.valid() ? core_->targets->usable(id) : Target::missing();
}

bool Agent::claims(TargetId id) const {
    id = domain().id_of(id);
    return id.valid() && core_->targets->claim(id) == detail::Claim::own;
}

bool Agent::enabled(GoalId goal) const {
    goal = domain().id_of(goal);
    return goal.valid() && core_->planner.goals().enabled(goal);
}

GoalStatus Agent::status(GoalId goal) const {
    goal = domain().id_of(goal);
    return goal.valid() ? core_->planner.goals().status(goal) : GoalStatus::unwanted;
}

std::uint64_t Agent::hash() const {
    detail::Archive archive(detail::Archive::Mode::hash);
    archive.use(domain());
    core_->fields(archive);
    return archive.hash();
}

Result<> Agent::check() const {
    Diagnostics problems = core_->events.refusals();
    const Result<> shared = blueprint().check();
    problems.insert(problems.end(), shared.error().diagnostics.begin(), shared.error().diagnostics.end());
    return Error(std::move(problems));
}

Result<> detail::noted(Agent& agent, Result<> result) { return agent.core()->noted(std::move(result)); }

}  // namespace ploy
