#include "ploy/agent/scheduler.hpp"

#include <algorithm>
#include <deque>

#include "deliberation.hpp"
#include "places.hpp"
#include "tick.hpp"

namespace ploy {
namespace {

/// A smaller share would pause searches that are about to finish, and each paused one holds kilobytes.
constexpr NodeCount least_share = 256;
/// Jobs for each call of the parallel-for. Each has a workspace, and results do not depend on their number.
constexpr std::size_t most_lanes = 32;
/// How many agents ahead each pass fetches. Thousands of agents do not fit in a core's own cache, and most have so
/// little to do in a tick that waiting for memory would be most of the time.
constexpr std::size_t look_ahead = 8;

void prefetch([[maybe_unused]] const detail::Mind* mind, [[maybe_unused]] std::size_t cache_lines) {
#if defined(__GNUC__)
    for (std::size_t line = 0; mind && line < cache_lines; ++line) {
        __builtin_prefetch(reinterpret_cast<const char*>(mind) + 64 * line, 1);
    }
#endif
}

/// Calls `visit` with each entry, having fetched the first `cache_lines` of its Mind.
template <class Visit>
void each_mind(std::span<detail::Mind*> minds, std::size_t cache_lines, Visit visit) {
    for (std::size_t index = 0; index < minds.size(); ++index) {
        if (index + look_ahead < minds.size()) prefetch(minds[index + look_ahead], cache_lines);
        visit(minds[index]);
    }
}

}  // namespace

class Scheduler::Round {
public:
    explicit Round(std::pmr::memory_resource* resource)
        : memory(resource),
          minds_(resource),
          alert_(resource),
          queue_(resource),
          claims_(resource),
          pool_(resource),
          lanes_(resource) {
        add_lanes(1);
    }

    template <class Agents, class ToMind>
    Result<> tick(const SchedulerOptions& options, Agents agents, ToMind to_mind, double dt, Host* host) {
        if (Result<> checked = check_tick(options, dt); !checked) {
            for (const auto& agent : agents) {
                if (detail::Mind* mind = to_mind(agent)) mind->noted(checked);
            }
            return checked;
        }
        Host plain_host;
        detail::Frame frame{.host = host ? *host : plain_host,
                            .workspace = lanes_.front(),
                            .dt = dt,
                            .budget = options.nodes_per_tick,
                            .build_tables = false,
                            .claims = &claims_};
        const Closer closer{minds_};
        claims_.clear();
        alert_.clear();
        alert_.reserve(agents.size());
        for (std::size_t index = 0; index < agents.size(); ++index) {
            if (index + look_ahead < agents.size()) prefetch(to_mind(agents[index + look_ahead]), 3);
            if (detail::Mind* mind = to_mind(agents[index])) enrol(*mind, frame);
        }
        claims_.sort();
        run_phases(options, frame);
        return std::move(frame.outcome);
    }

    std::pmr::memory_resource* memory;
    SchedulerReport report;

private:
    struct Turn {
        detail::Mind* mind = nullptr;
        std::uint32_t waited = 0;
        std::size_t order = 0;
        NodeCount used = 0;
    };

    /// Lets go of the agents, even if the game's code throws.
    struct Closer {
        std::pmr::vector<detail::Mind*>& minds;
        ~Closer() {
            for (detail::Mind* mind : minds) {
                if (mind) detail::close_tick(*mind);
            }
            minds.clear();
        }
    };

    [[nodiscard]] Result<> check_tick(const SchedulerOptions& options, double dt) const {
        if (auto checked = detail::check_time_step(dt); !checked) return checked;
        if (options.nodes_per_tick == 0) return Error("`nodes_per_tick` must be at least 1");
        if (!minds_.empty()) return Error("a Scheduler cannot tick from inside its own tick");
        return {};
    }

    void enrol(detail::Mind& mind, detail::Frame& frame) {
        if (mind.frame) {
            frame.outcome =
                mind.noted(Error("an agent was skipped: it is listed twice, or is in the middle of another tick"));
            return;
        }
        minds_.push_back(&mind);
        detail::open_tick(mind, frame);
        if (mind.extras) claims_.collect(mind);
        if (detail::has_news(mind)) alert_.push_back(&mind);
    }

