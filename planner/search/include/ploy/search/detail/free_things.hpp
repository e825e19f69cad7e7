#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "ploy/search/detail/claim_table.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {

/// Of the things that `nearest` targets choose among, those that no one has claimed, in tight boxes. Where a crowd has
/// claimed all that is near, it finds the next without going through those. It is made anew in each tick that needs it.
class FreeThings {
public:
    struct Found {
        const ThingEntry* entry = nullptr;
        double distance_squared = 0;
    };

    explicit FreeThings(std::pmr::memory_resource* memory) : roots_(memory), nodes_(memory), entries_(memory) {}

    void clear() { roots_.clear(); }
    /// Takes in the types for which that is worth it, with so many agents about to search.
    void build(const ThingsData& things, const ClaimTable& claims, std::size_t searchers);
    [[nodiscard]] bool empty() const { return roots_.empty(); }
    /// Whether it has that type, as the things are now.
    [[nodiscard]] bool has(const ThingsData& things, Id<ThingTypeTag> type) const;

    // Each is for a type that it has, and of things that are as near gives the one that was added first.
    /// Fills `room` with as many of the nearest as fit, nearest first. Some may have been claimed since `build`.
    [[nodiscard]] std::span<Found> nearest(Id<ThingTypeTag> type, const Point& origin, std::span<Found> room) const;
    /// The nearest that is still free, or `Thing::none`. It forgets those that it finds are not.
    [[nodiscard]] Thing nearest_still_free(Id<ThingTypeTag> type, const Point& origin, const ClaimTable& claims);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Node {
        /// Inside out if it holds nothing.
        Point low;
        Point high;
        std::uint32_t parent = none;
        /// Its other child follows it. A leaf has `none`, and entries.
        std::uint32_t high_child = none;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    struct Entry : ThingEntry {
        std::uint32_t leaf = 0;
    };
    struct Root {
        std::uint32_t node = none;
        std::uint64_t moves = 0;
    };
    struct Search;

    void add(const ThingTree::Node& source, std::uint32_t parent, const ClaimTable& claims);
    void fit(std::uint32_t index);
    void search_under(std::uint32_t index, Search& search) const;

    /// By type.
    std::pmr::vector<Root> roots_;
    std::pmr::vector<Node> nodes_;
    std::pmr::vector<Entry> entries_;
    const ThingsData* things_ = nullptr;
    std::uint64_t changes_ = 0;
};

}  // namespace ploy::detail
