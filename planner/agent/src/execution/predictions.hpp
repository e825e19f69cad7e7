#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "execution/plan_step.hpp"

namespace ploy::detail {

/// Checks that an action with `max_tries` has had the effects that it predicts on facts that the world writes.
class Predictions {
public:
    struct Result {
        PlanStep step;
        bool came_true = false;
    };

    explicit Predictions(std::pmr::memory_resource* memory) : entries_(memory) {}

    [[nodiscard]] bool empty() const { return entries_.empty() && !finished_.action.valid(); }
    /// The step that `judge` is about to look at, if any.
    [[nodiscard]] const PlanStep& finished() const { return finished_; }
    /// As the action starts. `after` is the state that it should give.
    void note_start(const Domain& domain, ActionId action, StateView before, StateView after);
    void note_finish(const PlanStep& step) { finished_ = step; }
    /// For the step that finished in the last tick, if one did, now that the game has reported what came of it.
    [[nodiscard]] std::optional<Result> judge(const Domain& domain, StateView state);

    void fields(Archive& archive);

private:
    struct Entry {
        FactId fact;
        double before = 0;
        double after = 0;

        void fields(Archive& archive);
    };

    std::pmr::vector<Entry> entries_;
    PlanStep finished_;
};

}  // namespace ploy::detail
