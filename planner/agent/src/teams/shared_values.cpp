#include "teams/shared_values.hpp"

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

void SharedValues::start(const Domain& domain, const TeamTerms& terms) {
    values.reserve(terms.facts.size());
    for (const SharedFact& shared : terms.facts) {
        const double initial = domain.get(domain.initial_state(), shared.fact);
        values.push_back({initial, 0, domain[shared.fact].source == model::FactSource::sense && initial != 0});
    }
}

void SharedValues::join(Team other) {
    if (std::exchange(team, other) == other) return;
    for (Value& value : values) value.revision = 0;
}

void SharedValues::fields(Archive& archive, const TeamTerms& terms) {
    struct Saved {
        FactId fact;
        Value value;
        void fields(Archive& archive) {
            archive("fact", fact);
            if (!fact.valid() || !archive.domain()[fact].shared) return;
            archive("revision", value.revision);
            archive("is_sensed", value.is_sensed);
            if (!archive.fact_value("agreed", fact, value.agreed)) value.revision = 0;
        }
    };
    auto number = static_cast<std::uint64_t>(team);
    archive("team", number);
    if (archive.reading()) team = Team{number};
    archive.list<Saved>(
        "values",
        [&](const auto& put) {
            for (std::size_t index = 0; index < values.size(); ++index)
                put(Saved{terms.facts[index].fact, values[index]});
        },
        [&](const Saved& saved) {
            if (archive.domain()[saved.fact].shared) values[terms.position_of(saved.fact)] = saved.value;
        });
}

}  // namespace ploy::detail
