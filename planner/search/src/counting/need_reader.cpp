#include "counting/need_reader.hpp"

#include <algorithm>
#include <array>

#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

using syntax::Kind;

/// Equal for quantities that are the same.
std::vector<double> key_of(const Quantity& quantity, double sign = 1) {
    std::vector<double> key{static_cast<double>(quantity.kind), static_cast<double>(quantity.place)};
    for (const Quantity::Summand& term : quantity.terms) {
        key.insert(key.end(), {static_cast<double>(term.fact.index()), sign * term.weight});
    }
    if (quantity.kind == Quantity::Kind::membership) {
        key.push_back(static_cast<double>(quantity.test.fact.index()));
        for (Word code = 0; code <= quantity.test.field.mask; ++code) {
            if (quantity.test.allowed[code]) key.push_back(static_cast<double>(code));
        }
    }
    for (const Instruction& step : quantity.code) {
        key.insert(key.end(), {static_cast<double>(step.kind), static_cast<double>(step.fact.index()),
                               std::isnan(step.value) ? infinity : step.value});
        // A curve is known by its position.
        if (step.lookup && step.kind != Kind::curve) key.insert(key.end(), step.lookup->begin(), step.lookup->end());
    }
    return key;
}

/// The parts that a chain of one operator joins, looking through `not`, each with the value that it must have.
/// `joint` is `and` for the parts that must all hold, and `or` for those of which one must.
std::vector<std::pair<Code, bool>> parts_joined_by(Kind joint, Code code, bool truth) {
    const Kind dual = joint == Kind::logical_and ? Kind::logical_or : Kind::logical_and;
    std::vector<std::pair<Code, bool>> parts;
    for (std::vector<std::pair<Code, bool>> rest{{code, truth}}; !rest.empty();) {
        const auto [part, value] = rest.back();
        rest.pop_back();
        if (part.back().kind == Kind::logical_not) {
            rest.emplace_back(part.first(part.size() - 1), !value);
        } else if (part.back().kind == (value ? joint : dual)) {
            const auto [left, right] = operands_of(part);
            rest.insert(rest.end(), {{right, value}, {left, value}});
        } else {
            parts.emplace_back(part, value);
        }
    }
    return parts;
}

Quantity truth_of(Quantity::Kind kind, Code code, bool truth) {
    Quantity quantity{.kind = kind, .code = {code.begin(), code.end()}};
    if (!truth) quantity.code.push_back({.kind = Kind::logical_not});
    return quantity;
}

}  // namespace

void keep_strongest(std::vector<Threshold>& needs) {
    std::ranges::sort(needs, std::greater());
    const auto weaker = std::ranges::unique(needs, {}, &Threshold::quantity);
    needs.erase(weaker.begin(), weaker.end());
}

std::pair<QuantityId, bool> NeedReader::intern(Quantity quantity) {
    const auto [known, is_new] = known_.try_emplace(key_of(quantity));
    if (is_new) known->second = task_.quantities.add(std::move(quantity));
    return {known->second, is_new};
}

QuantityId NeedReader::opposite(const Quantity& sum) const {
    const auto known = known_.find(key_of(sum, -1));
    return known == known_.end() ? QuantityId() : known->second;
}

void NeedReader::rely_on(Code code) {
    for (const Instruction& step : code) {
        if (step.kind == Kind::name) relied_on_[step.fact.index()] = true;
    }
}

ColumnId NeedReader::add_column(Column column, Needs needs) {
    keep_strongest(needs);
    needs_.push_back(std::move(needs));
    return task_.columns.add(std::move(column));
}

Threshold NeedReader::at_least(FactId fact, double value) { return at_least_zero({{{fact, 1}}, -value}, 1, false); }

Threshold NeedReader::at_place(Word place) {
    return {intern({.kind = Quantity::Kind::place, .place_field = domain_.place, .place = place}).first, 1};
}

std::optional<LinearForm> NeedReader::form_of(Code code) {
    if (auto form = linear_form(code, domain_.ranges)) return form;
    rely_on(code);
    return linear_form(code, pinned_);
}

Threshold NeedReader::at_least_zero(const LinearForm& form, double sign, bool strict) {
    const double scale = form.terms.size() == 1 ? std::abs(form.terms[0].weight) : 1;
    Quantity sum;
    for (const Term& term : form.terms) {
        sum.terms.push_back({term.fact, domain_.fields[term.fact.index()], sign * term.weight / scale});
        sum.decimal = sum.decimal || sum.terms.back().field.real || !decimal::is_whole(sum.terms.back().weight);
    }
    double value = decimal::divide(-sign * form.constant, scale) + 0.0;
    if (!sum.decimal && std::exchange(strict, false)) {
        value = std::floor(value) + 1;
    } else if (!sum.decimal && !decimal::is_whole(value)) {
        value = std::ceil(shortfall(value, 0));
    }
    return {intern(std::move(sum)).first, value, strict};
}

