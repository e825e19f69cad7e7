#pragma once

#include <memory_resource>
#include <vector>

#include "clock.hpp"
#include "execution/action_channel.hpp"

namespace ploy::detail {

/// Room for an action that runs beside the agent's first.
struct SideRun : ActionChannel {
    /// What it is done for. Nothing under a controller other than the planner.
    ThingGoal goal;
    /// It is a step of the current plan that has started early, and has yet to apply its effects.
    bool is_early_step = false;
    /// During a review, whether there has been found a reason for it to go on.
    bool is_kept = false;
    /// For a lower goal, a hash of the steps that its plan has after this one.
    std::uint64_t rest = 0;
    Point thing_position{};

    [[nodiscard]] bool live() const { return action().valid(); }
    void fields(Archive& archive);
};

/// The actions that one agent runs beside its first, and when to look for more.
struct SideRuns {
    /// A lower goal that had nothing to do on the free channels.
    struct Pause {
        ThingGoal goal;
        /// The agent's time.
        double until = 0;

        void fields(Archive& archive);
    };

    explicit SideRuns(std::pmr::memory_resource* memory) : runs(memory), pauses(memory), seen(memory) {}

    /// One that is not live, which may be new. That moves the others.
    [[nodiscard]] SideRun& free_run();
    [[nodiscard]] bool any_live() const;
    [[nodiscard]] bool review_due(double now) const { return has_changed || now >= wake_at; }
    /// Any lower goal may have something to do now.
    void note_opening() {
        pauses.clear();
        has_changed = true;
    }
    void fields(Archive& archive);

    std::pmr::vector<SideRun> runs;
    std::pmr::vector<Pause> pauses;
    /// The state that `pauses` are up to date with.
    State seen;
    /// The goal for which the agent's first action was started.
    ThingGoal first_goal;
    bool has_changed = true;
    double wake_at = never;
};

}  // namespace ploy::detail
