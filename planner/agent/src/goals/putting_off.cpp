#include <bit>

#include "goals/planner.hpp"

// An agent with nothing to do does not stand and wait for a long search among things while other goals are untried. It
// puts that search aside, starts on a lower goal if one has a plan, and then goes on with the search as it works.
namespace ploy::detail {
namespace {

constexpr double seconds_before_putting_off = 0.25;
/// Most searches have a plan well within this.
constexpr NodeCount nodes_before_putting_off = 4096;

}  // namespace

void Planner::put_off(const Situation& agent, Workspace& workspace, NodeCount just_spent) {
    const NodeCount spent = paused_->spent();
    const bool is_overdue = aside_ || agent.now >= paused_->paused_at() + nearly(seconds_before_putting_off);
    if (!plan_.empty() || !paused_->search().is_among_things() || spent < nodes_before_putting_off || !is_overdue ||
        start_ == SearchStart::second_try || agent.shared.options.wait_for_cheapest) {
        return;
    }
    // Goals that have gone stale get another try only as often as this search doubles, so that it ends in any world.
    const ThingGoal goal = paused_->goal();
    if (std::bit_width(spent) != std::bit_width(spent - std::min(spent, just_spent))) goals_.begin_round(agent.now);
    goals_.set_answer(goal, Answer::put_off);
    if (next_to_search(agent, workspace) == goal) return goals_.set_answer(goal, Answer::paused);
    // Only the first is kept. Any other is still short, and starts again in its turn.
    if (aside_) return release_search(workspace);
    aside_ = std::move(paused_);
    aside_start_ = std::exchange(start_, SearchStart::present);
}

void Planner::take_up_aside(const ThingGoal& goal) {
    if (paused_ || !aside_ || aside_->goal() != goal) return;
    paused_ = std::move(aside_);
    start_ = aside_start_;
    goals_.set_answer(goal, Answer::paused);
}

void Planner::review_aside(const Situation& agent, Workspace& workspace) {
    const ThingGoal next = next_to_search(agent, workspace);
    if (next.goal.valid()) goals_.touch();
    if (next != aside_->goal()) workspace.pool().give(std::move(aside_));
}

}  // namespace ploy::detail
