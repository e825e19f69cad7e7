// Many soldiers with one-second actions, each of whom has one random fact changed every second. An iteration is one
// tick. PLOY_BENCH_AGENTS names another file to use.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <random>
#include <vector>

#include "ploy/agent/recording.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/json/load.hpp"

namespace {

constexpr std::size_t ticks_a_second = 60;
constexpr double tick_seconds = 1.0 / ticks_a_second;

class MeteredMemory : public std::pmr::memory_resource {
public:
    std::size_t bytes = 0;
    std::size_t allocations = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        bytes += size;
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

struct OneSecondActions : ploy::Host {
    ploy::Progress run(ploy::ActionContext& context) override {
        return context.elapsed() > 1 - 1.5 * tick_seconds ? ploy::done : ploy::running;
    }
};

class Army {
public:
    Army(const ploy::Domain& domain, std::size_t size) : scheduler_({}, &shared_memory), waits_(size) {
        for (std::size_t index = 0; index < domain.facts().size(); ++index) {
            const ploy::FactInfo& fact = domain.facts()[index];
            if (fact.writable() && fact.max > fact.min && fact.max - fact.min < 1000) facts_.emplace_back(index);
        }
        const ploy::Blueprint blueprint(domain);
        soldiers_.reserve(size);
        for (std::size_t index = 0; index < size; ++index) {
            ploy::Agent& soldier = soldiers_.emplace_back(blueprint, &memory);
            // Far from the initial state and from each other, so that they do not all ask the same question.
            for (std::size_t change = 0; change < facts_.size(); ++change) change_fact(soldier);
            soldier.set_active(false);
        }
    }

    /// Soldiers join, and have their facts changed, spread evenly over the second.
    void tick() {
        const std::size_t phase = tick_++ % ticks_a_second;
        for (std::size_t index = phase; index < soldiers_.size(); index += ticks_a_second) {
            soldiers_[index].set_active(true);
        }
        for (std::size_t index = 0; index < soldiers_.size() / ticks_a_second + 1; ++index) {
            // A stride that is coprime with 60 parts a soldier's change from the moment that its actions end.
            const std::size_t soldier = index * ticks_a_second + (phase + index * 7) % ticks_a_second;
            if (soldier < soldiers_.size()) change_fact(soldiers_[soldier]);
        }
        scheduler_.tick(soldiers_, tick_seconds, &host_);
    }

    /// A decision is prompt if it ends within three ticks, counting the one in which it became due.
    void tally() {
        for (std::size_t index = 0; index < soldiers_.size(); ++index) {
            const ploy::Agent& soldier = soldiers_[index];
            Wait& wait = waits_[index];
            const std::uint64_t searched = soldier.counters().searches - wait.searches;
            totals.searches += searched;
            wait.searches += searched;
            totals.busy += soldier.action().valid() ? 1 : 0;
            if (soldier.thinking()) {
                if (++wait.ticks == 3) ++totals.late;
            } else if (std::exchange(wait.ticks, 0) < 3 && searched > 0) {
                ++totals.prompt;
            }
        }
        totals.nodes += scheduler_.report().nodes;
    }

    struct Totals {
        std::uint64_t searches = 0;
        std::uint64_t nodes = 0;
        std::uint64_t busy = 0;
        std::uint64_t prompt = 0;
        std::uint64_t late = 0;
    } totals;
    MeteredMemory memory;
    /// The Scheduler's lists and its pool of searches, which grows with the hardest searches and not with the agents.
    MeteredMemory shared_memory;
    [[nodiscard]] std::span<const ploy::Agent> soldiers() const { return soldiers_; }
    [[nodiscard]] std::size_t allocations() const { return memory.allocations + shared_memory.allocations; }

private:
    struct Wait {
        std::uint64_t searches = 0;
        int ticks = 0;
    };

    void change_fact(ploy::Agent& soldier) {
        if (facts_.empty()) return;
        const ploy::FactId fact = facts_[dice_() % facts_.size()];
        const ploy::FactInfo& info = soldier.domain()[fact];
        const auto span = static_cast<std::uint64_t>(info.max - info.min);
        const auto present = static_cast<std::uint64_t>(soldier.get(fact) - info.min);
        soldier.set(fact, info.min + static_cast<double>((present + 1 + dice_() % std::max<std::uint64_t>(span, 1)) %
                                                         (span + 1)));
    }

