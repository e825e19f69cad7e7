#include "ploy/steering/path.hpp"

#include <ranges>

#include "control.hpp"
#include "instantiate.hpp"
#include "segment.hpp"

namespace ploy::steering {
namespace {

template <int D>
struct Polyline {
    std::span<const Vec<D>> points;
    bool loop = false;

    [[nodiscard]] std::uint32_t segments() const { return static_cast<std::uint32_t>(points.size()) - (loop ? 0 : 1); }
    [[nodiscard]] bool continues(std::uint32_t segment) const { return loop || segment + 1 < segments(); }
    [[nodiscard]] Vec<D> end(std::uint32_t segment) const { return points[(segment + 1) % points.size()]; }
    [[nodiscard]] Vec<D> nearest(std::uint32_t segment, Vec<D> point) const {
        return nearest_on_segment(points[segment % points.size()], end(segment), point);
    }
    [[nodiscard]] float gap(std::uint32_t segment, Vec<D> point) const {
        return distance(nearest(segment, point), point);
    }

    [[nodiscard]] std::uint32_t nearest_segment(Vec<D> point) const {
        return std::ranges::min(std::views::iota(0U, segments()), {}, [&](auto each) { return gap(each, point); });
    }

    /// Moves on only past corners within `reach`, so that a path which doubles back is not cut short.
    [[nodiscard]] std::uint32_t advanced(std::uint32_t segment, Vec<D> point, float reach) const {
        std::uint32_t best = segment;
        float travelled = distance(nearest(segment, point), end(segment));
        for (std::uint32_t next = segment + 1; next < segment + segments() && continues(next - 1); ++next) {
            if (travelled > reach) break;
            if (gap(next, point) <= gap(best, point) + 1e-4F) best = next;
            travelled += distance(end(next - 1), end(next));
        }
        return best % segments();
    }

    [[nodiscard]] Vec<D> ahead(std::uint32_t segment, Vec<D> from, float by) const {
        for (const std::uint32_t lap = segment + segments(); segment < lap; ++segment) {
            const float left = distance(from, end(segment));
            if (by < left) return from + (end(segment) - from) * (by / left);
            by -= left;
            from = end(segment);
            if (!continues(segment)) break;
        }
        return from;
    }

    [[nodiscard]] float length_after(std::uint32_t segment) const {
        float sum = 0;
        for (std::uint32_t next = segment + 1; next < segments(); ++next) sum += distance(points[next], end(next));
        return sum;
    }
};

}  // namespace

template <int D>
Steering<D> follow_path(const Mover<D>& self, SpanOf<const Vec<D>> points, PathProgress& progress,
                        const PathSettings& settings) {
    if (points.empty()) return match_velocity(self, Vec<D>(0.0F));
    const Vec<D> here = self.body.position;
    Mover<D> paced = self;
    paced.limits.max_speed = std::min(settings.speed, self.limits.max_speed);
    if (points.size() == 1) {
        progress = {.started = true, .remaining = distance(here, points.front())};
        return arrive(paced, points.front());
    }

    const Polyline<D> path{points, settings.loop};
    const float look_ahead = std::max(settings.look_ahead, 0.01F);
    const Vec<D> probe = here + self.body.velocity * std::max(settings.prediction, 0.0F);
    const std::uint32_t last = std::min(progress.segment, path.segments() - 1);
    std::uint32_t segment = path.loop && !progress.started ? path.nearest_segment(here) : last;
    // A body that is further off its path than a wide turn would take it has not passed the corner beside it.
    const float speed = length(self.body.velocity);
    const float swing = speed * (self.dt + speed / (2 * std::max(self.limits.max_acceleration, tiny)));
    if (path.gap(segment, here) <= look_ahead + swing) segment = path.advanced(segment, probe, look_ahead);
    progress = {segment, true, distance(here, path.end(segment)) + path.length_after(segment)};
    if (self.notes) {
        for (std::uint32_t i = segment; i < path.segments(); ++i) self.notes.line("path", points[i], path.end(i));
        if (probe != here) self.notes.line("prediction", here, probe);
    }

    const Vec<D> aim = path.ahead(segment, path.nearest(segment, probe), look_ahead);
    self.notes.point("aim", aim);
    if (path.loop) return match_velocity(self, direction(aim - here) * paced.limits.max_speed);
    const bool last_stretch = aim == points.back() && (!path.continues(segment) || progress.remaining < look_ahead);
    if (last_stretch) return arrive(paced, aim);
    // The rest of the path, laid out straight, tells `arrive` when to brake.
    paced.notes = {};
    return arrive(paced, here + direction(aim - here) * progress.remaining);
}

PLOY_IN_2D_AND_3D(follow_path);

}  // namespace ploy::steering
