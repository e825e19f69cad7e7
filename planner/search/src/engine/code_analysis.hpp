#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "domain/program.hpp"

// What can be told from the form of an expression. `ranges` holds bounds on each stored fact, by id.
namespace ploy::detail {

/// The two operands of the code's last step.
[[nodiscard]] std::pair<Code, Code> operands_of(Code code);
/// The one narrow fact that the code reads, if it reads no other.
[[nodiscard]] FactId sole_narrow_fact(Code code);

struct Term {
    FactId fact;
    double weight = 0;
};

/// A constant plus a weighted sum of facts.
struct LinearForm {
    /// In the order of the facts, each once, and none with a weight of 0.
    std::vector<Term> terms;
    double constant = 0;

    /// Adds `weight` times another.
    void add(const LinearForm& other, double weight);
};

/// Nothing unless the code is linear. A fact whose range is one value counts as that value.
[[nodiscard]] std::optional<LinearForm> linear_form(Code code, std::span<const Interval> ranges);

/// Bounds on how much a fact grows when it is given the code's value. It sees that `min(x + 2, 9)` adds at most 2.
[[nodiscard]] Interval change_of(Code code, FactId fact, std::span<const Interval> ranges);

/// The ways in which a number moves, or is wanted to move.
struct Directions {
    bool up = false;
    bool down = false;

    [[nodiscard]] bool any() const { return up || down; }
    [[nodiscard]] Directions reversed() const { return {down, up}; }
    Directions operator|(Directions other) const { return {up || other.up, down || other.down}; }
    bool operator==(const Directions&) const = default;
};
inline constexpr Directions upward{.up = true};
inline constexpr Directions downward{.down = true};
inline constexpr Directions both_ways{true, true};

/// For each reading of a fact in the code, the ways in which moving that fact can move the value as wanted. True is
/// above false.
[[nodiscard]] std::vector<std::pair<FactId, Directions>> helpful_moves(Code code, Directions wanted);

}  // namespace ploy::detail
