#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "ploy/agent/scheduler.hpp"

namespace ploy::detail {

class Lane;

/// How far an agent has got in its tick.
enum class MindPhase : std::uint8_t { untouched, observed, perceived, decided, skipped };

/// A Scheduler's tick, for a caller that goes through its agents side by side and runs their strategies itself. Each
/// agent goes as far as it can in a Lane. Only one that needs a search, a claim, its team or the game's code waits for
/// the calling thread.
///
/// After `open`: `decide_alone` and `act_alone` in lanes; `decide` for all that have not acted; `choose_alone` and
/// `act_alone` in lanes; and `act` for the rest.
class SplitTick {
public:
    struct Waiter {
        Agent* agent;
        /// Among all of the tick's agents.
        std::size_t position;
        MindPhase* phase;
    };

    SplitTick();
    SplitTick(const SplitTick&) = delete;
    SplitTick& operator=(const SplitTick&) = delete;
    ~SplitTick();

    SchedulerOptions options;

    /// Lanes ask `world` from any thread.
    Result<> open(std::size_t agents, std::size_t lanes, double dt, TargetSource& world);
    /// One thread at a time may use it. Results do not depend on which agents share one.
    [[nodiscard]] Lane& lane(std::size_t index);
    /// `waiters` are in the order of their positions. Each is left `decided`, or `perceived` if it can choose alone.
    /// One that is in another tick is `skipped`, and must go no further.
    Result<> decide(std::span<const Waiter> waiters);
    /// As `Scheduler::act`, for these agents.
    Result<> act(std::span<Agent* const> agents, std::span<const std::optional<RunReport>> reports,
                 std::span<const SideReport> beside);
    /// Lets go of the agents, after the game's code has thrown.
    void close();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Whether it is that thing and has that very Blueprint.
[[nodiscard]] bool is_still(const Agent& agent, Thing thing, const Blueprint& blueprint);
[[nodiscard]] MindPhase decide_alone(Lane& lane, Agent& agent);
void choose_alone(Lane& lane, Agent& agent);
/// False, with nothing done, if it has to be left to `SplitTick::act`. `report` may be null.
[[nodiscard]] bool act_alone(Lane& lane, Agent& agent, std::size_t position, const RunReport* report);

/// How much of its core a tick reads of an agent that has no targets and no news.
inline constexpr std::size_t quiet_bytes = 320;
/// And of one that has.
inline constexpr std::size_t core_bytes = 512;
/// Fetches the rest of what a tick reads of an agent that has targets. Its core should be in the cache.
void prefetch_places(const Agent& agent);

}  // namespace ploy::detail
