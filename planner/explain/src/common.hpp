#pragma once

#include <algorithm>
#include <cmath>

#include "ploy/search/query.hpp"

namespace ploy::explain::detail {

inline StateView start_of(const Domain& domain, const Query& query) {
    return query.start.empty() ? StateView(domain.initial_state()) : query.start;
}

/// Allows for sums taken in another order.
inline bool same_cost(double a, double b, double tolerance = 1e-9) {
    return std::abs(a - b) <= tolerance * std::max(std::abs(a), std::abs(b));
}

}  // namespace ploy::explain::detail
