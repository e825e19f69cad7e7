#include "ploy/agent/detail/refusal.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"

namespace ploy::detail {

Result<> check_time_step(double dt) {
    // The bound keeps the agent's clock finite however many steps are summed.
    constexpr double longest = 1e15;
    if (dt >= 0 && dt <= longest) return {};
    return Error("a time step must be a finite number of seconds from 0 to 1e15, not " + text::rounded(dt));
}

Result<> check_position(const Point& position) {
    // The bound keeps the squares of distances finite.
    constexpr double furthest = 1e100;
    if (std::ranges::all_of(position, [](double coordinate) { return std::abs(coordinate) <= furthest; })) return {};
    return Error("a position must be finite, and within 1e100 on each axis, not (" + text::rounded(position[0]) + ", " +
                 text::rounded(position[1]) + ", " + text::rounded(position[2]) + ")");
}

}  // namespace ploy::detail
