#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "agent_core.hpp"

namespace ploy::detail {

/// Keeps each team's shared facts equal, for one tick of a Scheduler. It is built afresh from the agents each tick.
class FactBoard {
public:
    explicit FactBoard(std::pmr::memory_resource* memory) : members_(memory) {}

    void clear() { members_.clear(); }
    /// The agent must have shared facts.
    void add(AgentCore& agent);
    /// Follows the last `add`.
    void sort();
    /// Gives every member what any has changed.
    void settle() const;
    /// The same for one team's one fact.
    void settle(Team team, TeamKey key) const;

    struct Member {
        Team team{};
        TeamKey key{};
        Claimant claimant;
        /// Among the agent's shared facts.
        std::uint32_t position = 0;
        AgentCore* agent = nullptr;
    };

private:
    std::pmr::vector<Member> members_;
};

/// Settles the shared facts that the action writes. It comes before and after the action's effects.
void share_effects(AgentCore& agent, ActionId action);
/// Whether a precondition on a shared fact that the action writes has lapsed, as when another has used the last key.
[[nodiscard]] bool is_forestalled(const AgentParts& agent, ActionId action);
/// Takes what the game sets a sensed, shared fact to. True if the team decides the fact, which must then be left alone.
bool note_sensed(AgentParts& agent, FactId fact, double value);
/// For a tick with no team: its sensed facts are what it senses itself.
void sense_alone(AgentCore& agent);

}  // namespace ploy::detail
