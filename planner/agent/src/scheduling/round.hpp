#pragma once

#include <optional>
#include <span>

#include "perception/sounds.hpp"
#include "ploy/agent/detail/split_tick.hpp"
#include "ploy/core/detail/prefetch.hpp"
#include "scheduling/search_queue.hpp"
#include "teams/fact_board.hpp"
#include "things/change_index.hpp"
#include "things/matching.hpp"

namespace ploy::detail {

/// One tick of many agents, and what they share in it. A Scheduler and a SplitTick each put its steps together.
class Round {
public:
    /// Lets go of the agents, even if the game's code throws.
    struct Closer {
        Round* round;
        ~Closer() {
            if (round) round->close();
        }
    };

    explicit Round(std::pmr::memory_resource* resource);
    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;
    ~Round() { close(); }

    /// Why it cannot begin a tick, if it cannot.
    [[nodiscard]] Result<> check(const SchedulerOptions& options, double dt) const;
    /// Drops any tick that is open. `count` is of all its agents, whether they are added or not.
    void open(const SchedulerOptions& options, double dt, TargetSource& world, Host& host, std::size_t count);
    /// Takes in an agent with what it has claimed. `position` is its place among all. One that is in a tick already is
    /// skipped, and null takes its place.
    AgentCore* add(AgentCore* agent, std::size_t position);
    /// Follows the last `add`.
    void open_boards();
    /// For those that have perceived.
    void queue(AgentCore& agent) { searches_.add(agent); }
    void search(const SchedulerOptions& options);
    void choose(AgentCore& agent);
    /// Ends the choosing, and gives what has gone wrong so far.
    Result<> pause(const SchedulerOptions& options);
    /// Makes these the agents, in place of those that were added. It must include any that it has not let go of.
    void replace(std::span<Agent* const> agents);
    /// `reports` and `beside` go by the positions in `agents`.
    Result<> act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside);
    Result<> finish();
    void close();

    [[nodiscard]] std::span<AgentCore*> agents() { return agents_; }
    [[nodiscard]] Frame& frame() { return *frame_; }
    [[nodiscard]] Workspace& workspace(std::size_t lane) { return searches_.workspace(lane); }
    [[nodiscard]] Profiler* profiler() const { return profiler_; }
    /// The calling thread's. `pause`, `finish` and `close` leave the zone.
    [[nodiscard]] Zones& zones() { return *zones_; }
    void enter(TickPhase phase, const AgentCore& agent) { detail::enter(*zones_, phase, agent); }
    [[nodiscard]] Host& plain_host() { return plain_host_; }

    std::pmr::memory_resource* memory;
    SchedulerReport report;

private:
    enum class Phase : std::uint8_t { between_ticks, busy, decided };

    Phase phase_ = Phase::between_ticks;
    Host plain_host_;
    Profiler* profiler_ = nullptr;
    std::optional<Zones> zones_;
    std::optional<Frame> frame_;
    /// In the caller's order, with null for one that is skipped.
    std::pmr::vector<AgentCore*> agents_;
    EventPool events_;
    ChangeIndex changes_;
    Reservations reservations_;
    FactBoard shared_facts_;
    Auction auction_;
    SearchQueue searches_;
    Matching matching_;
    Sounds sounds_;
};

/// How many agents ahead each pass fetches.
inline constexpr std::size_t agents_ahead = 16;

/// Calls `visit` with each entry that is not null, and its position. It fetches so many bytes of each ahead.
template <std::size_t Bytes, class Visit>
void each_agent(std::span<AgentCore* const> agents, Visit visit) {
    for (std::size_t index = 0; index < agents.size(); ++index) {
        if (index + agents_ahead < agents.size()) prefetch(agents[index + agents_ahead], Bytes);
        if (agents[index]) visit(*agents[index], index);
    }
}

}  // namespace ploy::detail
