#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "ploy/core/basics.hpp"

namespace ploy::detail {

inline constexpr std::size_t most_jobs = 64;

/// How many jobs so many items are worth, where fewer than `least_each` are not worth handing to another thread.
[[nodiscard]] inline std::size_t job_count(const ParallelFor& parallel_for, std::size_t items, std::size_t least_each) {
    return parallel_for ? std::clamp<std::size_t>(items / least_each, 1, most_jobs) : 1;
}

/// Calls `work` with the number of each of `jobs` and the first and the end of its share of the items, on any threads.
template <class Work>
void share_out(const ParallelFor& parallel_for, std::size_t jobs, std::size_t items, const Work& work) {
    if (items == 0) return;
    const auto job = [&](std::size_t number) { work(number, items * number / jobs, items * (number + 1) / jobs); };
    jobs > 1 ? parallel_for(jobs, std::cref(job)) : job(0);
}

}  // namespace ploy::detail
