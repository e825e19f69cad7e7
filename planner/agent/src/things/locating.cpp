#include "things/locating.hpp"

#include <algorithm>

#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"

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

void note_target_changed(AgentParts& agent, TargetId id) {
    agent.channel.disturb();
    agent.planner.goals().note_changed(agent.situation().relevance(), id);
}

void lose_target(AgentParts& agent, TargetId id) {
    if (agent.channel.acts_on(agent.domain(), id)) agent.channel.lose_target();
    agent.targets->release(id);
    note_target_changed(agent, id);
}

void blame_host(AgentCore& agent, const std::string& what, const Result<>& fault) {
    const Result<> error = agent.noted(Error("the host's " + what + " is wrong: " + fault.error().message()));
    if (agent.frame->outcome) agent.frame->outcome = error;
}

enum class Wish : std::uint8_t { same_thing, untried_thing, any_thing };

Target ask_host(AgentCore& agent, TargetId id, Wish wish) {
    const ThingFilter filter{*agent.targets, reservations_for(agent, id), agent.blueprint,
                             wish == Wish::untried_thing ? &agent.history->setbacks() : nullptr};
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
    return ask_host(agent, id, Wish::any_thing);
}

void resolve_target(AgentCore& agent, TargetId id) {
    Targets& targets = *agent.targets;
    const Reservations* reservations = reservations_for(agent, id);
    const bool keep = targets.given(id).thing != Thing::none &&
                      (targets.claim(id) == Claim::own || agent.channel.acts_on(agent.domain(), id));
    Target answer = keep ? ask_host(agent, id, Wish::same_thing) : choose_thing(agent, id);
    if (keep && (is_missing(answer) || targets.taken(answer, reservations))) {
        lose_target(agent, id);
        answer = choose_thing(agent, id);
    }
    update_target(agent, id, answer);

    const bool taken = targets.taken(answer, reservations);
    if (!targets.set_taken(id, taken)) return;
    if (taken) return lose_target(agent, id);
    note_target_changed(agent, id);
}

/// A claim starts with an action that asks for one, and lasts while any step to come has that target.
bool needs_claim(const AgentParts& agent, TargetId id) {
    if (!agent.analysis().claimable[id.index()]) return false;
    const bool held = agent.targets->claim(id) == Claim::own;
    const auto needs = [&](ActionId action) {
        const ActionInfo& info = agent.domain()[action];
        return info.target == id && (info.claim || held);
    };
    if (agent.channel.acts_on(agent.domain(), id) && needs(agent.channel.action())) return true;
    return std::ranges::any_of(agent.planner.plan().steps_to_come(), needs);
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
    const bool choosing = agent.channel.phase() == ActionChannel::Phase::starting;
    if (change == TargetChange::gone || (change == TargetChange::swapped && !choosing)) return lose_target(agent, id);
    if (agent.channel.acts_on(agent.domain(), id)) agent.channel.set_thing(target.thing);
    note_target_changed(agent, id);
}

void locate(AgentCore& agent) {
    if (!agent.targets || agent.domain().targets().empty()) return;
    const Point position = agent.frame->world.position(*agent.owner);
    if (const Result<> checked = check_position(position)) {
        agent.targets->set_position(position);
    } else {
        blame_host(agent, "position for an agent", checked);
    }
    for (std::size_t target = 0; target < agent.targets->size(); ++target) {
        resolve_target(agent, agent.domain().id_of(TargetId(target)));
    }
}

bool target_available(const AgentCore& agent, ActionId action) {
    const TargetId id = agent.domain()[action].target;
    if (!id.valid()) return true;
    const Target target = agent.targets->usable(id);
    return !is_missing(target) && !agent.targets->taken(target, reservations_for(agent, id));
}

bool settle_claims(AgentCore& agent) {
    return !agent.targets ||
           agent.targets->settle_claims(agent.frame->reservations, [&](TargetId id) { return needs_claim(agent, id); });
}

}  // namespace ploy::detail

bool ploy::TargetRequest::taken(Thing thing) const {
    return (filter_->reservations && filter_->reservations->taken(thing, &filter_->asker)) || failed(thing);
}

bool ploy::TargetRequest::failed(Thing thing) const {
    return filter_->setbacks && filter_->setbacks->passes_over(filter_->blueprint.domain(), id, thing);
}
