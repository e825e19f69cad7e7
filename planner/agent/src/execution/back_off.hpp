#pragma once

#include <cmath>
#include <cstdint>

#include "clock.hpp"
#include "execution/plan_step.hpp"
#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/event.hpp"

namespace ploy::detail {

struct Failure {
    PlanStep step;
    Cause cause = Cause::none;
    /// The goal that the agent was working on.
    GoalId goal;
    /// Seconds to back off for, if it is the first in a row.
    double first_wait = 0;
    double time = 0;
};

/// A wait after a failure, which doubles with each failure in a row.
struct BackOff {
    double until = 0;
    Id<GoalTag> failed_goal;
    std::uint8_t failures = 0;
    bool active = false;

    void begin(const Failure& failure) {
        constexpr int most_doublings = 6;
        until = failure.time + nearly(std::ldexp(failure.first_wait, failures));
        if (failures < most_doublings) ++failures;
        failed_goal = failure.goal;
        active = true;
    }

    /// It outlasts its time while another plan for the goal is working, since a new try would only undo that plan's
    /// progress. `working_goal` is the goal that has such a plan, if any.
    [[nodiscard]] bool is_over(double now, Id<GoalTag> working_goal) const {
        return active && now >= until && !(failed_goal.valid() && failed_goal == working_goal);
    }

    void fields(Archive& archive) {
        archive.amount("until", until, never);
        archive("goal", failed_goal);
        archive("failures", failures);
        archive("active", active);
    }
};

}  // namespace ploy::detail
