#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "ploy/search/detail/claim_table.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {

/// The latest changes to things by thing, by sort and by place, so that each of thousands of agents need not read
/// them all. It only spares work: agents come to the same results without it.
class ChangeIndex {
public:
    explicit ChangeIndex(std::pmr::memory_resource* memory)
        : latest_(memory), earlier_(memory), sorts_(memory), gains_(memory), starts_(memory) {}

    /// Takes in those since the last call, in place of the ones before.
    void update(const ChangeLog& log);
    /// By their numbers in the log.
    [[nodiscard]] std::uint64_t begin() const { return begin_; }
    [[nodiscard]] std::uint64_t end() const { return end_; }

    /// Whether `test` passes the number of any change. It is asked of all that are to the thing, and a few more.
    template <class Test>
    [[nodiscard]] bool any_to(Thing thing, const Test& test) const {
        for (std::uint32_t link = latest_[bucket_of(thing)]; link != 0; link = earlier_[link - 1]) {
            if (test(begin_ + link - 1)) return true;
        }
        return false;
    }
    /// One change for each combination of kind, type and fact.
    [[nodiscard]] std::span<const ThingChange> sorts() const { return sorts_; }
    /// Whether `test` passes the number of any change but a removal. It is asked of all within `reach`, and a few more.
    template <class Test>
    [[nodiscard]] bool any_gain_near(const Point& centre, double reach, const Test& test) const {
        if (gains_.empty()) return false;
        const std::size_t first = cell_along(0, centre[0] - reach);
        const std::size_t last = cell_along(0, centre[0] + reach);
        const std::size_t last_row = cell_along(1, centre[across_] + reach);
        for (std::size_t row = cell_along(1, centre[across_] - reach); row <= last_row; ++row) {
            for (std::size_t at = starts_[row * side_ + first]; at < starts_[row * side_ + last + 1]; ++at) {
                if (test(gains_[at])) return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] std::size_t bucket_of(Thing thing) const { return spread_thing(thing) & (latest_.size() - 1); }
    [[nodiscard]] std::size_t cell_along(std::size_t axis, double coordinate) const {
        const double cell = (coordinate - low_[axis]) * cells_per_unit_[axis];
        return cell > 0 ? static_cast<std::size_t>(std::min(cell, static_cast<double>(side_ - 1))) : 0;
    }
    void place_gains(const ChangeLog& log);

    std::uint64_t begin_ = 0;
    std::uint64_t end_ = 0;
    /// Chains by thing. A link counts from 1 at `begin_`, and 0 ends a chain.
    std::pmr::vector<std::uint32_t> latest_;
    std::pmr::vector<std::uint32_t> earlier_;
    std::pmr::vector<ThingChange> sorts_;
    /// A square grid over x and the wider of the other two axes.
    std::pmr::vector<std::uint64_t> gains_;
    std::pmr::vector<std::uint32_t> starts_;
    std::size_t across_ = 1;
    std::size_t side_ = 1;
    std::array<double, 2> low_{};
    std::array<double, 2> cells_per_unit_{};
};

/// The changes that are news to one agent. `index` may be null.
class UnseenChanges {
public:
    /// Those from `own_begin` to `own_end` are left out.
    UnseenChanges(const ChangeLog& log, const ChangeIndex* index, std::uint64_t begin, std::uint64_t own_begin,
                  std::uint64_t own_end)
        : log_(log),
          index_(index && index->begin() <= begin && begin < index->end() ? index : nullptr),
          begin_(begin),
          unindexed_(index_ ? index_->end() : begin),
          own_begin_(own_begin),
          own_end_(own_end) {}

    // Each is true if any change passes the test.
    template <class Test>
    [[nodiscard]] bool any_to(Thing thing, const Test& test) const {
        const auto fits = [&](const ThingChange& change) { return change.thing == thing && test(change); };
        const auto passes = [&](std::uint64_t number) { return is_news(number) && fits(log_[number]); };
        return thing != Thing::none && ((index_ && index_->any_to(thing, passes)) || any_from(unindexed_, fits));
    }
    /// `is_of_sort` goes only by a change's kind, type and fact.
    template <class Sort, class Test>
    [[nodiscard]] bool any(const Sort& is_of_sort, const Test& test) const {
        return any_from(index_ && std::ranges::any_of(index_->sorts(), is_of_sort) ? begin_ : unindexed_,
                        [&](const ThingChange& change) { return is_of_sort(change) && test(change); });
    }
    /// The test must fail for removals, and beyond `reach`.
    template <class Test>
    [[nodiscard]] bool any_gain_near(const Point& centre, double reach, const Test& test) const {
        const auto passes = [&](std::uint64_t number) { return is_news(number) && test(log_[number]); };
        return (index_ && index_->any_gain_near(centre, reach, passes)) || any_from(unindexed_, test);
    }

private:
    [[nodiscard]] bool is_news(std::uint64_t number) const {
        return number >= begin_ && (number < own_begin_ || number >= own_end_);
    }
    template <class Test>
    [[nodiscard]] bool any_from(std::uint64_t number, const Test& test) const {
        for (; number < log_.end(); ++number) {
            if (is_news(number) && test(log_[number])) return true;
        }
        return false;
    }

    const ChangeLog& log_;
    const ChangeIndex* index_;
    std::uint64_t begin_;
    std::uint64_t unindexed_;
    std::uint64_t own_begin_;
    std::uint64_t own_end_;
};

}  // namespace ploy::detail
