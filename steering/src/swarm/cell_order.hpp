#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "ploy/steering/vector.hpp"

namespace ploy::steering::detail {

/// Points that a kernel handles at once, one in each lane. It is the same on every path.
inline constexpr std::uint32_t lane_count = 8;

/// Cells are this many times shorter along x, so that consecutive points of a row lie close together.
inline constexpr std::int32_t columns_per_reach = 4;

std::int32_t distant_cell(double scaled);

/// The cell that holds a coordinate given in cell widths. It never decreases, and never skips more than the floor does.
inline std::int32_t cell_at(double scaled) {
    constexpr double exact = 1 << 29;
    if (!(std::abs(scaled) < exact)) [[unlikely]]
        return distant_cell(scaled);
    return static_cast<std::int32_t>(scaled + exact) - (1 << 29);
}

/// Rows run along x. Their keys order them by z, then y.
inline std::int64_t row_key(std::int32_t y, std::int32_t z) { return z * (std::int64_t{1} << 32) + y; }

/// Cells per unit along each axis, such that points within `reach` of each other are in the same or adjacent rows.
class CellScale {
public:
    // The cells are a little wide, to allow for rounding in the distances.
    explicit CellScale(float reach) : rows_(1 / (static_cast<double>(reach) * 1.0001)) {}
    [[nodiscard]] std::int32_t row(double coordinate) const { return cell_at(coordinate * rows_); }
    [[nodiscard]] std::int32_t column(double x) const { return cell_at(x * (rows_ * columns_per_reach)); }

private:
    double rows_;
};

/// Up to lane_count consecutive points of one row.
struct Batch {
    std::uint32_t first;
    std::uint32_t row;
};

/// Points sorted by row, then column, then index. Only occupied rows are stored, so the world has no bounds.
class CellOrder {
public:
    void resize(std::size_t count);

    template <int D>
    void place(std::size_t index, const Vec<D>& point, CellScale scale) {
        Cell& cell = cells_[index];
        cell = {scale.column(point.x), scale.row(point.y), 0};
        if constexpr (D == 3) cell[2] = scale.row(point.z);
    }

    /// Call once every point has been placed.
    void sort();

    /// For each sorted point, the index that it was placed with.
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }
    /// For each sorted point, and then for lane_count more so that whole vectors can be read.
    [[nodiscard]] std::span<const std::int32_t> columns() const { return columns_; }
    [[nodiscard]] std::span<const std::int64_t> row_keys() const { return row_keys_; }
    /// Each row's first sorted point, and then the number of points.
    [[nodiscard]] std::span<const std::uint32_t> row_starts() const { return row_starts_; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }

private:
    using Cell = std::array<std::int32_t, 3>;
    using Extent = std::array<std::uint32_t, 3>;

    void sort_compact(const Cell& low, const Extent& extent);
    void sort_scattered(const Cell& low, const Extent& extent);
    template <class Source>
    void distribute(std::size_t buckets, Source source);
    void find_rows();

    std::vector<Cell> cells_;
    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> unsorted_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::int32_t> columns_;
    std::vector<std::int64_t> row_keys_;
    std::vector<std::uint32_t> row_starts_;
    std::vector<Batch> batches_;
};

/// The sorted points in a batch's own row and in those round it, from the first column that it could reach.
struct NearRows {
    struct Run {
        std::uint32_t begin;
        std::uint32_t end;
    };
    std::array<Run, 9> runs;
    std::uint32_t count;
};

NearRows near_rows(const CellOrder& order, Batch batch, int dimensions);

}  // namespace ploy::steering::detail
