#include <mutex>

#include "content.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::sim::detail {
namespace {

using body::Vec;
using steering::resized;

template <int D>
class ObstaclePaths final : public body::PathFinder {
public:
    explicit ObstaclePaths(std::span<const body::Obstacle> obstacles) {
        for (const body::Obstacle& obstacle : obstacles) {
            obstacles_.push_back(
                {resized<D>(obstacle.from), resized<D>(obstacle.to), obstacle.radius, obstacle.upright});
        }
    }

    bool find_path(Vec from, Vec to, float radius, std::vector<Vec>& corners) const override {
        Workspace work = borrow();
        const bool found = work.finder.find_path(obstacles_, resized<D>(from), resized<D>(to), radius, work.points);
        corners.clear();
        for (std::size_t i = work.points.size() > 1 ? 1 : 0; i < work.points.size(); ++i) {
            corners.push_back(resized<3>(work.points[i]));
        }
        const std::scoped_lock lock(mutex_);
        spare_.push_back(std::move(work));
        return found;
    }

    bool can_walk(Vec from, Vec to, float radius) const override {
        return steering::is_clear(obstacles_, resized<D>(from), resized<D>(to), radius);
    }

private:
    struct Workspace {
        steering::PathFinder<D> finder;
        std::vector<steering::Vec<D>> points;
    };

    Workspace borrow() const {
        const std::scoped_lock lock(mutex_);
        if (spare_.empty()) return {};
        Workspace work = std::move(spare_.back());
        spare_.pop_back();
        return work;
    }

    std::vector<steering::Obstacle<D>> obstacles_;
    mutable std::mutex mutex_;
    /// As many as threads have ever searched at once.
    mutable std::vector<Workspace> spare_;
};

}  // namespace

std::shared_ptr<const body::PathFinder> obstacle_paths(std::span<const body::Obstacle> obstacles, int dimensions) {
    if (obstacles.empty()) return nullptr;
    if (dimensions == 2) return std::make_shared<ObstaclePaths<2>>(obstacles);
    return std::make_shared<ObstaclePaths<3>>(obstacles);
}

}  // namespace ploy::sim::detail
