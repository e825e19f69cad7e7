#pragma once

#include <array>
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
    /// Trades one agent's changes with its team's, in a time that does not grow with the team. The others learn of them
    /// at their own turn, or from `settle`.
    void exchange(const AgentCore& agent) const;

    struct Sharer {
        Team team{};
        TeamKey key{};
        Claimant claimant;
        /// Among the agent's shared facts.
        std::uint32_t position = 0;
        AgentCore* agent = nullptr;
        /// For the first of a group: where its members with the lowest `min` and the highest `max` are. Between them
        /// they can hold any value of the team's.
        std::array<std::uint32_t, 2> keepers{};
    };

private:
    std::pmr::vector<Sharer> members_;
};

/// It comes before and after an action's effects.
void share_effects(AgentCore& agent);
/// Whether others have used up a shared fact that the action writes, by its range or by a precondition.
[[nodiscard]] bool is_forestalled(const AgentParts& agent, ActionId action);
/// Takes what the game sets a sensed, shared fact to. True if the team decides the fact, which must then be left alone.
bool note_sensed(AgentParts& agent, FactId fact, double value);
/// What the agent itself senses of a sensed, shared fact.
[[nodiscard]] double own_reading(const AgentParts& agent, FactId fact);
/// For a tick with no team: its sensed facts are what it senses itself.
void sense_alone(AgentCore& agent);

}  // namespace ploy::detail
