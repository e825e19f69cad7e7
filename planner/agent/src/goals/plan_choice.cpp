#include "goals/plan_choice.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

class PlanChooser {
public:
    PlanChooser(const Situation& agent, Workspace& workspace, const FinishedSearch& search)
        : agent_(agent),
          workspace_(workspace),
          search_(search),
          steps_(workspace.steps),
          run_(agent.channel.planned()) {}

    PlanChoice choose() {
        const Plan& plan = search_.plan;
        const bool found = plan.reaches_goal();
        std::optional<double> cost;
        if (found) {
            list_steps();
            cost = search_.resumed || projected() ? fit_to_present() : plan.cost;
        }
        if (search_.start == SearchStart::second_try) {
            cost = weigh_against_rival(cost, steps_.size() > 1 ? plan.cost : 0);
        } else if (overlooks_finishing(cost)) {
            workspace_.rival.clear();
            if (cost) workspace_.rival.assign(steps_.begin(), steps_.end());
            return PlanChoice::second_try;
        }
        if (cost) return beats_current(*cost) ? PlanChoice::adopt : PlanChoice::keep;
        if (price(search_.current)) return PlanChoice::keep;
        return found && search_.resumed ? PlanChoice::outdated : PlanChoice::no_plan;
    }

private:
    [[nodiscard]] bool projected() const { return search_.start != SearchStart::present; }
    [[nodiscard]] bool follows_run() const {
        return search_.start == SearchStart::second_try || search_.must_follow_run;
    }
    std::optional<double> price(std::span<const ThingAction> steps) {
        return agent_.price(workspace_, search_.query, steps);
    }

    void list_steps() {
        const std::vector<Step>& found = search_.plan.steps;
        steps_.clear();
        const bool begins_with_run =
            !projected() && !found.empty() && ThingAction{found[0].action, found[0].thing} == run_;
        if ((projected() ? run_.action.valid() : follows_run()) && !begins_with_run) {
            steps_.push_back(run_);
            const GoalInfo& goal = agent_.domain()[search_.query.goal];
            const bool is_of_other_thing = goal.thing_type.valid() &&
                                           agent_.domain()[run_.action].thing_type == goal.thing_type &&
                                           run_.thing != search_.query.goal_thing;
            if (std::ranges::count(goal.perform, run_.action) > 0 && !is_of_other_thing) return;
        }
        for (const Step& step : found) steps_.push_back({step.action, step.thing});
    }

    /// The search saw another state, since when the agent may have taken the plan's first steps already.
    std::optional<double> fit_to_present() {
        const bool fixed_start = follows_run();
        while (!steps_.empty()) {
            if (const auto cost = price(steps_)) return cost;
            if (fixed_start && steps_.size() == 1) break;
            steps_.erase(steps_.begin() + (fixed_start ? 1 : 0));
        }
        return std::nullopt;
    }

    /// A search from the present cannot go on with an action whose preconditions have lapsed, and among equal plans
    /// it has no liking for the one that does. So before an action is dropped, finishing it gets a search of its own.
    bool overlooks_finishing(std::optional<double> cost) {
        if (!run_.action.valid() || projected() || !agent_.relevance().matters(run_.action, search_.query.goal))
            return false;
        if (cost) return steps_.front() != run_ && beats_current(*cost);
        if (search_.plan.status != PlanStatus::no_plan) return false;
        workspace_.walk.start(agent_.domain(), search_.query);
        return !workspace_.walk.take(run_) && !price(search_.current);
    }

    /// Leaves the winner in the workspace's `steps`, and gives its cost. `rest` is the cost after the running action.
    std::optional<double> weigh_against_rival(std::optional<double> finishing, double rest) {
        const auto& rival = workspace_.rival;
        const auto dropping = price(rival);
        if (!dropping || search_.must_follow_run) return finishing;
        // An action that costs nothing ties with dropping it even when it is of no use.
        const bool useful = is_cheaper(rest, *dropping) || std::ranges::count(rival, run_) > 0;
        if (finishing && useful && !is_cheaper(*dropping, *finishing)) return finishing;
        steps_.assign(rival.begin(), rival.end());
        return dropping;
    }

    bool beats_current(double cost) {
        if (search_.current.empty()) return true;
        if (std::ranges::equal(steps_, search_.current)) return false;
        const auto current = price(search_.current);
        if (!current || is_cheaper(cost, *current)) return true;
        return !is_cheaper(*current, cost) && steps_.size() < search_.current.size();
    }

    const Situation& agent_;
    Workspace& workspace_;
    const FinishedSearch& search_;
    std::pmr::vector<ThingAction>& steps_;
    ThingAction run_;
};

}  // namespace

PlanChoice choose_plan(const Situation& agent, Workspace& workspace, const FinishedSearch& search) {
    return PlanChooser(agent, workspace, search).choose();
}

}  // namespace ploy::detail
