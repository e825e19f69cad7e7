#include "teams/fact_board.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

using Sharer = FactBoard::Sharer;
using Sharers = std::span<const Sharer>;

std::pair<Team, TeamKey> group_of(const Sharer& member) { return {member.team, member.key}; }
FactId fact_of(const Sharer& member) { return member.agent->analysis().teams.facts[member.position].fact; }
const FactInfo& declaration_of(const Sharer& member) { return member.agent->domain()[fact_of(member)]; }
SharedValues::Value& record_of(const Sharer& member) { return member.agent->shared_values->values[member.position]; }

double own_value(const Sharer& member) {
    return member.agent->domain().get(member.agent->facts.state(), fact_of(member));
}

double held_to_range(const FactInfo& fact, double value) {
    const double most = fact.type == model::FactType::real ? std::numeric_limits<double>::max() : limits::largest_int;
    return std::clamp(std::clamp(value, -most, most), fact.min, fact.max);
}

bool is_at_work_on(const AgentCore& agent, FactId fact) {
    return is_number(agent.domain()[fact].type) && agent.channel.action().valid() && !agent.channel.committed() &&
           std::ranges::count(agent.domain()[agent.channel.action()].effects, fact, &EffectInfo::fact) > 0;
}

void write_fact(AgentCore& agent, FactId fact, double value) {
    if (agent.domain().get(agent.facts.state(), fact) == value) return;
    // Or else all who are gathering a stock would drop that, to go after the first piece that one of them brings.
    const bool can_wait = is_at_work_on(agent, fact);
    GoalSelection& goals = agent.planner.goals();
    if (can_wait) goals.note_facts(agent.situation().relevance(), agent.facts.state());
    if (agent.facts.set(agent.domain(), fact, value, agent.events)) agent.touch();
    if (can_wait) goals.note_facts(agent.situation().relevance(), agent.facts.state(), Urgency::after_step);
}

/// Of a team that has only newcomers: the first that the game has given a value.
double founding_value(Sharers members) {
    const auto given = std::ranges::find_if(members, [](const Sharer& member) {
        const Domain& domain = member.agent->domain();
        return own_value(member) != domain.get(domain.initial_state(), fact_of(member));
    });
    return own_value(given == members.end() ? members.front() : *given);
}

/// Changes to a number add up. Of others, the last member's stands.
double with_changes(Sharers members, double value) {
    // Kinds of agent may give it different ranges, and the team's is the widest.
    const auto held_to_any_range = [&](double wanted) {
        double nearest = held_to_range(declaration_of(members.front()), wanted);
        for (const Sharer& member : members) {
            const double held = held_to_range(declaration_of(member), wanted);
            if (std::abs(held - wanted) < std::abs(nearest - wanted)) nearest = held;
        }
        return nearest;
    };
    for (const Sharer& member : members) {
        const SharedValues::Value& record = record_of(member);
        const double own = own_value(member);
        if (record.revision == 0 || own == record.agreed) continue;
        const FactInfo& fact = declaration_of(member);
        const bool adds = is_number(fact.type) && value != record.agreed;
        value = adds ? held_to_any_range(decimal::add(value, decimal::subtract(own, record.agreed))) : own;
    }
    return value;
}

void settle_group(Sharers members) {
    // Of the newest records, one that a narrow range has not cut short.
    const SharedValues::Value last = record_of(*std::ranges::max_element(members, {}, [](const Sharer& member) {
        const FactInfo& fact = declaration_of(member);
        const SharedValues::Value& record = record_of(member);
        return std::tuple(record.revision, record.agreed != fact.min && record.agreed != fact.max, fact.max - fact.min);
    }));
    const auto senses = [](const Sharer& member) { return record_of(member).is_sensed && !member.agent->stopping(); };
    double value = 0;
    if (declaration_of(members.front()).source == model::FactSource::sense) {
        value = std::ranges::any_of(members, senses) ? 1 : 0;
    } else {
        value = last.revision == 0 ? founding_value(members) : with_changes(members, last.agreed);
    }
    const std::uint64_t revision = last.revision + (last.revision == 0 || value != last.agreed ? 1 : 0);
    for (const Sharer& member : members) {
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
        members_.push_back({agent.team, facts[position].key, agent.targets->claimant, position, &agent});
}

void FactBoard::sort() {
    std::ranges::sort(members_, {}, [](const Sharer& one) { return std::tuple(one.team, one.key, one.claimant); });
    for (std::uint32_t index = 0, first = 0; index < members_.size(); ++index) {
        if (group_of(members_[index]) != group_of(members_[first])) first = index;
        auto& [lowest, highest] = members_[first].keepers;
        const FactInfo& fact = declaration_of(members_[index]);
        if (index == first || fact.min < declaration_of(members_[lowest]).min) lowest = index;
        if (index == first || fact.max > declaration_of(members_[highest]).max) highest = index;
    }
}

void FactBoard::settle() const {
    for (auto first = members_.begin(); first != members_.end();) {
        const auto end =
            std::find_if(first, members_.end(), [&](const Sharer& one) { return group_of(one) != group_of(*first); });
        settle_group({first, end});
        first = end;
    }
}

void FactBoard::exchange(const AgentCore& agent) const {
    for (const SharedFact& shared : agent.analysis().teams.facts) {
        // No effect writes one of those.
        if (agent.domain()[shared.fact].source == model::FactSource::sense) continue;
        const auto group =
            std::ranges::equal_range(members_, std::pair(agent.shared_values->team, shared.key), {}, group_of);
        const auto own = std::ranges::lower_bound(group, agent.targets->claimant, {}, &Sharer::claimant);
        if (own == group.end() || own->agent != &agent) continue;
        std::array few{members_[group.front().keepers[0]], members_[group.front().keepers[1]], *own};
        std::ranges::sort(few, {}, &Sharer::claimant);
        settle_group({few.begin(), std::ranges::unique(few, {}, &Sharer::agent).begin()});
    }
}

void share_effects(AgentCore& agent) {
    if (agent.frame->shared_facts) agent.frame->shared_facts->exchange(agent);
}

bool is_forestalled(const AgentParts& agent, ActionId action) {
    const Domain& domain = agent.domain();
    return std::ranges::any_of(domain[action].effects, [&](const EffectInfo& effect) {
        const FactInfo& fact = domain[effect.fact];
        if (!fact.shared || is_prediction(domain, effect)) return false;
        const auto has_lapsed = [&](const Expression& condition) {
            return std::ranges::binary_search(condition.reads(), effect.fact) && !condition.holds(agent.facts.state());
        };
        const std::optional<double> value = effect_value(domain, effect, agent.facts.state());
        return !value || *value < fact.min || *value > fact.max ||
               std::ranges::any_of(domain[action].preconditions, has_lapsed);
    });
}

double own_reading(const AgentParts& agent, FactId fact) {
    return agent.shared_values->values[agent.analysis().teams.position_of(fact)].is_sensed ? 1 : 0;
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
