#include "domain/program.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ploy/model/curve.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/model/detail/power.hpp"

namespace ploy::detail {
namespace {

using syntax::Kind;

constexpr Interval no_value{1, 0, true};

Interval truth(bool may_be_false, bool may_be_true) { return {may_be_false ? 0.0 : 1.0, may_be_true ? 1.0 : 0.0}; }

Interval hull(std::initializer_list<double> corners) { return {std::min(corners), std::max(corners)}; }

Interval bound_load(const Instruction& step, Interval range) {
    if (!step.lookup) return range;
    const auto first = step.lookup->begin();
    const auto [low, high] = std::minmax_element(first + static_cast<std::ptrdiff_t>(range.low),
                                                 first + static_cast<std::ptrdiff_t>(range.high) + 1);
    return {*low, *high};
}

/// Holds the values of both. It is risky if either is.
Interval united(Interval a, Interval b) {
    if (a.empty()) std::swap(a, b);
    if (b.empty()) return {a.low, a.high, a.risky || b.risky};
    return {std::min(a.low, b.low), std::max(a.high, b.high), a.risky || b.risky};
}

Interval bound_root(Interval a) {
    if (a.high < 0) return no_value;
    if (a.low == a.high) return {decimal::square_root(a.low), decimal::square_root(a.low), a.risky};
    return {decimal::around_product(std::sqrt(std::max(a.low, 0.0))).low,
            decimal::around_product(std::sqrt(a.high)).high, a.risky || a.low < 0};
}

Interval bound_unary(const Instruction& step, Interval a) {
    if (a.empty()) return a;
    switch (step.kind) {
        case Kind::sqrt: return bound_root(a);
        case Kind::curve: {
            const auto [low, high] = model::CurveFunction(*step.lookup).outputs(a.low, a.high);
            return {low, high, a.risky};
        }
        case Kind::logical_not: return {1 - a.high, 1 - a.low, a.risky};
        case Kind::negate: return {-a.high, -a.low, a.risky};
        case Kind::abs: return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high), a.risky};
        default: return {std::floor(a.low), std::floor(a.high), a.risky};
    }
}

Interval quotient(Interval a, Interval b) {
    if (b.low == 0 && b.high == 0) return no_value;
    constexpr double tiny = std::numeric_limits<double>::denorm_min();
    constexpr double huge = std::numeric_limits<double>::infinity();
    if (b.low < 0 && b.high > 0) return {-huge, huge, true};
    const double low = b.low == 0 ? tiny : b.low;
    const double high = b.high == 0 ? -tiny : b.high;
    Interval result = hull({a.low / low, a.low / high, a.high / low, a.high / high});
    result.risky = b.low == 0 || b.high == 0;
    return result;
}

/// Widens bounds on the IEEE results to hold the decimal ones.
Interval as_decimals(const Instruction& step, Interval a, Interval b, Interval raw) {
    if (raw.empty()) return raw;
    if (a.low == a.high && b.low == b.high) {
        const double value = calculate(step, a.low, b.low);
        return std::isnan(value) ? no_value : Interval{value, value};
    }
    if (step.kind == Kind::multiply || step.kind == Kind::divide) {
        return {decimal::around_product(raw.low).low, decimal::around_product(raw.high).high, raw.risky};
    }
    if (step.kind == Kind::subtract) b = {-b.high, -b.low};
    return {decimal::around_sum(a.low, b.low).low, decimal::around_sum(a.high, b.high).high};
}

/// For bases of 0 or more. A power only rises or only falls with each operand, so its extremes are at the corners.
Interval sizes_of_power(Interval base, Interval exponent, bool exact) {
    static constexpr double largest = std::numeric_limits<double>::max();
    const auto at = [](double x, double y) {
        return decimal::power(std::min(x, largest), std::max(std::min(y, largest), -largest));
    };
    const Interval sizes = hull({at(base.low, exponent.low), at(base.low, exponent.high), at(base.high, exponent.low),
                                 at(base.high, exponent.high)});
    if (exact) return sizes;
    // The smallest numbers have too few bits for the share to hold.
    constexpr double share = 4 * decimal::power_error;
    constexpr double tiny = std::numeric_limits<double>::min();
    return {std::max(std::min(sizes.low, largest) * (1 - share) - tiny, 0.0), sizes.high * (1 + share) + tiny};
}

