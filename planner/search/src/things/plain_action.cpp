#include "things/plain_action.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::detail {

std::optional<PlainAction> PlainAction::of(const SearchData& search_data, ActionId action,
                                           std::span<const Word> kept_bits) {
    const DomainData& domain = search_data.domain();
    const Operator& op = search_data[action];
    const auto is_agents = [&](FactId fact) { return domain.fields[fact.index()].word < domain.agent_words; };
    const auto reads_agent = [&](const Expression& expression) {
        return std::ranges::any_of(expression.reads(), is_agents);
    };
    const auto is_kept = [&](FactId fact) {
        return (kept_bits[domain.fields[fact.index()].word] & domain.fields[fact.index()].bits()) != 0;
    };
    if (reads_agent(*op.cost) || std::ranges::any_of(op.condition.guards, reads_agent)) return std::nullopt;
    if (!domain.actions[action.index()].thing_type.valid() && !(op.fixed_cost && op.condition.guards.empty()))
        return std::nullopt;
    PlainAction plain;
    for (const FactTest& test : op.condition.tests) {
        if (is_agents(test.fact)) plain.tests_.push_back(test);
    }
    for (const auto& [fact, code] : op.constants) {
        if (is_agents(fact) && is_kept(fact)) plain.mappings_.push_back({domain.fields[fact.index()], {}, {code}});
    }
    for (const ComputedEffect& update : op.updates) {
        if (!is_kept(update.fact)) continue;
        const bool is_plain = is_agents(update.fact)
                                  ? std::ranges::all_of(update.value->reads(), is_agents) && plain.add(domain, update)
                                  : !reads_agent(*update.value);
        if (!is_plain) return std::nullopt;
    }
    return plain;
}

bool PlainAction::add(const DomainData& domain, const ComputedEffect& update) {
    const Code code = update.value->program().code;
    const BitField& field = domain.fields[update.fact.index()];
    const Interval range = domain.ranges[update.fact.index()];
    if (const FactId read = sole_narrow_fact(code); read.valid() && update.risk == EffectRisk::none) {
        Mapping& mapping = mappings_.emplace_back(Mapping{field, domain.fields[read.index()]});
        // Where the value is out of range, the action's tests fail.
        for (Word from = 0; from <= mapping.from.mask; ++from) {
            const double value =
                static_cast<double>(from) < domain.value_count(read) ? evaluate_at(code, from) : range.low;
            mapping.codes.push_back(field.encode(value >= range.low && value <= range.high ? value : range.low));
        }
        return true;
    }
    const bool adds_constant = !field.real && code.size() == 3 && code[0].fact == update.fact && !code[0].lookup &&
                               code[1].kind == syntax::Kind::number &&
                               (code[2].kind == syntax::Kind::add || code[2].kind == syntax::Kind::subtract);
    if (!adds_constant || !(std::abs(code[1].value) <= range.high - range.low)) return false;
    const double step = code[2].kind == syntax::Kind::add ? code[1].value : -code[1].value;
    const Word least = field.encode(range.low - std::min(step, 0.0));
    sums_.push_back({field, static_cast<Word>(static_cast<std::int64_t>(step)), least,
                     field.encode(range.high - std::max(step, 0.0)) - least});
    return true;
}

}  // namespace ploy::detail
