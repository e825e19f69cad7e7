#include "ploy/search/detail/claim_table.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace ploy {

std::span<const ThingClaim> Surroundings::claims_on(Thing thing) const {
    if (claim_table) return claim_table->on(thing);
    return std::ranges::equal_range(claims, thing, {}, &ThingClaim::thing);
}

namespace detail {

void ClaimTable::clear() {
    if (things_ > 0) std::ranges::fill(buckets_, Bucket());
    claims_.clear();
    things_ = size_ = 0;
}

void ClaimTable::grow() {
    const std::pmr::vector<Bucket> old(buckets_, buckets_.get_allocator());
    buckets_.assign(std::max<std::size_t>(2 * old.size(), 64), {});
    for (const Bucket& bucket : old) {
        if (bucket.thing != Thing::none) buckets_[place_of(bucket.thing)] = bucket;
    }
}

void ClaimTable::add(const ThingClaim& claim) {
    if (claim.thing == Thing::none) return;
    if (2 * things_ >= buckets_.size()) grow();
    Bucket& bucket = buckets_[place_of(claim.thing)];
    ++size_;
    if (bucket.thing == Thing::none) {
        ++things_;
        bucket = {claim.thing, static_cast<std::uint32_t>(claims_.size()), 1};
        return claims_.push_back(claim);
    }
    if (std::has_single_bit(bucket.count)) {
        const std::size_t moved = claims_.size();
        claims_.resize(moved + 2 * std::size_t{bucket.count});
        std::copy_n(claims_.data() + bucket.first, bucket.count, claims_.data() + moved);
        bucket.first = static_cast<std::uint32_t>(moved);
    }
    const auto order = [](const ThingClaim& one) {
        return std::tie(one.from, one.claimant, one.kind, one.fact, one.amount);
    };
    ThingClaim* const first = claims_.data() + bucket.first;
    ThingClaim* const end = first + bucket.count++;
    ThingClaim* const place = std::ranges::upper_bound(first, end, order(claim), {}, order);
    std::copy_backward(place, end, end + 1);
    *place = claim;
}

void ClaimTable::remove(Thing thing, Claimant claimant) {
    if (empty()) return;
    Bucket& bucket = buckets_[place_of(thing)];
    const std::span<ThingClaim> claims(claims_.data() + bucket.first, bucket.count);
    const auto own = std::ranges::find(claims, claimant, &ThingClaim::claimant);
    if (own == claims.end()) return;
    std::copy(own + 1, claims.end(), own);
    --bucket.count;
    --size_;
}

}  // namespace detail
}  // namespace ploy
