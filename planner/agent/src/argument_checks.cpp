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

}  // namespace ploy::detail
