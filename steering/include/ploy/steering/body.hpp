#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "ploy/steering/vector.hpp"

namespace ploy::steering {

enum class Mark {
    /// A velocity or a push, drawn from `from` to `to`.
    arrow,
    /// A line of sight, a feeler or a link, from `from` to `to`.
    line,
    /// A place aimed at: `from`.
    point,
    /// A range of `radius` round `from`.
    circle,
};

/// What an annotation is about, so that a debugger can show one subject at a time.
enum class Topic {
    steering,
    /// How far it senses.
    range,
    /// Another that it takes account of.
    neighbour,
    /// A group of creatures that it weighs up as one.
    cluster,
};

/// One of the vectors or targets behind a behaviour's output, in world coordinates.
template <int D>
struct Annotation {
    Mark mark = Mark::point;
    /// Such as "desired velocity". The text must outlive the annotation, as a literal does.
    std::string_view label;
    Vec<D> from{0.0F};
    Vec<D> to{0.0F};
    float radius = 0;
    Topic topic = Topic::steering;
    /// For a cluster, what it counts for.
    float score = 0;
};

/// Where behaviours report why they steer as they do. One made without a list records nothing.
template <int D>
class Annotator {
public:
    Annotator() = default;
    explicit Annotator(std::vector<Annotation<D>>* list) : list_(list) {}

    explicit operator bool() const { return list_ != nullptr; }
    void arrow(std::string_view label, Vec<D> from, Vec<D> vector) const {
        if (list_) add({Mark::arrow, label, from, from + vector});
    }
    void line(std::string_view label, Vec<D> from, Vec<D> to) const {
        if (list_) add({Mark::line, label, from, to});
    }
    void point(std::string_view label, Vec<D> at) const {
        if (list_) add({Mark::point, label, at, at});
    }
    void circle(std::string_view label, Vec<D> centre, float radius) const {
        if (list_) add({Mark::circle, label, centre, centre, radius});
    }
    void range(std::string_view label, Vec<D> centre, float radius) const {
        if (list_) add({Mark::circle, label, centre, centre, radius, Topic::range});
    }
    void neighbour(Vec<D> from, Vec<D> to) const {
        if (list_) add({Mark::line, "neighbour", from, to, 0, Topic::neighbour});
    }
    void cluster(std::string_view label, Vec<D> from, Vec<D> to, float score) const {
        if (list_) add({Mark::line, label, from, to, 0, Topic::cluster, score});
    }

private:
    void add(const Annotation<D>& annotation) const;

    std::vector<Annotation<D>>* list_ = nullptr;
};

/// A kinematic disc or ball.
template <int D>
struct Body {
    Vec<D> position{0.0F};
    Vec<D> velocity{0.0F};  ///< Units/s.
    /// The way it faces: a unit vector. A body has no roll.
    Vec<D> forward = axis<D>(0);
    Spin<D> spin{0.0F};  ///< Radians/s.
    float radius = 0.5F;
    /// The movement that rounding has left out of `position`, so that small steps add up far from the origin.
    /// `integrate` keeps it, and a body that is moved by hand need not clear it.
    Vec<D> remainder{0.0F};
    bool operator==(const Body&) const = default;
};

/// What a body can do. None is negative, and 0 forbids that movement.
struct Limits {
    float max_speed = 4;                      ///< Units/s.
    float max_acceleration = 8;               ///< Units/s².
    float max_turn_rate = 2 * pi;             ///< Radians/s.
    float max_angular_acceleration = 8 * pi;  ///< Radians/s².
    bool operator==(const Limits&) const = default;
};

/// What a behaviour asks for.
template <int D>
struct Steering {
    Vec<D> linear{0.0F};    ///< Units/s².
    Spin<D> angular{0.0F};  ///< Radians/s².

    Steering operator+(const Steering& other) const { return {linear + other.linear, angular + other.angular}; }
    Steering operator*(float weight) const { return {linear * weight, angular * weight}; }
    Steering& operator+=(const Steering& other) { return *this = *this + other; }
    bool operator==(const Steering&) const = default;
};

/// The one who steers, as every behaviour sees it. Make one each tick.
template <int D>
struct Mover {
    Body<D> body;
    Limits limits;
    /// The seconds for which the output will be applied. Behaviours use it to stay stable at any rate.
    float dt = 1.0F / 60;
    Annotator<D> notes;
    /// Seconds in which a small error in velocity shrinks to a third. More is softer.
    float response = 0.1F;
};

/// No two floats near `point` are further apart than this: 0.012 at 100,000 units from the origin.
template <int D>
[[nodiscard]] float resolution_at(Vec<D> point) {
    float furthest = 0;
    for (int i = 0; i < D; ++i) furthest = (std::max)(furthest, std::abs(point[i]));
    return furthest * 0x1p-23F;
}

/// Moves a body on by `dt` seconds within its limits: velocity first, then position by the new velocity.
/// Steering that is not finite counts as none, and a step that is not positive does nothing.
template <int D>
void integrate(Body<D>& body, const Steering<D>& steering, const Limits& limits, float dt);

}  // namespace ploy::steering
