#include "ploy/steering/group.hpp"

#include <optional>

#include "control.hpp"
#include "instantiate.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::steering {
namespace {

/// Opposite for the two of a pair, and different for each pair, so that a heap bursts rather than forms a line.
template <int D>
Vec<D> parting_direction(std::size_t own, std::size_t other) {
    const Vec2 way = Random(std::min(own, other), std::max(own, other)).direction<2>();
    return resized<D>(own < other ? way : -way);
}

template <int D>
std::optional<Vec<D>> neighbours_mean(const Mover<D>& self, const Group<D>& group, const View& view,
                                      Vec<D> Body<D>::* quantity) {
    const Vec<D> ahead = course(self.body);
    Vec<D> sum(0.0F);
    float count = 0;
    self.notes.range("range", self.body.position, view.range);
    for (std::size_t i = 0; i < group.bodies.size(); ++i) {
        const Vec<D> offset = group.bodies[i].position - self.body.position;
        const float gap = length(offset);
        if (i == group.own || gap > view.range) continue;
        if (view.cosine > -1 && dot(offset, ahead) < view.cosine * gap) continue;
        self.notes.neighbour(self.body.position, group.bodies[i].position);
        sum += group.bodies[i].*quantity - self.body.*quantity;
        ++count;
    }
    if (count == 0) return std::nullopt;
    return self.body.*quantity + sum / count;
}

}  // namespace

template <int D>
Steering<D> separation(const Mover<D>& self, const Group<D>& group, float margin) {
    Vec<D> sum(0.0F);
    for (std::size_t i = 0; i < group.bodies.size(); ++i) {
        const Body<D>& other = group.bodies[i];
        const Vec<D> away = self.body.position - other.position;
        const float gap = length(away);
        const float room = gap - self.body.radius - other.radius;
        if (i == group.own || room >= margin) continue;
        self.notes.line("too near", self.body.position, other.position);
        sum += (gap > tiny ? away / gap : parting_direction<D>(group.own, i)) * (room > 0 ? 1 - room / margin : 1);
    }
    return push(self, sum * self.limits.max_acceleration);
}

template <int D>
Steering<D> alignment(const Mover<D>& self, const Group<D>& group, const View& view) {
    const auto velocity = neighbours_mean(self, group, view, &Body<D>::velocity);
    return velocity ? match_velocity(self, *velocity) : Steering<D>{};
}

template <int D>
Steering<D> cohesion(const Mover<D>& self, const Group<D>& group, const View& view) {
    const auto centre = neighbours_mean(self, group, view, &Body<D>::position);
    if (!centre) return {};
    self.notes.point("centre", *centre);
    return push(self, (*centre - self.body.position) * (self.limits.max_acceleration / std::max(view.range, tiny)));
}

PLOY_IN_2D_AND_3D(separation);
PLOY_IN_2D_AND_3D(alignment);
PLOY_IN_2D_AND_3D(cohesion);

}  // namespace ploy::steering
