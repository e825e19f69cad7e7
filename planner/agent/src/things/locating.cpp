#include "things/locating.hpp"

#include <algorithm>

#include "perception/perceiving.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "things/claiming.hpp"

namespace ploy::detail {

/// What a TargetRequest consults.
struct ThingFilter {
    const Targets& asker;
    /// Null for a target that no action claims.
    const Reservations* reservations;
    const Blueprint& blueprint;
    /// Null unless the agent would rather have a thing that it has not failed at.
    const Setbacks* setbacks;
};

namespace {

const Reservations* reservations_for(const AgentCore& agent, TargetId id) {
    return agent.analysis().claimable[id.index()] ? agent.frame->reservations : nullptr;
}

bool is_in_plan(const AgentParts& agent, TargetId id) {
    return std::ranges::any_of(agent.planner.plan().steps(),
                               [&](ActionId step) { return agent.domain()[step].target == id; });
}

/// An action with a target has the legs, so there is one at most.
ActionChannel* run_at(AgentParts& agent, TargetId id) {
    ActionChannel* found = nullptr;
    agent.each_run([&](ActionChannel& run) { found = run.acts_on(agent.domain(), id) ? &run : found; });
    return found;
}

void note_target_changed(AgentParts& agent, TargetId id, TargetChange change, Trigger trigger = Trigger::target) {
    if (agent.sides) agent.sides->note_opening();
    agent.channel.disturb();
    agent.planner.goals().note_target(agent.situation().relevance(), id, change, is_in_plan(agent, id), trigger);
}

void lose_target(AgentParts& agent, TargetId id, TargetChange change, Trigger trigger = Trigger::target) {
    if (ActionChannel* run = run_at(agent, id)) run->lose_target();
    agent.targets->release(id);
    note_target_changed(agent, id, change, trigger);
}

void blame_host(AgentCore& agent, const std::string& what, const Result<>& fault) {
    const Result<> error = agent.noted(Error("the host's " + what + " is wrong: " + fault.error().message()));
    if (agent.frame->outcome) agent.frame->outcome = error;
}

enum class Wish : std::uint8_t { same_thing, untried_thing, free_thing, any_thing };

/// False while it runs an action at the target that claims nothing, which others' claims do not stop.
bool runs_claim(AgentParts& agent, TargetId id) {
    const ActionChannel* run = run_at(agent, id);
    return !run || agent.domain()[run->action()].claim;
}

Target ask_host(AgentCore& agent, TargetId id, Wish wish) {
    if (const auto recalled = agent.perceiver ? recall_target(agent, id) : std::nullopt) return *recalled;
    const ThingFilter filter{*agent.targets,
                             wish == Wish::any_thing || (wish == Wish::same_thing && !runs_claim(agent, id))
                                 ? nullptr
                                 : reservations_for(agent, id),
                             agent.blueprint, wish == Wish::untried_thing ? &agent.history->setbacks() : nullptr};
    TargetRequest request(filter);
    request.id = id;
    request.last = agent.targets->given(id);
    request.keep = wish == Wish::same_thing;
    const Target answer = agent.frame->world.resolve(*agent.owner, request);
    const Result<> checked = check_position(answer.place.position);
    if (checked) return answer;
    blame_host(agent, "target of kind " + text::quote(agent.domain()[id].component.kind), checked);
    return Target::missing();
}

/// A thing that one action has failed at comes last, but is not ruled out: another action may work on it.
Target choose_thing(AgentCore& agent, TargetId id) {
    while (agent.history && agent.history->setbacks().passes_over_any(agent.domain(), id)) {
        const Target answer = ask_host(agent, id, Wish::untried_thing);
        if (!is_missing(answer) || answer.stranded) return answer;
        if (!agent.history->begin_new_turns(agent.domain(), id)) break;
    }
    const Target answer = ask_host(agent, id, Wish::free_thing);
    // One that is claimed still serves the actions that claim nothing, and tells why the others cannot be taken.
    return is_missing(answer) && !answer.stranded && reservations_for(agent, id) ? ask_host(agent, id, Wish::any_thing)
                                                                                 : answer;
}

void resolve_target(AgentCore& agent, TargetId id) {
    Targets& targets = *agent.targets;
    const Reservations* reservations = reservations_for(agent, id);
    const bool keep = targets.given(id).thing != Thing::none && (targets.claim(id) == Claim::own || run_at(agent, id));
    Target answer = keep ? ask_host(agent, id, Wish::same_thing) : choose_thing(agent, id);
    if (keep && (is_missing(answer) || (runs_claim(agent, id) && targets.taken(answer, reservations)))) {
        lose_target(agent, id, TargetChange::gone);
        answer = choose_thing(agent, id);
    }
    update_target(agent, id, answer);

    const bool taken = targets.taken(answer, reservations);
    if (!targets.set_taken(id, taken)) return;
    if (taken && runs_claim(agent, id)) return lose_target(agent, id, TargetChange::gone, Trigger::claim);
    note_target_changed(agent, id, taken ? TargetChange::gone : TargetChange::appeared, Trigger::claim);
}

/// Whether plans choose what it stands for among the world's things.
bool is_supplied(const AgentCore& agent, std::size_t target) {
    const ThingTypeId among = agent.analysis().targets[target].among;
    const Things* things = among.valid() ? agent.things() : nullptr;
    return things && things->data().shelves[among.index()].supplied;
}

/// A claim starts when an action that asks for one is next, and lasts while any step to come has that target.
bool needs_claim(AgentParts& agent, TargetId id) {
    if (!agent.analysis().claimable[id.index()]) return false;
    const bool held = agent.targets->claim(id) == Claim::own;
    const auto is_there = [&](ActionId action) { return agent.domain()[action].target == id; };
    const PlanExecution& plan = agent.planner.plan();
    const ActionChannel* run = run_at(agent, id);
    if (run && (held || agent.domain()[run->action()].claim)) return true;
    if (held) return std::ranges::any_of(plan.steps_to_come(), is_there);
    if (plan.empty() || plan.started() || plan.front().thing != Thing::none) return false;
    return is_there(plan.front().action) && agent.domain()[plan.front().action].claim;
}

}  // namespace

void update_target(AgentParts& agent, TargetId id, const Target& target) {
    const Thing last = agent.targets->given(id).thing;
    const TargetChange change = agent.targets->set(id, target);
    if (last != target.thing && agent.history && !agent.history->setbacks().entries().empty()) {
        agent.history->note_things(agent.domain(), *agent.targets);
        agent.planner.note_history_changed(agent.situation());
    }
    if (change == TargetChange::none) return;
    if (change == TargetChange::moved) return agent.planner.goals().note_moved(agent.situation().relevance(), id);
    const auto is_starting = [](const ActionChannel& run) { return run.phase() == ActionChannel::Phase::starting; };
    const bool choosing = agent.find_run(is_starting) != nullptr;
    if (change == TargetChange::gone || (change == TargetChange::swapped && !choosing))
        return lose_target(agent, id, change);
    if (ActionChannel* run = run_at(agent, id)) run->set_thing(target.thing);
    note_target_changed(agent, id, change);
}

void find_position(AgentCore& agent) {
    if (agent.analysis().targets.empty() && !agent.near && !agent.perceiver) return;
    if (agent.frame->things && agent.near && !agent.things())
        blame_host(agent, "`Things`",
                   Error("it is of another file, or of another version of this one; call its `adopt`"));
    agent.targets->distances = agent.frame->world.distances(*agent.owner);
    const Point position = agent.frame->world.position(*agent.owner);
    if (const Result<> checked = check_position(position)) {
        agent.targets->set_position(position);
    } else {
        blame_host(agent, "position for an agent", checked);
    }
}

void locate(AgentCore& agent) {
    for (std::size_t target = 0; agent.targets && target < agent.targets->size(); ++target) {
        if (is_supplied(agent, target)) continue;
        const TargetId id = agent.domain().id_of(TargetId(target));
        const bool is_in_use = agent.targets->claim(id) == Claim::own || run_at(agent, id);
        if (is_in_use || !agent.rests()) resolve_target(agent, id);
    }
}

bool claims_targets(const AgentCore& agent) {
    for (std::size_t target = 0; target < agent.targets->size(); ++target) {
        if (agent.analysis().claimable[target] && !is_supplied(agent, target)) return true;
    }
    return false;
}

bool target_available(const AgentCore& agent, ActionId action) {
    const TargetId id = agent.domain()[action].target;
    if (!id.valid()) return true;
    const Target target = agent.targets->usable_by(agent.domain()[action]);
    return !is_missing(target) &&
           !(agent.domain()[action].claim && agent.targets->taken(target, reservations_for(agent, id)));
}

bool settle_claims(AgentCore& agent) {
    if (!agent.targets) return true;
    const auto needed = [&](TargetId id) { return needs_claim(agent, id); };
    return agent.targets->settle_claims(agent.frame->reservations, agent.thing, needed) &&
           (!agent.near || settle_thing_claims(agent));
}

Target running_target(const AgentParts& agent, const ActionChannel& run) {
    const PlanStep& step = run.step();
    const ActionInfo& action = agent.domain()[step.action];
    if (!has_place(action)) return {};
    if (run.target_lost()) return Target::missing();
    return step.chosen || !action.target.valid() ? Target::at(agent.thing_position(run), step.thing)
                                                 : agent.targets->usable_by(action);
}

}  // namespace ploy::detail

bool ploy::TargetRequest::taken(Thing thing) const {
    return (filter_->reservations && filter_->reservations->taken(thing, filter_->asker.claimant)) || failed(thing);
}

bool ploy::TargetRequest::failed(Thing thing) const {
    return filter_->setbacks && filter_->setbacks->passes_over(filter_->blueprint.domain(), id, thing);
}
