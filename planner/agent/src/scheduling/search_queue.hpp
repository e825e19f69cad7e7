#pragma once

#include <deque>

#include "agent_core.hpp"
#include "ploy/agent/scheduler.hpp"
#include "teams/auction.hpp"

namespace ploy::detail {

/// Shares one tick's budget among the agents that search, and keeps their paused searches within the memory allowed.
/// Agents that have nothing to do until their search answers come first.
class SearchQueue {
public:
    explicit SearchQueue(std::pmr::memory_resource* memory);
    SearchQueue(const SearchQueue&) = delete;
    SearchQueue& operator=(const SearchQueue&) = delete;

    /// For the calling thread.
    [[nodiscard]] Workspace& workspace() { return lanes_.front(); }
    void clear(const SchedulerOptions& options, std::size_t agents);
    /// Takes the agent in if it has any searching to do. It must have perceived.
    void add(AgentCore& agent);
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
    SearchShare share_;
    NodeCount proof_budget_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace ploy::detail
