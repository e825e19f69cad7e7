#include "teams/job_board.hpp"

#include <algorithm>
#include <tuple>

#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {

void JobBoard::sort() {
    std::ranges::sort(holdings_, {}, [](const Holding& one) { return std::tie(one.job, one.claimant); });
    Hasher hasher;
    for (const Holding& one : holdings_) {
        hasher.word(static_cast<std::uint64_t>(one.job.team));
        hasher.word(static_cast<std::uint64_t>(one.job.thing));
        hasher.word(static_cast<std::uint64_t>(one.job.goal));
    }
    hash_ = hasher.value() | 1U;
}

void JobBoard::insert(const Holding& holding) {
    holdings_.insert(std::ranges::upper_bound(holdings_, holding.job, {}, &Holding::job), holding);
}

void JobBoard::erase(const Holding& holding) { holdings_.erase(holdings_.begin() + (&holding - holdings_.data())); }

std::span<JobBoard::Holding> JobBoard::holders(const JobKey& job) {
    return std::ranges::equal_range(holdings_, job, {}, &Holding::job);
}

const JobBoard::Holding* JobBoard::weakest(const JobKey& job, std::size_t places) const {
    const auto holders = std::ranges::equal_range(holdings_, job, {}, &Holding::job);
    if (holders.size() < places) return nullptr;
    return &*std::ranges::max_element(holders, {},
                                      [](const Holding& one) { return std::tie(one.to_beat, one.cost, one.claimant); });
}

}  // namespace ploy::detail
