#include "ploy/steering/combine.hpp"

#include <algorithm>

namespace ploy::steering {
namespace {

template <class T>
T with_lower_priority(T chosen, T next, float limit) {
    const float used = length(chosen);
    if (used <= tiny) return truncate(next, limit);
    const T unit = chosen / used;
    const T allowed = next - unit * std::min(dot(next, unit), 0.0F);
    return chosen + truncate(allowed, std::max(limit - used, 0.0F));
}

}  // namespace

template <int D>
Steering<D> blend(const Mover<D>& self, SpanOf<const Weighted<D>> parts) {
    Steering<D> sum;
    for (const Weighted<D>& part : parts) sum += part.steering * part.weight;
    return {truncate(sum.linear, self.limits.max_acceleration),
            truncate(sum.angular, self.limits.max_angular_acceleration)};
}

template <int D>
Steering<D> priority(const Mover<D>& self, SpanOf<const Steering<D>> choices) {
    Steering<D> sum;
    for (const Steering<D>& choice : choices) {
        sum.linear = with_lower_priority(sum.linear, choice.linear, self.limits.max_acceleration);
        sum.angular = with_lower_priority(sum.angular, choice.angular, self.limits.max_angular_acceleration);
    }
    return sum;
}

template Steering<2> blend(const Mover<2>&, std::span<const Weighted<2>>);
template Steering<3> blend(const Mover<3>&, std::span<const Weighted<3>>);
template Steering<2> priority(const Mover<2>&, std::span<const Steering<2>>);
template Steering<3> priority(const Mover<3>&, std::span<const Steering<3>>);

}  // namespace ploy::steering
