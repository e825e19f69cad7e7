#pragma once

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <numeric>
#include <vector>

#include "ploy/steering/flock.hpp"

namespace ploy::steering::scenes {

/// The baseline that a careful programmer would write: a counting sort into cells as wide as the longest rule,
/// then one boid at a time over runs of three cells. It assumes a compact world and checks no input.
template <int D>
class ScalarGridFlock {
public:
    std::vector<Boid<D>> boids;

    void step(float dt) {
        sort();
        for (std::size_t at = 0; at < sorted_.size(); ++at) {
            Boid<D>& boid = boids[indices_[at]];
            const Vec<D> acceleration = truncate(flocking(sorted_[at]), rules_.max_acceleration);
            boid.velocity = truncate(boid.velocity + acceleration * dt, rules_.max_speed);
            boid.position += boid.velocity * dt;
        }
    }

private:
    struct Seen {
        Vec<D> position;
        Vec<D> heading;
    };
    struct Sums {
        Vec<D> away{0};
        Vec<D> headings{0};
        Vec<D> toward{0};
        int aligned = 0;
    };

    // One empty cell all round saves testing for the edge.
    [[nodiscard]] int cell_of(Vec<D> position) const {
        const glm::vec<D, int> cell = glm::vec<D, int>((position - low_) * (1 / reach_)) + 1;
        return cell.x + cell.y * row_stride_ + (D == 3 ? cell[D - 1] * layer_stride_ : 0);
    }

    void sort() {
        low_ = boids.front().position;
        Vec<D> high = low_;
        for (const Boid<D>& boid : boids) {
            low_ = glm::min(low_, boid.position);
            high = glm::max(high, boid.position);
        }
        const glm::vec<D, int> size = glm::vec<D, int>((high - low_) * (1 / reach_)) + 3;
        row_stride_ = size.x;
        layer_stride_ = size.x * size.y;
        starts_.assign(layer_stride_ * (D == 3 ? size[D - 1] : 1) + 1, 0);
        for (const Boid<D>& boid : boids) ++starts_[cell_of(boid.position)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(boids.size());
        indices_.resize(boids.size());
        for (std::uint32_t index = 0; index < boids.size(); ++index) {
            const std::uint32_t at = --starts_[cell_of(boids[index].position)];
            sorted_[at] = {boids[index].position, direction(boids[index].velocity)};
            indices_[at] = index;
        }
    }

    void heed(const Seen& own, const Seen& other, Sums& sums) const {
        const Vec<D> offset = other.position - own.position;
        const float squared = dot(offset, offset);
        if (squared >= reach_ * reach_ || squared == 0) return;
        const float size = std::sqrt(squared);
        const float ahead = dot(offset, own.heading);
        const auto counts = [&](const FlockRule& rule) {
            return size < rules_.close_radius || (size < rule.radius && ahead > rule.cosine * size);
        };
        if (counts(rules_.separation)) sums.away -= offset * (1 / squared);
        if (counts(rules_.alignment)) {
            sums.headings += other.heading;
            ++sums.aligned;
        }
        if (counts(rules_.cohesion)) sums.toward += offset;
    }

    [[nodiscard]] Vec<D> flocking(const Seen& own) const {
        constexpr int layers = D == 3 ? 1 : 0;
        const int cell = cell_of(own.position);
        Sums sums;
        for (int layer = -layers; layer <= layers; ++layer) {
            for (int row = -1; row <= 1; ++row) {
                const int middle = cell + layer * layer_stride_ + row * row_stride_;
                const std::uint32_t end = starts_[middle + 2];
                for (std::uint32_t at = starts_[middle - 1]; at < end; ++at) heed(own, sorted_[at], sums);
            }
        }
        const Vec<D> turn = across(sums.headings, own.heading) / static_cast<float>(std::max(sums.aligned, 1));
        return direction(sums.away) * rules_.separation.weight + turn * rules_.alignment.weight +
               direction(sums.toward) * rules_.cohesion.weight;
    }

    FlockRules rules_;
    float reach_ = std::max({rules_.separation.radius, rules_.alignment.radius, rules_.cohesion.radius});
    Vec<D> low_{0};
    int row_stride_ = 0;
    int layer_stride_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> indices_;
    std::vector<Seen> sorted_;
};

}  // namespace ploy::steering::scenes
