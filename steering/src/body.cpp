#include "ploy/steering/body.hpp"

#include "instantiate.hpp"
#include "remainder.hpp"

namespace ploy::steering {
namespace {

template <class T>
T accelerated(T rate, T acceleration, float max_acceleration, float max_rate, float dt) {
    if (std::isfinite(length(acceleration))) rate += truncate(acceleration, std::max(max_acceleration, 0.0F)) * dt;
    // A rate left to decay for ever would reach the slow denormal numbers.
    return length(rate) < tiny ? T(0.0F) : truncate(rate, std::max(max_rate, 0.0F));
}

}  // namespace

template <int D>
void Annotator<D>::add(const Annotation<D>& annotation) const {
    list_->push_back(annotation);
}

template <int D>
void integrate(Body<D>& body, const Steering<D>& steering, const Limits& limits, float dt) {
    if (!(dt > 0) || !std::isfinite(dt)) return;
    body.velocity = accelerated(body.velocity, steering.linear, limits.max_acceleration, limits.max_speed, dt);
    advance(body.position, body.remainder, body.velocity * dt);
    body.spin = accelerated(body.spin, steering.angular, limits.max_angular_acceleration, limits.max_turn_rate, dt);
    if (body.spin != Spin<D>(0.0F)) body.forward = direction(rotated(body.forward, body.spin * dt), axis<D>(0));
}

template class Annotator<2>;
template class Annotator<3>;
PLOY_IN_2D_AND_3D(integrate);

}  // namespace ploy::steering
