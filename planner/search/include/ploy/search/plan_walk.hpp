#pragma once

#include <memory>
#include <memory_resource>
#include <optional>

#include "ploy/search/plan.hpp"

namespace ploy {

/// Takes steps one after another as a search would, and keeps track of what they do to the agent and to things. The
/// things themselves do not change. Reuse one for many plans: it keeps its memory.
class PlanWalk {
public:
    explicit PlanWalk(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    PlanWalk(const PlanWalk& other);
    PlanWalk& operator=(const PlanWalk& other);
    ~PlanWalk();

    /// The Domain, and what the query points to other than its start, must last while steps are taken. `cost` is that
    /// of any steps before it.
    void start(const Domain& domain, const Query& query, double cost = 0);
    /// Nothing, and no change, if the step cannot be taken.
    std::optional<Step> take(const ThingAction& step);

    /// The agent's facts, with those of the last step's thing bound.
    [[nodiscard]] StateView state() const;
    /// The agent's facts, with those of this thing bound as the steps so far leave them. Valid until the next call.
    [[nodiscard]] StateView state_with(Thing thing);
    [[nodiscard]] const Point& position() const;
    [[nodiscard]] double cost() const;
    /// Whether the query's goal is met. For a `perform` goal, whether `last` is a step that ends its plans.
    [[nodiscard]] bool has_reached_goal(const ThingAction& last);
    /// The claim that ruled out the last step that was tried, if one did.
    [[nodiscard]] const ThingClaim* kept_out() const;

private:
    struct Walker;
    std::pmr::memory_resource* memory_;
    Walker* walker_;
};

/// The type of the things that the action needs one of: its own, or its target's if `things` supplies those.
[[nodiscard]] ThingTypeId type_needed(const Domain& domain, ActionId action, const Things* things);

}  // namespace ploy
