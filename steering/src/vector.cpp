#include "ploy/steering/vector.hpp"

namespace ploy::steering {

float rotation_between(Vec2 from, Vec2 to) { return atan2(from.x * to.y - from.y * to.x, dot(from, to)); }

Vec3 rotation_between(Vec3 from, Vec3 to) {
    const Vec3 normal = glm::cross(from, to);
    return direction(normal, glm::cross(from, left_of(from))) * atan2(length(normal), dot(from, to));
}

Vec2 rotated(Vec2 v, float rotation) { return v * cos(rotation) + swept(v, sin(rotation)); }

Vec3 rotated(Vec3 v, Vec3 rotation) {
    const float angle = length(rotation);
    if (angle == 0) return v;
    const Vec3 unit = rotation / angle;
    const Vec3 along = unit * dot(unit, v);
    return along + (v - along) * cos(angle) + swept(v, unit) * sin(angle);
}

}  // namespace ploy::steering
