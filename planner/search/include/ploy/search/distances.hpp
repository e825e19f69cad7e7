#pragma once

#include <cstdint>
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

    struct Way {
        double length = 0;
        /// What finding it took, as `Search::run` counts. It must be counted and not timed, so that runs repeat.
        std::uint64_t nodes = 0;
    };
    /// As a Measure, where one question can take a real share of a tick. Searches pay for it from their budget.
    using CountedMeasure = std::function<Way(const Point& from, const Point& to)>;

    /// Straight lines.
    Distances() = default;
    explicit Distances(Measure measure);
    [[nodiscard]] static Distances counted(CountedMeasure measure);

    [[nodiscard]] bool is_straight() const { return cache_ == nullptr; }
    /// Never less than the straight line. An answer that is not a number counts as no way.
    [[nodiscard]] double between(const Point& from, const Point& to) const { return way(from, to).length; }
    /// Its `nodes` are the same whether or not the answer was kept.
    [[nodiscard]] Way way(const Point& from, const Point& to) const;

private:
    struct Cache;
    std::shared_ptr<Cache> cache_;
};

}  // namespace ploy
