#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "ploy/core/detail/prefetch.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

class FreeThings;

/// For a table's index: handles mostly differ in a few bits, low or high.
[[nodiscard]] inline std::size_t spread_thing(Thing thing) {
    const auto bits = static_cast<std::uint64_t>(thing);
    return static_cast<std::size_t>((bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U >> 32U);
}

/// The claims of many agents, by thing. Adding or finding one takes the same time however many there are.
/// A span lasts until the next change.
class ClaimTable {
public:
    explicit ClaimTable(std::pmr::memory_resource* memory) : buckets_(memory), claims_(memory) {}

    /// It keeps its memory.
    void clear();
    /// Those on one thing are in the order in which their agents will get there.
    void add(const ThingClaim& claim);
    /// Takes out one of the claimant's on the thing, if it has any.
    void remove(Thing thing, Claimant claimant);

    /// If not null, those that were free as the searches began.
    const FreeThings* free_things = nullptr;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Starts fetching what `on` or `add` will read.
    void expect(Thing thing) const {
        if (!buckets_.empty()) prefetch(&buckets_[spread_thing(thing) & (buckets_.size() - 1)]);
    }
    [[nodiscard]] std::span<const ThingClaim> on(Thing thing) const {
        if (empty()) return {};
        const Bucket& bucket = buckets_[place_of(thing)];
        return {claims_.data() + bucket.first, bucket.count};
    }

private:
    struct Bucket {
        Thing thing = Thing::none;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// The thing's bucket, or the empty one that it would get.
    [[nodiscard]] std::size_t place_of(Thing thing) const {
        std::size_t place = spread_thing(thing) & (buckets_.size() - 1);
        while (buckets_[place].thing != thing && buckets_[place].thing != Thing::none)
            place = (place + 1) & (buckets_.size() - 1);
        return place;
    }
    void grow();

    std::pmr::vector<Bucket> buckets_;
    /// Each thing's lie together, with room up to the next power of two.
    std::pmr::vector<ThingClaim> claims_;
    std::size_t things_ = 0;
    std::size_t size_ = 0;
};

}  // namespace ploy::detail
