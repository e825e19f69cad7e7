#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/result.hpp"

/// The syntax of expressions and effects. Names are resolved and types checked when a Domain is compiled.
namespace ploy::syntax {

enum class Kind : std::uint8_t {
    // No operands.
    number,
    boolean,
    /// The first operand of a `count`.
    thing_type,
    name,
    // One operand.
    logical_not,
    negate,
    abs,
    sqrt,
    /// A call of one of the file's curves: see `callee`.
    curve,
    floor,
    // Two operands.
    logical_or,
    logical_and,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    add,
    subtract,
    multiply,
    divide,
    /// `clamp(x, low, high)` is read as `min(max(x, low), high)`.
    min,
    max,
    pow,
    count,
    // Three operands.
    /// `if(condition, a, b)`.
    choice,
};

[[nodiscard]] constexpr int operand_count(Kind kind) {
    if (kind <= Kind::name) return 0;
    if (kind <= Kind::floor) return 1;
    return kind <= Kind::count ? 2 : 3;
}

struct Node {
    Kind kind = Kind::number;
    /// A number's value, 0 or 1 for a boolean, or the length of a curve's name.
    double value = 0;
    /// The text of the node with its operands. A name's span is the name, dots included.
    TextSpan span;
};

/// The name in a call of a curve.
[[nodiscard]] constexpr TextSpan callee(const Node& call) {
    return {call.span.offset, static_cast<std::size_t>(call.value)};
}

/// Nodes in postfix order: each follows its operands, and the last is the whole expression.
using Tree = std::vector<Node>;

enum class Assign : std::uint8_t { set, add, subtract };

struct Effect {
    TextSpan fact;
    Assign assign = Assign::set;
    Tree value;
};

/// The nodes of the `count` whose `thing_type` is the first of `nodes`.
[[nodiscard]] std::span<const Node> whole_count(std::span<const Node> nodes);

/// The positions, in order, of the values that an expression chooses among by its `if`s. With none, that of the whole.
[[nodiscard]] std::vector<std::size_t> outcomes(std::span<const Node> nodes);

/// An error has a span but no path.
[[nodiscard]] Result<Tree> parse_expression(std::string_view text);
[[nodiscard]] Result<Effect> parse_effect(std::string_view text);

/// Whether the text can name a fact, an enum's value, a slot, a state or a stat.
[[nodiscard]] bool is_identifier(std::string_view text);
/// Whether the language itself uses this word, so that nothing can be named by it.
[[nodiscard]] bool is_reserved(std::string_view text);
/// The language's own functions. They are not reserved: a fact can have such a name, though a curve cannot.
[[nodiscard]] std::span<const std::string_view> function_names();

}  // namespace ploy::syntax
