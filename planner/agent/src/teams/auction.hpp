#pragma once

#include <memory_resource>
#include <vector>

#include "agent_core.hpp"
#include "teams/job_board.hpp"

namespace ploy::detail {

/// Gives out a tick's jobs, after the other searches and before any action starts. Those who want one search in turn,
/// the most promising first, so that each sees the bids before it and most need no search to know that they have lost.
/// A winner keeps its old plan until the end, since a later bid may still beat it.
class Auction {
public:
    explicit Auction(std::pmr::memory_resource* memory) : board_(memory), bidders_(memory), turns_(memory) {}

    [[nodiscard]] const JobBoard& board() const { return board_; }
    void clear();
    /// The agent must have goals with `max_agents`.
    void add(AgentCore& agent);
    /// Follows the last `add`.
    void open() { board_.sort(); }
    /// Whether any agent waits for its turn.
    [[nodiscard]] bool is_awaited() const;
    /// Takes what it uses off `budget`. About `for_proof` goes on proving plans cheapest.
    void run(Workspace& workspace, NodeCount for_proof, NodeCount& budget);

private:
    void trim(Workspace& workspace);
    void take_turn(AgentCore& agent, Workspace& workspace, NodeCount for_proof, NodeCount& budget);
    /// False if its offer has lost.
    bool place_bid(AgentCore& agent, Workspace& workspace);
    void unseat(const JobBoard::Holding& holding, Thing winner, Workspace& workspace);
    /// Unseats the weakest of a job that has too many.
    void make_room(const JobKey& job, std::size_t places, Workspace& workspace);

    JobBoard board_;
    std::pmr::vector<AgentCore*> bidders_;
    /// It grows as agents are outbid.
    std::pmr::vector<AgentCore*> turns_;
};

}  // namespace ploy::detail
