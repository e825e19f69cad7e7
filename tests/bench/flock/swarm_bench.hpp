#pragma once

#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>

#include <functional>

namespace ploy::steering::scenes {

inline void on_all_cores(std::size_t count, const std::function<void(std::size_t)>& job) {
    tbb::parallel_for(std::size_t{0}, count, job);
}

/// Times `steps` calls of `step`, after an untimed `reset`, and reports the time that each member took for each.
template <class Reset, class Step>
void time_steps(benchmark::State& state, int steps, Reset reset, Step step) {
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        reset();
        state.ResumeTiming();
        for (int i = 0; i < steps; ++i) step();
    }
    state.counters["member_step"] = {static_cast<double>(state.range(0) * steps),
                                     benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

}  // namespace ploy::steering::scenes
