#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <type_traits>

#include "ploy/steering/motion.hpp"

namespace ploy::steering::test {

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;

/// Declares a suite whose tests run in 2D and in 3D, reading the dimension from `TypeParam::value`.
#define PLOY_SUITE_IN_2D_AND_3D(name) \
    template <class>                  \
    struct name : testing::Test {};   \
    TYPED_TEST_SUITE(name, Dimensions, )

/// A point whose z counts only in 3D.
template <int D>
Vec<D> at(float x, float y, float z = 0) {
    return resized<D>(Vec3(x, y, z));
}

template <int D>
Mover<D> mover(Vec<D> position, float rate = 60) {
    return {.body = {.position = position}, .limits = {.max_speed = 4, .max_acceleration = 6}, .dt = 1 / rate};
}

/// Steers `self` by what `behaviour` returns, tick after tick.
template <int D, class Behaviour>
void run(Mover<D>& self, float seconds, Behaviour behaviour) {
    for (long ticks = std::lround(seconds / self.dt); ticks > 0; --ticks) {
        const Steering<D> steering = behaviour();
        integrate(self.body, steering, self.limits, self.dt);
    }
}

template <int D>
void coast(Body<D>& body, float dt) {
    body.position += body.velocity * dt;
}

}  // namespace ploy::steering::test
