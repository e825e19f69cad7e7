// Two minutes of samples/colony.ploy.json, from its first tick. An iteration is one tick of the whole World.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "bench/heap.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"

namespace ploy {
namespace {

/// Every colonist always has work to do, so each tick in which it runs no action counts as idle.
struct ColonyTally {
    void add(const Agent& colonist) {
        const auto events = [&](EventKind kind) {
            return static_cast<double>(std::ranges::count(colonist.events(), kind, &Event::kind));
        };
        ticks += 1;
        steps += events(EventKind::finish);
        failures += events(EventKind::fail);
        approximate += colonist.plan_is_approximate() ? 1 : 0;
        if (colonist.action().valid() || events(EventKind::finish) > 0) return;
        idle += 1;
        queueing += colonist.plan().empty() ? 0 : 1;
    }

    double ticks = 0;
    double idle = 0;
    /// The part of `idle` in which it has a plan, and waits for room.
    double queueing = 0;
    double approximate = 0;
    double steps = 0;
    double failures = 0;
};

void time_colony(benchmark::State& state) {
    const double heap_before = bench::heap_megabytes();
    const auto document = load_document(PLOY_SAMPLES "/colony.ploy.json");
    auto world = document ? World::load(*document) : document.error();
    if (!world) return state.SkipWithError(world.error().message().c_str());
    ColonyTally tally;
    double worst_seconds = 0;
    double most_heap = 0;
    while (state.KeepRunning()) {
        const std::clock_t start = std::clock();
        world->step();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        state.SetIterationTime(seconds);
        worst_seconds = std::max(worst_seconds, seconds);
        most_heap = std::max(most_heap, bench::heap_megabytes() - heap_before);
        for (std::size_t i = 0; i < world->agent_count(); ++i) tally.add(*world->agent_at(i).mind);
    }
    state.counters["worst_ms"] = 1e3 * worst_seconds;
    state.counters["heap_MB"] = most_heap;
    state.counters["idle_%"] = 100 * tally.idle / tally.ticks;
    state.counters["queueing_%"] = 100 * tally.queueing / tally.ticks;
    state.counters["approximate_%"] = 100 * tally.approximate / tally.ticks;
    state.counters["steps"] = tally.steps;
    state.counters["failures"] = tally.failures;
}

BENCHMARK(time_colony)->Name("world/colony")->Iterations(7200)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ploy
