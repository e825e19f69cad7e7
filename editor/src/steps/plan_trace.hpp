#pragma once

#include "session/analysis.hpp"
#include "session/step_focus.hpp"

namespace ploy::editor {

/// A part's state that is written just before a step.
struct PartBreak {
    /// From 0.
    std::size_t step = 0;
    std::string slot;
    std::string state;
};

/// The steps from an answer's start: its plan, or the steps up to a break and then the plan that the agent makes there.
struct PlanTrace {
    /// Has the steps from before any break too.
    Plan plan;
    std::vector<explain::WalkedStep> walked_steps;
    /// The state after the last step, and after any break that follows it.
    State end;
    /// The number of steps before the last break.
    std::size_t shared = 0;
    /// Why there is no plan after the break.
    std::vector<explain::NoPlan> failures;

    [[nodiscard]] StateView state_at(std::size_t step) const {
        return step < walked_steps.size() ? walked_steps[step].before : end;
    }
    [[nodiscard]] double cost_before(std::size_t step) const { return step > 0 ? walked_steps[step - 1].total : 0; }
};

[[nodiscard]] PlanTrace trace_of(const Analysis& answer);
/// What the first so many steps have written to things.
[[nodiscard]] ThingFacts thing_facts_before(const Domain& domain, const PlanTrace& trace, std::size_t step);
/// Plans again. A break that the answer's agent cannot have changes nothing.
[[nodiscard]] PlanTrace trace_after(const Analysis& answer, const PlanTrace& trace, const PartBreak& damage,
                                    const std::function<bool()>& cancelled);

}  // namespace ploy::editor
