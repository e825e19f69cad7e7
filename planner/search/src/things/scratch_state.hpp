#pragma once

#include <algorithm>
#include <array>
#include <memory_resource>

#include "ploy/search/state.hpp"

namespace ploy::detail {

/// A copy of some words, with `spare` more after them, that is on the stack unless it is large.
struct ScratchState {
    explicit ScratchState(StateView words, std::size_t spare = 0) {
        std::pmr::vector<std::uint64_t> padded(words.size() + spare, &memory);
        std::ranges::copy(words, padded.begin());
        state.assign(padded);
    }

    alignas(std::uint64_t) std::array<std::byte, 2048> buffer;
    std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size()};
    State state{&memory};
};

}  // namespace ploy::detail
