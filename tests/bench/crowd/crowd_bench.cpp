// One iteration is the first 100 steps of the same walk, setting every agent's preferred velocity at each.
#include <optional>

#include "bench/flock/swarm_bench.hpp"
#include "steering/crowd/crowd_scenes.hpp"

#ifdef PLOY_BENCH_DETOUR
#include "bench/crowd/detour_walkers.hpp"
#endif

namespace ploy::steering::scenes {
namespace {

constexpr int crowd_steps = 100;

template <class Side, auto... settings>
void crowd_square(benchmark::State& state) {
    const Walk walk = square(state.range(0));
    std::optional<Side> side;
    time_steps(state, crowd_steps, [&] { side.emplace(walk, settings...); }, [&] { side->step(); });
}

void crowd_parallel(benchmark::State& state) {
    const Walk walk = square(state.range(0));
    std::optional<Walkers> walkers;
    time_steps(state, crowd_steps, [&] { walkers.emplace(walk); }, [&] { walkers->step(on_all_cores); });
}

/// Reports how well a whole walk goes. Its time includes measuring the overlap.
template <class Side>
void crowd_outcome(benchmark::State& state, const Walk& walk) {
    for ([[maybe_unused]] auto iteration : state) {
        Side side(walk);
        const Outcome outcome = walk_to_goals(walk, side, 5000);
        state.counters["steps"] = outcome.steps;
        state.counters["deepest_overlap"] = outcome.deepest_overlap;
    }
}

template <class Side>
void square_outcome(benchmark::State& state) {
    crowd_outcome<Side>(state, square(state.range(0)));
}

void circle_outcome(benchmark::State& state) { crowd_outcome<Walkers>(state, circle(state.range(0))); }

void crowd_sizes(benchmark::internal::Benchmark* cases) { cases->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond); }

BENCHMARK(crowd_square<Walkers>)->Name("crowd/ploy")->Apply(crowd_sizes);
BENCHMARK(crowd_square<Walkers, VectorPath::portable>)->Name("crowd/ploy_portable")->Apply(crowd_sizes);
BENCHMARK(crowd_parallel)->Name("crowd/ploy_parallel")->Apply(crowd_sizes)->UseRealTime();
BENCHMARK(square_outcome<Walkers>)->Name("crowd/outcome/ploy_square")->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(circle_outcome)->Name("crowd/outcome/ploy_circle")->Arg(250)->Unit(benchmark::kMillisecond);
#ifdef PLOY_BENCH_DETOUR
BENCHMARK(crowd_square<DetourWalkers>)->Name("crowd/detour")->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(square_outcome<DetourWalkers>)->Name("crowd/outcome/detour_square")->Arg(1000)->Unit(benchmark::kMillisecond);
#endif

}  // namespace
}  // namespace ploy::steering::scenes
