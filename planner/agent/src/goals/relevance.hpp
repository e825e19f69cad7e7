#pragma once

#include "blueprint_data.hpp"

namespace ploy::detail {

/// How much a change of the facts matters to a goal's plan.
enum class Impact : std::uint8_t {
    none,
    /// It may change what plans cost, but can wait for `drift_interval`.
    drift,
    decisive,
};

/// When a change of the facts may lead to another plan for the current goal, if the present one still works.
enum class Urgency : std::uint8_t { now, after_step };

/// Whether any of the actions writes a fact that the goal's conditions read.
[[nodiscard]] bool disturbs(const Domain& domain, std::span<const ActionId> actions, const GoalInfo& goal);

/// Works out which goals a change matters to, so that the planner searches for no other.
class Relevance {
public:
    /// A game's rule can read any fact, so with one everything matters.
    Relevance(const BlueprintData& shared, bool has_rules) : shared_(shared), has_rules_(has_rules) {}

    // Each is false if there is no goal.
    [[nodiscard]] bool matters(ActionId action, GoalId goal) const;
    [[nodiscard]] bool matters(TargetId target, GoalId goal) const;

    [[nodiscard]] bool has_rules() const { return has_rules_; }
    [[nodiscard]] Impact impact_on(GoalId goal, StateView now, StateView then) const;
    [[nodiscard]] Impact impact_on_rules(StateView now, StateView then) const;
    [[nodiscard]] std::span<const GoalId> holds() const { return shared_.analysis->holds; }

private:
    const BlueprintData& shared_;
    bool has_rules_;
};

}  // namespace ploy::detail
