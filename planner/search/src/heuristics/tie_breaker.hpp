#pragma once

#include <cstddef>
#include <cstdint>

namespace ploy::detail {

/// A 64-bit linear congruential generator: enough to break ties, and the same on every platform.
class TieBreaker {
public:
    explicit TieBreaker(std::uint64_t seed = 0) : state_(seed) {}

    /// From 0 to `count - 1`, for counts below 2^32.
    std::size_t below(std::size_t count) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<std::size_t>((state_ >> 32U) * count >> 32U);
    }

private:
    std::uint64_t state_;
};

}  // namespace ploy::detail
