#pragma once

#include <vector>

#include "domain/program.hpp"

// The code for an index that is a fact. `held[x]` is `held[log] * (x == log) + held[ore] * (x == ore)`, or the same
// with `and` and `or`, in steps that are marked as `selects`. Each product is a gate, and each sum a join.
namespace ploy::detail {

/// The value of an enum that is not there. It equals no position, nor the -1 of a value that another enum lacks.
inline constexpr double no_enum_value = -2;

/// Lets the value at the end of `code` through only where `index` compares so with `position`.
void append_gate(std::vector<Instruction>& code, Code index, syntax::Kind comparison, double position, bool is_bool);
[[nodiscard]] Instruction join_of_gates(bool is_bool);

/// The load of the first fact that the code uses as an index, or null.
[[nodiscard]] const Instruction* first_index(Code code);
/// The code for states in which the fact is at `fact_code`, with all that is then constant folded, gates included.
[[nodiscard]] std::vector<Instruction> with_fact_at(Code code, FactId fact, Word fact_code);

}  // namespace ploy::detail
