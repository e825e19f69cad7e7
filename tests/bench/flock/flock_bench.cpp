// One iteration is steps 1 to 20 of the same scattered flock.
#include "bench/flock/scalar_grid.hpp"
#include "bench/flock/swarm_bench.hpp"
#include "steering/flock/flock_scene.hpp"

namespace ploy::steering::scenes {
namespace {

template <int D>
void fly(benchmark::State& state, const Flock<D>& start, const ParallelFor& parallel_for = {}) {
    Flock<D> flock;
    time_steps(state, flock_steps, [&] { flock = start; }, [&] { flock.step(flock_dt, parallel_for); });
}

template <int D>
void flock_ploy(benchmark::State& state) {
    fly(state, flock_of(scattered_boids<D>(state.range(0))));
}

void flock_portable(benchmark::State& state) {
    fly(state, flock_of(scattered_boids<3>(state.range(0)), VectorPath::portable));
}

void flock_parallel(benchmark::State& state) { fly(state, flock_of(scattered_boids<3>(state.range(0))), on_all_cores); }

/// The path before the fastest, which has four lanes wherever that has eight.
void flock_narrow(benchmark::State& state) {
    const std::span<const VectorPath> paths = available_vector_paths();
    fly(state, flock_of(scattered_boids<3>(state.range(0)), paths[paths.size() > 1 ? paths.size() - 2 : 0]));
}

/// One boid in a thousand has strayed a billion units.
void flock_outliers(benchmark::State& state) {
    auto boids = scattered_boids<3>(state.range(0));
    for (std::size_t i = 0; i < boids.size(); i += 1000) boids[i].position = direction(boids[i].position) * 1e9F;
    fly(state, flock_of(boids));
}

template <int D>
void flock_scalar_grid(benchmark::State& state) {
    const auto start = scattered_boids<D>(state.range(0));
    ScalarGridFlock<D> flock;
    const auto step = [&] {
        flock.step(flock_dt);
        benchmark::DoNotOptimize(flock.boids.data());
    };
    time_steps(state, flock_steps, [&] { flock.boids = start; }, step);
}

void flock_sizes(benchmark::internal::Benchmark* cases) {
    cases->Arg(1000)->Arg(10000)->Arg(100000)->Unit(benchmark::kMillisecond);
}

BENCHMARK(flock_ploy<3>)->Name("flock/ploy")->Apply(flock_sizes);
BENCHMARK(flock_scalar_grid<3>)->Name("flock/scalar_grid")->Apply(flock_sizes);
BENCHMARK(flock_ploy<2>)->Name("flock/ploy_2d")->Apply(flock_sizes);
BENCHMARK(flock_scalar_grid<2>)->Name("flock/scalar_grid_2d")->Apply(flock_sizes);
BENCHMARK(flock_portable)->Name("flock/ploy_portable")->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(flock_narrow)->Name("flock/ploy_narrow")->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(flock_outliers)->Name("flock/ploy_outliers")->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(flock_parallel)->Name("flock/ploy_parallel")->Apply(flock_sizes)->UseRealTime();

}  // namespace
}  // namespace ploy::steering::scenes
