#include "scene_surroundings.hpp"

#include <algorithm>
#include <array>

#include "state.hpp"

namespace ploy::sim::detail {
namespace {

using body::Presence;
using body::Tag;

/// Up to this many, looking at each is quicker than the grid.
constexpr std::size_t few = 48;
/// In radii of the average agent: about the range of its usual questions.
constexpr float cell_radii = 8;

std::span<const std::uint32_t> places_of(const auto& index, Tag tag) {
    const auto found = index.find(tag);
    return found == index.end() ? std::span<const std::uint32_t>() : found->second;
}

}  // namespace

void SceneSurroundings::publish(const WorldState& state) {
    state_ = &state;
    std::size_t count = 0;
    bool same_members = true;
    float radii = 0;
    widest_ = 0;
    places_.assign(state.handles.size(), UINT32_MAX);
    positions_.clear();
    const auto enter = [&](const Presence& presence) {
        if (count == presences_.size()) presences_.emplace_back();
        Presence& entry = presences_[count];
        same_members = same_members && entry.tags == presence.tags && entry.team == presence.team;
        entry = presence;
        places_[presence.handle.index] = static_cast<std::uint32_t>(count++);
        positions_.push_back(presence.body.position);
        radii += presence.body.radius;
    };
    for (const Character& character : state.characters) {
        if (character.actor.physique().destroyed) continue;
        enter(character.actor.physique());
        widest_ = std::max(widest_, character.actor.physique().body.radius);
    }
    for (const Item& item : state.items) {
        if (item.presence.handle.valid()) enter(item.presence);
    }
    same_members = same_members && count == presences_.size();
    presences_.resize(count);
    if (!same_members) index_tags();
    cell_size_ = count > few ? std::max(cell_radii * radii / static_cast<float>(count), 0.5F) : 0;
    grid_state_ = count > few ? GridState::due : GridState::none;
}

bool SceneSurroundings::has_grid() const {
    if (grid_state_ == GridState::due) build_grid();
    return grid_state_ == GridState::built;
}

void SceneSurroundings::build_grid() const {
    const std::scoped_lock lock(grid_mutex_);
    if (grid_state_ != GridState::due) return;
    extents_.clear();
    for (const auto& [team, members] : by_team_) {
        Extent extent{team};
        for (const std::uint32_t place : members)
            extent = {team, glm::min(extent.low, positions_[place]), glm::max(extent.high, positions_[place])};
        if (!members.empty()) extents_.push_back(extent);
    }
    grid_state_ = grid_.build(positions_, cell_size_) ? GridState::built : GridState::none;
}

void SceneSurroundings::index_tags() {
    // A list that empties stays, so that a pickup that comes back allocates nothing.
    for (auto& [tag, places] : by_tag_) places.clear();
    for (auto& [team, places] : by_team_) places.clear();
    agents_ = 0;
    for (std::uint32_t i = 0; i < presences_.size(); ++i) {
        const Presence& presence = presences_[i];
        for (const Tag tag : {presence.tags[0], presence.tags[1], presence.team}) {
            if (!tag.valid()) continue;
            std::vector<std::uint32_t>& places = by_tag_[tag];
            if (places.empty() || places.back() != i) places.push_back(i);
        }
        if (!presence.is_agent()) continue;
        by_team_[presence.team].push_back(i);
        ++agents_;
    }
}

int SceneSurroundings::dimensions() const { return state_->content->dimensions; }

const Presence* SceneSurroundings::find(Handle handle) const {
    if (handle.index >= places_.size() || places_[handle.index] == UINT32_MAX) return nullptr;
    const Presence& presence = presences_[places_[handle.index]];
    return presence.handle == handle ? &presence : nullptr;
}

void SceneSurroundings::each_near(Vec centre, float range, Visit visit) const {
    if (range < body::largest && has_grid()) {
        grid_.each_within(centre, range, [this, &visit](std::uint32_t index) { visit(presences_[index]); });
        return;
    }
    for (const Presence& presence : presences_) {
        if (steering::distance(presence.body.position, centre) <= range) visit(presence);
    }
}

void SceneSurroundings::some_near(Vec centre, float range, std::uint32_t turn, Visit visit) const {
    constexpr std::uint32_t most_in_a_cell = 256;
    if (!(range < body::largest) || !has_grid()) return each_near(centre, range, visit);
    grid_.some_within(centre, range, most_in_a_cell, turn,
                      [this, &visit](std::uint32_t index) { visit(presences_[index]); });
}

void SceneSurroundings::find_nearer(std::span<const std::uint32_t> places, Vec centre, Accept accept, float& range,
                                    const Presence*& best) const {
    for (const std::uint32_t place : places) {
        const Presence& other = presences_[place];
        const float gap = steering::distance(other.body.position, centre);
        if ((best ? gap >= range : gap > range) || !accept(other)) continue;
        best = &other;
        range = gap;
    }
}

const Presence* SceneSurroundings::nearest_in_grid(Vec centre, float range, const auto& accept) const {
    std::array<steering::FoundPoint, 1> room;
    const auto found =
        grid_.nearest(centre, room, range, [this, &accept](std::uint32_t index) { return accept(presences_[index]); });
    return found.empty() ? nullptr : &presences_[found[0].index];
}

const Presence* SceneSurroundings::nearest(Vec centre, float range, Tag tag, Accept accept) const {
    if (!tag.valid())
        return has_grid() ? nearest_in_grid(centre, range, accept) : Surroundings::nearest(centre, range, tag, accept);
    const auto tagged = places_of(by_tag_, tag);
    if (tagged.size() > few && has_grid())
        return nearest_in_grid(centre, range, [&](const Presence& other) { return other.has(tag) && accept(other); });
    const Presence* best = nullptr;
    find_nearer(tagged, centre, accept, range, best);
    return best;
}

const Presence* SceneSurroundings::nearest_enemy(Vec centre, float range, Tag team, Accept accept) const {
    if (agents_ - places_of(by_team_, team).size() > few && has_grid()) {
        // Behind the front, a search would only go through allies.
        const auto is_far = [&](const Extent& other) {
            return other.team == team ||
                   steering::distance(glm::clamp(centre, other.low, other.high), centre) > 1.01F * range;
        };
        if (extents_.size() <= few && std::ranges::all_of(extents_, is_far)) return nullptr;
        return nearest_in_grid(centre, range, [&](const Presence& other) {
            return other.team != team && other.is_agent() && accept(other);
        });
    }
    const Presence* best = nullptr;
    for (const auto& [other, members] : by_team_) {
        if (other != team) find_nearer(members, centre, accept, range, best);
    }
    return best;
}

body::Health SceneSurroundings::health(Handle agent, Tag slot) const {
    // Health does not change while agents sense side by side, so it needs no copy.
    const Character* character = state_->character(agent);
    return character ? character->actor.health(slot) : body::Health{};
}

std::span<const body::Obstacle> SceneSurroundings::obstacles() const { return state_->scenery->obstacles; }
const body::PathFinder* SceneSurroundings::paths() const { return state_->content->path_finder.get(); }
const body::Ways* SceneSurroundings::ways() const { return &state_->ways; }

}  // namespace ploy::sim::detail
