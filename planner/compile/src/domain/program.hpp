#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/bit_field.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/state.hpp"

namespace ploy::detail {

using Lookup = std::vector<double>;

/// One step of a stack machine. `number` pushes `value`, and `name` pushes a fact.
struct Instruction {
    syntax::Kind kind = syntax::Kind::number;
    /// For arithmetic, whether an operand is a float. Ints need none of the care that decimals do.
    bool decimal = false;
    /// It helps to pick one member of a family: see selection.hpp. Such a product is 0 if its right operand is, even
    /// where the left is undefined.
    bool selects = false;
    /// It is a `number` that stands for a priority's `plan_cost`. It is 0 unless a GoalWeigher fills it in.
    bool is_plan_cost = false;
    FactId fact;
    /// For arithmetic, the size beyond which the result has overflowed. For a curve, its position in the file.
    double value = 0;
    BitField field;
    /// If set, the fact's code is an index into this. A stat is such a function of its slot.
    /// For a curve, it is the table of its `CurveFunction`.
    const Lookup* lookup = nullptr;

    [[nodiscard]] double load(Word code) const { return lookup ? (*lookup)[code] : field.decode(code); }
};

using Code = std::span<const Instruction>;

/// The most values that a program may hold at once.
inline constexpr std::size_t stack_limit = 512;

struct Program {
    /// Formulas and stats are written out in full, so only stored facts are loaded.
    std::vector<Instruction> code;
    std::vector<FactId> reads;
    std::string text;
    std::vector<std::shared_ptr<const Lookup>> lookups;
    /// How deep the formulas that it uses are nested.
    std::size_t formula_depth = 0;
    /// Roughly the nanoseconds that it takes to evaluate.
    std::size_t effort = 0;
};

/// The result of a step of arithmetic, or NaN where it is undefined.
[[nodiscard]] double calculate(const Instruction& step, double left, double right);
/// NaN stands for an undefined value. `false and` it is still false, `true or` it still true, and an `if` has the value
/// of the branch that it takes, whatever the other's.
[[nodiscard]] double evaluate(Code code, const Word* state);
/// Evaluates code that reads one fact, with that fact at `fact_code`.
[[nodiscard]] double evaluate_at(Code code, Word fact_code);
[[nodiscard]] std::vector<FactId> facts_read(Code code);
[[nodiscard]] std::size_t stack_depth(Code code);
/// The last whole expression in the code.
[[nodiscard]] Code last_operand(Code code);
/// The ways in which the code can be undefined, to end a sentence about it.
[[nodiscard]] std::string_view ways_to_be_undefined(Code code);

/// Fills in `reads`, and folds a program that reads nothing to its value.
[[nodiscard]] Expression finish(Program program);
[[nodiscard]] Expression constant(double value, std::string text);

/// Bounds on every defined value that an expression can take. A bool is within 0 and 1.
struct Interval {
    double low = 0;
    double high = 0;
    /// It may also be undefined.
    bool risky = false;

    /// It has no defined value at all.
    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] bool may_hold() const { return !empty() && high > 0; }
};

/// `ranges` holds bounds on each stored fact, by id. The result is exact where those read are single values.
[[nodiscard]] Interval bound(Code code, std::span<const Interval> ranges);

}  // namespace ploy::detail
