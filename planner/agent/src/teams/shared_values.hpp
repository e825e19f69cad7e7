#pragma once

#include <memory_resource>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "teams/team_terms.hpp"

namespace ploy::detail {

class Archive;

/// What one agent last agreed with its team. How its own facts differ from that is what it has changed since.
struct SharedValues {
    struct Value {
        double agreed = 0;
        /// Counts the team's changes, so that a member that has been away is known to be behind. 0 for a newcomer.
        std::uint64_t revision = 0;
        /// For a sensed fact, what this agent itself senses.
        bool is_sensed = false;
    };

    explicit SharedValues(std::pmr::memory_resource* memory) : values(memory) {}

    void start(const Domain& domain, const TeamTerms& terms);
    /// Makes it a newcomer, unless that is its team already.
    void join(Team other);
    void fields(Archive& archive, const TeamTerms& terms);

    Team team = Team::first;
    /// Beside `TeamTerms::facts`.
    std::pmr::vector<Value> values;
};

}  // namespace ploy::detail
