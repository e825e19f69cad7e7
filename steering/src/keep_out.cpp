
#include "instantiate.hpp"
#include "ploy/steering/obstacle.hpp"
#include "remainder.hpp"
#include "segment.hpp"

namespace ploy::steering {
namespace {

/// One step of a body among obstacles, in doubles and measured from where it began. In floats, a step along a surface
/// is rounded into it, and then never taken.
template <int D>
class Slide {
public:
    using Exact = glm::vec<D, double>;

    Slide(Obstacles<D> obstacles, Vec<D> start, float radius)
        : obstacles_(obstacles),
          start_(start),
          // Rounding the result must not take it to the far side of a thin wall.
          least_reach_(std::max(thinnest, 2 * resolution_at(start))),
          radius_(radius) {}

    /// Returns where the body gets to.
    Exact take(Exact step, Vec<D>& velocity) {
        constexpr int most_slides = 4;
        // Contacts turn the step, but never lengthen it.
        const auto range = static_cast<float>(length(step));
        Exact at(0.0);
        for (int slide = 0; slide < most_slides; ++slide) {
            double first = 1;
            Exact normal(0.0);
            each_near(range, [&](const Capsule& capsule) {
                const double share =
                    capsule_entry(capsule.offset(at), capsule.seen(step), capsule.spine, capsule.reach);
                if (share >= first) return;
                first = share;
                normal = capsule.normal(capsule.outward(at + step * share));
            });
            at += step * first;
            if (first == 1) break;
            touched_ = true;
            step = (step - normal * std::min(dot(step, normal), 0.0)) * (1 - first);
            velocity -= Vec<D>(normal * std::min(dot(Exact(velocity), normal), 0.0));
        }
        return pushed_clear(at);
    }

    [[nodiscard]] bool touched() const { return touched_; }

private:
    struct Capsule {
        const Obstacle<D>& obstacle;
        Exact from;
        Exact spine;
        double reach;

        [[nodiscard]] Exact seen(Exact v) const { return flattened_for(obstacle, v); }
        [[nodiscard]] Exact offset(Exact point) const { return seen(point - from); }
        [[nodiscard]] Exact outward(Exact point) const { return away_from_spine(spine, offset(point)); }
        [[nodiscard]] Exact normal(Exact away) const {
            return length(away) > tiny ? away / length(away) : Exact(left_of(direction(Vec<D>(spine))));
        }
    };

    template <class Visit>
    void each_near(float range, const Visit& visit) const {
        for (const Obstacle<D>& obstacle : obstacles_) {
            const float reach = std::max(obstacle.radius + radius_, least_reach_);
            if (boxes_apart(start_, start_, obstacle.from, obstacle.to, (reach + range) * 1.001F)) continue;
            const Exact spine = flattened_for(obstacle, Exact(obstacle.to) - Exact(obstacle.from));
            visit(Capsule{obstacle, Exact(obstacle.from) - Exact(start_), spine, reach});
        }
    }

    Exact pushed_clear(Exact at) {
        constexpr int most_passes = 8;
        constexpr double negligible = 1e-6;
        bool pushed = true;
        for (int pass = 0; pushed && pass < most_passes; ++pass) {
            pushed = false;
            each_near(static_cast<float>(length(at)), [&](const Capsule& capsule) {
                const Exact outward = capsule.outward(at);
                const double depth = capsule.reach - length(outward);
                if (depth <= negligible * capsule.reach) return;
                at += capsule.normal(outward) * depth;
                pushed = touched_ = true;
            });
        }
        return at;
    }

    Obstacles<D> obstacles_;
    Vec<D> start_;
    float least_reach_;
    float radius_;
    bool touched_ = false;
};

}  // namespace

template <int D>
bool keep_out(Body<D>& body, Vec<D> previous, Obstacles<D> obstacles) {
    using Exact = typename Slide<D>::Exact;
    Slide<D> slide(obstacles, previous, body.radius);
    const Exact wanted = Exact(body.position) - Exact(previous) + Exact(valid_remainder(body.position, body.remainder));
    const Exact reached = slide.take(wanted, body.velocity);
    if (!slide.touched()) return false;
    body.position = previous;
    body.remainder = Vec<D>(0.0F);
    advance(body.position, body.remainder, Vec<D>(reached));
    return true;
}

PLOY_IN_2D_AND_3D(keep_out);

}  // namespace ploy::steering
