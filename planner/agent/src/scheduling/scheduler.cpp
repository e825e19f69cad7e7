#include "ploy/agent/scheduler.hpp"

#include <algorithm>

#include "perception/sounds.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "scheduling/search_queue.hpp"
#include "scheduling/tick.hpp"
#include "teams/fact_board.hpp"
#include "things/claiming.hpp"

namespace ploy {
namespace {

using detail::AgentCore;

/// How many agents ahead each pass fetches. Thousands of agents do not fit in a core's own cache, and most have so
/// little to do in a tick that waiting for memory would be most of the time.
constexpr std::size_t look_ahead = 32;

/// What a pass over the agents reads of each.
enum class Reads : std::uint8_t { first_line, quiet_tick, everything };

#if defined(__GNUC__)
// Forced inline, or GCC sees a function without effects and drops the calls.
template <Reads Extent>
[[gnu::always_inline]] inline void prefetch(const AgentCore* agent) {
    if (!agent) return;
    const auto* start = reinterpret_cast<const char*>(agent);
    for (std::size_t at = 0; at < (Extent == Reads::everything ? sizeof(AgentCore) : 1); at += detail::cache_line) {
        __builtin_prefetch(start + at, 1);
    }
    if (Extent != Reads::quiet_tick) return;
    __builtin_prefetch(reinterpret_cast<const char*>(&agent->blueprint) - 1, 1);
    __builtin_prefetch(&agent->blueprint, 1);
}
#else
template <Reads Extent>
void prefetch(const AgentCore* /*agent*/) {}
#endif

/// Calls `visit` with each entry that is not null, and its position.
template <Reads Extent, class Visit>
void each_agent(std::span<AgentCore* const> agents, Visit visit) {
    for (std::size_t index = 0; index < agents.size(); ++index) {
        if (index + look_ahead < agents.size()) prefetch<Extent>(agents[index + look_ahead]);
        if (agents[index]) visit(*agents[index], index);
    }
}

std::span<const SideReport> reports_of(std::span<const SideReport> all, std::size_t agent) {
    return std::ranges::equal_range(all, agent, {}, &SideReport::agent);
}

AgentCore* core_of(const Agent& agent) { return agent.core(); }
AgentCore* core_of(const Agent* agent) { return agent ? agent->core() : nullptr; }

}  // namespace

class Scheduler::Round {
public:
    explicit Round(std::pmr::memory_resource* resource)
        : memory(resource),
          agents_(resource),
          alert_(resource),
          reservations_(resource),
          shared_facts_(resource),
          auction_(resource),
          searches_(resource) {}
    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;
    ~Round() { close(); }

    template <class Agents>
    Result<> tick(const SchedulerOptions& options, Agents agents, double dt, Host* host) {
        if (Result<> checked = begin(options, agents, dt); !checked) return checked;
        const Closer closer{this};
        think(options, dt, host ? *host : plain_host_, host ? *host : plain_host_);
        // In one pass, so that each agent chooses knowing what the strategies before it have done.
        each_agent<Reads::quiet_tick>(agents_, [this](AgentCore& agent, std::size_t /*index*/) {
            choose(agent);
            detail::run_action(agent, nullptr);
        });
        report.nodes = options.nodes_per_tick - frame_->budget;
        return finish();
    }

    Result<> decide(const SchedulerOptions& options, std::span<Agent* const> agents, double dt, TargetSource* world) {
        if (Result<> checked = begin(options, agents, dt); !checked) return checked;
        Closer closer{this};
        think(options, dt, world ? *world : plain_host_, plain_host_);
        each_agent<Reads::quiet_tick>(agents_, [this](AgentCore& agent, std::size_t /*index*/) { choose(agent); });
        report.nodes = options.nodes_per_tick - frame_->budget;
        closer.round = nullptr;
        phase_ = Phase::decided;
        return std::exchange(frame_->outcome, {});
    }

    Result<> act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside) {
        if (phase_ != Phase::decided) return Error("`act` must follow `decide`, once");
        if (!std::ranges::is_sorted(beside, {}, &SideReport::agent) ||
            (!beside.empty() && beside.back().agent >= agents_.size()))
            return Error("the reports in `beside` must be of `decide`'s agents, and in their order");
        const Closer closer{this};
        phase_ = Phase::busy;
        // These deeds are done already, so no strategy of another agent may come between them and their effects.
        for (const SideReport& one : beside) {
            AgentCore* agent = agents_[one.agent];
            if (one.report.commit && agent && agent->sides) detail::commit_side_run(*agent, one.serial);
        }
        for (std::size_t index = 0; index < std::min(reports.size(), agents_.size()); ++index) {
            if (reports[index] && reports[index]->commit && agents_[index]) detail::commit_early(*agents_[index]);
        }
        each_agent<Reads::quiet_tick>(agents_, [&](AgentCore& agent, std::size_t index) {
            detail::run_action(agent, index < reports.size() && reports[index] ? &*reports[index] : nullptr,
                               agent.sides ? reports_of(beside, index) : std::span<const SideReport>());
        });
        return finish();
    }

    std::pmr::memory_resource* memory;
    SchedulerReport report;

private:
    enum class Phase : std::uint8_t { between_ticks, busy, decided };

    /// Lets go of the agents, even if the game's code throws.
    struct Closer {
        Round* round;
        ~Closer() {
            if (round) round->close();
        }
    };

