#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "teams/team_terms.hpp"

namespace ploy::detail {

/// One team's goal that has `max_agents`.
struct JobKey {
    Team team{};
    Thing thing = Thing::none;
    TeamKey goal{};
    auto operator<=>(const JobKey&) const = default;
};

/// Who has which job, for one tick of a Scheduler. It is built afresh from the agents each tick, so no job can stay
/// with an agent that has gone. While agents search side by side, they only read it.
class JobBoard {
public:
    struct Holding {
        JobKey job;
        /// What a plan must cost less than to take its place.
        double to_beat = 0;
        double cost = 0;
        Claimant claimant;
        /// The game's handle for the agent.
        Thing holder = Thing::none;
        AgentCore* agent = nullptr;
        /// It has won the job in this tick, and has not yet taken it up.
        bool is_new = false;
        /// What the next to win it from this one has as its `Bidding::takeovers`.
        std::uint8_t takeovers = 0;
    };

    explicit JobBoard(std::pmr::memory_resource* memory) : holdings_(memory) {}

    void clear() { holdings_.clear(); }
    /// `sort` must follow the last.
    void add(const Holding& holding) { holdings_.push_back(holding); }
    void sort();
    /// Follows any change to that job's holders' costs.
    void sort_holders(const JobKey& job);
    void insert(const Holding& holding);
    void erase(const Holding& holding);
    template <class Predicate>
    void erase_if(Predicate predicate) {
        std::erase_if(holdings_, predicate);
    }

    /// In order of job.
    [[nodiscard]] std::span<Holding> all() { return holdings_; }
    [[nodiscard]] std::span<Holding> holders(const JobKey& job);
    /// The holder that would have to make way for one more. Null while there is room.
    [[nodiscard]] const Holding* weakest(const JobKey& job, std::size_t places) const;
    /// Of which jobs had how many holders at `sort`. Never 0.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    std::pmr::vector<Holding> holdings_;
    std::uint64_t hash_ = 1;
};

}  // namespace ploy::detail
