#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>

#include "ploy/agent/agent.hpp"
#include "ploy/agent/profiler.hpp"
#include "ploy/core/basics.hpp"

namespace ploy {

inline constexpr std::size_t least_search_bytes = std::size_t{1} << 20U;

struct SchedulerOptions {
    /// The search budget of one tick, for all agents together, as `Search::run` counts it; from 1 up. At most an eighth
    /// goes on improving plans that already work.
    NodeCount nodes_per_tick = 20'000;
    /// A further budget each tick for the tables of Domains with `CompileOptions::lazy_tables`.
    NodeCount table_nodes_per_tick = 20'000;
    /// Runs the searches. With one, the agents' and the Scheduler's memory resources must be safe across threads.
    ParallelFor parallel_for;
    /// The memory for all paused searches and their tables; from 1 MiB up. One search may have five sixths of it. Past
    /// it, agents stop improving their plans, and then searches start again later.
    std::size_t search_bytes = std::size_t{48} << 20U;
    /// If not null, it is told where each tick's time goes. It changes no result.
    Profiler* profiler = nullptr;
};

/// What one tick did.
struct SchedulerReport {
    NodeCount nodes = 0;
    /// Agents whose search is paused or has not yet had its turn.
    std::size_t waiting = 0;
    /// How much of `SchedulerOptions::search_bytes` is spoken for.
    std::size_t search_bytes = 0;
};

/// Ticks many agents under one search budget, and keeps their claims from clashing. The agent that has waited longest
/// searches first. Results are the same on any number of threads.
///
/// It holds only scratch memory: all that decides the next tick is in the agents, so a snapshot needs only those.
class Scheduler {
public:
    /// `memory` must outlive the agents too, since they borrow paused searches and lists of events from here.
    explicit Scheduler(SchedulerOptions options = {},
                       std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    /// Copies the options.
    Scheduler(const Scheduler& other);
    Scheduler& operator=(const Scheduler& other);
    ~Scheduler();

    [[nodiscard]] SchedulerOptions& options() { return options_; }
    [[nodiscard]] const SchedulerOptions& options() const { return options_; }

    /// As `Agent::tick` for each. Strategies and the host are called on this thread, in the agents' order, and may
    /// move or destroy any agent. Of two that want one thing in the same tick, the earlier gets it.
    Result<> tick(std::span<Agent> agents, double dt, Host* host = nullptr);
    /// Null entries are skipped.
    Result<> tick(std::span<Agent* const> agents, double dt, Host* host = nullptr);

    /// The first half of `tick`, for a caller that runs its own strategies in bulk: all agents perceive, search, and
    /// start or cancel actions. `Agent::run` then says what each is doing. Null entries are skipped.
    /// The tick stays open until `act`, unless the error is about `dt` or the options. Another tick drops it.
    Result<> decide(std::span<Agent* const> agents, double dt, TargetSource* world = nullptr);
    /// The second half: runs the strategies that are bound, and takes the caller's word for the others. `reports`
    /// are in the order of `decide`'s agents. Without one, a run goes as under a plain Host. `beside` is in that order
    /// too.
    Result<> act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside = {});

    [[nodiscard]] SchedulerReport report() const;

private:
    class Ticker;

    SchedulerOptions options_;
    std::unique_ptr<Ticker> ticker_;
};

}  // namespace ploy
