#include <algorithm>

#include "aim.hpp"
#include "body_system.hpp"
#include "movement/travel.hpp"
#include "values.hpp"

// Answers the minds' questions about where they and their targets are.
namespace ploy::body {
namespace {

// Thousands of agents looking past thousands of claims on every tick would be quadratic. So after a long look an
// agent keeps its answer for a tick for each so many claims that it met, up to a limit.
constexpr std::uint32_t claims_per_tick = 32;
constexpr std::uint32_t longest_rest = 120;

/// For a body that cannot move: whether every action with this target would first have to travel there.
bool stranded(Context& context, const SpeciesData& species, const TargetRequest& request,
              std::optional<std::uint32_t> running_binding) {
    for (std::size_t i = 0; i < species.bindings.size(); ++i) {
        const ActionBinding& binding = species.bindings[i];
        if (binding.target != request.id) continue;
        if (binding.finds_own_way || !binding.run_by_body || !binding.travels) return false;
        if (running_binding == i && context[binding.arrived] == TravelState::there) return false;
    }
    const TargetSelector& selector = species.selectors[request.id.index()];
    if (selector.as_near_as_possible) return false;
    const auto nearest = find_any(context, selector);
    return nearest && gap_to(context, *nearest) > context(selector.within);
}

}  // namespace

Point BodySystem::position(const Agent& agent) {
    return is_wreck(agent) ? agent.position() : to_point(actor_of(agent).physique().body.position);
}

float BodySystem::widest_radius() {
    if (widest_ >= 0) return widest_;
    const std::scoped_lock lock(widest_mutex_);
    if (widest_ >= 0) return widest_;
    float widest = 0;
    setting_->world.each_near(Vec(0.0F), unbounded, [&](const Presence& other) {
        if (is_sound(other)) widest = std::max(widest, other.body.radius);
    });
    return widest_ = widest;
}

const Distances* BodySystem::distances(const Agent& agent) {
    if (is_wreck(agent)) return nullptr;
    const Actor& actor = actor_of(agent);
    if (!actor.species().data().travels) return nullptr;
    const bool can_move = actor.stage_state().could_move;
    const Ways* ways = setting_->world.ways();
    if (!ways) {
        const bool games_own = setting_->world.paths() || (things_ && !things_->distances().is_straight());
        if (games_own && can_move) return nullptr;
        ways = &paths.ways();
    }
    if (can_move && setting_->world.obstacles().empty() && !setting_->world.paths()) return &ways->distances();
    Walker walker = actor.walker(widest_radius());
    walker.can_move = can_move;
    return &ways->distances(walker);
}

Walker Actor::walker(float widest_target) const {
    const SpeciesData& data = species_.data();
    const float radius = physique_.body.radius;
    return {radius, radius + data.widest_within + widest_target, data.acts_from_afar};
}

Target BodySystem::resolve(const Agent& agent, const TargetRequest& request) {
    if (is_wreck(agent)) return Target::missing();
    Actor& actor = actor_of(agent);
    const TargetSelector& selector = actor.species().data().selectors[request.id.index()];
    if (!selector.find) return request.last;
    if (actor.physique().destroyed) return Target::missing();
    Context context = context_of(actor);
    if (!actor.stage_state().inactive && !actor.physique().can_move() &&
        stranded(context, actor.species().data(), request, actor.stage_state().binding)) {
        return Target::out_of_reach();
    }
    if (request.keep && request.last.thing != Thing::none) {
        return to_target(follow(context, selector, to_handle(request.last.thing)));
    }
    const auto free = [&](Thing thing) { return thing == Thing::none || !request.taken(thing); };
    StageState::TargetQuery& query = query_of(actor, request.id);
    if (!query.candidate) query.candidate = to_target(find_any(context, selector));
    if (free(query.candidate->thing)) return *query.candidate;
    if (query.rest > 0) {
        const bool still_good = request.last.thing != Thing::none && free(request.last.thing);
        return still_good ? to_target(follow(context, selector, to_handle(request.last.thing))) : Target::missing();
    }
    std::uint32_t asked = 0;
    const auto found = selector.find(context, [&](Handle other) {
        if (!request.failed(to_thing(other))) ++asked;
        return free(to_thing(other));
    });
    query.rest = std::min(asked / claims_per_tick, longest_rest);
    return to_target(found);
}

}  // namespace ploy::body