    void close() {
        for (AgentCore* agent : agents_) {
            if (agent && agent->frame == &*frame_) detail::close_tick(*agent);
        }
        agents_.clear();
        phase_ = Phase::between_ticks;
    }

    /// Takes the agents for a new tick. If that is refused, each of them notes why.
    template <class Agents>
    Result<> begin(const SchedulerOptions& options, Agents agents, double dt) {
        Result<> checked = detail::check_time_step(dt);
        if (checked && options.nodes_per_tick == 0) checked = Error("`nodes_per_tick` must be at least 1");
        if (checked && options.search_bytes < least_search_bytes)
            checked = Error("`search_bytes` must be at least 1 MiB");
        if (checked && phase_ == Phase::busy) checked = Error("a Scheduler cannot tick from inside its own tick");
        if (!checked) {
            for (const auto& agent : agents) {
                if (AgentCore* core = core_of(agent)) core->noted(checked);
            }
            return checked;
        }
        close();
        agents_.resize(agents.size());
        std::ranges::transform(agents, agents_.begin(), [](const auto& agent) { return core_of(agent); });
        phase_ = Phase::busy;
        return {};
    }

    /// Opens the tick, lets the agents perceive, and searches.
    void think(const SchedulerOptions& options, double dt, TargetSource& world, Host& host) {
        frame_.emplace(detail::Frame{.world = world,
                                     .host = host,
                                     .workspace = searches_.workspace(),
                                     .dt = dt,
                                     .budget = options.nodes_per_tick,
                                     .reservations = &reservations_,
                                     .shared_facts = &shared_facts_,
                                     .jobs = &auction_.board()});
        reservations_.clear();
        shared_facts_.clear();
        auction_.clear();
        alert_.clear();
        alert_.reserve(agents_.size());
        each_agent<Reads::quiet_tick>(agents_, [this](AgentCore& agent, std::size_t index) {
            if (agent.frame) return skip(index);
            detail::open_tick(agent, *frame_);
            if (agent.targets) list_claims(agent, index);
            if (detail::has_news(agent)) alert_.push_back(&agent);
        });
        reservations_.sort();
        shared_facts_.sort();
        shared_facts_.settle();
        auction_.open();
        search(options);
    }

    void list_claims(AgentCore& agent, std::size_t index) {
        agent.claimant = Claimant(index);
        agent.targets->list_claims(reservations_, agent.thing);
        if (agent.near) detail::list_thing_claims(agent, reservations_);
        if (agent.shared_values) shared_facts_.add(agent);
        if (agent.planner.bidding() && agent.analysis().teams.has_jobs()) auction_.add(agent);
    }

    void skip(std::size_t index) {
        AgentCore& agent = *std::exchange(agents_[index], nullptr);
        frame_->outcome =
            agent.noted(Error("an agent was skipped: it is listed twice, or is in the middle of another tick"));
    }

    void search(const SchedulerOptions& options) {
        searches_.clear(options, agents_.size());
        each_agent<Reads::everything>(alert_, [this](AgentCore& agent, std::size_t /*index*/) {
            detail::perceive(agent);
            searches_.add(agent);
        });
        searches_.serve(options, auction_, frame_->budget);
        report.search_bytes = searches_.bytes();
        report.waiting = 0;
    }

    void choose(AgentCore& agent) {
        if (detail::carries_on(agent)) return;
        detail::choose_action(agent);
        if (agent.planner.thinking() && !agent.stopping()) ++report.waiting;
    }

    Result<> finish() {
        if (frame_->has_sounds) sounds_.spread(agents_, frame_->world);
        shared_facts_.settle();
        each_agent<Reads::first_line>(agents_, [this](AgentCore& agent, std::size_t index) {
            detail::finish_tick(agent);
            agents_[index] = nullptr;
            detail::close_tick(agent);
        });
        agents_.clear();
        return std::move(frame_->outcome);
    }

    Phase phase_ = Phase::between_ticks;
    Host plain_host_;
    std::optional<detail::Frame> frame_;
    /// In the caller's order, with null for one that is skipped.
    std::pmr::vector<AgentCore*> agents_;
    /// Those that have anything to perceive.
    std::pmr::vector<AgentCore*> alert_;
    detail::Reservations reservations_;
    detail::FactBoard shared_facts_;
    detail::Auction auction_;
    detail::SearchQueue searches_;
    detail::Sounds sounds_{memory};
};

Scheduler::Scheduler(SchedulerOptions options, std::pmr::memory_resource* memory)
    : options_(std::move(options)), round_(std::make_unique<Round>(memory)) {}

Scheduler::Scheduler(const Scheduler& other) : Scheduler(other.options_, other.round_->memory) {}

Scheduler& Scheduler::operator=(const Scheduler& other) {
    if (this != &other) options_ = other.options_;
    return *this;
}

Scheduler::~Scheduler() = default;

Result<> Scheduler::tick(std::span<Agent> agents, double dt, Host* host) {
    return round_->tick(options_, agents, dt, host);
}

Result<> Scheduler::tick(std::span<Agent* const> agents, double dt, Host* host) {
    return round_->tick(options_, agents, dt, host);
}

Result<> Scheduler::decide(std::span<Agent* const> agents, double dt, TargetSource* world) {
    return round_->decide(options_, agents, dt, world);
}

Result<> Scheduler::act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside) {
    return round_->act(reports, beside);
}

SchedulerReport Scheduler::report() const { return round_->report; }

}  // namespace ploy
