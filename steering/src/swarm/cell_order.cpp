#include "swarm/cell_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ploy::steering::detail {
namespace {

constexpr int digit_bits = 11;
constexpr std::uint32_t digit_values = 1U << digit_bits;

/// Past this, clearing and summing a counter for every cell costs more than sorting digit by digit.
std::size_t most_counters(std::size_t points) { return 12 * points + digit_values; }

std::uint32_t cells_above(std::int32_t cell, std::int32_t low) {
    return static_cast<std::uint32_t>(cell) - static_cast<std::uint32_t>(low);
}

}  // namespace

// Out here floats are further apart than cells, so each float gets a cell of its own.
std::int32_t distant_cell(double scaled) {
    const auto size = static_cast<float>(std::min(std::abs(scaled), 1e30));
    const std::int32_t cell = (1 << 29) + (std::bit_cast<std::int32_t>(size) - std::bit_cast<std::int32_t>(0x1p29F));
    return scaled < 0 ? -cell : cell;
}

void CellOrder::resize(std::size_t count) {
    cells_.resize(count);
    keys_.resize(count);
    unsorted_.resize(count);
    indices_.resize(count);
    columns_.resize(count + lane_count);
    // Room for the worst arrangement, so that points which spread out never cause an allocation.
    const std::size_t room = cells_.capacity();
    counts_.reserve(most_counters(room));
    row_keys_.reserve(room);
    row_starts_.reserve(room + 1);
    batches_.reserve(room);
}

void CellOrder::sort() {
    Cell low = cells_.empty() ? Cell{} : cells_.front();
    Cell high = low;
    for (const Cell& cell : cells_) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], cell[axis]);
            high[axis] = std::max(high[axis], cell[axis]);
        }
    }
    Extent extent{};
    double volume = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        extent[axis] = cells_above(high[axis], low[axis]) + 1;
        volume *= extent[axis];
    }
    if (volume <= static_cast<double>(most_counters(cells_.size()))) {
        sort_compact(low, extent);
    } else {
        sort_scattered(low, extent);
    }
    find_rows();
}

// A stable counting sort by keys_, where `source` gives the index that each key belongs to.
template <class Source>
void CellOrder::distribute(std::size_t buckets, Source source) {
    counts_.assign(buckets, 0);
    for (const std::uint32_t key : keys_) ++counts_[key];
    std::exclusive_scan(counts_.begin(), counts_.end(), counts_.begin(), std::uint32_t{0});
    const auto count = static_cast<std::uint32_t>(keys_.size());
    for (std::uint32_t at = 0; at < count; ++at) indices_[counts_[keys_[at]]++] = source(at);
}

void CellOrder::sort_compact(const Cell& low, const Extent& extent) {
    std::ranges::transform(cells_, keys_.begin(), [low, extent](const Cell& cell) {
        const std::uint32_t row = cells_above(cell[2], low[2]) * extent[1] + cells_above(cell[1], low[1]);
        return row * extent[0] + cells_above(cell[0], low[0]);
    });
    distribute(std::size_t{extent[0]} * extent[1] * extent[2], [](std::uint32_t at) { return at; });
}

void CellOrder::sort_scattered(const Cell& low, const Extent& extent) {
    std::iota(indices_.begin(), indices_.end(), 0U);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::uint32_t highest = extent[axis] - 1;
        for (int shift = 0; shift < 32 && (highest >> shift) != 0; shift += digit_bits) {
            unsorted_.swap(indices_);
            std::ranges::transform(unsorted_, keys_.begin(), [&](std::uint32_t index) {
                return (cells_above(cells_[index][axis], low[axis]) >> shift) % digit_values;
            });
            distribute(std::min(digit_values, (highest >> shift) + 1),
                       [this](std::uint32_t at) { return unsorted_[at]; });
        }
    }
}

void CellOrder::find_rows() {
    row_keys_.clear();
    row_starts_.clear();
    batches_.clear();
    const auto count = static_cast<std::uint32_t>(indices_.size());
    std::int64_t last_key = INT64_MIN;
    for (std::uint32_t at = 0; at < count; ++at) {
        const Cell& cell = cells_[indices_[at]];
        columns_[at] = cell[0];
        const std::int64_t key = row_key(cell[1], cell[2]);
        if (key == last_key) continue;
        last_key = key;
        row_keys_.push_back(last_key);
        row_starts_.push_back(at);
    }
    row_starts_.push_back(count);
    for (std::uint32_t row = 0; row < row_keys_.size(); ++row) {
        for (std::uint32_t first = row_starts_[row]; first < row_starts_[row + 1]; first += lane_count) {
            batches_.push_back({first, row});
        }
    }
}

NearRows near_rows(const CellOrder& order, Batch batch, int dimensions) {
    const auto keys = order.row_keys();
    const auto starts = order.row_starts();
    const std::int32_t* columns = order.columns().data();
    const std::int32_t first_column = columns[batch.first] - columns_per_reach;
    const int layers = dimensions == 3 ? 1 : 0;
    NearRows near{};
    for (int layer = -layers; layer <= layers; ++layer) {
        const std::int64_t middle = keys[batch.row] + row_key(0, layer);
        std::size_t row = std::ranges::lower_bound(keys, middle - 1) - keys.begin();
        for (; row < keys.size() && keys[row] <= middle + 1; ++row) {
            const std::int32_t* begin = columns + starts[row];
            // At the start of a row there is seldom much to skip.
            if (starts[row] + lane_count < starts[row + 1] && begin[lane_count] < first_column) {
                begin = std::lower_bound(begin, columns + starts[row + 1], first_column);
            }
            near.runs[near.count++] = {static_cast<std::uint32_t>(begin - columns), starts[row + 1]};
        }
    }
    return near;
}

}  // namespace ploy::steering::detail
