#include "ploy/agent/detail/split_tick.hpp"

#include <deque>

#include "ploy/core/detail/jobs.hpp"
#include "scheduling/round.hpp"
#include "scheduling/tick.hpp"
#include "things/claiming.hpp"

namespace ploy::detail {

class alignas(cache_line) Lane {
public:
    std::optional<Frame> frame;
    /// For each agent that chooses alone, what it may spend if that calls for another search.
    NodeCount allowance = 0;
    /// Of the agents that have acted alone.
    std::vector<ThingClaim> claims;
};

namespace {

/// Fewer than this are not worth handing to other threads.
constexpr std::size_t least_waiters_per_job = 16;

/// Lends a Frame to an agent in a Lane, where no code of the game's can destroy it.
class Loan {
public:
    Loan(Frame& frame, AgentCore& agent) : agent_(agent), before_(agent.frame) { lend(&frame, agent); }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { lend(before_, agent_); }

private:
    AgentCore& agent_;
    Frame* before_;
};

bool calls_game(const AgentCore& agent) {
    const BlueprintData& shared = agent.shared();
    return !shared.by_action.empty() || !shared.by_strategy.empty() || agent.channel.strategy() ||
           agent.controls.chosen() == ControllerKind::game;
}

/// Whether perceiving changes only the agent itself, once it has taken its place.
bool perceives_alone(const AgentCore& agent) { return !agent.sides && !calls_game(agent); }

/// Whether it can observe before it is known what others have claimed, and what its team knows. It needs a Frame.
bool observes_alone(const AgentCore& agent) {
    if (!perceives_alone(agent)) return false;
    return !agent.targets || (!agent.shared_values && !agent.planner.bidding() && !agent.perceiver &&
                              !agent.analysis().own_type.valid() && !claims_targets(agent));
}

/// Whether nothing that it decides or does can matter to another mind in the same tick. It needs a Frame.
bool is_solitary(const AgentCore& agent) { return !agent.near && observes_alone(agent); }

/// For one among things that has observed: `respond`, if that needs no claims and leaves it nothing to decide.
bool goes_on_among_things(AgentCore& agent) {
    if (!carries_on(agent) || agent.planner.wants_refining() || heeds_claims(agent)) return false;
    agent.near->forget_rivals();
    if (agent.history) agent.planner.lift_back_offs(agent.situation());
    return carries_on(agent);
}

}  // namespace

bool is_still(const Agent& agent, Thing thing, const Blueprint& blueprint) {
    return agent.core()->thing == thing && &agent.core()->shared() == &blueprint.data();
}

MindPhase decide_alone(Lane& lane, Agent& handle) {
    AgentCore& agent = *handle.core();
    if (agent.frame) return MindPhase::untouched;
    if (!agent.events.has_any() && !has_news(agent) && carries_on(agent)) return MindPhase::decided;
    const Loan loan(*lane.frame, agent);
    if (!observes_alone(agent)) return MindPhase::untouched;
    agent.events.begin_tick();
    take_place(agent);
    observe(agent);
    if (agent.near) return goes_on_among_things(agent) ? MindPhase::decided : MindPhase::observed;
    respond(agent);
    if (!decide_without_search(agent)) return MindPhase::perceived;
    if (!carries_on(agent)) choose_action(agent);
    return MindPhase::decided;
}

void choose_alone(Lane& lane, Agent& handle) {
    AgentCore& agent = *handle.core();
    const Loan loan(*lane.frame, agent);
    lane.frame->budget = lane.allowance;
    if (!carries_on(agent)) choose_action(agent);
}

bool act_alone(Lane& lane, Agent& handle, std::size_t position, const RunReport* report) {
    AgentCore& agent = *handle.core();
    if (agent.frame) return false;
    Neighbourhood* const near = agent.targets && agent.near ? &*agent.near : nullptr;
    if (near && (near->are_claims_stale || agent.planner.plan().has_changed())) return false;
    if (ActionHub(agent).coast(report, lane.frame->dt)) {
        advance_clock(agent, lane.frame->dt);
        for (std::size_t i = 0; near && i < near->claims.size(); ++i)
            lane.claims.push_back(Reservations::held_by(near->claims[i], Claimant(position), agent.thing));
        return true;
    }
    const Loan loan(*lane.frame, agent);
    // Others may be sensing the health of its parts.
    if (!is_solitary(agent) || (agent.analysis().changes_parts && !agent.stopping())) return false;
    if (report && report->commit) commit_early(agent);
    run_action(agent, report);
    finish_tick(agent);
    return true;
}

void prefetch_places(const Agent& handle) {
    const AgentCore& agent = *handle.core();
    if (!agent.targets) return;
    prefetch(&*agent.targets, sizeof(Targets));
    if (agent.near) prefetch(&*agent.near, 4 * cache_line);
}

struct SplitTick::Parts {
    /// Calls `work` with a Lane and each of the waiters, on any threads.
    template <class Work>
    void in_lanes(const ParallelFor& parallel_for, std::size_t waiters, const Work& work) {
        const std::size_t jobs = std::min(open_lanes, job_count(parallel_for, waiters, least_waiters_per_job));
        share_out(parallel_for, jobs, waiters, [&](std::size_t job, std::size_t first, std::size_t end) {
            Zones zones(round.profiler());
            for (std::size_t index = first; index < end; ++index) work(lanes[job], zones, index);
        });
    }

    void perceive(const ParallelFor& parallel_for, std::span<const Waiter> waiters);
    /// Moves the first of the lanes' errors to the Round.
    void collect_errors();

