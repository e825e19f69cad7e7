#pragma once

#include <cmath>
#include <limits>

#include <glm/common.hpp>

#include "ploy/steering/crowd.hpp"
#include "ploy/steering/flock.hpp"
#include "ploy/steering/swarm.hpp"

// Checks on what callers pass in. The limits keep every square and product in the kernels finite.

namespace ploy::steering::detail {

inline constexpr float max_coordinate = 1e15F;
inline constexpr float max_quantity = 1e6F;  ///< Of speeds, accelerations, radii and times.
inline constexpr float min_length = 1e-4F;   ///< Of an agent's radius and a grid's cell.

/// Finds the first value of several that is not within its limits.
class Check {
public:
    Check& range(const char* field, float value, float low = 0, float high = max_quantity) {
        if (!(value >= low && value <= high) && passed()) [[unlikely]] {
            field_ = field;
            value_ = value;
            low_ = low;
            high_ = high;
        }
        return *this;
    }

    template <int D>
    Check& vector(const char* field, const Vec<D>& value, float limit = max_quantity) {
        if (length_squared(value) < limit * limit) [[likely]]
            return *this;
        for (int axis = 0; axis < D; ++axis) range(field, value[axis], -limit, limit);
        return *this;
    }

    template <int D>
    Check& point(const char* field, const Vec<D>& value) {
        return vector(field, value, max_coordinate);
    }

    /// For a setting that counts as 0 where it is negative.
    Check& finite(const char* field, float value) { return range(field, value, -max_coordinate, max_coordinate); }
    Check& step(float dt) { return range("dt", dt, 0, std::numeric_limits<float>::max()); }

    [[nodiscard]] bool passed() const { return field_ == nullptr; }
    [[nodiscard]] Status status(std::optional<std::size_t> element = {}) const {
        if (passed()) return {};
        const StatusCode code = std::isfinite(value_) ? StatusCode::out_of_range : StatusCode::not_finite;
        return {code, field_, element, value_, low_, high_};
    }

private:
    const char* field_ = nullptr;
    float value_ = 0;
    float low_ = 0;
    float high_ = 0;
};

template <int D>
inline Check check(const Boid<D>& boid) {
    return Check().point("position", boid.position).vector("velocity", boid.velocity);
}

inline Check check(const CrowdAgent& agent) {
    return Check()
        .point("position", agent.position)
        .vector("velocity", agent.velocity)
        .vector("preferred_velocity", agent.preferred_velocity)
        .range("radius", agent.radius, min_length)
        .range("max_speed", agent.max_speed);
}

/// Keeps what a step has computed within the limits, so that the next step accepts it.
template <int D>
inline Vec<D> confine(Vec<D> value, float limit) {
    if (length_squared(value) < limit * limit) [[likely]]
        return value;
    return glm::clamp(value, -limit, limit);
}

}  // namespace ploy::steering::detail
