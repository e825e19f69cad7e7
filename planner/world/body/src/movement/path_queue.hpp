#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "movement/shared_ways.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::body {

/// Answers the routes that agents have asked for, under one budget a tick; whoever has waited longest comes first.
///
/// It holds only scratch memory. An agent has its query and the work spent on it, from which a paused search that is
/// not here, as after a snapshot, is run again to the same point.
class PathQueue {
public:
    steering::Work work_per_tick = 200'000;

    /// Indexes the world's obstacles, if they are not those of the last tick.
    void survey(const Surroundings& world);
    [[nodiscard]] const steering::ObstacleTree& obstacles() const { return *obstacles_; }
    /// 0 where there are none.
    [[nodiscard]] std::uint64_t obstacles_hash() const { return obstacles_hash_; }
    /// Round those obstacles. It lasts until they change. Any thread may ask.
    [[nodiscard]] const Ways& ways();

    void add(Actor& asker) { askers_.push_back(&asker); }
    /// Serves those added since the last call.
    void serve(const Surroundings& world, float dt);

private:
    struct PausedSearch {
        /// Invalid while it is not in use.
        Handle asker;
        steering::PathQuery query;
        std::vector<Obstacle> blockers;
        steering::Work spent = 0;
        /// As they were when the search began.
        std::shared_ptr<const steering::ObstacleTree> obstacles;
        steering::PathSearch search;
        bool wanted = false;
    };

    /// Each returns the work that it took.
    steering::Work search(Physique& self, steering::Work budget);
    steering::Work ask_game(const Context& context, const PathFinder& paths);
    steering::Work add_detour(Physique& self, const PathFinder& paths);

    [[nodiscard]] PausedSearch& search_for(const Physique& self);
    void list_blockers(const Journey& journey);

    std::shared_ptr<steering::ObstacleTree> obstacles_ = std::make_shared<steering::ObstacleTree>();
    std::uint64_t obstacles_hash_ = 0;
    std::optional<Ways> ways_;
    std::atomic<bool> has_ways_ = false;
    std::mutex ways_mutex_;
    int dimensions_ = 2;
    std::vector<Actor*> askers_;
    std::vector<PausedSearch> searches_;
    std::vector<Obstacle> blockers_;
    steering::PathSearch detour_;
    SharedWays shared_;
};

}  // namespace ploy::body
