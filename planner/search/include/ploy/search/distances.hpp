#pragma once

#include <functional>
#include <memory>

#include "ploy/search/state.hpp"

namespace ploy {

[[nodiscard]] double straight_distance(const Point& from, const Point& to);

/// How far it is on foot from one point to another. Searches go by the straight line until a step looks worth taking,
/// and only then ask. Answers are kept, and a copy shares them, so make a new one when the ways change.
class Distances {
public:
    /// The length of the shortest way, which is the same in both directions, or infinity if there is none. It is called
    /// on any thread that searches, but on only one at a time, and for as long as a search that began with it goes on.
    using Measure = std::function<double(const Point& from, const Point& to)>;

    /// Straight lines.
    Distances() = default;
    explicit Distances(Measure measure);

    [[nodiscard]] bool is_straight() const { return cache_ == nullptr; }
    /// Never less than the straight line. An answer that is not a number counts as no way.
    [[nodiscard]] double between(const Point& from, const Point& to) const;

private:
    struct Cache;
    std::shared_ptr<Cache> cache_;
};

}  // namespace ploy
