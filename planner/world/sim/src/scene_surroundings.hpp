#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "ploy/body/surroundings.hpp"
#include "ploy/steering/neighbours.hpp"

namespace ploy::sim::detail {

struct WorldState;

/// The world as it stood when a tick began, indexed for its agents' questions.
class SceneSurroundings final : public body::Surroundings {
public:
    using Vec = body::Vec;
    using Presence = body::Presence;

    /// `state` must stay where it is while the SceneSurroundings is asked.
    void publish(const WorldState& state);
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
    /// For each tag, the places in `presences_` of those that have it, in order.
    using Index = std::map<body::Tag, std::vector<std::uint32_t>>;

    /// The box round one team's members.
    struct Extent {
        body::Tag team;
        Vec low{body::unbounded};
        Vec high{-body::unbounded};
    };

    void index_tags();
    /// Whether to search by the grid. The first to ask in a tick builds it, since in many scenes nobody does.
    [[nodiscard]] bool has_grid() const;
    void build_grid() const;
    /// Narrows `range` to each that takes the place of `best`.
    void find_nearer(std::span<const std::uint32_t> places, Vec centre, Accept accept, float& range,
                     const Presence*& best) const;
    [[nodiscard]] const Presence* nearest_in_grid(Vec centre, float range, const auto& accept) const;

    const WorldState* state_ = nullptr;
    std::vector<Presence> presences_;
    /// By a handle's index, its place in `presences_`.
    std::vector<std::uint32_t> places_;
    /// A rare tag or a lone enemy is found sooner from these than by searching outwards.
    Index by_tag_;
    Index by_team_;
    std::size_t agents_ = 0;
    std::vector<Vec> positions_;
    float cell_size_ = 0;
    enum class GridState : std::uint8_t { due, built, none };
    mutable std::atomic<GridState> grid_state_ = GridState::none;
    mutable std::mutex grid_mutex_;
    mutable steering::NeighbourGrid<3> grid_;
    /// Made with the grid.
    mutable std::vector<Extent> extents_;
    float widest_ = 0;
};

}  // namespace ploy::sim::detail
