#include "heuristics/samples.hpp"

#include <algorithm>

#include "heuristics/tie_breaker.hpp"

namespace ploy::detail {

std::vector<State> sample_states(const SearchData& search_data, const Task& task) {
    constexpr std::size_t count = 48;
    constexpr double widest_draw = 64;
    const DomainData& domain = search_data.domain();
    TieBreaker random;
    std::vector<State> samples(count, domain.initial);
    for (std::size_t i = 1; i < count; ++i) {
        for (const FactId fact : task.facts) {
            if (fact.index() >= domain.facts.size() || random.below(2) == 0) continue;
            const Interval range = domain.ranges[fact.index()];
            const BitField& field = domain.fields[fact.index()];
            const double low = std::max(range.low, field.read(domain.initial.words().data()) - widest_draw);
            const double span = std::min(range.high - low, 2 * widest_draw);
            const auto offset = static_cast<double>(random.below(static_cast<std::size_t>(span) + 1));
            field.write(samples[i].words().data(), low + offset);
        }
    }
    return samples;
}

}  // namespace ploy::detail
