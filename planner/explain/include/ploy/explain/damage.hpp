#pragma once

#include <string_view>
#include <vector>

#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::explain {

/// Whether a goal has a plan in one state, and its cost, even if the goal is not wanted there.
struct Prospect {
    GoalId goal;
    /// False where its part's state does not enable it. It then has no plan.
    bool enabled = true;
    PlanStatus status = PlanStatus::no_plan;
    double cost = 0;
    bool met = false;
    /// As `Plan::lower_bound`.
    double lower_bound = 0;
    /// The thing whose goal it is, if any.
    Thing thing = Thing::none;

    [[nodiscard]] bool has_plan() const { return status == PlanStatus::found || status == PlanStatus::approximate; }
};

enum class Impact { lost, dearer, cheaper, gained, unknown };

[[nodiscard]] std::string_view to_string(Impact impact);

struct GoalImpact {
    /// `unknown` where the budget did not settle it.
    Impact impact = Impact::unknown;
    Prospect before;
    Prospect after;
};

struct SlotState {
    SlotId slot;
    EnumValue state;
};

struct DamageCase {
    /// One slot, or two that are both in their last state.
    std::vector<SlotState> slots;
    /// Only the goals that it changes.
    std::vector<GoalImpact> goals;
    /// It destroys the agent, by the Domain's `BodyDescription`, so every goal that had a plan is lost.
    bool fatal = false;
};

struct DamageReport {
    /// Before any damage: each goal, or only the query's if it names one. A thing type's goal is there for the five
    /// things that would rank first.
    std::vector<Prospect> baseline;
    /// Each state that a slot is not in, and then each pair of slots that are not yet in their last, and
    /// whose last state is not fatal by itself.
    std::vector<DamageCase> cases;
};

/// What damage would cost the agent. Each search gets the query's `max_nodes`, until those for one goal have used eight
/// times that, and from then on a hundredth.
[[nodiscard]] Result<DamageReport> damage_report(const Domain& domain, const Query& query);

}  // namespace ploy::explain
