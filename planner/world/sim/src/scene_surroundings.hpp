#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "ploy/body/surroundings.hpp"
#include "ploy/core/basics.hpp"
#include "presence_tree.hpp"

namespace ploy::sim::detail {

struct WorldState;

/// The world as it stood when a tick began, indexed for its agents' questions.
class SceneSurroundings final : public body::Surroundings {
public:
    using Vec = body::Vec;
    using Presence = body::Presence;

    /// `state` must stay where it is while the SceneSurroundings is asked.
    void publish(const WorldState& state, const ParallelFor& parallel_for = {});
    /// For an item that has come, moved or gone, or an agent that has gone.
    void note_change(body::Handle handle) {
        if (changed_.size() > presences_.size()) forget();
        if (state_) changed_.push_back(handle.index);
    }
    /// For the character at that index, which has been placed or hit since `publish`.
    void note_hull(std::size_t index, body::Health hull) { hulls_[index] = hull; }
    /// The next `publish` takes everything to have changed.
    void forget() {
        state_ = nullptr;
        changed_.clear();
    }
    /// The largest radius of any agent.
    [[nodiscard]] float widest() const { return widest_; }

    [[nodiscard]] int dimensions() const override;
    [[nodiscard]] const Presence* find(body::Handle handle) const override;
    void each_near(Vec centre, float range, Visit visit) const override;
    void some_near(Vec centre, float range, std::uint32_t turn, Visit visit) const override;
    [[nodiscard]] const Presence* nearest(Vec centre, float range, body::Tag tag, Accept accept) const override;
    [[nodiscard]] const Presence* nearest_enemy(Vec centre, float range, body::Tag team, Accept accept) const override;
    [[nodiscard]] body::Health health(body::Handle agent, body::Tag slot) const override;
    [[nodiscard]] std::span<const body::Obstacle> obstacles() const override;
    [[nodiscard]] const body::PathFinder* paths() const override;
    [[nodiscard]] const body::Ways* ways() const override;

private:
    /// A tree that the first to ask builds, since in many scenes nobody does.
    struct Index {
        /// In `presences_`.
        mutable std::vector<std::uint32_t> places;
        mutable std::atomic<bool> is_built = false;
        mutable std::mutex mutex;
        mutable PresenceTree tree;
    };

    void publish_items(const WorldState& state);
    [[nodiscard]] const PresenceTree& tree_of(const Index& index) const;

    const WorldState* state_ = nullptr;
    /// By a handle's index. A wreck's and a free one have no valid handle.
    std::vector<Presence> presences_;
    /// The handles' indices that `note_change` has been given.
    std::vector<std::uint32_t> changed_;
    /// By character.
    std::vector<body::Health> hulls_;
    Index agents_;
    Index items_;
    float widest_ = 0;
};

}  // namespace ploy::sim::detail
