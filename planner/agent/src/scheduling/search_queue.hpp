#pragma once

#include <deque>

#include "agent_core.hpp"
#include "ploy/agent/detail/zones.hpp"
#include "ploy/agent/scheduler.hpp"
#include "teams/auction.hpp"

namespace ploy::detail {

inline void enter(Zones& zones, TickPhase phase, const AgentCore& agent) {
    if (zones) zones.enter(phase, agent.domain().agent().name);
}

/// Shares one tick's budget among the agents that search, and keeps their paused searches within the memory allowed.
/// Agents that have nothing to do until their search answers come first.
class SearchQueue {
public:
    explicit SearchQueue(std::pmr::memory_resource* memory);
    SearchQueue(const SearchQueue&) = delete;
    SearchQueue& operator=(const SearchQueue&) = delete;

    /// Makes it if it is new, so not from a job. The first is the calling thread's.
    [[nodiscard]] Workspace& workspace(std::size_t lane = 0);
    void clear(const SchedulerOptions& options, std::size_t agents);
    /// Takes the agent in if it has any searching to do. It must have perceived.
    void add(AgentCore& agent);
    [[nodiscard]] std::span<AgentCore* const> agents() const { return agents_; }
    /// How many of those may claim a thing.
    [[nodiscard]] std::size_t claimers() const { return claimers_; }
    /// Takes what it uses off `budget`.
    void serve(const SchedulerOptions& options, Auction& auction, NodeCount& budget);
    /// What the paused searches may hold until they are next served.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Turn {
        AgentCore* agent = nullptr;
        /// The higher goes first, and then the earlier.
        NodeCount seniority = 0;
        std::size_t order = 0;
        NodeCount used = 0;
    };

    static void sort_turns(std::span<Turn> turns);
    void prepare_tables(NodeCount budget);
    void relieve_memory(const SchedulerOptions& options, NodeCount& budget);
    void share_budget(const SchedulerOptions& options, NodeCount& budget);
    void run_wave(const ParallelFor& parallel_for);
    void run_lane(std::size_t lane);
    void refine(NodeCount allowance, NodeCount& budget);
    void evict(std::size_t most_bytes);
    [[nodiscard]] std::size_t reserved_by(const PendingSearch* search) const;

    SearchPool pool_;
    std::pmr::deque<Workspace> lanes_;
    /// All that were added, those that wait for an answer, and scratch.
    std::pmr::vector<AgentCore*> agents_;
    std::pmr::vector<Turn> waiting_;
    std::pmr::vector<Turn> others_;
    std::span<Turn> wave_;
    std::size_t wave_lanes_ = 1;
    std::size_t claimers_ = 0;
    Profiler* profiler_ = nullptr;
    SearchShare share_;
    NodeCount proof_budget_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace ploy::detail
