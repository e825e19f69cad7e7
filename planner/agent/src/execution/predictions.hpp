#pragma once

#include <memory_resource>
#include <vector>

#include "execution/plan_step.hpp"

namespace ploy::detail {

/// Checks that an action with `max_tries` has had the effects that it predicts on facts that the world writes.
class Predictions {
public:
    explicit Predictions(std::pmr::memory_resource* memory) : entries_(memory), finished_(memory) {}

    [[nodiscard]] bool empty() const { return entries_.empty() && finished_.empty(); }
    /// The step that `judge` is about to look at, if any.
    [[nodiscard]] PlanStep finished() const { return finished_.empty() ? PlanStep() : finished_.front(); }
    /// As the action starts. `after` is the state that it should give.
    void note_start(const Domain& domain, ActionId action, StateView before, StateView after);
    void note_finish(const PlanStep& step) { finished_.push_back(step); }
    /// Whether the predictions of `finished` have come true, now that the game has reported. It moves on to the next.
    [[nodiscard]] bool judge(const Domain& domain, StateView state);

    void fields(Archive& archive);

private:
    struct Entry {
        /// Nothing in a Domain with no channels, where only the last action's are kept.
        ActionId action;
        FactId fact;
        double before = 0;
        double after = 0;

        void fields(Archive& archive);
    };

    std::pmr::vector<Entry> entries_;
    std::pmr::vector<PlanStep> finished_;
};

}  // namespace ploy::detail
