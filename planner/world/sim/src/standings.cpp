#include "ploy/sim/tournament.hpp"

#include <algorithm>
#include <cmath>

#include "standings_fields.hpp"

namespace ploy::sim {
namespace {

Result<std::vector<SeedRange>> joined_seeds(std::vector<SeedRange> all, const std::vector<SeedRange>& more) {
    all.insert(all.end(), more.begin(), more.end());
    std::ranges::sort(all);
    std::vector<SeedRange> joined;
    for (const SeedRange range : all) {
        if (joined.empty() || range.first > joined.back().last + 1) {
            joined.push_back(range);
        } else if (range.first > joined.back().last) {
            joined.back().last = range.last;
        } else {
            return Error("seed " + std::to_string(range.first) +
                         " would count twice; merge only ranges that do not overlap");
        }
    }
    return joined;
}

void add_standing(Standing& sum, const Standing& more) {
    for (const auto& [key, total] : detail::standing_totals) sum.*total += more.*total;
    for (const auto& [key, counts] : detail::standing_counts) {
        for (const auto& [name, count] : more.*counts) (sum.*counts)[name] += count;
    }
    sum.longest_without_plan_ticks = std::max(sum.longest_without_plan_ticks, more.longest_without_plan_ticks);
}

void add_flagged(Flagged& sum, const Flagged& more) {
    sum.fights += more.fights;
    sum.seeds.insert(sum.seeds.end(), more.seeds.begin(), more.seeds.end());
    std::ranges::sort(sum.seeds);
    sum.seeds.resize(std::min(sum.seeds.size(), Flagged::most_seeds));
}

}  // namespace

Interval wilson_interval(std::uint64_t successes, std::uint64_t trials) {
    if (trials == 0) return {};
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(trials);
    const auto k = static_cast<double>(successes);
    const double centre = (k + z * z / 2) / (n + z * z);
    const double half = z * std::sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
    return {successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

double Standing::win_rate() const { return fights == 0 ? 0 : static_cast<double>(wins) / static_cast<double>(fights); }

std::uint64_t Standings::fights() const {
    std::uint64_t count = 0;
    for (const SeedRange range : seeds) count += range.size();
    return count;
}

double Standings::seconds(std::uint64_t tick_count, std::uint64_t count) const {
    return count == 0 ? 0 : static_cast<double>(tick_count) / static_cast<double>(count) / tick_rate;
}

Result<> Standings::merge(const Standings& other) {
    if (other.fingerprint != fingerprint ||
        !std::ranges::equal(builds, other.builds, {}, &Standing::name, &Standing::name)) {
        return Error("these results are of another tournament; play every range with the same file, scene and builds");
    }
    auto joined = joined_seeds(seeds, other.seeds);
    if (!joined) return joined.error();
    if (other.seeds.empty()) return {};

    shortest_ticks = seeds.empty() ? other.shortest_ticks : std::min(shortest_ticks, other.shortest_ticks);
    longest_ticks = std::max(longest_ticks, other.longest_ticks);
    seeds = *std::move(joined);
    decisive += other.decisive;
    ticks += other.ticks;
    for (std::size_t i = 0; i < builds.size(); ++i) add_standing(builds[i], other.builds[i]);
    for (std::size_t i = 0; i < flagged.size(); ++i) add_flagged(flagged[i], other.flagged[i]);
    return {};
}

}  // namespace ploy::sim
