#pragma once

#include <cmath>

#include "mind.hpp"

// The timing that an ActionRecord and a Setback share.
namespace ploy::detail {

inline constexpr int most_doublings = 6;

template <class Record>
void begin_back_off(const Mind& mind, Record& record, double first_wait, double now) {
    record.avoid_until = now + nearly(std::ldexp(first_wait, record.failures));
    if (record.failures < most_doublings) ++record.failures;
    record.failed_goal = mind.thought.goal;
    record.avoided = true;
}

template <class Record>
[[nodiscard]] bool back_off_is_over(const Mind& mind, const Record& record) {
    if (!record.avoided || mind.time < record.avoid_until) return false;
    // While the dearer way is working, trying the failed one again would only undo its progress.
    const bool on_detour = record.failed_goal.valid() && record.failed_goal == mind.thought.goal &&
                           mind.thought.plan_works && !mind.plan.empty();
    return !on_detour;
}

}  // namespace ploy::detail
