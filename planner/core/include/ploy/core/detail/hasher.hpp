#pragma once

#include <bit>
#include <cstdint>

#include "ploy/core/basics.hpp"

namespace ploy::detail {

/// The library's hash of values in order. It is the same on every platform, which std::hash does not promise.
/// Saves of every version hold hashes of names made with it, so it never changes.
class Hasher {
public:
    void word(std::uint64_t bits) {
        value_ = (value_ ^ bits) * 0x9E3779B97F4A7C15U;
        value_ ^= value_ >> 29U;
    }
    /// Adding 0 makes -0 and 0 the same. Which of them `-v` gives depends on the version of GLM.
    void number(double real) { word(std::bit_cast<std::uint64_t>(real + 0.0)); }
    template <class Tag>
    void id(Id<Tag> item) {
        word(item.index());
    }
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

}  // namespace ploy::detail
