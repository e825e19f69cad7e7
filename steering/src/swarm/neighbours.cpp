#include "ploy/steering/neighbours.hpp"

#include <algorithm>

#include "swarm/cell_order.hpp"
#include "swarm/input.hpp"

namespace ploy::steering {
namespace {

template <int D>
bool is_query(const Vec<D>& centre, float radius) {
    return radius >= 0 && detail::Check().vector("centre", centre, std::numeric_limits<float>::max()).passed();
}

/// Keeps the best points so far in the first `count` of `best`, as a heap with the worst on top.
void offer_point(std::span<FoundPoint> best, std::size_t& count, FoundPoint point) {
    if (count == best.size()) std::ranges::pop_heap(best.first(count--));
    best[count++] = point;
    std::ranges::push_heap(best.first(count));
}

}  // namespace

template <int D>
Status NeighbourGrid<D>::build(std::span<const Vec<D>> points, float cell_size) {
    const auto size = detail::Check().range("cell_size", cell_size, detail::min_length, detail::max_coordinate);
    if (!size.passed()) return size.status();
    detail::CellOrder& order = order_.get();
    order.resize(points.size());
    const detail::CellScale scale(cell_size);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto point = detail::Check().point("position", points[index]);
        if (!point.passed()) return point.status(index);
        order.place(index, points[index], scale);
    }
    order.sort();

    cell_size_ = cell_size;
    entries_.resize(points.size());
    for (std::size_t at = 0; at < points.size(); ++at) {
        const std::uint32_t index = order.indices()[at];
        entries_[at] = {points[index], index, order.columns()[at]};
    }
    row_keys_.reserve(entries_.capacity());
    row_starts_.reserve(entries_.capacity() + 1);
    row_keys_.assign(order.row_keys().begin(), order.row_keys().end());
    row_starts_.assign(order.row_starts().begin(), order.row_starts().end());
    return {};
}

// Steps from one occupied row to the next, so a huge box costs no more than the points in it.
template <int D>
template <class Visit>
void NeighbourGrid<D>::visit_rows(Vec<D> centre, float radius, Visit visit) const {
    const detail::CellScale scale(cell_size_);
    const double half = static_cast<double>(radius) * 1.0001;
    const std::int32_t low_x = scale.column(centre.x - half);
    const std::int32_t high_x = scale.column(centre.x + half);
    const std::int32_t low_y = scale.row(centre.y - half);
    const std::int32_t high_y = scale.row(centre.y + half);
    std::int32_t z = D == 3 ? scale.row(centre[D - 1] - half) : 0;
    const std::int64_t last_key = detail::row_key(high_y, D == 3 ? scale.row(centre[D - 1] + half) : 0);

    for (auto row = row_keys_.begin();; ++z) {
        row = std::lower_bound(row, row_keys_.end(), detail::row_key(low_y, z));
        if (row == row_keys_.end() || *row > last_key) return;
        const auto layer = static_cast<std::int32_t>((*row - INT32_MIN) >> 32);
        if (layer > z) {
            z = layer - 1;
            continue;
        }
        for (; row != row_keys_.end() && *row <= detail::row_key(high_y, z); ++row) {
            const std::size_t number = row - row_keys_.begin();
            const Entry* end = entries_.data() + row_starts_[number + 1];
            visit(std::ranges::lower_bound(entries_.data() + row_starts_[number], end, low_x, {}, &Entry::column), end,
                  high_x);
        }
    }
}

template <int D>
template <class Visit>
void NeighbourGrid<D>::visit_box(Vec<D> centre, float radius, Visit visit) const {
    visit_rows(centre, radius, [&](const Entry* entry, const Entry* end, std::int32_t last_column) {
        for (; entry != end && entry->column <= last_column; ++entry) {
            visit(FoundPoint{length_squared(entry->position - centre), entry->index});
        }
    });
}

template <int D>
void NeighbourGrid<D>::sample_within(Vec<D> centre, float radius, std::uint32_t most, std::uint32_t turn,
                                     std::vector<FoundPoint>& out) const {
    out.clear();
    if (most == 0 || !is_query(centre, radius)) return;
    visit_rows(centre, radius, [&](const Entry* first, const Entry* end, std::int32_t last_column) {
        const bool many = static_cast<std::size_t>(end - first) > most && first[most].column <= last_column;
        if (many) end = std::ranges::upper_bound(first + most, end, last_column, {}, &Entry::column);
        const auto count = static_cast<std::size_t>(end - first);
        const std::size_t stride = many ? (count + most - 1) / most : 1;
        for (std::size_t i = many ? turn % stride : 0; i < count && first[i].column <= last_column; i += stride) {
            const FoundPoint point{length_squared(first[i].position - centre), first[i].index};
            if (point.distance_squared <= radius * radius) out.push_back(point);
        }
    });
}

template <int D>
void NeighbourGrid<D>::within(Vec<D> centre, float radius, std::vector<FoundPoint>& out) const {
    sample_within(centre, radius, UINT32_MAX, 0, out);
}

template <int D>
void NeighbourGrid<D>::each_within(Vec<D> centre, float radius,
                                   const std::function<void(std::uint32_t index)>& visit) const {
    if (!is_query(centre, radius)) return;
    visit_box(centre, radius, [&visit, limit = radius * radius](FoundPoint point) {
        if (point.distance_squared <= limit) visit(point.index);
    });
}

template <int D>
void NeighbourGrid<D>::some_within(Vec<D> centre, float radius, std::uint32_t most, std::uint32_t turn,
                                   const std::function<void(std::uint32_t index)>& visit) const {
    if (most == 0 || !is_query(centre, radius)) return;
    const auto offer = [&](const Entry& entry) {
        if (length_squared(entry.position - centre) <= radius * radius) visit(entry.index);
    };
    visit_rows(centre, radius, [&](const Entry* entry, const Entry* end, std::int32_t last_column) {
        while (entry != end && entry->column <= last_column) {
            if (static_cast<std::size_t>(end - entry) <= most || entry[most].column != entry->column) {
                offer(*entry++);
                continue;
            }
            const Entry* next = std::ranges::upper_bound(entry, end, entry->column, {}, &Entry::column);
            const auto count = static_cast<std::size_t>(next - entry);
            const std::size_t stride = (count + most - 1) / most;
            for (std::size_t i = turn % stride; i < count; i += stride) offer(entry[i]);
            entry = next;
        }
    });
}

template <int D>
std::span<FoundPoint> NeighbourGrid<D>::nearest(Vec<D> centre, std::span<FoundPoint> out, float radius,
                                                const Filter& accept) const {
    if (out.empty() || !is_query(centre, radius)) return {};
    std::size_t count = 0;
    float reach = std::min(radius, cell_size_ / 2);
    // The box grows ever faster, so that a lone far point costs few rounds.
    for (float growth = 2;; growth *= 1.5F) {
        count = 0;
        std::size_t visited = 0;
        visit_box(centre, reach, [&, limit = radius * radius](FoundPoint point) {
            ++visited;
            if (point.distance_squared > limit || (count == out.size() && out.front() < point)) return;
            if (!accept || accept(point.index)) offer_point(out, count, point);
        });
        const bool full = count == out.size();
        const float worst = full ? std::sqrt(out.front().distance_squared) : 0;
        if ((full && worst <= reach) || reach >= radius || visited == entries_.size()) break;
        reach = std::min(radius, full ? worst : reach * growth);
    }
    std::ranges::sort_heap(out.first(count));
    return out.first(count);
}

template class NeighbourGrid<2>;
template class NeighbourGrid<3>;

}  // namespace ploy::steering