Interval bound_power(const Instruction& step, Interval base, Interval exponent) {
    if (base.low == base.high && exponent.low == exponent.high) {
        const double value = calculate(step, base.low, exponent.low);
        return std::isnan(value) ? no_value : Interval{value, value};
    }
    const bool is_int = step.value == limits::largest_int;
    Interval result{1, 0};
    if (base.high >= 0) result = sizes_of_power({std::max(base.low, 0.0), base.high}, exponent, is_int);
    // A negative base has only whole powers, whose signs alternate.
    const Interval whole{std::ceil(exponent.low), std::floor(exponent.high)};
    if (base.low < 0 && !whole.empty()) {
        const Interval sizes = sizes_of_power({std::max(-base.high, 0.0), -base.low}, whole, is_int);
        const bool several = whole.low < whole.high;
        const bool even = std::fmod(whole.low, 2) == 0;
        if (several || even) result = united(result, sizes);
        if (several || !even) result = united(result, {-sizes.high, -sizes.low});
    }
    if (result.empty()) return no_value;
    const bool takes_root = base.low < 0 && step.decimal && (exponent.low < exponent.high || whole.empty());
    return {std::max(result.low, -step.value), std::min(result.high, step.value),
            takes_root || result.low < -step.value || result.high > step.value};
}

Interval bound_choice(Interval condition, Interval when_true, Interval when_false) {
    if (condition.empty()) return no_value;
    Interval result = united(condition.high > 0 ? when_true : when_false, condition.low > 0 ? when_true : when_false);
    result.risky = result.risky || condition.risky;
    return result;
}

Interval bound_defined(const Instruction& step, Interval a, Interval b) {
    const auto limited = [&, limit = step.value](Interval raw) {
        if (step.decimal) raw = as_decimals(step, a, b, raw);
        return Interval{std::max(raw.low, -limit), std::min(raw.high, limit),
                        raw.risky || raw.low < -limit || raw.high > limit};
    };
    const bool overlap = a.low <= b.high && b.low <= a.high;
    const bool identical = a.low == b.high && b.low == a.high;
    switch (step.kind) {
        case Kind::equal: return truth(!identical, overlap);
        case Kind::not_equal: return truth(overlap, !identical);
        case Kind::less: return truth(a.high >= b.low, a.low < b.high);
        case Kind::less_equal: return truth(a.high > b.low, a.low <= b.high);
        case Kind::greater: return truth(a.low <= b.high, a.high > b.low);
        case Kind::greater_equal: return truth(a.low < b.high, a.high >= b.low);
        case Kind::add: return limited({a.low + b.low, a.high + b.high});
        case Kind::subtract: return limited({a.low - b.high, a.high - b.low});
        case Kind::multiply: return limited(hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}));
        case Kind::divide: return limited(quotient(a, b));
        case Kind::pow: return bound_power(step, a, b);
        case Kind::logical_and:
        case Kind::min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
        default: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }
}

Interval bound_binary(const Instruction& step, Interval a, Interval b) {
    if (a.empty() || b.empty()) {
        const Interval other = a.empty() ? b : a;
        if (other.empty()) return no_value;
        const bool is_gate = step.selects && step.kind == Kind::multiply && a.empty();
        if ((step.kind == Kind::logical_and || is_gate) && other.low == 0) return {0, 0, true};
        return step.kind == Kind::logical_or && other.high == 1 ? Interval{1, 1, true} : no_value;
    }
    Interval result = bound_defined(step, a, b);
    result.risky = result.risky || a.risky || b.risky;
    return result;
}

}  // namespace

Interval bound(Code code, std::span<const Interval> ranges) {
    // Left uninitialised: clearing it would cost more than most programs do.
    struct Slot {
        double low;
        double high;
        bool risky;
    };
    Slot below[stack_limit];
    std::size_t size = 0;
    Interval top;
    for (const Instruction& step : code) {
        const int operands = syntax::operand_count(step.kind);
        if (operands == 0) {
            below[size++] = {top.low, top.high, top.risky};
            if (step.kind == Kind::name) {
                top = bound_load(step, ranges[step.fact.index()]);
            } else {
                top = std::isnan(step.value) ? no_value : Interval{step.value, step.value};
            }
        } else if (operands == 1) {
            top = bound_unary(step, top);
        } else if (operands == 3) {
            const Slot& when_true = below[--size];
            const Slot& condition = below[--size];
            top = bound_choice({condition.low, condition.high, condition.risky},
                               {when_true.low, when_true.high, when_true.risky}, top);
        } else {
            const Slot& left = below[--size];
            top = bound_binary(step, {left.low, left.high, left.risky}, top);
        }
    }
    return top;
}

}  // namespace ploy::detail
