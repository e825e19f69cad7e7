#include "teams/team_terms.hpp"

#include <algorithm>

#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {
namespace {

void add_name(Hasher& hasher, std::string_view name) {
    hasher.word(name.size());
    for (const char letter : name) hasher.word(static_cast<unsigned char>(letter));
}

/// Its numbers mean the same only with the same type and values.
TeamKey key_of(const FactInfo& fact) {
    Hasher hasher;
    add_name(hasher, fact.name);
    hasher.word(static_cast<std::uint64_t>(fact.type));
    hasher.word(fact.source == model::FactSource::sense);
    for (const std::string& value : fact.values) add_name(hasher, value);
    return TeamKey{hasher.value()};
}

}  // namespace

TeamTerms::TeamTerms(const Domain& domain) {
    for (std::size_t index = 0; index < domain.facts().size(); ++index) {
        const FactInfo& fact = domain.facts()[index];
        if (fact.shared) facts.push_back({domain.id_of(FactId(index)), key_of(fact)});
    }
    for (std::size_t index = 0; index < domain.goals().size(); ++index) {
        const GoalInfo& goal = domain.goals()[index];
        if (!goal.max_agents) continue;
        places.resize(domain.goals().size());
        jobs.resize(places.size());
        Hasher hasher;
        add_name(hasher, goal.name);
        places[index] = static_cast<std::size_t>(*goal.max_agents);
        jobs[index] = TeamKey{hasher.value()};
    }
}

std::size_t TeamTerms::position_of(FactId fact) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(facts, fact, {}, &SharedFact::fact) - facts.begin());
}

}  // namespace ploy::detail
