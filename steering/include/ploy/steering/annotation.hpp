#pragma once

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

}  // namespace ploy::steering
