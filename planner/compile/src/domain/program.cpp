#include "domain/program.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "ploy/model/detail/decimal.hpp"

namespace ploy {
namespace detail {
namespace {

using syntax::Kind;

constexpr double undefined_value = std::numeric_limits<double>::quiet_NaN();

double unary(Kind kind, double value) {
    switch (kind) {
        case Kind::logical_not: return 1 - value;
        case Kind::negate: return -value;
        case Kind::abs: return std::abs(value);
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
        case Kind::logical_and:
        case Kind::min: return std::min(left, right);
        default: return std::max(left, right);
    }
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
            case 1: top = unary(step.kind, top); break;
            default: top = binary(step, below[--size], top);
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

Expression finish(Program program) {
    program.reads = facts_read(program.code);
    if (program.reads.empty() && std::ranges::none_of(program.code, &Instruction::is_plan_cost))
        program.code = {{.value = evaluate_at(program.code, 0)}};
    program.effort = 4;
    for (const Instruction& step : program.code) program.effort += step.decimal ? 25 : 3;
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
