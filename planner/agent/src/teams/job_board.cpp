#include "teams/job_board.hpp"

#include <algorithm>
#include <tuple>

#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {

namespace {

/// A job's weakest holder comes last.
auto place_of(const JobBoard::Holding& one) { return std::tuple(one.job, one.to_beat, one.cost, one.claimant); }

}  // namespace

void JobBoard::sort_holders(const JobKey& job) { std::ranges::sort(holders(job), {}, place_of); }

void JobBoard::sort() {
    std::ranges::sort(holdings_, {}, place_of);
    Hasher hasher;
    for (const Holding& one : holdings_) {
        hasher.word(static_cast<std::uint64_t>(one.job.team));
        hasher.word(static_cast<std::uint64_t>(one.job.thing));
        hasher.word(static_cast<std::uint64_t>(one.job.goal));
    }
    hash_ = hasher.value() | 1U;
}

void JobBoard::insert(const Holding& holding) {
    holdings_.insert(std::ranges::upper_bound(holdings_, place_of(holding), {}, place_of), holding);
}

void JobBoard::erase(const Holding& holding) { holdings_.erase(holdings_.begin() + (&holding - holdings_.data())); }

std::span<JobBoard::Holding> JobBoard::holders(const JobKey& job) {
    return std::ranges::equal_range(holdings_, job, {}, &Holding::job);
}

const JobBoard::Holding* JobBoard::weakest(const JobKey& job, std::size_t places) const {
    const auto holders = std::ranges::equal_range(holdings_, job, {}, &Holding::job);
    return holders.size() < places ? nullptr : &holders.back();
}

}  // namespace ploy::detail