Threshold NeedReader::larger_than(Code larger, Code smaller, bool strict) {
    std::optional<LinearForm> difference = form_of(larger);
    const std::optional<LinearForm> taken = form_of(smaller);
    if (difference && taken) {
        difference->add(*taken, -1);
        if (std::isfinite(difference->constant)) return at_least_zero(*difference, 1, strict);
    }
    Quantity formula{.kind = Quantity::Kind::formula, .code = {larger.begin(), larger.end()}};
    formula.code.insert(formula.code.end(), smaller.begin(), smaller.end());
    formula.code.push_back({.kind = Kind::subtract, .value = infinity});
    return {intern(std::move(formula)).first, 0, strict};
}

template <class Alternatives>
Threshold NeedReader::any_of(Code code, bool truth, Alternatives alternatives) {
    const auto [quantity, is_new] = intern(truth_of(Quantity::Kind::alternatives, code, truth));
    if (!is_new) return {quantity, 1};
    for (Needs& needs : alternatives()) {
        add_column({.changes = {{.quantity = quantity, .least = 1, .gain = 1}}}, std::move(needs));
    }
    return {quantity, 1};
}

void NeedReader::read_test(FactId fact, const ValueSet& allowed, Needs& needs) {
    const BitField& field = domain_.fields[fact.index()];
    const auto count = static_cast<Word>(domain_.value_count(fact));
    if (allowed == first_values(count)) return;
    if (is_number(domain_, fact) && allowed.any()) {
        Word first = 0;
        Word last = count - 1;
        while (!allowed[first]) ++first;
        while (!allowed[last]) --last;
        if (first > 0) needs.push_back(at_least(fact, field.decode(first)));
        if (last < count - 1) needs.push_back(at_least_zero({{{fact, 1}}, -field.decode(last)}, -1, false));
        if (allowed.count() == last - first + 1) return;
    }
    needs.push_back({intern({.kind = Quantity::Kind::membership, .test = {fact, field, allowed}}).first, 1});
}

void NeedReader::read_comparison(Code code, bool truth, Needs& needs) {
    const Kind kind = code.back().kind;
    Code left = operands_of(code).first;
    Code right = operands_of(code).second;
    if (kind == (truth ? Kind::equal : Kind::not_equal)) {
        needs.insert(needs.end(), {larger_than(left, right, false), larger_than(right, left, false)});
    } else if (kind == Kind::equal || kind == Kind::not_equal) {
        needs.push_back(any_of(code, truth, [&] {
            return std::array{Needs{larger_than(left, right, true)}, Needs{larger_than(right, left, true)}};
        }));
    } else {
        if ((kind == Kind::less || kind == Kind::less_equal) == truth) std::swap(left, right);
        needs.push_back(larger_than(left, right, (kind == Kind::less || kind == Kind::greater) == truth));
    }
}

void NeedReader::read_conjunct(Code code, bool truth, Needs& needs) {
    const Kind kind = code.back().kind;
    if (const FactId fact = sole_narrow_fact(code); fact.valid()) {
        ValueSet allowed;
        const auto count = static_cast<Word>(domain_.value_count(fact));
        for (Word at = 0; at < count; ++at) allowed[at] = evaluate_at(code, at) == (truth ? 1 : 0);
        read_test(fact, allowed, needs);
    } else if (kind == Kind::logical_and || kind == Kind::logical_or) {
        needs.push_back(any_of(code, truth, [&] {
            std::vector<Needs> alternatives;
            for (const auto& [part, value] : parts_joined_by(Kind::logical_or, code, truth)) {
                read_code(part, value, alternatives.emplace_back());
            }
            return alternatives;
        }));
    } else if (kind >= Kind::equal && kind <= Kind::greater_equal) {
        read_comparison(code, truth, needs);
    } else {
        needs.push_back({intern(truth_of(Quantity::Kind::formula, code, truth)).first, 1});
    }
}

void NeedReader::read_code(Code code, bool truth, Needs& needs) {
    for (const auto& [part, value] : parts_joined_by(Kind::logical_and, code, truth)) read_conjunct(part, value, needs);
}

NeedReader::Needs NeedReader::of_condition(const Condition& condition) {
    Needs needs;
    if (condition.never) needs.push_back(at_least_zero({}, 1, true));
    for (const FactTest& test : condition.tests) read_test(test.fact, test.allowed, needs);
    for (const Expression& guard : condition.guards) read_code(guard.program().code, true, needs);
    return needs;
}

NeedReader::Needs NeedReader::of_operator(const Operator& op) {
    Needs needs = of_condition(op.condition);
    for (const ComputedEffect& update : op.updates) {
        const Code code = update.value->program().code;
        const std::optional<LinearForm> form = update.risk == EffectRisk::may_fail ? form_of(code) : std::nullopt;
        if (!form) continue;
        const FactInfo& fact = domain_.facts[update.fact.index()];
        const Interval change = change_of(code, update.fact, domain_.ranges);
        const auto beyond = [&](double limit) {
            return LinearForm{form->terms, decimal::subtract(form->constant, limit)};
        };
        if (std::isfinite(fact.min) && change.low < 0) needs.push_back(at_least_zero(beyond(fact.min), 1, false));
        if (std::isfinite(fact.max) && change.high > 0) needs.push_back(at_least_zero(beyond(fact.max), -1, false));
    }
    return needs;
}

}  // namespace ploy::detail
