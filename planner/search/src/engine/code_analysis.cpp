#include "engine/code_analysis.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ploy/model/curve.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

using syntax::Kind;

void merge_terms(std::vector<Term>& terms) {
    std::ranges::stable_sort(terms, {}, &Term::fact);
    for (std::size_t i = 1; i < terms.size(); ++i) {
        if (terms[i].fact != terms[i - 1].fact) continue;
        terms[i].weight = decimal::add(terms[i].weight, std::exchange(terms[i - 1].weight, 0));
    }
    std::erase_if(terms, [](const Term& term) { return term.weight == 0; });
}

void append(LinearForm& sum, const LinearForm& other, double weight) {
    for (const Term& term : other.terms) sum.terms.push_back({term.fact, decimal::multiply(term.weight, weight)});
    sum.constant = decimal::add(sum.constant, decimal::multiply(other.constant, weight));
}

LinearForm scaled(const LinearForm& form, double weight) {
    LinearForm product;
    append(product, form, weight);
    return product;
}

std::optional<LinearForm> loaded(const Instruction& step, std::span<const Interval> ranges) {
    if (step.kind != Kind::name) return LinearForm{.constant = step.value};
    const Interval range = ranges[step.fact.index()];
    if (range.low == range.high) return LinearForm{.constant = step.load(step.field.encode(range.low))};
    return step.lookup ? std::nullopt : std::optional(LinearForm{.terms = {{step.fact, 1}}});
}

std::optional<LinearForm> transformed(const Instruction& step, const LinearForm& form) {
    if (step.kind == Kind::negate) return scaled(form, -1);
    if (!form.terms.empty()) return std::nullopt;
    return LinearForm{.constant = evaluate_at(std::array{Instruction{.value = form.constant}, step}, 0)};
}

std::optional<LinearForm> combined(const Instruction& step, LinearForm left, const LinearForm& right) {
    if (left.terms.empty() && right.terms.empty()) {
        return LinearForm{.constant = calculate(step, left.constant, right.constant)};
    }
    if (step.kind == Kind::add || step.kind == Kind::subtract) {
        append(left, right, step.kind == Kind::add ? 1 : -1);
        return left;
    }
    if (step.kind == Kind::multiply && left.terms.empty()) return scaled(right, left.constant);
    if (step.kind == Kind::multiply && right.terms.empty()) return scaled(left, right.constant);
    if (step.kind == Kind::divide && right.terms.empty() && right.constant != 0) {
        return scaled(left, decimal::divide(1, right.constant));
    }
    return std::nullopt;
}

Interval bound_form(const LinearForm& form, std::span<const Interval> ranges) {
    Interval sum{form.constant, form.constant};
    for (const Term& term : form.terms) {
        const Interval range = ranges[term.fact.index()];
        sum.low += term.weight * (term.weight > 0 ? range.low : range.high);
        sum.high += term.weight * (term.weight > 0 ? range.high : range.low);
    }
    return sum;
}

/// How a wish for the result of a step passes to its left and right operands. `left` and `right` are their last steps.
std::pair<Directions, Directions> operand_wishes(Kind kind, const Instruction& left, const Instruction& right,
                                                 Directions wanted) {
    const auto through_factor = [wanted](const Instruction& factor) {
        if (factor.kind != Kind::number) return both_ways;
        return factor.value < 0 ? wanted.reversed() : wanted;
    };
    switch (kind) {
        case Kind::logical_or:
        case Kind::logical_and:
        case Kind::add:
        case Kind::min:
        case Kind::max: return {wanted, wanted};
        case Kind::greater:
        case Kind::greater_equal:
        case Kind::subtract: return {wanted, wanted.reversed()};
        case Kind::less:
        case Kind::less_equal: return {wanted.reversed(), wanted};
        case Kind::multiply: return {through_factor(right), through_factor(left)};
        case Kind::divide: return {through_factor(right), both_ways};
        default: return {both_ways, both_ways};
    }
}

/// How a wish for the result of a step passes to its one operand.
Directions operand_wish(const Instruction& step, Directions wanted) {
    switch (step.kind) {
        case Kind::floor: return wanted;
        case Kind::abs: return both_ways;
        // Raising a negative number is what gives it a root at all.
        case Kind::sqrt: return wanted | upward;
        case Kind::curve: {
            const model::CurveFunction curve(*step.lookup);
            if (!curve.falls()) return wanted;
            return curve.rises() ? both_ways : wanted.reversed();
        }
        default: return wanted.reversed();
    }
}

struct Choice {
    Code condition;
    Code when_true;
    Code when_false;
};

/// Of code that ends in an `if`.
Choice parts_of_choice(Code code) {
    const auto [rest, when_false] = operands_of(code);
    const Code when_true = last_operand(rest);
    return {rest.first(rest.size() - when_true.size()), when_true, when_false};
}

