#include "channels/runs.hpp"

#include "things/watching.hpp"

namespace ploy::detail {
namespace {

/// A state has room for one thing of each type, so each run's is bound for its turn, and the first run's after all.
template <class Visit>
void each_side_run(AgentCore& agent, Visit visit) {
    bool has_bound = false;
    for (SideRun& run : agent.sides->runs) {
        if (!run.live()) continue;
        has_bound = has_bound || run.step().chosen;
        bind_thing_of(agent, run);
        visit(run, ActionHub(agent, run));
    }
    if (has_bound) bind_thing_of(agent, agent.channel);
}

}  // namespace

bool clashes(const AgentParts& agent, const ThingAction& step, const ActionChannel& run) {
    return run.action().valid() && agent.analysis().channels.clash(step, run.planned());
}

void make_way(AgentCore& agent, const ThingAction& step) {
    each_side_run(agent, [&](const SideRun& run, ActionHub hub) {
        if (clashes(agent, step, run)) hub.cancel(Cause::replaced);
    });
    if (!agent.channel.action().valid() || clashes(agent, step, agent.channel))
        ActionHub(agent).cancel(Cause::replaced);
}

bool start_beside(AgentCore& agent, const ThingAction& step, const ThingGoal& goal, bool is_early_step) {
    SideRun& run = agent.sides->free_run();
    run.goal = goal;
    run.is_early_step = is_early_step;
    run.is_kept = true;
    run.rest = 0;
    const bool has_started = ActionHub(agent, run).start(step, false);
    run.is_early_step = run.is_early_step && has_started;
    bind_thing_of(agent, agent.channel);
    return has_started;
}

void swap_with_first(AgentCore& agent, SideRun& run) {
    std::swap(agent.channel, static_cast<ActionChannel&>(run));
    std::swap(agent.sides->first_goal, run.goal);
    run.is_early_step = false;
    run.rest = 0;
    agent.channel.forget_idle();
    agent.channel.disturb();
    agent.sides->note_opening();
    if (!agent.near) return;
    std::swap(agent.near->thing_position, run.thing_position);
    agent.near->are_claims_stale = true;
    bind_thing_of(agent, agent.channel);
}

void watch_side_runs(AgentCore& agent) {
    each_side_run(agent, [](SideRun& run, ActionHub hub) {
        run.disturb();
        hub.watch();
    });
}

void cancel_side_runs(AgentCore& agent, Cause cause) {
    each_side_run(agent, [&](const SideRun&, ActionHub hub) { hub.cancel(cause); });
}

void advance_side_runs(AgentCore& agent, std::span<const SideReport> reports) {
    each_side_run(agent, [&](const SideRun& run, ActionHub hub) {
        const auto given = std::ranges::find(reports, run.serial(), &SideReport::serial);
        hub.advance(given != reports.end() ? &given->report : nullptr);
    });
}

void commit_side_run(AgentCore& agent, std::uint32_t serial) {
    each_side_run(agent, [&](const SideRun& run, ActionHub hub) {
        if (run.serial() == serial && !run.strategy() && !agent.stopping()) hub.commit();
    });
}

}  // namespace ploy::detail
