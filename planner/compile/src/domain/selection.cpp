#include "domain/selection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ploy::detail {
namespace {

using syntax::Kind;

constexpr double never_overflows = std::numeric_limits<double>::max();

bool is_gate(const Instruction& step) {
    return step.selects && (step.kind == Kind::multiply || step.kind == Kind::logical_and);
}

/// Builds code step by step, and folds each as it comes.
class Folder {
public:
    void add(const Instruction& step) {
        const auto operands = static_cast<std::size_t>(syntax::operand_count(step.kind));
        if (operands == 0) {
            starts_.push_back(code.size());
            return code.push_back(step);
        }
        if (step.kind == Kind::choice) return add_choice(step);
        const std::size_t right = starts_.back();
        if (operands == 2) starts_.pop_back();
        const std::size_t left = starts_.back();
        const bool is_right_known = right + 1 == code.size() && code[right].kind == Kind::number;
        const bool is_left_known = right <= left + 1 && code[left].kind == Kind::number;
        const bool is_right_zero = is_right_known && code[right].value == 0;
        if (is_gate(step) && is_right_zero) {
            replace_from(left, 0);
        } else if (is_gate(step) ? is_right_known : step.selects && is_right_zero) {
            code.pop_back();
        } else if (is_left_known && is_right_known) {
            code.push_back(step);
            replace_from(left, evaluate_at(Code(code).subspan(left), 0));
        } else if (step.selects && !is_gate(step) && step.kind != Kind::subtract && is_left_known &&
                   code[left].value == 0) {
            code.erase(code.begin() + static_cast<std::ptrdiff_t>(left));
        } else {
            code.push_back(step);
        }
    }

    std::vector<Instruction> code;

private:
    void add_choice(const Instruction& step) {
        const auto when_false = code.begin() + static_cast<std::ptrdiff_t>(starts_.end()[-1]);
        const auto when_true = code.begin() + static_cast<std::ptrdiff_t>(starts_.end()[-2]);
        starts_.resize(starts_.size() - 2);
        const auto condition = code.begin() + static_cast<std::ptrdiff_t>(starts_.back());
        if (when_true != condition + 1 || condition->kind != Kind::number) {
            code.push_back(step);
        } else if (std::isnan(condition->value)) {
            code.erase(when_true, code.end());
        } else if (condition->value == 0) {
            code.erase(condition, when_false);
        } else {
            code.erase(when_false, code.end());
            code.erase(condition);
        }
    }

    void replace_from(std::size_t start, double value) {
        code.resize(start);
        code.push_back({.value = value});
    }

    /// Where the code of each value on the stack begins.
    std::vector<std::size_t> starts_;
};

}  // namespace

void append_gate(std::vector<Instruction>& code, Code index, Kind comparison, double position, bool is_bool) {
    code.insert(code.end(), index.begin(), index.end());
    code.push_back({.value = position});
    code.push_back({.kind = comparison});
    code.push_back({.kind = is_bool ? Kind::logical_and : Kind::multiply, .selects = true, .value = never_overflows});
}

Instruction join_of_gates(bool is_bool) {
    return {.kind = is_bool ? Kind::logical_or : Kind::add, .selects = true, .value = never_overflows};
}

const Instruction* first_index(Code code) {
    constexpr std::size_t steps_to_gate = 3;
    for (std::size_t i = steps_to_gate; i < code.size(); ++i) {
        if (is_gate(code[i]) && code[i - steps_to_gate].kind == Kind::name) return &code[i - steps_to_gate];
    }
    return nullptr;
}

std::vector<Instruction> with_fact_at(Code code, FactId fact, Word fact_code) {
    Folder folder;
    for (const Instruction& step : code)
        folder.add(step.kind == Kind::name && step.fact == fact ? Instruction{.value = step.load(fact_code)} : step);
    return std::move(folder.code);
}

}  // namespace ploy::detail
