#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace ploy {

enum class TickPhase : std::uint8_t {
    /// Events, spawns, and the copy of the world that agents sense.
    scene,
    /// Shots in flight, and what they hit.
    hits,
    sense,
    /// Watching for changes, choosing goals, and starting actions.
    decide,
    search,
    /// Strategies, and the effects of actions.
    act,
    /// Finding routes, and settling who gives way.
    paths,
    /// Steering, avoidance and moving.
    move,
};
inline constexpr std::size_t tick_phase_count = static_cast<std::size_t>(TickPhase::move) + 1;

/// Such as "sense". The text is a literal.
[[nodiscard]] std::string_view to_string(TickPhase phase);

/// A stretch of one thread's work.
struct Zone {
    TickPhase phase = TickPhase::scene;
    /// The name of the kind of agent, or empty for work that all share. The text lasts until the zone ends.
    std::string_view kind;
};

/// Is told where a tick's time goes, on any thread of the parallel-for. Zones do not nest, and each ends on the thread
/// on which it began.
class Profiler {
public:
    Profiler() = default;
    Profiler(const Profiler&) = default;
    Profiler& operator=(const Profiler&) = default;
    virtual ~Profiler() = default;

    /// What it returns is given to `end`.
    virtual std::uint64_t begin(const Zone& zone) = 0;
    virtual void end(const Zone& zone, std::uint64_t token) = 0;
};

/// A Profiler that adds up the time of each phase for each kind of agent.
class Timings final : public Profiler {
public:
    struct Row {
        TickPhase phase = TickPhase::scene;
        std::string kind;
        /// Summed over all threads.
        double seconds = 0;
    };

    std::uint64_t begin(const Zone& zone) override;
    void end(const Zone& zone, std::uint64_t token) override;

    /// By kind, and then by phase.
    [[nodiscard]] std::vector<Row> rows() const;
    void clear();

private:
    mutable std::mutex mutex_;
    std::vector<Row> rows_;
};

}  // namespace ploy
