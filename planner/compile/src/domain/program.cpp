#include "domain/program.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "ploy/model/curve.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/model/detail/power.hpp"

namespace ploy {
namespace detail {
namespace {

using syntax::Kind;

constexpr double undefined_value = std::numeric_limits<double>::quiet_NaN();

double unary(const Instruction& step, double value) {
    switch (step.kind) {
        case Kind::logical_not: return 1 - value;
        case Kind::negate: return -value;
        case Kind::abs: return std::abs(value);
        case Kind::sqrt: return decimal::square_root(value);
        case Kind::curve: return model::CurveFunction(*step.lookup)(value);
        default: return std::floor(value);
    }
}

double bounded(const Instruction& step, double result) {
    return std::abs(result) <= step.value ? result : undefined_value;
}

inline double binary(const Instruction& step, double left, double right) {
    if (std::isunordered(left, right)) {
        if (step.kind == Kind::logical_and && (left == 0 || right == 0)) return 0;
        if (step.selects && step.kind == Kind::multiply && right == 0) return 0;
        return step.kind == Kind::logical_or && (left == 1 || right == 1) ? 1 : undefined_value;
    }
    switch (step.kind) {
        case Kind::equal: return left == right;
        case Kind::not_equal: return left != right;
        case Kind::less: return left < right;
        case Kind::less_equal: return left <= right;
        case Kind::greater: return left > right;
        case Kind::greater_equal: return left >= right;
        case Kind::add: return bounded(step, step.decimal ? decimal::add(left, right) : left + right);
        case Kind::subtract: return bounded(step, step.decimal ? decimal::subtract(left, right) : left - right);
        case Kind::multiply: return bounded(step, step.decimal ? decimal::multiply(left, right) : left * right);
        case Kind::divide:
            if (right == 0) return undefined_value;
            return bounded(step, step.decimal ? decimal::divide(left, right) : left / right);
        case Kind::pow: return bounded(step, decimal::power(left, right));
        case Kind::logical_and:
        case Kind::min: return std::min(left, right);
        default: return std::max(left, right);
    }
}

double chosen(double condition, double when_true, double when_false) {
    if (std::isnan(condition)) return condition;
    return condition != 0 ? when_true : when_false;
}

std::size_t effort_of(const Instruction& step) {
    if (step.kind == Kind::curve || (step.kind == Kind::pow && step.decimal)) return 75;
    return step.decimal || step.kind == Kind::pow ? 25 : 3;
}

template <class CodeOf>
double run_program(Code code, CodeOf code_of) {
    std::array<double, stack_limit> below;
    std::size_t size = 0;
    double top = 0;
    for (const Instruction& step : code) {
        switch (syntax::operand_count(step.kind)) {
            case 0:
                below[size++] = top;
                top = step.kind == Kind::name ? step.load(code_of(step)) : step.value;
                break;
            case 1: top = unary(step, top); break;
            case 2: top = binary(step, below[--size], top); break;
            default: size -= 2; top = chosen(below[size], below[size + 1], top);
        }
    }
    return top;
}

}  // namespace

double calculate(const Instruction& step, double left, double right) { return binary(step, left, right); }

double evaluate(Code code, const Word* state) {
    return run_program(code, [state](const Instruction& step) { return step.field.code(state); });
}

double evaluate_at(Code code, Word fact_code) {
    return run_program(code, [fact_code](const Instruction&) { return fact_code; });
}

std::vector<FactId> facts_read(Code code) {
    std::vector<FactId> reads;
    for (const Instruction& step : code) {
        if (step.kind == Kind::name) reads.push_back(step.fact);
    }
    std::ranges::sort(reads);
    reads.erase(std::unique(reads.begin(), reads.end()), reads.end());
    return reads;
}

std::size_t stack_depth(Code code) {
    std::size_t size = 0;
    std::size_t deepest = 0;
    for (const Instruction& step : code) {
        size = size + 1 - syntax::operand_count(step.kind);
        deepest = std::max(deepest, size);
    }
    return deepest;
}

Code last_operand(Code code) {
    std::size_t length = 0;
    for (int wanted = 1; wanted > 0; ++length) wanted += syntax::operand_count(code[code.size() - 1 - length].kind) - 1;
    return code.last(length);
}

std::string_view ways_to_be_undefined(Code code) {
    const auto takes_root = [](const Instruction& step) { return step.kind == Kind::sqrt || step.kind == Kind::pow; };
    return std::ranges::any_of(code, takes_root) ? "divides by zero, overflows or takes a root of a negative number"
                                                 : "divides by zero or overflows";
}

Expression finish(Program program) {
    program.reads = facts_read(program.code);
    if (program.reads.empty() && std::ranges::none_of(program.code, &Instruction::is_plan_cost))
        program.code = {{.value = evaluate_at(program.code, 0)}};
    program.effort = 4;
    for (const Instruction& step : program.code) program.effort += effort_of(step);
    std::ranges::sort(program.lookups);
    program.lookups.erase(std::unique(program.lookups.begin(), program.lookups.end()), program.lookups.end());
    return Expression(std::make_shared<const Program>(std::move(program)));
}

Expression constant(double value, std::string text) {
    return Expression(std::make_shared<const Program>(Program{.code = {{.value = value}}, .text = std::move(text)}));
}

}  // namespace detail

const detail::Program& Expression::program() const {
    static const detail::Program zero{.code = {{}}, .text = "0"};
    return program_ ? *program_ : zero;
}

double Expression::evaluate(StateView state) const {
    return program_ ? detail::evaluate(program_->code, state.data()) : 0;
}

const std::string& Expression::text() const { return program().text; }

std::span<const FactId> Expression::reads() const { return program().reads; }

bool all_hold(std::span<const Expression> conditions, StateView state) {
    return std::ranges::all_of(conditions, [state](const Expression& condition) { return condition.holds(state); });
}

}  // namespace ploy
