#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <span>
#include <thread>
#include <vector>

#include "ploy/steering/swarm.hpp"

namespace ploy::steering::scenes {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float endless = std::numeric_limits<float>::infinity();

inline ParallelFor on_threads(int thread_count) {
    return [thread_count](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::atomic<std::size_t> next = 0;
        std::vector<std::thread> threads(thread_count);
        for (std::thread& thread : threads) {
            thread = std::thread([&] {
                for (std::size_t index = next++; index < count; index = next++) job(index);
            });
        }
        for (std::thread& thread : threads) thread.join();
    };
}

/// Runs the jobs last first, without allocating, and counts them.
inline ParallelFor backwards(std::size_t& jobs_run) {
    return [&jobs_run](std::size_t count, const std::function<void(std::size_t)>& job) {
        jobs_run += count;
        while (count > 0) job(--count);
    };
}

/// Unlike ==, this tells 0 from -0.
template <class Range>
bool same_bits(const Range& a, const Range& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

}  // namespace ploy::steering::scenes
