#include "things/change_index.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace ploy::detail {
namespace {

/// Reading fewer than this is as quick as asking an index.
constexpr std::uint64_t fewest_indexed = 4;

bool is_gain(const ThingChange& change) {
    return change.kind != ThingChange::Kind::removed && change.kind != ThingChange::Kind::distances;
}

}  // namespace

void ChangeIndex::update(const ChangeLog& log) {
    // Another `Things` may have taken the place of the last.
    begin_ = end_ < log.begin() || end_ > log.end() ? log.begin() : end_;
    end_ = log.end();
    sorts_.clear();
    gains_.clear();
    if (end_ - begin_ < fewest_indexed) {
        begin_ = end_;
        return;
    }
    latest_.assign(std::bit_ceil(static_cast<std::size_t>(8 * (end_ - begin_))), 0);
    earlier_.clear();
    for (std::uint64_t number = begin_; number < end_; ++number) {
        const ThingChange& change = log[number];
        earlier_.push_back(
            std::exchange(latest_[bucket_of(change.thing)], static_cast<std::uint32_t>(number - begin_ + 1)));
        const auto is_alike = [&](const ThingChange& other) {
            return other.kind == change.kind && other.type == change.type && other.fact == change.fact;
        };
        if (std::ranges::none_of(sorts_, is_alike)) sorts_.push_back(change);
    }
    place_gains(log);
}

void ChangeIndex::place_gains(const ChangeLog& log) {
    const auto each_gain = [&](const auto& visit) {
        for (std::uint64_t number = begin_; number < end_; ++number) {
            if (is_gain(log[number])) visit(number, log[number].position);
        }
    };
    constexpr double far = std::numeric_limits<double>::infinity();
    Point low{far, far, far};
    Point high{-far, -far, -far};
    each_gain([&](std::uint64_t number, const Point& at) {
        gains_.push_back(number);
        for (std::size_t axis = 0; axis < at.size(); ++axis)
            std::tie(low[axis], high[axis]) = std::pair(std::min(low[axis], at[axis]), std::max(high[axis], at[axis]));
    });
    if (gains_.empty()) return;
    across_ = high[2] - low[2] > high[1] - low[1] ? 2 : 1;
    side_ = 2 * static_cast<std::size_t>(std::sqrt(static_cast<double>(gains_.size())));
    low_ = {low[0], low[across_]};
    const auto density = [&](std::size_t axis) { return static_cast<double>(side_) / (high[axis] - low[axis] + 1e-9); };
    cells_per_unit_ = {density(0), density(across_)};

    const auto cell_of = [&](const Point& at) { return cell_along(1, at[across_]) * side_ + cell_along(0, at[0]); };
    starts_.assign(side_ * side_ + 2, 0);
    each_gain([&](std::uint64_t /*number*/, const Point& at) { ++starts_[cell_of(at) + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    each_gain([&](std::uint64_t number, const Point& at) { gains_[starts_[cell_of(at) + 1]++] = number; });
}

}  // namespace ploy::detail
