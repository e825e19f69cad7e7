#include "scene_surroundings.hpp"

#include <algorithm>
#include <array>

#include "ploy/core/detail/jobs.hpp"
#include "ploy/core/detail/prefetch.hpp"
#include "state.hpp"

namespace ploy::sim::detail {

using body::Presence;
using body::Tag;

void SceneSurroundings::publish(const WorldState& state, const ParallelFor& parallel_for) {
    constexpr std::size_t least_per_job = 1024;
    constexpr std::size_t ahead = 16;
    publish_items(state);
    const std::span<const Character> characters = state.characters;
    agents_.places.resize(characters.size());
    hulls_.resize(characters.size());
    agents_.is_built = false;
    const std::size_t jobs = ploy::detail::job_count(parallel_for, characters.size(), least_per_job);
    std::array<float, ploy::detail::most_jobs> widest{};
    ploy::detail::share_out(
        parallel_for, jobs, characters.size(), [&](std::size_t job, std::size_t first, std::size_t end) {
            float radius = 0;
            for (std::size_t i = first; i < end; ++i) {
                if (i + ahead < end)
                    ploy::detail::prefetch(&characters[i + ahead].actor.physique(),
                                           sizeof(Presence) + ploy::detail::cache_line);
                const body::Physique& self = characters[i].actor.physique();
                Presence& presence = presences_[agents_.places[i] = characters[i].handle().index] = self;
                if (self.destroyed) presence.handle = {};
                hulls_[i] = self.hull;
                radius = std::max(radius, self.destroyed ? 0 : self.body.radius);
            }
            widest[job] = radius;
        });
    widest_ = std::ranges::max(std::span(widest).first(jobs));
}

void SceneSurroundings::publish_items(const WorldState& state) {
    const bool is_new = std::exchange(state_, &state) != &state;
    if (is_new) presences_.clear();
    if (is_new || !changed_.empty() || presences_.size() != state.handles.size()) items_.is_built = false;
    presences_.resize(state.handles.size());
    for (const Item& item : is_new ? state.items : std::span<const Item>()) {
        if (item.presence.handle.valid()) presences_[item.presence.handle.index] = item.presence;
    }
    for (const std::uint32_t index : changed_) {
        const Location& location = state.handles[index];
        presences_[index] = location.list == Location::List::items ? state.items[location.index].presence : Presence();
    }
    changed_.clear();
}

const PresenceTree& SceneSurroundings::tree_of(const Index& index) const {
    if (index.is_built.load(std::memory_order_acquire)) return index.tree;
    const std::scoped_lock lock(index.mutex);
    if (index.is_built) return index.tree;
    if (&index == &items_) {
        index.places.clear();
        for (const Item& item : state_->items) {
            if (item.presence.handle.valid()) index.places.push_back(item.presence.handle.index);
        }
    }
    index.tree.build(presences_, index.places);
    index.is_built = true;
    return index.tree;
}

int SceneSurroundings::dimensions() const { return state_->content->dimensions; }

const Presence* SceneSurroundings::find(Handle handle) const {
    if (handle.index >= presences_.size() || !handle.valid()) return nullptr;
    const Presence& presence = presences_[handle.index];
    return presence.handle == handle ? &presence : nullptr;
}

void SceneSurroundings::each_near(Vec centre, float range, Visit visit) const {
    if (range < body::largest) {
        for (const Index* index : {&agents_, &items_}) tree_of(*index).each_within(centre, range, nullptr, visit);
        return;
    }
    for (const Presence& presence : presences_) {
        if (presence.handle.valid() && steering::distance(presence.body.position, centre) <= range) visit(presence);
    }
}

void SceneSurroundings::some_near(Vec centre, float range, std::uint32_t turn, Visit visit) const {
    for (const Index* index : {&agents_, &items_}) tree_of(*index).each_within(centre, range, &turn, visit);
}

const Presence* SceneSurroundings::nearest(Vec centre, float range, Tag tag, Accept accept) const {
    if (!(range >= 0)) return nullptr;
    PresenceTree::Nearest search{centre, range * range, tag, {}, accept};
    for (const Index* index : {&agents_, &items_}) tree_of(*index).find(search);
    return search.best;
}

const Presence* SceneSurroundings::nearest_enemy(Vec centre, float range, Tag team, Accept accept) const {
    if (!(range >= 0)) return nullptr;
    PresenceTree::Nearest search{centre, range * range, {}, team, accept};
    tree_of(agents_).find(search);
    return search.best;
}

body::Health SceneSurroundings::health(Handle agent, Tag slot) const {
    const auto index = state_->index_in(Location::List::agents, agent);
    if (!index) return {};
    // A component may be changing its hull on another thread. Nothing changes its parts until all have sensed.
    if (!slot.valid() && *index < hulls_.size() && hulls_[*index].full > 0) return hulls_[*index];
    return state_->characters[*index].actor.health(slot);
}

std::span<const body::Obstacle> SceneSurroundings::obstacles() const { return state_->scenery->obstacles; }
const body::PathFinder* SceneSurroundings::paths() const { return state_->content->path_finder.get(); }
const body::Ways* SceneSurroundings::ways() const { return &state_->ways; }

}  // namespace ploy::sim::detail
