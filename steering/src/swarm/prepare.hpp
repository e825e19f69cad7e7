// The steps that both solvers take before their kernels run.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>

#include "ploy/steering/swarm.hpp"
#include "swarm/cell_order.hpp"
#include "swarm/input.hpp"

namespace ploy::steering::detail {

/// Calls `work(begin, end)` on pieces of `size` that together cover `count` items, without allocating.
/// The pieces are the same with and without threads.
template <class Work>
void for_chunks(const ParallelFor& parallel_for, std::size_t count, std::size_t size, const Work& work) {
    const auto job = [&](std::size_t chunk) { work(chunk * size, std::min(count, (chunk + 1) * size)); };
    const std::size_t chunks = (count + size - 1) / size;
    if (parallel_for && chunks > 1) return parallel_for(chunks, std::cref(job));
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) job(chunk);
}

/// Members in a piece of light work, such as copying or moving them.
inline constexpr std::size_t members_per_chunk = 2048;

/// Checks boids or agents, and sorts them into cells as wide as `reach`.
template <class Member>
Status sort_members(std::span<const Member> members, float reach, CellOrder& order, const ParallelFor& parallel_for) {
    order.resize(members.size());
    std::atomic<bool> refused = false;
    for_chunks(parallel_for, members.size(), members_per_chunk, [&](std::size_t begin, std::size_t end) {
        const CellScale scale(reach);
        for (std::size_t index = begin; index < end; ++index) {
            if (!check(members[index]).passed()) return refused.store(true, std::memory_order_relaxed);
            order.place(index, members[index].position, scale);
        }
    });
    for (std::size_t index = 0; refused && index < members.size(); ++index) {
        if (const Check checked = check(members[index]); !checked.passed()) return checked.status(index);
    }
    order.sort();
    return {};
}

/// Leaves room for a kernel to read a whole vector from the last member.
inline const float* resize_for_lanes(std::vector<float>& values, std::size_t count) {
    values.resize(count + lane_count);
    return values.data();
}

}  // namespace ploy::steering::detail
