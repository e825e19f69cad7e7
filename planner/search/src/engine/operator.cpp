#include "engine/operator.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::detail {
namespace {

using syntax::Kind;

/// The fact's encoded values for which the expression is within `bounds`. Nothing if it is undefined for any, since the
/// search must then evaluate it to report the fault.
std::optional<ValueSet> codes_within(const DomainData& domain, Code code, FactId fact, Interval bounds) {
    ValueSet allowed;
    const auto count = static_cast<Word>(domain.value_count(fact));
    for (Word at = 0; at < count; ++at) {
        const double value = evaluate_at(code, at);
        if (std::isnan(value)) return std::nullopt;
        allowed[at] = value >= bounds.low && value <= bounds.high;
    }
    return allowed;
}

std::optional<ValueSet> codes_where_true(const DomainData& domain, Code code, FactId fact) {
    const bool is_plain_equality = code.size() == 3 && code[2].kind == Kind::equal && code[1].kind == Kind::number &&
                                   !code[0].lookup && code[1].value == std::floor(code[1].value);
    if (!is_plain_equality) return codes_within(domain, code, fact, {1, 1});
    const Interval range = domain.ranges[fact.index()];
    if (code[1].value < range.low || code[1].value > range.high) return ValueSet();
    return ValueSet().set(code[0].field.encode(code[1].value));
}

bool is_open_counter(const FactInfo& fact, FactId id, Code code) {
    constexpr double largest_step = 1 << 20;
    const bool adds_constant = code.size() == 3 && code[0].fact == id && code[1].kind == Kind::number &&
                               (code[2].kind == Kind::add || code[2].kind == Kind::subtract);
    if (!adds_constant || !(std::abs(code[1].value) <= largest_step)) return false;
    const bool rises = (code[2].kind == Kind::add) == (code[1].value >= 0);
    return std::isinf(rises ? fact.max : fact.min);
}

void lower_effect(const DomainData& domain, const EffectInfo& effect, Operator& op) {
    const Code code = effect.value.program().code;
    const Interval range = domain.ranges[effect.fact.index()];
    const Interval values = bound(code, domain.ranges);
    const bool safe = !values.risky && values.low >= range.low && values.high <= range.high;
    if (safe && values.low == values.high) {
        op.constants.push_back({effect.fact, domain.fields[effect.fact.index()].encode(values.low)});
        return;
    }
    ComputedEffect update{effect.fact, &effect.value, safe ? EffectRisk::none : EffectRisk::may_fail};
    if (!safe) {
        const FactId read = sole_narrow_fact(code);
        if (const auto allowed = read.valid() ? codes_within(domain, code, read, range) : std::nullopt) {
            op.condition.add(domain, read, *allowed);
            update.risk = EffectRisk::none;
        } else if (is_open_counter(domain.facts[effect.fact.index()], effect.fact, code)) {
            update.risk = EffectRisk::overflow_only;
        }
    }
    if (!domain.fields[effect.fact.index()].narrow()) {
        const Interval change = change_of(code, effect.fact, domain.ranges);
        update.moves = {!(change.high <= 0), !(change.low >= 0)};
        // A constant step can fail only at the end of the range that it goes towards.
        if (change.low == change.high && code.size() == 3) update.safer = update.moves.reversed();
    }
    op.updates.push_back(update);
}

Operator lower_action(const DomainData& domain, const ActionInfo& action) {
    Operator op{.cost = &action.cost};
    op.condition.tests.reserve(action.preconditions.size());
    op.constants.reserve(action.effects.size());
    op.condition.add(domain, action.enabled);
    for (const Expression& condition : action.preconditions) op.condition.add(domain, condition);
    for (const EffectInfo& effect : action.effects) lower_effect(domain, effect, op);
    if (action.cost.reads().empty() && action.cost.evaluate({}) >= 0) op.fixed_cost = action.cost.evaluate({});
    return op;
}

}  // namespace

void Condition::add(const DomainData& domain, FactId fact, const ValueSet& allowed) {
    const auto known = std::ranges::find(tests, fact, &FactTest::fact);
    if (known != tests.end()) {
        never = (known->allowed &= allowed).none() || never;
    } else if (allowed != first_values(static_cast<std::size_t>(domain.value_count(fact)))) {
        tests.push_back({fact, domain.fields[fact.index()], allowed});
        never = allowed.none() || never;
    }
}

void Condition::add(const DomainData& domain, const Expression& expression) {
    const Program& program = expression.program();
    // In postfix the operands of a top-level `and` lie side by side, so conjuncts can be taken off the end in turn.
    for (Code rest = program.code; !rest.empty();) {
        if (rest.back().kind == Kind::logical_and) {
            rest = rest.first(rest.size() - 1);
            continue;
        }
        const Code conjunct = last_operand(rest);
        rest = rest.first(rest.size() - conjunct.size());
        const FactId fact = sole_narrow_fact(conjunct);
        if (const auto allowed = fact.valid() ? codes_where_true(domain, conjunct, fact) : std::nullopt) {
            add(domain, fact, *allowed);
        } else if (conjunct.size() == 1 && conjunct.front().kind == Kind::number &&
                   !std::isnan(conjunct.front().value)) {
            never = conjunct.front().value == 0 || never;
        } else if (conjunct.size() == program.code.size()) {
            guards.push_back(expression);
        } else {
            guards.push_back(finish({.code = {conjunct.begin(), conjunct.end()}, .lookups = program.lookups}));
        }
    }
}

const FactTest* Condition::test_of(FactId fact) const {
    const auto found = std::ranges::find(tests, fact, &FactTest::fact);
    return found == tests.end() ? nullptr : &*found;
}

bool Condition::passes_tests(const Word* state) const {
    for (const FactTest& test : tests) {
        if (!test.passes(state)) return false;
    }
    return !never;
}

bool Condition::holds(StateView state) const {
    return passes_tests(state.data()) && (guards.empty() || all_hold(guards, state));
}

bool is_number(const DomainData& domain, FactId fact) {
    if (fact.index() >= domain.facts.size()) return false;
    const model::FactType type = domain.facts[fact.index()].type;
    return type == model::FactType::integer || type == model::FactType::real;
}

std::vector<Operator> lower_actions(const DomainData& domain) {
    std::vector<Operator> operators;
    operators.reserve(domain.actions.size());
    for (const ActionInfo& action : domain.actions) operators.push_back(lower_action(domain, action));
    for (std::size_t goal = 0; goal < domain.goals.size(); ++goal) {
        for (const ActionId action : domain.goals[goal].perform) {
            operators[action.index()].constants.push_back({domain.performed[goal], 1});
        }
    }
    return operators;
}

Condition lower_conditions(const DomainData& domain, std::span<const Expression> conditions) {
    Condition lowered;
    for (const Expression& condition : conditions) lowered.add(domain, condition);
    return lowered;
}

Condition lower_goal(const DomainData& domain, GoalId goal) {
    Condition lowered = lower_conditions(domain, domain.goals[goal.index()].conditions);
    const FactId performed = domain.performed[goal.index()];
    if (performed.valid()) lowered.add(domain, performed, ValueSet().set(1));
    return lowered;
}

}  // namespace ploy::detail