    void run_phases(const SchedulerOptions& options, detail::Frame& frame) {
        queue_.clear();
        queue_.reserve(minds_.size());
        each_mind(alert_, 8, [this](detail::Mind* mind) {
            detail::perceive(*mind);
            if (mind->thought.deciding) queue_.push_back({mind, mind->thought.waited++, queue_.size()});
        });
        // Later agents' stops may have changed earlier ones since they joined the queue.
        std::erase_if(queue_, [](const Turn& turn) { return !turn.mind->thought.deciding || turn.mind->stopping(); });
        prepare_tables(options.table_nodes_per_tick);
        share_budget(options, frame.budget);

        report.waiting = 0;
        each_mind(minds_, 4, [this](detail::Mind* mind) {
            detail::act(*mind);
            if (mind->thought.deciding) ++report.waiting;
        });
        report.nodes = options.nodes_per_tick - frame.budget;
        each_mind(minds_, 2, [](detail::Mind*& mind) {
            detail::finish_tick(*mind);
            detail::close_tick(*std::exchange(mind, nullptr));
        });
    }

    /// Spends the budget on the first Domain that is being searched and still lacks tables.
    void prepare_tables(NodeCount budget) {
        if (budget == 0) return;
        const Domain* ready = nullptr;
        for (const Turn& turn : queue_) {
            const Domain& domain = turn.mind->domain();
            if (ready && *ready == domain) continue;
            if (!domain.prepare(0)) {
                domain.prepare(budget);
                return;
            }
            ready = &domain;
        }
    }

    /// Goes round the queue in waves of equal shares. What one wave leaves unused goes to the next.
    void share_budget(const SchedulerOptions& options, NodeCount& budget) {
        std::ranges::sort(queue_, [](const Turn& one, const Turn& other) {
            return one.waited != other.waited ? one.waited > other.waited : one.order < other.order;
        });
        std::size_t next = 0;
        while (budget > 0 && !queue_.empty()) {
            const std::size_t unserved = queue_.size() - next;
            share_ = std::min(budget, std::max(least_share, budget / unserved));
            wave_ = std::span(queue_).subspan(next,
                                              static_cast<std::size_t>(std::min<NodeCount>(unserved, budget / share_)));
            run_wave(options.parallel_for);
            // Whoever gets only the scraps at the end of a tick keeps its place in the queue.
            const bool full_share = share_ >= std::min(least_share, options.nodes_per_tick);
            for (const Turn& turn : wave_) {
                budget -= std::min(budget, turn.used);
                if (full_share) turn.mind->thought.waited = 0;
            }
            next += wave_.size();
            if (next < queue_.size()) continue;
            std::erase_if(queue_, [](const Turn& turn) { return !turn.mind->thought.deciding; });
            next = 0;
        }
    }

    void run_wave(const ParallelFor& parallel_for) {
        wave_lanes_ = parallel_for ? std::min(most_lanes, wave_.size()) : 1;
        if (wave_lanes_ == 1) return run_lane(0);
        add_lanes(wave_lanes_);
        parallel_for(wave_lanes_, [this](std::size_t lane) { run_lane(lane); });
    }

    void run_lane(std::size_t lane) {
        for (std::size_t index = lane; index < wave_.size(); index += wave_lanes_) {
            Turn& turn = wave_[index];
            turn.used = detail::deliberate(*turn.mind, lanes_[lane], share_, false);
        }
    }

    void add_lanes(std::size_t count) {
        while (lanes_.size() < count) lanes_.emplace_back(memory).shared_pool = &pool_;
    }

    std::pmr::vector<detail::Mind*> minds_;
    /// Those that have anything to perceive.
    std::pmr::vector<detail::Mind*> alert_;
    std::pmr::vector<Turn> queue_;
    detail::Claims claims_;
    detail::SearchPool pool_;
    std::pmr::deque<detail::Workspace> lanes_;
    std::span<Turn> wave_;
    std::size_t wave_lanes_ = 1;
    NodeCount share_ = 0;
};

Scheduler::Scheduler(SchedulerOptions options, std::pmr::memory_resource* memory)
    : options_(std::move(options)), round_(std::make_unique<Round>(memory)) {}

Scheduler::Scheduler(const Scheduler& other) : Scheduler(other.options_, other.round_->memory) {}

Scheduler& Scheduler::operator=(const Scheduler& other) {
    if (this != &other) options_ = other.options_;
    return *this;
}

Scheduler::~Scheduler() = default;

Result<> Scheduler::tick(std::span<Agent> agents, double dt, Host* host) {
    return round_->tick(options_, agents, [](const Agent& agent) { return detail::Mind::of(agent); }, dt, host);
}

Result<> Scheduler::tick(std::span<Agent* const> agents, double dt, Host* host) {
    const auto to_mind = [](const Agent* agent) { return agent ? detail::Mind::of(*agent) : nullptr; };
    return round_->tick(options_, agents, to_mind, dt, host);
}

SchedulerReport Scheduler::report() const { return round_->report; }

}  // namespace ploy
