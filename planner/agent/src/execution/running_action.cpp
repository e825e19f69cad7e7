#include <algorithm>

#include "things/claiming.hpp"
#include "things/locating.hpp"

namespace ploy {

std::uint32_t RunningAction::serial() const { return run_->serial(); }
ActionId RunningAction::action() const { return run_->action(); }
ThingGoal RunningAction::goal() const { return core_->planner.goals().current(); }
Target RunningAction::target() const { return detail::running_target(*core_); }
double RunningAction::elapsed() const { return run_->elapsed(); }
bool RunningAction::committed() const { return run_->committed(); }
bool RunningAction::locked() const { return run_->locked(core_->domain()); }
bool RunningAction::bound() const { return run_->strategy() != nullptr; }

bool RunningAction::can_commit() const {
    const Domain& domain = core_->domain();
    if (!run_->busy() || run_->effects() != detail::ActionChannel::Effects::pending) return run_->committed();
    if (run_->step().chosen && (run_->target_lost() || detail::lack_of_room(*core_, run_->planned()))) return false;
    return std::ranges::all_of(domain[action()].effects, [&](const EffectInfo& effect) {
        return detail::is_prediction(domain, effect) || detail::effect_value(domain, effect, core_->facts.state());
    });
}

}  // namespace ploy
