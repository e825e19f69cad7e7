#pragma once

#include "session/analysis.hpp"

namespace ploy::editor {

/// A part's state that is written just before a step.
struct Break {
    /// From 0.
    std::size_t step = 0;
    std::string slot;
    std::string state;
};

/// A way from an answer's start: its plan, or the steps up to a break and then the plan that the agent makes there.
struct Route {
    /// Has the steps from before any break too.
    Plan plan;
    std::vector<explain::WalkedStep> stages;
    /// After the last step, and after a break that comes behind it.
    State end;
    /// The number of steps before the last break.
    std::size_t shared = 0;
    /// Why there is no plan after the break.
    std::vector<explain::NoPlan> failures;

    [[nodiscard]] StateView state_at(std::size_t step) const {
        return step < stages.size() ? stages[step].before : end;
    }
    [[nodiscard]] double cost_before(std::size_t step) const { return step > 0 ? stages[step - 1].total : 0; }
};

[[nodiscard]] Route route_of(const Analysis& answer);
/// Plans again. A break that the answer's agent cannot have changes nothing.
[[nodiscard]] Route route_after(const Analysis& answer, const Route& route, const Break& damage,
                                const std::function<bool()>& cancelled);

}  // namespace ploy::editor
