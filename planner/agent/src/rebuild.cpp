#include "rebuild.hpp"

#include <algorithm>

#include "counterparts.hpp"
#include "execution/action_hub.hpp"
#include "ploy/agent/detail/rebinding.hpp"

namespace ploy::detail {
namespace {

/// Whether a plan for the goal, or the lack of one, carries over.
bool same_problem(const AgentParts& from, const AgentParts& to, GoalId goal) {
    // A rule can read any fact.
    if (from.history.or_empty().has_rules()) return false;
    const GoalId old = counterpart(to.domain(), goal, from.domain());
    const auto carried = [&](TargetId target) { return counterpart(to.domain(), target, from.domain()).valid(); };
    return old.valid() && std::ranges::all_of(to.analysis().sensitivities.goals[goal.index()].targets, carried) &&
           problem_text(from.domain(), from.facts.state(), old) == problem_text(to.domain(), to.facts.state(), goal);
}

Result<> copy_by_name(AgentParts& from, AgentParts& to) {
    Archive writer(Archive::Mode::write);
    writer.use(from.domain());
    from.fields(writer);
    Output bytes;
    writer.write_to(bytes);
    Archive reader(bytes.bytes());
    reader.use(to.domain());
    to.fields(reader);
    if (writer.ok() && reader.ok()) return {};
    return Error("some of the agent's state could not be carried over: " +
                 std::string((writer.ok() ? reader : writer).fault()));
}

}  // namespace

std::optional<ActionId> run_under(const Domain& domain, ActionId action, const Domain& next) {
    const ActionId same = counterpart(domain, action, next);
    if (same.valid() != action.valid()) return std::nullopt;
    return run_signature(domain, action) == run_signature(next, same) ? std::optional(same) : std::nullopt;
}

ActionId complete_after_reading(AgentParts& agent, const AgentParts& lender) {
    agent.each_run([&](ActionChannel& run) {
        if (run.action().valid()) run.rebind(agent.shared().bindings[run.action().index()]);
    });
    if (agent.channel.phase() == ActionChannel::Phase::idling) agent.channel.rebind(agent.shared().idle);
    for (std::size_t target = 0; target < agent.domain().targets().size(); ++target) {
        if (!agent.analysis().claimable[target]) agent.targets->release(TargetId(target));
    }
    if (!agent.history) return {};
    agent.history->note_things(agent.domain(), agent.targets.or_empty());
    agent.history->update_overlay([](ActionId /*changed*/) {});
    return agent.history->borrow_rules(agent.domain(), lender.history.or_empty(), lender.domain());
}

void rebuild(AgentCore& agent) {
    const Blueprint next = *agent.next->blueprint;
    agent.next.reset();
    if (next.domain() == agent.domain()) {
        agent.blueprint = next.inheriting(agent.blueprint);
        return;
    }
    agent.each_run([&](ActionChannel& run) {
        if (run.busy() && !run_under(agent.domain(), run.action(), next.domain()))
            ActionHub(agent, run).cancel(Cause::withdrawn);
    });
    agent.planner.goals().note_facts(agent.situation().relevance(), agent.facts.state());

    AgentParts moved(next.inheriting(agent.blueprint), agent.memory());
    agent.noted(copy_by_name(agent, moved));
    complete_after_reading(moved, agent);
    moved.planner.restart(moved.channel);
    moved.planner.goals().note_new_domain([&](GoalId goal) { return same_problem(agent, moved, goal); });
    moved.channel.disturb();
    if (moved.near) moved.near->note_new_domain();
    // What a save leaves out: code, events that are published, and an `adopt` from inside the stop.
    moved.channel.rebind(agent.channel.binding());
    for (std::size_t index = 0; moved.sides && index < moved.sides->runs.size(); ++index)
        moved.sides->runs[index].rebind(agent.sides->runs[index].binding());
    if (moved.sides) moved.sides->note_opening();
    moved.events = agent.events;
    moved.events.retire(agent.domain());
    moved.events.emit(moved.domain(), {.kind = EventKind::rebuilt});
    moved.next = std::move(agent.next);
    static_cast<AgentParts&>(agent) = std::move(moved);
}

}  // namespace ploy::detail