    ploy::Scheduler scheduler_;
    std::vector<ploy::Agent> soldiers_;
    std::vector<Wait> waits_;
    std::vector<ploy::FactId> facts_;
    OneSecondActions host_;
    std::mt19937 dice_{1};
    std::size_t tick_ = 0;
};

void tick_soldiers(benchmark::State& state) {
    const char* other_file = std::getenv("PLOY_BENCH_AGENTS");
    const auto domain = ploy::load_domain(other_file ? other_file : PLOY_TROOPER_FILE);
    if (!domain) return state.SkipWithError(domain.error().message().c_str());
    domain->prepare();
    const auto size = static_cast<std::size_t>(state.range(0));
    Army army(*domain, size);
    for (std::size_t tick = 0; tick < 3 * ticks_a_second; ++tick) army.tick();
    army.tally();
    army.totals = {};

    const std::size_t warm_allocations = army.allocations();
    std::size_t most_bytes = 0;
    while (state.KeepRunning()) {
        army.tick();
        state.PauseTiming();
        army.tally();
        most_bytes = std::max(most_bytes, army.memory.bytes);
        state.ResumeTiming();
    }

    const auto ratio = [](std::uint64_t part, std::uint64_t whole) {
        return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
    };
    const Army::Totals& totals = army.totals;
    const auto ticks = static_cast<std::uint64_t>(state.iterations());
    state.counters["scheduler_bytes"] = static_cast<double>(army.shared_memory.bytes);
    state.counters["ready_in_3_ticks_%"] = 100 * ratio(totals.prompt, totals.prompt + totals.late);
    state.counters["bytes_an_agent"] = sizeof(ploy::Agent) + ratio(most_bytes, size);
    state.counters["allocations_a_tick"] = ratio(army.allocations() - warm_allocations, ticks);
    state.counters["searches_a_tick"] = ratio(totals.searches, ticks);
    state.counters["nodes_a_tick"] = ratio(totals.nodes, ticks);
    state.counters["acting_%"] = 100 * ratio(totals.busy, ticks * size);
}

/// In processor time.
template <class Work>
double seconds_for(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The mean time to find one soldier's moment in the tenth of the recording that starts at `first`.
double seconds_to_seek(const ploy::Recording& recording, std::int64_t first) {
    constexpr std::size_t seeks = 20'000;
    std::mt19937 dice(1);
    const auto seek_about = [&] {
        for (std::size_t seek = 0; seek < seeks; ++seek) {
            const ploy::TrackId track(dice() % recording.tracks().size());
            const auto ahead = static_cast<std::int64_t>(dice()) % (recording.ticks() / 10);
            benchmark::DoNotOptimize(recording.moment(track, first + ahead));
        }
    };
    return seconds_for(seek_about) / seeks;
}

/// The same soldiers, all on the move and recorded to memory. An iteration is one tick and its recording.
void record_soldiers(benchmark::State& state) {
    const auto domain = ploy::load_domain(PLOY_TROOPER_FILE);
    if (!domain) return state.SkipWithError(domain.error().message().c_str());
    domain->prepare();
    const auto size = static_cast<std::size_t>(state.range(0));
    Army army(*domain, size);
    std::vector<std::byte> bytes;
    bytes.reserve(std::size_t{128} << 20U);
    ploy::Recorder recorder([&](std::span<const std::byte> more) {
        bytes.insert(bytes.end(), more.begin(), more.end());
        return ploy::Result<>();
    });
    for (std::size_t index = 0; index < size; ++index) benchmark::DoNotOptimize(recorder.add("soldier"));

    double ticking = 0;
    double recording = 0;
    for (float way = 0; state.KeepRunning(); way += 0.01F) {
        ticking += seconds_for([&] { army.tick(); });
        recording += seconds_for([&] {
            for (std::size_t index = 0; index < size; ++index) {
                recorder.record(ploy::TrackId(index), army.soldiers()[index],
                                {way, way + static_cast<float>(index), 0});
            }
            recorder.end_tick(tick_seconds);
        });
    }
    const double soldier_ticks = static_cast<double>(size) * static_cast<double>(state.iterations());
    const auto written = static_cast<double>(bytes.size());
    state.counters["recording_to_ticking"] = recording / ticking;
    state.counters["ns_an_agent_tick"] = recording / soldier_ticks * 1e9;
    state.counters["bytes_an_agent_tick"] = written / soldier_ticks;

    std::optional<ploy::Recording> opened;
    state.counters["opened_MB_a_second"] =
        written / 1e6 / seconds_for([&] { opened = *ploy::Recording::open(std::move(bytes)); });
    state.counters["early_seek_us"] = 1e6 * seconds_to_seek(*opened, 0);
    state.counters["late_seek_us"] = 1e6 * seconds_to_seek(*opened, opened->ticks() / 10 * 9);
}

BENCHMARK(record_soldiers)
    ->Name("agents/recorded")
    ->Arg(1000)
    ->Iterations(60 * ticks_a_second)
    ->Unit(benchmark::kMillisecond);

BENCHMARK(tick_soldiers)
    ->Name("agents/soldiers")
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(10 * ticks_a_second)
    ->Unit(benchmark::kMillisecond);

}  // namespace
