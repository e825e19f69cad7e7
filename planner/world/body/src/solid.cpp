#include <algorithm>

#include "catalogue.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/core/detail/jobs.hpp"
#include "ploy/steering/neighbours.hpp"

namespace ploy::body {
namespace {

/// Pushes overlapping bodies apart. All read the positions from before a pass, so their order favours no one.
class OverlapSolver {
public:
    void operator()(const ActorGroup& group) {
        for (std::uint32_t pass = 0; pass < passes && measure(group, pass); ++pass) {
            for (std::size_t i = 0; i < positions_.size(); ++i) {
                if (shoves_[i] == Vec(0.0F)) continue;
                Kinematics& body = group.actors[i]->physique().body;
                body.position += shoves_[i];
                const Vec way = steering::direction(shoves_[i]);
                body.velocity -= way * std::min(steering::dot(body.velocity, way), 0.0F);
                group.obstacles.keep_out(body, positions_[i]);
            }
        }
    }

private:
    struct Job {
        std::vector<steering::FoundPoint> found;
        /// The shoves that its bodies give to smaller ones.
        std::vector<std::pair<std::uint32_t, Vec>> of_smaller;
    };

    static constexpr std::size_t least_per_job = 128;
    static constexpr std::uint32_t passes = 3;
    /// Of a row of the grid, it heeds no more. Only a heap has so many, and a sample parts that as well as all would.
    static constexpr float most_in_a_row = 12;
    /// Of a radius. Less than this is left alone, so that bodies at rest stay so.
    static constexpr float slop = 1e-3F;

    static bool movable(const Physique& self) { return self.stat(Stat::max_speed) > 0; }

    /// The share of an overlap that `self` gives way by.
    static float share(const Physique& self, const Physique& other) {
        if (!movable(self)) return 0;
        if (!movable(other) || other.avoidance->priority > self.avoidance->priority) return 1;
        return other.avoidance->priority < self.avoidance->priority ? 0 : 0.5F;
    }

    /// False if nothing overlaps.
    bool measure(const ActorGroup& group, std::uint32_t pass) {
        positions_.clear();
        radii_.clear();
        for (const Actor* actor : group.actors) {
            positions_.push_back(actor->physique().body.position);
            if (actor->physique().body.radius > 0) radii_.push_back(actor->physique().body.radius);
        }
        if (radii_.empty()) return false;
        const auto middle = radii_.begin() + static_cast<std::ptrdiff_t>(radii_.size() / 2);
        std::ranges::nth_element(radii_, middle);
        if (!grid_.build(positions_, 2 * *middle)) return false;
        shoves_.assign(positions_.size(), Vec(0.0F));
        const std::size_t jobs = ploy::detail::job_count(group.parallel_for, positions_.size(), least_per_job);
        jobs_.resize(std::max(jobs_.size(), jobs));
        ploy::detail::share_out(group.parallel_for, jobs, positions_.size(),
                                [&](std::size_t job, std::size_t first, std::size_t end) {
                                    for (auto i = static_cast<std::uint32_t>(first); i < end; ++i)
                                        add_shoves(group, i, *middle, i + pass, jobs_[job]);
                                });
        for (Job& job : jobs_) {
            for (const auto& [index, shove] : job.of_smaller) shoves_[index] += shove;
            job.of_smaller.clear();
        }
        bool any = false;
        for (std::uint32_t i = 0; i < positions_.size(); ++i) {
            shoves_[i] = steering::truncate(shoves_[i], group.actors[i]->physique().body.radius);
            any = any || shoves_[i] != Vec(0.0F);
        }
        return any;
    }

    /// The larger of a pair finds it, so that one giant does not widen every search.
    void add_shoves(const ActorGroup& group, std::uint32_t own, float usual_radius, std::uint32_t turn, Job& job) {
        const Physique& self = group.actors[own]->physique();
        const float width = std::clamp(self.body.radius / usual_radius, 1.0F, 1e6F);
        grid_.sample_within(positions_[own], 2 * self.body.radius, static_cast<std::uint32_t>(most_in_a_row * width),
                            turn, job.found);
        for (const steering::FoundPoint& near : job.found) {
            const Physique& other = group.actors[near.index]->physique();
            if (near.index == own || other.body.radius > self.body.radius) continue;
            const float overlap = self.body.radius + other.body.radius - std::sqrt(near.distance_squared);
            if (overlap <= slop * other.body.radius) continue;
            const Vec apart = parting(own, near.index) * overlap;
            shoves_[own] += apart * share(self, other);
            if (other.body.radius < self.body.radius)
                job.of_smaller.emplace_back(near.index, -apart * share(other, self));
        }
    }

    /// Two on one point part in opposite ways, and each pair in its own.
    [[nodiscard]] Vec parting(std::uint32_t own, std::uint32_t other) const {
        const Vec away = steering::direction(positions_[own] - positions_[other]);
        if (away != Vec(0.0F)) return away;
        const Vec way(steering::Random(std::min(own, other), std::max(own, other)).direction<2>(), 0);
        return own < other ? way : -way;
    }

    steering::NeighbourGrid<3> grid_;
    std::vector<Vec> positions_;
    std::vector<float> radii_;
    std::vector<Vec> shoves_;
    std::vector<Job> jobs_;
};

}  // namespace

void add_solid(Library& library) {
    library.add_trait({"solid", "Solid agents push each other aside rather than overlap. Obstacles stop every agent."},
                      [](const Parameters& p) {
                          p.add({Batch::Phase::after_moving, Tag("solid"), OverlapSolver()});
                          return Trait{.sense = [](Context& c) { c.self.solid = true; }};
                      });
}

}  // namespace ploy::body
