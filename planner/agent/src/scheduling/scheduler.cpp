#include "ploy/agent/scheduler.hpp"

#include "scheduling/round.hpp"
#include "scheduling/tick.hpp"

namespace ploy {
namespace {

using detail::AgentCore;
using detail::each_agent;
using detail::quiet_bytes;

AgentCore* core_of(const Agent& agent) { return agent.core(); }
AgentCore* core_of(const Agent* agent) { return agent ? agent->core() : nullptr; }

}  // namespace

class Scheduler::Ticker {
public:
    explicit Ticker(std::pmr::memory_resource* memory) : round(memory), alert_(memory) {}

    template <class Agents>
    Result<> tick(const SchedulerOptions& options, Agents agents, double dt, Host* given) {
        if (Result<> checked = check(options, agents, dt); !checked) return checked;
        const detail::Round::Closer closer{&round};
        Host& host = given ? *given : round.plain_host();
        think(options, agents, dt, host, host);
        // In one pass, so that each agent chooses knowing what the strategies before it have done.
        each_agent<quiet_bytes>(round.agents(), [this](AgentCore& agent, std::size_t /*index*/) {
            round.enter(TickPhase::act, agent);
            round.choose(agent);
            detail::run_action(agent, nullptr);
        });
        round.report.nodes = options.nodes_per_tick - round.frame().budget;
        return round.finish();
    }

    Result<> decide(const SchedulerOptions& options, std::span<Agent* const> agents, double dt, TargetSource* world) {
        if (Result<> checked = check(options, agents, dt); !checked) return checked;
        detail::Round::Closer closer{&round};
        think(options, agents, dt, world ? *world : round.plain_host(), round.plain_host());
        each_agent<quiet_bytes>(round.agents(), [this](AgentCore& agent, std::size_t /*index*/) {
            round.enter(TickPhase::decide, agent);
            round.choose(agent);
        });
        closer.round = nullptr;
        return round.pause(options);
    }

    detail::Round round;

private:
    /// If the tick is refused, each agent notes why.
    template <class Agents>
    Result<> check(const SchedulerOptions& options, Agents agents, double dt) const {
        Result<> checked = round.check(options, dt);
        for (std::size_t index = 0; !checked && index < agents.size(); ++index) {
            if (AgentCore* core = core_of(agents[index])) core->noted(checked);
        }
        return checked;
    }

    /// Opens the tick, lets the agents perceive, and searches.
    template <class Agents>
    void think(const SchedulerOptions& options, Agents agents, double dt, TargetSource& world, Host& host) {
        round.open(options, dt, world, host, agents.size());
        round.zones().enter(TickPhase::decide);
        alert_.clear();
        alert_.reserve(agents.size());
        for (std::size_t index = 0; index < agents.size(); ++index) {
            if (index + detail::agents_ahead < agents.size())
                detail::prefetch(core_of(agents[index + detail::agents_ahead]), quiet_bytes);
            AgentCore* agent = round.add(core_of(agents[index]), index);
            if (agent && detail::has_news(*agent)) alert_.push_back(agent);
        }
        round.open_boards();
        each_agent<sizeof(AgentCore)>(alert_, [this](AgentCore& agent, std::size_t /*index*/) {
            round.enter(TickPhase::decide, agent);
            detail::perceive(agent);
            round.queue(agent);
        });
        round.search(options);
    }

    /// Those that have anything to perceive.
    std::pmr::vector<AgentCore*> alert_;
};

Scheduler::Scheduler(SchedulerOptions options, std::pmr::memory_resource* memory)
    : options_(std::move(options)), ticker_(std::make_unique<Ticker>(memory)) {}

Scheduler::Scheduler(const Scheduler& other) : Scheduler(other.options_, other.ticker_->round.memory) {}

Scheduler& Scheduler::operator=(const Scheduler& other) {
    if (this != &other) options_ = other.options_;
    return *this;
}

Scheduler::~Scheduler() = default;

Result<> Scheduler::tick(std::span<Agent> agents, double dt, Host* host) {
    return ticker_->tick(options_, agents, dt, host);
}

Result<> Scheduler::tick(std::span<Agent* const> agents, double dt, Host* host) {
    return ticker_->tick(options_, agents, dt, host);
}

Result<> Scheduler::decide(std::span<Agent* const> agents, double dt, TargetSource* world) {
    return ticker_->decide(options_, agents, dt, world);
}

Result<> Scheduler::act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside) {
    return ticker_->round.act(reports, beside);
}

SchedulerReport Scheduler::report() const { return ticker_->round.report; }

}  // namespace ploy
