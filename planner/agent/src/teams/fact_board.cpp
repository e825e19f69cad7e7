#include "teams/fact_board.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

using Member = FactBoard::Member;
using Members = std::span<const Member>;

std::pair<Team, TeamKey> group_of(const Member& member) { return {member.team, member.key}; }
FactId fact_of(const Member& member) { return member.agent->analysis().teams.facts[member.position].fact; }
const FactInfo& declaration_of(const Member& member) { return member.agent->domain()[fact_of(member)]; }
SharedValues::Value& record_of(const Member& member) { return member.agent->shared_values->values[member.position]; }

double own_value(const Member& member) {
    return member.agent->domain().get(member.agent->facts.state(), fact_of(member));
}

double held_to_range(const FactInfo& fact, double value) {
    const double most = fact.type == model::FactType::real ? std::numeric_limits<double>::max() : limits::largest_int;
    return std::clamp(std::clamp(value, -most, most), fact.min, fact.max);
}

void write_fact(AgentCore& agent, FactId fact, double value) {
    if (agent.domain().get(agent.facts.state(), fact) == value) return;
    if (agent.facts.set(agent.domain(), fact, value, agent.events)) agent.touch();
}

/// Of a team that has only newcomers: the first that the game has given a value.
double founding_value(Members members) {
    const auto given = std::ranges::find_if(members, [](const Member& member) {
        const Domain& domain = member.agent->domain();
        return own_value(member) != domain.get(domain.initial_state(), fact_of(member));
    });
    return own_value(given == members.end() ? members.front() : *given);
}

/// Changes to a number add up. Of others, the last member's stands.
double with_changes(Members members, double value) {
    // Kinds of agent may give it different ranges, and the team's is the widest.
    const auto held_to_any_range = [&](double wanted) {
        double nearest = held_to_range(declaration_of(members.front()), wanted);
        for (const Member& member : members) {
            const double held = held_to_range(declaration_of(member), wanted);
            if (std::abs(held - wanted) < std::abs(nearest - wanted)) nearest = held;
        }
        return nearest;
    };
    for (const Member& member : members) {
        const SharedValues::Value& record = record_of(member);
        const double own = own_value(member);
        if (record.revision == 0 || own == record.agreed) continue;
        const FactInfo& fact = declaration_of(member);
        const bool adds = is_number(fact.type) && value != record.agreed;
        value = adds ? held_to_any_range(decimal::add(value, decimal::subtract(own, record.agreed))) : own;
    }
    return value;
}

void settle_group(Members members) {
    // Of the newest records, one that a narrow range has not cut short.
    const SharedValues::Value last = record_of(*std::ranges::max_element(members, {}, [](const Member& member) {
        const FactInfo& fact = declaration_of(member);
        const SharedValues::Value& record = record_of(member);
        return std::tuple(record.revision, record.agreed != fact.min && record.agreed != fact.max, fact.max - fact.min);
    }));
    const auto senses = [](const Member& member) { return record_of(member).is_sensed && !member.agent->stopping(); };
    double value = 0;
    if (declaration_of(members.front()).source == model::FactSource::sense) {
        value = std::ranges::any_of(members, senses) ? 1 : 0;
    } else {
        value = last.revision == 0 ? founding_value(members) : with_changes(members, last.agreed);
    }
    const std::uint64_t revision = last.revision + (last.revision == 0 || value != last.agreed ? 1 : 0);
    for (const Member& member : members) {
        SharedValues::Value& record = record_of(member);
        if (record.revision == revision && record.agreed == value && own_value(member) == value) continue;
        record.agreed = held_to_range(declaration_of(member), value);
        record.revision = revision;
        write_fact(*member.agent, fact_of(member), record.agreed);
    }
}

}  // namespace

void FactBoard::add(AgentCore& agent) {
    agent.shared_values->join(agent.team);
    if (agent.team == Team::none) return;
    const std::vector<SharedFact>& facts = agent.analysis().teams.facts;
    for (std::uint32_t position = 0; position < facts.size(); ++position)
        members_.push_back({agent.team, facts[position].key, agent.claimant, position, &agent});
}

void FactBoard::sort() {
    std::ranges::sort(members_, {}, [](const Member& one) { return std::tuple(one.team, one.key, one.claimant); });
}

void FactBoard::settle() const {
    for (auto first = members_.begin(); first != members_.end();) {
        const auto end =
            std::find_if(first, members_.end(), [&](const Member& one) { return group_of(one) != group_of(*first); });
        settle_group({first, end});
        first = end;
    }
}

void FactBoard::settle(Team team, TeamKey key) const {
    const auto group = std::ranges::equal_range(members_, std::pair(team, key), {}, group_of);
    if (!group.empty()) settle_group(group);
}

void share_effects(AgentCore& agent, ActionId action) {
    if (!agent.frame->shared_facts) return;
    const TeamTerms& terms = agent.analysis().teams;
    for (const EffectInfo& effect : agent.domain()[action].effects) {
        if (agent.domain()[effect.fact].shared)
            agent.frame->shared_facts->settle(agent.shared_values->team,
                                              terms.facts[terms.position_of(effect.fact)].key);
    }
}

bool is_forestalled(const AgentParts& agent, ActionId action) {
    const Domain& domain = agent.domain();
    return std::ranges::any_of(domain[action].effects, [&](const EffectInfo& effect) {
        const auto has_lapsed = [&](const Expression& condition) {
            return std::ranges::binary_search(condition.reads(), effect.fact) && !condition.holds(agent.facts.state());
        };
        return domain[effect.fact].shared && !is_prediction(domain, effect) &&
               std::ranges::any_of(domain[action].preconditions, has_lapsed);
    });
}

bool note_sensed(AgentParts& agent, FactId fact, double value) {
    if (agent.domain()[fact].source != model::FactSource::sense || (value != 0 && value != 1)) return false;
    SharedValues::Value& record = agent.shared_values->values[agent.analysis().teams.position_of(fact)];
    record.is_sensed = value == 1;
    return record.revision > 0;
}

void sense_alone(AgentCore& agent) {
    const std::vector<SharedFact>& facts = agent.analysis().teams.facts;
    for (std::size_t position = 0; position < facts.size(); ++position) {
        if (agent.domain()[facts[position].fact].source == model::FactSource::sense)
            write_fact(agent, facts[position].fact, agent.shared_values->values[position].is_sensed ? 1 : 0);
    }
}

}  // namespace ploy::detail
