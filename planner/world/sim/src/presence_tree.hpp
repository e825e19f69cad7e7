#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ploy/body/surroundings.hpp"

namespace ploy::sim::detail {

/// Boxes round runs of presences along a Z-curve, each marked with the tags and the team that it holds. So a search
/// passes over allies, and over whatever lacks its tag, however many they are. It is cheap to build in every tick, and
/// depends only on what it is built from.
class PresenceTree {
public:
    using Vec = body::Vec;
    using Presence = body::Presence;

    /// The state of a search for the nearest, which may go through several trees.
    struct Nearest {
        Vec centre;
        /// The square of the range, and then of the distance to `best`.
        float bound;
        /// Either may be invalid.
        body::Tag tag;
        body::Tag other_than_team;
        body::Surroundings::Accept accept;
        const Presence* best = nullptr;
    };

    /// Of those of `all` at the `places` whose handles are valid. `all` must last as long as it is asked.
    void build(std::span<const Presence> all, std::span<const std::uint32_t> places);

    void find(Nearest& search) const;
    /// With a `turn`, it visits only a sample of a heap.
    void each_within(Vec centre, float range, const std::uint32_t* turn, body::Surroundings::Visit visit) const;

private:
    static constexpr std::size_t leaf_size = 8;
    static constexpr std::size_t branches = 4;

    struct Entry {
        Vec position;
        std::uint32_t place;
        body::Tag team;
        /// A bit for each of its tags, which others may share.
        std::uint64_t marks;
    };
    struct Node {
        Vec low;
        Vec high;
        /// Invalid unless all that it holds are of one.
        body::Tag team;
        std::uint64_t marks;

        [[nodiscard]] float distance_squared(Vec point) const {
            const auto along = [&](int axis) {
                return std::min(std::max(point[axis], low[axis]), high[axis]) - point[axis];
            };
            return steering::length_squared(Vec(along(0), along(1), along(2)));
        }
    };
    struct Range;

    /// Sorts `entries_`, from `first` to `end`, along the curve.
    void sort(std::size_t first, std::size_t end, Vec low, Vec high);
    void sort_keys(std::span<std::uint64_t> keys);
    void add_nodes();
    [[nodiscard]] std::span<const Entry> entries_under(std::size_t level, std::size_t index) const;
    [[nodiscard]] std::span<const Node> children_of(std::size_t level, std::size_t index) const;
    void find_in_leaf(std::size_t index, std::uint64_t mark, Nearest& search) const;
    void find_under(std::size_t level, std::size_t index, std::uint64_t mark, Nearest& search) const;
    void visit_under(std::size_t level, std::size_t index, const Range& range) const;

    std::span<const Presence> all_;
    std::vector<Entry> entries_;
    /// Level by level, from the leaves.
    std::vector<Node> nodes_;
    std::array<std::size_t, 16> level_starts_{};
    std::size_t levels_ = 0;
    /// Hundreds within a box this wide are a heap.
    float heap_width_ = 0;

    std::vector<Entry> unsorted_;
    /// A place on the curve above an offset in `unsorted_`.
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> spare_keys_;
};

}  // namespace ploy::sim::detail