    Round round{std::pmr::get_default_resource()};
    std::deque<Lane> lanes;
    std::size_t open_lanes = 0;
};

void SplitTick::Parts::perceive(const ParallelFor& parallel_for, std::span<const Waiter> waiters) {
    const std::span<AgentCore* const> agents = round.agents();
    const auto go_on = [&](AgentCore& agent, std::size_t index) {
        MindPhase& phase = *waiters[index].phase;
        if (phase == MindPhase::untouched) observe(agent);
        respond(agent);
        phase = MindPhase::perceived;
    };
    const auto is_due = [&](std::size_t index) {
        return agents[index] && *waiters[index].phase < MindPhase::perceived;
    };
    bool any_due = false;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        any_due = any_due || is_due(index);
        if (agents[index] && *waiters[index].phase == MindPhase::untouched) take_place(*agents[index]);
    }
    if (!any_due) return;
    round.zones().leave();
    for (std::size_t lane = 0; lane < open_lanes; ++lane) {
        lanes[lane].frame->reservations = round.frame().reservations;
        lanes[lane].frame->shared_facts = round.frame().shared_facts;
        lanes[lane].frame->jobs = round.frame().jobs;
    }
    in_lanes(parallel_for, agents.size(), [&](Lane& lane, Zones& zones, std::size_t index) {
        if (!is_due(index) || !perceives_alone(*agents[index])) return;
        enter(zones, TickPhase::decide, *agents[index]);
        const Loan loan(*lane.frame, *agents[index]);
        go_on(*agents[index], index);
    });
    for (std::size_t index = 0; index < agents.size(); ++index) {
        if (!is_due(index)) continue;
        round.enter(TickPhase::decide, *agents[index]);
        go_on(*agents[index], index);
    }
}

void SplitTick::Parts::collect_errors() {
    for (std::size_t lane = 0; lane < open_lanes; ++lane) {
        Result<> outcome = std::exchange(lanes[lane].frame->outcome, {});
        if (round.frame().outcome) round.frame().outcome = std::move(outcome);
    }
}

SplitTick::SplitTick() : parts_(std::make_unique<Parts>()) {}
SplitTick::~SplitTick() = default;

Result<> SplitTick::open(std::size_t agents, std::size_t lanes, double dt, TargetSource& world) {
    Round& round = parts_->round;
    if (Result<> checked = round.check(options, dt); !checked) return checked;
    round.open(options, dt, world, round.plain_host(), agents);
    parts_->open_lanes = std::max<std::size_t>(lanes, 1);
    if (parts_->lanes.size() < parts_->open_lanes) parts_->lanes.resize(parts_->open_lanes);
    for (std::size_t index = 0; index < parts_->open_lanes; ++index) {
        Lane& lane = parts_->lanes[index];
        lane.frame.emplace(Frame{.world = world,
                                 .host = round.plain_host(),
                                 .workspace = round.workspace(index),
                                 .dt = dt,
                                 .things = round.frame().things,
                                 .changes = round.frame().changes,
                                 .events = round.frame().events});
        lane.claims.clear();
    }
    return {};
}

Lane& SplitTick::lane(std::size_t index) { return parts_->lanes[index]; }

Result<> SplitTick::decide(std::span<const Waiter> waiters) {
    Round& round = parts_->round;
    round.zones().enter(TickPhase::decide);
    for (std::size_t lane = 0; !waiters.empty() && lane < parts_->open_lanes; ++lane) {
        const std::vector<ThingClaim>& claims = parts_->lanes[lane].claims;
        for (std::size_t index = 0; index < claims.size(); ++index) {
            if (index + agents_ahead < claims.size())
                round.frame().reservations->claims().expect(claims[index + agents_ahead].thing);
            round.frame().reservations->add(claims[index]);
        }
    }
    for (std::size_t index = 0; index < waiters.size(); ++index) {
        if (index + agents_ahead < waiters.size())
            prefetch(waiters[index + agents_ahead].agent->core(), sizeof(AgentCore));
        if (!round.add(waiters[index].agent->core(), waiters[index].position))
            *waiters[index].phase = MindPhase::skipped;
    }
    round.open_boards();
    parts_->perceive(options.parallel_for, waiters);
    round.zones().enter(TickPhase::decide);
    each_agent<quiet_bytes>(round.agents(), [&](AgentCore& agent, std::size_t index) {
        if (*waiters[index].phase != MindPhase::decided) round.queue(agent);
    });
    round.search(options);
    std::size_t choosing_alone = 0;
    each_agent<sizeof(AgentCore)>(round.agents(), [&](AgentCore& agent, std::size_t index) {
        MindPhase& phase = *waiters[index].phase;
        round.enter(TickPhase::decide, agent);
        if (is_solitary(agent)) {
            choosing_alone += phase == MindPhase::perceived ? 1 : 0;
            round.agents()[index] = nullptr;
            close_tick(agent);
        } else if (std::exchange(phase, MindPhase::decided) != MindPhase::decided) {
            round.choose(agent);
        }
    });
    for (std::size_t lane = 0; lane < parts_->open_lanes; ++lane)
        parts_->lanes[lane].allowance = round.frame().budget / std::max<std::size_t>(choosing_alone, 1);
    parts_->collect_errors();
    return round.pause(options);
}

Result<> SplitTick::act(std::span<Agent* const> agents, std::span<const std::optional<RunReport>> reports,
                        std::span<const SideReport> beside) {
    parts_->collect_errors();
    parts_->round.zones().enter(TickPhase::act);
    parts_->round.replace(agents);
    return parts_->round.act(reports, beside);
}

void SplitTick::close() { parts_->round.close(); }

}  // namespace ploy::detail