/// The result of a step, whose operands are on top of the stack.
std::optional<LinearForm> form_after(const Instruction& step, std::vector<LinearForm>& stack,
                                     std::span<const Interval> ranges) {
    switch (syntax::operand_count(step.kind)) {
        case 0: return loaded(step, ranges);
        case 1: return transformed(step, stack.back());
        case 2: return combined(step, std::move(stack.end()[-2]), stack.back());
        default:
            if (!stack.end()[-3].terms.empty()) return std::nullopt;
            return std::move(stack.end()[stack.end()[-3].constant != 0 ? -2 : -1]);
    }
}

Interval change_of_choice(Code code, FactId fact, std::span<const Interval> ranges) {
    const Choice choice = parts_of_choice(code);
    const Interval truth = bound(choice.condition, ranges);
    if (truth.low == truth.high) return change_of(truth.low != 0 ? choice.when_true : choice.when_false, fact, ranges);
    const Interval one = change_of(choice.when_true, fact, ranges);
    const Interval other = change_of(choice.when_false, fact, ranges);
    return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

}  // namespace

std::pair<Code, Code> operands_of(Code code) {
    const Code right = last_operand(code.first(code.size() - 1));
    return {code.first(code.size() - 1 - right.size()), right};
}

FactId sole_narrow_fact(Code code) {
    FactId fact;
    for (const Instruction& step : code) {
        if (step.kind != Kind::name) continue;
        if (!step.field.narrow() || (fact.valid() && fact != step.fact)) return {};
        fact = step.fact;
    }
    return fact;
}

void LinearForm::add(const LinearForm& other, double weight) {
    append(*this, other, weight);
    merge_terms(terms);
}

std::optional<LinearForm> linear_form(Code code, std::span<const Interval> ranges) {
    std::vector<LinearForm> stack;
    for (const Instruction& step : code) {
        const auto operands = static_cast<std::size_t>(syntax::operand_count(step.kind));
        std::optional<LinearForm> result = form_after(step, stack, ranges);
        if (!result || !std::isfinite(result->constant)) return std::nullopt;
        stack.resize(stack.size() - operands);
        stack.push_back(*std::move(result));
    }
    merge_terms(stack.back().terms);
    const auto is_finite = [](const Term& term) { return std::isfinite(term.weight); };
    return std::ranges::all_of(stack.back().terms, is_finite) ? std::optional(std::move(stack.back())) : std::nullopt;
}

Interval change_of(Code code, FactId fact, std::span<const Interval> ranges) {
    const Kind last = code.back().kind;
    if (std::optional<LinearForm> form = linear_form(code, ranges)) {
        form->add({.terms = {{fact, 1}}}, -1);
        return bound_form(*form, ranges);
    }
    // A long chain such as `x + a * b + c * d ...` nests to the left, so only short code is taken apart.
    constexpr std::size_t longest = 256;
    if (last == Kind::choice && code.size() <= longest) return change_of_choice(code, fact, ranges);
    if (syntax::operand_count(last) == 2 && code.size() <= longest) {
        const auto [left, right] = operands_of(code);
        if (last == Kind::min || last == Kind::max) {
            const Interval one = change_of(left, fact, ranges);
            const Interval other = change_of(right, fact, ranges);
            if (last == Kind::min) return {std::min(one.low, other.low), std::min(one.high, other.high)};
            return {std::max(one.low, other.low), std::max(one.high, other.high)};
        }
        if ((last == Kind::add || last == Kind::subtract) && std::ranges::count(left, fact, &Instruction::fact) > 0) {
            const Interval change = change_of(left, fact, ranges);
            const Interval step = bound(right, ranges);
            if (last == Kind::add) return {change.low + step.low, change.high + step.high};
            return {change.low - step.high, change.high - step.low};
        }
    }
    const Interval values = bound(code, ranges);
    return {values.low - ranges[fact.index()].high, values.high - ranges[fact.index()].low};
}

std::vector<std::pair<FactId, Directions>> helpful_moves(Code code, Directions wanted) {
    std::vector<std::pair<FactId, Directions>> moves;
    std::vector<std::pair<Code, Directions>> parts{{code, wanted}};
    while (!parts.empty()) {
        const auto [part, wish] = parts.back();
        parts.pop_back();
        const Instruction& last = part.back();
        if (last.kind == Kind::name) {
            moves.emplace_back(last.fact, last.lookup ? both_ways : wish);
        } else if (syntax::operand_count(last.kind) == 1) {
            parts.emplace_back(part.first(part.size() - 1), operand_wish(last, wish));
        } else if (last.kind == Kind::choice) {
            const Choice choice = parts_of_choice(part);
            parts.insert(parts.end(),
                         {{choice.when_false, wish}, {choice.when_true, wish}, {choice.condition, both_ways}});
        } else if (syntax::operand_count(last.kind) == 2) {
            const auto [left, right] = operands_of(part);
            const auto [for_left, for_right] = operand_wishes(last.kind, left.back(), right.back(), wish);
            parts.emplace_back(right, for_right);
            parts.emplace_back(left, for_left);
        }
    }
    return moves;
}

}  // namespace ploy::detail
