#pragma once

#include <span>

#include "domain/program.hpp"

namespace ploy::detail {

/// Bounds on every defined value that an expression can take. A bool is within 0 and 1.
struct Interval {
    double low = 0;
    double high = 0;
    /// It may also divide by zero or overflow.
    bool risky = false;

    /// It has no defined value at all.
    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] bool may_hold() const { return !empty() && high > 0; }
};

/// `ranges` holds bounds on each stored fact, by id. The result is exact where those read are single values.
[[nodiscard]] Interval bound(Code code, std::span<const Interval> ranges);

}  // namespace ploy::detail
