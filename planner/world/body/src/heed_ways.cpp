#include <algorithm>

#include "body_system.hpp"
#include "movement/travel.hpp"

// Has an actor plan and find its way again when what it can get to has changed.
namespace ploy::body {

bool BodySystem::heed_obstacles(Actor& actor) const {
    StageState& state = actor.stage_state();
    if (state.obstacles_rest > 0) state.obstacles_rest -= setting_->dt;
    if ((state.has_seen_obstacles && state.obstacles_seen == paths.obstacles_hash()) || state.obstacles_rest > 0)
        return false;
    Physique& self = actor.physique();
    if (!is_clear_by(paths.obstacles(), self.body.position, 0)) state.is_displaced = true;
    state.obstacles_seen = paths.obstacles_hash();
    // Sooner or later it will need one, and a steady tick should allocate nothing.
    if (state.obstacles_seen != 0 || actor.species().data().moves_in_batch) (void)self.journey.detour.edit();
    if (!std::exchange(state.has_seen_obstacles, true)) return false;

    if (Detour* detour = self.journey.detour.made()) {
        Route& route = detour->route;
        if (route.status != Route::Status::asked) route.status = Route::Status::unknown;
        // Its paused search starts again.
        if (setting_->world.ways()) route.spent = 0;
    }
    if (!setting_->world.ways()) {
        // The obstacles of a game that makes no Ways may never stand still, which is drift.
        const double interval = actor.mind().blueprint().options().drift_interval;
        state.obstacles_rest = static_cast<float>(std::min<double>(interval, largest));
    }
    return true;
}

void BodySystem::heed_ways(Actor& actor) const {
    StageState& state = actor.stage_state();
    const Physique& self = actor.physique();
    const bool is_first = !state.has_seen_obstacles;
    bool is_news = heed_obstacles(actor);
    if (!state.inactive && std::exchange(state.could_move, self.can_move()) != self.can_move()) is_news = true;
    if (state.is_displaced && is_clear_by(paths.obstacles(), self.body.position, 0)) {
        state.is_displaced = false;
        is_news = is_news || paths.obstacles_hash() != 0 || setting_->world.paths() || !state.could_move;
    }
    if (is_news && !is_first && actor.species().data().travels) actor.mind().reconsider();
}

}  // namespace ploy::body
