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
    min,
    max,
    count,
};

[[nodiscard]] constexpr int operand_count(Kind kind) {
    if (kind <= Kind::name) return 0;
    return kind <= Kind::floor ? 1 : 2;
}

struct Node {
    Kind kind = Kind::number;
    /// A number's value, or 0 or 1 for a boolean.
    double value = 0;
    /// The text of the node with its operands. A name's span is the name, dots included.
    TextSpan span;
};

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

/// An error has a span but no path.
[[nodiscard]] Result<Tree> parse_expression(std::string_view text);
[[nodiscard]] Result<Effect> parse_effect(std::string_view text);

/// Whether the text can name a fact, an enum's value, a slot, a state or a stat.
[[nodiscard]] bool is_identifier(std::string_view text);
/// Whether the language itself uses this word, so that nothing can be named by it.
[[nodiscard]] bool is_reserved(std::string_view text);

}  // namespace ploy::syntax
