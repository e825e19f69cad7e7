#pragma once

#include <cstdint>
#include <vector>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// A hash of a fact's or a goal's name, by which agents of different Domains know it for the same.
enum class TeamKey : std::uint64_t {};

struct SharedFact {
    FactId fact;
    TeamKey key{};
};

/// What agents of one Domain have in common with their teams.
struct TeamTerms {
    explicit TeamTerms(const Domain& domain);

    [[nodiscard]] bool is_job(GoalId goal) const { return has_jobs() && goal.valid() && places[goal.index()] > 0; }
    [[nodiscard]] bool has_jobs() const { return !places.empty(); }
    /// The fact's position in `facts`. It must be there.
    [[nodiscard]] std::size_t position_of(FactId fact) const;

    /// In the Domain's order.
    std::vector<SharedFact> facts;
    /// By goal, or empty: its `max_agents` or 0, and its key.
    std::vector<std::size_t> places;
    std::vector<TeamKey> jobs;
};

}  // namespace ploy::detail
