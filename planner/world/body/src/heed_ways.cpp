#include <algorithm>

#include "body_system.hpp"
#include "movement/travel.hpp"

// Has an actor plan and find its way again when what it can get to has changed.
namespace ploy::body {

bool BodySystem::heed_obstacles(Actor& actor) const {
    StageState& state = actor.stage_state();
    if (state.obstacles_rest > 0) state.obstacles_rest -= dt_;
    if (state.obstacles_seen == paths.obstacles_hash() || state.obstacles_rest > 0) return false;
    Physique& self = actor.physique();
    if (!is_clear_by(paths.obstacles(), self.body.position, 0)) state.is_displaced = true;
    if (!std::exchange(state.obstacles_seen, paths.obstacles_hash())) return false;

    Route& route = self.journey.route;
    if (route.status != Route::Status::asked) route.status = Route::Status::unknown;
    if (world_->ways()) {
        // Its paused search starts again.
        route.spent = 0;
    } else {
        // The obstacles of a game that makes no Ways may never stand still, which is drift.
        const double interval = actor.mind().blueprint().options().drift_interval;
        state.obstacles_rest = static_cast<float>(std::min<double>(interval, largest));
    }
    return true;
}

void BodySystem::heed_ways(Actor& actor) const {
    StageState& state = actor.stage_state();
    const Physique& self = actor.physique();
    const bool is_first = !state.obstacles_seen;
    bool is_news = heed_obstacles(actor);
    if (!state.inactive && std::exchange(state.could_move, self.can_move()) != self.can_move()) is_news = true;
    if (state.is_displaced && is_clear_by(paths.obstacles(), self.body.position, 0)) {
        state.is_displaced = false;
        is_news = is_news || paths.obstacles_hash() != 0 || world_->paths() || !state.could_move;
    }
    if (is_news && !is_first && actor.species().data().travels) actor.mind().reconsider();
}

}  // namespace ploy::body
