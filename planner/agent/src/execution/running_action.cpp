#include <algorithm>

#include "teams/fact_board.hpp"
#include "things/claiming.hpp"
#include "things/locating.hpp"

namespace ploy {

std::uint32_t RunningAction::serial() const { return run_->serial(); }
ActionId RunningAction::action() const { return run_->action(); }
Target RunningAction::target() const { return detail::running_target(*core_, *run_); }
double RunningAction::elapsed() const { return run_->elapsed(); }
bool RunningAction::committed() const { return run_->committed(); }
bool RunningAction::locked() const { return run_->locked(core_->domain()); }
bool RunningAction::bound() const { return run_->strategy() != nullptr; }

ThingGoal RunningAction::goal() const {
    const detail::SideRun* side = core_->as_side(*run_);
    const ThingGoal goal = side ? side->goal : core_->planner.goals().current();
    return {core_->domain().id_of(goal.goal), goal.thing};
}

bool RunningAction::can_commit() const {
    const Domain& domain = core_->domain();
    if (!run_->busy() || run_->effects() != detail::ActionChannel::Effects::pending) return run_->committed();
    if (run_->step().chosen && (run_->target_lost() || detail::lack_of_room(*core_, run_->planned()))) return false;
    if (core_->shared_values && detail::is_forestalled(*core_, action())) return false;
    StateView state = core_->facts.state();
    // Another run may have bound another thing of the type.
    if (core_->sides && core_->things() && run_->step().chosen) {
        State& own = core_->frame->workspace.before;
        own.assign(state);
        core_->things()->bind(run_->step().thing, domain, own);
        state = own;
    }
    return std::ranges::all_of(domain[action()].effects, [&](const EffectInfo& effect) {
        return detail::is_prediction(domain, effect) || detail::effect_value(domain, effect, state);
    });
}

}  // namespace ploy
