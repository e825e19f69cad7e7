#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "ploy/steering/swarm.hpp"
#include "ploy/steering/vector.hpp"

namespace ploy::steering {

/// A point that a query found. They order nearest first, and by index among equals.
struct FoundPoint {
    float distance_squared = 0;
    std::uint32_t index = 0;  ///< In the span that the grid was built from.

    auto operator<=>(const FoundPoint&) const = default;
};

namespace detail {
class CellOrder;
}

/// Finds the points near a place. Memory follows the number of points, however far apart they lie.
/// Any number of threads may query at once. A query with a NaN or a negative radius finds nothing.
template <int D>
class NeighbourGrid {
public:
    using Filter = std::function<bool(std::uint32_t index)>;

    /// Replaces the points. Queries of any radius work; they are fastest if `cell_size` is about the usual one.
    /// It allocates only when there are more points than ever before.
    [[nodiscard]] Status build(std::span<const Vec<D>> points, float cell_size);

    /// Replaces `out` with the points no further than `radius` from `centre`, in a repeatable but unsorted order.
    void within(Vec<D> centre, float radius, std::vector<FoundPoint>& out) const;

    /// As `within`, but where a row of cells offers more than `most` points it looks at only that many, evenly
    /// spaced, so that a heap of points costs no more than a few. Each `turn` gives others.
    void sample_within(Vec<D> centre, float radius, std::uint32_t most, std::uint32_t turn,
                       std::vector<FoundPoint>& out) const;

    /// Calls `visit` once with the index of each of those points, in the same order.
    void each_within(Vec<D> centre, float radius, const std::function<void(std::uint32_t index)>& visit) const;
    /// The same, but of a cell with more than `most` points it visits only that many, evenly spaced.
    void some_within(Vec<D> centre, float radius, std::uint32_t most, std::uint32_t turn,
                     const std::function<void(std::uint32_t index)>& visit) const;

    /// Fills `out` with as many of the nearest points as fit, nearest first, and returns the part that it filled.
    /// Only points that `accept` lets through count; it may be asked about a point more than once.
    [[nodiscard]] std::span<FoundPoint> nearest(Vec<D> centre, std::span<FoundPoint> out,
                                                float radius = std::numeric_limits<float>::infinity(),
                                                const Filter& accept = {}) const;

private:
    struct Entry {
        Vec<D> position;
        std::uint32_t index;
        std::int32_t column;
    };

    template <class Visit>
    void visit_rows(Vec<D> centre, float radius, Visit visit) const;
    template <class Visit>
    void visit_box(Vec<D> centre, float radius, Visit visit) const;

    float cell_size_ = 1;
    std::vector<Entry> entries_;
    std::vector<std::int64_t> row_keys_;
    std::vector<std::uint32_t> row_starts_;
    detail::Scratch<detail::CellOrder> order_;
};

extern template class NeighbourGrid<2>;
extern template class NeighbourGrid<3>;

}  // namespace ploy::steering
